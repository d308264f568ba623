use usc_cli::Streams;

fn usc(registry: &usc_runtime::Registry, words: &[&str]) -> (u8, String) {
    let streams = Streams::in_memory();
    let status = usc_cli::run(registry, ["usc"].iter().chain(words), &streams);
    (status, streams.out.contents() + &streams.err.contents())
}

const SCRIPTS: &str = "../examples/hex/Palette";

#[test]
fn it_runs_and_dumps() {
    assert_eq!(usc(&super::registry(), &["run", SCRIPTS]), (0, "rgb(255 128 0) 1.0000\n".to_owned()));
    insta::assert_snapshot!("dump", usc(&super::registry(), &["dump", SCRIPTS]).1);
}

#[test]
fn it_prints_its_natives() {
    let declared = "// Palette\nnative static final function float Brightness(Color Tint);\nnative static final function string Css(Color Tint);\n";
    assert_eq!(usc(&super::registry(), &["natives"]), (0, declared.to_owned()));
}

#[test]
fn a_host_without_the_kind_refuses_the_package_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let package = folder.path().join("palette.usp");
    let package = package.to_str().unwrap();
    assert_eq!(usc(&super::registry(), &["build", SCRIPTS, "-o", package]).0, 0);
    let refusal = "error: the package uses the constant kind `hex`, which this host does not have\n";
    assert_eq!(usc(&usc_stdlib::registry(), &["run", package]), (1, refusal.to_owned()));
}

#[test]
fn the_manual_shows_this_example() {
    let example = include_str!("main.rs").split("\n#[cfg(test)]").next().unwrap();
    let manual = include_str!("../../docs/embedding.md");
    assert!(manual.contains(example) && manual.contains(include_str!("Palette/Palette.uc")));
}
