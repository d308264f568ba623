//! The string instructions.

use super::Machine;
use super::stack::Frame;
use crate::code::{Reg, TextOp};
use crate::error::Result;
use crate::heap::{Chars, Text};

impl Machine {
    #[inline(never)]
    pub(super) fn join(&mut self, frame: Frame, to: Reg, head: Reg, tail: Reg) -> Result<()> {
        self.collect_if_due()?;
        frame.set(to, self.heap.join(frame.get(head), frame.get(tail))?);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn slice(&mut self, frame: Frame, to: Reg, text: Reg, start: Reg, count: Reg) -> Result<()> {
        self.collect_if_due()?;
        let [start, count] = [start, count].map(|register| i64::from(frame.get::<i32>(register)));
        frame.set(to, self.heap.slice(frame.get(text), start, start + count)?);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn text_op(&mut self, frame: Frame, op: TextOp, to: Reg, a: Reg, b: Reg) -> Result<()> {
        self.collect_if_due()?;
        let text = |register| frame.get::<Text>(register);
        let number = || i64::from(frame.get::<i32>(b));
        let truth = |holds: bool| frame.set(to, u32::from(holds));
        match op {
            TextOp::JoinSpaced => {
                let spaced = self.heap.append(text(a), Chars::Ascii(b" "))?;
                frame.set(to, self.heap.join(spaced, text(b))?);
            }
            TextOp::Left => frame.set(to, self.heap.slice(text(a), 0, number())?),
            TextOp::Right => frame.set(to, self.heap.slice(text(a), i64::from(text(a).length) - number(), i64::MAX)?),
            TextOp::Tail => frame.set(to, self.heap.slice(text(a), number(), i64::MAX)?),
            TextOp::Find => frame.set(to, text(a).chars().find(text(b).chars()).map_or(-1, |at| at as i32)),
            TextOp::FromCode => {
                let code = frame.get::<u32>(a);
                let (narrow, wide) = ([code as u8], [code]);
                // The engine's strings end at a zero, so that character makes an empty one.
                let chars = match code {
                    0 => Chars::Ascii(&[]),
                    1..128 => Chars::Ascii(&narrow),
                    _ => Chars::Wide(&wide),
                };
                frame.set(to, self.heap.append(Text::default(), chars)?);
            }
            TextOp::Less => truth(text(a).chars().compare(text(b).chars()).is_lt()),
            TextOp::Equal => {
                truth(text(a).length == text(b).length && text(a).chars().compare(text(b).chars()).is_eq())
            }
            TextOp::EqualInAnyCase => truth(text(a).chars().equals_in_any_case(text(b).chars())),
        }
        Ok(())
    }
}
