//! Text that remembers where each of its bytes was typed.

use super::skipped::Skipped;
use crate::diagnostic::{Code, Problem};
use crate::source::{FileSpan, Span};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Copied from a file, starting at this offset. A macro's arguments keep this origin.
    Typed { file: usize, offset: u32 },
    /// From the body of a macro. `call` is the outermost use, and `definition` the name of the innermost macro.
    Macro { call: FileSpan, definition: Option<FileSpan> },
}

impl Origin {
    fn advanced(self, by: u32) -> Origin {
        match self {
            Origin::Typed { file, offset } => Origin::Typed { file, offset: offset + by },
            Origin::Macro { .. } => self,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Mapped {
    /// The text of a file with no macros, which is shared until something is added to it.
    whole_file: Option<Arc<str>>,
    made: String,
    /// In rising order of offset. Each holds until the next.
    pieces: Vec<(u32, Origin)>,
    /// The size of the files that importers added.
    pub(super) appended_bytes: usize,
    /// Where the first of them starts.
    appended_from: Option<u32>,
    pub(super) skipped: Vec<Skipped>,
}

impl Mapped {
    pub fn unchanged(file: usize, text: &Arc<str>) -> Mapped {
        let pieces = vec![(0, Origin::Typed { file, offset: 0 })];
        Mapped { whole_file: Some(Arc::clone(text)), pieces, ..Mapped::default() }
    }

    /// An empty text that will be about this long. Growing it would copy it, and leave much room unused.
    pub(super) fn with_room(bytes: usize) -> Mapped {
        Mapped { made: String::with_capacity(bytes + bytes / 8), ..Mapped::default() }
    }

    /// Adds a whole file, on a new line.
    pub fn append_file(&mut self, file: usize, text: &str) {
        self.appended_from.get_or_insert(self.text().len() as u32);
        self.push("\n", Origin::Typed { file, offset: 0 });
        self.push(text, Origin::Typed { file, offset: 0 });
        self.appended_bytes += text.len();
    }

    /// A copy in which each of these statements is an empty one of the same length. They are in order.
    pub fn with_empty_statements(&self, statements: impl Iterator<Item = Span>) -> Mapped {
        let text = self.text();
        let mut made = String::with_capacity(text.len());
        for statement in statements.map(Span::range).filter(|range| !range.is_empty()) {
            made.push_str(&text[made.len()..statement.start]);
            made.push(';');
            made.extend(std::iter::repeat_n(' ', statement.len() - 1));
        }
        made.push_str(&text[made.len()..]);
        Mapped { whole_file: None, made, pieces: self.pieces.clone(), skipped: Vec::new(), ..*self }
    }

    pub fn appended_bytes(&self) -> usize {
        self.appended_bytes
    }

    /// Whether an importer wrote the text at this offset.
    pub fn is_appended(&self, offset: u32) -> bool {
        self.appended_from.is_some_and(|start| start <= offset)
    }

    pub fn text(&self) -> &str {
        self.whole_file.as_deref().unwrap_or(&self.made)
    }

    pub(super) fn push(&mut self, text: &str, origin: Origin) {
        if let Some(shared) = self.whole_file.take() {
            self.made.push_str(&shared);
        }
        let at = self.made.len() as u32;
        let continues = self.pieces.last().is_some_and(|&(start, last)| last.advanced(at - start) == origin);
        if !continues && (!text.is_empty() || self.pieces.is_empty()) {
            self.pieces.push((at, origin));
        }
        self.made.push_str(text);
    }

    /// Appends a part of another text, with its origins.
    pub(super) fn push_part(&mut self, other: &Mapped, mut part: Range<usize>) {
        while !part.is_empty() {
            let (index, origin) = other.origin(part.start as u32);
            let end = other.pieces.get(index + 1).map_or(part.end, |next| part.end.min(next.0 as usize));
            self.push(&other.text()[part.start..end], origin);
            part.start = end;
        }
    }

    fn origin(&self, offset: u32) -> (usize, Origin) {
        let index = self.pieces.partition_point(|piece| piece.0 <= offset) - 1;
        let (start, origin) = self.pieces[index];
        (index, origin.advanced(offset - start))
    }

    fn place_of_byte(&self, offset: u32) -> FileSpan {
        match self.origin(offset).1 {
            Origin::Typed { file, offset } => FileSpan { file, span: Span { start: offset, end: offset + 1 } },
            Origin::Macro { call, .. } => call,
        }
    }

    /// Where the programmer typed a span of this text, or the macro that made it.
    pub fn place(&self, span: Span) -> FileSpan {
        let mut place = self.place_of_byte(span.start);
        if span.end <= span.start {
            place.span.end = place.span.start;
            return place;
        }
        let last = self.place_of_byte(span.end - 1);
        if last.file == place.file {
            place.span.end = place.span.end.max(last.span.end);
        }
        place
    }

    /// Where a position in a file ended up, unless the preprocessor dropped or replaced the text there.
    pub fn offset_of(&self, file: usize, typed: u32) -> Option<u32> {
        let ends = self.pieces.iter().skip(1).map(|piece| piece.0).chain([self.text().len() as u32]);
        let found = self.pieces.iter().zip(ends).filter_map(|(&(start, origin), end)| match origin {
            Origin::Typed { file: own, offset } if own == file => {
                typed.checked_sub(offset).filter(|&into| into <= end - start).map(|into| (start + into, end))
            }
            _ => None,
        });
        found.min_by_key(|(at, end)| at == end).map(|(at, _)| at)
    }

    pub fn has_text_of(&self, file: usize) -> bool {
        self.files().any(|own| own == file)
    }

    /// The file of each piece that was typed.
    pub fn files(&self) -> impl Iterator<Item = usize> {
        self.pieces.iter().filter_map(|piece| match piece.1 {
            Origin::Typed { file, .. } => Some(file),
            Origin::Macro { .. } => None,
        })
    }

    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// Whether a macro's body supplied the start of the span.
    pub fn is_from_macro(&self, span: Span) -> bool {
        matches!(self.origin(span.start).1, Origin::Macro { .. })
    }

    pub fn problem(&self, code: Code, span: Span, message: impl Into<String>) -> Problem {
        let problem = Problem::new(code, self.place(span), message);
        match self.origin(span.start).1 {
            Origin::Macro { definition: Some(name), .. } => problem.note(name, "the text comes from this macro"),
            _ => problem,
        }
    }
}
