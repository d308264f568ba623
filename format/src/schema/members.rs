//! The members of each class and struct.

use crate::package::*;
use rustc_hash::FxHashMap;

/// What each class, struct and state declares.
#[derive(Debug)]
pub struct Members {
    class_fields: Vec<Vec<FieldId>>,
    struct_fields: Vec<Vec<FieldId>>,
    functions: Vec<Vec<FunctionId>>,
    states: Vec<Vec<StateId>>,
    state_functions: Vec<Vec<FunctionId>>,
    classes_by_name: FxHashMap<NameId, Vec<ClassId>>,
    variables_by_name: FxHashMap<(ClassId, NameId), FieldId>,
}

impl Members {
    /// Indexes a package whose own indexes are in range.
    pub fn new(package: &PackageTables) -> Members {
        let mut members = Members {
            class_fields: vec![Vec::new(); package.classes.len()],
            struct_fields: vec![Vec::new(); package.structs.len()],
            functions: vec![Vec::new(); package.classes.len()],
            states: vec![Vec::new(); package.classes.len()],
            state_functions: vec![Vec::new(); package.states.len()],
            classes_by_name: FxHashMap::default(),
            variables_by_name: FxHashMap::default(),
        };
        for class in package.class_ids() {
            members.classes_by_name.entry(package[class].name).or_default().push(class);
        }
        for (id, field) in (0..).zip(&package.fields) {
            match field.owner {
                Owner::Class(class) => {
                    members.class_fields[class.index()].push(FieldId(id));
                    members.variables_by_name.insert((class, field.name), FieldId(id));
                }
                Owner::Struct(structure) => members.struct_fields[structure.index()].push(FieldId(id)),
            }
        }
        for id in package.function_ids().filter(|&id| package[id].is_callable()) {
            members.functions[package[id].class.index()].push(id);
            package[id].state.inspect(|state| members.state_functions[state.index()].push(id));
        }
        for (id, state) in (0..).zip(&package.states) {
            members.states[state.class.index()].push(StateId(id));
        }
        members
    }

    /// The fields that the owner itself declares.
    #[inline]
    pub fn fields(&self, owner: Owner) -> &[FieldId] {
        match owner {
            Owner::Class(class) => &self.class_fields[class.index()],
            Owner::Struct(structure) => &self.struct_fields[structure.index()],
        }
    }

    pub(super) fn all_fields(&self, package: &PackageTables, owner: Owner) -> impl DoubleEndedIterator<Item = FieldId> {
        let lineage: Vec<Owner> = match owner {
            Owner::Class(class) => package.lineage(class).map(Owner::Class).collect(),
            Owner::Struct(structure) => package.struct_lineage(structure).map(Owner::Struct).collect(),
        };
        lineage.into_iter().rev().flat_map(|owner| self.fields(owner).iter().copied())
    }

    /// The callable functions that the class itself declares, in its states too.
    #[inline]
    pub fn functions(&self, class: ClassId) -> &[FunctionId] {
        &self.functions[class.index()]
    }

    /// The callable functions of one class's part of a state.
    pub fn functions_in(&self, state: StateId) -> &[FunctionId] {
        &self.state_functions[state.index()]
    }

    /// The classes with this name, of any script package.
    #[inline]
    pub fn classes_named(&self, name: NameId) -> &[ClassId] {
        self.classes_by_name.get(&name).map_or(&[], Vec::as_slice)
    }

    /// A variable that the class itself declares.
    #[inline]
    pub fn variable(&self, class: ClassId, name: NameId) -> Option<FieldId> {
        self.variables_by_name.get(&(class, name)).copied()
    }

    /// The states that the class itself declares.
    #[inline]
    pub fn states(&self, class: ClassId) -> &[StateId] {
        &self.states[class.index()]
    }
}
