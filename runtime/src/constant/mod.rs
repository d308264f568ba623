//! The constant table: one row for each kind of literal.

mod kind;
mod table;

pub use kind::{ConstantKind, Value};
pub(crate) use kind::{Handler, HostHandler};
pub use table::{ConstantTable, RegisterError};
pub(crate) use table::{GAME_OPCODES, LIBRARY_OPCODES};
