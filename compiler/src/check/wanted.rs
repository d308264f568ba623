//! How the type that a place wants reaches into an expression.
//!
//! The engines' compilers read from left to right, and hand the wanted type to the first operand before they see any
//! operator. So `F = 1 / 2` divides floats. In the usc dialect it only says what an array's literal or an enum's value is.

use super::checker::{Checker, Value};
use crate::diagnostic::Code;
use crate::dialect::{Feature, Refusal};
use crate::limits::with_stack;
use crate::model::{Fixity, Literal, ParameterInfo, Ty};
use crate::source::Span;
use crate::syntax::{Expr, ExprKind, Ident, Symbol, fit, sym};
use usc_format::package::{Base, ParameterFlags, Type};
use usc_format::{Scalar, ScalarType};

#[derive(Clone, Copy)]
pub struct Wanted {
    pub ty: Ty,
    /// Whether the place converts as a cast would.
    pub coerces: bool,
}

impl Wanted {
    pub const NOTHING: Wanted = Wanted { ty: Ty::Unknown, coerces: false };

    pub fn of(ty: impl Into<Ty>) -> Wanted {
        Wanted { ty: ty.into(), coerces: false }
    }

    pub fn by(parameter: &ParameterInfo) -> Wanted {
        let ty = if parameter.is_written() { Ty::Unknown } else { parameter.ty };
        Wanted { ty, coerces: parameter.is(ParameterFlags::COERCE) }
    }

    fn number(self) -> Option<ScalarType> {
        match self.ty.single()? {
            Base::Byte => Some(ScalarType::Byte),
            Base::Int => Some(ScalarType::Int),
            Base::Float => Some(ScalarType::Float),
            _ => None,
        }
    }
}

/// A value in a chain of operators.
#[derive(Clone, Copy)]
pub struct Operand {
    pub value: Value,
    /// The operator that made it, unless that was in parentheses.
    pub operator: Option<Symbol>,
    /// The value from before it took the wanted type, if it did.
    as_written: Option<Value>,
    fraction: Fraction,
}

/// Follows a float that became an `int` because one is wanted, as in `I = 2.0 / 4 * 10`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fraction {
    NotAtRisk,
    /// The value is an `int` only because that float became one.
    AtRisk,
    /// It is also a quotient. That is harmless only if no operator follows.
    Dropped,
}

impl From<Value> for Operand {
    fn from(value: Value) -> Operand {
        Operand { value, operator: None, as_written: None, fraction: Fraction::NotAtRisk }
    }
}

impl Operand {
    /// The result of an operator that had this on its left.
    pub fn then(self, operator: Symbol, value: Value) -> Operand {
        let fraction = match self.fraction {
            Fraction::AtRisk if value.ty == Type::INT.into() && operator == sym::DIVIDE => Fraction::Dropped,
            Fraction::AtRisk if value.ty == Type::INT.into() => Fraction::AtRisk,
            _ => Fraction::NotAtRisk,
        };
        Operand { value, operator: Some(operator), as_written: None, fraction }
    }
}

impl<'a> Checker<'a> {
    /// The value may still need converting.
    pub fn expr_for(&mut self, expr: &'a Expr, wanted: Wanted) -> Value {
        self.operand_for(expr, wanted).value
    }

    fn operand_for(&mut self, expr: &'a Expr, wanted: Wanted) -> Operand {
        let operand = with_stack(|| match &expr.kind {
            ExprKind::Parenthesised(inner) => Operand { operator: None, ..self.inside_parentheses(inner, wanted) },
            ExprKind::Chain(first, links) => self.chain(first, links, wanted),
            ExprKind::Conditional(parts) => self.conditional(parts, expr.span, wanted).into(),
            _ => self.single_operand(expr, wanted),
        });
        Operand { value: self.spanning(operand.value, expr.span), ..operand }
    }

