//! The literals of the usc dialect that hold expressions: `[1, 2]`, `Purse{Coins=3}` and `f"{Price:.2}"`.
//!
//! Every dialect parses them, so that an engine's can name what it lacks and then go on.

use super::context::Context;
use super::error::Expected;
use super::primitives::*;
use crate::dialect::Feature;
use crate::lexer::{FormatMark, Token, TokenKind};
use crate::source::{Span, format_string};
use crate::syntax::{Construct, Expr, ExprKind, FormatPart, Ident, sym};
use chumsky::prelude::*;

pub fn compound_literal<'t>(context: Context<'t>, expression: impl Rule<'t, Expr>) -> Erased<'t, ExprKind> {
    let items = expression.clone().separated_by(needs(sym::COMMA)).allow_trailing().collect();
    let array = ahead(|tokens| is_at(tokens, 0, sym::OPEN_BRACKET))
        .then(requires(context.dialect, Feature::ArrayLiterals))
        .ignore_then(items.delimited_by(on(sym::OPEN_BRACKET), needs(sym::CLOSE_BRACKET)))
        .map(|items| ExprKind::Array(tight(items)));

    let members = member_value(expression.clone()).separated_by(needs(sym::COMMA)).allow_trailing().collect();
    let structure = ahead(move |tokens| starts_struct(context, tokens))
        .then(requires(context.dialect, Feature::StructLiterals))
        .ignore_then(path())
        .then(members.delimited_by(on(sym::OPEN_BRACE), needs(sym::CLOSE_BRACE)))
        .map(|(ty, members)| ExprKind::Construct(Box::new(Construct { ty, members })));

    let unsplit = ahead(move |tokens| starts_unsplit_format(context, tokens))
        .then(requires(context.dialect, Feature::FormatStrings))
        .ignore_then(take(Expected::empty(), |_| Some((ExprKind::Broken, 2))));

    choice((array, structure, format(expression), unsplit)).boxed()
}

/// Whether the first word is that of such a literal, and so no variable.
pub fn starts_compound_literal(context: Context<'_>, tokens: &[Token]) -> bool {
    match tokens.get(1).map(|next| next.kind) {
        Some(TokenKind::Punctuation(sym::OPEN_BRACE | sym::DOT)) => starts_struct(context, tokens),
        Some(TokenKind::Constant(_)) => starts_unsplit_format(context, tokens),
        _ => false,
    }
}

/// `Member = value`, or a value alone.
pub fn member_value<'t>(expression: impl Rule<'t, Expr>) -> impl Rule<'t, (Option<Ident>, Expr)> {
    let member = ident_if(Expected::empty(), |token, after| token.is_word() && is_at(after, 0, sym::ASSIGN));
    member.then_ignore(on(sym::ASSIGN)).or_not().then(expression)
}

/// A block can follow a word too, as in `switch Mood {`. That one has statements or cases in it.
fn starts_struct(context: Context<'_>, tokens: &[Token]) -> bool {
    let last = if is_at(tokens, 1, sym::DOT) { 2 } else { 0 };
    if !is_at(tokens, last + 1, sym::OPEN_BRACE) || !is_word_at(tokens, 0) || !is_word_at(tokens, last) {
        return false;
    }
    let block = near(&tokens[last + 1..]);
    let inside = &block[1..group_length(block, sym::OPEN_BRACE, sym::CLOSE_BRACE).unwrap_or(block.len())];
    let names_member = is_word_at(inside, 0) && is_at(inside, 1, sym::ASSIGN);
    let is_on_its_line = context.dialect.has(Feature::StructLiterals) && !block[0].starts_line;
    let is_code = |token: &Token| token.is(sym::SEMICOLON) || token.is(sym::CASE);
    (names_member || is_on_its_line) && !inside.iter().any(is_code)
}

/// In an engine's dialect, the lexer makes a word and a string of `f"..."`.
fn starts_unsplit_format(context: Context<'_>, tokens: &[Token]) -> bool {
    let [word, string, ..] = tokens else { return false };
    word.is_word()
        && word.span.end == string.span.start
        && format_string::starts(context.text[word.span.to(string.span).range()].as_bytes())
}

fn format<'t>(expression: impl Rule<'t, Expr>) -> Erased<'t, ExprKind> {
    let text = take(Expected::empty(), |tokens| match *tokens.first()? {
        Token { kind: TokenKind::Format(FormatMark::Text(id)), span, .. } => {
            Some((FormatPart { value: Expr::new(ExprKind::Constant(id), span), style: None }, 1))
        }
        _ => None,
    });
    let style = mark(FormatMark::Style, Expected::empty()).map(|span| Span { start: span.start + 1, ..span });
    let value = expression
        .then(style.or_not())
        .delimited_by(mark(FormatMark::Open, Expected::empty()), mark(FormatMark::Close, Expected::CLOSE_BRACE))
        .map(|(value, style)| FormatPart { value, style });
    text.or(value)
        .repeated()
        .collect()
        .delimited_by(mark(FormatMark::Start, Expected::empty()), mark(FormatMark::End, Expected::empty()))
        .map(|parts| ExprKind::Format(tight(parts)))
        .boxed()
}

fn mark<'t>(mark: FormatMark, expected: Expected) -> impl Rule<'t, Span> {
    take(expected, move |tokens| tokens.first().filter(|it| it.kind == TokenKind::Format(mark)).map(|it| (it.span, 1)))
}
