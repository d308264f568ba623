//! Reads the files that `#exec` lines name.

use crate::files::{as_on_disk, read};
use crate::limits::MAX_IMPORTED_BYTES;
use std::io;
use std::path::{Path, PathBuf};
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

#[derive(Debug)]
pub struct Disk {
    /// Each package's name and folder. Single files from several folders can share a name.
    pub packages: Vec<(String, PathBuf)>,
    pub asked_for: ImportedPaths,
}

impl Files for Disk {
    fn read(&self, package: &str, path: &str) -> io::Result<(String, Vec<u8>)> {
        for (_, folder) in self.packages.iter().filter(|(name, _)| name == package) {
            let file = path.split('/').fold(folder.clone(), |folder, name| in_any_case(&folder, name));
            self.asked_for.add(file.clone());
            if file.exists() && !file.is_dir() {
                let shown = file.strip_prefix(".").unwrap_or(&file).to_string_lossy().into_owned();
                return Ok((shown, read(&file, MAX_IMPORTED_BYTES)?));
            }
        }
        Err(io::ErrorKind::NotFound.into())
    }
}

fn in_any_case(folder: &Path, name: &str) -> PathBuf {
    Some(folder.join(name)).filter(|exact| exact.exists()).unwrap_or_else(|| as_on_disk(folder, name.as_ref()))
}
