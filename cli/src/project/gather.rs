//! Collects the files and settings of all the paths that are compiled together.

use super::disk::{Disk, ImportedPaths};
use super::layout::{PackageFiles, packages_in};
use super::levels::set_levels;
use super::libraries::{mentions_story, mentions_tests};
use super::manifest::{Manifest, Parsed, manifest_in};
use super::sheets::{SHEETS_PACKAGE, Sheets, is_sheet};
use crate::args::{GlobalOptions, Warnings};
use crate::failure::Failure;
use crate::files::has_extension;
use crate::limits::MAX_DEPENDENCY_DEPTH;
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use usc_compiler::{Dialect, Options, Role, Source};
use usc_format::package::PackageTables;
use usc_runtime::{Asset, Package};

pub struct Project {
    pub options: Options,
    packages: Vec<(PackageFiles, Role)>,
    sheets: Sheets,
    /// The folders whose manifests are read.
    visited: HashSet<PathBuf>,
    /// How many of them are being read, each for a dependency of the one before.
    depth: usize,
    dialect: Option<Dialect>,
}

impl Project {
    /// `options` holds the constant kinds that every project has.
    pub fn gather(paths: &[PathBuf], flags: &GlobalOptions, options: Options) -> Result<Project, Failure> {
        let sheets = Sheets { files: Vec::new(), encoding: flags.encoding.clone() };
        let mut project =
            Project { options, packages: Vec::new(), sheets, visited: HashSet::new(), depth: 0, dialect: None };
        paths.iter().try_for_each(|path| project.add(path, Role::Project))?;
        project.options.dialect = flags.dialect.or(project.dialect).unwrap_or_default();
        project.options.macros.extend_from_slice(&flags.macros);
        set_levels(&mut project.options, flags.allow.iter().copied(), flags.deny.iter().copied());
        Ok(project)
    }

    fn add(&mut self, path: &Path, role: Role) -> Result<(), Failure> {
        let metadata = path
            .metadata()
            .map_err(|cause| Failure::Input(format!("cannot find {}: {}", absolute(path).display(), cause.kind())))?;
        if let Some(manifest) = metadata.is_dir().then(|| manifest_in(path)).filter(|it| it.exists()) {
            self.add_manifest(&manifest, role)
        } else if metadata.is_dir() {
            self.add_packages(packages_in(path)?, path, role)
        } else if has_extension(path, "toml") {
            self.add_manifest(path, role)
        } else if has_extension(path, "uc") {
            self.add_packages(vec![PackageFiles::single(path)], path, role)
        } else if is_sheet(path) {
            self.sheets.add(path)
        } else {
            Err(Failure::in_file(
                path,
                "expected a .uc file, a folder, a usc.toml, a .usp, or a .csv, .tsv, .xlsx or .ods sheet",
            ))
        }
    }

    fn add_packages(&mut self, packages: Vec<PackageFiles>, searched: &Path, role: Role) -> Result<(), Failure> {
        if !packages.iter().any(PackageFiles::has_classes) {
            return Err(Failure::Input(format!(
                "found no .uc file in {} or any folder under it",
                absolute(searched).display()
            )));
        }
        self.packages.extend(packages.into_iter().map(|package| (package, role)));
        Ok(())
    }

    fn add_manifest(&mut self, path: &Path, role: Role) -> Result<(), Failure> {
        if !self.visited.insert(absolute(path)) {
            return Ok(());
        } else if self.depth > MAX_DEPENDENCY_DEPTH {
            return Err(Failure::Input(format!("dependencies are nested more than {MAX_DEPENDENCY_DEPTH} deep")));
        }
        let (manifest, root) = (Manifest::read(path)?, path.parent().unwrap_or(Path::new("")));
        let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
        self.dialect = self.dialect.or(manifest.dialect.as_ref().map(|dialect| dialect.0));
        let dependencies: Vec<_> = manifest.dependencies.iter().map(|folder| folder.0.under(root)).collect();
        let in_manifest = |failure| match failure {
            Failure::Input(cause) => Failure::in_file(path, cause),
            other => other,
        };
        self.depth += 1;
        dependencies.iter().try_for_each(|folder| self.add(folder, Role::Dependency)).map_err(in_manifest)?;
        self.depth -= 1;

        let mut packages = match &manifest.packages {
            Some(listed) => listed
                .iter()
                .map(|(name, folder)| listed_package(name, &folder.0.under(root)))
                .collect::<Result<_, _>>()
                .map_err(in_manifest)?,
            None => packages_in(root)?,
        };
        let mut left_out: Vec<_> = manifest.exclude.iter().map(|folder| folder.0.under(root)).collect();
        left_out.extend(dependencies.into_iter().filter(|_| manifest.packages.is_none()));
        packages
            .iter_mut()
            .for_each(|package| package.files.retain(|file| !left_out.iter().any(|folder| file.starts_with(folder))));
        self.add_packages(packages, root, role)?;
        self.apply_settings(manifest, role).map_err(|cause| Failure::in_file(path, cause))
    }

