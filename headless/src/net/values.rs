//! Values on their way between two VMs, which share no object.

use crate::Result;
use crate::engine::{Engine, Id};
use usc_runtime::dynamic::{self, Dynamic};
use usc_runtime::network::{Fixture, fixture};
use usc_runtime::{Delegate, Object, Scalar};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// An argument that is left out.
    Omitted,
    Scalar(Scalar),
    /// `None`, or an object that no other machine can have.
    NoObject,
    Actor(Id),
    Fixture(Fixture),
    /// Whatever it was bound to.
    Delegate,
    Array(Vec<Value>),
    Struct(Vec<Value>),
    Map(Vec<(Value, Value)>),
}

impl Value {
    pub fn read(engine: &Engine, value: Dynamic) -> Result<Value> {
        let read = |value| Value::read(engine, value);
        Ok(match value {
            Dynamic::Void => Value::Omitted,
            Dynamic::Scalar(scalar) => Value::Scalar(scalar),
            Dynamic::Object(object) => match engine.id(object) {
                Some(id) => Value::Actor(id),
                None => fixture(engine, object)?.map_or(Value::NoObject, Value::Fixture),
            },
            Dynamic::Delegate(_) => Value::Delegate,
            Dynamic::Array(items) => Value::Array(items.into_iter().map(read).collect::<Result<_>>()?),
            Dynamic::Struct(members) => Value::Struct(members.into_iter().map(read).collect::<Result<_>>()?),
            Dynamic::Map(entries) => Value::Map(
                entries.into_iter().map(|(key, value)| Ok((read(key)?, read(value)?))).collect::<Result<_>>()?,
            ),
            other => return Err(usc_runtime::ScriptError::new(format!("{other:?} cannot be replicated"))),
        })
    }

    pub fn read_variable(engine: &mut Engine, object: Object, name: &str) -> Result<Value> {
        dynamic::get(engine, object, name).and_then(|value| Value::read(engine, value))
    }

    /// Whether any actor in it passes the test.
    pub fn has_actor(&self, test: &impl Fn(Id) -> bool) -> bool {
        match self {
            Value::Actor(id) => test(*id),
            Value::Array(parts) | Value::Struct(parts) => parts.iter().any(|part| part.has_actor(test)),
            Value::Map(entries) => entries.iter().any(|(key, value)| key.has_actor(test) || value.has_actor(test)),
            Value::Omitted | Value::Scalar(_) | Value::NoObject | Value::Fixture(_) | Value::Delegate => false,
        }
    }

    /// With each actor's number on the other machine. One that has none there becomes `None`.
    pub fn renumbered(mut self, number_there: &impl Fn(Id) -> Option<Id>) -> Value {
        self.renumber(number_there);
        self
    }

    fn renumber(&mut self, number_there: &impl Fn(Id) -> Option<Id>) {
        match self {
            Value::Actor(id) => *self = number_there(*id).map_or(Value::NoObject, Value::Actor),
            Value::Array(parts) | Value::Struct(parts) => {
                for part in parts {
                    part.renumber(number_there);
                }
            }
            Value::Map(entries) => {
                for part in entries.iter_mut().flat_map(|(key, value)| [key, value]) {
                    part.renumber(number_there);
                }
            }
            Value::Omitted | Value::Scalar(_) | Value::NoObject | Value::Fixture(_) | Value::Delegate => {}
        }
    }

    /// The numbers of its actors must be this machine's.
    pub fn make(&self, engine: &mut Engine) -> Result<Dynamic> {
        let mut make_all = |parts: &[Value]| parts.iter().map(|part| part.make(engine)).collect::<Result<_>>();
        Ok(match self {
            Value::Omitted => Dynamic::Void,
            Value::Scalar(scalar) => Dynamic::Scalar(scalar.clone()),
            Value::NoObject => Dynamic::Object(Object::NONE),
            Value::Delegate => Dynamic::Delegate(Delegate::default()),
            Value::Array(items) => Dynamic::Array(make_all(items)?),
            Value::Struct(members) => Dynamic::Struct(make_all(members)?),
            Value::Actor(id) => Dynamic::Object(engine.find_actor(*id)),
            Value::Fixture(Fixture::Declared(path)) => Dynamic::Object(engine.find_object(path)?),
            Value::Fixture(Fixture::Asset(class, path)) => Dynamic::Object(engine.blank_asset(*class, path)?),
            Value::Map(entries) => {
                let make = |(key, value): &(Value, Value)| Ok((key.make(engine)?, value.make(engine)?));
                Dynamic::Map(entries.iter().map(make).collect::<Result<_>>()?)
            }
        })
    }
}
