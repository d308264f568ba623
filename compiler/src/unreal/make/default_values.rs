//! Works out the default values of classes and structs, which the engine saves as data.

use super::Maker;
use super::properties::length_of;
use crate::check;
use crate::diagnostic::{Code, Severity};
use crate::limits::with_stack;
use crate::model::{KindInfo, Literal};
use crate::source::Role;
use crate::typed::*;
use crate::unreal::assets::Lookup;
use crate::unreal::paths::default_object;
use std::collections::BTreeMap;
use std::rc::Rc;
use usc_format::Scalar;
use usc_format::constant::handler_of;
use usc_format::package::{Base, ClassId, FieldId, Shape, StructId, Type};
use usc_unreal::{Name, Reference, Value};

/// An array that defaults make can be no longer.
const MAX_LENGTH: usize = 1 << 20;

/// By variable and element. One that is absent is zero.
pub type Values = BTreeMap<(FieldId, u32), Held>;

#[derive(Clone, Default)]
pub enum Held {
    #[default]
    Zero,
    /// An enum's value is a byte here.
    Plain(Value),
    Array(Vec<Held>),
    Struct(Values),
}

/// A class's values, with all that it inherits.
#[derive(Clone, Default)]
pub struct DefaultObject {
    pub values: Values,
    /// Those that it makes, or in UE3 copies.
    pub subobjects: Vec<Made>,
}

#[derive(Clone)]
pub struct Made {
    pub object: Reference,
    pub class: ClassId,
    pub values: Values,
    /// The ancestor's subobject that it starts from, and the values of that. With none, it starts from its class's.
    pub archetype: Option<(Reference, Rc<Values>)>,
}

/// The block of defaults being applied.
struct Block {
    class: ClassId,
    /// One for each of its subobjects.
    objects: Vec<Reference>,
    /// All the subobjects that the class has, its ancestors' last.
    visible: Vec<Reference>,
}

impl Held {
    fn move_objects(&mut self, change: &mut dyn FnMut(&Reference) -> Reference) {
        match self {
            Held::Zero => {}
            Held::Plain(value) => value.map_objects(change),
            Held::Array(items) => {
                for item in items {
                    item.move_objects(change);
                }
            }
            Held::Struct(members) => move_objects(members, change),
        }
    }

    fn items(&mut self) -> &mut Vec<Held> {
        if !matches!(self, Held::Array(_)) {
            *self = Held::Array(Vec::new());
        }
        let Held::Array(items) = self else { unreachable!("it has just become an array") };
        items
    }

    fn members(&mut self) -> &mut Values {
        if !matches!(self, Held::Struct(_)) {
            *self = Held::Struct(Values::new());
        }
        let Held::Struct(members) = self else { unreachable!("it has just become a struct") };
        members
    }
}

fn move_objects(values: &mut Values, change: &mut dyn FnMut(&Reference) -> Reference) {
    for value in values.values_mut() {
        value.move_objects(change);
    }
}

