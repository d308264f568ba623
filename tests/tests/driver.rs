//! The driver, on projects that are only in memory.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, mpsc};
use usc_compiler::{Code, Diagnostic, Dialect, Severity};
use usc_driver::{Driver, Failure, FileSystem, MemoryFileSystem, Session, Warnings, layout, tick_until_idle};
use usc_runtime::{Cause, Message, Options, Registry};

static REGISTRY: LazyLock<Registry> = LazyLock::new(usc_stdlib::registry);

fn files(texts: &[(&str, &str)]) -> MemoryFileSystem {
    texts.iter().fold(MemoryFileSystem::default(), |files, (path, text)| files.with(path, *text))
}

fn driver(files: MemoryFileSystem) -> Driver<'static> {
    Driver::new(Arc::new(files), &REGISTRY)
}

fn paths(texts: &[&str]) -> Vec<PathBuf> {
    texts.iter().map(PathBuf::from).collect()
}

fn session(driver: &Driver, given: &[&str]) -> Session {
    let mut diagnostics = Vec::new();
    let program = driver.open(&paths(given), &[]).unwrap().compile(&mut diagnostics);
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    Session::new(program.unwrap(), &[]).unwrap()
}

/// Calls `Main`, ticks, and gives the log.
fn log_of(session: &Session, most_ticks: Option<u64>) -> Vec<String> {
    let (sender, log) = mpsc::channel();
    let options = Options::default().sink(move |message| {
        if let Message::Log { text, .. } = message {
            sender.send(text.to_owned()).unwrap();
        }
        Ok(())
    });
    let mut vm = session.vm(options).unwrap();
    session.main(None, "").unwrap().call(&mut vm).unwrap();
    tick_until_idle(&mut vm, most_ticks, |_| Ok(())).unwrap();
    log.try_iter().collect()
}

#[test]
fn a_project_has_its_manifest_dependencies_and_settings() {
    let demo = "class Demo extends Commandlet config(Game); var config int Lives;
        event int Main(string P) { `log(class'Dice'.static.Twice(`SIDES) @ Lives); return 0; }";
    let driver = driver(files(&[
        ("Game/USC.toml", "dependencies = ['../lib']\nmacros = { SIDES = 6 }"),
        ("Game/Mod/Classes/Demo.uc", demo),
        ("Game/Mod/.backup/Demo.uc", "broken"),
        ("Game/DefaultGame.ini", "[Mod.Demo]\nLives=3"),
        ("Lib/Dice.uc", "class Dice extends Object; static function int Twice(int N) { return 2 * N; }"),
    ]));
    assert_eq!(log_of(&session(&driver, &["Game"]), None), ["12 3"]);
}

#[test]
fn the_world_ticks_until_it_is_idle_or_out_of_ticks() {
    let demo = "class Demo extends Commandlet; event int Main(string P) { Spawn(class'Bell'); return 0; }";
    let bell = "class Bell extends Actor; auto state On { Begin: `log(\"ding\"); Sleep(60); `log(\"dong\"); }";
    let session = session(&driver(files(&[("Demo.uc", demo), ("Bell.uc", bell)])), &["."]);
    assert_eq!(log_of(&session, Some(2)), ["ding"]);
    assert_eq!(log_of(&session, None), ["ding", "dong"]);
}

#[test]
fn diagnostics_are_values_and_follow_the_overrides() {
    let mut driver =
        driver(files(&[("P/A.uc", "class A extends Object;\nfunction int F() { local int N; return N; }")]));
    let check = |driver: &Driver| {
        let mut diagnostics = Vec::new();
        let outcome = driver.open(&paths(&["P/A.uc"]), &[]).unwrap().check(&mut diagnostics);
        let gist = |it: &Diagnostic| (it.code(), it.severity(), it.location().unwrap().start().0);
        (outcome.is_ok(), Vec::from_iter(diagnostics.iter().map(gist)))
    };
    assert_eq!(check(&driver), (true, vec![(Code::UnassignedLocal, Severity::Warning, 2)]));
    driver.overrides.deny = vec![Warnings::All];
    assert_eq!(check(&driver), (false, vec![(Code::UnassignedLocal, Severity::Error, 2)]));
}

