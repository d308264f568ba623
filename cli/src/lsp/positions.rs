//! Converts between offsets of bytes and the protocol's lines and columns.

use lsp_types::{Position, Range};

/// What a column counts.
#[derive(Clone, Copy, Debug, Default)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Encoding::Utf8 => "utf-8",
            Encoding::Utf16 => "utf-16",
            Encoding::Utf32 => "utf-32",
        }
    }

    pub fn named(name: &str) -> Option<Encoding> {
        [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32].into_iter().find(|encoding| encoding.name() == name)
    }

    pub fn width(self, text: &str) -> u32 {
        text.chars().map(|character| self.width_of(character)).sum()
    }

    fn width_of(self, character: char) -> u32 {
        match self {
            Encoding::Utf8 => character.len_utf8() as u32,
            Encoding::Utf16 => character.len_utf16() as u32,
            Encoding::Utf32 => 1,
        }
    }

    /// A position past the end of its line or of the text means that end.
    pub fn offset(self, text: &str, position: Position) -> usize {
        let Some(start) = line_starts(text).nth(position.line as usize) else { return text.len() };
        let mut column = 0;
        let mut is_reached = |character: char| {
            column += self.width_of(character);
            column > position.character || matches!(character, '\r' | '\n')
        };
        text[start..].char_indices().find(|&(_, it)| is_reached(it)).map_or(text.len(), |(at, _)| start + at)
    }
}

/// A line ends with a line feed, a carriage return or both.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|at| at + 1))
}

/// The starts of a text's lines.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Lines {
        Lines(line_starts(text).collect())
    }

    pub fn range(&self, text: &str, bytes: std::ops::Range<usize>, encoding: Encoding) -> Range {
        let [start, end] = [bytes.start, bytes.end].map(|offset| {
            let line = self.0.partition_point(|&start| start <= offset) - 1;
            Position::new(line as u32, encoding.width(&text[self.0[line]..offset]))
        });
        Range { start, end }
    }
}
