//! Anything that a name can stand for.

use super::entities::{Name, Ty, Variable};
use super::tables::Model;
use crate::source::FileSpan;
use usc_format::package::*;

/// Those that are in no table of the model are known by the place of their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    Class(ClassId),
    Struct(StructId),
    Enum(EnumId),
    EnumValue(EnumId, u8),
    Field(FieldId),
    Const(usize),
    Function(FunctionId),
    State(StateId),
    /// Or a parameter.
    Local(FileSpan, Ty),
    Label(FileSpan),
    StateLabel(FileSpan),
    Subobject(FileSpan),
    Macro(FileSpan),
    /// Where an importer found it.
    Asset(FileSpan),
    /// The empty start of an included file.
    File(FileSpan),
}

impl Definition {
    pub fn of_type(base: Base) -> Option<Definition> {
        match base {
            Base::Object(id) => Some(Definition::Class(id)),
            Base::Struct(id) => Some(Definition::Struct(id)),
            Base::Enum(id) => Some(Definition::Enum(id)),
            _ => None,
        }
    }
}

impl Model {
    /// A `delegate` declares a function and a variable, and the function stands for both.
    pub fn definition_of(&self, variable: Variable) -> Option<Definition> {
        match variable {
            Variable::Field(id) => Some(match self[id].ty.single() {
                Some(Base::Delegate(function)) if self[id].is_of_delegate => Definition::Function(function),
                _ => Definition::Field(id),
            }),
            Variable::Const(index) => Some(Definition::Const(index)),
            Variable::Identity(_) => None,
        }
    }

    /// The declared name and its class, if the definition is in a table. An enum stands for its generated last value.
    pub fn declaration_of(&self, definition: Definition) -> Option<(&Name, ClassId)> {
        Some(match definition {
            Definition::Class(id) => (&self[id].name, id),
            Definition::Struct(id) => (&self[id].name, self[id].class),
            Definition::Enum(id) => (&self[id].name, self[id].class),
            Definition::EnumValue(id, value) => (
                self[id].values.get(usize::from(value)).and_then(Option::as_ref).unwrap_or(&self[id].name),
                self[id].class,
            ),
            Definition::Field(id) => (&self[id].name, self[id].class),
            Definition::Const(index) => (&self.declared.consts[index].name, self.declared.consts[index].class),
            Definition::Function(id) => (&self[id].name, self[id].class),
            Definition::State(id) => (&self[id].name, self[id].class),
            _ => return None,
        })
    }

    /// Every class, struct and enum.
    pub fn types(&self) -> impl Iterator<Item = Definition> + use<> {
        let structs = (0..self.declared.structs.len() as u32).map(StructId).map(Definition::Struct);
        let enums = (0..self.declared.enums.len() as u32).map(EnumId).map(Definition::Enum);
        self.class_ids().map(Definition::Class).chain(structs).chain(enums)
    }

    pub fn values_of(&self, id: EnumId) -> impl Iterator<Item = Definition> {
        self[id].named_values().map(move |(number, _)| Definition::EnumValue(id, number))
    }
}
