//! A loaded program with its settings, from which VMs are made.

mod coverage;
mod fakes;
mod natives;
mod start;
mod story;
mod testing;

pub use coverage::{ClassCoverage, Coverage, Tally};
pub use start::{Returned, Start};
pub use story::{Exploration, ExplorePlan, change_luck, find_story_label};
pub use testing::Test;

use crate::failure::Failure;
use crate::program::Program;
use crate::source_folders::SourceFolders;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::Duration;
use usc_format::package::{ClassFlags, ClassId, PackageTables};
use usc_runtime::{Class, Context, Object, Options, ScriptError, Settings, Vm};

/// The simulated time of one tick, a sixtieth of a second.
pub const TICK: Duration = Duration::from_nanos(16_666_667);

/// A verified program with its settings. It makes VMs, and knows where a run or a test starts.
#[derive(Debug)]
pub struct Session {
    program: usc_runtime::Program,
    /// The classes that are neither built in nor from a dependency.
    own_classes: Vec<ClassId>,
    mod_packages: Vec<String>,
    /// The natives that do nothing if they are unbound, as `Class.Function`.
    allowed_natives: Vec<String>,
    settings: Settings,
    is_modded: bool,
    sources: SourceFolders,
}

impl Session {
    /// Verifies the program, and reads the `.ini` and `.int` files of its game, its dependencies and its paths, and over
    /// those the `extra_settings`.
    pub fn new(mut program: Program, extra_settings: &[PathBuf]) -> Result<Session, Failure> {
        let package = PackageTables::of(&program.package);
        // It is not yet verified, so a class may name no package.
        let is_own =
            |&class: &ClassId| package.names.get(package[class].package.index()).is_some_and(|it| program.is_own(it));
        let own_classes = package.class_ids().filter(is_own).collect();
        let mod_packages = program.mod_packages();
        let is_modded = program.is_modded;
        let settings = program.settings.read(&*program.files, extra_settings);
        let entries = std::mem::take(&mut program.allowed_natives);
        let sources = SourceFolders { files: program.files.clone(), folders: std::mem::take(&mut program.folders) };
        let program = program.bind()?;
        let mut allowed_natives = Vec::new();
        for (manifest, entry) in entries {
            let found = natives::listed(program.package(), &entry);
            allowed_natives
                .extend(found.map_err(|cause| Failure::in_file(&manifest, format!("allow-unbound: {cause}")))?);
        }
        Ok(Session { program, own_classes, mod_packages, allowed_natives, settings: settings?, is_modded, sources })
    }

    /// As [`new`](Self::new), and lets the tests fake the natives that they name, and see the calls of those.
    pub fn for_tests(mut program: Program, extra_settings: &[PathBuf]) -> Result<Session, Failure> {
        program.package = fakes::prepare(PackageTables::from_package(program.package))?.into_package();
        Session::new(program, extra_settings)
    }

    /// A VM with these options, and with the session's settings.
    pub fn vm(&self, options: Options) -> Result<Vm, ScriptError> {
        let options = self.allowed_natives.iter().fold(options, |options, path| options.ignore_unbound_native(path));
        Vm::new(&self.program, options.settings(self.settings.clone()))
    }

    /// The program, for a VM that [reloads](Vm::reload).
    pub fn program(&self) -> &usc_runtime::Program {
        &self.program
    }

    /// The settings that were read.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The script packages that the user works on. They leave out dependencies, and a game that was named as a path of
    /// its own.
    pub fn mod_packages(&self) -> &[String] {
        &self.mod_packages
    }

    fn package(&self) -> &PackageTables {
        self.program.package()
    }

    /// The classes that extend the one of this `Package.Class`, at any remove.
    fn descendants_of(&self, path: &str) -> HashSet<ClassId> {
        let package = self.package();
        let mut children = HashMap::<_, Vec<_>>::new();
        for class in package.class_ids() {
            children.entry(package[class].parent).or_default().push(class);
        }
        let mut waiting = Vec::from_iter(package.class_ids().filter(|&it| self.path_of(it).eq_ignore_ascii_case(path)));
        let mut descendants = HashSet::new();
        while let Some(class) = waiting.pop() {
            for &child in children.get(&Some(class)).into_iter().flatten() {
                if descendants.insert(child) {
                    waiting.push(child);
                }
            }
        }
        descendants
    }

    /// `Package.Class`.
    fn path_of(&self, class: ClassId) -> String {
        let package = self.package();
        format!("{}.{}", &package[package[class].package], &package[package[class].name])
    }

    fn is_abstract(&self, class: ClassId) -> bool {
        self.package()[class].flags.contains(ClassFlags::ABSTRACT)
    }
}

/// Ticks until the world is idle, or `most_ticks` times. `before_tick` may save the VM, reload it, or wait.
pub fn tick_until_idle(
    vm: &mut Vm,
    most_ticks: Option<u64>,
    mut before_tick: impl FnMut(&mut Vm) -> Result<(), Failure>,
) -> Result<(), Failure> {
    for _ in 0..most_ticks.unwrap_or(u64::MAX) {
        if vm.is_idle() {
            break;
        }
        before_tick(vm)?;
        vm.tick(TICK)?;
    }
    Ok(())
}

/// An actor is spawned, so that it ticks. An abstract class has only its defaults, on which static functions can run.
fn instance_of(context: &mut Context, class: Class) -> Result<Object, ScriptError> {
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
