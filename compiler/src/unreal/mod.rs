//! The real engines' packages: their classes as part of a program, and the emitter that writes them.
//!
//! It serves the driver, and is no stable interface.

mod assets;
mod compiled_bodies;
mod directive;
mod game;
mod make;
mod paths;

pub(crate) use assets::EngineAssets;
pub(crate) use compiled_bodies::{compiled_body, finish_body};
pub use game::{AssetFiles, Detail, Game, Mention, dialect_of};
pub use make::{Made, added_opcodes, make};
pub use paths::engine_of;
