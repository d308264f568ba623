//! Statements other than loops and labels.

use super::checker::{Access, Checker, Enclosure, Slot, Value};
use super::lints::{first_unreachable, free_blocks};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::limits::with_stack;
use crate::model::{Name, ROOT, Ty};
use crate::routine::Step;
use crate::source::Span;
use crate::syntax::{Declarator, Expr, ExprKind, Statement, StatementKind, TypeExpr, Variables, sym};
use usc_format::Scalar;
use usc_format::bytecode::{Op, Target};
use usc_format::package::*;

impl<'a> Checker<'a> {
    /// The statements of a function or a state, which open with its locals.
    pub fn body(&mut self, statements: &'a [Statement]) {
        let mut has_begun = false;
        for statement in statements {
            match &statement.kind {
                StatementKind::Locals(locals) if has_begun => self.late_locals(locals, statement.span),
                StatementKind::Locals(locals) => self.locals(locals),
                StatementKind::Broken(words) => self.doubtful.extend(words),
                StatementKind::Const(_) | StatementKind::Empty => {}
                _ => has_begun = true,
            }
        }
        self.check_sequence(statements);
        let is_declaration =
            |statement: &&Statement| matches!(statement.kind, StatementKind::Locals(_) | StatementKind::Const(_));
        statements
            .iter()
            .filter(|statement| !is_declaration(statement))
            .for_each(|statement| self.statement(statement));
        self.report_undeclared_labels();
    }

    fn late_locals(&mut self, locals: &'a Variables, span: Span) {
        let help = Some("move it to the top of the function".to_owned());
        self.fail_with(Code::Misplaced, span, "a `local` must come before the first statement", help);
        self.locals(locals);
    }

    fn locals(&mut self, locals: &'a Variables) {
        self.has_gaps |= locals.has_initialiser;
        if let Some((problem, names)) = self.model.missing_comma(self.class, locals) {
            self.problems.push(problem);
            return self.doubtful.extend(names);
        }
        let access = if locals.modifiers.has(sym::CONST) { Access::ConstVariable } else { Access::Writable };
        locals.names.iter().for_each(|declarator| self.declare_local(&locals.ty, declarator, access));
    }

    pub fn declare_local(&mut self, ty: &TypeExpr, declarator: &Declarator, access: Access) {
        let ty = self.found(self.model.resolve_variable_type(self.class, ty, declarator.length.as_deref()));
        self.has_gaps |= ty.is_none();
        let name = Name::new(self.unit, declarator.name);
        let id = self.name_id(name.text, name.span);
        let variable = self.add_local(id, ty.unwrap_or(Type::INT));
        self.declare(Slot { name, variable, ty: ty.map_or(Ty::Unknown, Ty::Of), access, is_used: false });
    }

    pub fn declare(&mut self, slot: Slot<'a>) {
        self.mention(slot.name.span, |_| Some(slot.definition()));
        if let Some(earlier) = self.slots.get_mut(&slot.name.symbol) {
            // A use may mean either.
            earlier.ty = if earlier.ty == slot.ty { slot.ty } else { Ty::Unknown };
            self.problems.push(slot.name.duplicates(earlier.name));
            self.has_gaps = true;
        } else {
            self.slots.insert(slot.name.symbol, slot);
        }
    }

    /// The rules about which statement may follow which.
    fn check_sequence(&mut self, statements: &[Statement]) {
        for block in free_blocks(statements) {
            let help = Some("remove the braces; they belong after `if`, `else`, a loop or `switch`".to_owned());
            let brace = Span { end: block.span.start + 1, ..block.span };
            self.fail_with(Code::Misplaced, brace, "a block cannot stand on its own", help);
        }
        if let Some(statement) =
            first_unreachable(statements).filter(|statement| !self.unit.text.is_from_macro(statement.span))
        {
            self.report(
                Code::UnreachableCode,
                statement.span,
                "this never runs, because the statement before it always jumps away",
            );
        }
    }

    pub fn statement(&mut self, statement: &'a Statement) {
        with_stack(|| self.any_statement(statement));
    }

