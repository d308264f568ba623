//! Writes files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::Duration;
use tempfile::NamedTempFile;
use usc_driver::layout::has_extension;
use usc_driver::{Failure, MAX_BUILT_BYTES};
use usc_importers::{Format, story};

const SOURCE_EXTENSIONS: [&str; 5] = ["uc", "uci", "toml", "ini", "int"];

/// What Windows says of a file that is open: the first to a program that replaces it, and the second to one that opens it.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;

/// Virus scanners and indexers open each new file for a moment.
const WAITS_FOR_OPEN_FILE: [Duration; 3] =
    [Duration::from_millis(10), Duration::from_millis(100), Duration::from_millis(400)];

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
        _ if is_windows_device(path) => write_through(path, bytes),
        Ok(earlier) if !earlier.is_file() => write_through(path, bytes),
        // Windows would refuse only at the end, and might keep the temporary file, which is read-only too.
        Ok(earlier) if cfg!(windows) && earlier.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        Ok(earlier) => linked(path).and_then(|linked| replace(&linked, bytes, Some(earlier.permissions()))),
        Err(_) => replace(path, bytes, None),
    };
    written.map_err(|cause| refuse(reason(&cause)))
}

/// Replaces a script in one step, unless it is read-only. Some version control makes it so until it is checked out.
pub fn replace_source(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = File::options().write(true).open(path)?.metadata()?.permissions();
    let linked = linked(path)?;
    // To wait for the disk after each of thousands would take five times as long as to write them.
    rename(written_beside(&linked, bytes, Some(permissions))?, &linked)
}

/// Why a file could not be written.
pub fn reason(cause: &io::Error) -> String {
    match cause.raw_os_error().filter(|_| cfg!(windows)) {
        Some(ACCESS_DENIED) => "permission denied, or another program has it open".to_owned(),
        Some(SHARING_VIOLATION) => "another program has it open".to_owned(),
        // Many of its errors have no kind.
        Some(_) => cause.to_string(),
        None => cause.kind().to_string(),
    }
}

fn write_through(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::options().write(true).open(path)?.write_all(bytes)
}

fn linked(path: &Path) -> io::Result<PathBuf> {
    if path.is_symlink() { path.canonicalize() } else { Ok(path.to_owned()) }
}

/// Such as `NUL`, which has no metadata.
fn is_windows_device(path: &Path) -> bool {
    let is_device =
        |part: Component| matches!(part, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::DeviceNS(_)));
    std::path::absolute(path).is_ok_and(|full| full.components().any(is_device))
}

fn is_source(path: &Path) -> bool {
    let of_assets = Format::ALL.iter().flat_map(Format::extensions);
    SOURCE_EXTENSIONS.iter().chain(story::EXTENSIONS).chain(of_assets).any(|it| has_extension(path, it))
}

fn replace(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let file = written_beside(path, bytes, permissions)?;
    file.as_file().sync_all()?;
    rename(file, path)
}

/// Unlike `persist`, the standard library can replace a file that Windows has open for a reader who allows it.
fn rename(file: NamedTempFile, path: &Path) -> io::Result<()> {
    let mut written = file.into_temp_path();
    let mut waits = WAITS_FOR_OPEN_FILE.into_iter();
    while let Err(cause) = fs::rename(&written, path) {
        let is_open = cfg!(windows) && matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
        std::thread::sleep(waits.next().filter(|_| is_open).ok_or(cause)?);
    }
    written.disable_cleanup(true);
    Ok(())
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
