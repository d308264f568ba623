//! `--watch`: notices when a file that a build reads is saved.

use crate::load::Loader;
use crate::report::Reporter;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use usc_driver::layout::has_extension;
use usc_driver::{Failure, ImportedPaths};

/// Others, such as a log or a save in the same folder, would start an endless round. Imported files count as well.
const EXTENSIONS: [&str; 10] = ["uc", "uci", "usp", "toml", "ini", "int", "csv", "tsv", "xlsx", "ods"];

/// Editors save in several steps, so a change counts once the files have been left alone for this long.
const QUIET: Duration = Duration::from_millis(100);

pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    imported: ImportedPaths,
    /// In lower case, since an import finds its file in any case.
    imported_names: HashSet<String>,
    folders: Vec<(PathBuf, RecursiveMode)>,
}

/// Runs a command once or, with `--watch`, again after each change. A running command can also use the watcher itself.
pub fn repeat(
    paths: &[PathBuf],
    loader: &Loader,
    is_watching: bool,
    mut command: impl FnMut(&Loader, Option<&mut Watcher>) -> Result<u8, Failure>,
) -> Result<u8, Failure> {
    if !is_watching {
        return command(loader, None);
    }
    let mut watcher = Watcher::new(paths, &loader.driver.imported)?;
    let loader = &Loader { is_repeated: true, ..*loader };
    loop {
        match command(loader, Some(&mut watcher)) {
            Err(wrong_call @ Failure::Usage(_)) => return Err(wrong_call),
            Err(failure) => loader.reporter.failure(&failure),
            Ok(_) => {}
        }
        watcher.wait(loader.reporter);
    }
}

impl Watcher {
    pub fn new(paths: &[PathBuf], imported: &ImportedPaths) -> Result<Watcher, Failure> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender);
        let watcher = watcher.map_err(|cause| Failure::Input(format!("cannot watch files: {cause}")))?;
        let imported = imported.clone();
        let imported_names = HashSet::new();
        let folders = Vec::new();
        let mut watcher = Watcher { watcher, events, imported, imported_names, folders };
        for path in paths {
            watcher.add(path).map_err(|cause| Failure::in_file(path, format!("cannot be watched: {cause}")))?;
        }
        Ok(watcher)
    }

    /// A file is watched through its folder, because many editors save by replacing it.
    fn add(&mut self, path: &Path) -> notify::Result<()> {
        let (folder, mode) = match path.is_dir() {
            true => (path.canonicalize()?, RecursiveMode::Recursive),
            false => (path.with_file_name(".").canonicalize()?, RecursiveMode::NonRecursive),
        };
        let covers = |(known, known_mode): &(PathBuf, RecursiveMode)| match known_mode {
            RecursiveMode::Recursive => folder.starts_with(known),
            RecursiveMode::NonRecursive => (known, known_mode) == (&folder, &mode),
        };
        if !self.folders.iter().any(covers) {
            self.watcher.watch(&folder, mode)?;
            self.folders.push((folder, mode));
        }
        Ok(())
    }

    pub fn wait(&mut self, reporter: &Reporter) {
        reporter.note("waiting for a change");
        while !self.changes_within(Duration::from_secs(60)) {}
    }

    /// Waits for this long, or until a change is complete.
    pub fn changes_within(&mut self, time: Duration) -> bool {
        for file in self.imported.take() {
            self.imported_names.extend(lower_case_name(&file));
            // An import from a folder that is not there has been reported as an error.
            let _ = self.add(&file);
        }
        let has_changed = self.next_change(time);
        while has_changed && self.next_change(QUIET) {}
        has_changed
    }

    fn next_change(&self, time: Duration) -> bool {
        let end = Instant::now() + time;
        let events =
            std::iter::from_fn(|| self.events.recv_timeout(end.saturating_duration_since(Instant::now())).ok());
        let counts = |path: &PathBuf| {
            let name = lower_case_name(path).unwrap_or_default();
            // Office programs keep lock files such as `~$Story.xlsx` beside what is open.
            !name.starts_with(['.', '~'])
                && (self.imported_names.contains(&name) || EXTENSIONS.iter().any(|it| has_extension(path, it)))
        };
        events.flatten().any(|event| event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(counts))
    }
}

fn lower_case_name(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_string_lossy().to_lowercase())
}
