//! The intrinsics whose results in Unreal Tournament differ from the usual ones, if only in the last bit.

use super::Lowering;
use super::arithmetic::{Operand, SIGN_BIT};
use crate::code::{Inst, MathOp, Reg};
use crate::intrinsic::Intrinsic::{self, *};
use crate::package::Type;

/// How many characters `Mid` takes when it is not told.
const MID_COUNT: u32 = 65_535;

impl Lowering<'_> {
    /// False if the intrinsic has its usual result.
    pub(super) fn operate_as_ue1(&mut self, intrinsic: Intrinsic, to: Reg, operands: &[Operand]) -> bool {
        let first = operands[0];
        let last = operands[operands.len() - 1];
        match intrinsic {
            FloatSin => self.math(MathOp::WideSin, to, first, last),
            FloatCos => self.math(MathOp::WideCos, to, first, last),
            FloatExp => self.math(MathOp::WideExp, to, first, last),
            FloatLog => self.math(MathOp::WideLog, to, first, last),
            FloatPower => self.math(MathOp::WidePower, to, first, last),
            // A negative zero keeps its sign.
            FloatAbs => {
                let a = self.register_of(first);
                let negated = self.code.reserve(1);
                self.code.emit(Inst::XorK { to: negated, a, k: SIGN_BIT });
                self.code.emit(Inst::FloatMax { to, a, b: negated });
            }
            // A negative zero loses its sign.
            VectorDot => {
                let [a, b] = [first, last].map(|operand| self.register_of(operand));
                self.code.emit(Inst::VectorDot { to, a, b });
                self.code.emit(Inst::FloatAddK { to, a: to, k: 0.0 });
            }
            VectorDivide => {
                let factor = self.code.reserve(1);
                self.operate(FloatDivide, factor, &[Operand::Constant(1f32.to_bits()), last]);
                self.operate(VectorTimesFloat, to, &[first, Operand::Register(factor)]);
            }
            VectorNormal => {
                let a = self.register_of(first);
                self.code.emit(Inst::VectorNormalByReciprocal { to, a });
            }
            StringTail => self.operate(StringMiddle, to, &[first, last, Operand::Constant(MID_COUNT)]),
            _ => return false,
        }
        true
    }

    fn math(&mut self, op: MathOp, to: Reg, a: Operand, b: Operand) {
        let [a, b] = [a, b].map(|operand| self.register_of(operand));
        self.code.emit(Inst::Math { op, to, a, b });
    }

    /// For `*=` and `/=`. It gives the register of the operator's value, or `None` if the usual result holds.
    ///
    /// Dividing by zero has the value zero. An int gets that too, but a byte stays as it is.
    pub(super) fn update_as_ue1(
        &mut self,
        intrinsic: Intrinsic,
        (current, ty): (Reg, Type),
        amount: Operand,
    ) -> Option<Reg> {
        if !self.package.conventions.follows_ue1()
            || !matches!((ty, intrinsic), (Type::BYTE, IntDivide) | (Type::INT, FloatMultiply | FloatDivide))
        {
            return None;
        }
        let b = self.register_of(amount);
        let working = self.code.reserve(1);
        let done = self.code.label();
        if ty == Type::BYTE {
            self.code.emit(Inst::Divide { to: working, a: current, b });
            self.code.emit(Inst::JumpIfEqualK { a: b, k: 0, jump: done });
            self.code.emit(Inst::AndK { to: current, a: working, k: 0xFF });
        } else {
            self.code.emit(Inst::IntToFloat { to: working, a: current });
            self.operate(intrinsic, working, &[Operand::Register(working), Operand::Register(b)]);
            self.code.emit(Inst::Truncate { to: current, a: working, above: i32::MIN });
            if intrinsic == FloatDivide {
                let zero = self.register_of(Operand::Constant(0));
                self.code.emit(Inst::JumpIfFloatEqual { a: b, b: zero, when: false, jump: done });
                self.code.set(current, &[0]);
            }
        }
        self.code.bind(done);
        Some(if ty == Type::BYTE { working } else { current })
    }
}
