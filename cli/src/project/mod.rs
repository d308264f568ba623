//! Turns the paths on a command line into sources and options.

mod disk;
mod gather;
mod layout;
mod levels;
mod libraries;
mod manifest;
mod sheets;

pub use disk::{Disk, ImportedPaths};
pub use gather::Project;
pub use layout::{PackageFiles, is_script, packages_in, walk};
pub use levels::set_levels;
pub use libraries::libraries_asked_for;
pub use manifest::{MANIFEST, manifest_in};
pub use sheets::SHEETS_PACKAGE;