    fn apply_settings(&mut self, manifest: Manifest, role: Role) -> Result<(), usc_runtime::RegisterError> {
        self.options
            .macros
            .extend(manifest.macros.iter().filter_map(|(name, text)| Some((name.clone(), text.text()?))));
        self.options.sourceless_classes.extend(manifest.sourceless_classes);
        if role == Role::Project {
            let unwrap = |listed: Vec<Parsed<Warnings>>| listed.into_iter().map(|warnings| warnings.0);
            set_levels(&mut self.options, unwrap(manifest.allow), unwrap(manifest.deny));
        }
        manifest.constants.iter().try_for_each(|constant| self.options.constants.register(constant.kind()))
    }

    /// The packages that are the project's own, and neither built in nor dependencies.
    pub fn own_packages(&self) -> Vec<String> {
        self.packages
            .iter()
            .filter(|(package, role)| *role == Role::Project && package.has_classes())
            .map(|(package, _)| package.name.clone())
            .chain(self.sheets.files.first().map(|_| SHEETS_PACKAGE.to_owned()))
            .collect()
    }

    pub fn file_count(&self) -> usize {
        self.packages.iter().map(|(package, _)| package.files.len()).sum()
    }

    pub fn manifests(&self) -> impl Iterator<Item = &PathBuf> {
        self.visited.iter()
    }

    /// Adds a script that is not on disk yet, to the package whose folder is nearest above it.
    pub fn adopt(&mut self, file: &Path) {
        let around = self.packages.iter_mut().filter(|(package, _)| file.starts_with(&package.folder));
        match around.max_by_key(|(package, _)| package.folder.as_os_str().len()) {
            Some((package, _)) => package.files.push(file.to_owned()),
            None => self.packages.push((PackageFiles::single(file), Role::Project)),
        }
    }

    /// Where importers find their files.
    pub fn disk(&self, asked_for: &ImportedPaths) -> Disk {
        let packages = self.packages.iter().map(|(package, _)| (package.name.clone(), package.folder.clone()));
        Disk { packages: packages.chain(self.sheets.folders()).collect(), asked_for: asked_for.clone() }
    }

    /// Reads every file once, and adds the built-in packages that neither the project nor its game replaces.
    pub fn sources(
        &self,
        game: Option<&Package>,
        read_text: impl Fn(&Path) -> Result<String, Failure> + Sync,
    ) -> Result<Vec<Source>, Failure> {
        let mut seen = HashSet::new();
        let mut files = Vec::new();
        let mut packages: Vec<_> = self.packages.iter().collect();
        packages.sort_by_key(|(_, role)| *role != Role::Project);
        for (package, role) in packages {
            let folder = absolute(&package.folder.join("."));
            for file in &package.files {
                let inside = file.strip_prefix(&package.folder).unwrap_or(file);
                files.extend(seen.insert(folder.join(inside)).then_some((&package.name, inside, file, *role)));
            }
        }
        let (has_tests, has_story) = (AtomicBool::new(false), AtomicBool::new(!self.sheets.files.is_empty()));
        let read = files.into_par_iter().map(|(package, inside, file, role)| {
            let text = read_text(file)?;
            has_tests.fetch_or(mentions_tests(&text), Relaxed);
            has_story.fetch_or(mentions_story(&text), Relaxed);
            let source = Source::new(package, &inside.to_string_lossy(), &text);
            Ok::<_, Failure>(source.shown_as(&file.strip_prefix(".").unwrap_or(file).to_string_lossy()).with_role(role))
        });
        let mut sources = read.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?;
        sources.extend(self.sheets.class());
        let of_game = game.map(|game| PackageTables::of(game).own_packages()).unwrap_or_default();
        let has = |name: &str| {
            of_game.iter().any(|package| package.eq_ignore_ascii_case(name))
                || self
                    .packages
                    .iter()
                    .any(|(package, _)| package.name.eq_ignore_ascii_case(name) && package.has_classes())
        };
        let is_needed = |package: &str| match package {
            // Its functions could clash with those of a game's own `Actor`, which should not stop a game with no tests.
            "Testing" => has_tests.load(Relaxed) && (has("Engine") || !has("Core")),
            // The compiler drops it again unless an asset is imported.
            Asset::PACKAGE => true,
            "Storytelling" => has_story.load(Relaxed),
            // The built-in `Engine` is written against the built-in `Core`.
            _ => !has("Core"),
        };
        let dialect = self.options.dialect.to_string().to_lowercase();
        let built_in = usc_stdlib::SOURCES.iter().filter(|source| source.dialects.contains(&dialect.as_str()));
        let built_in = built_in.filter(|source| !has(source.package) && is_needed(source.package));
        sources.extend(
            built_in.map(|source| Source::new(source.package, source.path, source.text).with_role(Role::BuiltIn)),
        );
        Ok(sources)
    }
}

fn listed_package(name: &str, folder: &Path) -> Result<PackageFiles, Failure> {
    let package = folder.is_dir().then(|| PackageFiles::whole(name, folder)).transpose()?;
    let missing = || {
        Failure::Input(format!(
            "the package `{name}` has no .uc file; looked in {} and every folder under it",
            absolute(folder).display()
        ))
    };
    package.filter(PackageFiles::has_classes).ok_or_else(missing)
}

/// On Windows, the standard library's canonical form starts with `\\?\`, which is no path to show.
fn absolute(path: &Path) -> PathBuf {
    dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
