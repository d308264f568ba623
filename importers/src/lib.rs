//! The standard importers, for `#exec KIND IMPORT` lines. They run at compile time, so a game does not ship them.

#![deny(clippy::unwrap_used)]

use usc_compiler::import::ImporterTable;

/// A table with all of the standard importers, to which a game adds its own.
pub fn standard() -> ImporterTable {
    ImporterTable::default()
}
