//! From the paths on a command line to a package.

use crate::args::{GlobalOptions, MessageFormat};
use crate::failure::Failure;
use crate::files::has_extension;
use crate::progress::with_bar;
use crate::project::Project;
use crate::report::Reporter;
use std::path::{Path, PathBuf};
use usc_compiler::{Goal, Options, compile};
use usc_runtime::{ConstantTable, Package};

/// A compiled program, not yet verified.
pub struct Program {
    pub package: Package,
    pub constants: ConstantTable,
    /// The script packages that are neither built in nor dependencies. Of a `.usp`, that is not known.
    own_packages: Option<Vec<String>>,
}

impl Program {
    /// Verifies the package, and binds it to the standard natives.
    pub fn bind(self) -> Result<usc_runtime::Program, Failure> {
        let mut registry = usc_stdlib::registry();
        *registry.constants_mut() = self.constants;
        Ok(usc_runtime::Program::load(self.package, &registry)?)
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

/// Compiles the sources or reads the `.usp`, and reports any diagnostics.
pub fn load(paths: &[PathBuf], flags: &GlobalOptions, reporter: &Reporter) -> Result<Program, Failure> {
    load_for(Goal::Build, paths, flags, reporter)?.ok_or(Failure::Reported)
}

/// As [`load`], but sources give a program only if the goal is to build one.
pub fn load_for(
    goal: Goal,
    paths: &[PathBuf],
    flags: &GlobalOptions,
    reporter: &Reporter,
) -> Result<Option<Program>, Failure> {
    let mut options = Options::default();
    options.goal = goal;
    options.leaks_trees = goal != Goal::Build;
    usc_stdlib::register_constants(&mut options.constants).map_err(|cause| Failure::Input(cause.to_string()))?;
    match paths {
        [path] if has_extension(path, "usp") => {
            Ok(Some(Program { package: read_package(path)?, constants: options.constants, own_packages: None }))
        }
        _ if paths.iter().any(|path| has_extension(path, "usp")) => {
            Err(Failure::Usage("a .usp is a whole program, so it must be the only PATH".to_owned()))
        }
        _ => compile_project(Project::gather(paths, flags, options)?, reporter),
    }
}

fn read_package(path: &Path) -> Result<Package, Failure> {
    let bytes = std::fs::read(path).map_err(|cause| Failure::in_file(path, cause))?;
    Package::from_bytes(&bytes).map_err(|cause| Failure::in_file(path, cause))
}

fn compile_project(project: Project, reporter: &Reporter) -> Result<Option<Program>, Failure> {
    let (sources, options) = (project.sources()?, &project.options);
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
    let own_packages = Some(project.own_packages());
    Ok(compilation.package.map(|package| Program { package, constants: project.options.constants, own_packages }))
}
