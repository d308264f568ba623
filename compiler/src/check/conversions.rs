//! Conversions, casts, and the places that can be written.

use super::checker::{Access, Checker, Value};
use super::wanted::Wanted;
use crate::diagnostic::Code;
use crate::dialect::{Feature, Refusal};
use crate::model::{Literal, Ty};
use crate::source::Span;
use crate::syntax::Expr;
use crate::typed::{Conversion, ExprKind};
use usc_format::Scalar;
use usc_format::package::*;

impl<'a> Checker<'a> {
    pub fn expr_as(&mut self, expr: &'a Expr, wanted: impl Into<Ty>) -> Value {
        let wanted = wanted.into();
        let value = self.expr_for(expr, Wanted::of(wanted));
        self.convert(value, wanted)
    }

    /// Applies the conversion that needs no cast, or reports that there is none.
    pub fn convert(&mut self, value: Value, wanted: Ty) -> Value {
        let Some(wanted) = wanted.known().filter(|_| !value.is_unknown()) else { return self.unknown(value.span) };
        if value.ty == Ty::Of(wanted) {
            return self.with_fallback(value);
        }
        let value = self.in_enum(value, wanted.into());
        // The engine also copies an array into one of a wider element type.
        if self.model.cost(value.ty, wanted).is_some() && (self.unit.is_lax() || !widens_array(value.ty, wanted)) {
            self.warn_of_mixed_enums(value, wanted);
            self.warn_of_byte_overflow(value, wanted);
            self.warn_of_int_division(value, wanted);
            if matches!(wanted.base, Base::Enum(_)) && value.ty != wanted.into() {
                self.engine_refuses(Refusal::NumberAsEnum, value.span);
            }
            return self.converted(value, wanted);
        }
        if let Some(converted) = self.lenient_conversion(value, wanted).or_else(|| self.tolerated_as(value, wanted)) {
            return converted;
        }
        let message = format!("expected {}, found {}", self.quoted(wanted), self.quoted(value.ty));
        let help = self.advice(value.ty, wanted);
        self.engine_stops_after(value.span.end, value.span);
        self.fail_with(Code::TypeMismatch, value.span, message, help)
    }

    fn warn_of_mixed_enums(&mut self, value: Value, wanted: Type) {
        if matches!((value.ty.single(), wanted.base), (Some(Base::Enum(own)), Base::Enum(other)) if own != other) {
            let wanted = self.quoted(wanted);
            let found = self.quoted(value.ty);
            self.report(
                Code::MixedEnums,
                value.span,
                format!("expected {wanted}, found {found}, so only its number counts"),
            );
        }
    }

    fn warn_of_byte_overflow(&mut self, value: Value, wanted: Type) {
        if !matches!(wanted.base, Base::Byte | Base::Enum(_)) {
            return;
        }
        let whole = match self.scalar_of(value) {
            Some(&Scalar::Int(int)) => int,
            Some(&Scalar::Float(float)) => float as i32,
            _ => return,
        };
        if u8::try_from(whole).is_err() {
            let message = format!("{whole} does not fit a `byte`, and becomes {}", whole as u8);
            self.report(Code::ByteOverflow, value.span, message);
        }
    }

