//! How the Rust side of a native describes a type, and how that is matched with a script's type.

use crate::package::{Base, ClassId, Owner, Shape, Type};
use crate::schema::Schema;

/// A script type as Rust code names it, with no package at hand.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    Bool,
    /// Enums are bytes too.
    Byte,
    Int,
    Float,
    String,
    Name,
    /// Any object, interface or class.
    Object,
    Class,
    Array(&'static Pattern),
    /// Any struct with exactly these members, in any order.
    Struct(&'static [(&'static str, Pattern)]),
}

/// A pattern matched with a type: where each part lies, and what may be stored there.
#[derive(Clone, Debug)]
pub(crate) enum Plan {
    Bool,
    Byte,
    Int,
    Float,
    String,
    Name,
    Object(ClassId),
    Class(ClassId),
    Array(Base, Box<Plan>),
    /// The members' offsets, in the pattern's order.
    Struct(Vec<(u32, Plan)>),
}

impl Pattern {
    pub(crate) fn plan(self, schema: &Schema, ty: Type) -> Option<Plan> {
        if let (Pattern::Array(element), Shape::Dynamic) = (self, ty.shape) {
            return Some(Plan::Array(ty.base, Box::new(element.plan(schema, Type::of(ty.base))?)));
        }
        Some(match (self, ty.erased().single()?) {
            (Pattern::Bool, Base::Bool) => Plan::Bool,
            (Pattern::Byte, Base::Byte) => Plan::Byte,
            (Pattern::Int, Base::Int) => Plan::Int,
            (Pattern::Float, Base::Float) => Plan::Float,
            (Pattern::String, Base::String) => Plan::String,
            (Pattern::Name, Base::Name) => Plan::Name,
            (Pattern::Object, Base::Object(class)) => Plan::Object(class),
            (Pattern::Object | Pattern::Class, Base::Class(limit)) => Plan::Class(limit),
            (Pattern::Struct(members), Base::Struct(id)) => {
                let owner = Owner::Struct(id);
                if schema.all_fields(owner).count() != members.len() {
                    return None;
                }
                let member = |&(name, pattern): &(&str, Pattern)| {
                    let field = schema.field_named(owner, name)?;
                    Some((schema.layouts.offset(field), pattern.plan(schema, schema.package[field].ty)?))
                };
                Plan::Struct(members.iter().map(member).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }
}
