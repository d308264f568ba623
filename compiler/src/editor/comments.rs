//! Finds the comment that documents a declaration.

use crate::source::scan;

/// The comment directly above the line with this offset, or else the one that ends the line.
pub fn about(text: &str, offset: usize) -> Option<String> {
    let start = text.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
    let line = &text[offset..offset + scan::line(&text.as_bytes()[offset..])];
    above(&text[..start]).or_else(|| trailing(line)).map(plain).filter(|comment| !comment.is_empty())
}

/// `before` is whole lines.
fn above(before: &str) -> Option<&str> {
    let last_line = before.strip_suffix('\n')?.rsplit('\n').next()?;
    if last_line.trim_end().ends_with("*/") {
        let start = before.rfind("/*")?;
        return before[..start].rsplit('\n').next()?.trim().is_empty().then(|| &before[start..]);
    }
    let lines = before.split_inclusive('\n').rev().take_while(|line| line.trim_start().starts_with("//"));
    let length: usize = lines.map(str::len).sum();
    (length > 0).then(|| &before[before.len() - length..])
}

fn trailing(line: &str) -> Option<&str> {
    let mut at = 0;
    loop {
        let rest = line.as_bytes().get(at..).filter(|rest| !rest.is_empty())?;
        if let Some(length) = scan::comment(rest) {
            return Some(&line[at..at + length]);
        }
        at += if rest[0] == b'"' { scan::string(rest)? } else { 1 };
    }
}

/// Without the comment's marks, and without lines that are only decoration.
fn plain(comment: &str) -> String {
    let lines = comment.lines().map(|line| line.trim().trim_end_matches("*/").trim_start_matches(['/', '*']).trim());
    let lines = lines.filter(|line| line.is_empty() || line.chars().any(char::is_alphanumeric));
    Vec::from_iter(lines).join("\n").trim().to_owned()
}