    /// The conversions that the engine makes although the types alone do not justify them.
    fn lenient_conversion(&mut self, value: Value, wanted: Type) -> Option<Value> {
        let model = self.model;
        match (value.ty.single()?, wanted.single()?, self.kind(value)) {
            // An asset may be of a subclass of the class that its literal states.
            (_, Base::Object(class), &ExprKind::Literal(Literal::Asset(stated, _)))
                if model.descends(class, stated) && !model.is_asset_class(class) =>
            {
                Some(self.asset_as(value, class))
            }
            (Base::Object(own), Base::Object(interface), _)
                if self.unit.is_lenient && model[interface].is_interface() =>
            {
                let in_subclass = || model[own].family.clone().any(|class| model.is_a(ClassId(class), interface));
                (model[own].flags.contains(ClassFlags::ABSTRACT) || in_subclass()).then(|| {
                    let (own, named) = (&model[own].name, &model[interface].name);
                    let message = format!("`{own}` does not implement `{named}`, so this can give `None`");
                    self.report(Code::Tolerated, value.span, message);
                    self.narrowed(value, interface)
                })
            }
            (_, Base::Delegate(signature), &ExprKind::Delegate { function, .. })
                if !self.unit.dialect.has(Feature::StrictOutOverrides) =>
            {
                model.same_types(function, signature).then(|| self.implicitly(value, Conversion::Adapted, wanted))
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
            && matches!(*self.kind(value), ExprKind::Literal(Literal::EnumValue(own, _)) if own != id)
            && let Some(number) = self.model[id].value(self.text(value.span))
        {
            return self.literal(Literal::EnumValue(id, number), value.span);
        }
        value
    }

    pub fn implicitly(&mut self, value: Value, conversion: Conversion, to: Type) -> Value {
        self.value(ExprKind::Convert { value: value.id, conversion, is_written: false }, to, value.span)
    }

    /// What it takes to convert a value, given that it can be done.
    pub fn conversion(&self, value: Value, to: Type) -> Conversion {
        match value.ty.known() {
            Some(from) if self.model.cost_unchanged(from.base, to.base).is_some() => Conversion::Unchanged,
            Some(_) if self.expressions.exactly_as(value.id, to.base, &self.model.table).is_none() => {
                Conversion::Computed
            }
            // `None` is a literal of every type that it converts to.
            _ => Conversion::Exact,
        }
    }

    /// Applies a conversion that is known to exist, and that the code leaves implied.
    pub fn converted(&mut self, value: Value, to: Type) -> Value {
        if value.ty == to.into() {
            return self.with_fallback(value);
        }
        let conversion = self.conversion(value, to);
        let operand = self.operand_to_convert(value, conversion, to);
        let access = if conversion == Conversion::Unchanged { operand.access } else { Access::Temporary };
        self.implicitly(operand, conversion, to).with(access)
    }

    fn operand_to_convert(&mut self, value: Value, conversion: Conversion, to: Type) -> Value {
        let prints_number = to == Type::STRING
            && matches!(value.ty.single(), Some(Base::Enum(_)))
            && !self.unit.dialect.has(Feature::EnumsPrintNames);
        match conversion {
            Conversion::Unchanged => self.with_fallback(value),
            _ if prints_number => self.implicitly(value, Conversion::Computed, Type::INT),
            _ => self.before_widening(value, to.base),
        }
    }

    /// A `delegate` with a body, used as a value, means that body while its variable is `None`.
    fn with_fallback(&mut self, value: Value) -> Value {
        let Some(Base::Delegate(function)) = value.ty.single() else { return value };
        let ExprKind::Field { object: None, field } = *self.kind(value) else { return value };
        let declared = &self.model[function];
        if declared.variable != Some(field) || !declared.has_statements {
            return value;
        }
        self.value(ExprKind::DelegateOrBody { variable: value.id, function }, value.ty, value.span)
    }

    /// The conversion for a `coerce` parameter.
    pub fn coerce(&mut self, value: Value, wanted: Ty) -> Value {
        match wanted.known() {
            Some(Type::STRING) if self.lacks_cast_to_text(value.ty) => self.whole_as_text(value),
            Some(wanted) if self.model.converts_explicitly(value.ty, wanted) => {
                if self.model.cost(value.ty, wanted).is_none() {
                    self.refusals_in_cast(value.ty, wanted.base, value.span);
                }
                self.converted(value, wanted)
            }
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
            self.has_gaps = true;
            return self.value(ExprKind::Opaque, to, span);
        }
        if to == Type::STRING && self.lacks_cast_to_text(value.ty) {
            return self.whole_as_text(value);
        }
        if value.ty != to.into() && self.may_be(value.ty, target) {
            self.refusals_in_cast(value.ty, target, span);
            return self.value(written(value, Conversion::Checked), to, span);
        }
        if value.ty == to.into() && !(self.unit.is_lax() && matches!(target, Base::Enum(_))) {
            return self.fail_with(
                Code::BadCast,
                span,
                format!("this is already {}", self.quoted(to)),
                Some("remove the cast".to_owned()),
            );
        }
        if !self.model.converts_explicitly(value.ty, to) && self.model.cost(value.ty, to).is_none() {
            self.engine_stops_at(span.end - 1, Span { end: span.start, ..span });
            return self.fail(
                Code::BadCast,
                span,
                format!("there is no cast from {} to {}", self.quoted(value.ty), self.quoted(to)),
            );
        }
        self.refusals_in_cast(value.ty, target, span);
        if target == Base::Name {
            self.require(Feature::StringToName, span);
        }
        // A byte can stand for an enum unchanged, but the two print differently, so a cast always makes a new value.
        if matches!(target, Base::Byte | Base::Enum(_)) {
            return self.value(written(value, Conversion::Computed), to, span);
        }
        let conversion = self.conversion(value, to);
        let operand = self.operand_to_convert(value, conversion, to);
        let result = self.value(written(operand, conversion), to, value.span);
        self.spanning(result, span)
    }

    /// An object as one that is known to be of a narrower class.
    pub fn narrowed(&mut self, value: Value, class: ClassId) -> Value {
        if value.is_unknown() || !self.model.needs_class_check(value.ty, class) {
            return value;
        }
        self.implicitly(value, Conversion::Checked, Type::of(Base::Object(class)))
    }

    /// Reports a value that is no variable, or one that cannot be changed from here.
    pub fn write_to(&mut self, place: Value, purpose: &str) -> bool {
        self.effects += 1;
        let reason = match place.access {
            Access::Writable => {
                self.mark_assigned(place);
                self.refusals_in_write(place);
                return true;
            }
            _ if place.is_unknown() => return false,
            Access::ConstVariable if self.is_set_by_test(place) => return true,
            Access::ConstVariable if self.tolerates_write_to_const(place) => return true,
            Access::Temporary => "only a value",
            Access::Constant => "a constant",
            Access::ConstVariable => "`const`",
            Access::ConstParameter => "a `const` parameter",
            Access::ConstStruct => "in a `const` function",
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
        let mut id = place.id;
        while let ExprKind::Member { structure: whole, .. } | ExprKind::Element { array: whole, .. } =
            self.expressions[id].kind
        {
            id = whole;
        }
        if let ExprKind::Local(local) = self.expressions[id].kind {
            self.assigned.insert(local);
        }
    }
}

fn written(value: Value, conversion: Conversion) -> ExprKind {
    ExprKind::Convert { value: value.id, conversion, is_written: true }
}

/// Given that the two types differ. Delegates with one signature count as one type.
fn widens_array(found: Ty, wanted: Type) -> bool {
    wanted.shape != Shape::Single && !matches!(found, Ty::Of(Type { base: Base::Delegate(_), .. }))
}
