//! The constant table: one row for each kind of literal.

mod component;
mod evaluator;
mod kind;
mod table;

pub use component::{ComponentText, base_of, scalar_type_named, scalar_type_of, split_list};
pub use evaluator::{Evaluator, Refusal, evaluator, refusals};
pub use kind::{
    ConstantKind, Handler, HostHandler, PureHandler, Value, component_texts, handler_of, has_parse_step, is_packed,
    is_portable, make_payload, of_components, with_fallible_handler, with_function,
};
pub(crate) use table::LIBRARY_OPCODES;
pub use table::{ConstantTable, GAME_OPCODES, RegisterError, primitive_kind, register_error};
