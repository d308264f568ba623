//! Positions in text.

use std::ops::Range;

/// A range of bytes. In a syntax tree they are those of the preprocessed text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// Without the quote or the bracket at each end.
    pub fn inside(self) -> Span {
        Span { start: self.start + 1, end: self.end - 1 }
    }

    /// Both ends count, as they do for a cursor.
    pub fn touches(self, offset: u32) -> bool {
        (self.start..=self.end).contains(&offset)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A range of bytes in a file as it was typed. `file` indexes the compilation's sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileSpan {
    pub file: usize,
    pub span: Span,
}
