//! Reads text as people save it, and writes files whole or not at all.

use crate::failure::Failure;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::io::Write;
use std::path::Path;

/// Reads UTF-8 or UTF-16. Anything else is taken for Windows-1252, as the engine takes it.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let bytes = std::fs::read(path).map_err(|cause| Failure::in_file(path, cause))?;
    let encoding = match (Encoding::for_bom(&bytes), &bytes[..]) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=u8::MAX, 0, ..]) => UTF_16LE,
        (None, [0, 1..=u8::MAX, ..]) => UTF_16BE,
        (None, _) => UTF_8,
    };
    if encoding == UTF_8 && Encoding::for_bom(&bytes).is_none() {
        return Ok(
            String::from_utf8(bytes).unwrap_or_else(|other| WINDOWS_1252.decode(other.as_bytes()).0.into_owned())
        );
    }
    Ok(encoding.decode(&bytes).0.into_owned())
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

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
