//! Finds the project that a script belongs to.

use crate::project::{PackageFiles, manifest_in};
use std::path::{Path, PathBuf};

/// The nearest `usc.toml` above the file.
pub fn manifest_of(file: &Path) -> Option<PathBuf> {
    file.ancestors().skip(1).map(manifest_in).find(|manifest| manifest.is_file())
}

/// For a script with no manifest: a game's folder of packages, the editor's folder, or else its own package.
pub fn folder_of(file: &Path, open_folders: &[PathBuf]) -> PathBuf {
    let package = PackageFiles::single(file).folder;
    let has_core = |folder: &&Path| {
        let mut entries = folder.read_dir().into_iter().flatten().flatten();
        entries.any(|entry| entry.file_name().eq_ignore_ascii_case("Core") && has_root_class(&entry.path()))
    };
    let open = open_folders.iter().filter(|folder| package.starts_with(folder)).max_by_key(|it| it.as_os_str().len());
    package.parent().filter(has_core).or(open.map(PathBuf::as_path)).unwrap_or(&package).to_owned()
}

fn has_root_class(folder: &Path) -> bool {
    let is_root = |file: &PathBuf| file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Object.uc"));
    PackageFiles::whole("Core", folder).is_ok_and(|package| package.files.iter().any(is_root))
}
