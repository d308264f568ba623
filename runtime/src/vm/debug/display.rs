//! A value on one line, and its fingerprint.

use super::keys::ObjectKey;
use crate::heap::{ObjectFlags, ObjectRef, ValueRef};
use crate::package::{Base, Shape, Type};
use crate::vm::exec::Machine;
use crate::vm::parts::Parts;
use crate::vm::values::to_text;
use std::hash::{DefaultHasher, Hash, Hasher};
use usc_format::value_text::escape;

/// A struct, an array or a map stops listing its parts once its text is this long.
const MAX_LINE_BYTES: usize = 100;
/// Of a string that stands alone, and of one that is a part of something.
const MAX_CHARACTERS: [usize; 2] = [10_000, 40];

pub(super) struct Printer {
    /// The type, the keyword and the components of the constant kinds whose literals only fill members.
    kinds: Vec<(Type, String, Vec<String>)>,
}

impl Printer {
    pub fn new(machine: &Machine) -> Printer {
        Printer { kinds: machine.plain_kinds() }
    }

    pub fn text(&self, parts: &Parts, value: ValueRef) -> String {
        let mut line = Line { printer: self, parts, text: String::new() };
        line.value(value, false);
        line.text
    }
}

struct Line<'a> {
    printer: &'a Printer,
    parts: &'a Parts,
    text: String,
}

impl Line<'_> {
    fn value(&mut self, value: ValueRef, is_part: bool) {
        let text = match (value.ty().shape, value.ty().base) {
            (Shape::Dynamic | Shape::Fixed(_), _) => {
                return self.list(["[", "]"], value.elements().iter(), |line, element| line.value(element, true));
            }
            (_, Base::Map(_)) => {
                return self.list(["{", "}"], value.entries(), |line, (key, value)| {
                    line.value(key, true);
                    line.text.push_str(": ");
                    line.value(value, true);
                });
            }
            (_, Base::Struct(_)) => return self.structure(value),
            (_, Base::Float) => format!("{:?}", value.float()),
            (_, Base::Double) => format!("{:?}", value.double()),
            (_, Base::Name) => format!("'{}'", self.parts.names.text(value.name())),
            (_, Base::String) => {
                let most = MAX_CHARACTERS[usize::from(is_part)];
                let codes = value.text().chars().codes().take(most);
                let text = String::from_iter(codes.map(|it| char::from_u32(it).unwrap_or(char::REPLACEMENT_CHARACTER)));
                format!("\"{}\"{}", escape(&text), if value.text().len() as usize > most { "..." } else { "" })
            }
            (_, Base::Object(_) | Base::Class(_)) if let Some(object) = value.object() => {
                object_text(self.parts, object)
            }
            _ => to_text(&self.parts.names, value),
        };
        self.text.push_str(&text);
    }

    /// As the literal of its constant kind, if that says all of it.
    fn structure(&mut self, value: ValueRef) {
        let package = &value.heap().schema().package;
        let name_of = |field| &package[package[field as crate::package::FieldId].name];
        let member = |name: &String| value.members().fields().find(|it| name_of(it.0).eq_ignore_ascii_case(name));
        for (_, keyword, components) in self.printer.kinds.iter().filter(|kind| kind.0 == value.ty()) {
            let members = Vec::from_iter(components.iter().filter_map(member).map(|(_, member)| member));
            if members.len() == value.members().len() && members.iter().all(|it| it.ty().shape == Shape::Single) {
                self.text.push_str(keyword);
                return self.list(["(", ")"], members.into_iter(), |line, member| line.value(member, true));
            }
        }
        self.list(["(", ")"], value.members().fields(), |line, (field, member)| {
            line.text.extend([name_of(field), "="]);
            line.value(member, true);
        });
    }

    fn list<T>(&mut self, [open, close]: [&str; 2], items: impl Iterator<Item = T>, write: impl Fn(&mut Self, T)) {
        self.text.push_str(open);
        for (index, item) in items.enumerate() {
            self.text.push_str(if index > 0 { ", " } else { "" });
            if self.text.len() > MAX_LINE_BYTES {
                self.text.push_str("...");
                break;
            }
            write(self, item);
        }
        self.text.push_str(close);
    }
}

pub(super) fn object_text(parts: &Parts, object: ObjectRef) -> String {
    let name = parts.names.of_object(object);
    match object.as_class() {
        Some(_) => format!("class'{name}'"),
        None if object.is(ObjectFlags::DESTROYED) => format!("{name} (destroyed)"),
        None => name.into_owned(),
    }
}

pub(super) fn fingerprint(parts: &Parts, whole: ValueRef) -> u64 {
    let mut hasher = DefaultHasher::new();
    let (mut next, mut pending) = (Some(whole), Vec::new());
    while let Some(value) = next.take().or_else(|| pending.pop()) {
        let key = |object| ObjectKey::of(parts, object);
        match (value.ty().shape, value.ty().base) {
            (Shape::Dynamic | Shape::Fixed(_), _) | (_, Base::Array(_)) => {
                value.elements().len().hash(&mut hasher);
                pending.extend(value.elements().iter());
            }
            (_, Base::Map(_)) => {
                value.length().hash(&mut hasher);
                pending.extend(value.entries().flat_map(<[_; 2]>::from));
            }
            (_, Base::Struct(_)) => pending.extend(value.members().iter()),
            (_, Base::Bool) => value.bool().hash(&mut hasher),
            (_, Base::Byte | Base::Enum(_)) => value.byte().hash(&mut hasher),
            (_, Base::Int) => value.int().hash(&mut hasher),
            (_, Base::Float) => value.float().to_bits().hash(&mut hasher),
            (_, Base::Int64) => value.int64().hash(&mut hasher),
            (_, Base::Double) => value.double().to_bits().hash(&mut hasher),
            (_, Base::Name) => parts.names.text(value.name()).hash(&mut hasher),
            (_, Base::String) => value.text().chars().to_str().hash(&mut hasher),
            (_, Base::Object(_) | Base::Class(_)) => value.object().map(key).hash(&mut hasher),
            (_, Base::Delegate(_)) => value.delegate().map(|it| (key(it.object), it.function)).hash(&mut hasher),
        }
    }
    hasher.finish()
}
