//! Formats the classes at some paths, each in the style of its project.

use super::manifest::manifest_in;
use super::{Project, is_built, manifest_of};
use crate::driver::Driver;
use crate::failure::Failure;
use crate::files::{FileSystem, has_extension, shown_path};
use crate::limits::MAX_SOURCE_BYTES;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use usc_compiler::formatter::{Outcome, format_files, with_white_space_of};
use usc_compiler::{Diagnostic, Goal, Role, decode_text};

/// What formatting does to one file.
#[derive(Debug)]
#[non_exhaustive]
pub enum Formatted {
    /// It is formatted already.
    Unchanged,
    /// These bytes are to replace it.
    Changed(Vec<u8>),
    /// It stays as it is for this reason, which may be that it has these errors in its syntax.
    Refused(String, Vec<Diagnostic>),
}

impl Driver<'_> {
    /// Formats the classes at these paths, and writes nothing. Those of dependencies are left out.
    ///
    /// Each has the dialect, the macros and the style of the nearest `usc.toml` above it.
    pub fn format(&self, paths: &[PathBuf]) -> Result<BTreeMap<PathBuf, Formatted>, Failure> {
        let files = &*self.files;
        let mut by_manifest = BTreeMap::<_, Vec<_>>::new();
        for path in paths {
            if files.is_file(path) && !has_extension(path, "uc") && !has_extension(path, "toml") || is_built(path) {
                return Err(Failure::in_file(path, "expected a .uc file, a folder or a usc.toml to format"));
            }
            by_manifest.entry(project_of(files, path)).or_default().push(path.clone());
        }
        let mut formatted = Vec::new();
        for (manifest, paths) in by_manifest {
            let (project, mut classes) = self.open_with_classes(manifest.as_deref(), &paths)?;
            for (inner, theirs) in take_inner_projects(files, manifest.as_deref(), &mut classes) {
                let project = self.open(&[inner], &[])?;
                let mut classes = project.own_classes();
                classes.retain(|full, _| theirs.contains(full));
                formatted.extend(project.format(&classes)?);
            }
            formatted.extend(project.format(&classes)?);
        }
        Ok(BTreeMap::from_iter(formatted))
    }

    /// The project of these paths, and its classes that lie at them.
    fn open_with_classes(&self, manifest: Option<&Path>, paths: &[PathBuf]) -> Result<(Project<'_>, Classes), Failure> {
        let mut roots = manifest.map_or_else(|| paths.to_vec(), |manifest| vec![manifest.to_owned()]);
        let mut project = self.open(&roots, &[])?;
        let mut classes = project.own_classes();
        let is_whole =
            |path: &PathBuf| has_extension(path, "toml") || self.files.is_file(&manifest_in(&*self.files, path));
        if manifest.is_none() || paths.iter().any(is_whole) {
            return Ok((project, classes));
        }
        // What the manifest leaves out is formatted only if a path names nothing else.
        let places = Vec::from_iter(paths.iter().map(|path| self.files.absolute(path)));
        let has_classes = |place: &Path| classes.keys().any(|full| full.starts_with(place));
        roots.extend(paths.iter().zip(&places).filter(|(_, place)| !has_classes(place)).map(|(path, _)| path.clone()));
        if roots.len() > 1 {
            project = self.open(&roots, &[])?;
            classes = project.own_classes();
        }
        classes.retain(|full, _| places.iter().any(|place| full.starts_with(place)));
        Ok((project, classes))
    }
}

/// From the full path of each class to the one that its project has for it.
type Classes = BTreeMap<PathBuf, PathBuf>;

/// Takes out the classes that have a nearer manifest than `outer`, and gives their full paths under it.
fn take_inner_projects(
    files: &dyn FileSystem,
    outer: Option<&Path>,
    classes: &mut Classes,
) -> BTreeMap<PathBuf, HashSet<PathBuf>> {
    let outer = outer.map(|manifest| files.absolute(manifest));
    let is_inner = |manifest: &PathBuf| {
        outer.as_ref().is_none_or(|outer| manifest != outer && manifest.starts_with(outer.with_file_name("")))
    };
    let mut by_folder = HashMap::new();
    let mut inner = BTreeMap::<_, HashSet<_>>::new();
    classes.retain(|full, _| {
        let nearest = || manifest_of(files, full).filter(is_inner).map(|manifest| shown(files, &manifest));
        let Some(manifest) = by_folder.entry(full.with_file_name("")).or_insert_with(nearest) else { return true };
        inner.entry(manifest.clone()).or_default().insert(full.clone());
        false
    });
    inner
}

/// The manifest that a path is, has, or lies under.
fn project_of(files: &dyn FileSystem, path: &Path) -> Option<PathBuf> {
    let own = if has_extension(path, "toml") { path.to_owned() } else { manifest_in(files, path) };
    let above = || manifest_of(files, &files.absolute(path)).filter(|_| files.exists(path));
    let manifest = if files.is_file(&own) || own == path { files.absolute(&own) } else { above()? };
    Some(shown(files, &manifest))
}

/// A full path, from the current folder if it lies in that.
fn shown(files: &dyn FileSystem, path: &Path) -> PathBuf {
    path.strip_prefix(files.absolute(Path::new("."))).unwrap_or(path).to_owned()
}

impl Project<'_> {
    fn own_classes(&self) -> Classes {
        let scripts = self.scripts().into_iter().filter(|it| it.role == Role::Project && has_extension(it.path, "uc"));
        scripts.map(|script| (script.full_path, script.path.to_owned())).collect()
    }

    fn format(mut self, classes: &Classes) -> Result<Vec<(PathBuf, Formatted)>, Failure> {
        if classes.is_empty() {
            return Ok(Vec::new());
        }
        self.options.goal = Goal::Syntax;
        let files = &*self.driver.files;
        let kept =
            HashMap::<&Path, _>::from_iter(classes.values().map(|path| (path.as_path(), Mutex::new(Vec::new()))));
        let (sources, _) = self.sources(false, |path| {
            let bytes = files.read(path, MAX_SOURCE_BYTES).map_err(|cause| Failure::in_file(path, cause))?;
            let text = decode_text(&bytes).into_owned();
            if let Some(place) = kept.get(path) {
                *place.lock().unwrap_or_else(PoisonError::into_inner) = bytes;
            }
            Ok(text)
        })?;
        let by_shown_path = HashMap::<_, _>::from_iter(kept.into_iter().map(|(path, bytes)| {
            let path = path.strip_prefix(".").unwrap_or(path);
            (shown_path(path), (path, bytes.into_inner().unwrap_or_else(PoisonError::into_inner)))
        }));
        let typed = |shown: &str| by_shown_path.get(shown).map(|(_, bytes)| decode_text(bytes));
        let outcomes = format_files(sources, &self.options, self.style(), typed);
        let finish = |(shown, outcome): (String, Outcome)| {
            let (path, bytes) = &by_shown_path[shown.as_str()];
            (path.to_path_buf(), formatted(outcome, bytes))
        };
        Ok(outcomes.into_par_iter().map(finish).collect())
    }
}

fn formatted(outcome: Outcome, file: &[u8]) -> Formatted {
    match outcome {
        Outcome::Unchanged => Formatted::Unchanged,
        Outcome::Changed(text) => with_white_space_of(file, text).map_or_else(
            || Formatted::Refused("its encoding would be read as another once it is formatted".to_owned(), Vec::new()),
            Formatted::Changed,
        ),
        Outcome::Refused(reason, errors) => Formatted::Refused(reason, errors),
    }
}
