//! What `run` and `test` share: a loaded program with its settings, from which VMs are made.

use super::profile::Profile;
use crate::args::{Engine, VmOptions};
use crate::failure::Failure;
use crate::files::{has_extension, read_text};
use crate::limits::MAX_SETTINGS_BYTES;
use crate::load::Program;
use crate::project::walk;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;
use usc_format::package::{ClassId, PackageTables};
use usc_runtime::{Class, Context, Message, Object, Options, ScriptError, Settings, Vm};

/// A sixtieth of a second.
pub const TICK: Duration = Duration::from_nanos(16_666_667);

pub struct Session<'a> {
    program: usc_runtime::Program,
    /// The classes that are neither built in nor from a dependency.
    pub own_classes: Vec<ClassId>,
    settings: Settings,
    options: &'a VmOptions,
    is_modded: bool,
}

impl<'a> Session<'a> {
    pub fn new(program: Program, paths: &[PathBuf], options: &'a VmOptions) -> Result<Session<'a>, Failure> {
        let package = PackageTables::of(&program.package);
        let is_own = |name: Option<&String>| name.is_some_and(|name| program.is_own(name));
        let classes = (0..).map(ClassId).zip(&package.classes);
        let own = classes.filter(|(_, class)| is_own(package.names.get(class.package.index())));
        let own_classes = own.map(|(id, _)| id).collect();
        Ok(Session {
            is_modded: program.is_modded,
            program: program.bind()?,
            own_classes,
            settings: read_settings(paths, &options.settings)?,
            options,
        })
    }

    /// The classes that a run could start in: the project's own, or else, for a mod, those of its game.
    pub fn starting_classes(&self, can_start: impl Fn(&ClassId) -> bool) -> Vec<ClassId> {
        let own = Vec::from_iter(self.own_classes.iter().copied().filter(&can_start));
        if own.is_empty() && self.is_modded { self.package().class_ids().filter(can_start).collect() } else { own }
    }

    pub fn package(&self) -> &PackageTables {
        self.program.package()
    }

    /// The classes that extend the one of this `Package.Class`, at any remove.
    pub fn descendants_of(&self, path: &str) -> HashSet<ClassId> {
        let package = self.package();
        let mut children = HashMap::<_, Vec<_>>::new();
        package.class_ids().for_each(|class| children.entry(package[class].parent).or_default().push(class));
        let mut waiting = Vec::from_iter(package.class_ids().filter(|&it| self.path_of(it).eq_ignore_ascii_case(path)));
        let mut descendants = HashSet::new();
        while let Some(class) = waiting.pop() {
            waiting
                .extend(children.get(&Some(class)).into_iter().flatten().filter(|&&child| descendants.insert(child)));
        }
        descendants
    }

    /// `Package.Class`.
    pub fn path_of(&self, class: ClassId) -> String {
        let package = self.package();
        format!("{}.{}", &package[package[class].package], &package[package[class].name])
    }

    pub fn vm(&self, sink: impl FnMut(Message) -> Result<(), ScriptError> + Send + 'static) -> Result<Vm, ScriptError> {
        Vm::new(&self.program, self.options().sink(sink))
    }

    /// As [`vm`](Self::vm), but samples go to the profile.
    pub fn profiled_vm(
        &self,
        mut sink: impl FnMut(Message) -> Result<(), ScriptError> + Send + 'static,
        profile: Profile,
    ) -> Result<Vm, ScriptError> {
        let options = self.options().sample_when(profile.flag.clone()).sink(move |message| {
            if let Message::Sample(stack) = message {
                profile.add(stack);
            }
            sink(message)
        });
        Vm::new(&self.program, options)
    }

    fn options(&self) -> Options {
        let flags = self.options;
        let mut options = Options::default().seed(flags.seed).settings(self.settings.clone());
        options = options.engine(match flags.engine {
            Engine::Auto => usc_runtime::Engine::Auto,
            Engine::Interp => usc_runtime::Engine::Interpreter,
            Engine::Jit => usc_runtime::Engine::Jit,
        });
        if flags.in_steps {
            options = options.collector_budget(Duration::ZERO);
        }
        if let Some(steps) = flags.fuel {
            options = options.fuel(steps);
        }
        if let Some(bytes) = flags.memory {
            options = options.memory(bytes);
        }
        if flags.allow_unbound {
            options = options.tolerate_unbound_natives();
        }
        if flags.stress_collector {
            options = options.stress_collector();
        }
        options
    }
}

/// An actor is spawned, so that it ticks. An abstract class has only its defaults, on which static functions can run.
pub fn instance_of(context: &mut Context, class: Class) -> Result<Object, ScriptError> {
    if context.is_abstract(class) {
        return context.defaults(class);
    } else if !context.is_child_of(class, context.find_class("Engine.Actor")) {
        return context.new_object(class, Object::NONE, Object::NONE);
    }
    let actor = usc_stdlib::spawn(context, class)?;
    if actor.is_none() {
        return Err(ScriptError::new(format!(
            "{} destroyed itself while it was spawned",
            context.text(context.class_name(class))
        )));
    }
    Ok(actor)
}

/// The files under the PATHs, or beside those that are files, and then the ones that were asked for.
fn read_settings(paths: &[PathBuf], extra: &[PathBuf]) -> Result<Settings, Failure> {
    let mut found = Vec::new();
    for path in paths {
        found.extend(if path.is_dir() { walk(path)? } else { beside(path) });
    }
    let mut files = in_layers(found);
    for path in extra {
        files.extend(if path.is_dir() { in_layers(walk(path)?) } else { vec![path.clone()] });
    }
    let mut settings = Settings::default();
    for file in files {
        settings.add_file(&file.to_string_lossy(), &read_text(&file, MAX_SETTINGS_BYTES)?);
    }
    Ok(settings)
}

fn beside(file: &Path) -> Vec<PathBuf> {
    let entries = file.with_file_name(".").read_dir().into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.map(|entry| file.with_file_name(entry.file_name())).filter(|it| it.is_file()).collect();
    files.sort();
    files
}

/// The settings files among these, in the engine's order: `Base*`, then `Default*`, then the player's own.
fn in_layers(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut seen = HashSet::new();
    files.retain(|file| (has_extension(file, "ini") || has_extension(file, "int")) && seen.insert(file.clone()));
    files.sort_by_cached_key(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        ["base", "def"].iter().position(|layer| name.starts_with(layer)).unwrap_or(usize::MAX)
    });
    files
}
