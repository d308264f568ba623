//! Works out the operators and casts in a constant expression. Each gives what it would give when the code runs.

use super::entities::Fixity;
use super::literals::Literal;
use super::lookup::{Found, failure};
use super::tables::Model;
use crate::diagnostic::{Code, Problem};
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax::{Expr, ExprKind, Ident, Symbol, sym};
use std::cmp::Ordering;
use usc_format::Scalar;
use usc_format::package::{Base, ClassId, FunctionKind};

/// Each `$` can double a string, so a few constants could otherwise fill the memory.
const MAX_STRING_BYTES: usize = 1 << 20;

struct Operand {
    value: Scalar,
    /// What it widens from, if it is a hexadecimal literal with its top bit set.
    unsigned: Option<Scalar>,
}

impl From<Scalar> for Operand {
    fn from(value: Scalar) -> Operand {
        Operand { value, unsigned: None }
    }
}

impl Operand {
    /// Its value for a cast to `target`, or beside an operand of that type.
    fn towards(&self, target: Base) -> &Scalar {
        self.unsigned.as_ref().filter(|_| matches!(target, Base::Int64 | Base::Double)).unwrap_or(&self.value)
    }

    fn beside(&self, other: &Operand) -> &Scalar {
        match other.value {
            Scalar::Int64(_) | Scalar::Double(_) => self.towards(Base::Int64),
            _ => &self.value,
        }
    }
}

impl Model {
    /// The value of an expression that is no literal and no name.
    pub(super) fn computed(&self, from: ClassId, expr: &Expr, depth: u32) -> Found<Literal> {
        let unit = self.unit(from);
        let operand = |operand: &Expr| self.operand(from, operand, depth);
        let has_operators = matches!(
            expr.kind,
            ExprKind::Chain(..) | ExprKind::Prefix(..) | ExprKind::Conditional(_) | ExprKind::Parenthesised(_)
        );
        // Unreal 227 has them between braces, which are parentheses by now.
        if !unit.dialect.has(Feature::Extensions)
            && let Some(problem) = unit.lacks(Feature::ConstantExpressions, expr.span)
        {
            return if has_operators { failure(problem) } else { self.not_constant(from, expr.span) };
        }
        let value = match &expr.kind {
            ExprKind::Parenthesised(inner) => return self.evaluate(from, inner, depth),
            ExprKind::Conditional(parts) => {
                let Scalar::Bool(holds) = operand(&parts[0])?.value else {
                    return failure(self.problem(from, Code::TypeMismatch, parts[0].span, "expected `bool`"));
                };
                let branches = [self.evaluate(from, &parts[1], depth)?, self.evaluate(from, &parts[2], depth)?];
                return Ok(self.in_common_type(&branches[usize::from(!holds)], &branches[usize::from(holds)]));
            }
            ExprKind::Prefix(operator, inner) => {
                let value = operand(inner)?.value;
                prefix(operator.symbol, &value).ok_or_else(|| self.no_operator(from, *operator, &[&value]))?
            }
            ExprKind::Chain(first, links) => self.chain(from, first, links, depth)?,
            ExprKind::Call(call)
                if let ([Some(argument)], None) = (&call.arguments[..], &call.receiver)
                    && let Some(target) = self.find_type(from, call.name.symbol) =>
            {
                let value = cast(operand(argument)?.towards(target).clone(), target);
                let Some(value) = value else { return self.not_constant(from, expr.span) };
                value
            }
            _ => return self.not_constant(from, expr.span),
        };
        Ok(self.bare(value))
    }

    fn not_constant<T>(&self, from: ClassId, span: Span) -> Found<T> {
        let message = match self[from].dialect.has(Feature::ConstantExpressions) {
            true => "a constant expression has only literals, constants, operators and casts between numbers",
            false => "expected a literal or a constant, found an expression",
        };
        failure(self.problem(from, Code::BadDeclaration, span, message))
    }

    fn operand(&self, from: ClassId, expr: &Expr, depth: u32) -> Found<Operand> {
        let message = "a constant expression works only on numbers, bools, strings and names";
        let operand = self.as_operand(&self.evaluate(from, expr, depth)?);
        operand.map_or_else(|| failure(self.problem(from, Code::TypeMismatch, expr.span, message)), Ok)
    }

    fn as_operand(&self, literal: &Literal) -> Option<Operand> {
        match literal {
            Literal::EnumValue(_, number) => Some(Scalar::Byte(*number).into()),
            Literal::Constant(constant) => {
                Some(Operand { value: constant.scalar(&self.table)?.clone(), unsigned: constant.as_unsigned() })
            }
            _ => None,
        }
    }

