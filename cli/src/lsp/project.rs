//! One project as the server holds it: its analysis, and the files that it came from.

use super::documents::Documents;
use super::files::Files;
use super::paths::Key;
use crate::built::Built;
use crate::failure::Failure;
use crate::files::read_source;
use crate::load::Loader;
use crate::project::{ImportedPaths, Project, is_script, libraries_asked_for, walk};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use usc_compiler::editor::Analysis;

pub struct Served {
    pub analysis: Analysis,
    pub files: Files,
    /// The paths whose diagnostics may differ from those that the editor has.
    pub unreported: BTreeSet<String>,
    /// Manifests and built games, and what importers asked for.
    settings: BTreeSet<Key>,
    imported: ImportedPaths,
    folders: Vec<Key>,
    /// The optional built-in packages that its files had asked for when it was read.
    libraries: BTreeSet<&'static str>,
}

impl Served {
    /// `root` is any path that `usc check` takes. `unsaved` are open scripts that belong to it but are not on disk.
    pub fn load(
        root: &Path,
        unsaved: &[&Path],
        documents: &Documents,
        loader: &Loader,
        against: &[PathBuf],
    ) -> Result<Served, Failure> {
        let paths = Vec::from_iter(Some(root.to_owned()).filter(|root| !unsaved.contains(&root.as_path())));
        let (mut project, imported) =
            (Project::gather(&paths, loader.flags, loader.options())?, ImportedPaths::default());
        unsaved.iter().for_each(|file| project.adopt(file));
        let disk = project.disk(&imported);
        let folders = disk.packages.iter().map(|(_, folder)| folder.as_path());
        let folders = folders.chain(root.ancestors().find(|it| it.is_dir())).filter(|_| !is_script(root));
        let folders = folders.map(Key::of).collect();
        project.options.files = Some(Arc::new(disk));

        let game = Built::read(against)?.map(|built| built.package);
        let open_names = BTreeSet::from_iter(documents.values().filter_map(|document| document.path.file_name()));
        let libraries = Mutex::new(BTreeSet::new());
        let read = |file: &Path| {
            let open =
                file.file_name().filter(|name| open_names.contains(name)).and_then(|_| documents.get(&Key::of(file)));
            let text = open.map_or_else(|| read_source(file), |document| Ok(document.text.clone()))?;
            let asked_for = libraries_asked_for(&text);
            libraries.lock().unwrap_or_else(PoisonError::into_inner).extend(asked_for);
            Ok(text)
        };
        let mut sources = project.sources(game.as_ref(), read)?;
        sources.extend(loader.natives());
        let settings = project.manifests().chain(against).map(|path| Key::of(path)).collect();
        let analysis = Analysis::new(sources, game.as_ref(), project.options)
            .map_err(|errors| Failure::Input(Vec::from_iter(errors.iter().map(|it| it.message())).join("; ")))?;

        let libraries = libraries.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (files, unreported) = Default::default();
        let mut served = Served { analysis, files, unreported, settings, imported, folders, libraries };
        served.take_stock();
        served.edit(documents.iter().map(|(key, document)| (key, document.text.as_str())));
        Ok(served)
    }

    /// Takes the texts of those files that it has.
    pub fn edit<'t>(&mut self, texts: impl Iterator<Item = (&'t Key, &'t str)>) {
        self.analysis.edit(texts.filter_map(|(key, text)| Some((self.files.shown(key)?.as_str(), text))));
        self.take_stock();
    }

    /// An edit can make importers read other files.
    fn take_stock(&mut self) {
        self.settings.extend(self.imported.take().iter().map(|path| Key::of(path)));
        for path in self.analysis.take_touched() {
            self.files.add(&path);
            self.unreported.insert(path);
        }
    }

    /// Whether the text asks for a built-in package that was left out.
    pub fn lacks_library_for(&self, key: &Key, text: &str) -> bool {
        self.files.shown(key).is_some() && libraries_asked_for(text).any(|it| !self.libraries.contains(it))
    }

    /// Whether a change on disk alters which files there are or how they are read.
    pub fn is_outdated_by(&self, path: &Path, key: &Key) -> bool {
        let may_be_new = || self.files.shown(key).is_none() && self.folders.iter().any(|it| key.is_within(it));
        self.settings.contains(key)
            || match path.metadata() {
                Err(_) => self.files.has_any_within(key),
                Ok(it) if it.is_dir() => may_be_new() && walk(path).is_ok_and(|all| all.iter().any(|it| is_script(it))),
                Ok(_) => is_script(path) && may_be_new(),
            }
    }

    /// The compiler's path for any file that it has.
    pub fn path_of(&self, key: &Key) -> Option<&str> {
        let on_disk = self.files.shown(key).map(String::as_str);
        on_disk.or_else(|| self.files.in_library(key, self.analysis.program().paths()))
    }
}
