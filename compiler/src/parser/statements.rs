//! Statements.

use super::context::Context;
use super::error::{Expected, Fault};
use super::expressions::{is_reserved, iteration};
use super::primitives::*;
use super::recovery::{ends_code, rest_of_head, rest_of_statement, starts_data};
use super::types::{constant, variables};
use crate::dialect::Feature;
use crate::lexer::{Token, TokenKind};
use crate::syntax::{Declarator, Expr, ExprKind, For, Ident, Statement, StatementKind, Symbol, TypeExpr, sym};
use chumsky::prelude::*;

pub fn statement<'t>(
    context: Context<'t>,
    expression: &Erased<'t, Expr>,
    ty: &Erased<'t, TypeExpr>,
) -> Erased<'t, Statement> {
    recursive(|statement| {
        let kind = choice((
            ahead(starts_plainly).ignore_then(simple(expression)).then_ignore(semicolon()),
            block(statement.clone()).map(StatementKind::Block),
            branch(expression, statement.clone()),
            repetition(context, expression, ty, statement),
            jump(expression),
            label(expression),
            declaration(context, expression, ty),
            on(sym::SEMICOLON).to(StatementKind::Empty),
            label_without_colon(context),
            ahead(move |tokens| !looks_declared(context, tokens) && !is_empty_case(tokens))
                .ignore_then(simple(expression))
                .then_ignore(semicolon()),
        ));
        let guarded = ahead(|tokens| !ends_code(tokens)).ignore_then(kind).labelled(Expected::STATEMENT);
        spanned(nested(guarded).recover_with(via_parser(rest_of_statement().map(StatementKind::Broken))))
    })
    .boxed()
}

/// Whether the statement can only be an expression or an assignment, as most are.
fn starts_plainly(tokens: &[Token]) -> bool {
    let is_before = |mark| is_at(tokens, 1, mark);
    let Some(TokenKind::Word(word)) = tokens.first().map(|first| first.kind) else { return false };
    is_before(sym::ASSIGN) || is_before(sym::DOT) || (!word.is_known() && is_before(sym::OPEN_PAREN))
}

/// Whether the statement starts as only a declaration can, so that reading it as an expression would invent names.
fn looks_declared(context: Context<'_>, tokens: &[Token]) -> bool {
    let [first, second, ..] = tokens else { return false };
    let is_two_words = first.is_word() && second.is_word() && !first.is(sym::NEW);
    (is_two_words && !context.is_operator(first) && !context.is_operator(second))
        || (first.is(sym::ARRAY) && second.is(sym::LESS))
}

fn is_empty_case(tokens: &[Token]) -> bool {
    is_at(tokens, 0, sym::CASE) && is_at(tokens, 1, sym::COLON)
}

fn spanned<'t>(kind: impl Rule<'t, StatementKind>) -> impl Rule<'t, Statement> {
    kind.map_with(|kind, extra| Statement { kind, span: span_of(extra) })
}

pub fn block<'t>(statement: impl Rule<'t, Statement>) -> impl Rule<'t, Vec<Statement>> {
    statement.repeated().collect().map(tight).delimited_by(needs(sym::OPEN_BRACE), assumed(sym::CLOSE_BRACE))
}

/// An expression or an assignment.
fn simple<'t>(expression: &Erased<'t, Expr>) -> impl Rule<'t, StatementKind> + use<'t> {
    expression.clone().then(on(sym::ASSIGN).ignore_then(expression.clone()).or_not()).map(
        |(first, value)| match value {
            Some(value) => StatementKind::Assign(first, value),
            None => StatementKind::Expression(first),
        },
    )
}

fn skipped<'t>(tokens: impl Rule<'t, Vec<Symbol>>) -> impl Rule<'t, Expr> {
    tokens.map_with(|_, extra| Expr::new(ExprKind::Broken, span_of(extra)))
}

pub fn condition<'t>(expression: &Erased<'t, Expr>) -> Erased<'t, Expr> {
    let condition = expression.clone().delimited_by(needs(sym::OPEN_PAREN), needs(sym::CLOSE_PAREN));
    condition.recover_with(via_parser(skipped(rest_of_head(0)))).boxed()
}

