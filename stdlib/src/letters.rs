//! The case of letters, and rows of characters that are put together outside the VM.

use crate::Result;
use usc_runtime::Context;
use usc_runtime::text::{Chars, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Case {
    Lower,
    Upper,
}

impl Case {
    fn of_byte(self, byte: u8) -> u8 {
        if self == Case::Lower { byte.to_ascii_lowercase() } else { byte.to_ascii_uppercase() }
    }

    /// A letter whose other case is several letters stays as it is, so that positions do not move. So does one of the first
    /// 256 whose other case is not, since games keep bytes in strings.
    pub fn of(self, code: u32, alphabet: Alphabet) -> u32 {
        fn only(mut letters: impl ExactSizeIterator<Item = char>) -> Option<char> {
            if letters.len() == 1 { letters.next() } else { None }
        }
        let other = match char::from_u32(code) {
            _ if code < 128 => return self.of_byte(code as u8).into(),
            Some(letter) if alphabet == Alphabet::Unicode && self == Case::Lower => only(letter.to_lowercase()),
            Some(letter) if alphabet == Alphabet::Unicode => only(letter.to_uppercase()),
            _ => None,
        };
        other.map(u32::from).filter(|&other| code > 255 || other <= 255).unwrap_or(code)
    }
}

/// Which letters have a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alphabet {
    Ascii,
    Unicode,
}

/// Characters that are not yet a string.
pub(crate) enum Row {
    Ascii(Vec<u8>),
    Wide(Vec<u32>),
}

impl Row {
    pub fn recased(chars: Chars, case: Case, alphabet: Alphabet) -> Row {
        match chars {
            Chars::Ascii(bytes) => Row::Ascii(bytes.iter().map(|&byte| case.of_byte(byte)).collect()),
            Chars::Wide(codes) => Row::Wide(codes.iter().map(|&code| case.of(code, alphabet)).collect()),
        }
    }

    /// Room for parts that add up to this length, if the VM allows such a string.
    pub fn with_room(context: &Context, length: u64, is_wide: bool) -> Result<Row> {
        Text::check_length(context, length, is_wide)?;
        let length = length as usize;
        Ok(if is_wide { Row::Wide(Vec::with_capacity(length)) } else { Row::Ascii(Vec::with_capacity(length)) })
    }

    /// Only a row that is wide takes what is not ASCII.
    #[inline]
    pub fn push(&mut self, chars: Chars) {
        match (self, chars) {
            (Row::Ascii(own), Chars::Ascii(bytes)) => own.extend_from_slice(bytes),
            (Row::Ascii(own), Chars::Wide(codes)) => own.extend(codes.iter().map(|&code| code as u8)),
            (Row::Wide(own), chars) => own.extend(chars.codes()),
        }
    }

    pub fn chars(&self) -> Chars<'_> {
        match self {
            Row::Ascii(bytes) => Chars::Ascii(bytes),
            Row::Wide(codes) => Chars::Wide(codes),
        }
    }
}

pub(crate) fn is_ascii(chars: Chars) -> bool {
    matches!(chars, Chars::Ascii(_)) || chars.codes().all(|code| code < 128)
}

/// Whether it could match other characters when case is ignored.
pub(crate) fn may_have_case(chars: Chars) -> bool {
    chars.codes().any(|code| code >= 128 || (code as u8).is_ascii_alphabetic())
}
