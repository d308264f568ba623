//! Turns preprocessed text into tokens. It reports what it cannot read, and always reaches the end.

mod default_expressions;
mod defaults;
mod doc_comments;
mod first_numbers;
mod format_strings;
mod literals;
mod lossless;
mod patch227;
mod plain;
mod refusals;
mod state;
mod token;
mod trivia;
mod wide_numbers;

pub use doc_comments::DocComments;
pub use literals::{read_number, unescape};
#[cfg(feature = "listings")]
pub use lossless::raw_tokens;
pub use lossless::{RawKind, RawToken, visible_tokens};
pub use token::{FormatMark, Token, TokenKind};
pub use trivia::{length as trivia_length, split_metadata};

use crate::diagnostic::{Code, Problem};
use crate::dialect::{Dialect, Feature};
use crate::limits::MAX_TOKENS;
use crate::preprocess::Mapped;
use crate::source::{Span, format_string, scan};
use crate::syntax::{
    Call, Constant, ConstantId, CppBlock, Defaults, Directive, Entry, Interner, leading_punctuation, sym,
};
use chumsky::extra::SimpleState;
use chumsky::prelude::*;
use state::{Input, Rule, State, advance, measured, position, rest};
use usc_format::ConstantTable;

/// With its space and comments, in dense code. Growing a list of tokens would copy it, and spare room costs little.
const USUAL_BYTES_FOR_A_TOKEN: usize = 4;

#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub constants: Vec<Constant>,
    /// Each literal that starts with a keyword, as a call. They are in order.
    pub literal_calls: Vec<(ConstantId, Call)>,
    pub defaults: Vec<Defaults>,
    /// The tokens of each value in those that may be an expression, with the index of its block.
    pub default_expressions: Vec<(usize, Vec<Token>)>,
    pub directives: Vec<Directive>,
    pub cpp_blocks: Vec<CppBlock>,
    /// The text between the brackets of each `<Key=Value>`, in order.
    pub metadata: Vec<Span>,
    /// Those inside `f"..."` strings, until they join the others.
    inner_tokens: Vec<Token>,
}

pub fn lex(
    text: &Mapped,
    dialect: Dialect,
    table: &ConstantTable,
    interner: &mut Interner<'_>,
    problems: &mut Vec<Problem>,
) -> Lexed {
    let kinds = table.kinds().iter().filter(|kind| table.by_keyword(kind.keyword()).is_some());
    let keywords: Vec<_> = kinds.map(|kind| (interner.intern(kind.keyword()), kind)).collect();
    let (lexed, literals) = Default::default();
    let mut state = SimpleState(State { text, dialect, table, interner, problems, lexed, literals });
    let most = MAX_TOKENS + text.appended_bytes();
    let lexer = tokens(most + 1);
    let mut tokens = lexer.parse_with_state(text.text().as_bytes(), &mut state).into_output().unwrap_or_default();
    format_strings::open_up(&mut tokens, std::mem::take(&mut state.lexed.inner_tokens));
    if let Some(surplus) = tokens.get(most) {
        let message = format!("a class has at most {MAX_TOKENS} words and marks");
        state.problems.retain(|problem| problem.code != Code::BadToken);
        state.report(Code::LimitExceeded, surplus.span, message);
        return Lexed::default();
    }
    let words = Vec::from_iter(keywords.iter().map(|(word, _)| *word));
    if dialect.has(Feature::FirstLexer) {
        first_numbers::settle_exponents(&mut tokens, &words, &mut state);
    }
    if dialect.has(Feature::Extensions) {
        tokens = patch227::respell(&tokens);
    }
    if dialect.is_measured() {
        refusals::report(&tokens, &words, &mut state);
    }
    literals::join_keyword_literals(&mut tokens, &keywords, &mut state);
    let mut default_expressions = std::mem::take(&mut state.lexed.default_expressions);
    for (_, tokens) in &mut default_expressions {
        literals::join_keyword_literals(tokens, &keywords, &mut state);
    }
    Lexed { tokens, default_expressions, ..state.0.lexed }
}

