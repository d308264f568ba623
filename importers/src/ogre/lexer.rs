//! Splits a script into tokens exactly as Ogre 1.12 does. It always reaches the end, and reports nothing itself.

use chumsky::input::InputRef;
use chumsky::prelude::*;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// With its `$`.
    Variable,
    Quote,
    /// It has no closing `"`, and is taken to end with its line.
    OpenQuote,
    /// It has no `*/`, and takes the rest of the text.
    OpenComment,
    /// One or more, with any comments between them.
    Newline,
    Open,
    Close,
    Colon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
}

/// What to make of a quote that runs over lines and ends where another seems to start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runaways {
    Keep,
    EndWithLine,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn spelling(self, text: &str) -> &str {
        &text[self.range()]
    }

    pub fn is_text(self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quote | Kind::OpenQuote)
    }

    /// What a word or a quote stands for.
    #[inline]
    pub fn meaning(self, text: &str) -> Cow<'_, str> {
        let spelling = self.spelling(text);
        match self.kind {
            Kind::Quote => unescape(&spelling[1..spelling.len() - 1]),
            Kind::OpenQuote => unescape(&spelling[1..]),
            _ => spelling.into(),
        }
    }

    /// Ogre counts a brace that starts a word, although its parser then takes it for none.
    pub fn brace(self, text: &str) -> Option<Kind> {
        mark(text.as_bytes()[self.start as usize]).filter(|&kind| kind != Kind::Colon)
    }

    pub fn is_runaway(self, text: &str) -> bool {
        self.kind == Kind::Quote && is_runaway(&text.as_bytes()[self.start as usize..], self.range().len())
    }
}

/// A run of backslashes goes before a quote, and shrinks to one before anything else.
fn unescape(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once('\\') else { return text.into() };
    let parts = rest.split('\\').filter(|part| !part.is_empty());
    parts.fold(first.to_owned(), |text, part| text + if part.starts_with('"') { "" } else { "\\" } + part).into()
}

/// Hands each token from the offset `start` on to `take`, for as long as that wants more.
pub fn lex(text: &str, start: usize, runaways: Runaways, take: impl FnMut(Token) -> bool) {
    // A brace or a colon that ends a word is a token alone, whatever follows it.
    let ended_a_word = Cell::new(false);
    let word = measured(|text| {
        let (kind, length) = word(text)?;
        ended_a_word.set(text.get(length).copied().and_then(mark).is_some());
        Some((kind, length))
    });
    let token = choice((
        measured(|text| Some((mark(*text.first().filter(|_| ended_a_word.take())?)?, 1))),
        measured(newlines),
        measured(|text| quote(text, runaways)),
        measured(|text| text.starts_with(b"/*").then_some((Kind::OpenComment, text.len()))),
        word,
    ));
    let token = custom(|input: &mut Input<'_, '_>| Ok(advance(input, gap))).ignore_then(token);
    let take = RefCell::new(take);
    let moved = |Token { kind, start: from, end }| Token { kind, start: from + start as u32, end: end + start as u32 };
    let tokens = custom(|input| {
        std::iter::from_fn(|| input.parse(&token).ok()).map(moved).all(&mut *take.borrow_mut());
        // To succeed, it would have to pass over all the rest.
        Err::<(), _>(EmptyErr::default())
    });
    tokens.parse(&text.as_bytes()[start..]);
}

/// Errors that carry nothing make a lexer several times as fast.
type Extra = extra::Err<EmptyErr>;
type Input<'s, 'p> = InputRef<'s, 'p, &'s [u8], Extra>;

fn advance(input: &mut Input<'_, '_>, length: impl FnOnce(&[u8]) -> usize) -> (u32, u32) {
    let start = *input.cursor().inner();
    let length = length(input.slice_from(&input.cursor()..));
    for _ in 0..length {
        input.skip();
    }
    (start as u32, (start + length) as u32)
}

/// Takes as many bytes as `measure` says. One scan of a slice is far quicker than a combinator for each byte.
fn measured<'s>(measure: impl Fn(&[u8]) -> Option<(Kind, usize)>) -> impl Parser<'s, &'s [u8], Token, Extra> {
    custom(move |input: &mut Input<'s, '_>| {
        let (kind, length) = measure(input.slice_from(&input.cursor()..)).ok_or_else(EmptyErr::default)?;
        let (start, end) = advance(input, |_| length);
        Ok(Token { kind, start, end })
    })
}

fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b'{' | b'}' | b':')
}

/// The length of the blanks and closed comments that start `text`.
fn gap(text: &[u8]) -> usize {
    let mut at = 0;
    loop {
        at += match &text[at..] {
            [b' ' | b'\t', ..] => 1,
            rest @ [b'/', b'/', ..] => line_length(rest),
            // The star that opens a comment can also close it, and the slash that closes one can open the next.
            [b'/', rest @ ..] if rest.starts_with(b"*") => match memchr::memmem::find(rest, b"*/") {
                Some(star) if matches!(rest.get(star + 2), Some(b'/' | b'*')) => star + 2,
                Some(star) => star + 3,
                None => return at,
            },
            _ => return at,
        };
    }
}

fn newlines(text: &[u8]) -> Option<(Kind, usize)> {
    let mut at = 0;
    while matches!(text.get(at), Some(b'\n' | b'\r')) {
        at += 1 + gap(&text[at + 1..]);
    }
    (at > 0).then_some((Kind::Newline, at))
}

fn quote(text: &[u8], runaways: Runaways) -> Option<(Kind, usize)> {
    let inside = text.strip_prefix(b"\"")?;
    let closed = memchr::memchr_iter(b'"', inside).find(|&at| text[at] != b'\\').map(|at| at + 2);
    Some(match closed.filter(|&length| runaways == Runaways::Keep || !is_runaway(text, length)) {
        Some(length) => (Kind::Quote, length),
        None => (Kind::OpenQuote, line_length(text)),
    })
}

fn is_runaway(text: &[u8], length: usize) -> bool {
    text.get(length).is_some_and(|&next| !ends_word(next)) && line_length(&text[..length]) < length
}

/// Its first character may be any, so `{a` and `:a` are words.
fn word(text: &[u8]) -> Option<(Kind, usize)> {
    let (&first, rest) = text.split_first()?;
    let length = 1 + rest.iter().position(|&byte| ends_word(byte)).unwrap_or(rest.len());
    let kind = if first == b'$' && length > 1 { Kind::Variable } else { Kind::Word };
    Some((mark(first).filter(|_| length == 1).unwrap_or(kind), length))
}

fn mark(byte: u8) -> Option<Kind> {
    match byte {
        b'{' => Some(Kind::Open),
        b'}' => Some(Kind::Close),
        b':' => Some(Kind::Colon),
        _ => None,
    }
}
