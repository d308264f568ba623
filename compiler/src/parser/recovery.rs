//! Where to go on after a syntax error, so that one mistake gives one message.

use super::error::Expected;
use super::primitives::{Rule, group_length, is_at, is_word_at, near, take};
use crate::lexer::{Token, TokenKind};
use crate::syntax::{Ident, Symbol, sym};

pub const FUNCTION_WORDS: &[Symbol] =
    &[sym::FUNCTION, sym::EVENT, sym::DELEGATE, sym::OPERATOR, sym::PREOPERATOR, sym::POSTOPERATOR];

pub const FUNCTION_MODIFIERS: &[Symbol] = &[
    sym::SIMULATED,
    sym::NATIVE,
    sym::STATIC,
    sym::FINAL,
    sym::EXEC,
    sym::PRIVATE,
    sym::PROTECTED,
    sym::PUBLIC,
    sym::SINGULAR,
    sym::LATENT,
    sym::ITERATOR,
    sym::INTRINSIC,
    sym::CONST,
    sym::COERCE,
    sym::NOEXPORT,
];

/// These are not reserved before UE3, where classes have some of their names.
pub const UE3_FUNCTION_MODIFIERS: &[Symbol] = &[
    sym::RELIABLE,
    sym::UNRELIABLE,
    sym::CLIENT,
    sym::SERVER,
    sym::DEMORECORDING,
    sym::DLLIMPORT,
    sym::NOEXPORTHEADER,
    sym::VIRTUAL,
    sym::K2CALL,
    sym::K2OVERRIDE,
    sym::K2PURE,
    sym::STATEONLY,
];

/// These can only start a statement.
const KEYWORDS: &[Symbol] = &[sym::IF, sym::FOR, sym::FOREACH, sym::WHILE, sym::RETURN, sym::LOCAL, sym::CASE];

fn is_any(token: &Token, symbols: &[Symbol]) -> bool {
    matches!(token.kind, TokenKind::Word(word) if symbols.contains(&word))
}

/// Whether a function's declaration starts here. No statement starts with two words, apart from a few keywords.
pub fn starts_function(tokens: &[Token]) -> bool {
    let Some(first) = tokens.first() else { return false };
    let numbered = is_any(first, &[sym::NATIVE, sym::INTRINSIC, sym::OPERATOR]) && is_at(tokens, 3, sym::CLOSE_PAREN);
    is_word_at(tokens, if numbered { 4 } else { 1 })
        && [FUNCTION_WORDS, FUNCTION_MODIFIERS, UE3_FUNCTION_MODIFIERS].iter().any(|words| is_any(first, words))
        && !(first.is(sym::CONST) && is_at(tokens, 2, sym::ASSIGN))
}

/// Whether something starts here that cannot be inside a function, whose `}` must then be missing.
pub fn ends_code(tokens: &[Token]) -> bool {
    let Some(first) = tokens.first() else { return true };
    let starts_state =
        (first.is(sym::STATE) && is_word_at(tokens, 1)) || (first.is(sym::AUTO) && is_at(tokens, 1, sym::STATE));
    first.is(sym::CLOSE_BRACE)
        || matches!(first.kind, TokenKind::Defaults(_))
        || starts_state
        || starts_function(tokens)
}

/// Whether a variable, struct or enum of a class starts here.
pub fn starts_data(tokens: &[Token]) -> bool {
    let starts_with = |words| tokens.first().is_some_and(|first| is_any(first, words));
    (starts_with(&[sym::VAR, sym::STRUCT, sym::ENUM]) && is_word_at(tokens, 1))
        || (starts_with(&[sym::VAR])
            && is_at(tokens, 1, sym::OPEN_PAREN)
            && is_at(tokens, 2, sym::CLOSE_PAREN)
            && is_word_at(tokens, 3))
}

fn words(tokens: &[Token]) -> Vec<Symbol> {
    tokens.iter().filter(|token| token.is_word()).filter_map(Token::symbol).collect()
}

/// The words of a declaration, and for an operator also the marks. A function's body declares nothing for others.
fn declared_symbols(tokens: &[Token]) -> Vec<Symbol> {
    let body = tokens.windows(2).position(|pair| pair[0].is(sym::CLOSE_PAREN) && pair[1].is(sym::OPEN_BRACE));
    let head = &tokens[..body.filter(|_| !tokens.iter().any(|token| token.is(sym::STRUCT))).unwrap_or(tokens.len())];
    let operator =
        head.iter().skip_while(|token| !is_any(token, &[sym::OPERATOR, sym::PREOPERATOR, sym::POSTOPERATOR]));
    words(head).into_iter().chain(operator.filter_map(Token::symbol)).collect()
}

/// How many tokens the `{` at the start takes with it.
fn block_length(tokens: &[Token]) -> usize {
    group_length(tokens, sym::OPEN_BRACE, sym::CLOSE_BRACE).unwrap_or(tokens.len())
}

