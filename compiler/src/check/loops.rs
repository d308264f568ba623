//! Loops, including both kinds of `foreach`.

use super::callees::{Callee, Resolution};
use super::checker::{Checker, Enclosure, Value};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::model::{Fixity, ParameterInfo, Ty};
use crate::source::Span;
use crate::syntax::{Call, Expr, ExprKind, Ident, Statement, sym};
use usc_format::bytecode::{Op, Target};
use usc_format::package::*;

#[derive(Clone, Copy)]
struct Loop {
    top: Target,
    next_round: Target,
    exit: Target,
    /// The index of a `foreach` over an array.
    counter: Option<Value>,
}

impl<'a> Checker<'a> {
    fn open_loop(&mut self) -> Loop {
        let [top, next_round, exit] = [(); 3].map(|()| self.routine.new_label());
        self.place(top);
        Loop { top, next_round, exit, counter: None }
    }

    fn loop_body(&mut self, open: Loop, body: &'a Statement, is_foreach: bool) {
        self.enclosures.push(Enclosure { exit: open.exit, next_round: Some(open.next_round), is_foreach });
        self.statement(body);
        self.enclosures.pop();
        self.place(open.next_round);
    }

    fn close_loop(&mut self, open: Loop, span: Span) {
        self.run(Op::Jump(open.top), [], span);
        self.place(open.exit);
    }

    pub fn counted_loop(&mut self, condition: &'a Expr, step: Option<&'a Statement>, body: &'a Statement) {
        let open = self.open_loop();
        self.jump_unless(condition, open.exit);
        self.loop_body(open, body, false);
        step.into_iter().for_each(|step| self.statement(step));
        self.close_loop(open, condition.span);
    }

    /// With no `until`, the body runs once.
    pub fn do_loop(&mut self, body: &'a Statement, condition: Option<&'a Expr>) {
        let open = self.open_loop();
        self.loop_body(open, body, false);
        condition.into_iter().for_each(|condition| self.jump_unless(condition, open.top));
        self.place(open.exit);
    }

    pub fn for_each(&mut self, source: &'a Expr, body: &'a Statement) {
        let started = match &source.kind {
            ExprKind::Call(call) => self.start_for_each(call, source.span),
            _ => {
                self.expr(source);
                None
            }
        };
        let open = started.unwrap_or_else(|| self.open_loop());
        self.loop_body(open, body, true);
        if let Some(counter) = open.counter {
            let step = self.apply(Ident { symbol: sym::INCREMENT, span: counter.span }, Fixity::Prefix, &[counter]);
            self.discard(step);
        }
        self.close_loop(open, source.span);
    }

    /// Emits all up to the body.
    fn start_for_each(&mut self, call: &'a Call, span: Span) -> Option<Loop> {
        let (model, name) = (self.model, call.name);
        let is_iterator = |id: FunctionId| model[id].is(FunctionFlags::ITERATOR);
        let has_iterator = |class| {
            model.outers(class).any(|class| model.find_function(class, None, name.symbol).is_some_and(is_iterator))
        };
        let resolution = match &call.receiver {
            None if !has_iterator(self.class) && self.is_variable(name.symbol) => {
                let array = self.name(name);
                return self.over_array(array, true, call);
            }
            Some(owner) if !owner.is_word(sym::SUPER) && !owner.is_word(sym::GLOBAL) => {
                let holder = self.holder(owner);
                if !model.class_of(holder.ty).is_some_and(has_iterator) {
                    let array = self.member_of(holder, name, owner.span.to(name.span));
                    return self.over_array(array, owner.is_plain_path(), call);
                }
                Resolution::Callee(self.member_callee(holder, name)?, None)
            }
            _ => self.resolve(call, span),
        };
        match resolution {
            Resolution::Callee(callee, first) if is_iterator(callee.function) => {
                Some(self.over_iterator(callee, call, first))
            }
            Resolution::Done(value) if value.is_unknown() => None,
            _ => {
                self.fail(
                    Code::BadCall,
                    name.span,
                    format!("`{}` is neither an iterator nor a dynamic array", self.text(name.span)),
                );
                None
            }
        }
    }

