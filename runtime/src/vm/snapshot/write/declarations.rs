//! Describes the classes, structs, enums and functions that a save mentions, each once.

use crate::package::*;
use crate::save::*;
use crate::schema::Schema;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::Hash;

/// Gives things numbers in the order in which they turn up.
pub(super) type Numbered<T> = IndexSet<T, FxBuildHasher>;

pub(super) fn number<T: Hash + Eq>(all: &mut Numbered<T>, one: T) -> u32 {
    all.insert_full(one).0 as u32
}

/// What a save lists among its structs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Record {
    Struct(StructId),
    Nested(Type),
    Entry(MapType),
}

#[derive(Default)]
pub(super) struct Declarations {
    pub names: Numbered<NameId>,
    pub classes: Numbered<ClassId>,
    pub enums: Numbered<EnumId>,
    pub functions: Numbered<FunctionId>,
    structs: Numbered<Record>,
    /// The classes whose variables the save has to list.
    pub classes_with_objects: FxHashSet<ClassId>,
}

impl Declarations {
    pub fn variable(&mut self, name: String, ty: Type) -> SavedVariable {
        let base = match ty.base {
            Base::Bool => SavedBase::Bool,
            Base::Byte => SavedBase::Byte,
            Base::Int => SavedBase::Int,
            Base::Float => SavedBase::Float,
            Base::Int64 => SavedBase::Int64,
            Base::Double => SavedBase::Double,
            Base::String => SavedBase::String,
            Base::Name => SavedBase::Name,
            Base::Enum(id) => SavedBase::Enum(number(&mut self.enums, id)),
            Base::Struct(id) => SavedBase::Struct(number(&mut self.structs, Record::Struct(id))),
            Base::Object(_) | Base::Class(_) => SavedBase::Object,
            Base::Delegate(_) => SavedBase::Delegate,
            Base::Map(map) if ty.shape == Shape::Single => {
                let base = SavedBase::Entry(number(&mut self.structs, Record::Entry(map)));
                return SavedVariable { name, base, shape: Shape::Dynamic };
            }
            Base::Array(_) | Base::Map(_) => {
                SavedBase::Nested(number(&mut self.structs, Record::Nested(Type::of(ty.base))))
            }
        };
        SavedVariable { name, base, shape: ty.shape }
    }

    fn variables(&mut self, schema: &Schema, owner: Owner) -> Vec<SavedVariable> {
        let fields = schema.all_fields(owner).map(|id| &schema.package[id]);
        fields.map(|field| self.variable(schema.package[field.name].to_owned(), field.ty)).collect()
    }

    fn parts<const N: usize>(&mut self, names: [&str; N], types: [Type; N]) -> Vec<SavedVariable> {
        names.into_iter().zip(types).map(|(name, ty)| self.variable(name.to_owned(), ty)).collect()
    }

    /// Fills in the tables. Each may mention more of those that are written after it.
    pub fn describe(&mut self, schema: &Schema, next_number: impl Fn(ClassId) -> u32, tables: &mut Tables) {
        let package = &schema.package;
        let text = |name: NameId| package[name].to_owned();
        for function in self.functions.iter().map(|&id| &package[id]) {
            tables.functions.push(SavedFunction {
                class: number(&mut self.classes, function.class),
                state: function.state.map(|state| text(package[state].name)),
                name: function.is_callable().then(|| text(function.name)),
            });
        }
        let mut variables = Vec::new();
        while let Some(&id) = self.classes.get_index(variables.len()) {
            let has_objects = self.classes_with_objects.contains(&id);
            variables.push(if has_objects { self.variables(schema, Owner::Class(id)) } else { Vec::new() });
        }
        while let Some(&record) = self.structs.get_index(tables.structs.len()) {
            let (name, members) = match record {
                Record::Struct(id) => (text(package[id].name), self.variables(schema, Owner::Struct(id))),
                Record::Nested(ty) => (String::new(), self.parts(SavedBase::ELEMENT, [ty])),
                Record::Entry(map) => (String::new(), self.parts(SavedBase::ENTRY, [map.key(), map.value()])),
            };
            tables.structs.push(SavedStruct { name, members });
        }
        for declared in self.enums.iter().map(|&id| &package[id]) {
            let class = number(&mut self.classes, declared.class);
            let values = declared.values.iter().copied().map(text);
            tables.enums.push(SavedEnum { class, name: text(declared.name), values: values.collect() });
        }
        variables.resize(self.classes.len(), Vec::new());
        for (&id, variables) in self.classes.iter().zip(variables) {
            let (name, package) = (text(package[id].name), text(package[id].package));
            tables.classes.push(SavedClass { package, name, next_number: next_number(id), variables });
        }
    }
}
