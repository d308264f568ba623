//! Runs a program in one way, and keeps all that a host can see.

use std::sync::{LazyLock, mpsc};
use std::time::Duration;
use usc_compiler::{Dialect, Role, Severity, Source};
use usc_runtime::{Cause, Context, Engine, Message, Object, Options, Program, Registry, ScriptError, Vm};

/// No generated program comes near these.
pub const AMPLE_FUEL: u64 = 1 << 40;
const AMPLE_TICKS: usize = 10_000;

static REGISTRY: LazyLock<Registry> = LazyLock::new(usc_stdlib::registry);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Plain,
    Counting,
    /// It collects at every chance.
    Collecting,
    /// It is saved and loaded before each of its first ticks.
    Reloaded,
}

#[derive(Clone, Copy, Debug)]
pub enum Limit {
    None,
    Fuel(u64),
    Memory(u64),
    Depth(u32),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    Log(String),
    Warning(ScriptError),
    Error(ScriptError),
    Status(i32),
}

impl Event {
    pub fn cause(&self) -> Option<Cause> {
        if let Event::Warning(problem) | Event::Error(problem) = self { Some(problem.cause()) } else { None }
    }

    fn describe(&self) -> String {
        if let Event::Warning(problem) | Event::Error(problem) = self {
            problem.to_string()
        } else {
            format!("{self:?}")
        }
    }
}

pub struct Run {
    pub events: Vec<Event>,
    /// Only under `Limit::Fuel`.
    pub fuel_left: Option<u64>,
}

pub fn compile(files: &[(String, String)], dialect: Dialect) -> Result<Program, String> {
    let library = usc_stdlib::SOURCES
        .iter()
        .filter(|source| source.dialects.contains(&dialect.to_string().to_lowercase().as_str()));
    let library = library.map(|source| Source::new(source.package, source.path, source.text).with_role(Role::BuiltIn));
    let sources = library.chain(files.iter().map(|(name, text)| Source::new("Generated", name, text)));
    let mut options = usc_compiler::Options::default();
    options.dialect = dialect;
    options.constants = REGISTRY.constants().clone();
    let compilation = usc_compiler::compile(sources.collect(), &options);
    let errors = compilation.diagnostics.iter().filter(|it| it.severity() == Severity::Error);
    let package = compilation.package.ok_or_else(|| String::from_iter(errors.take(1).map(|it| it.render(false))))?;
    Program::load(package, &REGISTRY).map_err(|error| error.to_string())
}

fn options(way: Way, limit: Limit) -> Options {
    let options = match way {
        Way::Plain | Way::Reloaded => Options::default(),
        Way::Counting => Options::default().fuel(AMPLE_FUEL),
        Way::Collecting => Options::default().stress_collector(),
    };
    match limit {
        Limit::None => options,
        Limit::Fuel(steps) => options.fuel(steps),
        Limit::Memory(bytes) => options.memory(bytes),
        Limit::Depth(calls) => options.call_depth(calls),
    }
}

impl Run {
    /// It goes on after an error, so that the report shows just how far the program came.
    pub fn of(program: &Program, (engine, way): (Engine, Way), limit: Limit) -> Run {
        let (sender, events) = mpsc::channel();
        let record = move |event| sender.send(event).unwrap();
        let from_script = record.clone();
        let options = options(way, limit).engine(engine).sink(move |message| {
            match message {
                Message::Log { text, .. } => from_script(Event::Log(text.to_owned())),
                Message::Warning(warning) => from_script(Event::Warning(warning.clone())),
                _ => {}
            }
            Ok(())
        });
        // A program keeps its machine code, so only a new one starts cold.
        let cold = (engine == Engine::Auto)
            .then(|| Program::load(program.package().clone().into_package(), &REGISTRY).unwrap());
        let mut vm = Vm::new(cold.as_ref().unwrap_or(program), options).unwrap();
        let demo = |context: &mut Context| context.new_object(context.find_class("Demo"), Object::NONE, Object::NONE);
        let status = vm.enter(|context| demo(context).and_then(|it| context.call(it, "Main", (String::new(),))));
        record(status.map_or_else(Event::Error, Event::Status));
        tick_until_idle(&mut vm, way).unwrap_or_else(|error| record(Event::Error(error)));
        let fuel_left = vm.fuel().filter(|_| matches!(limit, Limit::Fuel(_)));
        if fuel_left.is_some() {
            vm.set_fuel(AMPLE_FUEL).unwrap();
        }
        let report = vm.enter(|context| demo(context).and_then(|it| context.call(it, "Report", ())));
        report.unwrap_or_else(|error| record(Event::Error(error)));
        Run { events: events.try_iter().collect(), fuel_left }
    }

    pub fn difference(&self, other: &Run) -> Option<String> {
        let length = self.events.len().max(other.events.len());
        let Some(at) = (0..length).find(|&at| self.events.get(at) != other.events.get(at)) else {
            let (expected, found) = (self.fuel_left, other.fuel_left);
            return (expected != found).then(|| format!("in the fuel left: {found:?}, not {expected:?}"));
        };
        let [expected, found] = [self, other].map(|run| run.events.get(at).map(Event::describe).unwrap_or_default());
        Some(format!("at message {at}\nexpected: {expected}\nfound: {found}"))
    }
}

fn tick_until_idle(vm: &mut Vm, way: Way) -> Result<(), ScriptError> {
    for tick in 0..AMPLE_TICKS {
        if way == Way::Reloaded && tick < 6 {
            vm.load(&vm.save()?).unwrap();
        }
        if vm.is_idle() {
            return Ok(());
        }
        vm.tick(Duration::from_millis(25))?;
    }
    panic!("the program does not end");
}
