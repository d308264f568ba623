//! Runs of instructions that often go together, each with a handler that runs their rows one after the other.
//!
//! `Load1 > AddK(a)` is a `Load1` and then an `AddK` whose `a` is the former's `to`. The compiler is told so, and keeps
//! that value in the processor. Each instruction stays in the code, so a jump can lead into a chain, and a rare case can
//! leave it anywhere.

use super::core::Core;
use super::dispatch::Handler;
use super::interpreter::{first_handler, rows};
use crate::code::{Inst, Opcode, Shared, Step};
use crate::error::Result;
use crate::vm::frames::Frame;
use std::hint::{assert_unchecked, unreachable_unchecked};

pub(super) struct Chain {
    pub first: Opcode,
    /// Among those with the same first instruction, from 1.
    pub number: u8,
    pub handler: Handler,
    starts: fn(&[Step]) -> bool,
}

/// Gives each instruction the first chain of the table that starts with it.
pub(super) fn mark_chains(steps: &mut [Step]) {
    for at in 0..steps.len() {
        let first = steps[at].opcode();
        if let Some(chain) = CHAINS.iter().find(|chain| chain.first == first && (chain.starts)(&steps[at..])) {
            steps[at].set_chain(chain.number);
        }
    }
}

const fn numbered<const COUNT: usize>(mut chains: [Chain; COUNT]) -> [Chain; COUNT] {
    let mut so_far = [0; Opcode::COUNT];
    let mut at = 0;
    while at < COUNT {
        so_far[chains[at].first as usize] += 1;
        chains[at].number = so_far[chains[at].first as usize];
        at += 1;
    }
    chains
}

macro_rules! chains {
    ($($first:ident $(> $name:ident $(($($operand:tt)+))?)+;)*) => {
        pub(super) const CHAINS: &[Chain] = &numbered([$(Chain {
            first: Opcode::$first,
            number: 0,
            handler: {
                unsafe fn chain(at: Shared<Inst>, frame: Frame, core: &mut Core, hops: u32) -> Result<()> {
                    // SAFETY: the instructions have passed `starts`, and a row goes on only with the one after its own.
                    unsafe { chains!(@run (at, frame, core, hops) $first $(> $name $(($($operand)+))?)+) }
                }
                chain
            },
            starts: |steps| chains!(@starts (steps) $first $(> $name $(($($operand)+))?)+),
        }),*]);
    };

    (@run ($at:ident, $frame:ident, $core:ident, $hops:ident) $last:ident) => {
        rows::$last($at, $frame, $core, $hops, #[inline(always)] |at, frame, core, hops| first_handler(at, frame, core, hops))
    };
    (@run ($at:ident, $frame:ident, $core:ident, $hops:ident) $name:ident > $next:ident ($operand:ident $(.$part:ident)?) $($rest:tt)*) => {{
        let Inst::$name { to, .. } = *$at.get() else { unreachable_unchecked() };
        rows::$name($at, $frame, $core, $hops, #[inline(always)] |at, frame, core, hops| {
            let Inst::$next { $operand, .. } = at.get() else { unreachable_unchecked() };
            assert_unchecked((*$operand)$(.$part)? == to);
            chains!(@run (at, frame, core, hops) $next $($rest)*)
        })
    }};
    (@run ($at:ident, $frame:ident, $core:ident, $hops:ident) $name:ident > $($rest:tt)+) => {
        rows::$name($at, $frame, $core, $hops, #[inline(always)] |at, frame, core, hops| {
            chains!(@run (at, frame, core, hops) $($rest)+)
        })
    };

    (@starts ($steps:expr) $last:ident) => { matches!($steps.first().map(|it| **it), Some(Inst::$last { .. })) };
    (@starts ($steps:expr) $name:ident > $next:ident ($operand:ident $(.$part:ident)?) $($rest:tt)*) => {
        matches!(
            $steps.first_chunk().map(|[one, other]| (**one, **other)),
            Some((Inst::$name { to, .. }, Inst::$next { $operand, .. })) if $operand$(.$part)? == to
        ) && chains!(@starts ($steps[1..]) $next $($rest)*)
    };
    (@starts ($steps:expr) $name:ident > $($rest:tt)+) => {
        chains!(@starts ($steps) $name) && chains!(@starts ($steps[1..]) $($rest)+)
    };
}

