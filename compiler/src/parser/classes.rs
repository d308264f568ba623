//! A whole file: the class header, and the data that the class declares.

use super::annotations::{cpp_hint, enum_value};
use super::context::Context;
use super::error::{Expected, Fault};
use super::expressions::expression;
use super::functions::{function, state};
use super::primitives::*;
use super::recovery::{ends_code, rest_of_declaration, starts_data, starts_function};
use super::statements::{condition, statement};
use super::types::{array_of, constant, spanned_type, type_name, variables};
use crate::dialect::Feature;
use crate::lexer::{Token, TokenKind};
use crate::syntax::{
    ClassModifier, Defaults, Enum, Expr, File, Header, Member, Modifier, Replicated, Struct, TypeExpr, TypeKind,
    Variables, sym,
};
use chumsky::prelude::*;
use std::cell::RefCell;

/// The file's `defaults` blocks move into its tree.
pub fn file<'t>(context: Context<'t>, defaults: &'t RefCell<Vec<Defaults>>) -> impl Rule<'t, File> {
    let expression = expression(context);
    let ty = type_name(context);
    let statement = statement(context, &expression, &ty);
    let function = function(context, &expression, &ty, &statement);
    let member = choice((
        data(context, &expression, &ty, &function, defaults),
        state(function.clone(), &statement),
        function,
        replication(&expression),
    ));
    let members = members(member.labelled(Expected::DECLARATION), false);
    let early_constants = constant(expression).map(Member::Const).repeated().collect::<Vec<_>>();
    let header = header().map(Some).recover_with(via_parser(rest_of_declaration(false).or_not().to(None)));
    early_constants.then(header).then(members).map(|((early, header), mut members)| {
        members.splice(0..0, early);
        File { header, members, ..File::default() }
    })
}

fn members<'t>(member: impl Rule<'t, Member>, is_enclosed: bool) -> Erased<'t, Vec<Member>> {
    let skipped =
        ahead(move |tokens| !(is_enclosed && ends_code(tokens))).ignore_then(rest_of_declaration(is_enclosed));
    let member = member.recover_with(via_parser(skipped.map(Member::Broken)));
    let semicolons = on(sym::SEMICOLON).repeated();
    semicolons.clone().ignore_then(member.then_ignore(semicolons).repeated().collect().map(tight)).boxed()
}

fn header<'t>() -> Erased<'t, Header> {
    let within = on(sym::WITHIN).then(path()).map(|(word, class)| ClassModifier {
        word,
        arguments: vec![class],
        raw_arguments: Vec::new(),
    });
    let paths = path().separated_by(on(sym::COMMA)).collect().delimited_by(on(sym::OPEN_PAREN), on(sym::CLOSE_PAREN));
    let arguments =
        paths.map(|paths| (paths, Vec::new())).or(raw_arguments().map(|texts| (Vec::new(), texts.into_vec())));
    let starts_member = |tokens: &[_]| {
        starts_data(tokens) || is_at(tokens, 0, sym::CONST) || (starts_function(tokens) && !is_header_word(tokens))
    };
    let modifier = ahead(move |tokens| !starts_member(tokens))
        .ignore_then(ident_if(Expected::empty(), |token, _| token.is_word()))
        .then(arguments.or_not())
        .map(|(word, arguments)| {
            let (arguments, raw_arguments) = arguments.unwrap_or_default();
            ClassModifier { word, arguments, raw_arguments }
        })
        .boxed();
    let end = semicolon().recover_with(via_parser(rest_of_declaration(false).ignored()));
    on_any(&[sym::CLASS, sym::INTERFACE])
        .labelled(Expected::HEADER)
        .then(name())
        .then(on_any(&[sym::EXTENDS, sym::EXPANDS]).then(path()).or_not())
        .then(choice((within, implements(), modifier)).repeated().collect())
        .then_ignore(end)
        .map(|(((keyword, name), parent), modifiers)| Header { keyword, name, parent, modifiers })
        .boxed()
}

/// Keeps the interfaces whatever the punctuation lacks, since each use of the class as one depends on them.
fn implements<'t>() -> Erased<'t, ClassModifier> {
    let list = path().separated_by(needs(sym::COMMA)).at_least(1).collect();
    let without_commas = path().then_ignore(on(sym::COMMA).or_not()).repeated().collect();
    let loose = without_commas
        .delimited_by(on(sym::OPEN_PAREN), on(sym::CLOSE_PAREN))
        .or(list.clone().delimited_by(on(sym::OPEN_PAREN).or_not(), on(sym::CLOSE_PAREN).or_not()));
    let strict = list.delimited_by(needs(sym::OPEN_PAREN), needs(sym::CLOSE_PAREN));
    on(sym::IMPLEMENTS)
        .then(strict.recover_with(via_parser(loose)))
        .map(|(word, arguments)| ClassModifier { word, arguments, raw_arguments: Vec::new() })
        .boxed()
}

