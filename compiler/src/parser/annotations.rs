//! C++ hints, editor metadata and descriptions.

use super::context::Context;
use super::error::Expected;
use super::primitives::*;
use crate::dialect::Feature;
use crate::lexer::{TokenKind, split_metadata};
use crate::source::Span;
use crate::syntax::{Annotations, Declarator, EnumValue, Expr, Metadata, sym};
use chumsky::prelude::*;

/// The text between braces, such as the C++ type in `pointer P{FThing}`.
pub fn cpp_hint<'t>() -> impl Rule<'t, Option<Span>> {
    group_text(sym::OPEN_BRACE, sym::CLOSE_BRACE).or_not()
}

/// A variable's name and length, and all that may follow them.
pub fn annotated<'t>(context: Context<'t>, declarator: Erased<'t, Declarator>) -> Erased<'t, Declarator> {
    let description = take(Expected::empty(), move |tokens| {
        // Each string is a line of it.
        let count = tokens.iter().take_while(|token| context.text_of(token).starts_with('"')).count();
        let last = tokens[..count].last()?;
        let is_closed = last.kind != TokenKind::Invalid;
        Some((is_closed.then(|| tokens[0].span.to(last.span).inside()), count))
    });
    declarator
        .then(cpp_hint())
        .then(metadata_in_tokens())
        .then(description.or_not().map(Option::flatten))
        .map_with(move |(((declarator, cpp_type), in_tokens), description), extra| {
            let metadata = all_metadata(context, extra.span(), in_tokens);
            let has_any = cpp_type.is_some() || !metadata.is_empty() || description.is_some();
            let annotations = has_any.then(|| Box::new(Annotations { cpp_type, metadata, description }));
            Declarator { annotations, ..declarator }
        })
        .boxed()
}

pub fn enum_value<'t>(context: Context<'t>, expression: impl Rule<'t, Expr>) -> impl Rule<'t, EnumValue> {
    let number = ahead(|tokens| is_at(tokens, 0, sym::ASSIGN))
        .then(requires(context.dialect, Feature::NumberedEnums))
        .then(on(sym::ASSIGN))
        .ignore_then(expression);
    name().then(metadata_in_tokens()).then(number.or_not()).map_with(move |((name, in_tokens), number), extra| {
        EnumValue { name, metadata: all_metadata(context, extra.span(), in_tokens), number }
    })
}

/// Metadata with no value, such as `<Hidden>`. The lexer sets the other kind aside, since it holds free text.
fn metadata_in_tokens<'t>() -> impl Rule<'t, Option<Span>> {
    group_text(sym::LESS, sym::GREATER).or_not()
}

/// The metadata of both kinds that follows the first of the tokens at these indexes.
fn all_metadata(context: Context<'_>, indexes: SimpleSpan, in_tokens: Option<Span>) -> Vec<Metadata> {
    let start = context.tokens[indexes.start].span.end;
    let end = context.tokens.get(indexes.end).map_or(u32::MAX, |next| next.span.start);
    let later = &context.metadata[context.metadata.partition_point(|span| span.start < start)..];
    let mut texts = Vec::from_iter(later.iter().copied().take_while(|span| span.start < end).chain(in_tokens));
    texts.sort();
    texts.into_iter().flat_map(|span| split_metadata(context.text, span)).collect()
}
