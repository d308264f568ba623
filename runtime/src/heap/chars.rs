//! Comparing the characters of strings.
#![forbid(unsafe_code)]

use super::Heap;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;

/// The characters of a string, as code points. Scripts can make ones that Unicode does not have.
#[derive(Clone, Copy, Debug)]
pub enum Chars<'a> {
    /// One byte each, all below 128.
    Ascii(&'a [u8]),
    /// One word each.
    Wide(&'a [u32]),
}

impl<'a> Chars<'a> {
    /// How many there are.
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "few would use it")]
    pub fn len(self) -> usize {
        match self {
            Chars::Ascii(bytes) => bytes.len(),
            Chars::Wide(codes) => codes.len(),
        }
    }

    /// Each in turn.
    pub fn codes(self) -> impl Iterator<Item = u32> + Clone {
        (0..self.len()).map(move |at| match self {
            Chars::Ascii(bytes) => bytes[at].into(),
            Chars::Wide(codes) => codes[at],
        })
    }

    /// Zero outside the string.
    #[inline(always)]
    pub(crate) fn code_at(self, index: u32) -> u32 {
        match self {
            Chars::Ascii(bytes) => bytes.get(index as usize).map_or(0, |&byte| byte.into()),
            Chars::Wide(codes) => codes.get(index as usize).copied().unwrap_or(0),
        }
    }

    pub(crate) fn compare(self, other: Chars) -> Ordering {
        match (self, other) {
            (Chars::Ascii(left), Chars::Ascii(right)) => left.cmp(right),
            (Chars::Wide(left), Chars::Wide(right)) if left == right => Ordering::Equal,
            // `Chr` can make a negative code, which comes first.
            _ => self.codes().map(u32::cast_signed).cmp(other.codes().map(u32::cast_signed)),
        }
    }

    /// In UE1 only ASCII letters have a case.
    pub(crate) fn equals_in_any_case(self, other: Chars, heap: &Heap) -> bool {
        let lower = |code| {
            let letter =
                char::from_u32(code).filter(|it| it.is_ascii() || !heap.schema().package.conventions.follows_ue1());
            letter.and_then(|it| it.to_lowercase().next()).map_or(code, u32::from)
        };
        match (self, other) {
            (Chars::Ascii(left), Chars::Ascii(right)) => left.eq_ignore_ascii_case(right),
            _ => self.len() == other.len() && self.codes().map(lower).eq(other.codes().map(lower)),
        }
    }

    /// Those in a range, which lies within them.
    #[inline]
    pub fn part(self, range: Range<usize>) -> Chars<'a> {
        match self {
            Chars::Ascii(bytes) => Chars::Ascii(&bytes[range]),
            Chars::Wide(codes) => Chars::Wide(&codes[range]),
        }
    }

    /// A code point that Unicode does not have becomes U+FFFD.
    pub(crate) fn to_str(self) -> Cow<'a, str> {
        match self {
            Chars::Ascii(bytes) => String::from_utf8_lossy(bytes),
            Chars::Wide(codes) => codes.iter().map(|&code| char::from_u32(code).unwrap_or('\u{FFFD}')).collect(),
        }
    }

    pub(super) fn with_str<T>(text: &str, then: impl FnOnce(Chars) -> T) -> T {
        if text.is_ascii() {
            then(Chars::Ascii(text.as_bytes()))
        } else {
            then(Chars::Wide(&text.chars().map(u32::from).collect::<Vec<_>>()))
        }
    }

    pub(super) fn is_wide(self) -> bool {
        matches!(self, Chars::Wide(_))
    }
}
