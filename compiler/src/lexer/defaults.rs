//! Reads a `defaultproperties` block. It is line-based, and the engine lets almost anything pass.

use super::state::{Erased, Extra, Input, Rule, advance, measured, position, rest};
use super::trivia;
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::limits::MAX_SYNTAX_DEPTH;
use crate::source::{Span, scan};
use crate::syntax::{Datum, DatumKind, Entry, Ident, Key, Subobject, sym, tight};
use chumsky::input::MapExtra;
use chumsky::prelude::*;
use usc_format::value_text::{Forms, Layout, Parser as Values};

const LAYOUT: Layout = Layout { space: trivia::length, gap: gap_length, closes_soon };

/// What may stand between entries, besides space and comments.
pub const SEPARATORS: &[u8] = b";,";

/// The entries after the opening brace. The closing one may be missing at the end of the file.
pub fn block<'s, 'i: 's>() -> Erased<'s, 'i, Vec<Entry>> {
    let separators = space().then(one_of(SEPARATORS).then(space()).repeated());
    let entries = entry().then_ignore(separators.clone()).repeated().collect().map(tight);
    separators.ignore_then(entries).then_ignore(just(b'}').or_not()).boxed()
}

/// As [`block`], for UE1. Its engine ends a line at `|` too, and has no block comments here.
pub fn lines(input: &mut Input<'_, '_, '_>) -> Vec<Entry> {
    let text = rest(input);
    let length = length_of_lines(text);
    let start = advance(input, text.len().min(length + 1)).range().start;
    let mut entries = Vec::new();
    let mut at = 0;
    while at < length {
        let (line, skipped) = line_length(&text[at..length]);
        let indent = scan::blanks(&text[at..at + line]);
        // The engine takes the brace for a part of the line that it stands on.
        let first = if at == 0 { start - 1 } else { start + at + indent };
        if indent < line {
            entries.push(Entry::Line(Span::new(first..start + at + line)));
        }
        at += line + skipped;
    }
    entries
}

/// Up to the closing brace of a UE1 block.
pub fn length_of_lines(text: &[u8]) -> usize {
    scan::find_outside(text, &[*b"{}"], b'}').unwrap_or(text.len())
}

/// The length of a UE1 line, and that of the comment and the line end after it.
fn line_length(text: &[u8]) -> (usize, usize) {
    let mut is_quoted = false;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\r' | b'\n' => return (at, 1),
            b'|' if !is_quoted => return (at, 1),
            b'/' if !is_quoted && text.get(at + 1) == Some(&b'/') => return (at, scan::line(&text[at..])),
            _ => {}
        }
    }
    (text.len(), 0)
}

pub fn entry<'s, 'i: 's>() -> Erased<'s, 'i, Entry> {
    let path = key().separated_by(just(b'.')).at_least(1).collect::<Vec<_>>();
    let loose_string = measured(loose_string_length).map(|span| Datum { kind: DatumKind::Quoted(span.inside()), span });
    let bare_words =
        measured(bare_words_length).try_map_with(|span, extra: &mut MapExtra<'s, '_, _, Extra<'s, 'i>>| {
            let state = extra.state();
            let words = &state.text.text()[span.range()];
            let is_more_than_words =
                words.starts_with('[') || words.ends_with(['+', '-', '*', '&', '|', '<', '>', '$', '@']);
            if is_more_than_words && state.dialect.has(Feature::ArrayLiterals) {
                return Err(EmptyErr::default());
            }
            Ok(Datum { kind: DatumKind::Bare, span })
        });
    let assign = path
        .then_ignore(equals())
        .then(choice((loose_string, bare_words, part(|values| Some(values.value())))))
        .map(|(path, value)| Entry::Assign(tight(path), value));
    let edit = key()
        .then_ignore(just(b'.'))
        .repeated()
        .at_least(1)
        .collect()
        .then(word())
        .then(gap().ignore_then(part(|values| values.list())).or_not())
        .map(|((path, operation), arguments)| Entry::Edit(path, operation, arguments.unwrap_or_default()));
    let end = keyword("end").then(gap()).then(keyword("object")).map_with(|_, extra| Entry::End(span_of(extra)));
    let junk = measured(junk_length).map(Entry::Junk);
    choice((assign, begin(), end, edit, junk)).boxed()
}

fn span_of<'s, 'i: 's>(extra: &mut MapExtra<'s, '_, &'s [u8], Extra<'s, 'i>>) -> Span {
    Span::new(extra.span().into_range())
}

/// Any space and comments.
fn space<'s, 'i: 's>() -> impl Rule<'s, 'i, Span> {
    measured(|text| Some(trivia::length(text)))
}

