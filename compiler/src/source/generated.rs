//! Code that an importer writes, and the way from it back to the imported file.

use super::file::{Origin, Source};
use super::span::{FileSpan, Span};
use std::ops::Range;
use std::sync::Arc;

/// The text of an imported file, from [`Output::document`](crate::import::Output::document).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Document(pub(crate) usize);

impl Document {
    /// A range of the text's bytes.
    pub fn excerpt(self, bytes: Range<usize>) -> Excerpt {
        Excerpt(FileSpan { file: self.0, span: Span::new(bytes) })
    }
}

/// A stretch of a document, or of an `#exec` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excerpt(pub(crate) FileSpan);

/// UnrealScript in which each part knows what it was made from. Errors in it, at compile time and at run time, name that.
#[derive(Clone, Debug, Default)]
pub struct Generated {
    pub(crate) text: String,
    pub(crate) origins: Vec<Origin>,
}

impl Generated {
    /// Appends code that stands for the whole excerpt.
    pub fn write(&mut self, code: &str, from: Excerpt) -> &mut Generated {
        self.push(code, from, false)
    }

    /// Appends code that is the excerpt's own text, so that an error points to its very word.
    pub fn copy(&mut self, code: &str, from: Excerpt) -> &mut Generated {
        self.push(code, from, true)
    }

    fn push(&mut self, code: &str, Excerpt(from): Excerpt, is_copy: bool) -> &mut Generated {
        let continues = !is_copy && self.origins.last().is_some_and(|last| !last.is_copy && last.from == from);
        if !continues && !code.is_empty() {
            self.origins.push(Origin { start: self.text.len() as u32, from, is_copy });
        }
        self.text.push_str(code);
        self
    }
}

/// Where a person typed what is at `place`: the same place, unless an importer wrote it.
pub(crate) fn typed_place(sources: &[Arc<Source>], place: FileSpan) -> FileSpan {
    let origins = &sources[place.file].origins;
    let Some(index) = origins.partition_point(|origin| origin.start <= place.span.start).checked_sub(1) else {
        return place;
    };
    let Origin { start, from, is_copy } = origins[index];
    let moved = |offset: u32| from.span.start.saturating_add(offset.saturating_sub(start)).min(from.span.end);
    let span = Span { start: moved(place.span.start), end: moved(place.span.end) };
    FileSpan { span: if is_copy { span } else { from.span }, ..from }
}
