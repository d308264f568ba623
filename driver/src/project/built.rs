//! Reads the `.usp` files of a project: one game, and any mods.

use crate::failure::Failure;
use crate::files::{FileSystem, has_extension};
use crate::limits::MAX_BUILT_BYTES;
use std::path::{Path, PathBuf};
use usc_format::package::PackageTables;
use usc_runtime::Package;

/// A game with its mods linked to it.
#[derive(Debug)]
pub struct Built {
    pub package: Package,
    /// The script packages of the mods, if there are any.
    pub mod_packages: Option<Vec<String>>,
}

/// Whether this names a built package.
pub fn is_built(path: &Path) -> bool {
    has_extension(path, "usp")
}

impl Built {
    /// The files can be in any order. Gives `None` if there are none.
    pub fn read(files: &dyn FileSystem, paths: &[PathBuf]) -> Result<Option<Built>, Failure> {
        let packages: Vec<_> =
            paths.iter().map(|path| Ok((path, read_package(files, path)?))).collect::<Result<_, Failure>>()?;
        let (mods, games): (Vec<_>, Vec<_>) = packages.into_iter().partition(|(_, package)| package.is_mod());
        let mut games = games.into_iter();
        let Some((path, game)) = games.next() else {
            let alone = "this is a mod, so its game's .usp must be given too";
            return mods.first().map_or(Ok(None), |(path, _)| Err(Failure::in_file(path, alone)));
        };
        if let Some((other, _)) = games.next() {
            let (one, other) = (path.display(), other.display());
            return Err(Failure::Usage(format!(
                "{one} and {other} are both whole programs; build a mod with --against"
            )));
        }
        if mods.is_empty() {
            return Ok(Some(Built { package: game, mod_packages: None }));
        }
        let mod_packages =
            Some(mods.iter().flat_map(|(_, it)| PackageTables::of(it).own_packages()).map(str::to_owned).collect());
        Ok(Some(Built { package: Package::link(game, mods.into_iter().map(|(_, it)| it))?, mod_packages }))
    }
}

fn read_package(files: &dyn FileSystem, path: &Path) -> Result<Package, Failure> {
    let bytes = files.read(path, MAX_BUILT_BYTES).map_err(|cause| Failure::in_file(path, cause))?;
    Package::from_bytes(&bytes).map_err(|cause| Failure::in_file(path, cause))
}
