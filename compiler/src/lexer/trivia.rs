//! What lies between tokens.

use crate::limits::MAX_METADATA_BYTES;
use crate::source::scan;

/// The length of the space and closed comments that start `text`.
pub fn length(text: &[u8]) -> usize {
    let mut at = 0;
    loop {
        at += scan::run(&text[at..], |byte| byte <= b' ');
        at += match &text[at..] {
            rest @ [b'/', b'/', ..] => scan::line(rest),
            rest @ [b'/', b'*', ..] => match scan::block_comment(rest) {
                Some(length) => length,
                None => return at,
            },
            // A no-break space, and the byte order mark of a pasted file.
            [0xC2, 0xA0, ..] => 2,
            [0xEF, 0xBB, 0xBF, ..] => 3,
            _ => return at,
        };
    }
}

/// The length of a line such as `#exec TEXTURE IMPORT ...`, which speaks to the engine's importers.
pub fn directive(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"#")?;
    let rest = &rest[scan::blanks(rest)..];
    let word = &rest[..scan::run(rest, scan::is_word_part)];
    let known = ["exec", "forceexec", "alwaysexec", "call", "error", "linenumber"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
    known.then(|| scan::line(text))
}

/// The length of editor metadata such as `<ToolTip=Free text.>`. No expression has `=` in that place.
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