    fn any_statement(&mut self, statement: &'a Statement) {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Empty | StatementKind::Const(_) => {}
            StatementKind::Absent => {
                self.report(Code::MissingBody, span, "the `if` or `else` before this `}` has nothing to do")
            }
            StatementKind::Expression(expr) => self.effect(expr),
            StatementKind::Assign(place, value) => self.assign(place, value),
            StatementKind::Block(statements) => {
                self.check_sequence(statements);
                statements.iter().for_each(|statement| self.statement(statement));
            }
            StatementKind::If(arms, otherwise) => self.branch(arms, otherwise.as_deref()),
            StatementKind::While(condition, body) => self.counted_loop(condition, None, body),
            StatementKind::For(parts) => {
                parts.start.iter().for_each(|start| self.statement(start));
                self.counted_loop(&parts.condition, parts.step.as_ref(), &parts.body);
            }
            StatementKind::Do(body, condition) => self.do_loop(body, condition.as_ref()),
            StatementKind::ForEach(source, body) => self.for_each(source, body),
            StatementKind::Switch(subject, body) => self.switch(subject, body),
            StatementKind::Case(value) => {
                // The engine takes a stray `default:` for a label.
                let is_label = value.is_none() && self.enclosures.iter().all(|it| it.next_round.is_some());
                let code = if is_label { self.unit.unless_tolerated(Code::Misplaced) } else { Code::Misplaced };
                self.report(code, span, "a `case` or `default` must be directly inside a `switch`")
            }
            StatementKind::Break => self.leave(
                self.enclosures.last().map(|it| it.exit),
                "`break` needs a loop or a `switch` to leave",
                span,
            ),
            StatementKind::Continue => {
                self.leave(self.enclosures.iter().rev().find_map(|it| it.next_round), "`continue` needs a loop", span)
            }
            StatementKind::Return(value) => self.finish(value.as_ref(), span),
            StatementKind::Label(name) => self.label(*name),
            StatementKind::Goto(label) => self.goto(label, span),
            StatementKind::Stop if self.function.is_none() => self.run(Op::Stop, [], span),
            StatementKind::Stop => {
                self.report(Code::Misplaced, span, "`stop` belongs in state code; a function ends with `return`")
            }
            StatementKind::Assert(condition) => {
                let condition = self.expr_as(condition, Type::BOOL);
                self.run(Op::Assert, [condition.node], span);
            }
            StatementKind::Locals(locals) => self.late_locals(locals, span),
            StatementKind::Broken(words) => {
                self.doubtful.extend(words);
                self.has_gaps = true;
            }
        }
    }

    fn effect(&mut self, expr: &'a Expr) {
        if let ExprKind::Conditional(parts) = &expr.kind
            && parts[1..].iter().all(|branch| matches!(branch.kind, ExprKind::Call(_)))
            && !matches!(&parts[0].kind, ExprKind::Chain(_, links) if self.assigns(links[0].0))
        {
            return self.either_call(parts, expr.span);
        }
        let (effects, problems) = (self.effects, self.problems.len());
        let value = self.expr(expr);
        if self.effects == effects && self.problems.len() == problems && !value.is_unknown() {
            let help = match (self.routine.op(value.node), &expr.kind) {
                (Some(Op::MakeDelegate(_)), _) => Some("add `()` to call it"),
                (_, ExprKind::Chain(_, links)) if links[0].0.symbol == sym::EQUAL => Some("assign with `=`"),
                _ => None,
            };
            self.fail_with(
                Code::NoEffect,
                expr.span,
                "a statement must assign or call something",
                help.map(str::to_owned),
            );
        }
        self.discard(value);
    }

    /// `Condition ? F() : G();`, where neither call need have a result.
    fn either_call(&mut self, [condition, when_true, when_false]: &'a [Expr; 3], span: Span) {
        self.require(Feature::Conditional, span);
        let (otherwise, end) = (self.routine.new_label(), self.routine.new_label());
        self.jump_unless(condition, otherwise);
        self.effect(when_true);
        self.run(Op::Jump(end), [], span);
        self.place(otherwise);
        self.effect(when_false);
        self.place(end);
    }

    fn assign(&mut self, place: &'a Expr, value: &'a Expr) {
        let (op, place, ty) = match &place.kind {
            ExprKind::Member(owner, name) if name.symbol == sym::LENGTH => match self.holder(owner) {
                array if array.ty.item().is_some() => (Op::SetLength, array, Some(Type::INT.into())),
                holder => (Op::Let, self.member_of(holder, *name, place.span), None),
            },
            _ => (Op::Let, self.expr(place), None),
        };
        let ty = if self.write_to(place, "`=`") { ty.unwrap_or(place.ty) } else { Ty::Unknown };
        let value = self.expr(value);
        if let (Some(Base::Struct(own)), Some(Base::Struct(base))) = (ty.single(), value.ty.single())
            && self.unit.is_lenient
            && self.model.struct_lineage(own).skip(1).any(|id| id == base)
        {
            return self.assign_base(place, base, value);
        }
        let value = self.convert(value, ty);
        self.run(op, [place.node, value.node], place.span);
    }

    /// Assigning a struct to one that extends it, such as a `Vector` to a `Plane`, sets the members that they share.
    fn assign_base(&mut self, place: Value, base: StructId, value: Value) {
        let (model, value) = (self.model, self.held(value));
        for &field in model.struct_lineage(base).flat_map(|id| &model[id].fields) {
            let [to, from] =
                [place, value].map(|it| self.value(Op::Member(field), [it.node], model[field].ty, it.span));
            self.store(to, from);
        }
    }

    pub fn jump_unless(&mut self, condition: &'a Expr, target: Target) {
        let condition = self.expr_as(condition, Type::BOOL);
        self.run(Op::JumpIfNot(target), [condition.node], condition.span);
    }

    fn branch(&mut self, arms: &'a [(Expr, Statement)], otherwise: Option<&'a Statement>) {
        let end = self.routine.new_label();
        for (index, (condition, body)) in arms.iter().enumerate() {
            let next = self.routine.new_label();
            self.jump_unless(condition, next);
            self.statement(body);
            if index + 1 < arms.len() || otherwise.is_some() {
                self.run(Op::Jump(end), [], condition.span);
            }
            self.place(next);
        }
        otherwise.into_iter().for_each(|otherwise| self.statement(otherwise));
        self.place(end);
    }

    /// All the tests come first, so that one case falls into the next with no jump.
    fn switch(&mut self, subject: &'a Expr, body: &'a [Statement]) {
        let mut subject = self.expr(subject);
        if matches!(subject.ty.single(), None | Some(Base::Struct(_))) && !subject.is_unknown() {
            subject =
                self.fail(Code::TypeMismatch, subject.span, format!("cannot switch on {}", self.quoted(subject.ty)));
        }
        let subject = self.held(subject);
        // Any object can equal any other, whatever their classes.
        let case_type = self.model.class_of(subject.ty).map_or(subject.ty, |_| Base::Object(ROOT).into());
        let exit = self.routine.new_label();
        let (mut entries, mut default) = (Vec::new(), None);
        for statement in body {
            let StatementKind::Case(value) = &statement.kind else { continue };
            let entry = self.routine.new_label();
            entries.push(entry);
            if default.take().is_some() {
                self.report(Code::Misplaced, statement.span, "`default` must be the last case of its `switch`");
            }
            let Some(value) = value else {
                default = Some(entry);
                continue;
            };
            let value = self.expr(value);
            let (subject, value) = match self.wider_number(subject, value) {
                Some(wider) => (self.convert(subject, wider.into()), self.convert(value, wider.into())),
                None => (subject, self.convert(value, case_type)),
            };
            let differs = self.value(Op::NotEqual, [subject.node, value.node], Type::BOOL, value.span);
            self.run(Op::JumpIfNot(entry), [differs.node], value.span);
        }
        self.run(Op::Jump(default.unwrap_or(exit)), [], subject.span);
        self.check_sequence(body);
        self.enclosures.push(Enclosure { exit, next_round: None, is_foreach: false });
        let mut entries = entries.into_iter();
        for statement in body {
            match statement.kind {
                StatementKind::Case(_) => self.routine.steps.extend(entries.next().map(Step::Place)),
                _ => self.statement(statement),
            }
        }
        self.enclosures.pop();
        self.place(exit);
    }

    /// The type in which to compare a `case` that the subject's type cannot hold, as with 300 for a `byte`.
    fn wider_number(&self, subject: Value, case: Value) -> Option<Type> {
        let is_small = matches!(self.scalar_of(case), Some(Scalar::Int(0..=255)));
        let wider = self.model.common_type(subject.ty, case.ty)?;
        (!is_small && [Type::INT, Type::of(Base::Float)].contains(&wider)).then_some(wider)
    }

    fn leave(&mut self, target: Option<Target>, refusal: &str, span: Span) {
        match target {
            Some(target) => self.run(Op::Jump(target), [], span),
            None => self.report(Code::Misplaced, span, refusal),
        }
    }

    fn finish(&mut self, value: Option<&'a Expr>, span: Span) {
        let Some(function) = self.function else {
            return self.report(Code::Misplaced, span, "state code cannot `return`; it ends with `stop`");
        };
        match (value, function.result) {
            (None, Ty::Of(ty)) => self.report(
                Code::TypeMismatch,
                span,
                format!("expected {} after `return`, found no value", self.quoted(ty)),
            ),
            (None, _) => self.run(Op::Return, [], span),
            (Some(value), Ty::Void) => {
                let value = self.expr(value);
                if !value.is_unknown() {
                    self.report(
                        Code::TypeMismatch,
                        value.span,
                        format!("`{}` has no result, but this returns {}", function.name, self.quoted(value.ty)),
                    );
                }
            }
            (Some(value), result) => {
                let value = self.expr_as(value, result);
                self.run(Op::ReturnValue, [value.node], span);
            }
        }
    }
}
