//! A file system that is only a map.

use super::{FileKind, FileSystem};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Files in memory. A folder is there if a file is under it, and relative paths start at the root.
#[derive(Clone, Debug, Default)]
pub struct MemoryFileSystem(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFileSystem {
    /// Adds a file, or replaces it.
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> MemoryFileSystem {
        self.0.insert(self.absolute(path.as_ref()), bytes.into());
        self
    }

    /// The paths from the folder to each file under it, in order.
    fn under(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let folder = self.absolute(folder);
        let paths = self.0.range(folder.clone()..).map_while(move |(path, _)| path.strip_prefix(&folder).ok());
        paths.filter(|path| !path.as_os_str().is_empty())
    }
}

impl FileSystem for MemoryFileSystem {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        if self.0.contains_key(&self.absolute(path)) {
            Ok(FileKind::File)
        } else if self.under(path).next().is_some() {
            Ok(FileKind::Folder)
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    fn read(&self, file: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(&self.absolute(file)).ok_or(io::ErrorKind::NotFound)?;
        if bytes.len() > most_bytes {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(bytes.clone())
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let mut names = Vec::from_iter(self.under(folder).filter_map(|path| path.iter().next()).map(OsString::from));
        names.dedup();
        names
    }

    fn walk(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.kind(folder)?;
        let is_hidden = |path: &Path| path.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
        Ok(self.under(folder).filter(|path| !is_hidden(path)).map(|path| folder.join(path)).collect())
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        let mut absolute = PathBuf::from("/");
        for part in path.components() {
            match part {
                Component::Normal(name) => absolute.push(name),
                Component::ParentDir => _ = absolute.pop(),
                Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
            }
        }
        absolute
    }
}
