//! Indexes into a package's tables, and the types that are built from them.

#![expect(missing_docs, reason = "a field or variant has a comment only where its name and type do not say all")]

use super::nested::{ArrayType, MapType};
use crate::wire::{wire_enum, wire_struct};

macro_rules! ids {
    ($($name:ident),*) => {$(
        /// An index into the table of the same name.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);
        wire_struct!($name { 0 });

        impl $name {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(NameId, FileId, ClassId, StructId, EnumId, FieldId, StateId, FunctionId);

impl NameId {
    pub const NONE: NameId = NameId(0);
}

/// A type apart from its shape: a single value, or one element of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    Bool,
    Byte,
    Int,
    Float,
    String,
    Name,
    /// A byte that prints by name. The verifier lets it stand wherever a byte does, and the reverse.
    Enum(EnumId),
    Struct(StructId),
    /// A reference to an instance of this class, or to an object that implements this interface.
    Object(ClassId),
    /// `class<Limit>`.
    Class(ClassId),
    /// `delegate<Signature>`.
    Delegate(FunctionId),
    Int64,
    Double,
    /// Only as an element or as a map's value. On its own, an array has the shape `Dynamic`.
    Array(ArrayType),
    Map(MapType),
}
wire_enum!(Base, "type" {
    0 => Bool, 1 => Byte, 2 => Int, 3 => Float, 4 => String, 5 => Name,
    6 => Enum(id), 7 => Struct(id), 8 => Object(id), 9 => Class(id), 10 => Delegate(id), 11 => Int64, 12 => Double,
    13 => Array(array), 14 => Map(map),
});

/// Whether a type is an array, and of which kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Single,
    Dynamic,
    Fixed(u32),
}
wire_enum!(Shape, "array shape" { 0 => Single, 1 => Dynamic, 2 => Fixed(count) });

/// One base in one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub base: Base,
    pub shape: Shape,
}
wire_struct!(Type { base, shape });

impl Type {
    pub const BOOL: Type = Type::of(Base::Bool);
    pub const BYTE: Type = Type::of(Base::Byte);
    pub const INT: Type = Type::of(Base::Int);
    pub const FLOAT: Type = Type::of(Base::Float);
    pub const INT64: Type = Type::of(Base::Int64);
    pub const DOUBLE: Type = Type::of(Base::Double);
    pub const STRING: Type = Type::of(Base::String);
    pub const NAME: Type = Type::of(Base::Name);

    /// The type of one such element.
    #[inline]
    pub const fn of(base: Base) -> Type {
        match base {
            Base::Array(array) => Type { base: array.element(), shape: Shape::Dynamic },
            _ => Type { base, shape: Shape::Single },
        }
    }

    /// The base, unless this is an array.
    pub fn single(self) -> Option<Base> {
        (self.shape == Shape::Single).then_some(self.base)
    }

    /// The dynamic array of this type. A static array has none.
    pub fn array_of(self) -> Option<Type> {
        Some(Type { base: self.to_base()?, shape: Shape::Dynamic })
    }

    /// The type of one element, if this is an array of either shape.
    pub fn element(self) -> Option<Type> {
        (self.shape != Shape::Single).then_some(Type::of(self.base))
    }
}
