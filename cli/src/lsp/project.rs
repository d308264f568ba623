//! One project as the server holds it: its analysis, and the files that it came from.

use super::documents::Documents;
use super::files::Files;
use super::paths::Key;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use usc_compiler::editor::Analysis;
use usc_compiler::formatter::Style;
use usc_driver::layout::is_script;
use usc_driver::{Disk, Driver, Failure, FileSystem, ImportedPaths, Libraries};

pub struct Served {
    pub analysis: Analysis,
    pub files: Files,
    pub style: Style,
    /// The paths whose diagnostics may differ from those that the editor has.
    pub unreported: BTreeSet<String>,
    /// Manifests and built games, and what importers asked for.
    settings: BTreeSet<Key>,
    imported: ImportedPaths,
    folders: Vec<Key>,
    /// The optional built-in packages that its files had asked for when it was read.
    libraries: Libraries,
}

impl Served {
    /// `root` is any path that `usc check` takes. `unsaved` are open scripts that belong to it but are not on disk.
    pub fn load(
        root: &Path,
        unsaved: &[&Path],
        documents: &Documents,
        driver: &Driver,
        against: &[PathBuf],
    ) -> Result<Served, Failure> {
        let mut driver = driver.clone();
        driver.imported = ImportedPaths::default();
        let paths = if unsaved.contains(&root) { Vec::new() } else { vec![root.to_owned()] };
        let mut project = driver.open(&paths, against)?;
        for file in unsaved {
            project.adopt(file);
        }
        let games = against.iter().chain(project.built_dependencies()).map(PathBuf::as_path);
        let settings = project.manifests().chain(games).map(Key::of).collect();
        let mut folders = Vec::new();
        if !is_script(root) {
            folders.extend(project.folders().map(|folder| Key::of(&folder)));
            folders.extend(root.ancestors().find(|it| it.is_dir()).map(Key::of));
        }

        let style = project.style();
        // Making a key asks the disk, so it is only done for a file with the name of an open one.
        let open_names = BTreeSet::from_iter(documents.values().filter_map(|document| document.path.file_name()));
        let (analysis, libraries) = project.analyse(|file| {
            if !open_names.contains(file.file_name()?) {
                return None;
            }
            documents.get(&Key::of(file)).map(|document| document.text.clone())
        })?;

        let mut served = Served {
            analysis,
            files: Files::default(),
            style,
            unreported: BTreeSet::new(),
            settings,
            imported: driver.imported,
            folders,
            libraries,
        };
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
        self.files.shown(key).is_some() && !self.libraries.suffice_for(text)
    }

    /// Whether a change on disk alters which files there are or how they are read.
    pub fn is_outdated_by(&self, path: &Path, key: &Key) -> bool {
        let may_be_new = || self.files.shown(key).is_none() && self.folders.iter().any(|it| key.is_within(it));
        self.settings.contains(key)
            || match path.metadata() {
                Err(_) => self.files.has_any_within(key),
                Ok(it) if it.is_dir() => {
                    may_be_new() && Disk.walk(path).is_ok_and(|all| all.iter().any(|it| is_script(it)))
                }
                Ok(_) => is_script(path) && may_be_new(),
            }
    }

    /// The compiler's path for any file that it has.
    pub fn path_of(&self, key: &Key) -> Option<&str> {
        let on_disk = self.files.shown(key).map(String::as_str);
        on_disk.or_else(|| self.files.in_library(key, self.analysis.program().paths()))
    }
}
