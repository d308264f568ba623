//! Conditions. A comparison becomes one instruction that compares and jumps.

use super::Lowering;
use super::arithmetic::Operand;
use crate::bytecode::Op;
use crate::code::{Inst, Jump, Reg, Routine, TextOp};
use crate::intrinsic::Intrinsic;
use crate::package::{Base, Type};
use crate::verify::{Conversion, Node};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Less,
    LessOrEqual,
    Equal,
}

#[derive(Clone, Copy)]
enum Domain {
    Int,
    Float,
    Object,
    Text(TextOp),
    /// Member by member.
    Value(Type),
}

/// Every comparison is one of a few, perhaps with its sides swapped or its outcome turned over.
#[derive(Clone, Copy)]
struct Comparison {
    domain: Domain,
    relation: Relation,
    swapped: bool,
    negated: bool,
}

impl Comparison {
    fn of(intrinsic: Intrinsic) -> Comparison {
        use Intrinsic::*;
        let domain = match intrinsic {
            FloatLess | FloatLessOrEqual | FloatGreater | FloatGreaterOrEqual | FloatEqual | FloatNotEqual => {
                Domain::Float
            }
            ObjectEqual | ObjectNotEqual => Domain::Object,
            StringLess | StringLessOrEqual | StringGreater | StringGreaterOrEqual => Domain::Text(TextOp::Less),
            StringEqual | StringNotEqual => Domain::Text(TextOp::Equal),
            StringEqualInAnyCase => Domain::Text(TextOp::EqualInAnyCase),
            _ => Domain::Int,
        };
        let (relation, swapped, negated) = match intrinsic {
            IntLess | FloatLess | StringLess => (Relation::Less, false, false),
            IntGreater | FloatGreater | StringGreater => (Relation::Less, true, false),
            IntLessOrEqual | FloatLessOrEqual => (Relation::LessOrEqual, false, false),
            IntGreaterOrEqual | FloatGreaterOrEqual => (Relation::LessOrEqual, true, false),
            StringLessOrEqual => (Relation::Less, true, true),
            StringGreaterOrEqual => (Relation::Less, false, true),
            BoolNotEqual | NameNotEqual | ObjectNotEqual | IntNotEqual | FloatNotEqual | StringNotEqual => {
                (Relation::Equal, false, true)
            }
            _ => (Relation::Equal, false, false),
        };
        Comparison { domain, relation, swapped, negated }
    }

    fn equality(ty: Type, negated: bool) -> Comparison {
        let domain = match ty.single() {
            Some(Base::Bool | Base::Byte | Base::Enum(_) | Base::Int | Base::Name) => Domain::Int,
            Some(Base::Float) => Domain::Float,
            Some(Base::Object(_) | Base::Class(_)) => Domain::Object,
            Some(Base::String) => Domain::Text(TextOp::EqualInAnyCase),
            _ => Domain::Value(ty),
        };
        Comparison { domain, relation: Relation::Equal, swapped: false, negated }
    }
}

