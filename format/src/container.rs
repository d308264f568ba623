//! The header that packages and saves share: a magic number, the format's version, a length and a checksum.

use crate::error::{FormatError, format_error};
use crate::wire::{get_fixed, put_fixed};
use std::ops::RangeInclusive;

const HEADER_BYTES: usize = 16;

/// A `.usp` file.
///
/// 1. The first format.
/// 2. It names its generation of the engine, and says whether its `Core` is a game's.
pub const PACKAGE: Container = Container { magic: b"\x89USP", noun: "package", versions: 1..=2 };

/// A save.
///
/// 1. The first format.
/// 2. It has the real time, the count of destroyed actors, and each actor's counts. `LifeSpan` is no longer a timer.
pub const SAVE: Container = Container { magic: b"\x89USS", noun: "save", versions: 1..=2 };

/// A kind of file, and the versions of it that this build reads.
pub struct Container {
    /// The first byte is not ASCII, so a text tool that changed the file is noticed at once.
    magic: &'static [u8; 4],
    /// What messages call the file.
    noun: &'static str,
    /// The last is the one that is written.
    versions: RangeInclusive<u32>,
}

impl Container {
    /// The whole file: a header, and then what `write_contents` appends.
    pub fn seal(&self, write_contents: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut file = vec![0; HEADER_BYTES];
        write_contents(&mut file);
        let mut header = self.magic.to_vec();
        let contents = &file[HEADER_BYTES..];
        for word in [*self.versions.end(), contents.len() as u32, crc32fast::hash(contents)] {
            put_fixed(word, &mut header);
        }
        file[..HEADER_BYTES].copy_from_slice(&header);
        file
    }

    /// Checks the header, and gives the version and the contents.
    pub fn open<'a>(&self, file: &'a [u8]) -> Result<(u32, &'a [u8]), FormatError> {
        let noun = self.noun;
        let input = file.strip_prefix(self.magic);
        let mut input = input.ok_or_else(|| format_error(format!("this is not a usc {noun}")))?;
        let mut word = || get_fixed(&mut input).map_err(|cause| self.damaged(cause));
        let version = word()?;
        if !self.versions.contains(&version) {
            let (oldest, newest) = (self.versions.start(), self.versions.end());
            return Err(format_error(format!(
                "the {noun} has format version {version}, and this build reads versions {oldest} to {newest}"
            )));
        }
        let (length, checksum) = (word()?, word()?);
        if input.len() != length as usize {
            return Err(self.damaged(format!("it has {} bytes of contents, not {length}", input.len())));
        }
        if crc32fast::hash(input) != checksum {
            return Err(self.damaged("its checksum does not match"));
        }
        Ok((version, input))
    }

    /// The error for a file of this kind that cannot be read.
    pub fn damaged(&self, cause: impl std::fmt::Display) -> FormatError {
        format_error(format!("the {} is damaged: {cause}", self.noun))
    }
}
