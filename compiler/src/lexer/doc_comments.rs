//! Finds the comment that documents a declaration.

use super::lossless::{RawKind, RawToken, raw_tokens};
use crate::dialect::Dialect;
use crate::source::{Source, Span, scan};

/// No comment is looked for further along a line, so that one of many declarations costs no more than they do.
const MAX_COLUMN: usize = 1000;

/// The comments of one file. No tree holds them, so only those who ask pay for them.
pub struct DocComments<'s> {
    text: &'s str,
    tokens: Vec<RawToken>,
}

impl<'s> DocComments<'s> {
    pub fn new(source: &'s Source, dialect: Dialect) -> DocComments<'s> {
        // What an importer writes is long, and seldom has a comment.
        let may_have_any = source.text.contains("//") || source.text.contains("/*");
        DocComments { text: &source.text, tokens: if may_have_any { raw_tokens(source, dialect) } else { Vec::new() } }
    }

    /// The text of the doc comment before the declaration on its line, or else of the comment directly above that line,
    /// or else of the one that follows on it.
    ///
    /// The offset is that of a declaration's name, or of a function's first word, since its head can fill several lines.
    pub fn about(&self, offset: u32) -> Option<String> {
        self.marked_about(offset).map(|(text, _)| text)
    }

    /// As `about`, and whether the comment is marked as documentation, by `/**` or `///`.
    pub fn marked_about(&self, offset: u32) -> Option<(String, bool)> {
        let comment = &self.text[self.find(offset)?.range()];
        let is_marked = comment.starts_with("/**") || comment.starts_with("///");
        Some((plain(comment), is_marked)).filter(|(text, _)| !text.is_empty())
    }

    fn find(&self, offset: u32) -> Option<Span> {
        let near = self.text.floor_char_boundary((offset as usize).saturating_sub(MAX_COLUMN));
        let before = self.text.get(near..offset as usize)?.rsplit('\n').next().filter(|it| it.len() < MAX_COLUMN)?;
        let line_start = offset - before.len() as u32;
        if let Some(comment) = self.before(line_start, offset) {
            return Some(comment);
        }
        // The comment is about the first thing on the line, and not about a parameter or a member there.
        if before.contains('{') || before.matches('(').count() > before.matches(')').count() {
            return None;
        }
        self.above(line_start).or_else(|| self.after(offset))
    }

    /// A doc comment that ends on this line, with nothing after it that ends a declaration or opens a list.
    fn before(&self, line_start: u32, offset: u32) -> Option<Span> {
        let earlier = self.tokens[..self.tokens.partition_point(|token| token.span.start < offset)].iter().rev();
        let parts = |token: &RawToken| {
            token.kind == RawKind::Punctuation && self.text[token.span.range()].contains([';', ',', '{', '}'])
        };
        let mut own = earlier.take_while(|token| token.span.end > line_start && !parts(token));
        let comment = own.find(|token| token.kind == RawKind::DocComment)?.span;
        let between = self.text.get(comment.end as usize..offset as usize)?;
        (between.matches('(').count() == between.matches(')').count()).then_some(comment)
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
