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
    Int64,
    Double,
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
            Int64Less | Int64LessOrEqual | Int64Greater | Int64GreaterOrEqual | Int64Equal | Int64NotEqual => {
                Domain::Int64
            }
            _ if intrinsic.is_wide() => Domain::Double,
            ObjectEqual | ObjectNotEqual => Domain::Object,
            StringLess | StringLessOrEqual | StringGreater | StringGreaterOrEqual => Domain::Text(TextOp::Less),
            StringEqual | StringNotEqual => Domain::Text(TextOp::Equal),
            StringEqualInAnyCase => Domain::Text(TextOp::EqualInAnyCase),
            _ => Domain::Int,
        };
        let (relation, swapped, negated) = match intrinsic {
            IntLess | FloatLess | Int64Less | DoubleLess | StringLess => (Relation::Less, false, false),
            IntGreater | FloatGreater | Int64Greater | DoubleGreater | StringGreater => (Relation::Less, true, false),
            IntLessOrEqual | FloatLessOrEqual | Int64LessOrEqual | DoubleLessOrEqual => {
                (Relation::LessOrEqual, false, false)
            }
            IntGreaterOrEqual | FloatGreaterOrEqual | Int64GreaterOrEqual | DoubleGreaterOrEqual => {
                (Relation::LessOrEqual, true, false)
            }
            StringLessOrEqual => (Relation::Less, true, true),
            StringGreaterOrEqual => (Relation::Less, false, true),
            BoolNotEqual | NameNotEqual | ObjectNotEqual | IntNotEqual | FloatNotEqual | Int64NotEqual
            | DoubleNotEqual | StringNotEqual => (Relation::Equal, false, true),
            _ => (Relation::Equal, false, false),
        };
        Comparison { domain, relation, swapped, negated }
    }

    fn equality(ty: Type, negated: bool) -> Comparison {
        let domain = match ty.single() {
            Some(Base::Bool | Base::Byte | Base::Enum(_) | Base::Int | Base::Name) => Domain::Int,
            Some(Base::Float) => Domain::Float,
            Some(Base::Int64) => Domain::Int64,
            Some(Base::Double) => Domain::Double,
            Some(Base::Object(_) | Base::Class(_)) => Domain::Object,
            Some(Base::String) => Domain::Text(TextOp::EqualInAnyCase),
            _ => Domain::Value(ty),
        };
        Comparison { domain, relation: Relation::Equal, swapped: false, negated }
    }
}