    /// The branch of a `? :` that is taken, which the other one can widen.
    fn in_common_type(&self, taken: &Literal, other: &Literal) -> Literal {
        let widened = self.as_operand(taken).zip(self.as_operand(other)).and_then(|(taken, other)| {
            let base = match infix(&taken.value, sym::PLUS, &other.value)? {
                Scalar::Int64(_) => Base::Int64,
                Scalar::Float(_) => Base::Float,
                Scalar::Double(_) => Base::Double,
                _ if matches!(taken.value, Scalar::Int(_)) => Base::Int,
                _ => return None,
            };
            cast(taken.towards(base).clone(), base)
        });
        widened.map_or_else(|| taken.clone(), |value| self.bare(value))
    }

    fn chain(&self, from: ClassId, first: &Expr, links: &[(Ident, Expr)], depth: u32) -> Found<Scalar> {
        let mut waiting: Vec<(Operand, Ident, u8)> = Vec::new();
        let mut right = self.operand(from, first, depth)?;
        for (operator, operand) in links {
            let declared = self.operators(from, operator.symbol, Fixity::Infix).next().map(|id| self[id].kind);
            let precedence = if let Some(FunctionKind::Operator(precedence)) = declared { precedence } else { 0 };
            while let Some((left, operator, _)) = waiting.pop_if(|(.., earlier)| *earlier <= precedence) {
                right = self.binary(from, &left, operator, &right)?;
            }
            waiting.push((right, *operator, precedence));
            right = self.operand(from, operand, depth)?;
        }
        for (left, operator, _) in waiting.iter().rev() {
            right = self.binary(from, left, *operator, &right)?;
        }
        Ok(right.value)
    }

    fn binary(&self, from: ClassId, left: &Operand, operator: Ident, right: &Operand) -> Found<Operand> {
        let (left, right) = match operator.symbol {
            sym::DOLLAR | sym::AT => (&left.value, &right.value),
            _ => (left.beside(right), right.beside(left)),
        };
        let refuse = |code, message| failure(self.problem(from, code, operator.span, message));
        if matches!(operator.symbol, sym::DIVIDE | sym::PERCENT) && real(right) == Some(0.0) {
            return refuse(Code::BadDeclaration, "this divides by zero".to_owned());
        }
        match infix(left, operator.symbol, right) {
            Some(Scalar::String(text)) if text.len() > MAX_STRING_BYTES => {
                refuse(Code::LimitExceeded, format!("this string is longer than {} MiB", MAX_STRING_BYTES >> 20))
            }
            result => result.map(Operand::from).ok_or_else(|| self.no_operator(from, operator, &[left, right])),
        }
    }

    fn no_operator(&self, from: ClassId, operator: Ident, operands: &[&Scalar]) -> Option<Box<Problem>> {
        let types = Vec::from_iter(operands.iter().map(|operand| format!("`{}`", operand.ty()))).join(" and ");
        let typed = self.spelling(from, operator.span);
        let message = format!("a constant expression has no operator `{typed}` for {types}");
        Some(Box::new(self.problem(from, Code::NoOperator, operator.span, message)))
    }
}

fn whole(value: &Scalar) -> Option<i64> {
    match *value {
        Scalar::Byte(byte) => Some(byte.into()),
        Scalar::Int(int) => Some(int.into()),
        Scalar::Int64(int) => Some(int),
        _ => None,
    }
}

fn real(value: &Scalar) -> Option<f64> {
    match *value {
        Scalar::Float(float) => Some(float.into()),
        Scalar::Double(double) => Some(double),
        _ => whole(value).map(|whole| whole as f64),
    }
}

fn cast(value: Scalar, target: Base) -> Option<Scalar> {
    let value = if let Scalar::Bool(truth) = value { Scalar::Int(truth.into()) } else { value };
    let (whole, real) = (whole(&value), real(&value)?);
    let int = whole.map_or(real as i32, |whole| whole as i32);
    Some(match target {
        Base::Bool => Scalar::Bool(real != 0.0),
        Base::Byte => Scalar::Byte(int as u8),
        Base::Int => Scalar::Int(int),
        Base::Int64 => Scalar::Int64(whole.unwrap_or(real as i64)),
        Base::Float => Scalar::Float(whole.map_or(real as f32, |whole| whole as f32)),
        Base::Double => Scalar::Double(real),
        _ => return None,
    })
}

fn prefix(operator: Symbol, value: &Scalar) -> Option<Scalar> {
    match (operator, value) {
        (sym::NOT, Scalar::Bool(truth)) => Some(Scalar::Bool(!truth)),
        (sym::MINUS, Scalar::Float(float)) => Some(Scalar::Float(-float)),
        (sym::MINUS, Scalar::Double(double)) => Some(Scalar::Double(-double)),
        (sym::MINUS, _) => infix(&Scalar::Int(0), sym::MINUS, value),
        (sym::TILDE, _) => infix(&Scalar::Int(-1), sym::BIT_XOR, value),
        _ => None,
    }
}

