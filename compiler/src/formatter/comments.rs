//! Indents the lines that start with a comment or with `` `if ``, by the code around them.

use super::pieces::{BLANKS, LINE_ENDS, Piece};
use super::roles::Role;
use super::structure::condition_of;
use super::style::width;
use crate::lexer::RawKind;
use crate::preprocess::notation::Keyword;

pub fn indent(pieces: &mut [Piece]) {
    follow_next_code(pieces);
    align_conditions(pieces);
    keep_commented_code(pieces);
    // A comment in a macro's definition is a part of it.
    for at in 1..pieces.len() {
        let is_in_definition = pieces[at - 1].kind == RawKind::MacroDefinition || pieces[at - 1].is_frozen;
        pieces[at].is_frozen |= is_in_definition && pieces[at].kind.is_comment() && pieces[at].breaks == 0;
    }
}

/// Before a `case` or a label, a comment that is deeper than that belongs to the code above.
fn follow_next_code(pieces: &mut [Piece]) {
    let mut next = pieces.len() - 1;
    // The index of the first piece in the line of the next code, once that is passed.
    let mut line_start = Some(next);
    for at in (0..next).rev() {
        if pieces[at].is_code() {
            next = at;
            line_start = None;
        } else {
            let code = &pieces[next];
            let is_deeper = |start: usize| width(pieces[at].indentation()) > width(pieces[start].indentation());
            let is_closer = matches!(code.role, Role::CloseBlock | Role::Close | Role::EndOfHead);
            let is_above = line_start.is_some_and(|start| is_closer || is_deeper(start));
            pieces[at].level = if is_above { code.inner_level } else { code.level };
        }
        line_start = line_start.or((pieces[at].breaks > 0).then_some(at));
    }
}

/// A condition that is alone at the margin stays there, and the others stand under their `` `if ``.
fn align_conditions(pieces: &mut [Piece]) {
    let mut open = Vec::new();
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
