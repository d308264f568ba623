//! A view of a string.

use crate::error::Result;
use crate::heap::{Chars, Heap, Text};

/// A string that is valid for `'h`.
#[derive(Clone, Copy)]
pub(crate) struct TextRef<'h> {
    pub(super) heap: &'h Heap,
    pub(super) text: Text,
}

/// Equal for two strings that are the same part of one buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TextId(Text);

impl<'h> TextRef<'h> {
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
