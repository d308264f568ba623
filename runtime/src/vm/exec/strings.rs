//! The string instructions, and the conversions that have no instruction of their own.

use super::core::Core;
use crate::code::{Reg, TextOp};
use crate::error::Result;
use crate::geometry::{Rotator, Vector};
use crate::heap::{Address, Chars, Text, View};
use crate::numbers::{int_digits, leading_int};
use crate::package::{Base, Type};
use crate::ue1;
use crate::verify::{Conversion, Triple};
use crate::vm::frames::Frame;
use crate::vm::values::{parse_text, to_text};

/// Enough of a text to read a number from its start, which may be that of a long list.
fn first_word(chars: Chars) -> Chars {
    const ALWAYS_READ: usize = 64;
    let spaces = chars.codes().take_while(|&code| code <= u32::from(b' ')).count();
    let start = (spaces + ALWAYS_READ).min(chars.len());
    let goes_on = |&code: &u32| u8::try_from(code).is_ok_and(|it| it.is_ascii_alphanumeric() || b"+-.".contains(&it));
    chars.part(0..start + chars.part(start..chars.len()).codes().take_while(goes_on).count())
}

impl Core {
    /// # Safety
    ///
    /// The instruction is running in the frame.
    #[inline(never)]
    pub(super) unsafe fn join(&mut self, frame: Frame, to: Reg, head: Reg, tail: Reg) -> Result<()> {
        self.collect_if_due()?;
        // SAFETY: the operands are valid strings, and roots.
        unsafe { frame.set(to, self.heap.join(frame.get(head), frame.get(tail))?) };
        Ok(())
    }

    /// # Safety
    ///
    /// The instruction is running in the frame.
    #[inline(never)]
    pub(super) unsafe fn slice(&mut self, frame: Frame, to: Reg, text: Reg, start: Reg, count: Reg) -> Result<()> {
        self.collect_if_due()?;
        // SAFETY: the operands are a valid string, which is a root, and two ints.
        unsafe {
            let [start, count] = [start, count].map(|register| i64::from(frame.get::<i32>(register)));
            let mut ends = [start, start + count];
            if (start < 0 || count < 0) && self.heap.schema().package.conventions.follows_ue1() {
                // Its positions have no sign, so a negative one is past the end.
                ends = ends.map(|position| i64::from(position as u32));
            }
            frame.set(to, self.heap.slice(frame.get(text), ends[0], ends[1])?);
        }
        Ok(())
    }

    /// # Safety
    ///
    /// The instruction is running in the frame.
    #[inline(never)]
    pub(super) unsafe fn text_op(&mut self, frame: Frame, op: TextOp, to: Reg, a: Reg, b: Reg) -> Result<()> {
        self.collect_if_due()?;
        let heap = &self.heap;
        // SAFETY: the operands are of the types that the operation takes, and the strings are roots.
        unsafe {
            let text = |register| frame.get::<Text>(register);
            let chars = |register| text(register).chars(heap);
            let number = || i64::from(frame.get::<i32>(b));
            let truth = |holds: bool| frame.set(to, u32::from(holds));
            match op {
                TextOp::JoinSpaced => {
                    let spaced = heap.append(text(a), Chars::Ascii(b" "))?;
                    frame.set(to, heap.join(spaced, text(b))?);
                }
                TextOp::Left => frame.set(to, heap.slice(text(a), 0, number())?),
                TextOp::Right => frame.set(to, heap.slice(text(a), i64::from(text(a).length) - number(), i64::MAX)?),
                TextOp::Tail => frame.set(to, heap.slice(text(a), number(), i64::MAX)?),
                TextOp::Find => frame.set(to, chars(a).find(chars(b)).map_or(-1, |at| at as i32)),
                TextOp::FromCode => {
                    let code = frame.get::<u32>(a);
                    // The engine's strings end at a zero, so that character makes an empty one.
                    let chars = match code {
                        0 => Chars::Ascii(&[]),
                        1..128 => Chars::Ascii(&[code as u8]),
                        _ => Chars::Wide(&[code]),
                    };
                    frame.set(to, heap.new_text(chars)?.words());
                }
                TextOp::Less => truth(chars(a).compare(chars(b)).is_lt()),
                TextOp::Equal => truth(text(a).length == text(b).length && chars(a).compare(chars(b)).is_eq()),
                TextOp::EqualInAnyCase => truth(chars(a).equals_in_any_case(chars(b), heap)),
            }
        }
        Ok(())
    }

    /// # Safety
    ///
    /// The routine is running, and the addresses are those of its registers.
    pub(super) unsafe fn convert(&mut self, conversion: Conversion, to: Address, from: Address) -> Result<()> {
        self.collect_if_due()?;
        let Core { heap, parts, .. } = self;
        let follows_ue1 = heap.schema().package.conventions.follows_ue1();
        // SAFETY: the conversion gives the types of both registers. What is parsed holds no pointer, so any bits are
        // valid for it.
        unsafe {
            match conversion {
                Conversion::TripleToBool(Triple::Rotator) if follows_ue1 => {
                    to.set(u32::from(from.get::<[i32; 3]>().iter().any(|&angle| angle as u16 != 0)))
                }
                Conversion::ToTriple(Triple::Vector) if follows_ue1 => to.set(ue1::axes(from.get())[0]),
                Conversion::ToTriple(Triple::Rotator) if follows_ue1 => to.set(ue1::rotation(from.get())),
                Conversion::FloatToBool => to.set(u32::from(from.get::<f32>() != 0.0)),
                Conversion::TripleToBool(Triple::Vector) => {
                    to.set(u32::from(from.get::<Vector>() != Vector::default()))
                }
                Conversion::TripleToBool(Triple::Rotator) => {
                    to.set(u32::from(from.get::<Rotator>() != Rotator::default()))
                }
                Conversion::ToTriple(Triple::Vector) => to.set(from.get::<Rotator>().direction()),
                Conversion::ToTriple(Triple::Rotator) => to.set(from.get::<Vector>().rotation()),
                Conversion::ToString(Base::Int | Base::Byte) => {
                    to.set(heap.new_text(Chars::Ascii(int_digits(from.get(), &mut [0; 11])))?.words());
                }
                Conversion::ToString(base) => {
                    let text = to_text(&parts.names, View::new(heap, from, Type::of(base)));
                    to.set(heap.new_str(&text)?.words());
                }
                Conversion::FromString(base) => match (base, from.get::<Text>().chars(heap)) {
                    (Base::Int, Chars::Ascii(bytes)) if follows_ue1 => to.set(ue1::read_int(bytes)),
                    (Base::Int, Chars::Ascii(bytes)) => to.set(leading_int(bytes)),
                    (_, chars) => {
                        let is_number =
                            matches!(base, Base::Byte | Base::Int | Base::Int64 | Base::Float | Base::Double);
                        let text = if is_number { first_word(chars) } else { chars }.to_str();
                        parse_text(&mut parts.names, &text, View::new(heap, to, Type::of(base)))
                    }
                },
                _ => unreachable!("{conversion:?} has an instruction"),
            }
        }
        Ok(())
    }
}
