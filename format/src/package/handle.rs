//! A package as a game sees it, and the ways between that and its tables.

use super::{PackageTables, migration};
use crate::asset::Assets;
use crate::container::PACKAGE;
use crate::error::{FormatError, LoadError};
use crate::link::link;
use crate::wire::Wire;

/// Compiled classes with their bytecode. Nothing in it is trusted until it is loaded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Package(PackageTables);

impl Package {
    /// The bytes of a `.usp` file. Equal packages give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Reads a `.usp` file, and checks its version, length and checksum.
    pub fn from_bytes(file: &[u8]) -> Result<Package, FormatError> {
        let (version, contents) = PACKAGE.open(file)?;
        let contents = migration::to_current(version, contents).map_err(|cause| PACKAGE.damaged(cause))?;
        let mut input = &*contents;
        let tables = PackageTables::get(&mut input).map_err(|cause| PACKAGE.damaged(cause))?;
        if input.is_empty() { Ok(Package(tables)) } else { Err(PACKAGE.damaged("bytes follow its last table")) }
    }

    /// What was imported at compile time.
    pub fn assets(&self) -> &Assets {
        &self.0.assets
    }

    /// Whether this is a mod, which cannot run until [`link`](Self::link) joins it to its game.
    pub fn is_mod(&self) -> bool {
        self.0.is_mod()
    }

    /// Joins mods to their game, and gives one ordinary package for `Program::load`.
    ///
    /// A mod finds what it uses by name, so the game may be another version than the one that it was built against.
    /// The order of the mods does not matter. They need not be trusted: none can replace anything of the game or of
    /// another mod, and loading verifies the result.
    ///
    /// The error lists, for every mod, all that it uses and that is gone or has changed.
    ///
    /// ```
    /// use usc_runtime::{Package, Program, Registry};
    ///
    /// fn load(game: &[u8], one_mod: &[u8], registry: &Registry) -> Result<Program, Box<dyn std::error::Error>> {
    ///     let linked = Package::link(Package::from_bytes(game)?, [Package::from_bytes(one_mod)?])?;
    ///     Ok(Program::load(linked, registry)?)
    /// }
    /// ```
    pub fn link(game: Package, mods: impl IntoIterator<Item = Package>) -> Result<Package, LoadError> {
        link(game.0, mods.into_iter().map(PackageTables::from_package)).map(Package)
    }
}

// These are not `From` or `AsRef`, which would be listed among the traits of `Package`.
impl PackageTables {
    /// Looks into a package.
    pub fn of(package: &Package) -> &PackageTables {
        &package.0
    }

    /// Takes the tables out of a package.
    pub fn from_package(package: Package) -> PackageTables {
        package.0
    }

    /// Wraps the tables up for a game.
    pub fn into_package(self) -> Package {
        Package(self)
    }

    /// As [`Package::to_bytes`].
    pub fn to_bytes(&self) -> Vec<u8> {
        PACKAGE.seal(|out| self.put(out))
    }
}
