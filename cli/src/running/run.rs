//! `usc run`: calls a commandlet's `Main`, or another function, and then ticks until the world is idle.

use super::profile::Profile;
use super::saves;
use super::session::{Session, TICK, instance_of};
use crate::args::RunOptions;
use crate::failure::Failure;
use crate::load::Loader;
use crate::report::Reporter;
use crate::streams::Stream;
use crate::watch::Watcher;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;
use usc_compiler::Severity;
use usc_format::package::{ClassFlags, ClassId, FunctionFlags};
use usc_runtime::{Context, Message, ScriptError, Vm};

enum Start<'a> {
    Main { params: String },
    Exec { function: &'a str, arguments: &'a str },
}

pub fn run(
    loader: &Loader,
    paths: &[PathBuf],
    options: &RunOptions,
    out: &Stream,
    watcher: Option<&mut Watcher>,
) -> Result<u8, Failure> {
    let (session, reporter) = (Session::new(loader.load(paths)?, paths, &options.vm)?, loader.reporter);
    let profile = (options.profile || options.flame_graph.is_some()).then(Profile::start);
    let vm = match profile.clone() {
        Some(profile) => session.profiled_vm(sink(out, reporter), profile),
        None => session.vm(sink(out, reporter)),
    };
    let vm = vm.map_err(|error| failure(reporter, &error))?;
    profile.iter().for_each(Profile::restart);
    let outcome = drive(vm, &session, options, loader, watcher.map(|watcher| (watcher, paths)));
    if let Some(profile) = profile {
        reporter.stream.print(&profile.table());
        options.flame_graph.iter().try_for_each(|path| profile.write_flame_graph(path))?;
    }
    outcome
}

fn failure(reporter: &Reporter, error: &ScriptError) -> Failure {
    reporter.script(Severity::Error, error);
    Failure::Reported
}

fn drive(
    mut vm: Vm,
    session: &Session,
    options: &RunOptions,
    loader: &Loader,
    mut watched: Option<(&mut Watcher, &[PathBuf])>,
) -> Result<u8, Failure> {
    let reporter = loader.reporter;
    let failed = |error: ScriptError| failure(reporter, &error);
    let status = match &options.load {
        Some(save) => saves::load(save, reporter, |bytes| vm.load(bytes)).map(|()| 0)?,
        None => {
            let (class, start) = starting_point(session, options)?;
            vm.enter(|context| begin(context, &session.path_of(class), start, reporter)).map_err(failed)?
        }
    };
    let (mut ticks, mut next_tick) = (0..options.ticks.unwrap_or(u64::MAX), Instant::now());
    while !vm.is_idle() && ticks.next().is_some() {
        if options.stress_saves {
            vm.load(&vm.save().map_err(failed)?)?;
        }
        // Someone is watching, so time passes as it does for them.
        if let Some((watcher, paths)) = &mut watched {
            next_tick = Instant::now().max(next_tick + TICK);
            if watcher.changes_within(next_tick.saturating_duration_since(Instant::now())) {
                saves::reload(paths, loader, |program| vm.reload(program));
            }
        }
        vm.tick(TICK).map_err(failed)?;
    }
    options.save.iter().try_for_each(|path| saves::write(path, vm.save())).map(|()| status)
}

fn starting_point<'a>(session: &Session, options: &'a RunOptions) -> Result<(ClassId, Start<'a>), Failure> {
    match &options.exec {
        Some(command) => exec_target(session, command),
        None => {
            Ok((commandlet(session, options.commandlet.as_deref())?, Start::Main { params: options.params.join(" ") }))
        }
    }
}

/// The log goes to `out`, and warnings are reported.
pub fn sink(out: &Stream, reporter: &Reporter) -> impl FnMut(Message) -> Result<(), ScriptError> + Send + use<> {
    let (mut out, warnings) = (out.clone(), reporter.clone());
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

fn begin(context: &mut Context, class: &str, start: Start, reporter: &Reporter) -> Result<u8, ScriptError> {
    let object = instance_of(context, context.find_class(class))?;
    match start {
        // A process keeps one byte of its status, and a count of 256 failures must not read as success.
        Start::Main { params } => {
            context.call(object, "Main", (params,)).map(|status: i32| status.try_into().unwrap_or(u8::MAX))
        }
        Start::Exec { function, arguments } => {
            if let Some(result) = context.call_with_text(object, function, arguments)? {
                reporter.note(&format!("{function} returned {result}"));
            }
            Ok(0)
        }
    }
}

/// The class of this name, preferring the project's own.
pub fn class_named(session: &Session, name: &str) -> Result<ClassId, Failure> {
    let package = session.package();
    let is_named = |&class: &ClassId| {
        [&package[package[class].name], &session.path_of(class)].iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    let found = session.own_classes.iter().copied().chain(package.class_ids().rev()).find(is_named);
    found.ok_or_else(|| Failure::Usage(format!("there is no class `{name}`")))
}

pub fn only(session: &Session, classes: &[ClassId], none: String, several: &str) -> Result<ClassId, Failure> {
    let names = || classes.iter().map(|&class| session.path_of(class)).collect::<Vec<_>>().join(", ");
    match classes {
        [] => Err(Failure::Input(none)),
        [class] => Ok(*class),
        _ => Err(Failure::Usage(format!("{several}: {}", names()))),
    }
}

fn commandlet(session: &Session, name: Option<&str>) -> Result<ClassId, Failure> {
    let (package, commandlets) = (session.package(), session.descendants_of("Core.Commandlet"));
    let is_runnable =
        |class: &ClassId| commandlets.contains(class) && !package[*class].flags.contains(ClassFlags::ABSTRACT);
    if let Some(name) = name {
        let class = Some(class_named(session, name)?).filter(is_runnable);
        return class.ok_or_else(|| Failure::Usage(format!("`{name}` is abstract, or does not extend Commandlet")));
    }
    let classes = session.starting_classes(is_runnable);
    let none =
        "no class extends Commandlet, so there is no Main to call; `--exec Class.Function` calls another function";
    only(session, &classes, none.to_owned(), "there are several commandlets, so pick one with `--commandlet CLASS`")
}

fn exec_target<'a>(session: &Session, command: &'a str) -> Result<(ClassId, Start<'a>), Failure> {
    let (path, arguments) = command.trim().split_once(char::is_whitespace).unwrap_or((command.trim(), ""));
    if let Some((class, function)) = path.rsplit_once('.') {
        return Ok((class_named(session, class)?, Start::Exec { function, arguments }));
    }
    let package = session.package();
    let declarations = package.functions.iter().filter(|function| {
        function.flags.contains(FunctionFlags::EXEC) && package[function.name].eq_ignore_ascii_case(path)
    });
    let declarers = Vec::from_iter(declarations.map(|function| function.class));
    let classes = session.starting_classes(|class| declarers.contains(class));
    let none = format!("no class has an exec function `{path}`; for another kind of function, write `Class.{path}`");
    let class = only(session, &classes, none, &format!("several classes have `{path}`, so write `Class.{path}`"))?;
    Ok((class, Start::Exec { function: path, arguments }))
}
