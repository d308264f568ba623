//! Finds a game's asset packages by name, in the folders where the engines keep them.

use super::compiled::read_package;
use super::engine_paths::{EnginePaths, is_engine_package};
use crate::files::FileSystem;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use usc_compiler::unreal::AssetFiles;
use usc_unreal::PackageFile;

/// From the folder above that of the script packages.
const FOLDERS: [&str; 9] =
    ["Textures", "Sounds", "Music", "Meshes", "StaticMeshes", "Animations", "Content", "CookedPC", "../Engine/Content"];

type Read = OnceLock<Result<Arc<PackageFile>, String>>;

/// They take gigabytes, so each is read when a literal first names it.
#[derive(Debug)]
pub struct AssetFolders {
    files: Arc<dyn FileSystem>,
    given: Vec<PathBuf>,
    /// By name, in lower case.
    packages: OnceLock<HashMap<String, (PathBuf, Read)>>,
}

impl AssetFolders {
    pub fn new(files: Arc<dyn FileSystem>, paths: &EnginePaths) -> AssetFolders {
        AssetFolders { files, given: [&paths.named[..], &paths.in_folders].concat(), packages: OnceLock::new() }
    }

    fn search(&self) -> HashMap<String, (PathBuf, Read)> {
        let files = &*self.files;
        let game_of = |path: &PathBuf| Some(files.absolute(path).parent()?.parent()?.to_owned());
        let mut paths = self.given.clone();
        for game in BTreeSet::from_iter(self.given.iter().filter_map(game_of)) {
            for folder in FOLDERS {
                let folder =
                    Path::new(folder).iter().fold(game.clone(), |folder, part| files.entry_named(&folder, part));
                paths
                    .extend(files.walk(&folder).unwrap_or_default().into_iter().filter(|file| is_engine_package(file)));
            }
        }
        let name_of = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        // Of two with one name, the first counts.
        paths.into_iter().rev().map(|path| (name_of(&path), (path, OnceLock::new()))).collect()
    }
}

impl AssetFiles for AssetFolders {
    fn find(&self, package: &str) -> Result<Option<Arc<PackageFile>>, String> {
        let Some((path, file)) = self.packages.get_or_init(|| self.search()).get(&package.to_ascii_lowercase()) else {
            return Ok(None);
        };
        let read = || read_package(&*self.files, path).map(Arc::new).map_err(|failure| failure.to_string());
        file.get_or_init(read).clone().map(Some)
    }
}
