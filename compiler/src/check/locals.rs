//! `local` lines. An engine's come first and last for the whole body. Those of the usc dialect end with their block.

use super::checker::{Access, Binding, Checker, Value};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::limits::MOST_CANDIDATES;
use crate::model::Ty;
use crate::source::Span;
use crate::syntax::{Declarator, Ident, Statement, StatementKind, TypeExpr, Variables, sym};
use crate::typed::{self, ExprKind, LocalId};
use usc_format::package::Base;

impl<'a> Checker<'a> {
    fn has_scopes(&self) -> bool {
        self.unit.dialect.has(Feature::ScopedLocals)
    }

    /// Declares the locals that need no code, since a call starts with them fresh. Gives the other statements.
    pub(super) fn declare_leading_locals(&mut self, statements: &'a [Statement]) -> Vec<&'a Statement> {
        let mut others = Vec::new();
        let mut has_begun = false;
        for statement in statements {
            match &statement.kind {
                StatementKind::Locals(locals) => {
                    let has_value = locals.names.iter().any(|declarator| declarator.value.is_some());
                    if self.has_scopes() && (has_begun || has_value) {
                        has_begun = true;
                        others.push(statement);
                    } else if has_begun {
                        self.late_locals(locals, statement.span);
                    } else {
                        self.declare_locals(locals);
                    }
                    continue;
                }
                StatementKind::Broken(words) => self.doubtful.extend(words),
                StatementKind::Const(_) | StatementKind::Empty => {}
                _ => has_begun = true,
            }
            others.push(statement);
        }
        others
    }

    pub(super) fn locals_among_statements(
        &mut self,
        locals: &'a Variables,
        span: Span,
    ) -> Option<typed::StatementKind> {
        if self.has_scopes() {
            return Some(self.start_locals(locals));
        }
        self.late_locals(locals, span);
        None
    }

    fn late_locals(&mut self, locals: &'a Variables, span: Span) {
        // The parser has already said that the dialect lacks locals with a value.
        if locals.names.iter().all(|declarator| declarator.value.is_none()) {
            let message = "a `local` must come before the first statement";
            let help = "move it to the top of the function; only the usc dialect has locals anywhere in a block";
            self.fail_with(Code::Misplaced, span, message, Some(help.to_owned()));
        }
        self.declare_locals(locals);
    }

    fn declare_locals(&mut self, locals: &'a Variables) {
        self.has_gaps |= locals.names.iter().any(|declarator| declarator.value.is_some());
        let Some(access) = self.access_of(locals) else { return };
        for declarator in &locals.names {
            self.declare_local(&locals.ty, declarator, access);
        }
    }

    /// Declares them, and gives the statement that starts each afresh.
    pub(super) fn start_locals(&mut self, locals: &'a Variables) -> typed::StatementKind {
        let Some(access) = self.access_of(locals) else { return typed::StatementKind::Locals(Vec::new()) };
        let start = |declarator: &'a Declarator| {
            let name = declarator.name;
            let ty = self.type_of_local(&locals.ty, declarator);
            // The name is not yet declared, so in the value it means a variable of the class.
            let value = match &declarator.value {
                Some(value) => self.expr_as(value, ty),
                None => self.value(ExprKind::Fresh, ty, name.span),
            };
            let id = LocalId(self.locals.len() as u32);
            self.declare_in_scope(name, ty, access);
            self.assigned.extend(declarator.value.as_ref().map(|_| id));
            (self.value(ExprKind::Local(id), ty, name.span).id, value.id)
        };
        typed::StatementKind::Locals(locals.names.iter().map(start).collect())
    }

    /// A variable that a `foreach` declares.
    pub(super) fn loop_local(&mut self, ty: &TypeExpr, declarator: &Declarator) -> Value {
        let ty = self.type_of_local(ty, declarator);
        self.declare_in_scope(declarator.name, ty, Access::Writable);
        self.name(declarator.name)
    }

