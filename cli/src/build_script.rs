//! Compiles a game's scripts as part of its Cargo build.

use crate::streams::Streams;
use crate::toolchain::Toolchain;
use std::path::{Path, PathBuf};
use usc_driver::ImportedPaths;

/// For a `build.rs`: builds the scripts at `path` into `scripts.usp` in `OUT_DIR`, and gives whether that worked.
///
/// Cargo runs it again when a script or an imported file changes, and shows the errors and warnings. The natives are checked too, so a
/// mismatch fails the build. The game then has its package as `include_bytes!(concat!(env!("OUT_DIR"), "/scripts.usp"))`.
///
/// ```no_run
/// usc_cli::build_script(&usc_stdlib::registry(), "scripts");
/// ```
pub fn build_script<'a>(toolchain: impl Into<Toolchain<'a>>, path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    let streams = Streams::in_memory();
    let Some(output) = std::env::var_os("OUT_DIR").map(|folder| PathBuf::from(folder).join("scripts.usp")) else {
        println!("cargo::error=OUT_DIR is not set, so this is not a build script");
        return false;
    };
    println!("cargo::rerun-if-changed={}", path.display());
    let words = ["usc", "build", "--message-format", "short", "-o"].map(Path::new);
    let words = words.into_iter().chain([&output, path]);
    let imported = ImportedPaths::default();
    let succeeded = crate::run_and_list_imports(toolchain.into(), words, &streams, &imported, false) == 0;
    // Cargo takes a file that is missing for one that has changed.
    for file in imported.take().iter().filter(|file| file.exists()) {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    let level = if succeeded { "warning" } else { "error" };
    for line in streams.err.contents().lines() {
        println!("cargo::{level}={line}");
    }
    succeeded
}
