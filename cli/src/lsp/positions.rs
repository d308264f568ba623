//! Converts between offsets of bytes and the protocol's lines and columns.

use lsp_types::Position;
use usc_compiler::editor::LineIndex;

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
        let line = LineIndex::new(text).bytes_of(position.line as usize);
        let mut column = 0;
        for (at, character) in text[line.clone()].char_indices() {
            column += self.width_of(character);
            if column > position.character || matches!(character, '\r' | '\n') {
                return line.start + at;
            }
        }
        line.end
    }

    /// `lines` are those of the text.
    pub fn position(self, text: &str, lines: &LineIndex, offset: usize) -> Position {
        let line = lines.line_at(offset);
        Position::new(line as u32, self.width(&text[lines.bytes_of(line).start..offset]))
    }
}