fn branch<'t>(expression: &Erased<'t, Expr>, statement: impl Rule<'t, Statement>) -> Erased<'t, StatementKind> {
    // The arms are a list, so that a long chain of `else if` does not count as nesting.
    let absent = take(Expected::empty(), |tokens| {
        let brace = tokens.first().filter(|next| next.is(sym::CLOSE_BRACE))?;
        Some((Statement { kind: StatementKind::Absent, span: brace.span }, 0))
    });
    let body = statement.clone().or(absent);
    let arm = on(sym::IF).ignore_then(condition(expression)).then(body.clone());
    let choice_of_arms = arm
        .separated_by(on(sym::ELSE))
        .at_least(1)
        .collect()
        .then(on(sym::ELSE).ignore_then(body).map(Box::new).or_not())
        .map(|(arms, otherwise)| StatementKind::If(tight(arms), otherwise));
    let bare_subject = ahead(|tokens| is_word_at(tokens, 0)).ignore_then(expression.clone());
    let subject = ahead(|tokens| is_at(tokens, 0, sym::OPEN_PAREN)).ignore_then(condition(expression)).or(bare_subject);
    let switch = on(sym::SWITCH)
        .ignore_then(subject)
        .then(block(statement))
        .map(|(subject, body)| StatementKind::Switch(subject, body));
    choice_of_arms.or(switch).boxed()
}

fn repetition<'t>(
    context: Context<'t>,
    expression: &Erased<'t, Expr>,
    ty: &Erased<'t, TypeExpr>,
    statement: impl Rule<'t, Statement>,
) -> Erased<'t, StatementKind> {
    let body = statement.clone().map(Box::new);
    let has_commas = context.dialect.has(Feature::Extensions) || context.dialect.has(Feature::LocalsInFor);
    let comma = ident_if(Expected::empty(), move |token, _| token.is(sym::COMMA) && has_commas);
    let parts = spanned(simple(expression)).separated_by(comma).collect::<Vec<_>>();
    let part = parts.map_with(|mut parts, extra| match parts.len() {
        0 | 1 => parts.pop(),
        _ => Some(Statement { kind: StatementKind::Block(parts), span: span_of(extra) }),
    });
    let counter = ahead(|tokens| is_at(tokens, 0, sym::LOCAL) && is_word_at(tokens, 1))
        .then(requires(context.dialect, Feature::LocalsInFor))
        .ignore_then(spanned(locals(context, expression, ty, empty())));
    let head = counter
        .map(Some)
        .or(part.clone())
        .delimited_by(needs(sym::OPEN_PAREN), needs(sym::SEMICOLON))
        .then(expression.clone())
        .then(part.delimited_by(needs(sym::SEMICOLON), needs(sym::CLOSE_PAREN)))
        .recover_with(via_parser(spanned(rest_of_head(2).map(StatementKind::Broken)).map(|start| {
            let condition = Expr::new(ExprKind::Broken, start.span);
            ((Some(start), condition), None)
        })));
    let counted = ident_if(Expected::empty(), |token, after| {
        token.is(sym::FOR) && (is_word_at(after, 0) || is_at(after, 0, sym::OPEN_PAREN))
    })
    .ignore_then(head)
    .then(statement)
    .map(|(((start, condition), step), body)| StatementKind::For(Box::new(For { start, condition, step, body })));
    let argument = loop_variable(context, ty).or(expression.clone());
    let source = iteration(context, argument).recover_with(via_parser(skipped(rest_of_head(0))));
    let each = on(sym::FOREACH).ignore_then(source).then(body.clone());
    let tested_first = on(sym::WHILE).ignore_then(condition(expression)).then(body.clone());
    let as_in_c = ahead(|tokens| {
        let length = || group_length(near(&tokens[1..]), sym::OPEN_PAREN, sym::CLOSE_PAREN);
        is_at(tokens, 0, sym::WHILE) && length().is_some_and(|length| is_at(tokens, length + 1, sym::SEMICOLON))
    });
    let until = on(sym::UNTIL).or(as_in_c.then(complaint(Fault::DoWhile)).ignore_then(on(sym::WHILE)));
    let test = until.ignore_then(condition(expression)).then_ignore(on(sym::SEMICOLON).or_not());
    let tested_last = ident_if(Expected::empty(), |token, after| {
        token.is(sym::DO) && (is_word_at(after, 0) || is_at(after, 0, sym::OPEN_BRACE))
    })
    .ignore_then(body)
    .then(test.or_not());
    choice((
        counted,
        each.map(|(source, body)| StatementKind::ForEach(source, body)),
        tested_first.map(|(condition, body)| StatementKind::While(condition, body)),
        tested_last.map(|(body, condition)| StatementKind::Do(body, condition)),
    ))
    .boxed()
}

