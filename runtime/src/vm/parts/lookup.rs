//! Finds classes, enums and variables from the text of their names.

use crate::names::Names;
use crate::package::{ClassId, EnumId, FieldId, NameId};
use crate::schema::Schema;

/// `Package.Class` or `Class`. Of two with one bare name, the later wins, but an importer's class yields.
pub(in crate::vm) fn find_class(schema: &Schema, names: &Names, path: &str) -> Option<ClassId> {
    let (wanted_package, name) = match path.rsplit_once('.') {
        Some((package, name)) => (Some(names.find(package)?), name),
        None => (None, path),
    };
    let package = &schema.package;
    let namesakes = schema.members.classes_named(names.find(name)?).iter().copied();
    let fitting = namesakes.filter(|&class| wanted_package.is_none_or(|wanted| package[class].package == wanted));
    fitting.max_by_key(|&class| !package.is_of_importers(&package[class]))
}

/// An enum that the class itself declares.
pub(in crate::vm) fn find_enum(schema: &Schema, names: &Names, class: ClassId, name: &str) -> Option<EnumId> {
    let name = names.find(name)?;
    let index = schema.package.enums.iter().position(|it| it.class == class && it.name == name)?;
    Some(EnumId(index as u32))
}

/// The number of the enum value with this name. An enum of `near` or of an ancestor comes before the others.
pub(in crate::vm) fn find_enum_value(schema: &Schema, names: &Names, near: ClassId, name: &str) -> Option<u8> {
    let name = names.find(name.rsplit('.').next()?).filter(|&name| name != NameId::NONE)?;
    let enums = schema.package.enums.iter();
    let found = enums.filter_map(|it| Some((it.class, it.values.iter().position(|&value| value == name)?)));
    found.min_by_key(|&(class, _)| !schema.hierarchy.descends(near, class)).map(|(_, number)| number as u8)
}

/// The most derived variable of that name.
pub(in crate::vm) fn find_variable(schema: &Schema, names: &Names, class: ClassId, name: &str) -> Option<FieldId> {
    let name = names.find(name)?;
    schema.package.lineage(class).find_map(|class| schema.members.variable(class, name))
}