fn tokens<'s, 'i: 's>(most: usize) -> impl Rule<'s, 'i, Vec<Token>> {
    let spanned = token_kind().map_with(|kind, extra| (kind, Span::new(extra.span().into_range())));
    let token = before_token().then(spanned).map(|(starts_line, (kind, span))| Token { kind, span, starts_line });
    custom(move |input: &mut Input<'s, 'i, '_>| {
        let mut tokens = Vec::with_capacity(most.min(rest(input).len() / USUAL_BYTES_FOR_A_TOKEN));
        loop {
            let start = position(input);
            let end = plain::run(start, &mut tokens, most, input.state());
            advance(input, end - start);
            let next = if tokens.len() < most { input.parse(&token).ok() } else { None };
            let Some(next) = next else { break };
            tokens.push(next);
        }
        let unread = rest(input).len();
        advance(input, unread);
        Ok(tokens)
    })
}

fn token_kind<'s, 'i: 's>() -> impl Rule<'s, 'i, TokenKind> {
    choice((word(), punctuation(), literals::literal(), unreadable()))
}

/// Passes what lies before a token, and says whether a line ends in it. Directives and metadata are set aside.
fn before_token<'s, 'i: 's>() -> impl Rule<'s, 'i, bool> {
    custom(|input| {
        let text = rest(input);
        loop {
            let length = trivia::length(rest(input));
            advance(input, length);
            let ahead = rest(input);
            if let Some((word, length)) = trivia::directive(ahead, input.state().dialect) {
                let line = advance(input, length);
                let state = input.state();
                let word = Span::new(line.range().start + word.start..line.range().start + word.end);
                let arguments = trivia::trimmed(state.text.text(), word.range().end..line.range().end);
                if state.text.text()[word.range()].eq_ignore_ascii_case("include") {
                    state.require(Feature::HashInclude, word);
                }
                state.lexed.directives.push(Directive { word, arguments });
            } else if let Some(length) = trivia::metadata(ahead) {
                let span = advance(input, length);
                input.state().lexed.metadata.push(span.inside());
            } else {
                return Ok(text[..text.len() - ahead.len()].contains(&b'\n'));
            }
        }
    })
}

fn word<'s, 'i: 's>() -> impl Rule<'s, 'i, TokenKind> {
    let defaults = defaults::block();
    let plain_token = choice((plain_word(), punctuation(), literals::literal(), unreadable())).boxed();
    custom(move |input: &mut Input<'s, 'i, '_>| {
        let ahead = rest(input);
        let start = position(input) as u32;
        let state = input.state();
        // An importer can format a value in any dialect.
        if format_string::starts(ahead) && (state.dialect.has(Feature::FormatStrings) || state.text.is_appended(start))
        {
            return format_strings::lex(input, &plain_token);
        }
        let length = scan::word(ahead).ok_or_else(EmptyErr::default)?;
        let span = advance(input, length);
        let symbol = input.state().ident(span).symbol;
        Ok(match symbol {
            sym::CPPTEXT | sym::STRUCTCPPTEXT | sym::CPPSTRUCT if before_brace(rest(input)).is_some() => {
                cpp_block(input, span)
            }
            sym::DEFAULTPROPERTIES | sym::STRUCTDEFAULTPROPERTIES => match before_brace(rest(input)) {
                Some(gap) => defaults_block(input, span, gap, &defaults, &plain_token)?,
                None => TokenKind::Word(symbol),
            },
            _ => input.state().word_or_truth(symbol),
        })
    })
}

fn plain_word<'s, 'i: 's>() -> impl Rule<'s, 'i, TokenKind> {
    measured(scan::word).map_with(|span, extra| {
        let state: &mut SimpleState<State<'s, 'i>> = extra.state();
        let symbol = state.ident(span).symbol;
        state.word_or_truth(symbol)
    })
}

/// The space up to a `{`, if that comes next.
fn before_brace(text: &[u8]) -> Option<&[u8]> {
    // The engine ignores the rest of the keyword's line, where some people write `()`.
    let skipped = if text.starts_with(b"()") { 2 } else { 0 };
    let (gap, after) = text.split_at(skipped + trivia::length(&text[skipped..]));
    after.starts_with(b"{").then_some(gap)
}

/// C++ for the engine's header files. It counts as an empty declaration.
fn cpp_block(input: &mut Input<'_, '_, '_>, keyword: Span) -> TokenKind {
    let gap = trivia::length(rest(input));
    advance(input, gap);
    let text = rest(input);
    if let Some(length) = scan::group(text, *b"{}") {
        let text = advance(input, length).inside();
        input.state().lexed.cpp_blocks.push(CppBlock { keyword, text });
    } else {
        advance(input, text.len());
        input.state().report(Code::BadToken, keyword, "this block of C++ has no closing `}`");
    }
    TokenKind::Punctuation(sym::SEMICOLON)
}

