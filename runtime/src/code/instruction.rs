//! The register instructions. Registers are untagged words of a frame, and each instruction knows their types.
//!
//! The first register is the destination. A `K` instruction has a constant as its last operand. A number in a name is
//! the size of the value in words.

use super::routine::{Reg, Routine};
use super::{Entry, Gate, Shared};

/// A frame starts with its caller's next instruction.
pub(crate) const RETURN_ADDRESS: Reg = 0;
pub(crate) const ENTRY: Reg = 2;
pub(crate) const LINK: Reg = 4;
/// One bit for each argument that was left out. Callers set it only if the callee may read it.
pub(crate) const OMITTED: Reg = 5;
pub(crate) const THIS: Reg = 6;

/// How many words `ZeroFew` clears. It may run past the locals, into temporaries that are not yet in use.
pub(crate) const FEW_WORDS: u16 = 8;

/// A label while lowering, and afterwards the distance in bytes from the next instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump(pub i32);

/// What a return needs to know, as registers of the caller.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(crate) struct Link {
    pub result: Reg,
    /// Where the callee's frame starts.
    pub window: Reg,
}

/// A value at `offset` words behind the pointer in a register.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Access {
    pub value: Reg,
    pub pointer: Reg,
    pub words: u16,
    pub offset: u32,
}

/// A part, at `member`, of an element of the dynamic array at `offset` behind a pointer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ElementAccess {
    pub value: Reg,
    pub pointer: Reg,
    pub index: Reg,
    pub offset: u16,
    pub stride: u16,
    pub member: u16,
    pub words: u16,
}

/// An element of a static array of one-word values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FixedAccess {
    pub value: Reg,
    pub pointer: Reg,
    pub index: Reg,
    pub length: u16,
    pub offset: u32,
}

/// A divisor above 1, prepared so that dividing is a multiplication and a shift.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub(crate) struct Divisor {
    pub shift: u16,
    pub factor: u32,
    pub value: i32,
}

impl Divisor {
    pub fn new(value: i32) -> Option<Divisor> {
        // Granlund and Montgomery: with this factor the product is exact for every magnitude up to 2^31.
        let shift = 31 + (value.checked_sub(1)?.checked_ilog2()? + 1);
        let factor = (1u64 << shift) / value as u64 + 1;
        Some(Divisor { shift: shift as u16, factor: u32::try_from(factor).ok()?, value })
    }

    #[inline(always)]
    pub fn divide(self, dividend: i32) -> i32 {
        let floor = (i64::from(dividend) * i64::from(self.factor)) >> self.shift;
        floor as i32 - (dividend >> 31)
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(u16)]
pub(crate) enum Inst {
    Move1(Reg, Reg),
    Move2(Reg, Reg),
    Move3(Reg, Reg),
    Move4(Reg, Reg),
    Move(Reg, Reg, u16),
    Set1(Reg, u32),
    Set2(Reg, [u32; 2]),
    Set3(Reg, [u32; 3]),
    /// A string constant: its length and its buffer.
    SetText(Reg, u32, u64),
    Zero(Reg, u16),
    ZeroFew(Reg),

    Add(Reg, Reg, Reg),
    AddK(Reg, Reg, i32),
    Subtract(Reg, Reg, Reg),
    Multiply(Reg, Reg, Reg),
    MultiplyK(Reg, Reg, i32),
    Divide(Reg, Reg, Reg),
    DivideK(Reg, Reg, Divisor),
    Remainder(Reg, Reg, Reg),
    RemainderK(Reg, Reg, Divisor),
    And(Reg, Reg, Reg),
    AndK(Reg, Reg, i32),
    Or(Reg, Reg, Reg),
    Xor(Reg, Reg, Reg),
    XorK(Reg, Reg, i32),
    ShiftLeft(Reg, Reg, Reg),
    ShiftLeftK(Reg, Reg, i32),
    ShiftRight(Reg, Reg, Reg),
    ShiftRightK(Reg, Reg, i32),
    ShiftRightUnsigned(Reg, Reg, Reg),
    ShiftRightUnsignedK(Reg, Reg, i32),
    RotateLeftK(Reg, Reg, i32),
    Min(Reg, Reg, Reg),
    Max(Reg, Reg, Reg),
    Clamp(Reg, Reg, Reg, Reg),

