//! Forms that look like calls, but whose value the compiler knows.

use super::checker::{Checker, Value};
use crate::diagnostic::Code;
use crate::dialect::Refusal;
use crate::model::Ty;
use crate::source::Span;
use crate::syntax::{Expr, ExprKind, Ident, sym};
use crate::typed;
use usc_format::Scalar;
use usc_format::package::{Shape, Type};

impl<'a> Checker<'a> {
    pub fn built_in(&mut self, name: Ident, argument: &'a Expr, span: Span) -> Option<Value> {
        Some(match name.symbol {
            sym::ARRAYCOUNT => match self.unevaluated(argument).ty {
                Ty::Of(Type { shape: Shape::Fixed(length), .. }) => self.scalar(Scalar::Int(length as i32), span),
                Ty::Unknown => self.unknown(span),
                other => self.fail(
                    Code::TypeMismatch,
                    argument.span,
                    format!("expected a static array, found {}", self.quoted(other)),
                ),
            },
            sym::ENUMCOUNT => match self.model.enum_member(self.class, argument, name) {
                Some(count) => {
                    self.mention_enum(argument);
                    self.engine_refuses(Refusal::LaterBuiltIn, name.span);
                    self.literal(count, span)
                }
                None => self.fail(
                    Code::UnknownType,
                    argument.span,
                    format!("there is no enum `{}`", self.text(argument.span)),
                ),
            },
            sym::NAMEOF => {
                let named = argument.last_name()?;
                self.engine_refuses(Refusal::LaterBuiltIn, name.span);
                self.mention(named.span, |checker| checker.member_named(named.symbol));
                let is_function = self.model.find_function(self.class, self.state_name(), named.symbol).is_some();
                if !is_function && self.model.scopes.states.get(self.class, named.symbol).is_none() {
                    self.unevaluated(argument);
                }
                self.scalar(Scalar::Name(self.text(named.span).to_owned()), span)
            }
            _ => return None,
        })
    }

    /// Checks an expression that never runs, and so needs no object.
    fn unevaluated(&mut self, expr: &'a Expr) -> Value {
        let function = self.function.take();
        let value = self.expr(expr);
        self.function = function;
        if self.is_static() && matches!(self.kind(value), typed::ExprKind::Field { object: None, .. }) {
            self.engine_refuses(Refusal::ObjectInStatic, expr.span);
        }
        value
    }

    pub fn component(&self, expr: &Expr) -> Option<Scalar> {
        match &expr.kind {
            ExprKind::Constant(id) => self.unit.constant(*id).scalar(&self.model.table).cloned(),
            ExprKind::Prefix(sign, number) => self.model.signed_number(self.class, *sign, number),
            _ => None,
        }
    }
}
