//! Writes files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;
use usc_driver::layout::has_extension;
use usc_driver::{Failure, MAX_BUILT_BYTES};
use usc_importers::{Format, story};

const SOURCE_EXTENSIONS: [&str; 5] = ["uc", "uci", "toml", "ini", "int"];

/// Replaces the file in one step, so that a failure leaves an earlier one as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let refuse = |cause: String| Failure::Input(format!("cannot write {}: {cause}", path.display()));
    if bytes.len() > MAX_BUILT_BYTES {
        return Err(refuse(format!("it would be larger than {} MiB", MAX_BUILT_BYTES >> 20)));
    }
    let written = match path.metadata() {
        // As after `usc build -o *.uc`.
        Ok(_) if is_source(path) => return Err(refuse("that would replace a source file".to_owned())),
        // A device or a pipe must stay what it is.
        Ok(earlier) if !earlier.is_file() => fs::write(path, bytes),
        Ok(earlier) => path.canonicalize().and_then(|linked| replace(&linked, bytes, Some(earlier.permissions()))),
        Err(_) => replace(path, bytes, None),
    };
    written.map_err(|cause| refuse(cause.kind().to_string()))
}

/// Replaces a script in one step, unless it is read-only. Some version control makes it so until it is checked out.
pub fn replace_source(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = File::options().write(true).open(path)?.metadata()?.permissions();
    let linked = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
    // To wait for the disk after each of thousands would take five times as long as to write them.
    written_beside(&linked, bytes, Some(permissions))?.persist(linked).map(drop).map_err(|failure| failure.error)
}

fn is_source(path: &Path) -> bool {
    let of_assets = Format::ALL.iter().flat_map(Format::extensions);
    SOURCE_EXTENSIONS.iter().chain(story::EXTENSIONS).chain(of_assets).any(|it| has_extension(path, it))
}

fn replace(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let file = written_beside(path, bytes, permissions)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

fn written_beside(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // A temporary file is otherwise private to its owner.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    // Some file systems have no permissions to set.
    let _ = permissions.map(|permissions| file.as_file().set_permissions(permissions));
    file.write_all(bytes)?;
    Ok(file)
}

/// Makes a write past the shell's `ulimit -f` an error like a full disk. Otherwise its signal ends the process.
pub fn survive_size_limit() {
    #[cfg(unix)]
    {
        static WAS_RAISED: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &WAS_RAISED);
    }
}
