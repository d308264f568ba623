//! Reads text as people save it, and writes files whole or not at all.

use crate::failure::Failure;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn read_text(path: &Path) -> Result<String, Failure> {
    let bytes = std::fs::read(path).map_err(|cause| Failure::in_file(path, cause))?;
    Ok(usc_compiler::decode_text(&bytes).into_owned())
}

/// Replaces the file in one step, so that a failure leaves an earlier one as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        // A temporary file is otherwise private to its owner.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| Failure::Input(format!("cannot write {}: {}", path.display(), cause.kind())))
}

/// The folder's entry of this name. Mods are written on Windows, so one in another letter case will do.
pub fn as_on_disk(folder: &Path, name: &OsStr) -> PathBuf {
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let (wanted, entries) = (lower(name), folder.join(".").read_dir().into_iter().flatten().flatten());
    let namesakes = entries.map(|entry| entry.file_name()).filter(|entry| lower(entry) == wanted);
    folder.join(namesakes.min_by_key(|entry| (entry != name, entry.clone())).as_deref().unwrap_or(name))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
