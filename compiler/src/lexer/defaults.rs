//! Reads a `defaultproperties` block. It is line-based, and the engine lets almost anything pass.

use super::literals::name_length;
use super::state::{Erased, Extra, Input, Rule, advance, measured, rest};
use super::trivia;
use crate::diagnostic::Code;
use crate::limits::MAX_SYNTAX_DEPTH;
use crate::source::{Span, scan};
use crate::syntax::{Datum, DatumKind, Entry, Ident, Item, Key, Subobject, sym};
use chumsky::input::MapExtra;
use chumsky::prelude::*;

/// What may stand between entries, besides space and comments.
pub const SEPARATORS: &[u8] = b";,";

/// The entries after the opening brace. The closing one may be missing at the end of the file.
pub fn block<'s, 'i: 's>() -> Erased<'s, 'i, Vec<Entry>> {
    let separators = space().then(one_of(SEPARATORS).then(space()).repeated());
    let entries = entry().then_ignore(separators.clone()).repeated().collect();
    separators.ignore_then(entries).then_ignore(just(b'}').or_not()).boxed()
}

pub fn entry<'s, 'i: 's>() -> Erased<'s, 'i, Entry> {
    let value = value();
    let path = key().separated_by(just(b'.')).at_least(1).collect::<Vec<_>>();
    let loose_string = measured(loose_string_length).map(|span| Datum { kind: DatumKind::Quoted(span.inside()), span });
    let bare_words = measured(bare_words_length).map(|span| Datum { kind: DatumKind::Bare, span });
    let assign = path
        .then_ignore(equals())
        .then(choice((loose_string, bare_words, value.clone())))
        .map(|(path, value)| Entry::Assign(path, value));
    let edit = key()
        .then_ignore(just(b'.'))
        .repeated()
        .at_least(1)
        .collect()
        .then(word())
        .then(gap().ignore_then(list(value)).or_not())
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

/// Space and comments within a line.
fn gap<'s, 'i: 's>() -> impl Rule<'s, 'i, Span> {
    measured(|text| {
        let mut at = scan::blanks(text);
        while let Some(comment) = text[at..].starts_with(b"/*").then(|| scan::block_comment(&text[at..])).flatten() {
            at += comment + scan::blanks(&text[at + comment..]);
        }
        Some(at)
    })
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

fn bare<'s, 'i: 's>() -> impl Rule<'s, 'i, Span> {
    measured(|text| {
        let ends = |at: usize| {
            text[at] <= b' ' || b",;()[]{}\"'".contains(&text[at]) || matches!(text[at..], [b'/', b'/' | b'*', ..])
        };
        Some((0..text.len()).find(|&at| ends(at)).unwrap_or(text.len())).filter(|&length| length > 0)
    })
}

/// A string that is still open at the end of its line ends there.
fn quoted<'s, 'i: 's>() -> impl Rule<'s, 'i, Span> {
    let closed = measured(|text| text.starts_with(b"\"").then(|| scan::string(text)).flatten()).map(Span::inside);
    closed.or(just(b'"').ignore_then(measured(|text| Some(text[..scan::line(text)].trim_ascii_end().len()))))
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
    let index = bare().padded_by(gap()).delimited_by(gap().then(one_of(b"([")), one_of(b")]"));
    word().then(index.or_not()).map(|(name, index)| Key { name, index })
}

fn list<'s, 'i: 's>(value: impl Rule<'s, 'i, Datum>) -> impl Rule<'s, 'i, Vec<Item>> {
    let item = key().then_ignore(space().then(just(b'=')).then(space())).or_not().then(value);
    let comma = space().then(just(b',')).ignored();
    // The engine joins the lines inside braces, and people leave out the comma between two members there.
    let before_member = space().then(key().then(equals()).rewind()).then(closes_soon()).ignored();
    space()
        .ignore_then(item.map(|(key, value)| Item { key, value }))
        .separated_by(comma.or(before_member))
        .collect()
        .delimited_by(just(b'('), space().then(just(b')')).or_not())
        .map(|mut items: Vec<Item>| {
            items.pop_if(|last| last.key.is_none() && matches!(last.value.kind, DatumKind::Empty));
            items
        })
}

/// Tells a list that goes on from one whose `)` is missing, and which therefore ends with its line.
fn closes_soon<'s, 'i: 's>() -> impl Rule<'s, 'i, Span> {
    const LOOKAHEAD: usize = 4096;
    measured(|text| scan::find_outside(&text[..text.len().min(LOOKAHEAD)], *b"()", b')').map(|_| 0))
}

fn value<'s, 'i: 's>() -> impl Rule<'s, 'i, Datum> {
    recursive(|value| {
        let value = custom(move |input: &mut Input<'s, 'i, '_>| {
            input.state().depth += 1;
            let parsed = if input.state().depth > MAX_SYNTAX_DEPTH { Ok(too_deep(input)) } else { input.parse(&value) };
            input.state().depth -= 1;
            parsed
        });
        let path = measured(name_length).map(Span::inside);
        let after_word = choice((gap().ignore_then(path.clone()).map(Ok), list(value.clone()).map(Err)));
        let starting_bare = bare().then(after_word.or_not()).map(|(word, after)| match after {
            Some(Ok(path)) => DatumKind::Object { class: word, path },
            Some(Err(components)) => DatumKind::Literal(word, components),
            None => DatumKind::Bare,
        });
        let plain = choice((
            starting_bare,
            quoted().map(DatumKind::Quoted),
            list(value.clone()).map(DatumKind::List),
            path.map(|path| DatumKind::Object { class: Span::default(), path }),
            empty().to(DatumKind::Empty),
        ));
        let braced = value.padded_by(space()).delimited_by(just(b'{'), just(b'}'));
        braced.or(plain.map_with(|kind, extra| Datum { kind, span: span_of(extra) })).boxed()
    })
}

/// Takes the rest of the line.
fn too_deep(input: &mut Input<'_, '_, '_>) -> Datum {
    let length = scan::line(rest(input));
    let span = advance(input, length);
    input.state().report(Code::LimitExceeded, span, format!("this is nested more than {MAX_SYNTAX_DEPTH} deep"));
    Datum { kind: DatumKind::Empty, span }
}

fn begin<'s, 'i: 's>() -> impl Rule<'s, 'i, Entry> {
    let text = choice((quoted(), measured(name_length).map(Span::inside), bare()));
    let class_literal = keyword("class").ignore_then(measured(name_length).map(Span::inside));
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
