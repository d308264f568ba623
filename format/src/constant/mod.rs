//! The constant table: one row for each kind of literal.

mod kind;
mod table;

pub use kind::{
    ConstantKind, Handler, HostHandler, Value, handler_of, make_payload, needs_no_host, with_fallible_handler,
};
pub(crate) use table::LIBRARY_OPCODES;
pub use table::{ConstantTable, GAME_OPCODES, RegisterError, primitive_kind};
