//! Runs the passes in order.

mod against;
mod handlers;
mod inputs;
mod left_out;
mod options;

pub(crate) use handlers::{may_have_handled_literals, refused_literals};
pub(crate) use inputs::Inputs;
pub use options::{Goal, Options, Progress};

use crate::diagnostic::{Code, Diagnostic, Problem, Severity};
use crate::limits::MOST_SUGGESTIONS;
use crate::model::Model;
use crate::source::{Role, Source, typed_place};
use crate::{check, declare, emit, import, unit};
use left_out::LeftOut;
use rayon::prelude::*;
use std::sync::Arc;
use usc_format::Package;

const MAX_LEAKED_IMPORT_BYTES: usize = 1 << 20;

/// The result of a compilation.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compilation {
    /// Every error and warning, by file and then by position.
    pub diagnostics: Vec<Diagnostic>,
    /// Present if the goal was to build and there are no errors.
    pub package: Option<Package>,
}

impl Compilation {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error)
    }
}

/// Compiles a whole program, which must include a `Core` package.
///
/// The result depends neither on the order of the sources nor on the number of threads in rayon's pool.
pub fn compile(sources: Vec<Source>, options: &Options) -> Compilation {
    run(Inputs::new(sources, options), options, options)
}

/// Compiles a mod against a game that [has its interface](Options::embeds_interface), and needs none of its sources.
///
/// To build on other mods, [link](Package::link) them to the game first. The dialect is the game's, and the game's
/// macros and plain constant kinds come before those in `options`. The package holds only the mod's own code.
///
/// ```
/// use usc_compiler::{Options, Source, compile, compile_mod};
///
/// let mut options = Options::default();
/// options.embeds_interface = true;
/// let game = compile(vec![Source::new("Core", "Object.uc", "class Object;")], &options).package.unwrap();
/// let door = Source::new("Doors", "Door.uc", "class Door extends Object;");
/// let doors = compile_mod(vec![door], &game, &options).package.unwrap();
/// assert!(usc_runtime::Package::link(game, [doors]).is_ok());
/// ```
pub fn compile_mod(sources: Vec<Source>, game: &Package, options: &Options) -> Compilation {
    match Inputs::of_mod(sources, game, options) {
        Ok((inputs, all)) => run(inputs, &all, options),
        Err(problems) => Compilation { diagnostics: settle(problems, None, &[], options), package: None },
    }
}

