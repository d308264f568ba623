//! Compares two versions of a file.

use crate::declare::declared_labels;
use crate::lexer::{Token, trivia_length};
use crate::source::Span;
use crate::syntax::{Declaration, Entry, Member, State};
use crate::unit::Unit;
use std::mem::discriminant;

/// Slices of this length compare far faster than single bytes.
const STRIDE: usize = 64;

/// The one stretch of a text that holds all its differences from another.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    old: Span,
    new_end: u32,
}

fn equal_pairs<T: PartialEq>(one: impl Iterator<Item = T>, other: impl Iterator<Item = T>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}

impl Change {
    pub fn between(old: &str, new: &str) -> Change {
        let (old, new) = (old.as_bytes(), new.as_bytes());
        let start = STRIDE * equal_pairs(old.chunks_exact(STRIDE), new.chunks_exact(STRIDE));
        let start = start + equal_pairs(old[start..].iter(), new[start..].iter());
        let tail = STRIDE * equal_pairs(old[start..].rchunks_exact(STRIDE), new[start..].rchunks_exact(STRIDE));
        let tail = tail + equal_pairs(old[start..].iter().rev().skip(tail), new[start..].iter().rev().skip(tail));
        Change { old: Span::new(start..old.len() - tail), new_end: (new.len() - tail) as u32 }
    }

    /// Where a span of the old text is in the new one. The change must not [cut](Self::cuts) it.
    pub fn moved(self, span: Span) -> Span {
        let moved = |offset: u32| if offset >= self.old.end { offset - self.old.end + self.new_end } else { offset };
        if span.start < span.end && span.end <= self.old.start {
            return span;
        }
        Span { start: moved(span.start), end: moved(span.end) }
    }

    /// Whether it is not known where the span is after the change.
    pub fn cuts(self, span: Span) -> bool {
        let is_apart = if span.start < span.end { !self.overlaps(span) } else { !self.old.touches(span.start) };
        !is_apart && !self.is_inside(span)
    }

    fn overlaps(self, span: Span) -> bool {
        span.start < self.old.end && self.old.start < span.end
    }

    fn is_inside(self, span: Span) -> bool {
        span.start < self.old.start && self.old.end < span.end
    }
}

/// What an edit that changes no declaration can affect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The function with this span in the new version.
    Function(Span),
    /// The bodies of the class.
    Class,
    /// The same, and the hints of any class about what a condition leaves out.
    LeftOutText,
}

/// `None` if other classes may see the edit. `typed` is the change of the file, and `tokens` gives those of a unit.
pub fn reach<'u>(
    old: &'u Unit,
    new: &'u Unit,
    typed: Change,
    tokens: impl Fn(&'u Unit) -> &'u [Token],
) -> Option<Reach> {
    let change = Change::between(old.text.text(), new.text.text());
    let (before, after) = (Declaration::all(&old.tree), Declaration::all(&new.tree));
    let is_kept = |(one, other): (&Declaration<'_>, &Declaration<'_>)| {
        discriminant(one) == discriminant(other) && change.moved(one.span()) == other.span()
    };
    if old.has_holes != new.has_holes || before.len() != after.len() {
        return None;
    } else if old.text.text() == new.text.text() {
        return Some(Reach::LeftOutText);
    } else if !before.iter().zip(&after).all(is_kept) {
        return None;
    }
    let is_edited = |code: Span| {
        let place = Some(code).filter(|&code| change.is_inside(code)).map(|code| old.text.place(code));
        place.is_some_and(|place| place.file == old.file && typed.is_inside(place.span))
    };
    let has_constants = |it: Declaration<'_>| it.children().iter().any(|child| matches!(child, Declaration::Const(_)));
    let in_code = before.iter().zip(&after).find_map(|(&one, &other)| match (one, other) {
        (Declaration::Function(function), _) if is_edited(function.body_span) => {
            Some(Reach::Function(other.span())).filter(|_| !has_constants(one))
        }
        (Declaration::State(state), Declaration::State(edited)) if is_edited(code_of(state)?) => {
            let is_only_code = !has_constants(one) && state.ignores.len() == edited.ignores.len();
            (is_only_code && declared_labels(&state.code) == declared_labels(&edited.code)).then_some(Reach::Class)
        }
        _ => None,
    });
    in_code.or_else(|| keeps_tokens([(old, tokens(old)), (new, tokens(new))], change).then_some(Reach::Class))
}

/// The end of a state, from the first statement that follows all its other parts.
fn code_of(state: &State) -> Option<Span> {
    let members = Declaration::among(&state.members).into_iter().map(Declaration::span);
    let others_end = members.chain(state.ignores.iter().map(|it| it.span)).map(|span| span.end).max().unwrap_or(0);
    let is_whole = !state.members.iter().any(|member| matches!(member, Member::Broken(_)));
    state.code.iter().find(|it| is_whole && it.span.start >= others_end).map(|first| first.span.to(state.span))
}

/// Whether the change lies among comments, or inside a block of C++ or of defaults that keeps its subobjects.
fn keeps_tokens(versions: [(&Unit, &[Token]); 2], change: Change) -> bool {
    let [(old, before), (new, after)] = versions;
    let is_kept = |(index, (one, other)): (usize, (&Token, &Token))| {
        let is_in_place = change.moved(one.span) == other.span && (index == 0 || one.starts_line == other.starts_line);
        one.kind == other.kind && is_in_place
    };
    if before.len() != after.len() || !before.iter().zip(after).enumerate().all(is_kept) {
        return false;
    }
    let next = before.partition_point(|token| token.span.end <= change.old.start);
    match before.get(next).filter(|token| change.overlaps(token.span)) {
        Some(token) => token.is_block() && change.is_inside(token.span) && subobjects(old).eq(subobjects(new)),
        // Directives and metadata lie between tokens too, and a sign that touches its number is a part of it.
        None => versions.iter().all(|(unit, tokens)| {
            let text = unit.text.text().as_bytes();
            let start = tokens[..next].last().map_or(0, |token| token.span.range().end);
            let gap = &text[start..tokens.get(next).map_or(text.len(), |token| token.span.range().start)];
            trivia_length(gap) == gap.len() && (!gap.is_empty() || next == 0 || next == tokens.len())
        }),
    }
}

/// The class and the name of each.
fn subobjects(unit: &Unit) -> impl Iterator<Item = [Option<&str>; 2]> {
    unit.tree.members.iter().flat_map(Member::entries).filter_map(|entry| {
        let Entry::Begin(subobject) = entry else { return None };
        Some([subobject.class, subobject.name].map(|span| span.map(|span| unit.spelling(span))))
    })
}
