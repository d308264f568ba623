//! Reads a game's own packages, and picks those that a program needs.

use super::asset_folders::AssetFolders;
use super::engine_paths::EnginePaths;
use crate::failure::Failure;
use crate::files::{FileSystem, has_extension, shown_path};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use usc_compiler::unreal::{self, Game, Mention, dialect_of};
use usc_compiler::{Dialect, Goal, Options, Source};
use usc_unreal::{Library, MAX_PACKAGE_BYTES, Name, PackageFile, Reference};

/// The packages that take the place of the built-in ones, and that a program always has.
const FOUNDATIONS: [&str; 2] = ["Core", "Engine"];

/// The `.u` files of a program, with their tables read.
#[derive(Debug, Default)]
pub struct Compiled {
    packages: Vec<Package>,
    paths: EnginePaths,
    pub is_64_bit: bool,
}

#[derive(Debug)]
struct Package {
    path: PathBuf,
    file: Arc<PackageFile>,
    /// Whether it was named by itself, and not by its folder.
    is_named: bool,
}

pub fn read_package(files: &dyn FileSystem, path: &Path) -> Result<PackageFile, Failure> {
    let bytes = files.read(path, MAX_PACKAGE_BYTES).map_err(|cause| Failure::in_file(path, cause))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    PackageFile::parse(&name, bytes).map_err(|cause| Failure::in_file(path, cause))
}

impl Compiled {
    /// Sets the dialect, which must be the `stated` one if there is one. The files of `own` packages are older builds.
    pub fn read(
        files: &dyn FileSystem,
        paths: EnginePaths,
        own: &[String],
        stated: Option<Dialect>,
        options: &mut Options,
    ) -> Result<Compiled, Failure> {
        let mut taken = Vec::from_iter(own.iter().map(|name| name.to_ascii_lowercase()));
        let mut wanted = Vec::new();
        for (path, is_named) in
            paths.named.iter().map(|it| (it, true)).chain(paths.in_folders.iter().map(|it| (it, false)))
        {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
            if has_extension(path, "u") && !taken.contains(&name) {
                taken.push(name);
                wanted.push((path, is_named));
            }
        }
        // Even an empty parallel loop starts the threads, before the caller has said how many it wants.
        let read_all = || Vec::from_par_iter(wanted.par_iter().map(|(path, _)| read_package(files, path)));
        let read = if wanted.is_empty() { Vec::new() } else { read_all() };
        let mut read = read.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut dialect = stated;
        for ((path, _), file) in wanted.iter().zip(&read) {
            let own = dialect_of(file.version.engine);
            let program = *dialect.get_or_insert(own);
            if unreal::engine_of(program) != file.version.engine {
                return Err(Failure::in_file(
                    path,
                    format!("this is a package of {own}, and the rest of the program is {program}"),
                ));
            }
        }
        options.dialect = dialect.unwrap_or(options.dialect);
        if !read.is_empty() {
            let added = unreal::added_opcodes(options).map_err(Failure::Input)?;
            for file in &mut read {
                file.added_opcodes = added.clone();
            }
        }
        let package = |((path, is_named), file): ((&PathBuf, bool), _)| Package {
            path: path.clone(),
            file: Arc::new(file),
            is_named,
        };
        let packages = Vec::from_iter(wanted.into_iter().zip(read).map(package));
        // A 64-bit game keeps its programs beside the packages that all platforms share.
        let core = packages.iter().find(|package| package.file.name.is("Core"));
        let game_folder = core.and_then(|core| Some(files.absolute(&core.path).parent()?.parent()?.to_owned()));
        let is_64_bit =
            game_folder.is_some_and(|folder| files.is_folder(&files.entry_named(&folder, "System64".as_ref())));
        Ok(Compiled { packages, paths, is_64_bit })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.packages.iter().map(|package| &*package.file.name)
    }

