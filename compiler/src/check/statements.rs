//! Statements other than `foreach`, `switch` and labels.

use super::checker::{Checker, Enclosure};
use super::lints::{first_unreachable, free_blocks};
use super::wanted::Wanted;
use crate::diagnostic::Code;
use crate::dialect::{Feature, Refusal};
use crate::limits::with_stack;
use crate::model::Ty;
use crate::source::Span;
use crate::syntax::{Expr, ExprKind, For, Statement, StatementKind, sym};
use crate::typed::{self, Arm, ExprId, StatementKind as Typed};
use usc_format::package::{Base, Shape, Type};

impl<'a> Checker<'a> {
    /// The statements of a function or a state, which open with its locals.
    pub fn code(&mut self, statements: &'a [Statement]) -> Vec<typed::Statement> {
        self.code = statements;
        let rest = self.declare_leading_locals(statements);
        self.check_sequence(statements);
        let checked = self.statements(rest.into_iter());
        self.report_undeclared_labels();
        checked
    }

    /// The rules about which statement may follow which.
    pub fn check_sequence(&mut self, statements: &[Statement]) {
        for block in free_blocks(statements).filter(|_| !self.unit.dialect.has(Feature::ScopedLocals)) {
            let help = Some("remove the braces; they belong after `if`, `else`, a loop or `switch`".to_owned());
            let brace = Span { end: block.span.start + 1, ..block.span };
            self.fail_with(Code::Misplaced, brace, "a block cannot stand on its own", help);
        }
        if let Some(statement) = first_unreachable(statements)
            && !self.unit.text.is_from_macro(statement.span)
            && !self.unit.text.is_appended(statement.span.start)
        {
            let message = "this never runs, because the statement before it always jumps away";
            self.report(Code::UnreachableCode, statement.span, message);
        }
    }

    /// What an `if`, an `else` or a loop governs: one statement, or those between braces.
    fn block(&mut self, body: &'a Statement) -> Vec<typed::Statement> {
        let statements = match &body.kind {
            StatementKind::Block(statements) => {
                self.check_sequence(statements);
                statements
            }
            _ => std::slice::from_ref(body),
        };
        self.scope_of(statements, body.span.end)
    }

    /// The statements, whose locals last until the offset `end`.
    pub fn scope_of(&mut self, statements: &'a [Statement], end: u32) -> Vec<typed::Statement> {
        self.scoped(end, |checker| checker.statements(statements.iter()))
    }

    pub fn statements(&mut self, statements: impl ExactSizeIterator<Item = &'a Statement>) -> Vec<typed::Statement> {
        // Most blocks have one statement, and `collect` would make room for four.
        let mut checked = Vec::with_capacity(statements.len());
        checked.extend(statements.filter_map(|statement| self.statement(statement)));
        checked
    }

    pub fn loop_body(&mut self, enclosure: Enclosure, body: &'a Statement) -> Vec<typed::Statement> {
        self.enclosures.push(enclosure);
        let body = self.block(body);
        self.enclosures.pop();
        body
    }

    /// `None` for one that does nothing when it runs, or that is refused.
    pub fn statement(&mut self, statement: &'a Statement) -> Option<typed::Statement> {
        let kind = with_stack(|| self.any_statement(statement))?;
        Some(typed::Statement { kind, span: statement.span })
    }

