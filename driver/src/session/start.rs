//! Where a run starts: in a commandlet's `Main`, in another function, or in a story.

use super::{Session, instance_of};
use crate::failure::Failure;
use crate::project::SHEETS_PACKAGE;
use usc_format::package::{ClassId, FunctionFlags};
use usc_runtime::{ScriptError, Vm};
use usc_stdlib::story::FIRST_SHEET;

/// The first call of a run.
#[derive(Clone, Debug)]
pub struct Start {
    /// `Package.Class`.
    class: String,
    function: String,
    arguments: Arguments,
}

#[derive(Clone, Debug)]
enum Arguments {
    /// The one string that `Main` takes.
    Params(String),
    /// A value for each parameter, as typed at a console.
    Typed(String),
}

/// What the first call of a run gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Returned {
    /// The result of `Main` as an exit status. For another function it is zero.
    pub status: u8,
    /// The result of another function, if it has one.
    pub text: Option<String>,
}

impl Start {
    /// The name of the function that it calls.
    pub fn function(&self) -> &str {
        &self.function
    }

    /// Makes the call, on a new instance of the class.
    pub fn call(&self, vm: &mut Vm) -> Result<Returned, ScriptError> {
        vm.enter(|context| {
            let object = instance_of(context, context.find_class(&self.class))?;
            match &self.arguments {
                Arguments::Params(params) => {
                    let status: i32 = context.call(object, &self.function, (params.clone(),))?;
                    // A process keeps one byte of its status, and a count of 256 failures must not read as success.
                    Ok(Returned { status: status.try_into().unwrap_or(u8::MAX), text: None })
                }
                Arguments::Typed(arguments) => {
                    Ok(Returned { status: 0, text: context.call_with_text(object, &self.function, arguments)? })
                }
            }
        })
    }
}

impl Session {
    /// The call of `Main` in the commandlet of this name, or else in the only one.
    pub fn main(&self, commandlet: Option<&str>, params: &str) -> Result<Start, Failure> {
        let class = self.path_of(self.commandlet(commandlet)?);
        Ok(Start { class, function: "Main".to_owned(), arguments: Arguments::Params(params.to_owned()) })
    }

    /// The call that `[CLASS.]FUNCTION ARGS` stands for. An `exec function` needs no class.
    pub fn exec(&self, command: &str) -> Result<Start, Failure> {
        let command = command.trim();
        let (path, arguments) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        let (class, function) = match path.rsplit_once('.') {
            Some((class, function)) => (self.class_named(class)?, function),
            None => (self.class_with_exec(path)?, path),
        };
        let arguments = Arguments::Typed(arguments.to_owned());
        Ok(Start { class: self.path_of(class), function: function.to_owned(), arguments })
    }

    /// The `Package.Class` of the story of this name, or else of the only one, for a [player](usc_stdlib::story::Player).
    pub fn story(&self, name: Option<&str>) -> Result<String, Failure> {
        let class = match name {
            Some(name) => self.class_named(name)?,
            None => self.only_story()?,
        };
        Ok(self.path_of(class))
    }

    fn commandlet(&self, name: Option<&str>) -> Result<ClassId, Failure> {
        let commandlets = self.descendants_of("Core.Commandlet");
        let is_runnable = |class: &ClassId| commandlets.contains(class) && !self.is_abstract(*class);
        if let Some(name) = name {
            let class = Some(self.class_named(name)?).filter(is_runnable);
            return class.ok_or_else(|| Failure::Usage(format!("`{name}` is abstract, or does not extend Commandlet")));
        }
        let hint = match self.only_story() {
            Ok(_) => "`usc play` plays the story",
            Err(_) => "`--exec Class.Function` calls another function",
        };
        self.only(
            &self.starting_classes(is_runnable),
            &format!("no class extends Commandlet, so there is no Main to call; {hint}"),
            "there are several commandlets, so pick one with `--commandlet CLASS`",
        )
    }

    fn class_with_exec(&self, name: &str) -> Result<ClassId, Failure> {
        let declarers = self.classes_declaring(name, FunctionFlags::EXEC);
        self.only(
            &self.starting_classes(|class| declarers.contains(class)),
            &format!("no class has an exec function `{name}`; for another kind of function, write `Class.{name}`"),
            &format!("several classes have `{name}`, so write `Class.{name}`"),
        )
    }

    fn only_story(&self) -> Result<ClassId, Failure> {
        let package = self.package();
        let importers = self.classes_declaring(FIRST_SHEET, FunctionFlags::empty());
        let has_story = |class| package.lineage(class).any(|ancestor| importers.contains(&ancestor));
        let classes = self.starting_classes(|&class| has_story(class) && !self.is_abstract(class));
        // Sheets that are given as paths are the ones to play.
        if let Some(&class) = classes.iter().find(|&&class| &package[package[class].package] == SHEETS_PACKAGE) {
            return Ok(class);
        }
        self.only(
            &classes,
            "there is no story: give a .csv, .tsv, .xlsx or .ods sheet, or an actor with `#exec STORY IMPORT FILE=...`",
            "there are several stories, so pick one with `--story CLASS`",
        )
    }

    fn classes_declaring(&self, name: &str, flags: FunctionFlags) -> Vec<ClassId> {
        let package = self.package();
        let functions = package.functions.iter().filter(|function| function.flags.contains(flags));
        let named = functions.filter(|function| package[function.name].eq_ignore_ascii_case(name));
        named.map(|function| function.class).collect()
    }

    /// The classes that a run could start in: the project's own, or else, for a mod, those of its game.
    fn starting_classes(&self, can_start: impl Fn(&ClassId) -> bool) -> Vec<ClassId> {
        let own = Vec::from_iter(self.own_classes.iter().copied().filter(&can_start));
        if own.is_empty() && self.is_modded { self.package().class_ids().filter(can_start).collect() } else { own }
    }

    /// The class of this name, preferring the project's own.
    fn class_named(&self, name: &str) -> Result<ClassId, Failure> {
        let package = self.package();
        let is_named = |&class: &ClassId| {
            package[package[class].name].eq_ignore_ascii_case(name) || self.path_of(class).eq_ignore_ascii_case(name)
        };
        let found = self.own_classes.iter().copied().chain(package.class_ids().rev()).find(is_named);
        found.ok_or_else(|| Failure::Usage(format!("there is no class `{name}`")))
    }

    fn only(&self, classes: &[ClassId], if_none: &str, if_several: &str) -> Result<ClassId, Failure> {
        match classes {
            [] => Err(Failure::Input(if_none.to_owned())),
            [class] => Ok(*class),
            _ => {
                let paths = Vec::from_iter(classes.iter().map(|&class| self.path_of(class)));
                Err(Failure::Usage(format!("{if_several}: {}", paths.join(", "))))
            }
        }
    }
}
