//! Leads from the name that a package has for a source back to the file.

use crate::files::FileSystem;
use std::path::PathBuf;
use std::sync::Arc;

/// The folders of the script packages that were compiled from sources. A package can have several.
#[derive(Debug)]
pub(crate) struct SourceFolders {
    pub files: Arc<dyn FileSystem>,
    pub folders: Vec<(String, PathBuf)>,
}

impl SourceFolders {
    /// The full path of a file such as `Package/Classes/Door.uc`, if it is there.
    pub fn path_of(&self, file: &str) -> Option<PathBuf> {
        self.candidates(file).find(|path| self.files.exists(path)).map(|path| self.files.absolute(&path))
    }

    pub fn has_package_of(&self, file: &str) -> bool {
        self.candidates(file).next().is_some()
    }

    fn candidates(&self, file: &str) -> impl Iterator<Item = PathBuf> {
        let (package, inside) = file.split_once('/').unwrap_or_default();
        let own = self.folders.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(package));
        own.map(move |(_, folder)| folder.join(inside))
    }
}