impl Lowering<'_> {
    /// What `branch` does beside counting.
    pub(super) fn test(&mut self, node: &Node, outcome: bool, jump: Jump) {
        let scope = self.code.scope();
        let outer_offset = self.code.offset;
        self.code.offset = node.offset;
        let inputs = &node.inputs;
        match (node.op(), self.intrinsic_of(node)) {
            (_, Some((Intrinsic::Not, _))) => self.branch(&inputs[0], !outcome, jump),
            (_, Some((intrinsic, _))) => self.compare(Comparison::of(intrinsic), &inputs[..2], outcome, jump),
            (Some(op @ (Op::Equal | Op::NotEqual)), _) => {
                let ty = match inputs[0].value_type() {
                    // Only a `switch` compares floats with this opcode, and UE1's looks at their bits.
                    Type::FLOAT if self.package.conventions.follows_ue1() => Type::INT,
                    ty => ty,
                };
                self.compare(Comparison::equality(ty, op == Op::NotEqual), inputs, outcome, jump);
            }
            (Some(Op::Contains), _) => self.branch_on_key(node, outcome, jump),
            (Some(Op::NextEntry), _) => self.branch_on_next_entry(node, outcome, jump),
            (Some(op @ (Op::And | Op::Or)), _) => {
                // The left side alone decides when it is false for `&&`, and true for `||`.
                let deciding = op == Op::Or;
                let past = (outcome != deciding).then(|| self.code.label());
                self.branch(&inputs[0], deciding, past.unwrap_or(jump));
                self.count_run(&inputs[1]);
                self.branch(&inputs[1], outcome, jump);
                if let Some(past) = past {
                    self.code.bind(past);
                }
            }
            (Some(Op::Convert(_)), _) if self.conversion(node) == Conversion::PointerToBool => {
                self.branch_on_null(&inputs[0], !outcome, jump);
            }
            (Some(Op::Convert(_)), _) if self.conversion(node) == Conversion::WordToBool => {
                self.branch_on_word(&inputs[0], outcome, jump);
            }
            _ => self.branch_on_word(node, outcome, jump),
        }
        self.code.restore(scope);
        self.code.offset = outer_offset;
    }

    /// Stores a condition's outcome as a bool.
    pub(super) fn truth_value(&mut self, node: &Node, to: Reg) {
        let holds = self.code.label();
        let done = self.code.label();
        self.branch(node, true, holds);
        self.code.set(to, &[0]);
        self.code.emit(Inst::Jump { jump: done });
        self.code.bind(holds);
        self.code.set(to, &[1]);
        self.code.bind(done);
    }

    fn branch_on_word(&mut self, node: &Node, outcome: bool, jump: Jump) {
        match self.fold(node) {
            Some(word) if (word != 0) == outcome => _ = self.code.emit(Inst::Jump { jump }),
            Some(_) => {}
            None => {
                let register = self.value(node);
                self.branch_on_register(register, outcome, jump);
            }
        }
    }

    fn branch_on_register(&mut self, register: Reg, outcome: bool, jump: Jump) {
        self.code.emit(jump_on_equality(register, 0, !outcome, jump));
    }

    fn branch_on_null(&mut self, node: &Node, when_null: bool, jump: Jump) {
        let a = self.value(node);
        self.code.emit(if when_null { Inst::JumpIfNull { a, jump } } else { Inst::JumpIfNotNull { a, jump } });
    }

    fn compare(&mut self, comparison: Comparison, sides: &[Node], outcome: bool, jump: Jump) {
        let Comparison { domain, relation, swapped, negated } = comparison;
        let outcome = outcome != negated;
        if let Some(none) = sides.iter().position(|side| matches!(side.op(), Some(Op::Zero(_))))
            && matches!(sides[none].value_type().single(), Some(Base::Object(_) | Base::Class(_) | Base::Delegate(_)))
        {
            return self.branch_on_null(&sides[1 - none], outcome, jump);
        }
        let mut operands = self.operands(sides);
        if swapped {
            operands.reverse();
        }
        let with_constant = match (domain, &operands[..]) {
            (Domain::Int, &[left, right]) => int_with_constant(relation, left, right, outcome, jump),
            (Domain::Float, &[left, right]) => float_with_constant(relation, left, right, outcome, jump),
            (Domain::Int64, &[Operand::Register(a), Operand::Wide(0)]) if relation == Relation::Equal => {
                Some(if outcome { Inst::JumpIfNull { a, jump } } else { Inst::JumpIfNotNull { a, jump } })
            }
            _ => None,
        };
        if let Some(instruction) = with_constant {
            self.code.emit(instruction);
            return;
        }
        let a = self.register_of(operands[0]);
        let b = self.register_of(operands[1]);
        let instruction = match (domain, relation, outcome) {
            (Domain::Int, Relation::Less, true) => Inst::JumpIfLess { a, b, jump },
            (Domain::Int, Relation::Less, false) => Inst::JumpIfLessOrEqual { a: b, b: a, jump },
            (Domain::Int, Relation::LessOrEqual, true) => Inst::JumpIfLessOrEqual { a, b, jump },
            (Domain::Int, Relation::LessOrEqual, false) => Inst::JumpIfLess { a: b, b: a, jump },
            (Domain::Int, Relation::Equal, true) => Inst::JumpIfEqual { a, b, jump },
            (Domain::Int, Relation::Equal, false) => Inst::JumpIfNotEqual { a, b, jump },
            (Domain::Float, Relation::Less, _) => Inst::JumpIfFloatLess { a, b, when: outcome, jump },
            (Domain::Float, Relation::LessOrEqual, _) => Inst::JumpIfFloatLessOrEqual { a, b, when: outcome, jump },
            (Domain::Float, Relation::Equal, _) => Inst::JumpIfFloatEqual { a, b, when: outcome, jump },
            (Domain::Int64, Relation::Less, _) => Inst::JumpIfLess64 { a, b, when: outcome, jump },
            (Domain::Int64, Relation::LessOrEqual, _) => Inst::JumpIfLess64 { a: b, b: a, when: !outcome, jump },
            (Domain::Double, Relation::Less, _) => Inst::JumpIfDoubleLess { a, b, when: outcome, jump },
            (Domain::Double, Relation::LessOrEqual, _) => Inst::JumpIfDoubleLessOrEqual { a, b, when: outcome, jump },
            (Domain::Double, Relation::Equal, _) => Inst::JumpIfDoubleEqual { a, b, when: outcome, jump },
            (Domain::Object | Domain::Int64, ..) => Inst::JumpIfSame { a, b, when: outcome, jump },
            (Domain::Text(op), ..) => {
                let to = self.code.reserve(1);
                self.code.emit(Inst::Text { op, to, a, b });
                return self.branch_on_register(to, outcome, jump);
            }
            (Domain::Value(ty), ..) => {
                let to = self.code.reserve(1);
                self.code.routine(Routine::Equal { to, left: a, right: b, ty });
                return self.branch_on_register(to, outcome, jump);
            }
        };
        self.code.emit(instruction);
    }
}

