//! What each instruction does. A row has its fast path, and all else is a call out of the interpreter.

use super::Machine;
use super::core::Core;
use super::dispatch::{Stop, handlers, stop};
use super::objects::object_in;
use crate::code::*;
use crate::error::{Result, ScriptError};
use crate::geometry::Vector;
use crate::heap::{Address, Array, Delegate, Map, ObjectFlags, ObjectPtr, ObjectRef, Text};
use crate::ue1;
use crate::vm::debug;
use crate::vm::frames::{Frame, Position};
use std::hint::cold_path;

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

/// The short forms that the rows use. They name a handler's variables, so each handler defines them anew.
macro_rules! shorthands {
    ($next:ident, $frame:ident, $core:ident) => {
        macro_rules! machine {
            () => {
                Machine { program: $core.program.get(), core: &mut *$core }
            };
        }
        macro_rules! words {
            ($count:expr) => {
                |to: Address, from| to.copy_from(from, $count)
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $jump:expr) => {
                if $condition {
                    $next = $next.offset_bytes($jump.0);
                    hop!();
                } else {
                    // Only a hint: without it this becomes a conditional move, and the next dispatch has to wait.
                    cold_path();
                }
            };
        }
        macro_rules! suspend_if {
            ($condition:expr) => {
                if $condition {
                    return stop($next, $frame, $core, Stop::Suspended);
                }
            };
        }
        // The fast path of a memory instruction, or else all of the instruction again with every check.
        macro_rules! with_address {
            ($address:expr, |$found:ident| $then:expr) => {
                match $address {
                    Some($found) => $then,
                    None => slowly!(),
                }
            };
        }
        macro_rules! load {
            ($to:expr, $address:expr, $copy:expr) => {
                with_address!($address, |from| $copy($frame.at($to), from))
            };
        }
        macro_rules! store {
            ($address:expr, $from:expr, $copy:expr) => {
                with_address!($address, |to| $copy(to, $frame.at($from)))
            };
        }
        // An object that a VM makes at its first use.
        macro_rules! static_object {
            ($to:expr, $made:expr, |$machine:ident| $make:expr) => {
                match $made {
                    Some(object) => $frame.set($to, object.pointer()),
                    None => rarely!({
                        let mut $machine = machine!();
                        $frame.set($to, $make)
                    }),
                }
            };
        }
        macro_rules! divide {
            ($to:expr, $a:expr, $b:expr, $op:expr) => {
                match $frame.int($b) {
                    0 => rarely!($core.divided_by_zero().map(|()| $frame.set($to, 0))?),
                    divisor => $frame.set($to, $op($frame.int($a), divisor)),
                }
            };
        }
        macro_rules! divide64 {
            ($to:expr, $a:expr, $b:expr, $op:expr) => {
                match $frame.int64($b) {
                    0 => rarely!($core.divided_by_zero().map(|()| $frame.set($to, 0i64))?),
                    divisor => $frame.set($to, $op($frame.int64($a), divisor)),
                }
            };
        }
        macro_rules! divide_floats {
            ($to:expr, $a:expr, $b:expr, $ty:ty) => {{
                if $frame.float($b) == 0.0 {
                    rarely!($core.divided_by_zero()?);
                }
                $frame.zip($to, $a, $b, |a: $ty, b: f32| a / b);
            }};
        }
        macro_rules! call {
            ($object:expr, $link:expr, |$this:ident| $entry:expr) => {{
                let callee = Frame($frame.at($link.window));
                match $frame.get::<Option<ObjectPtr>>($object) {
                    None => rarely!($core.call_on_none($link.result)?),
                    Some(_) if $core.stack.calls_left == 0 || callee.0 > $core.stack.limit => {
                        rarely!($core.allow_deeper_calls(1)?);
                        $next = $next.previous();
                    }
                    Some($this) => {
                        let entry: Shared<Entry> = $entry;
                        $core.stack.calls_left -= 1;
                        callee.open($next, entry, $link, $this);
                        ($next, $frame) = (entry.get().first(), callee);
                        hop!();
                    }
                }
            }};
        }
        macro_rules! leave {
            ($result:expr, $copy:expr) => {{
                let link = $frame.get::<Link>(LINK);
                let caller = Frame($frame.0.sub(link.window));
                $next = $frame.get(RETURN_ADDRESS);
                $copy(caller.at(link.result), $frame.at($result));
                $frame = caller;
                $core.stack.calls_left += 1;
                hop!();
            }};
        }
    };
}

