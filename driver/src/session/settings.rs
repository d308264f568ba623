//! Finds a program's `.ini` and `.int` files.

use crate::failure::Failure;
use crate::files::{FileSystem, has_extension};
use crate::limits::MAX_SETTINGS_BYTES;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use usc_runtime::Settings;

/// Reads those under the paths, or beside the paths that are files, and then the `extra` ones.
pub fn read_settings(files: &dyn FileSystem, paths: &[PathBuf], extra: &[PathBuf]) -> Result<Settings, Failure> {
    let mut found = Vec::new();
    for path in paths {
        found.extend(if files.is_folder(path) { files.files_under(path)? } else { beside(files, path) });
    }
    let mut layers = in_layers(found);
    for path in extra {
        layers.extend(if files.is_folder(path) { in_layers(files.files_under(path)?) } else { vec![path.clone()] });
    }
    let mut settings = Settings::default();
    for file in layers {
        settings.add_file(&file.to_string_lossy(), &files.read_text(&file, MAX_SETTINGS_BYTES)?);
    }
    Ok(settings)
}

fn beside(files: &dyn FileSystem, file: &Path) -> Vec<PathBuf> {
    let mut entries = files.entries(file.parent().unwrap_or(Path::new("")));
    entries.retain(|entry| files.is_file(entry));
    entries.sort();
    entries
}

/// The settings files among these, in the engine's order: `Base*`, then `Default*`, then the player's own.
fn in_layers(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut seen = HashSet::new();
    files.retain(|file| (has_extension(file, "ini") || has_extension(file, "int")) && seen.insert(file.clone()));
    files.sort_by_cached_key(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        ["base", "def"].iter().position(|layer| name.starts_with(layer)).unwrap_or(usize::MAX)
    });
    files
}