fn jump_on_equality(a: Reg, k: i32, when_equal: bool, jump: Jump) -> Inst {
    if when_equal { Inst::JumpIfEqualK { a, k, jump } } else { Inst::JumpIfNotEqualK { a, k, jump } }
}

/// The register, the constant, and whether the constant is on the right.
fn split(left: Operand, right: Operand) -> Option<(Reg, u32, bool)> {
    match (left, right) {
        (Operand::Register(register), Operand::Constant(word)) => Some((register, word, true)),
        (Operand::Constant(word), Operand::Register(register)) => Some((register, word, false)),
        _ => None,
    }
}

fn int_with_constant(relation: Relation, left: Operand, right: Operand, outcome: bool, jump: Jump) -> Option<Inst> {
    let (a, word, on_right) = split(left, right)?;
    let limit = word as i32;
    if relation == Relation::Equal {
        return Some(jump_on_equality(a, limit, outcome, jump));
    }
    // The opposite of `<` is `>=`, and a test that includes its limit is a strict one with the limit moved by one.
    let slack = i32::from((relation == Relation::LessOrEqual) == outcome);
    Some(if on_right == outcome {
        Inst::JumpIfLessK { a, k: limit.checked_add(slack)?, jump }
    } else {
        Inst::JumpIfGreaterK { a, k: limit.checked_sub(slack)?, jump }
    })
}

fn float_with_constant(relation: Relation, left: Operand, right: Operand, outcome: bool, jump: Jump) -> Option<Inst> {
    let (a, word, on_right) = split(left, right)?;
    let limit = Some(f32::from_bits(word)).filter(|limit| limit.is_finite())?;
    Some(match (relation, on_right) {
        (Relation::Less, true) => Inst::JumpIfFloatLessK { a, when: outcome, k: limit, jump },
        (Relation::Less, false) => Inst::JumpIfFloatGreaterK { a, when: outcome, k: limit, jump },
        // Next to zero lie the denormals, which a game that flushes them would see as zero again.
        (Relation::LessOrEqual, _) if !limit.is_normal() => return None,
        (Relation::LessOrEqual, true) => Inst::JumpIfFloatLessK { a, when: outcome, k: limit.next_up(), jump },
        (Relation::LessOrEqual, false) => Inst::JumpIfFloatGreaterK { a, when: outcome, k: limit.next_down(), jump },
        (Relation::Equal, _) => return None,
    })
}
