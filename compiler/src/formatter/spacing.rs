//! What stands between two pieces in one line.

use super::pieces::Piece;
use super::roles::Role::{self, *};
use crate::lexer::RawKind;
use crate::source::scan;
use crate::syntax::leading_punctuation;

pub fn between<'t>(before: &Piece, after: &Piece<'t>) -> &'t str {
    let touches = after.gap.is_empty();
    if before.role == Verbatim || after.role == Verbatim || before.is_of_defaults {
        return after.gap;
    }
    let has_space = match wants_space(before, after) {
        None => !touches,
        Some(true) => !touches || !must_touch(before, after),
        Some(false) => !touches && would_join(before, after),
    };
    if has_space { " " } else { "" }
}

/// `None` leaves it as the author had it.
fn wants_space(before: &Piece, after: &Piece) -> Option<bool> {
    let roles: (Role, Role) = (before.role, after.role);
    Some(match roles {
        _ if after.kind == RawKind::LineComment => true,
        (Separator, Separator | Close | EndOfHead) => false,
        (Separator, _) if after.is_code() => true,
        (AsTyped, Separator | Close | EndOfHead) if before.is_code() => false,
        (AsTyped, _) | (_, AsTyped | Annotation) => return None,
        (OpenBlock, CloseBlock) => false,
        (OpenBlock, _) | (_, OpenBlock | CloseBlock) => true,
        (Open, _) | (_, Separator | Close | EndOfHead | Colon) => false,
        (CloseBlock | EndOfHead | Colon | Infix, _) | (_, Infix) => true,
        // A macro can be a part of a word.
        (Macro | Sign, _) | (_, Macro) => return None,
        (Keyword, _) => true,
        (Joiner | Prefix | OpenAngle, _) | (_, Joiner | Postfix | OpenAngle | CloseAngle) => false,
        (SecondWord, Open | Prefix | Sign | Value) => return None,
        // The template in `new class'Door' (Template)`, or the variables in `foreach Rows()(Row)`.
        (Value | Close, Open) if after.is("(") => return None,
        (_, Open) => false,
        (Word, Value) => after.kind != RawKind::Name,
        _ => true,
    })
}

/// Some dialects read `0.25.f` or `f"text"` as two tokens, and others as one.
fn must_touch(before: &Piece, after: &Piece) -> bool {
    before.kind == RawKind::Number && matches!(after.kind, RawKind::Word | RawKind::Number)
        || after.kind == RawKind::String && before.is_any(&["f"])
}

/// Whether they would be read as other tokens with no space between them, as `> >` and `- -` would.
fn would_join(before: &Piece, after: &Piece) -> bool {
    let (Some(last), Some(first)) = (before.text.bytes().last(), after.text.bytes().next()) else { return false };
    match (last, first) {
        (b'/', b'/' | b'*') | (b'*', b'/') | (b'.', b'0'..=b'9') => true,
        (_, b'.') if before.kind == RawKind::Number => true,
        _ if before.kind == RawKind::Punctuation && after.kind == RawKind::Punctuation => {
            let joined = [before.text, after.text].concat();
            leading_punctuation(joined.as_bytes()).is_some_and(|(_, length)| length > before.text.len())
        }
        _ => (scan::is_word_part(last) || before.kind == RawKind::Number) && scan::is_word_part(first),
    }
}
