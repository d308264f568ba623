//! Arrays that are passed by value. They are lent, so that a write after the call need not copy them.

use super::Lowering;
use super::builder::at_offset;
use super::calls::callee_of;
use super::places::{Place, Use, describe};
use super::references::way_to;
use crate::bytecode::Op;
use crate::code::{Indirect, Inst, Miss, Reg};
use crate::package::{FunctionFlags, FunctionId, Parameter};
use crate::schema::POINTER_WORDS;
use crate::verify::Node;
use std::mem::replace;

/// A struct with more arrays is copied as usual.
const MAX_ARRAYS: usize = 8;
/// The words of an array, which is where `Lend` puts what `Reclaim` needs.
const ARRAY_WORDS: u32 = 4;

/// An argument whose arrays are lent.
pub(super) struct Loan {
    place: Place,
    /// For each array: its offset in the value, and the register for `Reclaim`.
    arrays: Vec<(u32, Reg)>,
}

impl Lowering<'_> {
    /// Whether a call of the function can borrow any of these arguments. No save may come between a loan and its end.
    pub(super) fn may_lend(&self, function: FunctionId, arguments: &[Node]) -> bool {
        let is_latent = |id: FunctionId| self.package[id].is(FunctionFlags::LATENT);
        let mut waits = |node: &Node| callee_of(self.package, node).is_some_and(is_latent);
        self.package[function].parameters.iter().zip(arguments).any(|(parameter, it)| self.is_lendable(parameter, it))
            && !is_latent(function)
            && !arguments.iter().any(|argument| argument.any(&mut waits))
    }

    pub(super) fn is_lendable(&self, parameter: &Parameter, argument: &Node) -> bool {
        let (layout, count) = self.schema.layouts.parts(parameter.ty);
        !parameter.is_out()
            && (1..=MAX_ARRAYS).contains(&layout.arrays.len())
            && count == 1
            && matches!(way_to(argument).1.op(), Some(Op::Local(_) | Op::Field(_) | Op::FieldOf(_)))
    }

    /// As `copy_of`. The registers stay in use until the loan is ended.
    pub(super) fn lend(&mut self, argument: &Node, loans: &mut Vec<Loan>) -> Reg {
        let outer_offset = replace(&mut self.code.offset, argument.offset);
        let place = self.place(argument, true);
        let (pointer, start) = self.address(&place, Use::Read);
        let (layout, _) = self.schema.layouts.parts(place.ty);
        let outer_miss = self.code.miss;
        let whole = (layout.words > ARRAY_WORDS).then(|| {
            let to = self.code.temporary(place.ty);
            let from = Indirect { pointer: pointer.register, offset: start };
            let site = self.code.emit(Inst::Load { to, from, words: layout.words as u16 });
            site.ty = Some(place.ty);
            describe(site, pointer, None, Use::Read);
            self.code.miss = Miss::Quiet;
            to
        });
        let mut value = whole;
        let mut arrays = Vec::new();
        for &offset in &layout.arrays {
            let to = self.code.reserve(ARRAY_WORDS + POINTER_WORDS);
            let array = Indirect { pointer: pointer.register, offset: start.wrapping_add(offset) };
            describe(self.code.emit(Inst::Lend { to, array }), pointer, None, Use::Read);
            self.code.copy(at_offset(*value.get_or_insert(to), offset), to, None);
            arrays.push((offset, at_offset(to, ARRAY_WORDS)));
        }
        (self.code.offset, self.code.miss) = (outer_offset, outer_miss);
        let value = self.code.hold(value.expect("it has an array"), place.ty);
        loans.push(Loan { place, arrays });
        value
    }

    /// Follows the call. A place that the call has removed is passed over in silence.
    pub(super) fn end_loans(&mut self, loans: Vec<Loan>) {
        let outer_miss = replace(&mut self.code.miss, Miss::Quiet);
        for Loan { place, arrays } in loans {
            let (pointer, start) = self.address(&place, Use::Read);
            for (offset, loan) in arrays {
                let array = Indirect { pointer: pointer.register, offset: start.wrapping_add(offset) };
                describe(self.code.emit(Inst::Reclaim { loan, array }), pointer, None, Use::Read);
            }
        }
        self.code.miss = outer_miss;
    }
}
