//! Finds what a save names and this build lacks, among the declarations that say they once had that name.

use crate::package::{ClassId, EnumId, NameId};
use crate::schema::{Declared, Schema};

/// A class keeps its name when it moves, so a former name may leave out the package.
pub(super) fn class(schema: &Schema, package: &str, name: &str) -> Option<ClassId> {
    let find = |former: &str| schema.package.class_ids().find(|&id| schema.was_named(Declared::Class(id), former));
    find(&format!("{package}.{name}")).or_else(|| find(name))
}

pub(super) fn enumeration(schema: &Schema, class: ClassId, name: &str) -> Option<EnumId> {
    let all = (0..schema.package.enums.len() as u32).map(EnumId);
    all.filter(|&id| schema.package[id].class == class).find(|&id| schema.was_named(Declared::Enum(id), name))
}

pub(super) fn enum_value(schema: &Schema, id: EnumId, name: &str) -> Option<u8> {
    let mut numbers = schema.package.enum_values(id).map(|(number, _)| number);
    numbers.find(|&number| schema.was_named(Declared::EnumValue(id, number), name))
}

/// The name that a state of the class has now. Any class's part of the state can say that it had this one.
pub(super) fn state(schema: &Schema, class: ClassId, name: &str) -> Option<NameId> {
    let mut states = schema.package.lineage(class).flat_map(|class| schema.members.states(class));
    states.find(|&&id| schema.was_named(Declared::State(id), name)).map(|&id| schema.package[id].name)
}

/// As `state`, for a function.
pub(super) fn function(schema: &Schema, class: ClassId, name: &str) -> Option<NameId> {
    let mut functions = schema.package.lineage(class).flat_map(|class| schema.members.functions(class));
    functions.find(|&&id| schema.was_named(Declared::Function(id), name)).map(|&id| schema.package[id].name)
}