    /// The statement that starts the locals from the number `first` on afresh, if there are any.
    pub(super) fn restart_locals(&mut self, first: usize, span: Span) -> Option<typed::Statement> {
        let declared = first..self.locals.len();
        let start = |at: usize| {
            let ty = self.locals[at].ty;
            (self.value(ExprKind::Local(LocalId(at as u32)), ty, span).id, self.value(ExprKind::Fresh, ty, span).id)
        };
        let starts = Vec::from_iter(declared.map(start));
        (!starts.is_empty()).then_some(typed::Statement { kind: typed::StatementKind::Locals(starts), span })
    }

    fn declare_in_scope(&mut self, name: Ident, ty: Ty, access: Access) {
        if !self.has_scopes() {
            // The parser has reported it. Each loop may declare its variable again.
            self.bindings.shift_remove(&name.symbol);
            self.has_gaps = true;
        }
        self.declare(name, ty, access);
    }

    /// `None` if the line lacks a comma.
    fn access_of(&mut self, locals: &Variables) -> Option<Access> {
        if let Some((problem, names)) = self.model.missing_comma(self.class, locals) {
            self.problems.push(problem);
            self.doubtful.extend(names);
            return None;
        }
        Some(if locals.modifiers.has(sym::CONST) { Access::ConstVariable } else { Access::Writable })
    }

    fn type_of_local(&mut self, ty: &TypeExpr, declarator: &Declarator) -> Ty {
        let ty = self.found(self.model.resolve_variable_type(self.class, ty, declarator.length.as_deref()));
        self.has_gaps |= ty.is_none();
        ty.map_or(Ty::Unknown, Ty::Of)
    }

    pub fn declare_local(&mut self, ty: &TypeExpr, declarator: &Declarator, access: Access) {
        let ty = self.type_of_local(ty, declarator);
        self.declare(declarator.name, ty, access);
    }

    /// Runs `check`, and ends the scope of the locals that it declares at the offset `end`.
    pub(super) fn scoped<T>(&mut self, end: u32, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.bindings.len();
        let checked = check(self);
        if self.has_scopes() {
            let ended = self.bindings.drain(outer..).map(|(_, it)| Binding { scope: Span { end, ..it.scope }, ..it });
            self.past_bindings.extend(ended);
        }
        checked
    }

    /// For an unknown name that was a local's, or that tries to declare one.
    pub(super) fn hint_for_past_local(&self, name: Ident) -> Option<String> {
        if name.symbol == sym::LOCAL {
            return Some(
                "only a `foreach` declares locals among its arguments; declare it on a line before".to_owned(),
            );
        }
        let past = self.past_bindings.iter().rev().take(MOST_CANDIDATES).find(|it| it.name.symbol == name.symbol)?;
        Some(format!("the local `{}` ended with its block; declare it further out", self.text(past.name.span)))
    }

    /// After the whole body is checked, keeps only the names that are in scope at an offset.
    pub(super) fn return_to(&mut self, offset: u32) {
        if self.has_scopes() {
            let mut all = Vec::from_iter(self.bindings.drain(..).map(|(_, binding)| binding));
            all.append(&mut self.past_bindings);
            self.bindings.extend(all.into_iter().filter(|it| it.scope.touches(offset)).map(|it| (it.name.symbol, it)));
        }
    }

    pub(super) fn warn_of_idle_locals(&mut self) {
        if self.has_gaps {
            return;
        }
        let parameters = self.function.map_or(0, |function| function.parameters.len());
        for binding in self.bindings.values().skip(parameters).chain(&self.past_bindings) {
            // A struct can start with values of its own, and an empty array is a fair argument.
            let starts_useless =
                binding.ty.single().is_some_and(|base| !matches!(base, Base::Struct(_) | Base::Map(_)));
            let (code, fault) = if !binding.is_used {
                (Code::UnusedLocal, "is never used")
            } else if starts_useless && !self.assigned.contains(&binding.id) {
                (Code::UnassignedLocal, "is read, but is always zero")
            } else {
                continue;
            };
            let span = binding.name.span;
            self.problems.push(self.unit.problem(code, span, format!("the local `{}` {fault}", self.text(span))));
        }
    }
}
