//! Native code for ints, floats, vectors and comparisons. Each gives the same bits as the interpreter.

use super::translator::Translator;
use crate::code::{Divisor, Inst, MathOp, Reg};
use crate::geometry::Vector;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Opcode, Value};

extern "C" fn math(op: MathOp, a: f32, b: f32) -> f32 {
    op.apply(a, b)
}

impl Translator<'_> {
    fn binary(&mut self, opcode: Opcode, a: Value, b: Value) -> Value {
        let ty = self.b.func.dfg.value_type(a);
        let (instruction, dfg) = self.b.ins().Binary(opcode, ty, a, b);
        dfg.first_result(instruction)
    }

    fn ints(&mut self, opcode: Opcode, a: Reg, b: Reg) -> Value {
        let (a, b) = (self.int(a), self.int(b));
        self.binary(opcode, a, b)
    }

    fn int_and(&mut self, opcode: Opcode, a: Reg, constant: i32) -> Value {
        let (a, b) = (self.int(a), self.int_constant(constant));
        self.binary(opcode, a, b)
    }

    fn floats(&mut self, opcode: Opcode, a: Reg, b: Reg) -> Value {
        let (a, b) = (self.float(a), self.float(b));
        self.binary(opcode, a, b)
    }

    fn float_and(&mut self, opcode: Opcode, a: Reg, constant: f32) -> Value {
        let (a, b) = (self.float(a), self.b.ins().f32const(constant));
        self.binary(opcode, a, b)
    }

    /// `None` for an instruction of another kind.
    pub fn arithmetic(&mut self, instruction: Inst) -> Option<()> {
        use Opcode::*;
        let (to, value) = match instruction {
            Inst::Add(to, a, b) => (to, self.ints(Iadd, a, b)),
            Inst::AddK(to, a, k) => (to, self.int_and(Iadd, a, k)),
            Inst::Subtract(to, a, b) => (to, self.ints(Isub, a, b)),
            Inst::Multiply(to, a, b) => (to, self.ints(Imul, a, b)),
            Inst::MultiplyK(to, a, k) => (to, self.int_and(Imul, a, k)),
            Inst::Divide(to, a, b) => (to, self.divide(Sdiv, a, b)),
            Inst::Remainder(to, a, b) => (to, self.divide(Srem, a, b)),
            Inst::DivideK(to, a, k) => (to, self.quotient(a, k)),
            Inst::RemainderK(to, a, k) => {
                let (dividend, quotient) = (self.int(a), self.quotient(a, k));
                let whole = self.b.ins().imul_imm_s(quotient, i64::from(k.value));
                (to, self.b.ins().isub(dividend, whole))
            }
            Inst::And(to, a, b) => (to, self.ints(Band, a, b)),
            Inst::AndK(to, a, k) => (to, self.int_and(Band, a, k)),
            Inst::Or(to, a, b) => (to, self.ints(Bor, a, b)),
            Inst::Xor(to, a, b) => (to, self.ints(Bxor, a, b)),
            Inst::XorK(to, a, k) => (to, self.int_and(Bxor, a, k)),
            Inst::ShiftLeft(to, a, b) => (to, self.ints(Ishl, a, b)),
            Inst::ShiftLeftK(to, a, k) => (to, self.int_and(Ishl, a, k & 31)),
            Inst::ShiftRight(to, a, b) => (to, self.ints(Sshr, a, b)),
            Inst::ShiftRightK(to, a, k) => (to, self.int_and(Sshr, a, k & 31)),
            Inst::ShiftRightUnsigned(to, a, b) => (to, self.ints(Ushr, a, b)),
            Inst::ShiftRightUnsignedK(to, a, k) => (to, self.int_and(Ushr, a, k & 31)),
            Inst::RotateLeftK(to, a, k) => (to, self.int_and(Rotl, a, k & 31)),
            Inst::Min(to, a, b) => (to, self.ints(Smin, a, b)),
            Inst::Max(to, a, b) => (to, self.ints(Smax, a, b)),
            Inst::Clamp(to, a, low, high) => {
                let [a, low, high] = [a, low, high].map(|register| self.int(register));
                let (is_low, capped) = (self.b.ins().icmp(IntCC::SignedLessThan, a, low), self.b.ins().smin(a, high));
                (to, self.b.ins().select(is_low, low, capped))
            }

            Inst::FloatAdd(to, a, b) => (to, self.floats(Fadd, a, b)),
            Inst::FloatAddK(to, a, k) => (to, self.float_and(Fadd, a, k)),
            Inst::FloatSubtract(to, a, b) => (to, self.floats(Fsub, a, b)),
            Inst::FloatMultiply(to, a, b) => (to, self.floats(Fmul, a, b)),
            Inst::FloatMultiplyK(to, a, k) => (to, self.float_and(Fmul, a, k)),
            Inst::FloatDivide(to, a, b) => {
                self.float_divisor(b);
                (to, self.floats(Fdiv, a, b))
            }
            Inst::FloatMin(to, a, b) | Inst::FloatMax(to, a, b) => {
                let is_min = matches!(instruction, Inst::FloatMin(..));
                let (a, b) = (self.float(a), self.float(b));
                (
                    to,
                    self.pick(
                        if is_min { FloatCC::LessThanOrEqual } else { FloatCC::GreaterThanOrEqual },
                        [a, b],
                        [a, b],
                    ),
                )
            }
            Inst::FloatClamp(to, a, low, high) => {
                let [a, low, high] = [a, low, high].map(|register| self.float(register));
                let capped = self.pick(FloatCC::LessThan, [a, high], [a, high]);
                (to, self.pick(FloatCC::LessThan, [a, low], [low, capped]))
            }
            Inst::FloatSqrt(to, a) => {
                let a = self.float(a);
                (to, self.b.ins().sqrt(a))
            }
            Inst::Math(op, to, a, b) => {
                let arguments = [self.int_constant(op as i32), self.float(a), self.float(b)];
                (to, self.call_helper(math as *const () as u64, &arguments, Some(F32))?)
            }
            Inst::IntToFloat(to, a) => {
                let a = self.int(a);
                (to, self.b.ins().fcvt_from_sint(F32, a))
            }
            Inst::FloatToInt(to, a) => {
                let a = self.float(a);
                (to, self.b.ins().fcvt_to_sint_sat(I32, a))
            }
            Inst::VectorDot(to, a, b) => {
                let (a, b) = (self.vector(a), self.vector(b));
                (to, self.dot(a, b))
            }
            _ => return self.vector_arithmetic(instruction),
        };
        self.write(to, &[value]);
        Some(())
    }

    /// Zero warns, and minus one can overflow.
    fn divide(&mut self, opcode: Opcode, a: Reg, b: Reg) -> Value {
        let above = self.int_and(Opcode::Iadd, b, 1);
        self.slow_if_compares(IntCC::UnsignedLessThanOrEqual, above, 1);
        self.ints(opcode, a, b)
    }

    fn quotient(&mut self, dividend: Reg, divisor: Divisor) -> Value {
        let dividend = self.int(dividend);
        let wide = self.b.ins().sextend(I64, dividend);
        let product = self.b.ins().imul_imm_u(wide, i64::from(divisor.factor));
        let floor = self.b.ins().sshr_imm_u(product, i64::from(divisor.shift));
        let (floor, sign) = (self.b.ins().ireduce(I32, floor), self.b.ins().sshr_imm_u(dividend, 31));
        self.b.ins().isub(floor, sign)
    }

    fn float_divisor(&mut self, register: Reg) -> Value {
        let (divisor, zero) = (self.float(register), self.b.ins().f32const(0.0));
        let is_zero = self.b.ins().fcmp(FloatCC::Equal, divisor, zero);
        self.slow_if(is_zero);
        divisor
    }

    fn pick(&mut self, relation: FloatCC, [a, b]: [Value; 2], [when_true, when_false]: [Value; 2]) -> Value {
        let holds = self.b.ins().fcmp(relation, a, b);
        self.b.ins().select(holds, when_true, when_false)
    }

    fn vector(&mut self, register: Reg) -> [Value; 3] {
        [0, 1, 2].map(|axis| self.float(register + axis))
    }

    fn each(&mut self, opcode: Opcode, a: [Value; 3], b: [Value; 3]) -> [Value; 3] {
        [0, 1, 2].map(|axis| self.binary(opcode, a[axis], b[axis]))
    }

    fn dot(&mut self, a: [Value; 3], b: [Value; 3]) -> Value {
        let [x, y, z] = self.each(Opcode::Fmul, a, b);
        let flat = self.b.ins().fadd(x, y);
        self.b.ins().fadd(flat, z)
    }

    fn vector_arithmetic(&mut self, instruction: Inst) -> Option<()> {
        use Opcode::*;
        let (to, opcode, a, b) = match instruction {
            Inst::VectorAdd(to, a, b) => (to, Fadd, self.vector(a), self.vector(b)),
            Inst::VectorSubtract(to, a, b) => (to, Fsub, self.vector(a), self.vector(b)),
            Inst::VectorMultiply(to, a, b) => (to, Fmul, self.vector(a), self.vector(b)),
            Inst::VectorScale(to, a, b) => (to, Fmul, self.vector(a), [self.float(b); 3]),
            Inst::VectorScaleK(to, a, k) => (to, Fmul, self.vector(a), [self.b.ins().f32const(k); 3]),
            Inst::VectorDivide(to, a, b) => (to, Fdiv, self.vector(a), [self.float_divisor(b); 3]),
            Inst::VectorCross(to, a, b) => {
                let ([ax, ay, az], [bx, by, bz]) = (self.vector(a), self.vector(b));
                (to, Fsub, self.each(Fmul, [ay, az, ax], [bz, bx, by]), self.each(Fmul, [az, ax, ay], [by, bz, bx]))
            }
            Inst::VectorNormal(to, a) => {
                let a = self.vector(a);
                let (squared, tiny, zero) =
                    (self.dot(a, a), self.b.ins().f32const(Vector::TINY), self.b.ins().f32const(0.0));
                let size = self.b.ins().sqrt(squared);
                let normal = self
                    .each(Fdiv, a, [size; 3])
                    .map(|axis| self.pick(FloatCC::LessThan, [squared, tiny], [zero, axis]));
                self.write(to, &normal);
                return Some(());
            }
            _ => return None,
        };
        let result = self.each(opcode, a, b);
        self.write(to, &result);
        Some(())
    }

    fn compare(&mut self, relation: IntCC, a: Reg, b: Reg) -> Value {
        let (a, b) = (self.int(a), self.int(b));
        self.b.ins().icmp(relation, a, b)
    }

    fn compare_with(&mut self, relation: IntCC, a: Reg, constant: i32) -> Value {
        let (a, b) = (self.int(a), self.int_constant(constant));
        self.b.ins().icmp(relation, a, b)
    }

    fn compare_floats(&mut self, relation: FloatCC, a: Reg, b: Result<Reg, f32>) -> Value {
        let b = match b {
            Ok(register) => self.float(register),
            Err(constant) => self.b.ins().f32const(constant),
        };
        let a = self.float(a);
        self.b.ins().fcmp(relation, a, b)
    }

    fn count(&mut self, relation: IntCC, counter: Reg, limit: Result<Reg, i32>) -> Value {
        let next = self.int_and(Opcode::Iadd, counter, 1);
        let limit = match limit {
            Ok(register) if register == counter => next,
            Ok(register) => self.int(register),
            Err(constant) => self.int_constant(constant),
        };
        self.write(counter, &[next]);
        self.b.ins().icmp(relation, next, limit)
    }

    /// `None` for an instruction of another kind.
    pub fn branch(&mut self, instruction: Inst) -> Option<()> {
        use IntCC::*;
        let (condition, outcome) = match instruction {
            Inst::JumpIfNull(a, _) => (self.pointer(a), false),
            Inst::JumpIfNotNull(a, _) => (self.pointer(a), true),
            Inst::JumpIfSame(a, b, when, _) => {
                let (a, b) = (self.pointer(a), self.pointer(b));
                (self.b.ins().icmp(Equal, a, b), when)
            }
            Inst::JumpIfLess(a, b, _) => (self.compare(SignedLessThan, a, b), true),
            Inst::JumpIfLessOrEqual(a, b, _) => (self.compare(SignedLessThanOrEqual, a, b), true),
            Inst::JumpIfEqual(a, b, _) => (self.compare(Equal, a, b), true),
            Inst::JumpIfNotEqual(a, b, _) => (self.compare(NotEqual, a, b), true),
            Inst::JumpIfLessK(a, k, _) => (self.compare_with(SignedLessThan, a, k), true),
            Inst::JumpIfGreaterK(a, k, _) => (self.compare_with(SignedGreaterThan, a, k), true),
            Inst::JumpIfEqualK(a, k, _) => (self.compare_with(Equal, a, k), true),
            Inst::JumpIfNotEqualK(a, k, _) => (self.compare_with(NotEqual, a, k), true),
            Inst::JumpIfFloatLess(a, b, when, _) => (self.compare_floats(FloatCC::LessThan, a, Ok(b)), when),
            Inst::JumpIfFloatLessOrEqual(a, b, when, _) => {
                (self.compare_floats(FloatCC::LessThanOrEqual, a, Ok(b)), when)
            }
            Inst::JumpIfFloatEqual(a, b, when, _) => (self.compare_floats(FloatCC::Equal, a, Ok(b)), when),
            Inst::JumpIfFloatLessK(a, when, k, _) => (self.compare_floats(FloatCC::LessThan, a, Err(k)), when),
            Inst::JumpIfFloatGreaterK(a, when, k, _) => (self.compare_floats(FloatCC::GreaterThan, a, Err(k)), when),
            Inst::CountIfLess(a, b, _) => (self.count(SignedLessThan, a, Ok(b)), true),
            Inst::CountIfLessOrEqual(a, b, _) => (self.count(SignedLessThanOrEqual, a, Ok(b)), true),
            Inst::CountIfLessK(a, k, _) => (self.count(SignedLessThan, a, Err(k)), true),
            _ => return None,
        };
        let target = self.jump_target();
        self.branch_to(target, condition, outcome);
        Some(())
    }
}
