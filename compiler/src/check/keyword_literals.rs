//! `keyword(components)` in code.

use super::checker::{Checker, Value};
use super::wanted::Wanted;
use crate::dialect::{Feature, Refusal};
use crate::model::{Component, Literal, has_function_handler, is_of_an_engine};
use crate::source::{Span, scan};
use crate::syntax::{Call, ConstantId, Expr, ExprKind, sym};
use crate::typed;
use usc_format::ConstantKind;
use usc_format::package::Base;

impl<'a> Checker<'a> {
    /// A literal that the lexer has made, or the call of a function that hides its keyword.
    pub fn constant(&mut self, id: ConstantId, span: Span) -> Value {
        let model = self.model;
        let state = self.state_name();
        let constant = self.unit.constant_at(id, span);
        if let Some(call) = self.unit.literal_as_call(id)
            && let Some(kind) = model.table.by_opcode(constant.opcode)
            && let Some(function) =
                model.outers(self.class).find_map(|class| model.find_function(class, state, call.name.symbol))
            && model.hides_keyword(function, kind)
        {
            return self.call(call, span);
        }
        self.written_literal(Literal::Constant(constant), span)
    }

    /// One that the lexer has left as a call. `first` is its only component, if that is already checked.
    pub fn keyword_literal(&mut self, kind: &ConstantKind, call: &'a Call, first: Option<Value>, span: Span) -> Value {
        let mut components = Vec::new();
        for (position, argument) in call.arguments.iter().enumerate() {
            let wanted = self.model.component_type(kind, position).map_or(Wanted::NOTHING, Wanted::of);
            components.push(match (argument, first) {
                (None, _) => Some(Component::Absent),
                (Some(_), Some(value)) => self.as_component(value),
                (Some(argument), None) => self.check_component(argument, wanted),
            });
        }
        let components: Option<Vec<_>> = components.into_iter().collect();
        let literal = components.and_then(|it| self.found(self.model.keyword_literal(self.class, kind, &it, span)));
        let Some(literal) = literal else { return self.unknown(span) };
        let named = call.arguments.iter().flatten().find(|argument| self.component(argument).is_none());
        if let Some(named) = named.filter(|_| is_of_an_engine(kind)) {
            self.engine_refuses(Refusal::NamedComponent, named.span);
        }
        self.written_literal(literal, span)
    }

    /// As `literal`, for one that is written out here, and so is refused here if its handler refuses it.
    pub fn written_literal(&mut self, literal: Literal, span: Span) -> Value {
        if let Some(handled) = &mut self.handled_literals
            && self.model.has_kind(&literal, has_function_handler)
        {
            handled.push((literal.clone(), span));
        }
        self.literal(literal, span)
    }

    /// `None` if it has an error.
    fn check_component(&mut self, argument: &'a Expr, wanted: Wanted) -> Option<Component> {
        let value = match &argument.kind {
            ExprKind::Prefix(sign, name) if sign.symbol == sym::MINUS && name.last_name().is_some() => {
                let Component::Literal(literal, _) = self.check_component(name, Wanted::NOTHING)? else {
                    return Some(Component::Variable(argument.span));
                };
                let negated = self.model.negated(&literal).map(|it| Component::Literal(it, argument.span));
                return Some(negated.unwrap_or(Component::Variable(argument.span)));
            }
            // A number must stay as it is written, so that one which does not fit is an error.
            _ if matches!(wanted.ty.single(), Some(Base::Enum(_))) => self.expr_for(argument, wanted),
            _ => self.expr(argument),
        };
        match self.as_component(value)? {
            Component::Variable(span) => Some(self.computed_component(argument).unwrap_or(Component::Variable(span))),
            component => Some(component),
        }
    }

    /// Such as `Base * 2`, where the dialect has constant expressions and no local hides a constant.
    fn computed_component(&self, argument: &Expr) -> Option<Component> {
        let is_local = |(_, word)| self.model.symbols.get(word).is_some_and(|name| self.bindings.contains_key(&name));
        if !self.unit.dialect.has(Feature::ConstantExpressions) || scan::words(self.text(argument.span)).any(is_local) {
            return None;
        }
        Some(Component::Literal(self.model.constant_value(self.class, argument).ok()?, argument.span))
    }

    fn as_component(&self, value: Value) -> Option<Component> {
        match self.kind(value) {
            _ if value.is_unknown() => None,
            typed::ExprKind::Literal(literal) => Some(Component::Literal(literal.clone(), value.span)),
            _ => Some(Component::Variable(value.span)),
        }
    }
}
