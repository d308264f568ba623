//! Matches the arguments of a call to its parameters, and builds the call.

use super::callees::{Callee, Resolution};
use super::checker::{Access, Checker, Enclosure, Value};
use super::wanted::Wanted;
use crate::diagnostic::{Code, Problem, count_of};
use crate::dialect::{Feature, Refusal};
use crate::model::{FunctionInfo, ParameterInfo, Ty};
use crate::source::Span;
use crate::syntax::Call;
use crate::typed::{self, Dispatch, ExprKind};
use usc_format::package::*;

impl<'a> Checker<'a> {
    pub fn call(&mut self, call: &'a Call, span: Span) -> Value {
        match self.resolve(call, span) {
            Resolution::Callee(callee, first) => self.invoke(callee, call, first),
            Resolution::Done(value) => value,
        }
    }

    fn invoke(&mut self, callee: Callee, call: &'a Call, first: Option<Value>) -> Value {
        let function = &self.model[callee.function];
        let span = call.name.span;
        self.mention_call(callee, call);
        // An override with the wrong signature passes its own parameters on to the original.
        let is_own = |own: &FunctionInfo| own.is_doubtful && own.name.symbol == function.name.symbol;
        if function.is_doubtful || self.function.is_some_and(is_own) {
            return self.abandon(call);
        }
        if function.is(FunctionFlags::ITERATOR) {
            self.fail(
                Code::BadCall,
                span,
                format!("`{}` is an iterator, so only `foreach` can call it", function.name),
            );
            return self.abandon(call);
        }
        if function.is(FunctionFlags::LATENT) {
            self.check_may_wait(span);
        }
        let arguments = self.arguments(function, call, first, |checker, _, value, parameter| {
            if parameter.is_written() && checker.tolerates_narrower_array(value, parameter.ty, function) {
                checker.write_to(value, "an `out` parameter");
                return value;
            }
            checker.refusals_in_coercion(value, function, parameter);
            checker.pass(value, parameter)
        });
        if self.miscount(function, call).is_some() {
            // Another function may have been meant, with another result.
            return self.unknown(span);
        }
        let call = self.build_call(callee, &arguments, span);
        let result = self.value(ExprKind::Call(call), function.result, span);
        let made_class = arguments.first().filter(|_| function.is(FunctionFlags::COERCE_RESULT));
        match (made_class.map(|class| class.ty), function.result.single()) {
            (Some(class), _) if self.is_unknown_class(class) => self.unknown(span),
            (Some(Ty::Of(Type { base: Base::Class(class), .. })), Some(Base::Object(declared)))
                if self.model.descends(class, declared) =>
            {
                self.narrowed(result, class)
            }
            _ => result,
        }
    }

    /// Whether an earlier error hides what the objects of a class value are.
    pub fn is_unknown_class(&self, class: Ty) -> bool {
        class == Ty::Unknown || matches!(class.single(), Some(Base::Class(limit)) if self.model[limit].is_incomplete)
    }

    fn check_may_wait(&mut self, span: Span) {
        let typed = self.text(span);
        if self.function.map_or(self.state.is_none(), |function| !function.is(FunctionFlags::LATENT)) {
            self.fail(
                Code::BadCall,
                span,
                format!("`{typed}` is latent, so only state code or a latent function can call it"),
            );
        } else if self.enclosures.contains(&Enclosure::ForEach) {
            self.fail(Code::BadCall, span, format!("`{typed}` is latent, so it cannot be called inside `foreach`"));
        }
    }

    /// The arguments are already converted.
    pub fn build_call(&mut self, callee: Callee, arguments: &[Value], span: Span) -> typed::Call {
        self.effects += 1;
        let function = &self.model[callee.function];
        if callee.dispatch != Dispatch::Delegate {
            self.check_visible(function.visibility(), function.class, &function.name, span);
        }
        self.refusals_in_library(function.class, &function.name, span);
        if callee.receiver.is_some() {
            self.refusals_in_size(function.result, span);
        }
        // The variable of a `delegate` is always that of some object.
        let reads_variable = callee.dispatch == Dispatch::Virtual && function.variable.is_some();
        let receiver = match callee.receiver {
            None if reads_variable => Some(self.this(span)),
            receiver => receiver,
        };
        typed::Call {
            function: callee.function,
            receiver: receiver.map(|receiver| receiver.id),
            dispatch: callee.dispatch,
            arguments: arguments.iter().map(|argument| argument.id).collect(),
        }
    }

