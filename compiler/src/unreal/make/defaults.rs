//! Saves default values, as the tags in which they differ from those that they start from.

use super::default_values::{Held, Made, Values};
use super::properties::length_of;
use super::{Maker, PUBLIC};
use crate::limits::with_stack;
use crate::unreal::paths::{default_object, delegate_variable};
use usc_format::package::{Base, ClassFlags, ClassId, FieldId, Shape, StructId, Type};
use usc_unreal::flags::{self, class, object, structure};
use usc_unreal::{Body, Class, Engine, Export, Instance, Name, Reference, Tag, Value};

const ZERO: &Held = &Held::Zero;

impl Maker<'_> {
    /// Adds the class's subobjects to the package, and in UE3 its default object.
    pub fn class_defaults(&mut self, id: ClassId, class: &mut Class) {
        let parent = self.model[id].parent;
        let (own, inherited) =
            (self.class_values(id), parent.map(|parent| self.class_values(parent)).unwrap_or_default());
        let tags = self.object_tags(id, &own.values, &inherited.values, Some(id));
        if self.is_ue3() {
            class.default_object = default_object(&self.paths.class(id));
            let body = Body::Instance(Instance { tags, ..Instance::default() });
            let is_native = self.model[id].flags.contains(ClassFlags::NATIVE);
            let has = |flags: u32| class.flags & flags == flags;
            let is_localized =
                has(class::PER_OBJECT_LOCALIZED) || !is_native && has(class::PER_OBJECT_CONFIG | class::LOCALIZED);
            let flags = PUBLIC | object::CLASS_DEFAULTS | if is_localized { object::PER_OBJECT_LOCALIZED } else { 0 };
            let mut export = Export::new(class.default_object.clone(), flags, body);
            export.archetype = parent.map_or(Reference::NONE, |parent| default_object(&self.paths.class(parent)));
            self.export(export);
        } else {
            class.defaults = tags;
        }
        let instanced = self.instanced(&own);
        let components = instanced.iter().filter(|made| self.paths.is_component(made.class));
        class.components.extend(components.map(|made| (made.object.name().clone(), made.object.clone())));
        for made in &own.subobjects {
            self.subobject(made);
        }
    }

    fn subobject(&mut self, made: &Made) {
        let of_class = self.class_values(made.class);
        let (archetype, start) =
            made.archetype.as_ref().map_or((Reference::NONE, &of_class.values), |(it, values)| (it.clone(), values));
        let lineage = Vec::from_iter(self.model.lineage(made.class).map(|it| Name::from(&*self.model[it].name.text)));
        let name = self.paths.is_component(made.class).then(|| made.object.name().clone());
        let mut instance = Instance::subobject(name, &lineage, self.package.version);
        instance.tags = self.object_tags(made.class, &made.values, start, None);
        let is_localized = self.engine == Engine::Ue2 && self.header(made.class).class.flags & class::LOCALIZED != 0;
        let flags = PUBLIC | if is_localized { object::PER_OBJECT_LOCALIZED } else { 0 };
        self.export(Export { object: made.object.clone(), flags, archetype, body: Body::Instance(instance) });
    }

    /// The variables of `new_class` have no value in `start`.
    pub fn object_tags(
        &mut self,
        class: ClassId,
        values: &Values,
        start: &Values,
        new_class: Option<ClassId>,
    ) -> Vec<Tag> {
        let model = self.model;
        let mut tags = Vec::new();
        for owner in model.lineage(class) {
            // UT99 saves the zeros of new variables too.
            let is_new = new_class == Some(owner);
            let is_whole = is_new && self.engine == Engine::Ue1;
            let mut fields = self.own_fields(owner);
            let is_set =
                |&field: &FieldId, values: &Values| values.range((field, 0)..=(field, u32::MAX)).next().is_some();
            // The engine takes a line that sets `Name` for the subobject's own name.
            fields.retain(|&field| model[field].name.symbol != crate::syntax::sym::NAME);
            fields.retain(|field| {
                is_whole || self.is_always_saved(*field) || is_set(field, values) || is_set(field, start)
            });
            tags.extend(self.tags(&fields, values, Some(start).filter(|_| !is_whole), is_new));
        }
        tags
    }

    /// With no `start`, all of them are saved. A struct in a variable that `is_new` is saved whole, or not at all.
    fn tags(&mut self, fields: &[FieldId], values: &Values, start: Option<&Values>, is_new: bool) -> Vec<Tag> {
        let mut tags = Vec::new();
        for &id in fields {
            let field = &self.model[id];
            let Some(ty) = field.ty.known().filter(|_| self.is_saved(id)) else { continue };
            let name = match field.is_of_delegate {
                true => Name::from(delegate_variable(&field.name.text).as_str()),
                false => Name::from(&*field.name.text),
            };
            let element = if ty.shape == Shape::Dynamic { ty } else { Type::of(ty.base) };
            for index in 0..length_of(field.ty) {
                let held = values.get(&(id, index)).unwrap_or(ZERO);
                let before = start.map(|start| start.get(&(id, index)).unwrap_or(ZERO));
                if self.is_always_saved(id) || before.is_none_or(|before| !self.are_equal(element, held, before)) {
                    tags.push(Tag {
                        name: name.clone(),
                        index,
                        value: self.saved(element, held, before.filter(|_| !is_new)),
                    });
                }
            }
        }
        tags
    }

    /// UE3 takes no two references to another level for equal.
    fn is_always_saved(&mut self, id: FieldId) -> bool {
        matches!(self.model[id].ty.single(), Some(Base::Object(_)))
            && self.field_flags(id) & flags::property::CROSS_LEVEL != 0
    }

    pub fn are_equal(&mut self, ty: Type, one: &Held, other: &Held) -> bool {
        matches!((one, other), (Held::Zero, Held::Zero)) || self.saved(ty, one, None) == self.saved(ty, other, None)
    }

    /// A struct's own members come before those that it inherits.
    fn members_of(&self, id: StructId) -> Vec<FieldId> {
        self.model.struct_lineage(id).flat_map(|id| self.model[id].fields.iter().copied()).collect()
    }

    pub fn saved_struct_defaults(&mut self, id: StructId) -> Vec<Tag> {
        let values = self.struct_values(id);
        let inherited = self.model[id].parent.map(|parent| self.struct_values(parent));
        self.tags(&self.members_of(id), &values, inherited.as_deref(), false)
    }

    fn saved(&mut self, ty: Type, held: &Held, before: Option<&Held>) -> Value {
        let model = self.model;
        match (ty.shape, ty.base, held) {
            (Shape::Dynamic, base, Held::Array(items)) => {
                Value::Array(items.iter().map(|item| self.saved(Type::of(base), item, None)).collect())
            }
            (Shape::Dynamic, ..) => Value::Array(Vec::new()),
            (_, Base::Struct(id), _) => with_stack(|| self.saved_struct(id, held, before)),
            (_, Base::Enum(id), _) if self.is_ue3() => {
                let number = if let Held::Plain(Value::Byte(number)) = held { usize::from(*number) } else { 0 };
                let value = model[id].value_names().nth(number).map(Name::from).unwrap_or_default();
                Value::Enum { enumeration: (*model[id].name.text).into(), value }
            }
            (_, Base::Object(class), _) if model[class].is_interface() => match held {
                Held::Plain(Value::Object(object)) => Value::Interface(object.clone()),
                _ => Value::Interface(Reference::NONE),
            },
            (_, _, Held::Plain(value)) => value.clone(),
            (_, Base::Bool, _) => Value::Bool(false),
            (_, Base::Byte | Base::Enum(_), _) => Value::Byte(0),
            (_, Base::Int64 | Base::Double | Base::Array(_) | Base::Map(_), _) => {
                unreachable!("no engine has this type")
            }
            (_, Base::Int, _) => Value::Int(0),
            (_, Base::Float, _) => Value::Float(0.0),
            (_, Base::Name, _) => Value::Name(Name::default()),
            (_, Base::String, _) => Value::String(String::new()),
            (_, Base::Object(_) | Base::Class(_), _) => Value::Object(Reference::NONE),
            (_, Base::Delegate(_), _) => Value::Delegate(Reference::NONE, Name::default()),
        }
    }

    fn saved_struct(&mut self, id: StructId, held: &Held, before: Option<&Held>) -> Value {
        let (name, flags) = (Name::from(&*self.model[id].name.text), self.struct_flags(id));
        let is_tagged = self.engine.tags_struct(&name, flags);
        let start = before.filter(|_| self.is_ue3() && is_tagged && flags & structure::ATOMIC == 0).map(members);
        // A game's struct that holds itself has no room for that member.
        let mut fields = self.members_of(id);
        fields.retain(|&field| !self.holds_itself(id, field));
        Value::Struct { name, is_tagged, members: self.tags(&fields, members(held), start, false) }
    }

    fn holds_itself(&self, id: StructId, field: FieldId) -> bool {
        self.model[field].ty.known().is_some_and(|ty| ty.shape != Shape::Dynamic && ty.base == Base::Struct(id))
    }
}

fn members(held: &Held) -> &Values {
    static NONE: Values = Values::new();
    if let Held::Struct(members) = held { members } else { &NONE }
}
