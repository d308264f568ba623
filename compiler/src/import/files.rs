//! The files that importers read, which the compiler's caller supplies.

use crate::source::paths::normalise;
use std::{fmt, io};

/// Reads the files of script packages. Any method that is added later will have a default.
pub trait Files: fmt::Debug + Send + Sync {
    /// The file's path as diagnostics are to show it, and its bytes.
    ///
    /// `path` starts in the package's folder, has `/` between its parts, and has `..` only at its start. It should match
    /// in any letter case. After an error of the kind `NotFound`, the compiler may look in another place.
    fn read(&self, package: &str, path: &str) -> io::Result<(String, Vec<u8>)>;
}

/// Files that are already in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(Vec<(String, Vec<u8>)>);

impl MemoryFiles {
    /// Adds a file, whose `path` starts in its package's folder.
    pub fn with(mut self, package: &str, path: &str, bytes: impl Into<Vec<u8>>) -> MemoryFiles {
        self.0.push((format!("{package}/{path}"), bytes.into()));
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, package: &str, path: &str) -> io::Result<(String, Vec<u8>)> {
        let wanted = normalise(&format!("{package}/{path}"));
        let found = self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(&wanted));
        found.cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

#[derive(Debug)]
pub(super) struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str, _: &str) -> io::Result<(String, Vec<u8>)> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// A file that was read for an importer.
pub struct File {
    package: String,
    path: String,
    shown_path: String,
    bytes: Vec<u8>,
}

impl File {
    /// Looks beside the file `from`, then in the package's folder, and then in the folder of packages.
    pub(super) fn find(files: &dyn Files, package: &str, from: &str, path: &str) -> io::Result<File> {
        let mut places = Vec::new();
        for base in [from.rsplit_once('/').map_or("", |(folder, _)| folder), "", ".."] {
            let place = normalise(&format!("{base}/{path}"));
            if places.contains(&place) {
                continue;
            }
            match files.read(package, &place) {
                Ok((shown_path, bytes)) => {
                    return Ok(File { package: package.to_owned(), path: place, shown_path, bytes });
                }
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => places.push(place),
                Err(cause) => return Err(io::Error::new(cause.kind(), format!("cannot read `{path}`: {cause}"))),
            }
        }
        let places = Vec::from_iter(places.iter().map(|place| normalise(&format!("{package}/{place}"))));
        Err(io::Error::new(io::ErrorKind::NotFound, format!("cannot find `{path}`; looked for {}", places.join(", "))))
    }

    /// The script package that it was read for.
    pub fn package(&self) -> &str {
        &self.package
    }

    /// The path from the package's folder, with `/` between its parts.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The path that diagnostics give. It depends on the machine, so it must not reach generated code.
    pub fn shown_path(&self) -> &str {
        &self.shown_path
    }

    /// The file's name, before and after its last dot.
    pub fn stem_and_extension(&self) -> (&str, &str) {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').unwrap_or((name, ""))
    }

    /// The contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "File({})", self.shown_path)
    }
}
