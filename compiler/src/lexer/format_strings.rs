//! The tokens of `f"..."` strings. The code in one is tokens like any other, so the editor works there too.

use super::literals::{check_escapes, unescape};
use super::state::{Input, Rule, advance, position, rest};
use super::token::{FormatMark, Token, TokenKind};
use crate::diagnostic::Code;
use crate::source::format_string::{self, Part};
use crate::source::{Span, scan};
use chumsky::prelude::*;
use usc_format::Scalar;

/// Reads all of the string as one token, and sets those inside it aside. `code` reads one token between its braces.
pub fn lex<'s, 'i: 's>(
    input: &mut Input<'s, 'i, '_>,
    code: &impl Rule<'s, 'i, TokenKind>,
) -> Result<TokenKind, EmptyErr> {
    let text = rest(input);
    let start = position(input);
    let string = match format_string::split(text) {
        Ok(string) => string,
        Err((at, message)) => {
            advance(input, 1 + scan::string(&text[1..]).unwrap_or_else(|| scan::line(&text[1..])));
            input.state().report(Code::BadToken, Span::new(start + at..start + at + 1), message);
            return Ok(TokenKind::Invalid);
        }
    };
    advance(input, 2);
    for part in string.parts {
        match part {
            Part::Text(range) => {
                let span = advance(input, range.len());
                let state = input.state();
                check_escapes(span, state);
                let text = format_string::with_single_braces(&state.text.text()[span.range()]);
                let value = Scalar::String(unescape(&text, state.dialect));
                let id = state.add_scalar(value);
                set_aside(input, TokenKind::Format(FormatMark::Text(id)), span);
            }
            Part::Value(range, colon) => {
                let close = range.end - 1;
                mark(input, FormatMark::Open, 1);
                lex_code(input, code, start + colon.unwrap_or(close))?;
                if let Some(colon) = colon {
                    mark(input, FormatMark::Style, close - colon);
                }
                mark(input, FormatMark::Close, 1);
            }
        }
    }
    mark(input, FormatMark::End, 1);
    Ok(TokenKind::Format(FormatMark::Start))
}

/// Puts the tokens that were set aside among the others.
pub fn open_up(tokens: &mut Vec<Token>, inner: Vec<Token>) {
    if inner.is_empty() {
        return;
    }
    tokens.extend(inner);
    tokens.sort_by_key(|token| token.span.start);
    for token in tokens.iter_mut().filter(|token| token.kind == TokenKind::Format(FormatMark::Start)) {
        token.span.end = token.span.start + 2;
    }
}

fn lex_code<'s, 'i: 's>(
    input: &mut Input<'s, 'i, '_>,
    code: &impl Rule<'s, 'i, TokenKind>,
    end: usize,
) -> Result<(), EmptyErr> {
    loop {
        let blanks = scan::blanks(rest(input));
        let start = advance(input, blanks).range().end;
        if start >= end {
            return Ok(());
        }
        let kind = if format_string::starts(rest(input)) { lex(input, code)? } else { input.parse(code)? };
        let span = Span::new(start..position(input));
        set_aside(input, kind, span);
    }
}

fn mark(input: &mut Input<'_, '_, '_>, mark: FormatMark, length: usize) {
    let span = advance(input, length);
    set_aside(input, TokenKind::Format(mark), span);
}

fn set_aside(input: &mut Input<'_, '_, '_>, kind: TokenKind, span: Span) {
    input.state().lexed.inner_tokens.push(Token { kind, span, starts_line: false });
}
