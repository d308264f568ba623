//! The constant kinds of the standard library.

use usc_runtime::ScalarType::{Float, Int};
use usc_runtime::{ConstantKind, ConstantTable, RegisterError};

/// Adds `vect`, `rot` and `vec2D`. It fails if the table already uses one of their keywords or opcodes.
pub(crate) fn register(table: &mut ConstantTable) -> Result<(), RegisterError> {
    [
        ConstantKind::new("rot", 0x22, "Rotator", &[("Pitch", Int), ("Yaw", Int), ("Roll", Int)])
            .with_engine_opcode(0x22)
            .with_constructor("MakeRotator(pitch, yaw, roll)"),
        ConstantKind::new("vect", 0x23, "Vector", &[("X", Float), ("Y", Float), ("Z", Float)])
            .with_engine_opcode(0x23)
            .with_constructor("vect(1,0,0) * x + vect(0,1,0) * y + vect(0,0,1) * z"),
        ConstantKind::new("vec2D", 0x2B, "Vector2D", &[("X", Float), ("Y", Float)]).with_constructor("vect2d(x, y)"),
    ]
    .into_iter()
    .try_for_each(|kind| table.register(kind))
}
