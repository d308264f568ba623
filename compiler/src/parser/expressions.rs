//! Expressions, with their binary operators left in flat chains.

use super::context::Context;
use super::error::Expected;
use super::literals::{compound_literal, member_value, starts_compound_literal};
use super::primitives::*;
use crate::dialect::Feature;
use crate::lexer::{FormatMark, Token, TokenKind};
use crate::syntax::{Arguments, Call, Construct, Expr, ExprKind, Ident, New, Symbol, sym};
use chumsky::prelude::*;

pub fn expression<'t>(context: Context<'t>) -> Erased<'t, Expr> {
    recursive(|expression| {
        let expression = nested(expression);
        let operand = operand(context, expression.clone());
        let infix = ident_if(Expected::empty(), move |token, after| is_infix(context, token, after));
        let branches = expression.clone().delimited_by(on(sym::QUESTION), needs(sym::COLON)).then(expression);
        let links = infix.then(operand.clone()).repeated().collect::<Vec<_>>();
        let general = operand.then(links).then(branches.or_not()).map(|((first, links), branches)| {
            let chain = match links.last() {
                Some((_, last)) => {
                    let span = first.span.to(last.span);
                    Expr::new(ExprKind::Chain(Box::new(first), tight(links)), span)
                }
                None => first,
            };
            let Some((when_true, when_false)) = branches else { return chain };
            let span = chain.span.to(when_false.span);
            Expr::new(ExprKind::Conditional(Box::new([chain, when_true, when_false])), span)
        });
        lone_token().or(general)
    })
    .boxed()
}

/// Half of all expressions are one word or literal. Taking those first spares them every other rule.
fn lone_token<'t>() -> impl Rule<'t, Expr> {
    take(Expected::empty(), |tokens| {
        let [token, Token { kind: TokenKind::Punctuation(next), .. }, ..] = *tokens else { return None };
        let kind = match token.kind {
            _ if !matches!(next, sym::SEMICOLON | sym::COMMA | sym::CLOSE_PAREN | sym::CLOSE_BRACKET | sym::ASSIGN) => {
                return None;
            }
            TokenKind::Word(symbol) if !is_reserved(symbol) => ExprKind::Name(Ident { symbol, span: token.span }),
            TokenKind::Constant(id) => ExprKind::Constant(id),
            _ => return None,
        };
        Some((Expr::new(kind, token.span), 1))
    })
}

fn is_structural(mark: Symbol) -> bool {
    matches!(
        mark,
        sym::SEMICOLON
            | sym::COMMA
            | sym::DOT
            | sym::OPEN_PAREN
            | sym::CLOSE_PAREN
            | sym::OPEN_BRACE
            | sym::CLOSE_BRACE
            | sym::OPEN_BRACKET
            | sym::CLOSE_BRACKET
            | sym::ASSIGN
    )
}

pub fn is_reserved(word: Symbol) -> bool {
    matches!(word, sym::IF | sym::ELSE | sym::FOREACH | sym::WHILE | sym::RETURN)
}

fn starts_operand(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|token| match token.kind {
        TokenKind::Word(word) => !is_reserved(word),
        TokenKind::Punctuation(mark) => mark == sym::OPEN_PAREN,
        TokenKind::Constant(_) | TokenKind::Invalid => true,
        TokenKind::Format(mark) => mark == FormatMark::Start,
        TokenKind::Defaults(_) => false,
    })
}

fn is_infix(context: Context<'_>, token: &Token, after: &[Token]) -> bool {
    match token.kind {
        TokenKind::Punctuation(mark) if is_structural(mark) => false,
        TokenKind::Punctuation(sym::QUESTION | sym::COLON | sym::NOT | sym::TILDE) | TokenKind::Word(_) => {
            // A word that nothing declares may be an operator of a class that is not among the sources.
            let is_plausible =
                token.is_word() && !token.starts_line && starts_operand(after) && !after[0].is(sym::OPEN_PAREN);
            token.symbol().is_some_and(|symbol| {
                context.operators.infix.contains(&symbol) || (is_plausible && !is_reserved(symbol))
            })
        }
        _ => true,
    }
}

fn operand<'t>(context: Context<'t>, expression: impl Rule<'t, Expr>) -> Erased<'t, Expr> {
    let prefix = ident_if(Expected::empty(), move |token, after| {
        token.symbol().is_some_and(|symbol| context.operators.prefix.contains(&symbol))
            && (!token.is_word() || starts_operand(after))
    });
    let postfix = ident_if(Expected::empty(), move |token, after| {
        let Some(symbol) = token.symbol().filter(|symbol| context.operators.postfix.contains(symbol)) else {
            return false;
        };
        !(context.operators.infix.contains(&symbol) && starts_operand(after))
    });
    let primary = primary(context, expression.clone());
    let new = ident_if(Expected::empty(), |token, after| token.is(sym::NEW) && starts_operand(after))
        .ignore_then(arguments(expression.clone()).or_not())
        .then(primary.clone())
        .then(expression.or_not().delimited_by(on(sym::OPEN_PAREN), needs(sym::CLOSE_PAREN)).or_not())
        .map_with(|((arguments, class), template), extra| {
            let new = New { arguments: arguments.unwrap_or_default(), class, template: template.flatten() };
            Expr::new(ExprKind::New(Box::new(new)), span_of(extra))
        });
    let with_postfixes = primary.or(new).foldl(postfix.repeated(), |operand, operator| {
        let span = operand.span.to(operator.span);
        Expr::new(ExprKind::Postfix(operator, Box::new(operand)), span)
    });
    let with_prefixes = prefix.repeated().foldr(with_postfixes, |operator, operand| {
        let span = operator.span.to(operand.span);
        Expr::new(ExprKind::Prefix(operator, Box::new(operand)), span)
    });
    plain_operand(context).or(with_prefixes).boxed()
}

