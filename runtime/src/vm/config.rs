//! Loads and saves `config` and `localized` variables. Saving changes the VM's own settings, and never a file.

use super::Machine;
use crate::error::{Cause, Result};
use crate::heap::{Address, Array, Identity, ObjectPtr, share_arrays};
use crate::package::*;
use crate::schema::Schema;
use crate::settings::{Change, Files, Setting};
use rustc_hash::FxHashSet;

const ANY_CONFIG: FieldFlags = FieldFlags::CONFIG.union(FieldFlags::GLOBAL_CONFIG);

/// The name in `config(Name)`. `System` stands for a game's main file, which can have any name.
fn config_name(schema: &Schema, class: ClassId) -> &str {
    let name = Some(schema.hierarchy.config(class).name).filter(|&name| name != NameId::NONE);
    name.map(|name| &schema.package[name]).filter(|name| !name.eq_ignore_ascii_case("System")).unwrap_or_default()
}

fn is_per_object(schema: &Schema, class: ClassId) -> bool {
    schema.hierarchy.config(class).is_per_object
}

/// The class whose section has a variable. A `globalconfig` one has the same for all subclasses.
fn config_class(class: ClassId, field: &Field) -> ClassId {
    match field.owner {
        Owner::Class(owner) if field.flags.contains(FieldFlags::GLOBAL_CONFIG) => owner,
        _ => class,
    }
}

