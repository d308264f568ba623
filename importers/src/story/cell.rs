//! The text of a cell, with its place.

use std::ops::Range;
use usc_compiler::import::{Document, Excerpt};

/// A cell, or a part of one.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub document: Document,
    pub start: usize,
}

impl<'a> Cell<'a> {
    pub fn excerpt(self) -> Excerpt {
        self.document.excerpt(self.start..self.start + self.text.len())
    }

    pub fn part(self, bytes: Range<usize>) -> Cell<'a> {
        Cell { start: self.start + bytes.start, text: &self.text[bytes], ..self }
    }

    pub fn after(self, offset: usize) -> Cell<'a> {
        self.part(offset..self.text.len())
    }

    /// Without the space around it, unless nothing else is there. A wide space is kept: Chinese and Japanese indent with it.
    pub fn trimmed(self) -> Option<Cell<'a>> {
        let is_padding = |character: char| is_blank(character) && character != '\u{3000}';
        let start = self.text.len() - self.text.trim_start_matches(is_padding).len();
        let end = self.text.trim_end_matches(is_blank).len();
        (start < end).then(|| self.part(start..end))
    }

    /// What names are compared by.
    pub fn key(self) -> String {
        key(self.text)
    }
}

/// A keyboard that is set to Chinese or Japanese types wide letters, which count as the narrow ones.
pub fn key(name: &str) -> String {
    let narrow =
        |wide| if ('！'..='～').contains(&wide) { char::from((u32::from(wide) - 0xFEE0) as u8) } else { wide };
    String::from_iter(name.trim_matches(is_blank).chars().map(narrow)).to_lowercase()
}

/// White space, and the invisible marks that come along with pasted text.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}')
}
