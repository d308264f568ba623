//! Writes statements, as jumps.

use super::code::{Emitter, Enclosure, EnclosureKind};
use super::expressions::Holder;
use super::functions::NO_OFFSET;
use crate::limits::with_stack;
use crate::typed::*;
use usc_format::package::Base;
use usc_unreal::{Blank, Op, Token};

impl Emitter<'_, '_> {
    pub fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            with_stack(|| self.statement(statement));
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            &StatementKind::Expression(expr) => self.discarded(expr),
            &StatementKind::Either { condition, when_true, when_false } => {
                self.conditional(condition, [when_true, when_false], Self::expr)
            }
            &StatementKind::Assign { place, value } | &StatementKind::AssignBase { place, value } => {
                self.assign(place, value)
            }
            &StatementKind::SetLength { array, length } => self.set_length(array, length),
            StatementKind::Block(_) | StatementKind::Locals(_) => unreachable!("no engine's dialect has these"),
            StatementKind::If { arms, otherwise } => self.branches(arms, otherwise.as_deref()),
            StatementKind::Switch(switch) => self.switch(switch),
            StatementKind::While { condition, body } => self.tested_loop(*condition, body, None),
            StatementKind::For(parts) => {
                self.statements(parts.start.as_slice());
                self.tested_loop(parts.condition, &parts.body, parts.step.as_ref());
            }
            StatementKind::Do { body, until } => self.do_until(body, *until),
            StatementKind::MapLoop(_) => unreachable!("no engine has maps"),
            StatementKind::ArrayLoop(array_loop) => self.array_loop(array_loop),
            StatementKind::IteratorLoop(iterator) => self.iterator_loop(iterator),
            StatementKind::Break => self.leave(),
            StatementKind::Continue => self.next_round(),
            &StatementKind::Return(value) => self.return_from(value),
            StatementKind::Label { id, name } => self.labels.push((*id, name.as_str().into(), self.code.offset())),
            &StatementKind::Goto(label) => {
                let jump = self.jump(Op::Jump);
                self.gotos.push((label, jump));
            }
            &StatementKind::GotoName(label) => {
                self.code.op(Op::GotoLabel);
                self.expr(label);
            }
            StatementKind::Fail(message) => self.maker.refuse(self.class, statement.span, message),
            StatementKind::Stop => self.code.op(Op::Stop),
            &StatementKind::Assert(condition) => {
                self.code.op(Op::Assert);
                let (line, _) = self.maker.line_and_position(self.class, statement.span.start);
                self.code.push(Token::Word(line as u16));
                if self.is_ue3() {
                    // It is no debug build.
                    self.code.push(Token::Byte(0));
                }
                self.expr(condition);
            }
        }
    }

    fn assign(&mut self, place: ExprId, value: ExprId) {
        match self.expressions[place].ty.single() {
            Some(Base::Bool) => self.code.op(Op::LetBool),
            Some(Base::Delegate(_)) => self.op_for(Op::LetDelegate, place, "delegates"),
            _ => self.code.op(Op::Let),
        }
        self.place(place);
        self.expr(value);
    }

    fn jump(&mut self, op: Op) -> Blank {
        self.code.op(op);
        self.code.blank()
    }

    fn jump_unless(&mut self, condition: ExprId) -> Blank {
        let jump = self.jump(Op::JumpIfNot);
        self.expr(condition);
        jump
    }

    fn land_all(&mut self, jumps: Vec<Blank>) {
        for jump in jumps {
            self.code.land(jump);
        }
    }

    fn branches(&mut self, arms: &[Arm], otherwise: Option<&[Statement]>) {
        let mut ends = Vec::new();
        for (index, arm) in arms.iter().enumerate() {
            let next = self.jump_unless(arm.condition);
            self.statements(&arm.body);
            if index + 1 < arms.len() || otherwise.is_some() {
                ends.push(self.jump(Op::Jump));
            }
            self.code.land(next);
        }
        self.statements(otherwise.unwrap_or_default());
        self.land_all(ends);
    }

    /// Gives the jumps that leave what `write` writes. Those to its next round land after it.
    fn enclosed(&mut self, kind: EnclosureKind, write: impl FnOnce(&mut Self)) -> Vec<Blank> {
        self.enclosures.push(Enclosure { kind, breaks: Vec::new(), continues: Vec::new() });
        write(self);
        let Some(Enclosure { breaks, continues, .. }) = self.enclosures.pop() else { return Vec::new() };
        self.land_all(continues);
        breaks
    }

    fn switch(&mut self, switch: &Switch) {
        self.code.op(Op::Switch);
        let size = if self.is_ue3() {
            let property = self.property_of(switch.subject);
            self.code.push(Token::Object(property));
            0
        } else {
            self.maker.value_size(self.expressions[switch.subject].ty) as u8
        };
        self.code.push(Token::Byte(size));
        self.expr(switch.subject);
        let breaks = self.enclosed(EnclosureKind::Switch, |emitter| {
            emitter.statements(&switch.preamble);
            for case in &switch.cases {
                let next = emitter.case(case.value);
                emitter.statements(&case.body);
                emitter.land_all(Vec::from_iter(next));
            }
            if switch.cases.last().is_none_or(|last| last.value.is_some()) {
                emitter.case(None);
            }
        });
        self.land_all(breaks);
    }

    fn case(&mut self, value: Option<ExprId>) -> Option<Blank> {
        let next = self.jump(Op::Case);
        self.code.fill(next, NO_OFFSET);
        self.expr(value?);
        Some(next)
    }

    fn tested_loop(&mut self, condition: ExprId, body: &[Statement], step: Option<&Statement>) {
        let start = self.code.offset();
        let end = self.jump_unless(condition);
        let breaks = self.enclosed(EnclosureKind::Loop, |emitter| emitter.statements(body));
        self.statements(step.map_or(&[], std::slice::from_ref));
        let again = self.jump(Op::Jump);
        self.code.fill(again, start);
        self.code.land(end);
        self.land_all(breaks);
    }

    fn do_until(&mut self, body: &[Statement], until: Option<ExprId>) {
        let start = self.code.offset();
        let breaks = self.enclosed(EnclosureKind::Loop, |emitter| emitter.statements(body));
        if let Some(until) = until {
            let again = self.jump_unless(until);
            self.code.fill(again, start);
        }
        self.land_all(breaks);
    }

    fn array_loop(&mut self, array_loop: &ArrayLoop) {
        self.op_for(Op::DynArrayIterator, array_loop.array, "`foreach` over an array");
        self.expr(array_loop.array);
        let has_context =
            matches!(self.expressions[array_loop.array].kind, ExprKind::Field { object, .. } if self.is_other(object));
        let context = self.last_context.filter(|_| has_context);
        for variable in [Some(&array_loop.item), array_loop.index.as_ref()].into_iter().flatten() {
            if variable.conversion == Some(Conversion::Computed) {
                self.refuse(variable.place, "the engine sets a loop's variable with no conversion");
            }
        }
        self.place(array_loop.item.place);
        self.code.push(Token::Byte(array_loop.index.is_some().into()));
        match &array_loop.index {
            Some(index) => self.place(index.place),
            None => self.op_for(Op::EmptyParmValue, array_loop.array, "`foreach` over an array"),
        }
        self.iterations(&array_loop.body, context);
    }

    fn iterator_loop(&mut self, iterator: &IteratorLoop) {
        self.code.op(Op::Iterator);
        self.call(&iterator.call, iterator.head.name);
        self.iterations(&iterator.body, self.last_context.filter(|_| self.is_other(iterator.call.receiver)));
    }

    fn is_other(&self, object: Option<ExprId>) -> bool {
        !matches!(self.holder(object), Holder::Own | Holder::OwnClass)
    }

    /// If the object of the loop's `context` is `None`, UE3 skips the whole loop.
    fn iterations(&mut self, body: &[Statement], context: Option<(Blank, u16)>) {
        let end = self.code.blank();
        let breaks = self.enclosed(EnclosureKind::Iterator, |emitter| emitter.statements(body));
        self.code.op(Op::IteratorNext);
        self.code.land(end);
        self.land_all(breaks);
        self.code.op(Op::IteratorPop);
        if let Some((length, start)) = context.filter(|_| self.is_ue3()) {
            self.code.fill(length, self.code.offset().wrapping_sub(start));
        }
    }

    fn leave(&mut self) {
        let jump = self.jump(Op::Jump);
        if let Some(innermost) = self.enclosures.last_mut() {
            innermost.breaks.push(jump);
        }
    }

    fn next_round(&mut self) {
        let Some(index) = self.enclosures.iter().rposition(|it| it.kind != EnclosureKind::Switch) else { return };
        if self.enclosures[index].kind == EnclosureKind::Iterator {
            // The iterator starts the body again itself, so the jump is only taken after the last round.
            self.code.op(Op::IteratorNext);
            let jump = self.jump(Op::Jump);
            self.enclosures[index].breaks.push(jump);
        } else {
            let jump = self.jump(Op::Jump);
            self.enclosures[index].continues.push(jump);
        }
    }

    fn return_from(&mut self, value: Option<ExprId>) {
        for _ in 0..self.enclosures.iter().filter(|it| it.kind == EnclosureKind::Iterator).count() {
            self.code.op(Op::IteratorPop);
        }
        self.code.op(Op::Return);
        match value {
            Some(value) => self.expr(value),
            None => self.code.op(Op::Nothing),
        }
    }
}
