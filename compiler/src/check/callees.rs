//! Works out what is called: a function, a delegate, a cast or a built-in form.

use super::checker::{Checker, Value};
use super::names::{Receiver, class_qualifier};
use super::wanted::Wanted;
use crate::diagnostic::{Among, Code};
use crate::dialect::{Feature, Refusal};
use crate::model::{Definition, Fixity};
use crate::source::Span;
use crate::syntax::{Call, Expr, ExprKind, Ident, Path, sym};
use crate::typed::{self, Dispatch};
use usc_format::constant::is_packed;
use usc_format::package::*;

#[derive(Clone, Copy)]
pub struct Callee {
    pub function: FunctionId,
    pub receiver: Receiver,
    pub dispatch: Dispatch,
}

pub enum Resolution {
    /// The function, and its first argument if that had to be checked to tell the call from a cast.
    Callee(Callee, Option<Value>),
    /// It was no call of a function, or it has an error.
    Done(Value),
}

fn virtually(receiver: Receiver, function: FunctionId) -> Callee {
    Callee { function, receiver, dispatch: Dispatch::Virtual }
}

fn delegate_callee(delegate: Value) -> Option<Callee> {
    let Some(Base::Delegate(function)) = delegate.ty.single() else { return None };
    Some(Callee { function, receiver: Some(delegate), dispatch: Dispatch::Delegate })
}

/// For `Super` or `Super(Ancestor)`: the ancestor's name, if there is one.
pub fn super_qualifier(expr: &Expr) -> Option<Option<Ident>> {
    match &expr.kind {
        ExprKind::Call(call) if call.name.symbol == sym::SUPER && call.receiver.is_none() => {
            match &call.arguments[..] {
                [Some(ancestor)] => ancestor.last_name().map(Some),
                _ => None,
            }
        }
        _ => expr.is_word(sym::SUPER).then_some(None),
    }
}

impl<'a> Checker<'a> {
    pub fn resolve(&mut self, call: &'a Call, span: Span) -> Resolution {
        let Some(receiver) = &call.receiver else { return self.resolve_bare(call, span) };
        let callee = if let Some(callee) = self.callee_after_struct_name(receiver, call.name) {
            callee
        } else if let Some((word, before)) = class_qualifier(receiver) {
            self.static_callee(before, word, call.name)
        } else if let Some(ancestor) = super_qualifier(receiver) {
            self.super_callee(ancestor, call.name)
        } else if receiver.is_word(sym::GLOBAL) {
            if self.is_static() {
                self.engine_refuses(Refusal::ObjectInStatic, receiver.span);
            }
            self.own_callee(self.model.find_function(self.class, None, call.name.symbol), Dispatch::Global, call.name)
        } else {
            let holder = self.expr(receiver);
            if let Some(element) = holder.ty.item() {
                return Resolution::Done(self.array_method(holder, element, call));
            } else if let Some(map) = holder.ty.map() {
                return Resolution::Done(self.map_method(holder, map, call));
            } else if self.refuses_native_map(holder) {
                return Resolution::Done(self.abandon(call));
            }
            self.member_callee(holder, call.name)
        };
        self.or_abandon(callee, call)
    }

    fn or_abandon(&mut self, callee: Option<Callee>, call: &'a Call) -> Resolution {
        callee.map_or_else(|| Resolution::Done(self.abandon(call)), |callee| Resolution::Callee(callee, None))
    }

    /// With no function to call, the arguments can still have errors of their own.
    pub fn abandon(&mut self, call: &'a Call) -> Value {
        for argument in call.arguments.iter().flatten() {
            self.expr(argument);
        }
        self.unknown(call.name.span)
    }

