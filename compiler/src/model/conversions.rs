//! Which types convert to which, and at what cost when operators compete.

use super::entities::*;
use super::tables::{Model, ROOT};
use crate::syntax::{Symbol, sym};
use usc_format::package::*;

/// Passing between an interface and a class costs more than any step up the classes.
const INTERFACE_TO_OBJECT: u32 = 99;
const OBJECT_TO_INTERFACE: u32 = 100;
pub const WIDENING: u32 = 101;
const TO_INT64: u32 = 102;
const TO_FLOAT: u32 = 103;
const NARROWING: u32 = 104;
/// The highest, so that an operator works on doubles only if an operand is one or nothing else fits.
const TO_DOUBLE: u32 = 105;

fn is_number(base: Base) -> bool {
    matches!(base, Base::Byte | Base::Enum(_) | Base::Int | Base::Float)
}

fn is_wide(base: Base) -> bool {
    matches!(base, Base::Int64 | Base::Double)
}

impl Model {
    /// The cost of using a value as another type with no cast, if that is allowed.
    pub fn cost(&self, from: Ty, to: Type) -> Option<u32> {
        let from = match (from, to.single()) {
            (Ty::Of(from), _) if from.shape == to.shape => from,
            (Ty::None, Some(Base::Object(class))) => return Some(1 + u32::from(self[class].depth > 0)),
            (Ty::None, Some(Base::Class(_) | Base::Delegate(_))) => return Some(2),
            _ => return None,
        };
        self.cost_unchanged(from.base, to.base).or_else(|| match (from.single()?, to.base) {
            (Base::Byte | Base::Enum(_), Base::Int) => Some(WIDENING),
            (Base::Byte | Base::Enum(_) | Base::Int, Base::Int64) => Some(TO_INT64),
            (from, Base::Double) if is_number(from) || from == Base::Int64 => Some(TO_DOUBLE),
            (from, Base::Float) if is_number(from) => Some(TO_FLOAT),
            (from, to) if is_number(from) && is_number(to) => Some(NARROWING),
            (Base::Struct(own), Base::Struct(base)) => {
                self.struct_lineage(own).position(|id| id == base).map(|steps| steps as u32)
            }
            _ => None,
        })
    }

    /// The cost for a value that stands for the other type just as it is.
    pub fn cost_unchanged(&self, from: Base, to: Base) -> Option<u32> {
        match (from, to) {
            _ if from == to => Some(0),
            (Base::Enum(_), Base::Byte) => Some(1),
            (Base::Byte | Base::Enum(_), Base::Enum(_)) => Some(2),
            (Base::Object(class), Base::Object(target)) | (Base::Class(class), Base::Class(target)) => {
                self.class_cost(class, target)
            }
            (Base::Class(_), Base::Object(target)) => self.class_cost(self.class_of_classes, target),
            (Base::Delegate(own), Base::Delegate(target)) => self.same_signature(own, target).then_some(1),
            _ => None,
        }
    }

    fn class_cost(&self, class: ClassId, target: ClassId) -> Option<u32> {
        let (own, other) = (&self[class], &self[target]);
        if !self.is_a(class, target) {
            return own.is_incomplete.then_some(OBJECT_TO_INTERFACE);
        }
        Some(match (own.is_interface(), other.is_interface()) {
            (true, false) => INTERFACE_TO_OBJECT,
            (false, true) => OBJECT_TO_INTERFACE,
            _ => (own.depth - other.depth).min(INTERFACE_TO_OBJECT - 1),
        })
    }

    /// Whether an object that is taken for one of this class must be tested when the code runs.
    pub fn needs_class_check(&self, object: Ty, class: ClassId) -> bool {
        class != ROOT && object != Base::Object(class).into()
    }

