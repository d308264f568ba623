//! A small host, for the tests of embedding.

use std::sync::{Arc, Mutex};
use std::time::Duration;
use usc_compiler::{Role, Source, compile};
use usc_runtime::*;

pub const TICK: Duration = Duration::from_millis(20);

/// Each script is `Package.Class` and its text, in the usc dialect.
pub fn package_of(scripts: &[(&str, &str)]) -> Package {
    let library = usc_stdlib::SOURCES.iter().filter(|it| it.dialects.contains(&"usc"));
    let library = library.map(|it| Source::new(it.package, it.path, it.text).with_role(Role::BuiltIn));
    let own = scripts.iter().map(|(path, text)| {
        let (package, class) = path.split_once('.').unwrap();
        Source::new(package, &format!("{class}.uc"), text)
    });
    let mut options = usc_compiler::Options::default();
    options.dialect = usc_compiler::Dialect::Usc;
    options.constants = usc_stdlib::registry().constants().clone();
    let compilation = compile(library.chain(own).collect(), &options);
    compilation
        .package
        .unwrap_or_else(|| panic!("{}", String::from_iter(compilation.diagnostics.iter().map(|it| it.to_string()))))
}

pub fn program_of(registry: &Registry, scripts: &[(&str, &str)]) -> Program {
    Program::load(package_of(scripts), registry).unwrap_or_else(|error| panic!("{error}"))
}

pub struct Game {
    pub vm: Vm,
    warnings: Arc<Mutex<Vec<ScriptError>>>,
}

impl Game {
    pub fn new(program: &Program, options: Options) -> Game {
        let warnings = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&warnings);
        let options = options.sink(move |message| {
            if let Message::Warning(warning) = message {
                heard.lock().unwrap().push(warning.clone());
            }
            Ok(())
        });
        Game { vm: Vm::new(program, options).unwrap(), warnings }
    }

    pub fn spawn(&mut self, class: &str) -> Object {
        let spawn = |context: &mut Context| usc_stdlib::spawn(context, context.find_class(class));
        self.vm.enter(|context| spawn(context).and_then(|it| context.keep(it))).unwrap()
    }

    pub fn get<T: ScriptValue>(&mut self, object: Object, variable: &str) -> T {
        self.vm.enter(|context| context.get(object, variable)).unwrap()
    }

    pub fn call<R: Returned>(&mut self, object: Object, function: &str) -> Result<R, ScriptError> {
        self.vm.enter(|context| context.call(object, function, ()))
    }

    /// Those since the last call.
    pub fn warnings(&self) -> Vec<ScriptError> {
        std::mem::take(&mut self.warnings.lock().unwrap())
    }
}
