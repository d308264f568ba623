//! usc refuses, or warns that the engine refuses, just what Unreal Tournament 469d refused.
//!
//! A file in `verdicts/` has a class with a `%` in it, then `---`, then a line for each text that took the place of the
//! `%`. The texts are model-written, and the word before each is the engine's verdict. A line that ends in
//! `// usc differs: REASON` is a known fault.

use std::collections::BTreeMap;
use std::fs;
use usc_tests::Folder;

/// The first error of each class that has one, by the number in its name.
fn errors_by_case(report: &str) -> BTreeMap<usize, &str> {
    let errors = report.lines().rev().filter(|line| line.contains(": error["));
    let number = |line: &str| line.strip_prefix("@/Cases/Case")?.split_once(".uc:")?.0.parse().ok();
    errors.map(|line| (number(line).unwrap_or_else(|| panic!("{line}")), line)).collect()
}

fn compare(file: &str) {
    let text = fs::read_to_string(format!("verdicts/{file}.txt")).unwrap().replace('\r', "");
    let (template, cases) = text.split_once("---\n").unwrap();
    let cases = Vec::from_iter(cases.lines().map(|line| line.split_once(' ').unwrap()));
    let folder = Folder::with(&[]);
    for class in ["Classes/Base", "Classes/Stranger", "StandIns/Pawn"] {
        let (_, name) = class.split_once('/').unwrap();
        folder.write(&format!("Cases/{name}.uc"), &fs::read(format!("verdicts/{class}.uc")).unwrap());
    }
    for (number, (_, case)) in cases.iter().enumerate() {
        let class = template.replace('%', case).replace("Case", &format!("Case{number}"));
        folder.write(&format!("Cases/Case{number}.uc"), class.as_bytes());
    }
    let outcome = folder.usc("check @/Cases --dialect ue1 --deny engine_refuses --message-format short");
    let errors = errors_by_case(&outcome.err);
    let mut wrong = Vec::new();
    for (number, &(verdict, case)) in cases.iter().enumerate() {
        assert!(matches!(verdict, "accepts" | "refuses"), "{verdict} {case}");
        let should_refuse = (verdict == "refuses") != case.contains("// usc differs: ");
        if errors.contains_key(&number) != should_refuse {
            wrong.push(format!("the engine {verdict} {case} {}", errors.get(&number).unwrap_or(&"")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn statements() {
    compare("statements");
}

#[test]
fn declarations() {
    compare("declarations");
}

#[test]
fn headers() {
    compare("headers");
}
