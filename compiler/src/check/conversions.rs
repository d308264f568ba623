//! Conversions, casts, and the places that can be written.

use super::checker::{Access, Checker, Value};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::model::{Literal, ROOT, Ty};
use crate::source::Span;
use crate::syntax::{Expr, fit};
use usc_format::bytecode::Op;
use usc_format::package::*;
use usc_format::{Scalar, ScalarType};

impl<'a> Checker<'a> {
    pub fn expr_as(&mut self, expr: &'a Expr, wanted: impl Into<Ty>) -> Value {
        let value = self.expr(expr);
        self.convert(value, wanted.into())
    }

    /// Applies the conversion that needs no cast, or reports that there is none.
    pub fn convert(&mut self, value: Value, wanted: Ty) -> Value {
        let Some(wanted) = wanted.known().filter(|_| !value.is_unknown()) else { return self.unknown(value.span) };
        if value.ty == Ty::Of(wanted) {
            return self.with_fallback(value);
        }
        let value = self.in_enum(value, wanted.into());
        // The engine also copies an array into one of a wider element type.
        if self.model.cost(value.ty, wanted).is_some() && (self.unit.is_lenient || !widens_array(value.ty, wanted)) {
            self.warn_of_mixed_enums(value, wanted);
            return self.converted(value, wanted);
        }
        if let Some(converted) = self.lenient_conversion(value, wanted) {
            return converted;
        }
        let message = format!("expected {}, found {}", self.quoted(wanted), self.quoted(value.ty));
        let help = self.advice(value.ty, wanted);
        self.fail_with(Code::TypeMismatch, value.span, message, help)
    }

    fn warn_of_mixed_enums(&mut self, value: Value, wanted: Type) {
        if matches!((value.ty.single(), wanted.base), (Some(Base::Enum(own)), Base::Enum(other)) if own != other) {
            let (wanted, found) = (self.quoted(wanted), self.quoted(value.ty));
            self.report(
                Code::MixedEnums,
                value.span,
                format!("expected {wanted}, found {found}, so only its number counts"),
            );
        }
    }

    /// The conversions that the engine makes although the types alone do not justify them.
    fn lenient_conversion(&mut self, value: Value, wanted: Type) -> Option<Value> {
        let model = self.model;
        match (value.ty.single()?, wanted.single()?, self.routine.op(value.node)?) {
            // An asset may be of a subclass of the class that its literal states.
            (_, Base::Object(class), Op::Asset(stated, path))
                if model.descends(class, stated) && !model.is_asset_class(class) =>
            {
                Some(self.value(Op::Asset(class, path), [], wanted, value.span))
            }
            (Base::Object(own), Base::Object(interface), _)
                if self.unit.is_lenient && model[interface].is_interface() =>
            {
                let in_subclass = || model[own].family.clone().any(|class| model.is_a(ClassId(class), interface));
                (model[own].flags.contains(ClassFlags::ABSTRACT) || in_subclass()).then(|| {
                    let (own, named) = (model[own].name, model[interface].name);
                    let message = format!("`{own}` does not implement `{named}`, so this can give `None`");
                    self.report(Code::Tolerated, value.span, message);
                    self.narrowed(value, interface)
                })
            }
            (_, Base::Delegate(signature), Op::MakeDelegate(function))
                if !self.unit.dialect.has(Feature::StrictOutOverrides) =>
            {
                model.same_types(function, signature).then(|| {
                    let (adapter, object) =
                        (self.routine.adapter(function, signature), self.routine.inputs(value.node)[0]);
                    self.value(Op::MakeDelegate(adapter), [object], wanted, value.span)
                })
            }
            _ => None,
        }
    }

    fn advice(&self, found: Ty, wanted: Type) -> Option<String> {
        let is_object = self.model.class_of(found).is_some();
        if let (Some(Base::Delegate(found)), Some(Base::Delegate(wanted))) = (found.single(), wanted.single()) {
            Some(format!(
                "`{}` does not match `{}`",
                self.model.describe_signature(found),
                self.model.describe_signature(wanted)
            ))
        } else if wanted == Type::BOOL && is_object {
            Some("compare it with `None`".to_owned())
        } else {
            let is_downcast =
                is_object && found.known().is_some_and(|found| self.model.cost(wanted.into(), found).is_some());
            let is_interface = matches!(wanted.single(), Some(Base::Object(class)) if self.model[class].is_interface());
            (is_downcast || (is_object && is_interface) || self.model.converts_explicitly(found, wanted))
                .then(|| format!("convert it with `{}(...)`", self.model.describe(wanted)))
        }
    }

    /// Several enums can have a value of one name. The type that is wanted says which is meant.
    pub fn in_enum(&mut self, value: Value, wanted: Ty) -> Value {
        if let Some(Base::Enum(id)) = wanted.single()
            && matches!(self.routine.op(value.node), Some(Op::EnumValue(own, _)) if own != id)
            && let Some(number) = self.model[id].value(self.text(value.span))
        {
            return self.literal(Literal::EnumValue(id, number), value.span);
        }
        value
    }