    fn over_array(&mut self, array: Value, is_place: bool, call: &'a Call) -> Option<Loop> {
        let (span, int) = (call.name.span, Type::INT);
        let (Some(element), [Some(item)] | [Some(item), _]) = (array.ty.item(), &call.arguments[..]) else {
            if array.ty.item().is_some() {
                self.fail(
                    Code::ArgumentCount,
                    span,
                    "`foreach` over an array takes a variable for the item, and at most one for its index",
                );
            } else if !array.is_unknown() {
                self.fail(
                    Code::TypeMismatch,
                    span,
                    format!("expected an iterator or a dynamic array, found {}", self.quoted(array.ty)),
                );
            }
            self.abandon(call);
            return None;
        };
        self.require(Feature::ArrayIteration, span);
        let array = if is_place { array } else { self.held(array) };
        let (counter, zero) = (self.temporary(int, span), self.int(0, span));
        self.store(counter, zero);
        let open = self.open_loop();
        let length = self.value(Op::Length, [array.node], int, span);
        let has_more = self.apply(Ident { symbol: sym::LESS, span }, Fixity::Infix, &[counter, length]);
        self.run(Op::JumpIfNot(open.exit), [has_more.node], span);
        let element = self.value(Op::Element, [array.node, counter.node], element, item.span);
        self.set_loop_variable(item, element);
        if let Some(Some(index)) = call.arguments.get(1) {
            self.set_loop_variable(index, counter);
        }
        Some(Loop { counter: Some(counter), ..open })
    }

    fn set_loop_variable(&mut self, variable: &'a Expr, value: Value) {
        let variable = self.expr(variable);
        if self.write_to(variable, "`foreach`") {
            let value = self.convert(Value { span: variable.span, ..value }, variable.ty);
            self.store(variable, value);
        }
    }

    fn over_iterator(&mut self, mut callee: Callee, call: &'a Call, first: Option<Value>) -> Loop {
        let (function, span) = (&self.model[callee.function], call.name.span);
        self.mention_call(callee, call);
        callee.receiver = callee.receiver.map(|receiver| self.held(receiver));
        let mut narrowed = None;
        let mut arguments = self.arguments(function, call, first, |checker, earlier, value, parameter| {
            if !parameter.is_written() {
                let passed = checker.pass(value, parameter);
                return checker.held(passed);
            }
            let Some(item) = checker.item_type(earlier, parameter) else { return checker.pass(value, parameter) };
            checker.write_to(value, "`foreach`");
            // Only the error matters here: the copy itself comes after each step.
            checker.convert(Value { ty: item, ..value }, value.ty);
            match parameter.ty.known().filter(|_| value.ty != parameter.ty) {
                Some(declared) => narrowed.insert((value, checker.temporary(declared, value.span))).1,
                None => value,
            }
        });
        let (cursor, zero) = (self.temporary(Type::INT, span), self.int(0, span));
        self.store(cursor, zero);
        arguments.insert(0, cursor);
        let open = self.open_loop();
        let mut has_more = self.dispatch(callee, &arguments, Type::BOOL.into(), span);
        if let Some((variable, item)) = narrowed {
            has_more = self.held(has_more);
            let item = self.model.class_of(variable.ty).map_or(item, |class| self.narrowed(item, class));
            self.store(variable, item);
        }
        self.run(Op::JumpIfNot(open.exit), [has_more.node], span);
        open
    }

    /// An iterator's second parameter, if it is an `out` object, yields the class that the first argument names.
    fn item_type(&self, earlier: &[Value], parameter: &ParameterInfo<'_>) -> Option<Ty> {
        let ([class], Some(Base::Object(declared))) = (earlier, parameter.ty.single()) else { return None };
        match class.ty.single() {
            _ if self.is_unknown_class(class.ty) => Some(Ty::Unknown),
            Some(Base::Class(limit)) => {
                Some(Base::Object(if self.model.descends(limit, declared) { limit } else { declared }).into())
            }
            _ => None,
        }
    }
}
