//! Puts the file that `BasedOn` names under the file that names it.

use crate::failure::Failure;
use crate::files::{FileSystem, has_extension, shown_path};
use crate::limits::MAX_SETTINGS_BYTES;
use indexmap::IndexMap;
use std::path::{Path, PathBuf};
use usc_runtime::Layer;

/// Settings files, from the lowest up.
pub struct Layers<'a> {
    files: &'a dyn FileSystem,
    /// By full path, each with the full path of its base.
    added: IndexMap<PathBuf, (Layer, Option<PathBuf>)>,
}

impl<'a> Layers<'a> {
    pub fn new(files: &'a dyn FileSystem) -> Layers<'a> {
        Layers { files, added: IndexMap::new() }
    }

    /// Adds a file over its bases. One that is already there keeps its place.
    pub fn add(&mut self, path: &Path) -> Result<(), Failure> {
        let mut chain = IndexMap::<PathBuf, _>::new();
        let mut next = Some(path.to_owned());
        while let Some(path) = next.take() {
            let full = self.files.absolute(&path);
            if self.added.contains_key(&full) {
                break;
            }
            let text = self.files.read_text(&path, MAX_SETTINGS_BYTES)?;
            let mut layer = Layer { path: shown_path(&path), text, ..Layer::default() };
            if let Some((written, place)) = has_extension(&path, "ini").then(|| layer.based_on()).flatten() {
                let mut heirs = [&full].into_iter().chain(chain.keys());
                next = heirs.find_map(|heir| self.find_base(heir, &written)).filter(|base| *base != full);
                if next.is_none() {
                    layer.warning = Some(format!("{place}: cannot find `{written}`, so its settings are missing"));
                } else if next.take_if(|base| chain.contains_key(base)).is_some() {
                    layer.warning = Some(format!("{place}: `{written}` is itself based on this file"));
                }
            }
            chain.insert(full, (layer, next.clone()));
        }
        self.added.extend(chain.into_iter().rev());
        Ok(())
    }

    /// As `add`, but a file that is already there moves to the top.
    pub fn add_on_top(&mut self, path: &Path) -> Result<(), Failure> {
        self.add(path)?;
        if let Some(index) = self.added.get_index_of(&self.files.absolute(path)) {
            self.added.move_index(index, self.added.len() - 1);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Vec<Layer> {
        for index in 0..self.added.len() {
            let (layer, base) = &self.added[index];
            let (heir, mut base) = (layer.path.clone(), base.clone());
            while let Some((layer, next)) = base.and_then(|base| self.added.get_mut(&base)) {
                layer.heirs.push(heir.clone());
                base = next.clone();
            }
        }
        self.added.into_values().map(|(layer, _)| layer).collect()
    }

    /// The path starts in the game's `Binaries`, which a checkout may lack. So each folder above the file is tried, and
    /// last the file's own folder with the name alone. `%GAME%Game` is the game's folder, which the file lies in.
    fn find_base(&self, heir: &Path, written: &str) -> Option<PathBuf> {
        let parts = Vec::from_iter(written.split(['\\', '/']).filter(|part| !matches!(*part, "" | "." | "..")));
        let inside_game = parts.rsplit(|part| part.contains('%')).next()?;
        let places = heir.ancestors().skip(1).map(|folder| (folder, inside_game));
        let mut candidates =
            places.chain(heir.parent().zip(parts.last().map(std::slice::from_ref))).map(|(folder, parts)| {
                let path =
                    parts.iter().fold(folder.to_owned(), |path, part| self.files.entry_named(&path, part.as_ref()));
                self.files.absolute(&path)
            });
        candidates.find(|path| path != heir && self.files.is_file(path))
    }
}
