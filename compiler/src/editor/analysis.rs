//! Keeps a program and its problems up to date as its files are edited.
//!
//! An edit costs as little as it can affect. Inside a function, one file is parsed and that function is checked. In state
//! code, defaults or comments, that class is checked. Elsewhere in a class, one file is parsed and all are declared and
//! checked. Anything else starts again.

use super::change::{Change, Reach, reach};
use super::program::Program;
use super::snapshot::{Snapshot, Trees};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::Model;
use crate::pipeline::{Inputs, Options, has_errors, may_have_handled_literals, refused_literals, settle};
use crate::source::{Source, typed_place};
use crate::typed::BodyOwner;
use crate::unit::Reader;
use crate::{check, import};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};
use usc_format::Package;
use usc_format::package::ClassId;

/// Each letter that is typed makes a new word. Starting again after so many keeps the memory flat.
const MOST_NEW_WORDS: usize = 10_000;

/// Few enough that a key stroke need not wait for them, and enough to keep the threads busy.
const CLASSES_IN_A_STEP: usize = 64;

#[derive(Clone)]
pub struct Analysis {
    program: Program,
    /// As they were at the last start. The program's sources begin with later versions of these.
    inputs: Arc<Inputs>,
    /// Of importers, and of the macros that all files share.
    early_problems: Vec<Problem>,
    declaration_problems: Vec<Problem>,
    /// For each class, once it is checked.
    body_problems: Vec<Option<Vec<(BodyOwner, Problem)>>>,
    /// The files whose diagnostics may have changed.
    touched: BTreeSet<usize>,
}

impl Analysis {
    /// Parses and declares everything. Bodies are checked when they are asked for.
    pub fn new(sources: Vec<Source>, game: Option<&Package>, options: Options) -> Result<Analysis, Vec<Diagnostic>> {
        let (inputs, options) = match game {
            None => (Inputs::new(sources, &options), options),
            Some(game) => Inputs::of_mod(sources, game, &options).map_err(|it| settle(it, None, &[], &options))?,
        };
        Ok(Analysis::start(inputs.into(), options.into()))
    }

    fn start(inputs: Arc<Inputs>, options: Arc<Options>) -> Analysis {
        let (mut early_problems, mut declaration_problems) = (Vec::new(), Vec::new());
        let (sources, assets) = Inputs::clone(&inputs).with_imports(&options, &mut early_problems);
        let (units, mut symbols, operators) = Reader::new(&sources, &options, &mut early_problems).parse_all();
        symbols.settle();
        let trees = Trees { units: units.into_iter().map(Arc::new).collect(), symbols, assets: assets.into(), options };
        let snapshot = Arc::new(Snapshot::declare(trees, &mut declaration_problems));
        let typed = sources.iter().enumerate().filter(|(_, source)| source.origins.is_empty());
        let files = Arc::new(typed.rev().map(|(file, source)| (source.shown_path().to_owned(), file)).collect());
        let program = Program { sources, files, operators: operators.into(), snapshot };
        let (body_problems, touched) = Default::default();
        let mut analysis = Analysis { program, inputs, early_problems, declaration_problems, body_problems, touched };
        analysis.forget_bodies();
        analysis
    }

    fn forget_bodies(&mut self) {
        self.body_problems = vec![None; self.program.model().map_or(0, |model| model.declared.classes.len())];
        self.touched = (0..self.program.sources.len()).collect();
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Gives script files new texts.
    pub fn edit<'t>(&mut self, texts: impl IntoIterator<Item = (&'t str, &'t str)>) {
        let mut sources = self.program.sources.clone();
        let mut edited = Vec::new();
        for (path, text) in texts {
            let Some(&file) = self.program.files.get(path).filter(|&&file| file < self.inputs.sources.len()) else {
                continue;
            };
            let source = sources[file].with_text(text);
            if source.text != sources[file].text {
                sources[file] = Arc::new(source);
                edited.push(file);
            }
        }
        if edited.is_empty() {
            return;
        }
        let Some(trees) = self.parse_again(&sources, &edited) else {
            sources.truncate(self.inputs.sources.len());
            Arc::make_mut(&mut self.inputs).sources = sources;
            *self = Analysis::start(Arc::clone(&self.inputs), Arc::clone(&self.program.snapshot.trees().options));
            return;
        };
        let old_sources = std::mem::replace(&mut self.program.sources, sources);
        if let [file] = edited[..]
            && let change = Change::between(&old_sources[file].text, &self.program.sources[file].text)
            && let Some(reach) = self.reach_of(&trees, file, change)
        {
            self.program.snapshot = Arc::new(self.program.snapshot.revise(trees, file));
            self.move_problems(file, change);
            self.check_again(file, reach);
            self.touch_handled_literals();
        } else {
            self.declaration_problems.clear();
            self.program.snapshot = Arc::new(Snapshot::declare(trees, &mut self.declaration_problems));
            self.forget_bodies();
        }
    }

