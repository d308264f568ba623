//! A game's own importer, through its own `usc`.

use usc_cli::Toolchain;
use usc_compiler::import::{Generated, Output, Request};
use usc_tests::{Folder, Outcome};

/// Each line is `Name=Expression`, which becomes a function, or the path of a file that must be there.
fn import_formulas(requests: &[Request], output: &mut Output<'_>) {
    for request in requests {
        let text = String::from_utf8_lossy(request.file().bytes());
        let document = output.document(request.file(), &text);
        let mut code = Generated::default();
        let mut next = 0;
        if let Some(name) = request.option("Name") {
            code.write(&format!("class {name} extends Object;\n"), request.line());
        }
        for line in text.lines() {
            let start = next;
            let end = next + line.len();
            let whole = document.excerpt(start..end);
            next = end + 1;
            match line.split_once('=') {
                Some((_, "")) => _ = output.warning(whole, "this formula is empty"),
                Some((name, value)) => {
                    code.write(&format!("static function int {name}()\n{{\nreturn "), whole);
                    code.copy(value, document.excerpt(end - value.len()..end)).write(";\n}\n", whole);
                }
                None => match output.read(request.file(), line) {
                    Ok(_) => {}
                    Err(cause) => _ = output.error(whole, cause.to_string()).note(request.line(), "imported here"),
                },
            }
        }
        match request.option("Name") {
            Some(name) => output.add_class(request, name, code),
            None => output.add_members(request, code),
        }
    }
}

fn usc(folder: &Folder, command: &str) -> Outcome {
    let registry = usc_stdlib::registry();
    let mut toolchain = Toolchain::from(&registry);
    toolchain.importers.register(&["Formulas"], import_formulas).unwrap();
    folder.usc_with(toolchain, command)
}

fn game(lines: &str, main: &str, formulas: &str) -> Folder {
    let class = format!("class Sums extends Commandlet;\n{lines}\nevent int Main(string P) {{ return {main}; }}");
    Folder::with(&[("Game/Classes/Sums.uc", &class), ("Game/Data/My Sums.txt", formulas), ("Game/Data/b.txt", "")])
}

const IMPORT: &str = r#"#exec FORMULAS IMPORT FILE="Data/My Sums.txt""#;

#[test]
fn members_join_the_class_in_every_dialect() {
    let folder = game(IMPORT, "Six()", "Six=2 * 3\nB.TXT");
    for dialect in ["ue1", "ue2", "ue3"] {
        let outcome = usc(&folder, &format!("run @/Game --dialect {dialect}"));
        assert_eq!((outcome.status, outcome.err.as_str()), (6, ""));
    }
}

#[test]
fn a_path_starts_at_the_class_or_the_package_in_any_case() {
    for path in [r"data\my sums.TXT", r"..\Data\My Sums.txt", r"..\GAME\Data\My Sums.txt", "Game/Data/My Sums.txt"] {
        let line = format!("#Exec formulas Import Name=Maths  File = \"{path}\" // Name=Other");
        let folder = game(&line, "class'Maths'.static.Six()", "Six=6");
        assert_eq!(usc(&folder, "run @/Game").status, 6, "{path}");
        assert_eq!(usc(&folder, "run @/Game/Classes/Sums.uc").status, 6, "{path}");
    }
}

#[test]
fn generated_code_has_the_macros_of_its_class() {
    assert_eq!(usc(&game(&format!("{IMPORT}\n`define THREE 3"), "Six()", "Six=2 * `THREE"), "run @/Game").status, 6);
}

#[test]
fn other_and_disabled_lines_are_silent() {
    let missing = "#exec FORMULAS IMPORT FILE=Missing";
    let lines = format!(
        "#exec TEXTURE IMPORT FILE=a.pcx\n#exec FORMULAS ORIGIN X=1\n// {missing}\n/*\n{missing}\n*/\n\
         `if(`NEVER)\n{missing}\n`endif\nconst Line = \"{missing}\";"
    );
    assert_eq!(usc(&game(&lines, "0", ""), "run @/Game"), Outcome { status: 0, out: "".into(), err: "".into() });
}

#[test]
fn mistakes_name_the_imported_file() {
    let lines = format!("{IMPORT}\n#exec FORMULAS IMPORT FILE=Lost.txt\n#exec FORMULAS IMPORT");
    let outcome = usc(&game(&lines, "0", "Six=2 * Tree\nNothing=\nc.txt"), "check @/Game");
    insta::with_settings!({ snapshot_path => "snapshots/diagnostics", prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("importer", outcome.err);
    });
}

#[test]
fn a_warning_at_run_time_names_the_imported_line() {
    let outcome = usc(&game(IMPORT, "Bad()", "Zero=0\nBad=1 / Zero()"), "run @/Game");
    assert!(outcome.err.starts_with("Game/Data/My Sums.txt:2: "), "{}", outcome.err);
}

#[test]
fn a_mod_sees_imported_members_without_the_file() {
    let folder = game(IMPORT, "0", "Six=6");
    folder.write("Mod/More.uc", b"class More extends Sums; event int Main(string P) { return Six() + 1; }");
    assert_eq!(usc(&folder, "build @/Game -o @/game.usp").status, 0);
    assert_eq!(usc(&folder, "run @/game.usp @/Mod --commandlet More").status, 7);
}

#[test]
fn a_kind_has_one_importer() {
    let mut table = usc_compiler::import::ImporterTable::default();
    table.register(&["A"], import_formulas).unwrap();
    let refusal = table.register(&["B", "a"], import_formulas).unwrap_err();
    assert_eq!(refusal.to_string(), "`#exec a IMPORT` already has an importer");
    assert!(table.register(&["B C"], import_formulas).is_err());
}
