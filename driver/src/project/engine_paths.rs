//! Finds the real engines' packages among the paths of a program.

use crate::failure::Failure;
use crate::files::{FileSystem, has_extension};
use std::path::{Path, PathBuf};

/// Those of scripts, and then those of textures, sounds, music, meshes, animations, and any assets of UE3.
const EXTENSIONS: [&str; 7] = ["u", "utx", "uax", "umx", "usx", "ukx", "upk"];

/// Whether this names a package of the real engine.
pub fn is_engine_package(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

#[derive(Debug, Default)]
pub struct EnginePaths {
    pub named: Vec<PathBuf>,
    /// Those that were found in a folder. A program has only the ones that it uses.
    pub in_folders: Vec<PathBuf>,
}

impl EnginePaths {
    #[cfg(feature = "unreal")]
    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && self.in_folders.is_empty()
    }

    /// Takes the folder, or its `System`, if that has a game's `Core.u`. A game's folder also has the sources of mods.
    pub fn add_game(&mut self, files: &dyn FileSystem, folder: &Path) -> bool {
        let has_core = |folder: &PathBuf| files.is_file(&files.entry_named(folder, "Core.u".as_ref()));
        let Some(system) = [folder.to_owned(), files.entry_named(folder, "System".as_ref())].into_iter().find(has_core)
        else {
            return false;
        };
        let mut entries = files.entries(&system);
        entries.retain(|entry| has_extension(entry, "u") && files.is_file(entry));
        entries.sort();
        self.in_folders.append(&mut entries);
        true
    }

    /// Says whether the folder has any package.
    pub fn add_folder(&mut self, files: &dyn FileSystem, folder: &Path) -> Result<bool, Failure> {
        if self.add_game(files, folder) {
            return Ok(true);
        }
        let before = self.in_folders.len();
        self.in_folders.extend(files.files_under(folder)?.into_iter().filter(|file| is_engine_package(file)));
        Ok(self.in_folders.len() > before)
    }
}
