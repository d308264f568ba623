//! `usc test`: runs the tests of every `TestCase`, each in a world of its own.

use super::junit;
use super::outcome::Outcome;
use crate::args::TestOptions;
use crate::output::write_atomically;
use crate::report::script_text;
use crate::streams::{Stream, Streams};
use std::time::Instant;
use usc_compiler::Severity;
use usc_driver::{Failure, Program, Session, Test};
use usc_runtime::Message;

pub fn test(program: Program, options: &TestOptions, out: &Stream) -> Result<u8, Failure> {
    let session = Session::new(program, &options.vm.settings)?;
    let mut outcomes = Vec::new();
    for test in session.tests(options.filter.as_deref().unwrap_or_default())? {
        let outcome = run_test(&session, test, options);
        out.deliver(&verdict(&outcome, options.show_output))?;
        outcomes.push(outcome);
    }
    let failed = outcomes.iter().filter(|outcome| outcome.error.is_some()).count();
    out.deliver(&format!("\n{} passed, {failed} failed\n", outcomes.len() - failed))?;
    if let Some(path) = &options.junit {
        write_atomically(path, junit::report(&outcomes).map_err(|cause| Failure::in_file(path, cause))?.as_bytes())?;
    }
    Ok(u8::from(failed > 0))
}

fn run_test(session: &Session, test: Test, options: &TestOptions) -> Outcome {
    let start = Instant::now();
    let output = Streams::in_memory().out;
    let log = output.clone();
    let fail_on = options.fail_on;
    let sink = move |message: Message| {
        match message {
            Message::Warning(warning) if fail_on.is_some_and(|it| it.covers(warning)) => return Err(warning.clone()),
            Message::Warning(warning) => log.print(&(script_text(Severity::Warning, warning) + "\n")),
            Message::Log { text, .. } => log.print(&format!("{text}\n")),
            _ => {}
        }
        Ok(())
    };
    let vm = session.vm(options.vm.for_runtime().sink(sink));
    let error = vm.and_then(|mut vm| test.run(&mut vm).and(vm.flush_warnings())).err();
    Outcome { test, error, output: output.contents(), time: start.elapsed() }
}

/// One line, and under a failure the test's output and its error.
fn verdict(outcome: &Outcome, shows_output: bool) -> String {
    let (word, details) = match &outcome.error {
        Some(error) => ("FAIL", format!("{}{}\n", outcome.output, script_text(Severity::Error, error))),
        None if shows_output => ("pass", outcome.output.clone()),
        None => ("pass", String::new()),
    };
    let indented: String = details.lines().map(|line| format!("    {line}\n")).collect();
    format!("{word} {}\n{indented}", outcome.test.title())
}