    FloatAdd(Reg, Reg, Reg),
    FloatAddK(Reg, Reg, f32),
    FloatSubtract(Reg, Reg, Reg),
    FloatMultiply(Reg, Reg, Reg),
    FloatMultiplyK(Reg, Reg, f32),
    FloatDivide(Reg, Reg, Reg),
    FloatMin(Reg, Reg, Reg),
    FloatMax(Reg, Reg, Reg),
    FloatClamp(Reg, Reg, Reg, Reg),
    FloatSqrt(Reg, Reg),
    Math(MathOp, Reg, Reg, Reg),
    IntToFloat(Reg, Reg),
    FloatToInt(Reg, Reg),

    VectorAdd(Reg, Reg, Reg),
    VectorSubtract(Reg, Reg, Reg),
    VectorMultiply(Reg, Reg, Reg),
    VectorScale(Reg, Reg, Reg),
    VectorScaleK(Reg, Reg, f32),
    VectorDivide(Reg, Reg, Reg),
    VectorDot(Reg, Reg, Reg),
    VectorCross(Reg, Reg, Reg),
    VectorNormal(Reg, Reg),

    Join(Reg, Reg, Reg),
    /// Part of a string, by start and count.
    Slice(Reg, Reg, Reg, Reg),
    Text(TextOp, Reg, Reg, Reg),
    /// The code of the character at a position, or zero outside the string.
    CodeAt(Reg, Reg, Reg),

    // A `bool` is the outcome on which the jump is taken. It cannot be folded into a float's comparison, for NaN.
    Jump(Jump),
    JumpIfNull(Reg, Jump),
    JumpIfNotNull(Reg, Jump),
    JumpIfSame(Reg, Reg, bool, Jump),
    JumpIfLess(Reg, Reg, Jump),
    JumpIfLessOrEqual(Reg, Reg, Jump),
    JumpIfEqual(Reg, Reg, Jump),
    JumpIfNotEqual(Reg, Reg, Jump),
    JumpIfLessK(Reg, i32, Jump),
    JumpIfGreaterK(Reg, i32, Jump),
    JumpIfEqualK(Reg, i32, Jump),
    JumpIfNotEqualK(Reg, i32, Jump),
    JumpIfFloatLess(Reg, Reg, bool, Jump),
    JumpIfFloatLessOrEqual(Reg, Reg, bool, Jump),
    JumpIfFloatEqual(Reg, Reg, bool, Jump),
    JumpIfFloatLessK(Reg, bool, f32, Jump),
    JumpIfFloatGreaterK(Reg, bool, f32, Jump),
    /// The end of a counted loop: adds one, then compares.
    CountIfLess(Reg, Reg, Jump),
    CountIfLessOrEqual(Reg, Reg, Jump),
    CountIfLessK(Reg, i32, Jump),

    // A null pointer takes a slow path, where the instruction's `Site` says what it means.
    Load1(Access),
    Load2(Access),
    Load3(Access),
    Load4(Access),
    Load(Access),
    Store1(Access),
    Store3(Access),
    Store(Access),
    /// These two, and nothing above, store values that hold pointers.
    StoreObject(Access),
    StoreTraced(Access),
    GetElement1(ElementAccess),
    GetElement2(ElementAccess),
    GetElement3(ElementAccess),
    GetElement4(ElementAccess),
    GetElement(ElementAccess),
    SetElement1(ElementAccess),
    SetElement3(ElementAccess),
    SetElement4(ElementAccess),
    SetElement(ElementAccess),
    GetFixed(FixedAccess),
    SetFixed(FixedAccess),
    /// Adds the value to the end of the dynamic array.
    Append(Access),

    // An address is good until script code runs or an array is resized.
    FrameAddress(Reg, Reg),
    /// From a pointer, an index, the array's offset and its stride.
    ElementAddress(Reg, Reg, Reg, u32, u32),
    WritableElementAddress(Reg, Reg, Reg, u32, u32),
    /// From a pointer, an index, the array's length and its stride. The array's offset is added by the next access.
    FixedAddress(Reg, Reg, Reg, u32, u32),
    /// An `out` argument that refers to a register.
    ReferToLocal(Reg, Reg),
    /// An `out` argument that refers to an offset behind a pointer.
    ReferTo(Reg, Reg, u32),
    /// As `Routine::ReferToElement`, with a stride before the offset. An element that can be written needs no path.
    ReferToSteadyElement(Reg, Reg, Reg, u16, u32),

