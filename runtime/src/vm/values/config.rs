//! Loads and saves `config` and `localized` variables. Saving changes the VM's own settings, and never a file.

use super::expansion::check_expansion;
use super::{Importer, Search, equal, export, export_as_ue1, setting_lines};
use crate::error::Result;
use crate::heap::{Identity, ObjectRef};
use crate::package::*;
use crate::schema::Schema;
use crate::settings::{Change, Files, Setting, Store, Syntax, first_step};
use crate::vm::parts::lookup::find_variable;
use crate::vm::parts::{NameTable, Parts, Symbol};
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

/// Which variables are loaded.
#[derive(Clone, Copy)]
pub(in crate::vm) enum Scope<'a> {
    /// The `config` and the `localized` ones.
    All,
    /// The `config` ones, or the one of this name.
    Config(Option<&'a str>),
}

/// Where some of an object's variables are in the settings.
struct Section {
    config: String,
    title: String,
}

impl Section {
    /// `class` is the object's class or an ancestor.
    fn of(names: &NameTable, object: ObjectRef, class: ClassId) -> Section {
        let schema = object.heap().schema();
        let package = &schema.package;
        let config = config_name(schema, class).to_owned();
        if object.identity() == Identity::Defaults || !is_per_object(schema, class) {
            return Section { config, title: title_of(package, class) };
        }
        let name = names.of_object(object);
        if !package.conventions.follows_ue1() {
            return Section { config, title: format!("{name} {}", &package[package[class].name]) };
        }
        let outer = object.outer().map(|outer| names.of_object(outer)).filter(|outer| outer != "Transient");
        Section { config: outer.map_or(config, Into::into), title: name.into() }
    }

    /// A `globalconfig` variable has the same section for all subclasses.
    fn of_field(names: &NameTable, object: ObjectRef, class: ClassId, field: &Field) -> Section {
        let schema = object.heap().schema();
        match field.owner {
            Owner::Class(owner) if field.flags.contains(FieldFlags::GLOBAL_CONFIG) => {
                if !schema.package.conventions.follows_ue1() {
                    return Section::of(names, object, owner);
                }
                let own = Section::of(names, object, class);
                let has_own = object.identity() != Identity::Defaults && is_per_object(schema, class);
                if has_own { own } else { Section { title: title_of(&schema.package, owner), ..own } }
            }
            _ => Section::of(names, object, class),
        }
    }

    fn files(&self) -> Files<'_> {
        Files::Config(&self.config)
    }

    fn change(self, key: Option<&str>, values: Option<Vec<String>>) -> Change {
        Change { config: self.config, title: self.title, key: key.map(str::to_owned), values }
    }
}

