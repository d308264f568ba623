//! What all of a tool's projects share.

use crate::failure::Failure;
use crate::files::{FileKind, FileSystem};
use crate::project::{ImportedPaths, PackageFolders, Project, Warnings, set_levels};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use usc_compiler::import::ImporterTable;
use usc_compiler::{Diagnostic, Dialect, Options, Severity, inspect};
use usc_importers::{Conversion, Format};
use usc_runtime::{Asset, Registry};

/// The files, the natives and the importers with which projects are opened.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Driver<'a> {
    /// Every path is one of its paths.
    pub files: Arc<dyn FileSystem>,
    /// The natives and constant kinds.
    pub registry: &'a Registry,
    /// What `#exec KIND IMPORT` lines can ask for.
    pub importers: ImporterTable,
    /// The scripts of `MatchTest`, for a project whose tests extend that.
    pub match_sources: &'static [usc_stdlib::Source],
    /// The settings that count for more than a project's own.
    pub overrides: Overrides,
    /// Collects the files that importers ask for.
    pub imported: ImportedPaths,
}

/// Settings that count for more than those of a `usc.toml`. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Overrides {
    /// The generation of the language.
    pub dialect: Option<Dialect>,
    /// Macros that every file has: a name and its text.
    pub macros: Vec<(String, String)>,
    /// The encoding of the CSV and TSV sheets that are given as paths.
    pub encoding: Option<String>,
    /// Warnings that are not reported.
    pub allow: Vec<Warnings>,
    /// Warnings that are errors.
    pub deny: Vec<Warnings>,
}

impl<'a> Driver<'a> {
    /// One with the standard importers, which overrides nothing.
    pub fn new(files: Arc<dyn FileSystem>, registry: &'a Registry) -> Driver<'a> {
        Driver {
            files,
            registry,
            importers: usc_importers::standard(),
            match_sources: &[],
            overrides: Overrides::default(),
            imported: ImportedPaths::default(),
        }
    }

    /// Finds the files of a program, and reads its manifests and its `.usp` files.
    ///
    /// A path is a script, a folder, a `usc.toml`, a story sheet or a `.usp`. With a built game in `against`, and
    /// perhaps some of its mods, the sources are a mod of it.
    pub fn open(&self, paths: &[PathBuf], against: &[PathBuf]) -> Result<Project<'_>, Failure> {
        Project::open(self, paths, against)
    }

    /// Imports one asset file, with no program around it. The files that it names are beside it, or in a folder of `search`.
    pub fn import(
        &self,
        path: &Path,
        format: &Format,
        conversion: Conversion,
        search: &[PathBuf],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Asset>, Failure> {
        // The file's folder stands in for a package. With this name, paths in messages start in that folder.
        const PACKAGE: &str = ".";

        // The compiler would go on to look in other folders.
        if self.files.kind(path).map_err(|cause| Failure::in_file(path, cause.kind()))? != FileKind::File {
            return Err(Failure::in_file(path, "this is not a file"));
        }
        let own_folder = path.parent().unwrap_or(Path::new("")).to_owned();
        let folders = std::iter::once(own_folder).chain(search.iter().cloned());
        let mut options = Options::default();
        options.files = Some(Arc::new(PackageFolders::new(self, folders.map(|folder| (PACKAGE.to_owned(), folder)))));
        set_levels(&mut options, &self.overrides.allow, &self.overrides.deny);

        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (assets, found) = inspect(PACKAGE, &name, &options, |file, output| format.read(file, conversion, output));
        let has_errors = found.iter().any(|diagnostic| diagnostic.severity() == Severity::Error);
        diagnostics.extend(found);
        assets.filter(|_| !has_errors).ok_or(Failure::Reported)
    }
}
