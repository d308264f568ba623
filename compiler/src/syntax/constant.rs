//! The value of a literal of any kind.

use std::sync::Arc;
use usc_format::constant::{make_payload, primitive_kind};
use usc_format::{ConstantKind, ConstantTable, Scalar, ScalarType};

/// Indexes the constants of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConstantId(pub u32);

/// A row of the constant table, by its opcode, and a payload in that row's layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    pub opcode: u8,
    /// Shared with each use of the literal in a typed tree.
    pub payload: Arc<[Scalar]>,
    /// Whether it is a negative `int` that is written in hexadecimal.
    pub is_bits: bool,
}

impl Constant {
    /// A literal that has its own syntax, such as `1` or `"text"`.
    pub fn bare(table: &ConstantTable, value: Scalar) -> Constant {
        let kind = primitive_kind(table, value.ty()).expect("every scalar that a script can write has a row");
        Constant { opcode: kind.opcode(), payload: Arc::new([value]), is_bits: false }
    }

    /// A literal that is written `keyword(scalars)`, unless those are wrong or refused.
    pub fn of_kind(kind: &ConstantKind, components: &[Option<Scalar>]) -> Option<Constant> {
        let fitted = components.iter().zip(kind.components()).map(|(given, wanted)| fit(given.as_ref()?, wanted.ty()));
        let fitted = fitted.collect::<Option<_>>().filter(|_| components.len() == kind.components().len())?;
        Some(Constant { opcode: kind.opcode(), payload: make_payload(kind, fitted).ok()?.into(), is_bits: false })
    }

    /// `Id & 0xFFFFFFFF` means 32 ones, although that literal is the `int` -1. This is what such a literal widens from.
    pub fn as_unsigned(&self) -> Option<Scalar> {
        match self.payload[..] {
            [Scalar::Int(int)] if self.is_bits => Some(Scalar::Int64(int.cast_unsigned().into())),
            _ => None,
        }
    }

    /// The value of a bare literal.
    pub fn scalar(&self, table: &ConstantTable) -> Option<&Scalar> {
        self.payload
            .first()
            .filter(|value| primitive_kind(table, value.ty()).is_some_and(|kind| kind.opcode() == self.opcode))
    }
}

/// The same value in another type, if that loses nothing.
pub fn fit(value: &Scalar, wanted: ScalarType) -> Option<Scalar> {
    match (value, wanted) {
        _ if value.ty() == wanted => Some(value.clone()),
        (&Scalar::Int(int), ScalarType::Float) => Some(Scalar::Float(int as f32)),
        (&Scalar::Int(int), ScalarType::Int64) => Some(Scalar::Int64(int.into())),
        (&Scalar::Int(int), ScalarType::Double) => Some(Scalar::Double(int.into())),
        (&Scalar::Int(int), ScalarType::Byte) => u8::try_from(int).ok().map(Scalar::Byte),
        (&Scalar::Float(float), ScalarType::Int | ScalarType::Byte) if f64::from(float as i32) == f64::from(float) => {
            fit(&Scalar::Int(float as i32), wanted)
        }
        _ => None,
    }
}

/// A number with a sign before it.
pub fn signed(value: &Scalar, negative: bool) -> Option<Scalar> {
    match *value {
        Scalar::Int(int) => Some(Scalar::Int(if negative { int.wrapping_neg() } else { int })),
        Scalar::Float(float) => Some(Scalar::Float(if negative { -float } else { float })),
        Scalar::Int64(int) => Some(Scalar::Int64(if negative { int.wrapping_neg() } else { int })),
        Scalar::Double(double) => Some(Scalar::Double(if negative { -double } else { double })),
        _ => None,
    }
}
