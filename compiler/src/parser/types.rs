//! Types, and the declarations of variables and constants.

use super::annotations::{annotated, cpp_hint};
use super::context::Context;
use super::error::{Expected, Fault, SyntaxError};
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
    let native_map = ahead(move |tokens| !starts_script_map(context, tokens)).ignore_then(on(sym::MAP));
    let simple = choice((
        spanned_type(native_map.ignore_then(map_arguments).map(TypeKind::Map)),
        sized_string,
        spanned_type(plain),
    ))
    .labelled(Expected::TYPE)
    .boxed();
    let element = spanned_type(limited.clone().then_ignore(needs(sym::GREATER))).or(simple.clone());
    let any = recursive(|any| {
        let inner = nested(any).boxed();
        let array = on(sym::ARRAY).then(on(sym::LESS)).ignore_then(variable_modifiers(context)).then(inner.clone());
        let array = array.map(|(modifiers, (element, closed))| (TypeKind::Array(Box::new(element), modifiers), closed));
        let map = ahead(move |tokens| starts_script_map(context, tokens))
            .then(on(sym::MAP).then(on(sym::LESS)))
            .ignore_then(whole(inner.clone()).then_ignore(needs(sym::COMMA)).then(inner))
            .map(|(key, (value, closed))| (TypeKind::Keyed(Box::new([key, value])), closed));
        let limited = closed(limited.map(|kind| (kind, 0)));
        choice((limited, closed(map), simple.map(|ty| (ty, 0)), closed(array))).boxed()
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
    choice((with_length, whole(any))).boxed()
}

/// A type, and how many of the types around it its last token has closed too, as `>>` does.
type Closing<T> = (T, u8);

/// Reads the `>` of a type, unless the type inside it has.
fn closed<'t>(open: impl Rule<'t, Closing<TypeKind>>) -> impl Rule<'t, Closing<TypeExpr>> {
    let marks = choice((needs(sym::GREATER).to(1), on(sym::SHIFT_RIGHT).to(2), on(sym::SHIFT_RIGHT_UNSIGNED).to(3)));
    let read = custom(move |input| match input.parse(&open)? {
        (kind, 0) => Ok((kind, input.parse(&marks)?)),
        already => Ok(already),
    });
    read.map_with(|(kind, count), extra| {
        (TypeExpr { kind, capacity: Span::default(), span: span_of(extra) }, count - 1)
    })
}

fn whole<'t>(ty: impl Rule<'t, Closing<TypeExpr>>) -> impl Rule<'t, TypeExpr> {
    custom(move |input| match input.parse(&ty)? {
        (ty, 0) => Ok(ty),
        _ => Err(SyntaxError::new(*input.cursor().inner() - 1, Fault::Unexpected(Expected::of(sym::GREATER)))),
    })
}

/// An engine takes any text in the brackets of a `map`. One with a `>>` in it is meant for the usc dialect.
fn starts_script_map(context: Context<'_>, tokens: &[Token]) -> bool {
    let closes_several = || {
        let mut declaration =
            near(tokens).iter().take_while(|token| !token.is(sym::SEMICOLON) && !token.is(sym::OPEN_BRACE));
        declaration.any(|token| token.is(sym::SHIFT_RIGHT) || token.is(sym::SHIFT_RIGHT_UNSIGNED))
    };
    is_at(tokens, 0, sym::MAP)
        && is_at(tokens, 1, sym::LESS)
        && (context.dialect.has(Feature::Maps) || closes_several())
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
        [sym::ARRAY, sym::CLASS, sym::MAP].iter().any(|&word| is_at(after, 0, word)) && is_at(after, 1, sym::LESS);
    let could_be_one = is_word_at(after, 0) || is_at(after, 0, sym::OPEN_BRACE);
    is_before_type_and_name || is_before_long_type || (could_be_one && is_variable_modifier(context.text_of(token)))
}

pub fn declarator<'t>(context: Context<'t>, expression: impl Rule<'t, Expr>) -> Erased<'t, Declarator> {
    let length = expression.delimited_by(on(sym::OPEN_BRACKET), needs(sym::CLOSE_BRACKET)).map(Box::new);
    // UT99 passes over empty brackets.
    let is_lax = context.dialect.has(Feature::Laxity);
    let empty = ahead(move |_| is_lax).then(on(sym::OPEN_BRACKET)).then(on(sym::CLOSE_BRACKET));
    name()
        .then(empty.to(None).or(length.or_not()))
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
    let declarator = annotated(context, declarator(context, expression))
        .then(value.map(Box::new).or_not())
        .map(|(declarator, value)| Declarator { value, ..declarator });
    variable_modifiers(context)
        .then(ty)
        .then(declarator.separated_by(needs(sym::COMMA)).at_least(1).collect::<Vec<_>>())
        .map(|((modifiers, ty), names)| Variables { categories: None, modifiers, ty, names: tight(names).into() })
        .boxed()
}

pub fn constant<'t>(expression: impl Rule<'t, Expr>) -> Erased<'t, Const> {
    let value = expression.delimited_by(needs(sym::ASSIGN), semicolon());
    on(sym::CONST).ignore_then(name()).then(value).map(|(name, value)| Const { name, value }).boxed()
}
