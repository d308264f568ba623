//! The older engines' bytecode has one byte for the size of a value that is reached through an object.

use crate::check::checker::Checker;
use crate::dialect::Refusal;
use crate::model::{Model, Ty};
use crate::source::Span;
use usc_format::package::{Base, Shape, Type};

const MOST_BYTES: u32 = 255;
/// A string or a dynamic array inside a struct, on a 32-bit engine.
const ARRAY_BYTES: u32 = 12;

impl Checker<'_> {
    /// For a variable or a result of another object.
    pub fn refusals_in_size(&mut self, ty: Ty, span: Span) {
        let Some(ty) = ty.known().filter(|ty| ty.base != Base::String && self.minds(Refusal::LargeThroughObject))
        else {
            return;
        };
        if least_size(self.model, ty, &mut (MOST_BYTES + 1)) > MOST_BYTES {
            self.engine_refuses(Refusal::LargeThroughObject, span);
        }
    }
}

/// `members_left` ends the search, since a struct can be huge or, with an error, hold itself.
fn least_size(model: &Model, ty: Type, members_left: &mut u32) -> u32 {
    let count = match ty.shape {
        Shape::Dynamic => return ARRAY_BYTES,
        Shape::Fixed(count) => count,
        Shape::Single => 1,
    };
    let each = match ty.base {
        Base::Byte | Base::Enum(_) => 1,
        Base::String => ARRAY_BYTES,
        Base::Struct(id) => {
            let mut lineage = Vec::from_iter(model.struct_lineage(id));
            lineage.reverse();
            let mut size = 0u32;
            let mut follows_bool = false;
            for member in lineage.into_iter().flat_map(|id| &model[id].fields).filter_map(|&it| model[it].ty.known()) {
                let Some(left) = members_left.checked_sub(1) else { break };
                *members_left = left;
                // Bools in a row share a word.
                if !(follows_bool && member == Type::BOOL) {
                    size = size.saturating_add(least_size(model, member, members_left));
                }
                follows_bool = member == Type::BOOL;
            }
            size.min(MOST_BYTES + 1).next_multiple_of(4)
        }
        _ => 4,
    };
    each.saturating_mul(count)
}
