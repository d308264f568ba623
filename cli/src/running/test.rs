//! `usc test`: runs the tests of every `TestCase`, each in a world of its own.

use super::junit;
use super::outcome::Outcome;
use super::session::{Session, TICK, instance_of};
use crate::args::{FailOn, TestOptions};
use crate::failure::Failure;
use crate::load::Program;
use crate::output::write_atomically;
use crate::report::script_text;
use crate::streams::{Stream, Streams};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::Instant;
use usc_compiler::Severity;
use usc_format::package::{ClassFlags, ClassId, Function, FunctionFlags, FunctionKind};
use usc_runtime::{Cause, Context, Message, Object, ScriptError, Vm};

struct Test<'a> {
    class: ClassId,
    function: &'a Function,
}

pub fn test(program: Program, paths: &[PathBuf], options: &TestOptions, out: &Stream) -> Result<u8, Failure> {
    let session = Session::new(program, paths, &options.vm)?;
    let (package, all) = (session.package(), find_tests(&session));
    let title = |test: &Test| format!("{}.{}", &package[package[test.class].name], &package[test.function.name]);
    let filter = options.filter.as_deref().unwrap_or_default().to_lowercase();
    let chosen: Vec<_> = all.iter().filter(|test| title(test).to_lowercase().contains(&filter)).collect();
    if chosen.is_empty() {
        return Err(Failure::Input(match all.len() {
            0 => "found no tests: a test is a function Test...() with no parameters, in a class that extends TestCase"
                .to_owned(),
            count => format!("none of the {count} tests has `{filter}` in its name"),
        }));
    }

    let mut outcomes = Vec::new();
    for test in chosen {
        let outcome = run_test(&session, test, options.fail_on);
        let details = outcome.error.iter().map(|error| script_text(Severity::Error, error) + "\n");
        let details = details.map(|error| outcome.output.clone() + &error).collect::<String>();
        let indented: String = details.lines().map(|line| format!("    {line}\n")).collect();
        out.deliver(&format!("{} {}\n{indented}", if outcome.error.is_none() { "pass" } else { "FAIL" }, title(test)))?;
        outcomes.push(outcome);
    }
    let failed = outcomes.iter().filter(|outcome| outcome.error.is_some()).count();
    out.deliver(&format!("\n{} passed, {failed} failed\n", outcomes.len() - failed))?;
    if let Some(path) = &options.junit {
        write_atomically(path, junit::report(&outcomes).map_err(|cause| Failure::in_file(path, cause))?.as_bytes())?;
    }
    Ok(u8::from(failed > 0))
}

/// A class also has the tests that it inherits, so that several can share an abstract suite.
fn find_tests<'a>(session: &'a Session) -> Vec<Test<'a>> {
    let package = session.package();
    let is_test = |function: &&Function| {
        let has_prefix = package[function.name].get(..4).is_some_and(|prefix| prefix.eq_ignore_ascii_case("Test"));
        has_prefix && function.kind == FunctionKind::Plain && function.state.is_none() && function.parameters.is_empty()
    };
    let mut candidates = HashMap::<_, Vec<_>>::new();
    package
        .functions
        .iter()
        .filter(is_test)
        .for_each(|function| candidates.entry(function.class).or_default().push(function));
    let (cases, mut tests) = (session.descendants_of("Testing.TestCase"), Vec::new());
    for &class in session.own_classes.iter().filter(|&&class| !package[class].flags.contains(ClassFlags::ABSTRACT)) {
        let lineage = Vec::from_iter(package.lineage(class).take_while(|it| cases.contains(it)));
        let mut names = HashSet::new();
        let functions = lineage.iter().rev().filter_map(|owner| candidates.get(owner)).flatten();
        tests
            .extend(functions.filter(|function| names.insert(function.name)).map(|&function| Test { class, function }));
    }
    tests.sort_by_cached_key(|test| session.path_of(test.class).to_lowercase());
    tests
}

fn run_test(session: &Session, test: &Test, fail_on: Option<FailOn>) -> Outcome {
    let (start, output) = (Instant::now(), Streams::in_memory().out);
    let log = output.clone();
    let sink = move |message: Message| {
        match (message, fail_on) {
            (Message::Warning(warning), Some(FailOn::Warnings)) => return Err(warning.clone()),
            (Message::Warning(warning), Some(_)) if warning.cause() == Cause::AccessedNone => {
                return Err(warning.clone());
            }
            (Message::Warning(warning), _) => log.print(&(script_text(Severity::Warning, warning) + "\n")),
            (Message::Log { text, .. }, _) => log.print(&format!("{text}\n")),
            _ => {}
        }
        Ok(())
    };
    let (class, function) = (session.path_of(test.class), &session.package()[test.function.name]);
    let is_latent = test.function.flags.contains(FunctionFlags::LATENT);
    let error = session.vm(sink).and_then(|mut vm| drive(&mut vm, &class, function, is_latent)).err();
    Outcome { class, function: function.to_owned(), error, output: output.contents(), time: start.elapsed() }
}

fn drive(vm: &mut Vm, class: &str, function: &str, is_latent: bool) -> Result<(), ScriptError> {
    let case = vm.enter(|context| {
        let case = instance_of(context, context.find_class(class))?;
        context.keep(case)
    })?;
    let started = vm.enter(|context| {
        context.notify(case, "SetUp", ())?;
        if is_latent { context.start(case, function) } else { context.notify(case, function, ()) }
    });
    let outcome = started.and_then(|()| {
        while vm.enter(|context| is_waiting(context, case))? {
            vm.tick(TICK)?;
        }
        Ok(())
    });
    outcome.and(vm.enter(|context| context.notify(case, "TearDown", ())))
}

/// A test lasts as long as its latent function, or the code of a state that it went to.
fn is_waiting(context: &mut Context, case: Object) -> Result<bool, ScriptError> {
    let (is_waiting, limit) = (context.has_unfinished_code(case)?, context.get::<f32>(case, "TimeLimit")?);
    if is_waiting && context.time() > limit.into() {
        return Err(ScriptError::assertion(format!(
            "the test has not ended after its TimeLimit of {limit} simulated seconds"
        )));
    }
    Ok(is_waiting)
}
