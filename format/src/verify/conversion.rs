//! The conversions that the `Convert` opcode can make.

#![expect(missing_docs, reason = "a variant has a comment only where its name does not say all")]

use crate::package::{Base, Owner, StructId, Type};
use crate::schema::Schema;

/// The two structs that the language itself converts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Triple {
    Vector,
    Rotator,
}

impl Triple {
    /// A game declares these structs itself, so they are known by name and members. `Plane` extends `Vector`.
    pub fn of(schema: &Schema, id: StructId) -> Option<Triple> {
        let package = &schema.package;
        let first = package.struct_lineage(id).last()?;
        let is = |name: &str, member: Type| {
            let types = schema.members.fields(Owner::Struct(first)).iter().map(|&field| package[field].ty);
            package[package[first].name].eq_ignore_ascii_case(name) && types.eq([member; 3])
        };
        let vector = is("Vector", Type::FLOAT).then_some(Triple::Vector);
        vector.or_else(|| is("Rotator", Type::INT).then_some(Triple::Rotator))
    }
}

/// What it takes to turn a value of one type into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// The first words of the value are the result: a widened byte or bool, or the base of a struct.
    Prefix,
    IntToByte,
    IntToFloat,
    FloatToInt,
    FloatToByte,
    /// Any one-word value other than a float.
    WordToBool,
    FloatToBool,
    PointerToBool,
    /// Between two numbers, or a number and a bool, of which at least one has 64 bits.
    Wide {
        from: Base,
        to: Base,
    },
    TripleToBool(Triple),
    /// From the other triple.
    ToTriple(Triple),
    ToString(Base),
    FromString(Base),
}

impl Conversion {
    /// The conversion, if the language has one.
    pub fn between(schema: &Schema, from: Type, to: Type) -> Option<Conversion> {
        use Base::*;
        let from = from.single()?;
        let to = to.erased().single()?;
        let triple = |id| Triple::of(schema, id);
        let exact_triple = |id| triple(id).filter(|_| schema.layouts.of(Struct(id)).words == 3);
        Some(match (from, to) {
            _ if from == to => Conversion::Prefix,
            (Bool | Enum(_), Byte | Int) | (Byte, Int) => Conversion::Prefix,
            (Int, Byte) => Conversion::IntToByte,
            (Bool | Byte | Enum(_) | Int, Float) => Conversion::IntToFloat,
            (Float, Int) => Conversion::FloatToInt,
            (Float, Byte) => Conversion::FloatToByte,
            (Byte | Enum(_) | Int | Name, Bool) => Conversion::WordToBool,
            (Int64 | Double, Bool | Byte | Int | Float | Int64 | Double)
            | (Bool | Byte | Enum(_) | Int | Float, Int64 | Double) => Conversion::Wide { from, to },
            (Float, Bool) => Conversion::FloatToBool,
            (Object(_) | Class(_) | Delegate(_), Bool) => Conversion::PointerToBool,
            (Struct(id), Bool) => Conversion::TripleToBool(triple(id)?),
            (Struct(own), Struct(target)) if schema.extends_struct(own, target) => Conversion::Prefix,
            (Struct(own), Struct(target)) => {
                let own = triple(own)?;
                Conversion::ToTriple(exact_triple(target).filter(|&target| target != own)?)
            }
            (Struct(id), String) => triple(id).map(|_| Conversion::ToString(from))?,
            (Map(_), _) => return None,
            (_, String) => Conversion::ToString(from),
            (String, Bool | Byte | Int | Float | Int64 | Double | Name) => Conversion::FromString(to),
            (String, Struct(id)) => exact_triple(id).map(|_| Conversion::FromString(to))?,
            _ => return None,
        })
    }
}
