//! Calls of intrinsics: operators and small functions as instructions, and their folding.

use super::pool::Literal;
use super::{Lowering, Storage};
use crate::bytecode::Op;
use crate::code::{Divisor, Inst, MathOp, Reg, Routine, TextOp};
use crate::intrinsic::{Form, Intrinsic};
use crate::numbers::wide_words;
use crate::package::{FunctionFlags, Type};
use crate::verify::{Conversion, Node};

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Register(Reg),
    /// The bits of a one-word constant.
    Constant(u32),
    /// The bits of a constant int64 or double.
    Wide(u64),
}

pub(super) const SIGN_BIT: i32 = i32::MIN;

impl Lowering<'_> {
    /// The intrinsic that this node is a call of.
    pub(super) fn intrinsic_of(&self, node: &Node) -> Option<(Intrinsic, Form)> {
        let Op::Call(function, _) = node.op()? else { return None };
        // An instruction cannot be told at run time that an argument is left out.
        if self.function.is(FunctionFlags::FORWARDS) && self.schema.selectors.may_have_optional(function) {
            return None;
        }
        let given = node.inputs.iter().rposition(|argument| !argument.is_omitted()).map_or(0, |last| last + 1);
        let arity = |form| if let Form::Value(arity) = form { arity } else { node.inputs.len() };
        let applies =
            |&(_, form): &(Intrinsic, Form)| arity(form) == given && !node.inputs[..given].iter().any(Node::is_omitted);
        self.inputs.bindings.get(&function)?.intrinsics.iter().copied().find(applies)
    }

    /// The value of a one-word expression that is known while lowering.
    pub(super) fn fold(&self, node: &Node) -> Option<u32> {
        let Some(op) = node.op() else {
            let Literal::Words(words) = self.inputs.pool.literal(node)? else { return None };
            return words.first().copied().filter(|_| words.len() == 1);
        };
        match op {
            Op::Local(variable) if let Storage::Constant(word) = self.variables[variable.0 as usize] => Some(word),
            Op::EnumValue(_, value) => Some(value.into()),
            Op::Zero(ty) => (self.words(ty) == 1).then_some(0),
            Op::Convert(_) => {
                let word = self.fold(&node.inputs[0])?;
                match self.conversion(node) {
                    Conversion::Prefix => Some(word),
                    Conversion::IntToByte => Some(word & 0xFF),
                    Conversion::IntToFloat => Some((word as i32 as f32).to_bits()),
                    Conversion::FloatToInt if !f32::from_bits(word).is_nan() => {
                        Some(f32::from_bits(word) as i32 as u32)
                    }
                    _ => None,
                }
            }
            // The right side goes first: in a long chain it is the shallow one, and usually settles the question.
            Op::Call(..) => match (self.intrinsic_of(node)?, &node.inputs[..]) {
                ((intrinsic, Form::Value(2)), [left, right]) => {
                    let right = self.fold(right)?;
                    fold_binary(intrinsic, self.fold(left)?, right)
                }
                ((Intrinsic::IntNegate, _), [only]) => self.fold(only).map(u32::wrapping_neg),
                ((Intrinsic::FloatNegate, _), [only]) => self.fold(only).map(|bits| bits ^ SIGN_BIT as u32),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn operands(&mut self, nodes: &[Node]) -> Vec<Operand> {
        let operand = |(at, node): (usize, &Node)| match self.fold(node) {
            Some(word) => Operand::Constant(word),
            None if let Some(bits) = self.fold_wide(node) => Operand::Wide(bits),
            None => Operand::Register(self.stable(node, nodes[at + 1..].iter().any(|later| later.writes_locals))),
        };
        nodes.iter().enumerate().map(operand).collect()
    }

    pub(super) fn register_of(&mut self, operand: Operand) -> Reg {
        match operand {
            Operand::Register(register) => register,
            Operand::Constant(word) => {
                let register = self.code.reserve(1);
                self.code.set(register, &[word]);
                register
            }
            Operand::Wide(bits) => {
                let register = self.code.reserve(2);
                self.code.set(register, &wide_words(bits));
                register
            }
        }
    }

    pub(super) fn intrinsic(&mut self, node: &Node, intrinsic: Intrinsic, form: Form, to: Option<Reg>) {
        match form {
            Form::Value(arity) => {
                let to = to.unwrap_or_else(|| self.code.temporary(node.value_type()));
                if let Some(word) = self.fold(node) {
                    self.code.set(to, &[word]);
                } else if node.ty == Some(Type::BOOL) {
                    self.truth_value(node, to);
                } else if let Some(bits) = self.fold_wide(node) {
                    self.code.set(to, &wide_words(bits));
                } else if let Some((from, bits)) = self.wide_rotation(node, intrinsic) {
                    self.code.emit(Inst::RotateLeft64K { to, a: from, k: bits });
                } else if let Some((from, bits)) = self.rotation(node, intrinsic) {
                    self.code.emit(Inst::RotateLeftK { to, a: from, k: bits });
                } else {
                    let operands = self.operands(self.character_of(node, intrinsic).unwrap_or(&node.inputs[..arity]));
                    self.operate(intrinsic, to, &operands);
                }
            }
            Form::Update(working_type) => self.update(node, intrinsic, working_type, to, false),
            Form::Step { gives_old } => {
                let working_type = if node.ty == Some(Type::INT64) { Type::INT64 } else { Type::INT };
                self.update(node, intrinsic, working_type, to, gives_old)
            }
        }
    }

    /// The local and the count in `(X << 5) | (X >>> 27)`, since the language has no operator that rotates.
    fn rotation(&self, node: &Node, intrinsic: Intrinsic) -> Option<(Reg, i32)> {
        let shift = |direction| {
            let side = node.inputs.iter().find(|side| self.intrinsic_of(side) == Some((direction, Form::Value(2))))?;
            self.frame_register(&side.inputs[0]).zip(self.fold(&side.inputs[1]))
        };
        let (from, left) = shift(Intrinsic::IntShiftLeft).filter(|_| intrinsic == Intrinsic::IntOr)?;
        let (other, right) = shift(Intrinsic::IntShiftRightUnsigned)?;
        (from == other && left.wrapping_add(right) % 32 == 0).then_some((from, left as i32))
    }

    /// The string and the position in `Asc(Mid(Text, Position, 1))`, which is how scripts index a string.
    fn character_of<'n>(&self, node: &'n Node, intrinsic: Intrinsic) -> Option<&'n [Node]> {
        let part = node.inputs.first().filter(|_| intrinsic == Intrinsic::StringFirstCode)?;
        let is_one = self.intrinsic_of(part)?.0 == Intrinsic::StringMiddle && self.fold(&part.inputs[2]) == Some(1);
        is_one.then(|| &part.inputs[..2])
    }

    /// `+=`, `++` and their like. The target is read after the amount is evaluated, as an `out` parameter would be.
    fn update(&mut self, node: &Node, intrinsic: Intrinsic, working_type: Type, to: Option<Reg>, gives_old: bool) {
        let ty = node.value_type();
        let amount = &node.inputs[1..];
        let place = self.place(&node.inputs[0], amount.iter().any(|amount| amount.writes_locals));
        let one = if ty == Type::INT64 { Operand::Wide(1) } else { Operand::Constant(1) };
        let amount = self.operands(amount).pop().unwrap_or(one);
        let [source, target] = self.locate_twice(&place);
        let current = place.register().unwrap_or_else(|| {
            let register = self.code.temporary(ty);
            self.load(source, register, ty);
            self.code.hold(register, ty)
        });
        let mut result = current;
        if gives_old && to.is_some() {
            result = self.code.temporary(ty);
            self.code.copy(result, current, ty);
        }

        match self.update_as_ue1(intrinsic, (current, ty), amount) {
            Some(value) => result = value,
            None => self.operate_in_place(intrinsic, (current, ty), amount, working_type),
        }
        self.store(target, current, ty);
        if let Some(to) = to {
            self.code.copy(to, result, ty);
        }
    }

    fn operate_in_place(
        &mut self,
        intrinsic: Intrinsic,
        (current, ty): (Reg, Type),
        amount: Operand,
        working_type: Type,
    ) {
        let divides = intrinsic == Intrinsic::FloatDivide;
        if ty == Type::INT
            && (divides || intrinsic == Intrinsic::FloatMultiply)
            && self.package.conventions.scales_ints_exactly()
        {
            let factor = self.register_of(amount);
            self.code.routine(Routine::ScaleInt { value: current, factor, divides });
            return;
        }
        let mut working = current;
        if working_type == Type::FLOAT && ty != Type::FLOAT {
            working = self.code.reserve(1);
            self.convert_register(Conversion::IntToFloat, working, current);
        }
        self.operate(intrinsic, working, &[Operand::Register(working), amount]);
        if let Some(back) = Conversion::between(self.schema, working_type, ty).filter(|&it| it != Conversion::Prefix) {
            self.convert_register(back, current, working);
        }
    }

    pub(super) fn operate(&mut self, intrinsic: Intrinsic, to: Reg, operands: &[Operand]) {
        use Intrinsic::*;
        if self.package.conventions.follows_ue1() && self.operate_as_ue1(intrinsic, to, operands) {
            return;
        }
        if intrinsic.is_wide() {
            return self.operate_on_wide(intrinsic, to, operands);
        }
        let commutes = matches!(intrinsic, IntAdd | IntMultiply | IntAnd | IntXor | FloatAdd | FloatMultiply);
        let with_constant = match *operands {
            [Operand::Register(left), Operand::Constant(right)] => with_constant(intrinsic, to, left, right),
            [Operand::Constant(left), Operand::Register(right)] if commutes || intrinsic == FloatTimesVector => {
                with_constant(intrinsic, to, right, left)
            }
            _ => None,
        };
        if let Some(instruction) = with_constant {
            self.code.emit(instruction);
            return;
        }
        let registers: Vec<Reg> = operands.iter().map(|&operand| self.register_of(operand)).collect();
        let a = registers[0];
        let b = registers[registers.len() - 1];
        let instruction = match intrinsic {
            IntAdd => Inst::Add { to, a, b },
            IntSubtract => Inst::Subtract { to, a, b },
            IntMultiply => Inst::Multiply { to, a, b },
            IntDivide => Inst::Divide { to, a, b },
            IntRemainder => Inst::Remainder { to, a, b },
            IntNegate => Inst::MultiplyK { to, a, k: -1 },
            IntComplement => Inst::XorK { to, a, k: -1 },
            IntAnd => Inst::And { to, a, b },
            IntOr => Inst::Or { to, a, b },
            IntXor => Inst::Xor { to, a, b },
            IntShiftLeft => Inst::ShiftLeft { to, a, b },
            IntShiftRight => Inst::ShiftRight { to, a, b },
            IntShiftRightUnsigned => Inst::ShiftRightUnsigned { to, a, b },
            IntMin => Inst::Min { to, a, b },
            IntMax => Inst::Max { to, a, b },
            IntClamp => Inst::Clamp { to, a, low: registers[1], high: b },
            FloatClamp => Inst::FloatClamp { to, a, low: registers[1], high: b },
            FloatSin => Inst::Math { op: MathOp::Sin, to, a, b },
            FloatCos => Inst::Math { op: MathOp::Cos, to, a, b },
            FloatExp => Inst::Math { op: MathOp::Exp, to, a, b },
            FloatLog => Inst::Math { op: MathOp::Log, to, a, b },
            FloatPower => Inst::Math { op: MathOp::Power, to, a, b },
            FloatAtan2 => Inst::Math { op: MathOp::Atan2, to, a, b },
            FloatLerp => {
                let step = self.code.reserve(1);
                self.code.emit(Inst::FloatSubtract { to: step, a: registers[1], b: a });
                self.code.emit(Inst::FloatMultiply { to: step, a: step, b });
                Inst::FloatAdd { to, a, b: step }
            }
            VectorLerp => {
                let step = self.code.reserve(3);
                self.code.emit(Inst::VectorSubtract { to: step, a: registers[1], b: a });
                self.code.emit(Inst::VectorScale { to: step, a: step, b });
                Inst::VectorAdd { to, a, b: step }
            }
            VectorNormal => Inst::VectorNormal { to, a },
            FloatAdd => Inst::FloatAdd { to, a, b },
            FloatSubtract => Inst::FloatSubtract { to, a, b },
            FloatMultiply | FloatSquare => Inst::FloatMultiply { to, a, b },
            FloatDivide => Inst::FloatDivide { to, a, b },
            FloatNegate => Inst::XorK { to, a, k: SIGN_BIT },
            FloatAbs => Inst::AndK { to, a, k: !SIGN_BIT },
            FloatSqrt => Inst::FloatSqrt { to, a },
            FloatMin => Inst::FloatMin { to, a, b },
            FloatMax => Inst::FloatMax { to, a, b },
            VectorAdd => Inst::VectorAdd { to, a, b },
            VectorSubtract => Inst::VectorSubtract { to, a, b },
            VectorMultiply => Inst::VectorMultiply { to, a, b },
            VectorTimesFloat => Inst::VectorScale { to, a, b },
            FloatTimesVector => Inst::VectorScale { to, a: b, b: a },
            VectorDivide => Inst::VectorDivide { to, a, b },
            VectorNegate => Inst::VectorScaleK { to, a, k: -1.0 },
            VectorDot | VectorSizeSquared => Inst::VectorDot { to, a, b },
            VectorCross => Inst::VectorCross { to, a, b },
            VectorSize => {
                self.code.emit(Inst::VectorDot { to, a, b: a });
                Inst::FloatSqrt { to, a: to }
            }
            StringJoin => Inst::Join { to, a, b },
            StringJoinSpaced => Inst::Text { op: TextOp::JoinSpaced, to, a, b },
            StringLength => return self.text_length(to, a),
            StringLeft => Inst::Text { op: TextOp::Left, to, a, b },
            StringRight => Inst::Text { op: TextOp::Right, to, a, b },
            StringTail => Inst::Text { op: TextOp::Tail, to, a, b },
            StringMiddle => Inst::Slice { to, text: a, start: registers[1], count: b },
            StringFind => Inst::Text { op: TextOp::Find, to, a, b },
            StringFirstCode if registers.len() == 1 => {
                Inst::CodeAt { to, text: a, index: self.register_of(Operand::Constant(0)) }
            }
            StringFirstCode => Inst::CodeAt { to, text: a, index: b },
            StringFromCode => Inst::Text { op: TextOp::FromCode, to, a, b: a },
            _ => unreachable!("{intrinsic:?} is lowered as a branch"),
        };
        self.code.emit(instruction);
    }
}

