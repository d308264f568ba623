//! Resolves the types that hold others: maps, and arrays of arrays.

use super::lookup::{Found, failure};
use super::tables::Model;
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax::TypeExpr;
use rustc_hash::FxHashSet;
use usc_format::package::*;

impl Model {
    /// The element of a dynamic array, or the value of a map.
    pub(super) fn resolve_held(&self, from: ClassId, ty: &TypeExpr) -> Found<Base> {
        let held = self.resolve_type(from, ty)?.to_base();
        held.filter(|base| base.layers().count() <= MAX_TYPE_NESTING).map_or_else(
            || {
                let message = format!("a type has at most {MAX_TYPE_NESTING} arrays and maps inside one another");
                failure(self.problem(from, Code::LimitExceeded, ty.span, message))
            },
            Ok,
        )
    }

    pub(super) fn resolve_map(&self, from: ClassId, [key, value]: &[TypeExpr; 2], span: Span) -> Found<Base> {
        if let Some(problem) = self.unit(from).lacks(Feature::Maps, span) {
            return failure(problem);
        }
        let ty = self.resolve_type(from, key)?;
        let Some((part, member)) = self.part_that_is_no_key(ty) else {
            return Ok(Base::Map(MapType::new(ty.base, self.resolve_held(from, value)?)));
        };
        let mut message = format!("`{}` cannot be the key of a map", self.describe(ty));
        if let Some(member) = member {
            message += &format!(", since its member `{}` is `{}`", self[member].name, self.describe(part));
        }
        let help = match part.single() {
            Some(Base::Float | Base::Double) => "rounding makes such numbers seldom equal; scale it to a whole number",
            _ => "keys are whole numbers, bools, enums, names, strings, objects, and structs of these",
        };
        failure(self.problem(from, Code::BadDeclaration, key.span, message).help(help))
    }

    /// With the member that it is. A member that has no type yet passes.
    pub fn part_that_is_no_key(&self, key: Type) -> Option<(Type, Option<FieldId>)> {
        let mut pending = vec![(key, None)];
        let mut seen = FxHashSet::default();
        while let Some((ty, member)) = pending.pop() {
            match ty.single() {
                None | Some(Base::Float | Base::Double | Base::Delegate(_) | Base::Map(_)) => {
                    return Some((ty, member));
                }
                Some(Base::Struct(id)) if seen.insert(id) => {
                    let fields = self.struct_lineage(id).flat_map(|id| self[id].fields.iter().rev());
                    pending.extend(fields.filter_map(|&field| Some((self[field].ty.known()?, Some(field)))));
                }
                Some(_) => {}
            }
        }
        None
    }
}