/// Skips a statement with its blocks and `else` parts, and gives the words in it.
pub fn rest_of_statement<'t>() -> impl Rule<'t, Vec<Symbol>> {
    take(Expected::empty(), |tokens| {
        let mut semicolons_in_head = if is_at(tokens, 0, sym::FOR) { 2 } else { 0 };
        let mut at = 0;
        while !ends_code(&tokens[at..]) {
            let token = &tokens[at];
            if at > 0 && token.starts_line {
                let follows =
                    |last: &Token| last.kind == TokenKind::Invalid || follows_in_full(last, near(&tokens[at..]));
                if is_any(token, KEYWORDS) || follows(&tokens[at - 1]) {
                    break;
                }
            }
            at += if token.is(sym::OPEN_BRACE) { block_length(&tokens[at..]) } else { 1 };
            if token.is(sym::SEMICOLON) && semicolons_in_head > 0 {
                semicolons_in_head -= 1;
            } else if (token.is(sym::SEMICOLON) || token.is(sym::OPEN_BRACE)) && !is_at(tokens, at, sym::ELSE) {
                break;
            }
        }
        (at > 0).then(|| (words(&tokens[..at]), at))
    })
}

/// Whether a line is a whole assignment or call, and cannot be the rest of the line that ends in `last`.
fn follows_in_full(last: &Token, tokens: &[Token]) -> bool {
    let ends_operand = match last.kind {
        TokenKind::Punctuation(mark) => mark == sym::CLOSE_PAREN || mark == sym::CLOSE_BRACKET,
        _ => !last.is(sym::ELSE),
    };
    let line = &tokens[..line_length(tokens)];
    let Some(end) = line.iter().position(|token| token.is(sym::SEMICOLON)) else { return false };
    let count = |mark| line[..end].iter().filter(|token| token.is(mark)).count();
    let acts = count(sym::ASSIGN) + count(sym::OPEN_PAREN) > 0 && count(sym::OPEN_PAREN) == count(sym::CLOSE_PAREN);
    ends_operand && acts && is_word_at(line, 0) && !is_at(line, 0, sym::ELSE) && !is_at(tokens, end + 1, sym::ELSE)
}

fn line_length(tokens: &[Token]) -> usize {
    tokens.iter().skip(1).position(|token| token.starts_line).map_or(tokens.len(), |last| last + 1)
}

/// How many tokens there are before a brace, or before one `;` more than so many.
fn head_length(tokens: &[Token], mut semicolons: usize) -> Option<usize> {
    tokens.iter().position(|token| {
        let is_extra = token.is(sym::SEMICOLON) && semicolons == 0;
        semicolons = semicolons.saturating_sub(usize::from(token.is(sym::SEMICOLON)));
        is_extra || token.is(sym::OPEN_BRACE) || token.is(sym::CLOSE_BRACE)
    })
}

/// Skips a condition or the head of a loop, which may hold so many `;`, so that the body is still checked.
pub fn rest_of_head<'t>(semicolons: usize) -> impl Rule<'t, Vec<Symbol>> {
    take(Expected::empty(), move |tokens| {
        length_before_body(near(tokens), semicolons).map(|end| (words(&tokens[..end]), end))
    })
}

/// Skips a list of parameters, up to the body or the `;` in its place, and gives the words in it.
pub fn rest_of_parameters<'t>() -> impl Rule<'t, Vec<Ident>> {
    take(Expected::empty(), |tokens| {
        let is_end = |&at: &usize| {
            let is_last = tokens[at].is(sym::SEMICOLON) && ends_code(&tokens[at + 1..]);
            is_last
                || tokens[at].is(sym::OPEN_BRACE)
                || (tokens[at].starts_line && ends_code(&tokens[at..]) && !tokens[at].is(sym::CONST))
        };
        let end = (0..near(tokens).len())
            .find(is_end)
            .filter(|&end| is_at(tokens, 0, sym::OPEN_PAREN) && !ends_code(&tokens[end..]))?;
        Some((tokens[..end].iter().filter(|token| token.is_word()).filter_map(Token::ident).collect(), end))
    })
}

fn length_before_body(tokens: &[Token], semicolons: usize) -> Option<usize> {
    let in_line = group_length(&tokens[..line_length(tokens)], sym::OPEN_PAREN, sym::CLOSE_PAREN);
    if let Some(length) = in_line.filter(|&length| semicolons > 0 && !is_at(tokens, length, sym::CLOSE_PAREN)) {
        return Some(length);
    }
    let end = head_length(tokens, semicolons)?;
    let head = &tokens[..end];
    let group = || group_length(head, sym::OPEN_PAREN, sym::CLOSE_PAREN);
    if tokens[end].is(sym::OPEN_BRACE) && !head.iter().any(|token| is_any(token, KEYWORDS)) {
        return Some(end);
    }
    let last_line = head.iter().rposition(|token| token.starts_line && token.is_word()).filter(|&start| start > 0);
    let inner_statement = head.iter().position(|token| is_any(token, KEYWORDS));
    group().filter(|&length| is_word_at(tokens, length)).or(inner_statement).or(last_line)
}

/// Skips to the next declaration, and gives the words on the way. In a struct or a state, a `}` ends the search.
pub fn rest_of_declaration<'t>(is_enclosed: bool) -> impl Rule<'t, Vec<Symbol>> {
    take(Expected::empty(), move |tokens| {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let rest = &tokens[at..];
            let starts_declaration = ends_code(rest) || starts_data(rest) || token.is(sym::CONST);
            let follows_a_break = at > 0 && (token.starts_line || tokens[at - 1].is(sym::SEMICOLON));
            if if token.is(sym::CLOSE_BRACE) { is_enclosed } else { starts_declaration && follows_a_break } {
                break;
            }
            at += if token.is(sym::OPEN_BRACE) { block_length(rest) } else { 1 };
            if is_enclosed && token.is(sym::OPEN_BRACE) {
                break;
            }
        }
        (at > 0).then(|| (declared_symbols(&tokens[..at]), at))
    })
}
