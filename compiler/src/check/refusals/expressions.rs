//! Refused expressions that take more than a line to recognise.

use crate::check::checker::{Checker, Value};
use crate::dialect::Refusal;
use crate::model::{FunctionInfo, Literal, Name, ParameterInfo, Ty, Variable};
use crate::source::{Role, Span};
use crate::syntax::{Call, Expr, ExprKind, Ident, New, sym};
use crate::typed;
use usc_format::package::{Base, ClassId, FieldFlags, FunctionId, ParameterFlags, Type};

impl<'a> Checker<'a> {
    /// A prefix operator takes the bare operand, so `-I++` would change `-I`.
    pub fn refusals_in_prefix(&mut self, operand: &Expr) {
        let is_stacked = match &operand.kind {
            ExprKind::Prefix(sign, number) => self.model.signed_number(self.class, *sign, number).is_none(),
            ExprKind::Postfix(operator, _) => matches!(operator.symbol, sym::INCREMENT | sym::DECREMENT),
            _ => false,
        };
        if is_stacked {
            self.engine_refuses(Refusal::StackedPrefix, operand.span);
        }
    }

    pub fn refusals_in_arguments(&mut self, call: &Call, function: &FunctionInfo) {
        if !self.minds(Refusal::ExtraComma) {
            return;
        }
        let parameters = &function.parameters;
        for (parameter, argument) in parameters.iter().zip(&call.arguments) {
            if let (Some(argument), true) = (argument, parameter.is(ParameterFlags::OPTIONAL)) {
                self.refusals_in_library(function.class, &parameter.name, argument.span);
            }
        }
        // The engine stops reading at the first parameter after the last argument.
        let mut read = parameters.iter().zip(call.arguments.iter().map(Option::is_some).chain([false]));
        if read.any(|(it, is_given)| !is_given && it.ty.item().is_some() && it.is(ParameterFlags::OPTIONAL)) {
            self.engine_refuses(Refusal::SkippedArray, call.name.span);
        }
        // The parser drops the commas after the last argument, so they are counted in the text.
        let last = call.arguments.last().and_then(Option::as_ref).map_or(call.name.span, |last| last.span);
        let rest = self.unit.text.text()[last.end as usize..].bytes().filter(|byte| !byte.is_ascii_whitespace());
        let commas = rest.skip_while(|&byte| byte == b'(').take_while(|&byte| byte == b',').count();
        if commas > 0 && call.arguments.len().max(1) + commas > parameters.len() {
            self.engine_refuses(Refusal::ExtraComma, call.name.span);
        }
    }

    /// The built-in `GetEnum` coerces its index, as those of later engines do.
    pub fn refusals_in_coercion(&mut self, value: Value, function: &FunctionInfo, parameter: &ParameterInfo) {
        if parameter.is(ParameterFlags::COERCE)
            && parameter.ty == Type::INT.into()
            && self.model[function.class].origin.role == Role::BuiltIn
            && function.name.text.eq_ignore_ascii_case("GetEnum")
            && !value.is_unknown()
            && self.model.cost(value.ty, Type::INT).is_none()
        {
            self.engine_refuses(Refusal::Uncoerced, value.span);
        }
    }

    /// For a use of a member or a parameter that `class` declares.
    pub fn refusals_in_library(&mut self, class: ClassId, member: &Name, span: Span) {
        if self.minds(Refusal::LaterLibrary) && self.model.is_only_built_in(self.unit.dialect, class, member) {
            self.engine_refuses(Refusal::LaterLibrary, span);
        }
    }

    /// Given that the cast can be made.
    pub fn refusals_in_cast(&mut self, from: Ty, to: Base, span: Span) {
        let refusal = match (from.single(), to) {
            (Some(Base::Bool), Base::Enum(_)) => Refusal::BoolAsEnum,
            (_, Base::Enum(_)) => return,
            (Some(Base::Struct(id)), _) if self.model[id].parent.is_some() => Refusal::DerivedStructCast,
            (Some(Base::Enum(_)), Base::Byte) => Refusal::NeedlessCast,
            (_, Base::Object(_) | Base::Class(_)) if self.is_already(from, to) => Refusal::NeedlessCast,
            _ => return,
        };
        self.engine_refuses(refusal, span);
    }

    fn is_already(&self, from: Ty, to: Base) -> bool {
        let is_whole = self.model.class_of(from).is_none_or(|class| !self.model[class].is_incomplete);
        is_whole && self.model.cost(from, Type::of(to)).is_some()
    }

