//! Golden dumps of each file or project in `dumps/`.

use crate::snapshot;
use usc_format::bytecode::Op;
use usc_tests::usc;

#[test]
fn dumps() {
    snapshot::each_case("dumps", |case| {
        // A game's code is only listed on request.
        let all = case.join("Game").exists().then_some("--all");
        let outcome = usc(["dump", case.to_str().unwrap(), "--allow", "warnings"].into_iter().chain(all));
        assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
        outcome.out
    });
}

#[test]
fn every_opcode_and_constant_kind_is_in_a_dump_and_in_the_manual() {
    let snapshots = std::fs::read_dir("tests/snapshots/dumps").unwrap();
    let dumps: String = snapshots.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let manual = std::fs::read_to_string("../docs/package-format.md").unwrap();
    let registry = usc_stdlib::registry();
    let kinds = registry.constants().kinds().iter().map(|kind| (kind.opcode(), kind.mnemonic()));
    for (opcode, mnemonic) in Op::ALL.iter().copied().chain(kinds) {
        let byte = format!("{opcode:02X}");
        let shows_it =
            |line: &str| line.split_whitespace().nth(1) == Some(&byte) && line.contains(&format!(" {mnemonic} "));
        assert!(dumps.lines().any(shows_it), "no dump shows {mnemonic}");
        assert!(manual.contains(&format!("| `{byte}` | `{mnemonic}` |")), "docs/package-format.md lacks {mnemonic}");
    }
}
