//! `usc test`: runs the tests of every `TestCase`, each in a world of its own.

use super::outcome::Outcome;
use super::own_packages::OwnPackages;
use super::transcript::{Transcript, indented};
use super::watchdog::Watchdog;
use super::{coverage, junit};
use crate::args::TestOptions;
use crate::output::write_atomically;
use crate::report::{Reporter, script_text};
use crate::streams::Stream;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;
use usc_compiler::Severity;
use usc_driver::{Failure, Program, Session, Test};
use usc_runtime::Message;

pub fn test(mut program: Program, options: &TestOptions, out: &Stream, reporter: &Reporter) -> Result<u8, Failure> {
    if options.coverage.is_some() {
        program.measure_coverage(&options.own);
    }
    let session = Session::for_tests(program, &options.vm.settings)?;
    let own = OwnPackages::new(&session, &options.own)?;
    let mut outcomes = Vec::new();
    let filter = options.filter.as_deref().unwrap_or_default();
    for test in if options.exact { session.tests_named(filter)? } else { session.tests(filter)? } {
        let outcome = run_test(&session, test, options, &own, reporter);
        out.deliver(&verdict(&outcome, options.show_output))?;
        outcomes.push(outcome);
    }
    let failed = outcomes.iter().filter(|outcome| outcome.error.is_some()).count();
    let measured = options.coverage.as_ref().map(|path| (path, session.coverage()));
    if let Some((_, measured)) = &measured {
        out.deliver(&format!("\n{}", coverage::table(measured.classes())))?;
    }
    out.deliver(&format!("\n{} passed, {failed} failed\n", outcomes.len() - failed))?;
    if let Some(path) = &options.junit {
        write_atomically(path, junit::report(&outcomes).map_err(|cause| Failure::in_file(path, cause))?.as_bytes())?;
    }
    if let Some((path, measured)) = measured {
        write_atomically(path, measured.lcov().as_bytes())?;
    }
    Ok(u8::from(failed > 0))
}

fn run_test(session: &Session, test: Test, options: &TestOptions, own: &OwnPackages, reporter: &Reporter) -> Outcome {
    let start = Instant::now();
    let mut watchdog = Watchdog::start(test.title(), options.slow_after, options.timeout, reporter);
    let vm_options = options.vm.for_runtime().sample_when(watchdog.flag.clone());
    let shared = Arc::new(Mutex::new(Transcript::default()));
    let transcript = shared.clone();
    let own = own.clone();
    let TestOptions { fail_on, only_own, .. } = *options;
    let sink = move |message: Message| {
        let mut transcript = transcript.lock().unwrap_or_else(PoisonError::into_inner);
        let fails = |warning| fail_on.is_some_and(|it| it.covers(warning)) && (!only_own || own.has_warning(warning));
        match message {
            Message::Warning(warning) if fails(warning) => return Err(warning.clone()),
            Message::Warning(warning) => transcript.warn(warning, &own),
            Message::Log { text, package, .. } => transcript.log(text, package.is_none_or(|package| own.has(package))),
            Message::Skipped(note) if own.has_warning(note) => transcript.note(note),
            Message::Sample(stack) => return watchdog.check(stack),
            _ => {}
        }
        Ok(())
    };
    let vm = session.vm(vm_options.sink(sink));
    let error = vm.and_then(|mut vm| test.run(&mut vm).and(vm.flush_warnings())).err();
    let output = std::mem::take(&mut *shared.lock().unwrap_or_else(PoisonError::into_inner));
    Outcome { test, error, output, time: start.elapsed() }
}

/// One line, and under a failure the test's output and its error.
fn verdict(outcome: &Outcome, shows_output: bool) -> String {
    let error = outcome.error.as_ref().map(|error| script_text(Severity::Error, error) + "\n");
    let word = if error.is_some() { "FAIL" } else { "pass" };
    let details = match error {
        _ if shows_output => outcome.output.whole.clone() + &error.unwrap_or_default(),
        Some(error) => outcome.output.digest(&error),
        None => String::new(),
    };
    format!("{word} {}\n{}", outcome.test.title(), indented(&details))
}
