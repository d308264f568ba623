//! Arithmetic on int64 and double, their conversions, and their folding.

use super::Lowering;
use super::arithmetic::Operand;
use crate::bytecode::{Op, Operation};
use crate::code::{Inst, MathOp, Reg};
use crate::intrinsic::Form;
use crate::intrinsic::Intrinsic::{self, *};
use crate::package::{Base, Type};
use crate::scalar::Scalar;
use crate::verify::Node;

impl Lowering<'_> {
    /// The bits of an int64 or a double that is known while lowering.
    pub(super) fn fold_wide(&self, node: &Node) -> Option<u64> {
        let ty = node.ty.filter(|&ty| ty == Type::INT64 || ty == Type::DOUBLE)?;
        match (&node.operation, &node.inputs[..]) {
            (Operation::Constant { kind, payload }, _) if self.package.kinds[*kind].portable => match payload[..] {
                [Scalar::Int64(value)] => Some(value.cast_unsigned()),
                [Scalar::Double(value)] => Some(value.to_bits()),
                _ => None,
            },
            (Operation::Op(Op::Convert(_)), [input]) => match (input.value_type().erased().base, ty.base) {
                (Base::Byte | Base::Int, Base::Int64) => Some(i64::from(self.fold(input)? as i32).cast_unsigned()),
                (Base::Byte | Base::Int, Base::Double) => Some(f64::from(self.fold(input)? as i32).to_bits()),
                (Base::Float, Base::Double) => Some(f64::from(f32::from_bits(self.fold(input)?)).to_bits()),
                _ => None,
            },
            (_, [left, right]) if let Some((intrinsic, Form::Value(2))) = self.intrinsic_of(node) => {
                // As in `fold`, the right side usually settles the question.
                let right = self.fold_wide(right)?;
                fold_binary(intrinsic, self.fold_wide(left)?, right)
            }
            _ => None,
        }
    }

    /// As `rotation`, for an int64.
    pub(super) fn wide_rotation(&self, node: &Node, intrinsic: Intrinsic) -> Option<(Reg, i32)> {
        let shift = |direction| {
            let side = node.inputs.iter().find(|side| self.intrinsic_of(side) == Some((direction, Form::Value(2))))?;
            self.frame_register(&side.inputs[0]).zip(self.fold_wide(&side.inputs[1]))
        };
        let (from, left) = shift(Int64ShiftLeft).filter(|_| intrinsic == Int64Or)?;
        let (other, right) = shift(Int64ShiftRightUnsigned)?;
        (from == other && left.wrapping_add(right) % 64 == 0).then_some((from, left as i32))
    }

    pub(super) fn operate_on_wide(&mut self, intrinsic: Intrinsic, to: Reg, operands: &[Operand]) {
        let commutes = matches!(intrinsic, Int64Add | Int64Multiply | Int64And | Int64Xor | DoubleAdd | DoubleMultiply);
        let with_constant = match *operands {
            [Operand::Register(left), Operand::Wide(right)] => with_constant(intrinsic, to, left, right),
            [Operand::Wide(left), Operand::Register(right)] if commutes => with_constant(intrinsic, to, right, left),
            _ => None,
        };
        if let Some(instruction) = with_constant {
            self.code.emit(instruction);
            return;
        }
        let registers = Vec::from_iter(operands.iter().map(|&operand| self.register_of(operand)));
        let a = registers[0];
        let b = registers[registers.len() - 1];
        let instruction = match intrinsic {
            Int64Add => Inst::Add64 { to, a, b },
            Int64Subtract => Inst::Subtract64 { to, a, b },
            Int64Multiply => Inst::Multiply64 { to, a, b },
            Int64Divide => Inst::Divide64 { to, a, b },
            Int64Remainder => Inst::Remainder64 { to, a, b },
            Int64Negate => Inst::Multiply64K { to, a, k: -1 },
            Int64Complement => Inst::Xor64K { to, a, k: -1 },
            Int64Abs => Inst::Max64 { to, a, b: self.step(|to| Inst::Multiply64K { to, a, k: -1 }) },
            Int64And => Inst::And64 { to, a, b },
            Int64Or => Inst::Or64 { to, a, b },
            Int64Xor => Inst::Xor64 { to, a, b },
            Int64ShiftLeft => Inst::ShiftLeft64 { to, a, b },
            Int64ShiftRight => Inst::ShiftRight64 { to, a, b },
            Int64ShiftRightUnsigned => Inst::ShiftRightUnsigned64 { to, a, b },
            Int64Min => Inst::Min64 { to, a, b },
            Int64Max => Inst::Max64 { to, a, b },
            Int64Clamp => Inst::Max64 { to, a: self.step(|to| Inst::Min64 { to, a, b }), b: registers[1] },
            DoubleAdd => Inst::DoubleAdd { to, a, b },
            DoubleSubtract => Inst::DoubleSubtract { to, a, b },
            DoubleMultiply => Inst::DoubleMultiply { to, a, b },
            DoubleDivide => Inst::DoubleDivide { to, a, b },
            DoubleNegate => Inst::Xor64K { to, a, k: i64::MIN },
            DoubleAbs => Inst::And64K { to, a, k: i64::MAX },
            DoubleSqrt => Inst::DoubleSqrt { to, a },
            DoubleMin => Inst::DoubleMin { to, a, b },
            DoubleMax => Inst::DoubleMax { to, a, b },
            DoubleClamp => Inst::DoubleMax { to, a: self.step(|to| Inst::DoubleMin { to, a, b }), b: registers[1] },
            DoubleSin => Inst::DoubleMath { op: MathOp::Sin, to, a, b },
            DoubleCos => Inst::DoubleMath { op: MathOp::Cos, to, a, b },
            DoubleExp => Inst::DoubleMath { op: MathOp::Exp, to, a, b },
            DoubleLog => Inst::DoubleMath { op: MathOp::Log, to, a, b },
            DoublePower => Inst::DoubleMath { op: MathOp::Power, to, a, b },
            DoubleAtan2 => Inst::DoubleMath { op: MathOp::Atan2, to, a, b },
            _ => unreachable!("{intrinsic:?} is lowered as a branch"),
        };
        self.code.emit(instruction);
    }

    /// Emits an instruction whose result has two words, and gives the temporary that gets it.
    fn step(&mut self, instruction: impl FnOnce(Reg) -> Inst) -> Reg {
        let to = self.code.reserve(2);
        self.code.emit(instruction(to));
        to
    }

    /// A conversion that has no instruction goes through int64, double or int, with no loss on the way.
    pub(super) fn convert_wide(&mut self, (to, target): (Reg, Base), (a, source): (Reg, Base)) {
        let instruction = match (source, target) {
            (_, Base::Bool) => return self.is_not_zero(to, a, source),
            (_, Base::Byte) => {
                self.convert_wide((to, Base::Int), (a, source));
                Inst::AndK { to, a: to, k: 0xFF }
            }
            (Base::Int64, Base::Int) => Inst::Int64ToInt { to, a },
            (Base::Int64, Base::Float) => Inst::Int64ToFloat { to, a },
            (Base::Int64, _) => Inst::Int64ToDouble { to, a },
            (Base::Double, Base::Int) => Inst::DoubleToInt { to, a },
            (Base::Double, Base::Float) => Inst::DoubleToFloat { to, a },
            (Base::Double, _) => Inst::DoubleToInt64 { to, a },
            (Base::Float, Base::Double) => Inst::FloatToDouble { to, a },
            (Base::Float, _) => Inst::DoubleToInt64 { to, a: self.step(|to| Inst::FloatToDouble { to, a }) },
            (_, Base::Int64) => Inst::IntToInt64 { to, a },
            _ => Inst::Int64ToDouble { to, a: self.step(|to| Inst::IntToInt64 { to, a }) },
        };
        self.code.emit(instruction);
    }

    /// A double's sign does not count, so that a negative zero is false.
    fn is_not_zero(&mut self, to: Reg, a: Reg, source: Base) {
        let mask = if source == Base::Double { i64::MAX } else { -1 };
        let bits = self.step(|to| Inst::And64K { to, a, k: mask });
        let done = self.code.label();
        self.code.set(to, &[0]);
        self.code.emit(Inst::JumpIfNull { a: bits, jump: done });
        self.code.set(to, &[1]);
        self.code.bind(done);
    }
}

