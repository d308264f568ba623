//! How the Rust side of a native describes a type, and how that is matched with a script's type.

use crate::package::{Base, Owner, Shape, Type};
use crate::schema::Schema;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// A script type as Rust code names it, with no package at hand.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum Pattern {
    Bool,
    /// Enums are bytes too.
    Byte,
    Int,
    Float,
    Int64,
    Double,
    String,
    Name,
    /// Any object, interface or class.
    Object,
    Class,
    Delegate,
    /// A type that a C host has only named: the script's struct or enum of that name, or else as `Object`.
    Named(Nested<str>),
    /// A dynamic array, or a static one of any length.
    Array(Nested<Pattern>),
    Fixed(Nested<Pattern>, u32),
    /// The key and the value.
    Map(Nested<[Pattern; 2]>),
    /// Any enum with exactly these values, in any order. A script's value may have a prefix, such as `MOOD_`.
    Enum(Nested<str>, Nested<[Nested<str>]>),
    /// Any struct with exactly these members, in any order. The name is only for declarations.
    Struct(Nested<str>, Nested<[(Nested<str>, Pattern)]>),
}

/// Something inside a [`Pattern`]. That of a Rust type is a constant, and a C host makes its own as it runs.
#[doc(hidden)]
#[derive(Debug)]
pub enum Nested<T: ?Sized + 'static> {
    Constant(&'static T),
    Owned(Arc<T>),
}

impl<T: ?Sized> Clone for Nested<T> {
    fn clone(&self) -> Nested<T> {
        match self {
            Nested::Constant(value) => Nested::Constant(value),
            Nested::Owned(value) => Nested::Owned(Arc::clone(value)),
        }
    }
}

impl<T: ?Sized> Deref for Nested<T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Nested::Constant(value) => value,
            Nested::Owned(value) => value,
        }
    }
}

impl<T: ?Sized + fmt::Display> fmt::Display for Nested<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

/// A pattern matched with a type: which of the type's parts each of its own is.
#[derive(Clone, Debug)]
pub(crate) enum Plan {
    Bool,
    Byte,
    Int,
    Float,
    Int64,
    Double,
    String,
    Name,
    /// Or a class.
    Object,
    Delegate,
    Array(Box<Plan>),
    Fixed(Box<Plan>),
    Map(Box<[Plan; 2]>),
    /// The script's number for each of the pattern's values.
    Enum(Vec<u8>),
    /// For each of the pattern's members, its position among the struct's.
    Struct(Vec<(usize, Plan)>),
}

/// The Rust types of a call, matched with a script function's.
#[derive(Clone, Debug, Default)]
pub(crate) struct CallPlan {
    pub arguments: Vec<Plan>,
    pub result: Option<Plan>,
}

impl Pattern {
    pub(crate) fn plan(&self, schema: &Schema, ty: Type) -> Option<Plan> {
        if let Pattern::Named(name) = self {
            let is_declared = matches!(ty.single(), Some(Base::Struct(_) | Base::Enum(_)))
                && schema.package.type_name(ty).eq_ignore_ascii_case(name);
            return if is_declared { Plan::whole(schema, ty) } else { Pattern::Object.plan(schema, ty) };
        }
        if let (Pattern::Array(element), Shape::Dynamic) = (self, ty.shape) {
            return Some(Plan::Array(Box::new(element.plan(schema, Type::of(ty.base))?)));
        }
        if let (Pattern::Array(element) | Pattern::Fixed(element, _), Shape::Fixed(length)) = (self, ty.shape) {
            let fits = !matches!(self, Pattern::Fixed(_, wanted) if *wanted != length);
            return Some(Plan::Fixed(Box::new(element.plan(schema, Type::of(ty.base)).filter(|_| fits)?)));
        }
        if let (Pattern::Enum(_, wanted), Some(Base::Enum(id))) = (self, ty.single()) {
            return enum_plan(
                &Vec::from_iter(wanted.iter().map(Deref::deref)),
                Vec::from_iter(schema.package.enum_values(id).map(|(number, name)| (number, &schema.package[name]))),
            );
        }
        Some(match (self, ty.erased().single()?) {
            (Pattern::Bool, Base::Bool) => Plan::Bool,
            (Pattern::Byte, Base::Byte) => Plan::Byte,
            (Pattern::Int, Base::Int) => Plan::Int,
            // Rust takes a bare `1.5` for an `f64`, and hosts have always passed such literals as floats.
            (Pattern::Float | Pattern::Double, Base::Float) => Plan::Float,
            (Pattern::Int64, Base::Int64) => Plan::Int64,
            (Pattern::Double, Base::Double) => Plan::Double,
            (Pattern::String, Base::String) => Plan::String,
            (Pattern::Name, Base::Name) => Plan::Name,
            (Pattern::Object, Base::Object(_) | Base::Class(_)) | (Pattern::Class, Base::Class(_)) => Plan::Object,
            (Pattern::Delegate, Base::Delegate(_)) => Plan::Delegate,
            (Pattern::Map(parts), Base::Map(map)) => {
                Plan::Map(Box::new([parts[0].plan(schema, map.key())?, parts[1].plan(schema, map.value())?]))
            }
            (Pattern::Struct(_, members), Base::Struct(id)) => {
                let owner = Owner::Struct(id);
                let fields = Vec::from_iter(schema.all_fields(owner));
                if fields.len() != members.len() {
                    return None;
                }
                let member = |(name, pattern): &(Nested<str>, Pattern)| {
                    let field = schema.field_named(owner, name)?;
                    let position = fields.iter().position(|&other| other == field)?;
                    Some((position, pattern.plan(schema, schema.package[field].ty)?))
                };
                let members: Vec<_> = members.iter().map(member).collect::<Option<_>>()?;
                let is_repeated =
                    |(at, member): (usize, &(usize, Plan))| members[..at].iter().any(|it| it.0 == member.0);
                if members.iter().enumerate().any(is_repeated) {
                    return None;
                }
                Plan::Struct(members)
            }
            _ => return None,
        })
    }
}

