//! Moves a VM to and from a save file, or to a new build, and reports how that went.

use crate::load::Loader;
use crate::output::write_atomically;
use crate::report::Reporter;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use usc_driver::layout::is_built;
use usc_driver::{Disk, Failure, FileSystem, MAX_BUILT_BYTES};
use usc_runtime::{Fit, Program, Restored, ScriptError};

pub fn write(path: &Path, save: Result<Vec<u8>, ScriptError>) -> Result<(), Failure> {
    if is_built(path) && path.exists() {
        return Err(Failure::Input(format!("cannot write {}: that would replace a package", path.display())));
    }
    write_atomically(path, &save.map_err(|error| Failure::in_file(path, error.message()))?)
}

pub fn restore<E: Display>(path: &Path, load: impl FnOnce(&[u8]) -> Result<Restored, E>) -> Result<Restored, String> {
    let bytes = Disk.read(path, MAX_BUILT_BYTES).map_err(|cause| format!("refused: {cause}"))?;
    load(&bytes).map_err(|cause| format!("refused: {cause}"))
}

/// Gives `load` the file's bytes. Says what happened, unless the save fits exactly and nothing is lost.
pub fn load<E: Display>(
    path: &Path,
    reporter: &Reporter,
    load: impl FnOnce(&[u8]) -> Result<Restored, E>,
) -> Result<(), Failure> {
    let restored = restore(path, load).map_err(|refusal| Failure::in_file(path, refusal))?;
    if restored.fit() != Fit::Exact {
        reporter.note(&format!("{}: {}", path.display(), restored.fit()));
    }
    for remark in restored.remarks() {
        reporter.note(remark);
    }
    Ok(())
}

/// Compiles again, and has `reload` move a VM to the new code. After any error, which it reports, the old code goes on.
pub fn reload<E: Display>(paths: &[PathBuf], loader: &Loader, reload: impl FnOnce(&Program) -> Result<Restored, E>) {
    let reporter = loader.reporter;
    let program = loader.load(paths).and_then(|program| program.bind());
    match program.and_then(|new| reload(&new).map_err(|cause| Failure::Input(format!("refused: {cause}")))) {
        Ok(restored) => {
            reporter.note(&format!("reloaded: {}", restored.fit()));
            for remark in restored.remarks() {
                reporter.note(remark);
            }
        }
        Err(failure) => {
            reporter.failure(&failure);
            reporter.note("the old code goes on");
        }
    }
}
