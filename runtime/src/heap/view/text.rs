//! A view of a string.

use crate::error::Result;
use crate::heap::{Address, Chars, Heap, Stamp, Text};
use std::ops::Range;

/// A string that is valid for `'h`.
#[derive(Clone, Copy)]
pub(crate) struct TextRef<'h> {
    pub(super) heap: &'h Heap,
    pub(super) text: Text,
}

/// Equal for two strings that are the same part of one buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TextId(Text);

/// Equal for two strings that are parts of one buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BufferId(Address);

/// A string that does not borrow its heap. Using it after a collection has started panics.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StoredText {
    text: Text,
    stamp: Stamp,
}

impl StoredText {
    #[inline]
    pub fn get(self, heap: &Heap) -> TextRef<'_> {
        assert!(
            self.text == Text::default() || self.stamp == heap.stamp(),
            "a stored string is stale, or of another VM"
        );
        TextRef { heap, text: self.text }
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.text.length
    }
}

impl<'h> TextRef<'h> {
    #[inline]
    pub fn store(self) -> StoredText {
        StoredText { text: self.text, stamp: self.heap.stamp() }
    }

    /// As a script's `Mid`, so a small part of a large buffer is a copy.
    #[inline]
    pub fn part(self, range: Range<i64>) -> Result<TextRef<'h>> {
        // SAFETY: the string is valid.
        Ok(TextRef { text: unsafe { self.heap.slice(self.text, range.start, range.end) }?, ..self })
    }

    /// A part that is never a copy. `None` if it does not lie within the string.
    pub fn shared_part(self, start: u32, length: u32) -> Option<TextRef<'h>> {
        let fits = start.checked_add(length)? <= self.len();
        fits.then(|| TextRef { text: Text { start: self.text.start + start, length, ..self.text }, ..self })
    }

    pub fn buffer(self) -> BufferId {
        BufferId(self.text.buffer)
    }

    /// Where in its buffer it starts.
    pub fn start(self) -> u32 {
        self.text.start
    }

    /// The shortest part of their buffer that has both. Neither is empty.
    pub fn hull(self, other: TextRef<'h>) -> TextRef<'h> {
        assert!(self.buffer() == other.buffer() && self.len() > 0 && other.len() > 0);
        let start = self.start().min(other.start());
        let end = (self.start() + self.len()).max(other.start() + other.len());
        TextRef { text: Text { start, length: end - start, ..self.text }, ..self }
    }

    #[inline(always)]
    pub fn chars(self) -> Chars<'h> {
        // SAFETY: the string was valid when the view was made, and nothing has been freed since.
        unsafe { self.text.chars(self.heap) }
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.text.length
    }

    pub fn id(self) -> TextId {
        TextId(self.text)
    }

    pub fn words(self) -> Text {
        self.text
    }
}

impl Heap {
    #[inline]
    pub fn new_text(&self, chars: Chars) -> Result<TextRef<'_>> {
        // SAFETY: the empty string is valid.
        Ok(TextRef { heap: self, text: unsafe { self.append(Text::default(), chars) }? })
    }

    pub fn new_str(&self, text: &str) -> Result<TextRef<'_>> {
        Chars::with_str(text, |chars| self.new_text(chars))
    }
}
