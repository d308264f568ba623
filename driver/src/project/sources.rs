//! Reads a project's scripts, and adds the built-in ones that it needs.

use super::Project;
use super::libraries::{Libraries, MATCH_TEST};
use crate::failure::Failure;
use crate::files::shown_path;
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use usc_compiler::{Goal, Role, Source};
use usc_format::package::PackageTables;
use usc_runtime::Asset;

/// A class gets the declarations of its registered natives with `` `include(Natives/Class.uci) ``.
const NATIVES: &str = "Natives";

pub(super) struct Script<'a> {
    package: &'a str,
    pub path: &'a Path,
    pub full_path: PathBuf,
    /// The path from the package's folder.
    inside: &'a Path,
    pub role: Role,
}

impl Project<'_> {
    /// All that the compiler is given, and the optional packages that the project asks for.
    pub(super) fn sources(
        &mut self,
        is_for_editor: bool,
        read: impl Fn(&Path) -> Result<String, Failure> + Sync,
    ) -> Result<(Vec<Source>, Libraries), Failure> {
        // The optional packages make no difference to syntax.
        let needs_libraries = self.options.goal != Goal::Syntax;
        let read_script = |script: Script| {
            let text = read(script.path)?;
            let shown = shown_path(script.path);
            let source = Source::new(script.package, &script.inside.to_string_lossy(), &text);
            let asked_for = if needs_libraries { Libraries::asked_for_by(&text) } else { Libraries::default() };
            Ok::<_, Failure>((source.shown_as(&shown).with_role(script.role), asked_for))
        };
        // All are read before any failure counts, so that the same one is reported on every run.
        let outcomes: Vec<_> = self.scripts().into_par_iter().map(read_script).collect();
        let mut sources = Vec::new();
        let mut libraries = Libraries::default();
        for outcome in outcomes {
            let (source, asked_for) = outcome?;
            sources.push(source);
            libraries = libraries.with(asked_for);
        }
        let in_source = Vec::from_iter(self.contents.packages.iter().map(|(package, _)| package.name.as_str()));
        let compiled = &self.contents.compiled;
        sources.extend(compiled.sources(
            &self.driver.files,
            (&sources, &in_source),
            is_for_editor,
            &mut self.options,
        )?);
        if let Some(class) = self.contents.sheets.class() {
            sources.push(class);
            libraries.storytelling = true;
        }
        sources.extend(self.built_in(libraries));
        sources.extend(self.natives());
        Ok((sources, libraries))
    }

    /// Each file once. One that is both the project's own and a dependency's counts as its own.
    pub(super) fn scripts(&self) -> Vec<Script<'_>> {
        let mut packages: Vec<_> = self.contents.packages.iter().collect();
        packages.sort_by_key(|(_, role)| *role != Role::Project);
        let mut seen = HashSet::new();
        let mut scripts = Vec::new();
        for (package, role) in packages {
            let folder = self.driver.files.absolute(&package.folder.join("."));
            for path in &package.files {
                let inside = path.strip_prefix(&package.folder).unwrap_or(path);
                let full_path = folder.join(inside);
                if seen.insert(full_path.clone()) {
                    scripts.push(Script { package: &package.name, path, full_path, inside, role: *role });
                }
            }
        }
        scripts
    }

    /// The built-in packages that are needed, and that neither the project nor its game replaces.
    fn built_in(&self, libraries: Libraries) -> Vec<Source> {
        let mut present =
            self.game.as_ref().map(|game| PackageTables::of(&game.package).own_packages()).unwrap_or_default();
        let with_classes = self.contents.packages.iter().filter(|(package, _)| package.has_classes());
        present.extend(with_classes.map(|(package, _)| package.name.as_str()));
        present.extend(self.contents.compiled.names());
        let has = |name: &str| present.iter().any(|package| package.eq_ignore_ascii_case(name));
        let is_needed = |package: &str| match package {
            // Its functions could clash with those of a game's own `Actor`, which should not stop a game with no tests.
            "Testing" => libraries.testing && (has("Engine") || !has("Core")),
            // The compiler drops it again unless an asset is imported.
            Asset::PACKAGE => true,
            "Storytelling" => libraries.storytelling,
            // The built-in `Engine` is written against the built-in `Core`.
            _ => !has("Core"),
        };
        // A mod has the dialect of its game, whether or not that was stated.
        let interface = self.game.as_ref().and_then(|game| PackageTables::of(&game.package).interfaces.first());
        let dialect = interface.map_or(self.options.dialect.to_string(), |it| it.dialect.clone()).to_lowercase();
        let plays_matches = libraries.matches && has("Engine") && !self.has_class(MATCH_TEST);
        let match_sources = if plays_matches { self.driver.match_sources } else { &[] };
        (usc_stdlib::SOURCES.iter().filter(|source| is_needed(source.package)))
            .chain(match_sources)
            .filter(|source| source.dialects.contains(&dialect.as_str()))
            .filter(|source| !has(source.package))
            .map(|source| Source::new(source.package, source.path, source.text).with_role(Role::BuiltIn))
            .collect()
    }

    /// Whether one of the scripts has this class's name.
    fn has_class(&self, name: &str) -> bool {
        let mut files = self.contents.packages.iter().flat_map(|(package, _)| &package.files);
        files.any(|path| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)))
    }

    /// The includes that declare the registry's natives.
    fn natives(&self) -> impl Iterator<Item = Source> {
        let registry = self.driver.registry;
        registry.classes().into_iter().map(|class| {
            Source::new(NATIVES, &format!("{class}.uci"), &registry.declarations(class)).with_role(Role::BuiltIn)
        })
    }
}
