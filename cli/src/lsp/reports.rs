//! Keeps the editor's diagnostics equal to the projects'.

use super::client::Client;
use super::documents::Documents;
use super::paths::Key;
use super::project::Served;
use super::translation::Translator;
use super::workspace::Workspace;
use lsp_types::{Diagnostic, PublishDiagnosticsParams, Url};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use usc_driver::Disk;
use usc_driver::layout::manifest_of;

/// What the editor has been told, and what it has yet to be.
#[derive(Default)]
pub struct Reports {
    /// Two projects can share a file, so each has its own list for it, under its root. No list is empty.
    files: BTreeMap<Key, (Url, BTreeMap<PathBuf, Vec<Diagnostic>>)>,
    /// For each project, the faults that lie in no script.
    faults: BTreeMap<PathBuf, Vec<String>>,
    changed_files: BTreeSet<Key>,
    new_faults: Vec<String>,
}

impl Reports {
    /// Open files come first, and do not wait for the rest of their project to be checked.
    pub fn update(&mut self, workspace: &mut Workspace<'_>, client: &Client, only_open: bool) {
        let Workspace { documents, projects, .. } = workspace;
        for (root, project) in projects.iter_mut() {
            match project {
                Ok(served) if only_open => {
                    let open = documents.keys().filter_map(|key| served.files.shown(key));
                    let paths = Vec::from_iter(open.filter_map(|path| served.unreported.take(path)));
                    self.update_files(root, served, &paths, documents, client);
                }
                Ok(served) => {
                    let paths = Vec::from_iter(std::mem::take(&mut served.unreported));
                    self.update_files(root, served, &paths, documents, client);
                }
                Err(cause) => self.set_faults(root, vec![cause.clone()]),
            }
        }
        self.faults.retain(|root, _| projects.contains_key(root));
        for (key, (_, lists)) in &mut self.files {
            let has_file =
                |served: &Served| served.files.shown(key).and_then(|it| served.analysis.program().text(it)).is_some();
            let gone = lists.extract_if(.., |root, _| !projects.get(root).into_iter().flatten().any(has_file));
            self.changed_files.extend((gone.count() > 0).then(|| key.clone()));
        }
        for (key, document) in documents {
            self.changed_files.extend(std::mem::take(&mut document.is_unreported).then(|| key.clone()));
        }
    }

    fn update_files(
        &mut self,
        root: &Path,
        served: &mut Served,
        paths: &[String],
        documents: &Documents,
        client: &Client,
    ) {
        if paths.is_empty() {
            return;
        }
        let found = served.analysis.diagnostics(paths);
        let mut faults = Vec::new();
        let mut translator = Translator::new(&served.files, documents, client);
        let mut lists = BTreeMap::<&Key, (Url, Vec<Diagnostic>)>::new();
        for diagnostic in &found {
            let place = diagnostic.location().and_then(|at| Some((served.files.key(at.path())?, translator.uri(at)?)));
            match place.zip(translator.diagnostic(diagnostic)) {
                Some(((key, uri), it)) => lists.entry(key).or_insert((uri, Vec::new())).1.push(it),
                None => faults.push(diagnostic.to_string()),
            }
        }
        self.set_faults(root, faults);
        for (path, key) in paths.iter().filter_map(|path| Some((path, served.files.key(path)?))) {
            let old = self.files.get_mut(key).and_then(|(_, lists)| lists.remove(root));
            // A folder can hold projects, and knows nothing of their settings.
            let new = lists.remove(key).filter(|_| !root.is_dir() || manifest_of(&Disk, Path::new(path)).is_none());
            self.changed_files.extend((old.as_ref() != new.as_ref().map(|(_, list)| list)).then(|| key.clone()));
            if let Some((uri, list)) = new {
                self.files.entry(key.clone()).or_insert((uri, BTreeMap::new())).1.insert(root.to_owned(), list);
            }
        }
    }

    fn set_faults(&mut self, root: &Path, faults: Vec<String>) {
        let known = self.faults.entry(root.to_owned()).or_default();
        self.new_faults.extend(faults.iter().filter(|fault| !known.contains(fault)).cloned());
        *known = faults;
    }

    pub fn take_faults(&mut self) -> Vec<String> {
        std::mem::take(&mut self.new_faults)
    }

    /// The whole list for each file that needs a new one.
    pub fn take_lists(&mut self, documents: &Documents) -> Vec<PublishDiagnosticsParams> {
        let list_for = |key: Key| {
            let known = self.files.get(&key);
            let document = documents.get(&key);
            let mut all = Vec::new();
            for list in known.into_iter().flat_map(|(_, lists)| lists.values()) {
                let others = Vec::from_iter(list.iter().filter(|diagnostic| !all.contains(*diagnostic)).cloned());
                all.extend(others);
            }
            let uri = document.map(|it| &it.uri).or(known.map(|(uri, _)| uri))?;
            Some(PublishDiagnosticsParams::new(uri.clone(), all, document.map(|it| it.version)))
        };
        let lists = std::mem::take(&mut self.changed_files).into_iter().filter_map(list_for).collect();
        self.files.retain(|_, (_, lists)| !lists.is_empty());
        lists
    }
}
