//! Where to go on after a syntax error, so that one mistake gives one message.

use super::error::Expected;
use super::primitives::{Rule, group_length, is_at, is_word_at, take};
use crate::lexer::{Token, TokenKind};
use crate::symbol::{Symbol, sym};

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
];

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

/// How many tokens the `{` at the start takes with it.
fn block_length(tokens: &[Token]) -> usize {
    group_length(tokens, sym::OPEN_BRACE, sym::CLOSE_BRACE).unwrap_or(tokens.len())
}

/// Skips a statement with its blocks and `else` parts, and gives the words in it.
pub fn rest_of_statement<'t>() -> impl Rule<'t, Vec<Symbol>> {
    const KEYWORDS: &[Symbol] = &[sym::IF, sym::FOR, sym::FOREACH, sym::WHILE, sym::RETURN, sym::LOCAL, sym::CASE];
    take(Expected::empty(), |tokens| {
        let mut semicolons_in_head = if is_at(tokens, 0, sym::FOR) { 2 } else { 0 };
        let mut at = 0;
        while !ends_code(&tokens[at..]) {
            let token = &tokens[at];
            if at > 0 && token.starts_line && (is_any(token, KEYWORDS) || tokens[at - 1].kind == TokenKind::Invalid) {
                break;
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

/// Skips a condition in parentheses, so that the statements which it guards are still checked.
pub fn rest_of_condition<'t>() -> impl Rule<'t, ()> {
    take(Expected::empty(), |tokens| {
        let end = tokens
            .iter()
            .position(|token| [sym::SEMICOLON, sym::OPEN_BRACE, sym::CLOSE_BRACE].iter().any(|&mark| token.is(mark)))?;
        let before_block = tokens[end].is(sym::OPEN_BRACE).then_some(end);
        Some(((), before_block.or_else(|| group_length(&tokens[..end], sym::OPEN_PAREN, sym::CLOSE_PAREN))?))
    })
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
        (at > 0).then(|| (words(&tokens[..at]), at))
    })
}
