//! A file as a list of pieces, each a token with the white space before it.

use super::roles::Role;
use crate::dialect::Dialect;
use crate::lexer::{RawKind, RawToken, visible_tokens};
use crate::source::{Source, Span};

pub const BLANKS: [char; 2] = [' ', '\t'];
pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

#[derive(Clone, Debug)]
pub struct Piece<'t> {
    pub kind: RawKind,
    pub text: &'t str,
    pub gap: &'t str,
    /// How many lines end in the gap: 0, 1, or 2 for more. The first piece has 1.
    pub breaks: u8,
    pub role: Role,
    /// Its indentation, if it starts a line.
    pub level: u16,
    /// The level of the code before it, where that is deeper. A comment between the two may belong to either.
    pub inner_level: u16,
    /// Whether it is a part of a block of defaults, from the keyword to the closing brace.
    pub is_of_defaults: bool,
    /// Whether it is a brace whose partner is in the same line.
    pub is_inline: bool,
    /// Whether the text and the gap stay exactly as they are.
    pub is_frozen: bool,
    /// Whether its line keeps the indentation that it has.
    pub keeps_indent: bool,
}

impl<'t> Piece<'t> {
    pub fn is(&self, mark: &str) -> bool {
        self.text == mark
    }

    pub fn is_word(&self) -> bool {
        self.kind == RawKind::Word
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        self.is_word() && words.iter().any(|word| self.text.eq_ignore_ascii_case(word))
    }

    pub fn is_macro(&self) -> bool {
        self.kind == RawKind::MacroUse
    }

    /// Whether it is a part of a declaration or a statement. The end of the file counts too.
    pub fn is_code(&self) -> bool {
        use RawKind::*;
        !self.kind.is_comment() && !matches!(self.kind, MacroCondition | MacroDefinition | Directive)
    }

    pub fn is_end(&self) -> bool {
        self.text.is_empty()
    }

    pub fn has_several_lines(&self) -> bool {
        self.text.contains(LINE_ENDS)
    }

    /// The white space before it in its line, as it was typed.
    pub fn indentation(&self) -> &'t str {
        &self.gap[self.gap.bytes().rposition(|byte| byte != b' ' && byte != b'\t').map_or(0, |last| last + 1)..]
    }

    /// `file` is the text that it was split from.
    pub fn span_in(&self, file: &str) -> Span {
        let start = self.text.as_ptr().addr() - file.as_ptr().addr();
        Span::new(start..start + self.text.len())
    }
}

/// The first piece of code after the one at this index. The list ends in one.
pub fn code_after<'p, 't>(pieces: &'p [Piece<'t>], at: usize) -> &'p Piece<'t> {
    pieces[at + 1..].iter().find(|piece| piece.is_code()).unwrap_or(&pieces[at])
}

/// `typed` is the source's text with its own line ends. The last piece is empty, and has the gap at the end of the file.
pub fn split<'t>(source: &Source, dialect: Dialect, typed: &'t str) -> Vec<Piece<'t>> {
    let mut tokens = visible_tokens(source, dialect);
    tokens.push(RawToken { kind: RawKind::Punctuation, span: Span::new(typed.len()..typed.len()) });
    let mut gap_start = 0;
    let piece = |(index, token): (usize, &RawToken)| {
        let text = token.span.range();
        let gap = std::mem::replace(&mut gap_start, text.end)..text.start;
        let (mut breaks, mut is_frozen) = (u8::from(index == 0), false);
        for &byte in &source.text.as_bytes()[gap.clone()] {
            match byte {
                b' ' | b'\t' | b'\r' => {}
                b'\n' => breaks = u8::min(breaks + 1, 2),
                // The lexer passes over no-break spaces and control characters, which are not ours to remove.
                _ => is_frozen = true,
            }
        }
        Piece {
            kind: token.kind,
            text: &typed[text],
            gap: &typed[gap],
            breaks,
            role: Role::AsTyped,
            level: 0,
            inner_level: 0,
            is_of_defaults: false,
            is_inline: false,
            is_frozen,
            keeps_indent: false,
        }
    };
    let mut pieces = Vec::from_iter(tokens.iter().enumerate().map(piece));
    mark_braces(&mut pieces);
    freeze_where_asked(&mut pieces);
    pieces
}

fn mark_braces(pieces: &mut [Piece]) {
    let mut open_in_line = Vec::new();
    for at in 0..pieces.len() {
        if pieces[at].breaks > 0 {
            open_in_line.clear();
        }
        if pieces[at].is_of_defaults {
            continue;
        } else if pieces[at].is("{") {
            if let Some(keyword) = defaults_keyword(&pieces[..at]) {
                mark_defaults(&mut pieces[keyword..]);
            } else {
                open_in_line.push(at);
            }
        } else if pieces[at].is("}")
            && let Some(open) = open_in_line.pop()
        {
            pieces[open].is_inline = true;
            pieces[at].is_inline = true;
        }
    }
}

/// Where the keyword is, if a brace after these pieces opens a block of defaults.
fn defaults_keyword(before: &[Piece]) -> Option<usize> {
    let mut at = before.iter().rposition(|piece| !piece.kind.is_comment())?;
    if let [_, .., open, close] = &before[..=at]
        && [open, close].map(|it| (it.gap, it.text)) == [("", "("), ("", ")")]
    {
        at -= 2;
    }
    before[at].is_any(&["defaultproperties", "structdefaultproperties"]).then_some(at)
}

fn mark_defaults(pieces: &mut [Piece]) {
    for piece in pieces.iter_mut().take_while(|piece| !piece.is_end()) {
        piece.is_of_defaults = true;
        if piece.kind == RawKind::Punctuation && piece.text.starts_with('}') {
            return;
        }
    }
}

/// From a comment `usc-fmt: off` to a comment `usc-fmt: on`.
fn freeze_where_asked(pieces: &mut [Piece]) {
    let mut is_off = false;
    for piece in pieces {
        piece.is_frozen |= is_off;
        if piece.kind.is_comment() {
            match piece.text.trim_matches(['/', '*', ' ', '\t']).strip_prefix("usc-fmt:").map(str::trim_start) {
                Some("off") => is_off = true,
                Some("on") => is_off = false,
                _ => {}
            }
        }
    }
}

/// Freezes whatever was taken for code inside these spans of the file.
pub fn freeze_code_in(pieces: &mut [Piece], file: &str, spans: &[Span]) {
    for span in spans {
        let first = pieces.partition_point(|piece| piece.span_in(file).start <= span.start);
        for piece in pieces[first..].iter_mut().take_while(|piece| piece.span_in(file).start < span.end) {
            piece.is_frozen |= !piece.is_of_defaults;
        }
    }
}
