//! Finds members by name, as the compiler does: in a class, and then in its ancestors.

use crate::package::*;
use crate::schema::{Members, Schema};

/// A package whose indexes are in range, and whose classes and structs form no circle.
#[derive(Clone, Copy)]
pub(super) struct Lookup<'a> {
    pub package: &'a PackageTables,
    pub members: &'a Members,
}

impl<'a> Lookup<'a> {
    pub fn of(schema: &'a Schema) -> Lookup<'a> {
        Lookup { package: &schema.package, members: &schema.members }
    }

    pub fn field(self, owner: Owner, name: NameId) -> Option<FieldId> {
        match owner {
            Owner::Class(class) => self.package.lineage(class).find_map(|class| self.members.variable(class, name)),
            Owner::Struct(id) => {
                let mut fields = self.package.struct_lineage(id).flat_map(|id| self.members.fields(Owner::Struct(id)));
                fields.find(|&&field| self.package[field].name == name).copied()
            }
        }
    }

    pub fn state(self, class: ClassId, name: NameId) -> Option<StateId> {
        let mut states = self.package.lineage(class).flat_map(|class| self.members.states(class));
        states.find(|&&state| self.package[state].name == name).copied()
    }

    /// The name of the function's state.
    pub fn state_of(self, function: FunctionId) -> Option<NameId> {
        self.package[function].state.map(|state| self.package[state].name)
    }

    /// The functions of one name, nearest first: those in the state, and then those in none.
    pub fn functions(self, class: ClassId, state: Option<NameId>, name: NameId) -> impl Iterator<Item = FunctionId> {
        let in_state = move |state: Option<NameId>| {
            let functions = self.package.lineage(class).flat_map(move |class| self.members.functions(class));
            functions.copied().filter(move |&id| self.package[id].name == name && self.state_of(id) == state)
        };
        state.map(Some).into_iter().chain([None]).flat_map(in_state)
    }

    /// What `Super.Name()` means in a function.
    pub fn inherited(self, caller: FunctionId, name: NameId) -> Option<FunctionId> {
        let parent = self.package[self.package[caller].class].parent?;
        self.functions(parent, self.state_of(caller), name).next()
    }

    pub fn overridden(self, id: FunctionId) -> Option<FunctionId> {
        let function = &self.package[id];
        let can_override = function.is_callable() && !is_operator(function) && function.name != NameId::NONE;
        let base = can_override.then(|| self.inherited(id, function.name)).flatten();
        base.filter(|&base| !self.package[base].is(FunctionFlags::PRIVATE))
    }
}

/// Operators of one name differ by their types, and override nothing.
pub(super) fn is_operator(function: &Function) -> bool {
    matches!(function.kind, FunctionKind::Operator(_) | FunctionKind::Prefix | FunctionKind::Postfix)
}
