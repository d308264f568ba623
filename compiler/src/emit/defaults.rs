//! Writes default values as the assignments that set them.

use super::bodies::{Emitter, Temporary, known};
use crate::limits::with_stack;
use crate::model::Literal;
use crate::typed::*;
use usc_format::Scalar;
use usc_format::bytecode::Op;
use usc_format::package::{Base, ClassId, FieldId, Owner, Shape, Type};

/// An object or a struct that one opcode gives.
#[derive(Clone, Copy)]
struct Root {
    op: Op,
    anchor: u32,
}

impl From<Temporary> for Root {
    fn from(temporary: Temporary) -> Root {
        Root { op: Op::Local(temporary.variable), anchor: temporary.anchor }
    }
}

/// What is assigned. Each assignment writes all of the way to it again.
#[derive(Clone)]
struct Destination<'v> {
    root: Root,
    /// That of the root, if it is a temporary that is itself given a value.
    root_type: Option<Type>,
    /// Each with its anchor.
    steps: Vec<(Step<'v>, u32)>,
}

#[derive(Clone, Copy)]
enum Step<'v> {
    Key(Prepared<'v>),
    Field(FieldId),
    Element(Index),
}

impl<'v> Destination<'v> {
    fn new(root: Root) -> Destination<'v> {
        Destination { root, root_type: None, steps: Vec::new() }
    }

    fn then(&self, step: Step<'v>, anchor: u32) -> Destination<'v> {
        let mut next = self.clone();
        next.steps.push((step, anchor));
        next
    }

    fn anchor(&self) -> u32 {
        self.steps.last().map_or(self.root.anchor, |&(_, anchor)| anchor)
    }
}

/// A value that is now one expression, since any statements that it needs are written.
#[derive(Clone, Copy)]
enum Prepared<'v> {
    Zero(Type, u32),
    Literal(&'v Literal, Type, u32),
    Variable(Root),
    Delegate(Op, Root, u32),
}

struct DefaultsEmitter<'e, 'a, 'v> {
    keys: &'v [DefaultValue],
    emitter: &'e mut Emitter<'a>,
    owner: Root,
    subobjects: Vec<Root>,
}

impl Emitter<'_> {
    /// The opcode `owner` gives the class's default object, or the struct.
    pub fn defaults(&mut self, defaults: &Defaults, owner: Op, anchor: u32) {
        let mut writer = DefaultsEmitter {
            keys: &defaults.keys,
            emitter: self,
            owner: Root { op: owner, anchor },
            subobjects: Vec::new(),
        };
        // A value can name a subobject that comes later, so all are made first.
        for Subobject { name, class, outer, span } in &defaults.subobjects {
            let made = writer.subobject(*class, name, *outer, span.start);
            writer.subobjects.push(made);
        }
        for entry in &defaults.entries {
            let holder = Destination::new(writer.root_of(entry.holder));
            let destination = entry.path.iter().fold(holder, |holder, property| writer.property(&holder, property));
            match &entry.change {
                Change::Set(value) => writer.assign(&destination, value),
                Change::Edit(edit, span) => writer.edit(&destination, edit, span.start),
            }
        }
    }
}

impl<'v> DefaultsEmitter<'_, '_, 'v> {
    fn root_of(&self, holder: Holder) -> Root {
        match holder {
            Holder::Owner => self.owner,
            Holder::Subobject(index) => self.subobjects[index],
        }
    }

    fn root(&mut self, root: Root) {
        self.emitter.op(root.op, root.anchor);
    }

    fn subobject(&mut self, class: ClassId, name: &str, outer: Holder, anchor: u32) -> Root {
        let name = self.emitter.name(name, anchor);
        let object = self.emitter.temporary(Type::of(Base::Object(class)), anchor);
        self.emitter.start_store(object);
        self.emitter.op(Op::Subobject(class, name), anchor);
        self.root(self.root_of(outer));
        object.into()
    }

