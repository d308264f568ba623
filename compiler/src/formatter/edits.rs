//! Carries the formatter's changes over to an editor's buffer, or to a file's bytes.

use super::pieces::{BLANKS, LINE_ENDS};
use crate::source::{Charset, decode};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// Bytes of the old text.
    pub range: Range<usize>,
    pub text: String,
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

/// The changes between two texts that differ only in white space, in order. A line's indentation is an edit of its own.
pub fn edits(old: &str, new: &str) -> Vec<Edit> {
    let gap_at = |text: &str, at: usize| at..at + text.as_bytes()[at..].iter().take_while(|&&it| is_space(it)).count();
    let mut edits = Vec::new();
    let mut add = |start: usize, before: &str, after: &str| {
        if before != after {
            edits.push(Edit { range: start..start + before.len(), text: after.to_owned() });
        }
    };
    let (mut old_at, mut new_at) = (0, 0);
    while old_at <= old.len() && new_at <= new.len() {
        let (old_gap, new_gap) = (gap_at(old, old_at), gap_at(new, new_at));
        let [before, after] = [old.get(old_gap.clone()), new.get(new_gap.clone())].map(Option::unwrap_or_default);
        if before.contains(LINE_ENDS) && !after.is_empty() {
            let [old_lines, new_lines] = [before, after].map(|gap| gap.trim_end_matches(BLANKS).len());
            let new_lines = if new_lines == 0 { after.len() } else { new_lines };
            add(old_at, &before[..old_lines], &after[..new_lines]);
            add(old_at + old_lines, &before[old_lines..], &after[new_lines..]);
        } else {
            add(old_at, before, after);
        }
        (old_at, new_at) = (old_gap.end + 1, new_gap.end + 1);
    }
    edits
}

/// A file's bytes with the white space of `formatted`, if they then read as that text.
///
/// All other bytes are copied, so it does not matter which code page the file is in, or whether it is well formed.
pub fn with_white_space_of(file: &[u8], formatted: &str) -> Option<Vec<u8>> {
    let decoded = decode(file, Charset::Western);
    if decoded.text.as_bytes() == file {
        return Some(formatted.into());
    }
    // Where an ASCII character lies in a unit of the encoding.
    let (size, place) = match decoded.encoding.name() {
        "UTF-16LE" => (2, 0),
        "UTF-16BE" => (2, 1),
        _ => (1, 0),
    };
    let unit_of = |byte: u8| (0..size).map(move |at| if at == place { byte } else { 0 });
    let ascii_of =
        |unit: &[u8]| unit.get(place).copied().filter(|&it| it.is_ascii() && unit_of(it).eq(unit.iter().copied()));
    let mark = if decoded.is_marked { 4 - size } else { 0 };
    let mut bytes = file[..mark].to_vec();
    let mut units = file[mark..].chunks(size).peekable();
    for run in formatted.as_bytes().chunk_by(|one, next| !one.is_ascii() && !next.is_ascii()) {
        if is_space(run[0]) {
            bytes.extend(unit_of(run[0]));
            continue;
        }
        while units.next_if(|unit| ascii_of(unit).is_some_and(is_space)).is_some() {}
        bytes.extend(units.next()?);
        while let Some(unit) = units.next_if(|unit| !run[0].is_ascii() && ascii_of(unit).is_none()) {
            bytes.extend(unit);
        }
    }
    (decode(&bytes, Charset::Western).text == formatted).then_some(bytes)
}
