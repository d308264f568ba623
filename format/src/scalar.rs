//! The typed parts of a literal, and their serializer.

use crate::error::FormatError;
use crate::wire::{Wire, get_bytes, get_fixed, put_bytes, put_fixed, wire_enum, wire_struct};
use std::fmt;

/// The type of one component of a literal, or of one part of its payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScalarType {
    /// One byte, 0 or 1.
    Bool,
    /// One byte.
    Byte,
    /// Four bytes, little-endian.
    Int,
    /// Four bytes, little-endian IEEE 754.
    Float,
    /// A length, then UTF-8.
    String,
    /// A length, then UTF-8.
    Name,
    /// A length, then any bytes. It has no source form, so only a parse step makes one.
    Bytes,
    /// Eight bytes, little-endian.
    Int64,
    /// Eight bytes, little-endian IEEE 754.
    Double,
}
wire_enum!(ScalarType, "component type" {
    0 => Bool, 1 => Byte, 2 => Int, 3 => Float, 4 => String, 5 => Name, 6 => Bytes, 7 => Int64, 8 => Double,
});

impl fmt::Display for ScalarType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ScalarType::Bool => "bool",
            ScalarType::Byte => "byte",
            ScalarType::Int => "int",
            ScalarType::Float => "float",
            ScalarType::String => "string",
            ScalarType::Name => "name",
            ScalarType::Bytes => "bytes",
            ScalarType::Int64 => "int64",
            ScalarType::Double => "double",
        })
    }
}

/// One component of a literal, or one part of its payload.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is the `ScalarType` of the same name")]
pub enum Scalar {
    Bool(bool),
    Byte(u8),
    Int(i32),
    Float(f32),
    String(String),
    Name(String),
    Bytes(Vec<u8>),
    Int64(i64),
    Double(f64),
}

impl Scalar {
    /// Which type of scalar this is.
    pub fn ty(&self) -> ScalarType {
        match self {
            Scalar::Bool(_) => ScalarType::Bool,
            Scalar::Byte(_) => ScalarType::Byte,
            Scalar::Int(_) => ScalarType::Int,
            Scalar::Float(_) => ScalarType::Float,
            Scalar::String(_) => ScalarType::String,
            Scalar::Name(_) => ScalarType::Name,
            Scalar::Bytes(_) => ScalarType::Bytes,
            Scalar::Int64(_) => ScalarType::Int64,
            Scalar::Double(_) => ScalarType::Double,
        }
    }

    fn serialize(&self, out: &mut Vec<u8>) {
        match self {
            Scalar::Bool(value) => value.put(out),
            Scalar::Byte(value) => value.put(out),
            Scalar::Int(value) => put_fixed(value.cast_unsigned(), out),
            Scalar::Float(value) => put_fixed(value.to_bits(), out),
            Scalar::String(text) | Scalar::Name(text) => text.put(out),
            Scalar::Bytes(bytes) => put_bytes(bytes, out),
            Scalar::Int64(value) => value.cast_unsigned().put(out),
            Scalar::Double(value) => value.to_bits().put(out),
        }
    }

    pub(crate) fn deserialize(ty: ScalarType, input: &mut &[u8]) -> Result<Scalar, FormatError> {
        Ok(match ty {
            ScalarType::Bool => Scalar::Bool(Wire::get(input)?),
            ScalarType::Byte => Scalar::Byte(Wire::get(input)?),
            ScalarType::Int => Scalar::Int(get_fixed(input)?.cast_signed()),
            ScalarType::Float => Scalar::Float(f32::from_bits(get_fixed(input)?)),
            ScalarType::String => Scalar::String(Wire::get(input)?),
            ScalarType::Name => Scalar::Name(Wire::get(input)?),
            ScalarType::Bytes => Scalar::Bytes(get_bytes(input)?.to_vec()),
            ScalarType::Int64 => Scalar::Int64(u64::get(input)?.cast_signed()),
            ScalarType::Double => Scalar::Double(f64::from_bits(u64::get(input)?)),
        })
    }
}

/// Writes the parts of a payload in order. Their types are left to the layout.
pub fn put_payload(payload: &[Scalar], out: &mut Vec<u8>) {
    for scalar in payload {
        scalar.serialize(out);
    }
}

/// With its type, for where no layout gives that.
impl Wire for Scalar {
    fn put(&self, out: &mut Vec<u8>) {
        self.ty().put(out);
        self.serialize(out);
    }

    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        Scalar::deserialize(ScalarType::get(input)?, input)
    }
}

/// Shows the scalar as a script would write it.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scalar::Bool(value) => write!(f, "{value}"),
            Scalar::Byte(value) => write!(f, "{value}"),
            Scalar::Int(value) => write!(f, "{value}"),
            Scalar::Float(value) => write!(f, "{value:?}"),
            Scalar::String(text) => write!(f, "{text:?}"),
            Scalar::Name(text) => write!(f, "'{text}'"),
            Scalar::Bytes(bytes) => write!(f, "{bytes:02X?}"),
            Scalar::Int64(value) => write!(f, "{value}L"),
            Scalar::Double(value) => write!(f, "{value:?}d"),
        }
    }
}

/// A named and typed part of a literal, such as `float X`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Component {
    name: String,
    ty: ScalarType,
}
wire_struct!(Component { name, ty });

impl Component {
    #[doc(hidden)]
    pub fn new(name: &str, ty: ScalarType) -> Component {
        Component { name: name.to_owned(), ty }
    }

    /// The name that error messages use. In a payload it is also the struct member to fill.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The type that the component must have.
    pub fn ty(&self) -> ScalarType {
        self.ty
    }
}

impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}
