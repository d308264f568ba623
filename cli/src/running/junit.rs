//! Test results as JUnit XML, which CI services show.

use super::outcome::Outcome;
use crate::report::script_text;
use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};
use usc_compiler::Severity;
use usc_runtime::Cause;

pub fn report(outcomes: &[Outcome]) -> Result<String, SerializeError> {
    let mut report = Report::new("usc");
    for class in outcomes.chunk_by(|one, other| one.test.class() == other.test.class()) {
        let mut suite = TestSuite::new(class[0].test.class());
        suite.add_test_cases(class.iter().map(case)).set_time(class.iter().map(|outcome| outcome.time).sum());
        report.add_test_suite(suite);
    }
    report.to_string()
}

fn case(outcome: &Outcome) -> TestCase {
    let status = outcome.error.as_ref().map_or_else(TestCaseStatus::success, |error| {
        let kind =
            if error.cause() == Cause::AssertionFailed { NonSuccessKind::Failure } else { NonSuccessKind::Error };
        let mut status = TestCaseStatus::non_success(kind);
        status.set_message(visible(error.message())).set_description(visible(&script_text(Severity::Error, error)));
        status
    });
    let mut case = TestCase::new(outcome.test.function(), status);
    case.set_classname(outcome.test.class()).set_time(outcome.time);
    if !outcome.output.whole.is_empty() {
        case.set_system_out(visible(&outcome.output.whole));
    }
    case
}

/// Spells out what XML cannot hold. The writer would drop it, and after an escape the text that follows too.
fn visible(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\n' => shown.push(character),
            '\u{fffe}' | '\u{ffff}' => shown.extend(character.escape_default()),
            _ if character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}