/// A literal, a variable or `A.B.C` with no more to it, as most operands are.
fn plain_operand<'t>(context: Context<'t>) -> impl Rule<'t, Expr> {
    take(Expected::empty(), move |tokens| {
        let (first, after) = tokens.split_first()?;
        let is_member = |pair: &&[Token; 2]| pair[0].is(sym::DOT) && pair[1].is_word();
        let members = after.as_chunks().0.iter().take_while(is_member).count();
        let (members, rest) = after.split_at(2 * members);
        let TokenKind::Punctuation(next) = rest.first()?.kind else { return None };
        if matches!(next, sym::OPEN_PAREN | sym::OPEN_BRACKET | sym::OPEN_BRACE | sym::DOT)
            || context.operators.postfix.contains(&next)
        {
            return None;
        }
        let kind = match first.kind {
            TokenKind::Constant(id) => ExprKind::Constant(id),
            TokenKind::Word(symbol)
                if is_plain_word(context, first, after) && !context.operators.prefix.contains(&symbol) =>
            {
                ExprKind::Name(Ident { symbol, span: first.span })
            }
            _ => return None,
        };
        let names = members.iter().filter(|token| token.is_word()).filter_map(Token::ident);
        let operand = names.fold(Expr::new(kind, first.span), |base, name| {
            let span = base.span.to(name.span);
            Expr::new(ExprKind::Member(Box::new(base), name), span)
        });
        Some((operand, 1 + members.len()))
    })
}

/// What follows `foreach`. An array may stand in parentheses before its variables, or be an element. In the usc dialect
/// it may be any operand.
pub fn iteration<'t>(context: Context<'t>, expression: impl Rule<'t, Expr>) -> Erased<'t, Expr> {
    let plain = primary(context, expression.clone());
    let takes_values = context.dialect.has(Feature::ArrayLiterals);
    let is_array = move |source: &Expr| match source.kind {
        ExprKind::Parenthesised(_) | ExprKind::Index(..) | ExprKind::Array(_) => true,
        ExprKind::Call(_) => takes_values,
        _ => false,
    };
    let may_be_one = move |tokens: &[Token]| {
        is_at(tokens, 0, sym::OPEN_PAREN)
            || has_variables_after(tokens, sym::CLOSE_BRACKET)
            || takes_values && has_variables_after(tokens, sym::CLOSE_PAREN)
    };
    // In `foreach AllActors(class'Door', A) (A).Open();` the second parentheses start the body.
    let ends_head = ahead(|tokens| !is_at(tokens, 0, sym::DOT));
    let source = ahead(may_be_one)
        .ignore_then(plain.clone().filter(is_array))
        .then(arguments(expression).then_ignore(ends_head).or_not())
        .map_with(move |(source, arguments), extra| {
            let Some(arguments) = arguments else { return source };
            let array = if let ExprKind::Parenthesised(array) = &source.kind { array } else { &source };
            let call = match array.kind.clone() {
                ExprKind::Name(name) => Call { receiver: None, name, arguments },
                ExprKind::Member(owner, name) => Call { receiver: Some(*owner), name, arguments },
                kind if takes_values || matches!(kind, ExprKind::Index(..) | ExprKind::Array(_)) => {
                    let name = Ident { symbol: sym::OPEN_BRACKET, span: array.span };
                    Call { receiver: Some(array.clone()), name, arguments }
                }
                _ => return source,
            };
            Expr::new(ExprKind::Call(Box::new(call)), span_of(extra))
        })
        .or(plain);
    let is_complete = |source: &Expr| matches!(source.kind, ExprKind::Call(_) | ExprKind::Broken | ExprKind::TooDeep);
    let lacks_variables = source.clone().then(take(Expected::OPEN_PAREN, |_| None)).map(|(source, ())| source);
    source.filter(is_complete).or(lacks_variables).boxed()
}

fn has_variables_after(tokens: &[Token], mark: Symbol) -> bool {
    let mut pairs = tokens.windows(2).take_while(|pair| !pair[0].is(sym::SEMICOLON));
    pairs.any(|pair| pair[0].is(mark) && pair[1].is(sym::OPEN_PAREN))
}