/// Whether the first word, which could start a function, is also a modifier of classes.
fn is_header_word(tokens: &[Token]) -> bool {
    [sym::NATIVE, sym::INTRINSIC, sym::NOEXPORT].iter().any(|&word| is_at(tokens, 0, word))
}

/// What both a class and a struct can hold.
fn data<'t>(
    context: Context<'t>,
    expression: &Erased<'t, Expr>,
    ty: &Erased<'t, TypeExpr>,
    function: &Erased<'t, Member>,
    defaults: &'t RefCell<Vec<Defaults>>,
) -> Erased<'t, Member> {
    recursive(|data| {
        let member = data.or(function_of_struct(context, function)).labelled(Expected::DECLARATION);
        let declared = spanned_type(enumeration(context, expression).or(structure(nested(member)))).boxed();
        let array_of_declared = array_of(context, declared.clone().then_ignore(needs(sym::GREATER)));
        let any_type = choice((declared.clone(), array_of_declared, ty.clone()));
        let block = take(Expected::empty(), move |tokens| match tokens.first()?.kind {
            TokenKind::Defaults(index) => Some((std::mem::take(&mut defaults.borrow_mut()[index as usize]), 1)),
            _ => None,
        });
        choice((
            on(sym::VAR)
                .ignore_then(raw_arguments().or_not())
                .then(variables(context, any_type, expression.clone(), complaint(Fault::Initialiser)))
                .then_ignore(semicolon())
                .map(|(categories, variables)| Member::Variables(Variables { categories, ..variables })),
            declared.then_ignore(semicolon()).map(Member::Type),
            constant(expression.clone()).map(Member::Const),
            block.map(Member::Defaults),
        ))
    })
    .boxed()
}

/// In an engine's dialect it is more likely that the struct lacks its `}`, unless that is still to come.
fn function_of_struct<'t>(context: Context<'t>, function: &Erased<'t, Member>) -> Erased<'t, Member> {
    let is_closed_later = |tokens: &[Token]| {
        let mut depth = 0;
        near(tokens).iter().any(|token| {
            depth += i32::from(token.is(sym::OPEN_BRACE)) - i32::from(token.is(sym::CLOSE_BRACE));
            depth < 0
        })
    };
    let has_them = context.dialect.has(Feature::StructFunctions);
    ahead(move |tokens| starts_function(tokens) && (has_them || is_closed_later(tokens)))
        .then(requires(context.dialect, Feature::StructFunctions))
        .ignore_then(function.clone().recover_with(via_parser(rest_of_declaration(true).map(Member::Broken))))
        .boxed()
}

fn enumeration<'t>(context: Context<'t>, expression: &Erased<'t, Expr>) -> Erased<'t, TypeKind> {
    let values =
        enum_value(context, expression.clone()).separated_by(needs(sym::COMMA)).allow_trailing().collect().map(tight);
    on(sym::ENUM)
        .ignore_then(name())
        .then(values.delimited_by(needs(sym::OPEN_BRACE), needs(sym::CLOSE_BRACE)))
        .map(|(name, values)| TypeKind::Enum(Box::new(Enum { name, values })))
        .boxed()
}

fn structure<'t>(member: impl Rule<'t, Member>) -> Erased<'t, TypeKind> {
    let modifier = ident_if(Expected::empty(), |token, after| {
        token.is_word() && is_word_at(after, 0) && !is_at(after, 0, sym::EXTENDS) && !is_at(after, 0, sym::EXPANDS)
    });
    on(sym::STRUCT)
        .ignore_then(cpp_hint())
        .then(modifiers(modifier.map(Modifier::plain)))
        .then(name())
        .then(on_any(&[sym::EXTENDS, sym::EXPANDS]).ignore_then(path()).or_not())
        .then(members(member, true).delimited_by(needs(sym::OPEN_BRACE), assumed(sym::CLOSE_BRACE)))
        .map(|((((cpp_type, modifiers), name), parent), members)| {
            TypeKind::Struct(Box::new(Struct { cpp_type, modifiers, name, parent, members }))
        })
        .boxed()
}

fn replication<'t>(expression: &Erased<'t, Expr>) -> Erased<'t, Member> {
    let rule = on_any(&[sym::RELIABLE, sym::UNRELIABLE])
        .or_not()
        .then(needs(sym::IF).ignore_then(condition(expression)))
        .then(names())
        .then_ignore(semicolon().then(on(sym::SEMICOLON).repeated()))
        .map(|((reliability, condition), names)| Replicated { reliability, condition, names });
    let rules = rule.repeated().collect().delimited_by(needs(sym::OPEN_BRACE), needs(sym::CLOSE_BRACE));
    on(sym::REPLICATION).ignore_then(rules).map(Member::Replication).boxed()
}
