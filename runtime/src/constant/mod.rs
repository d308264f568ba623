//! The constant table: one row for each kind of literal.

mod kind;
mod scalar;
mod table;

pub use kind::{ConstantKind, Value};
pub use scalar::{Component, Scalar, ScalarType};
pub use table::{ConstantTable, RegisterError};
