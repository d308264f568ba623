//! The dispatch loop. Each arm is an instruction's fast path; everything else is a call out of the loop.

use super::Machine;
use super::objects::object_in;
use crate::code::*;
use crate::error::{Result, ScriptError};
use crate::geometry::Vector;
use crate::heap::{Address, Array, Delegate, Map, ObjectPtr, ObjectRef, Text};
use crate::ue1;
use crate::vm::debug;
use crate::vm::frames::{Frame, Position};
use std::hint::{black_box, cold_path};

/// # Safety
///
/// As for `Address::copy_from`.
#[inline(always)]
unsafe fn copy<const WORDS: usize>(to: Address, from: Address) {
    // SAFETY: the caller's promise.
    unsafe { to.set(from.get::<[u32; WORDS]>()) }
}

#[inline(always)]
fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    if value < low {
        low
    } else if value < high {
        value
    } else {
        high
    }
}

impl Machine<'_> {
    /// Runs until the outermost frame returns, or until the code suspends at the position that this gives.
    ///
    /// # Safety
    ///
    /// As for `run`, which has entered the stack.
    #[inline(never)]
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) unsafe fn interpret(self, start: Position) -> Result<Option<Position>> {
        let Machine { program, core } = self;
        let Position { mut next, mut frame } = start;

        macro_rules! machine {
            () => {
                Machine { program, core: &mut *core }
            };
        }
        macro_rules! words {
            ($count:expr) => {
                |to: Address, from| to.copy_from(from, $count)
            };
        }
        // Leaves the loop's registers where warnings, natives and the collector can find them.
        macro_rules! outside {
            ($($call:tt)*) => {{
                core.stack.position = Some(Position { next, frame });
                $($call)*
            }};
        }
        macro_rules! jump_if {
            ($condition:expr, $jump:expr) => {
                if $condition {
                    next = next.offset_bytes($jump.0);
                } else {
                    // Only a hint: without it this becomes a conditional move, and the next dispatch has to wait.
                    cold_path();
                }
            };
        }
        // The fast path of a memory instruction, or else all of the instruction again with every check.
        macro_rules! with_address {
            ($address:expr, |$found:ident| $then:expr) => {
                match $address {
                    Some($found) => $then,
                    None => outside!(core.access_slowly()?),
                }
            };
        }
        macro_rules! load {
            ($to:expr, $address:expr, $copy:expr) => {
                with_address!($address, |from| $copy(frame.at($to), from))
            };
        }
        macro_rules! store {
            ($address:expr, $from:expr, $copy:expr) => {
                with_address!($address, |to| $copy(to, frame.at($from)))
            };
        }
        macro_rules! divide {
            ($to:expr, $a:expr, $b:expr, $op:expr) => {
                match frame.int($b) {
                    0 => outside!(core.divided_by_zero().map(|()| frame.set($to, 0))?),
                    divisor => frame.set($to, $op(frame.int($a), divisor)),
                }
            };
        }
        macro_rules! divide64 {
            ($to:expr, $a:expr, $b:expr, $op:expr) => {
                match frame.int64($b) {
                    0 => outside!(core.divided_by_zero().map(|()| frame.set($to, 0i64))?),
                    divisor => frame.set($to, $op(frame.int64($a), divisor)),
                }
            };
        }
        macro_rules! divide_floats {
            ($to:expr, $a:expr, $b:expr, $ty:ty) => {{
                if frame.float($b) == 0.0 {
                    outside!(core.divided_by_zero()?);
                }
                frame.zip($to, $a, $b, |a: $ty, b: f32| a / b);
            }};
        }
        macro_rules! call {
            ($object:expr, $link:expr, |$this:ident| $entry:expr) => {
                match frame.get::<Option<ObjectPtr>>($object) {
                    Some($this) => {
                        let callee = Frame(frame.at($link.window));
                        let entry: Shared<Entry> = $entry;
                        if core.stack.calls_left == 0 || callee.0 > core.stack.limit {
                            outside!(core.allow_deeper_calls(1)?);
                            // If LLVM sees that this repeats the instruction, it makes an inner loop of it. All
                            // instructions then share one jump, which processors predict badly.
                            next = black_box(next.previous());
                            continue;
                        }
                        core.stack.calls_left -= 1;
                        callee.open(next, entry, $link, $this);
                        next = entry.get().first();
                        frame = callee;
                    }
                    None => outside!(core.call_on_none($link.result)?),
                }
            };
        }
        macro_rules! leave {
            ($result:expr, $copy:expr) => {{
                let link = frame.get::<Link>(LINK);
                let caller = Frame(frame.0.sub(link.window));
                next = frame.get(RETURN_ADDRESS);
                $copy(caller.at(link.result), frame.at($result));
                frame = caller;
                core.stack.calls_left += 1;
            }};
        }

        loop {
            let current = next;
            next = next.element(1);
            // SAFETY: the module's invariant, for each instruction in turn. Lowered code ends in a return or a jump,
            // and its jumps stay within it. A call checks the stack's limit before it opens a frame.
            unsafe {
                match *current.get() {
                    Inst::Move1 { to, from } => copy::<1>(frame.at(to), frame.at(from)),
                    Inst::Move2 { to, from } => copy::<2>(frame.at(to), frame.at(from)),
                    Inst::Move3 { to, from } => copy::<3>(frame.at(to), frame.at(from)),
                    Inst::Move4 { to, from } => copy::<4>(frame.at(to), frame.at(from)),
                    Inst::Move { to, from, words } => frame.at(to).copy_from(frame.at(from), words),
                    Inst::Set1 { to, bits } => frame.set(to, bits),
                    Inst::Set2 { to, bits } => frame.set(to, bits),
                    Inst::Set3 { to, bits } => frame.set(to, bits),
                    Inst::SetText { to, length, buffer } => frame.set(to, Text::constant(buffer, length)),
                    Inst::Zero { to, words } => frame.at(to).zero(words),
                    Inst::ZeroFew { to } => frame.set(to, [0u32; FEW_WORDS as usize]),
                    Inst::FrameAddress { to, local } => frame.set(to, frame.at(local)),
                    Inst::ReferToLocal { to, local } => frame.set(to, [frame.at(local), Address::NULL]),

                    Inst::Add { to, a, b } => frame.zip(to, a, b, i32::wrapping_add),
                    Inst::AddK { to, a, k } => frame.set(to, frame.int(a).wrapping_add(k)),
                    Inst::Subtract { to, a, b } => frame.zip(to, a, b, i32::wrapping_sub),
                    Inst::Multiply { to, a, b } => frame.zip(to, a, b, i32::wrapping_mul),
                    Inst::MultiplyK { to, a, k } => frame.set(to, frame.int(a).wrapping_mul(k)),
                    Inst::Divide { to, a, b } => divide!(to, a, b, i32::wrapping_div),
                    Inst::DivideK { to, a, k } => frame.set(to, k.divide(frame.int(a))),
                    Inst::Remainder { to, a, b } => divide!(to, a, b, i32::wrapping_rem),
                    Inst::RemainderK { to, a, k } => {
                        frame.map(to, a, |a: i32| a.wrapping_sub(k.divide(a).wrapping_mul(k.value)))
                    }
                    Inst::And { to, a, b } => frame.set(to, frame.int(a) & frame.int(b)),
                    Inst::AndK { to, a, k } => frame.set(to, frame.int(a) & k),
                    Inst::Or { to, a, b } => frame.set(to, frame.int(a) | frame.int(b)),
                    Inst::Xor { to, a, b } => frame.set(to, frame.int(a) ^ frame.int(b)),
                    Inst::XorK { to, a, k } => frame.set(to, frame.int(a) ^ k),
                    Inst::ShiftLeft { to, a, b } => frame.zip(to, a, b, i32::wrapping_shl),
                    Inst::ShiftLeftK { to, a, k } => frame.set(to, frame.int(a).wrapping_shl(k as u32)),
                    Inst::ShiftRight { to, a, b } => frame.zip(to, a, b, i32::wrapping_shr),
                    Inst::ShiftRightK { to, a, k } => frame.set(to, frame.int(a).wrapping_shr(k as u32)),
                    Inst::ShiftRightUnsigned { to, a, b } => frame.zip(to, a, b, u32::wrapping_shr),
                    Inst::ShiftRightUnsignedK { to, a, k } => frame.map(to, a, |a: u32| a.wrapping_shr(k as u32)),
                    Inst::RotateLeftK { to, a, k } => frame.set(to, frame.int(a).rotate_left(k as u32)),
                    Inst::Min { to, a, b } => frame.zip(to, a, b, i32::min),
                    Inst::Max { to, a, b } => frame.zip(to, a, b, i32::max),
                    Inst::Clamp { to, a, low, high } => {
                        frame.set(to, clamp(frame.int(a), frame.int(low), frame.int(high)))
                    }

                    Inst::FloatAdd { to, a, b } => frame.set(to, frame.float(a) + frame.float(b)),
                    Inst::FloatAddK { to, a, k } => frame.set(to, frame.float(a) + k),
                    Inst::FloatSubtract { to, a, b } => frame.set(to, frame.float(a) - frame.float(b)),
                    Inst::FloatMultiply { to, a, b } => frame.set(to, frame.float(a) * frame.float(b)),
                    Inst::FloatMultiplyK { to, a, k } => frame.set(to, frame.float(a) * k),
                    Inst::FloatDivide { to, a, b } => divide_floats!(to, a, b, f32),
                    Inst::FloatMin { to, a, b } => frame.zip(to, a, b, |a: f32, b: f32| if a <= b { a } else { b }),
                    Inst::FloatMax { to, a, b } => frame.zip(to, a, b, |a: f32, b: f32| if a >= b { a } else { b }),
                    Inst::FloatClamp { to, a, low, high } => {
                        frame.set(to, clamp(frame.float(a), frame.float(low), frame.float(high)))
                    }
                    Inst::Math { op, to, a, b } => frame.zip(to, a, b, |a, b| op.apply(a, b)),
                    Inst::FloatSqrt { to, a } => frame.map(to, a, f32::sqrt),
                    Inst::IntToFloat { to, a } => frame.set(to, frame.int(a) as f32),
                    Inst::FloatToInt { to, a } => frame.set(to, frame.float(a) as i32),
                    Inst::Truncate { to, a, above } => frame.set(to, ue1::truncate(frame.float(a), above)),

                    Inst::Add64 { to, a, b } => frame.zip(to, a, b, i64::wrapping_add),
                    Inst::Add64K { to, a, k } => frame.set(to, frame.int64(a).wrapping_add(k)),
                    Inst::Subtract64 { to, a, b } => frame.zip(to, a, b, i64::wrapping_sub),
                    Inst::Multiply64 { to, a, b } => frame.zip(to, a, b, i64::wrapping_mul),
                    Inst::Multiply64K { to, a, k } => frame.set(to, frame.int64(a).wrapping_mul(k)),
                    Inst::Divide64 { to, a, b } => divide64!(to, a, b, i64::wrapping_div),
                    Inst::Remainder64 { to, a, b } => divide64!(to, a, b, i64::wrapping_rem),
                    Inst::And64 { to, a, b } => frame.set(to, frame.int64(a) & frame.int64(b)),
                    Inst::And64K { to, a, k } => frame.set(to, frame.int64(a) & k),
                    Inst::Or64 { to, a, b } => frame.set(to, frame.int64(a) | frame.int64(b)),
                    Inst::Xor64 { to, a, b } => frame.set(to, frame.int64(a) ^ frame.int64(b)),
                    Inst::Xor64K { to, a, k } => frame.set(to, frame.int64(a) ^ k),
                    Inst::ShiftLeft64 { to, a, b } => frame.zip(to, a, b, |a: i64, b: i64| a.wrapping_shl(b as u32)),
                    Inst::ShiftLeft64K { to, a, k } => frame.set(to, frame.int64(a).wrapping_shl(k as u32)),
                    Inst::ShiftRight64 { to, a, b } => frame.zip(to, a, b, |a: i64, b: i64| a.wrapping_shr(b as u32)),
                    Inst::ShiftRight64K { to, a, k } => frame.set(to, frame.int64(a).wrapping_shr(k as u32)),
                    Inst::ShiftRightUnsigned64 { to, a, b } => {
                        frame.zip(to, a, b, |a: u64, b: i64| a.wrapping_shr(b as u32))
                    }
                    Inst::ShiftRightUnsigned64K { to, a, k } => frame.map(to, a, |a: u64| a.wrapping_shr(k as u32)),
                    Inst::RotateLeft64K { to, a, k } => frame.set(to, frame.int64(a).rotate_left(k as u32)),
                    Inst::Min64 { to, a, b } => frame.zip(to, a, b, i64::min),
                    Inst::Max64 { to, a, b } => frame.zip(to, a, b, i64::max),

                    Inst::DoubleAdd { to, a, b } => frame.set(to, frame.double(a) + frame.double(b)),
                    Inst::DoubleAddK { to, a, k } => frame.set(to, frame.double(a) + k),
                    Inst::DoubleSubtract { to, a, b } => frame.set(to, frame.double(a) - frame.double(b)),
                    Inst::DoubleMultiply { to, a, b } => frame.set(to, frame.double(a) * frame.double(b)),
                    Inst::DoubleMultiplyK { to, a, k } => frame.set(to, frame.double(a) * k),
                    Inst::DoubleDivide { to, a, b } => {
                        if frame.double(b) == 0.0 {
                            outside!(core.divided_by_zero()?);
                        }
                        frame.set(to, frame.double(a) / frame.double(b))
                    }
                    Inst::DoubleMin { to, a, b } => frame.zip(to, a, b, |a: f64, b: f64| if a <= b { a } else { b }),
                    Inst::DoubleMax { to, a, b } => frame.zip(to, a, b, |a: f64, b: f64| if a >= b { a } else { b }),
                    Inst::DoubleSqrt { to, a } => frame.map(to, a, f64::sqrt),
                    Inst::DoubleMath { op, to, a, b } => frame.zip(to, a, b, |a, b| op.apply_to_doubles(a, b)),
                    Inst::IntToInt64 { to, a } => frame.set(to, i64::from(frame.int(a))),
                    Inst::Int64ToInt { to, a } => frame.set(to, frame.int64(a) as i32),
                    Inst::Int64ToFloat { to, a } => frame.set(to, frame.int64(a) as f32),
                    Inst::Int64ToDouble { to, a } => frame.set(to, frame.int64(a) as f64),
                    Inst::DoubleToInt64 { to, a } => frame.set(to, frame.double(a) as i64),
                    Inst::DoubleToInt { to, a } => frame.set(to, frame.double(a) as i32),
                    Inst::FloatToDouble { to, a } => frame.set(to, f64::from(frame.float(a))),
                    Inst::DoubleToFloat { to, a } => frame.set(to, frame.double(a) as f32),

                    Inst::VectorAdd { to, a, b } => frame.zip(to, a, b, |a: Vector, b: Vector| a + b),
                    Inst::VectorSubtract { to, a, b } => frame.zip(to, a, b, |a: Vector, b: Vector| a - b),
                    Inst::VectorMultiply { to, a, b } => frame.zip(to, a, b, |a: Vector, b: Vector| a * b),
                    Inst::VectorScale { to, a, b } => frame.zip(to, a, b, |a: Vector, b: f32| a * b),
                    Inst::VectorScaleK { to, a, k } => frame.map(to, a, |a: Vector| a * k),
                    Inst::VectorDivide { to, a, b } => divide_floats!(to, a, b, Vector),
                    Inst::VectorDot { to, a, b } => frame.zip(to, a, b, Vector::dot),
                    Inst::VectorCross { to, a, b } => frame.zip(to, a, b, Vector::cross),
                    Inst::VectorNormal { to, a } => frame.map(to, a, Vector::normal),
                    Inst::VectorNormalByReciprocal { to, a } => frame.map(to, a, ue1::normal),

                    Inst::Join { to, a, b } => outside!(core.join(frame, to, a, b)?),
                    Inst::Slice { to, text, start, count } => outside!(core.slice(frame, to, text, start, count)?),
                    Inst::Text { op, to, a, b } => outside!(core.text_op(frame, op, to, a, b)?),
                    Inst::CodeAt { to, text, index } => {
                        frame.set(to, frame.get::<Text>(text).chars(&core.heap).code_at(frame.get(index)))
                    }

                    Inst::Jump { jump } => next = next.offset_bytes(jump.0),
                    Inst::Switch { a, first, count } => {
                        next = next.element(frame.int(a).wrapping_sub(first).cast_unsigned().min(count))
                    }
                    Inst::JumpIfNull { a, jump } => jump_if!(frame.get::<Address>(a).is_null(), jump),
                    Inst::JumpIfNotNull { a, jump } => jump_if!(!frame.get::<Address>(a).is_null(), jump),
                    Inst::JumpIfSame { a, b, when, jump } => {
                        jump_if!((frame.get::<Address>(a) == frame.get(b)) == when, jump)
                    }
                    Inst::JumpIfLess { a, b, jump } => jump_if!(frame.int(a) < frame.int(b), jump),
                    Inst::JumpIfLessOrEqual { a, b, jump } => jump_if!(frame.int(a) <= frame.int(b), jump),
                    Inst::JumpIfEqual { a, b, jump } => jump_if!(frame.int(a) == frame.int(b), jump),
                    Inst::JumpIfNotEqual { a, b, jump } => jump_if!(frame.int(a) != frame.int(b), jump),
                    Inst::JumpIfLessK { a, k, jump } => jump_if!(frame.int(a) < k, jump),
                    Inst::JumpIfGreaterK { a, k, jump } => jump_if!(frame.int(a) > k, jump),
                    Inst::JumpIfEqualK { a, k, jump } => jump_if!(frame.int(a) == k, jump),
                    Inst::JumpIfNotEqualK { a, k, jump } => jump_if!(frame.int(a) != k, jump),
                    Inst::JumpIfFloatLess { a, b, when, jump } => {
                        jump_if!((frame.float(a) < frame.float(b)) == when, jump)
                    }
                    Inst::JumpIfFloatLessOrEqual { a, b, when, jump } => {
                        jump_if!((frame.float(a) <= frame.float(b)) == when, jump)
                    }
                    Inst::JumpIfFloatEqual { a, b, when, jump } => {
                        jump_if!((frame.float(a) == frame.float(b)) == when, jump)
                    }
                    Inst::JumpIfFloatLessK { a, when, k, jump } => jump_if!((frame.float(a) < k) == when, jump),
                    Inst::JumpIfFloatGreaterK { a, when, k, jump } => jump_if!((frame.float(a) > k) == when, jump),
                    Inst::JumpIfLess64 { a, b, when, jump } => {
                        jump_if!((frame.int64(a) < frame.int64(b)) == when, jump)
                    }
                    Inst::JumpIfDoubleLess { a, b, when, jump } => {
                        jump_if!((frame.double(a) < frame.double(b)) == when, jump)
                    }
                    Inst::JumpIfDoubleLessOrEqual { a, b, when, jump } => {
                        jump_if!((frame.double(a) <= frame.double(b)) == when, jump)
                    }
                    Inst::JumpIfDoubleEqual { a, b, when, jump } => {
                        jump_if!((frame.double(a) == frame.double(b)) == when, jump)
                    }
                    Inst::CountIfLess { a, b, jump } => jump_if!(frame.count(a) < frame.int(b), jump),
                    Inst::CountIfLessOrEqual { a, b, jump } => jump_if!(frame.count(a) <= frame.int(b), jump),
                    Inst::CountIfLessK { a, k, jump } => jump_if!(frame.count(a) < k, jump),

                    Inst::Load1 { to, ref from } => load!(to, frame.indirect(from), copy::<1>),
                    Inst::Load2 { to, ref from } => load!(to, frame.indirect(from), copy::<2>),
                    Inst::Load3 { to, ref from } => load!(to, frame.indirect(from), copy::<3>),
                    Inst::Load4 { to, ref from } => load!(to, frame.indirect(from), copy::<4>),
                    Inst::Load { to, ref from, words } => load!(to, frame.indirect(from), words!(words)),
                    Inst::Store1 { from, ref to } => store!(frame.indirect(to), from, copy::<1>),
                    Inst::Store3 { from, ref to } => store!(frame.indirect(to), from, copy::<3>),
                    Inst::Store { from, ref to, words } => store!(frame.indirect(to), from, words!(words)),
                    Inst::StoreObject { .. } | Inst::StoreTraced { .. } if core.heap.is_marking() => {
                        outside!(core.access_slowly()?)
                    }
                    Inst::StoreObject { from, ref to } => store!(frame.indirect(to), from, copy::<2>),
                    Inst::StoreTraced { from, ref to, words } => store!(frame.indirect(to), from, words!(words)),
                    Inst::GetElement1 { to, ref from } => load!(to, frame.part(from, false), copy::<1>),
                    Inst::GetElement2 { to, ref from } => load!(to, frame.part(from, false), copy::<2>),
                    Inst::GetElement3 { to, ref from } => load!(to, frame.part(from, false), copy::<3>),
                    Inst::GetElement4 { to, ref from } => load!(to, frame.part(from, false), copy::<4>),
                    Inst::GetElement { to, ref from, words } => load!(to, frame.part(from, false), words!(words)),
                    Inst::SetElement1 { from, ref to } => store!(frame.part(to, true), from, copy::<1>),
                    Inst::SetElement3 { from, ref to } => store!(frame.part(to, true), from, copy::<3>),
                    Inst::SetElement4 { from, ref to } => store!(frame.part(to, true), from, copy::<4>),
                    Inst::SetElement { from, ref to, words } => store!(frame.part(to, true), from, words!(words)),
                    Inst::GetFixed { to, ref from } => load!(to, frame.fixed_word(from), copy::<1>),
                    Inst::SetFixed { from, ref to } => store!(frame.fixed_word(to), from, copy::<1>),
                    Inst::Append { item, ref array, words } => {
                        let room = frame.indirect(array).and_then(|array| Array::push_in_place(array, words.into()));
                        store!(room, item, words!(words))
                    }
                    Inst::Lend { to, ref array } => {
                        with_address!(frame.indirect(array), |it| frame.set(to, Array::lend(it)))
                    }
                    Inst::Reclaim { loan, ref array } => {
                        with_address!(frame.indirect(array), |it| Array::reclaim(it, frame.get(loan)))
                    }
                    Inst::ElementAddress { to, pointer, index, offset, stride } => {
                        let element = frame.element(frame.behind(pointer, offset), index, stride, false);
                        with_address!(element, |it| frame.set(to, it))
                    }
                    Inst::WritableElementAddress { to, pointer, index, offset, stride } => {
                        let element = frame.element(frame.behind(pointer, offset), index, stride, true);
                        with_address!(element, |it| frame.set(to, it))
                    }
                    Inst::FixedAddress { to, pointer, index, length, stride } => {
                        with_address!(frame.fixed(pointer, index, length, stride), |it| frame.set(to, it))
                    }
                    Inst::FindEntry1 { to, key, lookup, ref map } => {
                        let find = |map| core.heap.find_small(map, frame.get::<u32>(key));
                        with_address!(frame.entry_for(&core.heap, (map, key, lookup), find), |it| frame.set(to, it))
                    }
                    Inst::FindEntry2 { to, key, lookup, ref map } => {
                        let find = |map| core.heap.find_small(map, frame.get::<u64>(key));
                        with_address!(frame.entry_for(&core.heap, (map, key, lookup), find), |it| frame.set(to, it))
                    }
                    Inst::FindEntry { to, key, lookup, ref map } => {
                        let find = |map| core.heap.find_entry(map, frame.at(key));
                        with_address!(frame.entry_for(&core.heap, (map, key, lookup), find), |it| frame.set(to, it))
                    }
                    Inst::NextEntry { to, cursor, ref map } => {
                        with_address!(frame.indirect(map), |it| frame
                            .set_next(to, it.get::<Map>().next(frame.get(cursor))))
                    }
                    Inst::RemoveKey { to, key, ref map } => {
                        let had_it = frame.indirect(map).and_then(|it| core.heap.remove_in_place(it, frame.at(key)));
                        with_address!(had_it, |had_it| frame.set(to, u32::from(had_it)))
                    }
                    Inst::ReferTo { to, ref target } => {
                        with_address!(frame.indirect(target), |it| frame.set(to, [it, Address::NULL]))
                    }
                    Inst::ReferToSteadyElement { reference, path: _, index, stride, offset } => {
                        let element = frame.element(frame.behind(reference, 0u32), index, stride.into(), true);
                        with_address!(element, |it| frame.set(reference, it.add(offset)))
                    }

                    Inst::New { to, class } => outside!(frame.set(to, machine!().new_plain(class)?)),
                    Inst::ClassObject { to, class } => {
                        outside!(frame.set(to, machine!().class_object(class)?.pointer()))
                    }
                    Inst::Defaults { to, class } => outside!(frame.set(to, machine!().defaults_of(class)?.pointer())),
                    Inst::DefaultsOf { to, class } => {
                        outside!(frame.set(to, machine!().defaults_of_class(frame, class)?))
                    }
                    Inst::OwnDefaults { to, object } => {
                        outside!(frame.set(to, machine!().own_defaults(frame, object)?))
                    }
                    Inst::BindDelegate { to, object, offset, fallback } => {
                        let assigned = frame
                            .behind(object, offset)
                            .map(|it| it.get::<Delegate>())
                            .filter(|it| { it.object }.is_some());
                        frame.set(to, assigned.unwrap_or(Delegate { object: frame.get(object), function: fallback }));
                    }
                    Inst::Cast { to, object, first, count } => {
                        let is_in_range = |object: &ObjectRef| object.dispatch().order.wrapping_sub(first) < count;
                        frame.set(to, object_in(&core.heap, frame, object).filter(is_in_range).map(ObjectRef::pointer));
                    }

                    Inst::Call { object, link, entry } => call!(object, link, |this| entry),
                    Inst::CallVirtual { object, link, slot } => {
                        call!(object, link, |this| *this.dispatch().get().slot(slot).get())
                    }
                    Inst::CallGlobal { object, link, slot } => {
                        call!(object, link, |this| *this.dispatch().get().global_slot(slot).get())
                    }
                    Inst::CallDelegate { delegate, link } => {
                        let declared = || program.image.entry(frame.get::<Delegate>(delegate).function);
                        call!(delegate, link, |this| this.dispatch().get().override_of(declared()))
                    }
                    Inst::CheckObject { object, result, jump } => {
                        if frame.get::<Address>(object).is_null() {
                            outside!(core.call_on_none(result)?);
                            next = next.offset_bytes(jump.0);
                        }
                    }
                    Inst::Return0 => leave!(0, |_, _| ()),
                    Inst::Return1 { result } => leave!(result, copy::<1>),
                    Inst::Return2 { result } => leave!(result, copy::<2>),
                    Inst::Return { result, words } => leave!(result, words!(words)),

                    Inst::Native { result, index } => outside!(machine!().call_native(frame, index, result)?),
                    Inst::SuspendIfWaiting if core.parts.world.running.wake_time.is_some() => {
                        return Ok(Some(Position { next, frame }));
                    }
                    Inst::RepeatIfWaiting { jump } => jump_if!(core.parts.world.running.waiting.is_some(), jump),
                    Inst::SuspendIfInterrupted if core.parts.world.running.is_interrupted => {
                        return Ok(Some(Position { next, frame }));
                    }
                    // Code whose state was left would be dropped here, so it goes on to where it would have stopped.
                    Inst::SuspendIfSpent
                        if core.fuel < core.pause_below && !core.parts.world.running.is_interrupted =>
                    {
                        return Ok(Some(Position { next, frame }));
                    }
                    Inst::SuspendIfWaiting | Inst::SuspendIfInterrupted | Inst::SuspendIfSpent => {}
                    Inst::GotoLabel { name } => {
                        next = outside!(machine!().goto_label(frame, frame.get(name))?).unwrap_or(next)
                    }
                    Inst::Fuel { steps } => match core.fuel.checked_sub(steps.into()) {
                        Some(left) => core.fuel = left,
                        None => return Err(outside!(ScriptError::out_of_fuel())),
                    },
                    Inst::CountJumps { jumps } => match core.stack.jumps_left.checked_sub(jumps.into()) {
                        Some(left) => core.stack.jumps_left = left,
                        None => outside!(core.allow_longer_loops()?),
                    },
                    #[cfg(feature = "jit")]
                    Inst::Gate { gate } => {
                        Position { next, frame } = machine!().pass_gate(gate.get(), Position { next, frame })?
                    }
                    #[cfg(not(feature = "jit"))]
                    Inst::Gate { .. } => {}
                    Inst::Count { counter } => counter.get().add_one(),
                    Inst::Probe => outside!(core.probe()?),
                    Inst::Routine { routine } => outside!(machine!().routine(frame, routine.get())?),
                    Inst::Point { flag, kind } => {
                        if core.parts.debugging.pass(flag) {
                            cold_path();
                            outside!(debug::reach_point(machine!(), kind)?)
                        }
                    }
                    Inst::Lower => next = outside!(program.code_of(frame.entry())?).instruction(0),
                    Inst::Exit => return Ok(None),
                }
            }
        }
    }
}