handlers! {
    |next, frame, core|

    Move1 { to, from } => copy::<1>(frame.at(to), frame.at(from)),
    Move2 { to, from } => copy::<2>(frame.at(to), frame.at(from)),
    Move3 { to, from } => copy::<3>(frame.at(to), frame.at(from)),
    Move4 { to, from } => copy::<4>(frame.at(to), frame.at(from)),
    Move { to, from, words } => frame.at(to).copy_from(frame.at(from), words),
    Set1 { to, bits } => frame.set(to, bits),
    Set2 { to, bits } => frame.set(to, bits),
    Set3 { to, bits } => frame.set(to, bits),
    SetText { to, length, buffer } => frame.set(to, Text::constant(buffer, length)),
    Zero { to, words } => frame.at(to).zero(words),
    ZeroFew { to } => frame.set(to, [0u32; FEW_WORDS as usize]),
    FrameAddress { to, local } => frame.set(to, frame.at(local)),
    ReferToLocal { to, local } => frame.set(to, [frame.at(local), Address::NULL]),

    Add { to, a, b } => frame.zip(to, a, b, i32::wrapping_add),
    AddK { to, a, k } => frame.set(to, frame.int(a).wrapping_add(k)),
    Subtract { to, a, b } => frame.zip(to, a, b, i32::wrapping_sub),
    Multiply { to, a, b } => frame.zip(to, a, b, i32::wrapping_mul),
    MultiplyK { to, a, k } => frame.set(to, frame.int(a).wrapping_mul(k)),
    Divide { to, a, b } => divide!(to, a, b, i32::wrapping_div),
    DivideK { to, a, k } => frame.set(to, k.divide(frame.int(a))),
    Remainder { to, a, b } => divide!(to, a, b, i32::wrapping_rem),
    RemainderK { to, a, k } => {
        frame.map(to, a, |a: i32| a.wrapping_sub(k.divide(a).wrapping_mul(k.value)))
    },
    And { to, a, b } => frame.set(to, frame.int(a) & frame.int(b)),
    AndK { to, a, k } => frame.set(to, frame.int(a) & k),
    Or { to, a, b } => frame.set(to, frame.int(a) | frame.int(b)),
    Xor { to, a, b } => frame.set(to, frame.int(a) ^ frame.int(b)),
    XorK { to, a, k } => frame.set(to, frame.int(a) ^ k),
    ShiftLeft { to, a, b } => frame.zip(to, a, b, i32::wrapping_shl),
    ShiftLeftK { to, a, k } => frame.set(to, frame.int(a).wrapping_shl(k as u32)),
    ShiftRight { to, a, b } => frame.zip(to, a, b, i32::wrapping_shr),
    ShiftRightK { to, a, k } => frame.set(to, frame.int(a).wrapping_shr(k as u32)),
    ShiftRightUnsigned { to, a, b } => frame.zip(to, a, b, u32::wrapping_shr),
    ShiftRightUnsignedK { to, a, k } => frame.map(to, a, |a: u32| a.wrapping_shr(k as u32)),
    RotateLeftK { to, a, k } => frame.set(to, frame.int(a).rotate_left(k as u32)),
    Min { to, a, b } => frame.zip(to, a, b, i32::min),
    Max { to, a, b } => frame.zip(to, a, b, i32::max),
    Clamp { to, a, low, high } => {
        frame.set(to, clamp(frame.int(a), frame.int(low), frame.int(high)))
    },

    FloatAdd { to, a, b } => frame.set(to, frame.float(a) + frame.float(b)),
    FloatAddK { to, a, k } => frame.set(to, frame.float(a) + k),
    FloatSubtract { to, a, b } => frame.set(to, frame.float(a) - frame.float(b)),
    FloatMultiply { to, a, b } => frame.set(to, frame.float(a) * frame.float(b)),
    FloatMultiplyK { to, a, k } => frame.set(to, frame.float(a) * k),
    FloatDivide { to, a, b } => divide_floats!(to, a, b, f32),
    FloatMin { to, a, b } => frame.zip(to, a, b, |a: f32, b: f32| if a <= b { a } else { b }),
    FloatMax { to, a, b } => frame.zip(to, a, b, |a: f32, b: f32| if a >= b { a } else { b }),
    FloatClamp { to, a, low, high } => {
        frame.set(to, clamp(frame.float(a), frame.float(low), frame.float(high)))
    },
    Math { op, to, a, b } => frame.zip(to, a, b, |a, b| op.apply(a, b)),
    FloatSqrt { to, a } => frame.map(to, a, f32::sqrt),
    IntToFloat { to, a } => frame.set(to, frame.int(a) as f32),
    FloatToInt { to, a } => frame.set(to, frame.float(a) as i32),
    Truncate { to, a, above } => frame.set(to, ue1::truncate(frame.float(a), above)),

    Add64 { to, a, b } => frame.zip(to, a, b, i64::wrapping_add),
    Add64K { to, a, k } => frame.set(to, frame.int64(a).wrapping_add(k)),
    Subtract64 { to, a, b } => frame.zip(to, a, b, i64::wrapping_sub),
    Multiply64 { to, a, b } => frame.zip(to, a, b, i64::wrapping_mul),
    Multiply64K { to, a, k } => frame.set(to, frame.int64(a).wrapping_mul(k)),
    Divide64 { to, a, b } => divide64!(to, a, b, i64::wrapping_div),
    Remainder64 { to, a, b } => divide64!(to, a, b, i64::wrapping_rem),
    And64 { to, a, b } => frame.set(to, frame.int64(a) & frame.int64(b)),
    And64K { to, a, k } => frame.set(to, frame.int64(a) & k),
    Or64 { to, a, b } => frame.set(to, frame.int64(a) | frame.int64(b)),
    Xor64 { to, a, b } => frame.set(to, frame.int64(a) ^ frame.int64(b)),
    Xor64K { to, a, k } => frame.set(to, frame.int64(a) ^ k),
    ShiftLeft64 { to, a, b } => frame.zip(to, a, b, |a: i64, b: i64| a.wrapping_shl(b as u32)),
    ShiftLeft64K { to, a, k } => frame.set(to, frame.int64(a).wrapping_shl(k as u32)),
    ShiftRight64 { to, a, b } => frame.zip(to, a, b, |a: i64, b: i64| a.wrapping_shr(b as u32)),
    ShiftRight64K { to, a, k } => frame.set(to, frame.int64(a).wrapping_shr(k as u32)),
    ShiftRightUnsigned64 { to, a, b } => {
        frame.zip(to, a, b, |a: u64, b: i64| a.wrapping_shr(b as u32))
    },
    ShiftRightUnsigned64K { to, a, k } => frame.map(to, a, |a: u64| a.wrapping_shr(k as u32)),
    RotateLeft64K { to, a, k } => frame.set(to, frame.int64(a).rotate_left(k as u32)),
    Min64 { to, a, b } => frame.zip(to, a, b, i64::min),
    Max64 { to, a, b } => frame.zip(to, a, b, i64::max),

    DoubleAdd { to, a, b } => frame.set(to, frame.double(a) + frame.double(b)),
    DoubleAddK { to, a, k } => frame.set(to, frame.double(a) + k),
    DoubleSubtract { to, a, b } => frame.set(to, frame.double(a) - frame.double(b)),
    DoubleMultiply { to, a, b } => frame.set(to, frame.double(a) * frame.double(b)),
    DoubleMultiplyK { to, a, k } => frame.set(to, frame.double(a) * k),
    DoubleDivide { to, a, b } => {
        if frame.double(b) == 0.0 {
            rarely!(core.divided_by_zero()?);
        }
        frame.set(to, frame.double(a) / frame.double(b))
    },
    DoubleMin { to, a, b } => frame.zip(to, a, b, |a: f64, b: f64| if a <= b { a } else { b }),
    DoubleMax { to, a, b } => frame.zip(to, a, b, |a: f64, b: f64| if a >= b { a } else { b }),
    DoubleSqrt { to, a } => frame.map(to, a, f64::sqrt),
    DoubleMath { op, to, a, b } => frame.zip(to, a, b, |a, b| op.apply_to_doubles(a, b)),
    IntToInt64 { to, a } => frame.set(to, i64::from(frame.int(a))),
    Int64ToInt { to, a } => frame.set(to, frame.int64(a) as i32),
    Int64ToFloat { to, a } => frame.set(to, frame.int64(a) as f32),
    Int64ToDouble { to, a } => frame.set(to, frame.int64(a) as f64),
    DoubleToInt64 { to, a } => frame.set(to, frame.double(a) as i64),
    DoubleToInt { to, a } => frame.set(to, frame.double(a) as i32),
    FloatToDouble { to, a } => frame.set(to, f64::from(frame.float(a))),
    DoubleToFloat { to, a } => frame.set(to, frame.double(a) as f32),

    VectorAdd { to, a, b } => frame.zip(to, a, b, |a: Vector, b: Vector| a + b),
    VectorSubtract { to, a, b } => frame.zip(to, a, b, |a: Vector, b: Vector| a - b),
    VectorMultiply { to, a, b } => frame.zip(to, a, b, |a: Vector, b: Vector| a * b),
    VectorScale { to, a, b } => frame.zip(to, a, b, |a: Vector, b: f32| a * b),
    VectorScaleK { to, a, k } => frame.map(to, a, |a: Vector| a * k),
    VectorDivide { to, a, b } => divide_floats!(to, a, b, Vector),
    VectorDot { to, a, b } => frame.zip(to, a, b, Vector::dot),
    VectorCross { to, a, b } => frame.zip(to, a, b, Vector::cross),
    VectorNormal { to, a } => frame.map(to, a, Vector::normal),
    VectorNormalByReciprocal { to, a } => frame.map(to, a, ue1::normal),

    Join { to, a, b } => outside!(core.join(frame, to, a, b)?),
    Slice { to, text, start, count } => outside!(core.slice(frame, to, text, start, count)?),
    Text { op, to, a, b } => outside!(core.text_op(frame, op, to, a, b)?),
    CodeAt { to, text, index } => {
        frame.set(to, frame.get::<Text>(text).chars(&core.heap).code_at(frame.get(index)))
    },

    Jump { jump } => jump_if!(true, jump),
    Switch { a, first, count } => {
        next = next.element(frame.int(a).wrapping_sub(first).cast_unsigned().min(count))
    },
    JumpIfNull { a, jump } => jump_if!(frame.get::<Address>(a).is_null(), jump),
    JumpIfNotNull { a, jump } => jump_if!(!frame.get::<Address>(a).is_null(), jump),
    JumpIfSame { a, b, when, jump } => {
        jump_if!((frame.get::<Address>(a) == frame.get(b)) == when, jump)
    },
    JumpIfLess { a, b, jump } => jump_if!(frame.int(a) < frame.int(b), jump),
    JumpIfLessOrEqual { a, b, jump } => jump_if!(frame.int(a) <= frame.int(b), jump),
    JumpIfEqual { a, b, jump } => jump_if!(frame.int(a) == frame.int(b), jump),
    JumpIfNotEqual { a, b, jump } => jump_if!(frame.int(a) != frame.int(b), jump),
    JumpIfLessK { a, k, jump } => jump_if!(frame.int(a) < k, jump),
    JumpIfGreaterK { a, k, jump } => jump_if!(frame.int(a) > k, jump),
    JumpIfEqualK { a, k, jump } => jump_if!(frame.int(a) == k, jump),
    JumpIfNotEqualK { a, k, jump } => jump_if!(frame.int(a) != k, jump),
    JumpIfFloatLess { a, b, when, jump } => {
        jump_if!((frame.float(a) < frame.float(b)) == when, jump)
    },
    JumpIfFloatLessOrEqual { a, b, when, jump } => {
        jump_if!((frame.float(a) <= frame.float(b)) == when, jump)
    },
    JumpIfFloatEqual { a, b, when, jump } => {
        jump_if!((frame.float(a) == frame.float(b)) == when, jump)
    },
    JumpIfFloatLessK { a, when, k, jump } => jump_if!((frame.float(a) < k) == when, jump),
    JumpIfFloatGreaterK { a, when, k, jump } => jump_if!((frame.float(a) > k) == when, jump),
    JumpIfLess64 { a, b, when, jump } => {
        jump_if!((frame.int64(a) < frame.int64(b)) == when, jump)
    },
    JumpIfDoubleLess { a, b, when, jump } => {
        jump_if!((frame.double(a) < frame.double(b)) == when, jump)
    },
    JumpIfDoubleLessOrEqual { a, b, when, jump } => {
        jump_if!((frame.double(a) <= frame.double(b)) == when, jump)
    },
    JumpIfDoubleEqual { a, b, when, jump } => {
        jump_if!((frame.double(a) == frame.double(b)) == when, jump)
    },
    CountIfLess { a, b, jump } => jump_if!(frame.count(a) < frame.int(b), jump),
    CountIfLessOrEqual { a, b, jump } => jump_if!(frame.count(a) <= frame.int(b), jump),
    CountIfLessK { a, k, jump } => jump_if!(frame.count(a) < k, jump),

    Load1 { to, ref from } => load!(to, frame.indirect(from), copy::<1>),
    Load2 { to, ref from } => load!(to, frame.indirect(from), copy::<2>),
    Load3 { to, ref from } => load!(to, frame.indirect(from), copy::<3>),
    Load4 { to, ref from } => load!(to, frame.indirect(from), copy::<4>),
    Load { to, ref from, words } => load!(to, frame.indirect(from), words!(words)),
    Store1 { from, ref to } => store!(frame.indirect(to), from, copy::<1>),
    Store3 { from, ref to } => store!(frame.indirect(to), from, copy::<3>),
    Store { from, ref to, words } => store!(frame.indirect(to), from, words!(words)),
    StoreObject { from, ref to } => {
        store!(frame.indirect(to).filter(|_| !core.heap.is_marking()), from, copy::<2>)
    },
    StoreTraced { from, ref to, words } => {
        store!(frame.indirect(to).filter(|_| !core.heap.is_marking()), from, words!(words))
    },
    GetElement1 { to, ref from } => load!(to, frame.part(from, false), copy::<1>),
    GetElement2 { to, ref from } => load!(to, frame.part(from, false), copy::<2>),
    GetElement3 { to, ref from } => load!(to, frame.part(from, false), copy::<3>),
    GetElement4 { to, ref from } => load!(to, frame.part(from, false), copy::<4>),
    GetElement { to, ref from, words } => load!(to, frame.part(from, false), words!(words)),
    SetElement1 { from, ref to } => store!(frame.part(to, true), from, copy::<1>),
    SetElement3 { from, ref to } => store!(frame.part(to, true), from, copy::<3>),
    SetElement4 { from, ref to } => store!(frame.part(to, true), from, copy::<4>),
    SetElement { from, ref to, words } => store!(frame.part(to, true), from, words!(words)),
    GetFixed { to, ref from } => load!(to, frame.fixed_word(from), copy::<1>),
    SetFixed { from, ref to } => store!(frame.fixed_word(to), from, copy::<1>),
    Append { item, ref array, words } => {
        let room = frame.indirect(array).and_then(|array| Array::push_in_place(array, words.into()));
        store!(room, item, words!(words))
    },
    SetLength { length, ref array } => {
        let shortened = frame.indirect(array).and_then(|array| Array::shorten_in_place(array, frame.get(length)));
        with_address!(shortened, |_nothing| ())
    },
    Lend { to, ref array } => {
        with_address!(frame.indirect(array), |it| frame.set(to, Array::lend(it)))
    },
    Reclaim { loan, ref array } => {
        with_address!(frame.indirect(array), |it| Array::reclaim(it, frame.get(loan)))
    },
    ElementAddress { to, pointer, index, offset, stride } => {
        let element = frame.element(frame.behind(pointer, offset), index, stride, false);
        with_address!(element, |it| frame.set(to, it))
    },
    WritableElementAddress { to, pointer, index, offset, stride } => {
        let element = frame.element(frame.behind(pointer, offset), index, stride, true);
        with_address!(element, |it| frame.set(to, it))
    },
    FixedAddress { to, pointer, index, length, stride } => {
        with_address!(frame.fixed(pointer, index, length, stride), |it| frame.set(to, it))
    },
    FindEntry1 { to, key, lookup, ref map } => {
        let find = |map| core.heap.find_small(map, frame.get::<u32>(key));
        with_address!(frame.entry_for(&core.heap, (map, key, lookup), find), |it| frame.set(to, it))
    },
    FindEntry2 { to, key, lookup, ref map } => {
        let find = |map| core.heap.find_small(map, frame.get::<u64>(key));
        with_address!(frame.entry_for(&core.heap, (map, key, lookup), find), |it| frame.set(to, it))
    },
    FindEntry { to, key, lookup, ref map } => {
        let find = |map| core.heap.find_entry(map, frame.at(key));
        with_address!(frame.entry_for(&core.heap, (map, key, lookup), find), |it| frame.set(to, it));
        // The map is passed on the host's stack, which keeps this handler's last call from being a jump.
        hop!()
    },
    NextEntry { to, cursor, ref map } => {
        with_address!(frame.indirect(map), |it| frame
            .set_next(to, it.get::<Map>().next(frame.get(cursor))))
    },
    RemoveKey { to, key, ref map } => {
        let had_it = frame.indirect(map).and_then(|it| core.heap.remove_in_place(it, frame.at(key)));
        with_address!(had_it, |had_it| frame.set(to, u32::from(had_it)))
    },
    ReferTo { to, ref target } => {
        with_address!(frame.indirect(target), |it| frame.set(to, [it, Address::NULL]))
    },
    ReferToSteadyElement { reference, path: _, index, stride, offset } => {
        let element = frame.element(frame.behind(reference, 0u32), index, stride.into(), true);
        with_address!(element, |it| frame.set(reference, it.add(offset)))
    },

    New { to, class } => outside!(frame.set(to, machine!().new_plain(class)?)),
    ClassObject { to, class } => static_object!(to, core.heap.class_object(class), |it| it.class_object(class)?.pointer()),
    Defaults { to, class } => static_object!(to, core.heap.defaults(class), |it| it.defaults_of(class)?.pointer()),
    DefaultsOf { to, class } => {
        let made = object_in(&core.heap, frame, class).and_then(|it| core.heap.defaults(it.as_class()?));
        static_object!(to, made, |it| it.defaults_of_class(frame, class)?)
    },
    OwnDefaults { to, object } => {
        let made = object_in(&core.heap, frame, object).and_then(|it| core.heap.defaults(it.class()));
        static_object!(to, made, |it| it.own_defaults(frame, object)?)
    },
    BindDelegate { to, object, offset, fallback } => {
        let assigned = frame
            .behind(object, offset)
            .map(|it| it.get::<Delegate>())
            .filter(|it| { it.object }.is_some());
        frame.set(to, assigned.unwrap_or(Delegate { object: frame.get(object), function: fallback }));
    },
    UnlessDestroyed { to, object } => {
        let is_alive = |object: &ObjectRef| !object.is(ObjectFlags::DESTROYED);
        frame.set(to, object_in(&core.heap, frame, object).filter(is_alive).map(ObjectRef::pointer));
    },
    Cast { to, object, first, count } => {
        let is_in_range = |object: &ObjectRef| object.dispatch().order.wrapping_sub(first) < count;
        frame.set(to, object_in(&core.heap, frame, object).filter(is_in_range).map(ObjectRef::pointer));
    },

    Call { object, link, entry } => call!(object, link, |this| entry),
    CallVirtual { object, link, slot } => {
        call!(object, link, |this| *this.dispatch().get().slot(slot).get())
    },
    CallGlobal { object, link, slot } => {
        call!(object, link, |this| *this.dispatch().get().global_slot(slot).get())
    },
    CallDelegate { delegate, link } => {
        let declared = || core.program.get().image.entry(frame.get::<Delegate>(delegate).function);
        call!(delegate, link, |this| this.dispatch().get().override_of(declared()))
    },
    CheckObject { object, result, jump } => {
        if frame.get::<Address>(object).is_null() {
            rarely!(core.call_on_none(result)?);
            next = next.offset_bytes(jump.0);
        }
    },
    Return0 => leave!(0, |_, _| ()),
    Return1 { result } => leave!(result, copy::<1>),
    Return2 { result } => leave!(result, copy::<2>),
    Return { result, words } => leave!(result, words!(words)),

    Native { result, index } => outside!(machine!().call_native(frame, index, result)?),
    SuspendIfWaiting => suspend_if!(core.parts.world.running.wake_time.is_some()),
    Sleep { seconds } => {
        core.parts.world.sleep(frame.float(seconds));
        suspend_if!(true)
    },
    RepeatIfWaiting { jump } => jump_if!(core.parts.world.running.waiting.is_some(), jump),
    SuspendIfInterrupted => suspend_if!(core.parts.world.running.is_interrupted),
    // Code whose state was left would be dropped here, so it goes on to where it would have stopped.
    SuspendIfSpent => suspend_if!(core.fuel < core.pause_below && !core.parts.world.running.is_interrupted),
    GotoLabel { name } => {
        next = outside!(machine!().goto_label(frame, frame.get(name))?).unwrap_or(next);
        hop!()
    },
    Fuel { steps } => match core.fuel.checked_sub(steps.into()) {
        Some(left) => core.fuel = left,
        None => return Err(rarely!(ScriptError::out_of_fuel())),
    },
    CountJumps { jumps } => match core.stack.jumps_left.checked_sub(jumps.into()) {
        Some(left) => core.stack.jumps_left = left,
        None => rarely!(core.allow_longer_loops()?),
    },
    Gate { gate } => {
        if !gate.get().is_shut() {
            outside!(machine!().pass_gate(gate.get(), frame)?);
            Position { next, frame } = core.stack.position.unwrap_unchecked();
        }
    },
    Count { counter } => counter.get().add_one(),
    Probe => {
        if core.is_sample_due() {
            rarely!(core.probe()?)
        }
    },
    Routine { routine } => outside!(machine!().routine(frame, routine.get())?),
    Point { flag, kind } => {
        if core.parts.debugging.halts_at(flag) {
            rarely!({
                core.parts.debugging.count_point();
                debug::reach_point(machine!(), kind)?
            })
        } else {
            core.parts.debugging.count_point()
        }
    },
    Lower => next = outside!(core.program.get().code_of(frame.entry())?).instruction(0),
    Exit => return stop(next, frame, core, Stop::Returned),
}
