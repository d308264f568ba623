//! Works out the value of Unreal 227's `const Both = {First | Second};`.

use super::entities::{Fixity, Variable};
use super::literals::Literal;
use super::tables::Model;
use crate::limits::with_stack;
use crate::syntax::{Expr, ExprKind, Symbol, sym};
use usc_format::Scalar;
use usc_format::package::{ClassId, FunctionKind};

/// The operands of one value, with those of the constants that it names. A circle of constants ends here too.
const MOST_OPERANDS: u32 = 4096;

impl Model {
    /// `None` unless it is all numbers, constants and arithmetic.
    pub(super) fn arithmetic(&self, from: ClassId, expr: &Expr) -> Option<Scalar> {
        let mut fuel = MOST_OPERANDS;
        self.number(from, expr, &mut fuel)
    }

    fn number(&self, from: ClassId, expr: &Expr, fuel: &mut u32) -> Option<Scalar> {
        *fuel = fuel.checked_sub(1)?;
        with_stack(|| match &expr.kind {
            ExprKind::Constant(id) => self.unit(from).constant(*id).scalar(&self.table).cloned(),
            ExprKind::Parenthesised(inner) => self.number(from, inner, fuel),
            ExprKind::Name(name) => {
                let Variable::Const(index) = self.find_variable(from, name.symbol)? else { return None };
                match (&self.declared.consts[index].value, self.const_syntax(index)) {
                    (Some(Literal::Constant(constant)), _) => constant.scalar(&self.table).cloned(),
                    (_, value) => self.number(self.declared.consts[index].class, value?, fuel),
                }
            }
            ExprKind::Prefix(operator, operand) => match (operator.symbol, self.number(from, operand, fuel)?) {
                (sym::TILDE, Scalar::Int(int)) => Some(Scalar::Int(!int)),
                (sym::MINUS, value) => apply(Scalar::Int(0), sym::MINUS, value),
                _ => None,
            },
            ExprKind::Chain(first, links) => {
                let mut waiting: Vec<(Scalar, Symbol, u8)> = Vec::new();
                let mut right = self.number(from, first, fuel)?;
                for (operator, operand) in links {
                    let declared = self.operators(from, operator.symbol, Fixity::Infix).next()?;
                    let FunctionKind::Operator(precedence) = self[declared].kind else { return None };
                    while let Some((left, operator, _)) = waiting.pop_if(|(.., earlier)| *earlier <= precedence) {
                        right = apply(left, operator, right)?;
                    }
                    waiting.push((right, operator.symbol, precedence));
                    right = self.number(from, operand, fuel)?;
                }
                waiting.into_iter().rev().try_fold(right, |right, (left, operator, _)| apply(left, operator, right))
            }
            _ => None,
        })
    }
}

fn apply(left: Scalar, operator: Symbol, right: Scalar) -> Option<Scalar> {
    if let (&Scalar::Int(left), &Scalar::Int(right)) = (&left, &right) {
        return Some(Scalar::Int(match operator {
            sym::PLUS => left.wrapping_add(right),
            sym::MINUS => left.wrapping_sub(right),
            sym::TIMES => left.wrapping_mul(right),
            sym::DIVIDE => left.checked_div(right)?,
            sym::BIT_AND => left & right,
            sym::BIT_OR => left | right,
            sym::BIT_XOR => left ^ right,
            sym::SHIFT_LEFT => left.wrapping_shl(right.cast_unsigned()),
            sym::SHIFT_RIGHT => left.wrapping_shr(right.cast_unsigned()),
            _ => return None,
        }));
    }
    let float = |value| match value {
        Scalar::Int(int) => Some(int as f32),
        Scalar::Float(float) => Some(float),
        _ => None,
    };
    let (left, right) = (float(left)?, float(right)?);
    Some(Scalar::Float(match operator {
        sym::PLUS => left + right,
        sym::MINUS => left - right,
        sym::TIMES => left * right,
        sym::DIVIDE => left / right,
        _ => return None,
    }))
}
