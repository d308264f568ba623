//! From paths to sources and options, and from those to a package.

#[cfg(feature = "unreal")]
mod asset_folders;
mod built;
#[cfg_attr(not(feature = "unreal"), path = "not_compiled.rs")]
mod compiled;
mod discovery;
mod engine_paths;
mod formatting;
mod gather;
mod imported;
mod init;
mod layout;
mod levels;
mod libraries;
#[cfg(feature = "unreal")]
mod make;
mod manifest;
mod sheets;
mod sources;

pub use built::is_built;
pub use discovery::{folder_of, manifest_of};
pub use engine_paths::is_engine_package;
pub use formatting::Formatted;
pub use imported::{ImportedPaths, PackageFolders};
pub use init::new_manifest;
pub use layout::is_script;
pub use levels::{Warnings, set_levels};
pub use libraries::Libraries;
pub use manifest::{MANIFEST, check_macro_name, manifest_in};
pub use sheets::SHEETS_PACKAGE;

use crate::driver::Driver;
use crate::failure::Failure;
use crate::files::read_source;
use crate::program::Program;
use built::Built;
use gather::Contents;
use layout::PackageFiles;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use usc_compiler::editor::Analysis;
use usc_compiler::{Diagnostic, Goal, Options, Role, compile, compile_mod};
use usc_format::package::PackageTables;
use usc_runtime::Package;

/// A program whose files are found, and whose scripts are not yet read.
///
/// The methods that compile it add its errors and warnings to `diagnostics`, and after an error give [`Failure::Reported`].
#[derive(Debug)]
pub struct Project<'a> {
    driver: &'a Driver<'a>,
    paths: Vec<PathBuf>,
    contents: Contents,
    options: Options,
    /// The `.usp` files, linked.
    game: Option<Built>,
    /// Whether the game was given to build against, and so is no part of what is built.
    builds_mod: bool,
}

impl<'a> Project<'a> {
    pub(crate) fn open(driver: &'a Driver, paths: &[PathBuf], against: &[PathBuf]) -> Result<Project<'a>, Failure> {
        let (mut built, sources): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| is_built(path));
        let (built_games, games): (Vec<_>, Vec<_>) = against.iter().cloned().partition(|path| is_built(path));
        let (contents, options) = gather::gather(driver, &sources, &games)?;
        let mut builds_mod = !built_games.is_empty();
        built.extend(built_games);
        for dependency in &contents.built {
            if built.iter().all(|path| driver.files.absolute(path) != *dependency) {
                built.push(dependency.clone());
                builds_mod = true;
            }
        }
        let game = Built::read(&*driver.files, &built)?;
        Ok(Project { driver, paths: paths.to_vec(), contents, options, game, builds_mod })
    }