impl Lowering<'_> {
    /// Jumps if the condition comes out as `outcome`.
    pub(super) fn branch(&mut self, node: &Node, outcome: bool, target: Jump) {
        let (scope, outer_offset) = (self.code.scope(), self.code.offset);
        self.code.offset = node.offset;
        let inputs = &node.inputs;
        match (node.op(), self.inlined(node)) {
            (_, Some((Intrinsic::Not, _))) => self.branch(&inputs[0], !outcome, target),
            (_, Some((intrinsic, _))) => self.compare(Comparison::of(intrinsic), &inputs[..2], outcome, target),
            (Some(op @ (Op::Equal | Op::NotEqual)), _) => {
                self.compare(Comparison::equality(inputs[0].value_type(), op == Op::NotEqual), inputs, outcome, target);
            }
            (Some(op @ (Op::And | Op::Or)), _) => {
                // The left side alone decides when it is false for `&&`, and true for `||`.
                let deciding = op == Op::Or;
                let past = (outcome != deciding).then(|| self.code.label());
                self.branch(&inputs[0], deciding, past.unwrap_or(target));
                self.branch(&inputs[1], outcome, target);
                past.map(|past| self.code.place(past));
            }
            (Some(Op::Convert(_)), _) if self.conversion(node) == Conversion::PointerToBool => {
                self.branch_on_null(&inputs[0], !outcome, target);
            }
            (Some(Op::Convert(_)), _) if self.conversion(node) == Conversion::WordToBool => {
                self.branch_on_word(&inputs[0], outcome, target);
            }
            _ => self.branch_on_word(node, outcome, target),
        }
        self.code.restore(scope);
        self.code.offset = outer_offset;
    }

    /// Stores a condition's outcome as a bool.
    pub(super) fn truth_value(&mut self, node: &Node, to: Reg) {
        let (holds, done) = (self.code.label(), self.code.label());
        self.branch(node, true, holds);
        self.code.set(to, &[0]);
        self.code.emit(Inst::Jump(done));
        self.code.place(holds);
        self.code.set(to, &[1]);
        self.code.place(done);
    }

    fn branch_on_word(&mut self, node: &Node, outcome: bool, target: Jump) {
        match self.fold(node) {
            Some(word) if (word != 0) == outcome => _ = self.code.emit(Inst::Jump(target)),
            Some(_) => {}
            None => {
                let register = self.value(node);
                self.branch_on_register(register, outcome, target);
            }
        }
    }

    fn branch_on_register(&mut self, register: Reg, outcome: bool, target: Jump) {
        self.code.emit(if outcome { Inst::JumpIfNotEqualK } else { Inst::JumpIfEqualK }(register, 0, target));
    }

    fn branch_on_null(&mut self, node: &Node, when_null: bool, target: Jump) {
        let register = self.value(node);
        self.code.emit(if when_null { Inst::JumpIfNull } else { Inst::JumpIfNotNull }(register, target));
    }

    fn compare(&mut self, comparison: Comparison, sides: &[Node], outcome: bool, target: Jump) {
        let Comparison { domain, relation, swapped, negated } = comparison;
        let outcome = outcome != negated;
        if let Some(none) = sides.iter().position(|side| matches!(side.op(), Some(Op::Zero(_))))
            && matches!(sides[none].value_type().single(), Some(Base::Object(_) | Base::Class(_) | Base::Delegate(_)))
        {
            return self.branch_on_null(&sides[1 - none], outcome, target);
        }
        let mut operands = self.operands(sides);
        if swapped {
            operands.reverse();
        }
        let with_constant = match (domain, &operands[..]) {
            (Domain::Int, &[left, right]) => int_with_constant(relation, left, right, outcome, target),
            (Domain::Float, &[left, right]) => float_with_constant(relation, left, right, outcome, target),
            _ => None,
        };
        if let Some(instruction) = with_constant {
            self.code.emit(instruction);
            return;
        }
        let (left, right) = (self.register_of(operands[0]), self.register_of(operands[1]));
        let instruction = match (domain, relation, outcome) {
            (Domain::Int, Relation::Less, true) => Inst::JumpIfLess(left, right, target),
            (Domain::Int, Relation::Less, false) => Inst::JumpIfLessOrEqual(right, left, target),
            (Domain::Int, Relation::LessOrEqual, true) => Inst::JumpIfLessOrEqual(left, right, target),
            (Domain::Int, Relation::LessOrEqual, false) => Inst::JumpIfLess(right, left, target),
            (Domain::Int, Relation::Equal, true) => Inst::JumpIfEqual(left, right, target),
            (Domain::Int, Relation::Equal, false) => Inst::JumpIfNotEqual(left, right, target),
            (Domain::Float, Relation::Less, _) => Inst::JumpIfFloatLess(left, right, outcome, target),
            (Domain::Float, Relation::LessOrEqual, _) => Inst::JumpIfFloatLessOrEqual(left, right, outcome, target),
            (Domain::Float, Relation::Equal, _) => Inst::JumpIfFloatEqual(left, right, outcome, target),
            (Domain::Object, ..) => Inst::JumpIfSame(left, right, outcome, target),
            (Domain::Text(op), ..) => {
                let to = self.code.reserve(1);
                self.code.emit(Inst::Text(op, to, left, right));
                return self.branch_on_register(to, outcome, target);
            }
            (Domain::Value(ty), ..) => {
                let to = self.code.reserve(1);
                self.code.routine(Routine::Equal { to, left, right, ty });
                return self.branch_on_register(to, outcome, target);
            }
        };
        self.code.emit(instruction);
    }
}

/// The register, the constant, and whether the constant is on the right.
fn split(left: Operand, right: Operand) -> Option<(Reg, u32, bool)> {
    match (left, right) {
        (Operand::Register(register), Operand::Constant(word)) => Some((register, word, true)),
        (Operand::Constant(word), Operand::Register(register)) => Some((register, word, false)),
        _ => None,
    }
}

fn int_with_constant(relation: Relation, left: Operand, right: Operand, outcome: bool, target: Jump) -> Option<Inst> {
    let (register, word, on_right) = split(left, right)?;
    let limit = word as i32;
    if relation == Relation::Equal {
        return Some(if outcome { Inst::JumpIfEqualK } else { Inst::JumpIfNotEqualK }(register, limit, target));
    }
    // The opposite of `<` is `>=`, and a test that includes its limit is a strict one with the limit moved by one.
    let slack = i32::from((relation == Relation::LessOrEqual) == outcome);
    Some(if on_right == outcome {
        Inst::JumpIfLessK(register, limit.checked_add(slack)?, target)
    } else {
        Inst::JumpIfGreaterK(register, limit.checked_sub(slack)?, target)
    })
}

fn float_with_constant(relation: Relation, left: Operand, right: Operand, outcome: bool, target: Jump) -> Option<Inst> {
    let (register, word, on_right) = split(left, right)?;
    let limit = Some(f32::from_bits(word)).filter(|limit| limit.is_finite())?;
    Some(match (relation, on_right) {
        (Relation::Less, true) => Inst::JumpIfFloatLessK(register, outcome, limit, target),
        (Relation::Less, false) => Inst::JumpIfFloatGreaterK(register, outcome, limit, target),
        // Next to zero lie the denormals, which a game that flushes them would see as zero again.
        (Relation::LessOrEqual, _) if !limit.is_normal() => return None,
        (Relation::LessOrEqual, true) => Inst::JumpIfFloatLessK(register, outcome, limit.next_up(), target),
        (Relation::LessOrEqual, false) => Inst::JumpIfFloatGreaterK(register, outcome, limit.next_down(), target),
        (Relation::Equal, _) => return None,
    })
}
