//! Both kinds of `foreach`: over a dynamic array, and over what an iterator finds.

use super::callees::{Callee, Resolution};
use super::checker::{Access, Checker, Enclosure, Value};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::model::{Fixity, ParameterInfo, Ty};
use crate::source::Span;
use crate::syntax::{self, Call, Expr, Ident, Statement, Symbol, sym};
use crate::typed::{self, ArrayLoop, ExprKind, IteratorLoop, LoopHead, LoopVariable, StatementKind};
use usc_format::package::{Base, FunctionFlags, FunctionId, MapType, Type};

/// A loop that has no body yet.
enum Started<'a> {
    Map(Value, MapType, &'a Call, LoopHead),
    Array(ArrayLoop),
    Iterator(IteratorLoop),
}

impl<'a> Checker<'a> {
    pub fn for_each(&mut self, source: &'a Expr, body: &'a Statement) -> Option<StatementKind> {
        let outer_locals = self.locals.len();
        let started = match &source.kind {
            syntax::ExprKind::Call(call) => self.start(call, LoopHead { span: source.span, name: call.name.span }),
            _ => {
                self.expr(source);
                None
            }
        };
        if let Some(Started::Map(map, ty, call, head)) = started {
            return self.map_loop(map, ty, call, head, body);
        }
        // An iterator may read the variables that the loop declares, or leave them as they are.
        let restart = match started {
            Some(Started::Iterator(_)) => self.restart_locals(outer_locals, source.span),
            _ => None,
        };
        let span = source.span.to(body.span);
        let body = self.loop_body(Enclosure::ForEach, body);
        Some(match started? {
            Started::Array(head) => {
                let parts = ArrayLoop { body, ..head };
                self.warn_of_lost_writes(&parts);
                StatementKind::ArrayLoop(Box::new(parts))
            }
            Started::Map(..) => unreachable!("that loop checks its own body"),
            Started::Iterator(head) => {
                let kind = StatementKind::IteratorLoop(Box::new(IteratorLoop { body, ..head }));
                match restart {
                    Some(restart) => StatementKind::Block(vec![restart, typed::Statement { kind, span }]),
                    None => kind,
                }
            }
        })
    }

