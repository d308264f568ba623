//! What the compiler's stages make. A new case is a new `.uc` file in the stage's folder of `stages/`.

use crate::snapshot;
use proptest::prelude::*;
use proptest::sample::select;
use std::fs;
use usc_compiler::editor::LineIndex;
use usc_compiler::{Dialect, Options, Role, Source, find_in_any_case, listing};
use usc_format::{ConstantKind, ScalarType};

/// Compares the listing of each class of a stage with the snapshot beside it.
fn snapshot_each(stage: &str, list: impl Fn(Source, &Options) -> String) {
    let cases = snapshot::cases(&format!("stages/{stage}"));
    for case in cases.iter().filter(|case| case.extension().is_some_and(|extension| extension == "uc")) {
        let text = fs::read_to_string(case).unwrap();
        let class = case.file_stem().unwrap().to_str().unwrap();
        let listing = list(Source::new("Test", &format!("{class}.uc"), &text), &options_for(&text));
        snapshot::compare(&format!("../stages/{stage}"), class, &listing);
    }
}

/// A first line such as `// dialect: ue2` gives the dialect. The one keyword literal is `pair(X, Y)`.
fn options_for(text: &str) -> Options {
    let mut options = Options::default();
    if let Some(dialect) = text.lines().next().and_then(|line| line.strip_prefix("// dialect: ")) {
        options.dialect = dialect.parse().unwrap();
    }
    let pair = ConstantKind::new("pair", 0xC0, "Pair", &[("X", ScalarType::Float), ("Y", ScalarType::Float)]);
    options.constants.register(pair).unwrap();
    options
}

fn small_core() -> Vec<Source> {
    let read = |name| Source::new("Core", name, &fs::read_to_string(format!("stages/typed/Core/{name}")).unwrap());
    Vec::from(["Object.uc", "Base.uc"].map(|name| read(name).with_role(Role::Dependency)))
}

#[test]
fn tokens() {
    snapshot_each("tokens", listing::tokens);
}

#[test]
fn syntax_trees() {
    snapshot_each("syntax", listing::syntax);
}

#[test]
fn bodies_give_their_typed_trees() {
    snapshot_each("typed", |source, options| listing::typed(small_core(), source, options));
}

#[test]
fn checking_a_class_needs_no_source_but_its_own() {
    snapshot_each("typed", |source, options| listing::typed_alone(small_core(), source, options));
}

#[test]
fn a_line_ends_with_either_character_or_both() {
    let text = "a\nb\r\nc\rd\r\r\ne";
    let index = LineIndex::new(text);
    let lines = Vec::from_iter((0..7).map(|line| &text[index.bytes_of(line)]));
    assert_eq!(lines, ["a\n", "b\r\n", "c\r", "d\r", "\r\n", "e", ""]);
    assert_eq!([0, 1, 2, 4, 5, 9, 11, 99].map(|offset| index.line_at(offset)), [0, 0, 1, 1, 2, 4, 5, 5]);
}

#[test]
fn a_part_is_found_at_any_offset() {
    for (before, after) in (0..140).flat_map(|before| [0, 1, 200].map(|after| (before, after))) {
        let text = format!("{}oPerAtoR{}", "o".repeat(before), "é".repeat(after));
        assert_eq!((find_in_any_case(&text, "operator"), find_in_any_case(&text, "operatxr")), (Some(before), None));
    }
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
        let texts = listing::raw_token_texts(&source, dialect);
        prop_assert!(!texts.contains(&""));
        prop_assert_eq!(texts.concat(), listing::text(&source));
    }

    #[test]
    fn raw_tokens_end_where_those_of_the_lexer_do(text in text_from(PIECES.to_vec()), dialect in any_dialect()) {
        let source = Source::new("Test", "Any.uc", &text);
        let mut spans = listing::spans_of_tokens(&source, dialect);
        // A comment that never ends is an error to the lexer.
        spans.pop_if(|last| listing::text(&source)[last.clone()].starts_with("/*"));
        prop_assert_eq!(listing::spans_of_code(&source, dialect), spans);
    }

    #[test]
    fn macros_end_where_the_preprocessor_ends_them(pieces in prop::collection::vec(select(AMONG_MACROS), 0..20)) {
        let source = Source::new("Test", "Any.uc", &format!("`define M(X)\n{}", pieces.join(" ")));
        let typed = listing::spans_of_code(&source, Dialect::Ue3);
        prop_assert_eq!(listing::spans_after_macros(source), (typed, String::new()));
    }
}