    /// Applies a conversion that is known to exist.
    pub fn converted(&mut self, value: Value, to: Type) -> Value {
        let span = value.span;
        let Some(from) = value.ty.known() else {
            return match to.base {
                Base::String => self.scalar(Scalar::String("None".to_owned()), span),
                _ => self.value(Op::Zero(to), [], to, span),
            };
        };
        if self.model.cost_unchanged(from.base, to.base).is_some() {
            return Value { ty: to.into(), ..self.with_fallback(value) };
        }
        let scalar_type = match to.base {
            Base::Float => Some(ScalarType::Float),
            Base::Byte | Base::Enum(_) => Some(ScalarType::Byte),
            _ => None,
        };
        if let Some(retyped) = self.scalar_of(value).zip(scalar_type).and_then(|(scalar, wanted)| fit(scalar, wanted)) {
            return Value { ty: to.into(), ..self.scalar(retyped, span) };
        }
        let prints_number = to == Type::STRING
            && matches!(from.base, Base::Enum(_))
            && !self.unit.dialect.has(Feature::EnumsPrintNames);
        let value =
            if prints_number { self.value(Op::Convert(Type::INT), [value.node], Type::INT, span) } else { value };
        self.value(Op::Convert(to), [value.node], to, span)
    }

    /// A `delegate` with a body, used as a value, means that body while its variable is `None`.
    fn with_fallback(&mut self, value: Value) -> Value {
        let Some(Base::Delegate(function)) = value.ty.single() else { return value };
        let declared = &self.model[function];
        let is_own_variable =
            declared.variable.is_some_and(|variable| self.routine.op(value.node) == Some(Op::Field(variable)));
        if !is_own_variable || declared.syntax.body.as_ref().is_none_or(Vec::is_empty) {
            return value;
        }
        let (ty, span) = (Type::of(Base::Delegate(function)), value.span);
        let is_set = self.value(Op::Convert(Type::BOOL), [value.node], Type::BOOL, span);
        let this = self.this(span);
        let body = self.value(Op::MakeDelegate(function), [this.node], ty, span);
        self.value(Op::Conditional(ty), [is_set.node, value.node, body.node], ty, span)
    }

    /// The conversion for a `coerce` parameter.
    pub fn coerce(&mut self, value: Value, wanted: Ty) -> Value {
        match wanted.known() {
            Some(wanted) if self.model.converts_explicitly(value.ty, wanted) => self.converted(value, wanted),
            _ => self.convert(value, wanted),
        }
    }

    /// Whether an object of one class can turn out to be of the other.
    pub fn may_be(&self, value: Ty, target: Base) -> bool {
        let model = self.model;
        let is_open = |class: ClassId| model[class].is_interface() || model[class].is_incomplete;
        let related =
            |one, other| model.descends(one, other) || model.descends(other, one) || is_open(one) || is_open(other);
        match (value.single(), target) {
            (Some(Base::Class(limit)), Base::Class(target)) => related(limit, target),
            _ => match (model.class_of(value), model.class_of(target.into())) {
                (Some(class), Some(target)) => related(class, target),
                (_, target) => value == Ty::None && target.is_some(),
            },
        }
    }

    pub fn cast(&mut self, value: Value, target: Base, span: Span) -> Value {
        let to = Type::of(target);
        if value.is_unknown() {
            return Value { ty: to.into(), ..self.unknown(span) }.with(Access::Temporary);
        }
        if value.ty != to.into() && self.may_be(value.ty, target) {
            return self.value(Op::Cast(to), [value.node], to, span);
        }
        let is_byte = matches!(target, Base::Byte | Base::Enum(_));
        if value.ty == to.into() && !(self.unit.is_lenient && matches!(target, Base::Enum(_))) {
            return self.fail_with(
                Code::BadCast,
                span,
                format!("this is already {}", self.quoted(to)),
                Some("remove the cast".to_owned()),
            );
        }
        if !self.model.converts_explicitly(value.ty, to) && self.model.cost(value.ty, to).is_none() {
            return self.fail(
                Code::BadCast,
                span,
                format!("there is no cast from {} to {}", self.quoted(value.ty), self.quoted(to)),
            );
        }
        if target == Base::Name {
            self.require(Feature::StringToName, span);
        }
        // A byte stands for an enum with no opcode, but the two print differently, so a cast always has one.
        let result =
            if is_byte { self.value(Op::Convert(to), [value.node], to, span) } else { self.converted(value, to) };
        Value { span, access: Access::Temporary, ..result }
    }

    /// An object as one that is known to be of a narrower class.
    pub fn narrowed(&mut self, value: Value, class: ClassId) -> Value {
        let ty = Type::of(Base::Object(class));
        if class == ROOT || value.ty == ty.into() || value.is_unknown() {
            value
        } else {
            self.value(Op::Cast(ty), [value.node], ty, value.span)
        }
    }

    /// Reports a value that is no variable, or one that cannot be changed from here.
    pub fn write_to(&mut self, place: Value, purpose: &str) -> bool {
        self.effects += 1;
        let reason = match place.access {
            Access::Writable => {
                self.mark_assigned(place);
                return true;
            }
            _ if place.is_unknown() => return false,
            Access::Temporary => "only a value",
            Access::Constant => "a constant",
            Access::ConstVariable => "`const`",
            Access::ConstParameter => "a `const` parameter",
            Access::PrivateWrite => "`privatewrite`",
            Access::ProtectedWrite => "`protectedwrite`",
            Access::Length => "a length, which only `=` can set",
        };
        self.fail(
            Code::NotAssignable,
            place.span,
            format!("{purpose} needs a variable that it can change, and this is {reason}"),
        );
        false
    }

    fn mark_assigned(&mut self, place: Value) {
        let mut node = place.node;
        while let Some(Op::Member(_) | Op::Element) = self.routine.op(node) {
            node = self.routine.inputs(node)[0];
        }
        if let Some(Op::Local(variable)) = self.routine.op(node) {
            self.assigned.insert(variable);
        }
    }
}

/// Given that the two types differ. Delegates with one signature count as one type.
fn widens_array(found: Ty, wanted: Type) -> bool {
    wanted.shape != Shape::Single && !matches!(found, Ty::Of(Type { base: Base::Delegate(_), .. }))
}