    /// A plain `new` of a known class.
    New(Reg, u32),
    ClassObject(Reg, u32),
    Defaults(Reg, u32),
    /// Quietly `None` for no class.
    DefaultsOf(Reg, Reg),
    /// The defaults of the class of an object that is not `None`.
    OwnDefaults(Reg, Reg),
    /// The value of an object's `delegate` variable at an offset or, while that is `None`, its fallback function.
    BindDelegate(Reg, Reg, u32, u32),
    /// Keeps the object if its class is in this range of the hierarchy's preorder.
    Cast(Reg, Reg, u32, u32),

    /// The first register of a call is the object.
    Call(Reg, Link, Shared<Entry>),
    CallVirtual(Reg, Link, u32),
    CallGlobal(Reg, Link, u32),
    CallDelegate(Reg, Link),
    /// Starts an inlined call. On `None` it warns, zeroes the result in the second register, and jumps.
    CheckObject(Reg, Reg, Jump),
    Return0,
    Return1(Reg),
    Return2(Reg),
    Return(Reg, u16),

    /// Runs the registered native with this index on the frame's arguments.
    Native(Reg, u32),
    /// Suspends if a latent native asked for it, or if the object's state has changed.
    SuspendIfWaiting,
    SuspendIfInterrupted,
    /// Goes back to a latent native that left a state, once its caller is resumed.
    RepeatIfWaiting(Jump),
    GotoLabel(Reg),
    Fuel(u32),
    Gate(Shared<Gate>),
    /// Takes a sample, if the profiler asks for one.
    Probe,
    /// Everything that is too rare or too slow to need an instruction of its own.
    Routine(Shared<Routine>),
    /// The first instruction of a function that is not lowered yet.
    Lower,
    /// Where a call from Rust returns to.
    Exit,
}

const _: () = assert!(size_of::<Inst>() == 16);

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

/// Functions of one or two floats. They use `libm`, so every platform gives the same bits.
#[derive(Clone, Copy, Debug)]
#[repr(u16)]
pub(crate) enum MathOp {
    Sin,
    Cos,
    Exp,
    Log,
    Power,
    Atan2,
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
        }
    }
}

impl Inst {
    /// Whether its slow path is that of a read or a write, which can go on with the next instruction.
    #[cfg(feature = "jit")]
    pub fn accesses_memory(&self) -> bool {
        use Inst::*;
        matches!(self, Load1(_) | Load2(_) | Load3(_) | Load4(_) | Load(_) | GetFixed(_) | SetFixed(_))
            || matches!(self, Store1(_) | Store3(_) | Store(_) | StoreObject(_) | StoreTraced(_))
            || matches!(self, ReferTo(..) | ReferToSteadyElement(..))
            || matches!(self, GetElement1(_) | GetElement2(_) | GetElement3(_) | GetElement4(_) | GetElement(_))
            || matches!(self, SetElement1(_) | SetElement3(_) | SetElement4(_) | SetElement(_))
            || matches!(self, ElementAddress(..) | WritableElementAddress(..) | FixedAddress(..))
    }

    pub fn jump_mut(&mut self) -> Option<&mut Jump> {
        use Inst::*;
        match self {
            Jump(jump) | JumpIfNull(_, jump) | JumpIfNotNull(_, jump) | JumpIfSame(.., jump) => Some(jump),
            JumpIfLess(.., jump) | JumpIfLessOrEqual(.., jump) | JumpIfEqual(.., jump) => Some(jump),
            JumpIfNotEqual(.., jump) | JumpIfLessK(.., jump) | JumpIfGreaterK(.., jump) => Some(jump),
            JumpIfEqualK(.., jump) | JumpIfNotEqualK(.., jump) | JumpIfFloatLess(.., jump) => Some(jump),
            JumpIfFloatLessOrEqual(.., jump) | JumpIfFloatEqual(.., jump) | JumpIfFloatLessK(.., jump) => Some(jump),
            JumpIfFloatGreaterK(.., jump) | CountIfLess(.., jump) | CountIfLessOrEqual(.., jump) => Some(jump),
            CountIfLessK(.., jump) | RepeatIfWaiting(jump) | CheckObject(.., jump) => Some(jump),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Divisor;
    use proptest::prelude::*;

    fn edge_or_any() -> impl Strategy<Value = i32> {
        prop_oneof![any::<i32>(), -9..9, (0..32u32, -2..3).prop_map(|(bit, near)| (1i32 << bit).wrapping_add(near))]
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]

        #[test]
        fn prepared_divisors_agree_with_division(dividend in edge_or_any(), value in edge_or_any()) {
            let quotient = Divisor::new(value).map(|divisor| divisor.divide(dividend));
            prop_assert_eq!(quotient, (value > 1).then(|| dividend / value));
        }
    }
}