impl Maker<'_> {
    fn block_of(&mut self, class: ClassId, owner: BodyOwner) -> Defaults {
        // Those of the package's own classes are reported already, and a game's lesser faults are not the modder's.
        let mut problems = Vec::new();
        let content = check::check(self.model, class, owner, &mut problems).content;
        problems.retain(|problem| problem.code == Code::BadImport && problem.code.severity() == Severity::Error);
        self.problems.append(&mut problems);
        match content {
            Content::Class { defaults, .. } | Content::Struct(defaults) => defaults,
            _ => Defaults::default(),
        }
    }

    pub fn struct_values(&mut self, id: StructId) -> Rc<Values> {
        if let Some(values) = self.known.struct_defaults.get(&id) {
            return values.clone();
        }
        // A struct can hold an array of itself.
        self.known.struct_defaults.insert(id, Rc::default());
        let declared = &self.model[id];
        let mut values =
            with_stack(|| declared.parent.map(|parent| (*self.struct_values(parent)).clone())).unwrap_or_default();
        if self.is_ue3() {
            with_stack(|| self.start_structs(&declared.fields, &mut values));
            let block = Block { class: declared.class, objects: Vec::new(), visible: Vec::new() };
            for entry in self.block_of(declared.class, BodyOwner::Struct(id)).entries {
                self.apply(&block, &mut values, &entry.path, &entry.change);
            }
        }
        let values = Rc::new(values);
        self.known.struct_defaults.insert(id, values.clone());
        values
    }

    /// New variables start with the defaults of their structs.
    fn start_structs(&mut self, fields: &[FieldId], values: &mut Values) {
        for &field in fields {
            if let Some(ty) = self.model[field].ty.known().filter(|ty| ty.shape != Shape::Dynamic)
                && let start @ Held::Struct(_) = self.initial(ty.base)
            {
                values.extend((0..length_of(ty.into())).map(|index| ((field, index), start.clone())));
            }
        }
    }

    fn initial(&mut self, base: Base) -> Held {
        match base {
            Base::Struct(id) if !self.struct_values(id).is_empty() => Held::Struct((*self.struct_values(id)).clone()),
            _ => Held::Zero,
        }
    }

    pub fn class_values(&mut self, id: ClassId) -> Rc<DefaultObject> {
        if let Some(object) = self.known.class_defaults.get(&id) {
            return object.clone();
        }
        let parent = with_stack(|| self.model[id].parent.map(|parent| self.class_values(parent))).unwrap_or_default();
        // A subobject can be of its owner's class, and then has the values so far.
        self.known
            .class_defaults
            .insert(id, Rc::new(DefaultObject { values: parent.values.clone(), subobjects: Vec::new() }));
        let object = Rc::new(with_stack(|| self.new_class_values(id, &parent)));
        self.known.class_defaults.insert(id, object.clone());
        object
    }

    fn new_class_values(&mut self, id: ClassId, parent: &DefaultObject) -> DefaultObject {
        let mut object = self.inherit(id, parent);
        let fields = self.own_fields(id);
        self.start_structs(&fields, &mut object.values);
        let defaults = self.block_of(id, BodyOwner::Class);
        let outer = self.assets.outer_of_subobjects(&self.paths.class(id));
        let mut places: Vec<usize> = Vec::new();
        for Subobject { name, class, outer: holder, span } in &defaults.subobjects {
            let outer = match *holder {
                Holder::Subobject(index) if self.is_ue3() => object.subobjects[places[index]].object.clone(),
                _ => outer.clone(),
            };
            let is_own = self.model[id].origin.role == Role::Project;
            let of_class = if is_own { self.use_class(*class, id, *span) } else { self.paths.class(*class) };
            let made = outer.child_of_class(name.as_str(), &of_class);
            places.push(object.subobjects.iter().position(|copy| copy.object == made).unwrap_or_else(|| {
                let values = self.class_values(*class).values.clone();
                object.subobjects.push(Made { object: made, class: *class, values, archetype: None });
                object.subobjects.len() - 1
            }));
        }
        let ancestors = Vec::from_iter(self.model.lineage(id).skip(1).map(|ancestor| self.class_values(ancestor)));
        let visible = [&object].into_iter().chain(ancestors.iter().map(|it| &**it)).flat_map(|it| &it.subobjects);
        let block = Block {
            class: id,
            objects: places.iter().map(|&place| object.subobjects[place].object.clone()).collect(),
            visible: visible.map(|made| made.object.clone()).collect(),
        };
        for entry in &defaults.entries {
            let values = match entry.holder {
                Holder::Owner => &mut object.values,
                Holder::Subobject(index) => &mut object.subobjects[places[index]].values,
            };
            self.apply(&block, values, &entry.path, &entry.change);
        }
        object
    }

    /// The subobjects that UE3 copies for each subclass: those that some variable leads to.
    pub fn instanced<'o>(&self, object: &'o DefaultObject) -> Vec<&'o Made> {
        let mut found = Vec::<&Made>::new();
        let mut waiting = Vec::from_iter((self.is_ue3() && !object.subobjects.is_empty()).then_some(&object.values));
        while let Some(values) = waiting.pop() {
            move_objects(&mut values.clone(), &mut |target| {
                let is_new = found.iter().all(|made| made.object != *target);
                if let Some(made) = object.subobjects.iter().find(|made| is_new && made.object == *target) {
                    found.push(made);
                    waiting.push(&made.values);
                }
                target.clone()
            });
        }
        object.subobjects.iter().filter(|made| found.iter().any(|it| it.object == made.object)).collect()
    }

    /// In UE3 a class has copies of its parent's subobjects, and its values lead to those.
    fn inherit(&mut self, id: ClassId, parent: &DefaultObject) -> DefaultObject {
        let mut object = DefaultObject { values: parent.values.clone(), subobjects: Vec::new() };
        let Some(parent_class) = self.model[id].parent.filter(|_| self.is_ue3()) else { return object };
        let components = self.instanced(parent);
        let [from, to] = [parent_class, id].map(|class| default_object(&self.paths.class(class)));
        let mut change = |target: &Reference| match components.iter().any(|made| made.object == *target) {
            true => target.moved(&from, &to),
            false => target.clone(),
        };
        move_objects(&mut object.values, &mut change);
        for &made in &components {
            let archetype = Some((made.object.clone(), Rc::new(made.values.clone())));
            let mut copy = Made { object: change(&made.object), archetype, ..made.clone() };
            move_objects(&mut copy.values, &mut change);
            object.subobjects.push(copy);
        }
        object
    }

    fn apply(&mut self, block: &Block, values: &mut Values, path: &[Property], change: &Change) {
        let Some((first, rest)) = path.split_first() else { return };
        let Some((held, ty)) = self.slot(block, values, first) else { return };
        match change {
            _ if !rest.is_empty() => self.apply(block, held.members(), rest, change),
            Change::Set(value) => self.assign(block, held, ty, value),
            Change::Edit(edit, _) => self.edit(block, held.items(), Type::of(ty.base), edit),
        }
    }

    fn slot<'v>(&mut self, block: &Block, values: &'v mut Values, property: &Property) -> Option<(&'v mut Held, Type)> {
        let ty = self.model[property.field].ty.known()?;
        let index = match property.index {
            Some(Index::Key(_)) => unreachable!("no engine has maps"),
            Some(Index::Number(number)) => Some(u32::try_from(number).ok()?),
            Some(Index::EnumValue { value, .. }) => Some(value.into()),
            None => None,
        };
        Some(match (ty.shape, index) {
            (Shape::Dynamic, None) => (values.entry((property.field, 0)).or_default(), ty),
            (Shape::Dynamic, Some(index)) if index as usize >= MAX_LENGTH => {
                let message = format!("in defaults, an array has at most {MAX_LENGTH} elements");
                self.problems.push(self.model.problem(block.class, Code::LimitExceeded, property.span, message));
                return None;
            }
            (Shape::Dynamic, Some(index)) => {
                let items = values.entry((property.field, 0)).or_default().items();
                if items.len() <= index as usize {
                    items.resize(index as usize + 1, self.initial(ty.base));
                }
                (&mut items[index as usize], Type::of(ty.base))
            }
            (_, index) => (values.entry((property.field, index.unwrap_or(0))).or_default(), Type::of(ty.base)),
        })
    }

    fn fresh(&mut self, block: &Block, ty: Type, value: Option<&DefaultValue>) -> Held {
        let mut held = self.initial(ty.base);
        if let Some(value) = value {
            self.assign(block, &mut held, ty, value);
        }
        held
    }

    fn assign(&mut self, block: &Block, held: &mut Held, ty: Type, value: &DefaultValue) {
        match &value.kind {
            DefaultKind::Zero => *held = Held::Zero,
            DefaultKind::Literal(literal) if self.model.has_kind(literal, |kind| handler_of(kind).is_some()) => {
                let message = "the engine's defaults are plain data, so they cannot have a literal with a handler";
                self.problems.push(self.model.problem(block.class, Code::BadConstantKind, value.span, message));
            }
            DefaultKind::Literal(literal) => self.assign_literal(held, ty.base, literal),
            DefaultKind::Object(object) => *held = Held::Plain(Value::Object(self.object(block, object))),
            DefaultKind::Delegate { object, function } => {
                // UE3 binds a delegate with no object to whichever one has it.
                let is_unbound = self.is_ue3() && matches!(object, ObjectRef::Own(Holder::Owner));
                let object = if is_unbound { Reference::NONE } else { self.object(block, object) };
                *held = Held::Plain(Value::Delegate(object, Name::from(&*self.model[*function].name.text)));
            }
            DefaultKind::Struct(members) => {
                for (property, value) in members {
                    if let Some((member, ty)) = self.slot(block, held.members(), property) {
                        with_stack(|| self.assign(block, member, ty, value));
                    }
                }
            }
            DefaultKind::Map(_) | DefaultKind::NewStruct(_) => unreachable!("only the usc dialect has these"),
            DefaultKind::Array(items) => {
                *held =
                    Held::Array(items.iter().map(|item| self.fresh(block, Type::of(ty.base), item.as_ref())).collect());
            }
        }
    }

    fn object(&self, block: &Block, object: &ObjectRef) -> Reference {
        match object {
            ObjectRef::Own(Holder::Owner) => self.assets.outer_of_subobjects(&self.paths.class(block.class)),
            ObjectRef::Own(Holder::Subobject(index)) => block.objects.get(*index).cloned().unwrap_or_default(),
            ObjectRef::Inherited { name, .. } => {
                block.visible.iter().find(|object| object.name().is(name)).cloned().unwrap_or_default()
            }
        }
    }

    fn assign_literal(&mut self, held: &mut Held, base: Base, literal: &Literal) {
        let model = self.model;
        let object = |object| Held::Plain(Value::Object(object));
        *held = match (literal, base) {
            (Literal::None, _) => Held::Zero,
            (Literal::Class(class), _) => object(self.paths.class(*class)),
            (Literal::Enum(id), _) => object(self.paths.enumeration(*id)),
            (Literal::EnumValue(_, value), _) => plain(&Scalar::Byte(*value), base),
            (Literal::Asset(class, path), _) => match self.assets.find(model, *class, path) {
                Lookup::Found(found) | Lookup::Trusted(found) => object(found),
                Lookup::Missing(..) => return,
            },
            (&Literal::Composed(opcode, ref components), _) => {
                return self.assign_composed(held, base, opcode, components);
            }
            (Literal::Constant(constant), Base::Struct(id)) => {
                let parts = model.table.by_opcode(constant.opcode).map_or(&[][..], |kind| kind.layout());
                for (part, scalar) in parts.iter().zip(constant.payload.iter()) {
                    let field = model.symbols.get(part.name()).and_then(|name| model.struct_member(id, name));
                    if let Some((field, base)) = field.and_then(|field| Some((field, model[field].ty.single()?))) {
                        held.members().insert((field, 0), plain(scalar, base));
                    }
                }
                return;
            }
            (Literal::Constant(constant), _) => {
                constant.payload.first().map_or(Held::Zero, |scalar| plain(scalar, base))
            }
        };
    }

    fn assign_composed(&mut self, held: &mut Held, base: Base, opcode: u8, components: &[Literal]) {
        let model = self.model;
        let Some(KindInfo { ty, signature, .. }) = model.kind_info(opcode) else { return };
        for (at, part) in signature.components.iter().enumerate() {
            let (target, base) = match ty.single() {
                Some(Base::Struct(id)) if *ty != part.ty => {
                    let Some(field) = model.symbols.get(&part.name).and_then(|it| model.struct_member(id, it)) else {
                        continue;
                    };
                    (held.members().entry((field, 0)).or_default(), model[field].ty.known().map_or(base, |ty| ty.base))
                }
                _ => (&mut *held, base),
            };
            if signature.repeats && at + 1 == signature.components.len() {
                let mut items = vec![self.initial(base); components.len() - at];
                for (item, component) in items.iter_mut().zip(&components[at..]) {
                    self.assign_literal(item, base, component);
                }
                *target = Held::Array(items);
            } else {
                self.assign_literal(target, base, &components[at]);
            }
        }
    }

    fn edit(&mut self, block: &Block, items: &mut Vec<Held>, ty: Type, edit: &ArrayEdit) {
        match edit {
            ArrayEdit::Add(item) => items.push(self.fresh(block, ty, Some(item))),
            ArrayEdit::Remove(item) => {
                let item = self.fresh(block, ty, Some(item));
                items.retain(|other| !self.are_equal(ty, other, &item));
            }
            ArrayEdit::RemoveIndex(index) => {
                if let Held::Plain(Value::Int(index)) = self.fresh(block, Type::INT, Some(index))
                    && let Some(index) = usize::try_from(index).ok().filter(|&index| index < items.len())
                {
                    items.remove(index);
                }
            }
            ArrayEdit::Replace { old, new } => {
                let old = self.fresh(block, ty, Some(old));
                if let Some(index) = items.iter().position(|other| self.are_equal(ty, other, &old)) {
                    items[index] = self.fresh(block, ty, Some(new));
                }
            }
        }
    }
}

/// A scalar as a value of a type that it converts to.
fn plain(scalar: &Scalar, base: Base) -> Held {
    let number = match *scalar {
        Scalar::Bool(truth) => f64::from(u8::from(truth)),
        Scalar::Byte(byte) => byte.into(),
        Scalar::Int(int) => int.into(),
        Scalar::Float(float) => float.into(),
        _ => 0.0,
    };
    Held::Plain(match (base, scalar) {
        (Base::Bool, _) => Value::Bool(number != 0.0),
        (Base::Byte | Base::Enum(_), _) => Value::Byte(number as i32 as u8),
        (Base::Int, _) => Value::Int(number as i32),
        (Base::Float, _) => Value::Float(number as f32),
        (Base::Name, Scalar::Name(text) | Scalar::String(text)) if !text.is_empty() => {
            Value::Name(text.as_str().into())
        }
        (Base::String, Scalar::Name(text) | Scalar::String(text)) => Value::String(text.clone()),
        (Base::String, _) => Value::String(scalar.to_string()),
        _ => return Held::Zero,
    })
}
