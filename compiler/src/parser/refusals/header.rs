//! Before it compiles a class, UE1 finds its name and its parent by searching the lines of the file.

use crate::source::{Span, scan};
use crate::syntax::Header;

/// Where and why that search misses the header.
pub fn missed(text: &str, header: &Header) -> Option<(Span, &'static str)> {
    let (mut name, mut parent) = (None, None);
    let mut open_comment = None;
    let mut hidden_by = None;
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let code = line.split_once("//").map_or(line, |(code, _)| code);
        // A comment that opens and closes in one line stays open for the search.
        let searched = if let Some(at) = code.find("/*") {
            open_comment = Some(Span::new(start + at..start + at + 2));
            &code[..at]
        } else if let Some(at) = line.find("*/") {
            open_comment = None;
            &code[..at.min(code.len())]
        } else if open_comment.is_some() {
            ""
        } else {
            code
        };
        name = name.or_else(|| word_after(searched, &["class"]));
        parent = parent.or_else(|| word_after(searched, &["extends", "expands"]));
        if start <= header.parent.as_ref().map_or(header.name.span, |(_, path)| path.span()).range().start {
            hidden_by = open_comment;
        }
        if name.is_some() && parent.is_some() {
            break;
        }
        start += line.len();
    }
    let is = |found: Option<&str>, span: Span| found.is_some_and(|it| it.eq_ignore_ascii_case(&text[span.range()]));
    let has_parent = header.parent.as_ref().is_none_or(|(_, path)| is(parent, path.span()));
    if is(name, header.name.span) && has_parent {
        None
    } else if let Some(comment) = hidden_by {
        Some((comment, "after this comment UE1 cannot find the class: use `//`, or put the `*/` on a line of its own"))
    } else {
        let message = "UE1 takes the class and its parent from the first `class` and `extends` that it sees, each \
                       with the word after it in the same line, and here those are not the right ones";
        Some((header.keyword.span, message))
    }
}

/// What follows the first of the keywords in a line. It is empty at the line's end.
fn word_after<'t>(line: &'t str, keywords: &[&str]) -> Option<&'t str> {
    let (at, keyword) = scan::words(line).find(|(_, word)| keywords.iter().any(|it| word.eq_ignore_ascii_case(it)))?;
    let rest = line[at + keyword.len()..].trim_start_matches([' ', '\t', '=']);
    Some(&rest[..scan::run(rest.as_bytes(), |byte| scan::is_word_part(byte) || byte == b'.')])
}
