//! Phrases that many messages share.

use crate::limits::LONGEST_MISSPELLING;

/// A hint with the nearest candidate, if one is near enough. The order of the candidates plays no part.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let typed = (typed.len() <= LONGEST_MISSPELLING).then(|| typed.to_ascii_lowercase())?;
    let tolerance = ((typed.len() + 1) / 3).min(3);
    // One slip loses at most one of a word's letters, and gains at most one. That rules out most names at little cost.
    let letters = |word: &str| word.bytes().fold(0u64, |set, byte| set | 1 << (byte.to_ascii_uppercase() % 64));
    let own = letters(&typed);
    let has_near_letters =
        |other: u64| (own & !other).count_ones().max((other & !own).count_ones()) as usize <= tolerance;
    let (_, nearest) = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(typed.len()) <= tolerance)
        .filter(|candidate| !(typed.is_ascii() && candidate.is_ascii()) || has_near_letters(letters(candidate)))
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_ascii_lowercase()), candidate))
        .filter(|(distance, _)| (1..=tolerance).contains(distance))
        .min()?;
    Some(format!("did you mean `{nearest}`?"))
}

/// The name that [`did_you_mean`] put into a hint.
pub fn suggestion_in(help: &str) -> Option<&str> {
    help.strip_suffix("`?")?.rsplit_once("did you mean `").map(|(_, name)| name)
}

pub fn already_declared(name: &str) -> String {
    format!("`{name}` is already declared")
}

/// The note on the earlier of two declarations.
pub const FIRST_DECLARED: &str = "first declared here";

/// Such as "1 argument" or "2 arguments".
pub fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
