//! Reads the files that `#exec` lines name.

use crate::driver::Driver;
use crate::files::{FileKind, FileSystem, shown_path};
use crate::limits::MAX_IMPORTED_BYTES;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use usc_compiler::import::Files;

/// The files that importers asked for, found or not. A change to any of them can change the build.
#[derive(Clone, Debug, Default)]
pub struct ImportedPaths(Arc<Mutex<Vec<PathBuf>>>);

impl ImportedPaths {
    /// Those since the last call.
    pub fn take(&self) -> Vec<PathBuf> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn add(&self, path: PathBuf) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(path);
    }
}

/// Where importers find their files.
#[derive(Debug)]
pub struct PackageFolders {
    files: Arc<dyn FileSystem>,
    /// Each package's name and folder. A name can have several.
    packages: Vec<(String, PathBuf)>,
    asked_for: ImportedPaths,
}

impl PackageFolders {
    pub fn new(driver: &Driver, packages: impl Iterator<Item = (String, PathBuf)>) -> PackageFolders {
        PackageFolders { files: driver.files.clone(), packages: packages.collect(), asked_for: driver.imported.clone() }
    }

    fn in_any_case(&self, folder: PathBuf, name: &str) -> PathBuf {
        let exact = folder.join(name);
        if self.files.exists(&exact) { exact } else { self.files.entry_named(&folder, name.as_ref()) }
    }
}

impl Files for PackageFolders {
    fn read(&self, package: &str, path: &str) -> io::Result<(String, Vec<u8>)> {
        // On Windows, a drive would take the place of the package's folder, and a later colon names a hidden stream.
        if cfg!(windows) && path.contains(':') {
            return Err(io::ErrorKind::NotFound.into());
        }
        for (_, folder) in self.packages.iter().filter(|(name, _)| name == package) {
            let file = path.split('/').fold(folder.clone(), |folder, name| self.in_any_case(folder, name));
            self.asked_for.add(file.clone());
            if self.files.kind(&file).is_ok_and(|kind| kind != FileKind::Folder) {
                return Ok((shown_path(&file), self.files.read(&file, MAX_IMPORTED_BYTES)?));
            }
        }
        Err(io::ErrorKind::NotFound.into())
    }
}