/// In these, `class` is the object's class or an ancestor, and the caller keeps the object alive.
impl Machine {
    /// The files and the section.
    fn config_place<'a>(&self, schema: &'a Schema, object: ObjectPtr, class: ClassId) -> (&'a str, String) {
        let package = &schema.package;
        let title = match object.identity() {
            Identity::Defaults => None,
            _ => is_per_object(schema, class)
                .then(|| format!("{} {}", self.object_name(object), &package[package[class].name])),
        };
        let class_title = || format!("{}.{}", &package[package[class].package], &package[package[class].name]);
        (config_name(schema, class), title.unwrap_or_else(class_title))
    }

    /// Applies one class's sections to an object.
    pub(super) fn load_settings(&mut self, object: ObjectPtr, class: ClassId) -> Result<()> {
        let schema = self.schema;
        let package = &schema.package;
        let (texts, class_name) =
            (Files::Localization(&package[package[class].package]), &package[package[class].name]);
        let (has_texts, (config, title)) =
            (object.identity() == Identity::Defaults, self.config_place(&schema, object, class));
        let keys = self.settings.keys(Files::Config(config), &title).chain(self.settings.keys(texts, class_name));
        let names = FxHashSet::from_iter(keys.filter_map(|key| self.find_name(key)));
        // This runs for each ancestor, so a variable that no line names must cost next to nothing.
        let may_be_set = |field: &Field| field.flags.contains(FieldFlags::GLOBAL_CONFIG) || names.contains(&field.name);
        for id in schema.all_fields(Owner::Class(class)).filter(|&id| may_be_set(&package[id])) {
            let (field, name) = (&package[id], &package[package[id].name]);
            let mut values = None;
            if field.flags.intersects(ANY_CONFIG) {
                let (config, title) = self.config_place(&schema, object, config_class(class, field));
                values = self.settings.values(Files::Config(config), &title, name);
            }
            // A struct can be localized by its members alone.
            let is_localized = |field: &Field| field.flags.contains(FieldFlags::LOCALIZED);
            let has_localized_member = || match field.ty.base {
                Base::Struct(id) => schema.all_fields(Owner::Struct(id)).any(|member| is_localized(&package[member])),
                _ => false,
            };
            if has_texts && (is_localized(field) || has_localized_member()) {
                values = self.settings.values(texts, class_name, name).or(values);
            }
            if let Some(values) = values {
                self.apply_settings(object.address().add(schema.layouts.offset(id)), field, &values)?;
            }
        }
        Ok(())
    }

    /// A named object of a `perobjectconfig` class has a section of its own.
    pub(super) fn load_own_settings(&mut self, object: ObjectPtr) -> Result<()> {
        if is_per_object(&self.schema, object.class()) { self.load_settings(object, object.class()) } else { Ok(()) }
    }

    fn apply_settings(&mut self, variable: Address, field: &Field, values: &[Setting]) -> Result<()> {
        let (schema, ty) = (self.schema, field.ty);
        // Numbered lines change single elements. Others are the whole of a dynamic array.
        if ty.shape == Shape::Dynamic && values.iter().all(|value| value.index.is_none()) {
            self.heap.truncate(variable, schema.layouts.of(ty.base), 0);
        }
        let mut next = 0;
        for Setting { index, text, origin } in values {
            let is_list = ty.shape == Shape::Dynamic
                && !matches!(ty.base, Base::Struct(_) | Base::String)
                && text.starts_with('(');
            let fits = match index.unwrap_or(if ty.shape == Shape::Single { 0 } else { next }) {
                _ if is_list => {
                    let fits = self.import(variable, ty, text, 1)?;
                    next = variable.get::<Array>().length as i32;
                    fits
                }
                at => {
                    next = at.saturating_add(1);
                    self.import_element(variable, ty, at, text, 0)?
                }
            };
            if !fits {
                let (name, ty) = (&schema.package[field.name], schema.package.type_name(ty));
                self.warn(Cause::Other, format!("{origin}: `{text}` does not fit {name}, which has the type {ty}"))?;
            }
        }
        Ok(())
    }

    fn config_fields(&self, class: ClassId, only: Option<&str>) -> Vec<FieldId> {
        let package = &self.schema.package;
        let is_chosen = |field: &Field| only.is_none_or(|name| package[field.name].eq_ignore_ascii_case(name));
        let fields = self.schema.all_fields(Owner::Class(class));
        fields.filter(|&id| package[id].flags.intersects(ANY_CONFIG) && is_chosen(&package[id])).collect()
    }

    /// The values become the settings, and also the class's defaults unless the object has a section of its own.
    pub(super) fn save_config(&mut self, object: ObjectPtr) -> Result<()> {
        let (schema, class) = (self.schema, object.class());
        let (package, layouts) = (&schema.package, &schema.layouts);
        let defaults = self.defaults_of(class)?;
        for id in self.config_fields(class, None) {
            let (field, value) = (&package[id], object.address().add(layouts.offset(id)));
            self.check_expansion(value, field.ty)?;
            let (start, count) = match field.ty.shape {
                Shape::Single => (value, 1),
                Shape::Fixed(count) => (value, count),
                Shape::Dynamic => (value.get::<Array>().element(0, 0), value.get::<Array>().length),
            };
            let element = |at: u32| start.add(u64::from(at) * u64::from(layouts.of(field.ty.base).words));
            let texts = (0..count).map(|at| self.export(element(at), Type::of(field.ty.base), 1));
            let (config, title) = self.config_place(&schema, object, config_class(class, field));
            let (key, values) = (Some(package[field.name].to_owned()), Some(texts.collect()));
            let bytes = self.settings.apply(Change { config: config.to_owned(), title, key, values });
            self.heap.charge(bytes);
            if object != defaults && !is_per_object(&schema, class) {
                let default = defaults.address().add(layouts.offset(id));
                self.heap.release(default, layouts.parts(field.ty));
                default.copy_from(value, layouts.words(field.ty));
                share_arrays(default, value, layouts.parts(field.ty));
            }
        }
        Ok(())
    }

    /// Drops one variable's setting, or the whole section. The variables keep their values.
    pub(super) fn clear_config(&mut self, object: ObjectPtr, only: Option<&str>) {
        let schema = self.schema;
        for id in self.config_fields(object.class(), only) {
            let (config, title) = self.config_place(&schema, object, config_class(object.class(), &schema.package[id]));
            self.settings.apply(Change {
                config: config.to_owned(),
                title,
                key: only.map(str::to_owned),
                values: None,
            });
        }
    }
}