    fn property(&mut self, holder: &Destination<'v>, property: &Property) -> Destination<'v> {
        let anchor = property.span.start;
        let whole = holder.then(Step::Field(property.field), anchor);
        match property.index {
            Some(Index::Key(index)) => self.entry(&whole, &self.keys[index]),
            Some(index) => whole.then(Step::Element(index), anchor),
            None => whole,
        }
    }

    fn entry(&mut self, map: &Destination<'v>, key: &'v DefaultValue) -> Destination<'v> {
        let ty = self.type_of(map).map().expect("only a map has keys");
        map.then(Step::Key(self.prepare(key, ty.key())), key.span.start)
    }

    fn type_of(&self, destination: &Destination) -> Type {
        let ty = destination.steps.iter().fold(destination.root_type, |whole, &(step, _)| match step {
            Step::Field(field) => Some(known(self.emitter.model[field].ty)),
            Step::Element(_) => whole?.element(),
            Step::Key(_) => Some(whole?.map()?.value()),
        });
        ty.expect("the way to a default value starts with a variable, a member or a temporary")
    }

    fn destination(&mut self, destination: &Destination) {
        let is_running_object = destination.root.op == Op::SelfObject;
        for &(step, anchor) in destination.steps.iter().rev() {
            let op = match step {
                Step::Element(_) | Step::Key(_) => Op::Element,
                Step::Field(field) => match self.emitter.model[field].owner {
                    Owner::Struct(_) => Op::Member(field),
                    Owner::Class(_) if is_running_object => Op::Field(field),
                    Owner::Class(_) => Op::FieldOf(field),
                },
            };
            self.emitter.op(op, anchor);
        }
        if !is_running_object {
            self.root(destination.root);
        }
        for &(step, anchor) in &destination.steps {
            match step {
                Step::Element(index) => self.index(index, anchor),
                Step::Key(key) => self.value(key),
                Step::Field(_) => {}
            }
        }
    }

    fn index(&mut self, index: Index, anchor: u32) {
        let model = self.emitter.model;
        match index {
            // A patch can renumber a game's enum, so a mod keeps such an index by its name.
            Index::EnumValue { id, value, span } if model[model[id].class].is_imported() => {
                self.emitter.op(Op::Convert(Type::INT), span.start);
                self.emitter.op(Op::EnumValue(id, value), span.start);
            }
            Index::EnumValue { value, .. } => self.emitter.scalar(Scalar::Int(value.into()), anchor),
            Index::Key(_) => unreachable!("a key is a step of its own"),
            Index::Number(number) => self.emitter.scalar(Scalar::Int(number), anchor),
        }
    }

    fn assign(&mut self, destination: &Destination<'v>, value: &'v DefaultValue) {
        match &value.kind {
            DefaultKind::Array(elements) => self.replace_array(destination, elements),
            // With no member to set, an element must still come to exist.
            DefaultKind::Struct(members) if members.is_empty() && is_element(destination) => {
                self.store_new(destination);
            }
            DefaultKind::Map(entries) => self.replace_map(destination, entries),
            DefaultKind::Struct(members) => self.assign_members(destination, members),
            DefaultKind::NewStruct(members) => {
                self.store_new(destination);
                self.assign_members(destination, members);
            }
            _ => {
                let value = self.prepare(value, self.type_of(destination));
                self.store(destination, value);
            }
        }
    }

    fn assign_members(&mut self, destination: &Destination<'v>, members: &'v [(Property, DefaultValue)]) {
        for (property, value) in members {
            let member = self.property(destination, property);
            with_stack(|| self.assign(&member, value));
        }
    }

    fn store(&mut self, destination: &Destination, value: Prepared<'_>) {
        self.emitter.op(Op::Let, destination.anchor());
        self.destination(destination);
        self.value(value);
    }

    /// Stores what a new variable has.
    fn store_new(&mut self, destination: &Destination) {
        let fresh = self.emitter.temporary(self.type_of(destination), destination.anchor());
        self.store(destination, Prepared::Variable(fresh.into()));
    }

    fn replace_map(&mut self, map: &Destination<'v>, entries: &'v [(DefaultValue, Option<DefaultValue>)]) {
        self.store(map, Prepared::Zero(self.type_of(map), map.anchor()));
        for (key, value) in entries {
            let entry = self.entry(map, key);
            match value {
                Some(value) => self.assign(&entry, value),
                None => self.store_new(&entry),
            }
        }
    }

