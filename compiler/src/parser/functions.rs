//! Functions and states.

use super::context::Context;
use super::error::Expected;
use super::primitives::*;
use super::recovery::{
    FUNCTION_MODIFIERS, FUNCTION_WORDS, UE3_FUNCTION_MODIFIERS, rest_of_declaration, rest_of_parameters,
    starts_function,
};
use super::statements::block;
use super::types::{cpp_hint, declarator};
use crate::dialect::Feature;
use crate::lexer::{Token, TokenKind};
use crate::syntax::{Expr, Function, Ident, Member, Modifiers, Parameter, State, Statement, TypeExpr, sym};
use chumsky::prelude::*;

/// The words before the result type, in any order, and an operator's precedence.
fn head<'t>(context: Context<'t>) -> Erased<'t, (Modifiers, Option<i32>)> {
    let number = take(Expected::NUMBER, move |tokens| Some((context.int(tokens.first()?)?, 1)));
    let numbered = on_any(&[sym::NATIVE, sym::INTRINSIC, sym::OPERATOR])
        .then(number.delimited_by(on(sym::OPEN_PAREN), needs(sym::CLOSE_PAREN)))
        .map(|(word, number)| (word, Some(number).filter(|_| word.symbol == sym::OPERATOR)));
    let plain = ident_if(Expected::empty(), move |token, after| {
        let TokenKind::Word(word) = token.kind else { return false };
        let is_known = FUNCTION_WORDS.contains(&word)
            || word == sym::TRANSIENT
            || FUNCTION_MODIFIERS.contains(&word)
            || (UE3_FUNCTION_MODIFIERS.contains(&word) && context.dialect.has(Feature::NetworkModifiers));
        is_known && ![sym::OPEN_PAREN, sym::LESS, sym::DOT].iter().any(|&mark| is_at(after, 0, mark))
    });
    let word = numbered.or(plain.then_ignore(cpp_hint()).map(|word| (word, None)));
    let words = word.repeated().at_least(1).collect::<Vec<(Ident, Option<i32>)>>();
    words
        .map(|words| (Modifiers(words.iter().map(|word| word.0).collect()), words.iter().find_map(|word| word.1)))
        .boxed()
}

fn parameter<'t>(expression: &Erased<'t, Expr>, ty: &Erased<'t, TypeExpr>) -> Erased<'t, Parameter> {
    let modifiers = on_any(&[sym::OPTIONAL, sym::OUT, sym::COERCE, sym::CONST, sym::SKIP, sym::INIT]).or(ident_if(
        Expected::empty(),
        |token, after| {
            token.is(sym::REF) && is_word_at(after, 0) && (is_word_at(after, 1) || is_at(after, 1, sym::LESS))
        },
    ));
    let modifiers = modifiers.repeated().collect().map(Modifiers);
    modifiers
        .then(ty.clone())
        .then(declarator(expression.clone()))
        .then(on(sym::ASSIGN).ignore_then(expression.clone()).map(Box::new).or_not())
        .map(|(((modifiers, ty), declarator), default)| Parameter { modifiers, ty, declarator, default })
        .boxed()
}

pub fn function<'t>(
    context: Context<'t>,
    expression: &Erased<'t, Expr>,
    ty: &Erased<'t, TypeExpr>,
    statement: &Erased<'t, Statement>,
) -> Erased<'t, Member> {
    let is_before_parameters = |token: &Token, after: &[Token]| token.is_word() && is_at(after, 0, sym::OPEN_PAREN);
    let symbol = ident_if(Expected::NAME, |token, after| token.is_word() || is_at(after, 0, sym::OPEN_PAREN));
    let result_and_name = choice((
        ident_if(Expected::NAME, is_before_parameters).map(|name| (None, name)),
        ty.clone().map(Some).then(symbol.clone()),
        symbol.map(|name| (None, name)),
    ));
    let parameters = parameter(expression, ty).separated_by(needs(sym::COMMA)).allow_trailing().collect().map(tight);
    let parameters = parameters
        .delimited_by(needs(sym::OPEN_PAREN), needs(sym::CLOSE_PAREN))
        .map(|parameters| (parameters, None))
        .recover_with(via_parser(rest_of_parameters().map(|words| (Vec::new(), Some(words)))));
    let body =
        block(statement.clone()).map(Some).or(semicolon().to(None)).map_with(|body, extra| (body, span_of(extra)));
    head(context)
        .then(result_and_name)
        .then(parameters)
        .then(on(sym::CONST).or_not().ignore_then(body))
        .map_with(|((((modifiers, precedence), (result, name)), parameters), (body, body_span)), extra| {
            let ((parameters, broken_parameters), span) = (parameters, span_of(extra));
            let function =
                Function { modifiers, precedence, result, name, parameters, broken_parameters, body, body_span, span };
            Member::Function(Box::new(function))
        })
        .boxed()
}

enum StatePart {
    Ignores(Vec<Ident>),
    Member(Member),
    Code(Statement),
}

pub fn state<'t>(function: Erased<'t, Member>, statement: &Erased<'t, Statement>) -> Erased<'t, Member> {
    let function = function.recover_with(via_parser(rest_of_declaration(true).map(Member::Broken)));
    let part = choice((
        names().delimited_by(on(sym::IGNORES), semicolon()).map(StatePart::Ignores),
        ahead(|tokens| starts_function(tokens) && !is_at(tokens, 1, sym::STATE))
            .ignore_then(function)
            .map(StatePart::Member),
        statement.clone().map(StatePart::Code),
    ));
    let editable = on(sym::OPEN_PAREN).then(needs(sym::CLOSE_PAREN)).or_not();
    on_any(&[sym::AUTO, sym::SIMULATED])
        .repeated()
        .collect()
        .then_ignore(on(sym::STATE).then(editable))
        .then(name())
        .then(on_any(&[sym::EXTENDS, sym::EXPANDS]).ignore_then(name()).or_not())
        .then(part.repeated().collect::<Vec<_>>().delimited_by(needs(sym::OPEN_BRACE), assumed(sym::CLOSE_BRACE)))
        .map_with(|(((modifiers, name), parent), parts), extra| {
            let (ignores, members, code) = Default::default();
            let span = span_of(extra);
            let mut state = State { modifiers: Modifiers(modifiers), name, parent, ignores, members, code, span };
            for part in parts {
                match part {
                    StatePart::Ignores(names) => state.ignores.extend(names),
                    StatePart::Member(member) => state.members.push(member),
                    StatePart::Code(statement) => state.code.push(statement),
                }
            }
            Member::State(Box::new(state))
        })
        .boxed()
}