/// A struct can hold itself through an array, so its plan needs an end.
const MAX_PLAN_PARTS: u32 = 512;

impl Plan {
    /// For a host that takes the type as the script has it.
    pub fn whole(schema: &Schema, ty: Type) -> Option<Plan> {
        Plan::within(schema, ty, &mut { MAX_PLAN_PARTS })
    }

    fn within(schema: &Schema, ty: Type, parts_left: &mut u32) -> Option<Plan> {
        *parts_left = parts_left.checked_sub(1)?;
        if ty.shape == Shape::Dynamic {
            return Some(Plan::Array(Box::new(Plan::within(schema, Type::of(ty.base), parts_left)?)));
        }
        if let Shape::Fixed(_) = ty.shape {
            return Some(Plan::Fixed(Box::new(Plan::within(schema, Type::of(ty.base), parts_left)?)));
        }
        if let Some(map) = ty.map() {
            let key = Plan::within(schema, map.key(), parts_left)?;
            return Some(Plan::Map(Box::new([key, Plan::within(schema, map.value(), parts_left)?])));
        }
        let Base::Struct(id) = ty.single()? else {
            use Pattern::{Bool, Byte, Delegate, Double, Float, Int, Int64, Name, Object, String};
            return [Bool, Byte, Int, Float, Int64, Double, String, Name, Object, Delegate]
                .iter()
                .find_map(|it| it.plan(schema, ty));
        };
        let mut members = Vec::new();
        for (position, field) in schema.all_fields(Owner::Struct(id)).enumerate() {
            members.push((position, Plan::within(schema, schema.package[field].ty, parts_left)?));
        }
        Some(Plan::Struct(members))
    }
}

fn enum_plan(wanted: &[&str], mut declared: Vec<(u8, &str)>) -> Option<Plan> {
    declared.pop_if(|(_, last)| last.ends_with("_MAX") && !wanted.contains(last));
    let number = |name: &&str| {
        let unprefixed = |value: &str| value.split_once('_').is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(name));
        let found = declared.iter().find(|(_, value)| value.eq_ignore_ascii_case(name));
        Some(found.or_else(|| declared.iter().find(|(_, value)| unprefixed(value)))?.0)
    };
    wanted.iter().map(number).collect::<Option<_>>().filter(|_| wanted.len() == declared.len()).map(Plan::Enum)
}

/// The type as a script writes it.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Pattern::Bool => "bool",
            Pattern::Byte => "byte",
            Pattern::Int => "int",
            Pattern::Float => "float",
            Pattern::Int64 => "int64",
            Pattern::Double => "double",
            Pattern::String => "string",
            Pattern::Name => "name",
            Pattern::Object => "Object",
            Pattern::Class => "class",
            Pattern::Delegate => "delegate",
            Pattern::Fixed(element, length) => return write!(f, "{element}[{length}]"),
            Pattern::Array(element) => return write!(f, "array<{element}>"),
            Pattern::Map(parts) => return write!(f, "map<{}, {}>", parts[0], parts[1]),
            Pattern::Named(name) | Pattern::Enum(name, _) | Pattern::Struct(name, _) => name,
        })
    }
}
