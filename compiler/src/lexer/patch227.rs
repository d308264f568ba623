//! Brings the spellings of Unreal 227 to those that the parser knows. Most only speak to the engine's C++ side.

use super::token::{Token, TokenKind};
use crate::syntax::{Symbol, sym};

/// How far the end of a C++ type is looked for, which happens anew at each `pointer<`.
const LONGEST_TYPE: usize = 64;

/// What a `{` that opened turned out to be.
#[derive(Clone, Copy, PartialEq)]
enum Brace {
    Plain,
    /// `{2 * Pi}` is worked out by the engine's compiler, and means the same as in parentheses.
    Constant,
    /// `cppbitmask(Name) { ... }` only groups variables.
    Bitmask,
}

pub fn respell(tokens: &[Token]) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut braces = Vec::new();
    let mut is_in_header = true;
    let mut has_parent = false;
    let mut at = 0;
    while let Some(&token) = tokens.get(at) {
        let after = &tokens[at + 1..];
        let follows = |word| kept.last().is_some_and(|last: &Token| last.is(word));
        let as_mark = |mark| Some(Token { kind: TokenKind::Punctuation(mark), ..token });
        // What takes the token's place, and how many more are dropped with it.
        let (new, dropped) = match (token.symbol(), after) {
            (Some(sym::POINTER | sym::BUTTON), _) => (Some(token), cpp_type_length(after).unwrap_or(0)),
            (Some(sym::LAZYARRAY), [next, ..]) if next.is(sym::LESS) => {
                (Some(Token { kind: TokenKind::Word(sym::ARRAY), ..token }), 0)
            }
            (Some(sym::NOEXPORT), [_, next, ..]) if follows(sym::CONST) && next.is(sym::ASSIGN) => (None, 0),
            (Some(sym::NOEXPORT), [next, ..]) if follows(sym::ENUM) && next.is_word() => (None, 0),
            // A second parent is one in C++.
            (Some(sym::EXTENDS), [next, ..]) if is_in_header && has_parent && next.is_word() => (None, 1),
            (Some(sym::CPPBITMASK), [_, _, _, brace, ..]) if brace.is(sym::OPEN_BRACE) => {
                braces.push(Brace::Bitmask);
                (None, 4)
            }
            (Some(sym::OPEN_BRACE), _) if kept.last().is_some_and(comes_before_value) => {
                braces.push(Brace::Constant);
                (as_mark(sym::OPEN_PAREN), 0)
            }
            (Some(sym::OPEN_BRACE), _) => {
                braces.push(Brace::Plain);
                (Some(token), 0)
            }
            (Some(sym::CLOSE_BRACE), _) => match braces.pop() {
                Some(Brace::Constant) => (as_mark(sym::CLOSE_PAREN), 0),
                Some(Brace::Bitmask) => (None, 0),
                _ => (Some(token), 0),
            },
            _ => (Some(token), 0),
        };
        has_parent |= token.is(sym::EXTENDS) || token.is(sym::EXPANDS);
        is_in_header &= !token.is(sym::SEMICOLON);
        kept.extend(new);
        at += 1 + dropped;
    }
    kept
}

fn comes_before_value(token: &Token) -> bool {
    const ENDS: [Symbol; 5] = [sym::CLOSE_PAREN, sym::CLOSE_BRACKET, sym::SEMICOLON, sym::OPEN_BRACE, sym::CLOSE_BRACE];
    match token.kind {
        TokenKind::Punctuation(mark) => !ENDS.contains(&mark),
        _ => token.is(sym::RETURN) || token.is(sym::CASE),
    }
}

/// The tokens of `<TArray<FName>*>` or `<"Caption">`, if the name of a variable or the end of an array's type follows.
fn cpp_type_length(tokens: &[Token]) -> Option<usize> {
    tokens.first().filter(|first| first.is(sym::LESS))?;
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate().take(LONGEST_TYPE) {
        depth += match token.kind {
            TokenKind::Punctuation(sym::LESS) => 1,
            TokenKind::Punctuation(sym::GREATER) => -1,
            TokenKind::Punctuation(sym::SHIFT_RIGHT) => -2,
            TokenKind::Punctuation(sym::TIMES | sym::POWER | sym::COMMA | sym::COLON) => 0,
            TokenKind::Punctuation(_) => return None,
            _ => 0,
        };
        if depth <= 0 {
            return tokens.get(at + 1).filter(|next| next.is_word() || next.is(sym::GREATER)).map(|_| at + 1);
        }
    }
    None
}
