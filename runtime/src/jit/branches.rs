//! Machine code for comparisons that jump.

use super::translator::Translator;
use crate::code::{BranchInst, Reg};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, JumpTableData, Opcode, Value};

/// The right side of a comparison.
enum Side<T> {
    Register(Reg),
    Constant(T),
}

impl Translator<'_> {
    pub fn branch(&mut self, instruction: BranchInst) {
        use BranchInst::*;
        use IntCC::*;
        use Side::{Constant, Register};
        let (condition, outcome) = match instruction {
            JumpIfNull { a, .. } => (self.pointer(a), false),
            JumpIfNotNull { a, .. } => (self.pointer(a), true),
            JumpIfSame { a, b, when, .. } => {
                let a = self.pointer(a);
                let b = self.pointer(b);
                (self.b.ins().icmp(Equal, a, b), when)
            }
            JumpIfLess { a, b, .. } => (self.compare(SignedLessThan, a, b), true),
            JumpIfLessOrEqual { a, b, .. } => (self.compare(SignedLessThanOrEqual, a, b), true),
            JumpIfEqual { a, b, .. } => (self.compare(Equal, a, b), true),
            JumpIfNotEqual { a, b, .. } => (self.compare(NotEqual, a, b), true),
            JumpIfLessK { a, k, .. } => (self.compare_with(SignedLessThan, a, k), true),
            JumpIfGreaterK { a, k, .. } => (self.compare_with(SignedGreaterThan, a, k), true),
            JumpIfEqualK { a, k, .. } => (self.compare_with(Equal, a, k), true),
            JumpIfNotEqualK { a, k, .. } => (self.compare_with(NotEqual, a, k), true),
            JumpIfFloatLess { a, b, when, .. } => (self.compare_floats(FloatCC::LessThan, a, Register(b)), when),
            JumpIfFloatLessOrEqual { a, b, when, .. } => {
                (self.compare_floats(FloatCC::LessThanOrEqual, a, Register(b)), when)
            }
            JumpIfFloatEqual { a, b, when, .. } => (self.compare_floats(FloatCC::Equal, a, Register(b)), when),
            JumpIfFloatLessK { a, when, k, .. } => (self.compare_floats(FloatCC::LessThan, a, Constant(k)), when),
            JumpIfFloatGreaterK { a, when, k, .. } => (self.compare_floats(FloatCC::GreaterThan, a, Constant(k)), when),
            JumpIfLess64 { a, b, when, .. } => {
                let [a, b] = [a, b].map(|register| self.int64(register));
                (self.b.ins().icmp(SignedLessThan, a, b), when)
            }
            JumpIfDoubleLess { a, b, when, .. } => (self.compare_doubles(FloatCC::LessThan, a, b), when),
            JumpIfDoubleLessOrEqual { a, b, when, .. } => (self.compare_doubles(FloatCC::LessThanOrEqual, a, b), when),
            JumpIfDoubleEqual { a, b, when, .. } => (self.compare_doubles(FloatCC::Equal, a, b), when),
            CountIfLess { a, b, .. } => (self.count(SignedLessThan, a, Register(b)), true),
            CountIfLessOrEqual { a, b, .. } => (self.count(SignedLessThanOrEqual, a, Register(b)), true),
            CountIfLessK { a, k, .. } => (self.count(SignedLessThan, a, Constant(k)), true),
        };
        let target = self.jump_target();
        self.branch_to(target, condition, outcome);
    }

    pub fn switch(&mut self, a: Reg, first: i32) {
        let index = self.int_and(Opcode::Isub, a, first);
        let mut targets = Vec::new();
        for &at in &self.op().targets {
            let block = self.target(at);
            targets.push(self.b.func.dfg.block_call(block, &[]));
        }
        let otherwise = targets.pop().expect("something follows the table");
        let table = self.b.create_jump_table(JumpTableData::new(otherwise, &targets));
        self.b.ins().br_table(index, table);
    }

    fn compare(&mut self, relation: IntCC, a: Reg, b: Reg) -> Value {
        let a = self.int(a);
        let b = self.int(b);
        self.b.ins().icmp(relation, a, b)
    }

    fn compare_with(&mut self, relation: IntCC, a: Reg, constant: i32) -> Value {
        let a = self.int(a);
        let b = self.int_constant(constant);
        self.b.ins().icmp(relation, a, b)
    }

    fn compare_floats(&mut self, relation: FloatCC, a: Reg, b: Side<f32>) -> Value {
        let b = match b {
            Side::Register(register) => self.float(register),
            Side::Constant(constant) => self.b.ins().f32const(constant),
        };
        let a = self.float(a);
        self.b.ins().fcmp(relation, a, b)
    }

    fn compare_doubles(&mut self, relation: FloatCC, a: Reg, b: Reg) -> Value {
        let [a, b] = [a, b].map(|register| self.double(register));
        self.b.ins().fcmp(relation, a, b)
    }

    fn count(&mut self, relation: IntCC, counter: Reg, limit: Side<i32>) -> Value {
        let next = self.int_and(Opcode::Iadd, counter, 1);
        let limit = match limit {
            Side::Register(register) if register == counter => next,
            Side::Register(register) => self.int(register),
            Side::Constant(constant) => self.int_constant(constant),
        };
        self.write(counter, &[next]);
        self.b.ins().icmp(relation, next, limit)
    }
}
