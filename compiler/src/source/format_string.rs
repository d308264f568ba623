//! Finds the parts of an `f"..."` string. The code between its braces can have strings of its own.

use super::scan;
use std::ops::Range;

/// Such strings inside one another.
const MAX_DEPTH: u32 = 8;

/// Offsets count from the `f`.
pub enum Part {
    /// With its escapes and doubled braces.
    Text(Range<usize>),
    /// From `{` to `}`, and where the colon before a style is.
    Value(Range<usize>, Option<usize>),
}

pub struct FormatString {
    pub parts: Vec<Part>,
    pub length: usize,
}

/// The offset of a mistake, and what it is.
pub type Fault = (usize, &'static str);

pub fn starts(text: &[u8]) -> bool {
    matches!(text, [b'f' | b'F', b'"', ..])
}

/// The length of the well-formed one that starts at `at`, if no word leads into it.
pub fn length_at(text: &[u8], at: usize) -> Option<usize> {
    length_at_depth(text, at, 0)
}

fn length_at_depth(text: &[u8], at: usize, depth: u32) -> Option<usize> {
    let is_there = starts(&text[at..]) && !text[..at].last().is_some_and(|&byte| scan::is_word_part(byte));
    Some(is_there.then(|| split_at_depth(&text[at..], depth))?.ok()?.length)
}

/// Given that one starts `text`.
pub fn split(text: &[u8]) -> Result<FormatString, Fault> {
    split_at_depth(text, 0)
}

fn split_at_depth(text: &[u8], depth: u32) -> Result<FormatString, Fault> {
    let mut parts = Vec::new();
    let mut at = 2;
    loop {
        let start = at;
        at += text_length(&text[at..]);
        parts.extend((at > start).then_some(Part::Text(start..at)));
        match text.get(at) {
            Some(b'"') => return Ok(FormatString { parts, length: at + 1 }),
            Some(b'}') => return Err((at, "this `}` closes nothing; write `}}` for the brace itself")),
            Some(b'{') => {
                let unclosed = (at, "this `{` has no `}` in its string; write `{{` for the brace itself");
                let (end, colon) = end_of_value(text, at, depth).ok_or(unclosed)?;
                parts.push(Part::Value(at..end, colon));
                at = end;
            }
            _ => return Err((1, "this string has no closing `\"` on its line")),
        }
    }
}

/// The text of a part, with each doubled brace made one.
pub fn with_single_braces(mut text: &str) -> String {
    let mut single = String::with_capacity(text.len());
    while let Some(length) = text_step(text.as_bytes()) {
        single += &text[usize::from(text.starts_with(['{', '}']))..length];
        text = &text[length..];
    }
    single
}

fn text_length(text: &[u8]) -> usize {
    let mut at = 0;
    while let Some(length) = text_step(&text[at..]) {
        at += length;
    }
    at
}

/// The length of the escape, doubled brace or plain run that comes next, unless the text ends here.
fn text_step(text: &[u8]) -> Option<usize> {
    Some(match *text {
        [b'\\', b'u', b'{', ref code @ ..] => {
            let digits = scan::run(code, |byte| byte.is_ascii_alphanumeric());
            3 + digits + usize::from(code.get(digits) == Some(&b'}'))
        }
        [b'{', b'{', ..] | [b'}', b'}', ..] | [b'\\', b'\\' | b'"', ..] => 2,
        [] | [b'"' | b'{' | b'}' | b'\n', ..] => return None,
        [_, ref others @ ..] => 1 + scan::run(others, |byte| !matches!(byte, b'"' | b'{' | b'}' | b'\n' | b'\\')),
    })
}

/// The offset after the `}` that closes the brace at `open`, and that of the colon before a style.
fn end_of_value(text: &[u8], open: usize, depth: u32) -> Option<(usize, Option<usize>)> {
    let mut at = open + 1;
    let mut brackets = 0u32;
    // Each `?` has a colon of its own.
    let mut questions = 0u32;
    loop {
        let rest = &text[at..];
        at += match *rest {
            [] | [b'\n', ..] | [b'/', b'*', ..] => return None,
            [b'}', ..] if brackets == 0 => return Some((at + 1, None)),
            [b':', ..] if brackets == 0 && questions == 0 => {
                let end = at + scan::run(rest, |byte| !matches!(byte, b'}' | b'"' | b'\n'));
                return (text.get(end) == Some(&b'}')).then_some((end + 1, Some(at)));
            }
            [b'f' | b'F', b'"', ..] if !scan::is_word_part(text[at - 1]) => {
                length_at_depth(text, at, Some(depth + 1).filter(|&depth| depth < MAX_DEPTH)?)?
            }
            [b'"', ..] => scan::string(rest)?,
            [b'\'', ..] => scan::name(rest)?,
            [mark, ..] => {
                match mark {
                    b'(' | b'[' | b'{' => brackets += 1,
                    b')' | b']' | b'}' => brackets = brackets.saturating_sub(1),
                    b'?' if brackets == 0 => questions += 1,
                    b':' if brackets == 0 => questions -= 1,
                    _ => {}
                }
                1
            }
        }
    }
}