/// The instruction that takes its second operand as a constant, if there is one.
fn with_constant(intrinsic: Intrinsic, to: Reg, from: Reg, word: u32) -> Option<Inst> {
    use Intrinsic::*;
    let int = word as i32;
    let float = f32::from_bits(word);
    // Dividing by a power of two is exactly multiplying by its reciprocal.
    let reciprocal = (float.is_normal() && word << 9 == 0 && float.recip().is_normal()).then(|| float.recip());
    Some(match intrinsic {
        IntAdd => Inst::AddK { to, a: from, k: int },
        IntSubtract => Inst::AddK { to, a: from, k: int.wrapping_neg() },
        IntMultiply => Inst::MultiplyK { to, a: from, k: int },
        IntDivide => Inst::DivideK { to, a: from, k: Divisor::new(int)? },
        IntRemainder => Inst::RemainderK { to, a: from, k: Divisor::new(int)? },
        IntAnd => Inst::AndK { to, a: from, k: int },
        IntXor => Inst::XorK { to, a: from, k: int },
        IntShiftLeft => Inst::ShiftLeftK { to, a: from, k: int },
        IntShiftRight => Inst::ShiftRightK { to, a: from, k: int },
        IntShiftRightUnsigned => Inst::ShiftRightUnsignedK { to, a: from, k: int },
        FloatAdd => Inst::FloatAddK { to, a: from, k: float },
        FloatSubtract => Inst::FloatAddK { to, a: from, k: -float },
        FloatMultiply => Inst::FloatMultiplyK { to, a: from, k: float },
        FloatDivide => Inst::FloatMultiplyK { to, a: from, k: reciprocal? },
        VectorTimesFloat | FloatTimesVector => Inst::VectorScaleK { to, a: from, k: float },
        VectorDivide => Inst::VectorScaleK { to, a: from, k: reciprocal? },
        _ => return None,
    })
}

/// Dividing by zero is left for run time, since it warns.
fn fold_binary(intrinsic: Intrinsic, left: u32, right: u32) -> Option<u32> {
    use Intrinsic::*;
    let a = f32::from_bits(left);
    let b = f32::from_bits(right);
    Some(match intrinsic {
        IntAdd => left.wrapping_add(right),
        IntSubtract => left.wrapping_sub(right),
        IntMultiply => left.wrapping_mul(right),
        IntDivide => (left as i32).checked_div(right as i32)? as u32,
        IntAnd => left & right,
        IntOr => left | right,
        IntShiftLeft => left.wrapping_shl(right),
        FloatAdd => (a + b).to_bits(),
        FloatSubtract => (a - b).to_bits(),
        FloatMultiply => (a * b).to_bits(),
        FloatDivide if b != 0.0 => (a / b).to_bits(),
        _ => return None,
    })
}
