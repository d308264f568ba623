//! Positions in text.

use std::ops::Range;

/// A range of bytes. In a syntax tree they are those of the preprocessed text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// No text is longer than 32 bits can count.
    #[inline]
    pub fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    /// From the start of this one to the end of `last`.
    #[inline]
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// Without the quote or the bracket at each end.
    #[inline]
    pub fn inside(self) -> Span {
        Span { start: self.start + 1, end: self.end - 1 }
    }

    /// Both ends count, as they do for a cursor.
    #[inline]
    pub fn touches(self, offset: u32) -> bool {
        (self.start..=self.end).contains(&offset)
    }

    /// For indexing the text.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
