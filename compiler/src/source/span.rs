//! Positions in text.

pub(crate) use usc_format::span::Span;

/// A range of bytes in a file as it was typed. `file` indexes the compilation's sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileSpan {
    pub file: usize,
    pub span: Span,
}