    fn start(&mut self, call: &'a Call, head: LoopHead) -> Option<Started<'a>> {
        let model = self.model;
        let name = call.name;
        let is_iterator = |id: FunctionId| model[id].is(FunctionFlags::ITERATOR);
        let has_iterator = |class| {
            model.outers(class).any(|class| model.find_function(class, None, name.symbol).is_some_and(is_iterator))
        };
        let resolution = match &call.receiver {
            None if !has_iterator(self.class) && self.is_variable(name.symbol) => {
                let array = self.name(name);
                return self.over_value(array, true, call, head);
            }
            Some(element) if name.symbol == sym::OPEN_BRACKET => {
                let array = self.expr(element);
                return self.over_value(array, element.is_plain_path(), call, head);
            }
            Some(owner) if !owner.is_word(sym::SUPER) && !owner.is_word(sym::GLOBAL) => {
                let holder = self.holder(owner);
                if !model.class_of(holder.ty).is_some_and(has_iterator) {
                    let array = self.member_of(holder, name, owner.span.to(name.span));
                    return self.over_value(array, owner.is_plain_path(), call, head);
                }
                Resolution::Callee(self.member_callee(holder, name)?, None)
            }
            _ => self.resolve(call, head.span),
        };
        match resolution {
            Resolution::Callee(callee, first) if is_iterator(callee.function) => {
                Some(Started::Iterator(self.over_iterator(callee, call, first, head)))
            }
            Resolution::Done(value) if value.is_unknown() => None,
            _ => {
                let message = format!("`{}` is neither an iterator nor a dynamic array", self.text(name.span));
                self.engine_stops_after(head.span.end, name.span);
                self.fail(Code::BadCall, name.span, message);
                None
            }
        }
    }

    fn over_value(&mut self, value: Value, is_variable: bool, call: &'a Call, head: LoopHead) -> Option<Started<'a>> {
        if self.refuses_native_map(value) {
            self.abandon(call);
            return None;
        }
        match value.ty.map() {
            Some(ty) => Some(Started::Map(value, ty, call, head)),
            None => self.over_array(value, is_variable, call, head).map(Started::Array),
        }
    }

    fn over_array(&mut self, array: Value, is_variable: bool, call: &'a Call, head: LoopHead) -> Option<ArrayLoop> {
        let span = head.name;
        let (Some(element), [Some(item)] | [Some(item), _]) = (array.ty.item(), &call.arguments[..]) else {
            if array.ty.item().is_some() {
                let message = "`foreach` over an array takes a variable for the item, and at most one for its index";
                self.fail(Code::ArgumentCount, span, message);
            } else if !array.is_unknown() {
                let message = format!("expected an iterator or a dynamic array, found {}", self.quoted(array.ty));
                self.fail(Code::TypeMismatch, span, message);
            }
            self.abandon(call);
            return None;
        };
        self.require(Feature::ArrayIteration, span);

        // The values that each round works with are in no statement. They are checked as if the code had them.
        let counter = self.stand_in(Type::INT, span);
        let each_round = if is_variable { array } else { self.stand_in(array.ty, span) };
        let length = self.value(ExprKind::Length(each_round.id), Type::INT, span);
        let less = self.operator_for(sym::LESS, Fixity::Infix, &[counter, length]);
        let element = self.value(ExprKind::Element { array: each_round.id, index: counter.id }, element, item.span);
        let item = self.loop_variable(item, element);
        let index = call.arguments.get(1).and_then(Option::as_ref).map(|index| self.loop_variable(index, counter));
        let increment = self.operator_for(sym::INCREMENT, Fixity::Prefix, &[counter]);
        Some(ArrayLoop {
            head,
            array: array.id,
            is_variable,
            item,
            index,
            less: less?,
            increment: increment?,
            body: Vec::new(),
        })
    }

    /// Some variable of this type.
    pub(super) fn stand_in(&mut self, ty: impl Into<Ty>, span: Span) -> Value {
        self.value(ExprKind::Opaque, ty, span).with(Access::Writable)
    }

    fn operator_for(&mut self, symbol: Symbol, fixity: Fixity, operands: &[Value]) -> Option<FunctionId> {
        let result = self.apply(Ident { symbol, span: operands[0].span }, fixity, operands);
        match *self.kind(result) {
            ExprKind::Unary { operator, .. } | ExprKind::Binary { operator, .. } => Some(operator),
            _ => None,
        }
    }

    pub(super) fn loop_variable(&mut self, variable: &'a Expr, value: Value) -> LoopVariable {
        let variable = self.expr(variable);
        let mut conversion = None;
        if self.write_to(variable, "`foreach`") {
            let value = self.spanning(value, variable.span);
            let converted = self.convert(value, variable.ty);
            if let ExprKind::Convert { conversion: needed, .. } = *self.kind(converted) {
                conversion = Some(needed);
            }
        }
        LoopVariable { place: variable.id, conversion }
    }

    fn over_iterator(&mut self, callee: Callee, call: &'a Call, first: Option<Value>, head: LoopHead) -> IteratorLoop {
        self.mention_call(callee, call);
        let mut narrowed_item = None;
        let function = &self.model[callee.function];
        let arguments = self.arguments(function, call, first, |checker, earlier, value, parameter| {
            if !parameter.is_written() {
                return checker.pass(value, parameter);
            }
            checker.check_room_around(value);
            let Some(item) = checker.item_type(earlier, parameter) else { return checker.pass(value, parameter) };
            checker.write_to(value, "`foreach`");
            checker.refusals_in_iterator(earlier[0], value, parameter);
            // Only the error matters, if the variable cannot hold such an item.
            let item = checker.stand_in(item, value.span);
            checker.convert(item, value.ty);
            if value.ty != parameter.ty {
                narrowed_item = Some(value.id);
            }
            value
        });
        IteratorLoop { head, call: self.build_call(callee, &arguments, head.name), narrowed_item, body: Vec::new() }
    }

    /// An iterator's second parameter, if it is an `out` object, yields the class that the first argument names.
    fn item_type(&self, earlier: &[Value], parameter: &ParameterInfo) -> Option<Ty> {
        let ([class], Some(Base::Object(declared))) = (earlier, parameter.ty.single()) else { return None };
        match class.ty.single() {
            _ if self.is_unknown_class(class.ty) => Some(Ty::Unknown),
            Some(Base::Class(limit)) if self.model.descends(limit, declared) => Some(Base::Object(limit).into()),
            Some(Base::Class(_)) => Some(Base::Object(declared).into()),
            _ => None,
        }
    }
}