    fn any_statement(&mut self, statement: &'a Statement) -> Option<Typed> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Empty | StatementKind::Const(_) => None,
            StatementKind::Absent => {
                self.refuse(Code::MissingBody, span, "the `if` or `else` before this `}` has nothing to do")
            }
            StatementKind::Expression(expr) => Some(self.expression_statement(expr)),
            StatementKind::Assign(place, value) => Some(self.assign(place, value)),
            StatementKind::Block(_) => Some(Typed::Block(self.block(statement))),
            StatementKind::If(arms, otherwise) => Some(self.branch(arms, otherwise.as_deref())),
            StatementKind::While(condition, body) => {
                Some(Typed::While { condition: self.condition(condition), body: self.loop_body(Enclosure::Loop, body) })
            }
            StatementKind::For(parts) => Some(self.scoped(span.end, |checker| checker.for_loop(parts))),
            StatementKind::Do(body, until) => Some(Typed::Do {
                body: self.loop_body(Enclosure::Loop, body),
                until: until.as_ref().map(|condition| self.condition(condition)),
            }),
            StatementKind::ForEach(source, body) => self.scoped(span.end, |checker| checker.for_each(source, body)),
            StatementKind::Switch(subject, body) => Some(Typed::Switch(self.switch(subject, body, span.end))),
            StatementKind::Case(value) => {
                // The engine takes a stray `default:` for a label.
                let is_label = value.is_none() && !self.enclosures.contains(&Enclosure::Switch);
                let code = if is_label { self.unit.unless_lax(Code::Misplaced) } else { Code::Misplaced };
                self.refuse(code, span, "a `case` or `default` must be directly inside a `switch`")
            }
            StatementKind::Break if !self.enclosures.is_empty() => Some(Typed::Break),
            StatementKind::Break => self.refuse(Code::Misplaced, span, "`break` needs a loop or a `switch` to leave"),
            StatementKind::Continue if self.enclosures.iter().any(|&it| it != Enclosure::Switch) => {
                Some(Typed::Continue)
            }
            StatementKind::Continue => self.refuse(Code::Misplaced, span, "`continue` needs a loop"),
            StatementKind::Return(value) => self.return_statement(value.as_ref(), span),
            StatementKind::Label(name) => Some(self.label(*name)),
            StatementKind::Goto(label) => self.goto(label),
            StatementKind::Stop if self.function.is_none() => Some(Typed::Stop),
            StatementKind::Stop => {
                self.refuse(Code::Misplaced, span, "`stop` belongs in state code; a function ends with `return`")
            }
            StatementKind::Assert(condition) => Some(Typed::Assert(self.condition(condition))),
            StatementKind::Locals(locals) => self.locals_among_statements(locals, span),
            StatementKind::Broken(words) => {
                self.doubtful.extend(words);
                self.has_gaps = true;
                None
            }
        }
    }

    fn condition(&mut self, condition: &'a Expr) -> ExprId {
        let value = self.expr(condition);
        self.as_condition(value).id
    }

    fn expression_statement(&mut self, expr: &'a Expr) -> Typed {
        if let ExprKind::Conditional(parts) = &expr.kind
            && let [condition, when_true, when_false] = &**parts
            && matches!((&when_true.kind, &when_false.kind), (ExprKind::Call(_), ExprKind::Call(_)))
            && !matches!(&condition.kind, ExprKind::Chain(_, links) if self.assigns(links[0].0))
        {
            self.require(Feature::Conditional, expr.span);
            return Typed::Either {
                condition: self.condition(condition),
                when_true: self.effect(when_true),
                when_false: self.effect(when_false),
            };
        }
        Typed::Expression(self.effect(expr))
    }

    /// An expression whose value is not used.
    fn effect(&mut self, expr: &'a Expr) -> ExprId {
        let effects_before = self.effects;
        let problems_before = self.problems.len();
        let value = self.expr(expr);
        let is_blamed = self.problems[problems_before..].iter().any(|problem| problem.code != Code::EngineRefuses);
        if self.effects == effects_before && !is_blamed && !value.is_unknown() {
            let help = match (self.kind(value), &expr.kind) {
                (typed::ExprKind::Delegate { .. }, _) => Some("add `()` to call it".to_owned()),
                (_, ExprKind::Chain(_, links)) if links[0].0.symbol == sym::EQUAL => Some("assign with `=`".to_owned()),
                _ => None,
            };
            self.engine_stops_after(expr.span.end, expr.span);
            self.fail_with(Code::NoEffect, expr.span, "a statement must assign or call something", help);
        }
        value.id
    }

    fn assign(&mut self, place: &'a Expr, value: &'a Expr) -> Typed {
        let place = match &place.kind {
            ExprKind::Member(owner, name) if name.symbol == sym::LENGTH => {
                let holder = self.holder(owner);
                if holder.ty.item().is_some() {
                    let ty = if self.write_to(holder, "`=`") { Type::INT.into() } else { Ty::Unknown };
                    return Typed::SetLength { array: holder.id, length: self.expr_as(value, ty).id };
                } else if holder.ty.map().is_some() {
                    return self.empty_map(holder, value);
                }
                self.member_of(holder, *name, place.span)
            }
            _ => self.expr(place),
        };
        let ty = if self.write_to(place, "`=`") { place.ty } else { Ty::Unknown };
        let value = self.expr_for(value, Wanted::of(ty));
        if ty.known().is_some_and(|ty| matches!(ty.shape, Shape::Fixed(_))) {
            self.engine_refuses(Refusal::StaticArrayAssigned, place.span);
        }
        if let (Some(Base::Struct(own)), Some(Base::Struct(base))) = (ty.single(), value.ty.single())
            && self.unit.is_lenient
            && self.model.struct_lineage(own).skip(1).any(|id| id == base)
        {
            self.check_room_around(place);
            self.engine_refuses(Refusal::BaseStructAssigned, value.span);
            return Typed::AssignBase { place: place.id, value: value.id };
        }
        Typed::Assign { place: place.id, value: self.convert(value, ty).id }
    }

    fn branch(&mut self, arms: &'a [(Expr, Statement)], otherwise: Option<&'a Statement>) -> Typed {
        let arms =
            arms.iter().map(|(condition, body)| Arm { condition: self.condition(condition), body: self.block(body) });
        Typed::If { arms: arms.collect(), otherwise: otherwise.map(|otherwise| self.block(otherwise)) }
    }

    fn for_loop(&mut self, parts: &'a For) -> Typed {
        let start = parts.start.as_ref().and_then(|start| match start.locals() {
            // The parser has said so, if the dialect lacks these.
            Some(locals) => Some(typed::Statement { kind: self.start_locals(locals), span: start.span }),
            None => self.statement(start),
        });
        let condition = self.condition(&parts.condition);
        let body = self.loop_body(Enclosure::Loop, &parts.body);
        let step = parts.step.as_ref().and_then(|step| self.statement(step));
        Typed::For(Box::new(typed::For { start, condition, step, body }))
    }

    fn return_statement(&mut self, value: Option<&'a Expr>, span: Span) -> Option<Typed> {
        let Some(function) = self.function else {
            return self.refuse(Code::Misplaced, span, "state code cannot `return`; it ends with `stop`");
        };
        match (value, function.result) {
            (None, Ty::Of(ty)) => {
                let message = format!("expected {} after `return`, found no value", self.quoted(ty));
                self.engine_stops_at(span.end - 1, Span { end: span.start, ..span });
                self.refuse(Code::TypeMismatch, span, message)
            }
            (None, _) => Some(Typed::Return(None)),
            (Some(value), Ty::Void) => {
                let value = self.expr(value);
                if value.is_unknown() {
                    return None;
                }
                let message = format!("`{}` has no result, but this returns {}", function.name, self.quoted(value.ty));
                self.refuse(Code::TypeMismatch, value.span, message)
            }
            (Some(value), result) => Some(Typed::Return(Some(self.expr_as(value, result).id))),
        }
    }
}
