//! `usc explain`: the examples that it prints are compiled.

use usc_compiler::Code;
use usc_tests::{Folder, usc};

/// Writes each fenced block to the file that its first line names, and gives the codes that a check then reports.
fn codes_after_writing(folder: &Folder, example: &str) -> Vec<String> {
    for block in example.split("```").skip(1).step_by(2) {
        let (heading, text) = block.split_once('\n').unwrap();
        folder.write(&format!("Example/{}", heading.split_once(' ').unwrap().1), text.as_bytes());
    }
    let reports = folder.usc("check @/Example --message-format short").err;
    let code = |line: &str| line.split(['[', ']']).nth(1).unwrap_or(line).to_owned();
    reports.lines().map(code).collect()
}

#[test]
fn each_wrong_example_gives_just_its_code_and_each_right_one_nothing() {
    let fault = |code: &Code| {
        let text = usc(["explain", code.name()]).out;
        let folder = Folder::with(&[]);
        let Some((wrong, right)) = text.split_once("\nWrong:\n").and_then(|(_, rest)| rest.split_once("\nRight:\n"))
        else {
            return Some(format!("{code} needs a section with examples in cli/src/explain"));
        };
        let found = [wrong, right].map(|example| codes_after_writing(&folder, example));
        (found != [vec![code.name()], vec![]]).then(|| format!("the examples of {code} give {found:?}"))
    };
    assert_eq!(Vec::from_iter(Code::ALL.iter().filter_map(fault)), [""; 0]);
}

#[test]
fn it_lists_the_codes_and_suggests_one_for_a_misspelling() {
    let list = usc(["explain"]).out;
    assert_eq!(list.lines().count(), Code::ALL.len());
    assert!(
        list.contains("\nwarning unassigned_local     A local is read but never set, so it is always zero.\n"),
        "{list}"
    );
    let misspelt = usc(["explain", "unknown-nmae"]);
    assert_eq!(misspelt.status, 2);
    assert!(misspelt.err.contains("did you mean `unknown_name`?"));
}