/// The instruction that takes its second operand as a constant, if there is one.
fn with_constant(intrinsic: Intrinsic, to: Reg, a: Reg, bits: u64) -> Option<Inst> {
    let k = bits.cast_signed();
    let double = f64::from_bits(bits);
    Some(match intrinsic {
        Int64Add => Inst::Add64K { to, a, k },
        Int64Subtract => Inst::Add64K { to, a, k: k.wrapping_neg() },
        Int64Multiply => Inst::Multiply64K { to, a, k },
        Int64And => Inst::And64K { to, a, k },
        Int64Xor => Inst::Xor64K { to, a, k },
        Int64ShiftLeft => Inst::ShiftLeft64K { to, a, k: k as i32 },
        Int64ShiftRight => Inst::ShiftRight64K { to, a, k: k as i32 },
        Int64ShiftRightUnsigned => Inst::ShiftRightUnsigned64K { to, a, k: k as i32 },
        DoubleAdd => Inst::DoubleAddK { to, a, k: double },
        DoubleSubtract => Inst::DoubleAddK { to, a, k: -double },
        DoubleMultiply => Inst::DoubleMultiplyK { to, a, k: double },
        _ => return None,
    })
}

/// Dividing by zero is left for run time, since it warns.
fn fold_binary(intrinsic: Intrinsic, left: u64, right: u64) -> Option<u64> {
    let [a, b] = [left, right].map(f64::from_bits);
    Some(match intrinsic {
        Int64Add => left.wrapping_add(right),
        Int64Subtract => left.wrapping_sub(right),
        Int64Multiply => left.wrapping_mul(right),
        Int64And => left & right,
        Int64Or => left | right,
        Int64ShiftLeft => left.wrapping_shl(right as u32),
        DoubleAdd => (a + b).to_bits(),
        DoubleSubtract => (a - b).to_bits(),
        DoubleMultiply => (a * b).to_bits(),
        DoubleDivide if b != 0.0 => (a / b).to_bits(),
        _ => return None,
    })
}
