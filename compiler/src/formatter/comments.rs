//! Indents the lines that start with a comment or with `` `if ``, by the code around them.

use super::pieces::{BLANKS, LINE_ENDS, Piece};
use super::roles::Role;
use super::structure::condition_of;
use super::style::width;
use crate::lexer::RawKind;
use crate::preprocess::notation::Keyword;

pub fn indent(pieces: &mut [Piece]) {
    let mut conditions = Vec::new();
    let mut at = 0;
    while let Some(offset) = pieces[at..].iter().position(|piece| !piece.is_code()) {
        let start = at + offset;
        at = start + pieces[start..].iter().take_while(|piece| !piece.is_code()).count();
        follow_next_code(&mut pieces[start..=at]);
        align_conditions(&mut pieces[start..=at], &mut conditions);
        keep_commented_code(&mut pieces[start..at]);
        freeze_in_definitions(&mut pieces[start..at]);
    }
}

/// A comment in a macro's definition is a part of it.
fn freeze_in_definitions(run: &mut [Piece]) {
    for at in 1..run.len() {
        let is_in_definition = run[at - 1].kind == RawKind::MacroDefinition || run[at - 1].is_frozen;
        run[at].is_frozen |= is_in_definition && run[at].kind.is_comment() && run[at].breaks == 0;
    }
}

/// The run ends with a piece of code. If that is a `case` or a label, a comment that is deeper belongs to the code above.
fn follow_next_code(run: &mut [Piece]) {
    let line_start = run.iter().rposition(|piece| piece.breaks > 0).unwrap_or(0);
    let column = width(run[line_start].indentation());
    let Some((code, before)) = run.split_last_mut() else { return };
    let is_closer = matches!(code.role, Role::CloseBlock | Role::Close | Role::EndOfHead);
    for (at, piece) in before.iter_mut().enumerate() {
        let is_above =
            at < line_start && code.inner_level > code.level && (is_closer || width(piece.indentation()) > column);
        piece.level = if is_above { code.inner_level } else { code.level };
    }
}

/// A condition that is alone at the margin stays there, and the others stand under their `` `if ``.
fn align_conditions(pieces: &mut [Piece], open: &mut Vec<Option<u16>>) {
    for at in 0..pieces.len() {
        let Some(keyword) = condition_of(&pieces[at]) else { continue };
        let next = &pieces[at + 1];
        let is_alone = pieces[at].breaks > 0 && (next.breaks > 0 || next.is_end() || next.kind.is_comment());
        let piece = &mut pieces[at];
        if keyword == Keyword::If {
            open.push(is_alone.then_some(if piece.indentation().is_empty() { 0 } else { piece.level }));
        }
        let level = if keyword == Keyword::EndIf { open.pop() } else { open.last().copied() };
        if let Some(level) = level.flatten().filter(|_| is_alone) {
            piece.level = level;
        }
    }
}

/// Code that was commented out at the margin has its own indentation inside the comment.
fn keep_commented_code(pieces: &mut [Piece]) {
    let is_at_margin = |piece: &Piece| piece.kind.is_comment() && piece.breaks > 0 && piece.indentation().is_empty();
    let is_indented = |line: &str| line.starts_with('\t') || line.starts_with("  ");
    let has_indented_code = |piece: &Piece| {
        let inside = piece.text.trim_start_matches(['/', '*']);
        let first = inside.split(LINE_ENDS).find(|line| !line.trim_matches(BLANKS).is_empty());
        first.is_some_and(|line| is_indented(line) && !line.trim_start().starts_with('*'))
    };
    for run in pieces.chunk_by_mut(|one, next| is_at_margin(one) && is_at_margin(next) && next.breaks == 1) {
        if is_at_margin(&run[0]) && run.iter().any(has_indented_code) {
            for piece in run {
                piece.level = 0;
            }
        }
    }
}