// The commonest in the loops of real games and of the workloads. Of two that start alike, the longer comes first.
chains! {
    // Changing a variable.
    Load1 > AddK(a) > Store1(from);
    Load1 > Add(a) > Store1(from);
    Load1 > Subtract(a) > Store1(from);
    Load1 > FloatAdd(a) > Store1(from);
    Load1 > FloatSubtract(a) > Store1(from);
    Load3 > VectorAdd(a) > Store3(from);
    Set1 > Store1(from);
    Set1 > SetElement1(from);
    Add > Store1(from);
    RemainderK > Store1(from);
    GetElement1 > SetElement1(from);
    GetElement4 > SetElement4(from);

    // Testing a variable or an element.
    Load1 > JumpIfEqualK(a);
    Load1 > JumpIfNotEqualK(a);
    Load1 > JumpIfLessK(a);
    Load1 > JumpIfGreaterK(a);
    Load1 > JumpIfLess(b);
    Load1 > JumpIfLessOrEqual(a);
    Load1 > JumpIfLessOrEqual(b);
    Load1 > JumpIfNotEqual(b);
    Load2 > JumpIfNull(a);
    Load2 > JumpIfNotNull(a);
    Load2 > UnlessDestroyed(object);
    Cast > JumpIfNull(a);
    GetElement1 > JumpIfEqualK(a);
    GetElement1 > JumpIfNotEqualK(a);
    GetElement1 > JumpIfLessK(a);
    GetElement1 > JumpIfLess(a);
    GetElement1 > JumpIfLess(b);
    GetElement1 > JumpIfLessOrEqual(a);
    GetElement1 > JumpIfLessOrEqual(b);

    // Following pointers.
    Load2 > Load1(from.pointer);
    Load2 > Load3(from.pointer);
    GetElement2 > Load1(from.pointer);
    ElementAddress > GetElement1(from.pointer);
    FixedAddress > Load1(from.pointer);
    UnlessDestroyed > Load1(from.pointer);
    UnlessDestroyed > Load2(from.pointer);
    UnlessDestroyed > JumpIfNull(a);

    // The ends of loops.
    AddK > Load1 > JumpIfLess(b);
    AddK > JumpIfLess(a);
    AddK > JumpIfLessOrEqual(b);
    AddK > JumpIfGreaterK(a);
    Add > JumpIfLess(a);
    Add > JumpIfLessOrEqual(a);
    Move1 > JumpIfGreaterK(a);

    // Ints.
    Load1 > MultiplyK(a);
    Load1 > AddK(a);
    Load1 > Add(a);
    Load1 > Add(b);
    Load1 > RemainderK(a);
    MultiplyK > AddK(a);
    MultiplyK > Add(a);
    Multiply > Add(a);
    Multiply > Add(b);
    Add > RemainderK(a);
    AddK > RemainderK(a);
    AddK > DivideK(a);
    AddK > GetElement1(from.index);
    Add > GetElement1(from.index);
    GetElement1 > Add(b);
    GetElement1 > GetElement1;

    // Floats and vectors.
    FloatMultiply > FloatAdd(a);
    FloatMultiply > FloatAdd(b) > JumpIfFloatGreaterK(a);
    FloatMultiply > FloatAdd(b);
    FloatMultiplyK > FloatMultiply(a);
    FloatMultiplyK > FloatAddK(a);
    FloatMultiplyK > FloatAdd(b);
    FloatSubtract > FloatAdd(a);
    FloatSubtract > FloatMultiply(a);
    Load1 > FloatMultiply(a);
    Load1 > FloatMultiply(b);
    Load3 > VectorSubtract(b);
    Load3 > VectorScale(a);
    GetElement3 > VectorScale(a);
    GetElement3 > GetElement3;
    SetElement3 > SetElement3;
    VectorScale > VectorAdd(b);
    VectorScaleK > VectorAdd(b);
    VectorAdd > VectorScale(a);
    VectorAdd > Store3(from);
    VectorSubtract > VectorDot(a);
    VectorDot > FloatSqrt(a);
    VectorDot > JumpIfFloatGreaterK(a);

    // Calls and returns.
    Move1 > Move1;
    Move1 > Call;
    Move1 > CallVirtual;
    Move2 > Call;
    Move2 > CallVirtual;
    Set1 > Set1;
    Set1 > Call;
    Set1 > CallVirtual;
    AddK > Call;
    Set1 > Return1(result);
    Load1 > Return1(result);
    Add > Return1(result);
    AddK > Return1(result);
    RemainderK > Return1(result);
    Store1 > Return0;
    JumpIfGreaterK > Return1;
    Set1 > Jump;
}
