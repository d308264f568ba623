//! The standard importers, for `#exec KIND IMPORT` lines. They run at compile time, so a game does not ship them.

#![deny(clippy::unwrap_used)]

mod bounds;
mod collada;
mod conversion;
mod format;
mod ogre;
mod preview;
#[doc(hidden)]
pub mod story;

// These serve `usc import`.
#[doc(hidden)]
pub use {
    conversion::{Conversion, Unit, UpAxis},
    format::Format,
    preview::preview,
};

use usc_compiler::import::ImporterTable;

/// The formats of assets.
#[doc(hidden)]
pub const FORMATS: &[Format] = &[ogre::FORMAT, collada::FORMAT];

/// A table with all of the standard importers, to which a game adds its own.
pub fn standard() -> ImporterTable {
    let mut table = ImporterTable::default();
    table.register(&["OGRE"], ogre::import).expect("the standard kinds differ");
    table.register(&["STORY"], story::import).expect("the standard kinds differ");
    table.register(&["SCENE", "COLLADA"], collada::import).expect("the standard kinds differ");
    table
}
