//! In the usc dialect a default can be a constant expression. Such a value is read again, as tokens.

use super::literals::check_escapes;
use super::state::{Input, Rule, State, advance, position, rest};
use super::token::{Token, TokenKind};
use super::trivia;
use crate::source::{Span, format_string, scan};
use crate::syntax::{Datum, DatumKind, Entry, Item};
use chumsky::prelude::*;
use usc_format::package::Base;
use usc_format::value_text::number;

/// The tokens of each value that may be an expression. The input stands before the entries, and ends up among them.
pub fn lex<'s, 'i: 's>(
    input: &mut Input<'s, 'i, '_>,
    entries: &[Entry],
    token: &impl Rule<'s, 'i, TokenKind>,
) -> Result<Vec<Vec<Token>>, EmptyErr> {
    let mut spans = Vec::new();
    for entry in entries {
        match entry {
            Entry::Assign(_, value) => survey(value, input.state(), &mut spans),
            Entry::Edit(_, _, items) => survey_items(items, input.state(), &mut spans),
            _ => {}
        }
    }
    let mut values = Vec::new();
    for span in spans {
        let checkpoint = input.save();
        let problems = input.state().problems.len();
        advance(input, span.range().start - position(input));
        let tokens = tokens_before(input, span.range().end, token)?;
        let text = input.state().text.text().as_bytes();
        let is_foreign = |token: &Token| {
            token.kind == TokenKind::Invalid || format_string::starts(&text[token.span.range().start..])
        };
        // What is no constant expression is left to the checker, for which any words can be a string.
        if position(input) != span.range().end || tokens.iter().any(is_foreign) {
            input.state().problems.truncate(problems);
            input.rewind(checkpoint);
        } else {
            values.push(tokens);
        }
    }
    Ok(values)
}

/// Checks the escapes of strings, and collects what is more than words, a path or a number.
fn survey(datum: &Datum, state: &mut State<'_, '_>, spans: &mut Vec<Span>) {
    let text = |span: Span| &state.text.text()[span.range()];
    match &datum.kind {
        DatumKind::Quoted(inside) => check_escapes(*inside, state),
        DatumKind::Bare if !is_plain(text(datum.span)) => spans.push(datum.span),
        DatumKind::Literal(word, _) if !is_plain(text(*word)) || is_number_type(text(*word)) => spans.push(datum.span),
        DatumKind::List(items)
        | DatumKind::Array(items)
        | DatumKind::Struct(_, items)
        | DatumKind::Literal(_, items) => {
            survey_items(items, state, spans);
        }
        _ => {}
    }
}

fn survey_items(items: &[Item], state: &mut State<'_, '_>, spans: &mut Vec<Span>) {
    for item in items {
        survey(&item.value, state, spans);
    }
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| scan::is_word_part(byte) || matches!(byte, b'.' | b' '))
        || matches!(number(text, Base::Double), Some((_, None)))
}

fn is_number_type(word: &str) -> bool {
    ["byte", "int", "int64", "float", "double"].iter().any(|name| word.eq_ignore_ascii_case(name))
}

fn tokens_before<'s, 'i: 's>(
    input: &mut Input<'s, 'i, '_>,
    end: usize,
    token: &impl Rule<'s, 'i, TokenKind>,
) -> Result<Vec<Token>, EmptyErr> {
    let mut tokens = Vec::new();
    while position(input) < end {
        let space = trivia::length(rest(input));
        let start = advance(input, space).range().end;
        if start < end {
            let kind = input.parse(token)?;
            tokens.push(Token { kind, span: Span::new(start..position(input)), starts_line: false });
        }
    }
    Ok(tokens)
}