    fn set_length(&mut self, array: &Destination, length: usize) {
        self.emitter.op(Op::SetLength, array.anchor());
        self.destination(array);
        self.emitter.scalar(Scalar::Int(length as i32), array.anchor());
    }

    fn replace_array(&mut self, array: &Destination<'v>, elements: &'v [Option<DefaultValue>]) {
        if matches!(self.type_of(array).shape, Shape::Fixed(_)) {
            self.store_new(array);
        } else {
            self.set_length(array, 0);
            if !elements.is_empty() {
                self.set_length(array, elements.len());
            }
        }
        for (index, element) in (0..).zip(elements) {
            if let Some(value) = element {
                self.assign(&array.then(Step::Element(Index::Number(index)), array.anchor()), value);
            }
        }
    }

    fn edit(&mut self, array: &Destination, edit: &'v ArrayEdit, anchor: u32) {
        let element = Type::of(self.type_of(array).base);
        match edit {
            ArrayEdit::Add(item) => {
                let item = self.prepare(item, element);
                self.on_array(Op::AddItem, array, item, anchor);
            }
            ArrayEdit::Remove(item) => {
                let item = self.prepare(item, element);
                self.on_array(Op::RemoveItem, array, item, anchor);
            }
            ArrayEdit::RemoveIndex(index) => {
                let index = self.prepare(index, Type::INT);
                self.on_array(Op::Remove, array, index, anchor);
                self.emitter.scalar(Scalar::Int(1), anchor);
            }
            ArrayEdit::Replace { old, new } => {
                let old = self.prepare(old, element);
                let new = self.prepare(new, element);
                self.emitter.op(Op::Let, anchor);
                self.emitter.op(Op::Element, anchor);
                self.destination(array);
                self.on_array(Op::Find, array, old, anchor);
                self.value(new);
            }
        }
    }

    fn on_array(&mut self, op: Op, array: &Destination, argument: Prepared<'_>, anchor: u32) {
        self.emitter.op(op, anchor);
        self.destination(array);
        self.value(argument);
    }

    fn prepare(&mut self, value: &'v DefaultValue, ty: Type) -> Prepared<'v> {
        let anchor = value.span.start;
        match &value.kind {
            DefaultKind::Zero => Prepared::Zero(ty, anchor),
            DefaultKind::Literal(literal) => Prepared::Literal(literal, ty, anchor),
            DefaultKind::Object(object) => Prepared::Variable(self.object(object, anchor)),
            DefaultKind::Delegate { object, function } => {
                Prepared::Delegate(Op::MakeDelegate(*function), self.object(object, anchor), anchor)
            }
            DefaultKind::Struct(members) | DefaultKind::NewStruct(members) => {
                let built = self.emitter.temporary(ty, anchor).into();
                self.assign_members(&Destination::new(built), members);
                Prepared::Variable(built)
            }
            DefaultKind::Array(_) | DefaultKind::Map(_) => {
                let built = self.emitter.temporary(ty, anchor).into();
                self.assign(&Destination { root_type: Some(ty), ..Destination::new(built) }, value);
                Prepared::Variable(built)
            }
        }
    }

    fn object(&mut self, object: &ObjectRef, anchor: u32) -> Root {
        match object {
            ObjectRef::Own(holder) => self.root_of(*holder),
            ObjectRef::Inherited { name, class } => self.subobject(*class, name, Holder::Owner, anchor),
        }
    }

    fn value(&mut self, value: Prepared<'_>) {
        match value {
            Prepared::Zero(ty, anchor) => self.emitter.op(Op::Zero(ty), anchor),
            Prepared::Literal(literal, ty, anchor) => {
                self.emitter.start_implied_conversion(known(self.emitter.model.type_of_literal(literal)), ty, anchor);
                self.emitter.literal(literal, anchor);
            }
            Prepared::Variable(root) => self.root(root),
            Prepared::Delegate(op, object, anchor) => {
                self.emitter.op(op, anchor);
                self.root(object);
            }
        }
    }
}

fn is_element(destination: &Destination) -> bool {
    matches!(destination.steps.last(), Some((Step::Element(_) | Step::Key(_), _)))
}