/// `local int Cell`. Elsewhere among arguments, `local` is a name like any other.
fn loop_variable<'t>(context: Context<'t>, ty: &Erased<'t, TypeExpr>) -> Erased<'t, Expr> {
    ahead(move |tokens| is_at(tokens, 0, sym::LOCAL) && looks_declared(context, tokens))
        .then(requires(context.dialect, Feature::LocalsInFor))
        .then(on(sym::LOCAL))
        .ignore_then(ty.clone().then(name()))
        .map_with(|(ty, name), extra| {
            let declarator = Declarator { name, length: None, annotations: None, value: None };
            Expr::new(ExprKind::Local(Box::new((ty, declarator))), span_of(extra))
        })
        .boxed()
}

fn jump<'t>(expression: &Erased<'t, Expr>) -> Erased<'t, StatementKind> {
    let alone = |word| {
        ident_if(Expected::empty(), move |token, after| {
            token.is(word) && after.first().is_none_or(|next| next.is(sym::SEMICOLON) || next.starts_line)
        })
    };
    choice((
        on(sym::RETURN).ignore_then(expression.clone().or_not()).map(StatementKind::Return),
        alone(sym::BREAK).to(StatementKind::Break),
        alone(sym::CONTINUE).to(StatementKind::Continue),
        alone(sym::STOP).to(StatementKind::Stop),
        on(sym::GOTO).ignore_then(expression.clone()).map(StatementKind::Goto),
        on(sym::ASSERT).ignore_then(expression.clone()).map(StatementKind::Assert),
    ))
    .then_ignore(semicolon())
    .boxed()
}

fn label<'t>(expression: &Erased<'t, Expr>) -> Erased<'t, StatementKind> {
    let case = on(sym::CASE).ignore_then(expression.clone()).map(|value| StatementKind::Case(Some(value)));
    let named = ident_if(Expected::empty(), |token, after| may_be_label(token) && is_at(after, 0, sym::COLON));
    let at_line_end = ahead(|tokens| tokens.first().is_some_and(starts_something_else));
    let colon = needs(sym::COLON).ignored().or(at_line_end.ignore_then(assumed(sym::COLON)));
    case.or(named.map(named_label)).then_ignore(colon).boxed()
}

fn may_be_label(token: &Token) -> bool {
    token.is_word() && !token.is(sym::CASE) && !token.symbol().is_some_and(is_reserved)
}

fn named_label(name: Ident) -> StatementKind {
    if name.symbol == sym::DEFAULT { StatementKind::Case(None) } else { StatementKind::Label(name) }
}

/// A word alone on its line is most likely a label.
fn label_without_colon<'t>(context: Context<'t>) -> impl Rule<'t, StatementKind> {
    let word = ident_if(Expected::empty(), move |token, after| {
        let is_alone = after.first().is_some_and(|next| starts_something_else(next) && !context.is_operator(next));
        may_be_label(token) && is_alone && !context.is_operator(token)
    });
    word.map(named_label).then_ignore(assumed(sym::COLON))
}

fn declaration<'t>(
    context: Context<'t>,
    expression: &Erased<'t, Expr>,
    ty: &Erased<'t, TypeExpr>,
) -> Erased<'t, StatementKind> {
    let of_a_class = ahead(starts_data).then(complaint(Fault::Declaration)).ignore_then(rest_of_statement());
    choice((
        locals(context, expression, ty, requires(context.dialect, Feature::ScopedLocals)).then_ignore(semicolon()),
        constant(expression.clone()).map(StatementKind::Const),
        of_a_class.map(StatementKind::Broken),
    ))
    .boxed()
}

fn locals<'t>(
    context: Context<'t>,
    expression: &Erased<'t, Expr>,
    ty: &Erased<'t, TypeExpr>,
    before_value: impl Rule<'t, ()>,
) -> Erased<'t, StatementKind> {
    let variables = variables(context, ty.clone(), expression.clone(), before_value);
    on(sym::LOCAL).ignore_then(variables).map(|locals| StatementKind::Locals(Box::new(locals))).boxed()
}
