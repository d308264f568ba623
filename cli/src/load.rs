//! From the paths on a command line to a package.

use crate::args::{GlobalOptions, MessageFormat};
use crate::built::{Built, is_built};
use crate::failure::Failure;
use crate::files::read_source;
use crate::huge_pages::prefer_huge_pages;
use crate::progress::with_bar;
use crate::project::{ImportedPaths, Project};
use crate::report::Reporter;
use crate::threads::{self, FILES_FOR_ONE_THREAD};
use std::path::PathBuf;
use std::sync::Arc;
use usc_compiler::import::ImporterTable;
use usc_compiler::{Goal, Options, Role, Source, compile, compile_mod};
use usc_format::package::PackageTables;
use usc_runtime::{Package, Registry};

/// A class gets the declarations of its registered natives with `` `include(Natives/Class.uci) ``.
const NATIVES: &str = "Natives";

/// With fewer, clearing huge pages takes longer than the page faults that they save.
const FILES_FOR_HUGE_PAGES: usize = 500;

/// A compiled program, not yet verified.
pub struct Program {
    pub package: Package,
    /// With the project's own constant kinds added.
    registry: Registry,
    /// The script packages that are neither built in nor dependencies. Of a game's `.usp`, that is not known.
    own_packages: Option<Vec<String>>,
    /// Whether the user's own packages are mods of a built game.
    pub is_modded: bool,
}

impl Program {
    fn linked_to(self, game: Package) -> Result<Program, Failure> {
        Ok(Program { package: Package::link(game, [self.package])?, is_modded: true, ..self })
    }

    /// Verifies the package, and binds it to the host's natives.
    pub fn bind(self) -> Result<usc_runtime::Program, Failure> {
        Ok(usc_runtime::Program::load(self.package, &self.registry)?)
    }

    /// As [`bind`](Self::bind), and makes sure that every function can run.
    pub fn bind_all(self) -> Result<usc_runtime::Program, Failure> {
        let program = self.bind()?;
        program.prepare_all()?;
        Ok(program)
    }

    /// Whether a script package is the user's own. In a game's `.usp`, any is that the standard library does not have.
    pub fn is_own(&self, package: &str) -> bool {
        match &self.own_packages {
            Some(own) => own.iter().any(|name| name.eq_ignore_ascii_case(package)),
            None => !usc_stdlib::SOURCES.iter().any(|source| source.package.eq_ignore_ascii_case(package)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Loader<'a> {
    pub registry: &'a Registry,
    pub importers: &'a ImporterTable,
    pub imported: &'a ImportedPaths,
    pub flags: &'a GlobalOptions,
    pub reporter: &'a Reporter,
    /// Whether the process goes on to compile again, and so must free what it used.
    pub is_repeated: bool,
    /// Whether the process is there for this command alone.
    pub owns_process: bool,
}

impl Loader<'_> {
    /// Compiles the sources, reads the `.usp` files, links them all, and reports any diagnostics.
    pub fn load(&self, paths: &[PathBuf]) -> Result<Program, Failure> {
        self.load_for(Goal::Build, paths, &[])?.ok_or(Failure::Reported)
    }

    /// As [`load`](Self::load), but sources give a program only if the goal is to build one.
    pub fn load_for(&self, goal: Goal, paths: &[PathBuf], against: &[PathBuf]) -> Result<Option<Program>, Failure> {
        let mut options = self.options();
        options.goal = goal;
        options.leaks_trees = goal != Goal::Build && !self.is_repeated;
        self.assemble(paths, against, options)
    }

    /// The bytes of a verified package: a mod if there is something to build against, and otherwise a whole program.
    pub fn build(&self, paths: &[PathBuf], against: &[PathBuf]) -> Result<Vec<u8>, Failure> {
        let mut options = self.options();
        options.embeds_interface = true;
        let Some(game) = Built::read(against)? else {
            let program = self.assemble(paths, &[], options)?.ok_or(Failure::Reported)?;
            return Ok(program.bind_all()?.package().to_bytes());
        };
        if paths.iter().any(|path| is_built(path)) {
            return Err(Failure::Usage("a mod is built from sources, so give each .usp after an --against".to_owned()));
        }
        let compiled = self.compile(paths, Some(&game.package), options)?.ok_or(Failure::Reported)?;
        let bytes = compiled.package.to_bytes();
        compiled.linked_to(game.package)?.bind_all()?;
        Ok(bytes)
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.constants = self.registry.constants().clone();
        options.importers = self.importers.clone();
        options
    }

    /// The includes that declare the registry's natives.
    pub fn natives(&self) -> impl Iterator<Item = Source> {
        self.registry.classes().into_iter().map(|class| {
            Source::new(NATIVES, &format!("{class}.uci"), &self.registry.declarations(class)).with_role(Role::BuiltIn)
        })
    }

    fn assemble(&self, paths: &[PathBuf], against: &[PathBuf], options: Options) -> Result<Option<Program>, Failure> {
        let (mut files, sources): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| is_built(path));
        files.extend_from_slice(against);
        match Built::read(&files)? {
            None => self.compile(&sources, None, options),
            Some(Built { package, mod_packages }) if sources.is_empty() => {
                let (registry, is_modded) = (self.registry.clone(), mod_packages.is_some());
                Ok(Some(Program { package, registry, own_packages: mod_packages, is_modded }))
            }
            Some(Built { package, .. }) => {
                self.compile(&sources, Some(&package), options)?.map(|compiled| compiled.linked_to(package)).transpose()
            }
        }
    }

    /// With a game, the result is a mod that is not yet linked.
    fn compile(&self, paths: &[PathBuf], game: Option<&Package>, options: Options) -> Result<Option<Program>, Failure> {
        let mut project = Project::gather(paths, self.flags, options)?;
        project.options.files = Some(Arc::new(project.disk(self.imported)));
        if let (Some(wanted), Some(interface)) =
            (self.flags.dialect, game.and_then(|game| PackageTables::of(game).interfaces.first()))
            && wanted.to_string() != interface.dialect
        {
            return Err(Failure::Usage(format!(
                "the game is {}, so a mod of it cannot be {wanted}",
                interface.dialect
            )));
        }
        let is_only_compilation = self.owns_process && !self.is_repeated;
        if is_only_compilation && project.file_count() >= FILES_FOR_HUGE_PAGES {
            prefer_huge_pages();
        }
        if is_only_compilation && game.is_none() && project.file_count() <= FILES_FOR_ONE_THREAD {
            threads::use_one();
            project.options.leaks_trees = true;
        } else if self.owns_process {
            threads::use_several();
        }
        let (mut sources, options, reporter) = (project.sources(game, read_source)?, &project.options, self.reporter);
        sources.extend(self.natives());
        let shows_progress = reporter.stream.is_terminal() && reporter.format != MessageFormat::Json;
        let work = || match game {
            Some(game) => compile_mod(sources, game, options),
            None => compile(sources, options),
        };
        let compilation = if shows_progress { with_bar(&options.progress, work) } else { work() };
        reporter.diagnostics(&compilation.diagnostics);
        if compilation.has_errors() {
            return Err(Failure::Reported);
        }
        let (own_packages, mut registry) = (Some(project.own_packages()), self.registry.clone());
        *registry.constants_mut() = project.options.constants;
        Ok(compilation.package.map(|package| Program { package, registry, own_packages, is_modded: false }))
    }
}