    fn inside_parentheses(&mut self, inner: &'a Expr, wanted: Wanted) -> Operand {
        let operand = self.operand_for(inner, wanted);
        if operand.value.ty == Ty::Void {
            self.engine_refuses(Refusal::ParenthesisedCall, inner.span);
        }
        operand
    }

    fn single_operand(&mut self, expr: &'a Expr, wanted: Wanted) -> Operand {
        if wanted.number().is_none() && !wanted.coerces || self.unit.dialect.has(Feature::NoTraps) {
            return self.shaped_by(expr, wanted.ty).unwrap_or_else(|| self.any_expr(expr)).into();
        }
        self.wanted_by_parentheses = leading_parentheses(expr).map(|span| (span, wanted));
        let value = self.any_expr(expr);
        match wanted.number().filter(|_| is_one_token(expr)).and_then(|number| self.retyped(value, number)) {
            Some(scalar) => {
                let was_float = value.ty == Type::FLOAT.into();
                let fraction = if was_float { Fraction::AtRisk } else { Fraction::NotAtRisk };
                let anchor = self.expressions[value.id].anchor;
                let retyped = self.scalar(scalar, anchor).with(value.access);
                Operand { value: retyped, operator: None, as_written: Some(self.spanning(value, expr.span)), fraction }
            }
            None => value.into(),
        }
    }

    /// A literal number as one of another type, if that holds it.
    fn retyped(&self, value: Value, wanted: ScalarType) -> Option<Scalar> {
        let own = self.scalar_of(value).filter(|own| own.ty() != wanted)?;
        fit(own, wanted).filter(|it| *it != Scalar::Byte(255) || self.unit.dialect.has(Feature::LiteralByte255))
    }

    /// The forms that have no type of their own, or only a guess at one.
    pub fn shaped_by(&mut self, expr: &'a Expr, ty: Ty) -> Option<Value> {
        match &expr.kind {
            ExprKind::Array(items) => Some(self.array_literal(items, ty, expr.span)),
            _ => self.value_of_enum(expr, ty),
        }
    }

    /// A bare word that is a value of the enum `ty`.
    fn value_of_enum(&mut self, expr: &Expr, ty: Ty) -> Option<Value> {
        let Some(Base::Enum(id)) = ty.single() else { return None };
        let name = expr.as_name()?;
        let number =
            self.model[id].values.iter().position(|it| it.as_ref().is_some_and(|it| it.symbol == name.symbol))?;
        if self.is_variable(name.symbol) {
            if !self.unit.dialect.has(Feature::EnumValuesFirst) {
                return None;
            }
            let message = format!("this is the value of `{}`, and not the variable of that name", self.model[id].name);
            self.trap(name.span, message, "put `self.` before the variable, or rename it");
        }
        Some(self.literal(Literal::EnumValue(id, number as u8), name.span))
    }

    /// Parentheses that a member, an index or a postfix operator follows.
    pub fn parenthesised(&mut self, inner: &'a Expr, span: Span) -> Value {
        let wanted = self.wanted_by_parentheses.take_if(|(own, _)| *own == span);
        let wanted = wanted.map_or(Wanted::NOTHING, |(_, wanted)| wanted);
        let value = self.inside_parentheses(inner, wanted).value;
        if self.early_conversion(value, wanted).is_some() {
            self.engine_refuses(Refusal::ConvertedOperand, span);
        }
        value
    }

    /// The first operand of a chain.
    pub fn leading_operand(&mut self, first: &'a Expr, wanted: Wanted) -> Operand {
        let operand = self.operand_for(first, wanted);
        let is_parenthesised = matches!(first.kind, ExprKind::Parenthesised(_));
        match is_parenthesised.then(|| self.early_conversion(operand.value, wanted)).flatten() {
            Some(to) => {
                let fraction = if operand.value.ty == Type::FLOAT.into() { Fraction::AtRisk } else { operand.fraction };
                Operand {
                    value: self.converted(operand.value, to),
                    operator: None,
                    as_written: Some(operand.value),
                    fraction,
                }
            }
            None => operand,
        }
    }

