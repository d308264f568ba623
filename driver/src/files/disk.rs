//! The driver's files, from the disk.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "only the feature `disk` has this module")]

use super::{FileKind, FileSystem, is_hidden, plain};
use crate::project::is_script;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The machine's own files, which it only reads. It needs the feature `disk`.
#[derive(Debug)]
pub struct Disk;

impl FileSystem for Disk {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let metadata = path.metadata()?;
        Ok(if metadata.is_file() {
            FileKind::File
        } else if metadata.is_dir() {
            FileKind::Folder
        } else {
            FileKind::Other
        })
    }

    /// Only a plain file is read: a device could go on for ever, and even opening a pipe could wait for ever.
    fn read(&self, file: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let too_large = || {
            io::Error::new(io::ErrorKind::FileTooLarge, format!("this file is larger than {} MiB", most_bytes >> 20))
        };
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("this is a folder, a device or a pipe, and not a file"));
        }
        let size = usize::try_from(metadata.len()).ok().filter(|&size| size <= most_bytes).ok_or_else(too_large)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size)?;
        // It may still be growing.
        File::open(file)?.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > most_bytes { Err(too_large()) } else { Ok(bytes) }
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let Ok(entries) = folder.read_dir() else { return Vec::new() };
        entries.flatten().map(|entry| entry.file_name()).collect()
    }

    fn walk(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let is_skipped = |entry: &DirEntry| entry.depth() > 0 && is_hidden(entry.path());
        // Folders that each link to the next twice would otherwise double the walk at every level.
        let mut links = HashSet::new();
        let mut is_followed_again = |entry: &DirEntry| {
            let place = || (entry.path().with_file_name(".").canonicalize().ok(), entry.file_name().to_owned());
            entry.path_is_symlink() && entry.file_type().is_dir() && !links.insert(place())
        };
        // The entries of one folder sort by name in this way too, with no path to take apart.
        let by_path = |one: &DirEntry, other: &DirEntry| one.path().as_os_str().cmp(other.path().as_os_str());
        let entries = WalkDir::new(folder).follow_links(true).sort_by(by_path);
        let mut files = Vec::new();
        for entry in entries.into_iter().filter_entry(|entry| !is_skipped(entry) && !is_followed_again(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Err(error) if may_hide_a_script(&error) => return Err(error.into()),
                _ => {}
            }
        }
        Ok(files)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        plain(&path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned()))
    }
}

/// A loop of links does not, and nor does a broken link that is not named like a script. Emacs locks a file with a
/// hidden link that leads nowhere, such as `.#Door.uc`.
fn may_hide_a_script(error: &walkdir::Error) -> bool {
    let may_be_one = |path: &Path| !is_hidden(path) && (path.exists() || is_script(path));
    error.loop_ancestor().is_none() && (error.depth() == 0 || error.path().is_some_and(may_be_one))
}
