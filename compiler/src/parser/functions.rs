//! Functions and states.

use super::context::Context;
use super::error::Expected;
use super::primitives::*;
use super::recovery::{
    FUNCTION_MODIFIERS, FUNCTION_WORDS, UE3_FUNCTION_MODIFIERS, rest_of_declaration, rest_of_parameters,
    starts_function,
};
use super::statements::block;
use super::types::{declarator, hinted_modifier};
use crate::dialect::Feature;
use crate::lexer::{Token, TokenKind};
use crate::syntax::{
    Expr, Function, Ident, Member, Modifier, ModifierArgument, Modifiers, Parameter, State, Statement, TypeExpr, sym,
};
use chumsky::prelude::*;

/// The words before the result type, in any order.
fn head<'t>(context: Context<'t>) -> Erased<'t, Modifiers> {
    let number = take(Expected::NUMBER, move |tokens| Some((context.int(tokens.first()?)?, 1)));
    let numbered = on_any(&[sym::NATIVE, sym::INTRINSIC, sym::OPERATOR])
        .then(number.delimited_by(on(sym::OPEN_PAREN), needs(sym::CLOSE_PAREN)))
        .map(|(word, number)| Modifier { word, argument: Some(ModifierArgument::Number(number)) });
    let plain = ident_if(Expected::empty(), move |token, after| {
        let TokenKind::Word(word) = token.kind else { return false };
        let is_known = FUNCTION_WORDS.contains(&word)
            || word == sym::TRANSIENT
            || (word == sym::INVARIANT && context.dialect.has(Feature::Extensions))
            || FUNCTION_MODIFIERS.contains(&word)
            || (UE3_FUNCTION_MODIFIERS.contains(&word) && context.dialect.has(Feature::NetworkModifiers));
        is_known && ![sym::OPEN_PAREN, sym::LESS, sym::DOT].iter().any(|&mark| is_at(after, 0, mark))
    });
    numbered
        .or(hinted_modifier(plain))
        .repeated()
        .at_least(1)
        .collect::<Vec<_>>()
        .map(|list| Modifiers(tight(list).into()))
        .boxed()
}

fn parameter<'t>(
    context: Context<'t>,
    expression: &Erased<'t, Expr>,
    ty: &Erased<'t, TypeExpr>,
) -> Erased<'t, Parameter> {
    let usual = on_any(&[sym::OPTIONAL, sym::OUT, sym::COERCE, sym::CONST, sym::SKIP, sym::INIT]);
    let unreserved = ident_if(Expected::empty(), move |token, after| {
        // UE1 takes `private` before any type, and it means nothing here.
        (token.is(sym::REF) || token.is(sym::PRIVATE) && context.dialect.has(Feature::Laxity))
            && is_word_at(after, 0)
            && (is_word_at(after, 1) || is_at(after, 1, sym::LESS))
    });
    modifiers(usual.or(unreserved).map(Modifier::plain))
        .then(ty.clone())
        .then(declarator(context, expression.clone()))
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
    let parameters =
        parameter(context, expression, ty).separated_by(needs(sym::COMMA)).allow_trailing().collect().map(tight);
    let parameters = parameters
        .delimited_by(needs(sym::OPEN_PAREN), needs(sym::CLOSE_PAREN))
        .map(|parameters| (parameters, None))
        .recover_with(via_parser(rest_of_parameters().map(|words| (Vec::new(), Some(words)))));
    let body =
        block(statement.clone()).map(Some).or(semicolon().to(None)).map_with(|body, extra| (body, span_of(extra)));
    head(context)
        .then(result_and_name)
        .then(parameters)
        .then(on(sym::CONST).or_not().map(|word| word.is_some()))
        .then(body)
        .map_with(|((((modifiers, (result, name)), parameters), is_const), (body, body_span)), extra| {
            let (parameters, broken_parameters) = parameters;
            let span = span_of(extra);
            let function =
                Function { modifiers, result, name, parameters, broken_parameters, is_const, body, body_span, span };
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
    let editable = on(sym::OPEN_PAREN).then(needs(sym::CLOSE_PAREN)).or_not().map(|marks| marks.is_some());
    modifiers(on_any(&[sym::AUTO, sym::SIMULATED]).map(Modifier::plain))
        .then(on(sym::STATE).ignore_then(editable))
        .then(name())
        .then(on_any(&[sym::EXTENDS, sym::EXPANDS]).ignore_then(name()).or_not())
        .then(part.repeated().collect::<Vec<_>>().delimited_by(needs(sym::OPEN_BRACE), assumed(sym::CLOSE_BRACE)))
        .map_with(|((((modifiers, is_editable), name), parent), parts), extra| {
            let mut state = State {
                modifiers,
                is_editable,
                name,
                parent,
                ignores: Vec::new(),
                members: Vec::new(),
                code: Vec::with_capacity(parts.len()),
                span: span_of(extra),
            };
            for part in parts {
                match part {
                    StatePart::Ignores(names) => state.ignores.extend(names),
                    StatePart::Member(member) => state.members.push(member),
                    StatePart::Code(statement) => state.code.push(statement),
                }
            }
            Member::State(Box::new(State { code: tight(state.code), ..state }))
        })
        .boxed()
}
