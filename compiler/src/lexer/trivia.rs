//! What lies between tokens.

use crate::dialect::{Dialect, Feature};
use crate::limits::MAX_METADATA_BYTES;
use crate::source::{Span, scan};
use crate::syntax::Metadata;
use std::ops::Range;

/// The length of the space and closed comments that start `text`.
pub fn length(text: &[u8]) -> usize {
    let mut at = 0;
    loop {
        at += space(&text[at..]);
        at += match &text[at..] {
            rest @ [b'/', b'/', ..] => scan::line(rest),
            rest @ [b'/', b'*', ..] if let Some(length) = scan::block_comment(rest) => length,
            _ => return at,
        };
    }
}

/// The length of the white space that starts `text`, with any line ends.
pub fn space(text: &[u8]) -> usize {
    let mut at = 0;
    loop {
        at += scan::run(&text[at..], |byte| byte <= b' ');
        at += match &text[at..] {
            // A no-break space, and the byte order mark of a pasted file.
            [0xC2, 0xA0, ..] => 2,
            [0xEF, 0xBB, 0xBF, ..] => 3,
            _ => return at,
        };
    }
}

/// The first word and the length of a line such as `#exec TEXTURE IMPORT ...`, which speaks to the engine's importers.
pub fn directive(text: &[u8], dialect: Dialect) -> Option<(Range<usize>, usize)> {
    const WORDS: [&str; 7] = ["exec", "forceexec", "alwaysexec", "call", "error", "linenumber", "include"];
    let start = 1 + scan::blanks(text.strip_prefix(b"#")?);
    let word = start..start + scan::run(&text[start..], scan::is_word_part);
    let is_known = WORDS.iter().any(|known| text[word.clone()].eq_ignore_ascii_case(known.as_bytes()));
    let line = is_known.then(|| scan::line(text))?;
    Some((word, if dialect.has(Feature::FirstLexer) { through_comments(text, line) } else { line }))
}

/// In UE1 a block comment can open in a directive's line, which then goes on to the line where that closes.
fn through_comments(text: &[u8], line: usize) -> usize {
    let closed = open_comment(&text[..line]).and_then(|at| Some(at + scan::block_comment(&text[at..])?));
    closed.map_or(line, |end| end + scan::line(&text[end..]))
}

/// Where a block comment starts that the line does not close.
pub fn open_comment(line: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr_iter(b'*', &line[at..]).find(|&star| line[at..at + star].ends_with(b"/"))? - 1;
        match scan::block_comment(&line[at..]) {
            Some(length) => at += length,
            None => return memchr::memmem::find(&line[..=at], b"//").is_none().then_some(at),
        }
    }
}

/// The length of the text that ends the line after a block of defaults, if that cannot be code.
pub fn stray_text(text: &[u8]) -> Option<usize> {
    let end = scan::run(text, |byte| !b";{(/`\n".contains(&byte));
    let stray = text[..end].trim_ascii_end();
    // Before the end of the file, a `}` closes a struct.
    let is_last = || length(&text[end..]) == text.len() - end;
    let is_whole_line = matches!(text.get(end), None | Some(b'\n'));
    (is_whole_line && space(stray) < stray.len() && (!stray.contains(&b'}') || is_last())).then_some(stray.len())
}

/// The length of editor metadata such as `<ToolTip=Free text.>`. No expression has `=` in that place.
#[inline]
pub fn metadata(text: &[u8]) -> Option<usize> {
    let text = &text[..text.len().min(MAX_METADATA_BYTES)];
    let rest = text.strip_prefix(b"<")?;
    let key = scan::run(rest, |byte| scan::is_word_part(byte) || matches!(byte, b' ' | b'\t' | b'|'));
    if rest[..key].trim_ascii().is_empty() || rest.get(key) != Some(&b'=') || rest.get(key + 1) == Some(&b'=') {
        return None;
    }
    let mut at = key + 1;
    loop {
        at += match text.get(at)? {
            b'>' => return Some(at + 1),
            b'\n' => return None,
            b'"' => scan::string(&text[at..]).unwrap_or(1),
            _ => 1,
        };
    }
}

/// The keys and values of the metadata at `span`, which has no brackets. A `|` outside quotes separates them.
pub fn split_metadata(text: &str, span: Span) -> Vec<Metadata> {
    let bytes = &text.as_bytes()[..span.range().end];
    let mut parts = Vec::new();
    let mut start = span.range().start;
    while start < bytes.len() {
        let mut end = start;
        while let Some(&byte) = bytes.get(end).filter(|&&byte| byte != b'|') {
            end += if byte == b'"' { scan::string(&bytes[end..]).unwrap_or(1) } else { 1 };
        }
        let equals = text[start..end].find('=').map(|at| start + at);
        let key = trimmed(text, start..equals.unwrap_or(end));
        let value = equals.map(|equals| trimmed(text, equals + 1..end));
        if key.start < key.end || value.is_some() {
            parts.push(Metadata { key, value });
        }
        start = end + 1;
    }
    parts
}

/// A part of the text, without the white space around it.
pub fn trimmed(text: &str, range: Range<usize>) -> Span {
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    Span::new(start..start + rest.trim_end().len())
}
