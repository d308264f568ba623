//! The older engines' bytecode has one byte for the size of a value that is reached through an object.

use crate::check::checker::Checker;
use crate::dialect::Refusal;
use crate::model::{MAX_ENGINE_SIZE, Ty};
use crate::source::Span;

impl Checker<'_> {
    /// For a variable or a result of another object. What fits on a 32-bit engine passes.
    pub fn refusals_in_size(&mut self, ty: Ty, span: Span) {
        let Some(ty) = ty.known().filter(|_| self.minds(Refusal::LargeThroughObject)) else { return };
        if self.model.engine_size(ty, self.unit.dialect.generation(), false) > MAX_ENGINE_SIZE {
            self.engine_refuses(Refusal::LargeThroughObject, span);
        }
    }
}
