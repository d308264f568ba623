//! Writes statements other than loops. Control flow becomes jumps.

use super::bodies::{Emitter, known};
use crate::dialect::Feature;
use crate::limits::with_stack;
use crate::typed::{Arm, BodyOwner, ExprId, LabelId, Statement, StatementKind, Switch};
use usc_format::Scalar;
use usc_format::bytecode::{Op, Target};
use usc_format::package::{Base, FunctionFlags};

impl Emitter<'_> {
    pub fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            with_stack(|| self.statement(statement));
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let at = statement.span.start;
        match statement.kind {
            StatementKind::Expression(expr) => self.expr(expr),
            StatementKind::Either { condition, when_true, when_false } => self.either(condition, when_true, when_false),
            StatementKind::Assign { place, value } => self.apply(Op::Let, &[place, value], self.start_of(place)),
            StatementKind::AssignBase { place, value } => self.assign_base(place, value),
            StatementKind::SetLength { array, .. } if self.expressions[array].ty.map().is_some() => {
                self.apply(Op::Let, &[array], at);
                self.op(Op::Zero(known(self.expressions[array].ty)), at);
            }
            StatementKind::SetLength { array, length } => {
                self.apply(Op::SetLength, &[array, length], self.start_of(array));
            }
            StatementKind::Locals(ref locals) => {
                for &(local, value) in locals {
                    self.apply(Op::Let, &[local, value], self.start_of(local));
                }
            }
            StatementKind::Block(ref statements) => self.statements(statements),
            StatementKind::If { ref arms, ref otherwise } => self.branch(arms, otherwise.as_deref()),
            StatementKind::Switch(ref switch) => self.switch(switch),
            StatementKind::While { condition, ref body } => self.while_loop(condition, body, &[]),
            StatementKind::Do { ref body, until } => self.do_loop(body, until, at),
            StatementKind::For(ref parts) => {
                self.statements(parts.start.as_slice());
                self.while_loop(parts.condition, &parts.body, parts.step.as_slice());
            }
            StatementKind::ArrayLoop(ref parts) => self.array_loop(parts),
            StatementKind::MapLoop(ref parts) => self.map_loop(parts),
            StatementKind::IteratorLoop(ref parts) => self.iterator_loop(parts),
            StatementKind::Break => self.op(Op::Jump(innermost(&self.breaks)), at),
            StatementKind::Continue => self.op(Op::Jump(innermost(&self.continues)), at),
            StatementKind::Return(None) => self.op(Op::Return, at),
            StatementKind::Return(Some(value)) => self.apply(Op::ReturnValue, &[value], at),
            StatementKind::Label { id, ref name } => self.label(id, name, at),
            StatementKind::Goto(label) => {
                let target = self.target_of(label);
                self.op(Op::Jump(target), at);
            }
            StatementKind::GotoName(name) => self.apply(Op::GotoLabel, &[name], at),
            StatementKind::Stop => self.op(Op::Stop, at),
            StatementKind::Assert(condition) => self.apply(Op::Assert, &[condition], at),
            StatementKind::Fail(ref message) => {
                let message = self.name(message, at);
                self.op(Op::Fail(message), at);
            }
        }
    }

    pub fn jump_unless(&mut self, condition: ExprId, target: Target) {
        self.apply(Op::JumpIfNot(target), &[condition], self.start_of(condition));
    }

    fn either(&mut self, condition: ExprId, when_true: ExprId, when_false: ExprId) {
        let otherwise = self.assembler.new_label();
        let end = self.assembler.new_label();
        self.jump_unless(condition, otherwise);
        self.expr(when_true);
        self.op(Op::Jump(end), self.start_of(condition));
        self.assembler.place(otherwise);
        self.expr(when_false);
        self.assembler.place(end);
    }

    fn assign_base(&mut self, place: ExprId, value: ExprId) {
        let Base::Struct(base) = known(self.expressions[value].ty).base else {
            unreachable!("only a struct has a base to assign")
        };
        let model = self.model;
        let held = self.hold(value);
        for &field in model.struct_lineage(base).flat_map(|id| &model[id].fields) {
            self.op(Op::Let, self.start_of(place));
            self.apply(Op::Member(field), &[place], self.start_of(place));
            self.op(Op::Member(field), self.start_of(value));
            self.operand(held);
        }
    }

    fn branch(&mut self, arms: &[Arm], otherwise: Option<&[Statement]>) {
        let end = self.assembler.new_label();
        for (index, arm) in arms.iter().enumerate() {
            let next = self.assembler.new_label();
            self.jump_unless(arm.condition, next);
            self.statements(&arm.body);
            if index + 1 < arms.len() || otherwise.is_some() {
                self.op(Op::Jump(end), self.start_of(arm.condition));
            }
            self.assembler.place(next);
        }
        self.statements(otherwise.unwrap_or_default());
        self.assembler.place(end);
    }

    /// All the tests come first, so that one case falls into the next with no jump.
    fn switch(&mut self, switch: &Switch) {
        let subject = self.hold(switch.subject);
        let subject_start = self.start_of(switch.subject);
        let exit = self.assembler.new_label();
        let mut otherwise = None;
        let mut entries = Vec::new();
        for case in &switch.cases {
            let entry = self.assembler.new_label();
            entries.push(entry);
            let Some(value) = case.value else {
                otherwise = otherwise.or(Some(entry));
                continue;
            };
            self.op(Op::JumpIfNot(entry), self.start_of(value));
            self.op(Op::NotEqual, self.start_of(value));
            self.operand(subject);
            self.expr(value);
        }
        self.op(Op::Jump(otherwise.unwrap_or(exit)), subject_start);
        self.breaks.push(exit);
        self.statements(&switch.preamble);
        let evaluates_on_the_way = self.unit.dialect.has(Feature::FallingEvaluatesCases);
        for (case, entry) in switch.cases.iter().zip(entries) {
            // The engine keeps each value before its case, so falling into a case evaluates it.
            if let Some(value) = case.value.filter(|&value| evaluates_on_the_way && !self.is_fixed(value)) {
                self.expr(value);
            }
            self.assembler.place(entry);
            self.statements(&case.body);
        }
        self.breaks.pop();
        self.assembler.place(exit);
    }

    fn target_of(&mut self, label: LabelId) -> Target {
        *self.labels.entry(label).or_insert_with(|| self.assembler.new_label())
    }

    fn label(&mut self, label: LabelId, name: &str, anchor: u32) {
        let target = self.target_of(label);
        self.assembler.place(target);
        let keeps_name = match self.owner {
            // A save whose place in a latent function is gone restarts from a label.
            BodyOwner::Function(id) => self.model[id].is(FunctionFlags::LATENT),
            _ => true,
        };
        if keeps_name {
            let name = self.name(name, anchor);
            self.op(Op::Label(name), anchor);
        }
        if let Some((locals, has_started)) = self.leading_locals {
            let done = self.assembler.new_label();
            self.op(Op::JumpIfNot(done), anchor);
            self.op(Op::Equal, anchor);
            self.read(has_started);
            self.scalar(Scalar::Bool(false), anchor);
            self.start_store(has_started);
            self.scalar(Scalar::Bool(true), anchor);
            self.statements(locals);
            self.assembler.place(done);
        }
    }
}

fn innermost(targets: &[Target]) -> Target {
    *targets.last().expect("the checker refuses a `break` or `continue` that has nowhere to go")
}