    /// Whether a cast or a `coerce` parameter can make one kind of value from another.
    pub fn converts_explicitly(&self, from: Ty, to: Type) -> bool {
        let (Some(to), Some(from)) = (to.single(), from.single()) else {
            return from == Ty::None && matches!(to.single(), Some(Base::String | Base::Bool));
        };
        let is_scalar = |base| is_number(base) || is_wide(base) || base == Base::Bool;
        let is_triple = |base| self.is_struct_named(base, sym::VECTOR) || self.is_struct_named(base, sym::ROTATOR);
        let is_plain_triple = |base| is_triple(base) && matches!(base, Base::Struct(id) if self[id].parent.is_none());
        match (from, to) {
            (Base::Struct(_), Base::String | Base::Bool) => is_triple(from),
            (Base::Struct(_), Base::Struct(_)) => is_triple(from) && is_plain_triple(to),
            (Base::Map(_), _) => false,
            (_, Base::String | Base::Bool) => true,
            (Base::String, Base::Enum(_)) => false,
            (Base::String, _) => is_number(to) || is_wide(to) || to == Base::Name || is_plain_triple(to),
            _ => is_scalar(from) && is_scalar(to),
        }
    }

    /// Whether the type is, or extends, the struct of that name in the root class.
    fn is_struct_named(&self, base: Base, name: Symbol) -> bool {
        let Base::Struct(id) = base else { return false };
        self.struct_lineage(id)
            .last()
            .is_some_and(|first| self[first].name.symbol == name && self[self[first].class].depth == 0)
    }

    /// Whether a variable of one type can be passed as an `out` parameter of the other.
    pub fn refers_as(&self, variable: Type, parameter: Type) -> bool {
        match (variable.single(), parameter.single()) {
            (Some(Base::Struct(own)), Some(Base::Struct(base))) => self.struct_lineage(own).any(|id| id == base),
            _ => {
                let both_ways = [(variable.base, parameter.base), (parameter.base, variable.base)];
                variable.shape == parameter.shape
                    && both_ways.iter().all(|&(from, to)| self.cost_unchanged(from, to).is_some())
            }
        }
    }

    /// Whether both are dynamic arrays of objects or of classes, and the first is of a subclass.
    pub fn is_narrower_array(&self, one: Ty, other: Ty) -> bool {
        let (Some(one), Some(other)) = (one.item(), other.item()) else { return false };
        one != other && self.class_of(one.into()).is_some() && self.cost_unchanged(one.base, other.base).is_some()
    }

    /// Whether one function can be called in place of the other.
    pub fn same_signature(&self, one: FunctionId, other: FunctionId) -> bool {
        let outs = |id: FunctionId| self[id].parameters.iter().map(|parameter| parameter.is(ParameterFlags::OUT));
        let is_unreadable = |id: FunctionId| self[id].is_unreadable;
        (self.same_types(one, other) && outs(one).eq(outs(other))) || is_unreadable(one) || is_unreadable(other)
    }

    /// Whether two functions differ at most in which parameters are `out`.
    pub fn same_types(&self, one: FunctionId, other: FunctionId) -> bool {
        let (one, other) = (&self[one], &self[other]);
        same_type(one.result, other.result)
            && one.parameters.len() == other.parameters.len()
            && one.parameters.iter().zip(&other.parameters).all(|(one, other)| same_type(one.ty, other.ty))
    }

    /// The type of `? :` with branches of these types.
    pub fn common_type(&self, one: Ty, other: Ty) -> Option<Type> {
        let ancestor = |one: ClassId, other: ClassId| {
            let (higher, lower) = if self[one].depth < self[other].depth { (one, other) } else { (other, one) };
            self.lineage(higher).find(|&class| self.descends(lower, class))
        };
        let related = match (one.single(), other.single()) {
            (Some(Base::Enum(_)), Some(Base::Enum(_))) => Some(Base::Byte),
            (Some(Base::Int64), Some(Base::Float)) | (Some(Base::Float), Some(Base::Int64)) => Some(Base::Double),
            (Some(Base::Class(one)), Some(Base::Class(other))) => ancestor(one, other).map(Base::Class),
            _ => self
                .class_of(one)
                .zip(self.class_of(other))
                .and_then(|(one, other)| ancestor(one, other))
                .map(Base::Object),
        };
        let candidates = [one.known(), other.known(), related.map(Type::of)].into_iter().flatten();
        let costed = candidates.filter_map(|ty| Some((self.cost(one, ty)?.max(self.cost(other, ty)?), ty)));
        costed.min_by_key(|(cost, _)| *cost).map(|(_, ty)| ty)
    }
}

fn same_type(one: Ty, other: Ty) -> bool {
    match (one, other) {
        (Ty::Of(one), Ty::Of(other)) => one.erased() == other.erased(),
        _ => one == other || one == Ty::Unknown || other == Ty::Unknown,
    }
}
