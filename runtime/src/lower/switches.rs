//! A `switch` over constants. Its bytecode tests the cases in turn, and here they are searched, or looked up in a table.

use super::Lowering;
use crate::bytecode::Op;
use crate::code::{Inst, Jump, Reg};
use crate::package::Base;
use crate::verify::Node;

/// A table is used if it has a case for one in this many of its entries.
const SPARSEST: i64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Case {
    pub value: i32,
    pub jump: Jump,
    /// The fuel for the tests after the first, up to its own.
    pub steps: u32,
}

impl Case {
    /// Fewer are tested one by one.
    pub const LEAST: usize = 5;
}

impl Lowering<'_> {
    /// The local and the constant, if the statement jumps when those are the same word.
    pub(super) fn case_test<'n>(&self, statement: &'n Node) -> Option<(&'n Node, i32)> {
        let test = statement.inputs.first().filter(|_| matches!(statement.op(), Some(Op::JumpIfNot(_))))?;
        let (Some(Op::NotEqual), [subject, value]) = (test.op(), &test.inputs[..]) else { return None };
        let is_word =
            matches!(subject.value_type().single(), Some(Base::Byte | Base::Enum(_) | Base::Int | Base::Name));
        let value = self.fold(value).filter(|_| is_word && matches!(subject.op(), Some(Op::Local(_))))?;
        Some((subject, value.cast_signed()))
    }

    /// With no match it goes on. The cases are in the order of their tests.
    pub(super) fn switch(&mut self, subject: &Node, cases: &[Case]) {
        let subject = self.value(subject);
        let mut sorted = cases.to_vec();
        let mut charges = Vec::new();
        for case in sorted.iter_mut().filter(|case| case.steps > 0) {
            let charge = self.code.label();
            charges.push((charge, *case));
            case.jump = charge;
        }
        // Of equal cases, the first wins.
        sorted.sort_by_key(|case| case.value);
        sorted.dedup_by_key(|case| case.value);
        let otherwise = self.code.label();
        self.search(subject, &sorted, otherwise);
        for &(charge, Case { steps, jump, .. }) in &charges {
            self.code.bind(charge);
            self.code.emit(Inst::Fuel { steps });
            self.code.emit(Inst::Jump { jump });
        }
        self.code.bind(otherwise);
        if let Some(&(_, Case { steps, .. })) = charges.last() {
            self.code.emit(Inst::Fuel { steps });
        }
    }

    /// It always jumps. The cases are sorted, and there is at least one.
    fn search(&mut self, a: Reg, cases: &[Case], otherwise: Jump) {
        let (first, last) = (cases[0].value, cases[cases.len() - 1].value);
        let count = i64::from(last) - i64::from(first) + 1;
        if cases.len() < Case::LEAST {
            for &Case { value, jump, .. } in cases {
                self.code.emit(Inst::JumpIfEqualK { a, k: value, jump });
            }
        } else if count <= SPARSEST * cases.len() as i64 {
            self.code.emit(Inst::Switch { a, first, count: count as u32 });
            let mut cases = cases.iter().peekable();
            for value in first..=last {
                let jump = cases.next_if(|case| case.value == value).map_or(otherwise, |case| case.jump);
                self.code.emit(Inst::Jump { jump });
            }
        } else {
            let (lower, upper) = cases.split_at(cases.len() / 2);
            let is_lower = self.code.label();
            self.code.emit(Inst::JumpIfLessK { a, k: upper[0].value, jump: is_lower });
            self.search(a, upper, otherwise);
            self.code.bind(is_lower);
            return self.search(a, lower, otherwise);
        }
        self.code.emit(Inst::Jump { jump: otherwise });
    }
}