    /// The trees after parsing just these files, unless they bear on how others are read.
    fn parse_again(&self, sources: &[Arc<Source>], edited: &[usize]) -> Option<Trees> {
        let Trees { units, symbols, assets, options } = self.program.snapshot.trees();
        let reader = Reader::new(sources, options, &mut Vec::new());
        let mut units = units.clone();
        let symbols = Mutex::new(symbols.clone());
        for &file in edited {
            let index = self.program.snapshot.trees().index_of(file)?;
            let old = &units[index];
            let new = reader.parse_one(file, &symbols, &self.program.operators);
            if units.iter().any(|unit| unit.file != file && unit.text.has_text_of(file))
                || old.operators(&symbols, &options.constants) != new.operators(&symbols, &options.constants)
                || !import::are_the_same(file, [&old.text, &new.text], &options.importers)
            {
                return None;
            }
            units[index] = Arc::new(new);
        }
        let symbols = symbols.into_inner().unwrap_or_else(PoisonError::into_inner);
        let has_room = symbols.recent().len() <= MOST_NEW_WORDS;
        has_room.then(|| Trees { units, symbols, assets: Arc::clone(assets), options: Arc::clone(options) })
    }

    /// `None` if the edit may change a declaration.
    fn reach_of(&mut self, new: &Trees, file: usize, change: Change) -> Option<Reach> {
        let old = self.program.snapshot.trees();
        let index = old.index_of(file)?;
        // The generated last value of an enum is only declared once some file has its name.
        let may_declare = new.symbols.recent().skip(old.symbols.recent().len()).any(|word| word.ends_with("_max"));
        let class = self.program.classes_with(file).next().map(ClassId::index);
        let of_others = self.body_problems.iter_mut().enumerate().filter(|(index, _)| Some(*index) != class);
        let of_others = of_others.flat_map(|(_, problems)| problems).flatten().map(|(_, problem)| problem);
        let kept = self.early_problems.iter_mut().chain(&mut self.declaration_problems).chain(of_others);
        if may_declare || kept.flat_map(Problem::places_mut).any(|place| place.file == file && change.cuts(place.span))
        {
            return None;
        }
        reach(&old.units[index], &new.units[index], change, |unit| unit.tokens(&new.symbols, &new.options.constants))
    }

    fn move_problems(&mut self, file: usize, change: Change) {
        let of_bodies = self.body_problems.iter_mut().flatten().flatten().map(|(_, problem)| problem);
        for problem in self.early_problems.iter_mut().chain(&mut self.declaration_problems).chain(of_bodies) {
            let shown_in = problem.place.map(|place| typed_place(&self.program.sources, place).file);
            for place in problem.places_mut().filter(|place| place.file == file) {
                place.span = change.moved(place.span);
                self.touched.extend(shown_in);
            }
        }
    }

    fn check_again(&mut self, file: usize, reach: Reach) {
        self.touched.insert(file);
        if reach == Reach::LeftOutText {
            let of_bodies = self.body_problems.iter().flatten().flatten().map(|(_, problem)| problem);
            let places = self.declaration_problems.iter().chain(of_bodies).filter_map(|problem| problem.place);
            self.touched.extend(places.map(|place| typed_place(&self.program.sources, place).file));
        }
        let (Some(model), Some(class)) = (self.program.model(), self.program.classes_with(file).next()) else { return };
        let Some(known) = &mut self.body_problems[class.index()] else { return };
        let is_reached = |body: BodyOwner| match (reach, body) {
            (Reach::Function(span), BodyOwner::Function(id)) => {
                model.function_syntax(id).is_some_and(|it| it.span == span)
            }
            (Reach::Function(_), _) => false,
            (Reach::Class | Reach::LeftOutText, _) => true,
        };
        let old = Vec::from_iter(known.extract_if(.., |(body, _)| is_reached(*body)));
        let reached = check::bodies(model, class).filter(|&body| is_reached(body));
        known.extend(reached.flat_map(|body| problems_of(model, class, body)));
        // A function can include a file, and have problems there.
        self.touched.extend(old.iter().chain(&*known).filter_map(|(_, problem)| Some(problem.place?.file)));
    }

