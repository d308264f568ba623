//! The open files and their projects.

use super::documents::{Document, Documents};
use super::paths::Key;
use super::project::Served;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use usc_driver::layout::{MANIFEST, folder_of, is_script, manifest_in, manifest_of, read_source};
use usc_driver::{Disk, Driver};

pub struct Workspace<'a> {
    pub documents: Documents,
    /// By their roots. One that cannot be read has the reason.
    pub projects: BTreeMap<PathBuf, Result<Served, String>>,
    /// The editor's folders.
    folders: Vec<PathBuf>,
    /// The scripts that must be read again. A checkout changes many, and they make one edit.
    saved: BTreeMap<Key, PathBuf>,
    /// The roots of the projects that must be read again.
    outdated: BTreeSet<PathBuf>,
    /// Whether some document may lack its project.
    is_unsettled: bool,
    pub driver: &'a Driver<'a>,
    pub against: &'a [PathBuf],
}

impl<'a> Workspace<'a> {
    /// A folder with a manifest is checked before any of its files is opened.
    pub fn new(folders: Vec<PathBuf>, driver: &'a Driver<'a>, against: &'a [PathBuf]) -> Workspace<'a> {
        let outdated = folders.iter().map(|folder| manifest_in(&Disk, folder)).filter(|it| it.is_file()).collect();
        let (documents, projects, saved) = Default::default();
        Workspace { documents, projects, folders, saved, outdated, is_unsettled: false, driver, against }
    }

    pub fn open(&mut self, key: Key, document: Document) {
        let path = document.path.clone();
        self.documents.insert(key, document);
        self.is_unsettled = true;
        if path.exists() && is_script(&path) {
            self.note_change(&path);
        }
    }

    /// The text on disk counts again.
    pub fn close(&mut self, key: &Key) {
        if let Some(document) = self.documents.remove(key) {
            self.note_change(&document.path);
        }
    }

    /// Something was saved, made or removed.
    pub fn note_change(&mut self, path: &Path) {
        let key = Key::of(path);
        let is_manifest = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST));
        for (root, project) in &self.projects {
            match project {
                Ok(served) if !served.is_outdated_by(path, &key) => {
                    self.saved.extend(served.files.shown(&key).map(|_| (key.clone(), path.to_owned())));
                }
                Err(_) if !is_manifest && !is_script(path) => {}
                _ => drop(self.outdated.insert(root.clone())),
            }
        }
        if is_manifest {
            for document in self.documents.values_mut() {
                document.project = None;
            }
            self.is_unsettled = true;
        }
    }

    /// Brings the projects up to date with all that the editor has said.
    pub fn settle(&mut self) {
        let closed = std::mem::take(&mut self.saved).into_iter().filter(|(key, _)| !self.documents.contains_key(key));
        let saved = Vec::from_iter(closed.filter_map(|(key, path)| Some((key, read_source(&Disk, &path).ok()?))));
        let typed = self.documents.iter().filter(|(_, document)| document.is_changed).map(|(key, it)| (key, &*it.text));
        let changed = Vec::from_iter(typed.chain(saved.iter().map(|(key, text)| (key, &**text))));
        for (root, project) in self.projects.iter_mut().filter(|_| !changed.is_empty()) {
            let Ok(served) = project else { continue };
            if changed.iter().any(|(key, text)| served.lacks_library_for(key, text)) {
                self.outdated.insert(root.clone());
            } else if !self.outdated.contains(root) {
                served.edit(changed.iter().copied());
            }
        }
        for document in self.documents.values_mut() {
            document.is_changed = false;
        }
        while let Some(root) = self.outdated.pop_first() {
            self.load(root);
            self.is_unsettled = true;
        }
        if std::mem::take(&mut self.is_unsettled) {
            // A project with a manifest may have a file that has none, so it comes first.
            let mut keys = Vec::from_iter(self.documents.keys().cloned());
            keys.sort_by_cached_key(|key| manifest_of(&Disk, &self.documents[key].path).is_none());
            for key in &keys {
                self.place(key);
            }
            self.forget_unused();
        }
    }

    fn load(&mut self, root: PathBuf) {
        let own = self.documents.values().filter(|document| document.project.as_ref() == Some(&root));
        let unsaved = Vec::from_iter(own.map(|document| document.path.as_path()).filter(|path| !path.exists()));
        self.projects.remove(&root);
        let served = Served::load(&root, &unsaved, &self.documents, self.driver, self.against);
        self.projects.insert(root, served.map_err(|failure| failure.to_string()));
    }

    fn has(&self, root: &Path, key: &Key) -> bool {
        self.projects.get(root).is_some_and(|project| project.as_ref().is_ok_and(|it| it.path_of(key).is_some()))
    }

    /// Gives a document its project.
    fn place(&mut self, key: &Key) {
        let Document { path, project, .. } = &self.documents[key];
        if !is_script(path) || project.as_ref().is_some_and(|root| self.has(root, key)) {
            return;
        }
        let (path, manifest) = (path.clone(), manifest_of(&Disk, path));
        // A game that a mod depends on is not read twice, but a project in the editor's folder answers for itself.
        let is_users_own = manifest.as_ref().is_some_and(|it| self.folders.iter().any(|folder| it.starts_with(folder)));
        let holder = self.projects.keys().find(|root| !is_users_own && self.has(root, key)).cloned();
        let home = manifest.clone().unwrap_or_else(|| folder_of(&Disk, &path, &self.folders));
        for root in holder.into_iter().chain([home, path.clone()]) {
            self.documents.entry(key.clone()).and_modify(|document| document.project = Some(root.clone()));
            if !self.projects.contains_key(&root) || !(path.exists() || self.has(&root, key)) {
                self.load(root.clone());
            }
            // Without its settings a script would only get false errors.
            if self.has(&root, key) || (manifest.as_ref() == Some(&root) && self.projects[&root].is_err()) {
                return;
            }
        }
    }

    /// Closing a project's last file keeps it only until another project is wanted.
    fn forget_unused(&mut self) {
        let wanted = BTreeSet::from_iter(self.documents.values().filter_map(|document| document.project.as_ref()));
        let is_of_folder = |root: &Path| root.exists() && self.folders.iter().any(|it| manifest_in(&Disk, it) == root);
        self.projects
            .retain(|root, it| wanted.contains(root) || is_of_folder(root) || (wanted.is_empty() && it.is_ok()));
    }

    /// A search of the workspace needs a project, even with no file open.
    pub fn load_folders(&mut self) {
        if self.projects.is_empty() {
            for folder in self.folders.clone() {
                self.load(folder);
            }
        }
    }
}
