//! Machine code for int64 and double. Each gives the same bits as the interpreter.

use super::flow::View;
use super::translator::Translator;
use crate::code::{MathOp, Reg, WideInst};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Opcode, Type, Value};

extern "C" fn math(op: MathOp, a: f64, b: f64) -> f64 {
    op.apply_to_doubles(a, b)
}

impl Translator<'_> {
    pub fn wide_arithmetic(&mut self, instruction: WideInst) {
        use Opcode::*;
        use WideInst::*;
        let (to, value) = match instruction {
            Add64 { to, a, b } => (to, self.int64s(Iadd, a, b)),
            Add64K { to, a, k } => (to, self.int64_and(Iadd, a, k)),
            Subtract64 { to, a, b } => (to, self.int64s(Isub, a, b)),
            Multiply64 { to, a, b } => (to, self.int64s(Imul, a, b)),
            Multiply64K { to, a, k } => (to, self.int64_and(Imul, a, k)),
            Divide64 { to, a, b } => (to, self.divide64(Sdiv, a, b)),
            Remainder64 { to, a, b } => (to, self.divide64(Srem, a, b)),
            And64 { to, a, b } => (to, self.int64s(Band, a, b)),
            And64K { to, a, k } => (to, self.int64_and(Band, a, k)),
            Or64 { to, a, b } => (to, self.int64s(Bor, a, b)),
            Xor64 { to, a, b } => (to, self.int64s(Bxor, a, b)),
            Xor64K { to, a, k } => (to, self.int64_and(Bxor, a, k)),
            ShiftLeft64 { to, a, b } => (to, self.int64s(Ishl, a, b)),
            ShiftLeft64K { to, a, k } => (to, self.int64_and(Ishl, a, (k & 63).into())),
            ShiftRight64 { to, a, b } => (to, self.int64s(Sshr, a, b)),
            ShiftRight64K { to, a, k } => (to, self.int64_and(Sshr, a, (k & 63).into())),
            ShiftRightUnsigned64 { to, a, b } => (to, self.int64s(Ushr, a, b)),
            ShiftRightUnsigned64K { to, a, k } => (to, self.int64_and(Ushr, a, (k & 63).into())),
            RotateLeft64K { to, a, k } => (to, self.int64_and(Rotl, a, (k & 63).into())),
            Min64 { to, a, b } => (to, self.int64s(Smin, a, b)),
            Max64 { to, a, b } => (to, self.int64s(Smax, a, b)),

            DoubleAdd { to, a, b } => (to, self.doubles(Fadd, a, b)),
            DoubleAddK { to, a, k } => (to, self.double_and(Fadd, a, k)),
            DoubleSubtract { to, a, b } => (to, self.doubles(Fsub, a, b)),
            DoubleMultiply { to, a, b } => (to, self.doubles(Fmul, a, b)),
            DoubleMultiplyK { to, a, k } => (to, self.double_and(Fmul, a, k)),
            DoubleDivide { to, a, b } => {
                let [divisor, zero] = [self.double(b), self.b.ins().f64const(0.0)];
                let is_zero = self.b.ins().fcmp(FloatCC::Equal, divisor, zero);
                self.slow_if(is_zero);
                (to, self.doubles(Fdiv, a, b))
            }
            DoubleMin { to, a, b } => (to, self.first_double_if(FloatCC::LessThanOrEqual, a, b)),
            DoubleMax { to, a, b } => (to, self.first_double_if(FloatCC::GreaterThanOrEqual, a, b)),
            DoubleSqrt { to, a } => (to, self.unary(Sqrt, F64, a, View::Double)),
            DoubleMath { op, to, a, b } => {
                let arguments = [self.int_constant(op as i32), self.double(a), self.double(b)];
                let result = self.call_helper(math as *const () as u64, &arguments, Some(F64));
                (to, result.expect("the helper gives a double"))
            }

            IntToInt64 { to, a } => (to, self.unary(Sextend, I64, a, View::Int)),
            Int64ToInt { to, a } => (to, self.unary(Ireduce, I32, a, View::Pointer)),
            Int64ToFloat { to, a } => (to, self.unary(FcvtFromSint, F32, a, View::Pointer)),
            Int64ToDouble { to, a } => (to, self.unary(FcvtFromSint, F64, a, View::Pointer)),
            DoubleToInt64 { to, a } => (to, self.unary(FcvtToSintSat, I64, a, View::Double)),
            DoubleToInt { to, a } => (to, self.unary(FcvtToSintSat, I32, a, View::Double)),
            FloatToDouble { to, a } => (to, self.unary(Fpromote, F64, a, View::Float)),
            DoubleToFloat { to, a } => (to, self.unary(Fdemote, F32, a, View::Double)),
        };
        self.write(to, &[value]);
    }

    fn unary(&mut self, opcode: Opcode, result: Type, register: Reg, view: View) -> Value {
        let operand = self.read(register, view);
        let (instruction, dfg) = self.b.ins().Unary(opcode, result, operand);
        dfg.first_result(instruction)
    }

    fn int64s(&mut self, opcode: Opcode, a: Reg, b: Reg) -> Value {
        let [a, b] = [a, b].map(|register| self.int64(register));
        self.binary(opcode, a, b)
    }

    fn int64_and(&mut self, opcode: Opcode, a: Reg, constant: i64) -> Value {
        let [a, b] = [self.int64(a), self.constant(constant.cast_unsigned())];
        self.binary(opcode, a, b)
    }

    /// Zero warns, and minus one can overflow.
    fn divide64(&mut self, opcode: Opcode, a: Reg, b: Reg) -> Value {
        let above = self.int64_and(Opcode::Iadd, b, 1);
        self.slow_if_compares(IntCC::UnsignedLessThanOrEqual, above, 1);
        self.int64s(opcode, a, b)
    }

    fn doubles(&mut self, opcode: Opcode, a: Reg, b: Reg) -> Value {
        let [a, b] = [a, b].map(|register| self.double(register));
        self.binary(opcode, a, b)
    }

    fn double_and(&mut self, opcode: Opcode, a: Reg, constant: f64) -> Value {
        let [a, b] = [self.double(a), self.b.ins().f64const(constant)];
        self.binary(opcode, a, b)
    }

    fn first_double_if(&mut self, relation: FloatCC, a: Reg, b: Reg) -> Value {
        let sides = [self.double(a), self.double(b)];
        self.pick(relation, sides, sides)
    }
}
