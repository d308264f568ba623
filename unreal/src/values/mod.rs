//! The values of variables, as defaults and other objects save them.

mod read;
mod write;

use crate::objects::PropertyKind;
use crate::reference::{Name, Reference};
use std::fmt;

/// A variable's value, or that of one element of a static array.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub name: Name,
    pub index: u32,
    pub value: Value,
}

impl Tag {
    pub fn new(name: impl Into<Name>, value: Value) -> Tag {
        Tag { name: name.into(), index: 0, value }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Byte(u8),
    /// Only UE3 saves an enum's value by its name.
    Enum {
        enumeration: Name,
        value: Name,
    },
    Bool(bool),
    Int(i32),
    Float(f32),
    Name(Name),
    String(String),
    /// Or a class.
    Object(Reference),
    Interface(Reference),
    Delegate(Reference, Name),
    Array(Vec<Value>),
    /// One that is not tagged has all its members, in the engine's order.
    Struct {
        name: Name,
        is_tagged: bool,
        members: Vec<Tag>,
    },
    /// The size of a value whose type is declared in a package that is not at hand. It cannot be written.
    Unread(usize),
}

/// Before UE3, the number of each type in a tag.
const TAG_TYPES: [(u8, PropertyKind); 11] = [
    (1, PropertyKind::Byte),
    (2, PropertyKind::Int),
    (3, PropertyKind::Bool),
    (4, PropertyKind::Float),
    (5, PropertyKind::Object),
    (6, PropertyKind::Name),
    (7, PropertyKind::Delegate),
    (8, PropertyKind::Class),
    (9, PropertyKind::Array),
    (10, PropertyKind::Struct),
    (13, PropertyKind::Str),
];

/// Before UE3, the sizes that a tag's first byte can state. Any other follows in one, two or four bytes.
const TAG_SIZES: [usize; 5] = [1, 2, 4, 12, 16];

impl Value {
    pub(crate) fn can_be_written(&self) -> bool {
        match self {
            Value::Array(items) => items.iter().all(Value::can_be_written),
            Value::Struct { members, .. } => members.iter().all(|member| member.value.can_be_written()),
            other => !matches!(other, Value::Unread(_)),
        }
    }

    /// Changes each object that it names.
    pub fn map_objects(&mut self, change: &mut dyn FnMut(&Reference) -> Reference) {
        match self {
            Value::Object(object) | Value::Interface(object) | Value::Delegate(object, _) => *object = change(object),
            Value::Array(items) => {
                for item in items {
                    item.map_objects(change);
                }
            }
            Value::Struct { members, .. } => {
                for member in members {
                    member.value.map_objects(change);
                }
            }
            _ => {}
        }
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            0 => write!(f, "{}={}", self.name, self.value),
            index => write!(f, "{}({index})={}", self.name, self.value),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list(f: &mut fmt::Formatter<'_>, items: &[impl fmt::Display]) -> fmt::Result {
            f.write_str("(")?;
            for (index, item) in items.iter().enumerate() {
                write!(f, "{}{item}", if index == 0 { "" } else { "," })?;
            }
            f.write_str(")")
        }
        match self {
            Value::Byte(byte) => write!(f, "{byte}"),
            Value::Enum { value, .. } => write!(f, "{value}"),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::Int(int) => write!(f, "{int}"),
            Value::Float(float) => write!(f, "{float:?}"),
            Value::Name(name) => write!(f, "{name:?}"),
            Value::String(text) => write!(f, "{text:?}"),
            Value::Object(object) | Value::Interface(object) => write!(f, "{object:?}"),
            Value::Delegate(object, function) if object.is_none() => write!(f, "{function}"),
            Value::Delegate(object, function) => write!(f, "{object}.{function}"),
            Value::Array(items) => list(f, items),
            Value::Struct { members, .. } => list(f, members),
            Value::Unread(size) => write!(f, "<{size} bytes>"),
        }
    }
}
