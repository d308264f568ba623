//! The checker's result: each body as it was written, with every name resolved and every conversion made explicit.
//!
//! It knows no opcode, jump or temporary variable. Those are for the emitter of each target to choose.

mod body;
mod defaults;
mod expressions;
mod statements;

pub use body::*;
pub use defaults::*;
pub use expressions::*;
pub use statements::*;
