//! Compares two versions of a file.

use crate::source::Span;
use crate::syntax::Declaration;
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

    /// Where a span of the old text is in the new one. It must not start or end inside the change.
    pub fn moved(self, span: Span) -> Span {
        let moved = |offset: u32| if offset >= self.old.end { offset - self.old.end + self.new_end } else { offset };
        Span { start: moved(span.start), end: moved(span.end) }
    }

    fn is_inside(self, span: Span) -> bool {
        span.start < self.old.start && self.old.end < span.end
    }
}

/// The span of the function in `new`, if the versions differ only between its braces and it declares no constant.
pub fn edited_function(old: &Unit, new: &Unit, typed: Change) -> Option<Span> {
    let change = Change::between(old.text.text(), new.text.text());
    let (before, after) = (Declaration::all(&old.tree), Declaration::all(&new.tree));
    let is_kept = |(one, other): (&Declaration<'_>, &Declaration<'_>)| {
        discriminant(one) == discriminant(other) && change.moved(one.span()) == other.span()
    };
    if old.has_holes != new.has_holes || before.len() != after.len() || !before.iter().zip(&after).all(is_kept) {
        return None;
    }
    before.iter().zip(&after).find_map(|(&one, &other)| {
        let Declaration::Function(function) = one else { return None };
        let place = Some(function.body_span).filter(|&body| change.is_inside(body)).map(|body| old.text.place(body))?;
        (place.file == old.file && typed.is_inside(place.span) && one.children().is_empty()).then(|| other.span())
    })
}