fn gap<'s, 'i: 's>() -> impl Rule<'s, 'i, Span> {
    measured(|text| Some(gap_length(text)))
}

/// Space and comments within a line.
fn gap_length(text: &[u8]) -> usize {
    let mut at = scan::blanks(text);
    while let Some(comment) = text[at..].starts_with(b"/*").then(|| scan::block_comment(&text[at..])).flatten() {
        at += comment + scan::blanks(&text[at + comment..]);
    }
    at
}

fn closes_soon(text: &[u8]) -> bool {
    const LOOKAHEAD: usize = 4096;
    scan::find_outside(&text[..text.len().min(LOOKAHEAD)], &[*b"()"], b')').is_some()
}

fn equals<'s, 'i: 's>() -> impl Rule<'s, 'i, ()> {
    gap().then(just(b'=')).then(gap()).ignored()
}

fn word<'s, 'i: 's>() -> impl Rule<'s, 'i, Ident> {
    measured(scan::word).map_with(|span, extra| extra.state().ident(span))
}

fn keyword<'s, 'i: 's>(keyword: &'static str) -> impl Rule<'s, 'i, Span> {
    measured(|text| scan::word(text).filter(|&length| text[..length].eq_ignore_ascii_case(keyword.as_bytes())))
}

/// Something that the parser of values reads, which settings share.
fn part<'s, 'i: 's, T>(read: fn(&mut Values<'_>) -> Option<T>) -> impl Rule<'s, 'i, T> {
    custom(move |input: &mut Input<'s, 'i, '_>| {
        let start = position(input);
        let text = input.state().text.text().as_bytes();
        let forms = if input.state().dialect.has(Feature::ArrayLiterals) { Forms::Usc } else { Forms::Engine };
        let mut values = Values::new(text, Some(LAYOUT), forms, MAX_SYNTAX_DEPTH).at(start);
        let found = read(&mut values).ok_or_else(EmptyErr::default)?;
        let span = advance(input, values.position() - start);
        if let Some(span) = values.too_deep() {
            let message = format!("this is nested more than {MAX_SYNTAX_DEPTH} deep");
            input.state().report(Code::LimitExceeded, span, message);
        } else if values.is_open() && forms == Forms::Usc {
            input.state().report(Code::Syntax, span, "a closing bracket or quote is missing in this value");
        }
        Ok(found)
    })
}

/// A string with bare quotes inside it. On a line of its own, it runs to the last one.
fn loose_string_length(text: &[u8]) -> Option<usize> {
    let first_piece = text.starts_with(b"\"").then(|| scan::string(text))??;
    text.get(first_piece).filter(|&&next| scan::is_word_part(next))?;
    Some(text[..scan::line(text)].trim_ascii_end()).filter(|line| line.ends_with(b"\"")).map(<[u8]>::len)
}

/// Text with no quotes that takes the rest of its line.
fn bare_words_length(text: &[u8]) -> Option<usize> {
    let length = scan::run(text, |byte| !b"=\"'(){};/\n".contains(&byte));
    let words = text[..length].trim_ascii_end();
    (matches!(text.get(length), None | Some(b'\n')) && words.contains(&b' ')).then_some(words.len())
}

fn key<'s, 'i: 's>() -> impl Rule<'s, 'i, Key> {
    part(|values| values.key())
}

fn begin<'s, 'i: 's>() -> impl Rule<'s, 'i, Entry> {
    let text = part(|values| values.quoted().or_else(|| values.path()).or_else(|| values.bare()));
    let class_literal = keyword("class").ignore_then(part(|values| values.path()));
    let attribute = gap().then(just(b',').then(gap()).or_not()).ignore_then(word()).then_ignore(equals());
    let attributes = attribute.then(class_literal.or(text)).repeated().collect::<Vec<_>>();
    keyword("begin").then(gap()).then(keyword("object")).ignore_then(attributes).map_with(|attributes, extra| {
        let find = |wanted| attributes.iter().find(|(name, _)| name.symbol == wanted).map(|(_, value)| *value);
        Entry::Begin(Subobject { span: span_of(extra), class: find(sym::CLASS), name: find(sym::NAME), attributes })
    })
}

/// The rest of the line, with any braces that open on it, but not the brace that ends the block.
pub fn junk_length(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match &text[at..] {
            [] | [b'\n' | b'}', ..] | [b'/', b'/', ..] => {
                return Some(text[..at].trim_ascii_end().len()).filter(|&length| length > 0);
            }
            rest @ [b'{', ..] => scan::group(rest, *b"{}").unwrap_or(rest.len()),
            rest @ [b'"', ..] => scan::string(rest).unwrap_or(1),
            rest => scan::comment(rest).unwrap_or(1),
        };
    }
}