#[test]
fn tests_are_found_filtered_and_run() {
    let sums = "class Sums extends TestCase; function TestRight() {} function TestWrong() { assert(false); }";
    let session = session(&driver(files(&[("P/Sums.uc", sums)])), &["P"]);
    let tests = session.tests("").unwrap();
    let causes = tests.iter().map(|test| {
        let outcome = test.run(&mut session.vm(Options::default()).unwrap());
        (test.title(), outcome.err().map(|error| error.cause()))
    });
    assert_eq!(Vec::from_iter(causes), [("Sums.TestRight", None), ("Sums.TestWrong", Some(Cause::AssertionFailed))]);
    assert_eq!(session.tests("wrong").unwrap().len(), 1);
    assert_eq!(session.tests("other").unwrap_err().to_string(), "none of the 2 tests has `other` in its name");
}

#[test]
fn a_mod_is_built_against_a_built_game_and_runs_with_it() {
    let sources = files(&[
        ("Game/Door.uc", "class Door extends Object; function int Width() { return 2; }"),
        ("Mod/Gate.uc", "class Gate extends Door; exec function int Span(int Doors) { return Doors * Width(); }"),
    ]);
    let build = |files: &MemoryFileSystem, path, against| {
        driver(files.clone()).open(&paths(&[path]), &paths(against)).unwrap().build(&mut Vec::new()).unwrap()
    };
    let game = build(&sources, "Game", &[]);
    let gates = build(&sources.with("game.usp", game.clone()), "Mod", &["game.usp"]);

    let built = MemoryFileSystem::default().with("game.usp", game).with("mod.usp", gates);
    let session = session(&driver(built), &["mod.usp", "game.usp"]);
    let returned = session.exec("Span 4").unwrap().call(&mut session.vm(Options::default()).unwrap());
    assert_eq!(returned.unwrap().text.as_deref(), Some("8"));
}

#[test]
fn an_importer_reads_through_the_driver_which_lists_what_it_asked_for() {
    let tale = "class Tale extends Actor;\n#exec STORY IMPORT FILE=story\\inn.csv";
    let driver = driver(files(&[("P/Tale.uc", tale), ("P/Story/Inn.csv", "Text\nhi")]));
    assert_eq!(session(&driver, &["P"]).story(None).unwrap(), "P.Tale");
    assert!(driver.imported.take().contains(&"P/Story/Inn.csv".into()));
}

#[test]
fn a_missing_file_is_a_fault_of_the_input_and_a_missing_class_of_the_request() {
    let driver = driver(files(&[("P/A.uc", "class A extends Object;")]));
    let missing = driver.open(&paths(&["Q"]), &[]).unwrap_err();
    assert!(matches!(&missing, Failure::Input(text) if text.starts_with("cannot find")), "{missing:?}");
    assert!(matches!(session(&driver, &["P"]).main(Some("B"), ""), Err(Failure::Usage(_))));
}

#[test]
fn a_script_finds_its_project_and_a_folder_gets_a_manifest() {
    let files = files(&[("Src/Core/Classes/Object.uc", ""), ("Src/Mod/Classes/A.uc", "")]);
    let script = Path::new("Src/Mod/Classes/A.uc");
    assert_eq!(layout::manifest_of(&files, script), None);
    assert_eq!(layout::folder_of(&files, script, &[]), Path::new("Src"));
    let manifest = layout::new_manifest(&files, "Src".as_ref(), Dialect::Ue2).unwrap();
    assert!(manifest.ends_with("[packages]\nCore = \"Core\"\nMod = \"Mod\"\n"), "{manifest}");
    assert_eq!(layout::manifest_of(&files.with("Src/usc.toml", manifest), script), Some("Src/usc.toml".into()));
}

#[test]
fn files_in_memory_keep_the_rules_of_a_file_system() {
    let files = files(&[("a/b/c", "12"), ("a/b.uc", ""), ("a/.git/d", ""), ("a.uc", "")]);
    assert_eq!(files.list("a".as_ref()), [".git", "b", "b.uc"]);
    assert_eq!(files.walk("./a".as_ref()).unwrap(), paths(&["./a/b/c", "./a/b.uc"]));
    assert_eq!(files.read("a/../a/b/c".as_ref(), 2).unwrap(), b"12");
    assert_eq!(files.read("a/b/c".as_ref(), 1).unwrap_err().kind(), std::io::ErrorKind::FileTooLarge);
}
