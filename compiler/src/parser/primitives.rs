//! The smallest rules, from which the others are combined.

use super::error::{Expected, Fault, SyntaxError};
use crate::dialect::{Dialect, Feature};
use crate::lexer::{Token, TokenKind};
use crate::limits::MAX_SYNTAX_DEPTH;
use crate::source::Span;
pub use crate::syntax::tight;
use crate::syntax::{Ident, Modifier, Modifiers, Path, Symbol, sym};
use chumsky::extra::{Full, SimpleState};
use chumsky::input::{InputRef, MapExtra};
use chumsky::prelude::*;

/// The state is the depth of nesting.
pub type Extra = Full<SyntaxError, SimpleState<u32>, ()>;
pub type Input<'t, 'p> = InputRef<'t, 'p, &'t [Token], Extra>;
pub type Erased<'t, O> = chumsky::Boxed<'t, 't, &'t [Token], O, Extra>;

pub trait Rule<'t, O>: Parser<'t, &'t [Token], O, Extra> + Clone + 't {}
impl<'t, O, P: Parser<'t, &'t [Token], O, Extra> + Clone + 't> Rule<'t, O> for P {}

pub fn rest<'t>(input: &mut Input<'t, '_>) -> &'t [Token] {
    input.slice_from(&input.cursor()..)
}

pub fn error_here(input: &Input<'_, '_>, fault: Fault) -> SyntaxError {
    SyntaxError::new(*input.cursor().inner(), fault)
}

pub fn span_of<'t>(extra: &mut MapExtra<'t, '_, &'t [Token], Extra>) -> Span {
    span_across(extra.slice())
}

fn span_across(tokens: &[Token]) -> Span {
    tokens.first().zip(tokens.last()).map_or_else(Span::default, |(first, last)| first.span.to(last.span))
}

/// Whether the token at `index` is this word or punctuation.
pub fn is_at(tokens: &[Token], index: usize, symbol: Symbol) -> bool {
    tokens.get(index).is_some_and(|token| token.is(symbol))
}

pub fn is_word_at(tokens: &[Token], index: usize) -> bool {
    tokens.get(index).is_some_and(Token::is_word)
}

/// Takes as many tokens as `look` says. Few words are reserved, so it sees all that follow.
pub fn take<'t, O: 't>(
    expected: Expected,
    look: impl Fn(&'t [Token]) -> Option<(O, usize)> + Clone + 't,
) -> impl Rule<'t, O> {
    custom(move |input| {
        let (output, count) = look(rest(input)).ok_or_else(|| error_here(input, Fault::Unexpected(expected)))?;
        for _ in 0..count {
            input.skip();
        }
        Ok(output)
    })
}

/// One word or operator that passes a test, which also sees the tokens after it.
pub fn ident_if<'t>(expected: Expected, test: impl Fn(&Token, &[Token]) -> bool + Clone + 't) -> impl Rule<'t, Ident> {
    take(expected, move |tokens| {
        let (first, after) = tokens.split_first()?;
        Some((first.ident().filter(|_| test(first, after))?, 1))
    })
}

/// Takes nothing, and succeeds if the tokens ahead pass the test.
pub fn ahead<'t>(test: impl Fn(&[Token]) -> bool + Clone + 't) -> impl Rule<'t, ()> {
    take(Expected::empty(), move |tokens| test(tokens).then_some(((), 0)))
}

/// A token that an error message asks for.
pub fn needs<'t>(symbol: Symbol) -> impl Rule<'t, Ident> {
    ident_if(Expected::of(symbol), move |token, _| token.is(symbol))
}

/// A token that starts something optional, so no error message asks for it.
pub fn on<'t>(symbol: Symbol) -> impl Rule<'t, Ident> {
    ident_if(Expected::empty(), move |token, _| token.is(symbol))
}

pub fn on_any<'t>(symbols: &'static [Symbol]) -> impl Rule<'t, Ident> {
    ident_if(Expected::empty(), move |token, _| token.symbol().is_some_and(|symbol| symbols.contains(&symbol)))
}

pub fn name<'t>() -> impl Rule<'t, Ident> {
    ident_if(Expected::NAME, |token, _| token.is_word())
}

pub fn names<'t>() -> impl Rule<'t, Vec<Ident>> {
    name().separated_by(needs(sym::COMMA)).at_least(1).collect()
}

