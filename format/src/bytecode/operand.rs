//! The kinds of operand, and the bytes of each.

use crate::error::{FormatError, format_error};
use crate::package::{ClassId, EnumId, FieldId, FunctionId, NameId, Reference, Type};
use crate::wire::{Wire, get_fixed};

/// Where a jump goes: the offset of a statement, or the end of the code. An assembler takes its own labels instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target(pub u32);

/// A parameter or a local. Parameters are numbered first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable(pub u32);

/// How many arguments follow a call: always as many as the function has parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count(pub u8);

/// How many items follow an array's literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Items(pub u32);

/// Any operand, for the code that treats all opcodes alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant is the type that it holds")]
pub enum Operand {
    Byte(u8),
    Count(Count),
    Items(Items),
    Variable(Variable),
    Target(Target),
    Reference(Reference),
}

pub(super) trait OperandKind: Copy {
    fn erase(self) -> Operand;
    fn read(input: &mut &[u8], references: &[Reference]) -> Result<Self, FormatError>;

    fn with_target(self, _: impl Fn(Target) -> Target) -> Self {
        self
    }
}

impl OperandKind for Target {
    fn erase(self) -> Operand {
        Operand::Target(self)
    }

    fn read(input: &mut &[u8], _: &[Reference]) -> Result<Self, FormatError> {
        get_fixed(input).map(Target)
    }

    fn with_target(self, lead: impl Fn(Target) -> Target) -> Self {
        lead(self)
    }
}

macro_rules! inline_operands {
    ($($ty:ty => $variant:ident, $read:expr;)*) => {$(
        impl OperandKind for $ty {
            fn erase(self) -> Operand {
                Operand::$variant(self)
            }

            fn read(input: &mut &[u8], _: &[Reference]) -> Result<Self, FormatError> {
                $read(input)
            }
        }
    )*};
}

inline_operands! {
    u8 => Byte, u8::get;
    Count => Count, |input| u8::get(input).map(Count);
    Items => Items, |input| u32::get(input).map(Items);
    Variable => Variable, |input| u32::get(input).map(Variable);
}

macro_rules! reference_operands {
    ($($ty:ty => $variant:ident),*) => {$(
        impl OperandKind for $ty {
            fn erase(self) -> Operand {
                Operand::Reference(Reference::$variant(self))
            }

            fn read(input: &mut &[u8], references: &[Reference]) -> Result<Self, FormatError> {
                let index = u32::get(input)?;
                match references.get(index as usize) {
                    Some(&Reference::$variant(found)) => Ok(found),
                    _ => Err(format_error(format!("reference {index} is no {}", stringify!($variant)))),
                }
            }
        }
    )*};
}

reference_operands!(
    NameId => Name, ClassId => Class, EnumId => Enum, FieldId => Field, FunctionId => Function, Type => Type
);
