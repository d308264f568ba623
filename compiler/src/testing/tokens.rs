//! Both streams of tokens, and that they agree.

use super::{list_problems, snapshot_each};
use crate::diagnostic::Problem;
use crate::dialect::{Dialect, Feature};
use crate::lexer::{Lexed, RawKind, RawToken, Token, TokenKind, lex, raw_tokens};
use crate::preprocess::{Mapped, Preprocessor};
use crate::source::{Source, Span};
use crate::syntax::Interner;
use proptest::prelude::*;
use proptest::sample::select;
use std::sync::{Arc, Mutex};
use usc_format::ConstantTable;

#[test]
fn snapshots() {
    snapshot_each("tokens", |source, options| {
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
    });
}

fn expand(source: &Arc<Source>, dialect: Dialect, problems: &mut Vec<Problem>) -> Mapped {
    if !dialect.has(Feature::Preprocessor) {
        return Mapped::unchanged(0, &source.text);
    }
    Preprocessor::new(std::slice::from_ref(source), problems).run(0, &[], problems).expect("it passes no limit")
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
fn spans_of_code(source: &Source, dialect: Dialect) -> Vec<Span> {
    let text_of = |token: &RawToken| &source.text[token.span.range()];
    let mut tokens = raw_tokens(source, dialect);
    tokens.retain(|token| {
        use RawKind::*;
        let is_aside = matches!(token.kind, Space | LineEnd | Metadata | Directive) || token.kind.is_comment();
        !is_aside && !matches!(token.kind, MacroUse | MacroCondition | MacroDefinition)
    });
    let mut spans = Vec::new();
    let mut tokens = tokens.iter();
    while let Some(token) = tokens.next() {
        let mut span = token.span;
        if text_of(token) == "defaultproperties" {
            let close = tokens.find(|token| text_of(token) == "}");
            span.end = close.map_or(source.text.len() as u32, |close| close.span.end);
        }
        spans.push(span);
    }
    spans
}

/// Pieces that start and end tokens, in all the ways that the rules tell apart.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", "\t", "\n", "\r\n", "\r", "\u{A0}", "\u{FEFF}", "é", "\\", "\"", "'", "//", "/", "*/", "/* a /* b */ c */",
    "/** d */", "A", "true", "1", "0x", ".", "e", "f", "(", ")", "{", "}", "[", "]", "<", ">", "=", ";", ",", "#",
    "#exec ", "<Key=", "cpptext", "Begin Object ", " defaultproperties{", " defaultproperties()\n{", "A=",
];

const MACRO_PIECES: &[&str] = &["`", "`A", "`{A}", "`A(", "`if(", "`else", "`endif", "`define ", "`define A(B) ", "/*"];

/// Whole tokens, among macros that make no text. `M` has a parameter.
#[rustfmt::skip]
const AMONG_MACROS: &[&str] = &[
    "A", "(1)", "\"a // b\"", "'N'", "// `M(\n", "/* `M( */", "\n", "`M(a)", "`M (\")\", (b))", "`{M}(\n/* ) */ c)",
    "`if(1) B `endif", "`if (`M(x) 1) C `else `endif", "`define D 1 \\\n 2\n", "`define D(X) \"//\" X // c\n",
    "`define D /* \n */ 3 // c \\\r\n 4\r\n",
];

fn text_from(pieces: Vec<&'static str>) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 0..40).prop_map(|pieces| pieces.concat())
}

fn any_dialect() -> impl Strategy<Value = Dialect> {
    select(vec![Dialect::Ue1, Dialect::Ue2, Dialect::Ue3])
}

proptest! {
    #[test]
    fn raw_tokens_give_back_any_text(
        text in prop_oneof![4 => text_from([PIECES, MACRO_PIECES].concat()), 1 => any::<String>()],
        dialect in any_dialect(),
    ) {
        let source = Source::new("Test", "Any.uc", &text);
        let texts = Vec::from_iter(raw_tokens(&source, dialect).iter().map(|token| &source.text[token.span.range()]));
        prop_assert!(!texts.contains(&""));
        prop_assert_eq!(texts.concat(), &*source.text);
    }

    #[test]
    fn raw_tokens_end_where_those_of_the_lexer_do(text in text_from(PIECES.to_vec()), dialect in any_dialect()) {
        let source = Source::new("Test", "Any.uc", &text);
        let text = Mapped::unchanged(0, &source.text);
        let mut tokens = lex_alone(&text, dialect, &ConstantTable::new(), &mut Vec::new()).tokens;
        // A comment that never ends is an error to the lexer.
        tokens.pop_if(|last| source.text[last.span.range()].starts_with("/*"));
        let spans = Vec::from_iter(tokens.iter().map(|token| token.span));
        prop_assert_eq!(spans_of_code(&source, dialect), spans);
    }

    #[test]
    fn macros_end_where_the_preprocessor_ends_them(pieces in prop::collection::vec(select(AMONG_MACROS), 0..20)) {
        let source = Arc::new(Source::new("Test", "Any.uc", &format!("`define M(X)\n{}", pieces.join(" "))));
        let mut problems = Vec::new();
        let text = expand(&source, Dialect::Ue3, &mut problems);
        let tokens = lex_alone(&text, Dialect::Ue3, &ConstantTable::new(), &mut problems).tokens;
        prop_assert_eq!(list_problems(&source, &problems), "");
        let spans = Vec::from_iter(tokens.iter().map(|token| text.place(token.span).span));
        prop_assert_eq!(spans_of_code(&source, Dialect::Ue3), spans);
    }
}