    fn resolve_bare(&mut self, call: &'a Call, span: Span) -> Resolution {
        let model = self.model;
        let name = call.name;
        let state = self.state_name();
        if self.bindings.get(&name.symbol).is_some_and(|binding| matches!(binding.ty.single(), Some(Base::Delegate(_))))
        {
            let callee = self.local(name).and_then(delegate_callee);
            return self.or_abandon(callee, call);
        }
        if let Some(function) = self.own_struct.and_then(|(id, _)| model.struct_function(id, name.symbol)) {
            let callee = self.own_struct_callee(function, name);
            return self.or_abandon(callee, call);
        }
        if let Some(value) = self.has_extensions().then(|| self.extension_call(call, span)).flatten() {
            return Resolution::Done(value);
        }
        let function =
            self.through_outers(None, self.class, name.span, |class| model.find_function(class, state, name.symbol));
        let kind = model.table.by_keyword(self.text(name.span));
        // A built-in function gets only the calls that the lexer could have taken for the literal, and did not.
        let hides = |kind, function| is_packed(kind) || model.hides_keyword(function, kind);
        let function = function.filter(|&(_, function)| kind.is_none_or(|kind| hides(kind, function)));
        let mut first = None;
        if let [Some(argument)] = &call.arguments[..] {
            if let Some(value) = function.is_none().then(|| self.built_in(name, argument, span)).flatten() {
                return Resolution::Done(value);
            }
            let is_button =
                name.symbol == sym::BUTTON && function.is_none() && self.unit.dialect.has(Feature::OpaqueTypes);
            if let Some(target) = model.find_type(self.class, name.symbol).or(is_button.then_some(Base::String)) {
                // A class and a function can share a name. The cast wins if it is possible.
                let parameter = function.as_ref().and_then(|(_, function)| model[*function].parameters.first());
                let wanted = parameter
                    .filter(|_| matches!(target, Base::Object(_) | Base::Struct(_)))
                    .map(|it| Wanted::of(it.ty));
                let value = self.expr_for(argument, wanted.unwrap_or(Wanted::NOTHING));
                // An object can only be cast to a class, though an enum or a struct of that name is nearer.
                let class = model.class_of(value.ty).and_then(|_| model.find_class(self.class, None, name.symbol));
                let target = match (target, class) {
                    (Base::Enum(_) | Base::Struct(_), Some(class)) => Base::Object(class),
                    _ => target,
                };
                let can_cast = self.may_be(value.ty, target) || model.converts_explicitly(value.ty, Type::of(target));
                if let Some(kind) = kind.filter(|_| function.is_none() && !can_cast) {
                    return Resolution::Done(self.keyword_literal(kind, call, Some(value), span));
                }
                if function.is_none() || can_cast {
                    self.mention(name.span, |_| Definition::of_type(target));
                    return Resolution::Done(self.cast(value, target, span));
                }
                if value.is_unknown() {
                    return Resolution::Done(value);
                }
                first = Some(value);
            }
        }
        let Some((receiver, function)) = function else { return self.resolve_other(call, span) };
        self.check_has_instance(function, name);
        self.refusals_in_bare_call(function, name);
        Resolution::Callee(virtually(receiver, function), first)
    }

    /// A name that is neither a function nor a cast.
    fn resolve_other(&mut self, call: &'a Call, span: Span) -> Resolution {
        let model = self.model;
        let name = call.name;
        let typed = self.text(call.name.span);
        if let Some(kind) = model.table.by_keyword(typed) {
            return Resolution::Done(self.keyword_literal(kind, call, None, span));
        }
        if let ([Some(operand)], Some(_)) =
            (&call.arguments[..], model.operators(self.class, name.symbol, Fixity::Prefix).next())
        {
            return Resolution::Done(self.unary(name, Fixity::Prefix, operand));
        }
        if self.is_variable(name.symbol) {
            let variable = self.name(name);
            let callee = self.callable(variable);
            return self.or_abandon(callee, call);
        }
        if let Some(callee) = self.invariant_callee(name).or_else(|| self.imported_callee(None, name)) {
            return Resolution::Callee(callee, None);
        }
        if model.find_type(self.class, name.symbol).is_some() && !self.is_explained(self.class, name) {
            self.fail(Code::ArgumentCount, span, format!("a cast to `{typed}` takes one value"));
        } else {
            self.unknown_function(name);
        }
        self.or_abandon(None, call)
    }

    fn unknown_function(&mut self, name: Ident) {
        if let Some(problem) = self.model.lacks_wide_number(self.class, name) {
            self.problems.push(problem);
        } else if !self.is_explained(self.class, name) {
            let typed = self.text(name.span);
            let message = format!("there is no function `{typed}`");
            let help = self.unit.dialect.hint_for_unknown(typed);
            self.fail_unknown(Code::UnknownName, name.span, message, help, Among::Callables(self.class));
        }
    }

    fn callable(&mut self, variable: Value) -> Option<Callee> {
        let callee = delegate_callee(variable);
        if callee.is_none() && !variable.is_unknown() {
            let message =
                format!("`{}` is {}, not a function or a delegate", self.text(variable.span), self.quoted(variable.ty));
            self.fail(Code::BadCall, variable.span, message);
        }
        callee
    }

    fn check_has_instance(&mut self, function: FunctionId, name: Ident) {
        if self.is_static() && !self.model[function].is(FunctionFlags::STATIC) {
            self.needs_instance(name);
        }
    }

