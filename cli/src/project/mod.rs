//! Turns the paths on a command line into sources and options.

mod disk;
mod gather;
mod layout;
mod manifest;

pub use disk::{Disk, ImportedPaths};
pub use gather::{Project, set_levels};
pub use layout::{PackageFiles, packages_in, walk};
pub use manifest::MANIFEST;
