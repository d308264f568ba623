//! The `.usp` container: a header, then the package.

use super::Package;
use crate::wire::{FormatError, Wire, get_fixed, put_fixed};
use std::ops::RangeInclusive;

/// The first byte is not ASCII, so a text tool that changed the file is noticed at once.
const MAGIC: &[u8] = b"\x89USP";

/// Version 1: the first format.
const VERSIONS: RangeInclusive<u32> = 1..=1;

impl Package {
    /// The bytes of a `.usp` file. Equal packages give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut contents = Vec::new();
        self.put(&mut contents);
        let mut file = MAGIC.to_vec();
        for word in [*VERSIONS.end(), contents.len() as u32, crc32fast::hash(&contents)] {
            put_fixed(word, &mut file);
        }
        file.extend(contents);
        file
    }

    /// Reads a `.usp` file, and checks its version, length and checksum.
    pub fn from_bytes(file: &[u8]) -> Result<Package, FormatError> {
        let mut input = file.strip_prefix(MAGIC).ok_or_else(|| FormatError::new("this is not a usc package"))?;
        let version = get_fixed(&mut input).map_err(damaged)?;
        if !VERSIONS.contains(&version) {
            return Err(FormatError::new(format!(
                "the package has format version {version}, and this build reads versions {} to {}",
                VERSIONS.start(),
                VERSIONS.end()
            )));
        }
        read_contents(input).map_err(damaged)
    }
}

fn read_contents(mut input: &[u8]) -> Result<Package, FormatError> {
    let length = get_fixed(&mut input)?;
    let checksum = get_fixed(&mut input)?;
    if input.len() != length as usize {
        return Err(FormatError::new(format!("it has {} bytes of contents, not {length}", input.len())));
    }
    if crc32fast::hash(input) != checksum {
        return Err(FormatError::new("its checksum does not match"));
    }
    let package = Package::get(&mut input)?;
    if !input.is_empty() {
        return Err(FormatError::new("bytes follow its last table"));
    }
    Ok(package)
}

fn damaged(cause: FormatError) -> FormatError {
    FormatError::new(format!("the package is damaged: {cause}"))
}
