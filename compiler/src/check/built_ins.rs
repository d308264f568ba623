//! Forms that look like calls, but whose value the compiler knows.

use super::checker::{Checker, Value};
use crate::diagnostic::{Code, count_of};
use crate::dialect::Refusal;
use crate::model::{Literal, Ty};
use crate::source::Span;
use crate::syntax::{Call, Constant, Expr, ExprKind, Ident, Malformed, sym};
use crate::typed;
use usc_format::package::{Shape, Type};
use usc_format::{ConstantKind, Scalar};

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

    /// Explains why the lexer could make no literal of `keyword(components)`.
    pub fn keyword_literal(&mut self, kind: &ConstantKind, call: &'a Call, span: Span) -> Value {
        let components: Vec<_> = call.arguments.iter().map(|argument| self.component(argument.as_ref()?)).collect();
        let (keyword, wanted) = (kind.keyword(), kind.components());
        let form = Some(format!(
            "write `{keyword}({})`",
            wanted.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        ));
        let (span, message, help) = match Constant::of_kind(kind, &components) {
            Ok(constant) => return self.literal(Literal::Constant(constant), span),
            Err(Malformed::Refused(reason)) => (span, format!("this is no valid `{keyword}`: {reason}"), None),
            Err(Malformed::Count) => match wanted.get(components.len()) {
                Some(missing) => (span, format!("this `{keyword}` lacks the component `{missing}`"), form),
                None => (
                    span,
                    format!("`{keyword}` has {}, not {}", count_of(wanted.len(), "component"), components.len()),
                    form,
                ),
            },
            Err(Malformed::Component(index)) => {
                let (part, ty) = (wanted[index].name(), wanted[index].ty());
                match (&call.arguments[index], &components[index]) {
                    (None, _) => (span, format!("this `{keyword}` lacks the component `{}`", wanted[index]), form),
                    (Some(Expr { kind: ExprKind::Broken, .. }), _) => return self.unknown(span),
                    (Some(given), Some(value)) => (
                        given.span,
                        format!("the component `{part}` of `{keyword}` is `{ty}`, and `{value}` does not fit that"),
                        form,
                    ),
                    (Some(given), None) => {
                        let help = kind
                            .constructor()
                            .map_or("assign the members one by one".to_owned(), |call| format!("use `{call}`"));
                        let message = format!("the component `{part}` of `{keyword}` must be a literal");
                        (given.span, message, Some(format!("to build the value from variables, {help}")))
                    }
                }
            }
        };
        self.fail_with(Code::BadLiteral, span, message, help)
    }

    pub fn component(&self, expr: &Expr) -> Option<Scalar> {
        match &expr.kind {
            ExprKind::Constant(id) => self.unit.constant(*id).scalar(&self.model.table).cloned(),
            ExprKind::Prefix(sign, number) => self.model.signed_number(self.class, *sign, number),
            _ => None,
        }
    }
}
