//! Has the driver compile the paths on a command line, and shows its progress and its diagnostics.

use crate::args::MessageFormat;
use crate::progress::with_bar;
use crate::report::Reporter;
use crate::threads::{self, FILES_FOR_ONE_THREAD};
use std::path::PathBuf;
use usc_compiler::{Diagnostic, Severity};
use usc_driver::layout::is_built;
use usc_driver::{Driver, Failure, Program, Project};

#[derive(Clone, Copy)]
pub struct Loader<'a> {
    pub driver: &'a Driver<'a>,
    pub reporter: &'a Reporter,
    /// Whether the process goes on to compile again, and so must free what it used.
    pub is_repeated: bool,
    /// Whether the process is there for this command alone.
    pub owns_process: bool,
}

impl<'a> Loader<'a> {
    pub fn load(&self, paths: &[PathBuf]) -> Result<Program, Failure> {
        self.compile(self.driver.open(paths, &[])?, Project::compile)
    }

    /// As `load`, and only counts the warnings that are not in the `own` packages, or if none is named, in the game.
    pub fn load_mod(&self, paths: &[PathBuf], own: &[String]) -> Result<Program, Failure> {
        let project = self.driver.open(paths, &[])?;
        let game = project.game_packages();
        let lists = |list: &[String], package: &str| list.iter().any(|it| it.eq_ignore_ascii_case(package));
        let is_other = |package: &str| if own.is_empty() { lists(&game, package) } else { !lists(own, package) };
        let mut hidden = 0;
        let outcome = self.compile(project, |project, diagnostics| {
            let outcome = project.compile(diagnostics);
            let is_hidden = |it: &mut Diagnostic| {
                it.severity() == Severity::Warning && it.location().is_some_and(|place| is_other(place.package()))
            };
            hidden = diagnostics.extract_if(.., is_hidden).count();
            outcome
        });
        if hidden > 0 && self.reporter.format == MessageFormat::Human {
            let warnings = if hidden == 1 { "warning" } else { "warnings" };
            self.reporter.note(&format!("other packages have {hidden} {warnings}, which `usc check` shows"));
        }
        outcome
    }

    pub fn check(&self, paths: &[PathBuf], against: &[PathBuf], is_syntax_only: bool) -> Result<(), Failure> {
        let mut project = self.driver.open(paths, against)?;
        project.options_mut().leaks_trees = self.owns_process && !self.is_repeated;
        self.compile(project, if is_syntax_only { Project::check_syntax } else { Project::check })
    }

    pub fn build(&self, paths: &[PathBuf], against: &[PathBuf]) -> Result<Vec<u8>, Failure> {
        if !against.is_empty() && paths.iter().any(|path| is_built(path)) {
            return Err(Failure::Usage("a mod is built from sources, so give each .usp after an --against".to_owned()));
        }
        self.compile(self.driver.open(paths, against)?, Project::build)
    }

    #[cfg(feature = "unreal")]
    pub fn make(
        &self,
        paths: &[PathBuf],
        against: &[PathBuf],
        output: &std::path::Path,
        is_64_bit: Option<bool>,
    ) -> Result<Vec<u8>, Failure> {
        if is_built(output) {
            return Err(Failure::Usage("`usc make` writes a .u file; for a .usp, use `usc build`".to_owned()));
        }
        let name = output.file_stem().unwrap_or_default().to_string_lossy();
        self.compile(self.driver.open(paths, against)?, |project, diagnostics| {
            project.make(&name, is_64_bit, diagnostics)
        })
    }

    fn compile<T>(
        &self,
        mut project: Project<'a>,
        work: impl FnOnce(Project<'a>, &mut Vec<Diagnostic>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        if self.owns_process {
            self.fit_process_to(&mut project);
        }
        let mut diagnostics = Vec::new();
        let outcome = if self.reporter.stream.is_terminal() && self.reporter.format != MessageFormat::Json {
            let progress = project.options_mut().progress.clone();
            with_bar(&progress, || work(project, &mut diagnostics))
        } else {
            work(project, &mut diagnostics)
        };
        self.reporter.diagnostics(&diagnostics);
        outcome
    }

    fn fit_process_to(&self, project: &mut Project) {
        if !self.is_repeated && !project.has_built_game() && project.file_count() <= FILES_FOR_ONE_THREAD {
            threads::use_one();
            project.options_mut().leaks_trees = true;
        } else {
            threads::use_several();
        }
    }
}

/// Whether the paths are the real engine's packages, with at most the manifest that describes that engine.
#[cfg(feature = "unreal")]
pub fn are_engine_packages(paths: &[PathBuf]) -> bool {
    use usc_driver::layout::{has_extension, is_engine_package};
    paths.iter().any(|path| is_engine_package(path))
        && paths.iter().all(|it| is_engine_package(it) || has_extension(it, "toml"))
}
