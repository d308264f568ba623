//! Machine code for ints, floats and vectors. Each gives the same bits as the interpreter.

use super::translator::Translator;
use crate::code::{Divisor, MathOp, Reg, ScalarInst, VectorInst};
use crate::geometry::Vector;
use crate::ue1;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Opcode, Value};

extern "C" fn math(op: MathOp, a: f32, b: f32) -> f32 {
    op.apply(a, b)
}

impl Translator<'_> {
    pub fn binary(&mut self, opcode: Opcode, a: Value, b: Value) -> Value {
        let ty = self.b.func.dfg.value_type(a);
        let (instruction, dfg) = self.b.ins().Binary(opcode, ty, a, b);
        dfg.first_result(instruction)
    }

    fn ints(&mut self, opcode: Opcode, a: Reg, b: Reg) -> Value {
        let a = self.int(a);
        let b = self.int(b);
        self.binary(opcode, a, b)
    }

    pub fn int_and(&mut self, opcode: Opcode, a: Reg, constant: i32) -> Value {
        let a = self.int(a);
        let b = self.int_constant(constant);
        self.binary(opcode, a, b)
    }

    fn floats(&mut self, opcode: Opcode, a: Reg, b: Reg) -> Value {
        let a = self.float(a);
        let b = self.float(b);
        self.binary(opcode, a, b)
    }

    fn float_and(&mut self, opcode: Opcode, a: Reg, constant: f32) -> Value {
        let a = self.float(a);
        let b = self.b.ins().f32const(constant);
        self.binary(opcode, a, b)
    }

    pub fn scalar_arithmetic(&mut self, instruction: ScalarInst) {
        use Opcode::*;
        use ScalarInst::*;
        let (to, value) = match instruction {
            Add { to, a, b } => (to, self.ints(Iadd, a, b)),
            AddK { to, a, k } => (to, self.int_and(Iadd, a, k)),
            Subtract { to, a, b } => (to, self.ints(Isub, a, b)),
            Multiply { to, a, b } => (to, self.ints(Imul, a, b)),
            MultiplyK { to, a, k } => (to, self.int_and(Imul, a, k)),
            Divide { to, a, b } => (to, self.divide(Sdiv, a, b)),
            Remainder { to, a, b } => (to, self.divide(Srem, a, b)),
            DivideK { to, a, k } => (to, self.quotient(a, k)),
            RemainderK { to, a, k } => {
                let dividend = self.int(a);
                let quotient = self.quotient(a, k);
                let whole = self.b.ins().imul_imm_s(quotient, i64::from(k.value));
                (to, self.b.ins().isub(dividend, whole))
            }
            And { to, a, b } => (to, self.ints(Band, a, b)),
            AndK { to, a, k } => (to, self.int_and(Band, a, k)),
            Or { to, a, b } => (to, self.ints(Bor, a, b)),
            Xor { to, a, b } => (to, self.ints(Bxor, a, b)),
            XorK { to, a, k } => (to, self.int_and(Bxor, a, k)),
            ShiftLeft { to, a, b } => (to, self.ints(Ishl, a, b)),
            ShiftLeftK { to, a, k } => (to, self.int_and(Ishl, a, k & 31)),
            ShiftRight { to, a, b } => (to, self.ints(Sshr, a, b)),
            ShiftRightK { to, a, k } => (to, self.int_and(Sshr, a, k & 31)),
            ShiftRightUnsigned { to, a, b } => (to, self.ints(Ushr, a, b)),
            ShiftRightUnsignedK { to, a, k } => (to, self.int_and(Ushr, a, k & 31)),
            RotateLeftK { to, a, k } => (to, self.int_and(Rotl, a, k & 31)),
            Min { to, a, b } => (to, self.ints(Smin, a, b)),
            Max { to, a, b } => (to, self.ints(Smax, a, b)),
            Clamp { to, a, low, high } => {
                let [a, low, high] = [a, low, high].map(|register| self.int(register));
                let is_low = self.b.ins().icmp(IntCC::SignedLessThan, a, low);
                let capped = self.b.ins().smin(a, high);
                (to, self.b.ins().select(is_low, low, capped))
            }

            FloatAdd { to, a, b } => (to, self.floats(Fadd, a, b)),
            FloatAddK { to, a, k } => (to, self.float_and(Fadd, a, k)),
            FloatSubtract { to, a, b } => (to, self.floats(Fsub, a, b)),
            FloatMultiply { to, a, b } => (to, self.floats(Fmul, a, b)),
            FloatMultiplyK { to, a, k } => (to, self.float_and(Fmul, a, k)),
            FloatDivide { to, a, b } => {
                self.float_divisor(b);
                (to, self.floats(Fdiv, a, b))
            }
            FloatMin { to, a, b } => (to, self.first_if(FloatCC::LessThanOrEqual, a, b)),
            FloatMax { to, a, b } => (to, self.first_if(FloatCC::GreaterThanOrEqual, a, b)),
            FloatClamp { to, a, low, high } => {
                let [a, low, high] = [a, low, high].map(|register| self.float(register));
                let capped = self.pick(FloatCC::LessThan, [a, high], [a, high]);
                (to, self.pick(FloatCC::LessThan, [a, low], [low, capped]))
            }
            FloatSqrt { to, a } => {
                let a = self.float(a);
                (to, self.b.ins().sqrt(a))
            }
            Math { op, to, a, b } => {
                let arguments = [self.int_constant(op as i32), self.float(a), self.float(b)];
                (
                    to,
                    self.call_helper(math as *const () as u64, &arguments, Some(F32))
                        .expect("the helper gives a float"),
                )
            }
            IntToFloat { to, a } => {
                let a = self.int(a);
                (to, self.b.ins().fcvt_from_sint(F32, a))
            }
            FloatToInt { to, a } => {
                let a = self.float(a);
                (to, self.b.ins().fcvt_to_sint_sat(I32, a))
            }
            Truncate { to, a, above } => {
                let a = self.float(a);
                let whole = self.b.ins().fcvt_to_sint_sat(I32, a);
                let [least, above] = [i32::MIN, above].map(|value| self.int_constant(value));
                let limit = self.b.ins().f32const(ue1::INT_LIMIT);
                let outside = self.pick(FloatCC::GreaterThanOrEqual, [a, limit], [above, least]);
                (to, self.pick(FloatCC::LessThan, [a, limit], [whole, outside]))
            }
            VectorDot { to, a, b } => {
                let a = self.vector(a);
                let b = self.vector(b);
                (to, self.dot(a, b))
            }
        };
        self.write(to, &[value]);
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
        let floor = self.b.ins().ireduce(I32, floor);
        let sign = self.b.ins().sshr_imm_u(dividend, 31);
        self.b.ins().isub(floor, sign)
    }

    fn float_divisor(&mut self, register: Reg) -> Value {
        let divisor = self.float(register);
        let zero = self.b.ins().f32const(0.0);
        let is_zero = self.b.ins().fcmp(FloatCC::Equal, divisor, zero);
        self.slow_if(is_zero);
        divisor
    }

    pub fn pick(&mut self, relation: FloatCC, [a, b]: [Value; 2], [when_true, when_false]: [Value; 2]) -> Value {
        let holds = self.b.ins().fcmp(relation, a, b);
        self.b.ins().select(holds, when_true, when_false)
    }

    fn first_if(&mut self, relation: FloatCC, a: Reg, b: Reg) -> Value {
        let sides = [self.float(a), self.float(b)];
        self.pick(relation, sides, sides)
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

    pub fn vector_arithmetic(&mut self, instruction: VectorInst) {
        use Opcode::*;
        use VectorInst::*;
        let (to, opcode, a, b) = match instruction {
            VectorAdd { to, a, b } => (to, Fadd, self.vector(a), self.vector(b)),
            VectorSubtract { to, a, b } => (to, Fsub, self.vector(a), self.vector(b)),
            VectorMultiply { to, a, b } => (to, Fmul, self.vector(a), self.vector(b)),
            VectorScale { to, a, b } => (to, Fmul, self.vector(a), [self.float(b); 3]),
            VectorScaleK { to, a, k } => (to, Fmul, self.vector(a), [self.b.ins().f32const(k); 3]),
            VectorDivide { to, a, b } => (to, Fdiv, self.vector(a), [self.float_divisor(b); 3]),
            VectorCross { to, a, b } => {
                let [ax, ay, az] = self.vector(a);
                let [bx, by, bz] = self.vector(b);
                (to, Fsub, self.each(Fmul, [ay, az, ax], [bz, bx, by]), self.each(Fmul, [az, ax, ay], [by, bz, bx]))
            }
            VectorNormal { to, a } | VectorNormalByReciprocal { to, a } => {
                let a = self.vector(a);
                let squared = self.dot(a, a);
                let tiny = self.b.ins().f32const(Vector::TINY);
                let zero = self.b.ins().f32const(0.0);
                let size = self.b.ins().sqrt(squared);
                let scaled = if let VectorNormal { .. } = instruction {
                    self.each(Fdiv, a, [size; 3])
                } else {
                    let one = self.b.ins().f32const(1.0);
                    let factor = self.b.ins().fdiv(one, size);
                    self.each(Fmul, a, [factor; 3])
                };
                let normal = scaled.map(|axis| self.pick(FloatCC::LessThan, [squared, tiny], [zero, axis]));
                self.write(to, &normal);
                return;
            }
        };
        let result = self.each(opcode, a, b);
        self.write(to, &result);
    }
}
