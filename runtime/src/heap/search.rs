//! Searching strings, in linear time whatever their characters. Wide ones are searched as bytes.

use super::Chars;
use memchr::arch::all::packedpair::HeuristicFrequencyRank;
use memchr::memmem::{self, FinderBuilder};
use std::borrow::Cow;

/// How common each byte is in a row of code points. The search looks for the needle's rarest first.
struct InWideText;

impl HeuristicFrequencyRank for InWideText {
    fn rank(&self, byte: u8) -> u8 {
        match byte {
            0 => 255,
            // The upper bytes of alphabets and of kana, and the space.
            1..=0x30 => 128,
            _ => 0,
        }
    }
}

impl<'a> Chars<'a> {
    fn width(self) -> usize {
        if self.is_wide() { 4 } else { 1 }
    }

    fn bytes(self) -> &'a [u8] {
        match self {
            Chars::Ascii(bytes) => bytes,
            // SAFETY: any words are four bytes each.
            Chars::Wide(codes) => unsafe { std::slice::from_raw_parts(codes.as_ptr().cast(), size_of_val(codes)) },
        }
    }

    /// The bytes that these would be in the text. `None` if they cannot be in it.
    fn bytes_in(self, text: Chars) -> Option<Cow<'a, [u8]>> {
        match (self, text) {
            _ if self.len() > text.len() => None,
            (Chars::Ascii(_), Chars::Wide(_)) => Some(self.codes().flat_map(u32::to_ne_bytes).collect()),
            (Chars::Wide(codes), Chars::Ascii(_)) => codes.iter().map(|&code| u8::try_from(code).ok()).collect(),
            _ => Some(self.bytes().into()),
        }
    }

    /// Where the needle first is.
    #[inline]
    pub fn find(self, needle: Chars) -> Option<usize> {
        match (self, needle) {
            (Chars::Ascii(text), Chars::Ascii(&[byte])) => memchr::memchr(byte, text),
            (Chars::Ascii(text), Chars::Ascii(needle)) => memmem::find(text, needle),
            _ => self.find_near(needle).or_else(|| self.matches(needle).next()),
        }
    }

    /// Setting up a search costs as much as looking at this many characters.
    fn find_near(self, needle: Chars) -> Option<usize> {
        const NEAR: usize = 32;
        let Some(first) = needle.codes().next() else { return Some(0) };
        let starts = 0..(self.len() + 1).saturating_sub(needle.len()).min(NEAR);
        let mut candidates = starts.filter(|&at| self.code_at(at as u32) == first);
        candidates.find(|&at| self.part(at..at + needle.len()).compare(needle).is_eq())
    }

    /// Where the needle last is.
    pub fn rfind(self, needle: Chars) -> Option<usize> {
        let needle = needle.bytes_in(self)?;
        let finder = memmem::FinderRev::new(&needle);
        let mut end = self.bytes().len();
        loop {
            let at = finder.rfind(&self.bytes()[..end])?;
            if at % self.width() == 0 {
                return Some(at / self.width());
            }
            end = at + needle.len() - 1;
        }
    }

    /// Each place of the needle that does not overlap the one before. An empty needle has none.
    pub fn matches(self, needle: Chars) -> impl Iterator<Item = usize> + use<'a> {
        let finder = needle.bytes_in(self).filter(|bytes| !bytes.is_empty()).map(|bytes| match self {
            Chars::Ascii(_) => memmem::Finder::new(&bytes).into_owned(),
            Chars::Wide(_) => FinderBuilder::new().build_forward_with_ranker(InWideText, &bytes).into_owned(),
        });
        let mut start = 0;
        std::iter::from_fn(move || {
            let finder = finder.as_ref()?;
            loop {
                let rest = &self.bytes()[start..];
                // Where matches follow each other closely, the finder would take longer to start than to find.
                let at = start + if rest.starts_with(finder.needle()) { 0 } else { finder.find(rest)? };
                if at % self.width() == 0 {
                    start = at + finder.needle().len();
                    return Some(at / self.width());
                }
                start = at + 1;
            }
        })
    }
}
