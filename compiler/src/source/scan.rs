//! Measures comments, strings and words. The preprocessor and the lexer must agree on where these end.

use super::format_string;
use memchr::memchr;

pub fn is_word_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub fn is_word_part(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// How many leading bytes pass the test.
pub fn run(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !test(byte)).unwrap_or(text.len())
}

/// The length of the word that starts `text`, if one does.
pub fn word(text: &[u8]) -> Option<usize> {
    is_word_start(*text.first()?).then(|| run(text, is_word_part))
}

/// Each run of letters, digits and `_`, with its offset.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + run(&text.as_bytes()[at..], |byte| !is_word_part(byte));
        at = start + run(&text.as_bytes()[start..], is_word_part);
        (at > start).then(|| (start, &text[start..at]))
    })
}

/// The offset of the first `part` in `text`, in any letter case.
pub fn find_in_any_case(text: &str, part: &str) -> Option<usize> {
    const BLOCK: usize = 64;
    const CASE_BIT: u8 = 0x20;
    let (text, part) = (text.as_bytes(), part.as_bytes());
    let is_at = |&at: &usize| text.get(at..at + part.len()).is_some_and(|found| found.eq_ignore_ascii_case(part));
    let Some(last) = part.len().checked_sub(1) else { return Some(0) };
    // Three letters rule out nearly every block, in a loop that becomes vector instructions.
    let may_start_in = |&start: &usize| {
        let Some(block) = text.get(start..start + BLOCK + last) else { return true };
        let differs = |at: usize, letter: usize| (block[at + letter] ^ part[letter]) & !CASE_BIT;
        (0..BLOCK).fold(false, |may, at| may | (differs(at, 0) | differs(at, last / 2) | differs(at, last) == 0))
    };
    (0..text.len()).step_by(BLOCK).filter(may_start_in).find_map(|start| (start..start + BLOCK).find(is_at))
}

pub fn blanks(text: &[u8]) -> usize {
    run(text, |byte| byte == b' ' || byte == b'\t')
}

/// The length of the first line, without its line feed.
pub fn line(text: &[u8]) -> usize {
    memchr(b'\n', text).unwrap_or(text.len())
}

/// The length of the block comment that starts `text`, unless it never ends. Block comments nest.
pub fn block_comment(text: &[u8]) -> Option<usize> {
    let mut at = 2;
    let mut depth = 1;
    while depth > 0 {
        let slash = at + memchr(b'/', text.get(at..)?)?;
        if slash > at && text[slash - 1] == b'*' {
            (at, depth) = (slash + 1, depth - 1);
        } else if text.get(slash + 1) == Some(&b'*') {
            (at, depth) = (slash + 2, depth + 1);
        } else {
            at = slash + 1;
        }
    }
    Some(at)
}

/// The length of the comment that starts `text`, if one does. An open one takes the rest.
pub fn comment(text: &[u8]) -> Option<usize> {
    match text {
        [b'/', b'/', ..] => Some(line(text)),
        [b'/', b'*', ..] => Some(block_comment(text).unwrap_or(text.len())),
        _ => None,
    }
}

/// The length of the string that starts `text`, with both quotes, unless its line ends first.
pub fn string(text: &[u8]) -> Option<usize> {
    string_in_steps(text, |_| 1)
}

/// The same, where `step` says how many bytes to pass at each one that is not an escape or an end.
pub fn string_in_steps(text: &[u8], step: impl Fn(&[u8]) -> usize) -> Option<usize> {
    let mut at = 1;
    loop {
        match text.get(at..)? {
            [b'"', ..] => return Some(at + 1),
            [] | [b'\n', ..] | [b'\\', b'\n', ..] => return None,
            [b'\\', ..] => at += 2,
            rest => at += step(rest),
        }
    }
}

/// The length of the name that starts `text`, with both quotes, unless its line ends first.
pub fn name(text: &[u8]) -> Option<usize> {
    let inner = run(text.strip_prefix(b"'")?, |byte| byte != b'\'' && byte != b'\n');
    (text.get(inner + 1) == Some(&b'\'')).then_some(inner + 2)
}

/// The offset of the first `wanted` mark that is outside comments, strings and these pairs of brackets.
pub fn find_outside(text: &[u8], pairs: &[[u8; 2]], wanted: u8) -> Option<usize> {
    let mut at = 0;
    let mut depth = 0usize;
    loop {
        at += run(&text[at..], |byte| byte <= b' ' || is_word_part(byte));
        let rest = &text[at..];
        at += match *rest.first()? {
            byte if byte == wanted && depth == 0 => return Some(at),
            b'"' if let Some(with_f) = at.checked_sub(1).and_then(|f| format_string::length_at(text, f)) => with_f - 1,
            b'"' => string(rest).unwrap_or(1),
            b'/' => comment(rest).unwrap_or(1),
            byte => {
                let [opens, closes] = [0, 1].map(|side| pairs.iter().any(|pair| pair[side] == byte));
                depth = (depth + usize::from(opens)).saturating_sub(usize::from(closes));
                1
            }
        };
    }
}

/// The length of the group that starts `text` with the first of `pair`, up to and with the matching second.
pub fn group(text: &[u8], pair: [u8; 2]) -> Option<usize> {
    find_outside(text.strip_prefix(&pair[..1])?, &[pair], pair[1]).map(|inner| inner + 2)
}
