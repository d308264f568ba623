//! Finds the project that a script belongs to.

use super::layout::PackageFiles;
use super::manifest::manifest_in;
use crate::files::FileSystem;
use std::path::{Path, PathBuf};

/// The nearest `usc.toml` above the script.
pub fn manifest_of(files: &dyn FileSystem, script: &Path) -> Option<PathBuf> {
    script.ancestors().skip(1).map(|folder| manifest_in(files, folder)).find(|manifest| files.is_file(manifest))
}

/// For a script with no manifest: a game's folder of packages, one of an editor's open folders, or else its own package.
pub fn folder_of(files: &dyn FileSystem, script: &Path, open_folders: &[PathBuf]) -> PathBuf {
    let package = PackageFiles::single(files, script).folder;
    let game = package.parent().filter(|folder| files.entries(folder).iter().any(|entry| is_core(files, entry)));
    let open = open_folders.iter().filter(|folder| package.starts_with(folder)).max_by_key(|it| it.as_os_str().len());
    game.or(open.map(PathBuf::as_path)).unwrap_or(&package).to_owned()
}

/// Whether this is a package `Core` with the root class in it.
fn is_core(files: &dyn FileSystem, folder: &Path) -> bool {
    let is_named = |path: &Path, name: &str| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    is_named(folder, "Core") && files.walk(folder).is_ok_and(|all| all.iter().any(|file| is_named(file, "Object.uc")))
}
