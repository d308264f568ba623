//! Text that an `if` left out. It explains why a name that is plain to see is unknown.

use crate::source::{FileSpan, Span, scan};

#[derive(Clone, Debug)]
pub struct Skipped {
    pub text: FileSpan,
    /// The first macro that the condition names.
    pub tested: Span,
    pub is_defined: bool,
}

/// What a skipped line would have declared.
#[derive(Clone, Copy)]
pub struct Declared<'t> {
    pub name: &'t str,
    pub span: Span,
    pub is_local: bool,
}

impl Skipped {
    /// The macro that decides a condition, with its offset there.
    pub(super) fn tested_in(condition: &str) -> Option<(usize, &str)> {
        let is_test = |word: &str| ["isdefined", "notdefined"].iter().any(|test| word.eq_ignore_ascii_case(test));
        scan::words(condition).find(|(_, word)| !is_test(word)).filter(|_| condition.contains('`'))
    }

    /// The words that stand where a declaration has its name. The text need not parse, so this goes by their neighbours.
    pub fn declared<'t>(&self, file: &'t str) -> Vec<Declared<'t>> {
        const BEFORE_VALUES: [&str; 8] = ["return", "else", "case", "new", "foreach", "goto", "extends", "implements"];
        let bytes = &file.as_bytes()[..self.text.span.range().end];
        let mut at = self.text.span.range().start;
        let mut found = Vec::new();
        // Of the statement so far: its first word and its last word or mark.
        let (mut first, mut last) = ("", "");
        while let Some(rest @ [byte, ..]) = bytes.get(at..) {
            if *byte <= b' ' || !byte.is_ascii() || scan::comment(rest).is_some() {
                at += scan::comment(rest).unwrap_or(1);
                continue;
            }
            let string = || rest.starts_with(b"\"").then(|| scan::string(rest)).flatten();
            let span = Span::new(at..at + scan::word(rest).or_else(string).unwrap_or(1));
            let token = &file[span.range()];
            at = span.range().end;
            if scan::is_word_start(*byte) {
                let starts_with = |word: &str| first.eq_ignore_ascii_case(word);
                let follows_type = last.bytes().next().is_some_and(scan::is_word_start)
                    && !BEFORE_VALUES.iter().any(|word| last.eq_ignore_ascii_case(word));
                let is_listed = matches!(last, "," | ">") && (starts_with("var") || starts_with("local"));
                let is_enum_value = matches!(last, "" | ",")
                    && matches!(bytes[at..].trim_ascii_start(), [] | [b',' | b'}' | b'<' | b'/', ..]);
                let is_type = bytes[at..].trim_ascii_start().first().is_some_and(|&next| scan::is_word_start(next));
                if (follows_type || is_listed || is_enum_value) && !is_type {
                    found.push(Declared { name: token, span, is_local: starts_with("local") });
                }
                first = if first.is_empty() { token } else { first };
            }
            (first, last) = if matches!(token, ";" | "{" | "}") { ("", "") } else { (first, token) };
        }
        found
    }
}
