//! `usc run`: calls a commandlet's `Main`, or another function, and then ticks until the world is idle.

use super::profile::Profile;
use super::saves;
use crate::args::RunOptions;
use crate::load::Loader;
use crate::report::Reporter;
use crate::streams::Stream;
use crate::watch::Watcher;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;
use usc_compiler::Severity;
use usc_driver::{Failure, Session, TICK, tick_until_idle};
use usc_runtime::{Message, ScriptError, Vm};

pub fn run(
    loader: &Loader,
    paths: &[PathBuf],
    options: &RunOptions,
    out: &Stream,
    watcher: Option<&mut Watcher>,
) -> Result<u8, Failure> {
    let reporter = loader.reporter;
    let session = Session::new(loader.load(paths)?, &options.vm.settings)?;
    if !options.profile && options.flame_graph.is_none() {
        let vm = session.vm(options.vm.for_runtime().sink(sink(out, reporter)))?;
        return drive(vm, &session, options, loader, watcher.map(|watcher| (watcher, paths)));
    }

    let profile = Profile::start();
    let vm = session.vm(profile.sampling(options.vm.for_runtime(), sink(out, reporter)))?;
    profile.restart();
    let mut outcome = drive(vm, &session, options, loader, None);
    // A script's error stands beside its log, and so before the table.
    if let Err(Failure::Script(error)) = &outcome {
        reporter.script(Severity::Error, error);
        outcome = Err(Failure::Reported);
    }
    reporter.stream.print(&profile.table());
    if let Some(path) = &options.flame_graph {
        profile.write_flame_graph(path)?;
    }
    outcome
}

fn drive(
    mut vm: Vm,
    session: &Session,
    options: &RunOptions,
    loader: &Loader,
    watched: Option<(&mut Watcher, &[PathBuf])>,
) -> Result<u8, Failure> {
    let outcome = run_to_end(&mut vm, session, options, loader, watched);
    vm.flush_warnings()?;
    outcome
}

fn run_to_end(
    vm: &mut Vm,
    session: &Session,
    options: &RunOptions,
    loader: &Loader,
    mut watched: Option<(&mut Watcher, &[PathBuf])>,
) -> Result<u8, Failure> {
    let status = begin(vm, session, options, loader.reporter)?;
    let mut next_tick = Instant::now();
    tick_until_idle(vm, options.ticks, |vm| {
        if options.stress_saves {
            vm.load(&vm.save()?)?;
        }
        // Someone is watching, so time passes as it does for them.
        if let Some((watcher, paths)) = &mut watched {
            next_tick = Instant::now().max(next_tick + TICK);
            if watcher.changes_within(next_tick.saturating_duration_since(Instant::now())) {
                saves::reload(paths, loader, |program| vm.reload(program));
            }
        }
        Ok(())
    })?;
    if let Some(path) = &options.save {
        saves::write(path, vm.save())?;
    }
    Ok(status)
}

/// Loads the save, or makes the first call. Gives the exit status.
fn begin(vm: &mut Vm, session: &Session, options: &RunOptions, reporter: &Reporter) -> Result<u8, Failure> {
    if let Some(save) = &options.load {
        saves::load(save, reporter, |bytes| vm.load(bytes))?;
        return Ok(0);
    }
    let start = match &options.exec {
        Some(command) => session.exec(command)?,
        None => session.main(options.commandlet.as_deref(), &options.params.join(" "))?,
    };
    let returned = start.call(vm)?;
    if let Some(text) = returned.text {
        reporter.note(&format!("{} returned {text}", start.function()));
    }
    Ok(returned.status)
}

/// The log goes to `out`, and warnings are reported.
pub fn sink(out: &Stream, reporter: &Reporter) -> impl FnMut(Message) -> Result<(), ScriptError> + Send + use<> {
    let mut out = out.clone();
    let warnings = reporter.clone();
    move |message: Message| match message {
        Message::Log { text, .. } => out
            .write_all(format!("{text}\n").as_bytes())
            .map_err(|cause| ScriptError::new(format!("cannot write the log: {}", cause.kind()))),
        Message::Warning(warning) => {
            warnings.script(Severity::Warning, warning);
            Ok(())
        }
        _ => Ok(()),
    }
}