    /// One value for each parameter. `pass` makes it from the argument, and also sees the values before it.
    pub fn arguments(
        &mut self,
        function: &FunctionInfo,
        call: &'a Call,
        mut first: Option<Value>,
        mut pass: impl FnMut(&mut Self, &[Value], Value, &ParameterInfo) -> Value,
    ) -> Vec<Value> {
        let miscount = self.miscount(function, call);
        let is_miscounted = miscount.is_some();
        self.has_gaps |= is_miscounted;
        self.problems.extend(miscount);
        // The engine stops at the first argument that it lacks, or at the comma that it has no use for.
        let last_read = call.arguments.iter().take(function.parameters.len()).flatten().next_back();
        if let Some(last) = last_read.filter(|_| is_miscounted) {
            match call.arguments.iter().skip(function.parameters.len()).flatten().next() {
                Some(extra) if self.text(Span { start: last.span.end, end: extra.span.start }).contains('\n') => {
                    self.engine_refuses(Refusal::ExtraArgument, last.span);
                }
                Some(_) => {}
                None => self.engine_stops_after(last.span.end, call.name.span),
            }
        }
        self.refusals_in_arguments(call, function);
        let mut values = Vec::with_capacity(function.parameters.len());
        for (index, parameter) in function.parameters.iter().enumerate() {
            let Some(argument) = call.arguments.get(index).and_then(Option::as_ref) else {
                values.push(self.skipped(call.name.span));
                continue;
            };
            let value = first.take().unwrap_or_else(|| self.expr_for(argument, Wanted::by(parameter)));
            // With one too few or too many, the others may well be in the wrong places.
            values.push(if is_miscounted { self.unknown(value.span) } else { pass(self, &values, value, parameter) });
        }
        values
    }

    fn miscount(&self, function: &FunctionInfo, call: &Call) -> Option<Problem> {
        let name = &function.name;
        let wanted = function.parameters.len();
        let is_missing = |(index, parameter): &(usize, &ParameterInfo)| {
            !parameter.is(ParameterFlags::OPTIONAL) && call.arguments.get(*index).is_none_or(Option::is_none)
        };
        let missing = function.parameters.iter().enumerate().filter(is_missing);
        let missing: Vec<_> = missing.map(|(_, it)| format!("`{} {}`", self.model.describe(it.ty), it.name)).collect();
        let (span, message) = match call.arguments.iter().skip(wanted).flatten().next() {
            Some(extra) => {
                (extra.span, format!("`{name}` takes {}, not {}", count_of(wanted, "argument"), call.arguments.len()))
            }
            None if missing.is_empty() => return None,
            None => (call.name.span, format!("this call of `{name}` lacks {}", missing.join(", "))),
        };
        Some(self.unit.problem(Code::ArgumentCount, span, message).note(self.model.place_of(name), "declared here"))
    }

    /// The argument as the callee takes it. A class keeps its own limit, on which the call's result may depend.
    pub fn pass(&mut self, value: Value, parameter: &ParameterInfo) -> Value {
        if parameter.is_written() {
            let is_variable = self.write_to(value, "an `out` parameter");
            if is_variable {
                return self.referred_as(value, parameter.ty);
            } else if !value.is_unknown() {
                self.engine_stops_after(value.span.end, value.span);
            }
            return value;
        }
        // Before UE3, `const out` also marks a value parameter that overrides an `out` one.
        if parameter.is(ParameterFlags::OUT) && self.unit.dialect.has(Feature::StrictOutOverrides) {
            return self.pass_read_only(value, parameter.ty);
        }
        self.pass_by_value(value, parameter)
    }

    pub fn pass_by_value(&mut self, value: Value, parameter: &ParameterInfo) -> Value {
        let passed = if parameter.is(ParameterFlags::COERCE) {
            self.coerce(value, parameter.ty)
        } else {
            self.convert(value, parameter.ty)
        };
        match (value.ty.single(), passed.ty.single()) {
            (Some(Base::Class(_)), Some(Base::Class(_))) => value,
            _ => passed,
        }
    }

    /// A `const out` parameter refers to a variable too.
    fn pass_read_only(&mut self, value: Value, wanted: Ty) -> Value {
        let is_place = !matches!(value.access, Access::Temporary | Access::Constant | Access::Length);
        if is_place || matches!(self.kind(value), ExprKind::Conditional { .. }) {
            // Nothing is written back, so an object of a subclass is safe.
            let is_object = self.model.class_of(value.ty).is_some();
            let value = if is_object { value } else { self.referred_as(value, wanted) };
            return self.convert(value, wanted);
        }
        self.fail(Code::NotAssignable, value.span, "a `const out` parameter needs a variable, and this is only a value")
    }

    fn referred_as(&mut self, value: Value, wanted: Ty) -> Value {
        let (Ty::Of(variable), Ty::Of(wanted)) = (value.ty, wanted) else { return value };
        let fits = match variable.base {
            Base::Delegate(_) => self.model.refers_as(variable, wanted),
            _ if self.unit.is_lenient => self.model.refers_as(variable, wanted),
            _ => variable == wanted,
        };
        if fits {
            if variable != wanted {
                self.engine_refuses(Refusal::OutOfOtherType, value.span);
            }
            return value;
        }
        let message = format!("expected {}, found {}", self.quoted(wanted), self.quoted(variable));
        let help = "an `out` parameter needs a variable of exactly its type".to_owned();
        self.fail_with(Code::TypeMismatch, value.span, message, Some(help))
    }
}