    fn own_callee(&mut self, function: Option<FunctionId>, dispatch: Dispatch, name: Ident) -> Option<Callee> {
        match function {
            Some(function) => self.check_has_instance(function, name),
            None => self.unknown_function(name),
        }
        Some(Callee { function: function?, receiver: None, dispatch })
    }

    pub fn member_callee(&mut self, holder: Value, name: Ident) -> Option<Callee> {
        let model = self.model;
        if let Some(Base::Struct(id)) = holder.ty.single()
            && let Some(function) = model.struct_function(id, name.symbol)
        {
            return self.struct_callee(holder, function, name);
        }
        let holder = self.as_asset_with(holder, name);
        let class = model.class_of(holder.ty);
        let state = self.state_name().filter(|_| matches!(self.kind(holder), typed::ExprKind::This { .. }));
        let found = class.and_then(|class| {
            self.through_outers(Some(holder), class, name.span, |class| model.find_function(class, state, name.symbol))
        });
        if let Some((receiver, function)) = found {
            if state.is_some() && model.find_function(self.class, None, name.symbol).is_none() {
                self.engine_refuses(Refusal::StateFunctionOfSelf, name.span);
            }
            return Some(virtually(receiver, function));
        }
        let is_variable = match holder.ty.single() {
            Some(Base::Struct(id)) => model.struct_member(id, name.symbol).is_some(),
            _ => class.is_some_and(|class| model.find_variable(class, name.symbol).is_some()),
        };
        let variable = if is_variable {
            self.member_of(holder, name, name.span)
        } else if let Some(callee) = self.imported_callee(Some(holder), name) {
            return Some(callee);
        } else {
            self.unknown_member(holder.ty, name, "function")
        };
        self.callable(variable)
    }

    fn static_callee(&mut self, before: Option<&'a Expr>, word: Ident, name: Ident) -> Option<Callee> {
        let defaults = self.defaults_of(before, word);
        let callee = self.member_callee(defaults, name)?;
        if word.symbol != sym::STATIC {
            self.engine_refuses(Refusal::CallOnDefaults, word.span);
        }
        if word.symbol != sym::DEFAULT && !self.model[callee.function].is(FunctionFlags::STATIC) {
            let message = format!("`{}` is not static, so it needs an object and not a class", self.text(name.span));
            self.fail(Code::NeedsInstance, name.span, message);
        }
        Some(callee)
    }

    fn super_callee(&mut self, ancestor: Option<Ident>, name: Ident) -> Option<Callee> {
        let model = self.model;
        let version = if let Some(named) = ancestor
            && model.find_class(self.class, None, named.symbol).is_none()
            && let Some(state) = self.super_state(named.symbol)
        {
            self.mention(named.span, |_| Some(Definition::State(state)));
            self.engine_refuses(Refusal::SuperOfState, named.span);
            self.version_from_state(state, name)
        } else {
            let class = match ancestor {
                Some(ancestor) => Some(self.ancestor_named(ancestor)?),
                None => None,
            };
            self.super_version(class, name)
        };
        let Some(version) = version else {
            if !self.is_explained(self.class, name) {
                let class = ancestor.and_then(|it| model.find_class(self.class, None, it.symbol));
                let class = class.or(model[self.class].parent).unwrap_or(self.class);
                self.unknown_member(Base::Object(class).into(), name, "function");
            }
            return None;
        };
        self.own_callee(Some(version.function), version.stand_in.map_or(Dispatch::Super, Dispatch::Ignored), name)
    }

    fn ancestor_named(&mut self, name: Ident) -> Option<ClassId> {
        let model = self.model;
        let namesakes = model.scopes.all_classes.get(&name.symbol).into_iter().flatten().copied();
        let found =
            namesakes.filter(|&class| model.descends(self.class, class)).min_by_key(|&class| class == self.class);
        self.mention(name.span, |_| found.map(Definition::Class));
        if found.is_none() && !model[self.class].is_incomplete {
            let stranger = self.found(model.resolve_class(self.class, &Path { qualifiers: Vec::new(), name }))?;
            let message = format!("`{}` is not an ancestor of `{}`", self.text(name.span), model[self.class].name);
            let common =
                model.lineage(stranger).find(|&class| class != self.class && model.descends(self.class, class));
            if let Some(common) = common.filter(|_| !self.unit.dialect.has(Feature::StrictSuper)) {
                self.report(
                    Code::IgnoredDeclaration,
                    name.span,
                    format!("{message}, so this calls the version of `{}`", model[common].name),
                );
                return Some(common);
            }
            self.fail(Code::BadCall, name.span, message);
        }
        found
    }
}