    /// Those that were named by themselves, other than a game's foundations.
    pub fn named_mods(&self) -> impl Iterator<Item = String> {
        let is_mod = |package: &&Package| package.is_named && !FOUNDATIONS.iter().any(|it| package.file.name.is(it));
        self.packages.iter().filter(is_mod).map(|package| package.file.name.to_string())
    }

    /// Leaves out an older build.
    pub fn forget(&mut self, name: &str) {
        self.packages.retain(|package| !package.file.name.is(name));
    }

    /// The classes that the `written` sources, of the packages `in_source`, need. An editor offers all that there are.
    pub fn sources(
        &self,
        files: &Arc<dyn FileSystem>,
        (written, in_source): (&[Source], &[&str]),
        is_for_editor: bool,
        options: &mut Options,
    ) -> Result<Vec<Source>, Failure> {
        if self.paths.is_empty() || options.goal == Goal::Syntax {
            return Ok(Vec::new());
        }
        let library = self.needed(written, in_source, is_for_editor)?;
        let detail = if options.goal == Goal::Build || is_for_editor {
            unreal::Detail::Bodies
        } else {
            unreal::Detail::Declarations
        };
        let needed = Vec::from_iter(self.packages.iter().filter(|package| library.file(&package.file.name).is_some()));
        let sources = Vec::from_par_iter(needed.par_iter().map(|Package { path, file, .. }| {
            let shown = shown_path(path);
            Game::sources(file, &shown, detail).map_err(|cause| Failure::in_file(path, cause))
        }));
        let asset_files = Box::new(AssetFolders::new(files.clone(), &self.paths));
        let game = Game { library, asset_files: Some(asset_files), is_64_bit: self.is_64_bit };
        options
            .sourceless_classes
            .extend(game.sourceless_classes().map(|class| (class.to_string(), "Object".to_owned())));
        options.game = Some(Arc::new(game));
        Ok(sources.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn needed(&self, written: &[Source], in_source: &[&str], wants_all: bool) -> Result<Library, Failure> {
        let mentioned = Game::mentioned(self.packages.iter().map(|package| &*package.file), written);
        let mut library = Library::default();
        for name in FOUNDATIONS {
            self.add(&name.into(), in_source, &mut library)?;
        }
        let mention = |package: &Package| mentioned.iter().find(|(name, _)| *name == package.file.name).map(|it| it.1);
        // One that builds on the sources shares a word with them by chance.
        let is_needed = |package: &Package| {
            let is_in_source = |import: &Reference| in_source.iter().any(|name| import.package_name().is(name));
            mention(package) == Some(Mention::InCode) && !package.file.imports.iter().any(is_in_source)
        };
        for package in self.packages.iter().filter(|it| it.is_named || is_needed(it)) {
            self.add(&package.file.name, in_source, &mut library)?;
        }
        // These are passed over if they are not whole.
        let has_own = !written.is_empty() || self.named_mods().next().is_some();
        for package in self.packages.iter().filter(|it| wants_all || !has_own || mention(it).is_some()) {
            let mut larger = library.clone();
            if self.add(&package.file.name, in_source, &mut larger).is_ok() {
                library = larger;
            }
        }
        Ok(library)
    }

    /// With all the packages whose classes it uses.
    fn add(&self, name: &Name, in_source: &[&str], library: &mut Library) -> Result<(), Failure> {
        let find = |name: &Name| self.packages.iter().find(|package| package.file.name == *name);
        let mut waiting = Vec::from_iter(find(name));
        while let Some(package) = waiting.pop() {
            if library.file(&package.file.name).is_some() {
                continue;
            }
            library.add(package.file.clone());
            for class in package.file.imports.iter().filter(|import| import.is_core("Class")) {
                let name = class.package_name();
                let other = find(name);
                if other.is_none() && !FOUNDATIONS.iter().chain(in_source).any(|present| name.is(present)) {
                    return Err(Failure::in_file(
                        &package.path,
                        format!("this needs the package `{name}`, which is not given"),
                    ));
                }
                waiting.extend(other);
            }
        }
        Ok(())
    }
}
