//! How the use of a macro is written. The expander and the lossless tokens both measure it here.

use crate::source::scan;
use std::ops::Range;

pub const PARENTHESES: [u8; 2] = *b"()";

/// The words after a backtick that the preprocessor obeys even in text that a condition leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    If,
    Else,
    EndIf,
    Define,
}

impl Keyword {
    pub fn of(name: &[u8]) -> Option<Keyword> {
        let all =
            [("if", Keyword::If), ("else", Keyword::Else), ("endif", Keyword::EndIf), ("define", Keyword::Define)];
        all.into_iter().find(|(word, _)| name.eq_ignore_ascii_case(word.as_bytes())).map(|(_, keyword)| keyword)
    }
}

/// Where the name is in the `` `Name `` or `` `{Name} `` that starts `text`, and the length of all of that.
pub fn macro_name(text: &[u8]) -> Option<(Range<usize>, usize)> {
    let is_braced = text.strip_prefix(b"`")?.starts_with(b"{");
    let start = 1 + usize::from(is_braced);
    let end = start + scan::run(&text[start..], scan::is_word_part);
    let is_closed = !is_braced || text.get(end) == Some(&b'}');
    (is_closed && end > start).then_some((start..end, end + usize::from(is_braced)))
}

pub fn is_before_parenthesis(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b"(")
}

/// Where the arguments that follow any white space are, with their parentheses.
pub fn arguments(text: &[u8]) -> Option<Range<usize>> {
    let start = text.len() - text.trim_ascii_start().len();
    Some(start..start + scan::group(&text[start..], PARENTHESES)?)
}

/// The length of a backslash that ends its line, with the line break.
pub fn continuation(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"\\")?;
    let gap = scan::run(rest, |byte| matches!(byte, b' ' | b'\t' | b'\r'));
    (rest.get(gap) == Some(&b'\n')).then_some(gap + 2)
}

/// The length of the comment, string, continuation or byte that comes next in a macro's body, unless that ends here.
pub fn body_step(rest: &[u8]) -> Option<usize> {
    match rest {
        [b'/', b'/', ..] if rest[..scan::line(rest)].trim_ascii_end().ends_with(b"\\") => {
            Some(rest.len().min(scan::line(rest) + 1))
        }
        [] | [b'\n', ..] | [b'/', b'/', ..] => None,
        [b'"', ..] => Some(scan::string(rest).unwrap_or(1)),
        _ => Some(continuation(rest).or_else(|| scan::comment(rest)).unwrap_or(1)),
    }
}