    /// Any function may be one that their handlers call.
    fn touch_handled_literals(&mut self) {
        let Some(model) = self.program.model() else { return };
        let classes = model.class_ids().filter(|&class| may_have_handled_literals(model, class));
        self.touched.extend(classes.map(|class| model.unit(class).file));
    }

    /// These depend on the code of other classes, so they are not kept.
    fn refused_literals(&self, paths: &[String]) -> Vec<Problem> {
        let program = &self.program;
        let is_declared = !has_errors(&self.early_problems)
            && !has_errors(&self.declaration_problems)
            && !program.units().iter().any(|unit| has_errors(&unit.problems));
        let Some(model) = program.model().filter(|_| is_declared) else { return Vec::new() };
        let files = paths.iter().filter_map(|path| program.files.get(path));
        let classes = files.flat_map(|&file| program.classes_with(file)).collect();
        refused_literals(model, classes, &program.sources, &program.snapshot.trees().options)
    }

    fn check(&mut self, classes: Vec<ClassId>) {
        let Some(model) = self.program.model() else { return };
        let unchecked = classes.into_par_iter().filter(|class| self.body_problems[class.index()].is_none());
        let of_class = |class| check::bodies(model, class).flat_map(|body| problems_of(model, class, body)).collect();
        for (class, problems) in Vec::from_par_iter(unchecked.map(|class| (class, of_class(class)))) {
            self.body_problems[class.index()] = Some(problems);
        }
    }

    /// Checks a few more classes, and says whether there were any.
    pub fn advance(&mut self) -> bool {
        let unchecked = (0..).zip(&self.body_problems).filter(|(_, problems)| problems.is_none());
        let classes = Vec::from_iter(unchecked.map(|(class, _)| ClassId(class)).take(CLASSES_IN_A_STEP));
        let has_work = !classes.is_empty();
        self.check(classes);
        has_work
    }

    /// The paths of the files whose diagnostics may have changed since the last call.
    pub fn take_touched(&mut self) -> Vec<String> {
        let paths = std::mem::take(&mut self.touched).into_iter().map(|file| self.program.sources[file].shown_path());
        paths.filter(|path| self.program.files.contains_key(*path)).map(str::to_owned).collect()
    }

    /// The diagnostics in these files, and those that have no place. Only the classes with their text are checked first.
    pub fn diagnostics(&mut self, paths: &[String]) -> Vec<Diagnostic> {
        if self.body_problems.iter().any(Option::is_none) {
            let files = paths.iter().filter_map(|path| self.program.files.get(path));
            self.check(files.flat_map(|&file| self.program.classes_with(file)).collect());
        }
        let program = &self.program;
        let refused = self.refused_literals(paths);
        let paths = BTreeSet::from_iter(paths.iter().map(String::as_str));
        let of_trees = program.units().iter().flat_map(|unit| &unit.problems);
        let of_bodies = self.body_problems.iter().flatten().flatten().map(|(_, problem)| problem);
        let all = self.early_problems.iter().chain(of_trees).chain(&self.declaration_problems).chain(of_bodies);
        let is_asked_for =
            |place| paths.contains(program.sources[typed_place(&program.sources, place).file].shown_path());
        let wanted = all.chain(&refused).filter(|problem| problem.place.is_none_or(is_asked_for)).cloned().collect();
        settle(wanted, program.model(), &program.sources, &program.snapshot.trees().options)
    }
}

fn problems_of(model: &Model, class: ClassId, body: BodyOwner) -> impl Iterator<Item = (BodyOwner, Problem)> {
    let mut problems = Vec::new();
    check::check(model, class, body, &mut problems);
    problems.into_iter().map(move |problem| (body, problem))
}
