//! The header that packages and saves share: a magic number, the format's version, a length and a checksum.

use crate::wire::{FormatError, get_fixed, put_fixed};
use std::ops::RangeInclusive;

const HEADER_BYTES: usize = 16;

pub(crate) struct Container {
    /// The first byte is not ASCII, so a text tool that changed the file is noticed at once.
    pub magic: &'static [u8; 4],
    /// What messages call the file.
    pub noun: &'static str,
    /// The last is the one that is written.
    pub versions: RangeInclusive<u32>,
}

impl Container {
    pub fn seal(&self, write_contents: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut file = vec![0; HEADER_BYTES];
        write_contents(&mut file);
        let (mut header, contents) = (self.magic.to_vec(), &file[HEADER_BYTES..]);
        for word in [*self.versions.end(), contents.len() as u32, crc32fast::hash(contents)] {
            put_fixed(word, &mut header);
        }
        file[..HEADER_BYTES].copy_from_slice(&header);
        file
    }

    /// Checks the header, and gives the contents.
    pub fn open<'a>(&self, file: &'a [u8]) -> Result<&'a [u8], FormatError> {
        let noun = self.noun;
        let input = file.strip_prefix(self.magic);
        let mut input = input.ok_or_else(|| FormatError::new(format!("this is not a usc {noun}")))?;
        let mut word = || get_fixed(&mut input).map_err(|cause| self.damaged(cause));
        let version = word()?;
        if !self.versions.contains(&version) {
            let (oldest, newest) = (self.versions.start(), self.versions.end());
            return Err(FormatError::new(format!(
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
        Ok(input)
    }

    pub fn damaged(&self, cause: impl std::fmt::Display) -> FormatError {
        FormatError::new(format!("the {} is damaged: {cause}", self.noun))
    }
}
