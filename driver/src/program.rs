//! A compiled program, and which of its packages are the user's.

use crate::failure::Failure;
use crate::files::FileSystem;
use crate::settings::SettingsPlaces;
use std::path::PathBuf;
use std::sync::Arc;
use usc_format::package::PackageTables;
use usc_runtime::{Package, Registry};

/// A whole program that is compiled and linked, but not yet verified.
#[derive(Debug)]
pub struct Program {
    pub(crate) package: Package,
    /// With the project's own constant kinds added.
    pub(crate) registry: Registry,
    /// The script packages that are neither built in nor dependencies. Of a game's `.usp`, that is not known.
    pub(crate) own_packages: Option<Vec<String>>,
    /// As [`Project::game_packages`](crate::Project::game_packages).
    pub(crate) game_packages: Vec<String>,
    /// Whether the user's own packages are mods of a built game.
    pub(crate) is_modded: bool,
    /// The entries of `allow-unbound`, each with its manifest.
    pub(crate) allowed_natives: Vec<(PathBuf, String)>,
    pub(crate) settings: SettingsPlaces,
    pub(crate) files: Arc<dyn FileSystem>,
    /// The name and the folder of each script package that has sources.
    pub(crate) folders: Vec<(String, PathBuf)>,
    /// The script packages whose coverage is measured.
    pub(crate) measured: Vec<String>,
}

impl Program {
    /// Has its session count what runs of these script packages, or if none is named, of
    /// [the user's](crate::Session::mod_packages). [`Session::coverage`](crate::Session::coverage) gives the counts.
    pub fn measure_coverage(&mut self, packages: &[String]) {
        self.measured = if packages.is_empty() { self.mod_packages() } else { packages.to_vec() };
    }

    /// Verifies the package, and binds it to the host's natives.
    pub fn bind(mut self) -> Result<usc_runtime::Program, Failure> {
        crate::commands::add_stand_ins(PackageTables::of(&self.package), &mut self.registry);
        Ok(usc_runtime::Program::load_measured(self.package, &self.registry, &self.measured)?)
    }

    /// As [`bind`](Self::bind), and makes sure that every function can run.
    pub(crate) fn bind_all(self) -> Result<usc_runtime::Program, Failure> {
        let program = self.bind()?;
        program.check_all()?;
        Ok(program)
    }

    /// Lists the user's own classes and their bytecode, or else `all`, with the standard library and the dependencies.
    pub fn dump(&self, all: bool) -> Result<String, Failure> {
        Ok(usc_format::dump::dump(self.package.clone(), |package| all || self.is_own(package))?)
    }

    /// As [`dump`](Self::dump) of the user's own classes, with each instruction apart.
    #[doc(hidden)]
    pub fn dump_parts(&self) -> Result<Vec<usc_format::dump::Part>, Failure> {
        Ok(usc_format::dump::parts(self.package.clone(), |package| self.is_own(package))?)
    }

    /// The packages that the user works on: their own, less the game that they named beside those.
    pub(crate) fn mod_packages(&self) -> Vec<String> {
        let mut own = PackageTables::of(&self.package).script_packages(|_| true);
        let is_of_game = |package: &str| self.game_packages.iter().any(|it| it.eq_ignore_ascii_case(package));
        own.retain(|package| self.is_own(package) && !is_of_game(package));
        own.into_iter().map(str::to_owned).collect()
    }

    /// Whether a script package is the user's own. In a game's `.usp`, any is that the standard library does not have.
    pub(crate) fn is_own(&self, package: &str) -> bool {
        match &self.own_packages {
            Some(own) => own.iter().any(|name| name.eq_ignore_ascii_case(package)),
            None => !usc_stdlib::SOURCES.iter().any(|source| source.package.eq_ignore_ascii_case(package)),
        }
    }
}
