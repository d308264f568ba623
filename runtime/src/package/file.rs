//! The `.usp` file: a header, then the package.

use super::Package;
use crate::container::Container;
use crate::wire::{FormatError, Wire};

/// Version 1: the first format.
const FILE: Container = Container { magic: b"\x89USP", noun: "package", versions: 1..=1 };

impl Package {
    /// The bytes of a `.usp` file. Equal packages give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        FILE.seal(|out| self.put(out))
    }

    /// Reads a `.usp` file, and checks its version, length and checksum.
    pub fn from_bytes(file: &[u8]) -> Result<Package, FormatError> {
        let mut input = FILE.open(file)?;
        let package = Package::get(&mut input).map_err(|cause| FILE.damaged(cause))?;
        if input.is_empty() { Ok(package) } else { Err(FILE.damaged("bytes follow its last table")) }
    }
}