fn infix(left: &Scalar, operator: Symbol, right: &Scalar) -> Option<Scalar> {
    let has = |test: fn(&Scalar) -> bool| test(left) || test(right);
    let is_wide = has(|it| matches!(it, Scalar::Int64(_) | Scalar::Double(_)));
    match (left, operator, right) {
        (_, sym::DOLLAR, _) => Some(Scalar::String(text(left)? + &text(right)?)),
        (_, sym::AT, _) => Some(Scalar::String(text(left)? + " " + &text(right)?)),
        (Scalar::Bool(left), _, Scalar::Bool(right)) => Some(Scalar::Bool(match operator {
            sym::AND => *left && *right,
            sym::OR => *left || *right,
            sym::EQUAL => left == right,
            sym::NOT_EQUAL | sym::XOR => left != right,
            _ => return None,
        })),
        (Scalar::String(left), _, Scalar::String(right)) => compared(operator, Some(left.cmp(right))),
        (Scalar::Name(left), sym::EQUAL | sym::NOT_EQUAL, Scalar::Name(right)) => {
            Some(Scalar::Bool(left.eq_ignore_ascii_case(right) == (operator == sym::EQUAL)))
        }
        _ if operator != sym::POWER
            && let Some((left, right)) = whole(left).zip(whole(right)) =>
        {
            compared(operator, Some(left.cmp(&right))).or_else(|| on_wholes(left, operator, right, is_wide))
        }
        _ => {
            let width = if is_wide { Base::Double } else { Base::Float };
            let [left, right] = [left, right].map(|it| real(it).and(cast(it.clone(), width)).as_ref().and_then(real));
            compared(operator, left?.partial_cmp(&right?)).or_else(|| on_reals(left?, operator, right?, width))
        }
    }
}

/// What `$` makes of a value. A float is left out, since each dialect has its own number of decimals.
fn text(value: &Scalar) -> Option<String> {
    match value {
        Scalar::String(text) | Scalar::Name(text) => Some(text.clone()),
        Scalar::Bool(truth) => Some(if *truth { "True" } else { "False" }.to_owned()),
        Scalar::Int(_) | Scalar::Int64(_) => whole(value).map(|whole| whole.to_string()),
        _ => None,
    }
}

fn compared(operator: Symbol, order: Option<Ordering>) -> Option<Scalar> {
    Some(Scalar::Bool(match operator {
        sym::EQUAL => order.is_some_and(Ordering::is_eq),
        sym::NOT_EQUAL => order.is_none_or(Ordering::is_ne),
        sym::LESS => order.is_some_and(Ordering::is_lt),
        sym::LESS_EQUAL => order.is_some_and(Ordering::is_le),
        sym::GREATER => order.is_some_and(Ordering::is_gt),
        sym::GREATER_EQUAL => order.is_some_and(Ordering::is_ge),
        _ => return None,
    }))
}

/// The divisor is not zero.
fn on_wholes(left: i64, operator: Symbol, right: i64, is_wide: bool) -> Option<Scalar> {
    let (bits, count) = if is_wide { (left as u64, right & 63) } else { ((left as u32).into(), right & 31) };
    let result = match operator {
        sym::PLUS => left.wrapping_add(right),
        sym::MINUS => left.wrapping_sub(right),
        sym::TIMES => left.wrapping_mul(right),
        sym::DIVIDE => left.wrapping_div(right),
        sym::PERCENT => left.wrapping_rem(right),
        sym::BIT_AND => left & right,
        sym::BIT_OR => left | right,
        sym::BIT_XOR => left ^ right,
        sym::SHIFT_LEFT => left << count,
        sym::SHIFT_RIGHT => left >> count,
        sym::SHIFT_RIGHT_UNSIGNED => (bits >> count) as i64,
        _ => return None,
    };
    Some(if is_wide { Scalar::Int64(result) } else { Scalar::Int(result as i32) })
}

/// A double has more than twice the bits of a float, so rounding its result gives the float's.
fn on_reals(left: f64, operator: Symbol, right: f64, width: Base) -> Option<Scalar> {
    let result = match operator {
        sym::PLUS => left + right,
        sym::MINUS => left - right,
        sym::TIMES => left * right,
        sym::DIVIDE => left / right,
        sym::PERCENT => left % right,
        sym::POWER if width == Base::Float => libm::powf(left as f32, right as f32).into(),
        sym::POWER => libm::pow(left, right),
        _ => return None,
    };
    cast(Scalar::Double(result), width)
}
