//! Collects the names that could be written at a cursor, and picks the best.

use super::answers::{Completion, Completions, Kind};
use super::descriptions::kind_of;
use super::program::Program;
use crate::model::{Definition, FunctionInfo, Model};
use crate::source::scan;
use rustc_hash::FxHashSet;
use usc_format::package::*;

/// A game has thousands of names in scope. The editor asks again as the word grows.
const MOST_COMPLETIONS: usize = 100;

#[derive(Clone, Copy)]
enum Candidate {
    Declared(Definition),
    Word(Kind),
}

/// Whether the match is not at the start of the name, the group, and how far up the classes the name is declared.
type Rank = (bool, u32, u32);

/// Each call adds a group of names, which ranks below the earlier groups.
pub struct Candidates<'p> {
    program: &'p Program,
    model: &'p Model,
    typed: &'p str,
    groups: u32,
    found: Vec<(Rank, &'p str, Candidate)>,
}

impl<'p> Candidates<'p> {
    pub fn new(program: &'p Program, model: &'p Model, typed: &'p str) -> Candidates<'p> {
        Candidates { program, model, typed, groups: 0, found: Vec::new() }
    }

    fn offer(&mut self, name: &'p str, distance: u32, candidate: Candidate) {
        let rank = scan::find_in_any_case(name, self.typed).map(|at| (at > 0, self.groups, distance));
        self.found.extend(rank.map(|rank| (rank, name, candidate)));
    }

    pub fn add(&mut self, definitions: impl IntoIterator<Item = Definition>) {
        for definition in definitions {
            let is_member = matches!(definition, Definition::Field(_) | Definition::Const(_) | Definition::Function(_));
            let class = self.model.declaration_of(definition).filter(|_| is_member);
            let depth = class.map_or(0, |(_, class)| self.model[class].depth);
            self.offer(self.program.name_of(definition), u32::MAX - depth, Candidate::Declared(definition));
        }
        self.groups += 1;
    }

    pub fn add_words(&mut self, kind: Kind, words: impl IntoIterator<Item = &'p str>) {
        for word in words {
            self.offer(word, 0, Candidate::Word(kind));
        }
        self.groups += 1;
    }

    pub fn add_classes(&mut self, ancestor: ClassId) {
        let model = self.model;
        self.add(model.class_ids().filter(|&class| model.is_a(class, ancestor)).map(Definition::Class));
    }

    pub fn add_fields(&mut self, id: StructId) {
        let model = self.model;
        self.add(model.struct_lineage(id).flat_map(|id| &model[id].fields).copied().map(Definition::Field));
    }

    pub fn add_struct_functions(&mut self, id: StructId, is_wanted: impl Fn(&FunctionInfo) -> bool) {
        let model = self.model;
        let of_struct = |id: StructId| {
            model[model[id].class].functions.clone().map(FunctionId).filter(move |&it| model[it].structure == Some(id))
        };
        let all = model.struct_lineage(id).flat_map(of_struct);
        self.add(all.filter(|&function| is_wanted(&model[function])).map(Definition::Function));
    }

    pub fn finish(mut self) -> Completions {
        let key = |found: &(Rank, &'p str, Candidate)| (found.0, found.1);
        let is_cut_short = self.found.len() > MOST_COMPLETIONS;
        if is_cut_short {
            self.found.select_nth_unstable_by_key(MOST_COMPLETIONS, key);
            self.found.truncate(MOST_COMPLETIONS);
        }
        self.found.sort_by_key(key);
        let mut seen = FxHashSet::default();
        let items = self.found.iter().filter(|(_, name, _)| seen.insert(name.to_ascii_lowercase()));
        let items = items.map(|&(_, name, candidate)| {
            let (kind, detail) = match candidate {
                Candidate::Declared(it) => (kind_of(self.model, it), self.program.declaration_text(self.model, it)),
                Candidate::Word(kind) => (kind, String::new()),
            };
            Completion { name: name.to_owned(), kind, detail }
        });
        Completions { items: items.collect(), is_cut_short }
    }
}

/// The variables and constants that a class has, also through the classes that it is `within`.
pub fn variables_of(model: &Model, class: ClassId) -> impl Iterator<Item = Definition> {
    let all = model.outers(class).flat_map(|class| model.scopes.variables.visible(class));
    all.filter_map(|variable| model.definition_of(variable))
}

/// Every version of the functions that a class has outside states, and those of the state that is given.
pub fn functions_of(model: &Model, class: ClassId, state: Option<StateId>) -> impl Iterator<Item = FunctionId> {
    let state = state.map(|state| model[state].name.symbol);
    let is_callable = move |&id: &FunctionId| match model[id].state {
        None => model[id].kind == FunctionKind::Plain && model[id].structure.is_none(),
        Some(_) => model.find_function(class, state, model[id].name.symbol) == Some(id),
    };
    let classes = model.outers(class).flat_map(|class| model.lineage(class));
    classes.flat_map(|owner| model[owner].functions.clone().map(FunctionId)).filter(is_callable)
}