fn title_of(package: &PackageTables, class: ClassId) -> String {
    format!("{}.{}", &package[package[class].package], &package[package[class].name])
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
/// It adds a warning for each line that is not wholly understood.
pub(in crate::vm) fn load(
    parts: &mut Parts,
    object: ObjectRef,
    class: ClassId,
    scope: Scope,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let schema = object.heap().schema();
    let package = &schema.package;
    let texts = Files::Localization(&package[package[class].package]);
    let class_name = &package[package[class].name];
    let section = Section::of(&parts.names, object, class);
    if !section.config.is_empty() {
        warnings.extend(parts.settings.file_warnings(section.files()).cloned());
    }
    let keys = parts.settings.keys(section.files(), &section.title).chain(parts.settings.keys(texts, class_name));
    let named = FxHashSet::from_iter(keys.filter_map(|key| parts.names.find(key)));
    // This runs for each ancestor, so a variable that no line names must cost next to nothing.
    let may_be_set = |field: &Field| field.flags.contains(FieldFlags::GLOBAL_CONFIG) || named.contains(&field.name);
    for id in schema.all_fields(Owner::Class(class)).filter(|&id| may_be_set(&package[id])) {
        let field = &package[id];
        let name = &package[field.name];
        let mut places = Vec::new();
        let section = Section::of_field(&parts.names, object, class, field);
        if matches!(scope, Scope::All) && object.identity() == Identity::Defaults && is_localized(schema, field) {
            places.push((texts, class_name));
        }
        if is_config(package, field, if let Scope::Config(only) = scope { only } else { None }) {
            places.push((section.files(), &section.title));
        }
        for (files, title) in places {
            warnings.extend(parts.settings.ignored(files, title, name).cloned());
            if let Some(lines) = parts.settings.values(files, title, name) {
                let importer = Importer::new(parts, class, Search::Assets);
                setting_lines::apply(importer, object.variable(id), name, files, &lines, warnings)?;
                break;
            }
        }
    }
    if matches!(scope, Scope::All) && object.identity() == Identity::Defaults {
        load_texts_of_subobjects(parts, object, class, warnings)?;
    }
    Ok(())
}

/// Applies the lines such as `Button.Caption=Close` of the class's section.
fn load_texts_of_subobjects(
    parts: &mut Parts,
    defaults: ObjectRef,
    class: ClassId,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let heap = defaults.heap();
    let package = &heap.schema().package;
    let (texts, title) = (Files::Localization(&package[package[class].package]), &package[package[class].name]);
    let subobject = |key: &str| parts.statics.get(heap, Symbol::Subobject(defaults.id(), parts.names.find(key)?));
    let lines_of = |key| Some((subobject(key)?, parts.settings.values(texts, title, key)?));
    for (subobject, lines) in Vec::from_iter(parts.settings.keys(texts, title).filter_map(lines_of)) {
        for line in lines {
            let (name, index, members) = first_step(&line.members);
            let found = find_variable(heap.schema(), parts.names.declared(), subobject.class(), name);
            let Some(id) = found.filter(|&id| is_localized(heap.schema(), &package[id])) else { continue };
            let inner = Setting { index: index.map(str::to_owned), members: members.to_owned(), ..line.clone() };
            let importer = Importer::new(parts, class, Search::Assets);
            setting_lines::apply(importer, subobject.variable(id), name, texts, &[inner], warnings)?;
        }
    }
    Ok(())
}

fn is_config(package: &PackageTables, field: &Field, only: Option<&str>) -> bool {
    field.flags.intersects(ANY_CONFIG) && only.is_none_or(|name| package[field.name].eq_ignore_ascii_case(name))
}

fn config_fields(schema: &Schema, class: ClassId, only: Option<&str>) -> impl Iterator<Item = FieldId> {
    schema.all_fields(Owner::Class(class)).filter(move |&id| is_config(&schema.package, &schema.package[id], only))
}

/// Gives one `config` variable, or all, the values of another object of the class.
pub(in crate::vm) fn copy(to: ObjectRef, from: ObjectRef, only: Option<&str>) {
    for id in config_fields(to.heap().schema(), to.class(), only).filter(|_| to != from) {
        to.variable(id).assign(from.variable(id).read_only());
    }
}

/// The first of the class's ancestors that has a `globalconfig` variable, or else the class.
pub(in crate::vm) fn widest_sharer(schema: &Schema, class: ClassId) -> ClassId {
    let mut fields = schema.all_fields(Owner::Class(class)).map(|id| &schema.package[id]);
    match fields.find(|field| field.flags.contains(FieldFlags::GLOBAL_CONFIG)).map(|field| field.owner) {
        Some(Owner::Class(owner)) => owner,
        _ => class,
    }
}

/// The object's values become the settings.
pub(in crate::vm) fn save(settings: &mut Store, names: &NameTable, object: ObjectRef) -> Result<()> {
    config_fields(object.heap().schema(), object.class(), None)
        .try_for_each(|id| save_field(settings, names, object, id))
}

fn save_field(settings: &mut Store, names: &NameTable, object: ObjectRef, id: FieldId) -> Result<()> {
    let package = &object.heap().schema().package;
    let value = object.variable(id).read_only();
    check_expansion(value)?;
    let elements = value.elements().iter();
    let texts = if settings.syntax() == Syntax::Ue1 {
        // A line loses the quotes around it and nothing else. An empty array has no line, as if it was never saved.
        let texts = Vec::from_iter(elements.map(|element| format!("\"{}\"", export_as_ue1(names, element))));
        Some(texts).filter(|texts| !texts.is_empty())
    } else {
        Some(elements.map(|element| export(names, element, 1)).collect())
    };
    let section = Section::of_field(names, object, object.class(), &package[id]);
    object.heap().budget().charge(settings.apply(section.change(Some(&package[package[id].name]), texts)));
    Ok(())
}

/// Drops one variable's setting, or the object's whole section. The variables keep their values.
pub(in crate::vm) fn clear(settings: &mut Store, names: &NameTable, object: ObjectRef, only: Option<&str>) {
    let schema = object.heap().schema();
    let class = object.class();
    if only.is_none() {
        settings.apply(Section::of(names, object, class).change(None, None));
        return;
    }
    for field in config_fields(schema, class, only).map(|id| &schema.package[id]) {
        settings.apply(Section::of_field(names, object, class, field).change(only, None));
    }
}

/// Gives the settings of one variable, or of all, the values that the game was shipped with, and says if it has any.
pub(in crate::vm) fn reset(parts: &mut Parts, defaults: ObjectRef, only: Option<&str>) -> Result<bool> {
    let mut has_any = false;
    let schema = defaults.heap().schema();
    let class = defaults.class();
    for id in config_fields(schema, class, only) {
        let field = &schema.package[id];
        let name = &schema.package[field.name];
        let section = Section::of_field(&parts.names, defaults, class, field);
        let Some(lines) = parts.settings.shipped_values(section.files(), &section.title, name) else { continue };
        let importer = Importer::new(parts, class, Search::Assets);
        setting_lines::apply(importer, defaults.variable(id), name, section.files(), &lines, &mut Vec::new())?;
        save_field(&mut parts.settings, &parts.names, defaults, id)?;
        has_any = true;
    }
    Ok(has_any)
}

/// Whether the class's engine stores only the defaults that differ from the parent's, and settings could show that.
pub(in crate::vm) fn stores_differences(schema: &Schema, class: ClassId) -> bool {
    let conventions = schema.package.conventions;
    conventions.generation < Generation::Ue3
        && !conventions.is_unmeasured
        && loaded_fields(schema, class).next().is_some()
}

fn loaded_fields(schema: &Schema, class: ClassId) -> impl Iterator<Item = FieldId> {
    let is_loaded = |&id: &FieldId| schema.package[id].flags.intersects(ANY_CONFIG | FieldFlags::LOCALIZED);
    schema.all_fields(Owner::Class(class)).filter(is_loaded)
}

pub(in crate::vm) fn take_off_settings(defaults: ObjectRef, unconfigured: ObjectRef) {
    for id in loaded_fields(defaults.heap().schema(), defaults.class()) {
        defaults.variable(id).assign(unconfigured.variable(id).read_only());
    }
}

/// After a block has run: what it changed goes into `unconfigured` too, and the rest is as it was in `configured`.
pub(in crate::vm) fn put_back_settings<'h>(
    defaults: ObjectRef<'h>,
    unconfigured: ObjectRef<'h>,
    configured: ObjectRef<'h>,
) -> Result<()> {
    for id in loaded_fields(defaults.heap().schema(), defaults.class()) {
        let parts_of = |object: ObjectRef<'h>| -> Result<Vec<_>> {
            let variable = object.variable(id);
            let is_whole = variable.ty().shape == Shape::Dynamic;
            Ok(if is_whole { vec![variable] } else { variable.elements_mut()?.iter().collect() })
        };
        let olds = parts_of(unconfigured)?.into_iter().zip(parts_of(configured)?);
        for (value, (bare, set)) in parts_of(defaults)?.into_iter().zip(olds) {
            if equal(value.read_only(), bare.read_only()) {
                value.assign(set.read_only());
            } else {
                bare.assign(value.read_only());
            }
        }
    }
    Ok(())
}