    /// The compiler's options, as the manifests and the driver's overrides have set them.
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }

    /// How many scripts and includes it has.
    pub fn file_count(&self) -> usize {
        self.contents.packages.iter().map(|(package, _)| package.files.len()).sum()
    }

    /// Whether some or all of it comes from `.usp` or `.u` files.
    pub fn has_built_game(&self) -> bool {
        self.game.is_some() || self.contents.compiled.names().next().is_some()
    }

    /// The script packages of a game that was given as a path, and not as a dependency: those that one path holds
    /// together with a `Core` or an `Engine`. If that would be all, it is only those two.
    pub fn game_packages(&self) -> Vec<String> {
        self.contents.game_packages()
    }

    /// How its classes are formatted.
    #[doc(hidden)]
    pub fn style(&self) -> usc_compiler::formatter::Style {
        self.contents.style.unwrap_or_default()
    }

    /// The full paths of the manifests that were read.
    pub fn manifests(&self) -> impl Iterator<Item = &Path> {
        self.contents.manifests.iter().map(PathBuf::as_path)
    }

    /// The full paths of the `.usp` files that those manifests depend on.
    #[doc(hidden)]
    pub fn built_dependencies(&self) -> &[PathBuf] {
        &self.contents.built
    }

    /// The folders of its script packages.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.contents.folders().map(|(_, folder)| folder)
    }

    /// Adds a script that is not saved yet, to the package whose folder is nearest above it.
    pub fn adopt(&mut self, file: &Path) {
        let packages = &mut self.contents.packages;
        let around = packages.iter_mut().filter(|(package, _)| file.starts_with(&package.folder));
        match around.max_by_key(|(package, _)| package.folder.as_os_str().len()) {
            Some((package, _)) => package.files.push(file.to_owned()),
            None => packages.push((PackageFiles::single(&*self.driver.files, file), Role::Project)),
        }
    }

    /// Finds every error. With no sources, it verifies the `.usp` files.
    pub fn check(self, diagnostics: &mut Vec<Diagnostic>) -> Result<(), Failure> {
        self.check_for(Goal::Check, diagnostics)
    }

    /// As [`check`](Self::check), but only parses each script, which needs none of the classes that it uses.
    pub fn check_syntax(self, diagnostics: &mut Vec<Diagnostic>) -> Result<(), Failure> {
        self.check_for(Goal::Syntax, diagnostics)
    }

    /// Compiles the sources, and links them with the `.usp` files.
    pub fn compile(mut self, diagnostics: &mut Vec<Diagnostic>) -> Result<Program, Failure> {
        if let Some(program) = self.take_if_only_built() {
            return Ok(program);
        }
        let package = self.run_compiler(Goal::Build, diagnostics)?.ok_or(Failure::Reported)?;
        self.link(package)
    }

    /// The bytes of a verified `.usp`. It is a whole program, or just the sources if they were opened against a game.
    pub fn build(mut self, diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<u8>, Failure> {
        self.options.embeds_interface = true;
        if !self.builds_mod {
            return Ok(self.compile(diagnostics)?.bind_all()?.package().to_bytes());
        }
        let package = self.run_compiler(Goal::Build, diagnostics)?.ok_or(Failure::Reported)?;
        let bytes = package.to_bytes();
        self.link(package)?.bind_all()?;
        Ok(bytes)
    }

    /// Compiles for an editor, where `open_text` gives the text of each file that is open in it.
    ///
    /// After an edit for which the libraries do not [suffice](Libraries::suffice_for), the project must be opened again.
    pub fn analyse(
        mut self,
        open_text: impl Fn(&Path) -> Option<String> + Sync,
    ) -> Result<(Analysis, Libraries), Failure> {
        self.give_files_to_importers();
        let files = &*self.driver.files;
        let (sources, libraries) =
            self.sources(true, |file| open_text(file).map_or_else(|| read_source(files, file), Ok))?;
        let game = self.game.as_ref().map(|game| &game.package);
        match Analysis::new(sources, game, self.options) {
            Ok(analysis) => Ok((analysis, libraries)),
            Err(errors) => Err(Failure::Input(Vec::from_iter(errors.iter().map(Diagnostic::message)).join("; "))),
        }
    }

    fn check_for(mut self, goal: Goal, diagnostics: &mut Vec<Diagnostic>) -> Result<(), Failure> {
        match self.take_if_only_built() {
            Some(program) => program.bind_all().map(drop),
            None => self.run_compiler(goal, diagnostics).map(drop),
        }
    }

    /// The program, if it has no sources.
    fn take_if_only_built(&mut self) -> Option<Program> {
        let Built { package, mod_packages } = self.game.take_if(|_| self.contents.is_empty())?;
        Some(Program {
            package,
            registry: self.driver.registry.clone(),
            is_modded: mod_packages.is_some(),
            own_packages: mod_packages,
            game_packages: Vec::new(),
            allowed_natives: Vec::new(),
            folders: Vec::new(),
            settings: self.contents.settings_places(&self.paths),
            files: self.driver.files.clone(),
            measured: Vec::new(),
        })
    }

    fn give_files_to_importers(&mut self) {
        self.options.files = Some(Arc::new(PackageFolders::new(self.driver, self.contents.folders())));
    }

    /// There is a package only if the goal is to build one. With a game, it is a mod that is not yet linked.
    fn run_compiler(&mut self, goal: Goal, diagnostics: &mut Vec<Diagnostic>) -> Result<Option<Package>, Failure> {
        self.check_dialect_of_game()?;
        self.options.goal = goal;
        self.give_files_to_importers();
        let files = &*self.driver.files;
        let (sources, _) = self.sources(false, |file| read_source(files, file))?;
        let compilation = match &self.game {
            Some(game) => compile_mod(sources, &game.package, &self.options),
            None => compile(sources, &self.options),
        };
        let has_errors = compilation.has_errors();
        diagnostics.extend(compilation.diagnostics);
        if has_errors { Err(Failure::Reported) } else { Ok(compilation.package) }
    }

    fn check_dialect_of_game(&self) -> Result<(), Failure> {
        if let Some(wanted) = self.driver.overrides.dialect
            && let Some(game) = &self.game
            && let Some(interface) = PackageTables::of(&game.package).interfaces.first()
            && wanted.to_string() != interface.dialect
        {
            let dialect = &interface.dialect;
            return Err(Failure::Usage(format!("the game is {dialect}, so a mod of it cannot be {wanted}")));
        }
        Ok(())
    }

    fn link(self, compiled: Package) -> Result<Program, Failure> {
        let mut registry = self.driver.registry.clone();
        *registry.constants_mut() = self.options.constants;
        Ok(Program {
            is_modded: self.game.is_some(),
            package: match self.game {
                Some(game) => Package::link(game.package, [compiled])?,
                None => compiled,
            },
            registry,
            own_packages: Some(
                self.contents.own_packages().into_iter().chain(self.contents.compiled.named_mods()).collect(),
            ),
            settings: self.contents.settings_places(&self.paths),
            game_packages: self.contents.game_packages(),
            folders: self.contents.folders().collect(),
            allowed_natives: self.contents.allowed_natives,
            files: self.driver.files.clone(),
            measured: Vec::new(),
        })
    }
}
