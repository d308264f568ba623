//! Finds the comment that documents a declaration.

use super::lossless::{RawKind, RawToken, raw_tokens};
use crate::dialect::Dialect;
use crate::source::{Source, Span, scan};

/// The comments of one file. No tree holds them, so only those who ask pay for them.
pub struct DocComments<'s> {
    text: &'s str,
    tokens: Vec<RawToken>,
}

impl<'s> DocComments<'s> {
    pub fn new(source: &'s Source, dialect: Dialect) -> DocComments<'s> {
        DocComments { text: &source.text, tokens: raw_tokens(source, dialect) }
    }

    /// The text of the comment directly above the line with this offset, or else of the one that follows on that line.
    ///
    /// The offset is that of a declaration's name, or of a function's first word, since its head can fill several lines.
    pub fn about(&self, offset: u32) -> Option<String> {
        let before = self.text.get(..offset as usize)?.rsplit('\n').next()?;
        // The comment is about the first thing on the line, and not about a parameter or a member there.
        if before.contains('{') || before.matches('(').count() > before.matches(')').count() {
            return None;
        }
        let comment = self.above(offset - before.len() as u32).or_else(|| self.after(offset))?;
        Some(plain(&self.text[comment.range()])).filter(|text| !text.is_empty())
    }

    /// One block comment or a run of line comments, with nothing else on their lines.
    fn above(&self, line_start: u32) -> Option<Span> {
        let before = &self.tokens[..self.tokens.partition_point(|token| token.span.start < line_start)];
        let (_, before) = before.split_last().filter(|(last, _)| last.kind == RawKind::LineEnd)?;
        let mut comments = before.rsplit(|token| token.kind == RawKind::LineEnd).map_while(lone_comment);
        let last = comments.next()?;
        if last.kind != RawKind::LineComment {
            return Some(last.span);
        }
        let first = comments.take_while(|comment| comment.kind == RawKind::LineComment).last().unwrap_or(last);
        Some(first.span.to(last.span))
    }

    /// As much of the next comment as lies on the same line.
    fn after(&self, offset: u32) -> Option<Span> {
        let line_end = offset + scan::line(&self.text.as_bytes()[offset as usize..]) as u32;
        let later = &self.tokens[self.tokens.partition_point(|token| token.span.start < offset)..];
        let mut on_line = later.iter().take_while(|token| token.span.start < line_end);
        let comment = on_line.find(|token| token.kind.is_comment())?.span;
        Some(Span { start: comment.start, end: comment.end.min(line_end) })
    }
}

fn lone_comment(line: &[RawToken]) -> Option<&RawToken> {
    let mut visible = line.iter().filter(|token| token.kind != RawKind::Space);
    let first = visible.next()?;
    (first.kind.is_comment() && visible.next().is_none()).then_some(first)
}

/// Without the comment's marks, and without lines that are only decoration.
fn plain(comment: &str) -> String {
    let lines = comment.lines().map(|line| line.trim().trim_end_matches("*/").trim_start_matches(['/', '*']).trim());
    let lines = lines.filter(|line| line.is_empty() || line.chars().any(char::is_alphanumeric));
    Vec::from_iter(lines).join("\n").trim().to_owned()
}
