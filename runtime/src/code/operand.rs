//! The kinds of operand that the table of instructions can name.

use super::{Counter, Divisor, Entry, Gate, Inst, Link, PointKind, Routine, Shared};
use crate::package::{ClassId, FunctionId};

/// A word of the current frame. A larger value lies in the registers from this one on.
pub(crate) type Reg = u16;

/// Makes each kind both a type, for the fields of an instruction, and a variant of `Operand`.
macro_rules! operand_kinds {
    ($($(#[$doc:meta])* $kind:ident = $ty:ty;)*) => {
        pub(super) mod kind {
            $(pub(crate) type $kind = $ty;)*
        }

        /// Any operand, for the code that treats all instructions alike.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Operand {
            $($(#[$doc])* $kind(kind::$kind),)*
        }
    };
}

operand_kinds! {
    /// A register that is read.
    In = super::Reg;
    /// A register that is written, after all reads. So it may also be an `In`.
    Out = super::Reg;
    /// A register that is read and then written.
    InOut = super::Reg;
    /// A register that only the slow path writes, and that no instruction reads.
    Spare = super::Reg;

    Jump = super::Jump;

    Int = i32;
    Float = f32;
    Int64 = i64;
    Double = f64;
    Bool = bool;
    /// The words of a constant of any type.
    Bits1 = u32;
    Bits2 = [u32; 2];
    Bits3 = [u32; 3];
    /// The address of the characters of a string constant, or zero.
    Buffer = u64;
    Divisor = super::Divisor;

    /// An offset, size or index. Offsets and sizes are in words.
    U16 = u16;
    U32 = u32;
    /// Each of these three reads the registers that it names.
    Indirect = super::Indirect;
    DynamicElement = super::DynamicElement;
    FixedElement = super::FixedElement;

    MathOp = super::MathOp;
    TextOp = super::TextOp;
    Lookup = super::Lookup;
    Point = super::PointKind;
    Class = super::ClassId;
    Function = super::FunctionId;
    /// A call writes the `result` of its link, and everything from the `window` on.
    Link = super::Link;
    Entry = super::Shared<super::Entry>;
    Gate = super::Shared<super::Gate>;
    Counter = super::Shared<super::Counter>;
    Routine = super::Shared<super::Routine>;
}

/// A label while lowering, and afterwards the distance in bytes from the next instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump(pub i32);

impl Jump {
    /// The index that it leads to in finished code, from the instruction at index `from`.
    pub fn target(self, from: usize) -> usize {
        (from + 1).wrapping_add_signed(self.0 as isize / size_of::<Inst>() as isize)
    }
}

/// What lies at `offset` words behind the pointer in a register.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Indirect {
    pub pointer: Reg,
    pub offset: u32,
}

/// The part at `member` of an element of the dynamic array at `offset` behind a pointer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DynamicElement {
    pub pointer: Reg,
    pub index: Reg,
    pub offset: u16,
    pub stride: u16,
    pub member: u16,
}

/// An element of the static array of one-word values at `offset` behind a pointer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FixedElement {
    pub pointer: Reg,
    pub index: Reg,
    pub length: u16,
    pub offset: u32,
}

/// Gives each operand that is made of registers a `moved_up`, for [`Inst::moved_up`].
macro_rules! movable {
    ($($ty:ident: $($register:ident),+;)*) => {$(
        #[cfg(feature = "jit")]
        impl $ty {
            pub(super) fn moved_up(mut self, words: Reg) -> $ty {
                $(self.$register += words;)+
                self
            }
        }
    )*};
}

movable! {
    Indirect: pointer;
    DynamicElement: pointer, index;
    FixedElement: pointer, index;
    Link: result, window;
}

/// What the search for a map's entry is for, and so what it does about a key that is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub(crate) enum Lookup {
    /// It warns, and gives null.
    Read,
    /// It adds the key. The map also stops sharing its buffer.
    Write,
    /// It gives null.
    Test,
}

/// String operations on one or two registers.
#[derive(Clone, Copy, Debug)]
#[repr(u16)]
pub(crate) enum TextOp {
    JoinSpaced,
    Left,
    Right,
    Tail,
    Find,
    FromCode,
    Less,
    Equal,
    EqualInAnyCase,
}

/// Functions of one or two floats or doubles. They use `libm`, so every platform gives the same bits.
#[derive(Clone, Copy, Debug)]
#[repr(u16)]
pub(crate) enum MathOp {
    Sin,
    Cos,
    Exp,
    Log,
    Power,
    Atan2,
    // These work in double precision, and round once.
    WideSin,
    WideCos,
    WideExp,
    WideLog,
    WidePower,
}

impl MathOp {
    #[inline]
    pub fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            MathOp::Sin => libm::sinf(a),
            MathOp::Cos => libm::cosf(a),
            MathOp::Exp => libm::expf(a),
            MathOp::Log => libm::logf(a),
            MathOp::Power => libm::powf(a, b),
            MathOp::Atan2 => libm::atan2f(a, b),
            MathOp::WideSin => libm::sin(a.into()) as f32,
            MathOp::WideCos => libm::cos(a.into()) as f32,
            MathOp::WideExp => libm::exp(a.into()) as f32,
            MathOp::WideLog => libm::log(a.into()) as f32,
            MathOp::WidePower => libm::pow(a.into(), b.into()) as f32,
        }
    }

    #[inline(never)]
    pub fn apply_to_doubles(self, a: f64, b: f64) -> f64 {
        match self {
            MathOp::Sin | MathOp::WideSin => libm::sin(a),
            MathOp::Cos | MathOp::WideCos => libm::cos(a),
            MathOp::Exp | MathOp::WideExp => libm::exp(a),
            MathOp::Log | MathOp::WideLog => libm::log(a),
            MathOp::Power | MathOp::WidePower => libm::pow(a, b),
            MathOp::Atan2 => libm::atan2(a, b),
        }
    }
}
