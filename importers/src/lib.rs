//! The standard importers, for `#exec KIND IMPORT` lines. They run at compile time, so a game does not ship them.

#![deny(clippy::unwrap_used)]

mod format;
mod ogre;
pub mod story;

pub use format::Format;

use usc_compiler::import::ImporterTable;

/// The formats of assets.
pub const FORMATS: &[Format] = &[ogre::FORMAT];

/// A table with all of the standard importers, to which a game adds its own.
pub fn standard() -> ImporterTable {
    let mut table = ImporterTable::default();
    table.register(&["OGRE"], ogre::import).expect("the standard kinds differ");
    table.register(&["STORY"], story::import).expect("the standard kinds differ");
    table
}
