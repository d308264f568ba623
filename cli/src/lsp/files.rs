//! Relates a project's files to the paths that the compiler shows.

use super::paths::Key;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use tempfile::TempDir;

#[derive(Default)]
pub struct Files {
    shown: HashMap<Key, String>,
    keys: HashMap<String, Key>,
    /// An editor can only show a built-in or compiled class as a file, so each is written here when it is needed.
    library: OnceLock<Option<TempDir>>,
}

impl Files {
    /// A path on disk is absolute. So is that of a class in a game's package, which lies below a file.
    pub fn add(&mut self, shown: &str) {
        let path = Path::new(shown);
        if path.is_absolute() && !self.keys.contains_key(shown) && !path.parent().is_some_and(Path::is_file) {
            let key = Key::of(path);
            self.shown.insert(key.clone(), shown.to_owned());
            self.keys.insert(shown.to_owned(), key);
        }
    }

    pub fn has_any_within(&self, folder: &Key) -> bool {
        self.shown.keys().any(|file| file.is_within(folder))
    }

    /// The compiler's path for a script on disk or an imported file.
    pub fn shown(&self, key: &Key) -> Option<&String> {
        self.shown.get(key)
    }

    pub fn key(&self, shown: &str) -> Option<&Key> {
        self.keys.get(shown)
    }

    fn place_in_library(folder: &TempDir, shown: &str) -> PathBuf {
        // A game's interface can give any path, and none may lead out of the folder.
        let is_safe = |character: char| character.is_ascii_alphanumeric() || character == '.';
        let part = |part: &str| part.trim_start_matches('.').replace(|character| !is_safe(character), "_");
        shown.split('/').fold(folder.path().to_owned(), |path, name| path.join(part(name)))
    }

    /// Writes a file that is not on disk, for the editor to show.
    pub fn write_out(&self, shown: &str, text: &str) -> Option<PathBuf> {
        let folder = self.library.get_or_init(|| TempDir::with_prefix("usc-library-").ok()).as_ref()?;
        let path = Files::place_in_library(folder, shown);
        if !path.exists() {
            std::fs::create_dir_all(path.parent()?).and_then(|()| std::fs::write(&path, text)).ok()?;
        }
        Some(path)
    }

    /// The compiler's path for a file that was written out.
    pub fn in_library<'p>(&self, key: &Key, mut paths: impl Iterator<Item = &'p str>) -> Option<&'p str> {
        let folder = self.library.get()?.as_ref().filter(|folder| key.is_within(&Key::of(folder.path())))?;
        paths.find(|shown| self.key(shown).is_none() && Key::of(&Files::place_in_library(folder, shown)) == *key)
    }
}
