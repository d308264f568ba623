//! Checks an expression of any form.

use super::checker::{Checker, Value};
use super::wanted::Wanted;
use crate::diagnostic::Code;
use crate::dialect::{Feature, Refusal};
use crate::limits::{MAX_SYNTAX_DEPTH, with_stack};
use crate::model::{Declared, Definition, Fixity, Literal, ROOT, Ty};
use crate::source::Span;
use crate::syntax::{Expr, ExprKind, New};
use crate::typed;
use usc_format::package::*;

impl<'a> Checker<'a> {
    pub fn expr(&mut self, expr: &'a Expr) -> Value {
        let value = with_stack(|| self.any_expr(expr));
        self.spanning(value, expr.span)
    }

    pub fn any_expr(&mut self, expr: &'a Expr) -> Value {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Name(name) => self.name(*name),
            ExprKind::Constant(id) => self.constant(*id, span),
            ExprKind::Object(class, path) => match self.found(self.model.object_literal(self.class, *class, *path)) {
                Some(Literal::Asset(stated, path)) if self.unit.dialect.is_measured() => {
                    let path = self.whole_path(stated, path, span);
                    self.literal(Literal::Asset(stated, path), span)
                }
                Some(literal) => {
                    if matches!(literal, Literal::None) {
                        self.engine_refuses(Refusal::NoneLiteral, span);
                    }
                    self.literal(literal, span)
                }
                None => self.unknown(span),
            },
            ExprKind::Member(owner, name) => self.member(owner, *name, span),
            ExprKind::Index(array, index) => self.element(array, index, span),
            ExprKind::Call(call) => self.call(call, span),
            ExprKind::ClassCast(limit, value) => {
                let value = self.expr(value);
                match self.found(self.model.resolve_class(self.class, limit)) {
                    Some(class) => {
                        self.mention(limit.name.span, |_| Some(Definition::Class(class)));
                        self.cast(value, Base::Class(class), span)
                    }
                    None => self.unknown(span),
                }
            }
            ExprKind::Construct(construct) => self.struct_literal(construct, span),
            ExprKind::Array(items) => self.array_literal(items, Ty::Void, span),
            ExprKind::Format(parts) => self.format_string(parts, span),
            ExprKind::Local(local) => self.loop_local(&local.0, &local.1),
            ExprKind::New(new) => self.new_object(new, span),
            ExprKind::Prefix(operator, operand) => match self.model.signed_number(self.class, *operator, operand) {
                Some(number) => self.scalar(number, span),
                None => {
                    self.refusals_in_prefix(operand);
                    self.unary(*operator, Fixity::Prefix, operand)
                }
            },
            ExprKind::Postfix(operator, operand) => self.unary(*operator, Fixity::Postfix, operand),
            ExprKind::Chain(first, links) => self.chain(first, links, Wanted::NOTHING).value,
            ExprKind::Conditional(parts) => self.conditional(parts, span, Wanted::NOTHING),
            ExprKind::Parenthesised(inner) => self.parenthesised(inner, span),
            ExprKind::TooDeep => {
                self.fail(Code::LimitExceeded, span, format!("this is nested more than {MAX_SYNTAX_DEPTH} deep"))
            }
            ExprKind::Broken => self.unknown(span),
        }
    }

    /// The path as it is written, unless that names a declaration.
    fn whole_path(&mut self, stated: ClassId, path: String, span: Span) -> String {
        match self.model.declaration_at(stated, &path) {
            Some(Declared::At(whole)) => return whole,
            Some(Declared::Nowhere) => self.engine_refuses(Refusal::NoSuchDeclaration, span),
            None => {}
        }
        path
    }

    /// What is wanted reaches the condition, which comes first, and not the branches.
    pub fn conditional(
        &mut self,
        [condition, when_true, when_false]: &'a [Expr; 3],
        span: Span,
        wanted: Wanted,
    ) -> Value {
        self.require(Feature::Conditional, span);
        let choose = |checker: &mut Self, condition: Value| checker.choose(condition, when_true, when_false, wanted.ty);
        match &condition.kind {
            ExprKind::Chain(first, links) => self.chain_with_condition(first, links, wanted, choose),
            _ => self.chain_with_condition(condition, &[], Wanted::NOTHING, choose),
        }
    }

    fn choose(&mut self, condition: Value, when_true: &'a Expr, when_false: &'a Expr, wanted: Ty) -> Value {
        let span = condition.span.to(when_false.span);
        let condition = self.as_condition(condition);
        let one = self.branch_for(when_true, wanted);
        let other = self.branch_for(when_false, if wanted.known().is_some() { wanted } else { one.ty });
        let (one, other) = (self.in_enum(one, other.ty), self.in_enum(other, one.ty));
        let (one, other) = (self.none_as_array(one, other.ty), self.none_as_array(other, one.ty));
        let Some(ty) = self.model.common_type(one.ty, other.ty) else {
            if one.is_unknown() || other.is_unknown() {
                return self.unknown(span);
            }
            let message = format!(
                "the branches of `? :` are {} and {}, which have no common type",
                self.quoted(one.ty),
                self.quoted(other.ty)
            );
            return self.fail(Code::TypeMismatch, other.span, message);
        };
        let when_true = self.convert(one, ty.into()).id;
        let when_false = self.convert(other, ty.into()).id;
        self.value(typed::ExprKind::Conditional { condition: condition.id, when_true, when_false }, ty, span)
    }

    fn branch_for(&mut self, branch: &'a Expr, wanted: Ty) -> Value {
        match &branch.kind {
            ExprKind::Array(items) => self.array_literal(items, wanted, branch.span),
            ExprKind::Parenthesised(_) | ExprKind::Conditional(_) if self.unit.dialect.has(Feature::ArrayLiterals) => {
                self.expr_for(branch, Wanted::of(wanted))
            }
            _ => self.expr(branch),
        }
    }

    /// A part of `new`. The object's name may be a string or a name.
    fn optional_as(&mut self, expr: Option<&'a Expr>, wanted: Type, span: Span) -> Value {
        match expr {
            Some(expr) => match self.expr(expr) {
                name if name.ty == Type::NAME.into() => self.coerce(name, wanted.into()),
                value => self.convert(value, wanted.into()),
            },
            None => self.skipped(span),
        }
    }

    fn new_object(&mut self, new: &'a New, span: Span) -> Value {
        self.effects += 1;
        let any_object = Type::of(Base::Object(ROOT));
        let mut arguments = new.arguments.iter().map(Option::as_ref);
        let [outer, name, flags] =
            [any_object, Type::STRING, Type::INT].map(|ty| self.optional_as(arguments.next().flatten(), ty, span));
        if let Some(extra) = arguments.flatten().next() {
            self.fail(Code::ArgumentCount, extra.span, "`new` takes at most an outer object, a name and flags");
        }
        let (class, template) = self.class_and_template(new);
        self.refusals_in_new(new, name, template, span);
        let template = self.optional_as(template, any_object, span);
        match (class.ty, class.ty.single()) {
            (_, Some(Base::Class(limit))) => {
                if self.model.is_actor(limit) {
                    let message =
                        format!("`{}` is an actor, so it needs `Spawn` and not `new`", self.model[limit].name);
                    self.report(self.unit.unless_lax(Code::TypeMismatch), class.span, message);
                }
                let new = typed::New {
                    outer: outer.id,
                    name: name.id,
                    flags: flags.id,
                    class: class.id,
                    template: template.id,
                };
                self.value(typed::ExprKind::New(new), Base::Object(limit), span)
            }
            (Ty::Unknown, _) => class,
            _ => self.fail(
                Code::TypeMismatch,
                class.span,
                format!("expected a class after `new`, found {}", self.quoted(class.ty)),
            ),
        }
    }

    /// `new K (Template)` parses as a call of `K`. It is one only if `K` is no class variable.
    fn class_and_template(&mut self, new: &'a New) -> (Value, Option<&'a Expr>) {
        if let ExprKind::Call(call) = &new.class.kind
            && new.template.is_none()
            && call.arguments.len() <= 1
        {
            let problems = self.problems.len();
            let class = match &call.receiver {
                None => self.is_variable(call.name.symbol).then(|| self.name(call.name)),
                Some(owner) => owner.is_plain_path().then(|| self.member(owner, call.name, new.class.span)),
            };
            if let Some(class) = class.filter(|class| matches!(class.ty.single(), Some(Base::Class(_)))) {
                return (class, call.arguments.first().and_then(Option::as_ref));
            }
            self.problems.truncate(problems);
        }
        (self.expr(&new.class), new.template.as_ref())
    }
}
