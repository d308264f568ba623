//! Makes the package. Nothing here can fail, and nothing is folded, so the bytecode mirrors the source.

mod bodies;
mod names;
mod tables;

pub use bodies::{Assembled, assemble};
pub use tables::package;
