//! Turns the paths on a command line into sources and options.

mod disk;
mod gather;
mod layout;
mod manifest;
mod sheets;

pub use disk::{Disk, ImportedPaths};
pub use gather::{Project, libraries_asked_for, set_levels};
pub use layout::{PackageFiles, is_script, packages_in, walk};
pub use manifest::MANIFEST;
pub use sheets::SHEETS_PACKAGE;