    /// For `Owner.VALUE`, where the owner ends in the name of an enum.
    pub fn refusals_in_enum_path(&mut self, owner: &'a Expr) {
        if !self.minds(Refusal::ForeignEnum) {
            return;
        }
        let refusal = match &owner.kind {
            ExprKind::Name(name) if self.bindings.contains_key(&name.symbol) => Refusal::HiddenName,
            ExprKind::Name(name) if self.sees_type(name.symbol) => return,
            ExprKind::Member(object, name) => {
                // Our result does not need the object, so a fault in it is no error.
                let (problems, has_gaps, effects) = (self.problems.len(), self.has_gaps, self.effects);
                let object = self.holder(object);
                self.problems.truncate(problems);
                (self.has_gaps, self.effects) = (has_gaps, effects);
                if self.has_type_named(object.ty, name.symbol) {
                    return;
                }
                Refusal::ForeignEnum
            }
            _ => Refusal::ForeignEnum,
        };
        self.engine_refuses(refusal, owner.span);
    }

    /// For a member that follows `default`, `const` or `static`. `class` is the one before that word.
    pub fn refusals_after_qualifier(&mut self, word: Ident, is_bare: bool, class: ClassId, name: Ident) {
        if matches!(self.model.find_variable(class, name.symbol), Some(Variable::Const(_))) {
            self.engine_refuses(Refusal::ConstOfClass, word.span.to(name.span));
        } else if is_bare && self.bindings.contains_key(&name.symbol) {
            self.engine_refuses(Refusal::DefaultOfLocal, word.span.to(name.span));
        }
    }

    /// Functions and variables share their names there, and the nearest declaration wins.
    pub fn refusals_in_bare_call(&mut self, function: FunctionId, name: Ident) {
        if !self.minds(Refusal::HiddenName) {
            return;
        }
        let model = self.model;
        let is_hidden_by = |variable| {
            let owner = model.class_of_variable(variable);
            owner.is_some_and(|owner| model[owner].depth > model[model[function].class].depth)
        };
        let variable = model.scopes.variables.get(self.class, name.symbol);
        if self.bindings.contains_key(&name.symbol)
            || model[function].state.is_none() && variable.is_some_and(is_hidden_by)
        {
            self.engine_refuses(Refusal::HiddenName, name.span);
        }
    }

    /// The other way round: `class` has the variable, and perhaps a nearer function of that name.
    pub fn refusals_in_variable(&mut self, class: ClassId, variable: Variable, name: Ident) {
        let model = self.model;
        if matches!(name.symbol, sym::DEFAULT | sym::STATIC | sym::SUPER | sym::GLOBAL) {
            self.engine_refuses(Refusal::KeywordAsName, name.span);
        }
        if self.minds(Refusal::HiddenName)
            && let Some(function) = model.scopes.functions.get(class, (None, name.symbol))
            && model.class_of_variable(variable).is_some_and(|it| model[it].depth < model[model[function].class].depth)
        {
            self.engine_refuses(Refusal::HiddenName, name.span);
        }
    }

    /// Given that we let the place be written.
    pub fn refusals_in_write(&mut self, place: Value) {
        if let typed::ExprKind::Field { field, .. } | typed::ExprKind::Member { field, .. } = *self.kind(place)
            && place.ty == Type::BOOL.into()
            && self.model[field].flags.contains(FieldFlags::CONST)
        {
            self.engine_refuses(Refusal::ConstBoolSet, place.span);
        }
    }

    /// Only a literal class changes the type of an iterator's variable.
    pub fn refusals_in_iterator(&mut self, class: Value, variable: Value, parameter: &ParameterInfo) {
        let needed = match *self.kind(class) {
            typed::ExprKind::Literal(Literal::Class(class)) => Base::Object(class).into(),
            _ => parameter.ty,
        };
        if variable.ty != needed && !variable.is_unknown() && !class.is_unknown() {
            self.engine_refuses(Refusal::IteratorVariable, variable.span);
        }
    }

    /// `name` is the second argument, after its conversion to a string.
    pub fn refusals_in_new(&mut self, new: &New, name: Value, template: Option<&Expr>, span: Span) {
        let was_name = match *self.kind(name) {
            typed::ExprKind::Convert { value, .. } => self.expressions[value].ty == Type::NAME.into(),
            _ => name.ty != Type::STRING.into(),
        };
        if !was_name || template.is_some() || new.arguments.iter().any(Option::is_none) {
            self.engine_refuses(Refusal::NewArguments, span);
        }
    }
}