/// Gives one of [`Options::files`] to a part of an importer, with no program around it, as `usc import` does.
///
/// The result is `None` if the file cannot be read. The diagnostics then say why.
#[doc(hidden)]
pub fn inspect<T>(
    package: &str,
    path: &str,
    options: &Options,
    reader: impl FnOnce(&import::File, &mut import::Output<'_>) -> T,
) -> (Option<T>, Vec<Diagnostic>) {
    let (mut sources, mut problems) = (Vec::new(), Vec::new());
    let result = import::run_alone((package, path), &mut sources, options.for_importers(), &mut problems, reader);
    (result, settle(problems, None, &sources, options))
}

/// A program that is declared, and whose bodies are not yet checked.
pub(crate) struct Front {
    pub sources: Vec<Arc<Source>>,
    units: Vec<Arc<unit::Unit>>,
    pub model: Option<Model>,
    pub problems: Vec<Problem>,
}

impl Front {
    pub fn new(inputs: Inputs, options: &Options) -> Front {
        let mut problems = Vec::new();
        let (sources, assets) = inputs.with_imports(options, &mut problems);
        let passes = if options.goal == Goal::Syntax { 2 } else { 3 };
        options.progress.start(passes * sources.iter().filter(|source| source.class_name().is_some()).count());
        let (mut parsed, symbols, _) = unit::Reader::new(&sources, options, &mut problems).parse_all();
        problems.extend(parsed.iter_mut().flat_map(|unit| unit.problems.drain(..)));
        // `into_iter` would reuse the list, and so keep room for whole units.
        let units = Vec::from_iter(parsed.drain(..).map(Arc::new));
        drop(parsed);
        let model = match options.goal {
            Goal::Syntax => None,
            Goal::Check | Goal::Build => declare::declare(&units, symbols, options, assets.into(), &mut problems),
        };
        Front { sources, units, model, problems }
    }
}

/// `own_options` are those that the caller gave, without a game's.
fn run(inputs: Inputs, options: &Options, own_options: &Options) -> Compilation {
    let Front { sources, units, model, mut problems } = Front::new(inputs, options);
    let bodies = model.as_ref().map(|model| check_all(model, &sources, options, &mut problems));
    let mut compilation =
        Compilation { diagnostics: settle(problems, model.as_ref(), &sources, options), package: None };
    if options.goal == Goal::Build && !compilation.has_errors() {
        compilation.package = model.as_ref().zip(bodies).map(|(model, bodies)| {
            let mut package = emit::package(model, bodies, &sources, options.dialect);
            let interface = || emit::interface(model, &sources, options.dialect, own_options);
            package.interfaces.extend(options.embeds_interface.then(interface));
            package.into_package()
        });
    }
    // A large story's trees would stay beside its lowered code, and double the memory that a build needs.
    let is_large = |unit: &Arc<unit::Unit>| unit.text.appended_bytes() > MAX_LEAKED_IMPORT_BYTES;
    if options.leaks_trees && !(compilation.package.is_some() && units.iter().any(is_large)) {
        std::mem::forget(model);
        std::mem::forget(units);
    }
    compilation
}

fn check_all(
    model: &Model,
    sources: &[Arc<Source>],
    options: &Options,
    problems: &mut Vec<Problem>,
) -> Vec<Vec<emit::Assembled>> {
    // A body can have gaps with no error of its own, where an earlier error explains them.
    let is_declared = !has_errors(problems);
    let emits = options.goal == Goal::Build && is_declared;
    let check_class = |class| {
        let (mut bodies, mut problems) = (Vec::new(), Vec::new());
        for owner in check::bodies(model, class) {
            let earlier = problems.len();
            let may_emit = |problems: &[Problem]| emits && !has_errors(&problems[earlier..]);
            if let Some(mut state) = check::LongState::new(model, class, owner) {
                let mut code = Some(emit::Unfinished::default());
                while let Some(part) = state.check_next_part(&mut problems) {
                    code = code.filter(|_| may_emit(&problems));
                    code = code.map(|code| code.with_part(model, class, owner, &part, sources));
                }
                bodies.extend(code.map(|code| code.finish(owner)));
            } else {
                let body = check::check(model, class, owner, &mut problems);
                if may_emit(&problems) {
                    bodies.push(emit::assemble(model, class, owner, &body, sources));
                    bodies.extend(emit::conditions(model, class, &body, sources));
                }
            }
        }
        options.progress.step();
        (bodies, problems)
    };
    let (bodies, found): (_, Vec<_>) = Vec::from_iter(model.class_ids()).into_par_iter().map(check_class).unzip();
    problems.extend(found.into_iter().flatten());
    if is_declared {
        problems.extend(refused_literals(model, model.class_ids().collect(), sources, options));
    }
    bodies
}

pub(crate) fn has_errors(problems: &[Problem]) -> bool {
    problems.iter().any(|problem| problem.code.severity() == Severity::Error)
}

/// Sorts the problems, drops repeats and unwanted warnings, and gives the rest their severity.
pub fn settle(
    mut problems: Vec<Problem>,
    model: Option<&Model>,
    sources: &[Arc<Source>],
    options: &Options,
) -> Vec<Diagnostic> {
    for place in problems.iter_mut().flat_map(Problem::places_mut) {
        *place = typed_place(sources, *place);
    }
    problems.sort_by(|one, other| (one.place, &one.message).cmp(&(other.place, &other.message)));
    // An importer may have reported an unknown name in the writer's own spelling.
    let is_unknown =
        |it: &Problem| it.code == Code::UnknownName && it.place.is_some_and(|at| sources[at.file].cells.is_some());
    problems.dedup_by(|one, other| {
        one.place == other.place && (one.message == other.message || is_unknown(one) && is_unknown(other))
    });
    let severity = |problem: &Problem| {
        let may_be_elsewhere =
            options.goal == Goal::Syntax && matches!(problem.code, Code::UnknownMacro | Code::MissingInclude);
        if problem.code.severity() == Severity::Error && !may_be_elsewhere {
            return Some(Severity::Error);
        }
        let is_own = problem.place.is_none_or(|place| sources[place.file].role == Role::Project);
        let is_wanted = (is_own || problem.code == Code::BrokenDependency) && !options.allowed.contains(&problem.code);
        is_wanted.then_some(if options.denied.contains(&problem.code) { Severity::Error } else { Severity::Warning })
    };
    let mut suggestions_left = MOST_SUGGESTIONS;
    let left_out = model.map(|model| LeftOut::new(model, sources));
    let finish = |mut problem: Problem| {
        let severity = severity(&problem)?;
        if let Some(left_out) = &left_out {
            problem = left_out.explain(problem);
        }
        if let (Some((typed, among)), Some(model), 1..) = (problem.misspelt.take(), model, suggestions_left) {
            suggestions_left -= 1;
            problem.help = match (problem.help, model.suggest(&typed, among)) {
                (Some(help), Some(suggestion)) => Some(format!("{help}; or {suggestion}")),
                (help, suggestion) => help.or(suggestion),
            };
        }
        Some(Diagnostic::new(problem, severity, sources))
    };
    problems.into_iter().filter_map(finish).collect()
}
