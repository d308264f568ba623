//! What the names, classes, functions and objects in a save's tables are in this build.

use super::input::{Outcome, failed, listed, object_index};
use super::renames;
use super::report::Report;
use crate::error::Result;
use crate::heap::{Identity, ObjectFlags, ObjectRef, StoredObject};
use crate::package::{ClassId, FunctionId, FunctionKind, NameId};
use crate::save::{Origin, SavedClass, SavedFunction, SavedObject, Tables};
use crate::schema::Schema;
use crate::vm::exec::Machine;
use crate::vm::parts::Symbol;
use crate::vm::parts::lookup::{find_class, find_enum};

/// Each list goes with the table of the same name. `None` is what this build lacks.
pub(super) struct Counterparts<'a> {
    pub tables: &'a Tables,
    pub names: Vec<NameId>,
    pub classes: Vec<Option<ClassId>>,
    pub functions: Vec<Option<FunctionId>>,
    /// Nothing traces these, since nothing is collected during a load.
    pub objects: Vec<Option<StoredObject>>,
}

impl<'a> Counterparts<'a> {
    /// It makes the objects, which start from this build's defaults.
    pub fn new(machine: &mut Machine, tables: &'a Tables, report: &mut Report) -> Outcome<Counterparts<'a>> {
        let (heap, parts) = machine.split();
        let schema = heap.schema();
        let class_of = |saved: &SavedClass| {
            let find = |path: &str| find_class(schema, parts.names.declared(), path);
            find(&format!("{}.{}", saved.package, saved.name))
                .or_else(|| renames::class(schema, &saved.package, &saved.name))
                .or_else(|| find(&saved.name))
        };
        let classes = Vec::from_iter(tables.classes.iter().map(class_of));
        let names = tables.names.iter().map(|name| parts.names.intern_for_script(heap, name)).collect();
        let mut functions = Vec::new();
        for saved in &tables.functions {
            functions.push(listed(&classes, saved.class)?.and_then(|class| function_now(schema, class, saved)));
        }

        let objects = Vec::with_capacity(tables.objects.len());
        let mut counterparts = Counterparts { tables, names, classes, functions, objects };
        for saved in &tables.objects {
            let object = counterparts.make_object(machine, saved)?;
            if let Some(object) = object {
                object.set_flag(ObjectFlags::DESTROYED, saved.is_destroyed);
            } else if !saved.origin.is_static() {
                let name = &tables.classes[saved.class as usize].name;
                report.remark(format!("the class {name} is gone, and its objects with it"));
            }
            counterparts.objects.push(object.map(ObjectRef::store));
        }
        Ok(counterparts)
    }

    #[inline]
    pub fn name(&self, number: u32) -> Outcome<NameId> {
        listed(&self.names, number).copied()
    }

    #[inline]
    pub fn object(&self, number: u32) -> Outcome<Option<&StoredObject>> {
        object_index(number).map_or(Ok(None), |index| Ok(listed(&self.objects, index)?.as_ref()))
    }

    fn make_object<'m>(&self, machine: &'m mut Machine, saved: &SavedObject) -> Outcome<Option<ObjectRef<'m>>> {
        let class = *listed(&self.classes, saved.class)?;
        let outer = self.object(saved.outer)?;
        let (identity, class) = match (saved.origin, class) {
            (Origin::Defaults, Some(class)) => return machine.defaults_of(class).map(Some).map_err(failed),
            (Origin::Numbered(number), Some(class)) => (Identity::Numbered(number), class),
            (Origin::Named(name), Some(class)) => (Identity::Named(self.name(name)?), class),
            (origin, class) => return self.find_symbol(machine, origin, class, outer)?.transpose().map_err(failed),
        };
        let defaults = machine.defaults_of(class).map_err(failed)?;
        defaults.copy(identity, outer.map(|outer| outer.get(defaults.heap()))).map(Some).map_err(failed)
    }

    /// An object that stands for a declaration or an asset, or that the defaults of its outer have made.
    fn find_symbol<'m>(
        &self,
        machine: &'m mut Machine,
        origin: Origin,
        class: Option<ClassId>,
        outer: Option<&StoredObject>,
    ) -> Outcome<Option<Result<ObjectRef<'m>>>> {
        let (heap, parts) = machine.split();
        let statics = &mut parts.statics;
        Ok(match (origin, class) {
            (Origin::Class(index), _) => listed(&self.classes, index)?.map(|class| statics.class_object(heap, class)),
            (Origin::Enum(index), _) => {
                let saved = listed(&self.tables.enums, index)?;
                let class = listed(&self.classes, saved.class)?;
                let found = class.and_then(|class| {
                    find_enum(heap.schema(), parts.names.declared(), class, &saved.name)
                        .or_else(|| renames::enumeration(heap.schema(), class, &saved.name))
                });
                found.map(|id| statics.enum_object(heap, id))
            }
            (Origin::Package(name), _) => Some(statics.package_object(heap, self.name(name)?)),
            (Origin::Asset(path), Some(class)) => Some(statics.asset(heap, &mut parts.names, class, self.name(path)?)),
            (Origin::Subobject(name), Some(_)) => {
                let name = self.name(name)?;
                outer.and_then(|outer| statics.get(heap, Symbol::Subobject(outer.id(), name))).map(Ok)
            }
            (
                Origin::Asset(_) | Origin::Subobject(_) | Origin::Defaults | Origin::Numbered(_) | Origin::Named(_),
                _,
            ) => None,
        })
    }

    /// Why a saved reference is now `None`, if that has not been said of its whole class.
    pub fn lost_object(&self, number: u32) -> Outcome<Option<String>> {
        let Some(index) = object_index(number) else { return Ok(None) };
        let saved = listed(&self.tables.objects, index)?;
        Ok(match saved.origin {
            Origin::Numbered(_) | Origin::Named(_) => None,
            Origin::Class(class) => Some(format!("the class {}", listed(&self.tables.classes, class)?.name)),
            Origin::Enum(id) => Some(format!("the enum {}", listed(&self.tables.enums, id)?.name)),
            Origin::Defaults => Some(format!("the class {}", listed(&self.tables.classes, saved.class)?.name)),
            Origin::Package(name) | Origin::Asset(name) | Origin::Subobject(name) => {
                Some(format!("the object {}", listed(&self.tables.names, name)?))
            }
        })
    }
}