    /// The type to which a value in leading parentheses is converted, before what follows is read.
    fn early_conversion(&self, value: Value, wanted: Wanted) -> Option<Type> {
        let model = self.model;
        let to = wanted.ty.known().filter(|_| self.unit.dialect.has(Feature::ConvertedParentheses))?;
        let is_unchanged = value.ty.known().is_some_and(|from| model.cost_unchanged(from.base, to.base).is_some());
        let is_implied = wanted.number().is_some() && model.cost(value.ty, to).is_some();
        (!is_unchanged && (is_implied || wanted.coerces && model.converts_explicitly(value.ty, to))).then_some(to)
    }

    /// The left operand as the operator takes it. Where the wanted type leaves no operator that fits, the engine gives
    /// up, and we go on with the value as it is written.
    pub fn settle_left(&mut self, left: Operand, operator: Ident, right: Value) -> Value {
        if left.fraction == Fraction::Dropped {
            let message = "the first operand becomes an `int`, as that is wanted, so this division drops its fraction";
            self.trap(left.value.span, message, "put the expression in `int(...)`");
        }
        let Some(as_written) = left.as_written else { return left.value };
        if !self.has_operator(operator, Fixity::Infix, &[left.value, right]) {
            if self.has_operator(operator, Fixity::Infix, &[as_written, right]) {
                self.engine_refuses(Refusal::ConvertedOperand, as_written.span);
            }
            return as_written;
        }
        if self.scalar_of(left.value).is_none()
            && changes_result(as_written.ty, left.value.ty, operator.symbol, right.ty)
        {
            let to = self.quoted(left.value.ty);
            let message = format!("this is converted to {to} before `{}`, as that is wanted", self.text(operator.span));
            self.trap(as_written.span, message, "do not start with the parentheses, or cast the whole expression");
        }
        left.value
    }

    /// Warns of a result that is the engine's, but not what the code suggests.
    pub fn trap(&mut self, span: Span, message: impl Into<String>, help: &str) {
        self.problems.push(self.unit.problem(Code::EngineTrap, span, message).help(help));
    }
}

/// Whether it matters that the left operand is converted before the operator, and not the result after it.
fn changes_result(from: Ty, to: Ty, operator: Symbol, right: Ty) -> bool {
    let is_bitwise = matches!(operator, sym::BIT_AND | sym::BIT_OR | sym::BIT_XOR | sym::SHIFT_LEFT);
    let is_whole = matches!(right.single(), Some(Base::Byte | Base::Enum(_) | Base::Int));
    let is_harmless = match (from.single(), to.single()) {
        (_, Some(Base::String)) | (Some(Base::Int), Some(Base::Float)) => true,
        (Some(Base::Byte | Base::Enum(_) | Base::Bool), Some(Base::Int | Base::Float)) => true,
        (Some(Base::Float), Some(Base::Int)) => is_bitwise || is_whole && operator == sym::DIVIDE,
        // The low bits of these results depend only on those of the operands.
        (Some(Base::Int), Some(Base::Byte)) => {
            is_bitwise || is_whole && matches!(operator, sym::PLUS | sym::MINUS | sym::TIMES)
        }
        _ => false,
    };
    !is_harmless
}

/// Whether the engine reads a literal that this stands for as one constant.
fn is_one_token(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Prefix(..) => expr.has_touching_sign(),
        // The count of an enum is a byte already.
        ExprKind::Member(_, name) => name.symbol != sym::ENUMCOUNT,
        _ => true,
    }
}

/// Those with which a path such as `(A + B).X` starts.
fn leading_parentheses(expr: &Expr) -> Option<Span> {
    Some(expr.leftmost()).filter(|first| matches!(first.kind, ExprKind::Parenthesised(_))).map(|first| first.span)
}