pub fn path<'t>() -> impl Rule<'t, Path> {
    let qualifier = ident_if(Expected::empty(), |token, after| token.is_word() && is_at(after, 0, sym::DOT));
    qualifier
        .then_ignore(on(sym::DOT))
        .repeated()
        .collect()
        .then(name())
        .map(|(qualifiers, name)| Path { qualifiers, name })
}

/// The `;` that ends a statement or declaration. One that is missing at the end of a line is reported and assumed.
pub fn semicolon<'t>() -> impl Rule<'t, ()> {
    custom(|input| {
        match rest(input).first() {
            Some(next) if next.is(sym::SEMICOLON) => input.skip(),
            Some(next) if !starts_something_else(next) => {
                return Err(error_here(input, Fault::Unexpected(Expected::SEMICOLON)));
            }
            _ => input.emit(error_here(input, Fault::MissingSemicolon)),
        }
        Ok(())
    })
}

/// Takes nothing and reports a fault, after which the rule goes on.
pub fn complaint<'t>(fault: Fault) -> impl Rule<'t, ()> {
    custom(move |input| {
        input.emit(error_here(input, fault));
        Ok(())
    })
}

/// Takes nothing. If the dialect lacks the feature, it says so and the rule goes on.
pub fn requires<'t>(dialect: Dialect, feature: Feature) -> impl Rule<'t, ()> {
    custom(move |input| {
        if !dialect.has(feature) {
            input.emit(error_here(input, Fault::Lacks(feature)));
        }
        Ok(())
    })
}

/// A token that is reported and assumed if it is missing.
pub fn assumed<'t>(symbol: Symbol) -> impl Rule<'t, ()> {
    custom(move |input| {
        if is_at(rest(input), 0, symbol) {
            input.skip();
        } else {
            input.emit(error_here(input, Fault::Unexpected(Expected::of(symbol))));
        }
        Ok(())
    })
}

pub fn starts_something_else(token: &Token) -> bool {
    let can_start = matches!(token.kind, TokenKind::Word(_) | TokenKind::Defaults(_) | TokenKind::Invalid);
    token.is(sym::CLOSE_BRACE) || (token.starts_line && can_start)
}

/// How far a guess about broken code looks, so that many mistakes in one line or statement cost no more than in many.
pub const LOOKAHEAD: usize = 512;

pub fn near(tokens: &[Token]) -> &[Token] {
    &tokens[..tokens.len().min(LOOKAHEAD)]
}

/// How many tokens there are from an opening bracket to its partner.
pub fn group_length(tokens: &[Token], open: Symbol, close: Symbol) -> Option<usize> {
    tokens.first().filter(|first| first.is(open))?;
    let mut depth = 0;
    let last = tokens.iter().position(|token| {
        depth += i32::from(token.is(open)) - i32::from(token.is(close));
        depth == 0
    });
    last.map(|last| last + 1)
}

/// The tokens of a group that follows no grammar, with both brackets.
fn group<'t>(open: Symbol, close: Symbol) -> impl Rule<'t, &'t [Token]> {
    const LONGEST: usize = 256;
    take(Expected::empty(), move |tokens| {
        let length = group_length(&tokens[..tokens.len().min(LONGEST)], open, close)?;
        Some((&tokens[..length], length))
    })
}

/// The text between two brackets, whatever it is.
pub fn group_text<'t>(open: Symbol, close: Symbol) -> impl Rule<'t, Span> {
    group(open, close).map(|tokens| span_across(tokens).inside())
}

/// The texts between the commas of a list in parentheses, whatever they are.
pub fn raw_arguments<'t>() -> impl Rule<'t, Box<[Span]>> {
    group(sym::OPEN_PAREN, sym::CLOSE_PAREN).map(|tokens| {
        let arguments = tokens[1..tokens.len() - 1].split(|token| token.is(sym::COMMA));
        arguments.filter(|argument| !argument.is_empty()).map(span_across).collect()
    })
}

pub fn modifiers<'t>(modifier: impl Rule<'t, Modifier>) -> impl Rule<'t, Modifiers> {
    modifier.repeated().collect::<Vec<_>>().map(|list| Modifiers(tight(list).into()))
}

/// Counts a level of recursion, and fails past the limit.
pub fn nested<'t, O: 't>(rule: impl Rule<'t, O>) -> impl Rule<'t, O> {
    custom(move |input: &mut Input<'t, '_>| {
        if input.state().0 >= MAX_SYNTAX_DEPTH {
            return Err(error_here(input, Fault::TooDeep));
        }
        input.state().0 += 1;
        let output = input.parse(&rule);
        input.state().0 -= 1;
        output
    })
}
