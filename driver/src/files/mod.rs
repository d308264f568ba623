//! Finds and reads files as people name and save them.

#[cfg(feature = "disk")]
mod disk;
mod memory;

#[cfg(feature = "disk")]
pub use disk::Disk;
pub use memory::MemoryFileSystem;

use crate::failure::Failure;
use crate::limits::MAX_SOURCE_BYTES;
use std::ffi::{OsStr, OsString};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, Prefix};
use std::{fmt, io};
use unicode_normalization::UnicodeNormalization;

/// Where a project's files are. A path may be relative, and may have `.` and `..` in it.
///
/// Any method that is added later will have a default.
pub trait FileSystem: fmt::Debug + Send + Sync {
    /// What is at the path, after any links.
    fn kind(&self, path: &Path) -> io::Result<FileKind>;

    /// The bytes of a plain file. One with more than `most_bytes` is an error of the kind `FileTooLarge`.
    fn read(&self, file: &Path, most_bytes: usize) -> io::Result<Vec<u8>>;

    /// The names of a folder's entries, in any order. A folder that cannot be read has none.
    fn list(&self, folder: &Path) -> Vec<OsString>;

    /// Every plain file under a folder, sorted by each part of its path, which starts with `folder`.
    ///
    /// It leaves out the files and folders whose names start with a dot, since those belong to other tools.
    fn walk(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The one full path that all the paths to a file share. The file need not exist.
    fn absolute(&self, path: &Path) -> PathBuf;
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A plain file.
    File,
    /// A folder.
    Folder,
    /// A device, a pipe or the like.
    Other,
}

impl dyn FileSystem + '_ {
    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_ok()
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        matches!(self.kind(path), Ok(FileKind::File))
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        matches!(self.kind(path), Ok(FileKind::Folder))
    }

    pub(crate) fn files_under(&self, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        self.walk(folder).map_err(|cause| Failure::Input(cause.to_string()))
    }

    /// The paths of a folder's entries. The empty path is the current folder.
    pub(crate) fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        self.list(&folder.join(".")).into_iter().map(|name| folder.join(name)).collect()
    }

    pub(crate) fn read_text(&self, path: &Path, most_bytes: usize) -> Result<String, Failure> {
        let bytes = self.read(path, most_bytes).map_err(|cause| Failure::in_file(path, cause))?;
        Ok(usc_compiler::decode_text(&bytes).into_owned())
    }

    /// The folder's entry of this name. Mods are written on Windows, so one in another letter case will do.
    /// So will one whose accents are characters of their own, as macOS writes them.
    pub(crate) fn entry_named(&self, folder: &Path, name: &OsStr) -> PathBuf {
        let lower = |name: &OsStr| String::from_iter(name.to_string_lossy().nfc()).to_lowercase();
        let wanted = lower(name);
        let namesakes = self.list(&folder.join(".")).into_iter().filter(|entry| lower(entry) == wanted);
        folder.join(namesakes.min_by_key(|entry| (entry != name, entry.clone())).as_deref().unwrap_or(name))
    }
}

/// The text of a script.
pub fn read_source(files: &dyn FileSystem, path: &Path) -> Result<String, Failure> {
    files.read_text(path, MAX_SOURCE_BYTES)
}

/// Whether the file's name ends so, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether the name starts with a dot, as those of other tools' files and folders do.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The path as messages give it, which is with `/` on every system.
pub fn shown_path(path: &Path) -> String {
    let inside = path.strip_prefix(".").ok().filter(|inside| !inside.as_os_str().is_empty());
    plain(inside.unwrap_or(path)).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Without the `\\?\` that starts a canonical path on Windows. The standard library puts it back for a long one.
fn plain(path: &Path) -> PathBuf {
    let mut parts = path.components();
    let Some(Component::Prefix(prefix)) = parts.next() else { return path.to_owned() };
    let mut plain = PathBuf::from(match prefix.kind() {
        Prefix::VerbatimDisk(letter) => format!("{}:", char::from(letter)),
        Prefix::VerbatimUNC(server, share) => format!(r"\\{}\{}", server.display(), share.display()),
        _ => return path.to_owned(),
    });
    plain.extend(parts);
    plain
}
