//! The `Core` and `Engine` packages, their natives and their constant kinds.

mod constants;
mod sources;

pub use constants::register_constants;
pub use sources::{SOURCES, Source};