fn arguments<'t>(expression: impl Rule<'t, Expr>) -> Erased<'t, Arguments> {
    let list = expression.or_not().separated_by(needs(sym::COMMA)).collect::<Arguments>();
    list.delimited_by(on(sym::OPEN_PAREN), needs(sym::CLOSE_PAREN))
        .map(|mut arguments| {
            while arguments.pop_if(|last| last.is_none()).is_some() {}
            tight(arguments)
        })
        .boxed()
}

enum Suffix {
    Member(Ident, Option<Arguments>),
    Index(Expr),
}

/// An operand with its members, calls and indexes, but with no operator.
fn primary<'t>(context: Context<'t>, expression: impl Rule<'t, Expr>) -> Erased<'t, Expr> {
    let arguments = arguments(expression.clone());
    let parenthesised = expression.clone().delimited_by(on(sym::OPEN_PAREN), needs(sym::CLOSE_PAREN));
    let word = take(Expected::EXPRESSION, move |tokens| {
        let (first, after) = tokens.split_first()?;
        let is_plain = is_plain_word(context, first, after) && !starts_compound_literal(context, tokens);
        Some((first.ident().filter(|_| is_plain)?, 1))
    });
    let named = word.then(arguments.clone().or_not()).map(|(name, arguments)| match arguments {
        Some(arguments) => ExprKind::Call(Box::new(Call { receiver: None, name, arguments })),
        None => ExprKind::Name(name),
    });
    let literal = take(Expected::empty(), move |tokens| match *tokens {
        [Token { kind: TokenKind::Constant(id), .. }, ..] => Some((ExprKind::Constant(id), 1)),
        [Token { kind: TokenKind::Word(symbol), span, .. }, path, ..]
            if !is_reserved(symbol) && context.is_name_literal(&path) =>
        {
            Some((ExprKind::Object(Ident { symbol, span }, path.span.inside()), 2))
        }
        _ => None,
    });
    let class_cast = on(sym::CLASS)
        .ignore_then(path().delimited_by(on(sym::LESS), needs(sym::GREATER)))
        .then(parenthesised.clone())
        .map(|(limit, value)| ExprKind::ClassCast(Box::new(limit), Box::new(value)));
    let construct = ident_if(Expected::empty(), move |token, after| starts_construct(context, token, after))
        .ignore_then(path().delimited_by(on(sym::LESS), needs(sym::GREATER)))
        .then(
            member_value(expression.clone())
                .separated_by(needs(sym::COMMA))
                .collect()
                .delimited_by(needs(sym::OPEN_PAREN), needs(sym::CLOSE_PAREN)),
        )
        .map(|(ty, members)| ExprKind::Construct(Box::new(Construct { ty, members })))
        .boxed();
    let unreadable = take(Expected::empty(), |tokens| {
        tokens.first().filter(|first| first.kind == TokenKind::Invalid)?;
        Some((ExprKind::Broken, 1 + group_length(near(&tokens[1..]), sym::OPEN_PAREN, sym::CLOSE_PAREN).unwrap_or(0)))
    });
    let grouped = parenthesised.map(|inner| ExprKind::Parenthesised(Box::new(inner)));
    let atom = choice((
        named,
        literal,
        grouped,
        class_cast,
        construct,
        compound_literal(context, expression.clone()),
        unreadable,
    ))
    .map_with(|kind, extra| Expr::new(kind, span_of(extra)));

    let member = on(sym::DOT)
        .ignore_then(name())
        .then(arguments.or_not())
        .map(|(name, arguments)| Suffix::Member(name, arguments));
    let index = expression.delimited_by(on(sym::OPEN_BRACKET), needs(sym::CLOSE_BRACKET)).map(Suffix::Index);
    let suffix = member.or(index).map_with(|suffix, extra| (suffix, span_of(extra)));
    atom.foldl(suffix.repeated(), |base, (suffix, end)| {
        let span = base.span.to(end);
        let kind = match suffix {
            Suffix::Member(name, None) => ExprKind::Member(Box::new(base), name),
            Suffix::Member(name, Some(arguments)) => {
                ExprKind::Call(Box::new(Call { receiver: Some(base), name, arguments }))
            }
            Suffix::Index(index) => ExprKind::Index(Box::new(base), Box::new(index)),
        };
        Expr::new(kind, span)
    })
    .boxed()
}

/// Whether a word is a variable or a function here, and not the start of some other form.
fn is_plain_word(context: Context<'_>, token: &Token, after: &[Token]) -> bool {
    match token.kind {
        TokenKind::Word(sym::NEW) if starts_operand(after) => false,
        TokenKind::Word(sym::CLASS) if is_at(after, 0, sym::LESS) => false,
        TokenKind::Word(sym::CONSTRUCT) if starts_construct(context, token, after) => false,
        TokenKind::Word(word) => !is_reserved(word) && !after.first().is_some_and(|next| context.is_name_literal(next)),
        _ => false,
    }
}

fn starts_construct(context: Context<'_>, token: &Token, after: &[Token]) -> bool {
    token.is(sym::CONSTRUCT) && is_at(after, 0, sym::LESS) && context.dialect.has(Feature::Extensions)
}
