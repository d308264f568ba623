//! Reads the formatter's result again, so that a fault in it cannot damage a file.

use super::pieces::{BLANKS, LINE_ENDS, Piece};
use crate::dialect::Dialect;
use crate::lexer::{RawKind, visible_tokens};
use crate::source::Source;

/// The first piece that is not there any more as it was. `typed` is the text of `result` with its own line ends.
pub fn first_difference<'p, 't>(
    pieces: &'p [Piece<'t>],
    result: &Source,
    typed: &str,
    dialect: Dialect,
) -> Option<&'p Piece<'t>> {
    let mut tokens = visible_tokens(result, dialect).into_iter();
    pieces.iter().find(|piece| match tokens.next() {
        Some(token) => token.kind != piece.kind || !is_same(piece, &typed[token.span.range()]),
        None => !piece.is_end(),
    })
}

/// Only comments and the values of defaults can have moved their lines.
fn is_same(piece: &Piece, new: &str) -> bool {
    fn lines(text: &str) -> impl Iterator<Item = &str> {
        text.split(LINE_ENDS).map(|line| line.trim_start_matches(BLANKS))
    }
    piece.text == new
        || match piece.kind {
            RawKind::LineComment => piece.text.trim_end_matches(BLANKS) == new,
            RawKind::BlockComment | RawKind::DocComment | RawKind::DefaultsEntry => lines(piece.text).eq(lines(new)),
            _ => false,
        }
}
