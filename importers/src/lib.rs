//! The standard importers, for `#exec KIND IMPORT` lines. They run at compile time, so a game does not ship them.

#![deny(clippy::unwrap_used)]

mod bounds;
mod collada;
mod conversion;
mod format;
mod ogre;
mod preview;
pub mod story;

pub use conversion::{Conversion, Unit, UpAxis};
pub use format::Format;
pub use preview::preview;

use usc_compiler::import::ImporterTable;

/// A table with all of the standard importers, to which a game adds its own.
pub fn standard() -> ImporterTable {
    let mut table = ImporterTable::default();
    table.register(&["OGRE"], ogre::import).expect("the standard kinds differ");
    table.register(&["STORY"], story::import).expect("the standard kinds differ");
    table.register(&["SCENE", "COLLADA"], collada::import).expect("the standard kinds differ");
    table
}
