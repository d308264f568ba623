//! The backslashes in a string.

use std::ops::Range;

/// What a backslash can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escapes {
    /// It stands for the character after it.
    Plain,
    /// The same, but `\n` is a line break.
    LineBreaks,
    /// The usc dialect's: `\n`, `\r`, `\t`, `\u{...}`, and one before a quote, a backtick or another. Any other stays.
    Known,
}

/// The value of the text between the quotes of a string.
pub fn unescape(text: &str, escapes: Escapes) -> String {
    let mut value = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (character, length) = match (escapes, escaped.chars().next()) {
            (Escapes::Known, _) | (_, None) => known_escape(escaped).unwrap_or(('\\', 0)),
            (Escapes::LineBreaks, Some('n')) => ('\n', 1),
            (_, Some(next)) => (next, next.len_utf8()),
        };
        value += plain;
        value.push(character);
        rest = &escaped[length..];
    }
    value + rest
}

/// The first escape that is not one of [`Escapes::Known`].
pub fn unknown_escape(text: &str) -> Option<Range<usize>> {
    let mut at = 0;
    loop {
        at += text[at..].find('\\')? + 1;
        let escaped = &text[at..];
        match known_escape(escaped) {
            Some((_, length)) => at += length,
            None => {
                let code = escaped.find('}').filter(|_| escaped.starts_with("u{")).map(|brace| brace + 1);
                return Some(at - 1..at + code.unwrap_or(escaped.chars().next().map_or(0, char::len_utf8)));
            }
        }
    }
}

/// The text to put between quotes, so that [`Escapes::Known`] reads it back.
pub fn escape(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    for character in value.chars() {
        match character {
            '\\' | '"' => text.extend(['\\', character]),
            _ if character.is_control() => text.extend(character.escape_default()),
            _ => text.push(character),
        }
    }
    text
}

/// The character and the length of the escape that follows a backslash.
fn known_escape(escaped: &str) -> Option<(char, usize)> {
    const MOST_DIGITS: usize = 6;
    let character = match escaped.chars().next()? {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        mark @ ('\\' | '"' | '\'' | '`') => mark,
        _ => {
            let digits = escaped.strip_prefix("u{")?;
            let count = digits.bytes().take(MOST_DIGITS).take_while(u8::is_ascii_hexdigit).count();
            let code = u32::from_str_radix(&digits[..count], 16).ok().filter(|_| digits[count..].starts_with('}'))?;
            return Some((char::from_u32(code)?, "u{}".len() + count));
        }
    };
    Some((character, 1))
}
