//! Both streams of tokens.

use super::list_problems;
use crate::diagnostic::Problem;
use crate::dialect::{Dialect, Feature};
use crate::lexer::{Lexed, RawKind, RawToken, Token, TokenKind, lex, raw_tokens, visible_tokens};
use crate::pipeline::Options;
use crate::preprocess::{Mapped, Preprocessor};
use crate::source::Source;
use crate::syntax::Interner;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use usc_format::ConstantTable;

/// The tokens as they were typed, and as the parser gets them.
pub fn tokens(source: Source, options: &Options) -> String {
    let source = Arc::new(source);
    let mut problems = Vec::new();
    let text = expand(&source, options.dialect, &mut problems);
    let lexed = lex_alone(&text, options.dialect, &options.constants, &mut problems);
    format!(
        "== As typed ==\n{}\n== For the parser ==\n{}\n{}",
        list_raw_tokens(&source, options.dialect),
        list_tokens(&text, &lexed),
        list_problems(&source, &problems)
    )
}

fn expand(source: &Arc<Source>, dialect: Dialect, problems: &mut Vec<Problem>) -> Mapped {
    if !dialect.has(Feature::Preprocessor) {
        return Mapped::unchanged(0, &source.text);
    }
    Preprocessor::new(std::slice::from_ref(source), dialect, problems)
        .run(0, &[], problems)
        .expect("it passes no limit")
}

fn lex_alone(text: &Mapped, dialect: Dialect, table: &ConstantTable, problems: &mut Vec<Problem>) -> Lexed {
    lex(text, dialect, table, &mut Interner::new(&Mutex::default()), problems)
}

/// A line for each line of the file. Words and marks stand bare, and `·` is one space.
fn list_raw_tokens(source: &Source, dialect: Dialect) -> String {
    let show = |token: RawToken| {
        let text = &source.text[token.span.range()];
        match token.kind {
            RawKind::Word | RawKind::Punctuation => format!("{text} "),
            RawKind::Space if text.bytes().all(|byte| byte == b' ') => "·".repeat(text.len()) + " ",
            RawKind::Space => format!("Space‹{}› ", text.escape_default()),
            RawKind::LineEnd => format!("{}\n", text.escape_default()),
            kind => format!("{kind:?}‹{}› ", on_one_line(text)),
        }
    };
    raw_tokens(source, dialect).into_iter().map(show).collect()
}

/// A line for each token that starts one.
fn list_tokens(text: &Mapped, lexed: &Lexed) -> String {
    let show = |token: &Token| {
        let spelling = on_one_line(&text.text()[token.span.range()]);
        let shown = match token.kind {
            TokenKind::Punctuation(_) if spelling.starts_with(char::is_alphabetic) => format!("Semicolon‹{spelling}›"),
            TokenKind::Word(_) | TokenKind::Punctuation(_) => spelling,
            TokenKind::Constant(id) => format!("{:?}", lexed.constants[id.0 as usize].payload),
            TokenKind::Defaults(index) => format!("Defaults‹{} entries›", lexed.defaults[index as usize].entries.len()),
            TokenKind::Format(_) => format!("Format‹{spelling}›"),
            TokenKind::Invalid => format!("Invalid‹{spelling}›"),
        };
        format!("{}{shown}", if token.starts_line { '\n' } else { ' ' })
    };
    String::from_iter(lexed.tokens.iter().map(show)).trim_start().to_owned()
}

fn on_one_line(text: &str) -> String {
    text.replace('\r', "\\r").replace('\n', "\\n")
}

/// The raw tokens that the parser gets to see, with each block of defaults as one.
pub fn spans_of_code(source: &Source, dialect: Dialect) -> Vec<Range<usize>> {
    let text_of = |token: &RawToken| &source.text[token.span.range()];
    let mut tokens = visible_tokens(source, dialect);
    tokens.retain(|token| {
        use RawKind::*;
        let is_aside = matches!(token.kind, Metadata | Directive) || token.kind.is_comment();
        !is_aside && !matches!(token.kind, MacroUse | MacroCondition | MacroDefinition)
    });
    let mut spans = Vec::new();
    let mut tokens = tokens.iter();
    while let Some(token) = tokens.next() {
        let mut span = token.span;
        if text_of(token) == "defaultproperties" {
            let close = tokens.find(|token| token.kind == RawKind::Punctuation && text_of(token).starts_with('}'));
            span.end = close.map_or(source.text.len() as u32, |close| close.span.end);
        }
        spans.push(span.range());
    }
    spans
}

/// The text of each raw token.
pub fn raw_token_texts(source: &Source, dialect: Dialect) -> Vec<&str> {
    raw_tokens(source, dialect).iter().map(|token| &source.text[token.span.range()]).collect()
}

/// Where the lexer finds tokens in a text that is not preprocessed.
pub fn spans_of_tokens(source: &Source, dialect: Dialect) -> Vec<Range<usize>> {
    let text = Mapped::unchanged(0, &source.text);
    lex_alone(&text, dialect, &ConstantTable::new(), &mut Vec::new()).tokens.iter().map(|it| it.span.range()).collect()
}

/// Where the tokens of a preprocessed text were typed, and a listing of its problems.
pub fn spans_after_macros(source: Source) -> (Vec<Range<usize>>, String) {
    let source = Arc::new(source);
    let mut problems = Vec::new();
    let text = expand(&source, Dialect::Ue3, &mut problems);
    let tokens = lex_alone(&text, Dialect::Ue3, &ConstantTable::new(), &mut problems).tokens;
    (tokens.iter().map(|token| text.place(token.span).span.range()).collect(), list_problems(&source, &problems))
}
