//! Finds a program's `.ini` and `.int` files, and puts them in the engine's order.

mod bases;

use crate::failure::Failure;
use crate::files::{FileSystem, has_extension, is_hidden};
use bases::Layers;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use usc_runtime::{Layer, Settings};

/// The folders under `Config` that hold the settings of UE3's other platforms.
const OTHER_PLATFORMS: &str = "Android Dingo Durango Flash IPhone Linux Mac Mobile NGP Orbis PCConsole PCServer PS3 PS4 \
                               Switch WiiU Xbox360 XboxOne Xenon";

/// Where a program's settings are. Each field's files lie over those of the one before.
#[derive(Debug, Default)]
pub(crate) struct SettingsPlaces {
    /// The folder of a game's own `Core`, which shows where the game is.
    pub core: Option<PathBuf>,
    pub dependencies: Vec<PathBuf>,
    pub paths: Vec<PathBuf>,
    /// Full paths.
    pub excluded: Vec<PathBuf>,
}

impl SettingsPlaces {
    /// The `extra` files and folders come last.
    pub fn read(&self, files: &dyn FileSystem, extra: &[PathBuf]) -> Result<Settings, Failure> {
        let mut settings = Settings::default();
        for layer in self.layers(files, extra)? {
            layer.add_to(&mut settings);
        }
        Ok(settings)
    }

    /// From the lowest up.
    pub fn layers(&self, files: &dyn FileSystem, extra: &[PathBuf]) -> Result<Vec<Layer>, Failure> {
        let game = self.core.as_ref().map(|core| folders_of_game(files, core)).unwrap_or_default();
        let groups = [&game[..]].into_iter().chain(self.dependencies.chunks(1)).chain([&self.paths[..]]);
        let mut found = Vec::new();
        for (group, paths) in groups.enumerate() {
            for path in paths {
                // A file that two paths lead to belongs to the nearer one, but the game's folders yield to any.
                let nearness = if group == 0 { 0 } else { files.absolute(&path.join(".")).iter().count() };
                let full = files_of(files, path)?.into_iter().map(|file| (files.absolute(&file), file));
                found.extend(full.map(|(full, path)| Found { group, nearness, full, path }));
            }
        }
        found.retain(|file| !self.excluded.iter().any(|folder| file.full.starts_with(folder)));
        let mut nearest = HashMap::new();
        for file in &found {
            let best = nearest.entry(file.full.clone()).or_insert((0, 0));
            *best = (file.nearness, file.group).max(*best);
        }
        found.retain(|file| nearest[&file.full].1 == file.group);
        found.sort_by_key(|file| (file.group, layer_of(&file.path)));

        let mut layers = Layers::new(files);
        for file in &found {
            layers.add(&file.path)?;
        }
        for path in extra {
            let mut more = if files.is_folder(path) { files_of(files, path)? } else { vec![path.clone()] };
            more.sort_by_key(|file| layer_of(file));
            more.iter().try_for_each(|file| layers.add_on_top(file))?;
        }
        Ok(layers.finish())
    }
}

struct Found {
    group: usize,
    nearness: usize,
    full: PathBuf,
    path: PathBuf,
}

/// A game keeps its settings apart from its scripts: in `System` beside the packages, or in UE3 in a `Config` and a
/// `Localization` for each folder beside `Development/Src`.
fn folders_of_game(files: &dyn FileSystem, core: &Path) -> Vec<PathBuf> {
    let is_named = |path: &Path, name: &str| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    let core = files.absolute(&core.join("."));
    let mut folders = Vec::new();
    match Vec::from_iter(core.ancestors().skip(1).take(3))[..] {
        [sources, development, root] if is_named(sources, "Src") && is_named(development, "Development") => {
            let mut parts = files.entries(root);
            parts.retain(|part| !is_hidden(part));
            parts.sort();
            for part in parts {
                folders.extend(["Config", "Localization"].map(|name| files.entry_named(&part, name.as_ref())));
            }
        }
        [root, ..] => folders.extend(["System", "SystemLocalized"].map(|name| files.entry_named(root, name.as_ref()))),
        [] => {}
    }
    folders.retain(|folder| files.is_folder(folder));
    folders
}

/// The settings files under a folder or a manifest's folder, or beside any other file.
fn files_of(files: &dyn FileSystem, path: &Path) -> Result<Vec<PathBuf>, Failure> {
    let parent = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut found = if files.is_folder(path) {
        files_under(files, path)?
    } else if has_extension(path, "toml") {
        files_under(files, parent.unwrap_or(Path::new(".")))?
    } else {
        let mut entries = files.entries(parent.unwrap_or(Path::new("")));
        entries.retain(|entry| files.is_file(entry) && !is_hidden(entry));
        entries.sort();
        entries
    };
    found.retain(|file| has_extension(file, "ini") || has_extension(file, "int"));
    Ok(found)
}

/// Leaves out other platforms, unless the folder is itself that of one.
fn files_under(files: &dyn FileSystem, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let above = files.absolute(&folder.join("."));
    let is_of_other_platform = |file: &Path| {
        let parts = Vec::from_iter(above.file_name().into_iter().chain(file.strip_prefix(folder).unwrap_or(file)));
        parts.windows(2).any(|pair| {
            pair[0].eq_ignore_ascii_case("Config")
                && OTHER_PLATFORMS.split_whitespace().any(|platform| pair[1].eq_ignore_ascii_case(platform))
        })
    };
    let mut found = files.files_under(folder)?;
    found.retain(|file| !is_of_other_platform(file));
    Ok(found)
}

/// The engine's order: `Base*`, then `Default*`, then the player's own.
fn layer_of(file: &Path) -> usize {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    ["base", "def"].iter().position(|layer| name.starts_with(layer)).unwrap_or(usize::MAX)
}
