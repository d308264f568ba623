//! Types, and the declarations of variables and constants.

use super::annotations::{annotated, cpp_hint};
use super::context::Context;
use super::error::Expected;
use super::primitives::*;
use crate::dialect::{Feature, is_variable_modifier};
use crate::lexer::Token;
use crate::source::Span;
use crate::syntax::{
    Const, Declarator, Expr, Ident, Modifier, ModifierArgument, Modifiers, Path, Symbol, TypeExpr, TypeKind, Variables,
    sym,
};
use chumsky::prelude::*;

pub fn spanned_type<'t>(kind: impl Rule<'t, TypeKind>) -> impl Rule<'t, TypeExpr> {
    kind.map_with(|kind, extra| TypeExpr { kind, capacity: Span::default(), span: span_of(extra) })
}

/// A type that is named, and not declared in place.
pub fn type_name<'t>(context: Context<'t>) -> Erased<'t, TypeExpr> {
    let limited = on_any(&[sym::CLASS, sym::DELEGATE]).then_ignore(on(sym::LESS)).then(path()).map(|(word, limit)| {
        if word.symbol == sym::CLASS { TypeKind::Class(Some(limit)) } else { TypeKind::Delegate(limit) }
    });
    let map_arguments = group_text(sym::OPEN_BRACE, sym::CLOSE_BRACE).or(group_text(sym::LESS, sym::GREATER));
    let sized_string =
        on(sym::STRING).then(group_text(sym::OPEN_BRACKET, sym::CLOSE_BRACKET)).map_with(|(name, capacity), extra| {
            let kind = TypeKind::Named(Path { qualifiers: Vec::new(), name });
            TypeExpr { kind, capacity, span: span_of(extra) }
        });
    let has_argument = |tokens: &[Token]| is_at(tokens, 1, sym::LESS) && is_word_at(tokens, 2);
    let plain = ahead(move |tokens| !has_argument(tokens)).ignore_then(path()).map(|path| match path.name.symbol {
        sym::CLASS => TypeKind::Class(None),
        _ => TypeKind::Named(path),
    });
    let element = choice((
        spanned_type(limited.clone().then_ignore(needs(sym::GREATER))),
        spanned_type(on(sym::MAP).ignore_then(map_arguments).map(TypeKind::Map)),
        sized_string,
        spanned_type(plain),
    ))
    .labelled(Expected::TYPE)
    .boxed();
    let array = recursive(|array| {
        let closed = element.clone().or(nested(array)).then_ignore(needs(sym::GREATER));
        let closed_together = spanned_type(limited).then_ignore(on(sym::SHIFT_RIGHT));
        array_of(context, closed.or(closed_together))
    });
    let length = take(Expected::NUMBER, move |tokens| context.int(tokens.first()?).map(|_| (tokens[0].span, 1)));
    let with_length = ahead(move |_| context.dialect.has(Feature::LengthInArrayType))
        .ignore_then(element.clone().delimited_by(on(sym::ARRAY).then(on(sym::LESS)), on(sym::COMMA)))
        .then(length.then_ignore(needs(sym::GREATER)))
        .map_with(|(element, capacity), extra| TypeExpr {
            kind: TypeKind::Array(Box::new(element), Modifiers::default()),
            capacity,
            span: span_of(extra),
        });
    choice((element, with_length, array)).boxed()
}

/// `array<`, any modifiers, and `element`, which also takes the `>`.
pub fn array_of<'t>(context: Context<'t>, element: impl Rule<'t, TypeExpr>) -> Erased<'t, TypeExpr> {
    let array = on(sym::ARRAY).then(on(sym::LESS)).ignore_then(variable_modifiers(context)).then(element);
    spanned_type(array.map(|(modifiers, element)| TypeKind::Array(Box::new(element), modifiers))).boxed()
}

/// A word, and any C++ in braces after it.
pub fn hinted_modifier<'t>(word: impl Rule<'t, Ident>) -> impl Rule<'t, Modifier> {
    word.then(cpp_hint()).map(|(word, cpp)| Modifier { word, argument: cpp.map(ModifierArgument::Cpp) })
}

/// The words before a type. They are not reserved, and each game adds its own, so their place tells them apart.
fn variable_modifiers<'t>(context: Context<'t>) -> Erased<'t, Modifiers> {
    let modifier = ident_if(Expected::empty(), move |token, after| is_modifier(context, token, after));
    let with_file = on(sym::CONFIG)
        .then(group_text(sym::OPEN_PAREN, sym::CLOSE_PAREN))
        .map(|(word, file)| Modifier { word, argument: Some(ModifierArgument::SettingsFile(file)) });
    modifiers(hinted_modifier(modifier).or(with_file)).boxed()
}

fn is_modifier(context: Context<'_>, token: &Token, after: &[Token]) -> bool {
    const TYPE_WORDS: [Symbol; 9] =
        [sym::ENUM, sym::STRUCT, sym::MAP, sym::BOOL, sym::BYTE, sym::INT, sym::FLOAT, sym::STRING, sym::NAME];
    let is_last_type = [sym::SEMICOLON, sym::COMMA].iter().any(|&mark| is_at(after, 1, mark));
    if !token.is_word() || is_last_type || TYPE_WORDS.iter().any(|&word| token.is(word)) {
        return false;
    }
    let is_before_type_and_name =
        matches!(after, [ty, name, ..] if ty.is_word() && name.is_word() && !name.starts_line);
    let is_before_long_type =
        (is_at(after, 0, sym::ARRAY) || is_at(after, 0, sym::CLASS)) && is_at(after, 1, sym::LESS);
    let could_be_one = is_word_at(after, 0) || is_at(after, 0, sym::OPEN_BRACE);
    is_before_type_and_name || is_before_long_type || (could_be_one && is_variable_modifier(context.text_of(token)))
}

pub fn declarator<'t>(expression: impl Rule<'t, Expr>) -> Erased<'t, Declarator> {
    let length = expression.delimited_by(on(sym::OPEN_BRACKET), needs(sym::CLOSE_BRACKET)).map(Box::new);
    name()
        .then(length.or_not())
        .map(|(name, length)| Declarator { name, length, annotations: None, value: None })
        .boxed()
}

/// What follows `local`, or `var` and its categories. `before_value` reports a value that is not allowed there.
pub fn variables<'t>(
    context: Context<'t>,
    ty: impl Rule<'t, TypeExpr>,
    expression: impl Rule<'t, Expr>,
    before_value: impl Rule<'t, ()>,
) -> Erased<'t, Variables> {
    let value = ahead(|tokens| is_at(tokens, 0, sym::ASSIGN))
        .then(before_value)
        .then(on(sym::ASSIGN))
        .ignore_then(expression.clone());
    let declarator = annotated(context, declarator(expression))
        .then(value.map(Box::new).or_not())
        .map(|(declarator, value)| Declarator { value, ..declarator });
    variable_modifiers(context)
        .then(ty)
        .then(declarator.separated_by(needs(sym::COMMA)).at_least(1).collect::<Vec<_>>())
        .map(|((modifiers, ty), names)| Variables { categories: None, modifiers, ty, names: names.into() })
        .boxed()
}

pub fn constant<'t>(expression: impl Rule<'t, Expr>) -> Erased<'t, Const> {
    let value = expression.delimited_by(needs(sym::ASSIGN), semicolon());
    on(sym::CONST).ignore_then(name()).then(value).map(|(name, value)| Const { name, value }).boxed()
}
