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
pub fn with_white_space_of(file: &[u8], formatted: String) -> Option<Vec<u8>> {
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
    let is_ascii = |unit: &[u8]| unit.len() == size && unit[place].is_ascii() && (size == 1 || unit[1 - place] == 0);
    let (mark, mut rest) = file.split_at(if decoded.is_marked { 4 - size } else { 0 });
    let mut take_while = |wanted: bool| {
        let length = rest.chunks(size).take_while(|unit| is_ascii(unit) == wanted).map(<[u8]>::len).sum();
        rest.split_off(..length).unwrap_or_default()
    };
    let mut bytes = mark.to_vec();
    for run in formatted.as_bytes().chunk_by(|one, next| one.is_ascii() == next.is_ascii()) {
        if !run[0].is_ascii() {
            take_while(true);
            bytes.extend(take_while(false));
        } else if size == 1 {
            bytes.extend(run);
        } else {
            bytes.extend(run.iter().flat_map(|&byte| if place == 0 { [byte, 0] } else { [0, byte] }));
        }
    }
    (decode(&bytes, Charset::Western).text == formatted).then_some(bytes)
}
