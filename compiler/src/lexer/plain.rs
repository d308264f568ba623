//! Nine tokens in ten are plain words and marks. Taking runs of them in one loop spares them every other rule.

use super::state::State;
use super::token::{Token, TokenKind};
use super::trivia;
use crate::source::{Span, format_string, scan};
use crate::syntax::{leading_punctuation, sym};

/// Adds the plain tokens from `at` on, until there are `most`. It gives the end of the last.
pub fn run(mut at: usize, tokens: &mut Vec<Token>, most: usize, state: &mut State<'_, '_>) -> usize {
    let text = state.text.text().as_bytes();
    while tokens.len() < most {
        let (start, starts_line) = past_trivia(text, at);
        let Some((kind, length)) = token_at(start, state) else { break };
        at = start + length;
        tokens.push(Token { kind, span: Span::new(start..at), starts_line });
    }
    at
}

/// Where the next token starts, and whether a line ends before it.
#[inline]
fn past_trivia(text: &[u8], mut at: usize) -> (usize, bool) {
    let mut ends_line = false;
    while let Some(&space @ ..=b' ') = text.get(at) {
        ends_line |= space == b'\n';
        at += 1;
    }
    let Some(b'/' | 0x80..) = text.get(at) else { return (at, ends_line) };
    let end = at + trivia::length(&text[at..]);
    (end, ends_line || text[at..end].iter().rev().any(|&byte| byte == b'\n'))
}

/// `None` for whatever may need more than its kind and its length.
#[inline]
fn token_at(start: usize, state: &mut State<'_, '_>) -> Option<(TokenKind, usize)> {
    let text = &state.text.text().as_bytes()[start..];
    if let Some(length) = scan::word(text) {
        return match state.ident(Span::new(start..start + length)).symbol {
            sym::CPPTEXT | sym::STRUCTCPPTEXT | sym::CPPSTRUCT => None,
            sym::DEFAULTPROPERTIES | sym::STRUCTDEFAULTPROPERTIES => None,
            _ if format_string::starts(text) => None,
            symbol => Some((state.word_or_truth(symbol), length)),
        };
    }
    if super::starts_literal_or_comment(text) || text.starts_with(b"#") || trivia::metadata(text).is_some() {
        return None;
    }
    let (symbol, length) = leading_punctuation(text)?;
    (!symbol.is_compound_assignment()).then_some((TokenKind::Punctuation(symbol), length))
}
