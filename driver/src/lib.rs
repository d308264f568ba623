//! Compiles, runs and tests a project, for a command line, an editor, a debugger or a web page.
//!
//! It has no terminal or clock. Files come through a [`FileSystem`], and all that it has to say comes back as values.
//!
//! ```
//! use std::sync::Arc;
//! use usc_driver::{Driver, MemoryFileSystem, Session};
//!
//! let script = "class Demo extends Commandlet; event int Main(string Params) { return Len(Params); }";
//! let files = MemoryFileSystem::default().with("Game/Demo.uc", script);
//! let registry = usc_stdlib::registry();
//! let driver = Driver::new(Arc::new(files), &registry);
//!
//! let mut diagnostics = Vec::new();
//! let program = driver.open(&["Game".into()], &[])?.compile(&mut diagnostics)?;
//! let session = Session::new(program, &[])?;
//! let mut vm = session.vm(usc_runtime::Options::default())?;
//! assert_eq!(session.main(None, "four")?.call(&mut vm)?.status, 4);
//! # Ok::<(), usc_driver::Failure>(())
//! ```

#![deny(clippy::unwrap_used)]

mod commands;
mod driver;
mod failure;
mod files;
mod graph;
mod limits;
mod program;
mod project;
mod session;
mod settings;
mod source_folders;

pub use commands::COMMAND_TAG;
pub use driver::{Driver, Overrides};
pub use failure::Failure;
#[cfg(feature = "disk")]
pub use files::Disk;
pub use files::{FileKind, FileSystem, MemoryFileSystem};
pub use limits::MAX_BUILT_BYTES;
#[doc(hidden)]
pub use limits::parse_size;
pub use program::Program;
pub use project::{Formatted, ImportedPaths, Libraries, Project, Warnings, check_macro_name};
pub use session::{
    ClassCoverage, Coverage, Exploration, ExplorePlan, Returned, Session, Start, TICK, Tally, Test, change_luck,
    find_story_label, tick_until_idle,
};

/// Where a project keeps its files, for a tool that must find or watch them.
pub mod layout {
    pub use crate::files::{has_extension, is_hidden, read_source, shown_path};
    pub use crate::project::{
        MANIFEST, folder_of, is_built, is_engine_package, is_script, manifest_in, manifest_of, new_manifest,
    };
}
