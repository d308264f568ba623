//! Collects the files and settings of all the paths that are compiled together.

use super::built::is_built;
use super::compiled::Compiled;
use super::engine_paths::{EnginePaths, is_engine_package};
use super::layout::{PackageFiles, packages_in};
use super::levels::{Warnings, set_levels};
use super::manifest::{Manifest, Parsed, manifest_in};
use super::sheets::{SHEETS_PACKAGE, Sheets, is_sheet};
use crate::driver::Driver;
use crate::failure::Failure;
use crate::files::{FileKind, FileSystem, has_extension, shown_path};
use crate::limits::MAX_DEPENDENCY_DEPTH;
use crate::settings::SettingsPlaces;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use usc_compiler::formatter::Style;
use usc_compiler::{Dialect, Options, Role};
use usc_runtime::{ConstantKind, ScalarType};

/// The source files that the paths lead to.
#[derive(Debug, Default)]
pub struct Contents {
    pub packages: Vec<(PackageFiles, Role)>,
    /// The names of those that were found together with a `Core` or an `Engine`.
    of_game: Vec<String>,
    pub compiled: Compiled,
    pub sheets: Sheets,
    pub manifests: HashSet<PathBuf>,
    /// The paths of the dependencies, each after those that it depends on.
    pub dependencies: Vec<PathBuf>,
    /// The full paths of the `.usp` files among them.
    pub built: Vec<PathBuf>,
    /// The full paths that manifests leave out.
    pub excluded: Vec<PathBuf>,
    /// The entries of `allow-unbound`, each with its manifest.
    pub allowed_natives: Vec<(PathBuf, String)>,
    /// That of the first manifest that is no dependency's.
    pub style: Option<Style>,
}

impl Contents {
    pub fn is_empty(&self) -> bool {
        self.packages.is_empty() && self.compiled.names().next().is_none() && self.sheets.files.is_empty()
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

    /// Those among the [own packages](Self::own_packages) that are the game's.
    pub fn game_packages(&self) -> Vec<String> {
        let mut packages = self.own_packages();
        // If the mod lies among the game's packages, nothing tells them apart.
        let is_apart =
            packages.iter().any(|it| !self.of_game.contains(it)) || self.compiled.named_mods().next().is_some();
        packages.retain(|it| if is_apart { self.of_game.contains(it) } else { is_foundation(it) });
        packages
    }

    /// Where the settings of the program at these paths are.
    pub fn settings_places(&self, paths: &[PathBuf]) -> SettingsPlaces {
        let is_core = |package: &&PackageFiles| package.name.eq_ignore_ascii_case("Core") && package.has_classes();
        SettingsPlaces {
            core: self.packages.iter().map(|(package, _)| package).find(is_core).map(|core| core.folder.clone()),
            dependencies: self.dependencies.clone(),
            paths: paths.to_vec(),
            excluded: self.excluded.clone(),
        }
    }

    /// Each package's name and folder. Single files from several folders can share a name.
    pub fn folders(&self) -> impl Iterator<Item = (String, PathBuf)> {
        let packages = self.packages.iter().map(|(package, _)| (package.name.clone(), package.folder.clone()));
        packages.chain(self.sheets.folders())
    }
}

/// Whether it is a package that takes the place of a built-in one.
fn is_foundation(package: &str) -> bool {
    ["Core", "Engine"].iter().any(|name| name.eq_ignore_ascii_case(package))
}

/// `games` are those to compile against, as packages of the real engine or as sources.
pub fn gather(driver: &Driver, paths: &[PathBuf], games: &[PathBuf]) -> Result<(Contents, Options), Failure> {
    let overrides = &driver.overrides;
    let mut contents = Contents::default();
    contents.sheets.encoding = overrides.encoding.clone();
    let mut options = Options::default();
    options.constants = driver.registry.constants().clone();
    options.evaluator = Some(driver.registry.evaluator());
    options.importers = driver.importers.clone();

    let mut gatherer = Gatherer {
        files: &*driver.files,
        contents,
        options,
        depth: 0,
        dialect: None,
        engine_paths: EnginePaths::default(),
    };
    for path in paths {
        gatherer.add(path, Role::Project)?;
    }
    for game in games {
        if !gatherer.engine_paths.add_game(gatherer.files, game) {
            gatherer.add(game, Role::Dependency)?;
        }
    }
    let Gatherer { mut contents, mut options, dialect, engine_paths, .. } = gatherer;
    options.dialect = overrides.dialect.or(dialect).unwrap_or_default();
    let own = contents.own_packages();
    let compiled = Compiled::read(&*driver.files, engine_paths, &own, overrides.dialect.or(dialect), &mut options)?;
    // What a game loads is its package, whatever sources lie around.
    contents.packages.retain(|(package, _)| compiled.names().all(|name| !name.eq_ignore_ascii_case(&package.name)));
    contents.compiled = compiled;
    options.macros.extend_from_slice(&overrides.macros);
    add_range_literal(&contents, &mut options);
    set_levels(&mut options, &overrides.allow, &overrides.deny);
    Ok((contents, options))
}

/// UE2 has `rng(Min, Max)`. It needs the `Range` of a game's own `Core`, and yields to a project's kind.
fn add_range_literal(contents: &Contents, options: &mut Options) {
    let is_core = |(package, _): &(PackageFiles, Role)| package.name.eq_ignore_ascii_case("Core");
    if options.dialect == Dialect::Ue2 && contents.packages.iter().any(is_core) {
        let kind = ConstantKind::new("rng", 0x35, "Range", &[("Min", ScalarType::Float), ("Max", ScalarType::Float)]);
        _ = options.constants.register(kind.portable());
    }
}

struct Gatherer<'a> {
    files: &'a dyn FileSystem,
    contents: Contents,
    options: Options,
    /// How many manifests are being read, each for a dependency of the one before.
    depth: usize,
    /// That of the first manifest that has one.
    dialect: Option<Dialect>,
    engine_paths: EnginePaths,
}

