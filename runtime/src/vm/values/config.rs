//! Loads and saves `config` and `localized` variables. Saving changes the VM's own settings, and never a file.

use super::expansion::check_expansion;
use super::property_text::{Importer, export};
use crate::error::Result;
use crate::heap::{Identity, ObjectRef, ValueMut};
use crate::package::*;
use crate::schema::Schema;
use crate::settings::{Change, Files, Setting, Settings};
use crate::vm::parts::{NameTable, Parts};
use rustc_hash::FxHashSet;

const ANY_CONFIG: FieldFlags = FieldFlags::CONFIG.union(FieldFlags::GLOBAL_CONFIG);

/// The name in `config(Name)`. `System` stands for a game's main file, which can have any name.
fn config_name(schema: &Schema, class: ClassId) -> &str {
    let name = Some(schema.hierarchy.config(class).name).filter(|&name| name != NameId::NONE);
    name.map(|name| &schema.package[name]).filter(|name| !name.eq_ignore_ascii_case("System")).unwrap_or_default()
}

/// Whether each named object of the class has a section of its own.
pub(in crate::vm) fn is_per_object(schema: &Schema, class: ClassId) -> bool {
    schema.hierarchy.config(class).is_per_object
}

/// The class whose section has a variable. A `globalconfig` one has the same for all subclasses.
fn config_class(class: ClassId, field: &Field) -> ClassId {
    match field.owner {
        Owner::Class(owner) if field.flags.contains(FieldFlags::GLOBAL_CONFIG) => owner,
        _ => class,
    }
}

/// Where an object's variables are in the settings.
struct Section<'h> {
    config: &'h str,
    title: String,
}

impl<'h> Section<'h> {
    /// `class` is the object's class or an ancestor.
    fn of(names: &NameTable, object: ObjectRef<'h>, class: ClassId) -> Section<'h> {
        let schema = object.heap().schema();
        let package = &schema.package;
        let class_name = &package[package[class].name];
        let title = if object.identity() != Identity::Defaults && is_per_object(schema, class) {
            format!("{} {class_name}", names.of_object(object))
        } else {
            format!("{}.{class_name}", &package[package[class].package])
        };
        Section { config: config_name(schema, class), title }
    }

    fn change(self, key: Option<&str>, values: Option<Vec<String>>) -> Change {
        Change { config: self.config.to_owned(), title: self.title, key: key.map(str::to_owned), values }
    }
}

/// A struct can be localized by its members alone.
fn is_localized(schema: &Schema, field: &Field) -> bool {
    let is_marked = |field: &Field| field.flags.contains(FieldFlags::LOCALIZED);
    is_marked(field)
        || matches!(field.ty.base, Base::Struct(id)
            if schema.all_fields(Owner::Struct(id)).any(|member| is_marked(&schema.package[member])))
}

/// Applies the sections of `class`, which is the object's class or an ancestor.
///
/// It adds a warning to `misfits` for each line that does not fit its variable.
pub(in crate::vm) fn load(
    parts: &mut Parts,
    object: ObjectRef,
    class: ClassId,
    misfits: &mut Vec<String>,
) -> Result<()> {
    let Parts { names, statics, settings, .. } = parts;
    let schema = object.heap().schema();
    let package = &schema.package;
    let texts = Files::Localization(&package[package[class].package]);
    let class_name = &package[package[class].name];
    let section = Section::of(names, object, class);
    let keys = settings.keys(Files::Config(section.config), &section.title).chain(settings.keys(texts, class_name));
    let named = FxHashSet::from_iter(keys.filter_map(|key| names.find(key)));
    // This runs for each ancestor, so a variable that no line names must cost next to nothing.
    let may_be_set = |field: &Field| field.flags.contains(FieldFlags::GLOBAL_CONFIG) || named.contains(&field.name);
    for id in schema.all_fields(Owner::Class(class)).filter(|&id| may_be_set(&package[id])) {
        let field = &package[id];
        let name = &package[field.name];
        let mut values = None;
        if field.flags.intersects(ANY_CONFIG) {
            let section = Section::of(names, object, config_class(class, field));
            values = settings.values(Files::Config(section.config), &section.title, name);
        }
        if object.identity() == Identity::Defaults && is_localized(schema, field) {
            values = settings.values(texts, class_name, name).or(values);
        }
        if let Some(values) = values {
            apply(Importer { names, statics }, object.variable(id), name, &values, misfits)?;
        }
    }
    Ok(())
}

fn apply(
    mut importer: Importer,
    variable: ValueMut,
    name: &str,
    values: &[Setting],
    misfits: &mut Vec<String>,
) -> Result<()> {
    let ty = variable.ty();
    // Numbered lines change single elements. Others are the whole of a dynamic array.
    if ty.shape == Shape::Dynamic && values.iter().all(|value| value.index.is_none()) {
        variable.remove_all();
    }
    let takes_lists = ty.shape == Shape::Dynamic && !matches!(ty.base, Base::Struct(_) | Base::String);
    let mut next = 0;
    for Setting { index, text, origin } in values {
        let fits;
        if takes_lists && text.starts_with('(') {
            fits = importer.import(variable, text, 1)?;
            next = variable.elements().len() as i32;
        } else {
            let at = index.unwrap_or(if ty.shape == Shape::Single { 0 } else { next });
            fits = importer.import_element(variable, at, text, 0)?;
            next = at.saturating_add(1);
        }
        if !fits {
            let ty = variable.heap().schema().package.type_name(ty);
            misfits.push(format!("{origin}: `{text}` does not fit {name}, which has the type {ty}"));
        }
    }
    Ok(())
}

fn config_fields(schema: &Schema, class: ClassId) -> impl Iterator<Item = FieldId> {
    schema.all_fields(Owner::Class(class)).filter(|&id| schema.package[id].flags.intersects(ANY_CONFIG))
}

/// The values become the settings, and also the class's defaults unless the object has a section of its own.
pub(in crate::vm) fn save(
    settings: &mut Settings,
    names: &NameTable,
    object: ObjectRef,
    defaults: ObjectRef,
) -> Result<()> {
    let schema = object.heap().schema();
    let class = object.class();
    for id in config_fields(schema, class) {
        let field = &schema.package[id];
        let value = object.variable(id).read_only();
        check_expansion(value)?;
        let texts = value.elements().iter().map(|element| export(names, element, 1)).collect();
        let section = Section::of(names, object, config_class(class, field));
        let bytes = settings.apply(section.change(Some(&schema.package[field.name]), Some(texts)));
        object.heap().budget().charge(bytes);
        if object != defaults && !is_per_object(schema, class) {
            defaults.variable(id).assign(value);
        }
    }
    Ok(())
}

/// Drops one variable's setting, or the whole section. The variables keep their values.
pub(in crate::vm) fn clear(settings: &mut Settings, names: &NameTable, object: ObjectRef, only: Option<&str>) {
    let schema = object.heap().schema();
    for field in config_fields(schema, object.class()).map(|id| &schema.package[id]) {
        if only.is_none_or(|name| schema.package[field.name].eq_ignore_ascii_case(name)) {
            settings.apply(Section::of(names, object, config_class(object.class(), field)).change(only, None));
        }
    }
}
