//! Settings files, and the text of values that they share with defaults and `SetPropertyText`.

mod changes;
mod files;
mod ue1_values;
mod values;

use usc_tests::Folder;

/// A commandlet of the package `Demo` that has these declarations, `config(Game)`, and this in its `Main`.
fn demo(declarations: &str, statements: &str) -> (&'static str, String) {
    let main = format!("event int Main(string Params) {{ {statements} return 0; }}");
    ("Demo/Classes/Demo.uc", format!("class Demo extends Commandlet config(Game);\n{declarations}\n{main}\n"))
}

fn folder((path, script): (&str, String), others: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[(path, script.as_str())], others].concat())
}

/// What a run prints, and each of its warnings from the name of the settings file on.
fn run(folder: &Folder, arguments: &str) -> (String, Vec<String>) {
    let outcome = folder.usc(&format!("run {arguments} --allow warnings --message-format short"));
    assert_eq!(outcome.status, 0, "{}", outcome.err);
    let warning = |line: &str| line.split_once("warning: @/").map_or(line, |(_, rest)| rest).to_owned();
    (outcome.out, outcome.err.lines().map(warning).collect())
}
