//! Snapshots of what `usc` says about each file or project in `diagnostics/` and `forms/`.
//!
//! A first line such as `// usc run --dialect ue2` gives the command, which is otherwise `check`.

use crate::snapshot;
use std::path::Path;
use usc_compiler::Code;
use usc_tests::usc;

fn transcript(folder: &str, case: &Path) -> String {
    let text = std::fs::read_to_string(if case.is_dir() { case.join("usc.toml") } else { case.to_owned() }).unwrap();
    let command = text.lines().next().and_then(|line| line.trim_start_matches(['/', '#']).strip_prefix(" usc "));
    let path = format!("{folder}/{}", case.file_name().unwrap().to_str().unwrap());
    let outcome = usc(command.unwrap_or("check").split_whitespace().chain([path.as_str()]));
    format!("{}{}exit status {}", outcome.out, outcome.err, outcome.status)
        .replace(&format!("{path}\\"), &format!("{path}/"))
}

fn snapshot_each(folder: &str) {
    snapshot::each_case(folder, |case| transcript(folder, case));
}

#[test]
fn diagnostics() {
    snapshot_each("diagnostics");
}

#[test]
fn forms() {
    snapshot_each("forms");
}

#[test]
fn every_code_has_a_snapshot_and_a_row_in_the_manual() {
    let snapshots = std::fs::read_dir("tests/snapshots/diagnostics").unwrap();
    let shown: String = snapshots.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let manual = std::fs::read_to_string("../docs/diagnostics.md").unwrap();
    for code in Code::ALL {
        assert!(shown.contains(&format!("{}[{code}]", code.severity())), "no snapshot shows `{code}`");
        assert!(manual.contains(&format!("| `{code}` |")), "docs/diagnostics.md lacks `{code}`");
    }
}
