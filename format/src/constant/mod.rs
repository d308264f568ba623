//! The constant table: one row for each kind of literal.

mod kind;
mod table;

pub use kind::{
    ConstantKind, Handler, HostHandler, Value, handler_of, make_payload, needs_no_host, with_fallible_handler,
};
pub use table::{ConstantTable, RegisterError, primitive_kind};
pub(crate) use table::{GAME_OPCODES, LIBRARY_OPCODES};
