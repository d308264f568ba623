//! Finds and reads files as people name and save them.

use crate::failure::Failure;
use crate::limits::MAX_SOURCE_BYTES;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// Only a plain file is read: a device could go on for ever, and even opening a pipe could wait for ever.
pub fn read(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("this file is larger than {} MiB", most_bytes >> 20));
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("this is a folder, a device or a pipe, and not a file"));
    }
    let mut bytes = Vec::new();
    bytes
        .try_reserve_exact(metadata.len().try_into().ok().filter(|&size| size <= most_bytes).ok_or_else(too_large)?)?;
    // It may still be growing.
    File::open(path)?.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most_bytes { Err(too_large()) } else { Ok(bytes) }
}

pub fn read_text(path: &Path, most_bytes: usize) -> Result<String, Failure> {
    let bytes = read(path, most_bytes).map_err(|cause| Failure::in_file(path, cause))?;
    Ok(usc_compiler::decode_text(&bytes).into_owned())
}

pub fn read_source(path: &Path) -> Result<String, Failure> {
    read_text(path, MAX_SOURCE_BYTES)
}

/// The folder's entry of this name. Mods are written on Windows, so one in another letter case will do.
/// So will one whose accents are characters of their own, as macOS writes them.
pub fn as_on_disk(folder: &Path, name: &OsStr) -> PathBuf {
    let lower = |name: &OsStr| String::from_iter(name.to_string_lossy().nfc()).to_lowercase();
    let (wanted, entries) = (lower(name), folder.join(".").read_dir().into_iter().flatten().flatten());
    let namesakes = entries.map(|entry| entry.file_name()).filter(|entry| lower(entry) == wanted);
    folder.join(namesakes.min_by_key(|entry| (entry != name, entry.clone())).as_deref().unwrap_or(name))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