impl Gatherer<'_> {
    fn add(&mut self, path: &Path, role: Role) -> Result<(), Failure> {
        let files = self.files;
        let kind = files.kind(path).map_err(|cause| {
            // As after completing a folder's name in PowerShell.
            let has_quote = cfg!(windows) && path.as_os_str().as_encoded_bytes().contains(&b'"');
            let hint = if has_quote { "; leave out the `\\` before the closing quote" } else { "" };
            Failure::Input(format!("cannot find {}: {}{hint}", shown_path(&files.absolute(path)), cause.kind()))
        })?;
        if kind == FileKind::Folder {
            let manifest = manifest_in(files, path);
            if files.exists(&manifest) {
                return self.add_manifest(&manifest, role);
            }
            let packages = packages_in(files, path)?;
            if !packages.iter().any(PackageFiles::has_classes) && self.engine_paths.add_folder(files, path)? {
                return Ok(());
            }
            self.add_packages(packages, path, role)
        } else if is_engine_package(path) {
            self.engine_paths.named.push(path.to_owned());
            Ok(())
        } else if is_built(path) {
            self.contents.built.push(files.absolute(path));
            Ok(())
        } else if has_extension(path, "toml") {
            self.add_manifest(path, role)
        } else if has_extension(path, "uc") {
            self.add_packages(vec![PackageFiles::single(files, path)], path, role)
        } else if is_sheet(path) {
            self.contents.sheets.add(path)
        } else {
            Err(Failure::in_file(
                path,
                "expected a .uc file, a folder, a usc.toml, a .usp, a .u, or a .csv, .tsv, .xlsx or .ods sheet",
            ))
        }
    }

    fn add_packages(&mut self, packages: Vec<PackageFiles>, searched: &Path, role: Role) -> Result<(), Failure> {
        if !packages.iter().any(PackageFiles::has_classes) {
            return Err(Failure::Input(format!(
                "found no .uc file in {} or any folder under it",
                shown_path(&self.files.absolute(searched))
            )));
        }
        if packages.iter().any(|package| is_foundation(&package.name) && package.has_classes()) {
            self.contents.of_game.extend(packages.iter().map(|package| package.name.clone()));
        }
        self.contents.packages.extend(packages.into_iter().map(|package| (package, role)));
        Ok(())
    }

    fn add_manifest(&mut self, path: &Path, role: Role) -> Result<(), Failure> {
        let files = self.files;
        if !self.contents.manifests.insert(files.absolute(path)) {
            return Ok(());
        }
        if self.depth > MAX_DEPENDENCY_DEPTH {
            return Err(Failure::Input(format!("dependencies are nested more than {MAX_DEPENDENCY_DEPTH} deep")));
        }
        let manifest = Manifest::read(files, path)?;
        let root = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let in_manifest = |failure| match failure {
            Failure::Input(cause) => Failure::in_file(path, cause),
            other => other,
        };
        self.dialect = self.dialect.or(manifest.dialect.as_ref().map(|dialect| dialect.0));

        let dependencies: Vec<_> = manifest.dependencies.iter().map(|folder| folder.0.under(files, root)).collect();
        let (first_package, first_dependency) = (self.contents.packages.len(), self.contents.dependencies.len());
        self.depth += 1;
        for folder in &dependencies {
            self.add(folder, Role::Dependency).map_err(in_manifest)?;
            self.contents.dependencies.push(folder.clone());
        }
        self.depth -= 1;

        let mut left_out: Vec<_> = manifest.exclude.iter().map(|folder| folder.0.0.under(files, root)).collect();
        self.exclude_from_dependencies(&left_out, first_package, first_dependency);
        let mut packages = match &manifest.packages {
            Some(listed) => listed
                .iter()
                .map(|(name, folder)| listed_package(files, name, &folder.get_ref().0.under(files, root)))
                .collect::<Result<_, _>>()
                .map_err(in_manifest)?,
            None => {
                left_out.extend(dependencies);
                packages_in(files, root)?
            }
        };
        for package in &mut packages {
            package.files.retain(|file| !left_out.iter().any(|folder| file.starts_with(folder)));
        }
        self.add_packages(packages, root, role)?;
        self.contents.allowed_natives.extend(manifest.allow_unbound.iter().map(|it| (path.to_owned(), it.clone())));
        self.apply_settings(manifest, role).map_err(|cause| Failure::in_file(path, cause))
    }

    /// Takes the paths out of the packages and the dependencies from these indexes on.
    fn exclude_from_dependencies(&mut self, paths: &[PathBuf], first_package: usize, first_dependency: usize) {
        let files = self.files;
        let Contents { packages, dependencies, excluded, .. } = &mut self.contents;
        // A folder that holds a whole dependency is only kept out of the project's own packages.
        let holds_dependency =
            |path: &PathBuf| dependencies[first_dependency..].iter().any(|it| files.absolute(it).starts_with(path));
        let paths = Vec::from_iter(paths.iter().map(|path| files.absolute(path)).filter(|it| !holds_dependency(it)));
        for (package, _) in packages[first_package..].iter_mut().filter(|_| !paths.is_empty()) {
            let folder = files.absolute(&package.folder.join("."));
            package.files.retain(|file| {
                let file = folder.join(file.strip_prefix(&package.folder).unwrap_or(file));
                !paths.iter().any(|path| file.starts_with(path))
            });
        }
        excluded.extend(paths);
    }

    fn apply_settings(&mut self, manifest: Manifest, role: Role) -> Result<(), usc_runtime::RegisterError> {
        let options = &mut self.options;
        options.package_order.extend(manifest.package_order());
        options.macros.extend(manifest.macros.iter().filter_map(|(name, text)| Some((name.clone(), text.text()?))));
        options.sourceless_classes.extend(manifest.sourceless_classes);
        options.engine_opcodes.extend(manifest.engine_opcodes);
        if role == Role::Project {
            self.contents.style.get_or_insert(manifest.format.style());
            let plain = |listed: &[Parsed<Warnings>]| Vec::from_iter(listed.iter().map(|warnings| warnings.0));
            set_levels(options, &plain(&manifest.allow), &plain(&manifest.deny));
        }
        for constant in &manifest.constants {
            options.constants.register(constant.0.clone())?;
        }
        Ok(())
    }
}

fn listed_package(files: &dyn FileSystem, name: &str, folder: &Path) -> Result<PackageFiles, Failure> {
    if files.is_folder(folder) {
        let package = PackageFiles::whole(files, name, folder)?;
        if package.has_classes() {
            return Ok(package);
        }
    }
    Err(Failure::Input(format!(
        "the package `{name}` has no .uc file; looked in {} and every folder under it",
        shown_path(&files.absolute(folder))
    )))
}