/// It or its state may have another name now.
fn function_now(schema: &Schema, class: ClassId, saved: &SavedFunction) -> Option<FunctionId> {
    let state = saved.state.as_deref();
    let name = saved.name.as_deref();
    find_function(schema, class, state, name).or_else(|| {
        let text = |name: NameId| &schema.package[name];
        let new_state = state.and_then(|state| renames::state(schema, class, state)).map(text).or(state);
        let new_name = name.and_then(|name| renames::function(schema, class, name)).map(text).or(name);
        let others = [(new_state, name), (state, new_name), (new_state, new_name)];
        others.into_iter().find_map(|(state, name)| find_function(schema, class, state, name))
    })
}

/// A function may have moved to an ancestor. State code has no name.
fn find_function(schema: &Schema, class: ClassId, state: Option<&str>, name: Option<&str>) -> Option<FunctionId> {
    let package = &schema.package;
    let is = |name: Option<NameId>, text: Option<&str>| match (name, text) {
        (Some(name), Some(text)) => package[name].eq_ignore_ascii_case(text),
        (name, text) => name.is_none() && text.is_none(),
    };
    package.lineage(class).find_map(|class| {
        let state_code = schema.members.states(class).iter().filter_map(|&state| package[state].code);
        schema.members.functions(class).iter().copied().chain(state_code).find(|&id| {
            let function = &package[id];
            is(function.state.map(|state| package[state].name), state)
                && is((function.kind != FunctionKind::StateCode).then_some(function.name), name)
        })
    })
}
