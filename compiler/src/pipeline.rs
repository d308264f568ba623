//! Runs the passes in order.

use crate::assets::KnownAssets;
use crate::diagnostic::{Code, Diagnostic, Problem, Severity};
use crate::dialect::Feature;
use crate::model::Model;
use crate::options::{Goal, Options};
use crate::origins::typed_place;
use crate::source::{Role, Source};
use crate::{check, declare, emit, import, imported, preprocess, unit};
use rayon::prelude::*;
use std::sync::Arc;
use usc_runtime::Package;

/// Nobody reads further, and each costs a pass over the declarations.
const MOST_SUGGESTIONS: usize = 200;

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
    run(sources, KnownAssets::default(), options, options)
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
    let with_game = imported::options(game, options).and_then(|all| Ok((imported::sources(game, sources)?, all)));
    match with_game {
        Ok((sources, all)) => run(sources, KnownAssets::beside(game.assets().clone()), &all, options),
        Err(problems) => Compilation { diagnostics: settle(problems, None, &[], options), package: None },
    }
}

/// Gives one of [`Options::files`] to a part of an importer, with no program around it, as `usc import` does.
///
/// The result is `None` if the file cannot be read. The diagnostics then say why.
pub fn inspect<T>(
    package: &str,
    path: &str,
    options: &Options,
    reader: impl FnOnce(&import::File, &mut import::Output<'_>) -> T,
) -> (Option<T>, Vec<Diagnostic>) {
    let (mut sources, mut problems) = (Vec::new(), Vec::new());
    let result = import::run_alone((package, path), &mut sources, options, &mut problems, reader);
    (result, settle(problems, None, &sources, options))
}

/// `own_options` are those that the caller gave, without a game's.
fn run(mut sources: Vec<Source>, mut assets: KnownAssets, options: &Options, own_options: &Options) -> Compilation {
    let asset_classes = Vec::from_iter(sources.extract_if(.., |it| it.is_of_importers() && it.imported_from.is_none()));
    let (mut sources, mut problems) = (arrange(sources, options), Vec::new());
    import::run(&mut sources, &mut assets, options, &mut problems);
    // A program that imports no asset keeps their names free, and carries none of their classes.
    if assets.has_gaps || assets.own.iter().len() > 0 {
        let first = sources.len();
        sources.extend(asset_classes.into_iter().map(Arc::new));
        sources[first..].sort_by(|one, other| one.path.cmp(&other.path));
    }
    let passes = if options.goal == Goal::Syntax { 2 } else { 3 };
    options.progress.start(passes * sources.iter().filter(|source| source.class_name().is_some()).count());
    let (units, symbols) = unit::parse_all(&sources, options, &mut problems);
    let model = (options.goal != Goal::Syntax)
        .then(|| declare::declare(&units, &symbols, &options.constants, &assets, &mut problems))
        .flatten();
    let bodies = model.as_ref().map(|model| check_all(model, &sources, options, &mut problems));
    let mut compilation =
        Compilation { diagnostics: settle(problems, model.as_ref(), &sources, options), package: None };
    if options.goal == Goal::Build && !compilation.has_errors() {
        compilation.package = model.as_ref().zip(bodies).map(|(model, bodies)| {
            let mut package = emit::package(model, bodies, &sources, options.dialect);
            let interface = || emit::interface(model, &sources, options.dialect, own_options);
            package.interfaces.extend(options.embeds_interface.then(interface));
            package
        });
    }
    if options.leaks_trees {
        std::mem::forget(model);
        std::mem::forget(units);
    }
    compilation
}

/// Puts the sources in their fixed order, and adds those that the compiler supplies.
fn arrange(mut sources: Vec<Source>, options: &Options) -> Vec<Arc<Source>> {
    // A game's files come first, and are in order already.
    let imported = sources.partition_point(|source| source.imported_from.is_some());
    sources[imported..].sort_by_cached_key(|source| {
        let package = source.package.to_lowercase();
        let rank = ["core", "engine"].iter().position(|first| *first == package).unwrap_or(usize::MAX);
        (rank, package, source.file_name().to_lowercase(), source.path.clone())
    });
    // A game's source-less classes would only get in the way of a program on the built-in `Engine`.
    let has_package = |name: &str| {
        sources.iter().any(|it| it.package.eq_ignore_ascii_case(name) && (name == "Core" || it.role != Role::BuiltIn))
    };
    let mut wanted = Vec::new();
    for row @ [package, ..] in options.dialect.sourceless_classes().filter(|_| imported == 0) {
        if wanted.last().is_some_and(|[last, ..]: &[&str; 4]| *last == package) || has_package(package) {
            wanted.push(row);
        }
    }
    wanted.extend(options.sourceless_classes.iter().map(|(path, parent)| {
        let (package, class) = path.split_once('.').unwrap_or(("Engine", path));
        [package, class, parent.as_str(), ""]
    }));
    sources.extend(wanted.into_iter().map(|[package, class, parent, declarations]| {
        let text = format!("class {class} extends {parent} native;\n{declarations}");
        let mut source = Source::new(package, &format!("{class}.uc"), &text).with_role(Role::BuiltIn);
        source.is_generated = true;
        source
    }));
    let macros = if options.dialect.has(Feature::Preprocessor) { &options.macros[..] } else { &[] };
    sources.push(preprocess::predefined_macros(macros));
    sources.into_iter().map(Arc::new).collect()
}

fn check_all<'a>(
    model: &'a Model<'a>,
    sources: &[Arc<Source>],
    options: &Options,
    problems: &mut Vec<Problem>,
) -> Vec<Vec<emit::Assembled<'a>>> {
    let check_class = |class| {
        let (mut bodies, mut problems) = (Vec::new(), Vec::new());
        for purpose in check::bodies(model, class).filter(|_| !model[class].is_imported()) {
            let routine = check::check(model, class, purpose, &mut problems);
            if options.goal == Goal::Build {
                bodies.push(emit::assemble(purpose, routine, model[class].name.unit, sources));
            }
        }
        options.progress.step();
        (bodies, problems)
    };
    let (bodies, found): (_, Vec<_>) = Vec::from_iter(model.class_ids()).into_par_iter().map(check_class).unzip();
    problems.extend(found.into_iter().flatten());
    bodies
}

/// Sorts the problems, drops repeats and unwanted warnings, and gives the rest their severity.
fn settle(
    mut problems: Vec<Problem>,
    model: Option<&Model<'_>>,
    sources: &[Arc<Source>],
    options: &Options,
) -> Vec<Diagnostic> {
    for problem in &mut problems {
        let places = problem.place.iter_mut().chain(problem.notes.iter_mut().map(|(place, _)| place));
        places.for_each(|place| *place = typed_place(sources, *place));
    }
    problems.sort_by(|one, other| (one.place, &one.message).cmp(&(other.place, &other.message)));
    problems.dedup_by(|one, other| (one.place, &one.message) == (other.place, &other.message));
    let severity = |problem: &Problem| {
        let may_be_elsewhere =
            options.goal == Goal::Syntax && matches!(problem.code, Code::UnknownMacro | Code::MissingInclude);
        if problem.code.severity() == Severity::Error && !may_be_elsewhere {
            return Some(Severity::Error);
        }
        let is_wanted = problem.place.is_none_or(|place| sources[place.file].role == Role::Project)
            && !options.allowed.contains(&problem.code);
        is_wanted.then_some(if options.denied.contains(&problem.code) { Severity::Error } else { Severity::Warning })
    };
    let mut suggestions_left = MOST_SUGGESTIONS;
    let finish = |mut problem: Problem| {
        let severity = severity(&problem)?;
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
