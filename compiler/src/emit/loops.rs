//! Writes loops. The bytecode has no `foreach`, so all kinds become plain loops over a hidden counter.

use super::bodies::{Emitter, Operand, Temporary, known};
use crate::dialect::Feature;
use crate::typed::{ArrayLoop, ExprId, IteratorLoop, LoopVariable, MapLoop, Statement};
use usc_format::Scalar;
use usc_format::bytecode::{Count, Op, Target};
use usc_format::package::{Base, Type};

#[derive(Clone, Copy)]
struct Loop {
    top: Target,
    exit: Target,
}

impl Emitter<'_> {
    fn open_loop(&mut self) -> Loop {
        let top = self.assembler.new_label();
        self.assembler.place(top);
        Loop { top, exit: self.assembler.new_label() }
    }

    fn loop_body(&mut self, open: Loop, body: &[Statement]) {
        let next_round = self.assembler.new_label();
        self.breaks.push(open.exit);
        self.continues.push(next_round);
        self.statements(body);
        self.breaks.pop();
        self.continues.pop();
        self.assembler.place(next_round);
    }

    fn close_loop(&mut self, open: Loop, anchor: u32) {
        self.op(Op::Jump(open.top), anchor);
        self.assembler.place(open.exit);
    }

    /// `step` ends each round, also one that `continue` cuts short.
    pub fn while_loop(&mut self, condition: ExprId, body: &[Statement], step: &[Statement]) {
        let open = self.open_loop();
        self.jump_unless(condition, open.exit);
        self.loop_body(open, body);
        self.statements(step);
        self.close_loop(open, self.start_of(condition));
    }

    pub fn do_loop(&mut self, body: &[Statement], until: Option<ExprId>, anchor: u32) {
        let open = self.open_loop();
        self.loop_body(open, body);
        if let Some(condition) = until {
            self.jump_unless(condition, open.top);
        } else if self.model[self.class].dialect.has(Feature::EndlessDo) {
            self.op(Op::Jump(open.top), anchor);
        }
        self.assembler.place(open.exit);
    }

    fn counter(&mut self, anchor: u32) -> Temporary {
        let counter = self.temporary(Type::INT, anchor);
        self.start_store(counter);
        self.scalar(Scalar::Int(0), anchor);
        counter
    }

    pub fn array_loop(&mut self, parts: &ArrayLoop) {
        let at = parts.head.name.start;
        let array = if parts.is_variable { Operand::Expr(parts.array) } else { self.hold(parts.array) };
        let counter = self.counter(at);
        let open = self.open_loop();

        let compared = &self.model[parts.less].parameters;
        self.op(Op::JumpIfNot(open.exit), at);
        self.op(Op::Call(parts.less, Count(2)), at);
        self.start_implied_conversion(Type::INT, known(compared[0].ty), at);
        self.read(counter);
        self.start_implied_conversion(Type::INT, known(compared[1].ty), at);
        self.op(Op::Length, at);
        self.operand(array);

        self.start_setting(&parts.item);
        self.op(Op::Element, self.start_of(parts.item.place));
        self.operand(array);
        self.read(counter);
        if let Some(index) = &parts.index {
            self.start_setting(index);
            self.read(counter);
        }

        self.loop_body(open, &parts.body);
        self.op(Op::Call(parts.increment, Count(1)), at);
        self.read(counter);
        self.close_loop(open, parts.head.span.start);
    }

    pub fn map_loop(&mut self, parts: &MapLoop) {
        let at = parts.head.name.start;
        let ty = known(self.expressions[parts.map].ty);
        let map = if parts.is_steady { Operand::Expr(parts.map) } else { self.hold(parts.map) };
        let cursor = self.temporary(Type::INT64, at);
        self.reset(cursor, Type::INT64);
        let open = self.open_loop();

        self.op(Op::JumpIfNot(open.exit), at);
        self.op(Op::NextEntry, at);
        self.operand(map);
        self.read(cursor);
        let entry = ty.map().expect("the loop is over a map");
        let mut found = Vec::new();
        for (variable, ty) in [(Some(&parts.key), entry.key()), (parts.value.as_ref(), entry.value())] {
            match variable {
                None => self.op(Op::Omitted, at),
                Some(&LoopVariable { place, conversion: None }) if self.expressions[place].depth == 1 => {
                    self.expr(place)
                }
                Some(variable) => {
                    let temporary = self.temporary(ty, at);
                    self.read(temporary);
                    found.push((variable, temporary));
                }
            }
        }
        for (variable, temporary) in found {
            self.start_setting(variable);
            self.read(temporary);
        }
        self.loop_body(open, &parts.body);
        self.close_loop(open, parts.head.span.start);

        // A save holds a hidden local only between its first mention and its last. This also lets go of the copy.
        self.reset(cursor, Type::INT64);
        if let Operand::Temporary(copy) = map {
            self.reset(copy, ty);
        }
    }

    fn reset(&mut self, temporary: Temporary, ty: Type) {
        self.start_store(temporary);
        self.op(Op::Zero(ty), temporary.anchor);
    }

    /// The value comes next.
    fn start_setting(&mut self, variable: &LoopVariable) {
        let anchor = self.start_of(variable.place);
        self.apply(Op::Let, &[variable.place], anchor);
        if let Some(conversion) = variable.conversion {
            self.start_conversion(conversion, known(self.expressions[variable.place].ty), anchor);
        }
    }

    /// Each round calls the iterator with a cursor before its arguments, and the result says whether it found an item.
    pub fn iterator_loop(&mut self, parts: &IteratorLoop) {
        let at = parts.head.name.start;
        let call = &parts.call;
        let receiver = call.receiver.map(|receiver| self.hold(receiver));
        let mut arguments = Vec::new();
        let mut item = None;
        for (&argument, parameter) in call.arguments.iter().zip(&self.model[call.function].parameters) {
            if Some(argument) == parts.narrowed_item {
                let declared = known(parameter.ty);
                let found = self.temporary(declared, self.start_of(argument));
                item = Some((argument, found, declared));
                arguments.push(Operand::Temporary(found));
            } else if parameter.is_written() {
                arguments.push(Operand::Expr(argument));
            } else {
                arguments.push(self.hold(argument));
            }
        }
        arguments.insert(0, Operand::Temporary(self.counter(at)));

        let open = self.open_loop();
        let step = |emitter: &mut Self| {
            let op = emitter.call_op(call, arguments.len());
            emitter.op(op, at);
            for &operand in receiver.iter().chain(&arguments) {
                emitter.operand(operand);
            }
        };
        if let Some((variable, found, declared)) = item {
            let has_more = self.temporary(Type::BOOL, at);
            self.start_store(has_more);
            step(self);
            self.store_item(variable, found, declared);
            self.op(Op::JumpIfNot(open.exit), at);
            self.read(has_more);
        } else {
            self.op(Op::JumpIfNot(open.exit), at);
            step(self);
        }
        self.loop_body(open, &parts.body);
        self.close_loop(open, parts.head.span.start);
    }

    fn store_item(&mut self, variable: ExprId, found: Temporary, declared: Type) {
        self.apply(Op::Let, &[variable], found.anchor);
        if let Some(class) = self.model.class_of(self.expressions[variable].ty)
            && self.model.needs_class_check(declared.into(), class)
        {
            self.op(Op::Cast(Type::of(Base::Object(class))), found.anchor);
        }
        self.read(found);
    }
}
