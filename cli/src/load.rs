//! From the paths on a command line to a package.

use crate::args::{GlobalOptions, MessageFormat};
use crate::failure::Failure;
use crate::files::has_extension;
use crate::progress::with_bar;
use crate::project::Project;
use crate::report::Reporter;
use std::path::{Path, PathBuf};
use usc_compiler::{Goal, Options, Role, Source, compile};
use usc_runtime::{Package, Registry};

/// A class gets the declarations of its registered natives with `` `include(Natives/Class.uci) ``.
const NATIVES: &str = "Natives";

/// A compiled program, not yet verified.
pub struct Program {
    pub package: Package,
    /// With the project's own constant kinds added.
    registry: Registry,
    /// The script packages that are neither built in nor dependencies. Of a `.usp`, that is not known.
    own_packages: Option<Vec<String>>,
}

impl Program {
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

    /// Whether a script package is the user's own. In a `.usp`, any is that the standard library does not have.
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
    pub flags: &'a GlobalOptions,
    pub reporter: &'a Reporter,
}

impl Loader<'_> {
    /// Compiles the sources or reads the `.usp`, and reports any diagnostics.
    pub fn load(&self, paths: &[PathBuf]) -> Result<Program, Failure> {
        self.load_for(Goal::Build, paths)?.ok_or(Failure::Reported)
    }

    /// As [`load`](Self::load), but sources give a program only if the goal is to build one.
    pub fn load_for(&self, goal: Goal, paths: &[PathBuf]) -> Result<Option<Program>, Failure> {
        let mut options = Options::default();
        options.goal = goal;
        options.leaks_trees = goal != Goal::Build;
        options.constants = self.registry.constants().clone();
        match paths {
            [path] if has_extension(path, "usp") => {
                Ok(Some(Program { package: read_package(path)?, registry: self.registry.clone(), own_packages: None }))
            }
            _ if paths.iter().any(|path| has_extension(path, "usp")) => {
                Err(Failure::Usage("a .usp is a whole program, so it must be the only PATH".to_owned()))
            }
            _ => self.compile(Project::gather(paths, self.flags, options)?),
        }
    }

    fn compile(&self, project: Project) -> Result<Option<Program>, Failure> {
        let (mut sources, options, reporter) = (project.sources()?, &project.options, self.reporter);
        sources.extend(self.registry.classes().into_iter().map(|class| {
            Source::new(NATIVES, &format!("{class}.uci"), &self.registry.declarations(class)).with_role(Role::BuiltIn)
        }));
        let shows_progress = reporter.stream.is_terminal() && reporter.format != MessageFormat::Json;
        let compilation = if shows_progress {
            with_bar(&options.progress, || compile(sources, options))
        } else {
            compile(sources, options)
        };
        reporter.diagnostics(&compilation.diagnostics);
        if compilation.has_errors() {
            return Err(Failure::Reported);
        }
        let (own_packages, mut registry) = (Some(project.own_packages()), self.registry.clone());
        *registry.constants_mut() = project.options.constants;
        Ok(compilation.package.map(|package| Program { package, registry, own_packages }))
    }
}

fn read_package(path: &Path) -> Result<Package, Failure> {
    let bytes = std::fs::read(path).map_err(|cause| Failure::in_file(path, cause))?;
    Package::from_bytes(&bytes).map_err(|cause| Failure::in_file(path, cause))
}
