//! Forms that break the rules of types, but that the engines' compilers let through and that shipped games have.

use super::checker::{Checker, Value};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::model::{FunctionInfo, Literal, ROOT, Ty, Visibility};
use crate::source::Span;
use crate::syntax::{Call, sym};
use crate::typed::{Conversion, ExprKind, Extension};
use usc_format::package::{Base, ClassId, FunctionId, FunctionKind, Type};

impl Checker<'_> {
    pub(super) fn tolerated_as(&mut self, value: Value, wanted: Type) -> Option<Value> {
        let model = self.model;
        match (self.kind(value), wanted.single()?) {
            // This one breaks no rule: `enum'E'` is an object of the class `Enum`.
            (ExprKind::Literal(Literal::Enum(_)), Base::Object(class)) => {
                let of_enums = model.find_class(ROOT, None, sym::ENUM)?;
                model.descends(of_enums, class).then(|| self.narrowed(value, class))
            }
            (_, Base::Delegate(signature)) if self.unit.is_lenient => {
                self.without_result(value, signature).or_else(|| self.as_no_delegate(value, signature))
            }
            _ => None,
        }
    }

    fn is_lax(&self) -> bool {
        self.unit.is_lenient && self.unit.dialect.has(Feature::LateLaxity)
    }

    /// A function with a result, for a delegate with none.
    fn without_result(&mut self, value: Value, signature: FunctionId) -> Option<Value> {
        let model = self.model;
        let Some(Base::Delegate(function)) = value.ty.single() else { return None };
        let (own, other) = (&model[function], &model[signature]);
        if other.result != Ty::Void || !have_the_same_parameters(own, other) {
            return None;
        }
        let object = match *self.kind(value) {
            ExprKind::Delegate { object, .. } => object,
            ExprKind::Field { object, field } if model[field].is_of_delegate => {
                object.unwrap_or_else(|| self.this(value.span).id)
            }
            _ => return None,
        };
        let message = format!("`{}` has a result and `{}` has none, so it is dropped", own.name, other.name);
        self.report(Code::Tolerated, value.span, message);
        let named = self.value(ExprKind::Delegate { object, function }, value.ty, value.span);
        Some(self.implicitly(named, Conversion::Adapted, Type::of(Base::Delegate(signature))))
    }

    /// UE3 compares signatures only where a function is named. No call of any other misfit would be safe.
    fn as_no_delegate(&mut self, value: Value, signature: FunctionId) -> Option<Value> {
        let is_unchecked = match (self.kind(value), value.ty.single()?) {
            (ExprKind::Delegate { .. }, _) => false,
            (ExprKind::Literal(_), Base::Name) | (_, Base::Delegate(_)) => true,
            _ => false,
        };
        (is_unchecked && self.is_lax()).then(|| {
            let (found, wanted) = (self.quoted(value.ty), self.model.describe_signature(signature));
            self.report(
                Code::Tolerated,
                value.span,
                format!("{found} does not match `{wanted}`, so this gives `None`"),
            );
            let none = self.literal(Literal::None, value.span);
            self.implicitly(none, Conversion::Exact, Type::of(Base::Delegate(signature)))
        })
    }

    /// Whether a private member of a struct, or a private function as a delegate, may be used all the same.
    pub(super) fn tolerates_private(&mut self, visibility: Visibility, owner: ClassId, span: Span) -> bool {
        let is_tolerated = self.is_lax() && !self.model.may_use(self.class, visibility, owner);
        if is_tolerated {
            let message = format!("`{}` is private to `{}`", self.text(span), self.model[owner].name);
            self.report(Code::Tolerated, span, message);
        }
        is_tolerated
    }

    /// XCOM 2's engine has the array method `RandomizeOrder()`.
    pub(super) fn shuffle(&mut self, array: Value, call: &Call) -> Option<Value> {
        let model = self.model;
        let random = model.find_function(ROOT, None, sym::RAND).filter(|&id| {
            let int = Ty::Of(Type::INT);
            model[id].result == int
                && matches!(&model[id].parameters[..], [limit] if limit.ty == int && !limit.is_written())
        })?;
        (self.is_lax() && call.arguments.is_empty()).then(|| {
            self.report(Code::Tolerated, call.name.span, "only some games' engines have `RandomizeOrder`");
            self.write_to(array, "this method");
            self.extension(Extension::Shuffle { random }, &[array], Ty::Void, call.name.span)
        })
    }

    /// A test stands in for the engine, and so may set the `const` variables of any object.
    pub(super) fn is_set_by_test(&self, place: Value) -> bool {
        !matches!(self.kind(place), ExprKind::Local(_)) && self.model.is_test(self.class)
    }

    /// The makers of an engine build its own package with a switch that lets a class set its `const` variables.
    pub(super) fn tolerates_write_to_const(&mut self, place: Value) -> bool {
        let ExprKind::Field { object: None, field } = *self.kind(place) else { return false };
        let is_of_engine = self.unit.is_lenient && self.model[self.class].package.eq_ignore_ascii_case("Engine");
        let is_tolerated = is_of_engine && self.model[field].class == self.class;
        if is_tolerated {
            let message = format!("`{}` is `const`, and only the engine's own class may set it", self.text(place.span));
            self.report(Code::Tolerated, place.span, message);
        }
        is_tolerated
    }

    /// `None` in one branch of `? :` stands for an empty array, if the other branch is an array of objects.
    pub(super) fn none_as_array(&mut self, branch: Value, other: Ty) -> Value {
        let holds_objects = other.item().is_some_and(|item| self.model.class_of(item.into()).is_some());
        match other.known() {
            Some(array) if branch.ty == Ty::None && holds_objects && self.unit.is_lenient => {
                self.report(Code::Tolerated, branch.span, "`None` is no array, so this gives an empty one");
                self.implicitly(branch, Conversion::Exact, array)
            }
            _ => branch,
        }
    }

    /// Whether an array may be the `out` argument for an array of an ancestor class. It is copied in and back.
    pub(super) fn tolerates_narrower_array(&mut self, value: Value, wanted: Ty, callee: &FunctionInfo) -> bool {
        let is_plain = callee.kind == FunctionKind::Plain && callee.fits_in_delegate();
        if !(self.unit.is_lenient && is_plain && self.model.is_narrower_array(value.ty, wanted)) {
            return false;
        }
        let (found, wanted) = (self.quoted(value.ty), self.quoted(wanted));
        let message = format!("expected {wanted}, found {found}, so an element of another class comes back as `None`");
        self.report(Code::Tolerated, value.span, message);
        true
    }
}

fn have_the_same_parameters(one: &FunctionInfo, other: &FunctionInfo) -> bool {
    one.parameters.iter().map(|it| it.ty).eq(other.parameters.iter().map(|it| it.ty))
}
