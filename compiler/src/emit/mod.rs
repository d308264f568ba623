//! Makes the package. Nothing here can fail, and nothing is folded, so the bytecode mirrors the source.

mod bodies;
mod interface;
mod names;
mod tables;

pub use bodies::{Assembled, assemble};
pub use interface::interface;
pub use tables::package;