fn defaults_block<'s, 'i: 's>(
    input: &mut Input<'s, 'i, '_>,
    keyword: Span,
    gap: &[u8],
    block: &impl Rule<'s, 'i, Vec<Entry>>,
    token: &impl Rule<'s, 'i, TokenKind>,
) -> Result<TokenKind, EmptyErr> {
    let brace = advance(input, gap.len() + 1);
    let is_by_type = input.state().dialect.is_measured();
    let start = input.save();
    let entries = if is_by_type { defaults::lines(input) } else { input.parse(block)? };
    if input.state().dialect.has(Feature::ConstantExpressions) {
        let end = position(input);
        input.rewind(start);
        let values = default_expressions::lex(input, &entries, token)?;
        advance(input, end - position(input));
        let lexed = &mut input.state().lexed;
        lexed.default_expressions.extend(values.into_iter().map(|tokens| (lexed.defaults.len(), tokens)));
    }
    skip_stray_text(input);
    let state = input.state();
    let is_ignored = !is_by_type && state.dialect.is_of_an_engine() && !gap.contains(&b'\n') && !entries.is_empty();
    if is_ignored && state.ident(keyword).symbol == sym::DEFAULTPROPERTIES {
        let message = "Epic's compiler ignores a `defaultproperties` block whose `{` is on the same line";
        let problem = state.text.problem(Code::DefaultsLayout, Span { start: brace.end - 1, ..brace }, message);
        state.problems.push(problem.help("usc sets the values; move the `{` to the next line to have both agree"));
    }
    state.lexed.defaults.push(Defaults { keyword, entries, expressions: Vec::new() });
    Ok(TokenKind::Defaults(state.lexed.defaults.len() as u32 - 1))
}

/// The engine drops the rest of the line on which the defaults end, so a slip of the finger there goes unnoticed.
fn skip_stray_text(input: &mut Input<'_, '_, '_>) {
    if let Some(length) = trivia::stray_text(rest(input)) {
        let span = advance(input, length);
        let state = input.state();
        let code = if state.dialect.has(Feature::FirstLexer) { Code::IgnoredDeclaration } else { Code::Tolerated };
        state.report(code, span, "this text after the defaults means nothing");
    }
}

fn punctuation<'s, 'i: 's>() -> impl Rule<'s, 'i, TokenKind> {
    custom(|input| {
        let text = rest(input);
        let found = if starts_literal_or_comment(text) { None } else { leading_punctuation(text) };
        let (symbol, length) = found.ok_or_else(EmptyErr::default)?;
        let span = advance(input, length);
        if symbol.is_compound_assignment() {
            input.state().require(Feature::CompoundAssignments, span);
        }
        Ok(TokenKind::Punctuation(symbol))
    })
}

fn starts_literal_or_comment(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9' | b'"' | b'\'', ..] | [b'.', b'0'..=b'9', ..] | [b'/', b'*', ..])
}

fn unreadable<'s, 'i: 's>() -> impl Rule<'s, 'i, TokenKind> {
    let extent = measured(|text| match text {
        [] => None,
        [b'/', b'*', ..] => Some(text.len()),
        [b'"' | b'\'', ..] => Some(text[..scan::line(text)].trim_ascii_end().len()),
        _ => Some(1 + scan::run(&text[1..], |byte| !byte.is_ascii() || byte == text[0])),
    });
    extent.map_with(|span, extra| {
        let state = extra.state();
        let text = &state.text.text()[span.range()];
        match text.chars().next().unwrap_or_default() {
            '/' => state.report(
                Code::BadToken,
                Span { end: span.start + 2, ..span },
                "this comment has no closing `*/`; comments nest",
            ),
            '"' => state.report(Code::BadToken, span, "this string has no closing `\"` on its line"),
            '\'' => state.report(Code::BadToken, span, "this name has no closing `'` on its line"),
            // The preprocessor leaves a backtick where it has reported an error.
            '`' => state.require(Feature::Preprocessor, span),
            other => state.report(Code::BadToken, span, format!("the character {other:?} has no meaning here")),
        }
        TokenKind::Invalid
    })
}
