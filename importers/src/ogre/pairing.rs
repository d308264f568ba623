//! Decides which blocks of a derived object overlay which blocks of its base.

use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A block's type and name.
pub type Key<'a> = (&'a str, &'a str);

#[derive(Debug, Default)]
pub struct Pairs {
    /// For each block of the base, the derived block that overlays it. One with a `*` can overlay many.
    pub partners: Vec<Option<usize>>,
    /// The derived blocks that name a base block which an earlier one has taken.
    pub too_late: Vec<usize>,
}

pub fn is_pattern(name: &str) -> bool {
    name.contains('*')
}

/// Names pair first. Then each unnamed block takes a free one of its type, from the furthest that was paired before it.
pub fn pair(base: &[Key<'_>], derived: &[Key<'_>]) -> Pairs {
    let mut pairs = Pairs { partners: vec![None; base.len()], too_late: Vec::new() };
    if base.is_empty() || derived.is_empty() {
        return pairs;
    }
    let mut by_key = FxHashMap::<Key<'_>, VecDeque<usize>>::default();
    for (index, &key) in base.iter().enumerate() {
        by_key.entry(key).or_default().push_back(index);
    }

    let mut furthest = 0;
    let mut unnamed = Vec::new();
    for (own, &(kind, name)) in derived.iter().enumerate() {
        let mut take = |index: usize| match pairs.partners[index] {
            Some(_) => pairs.too_late.push(own),
            None => (pairs.partners[index], furthest) = (Some(own), furthest.max(index)),
        };
        if name.is_empty() {
            unnamed.push((own, furthest));
        } else if is_pattern(name) {
            (0..base.len()).filter(|&index| base[index].0 == kind && matches(name, base[index].1)).for_each(take);
        } else if let Some(namesakes) = by_key.get(&(kind, name)) {
            take(namesakes[0]);
        }
    }
    // The starts only rise, so a block that is passed over once is of no use later.
    for (own, start) in unnamed {
        let Some(queue) = by_key.get_mut(&derived[own]) else { continue };
        let free = std::iter::from_fn(|| queue.pop_front()).find(|&it| it >= start && pairs.partners[it].is_none());
        free.inspect(|&index| pairs.partners[index] = Some(own));
    }
    pairs.too_late.dedup();
    pairs
}

/// Ogre's matching never goes back in the name, so `*a` does not match `aa`.
fn matches(pattern: &str, name: &str) -> bool {
    let mut pattern = pattern.as_bytes();
    let mut name = name.as_bytes();
    let mut last_star = None;
    while let ([wanted, rest @ ..], [found, after @ ..]) = (pattern, name) {
        if *wanted == b'*' {
            let skipped = name.iter().position(|byte| Some(byte) == rest.first()).unwrap_or(name.len());
            (last_star, pattern, name) = (Some(pattern), rest, &name[skipped..]);
        } else if wanted == found {
            (pattern, name) = (rest, after);
        } else if let Some(star) = last_star.take() {
            pattern = star;
        } else {
            return false;
        }
    }
    name.is_empty() && matches!(pattern, b"" | b"*")
}
