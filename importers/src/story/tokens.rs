//! The words and marks of the code in a cell.

use super::cell::{Cell, is_blank};
use super::code::{block_comment, quoted};
use super::names::identifier;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// In any script. A number is one too.
    Word,
    String,
    Name,
    Comment,
    Space,
    Mark,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub cell: Cell<'a>,
}

impl Token<'_> {
    pub fn is(&self, word: &str) -> bool {
        self.cell.text.eq_ignore_ascii_case(word)
    }

    /// What a string or a name has between its quotes.
    pub fn inside(&self) -> &str {
        self.cell.text.get(1..self.cell.text.len() - 1).unwrap_or_default()
    }
}

/// Those that mean something: no space and no comments.
pub fn tokens(code: Cell<'_>) -> impl Iterator<Item = Token<'_>> + Clone {
    all_tokens(code).filter(|token| !matches!(token.kind, Kind::Space | Kind::Comment))
}

pub fn all_tokens(code: Cell<'_>) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut rest = code;
    std::iter::from_fn(move || {
        let (text, first) = (rest.text, rest.text.chars().next()?);
        let run = |belongs: fn(char) -> bool| text.find(|it| !belongs(it)).unwrap_or(text.len());
        let (kind, length) = match text.as_bytes() {
            [b'"', ..] if let Some(length) = quoted(text) => (Kind::String, length),
            [b'\'', ..] if let Some(length) = quoted(text) => (Kind::Name, length),
            [b'/', b'/', ..] => (Kind::Comment, run(|it| it != '\n')),
            [b'/', b'*', ..] => (Kind::Comment, block_comment(text).unwrap_or(text.len())),
            _ if is_blank(first) => (Kind::Space, run(is_blank)),
            _ if unicode_ident::is_xid_continue(first) => (Kind::Word, run(unicode_ident::is_xid_continue)),
            _ => (Kind::Mark, first.len_utf8()),
        };
        let token = Token { kind, cell: rest.part(0..length) };
        rest = rest.after(length);
        Some(token)
    })
}

/// How the code spells a word. Keyboards give one letter in several forms, which are all the same here.
pub fn spelling(word: &str) -> String {
    let word = String::from_iter(word.nfkc());
    if word.is_ascii() { word } else { identifier(&word) }
}
