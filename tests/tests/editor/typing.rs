use super::*;
use proptest::prelude::*;
use usc_compiler::editor::{Analysis, Cursor};
use usc_compiler::{Diagnostic, Goal, Options, Source, compile};

#[test]
fn a_file_is_typed_one_character_at_a_time() {
    let folder = keep();
    let text = String::from_utf8(folder.read(DOOR)).unwrap().replace("two rooms", "deux pi\u{E8}ces \u{1F6AA}");
    let mut editor = start(&folder, &[]);
    editor.open(DOOR, "");
    for (offset, character) in text.char_indices() {
        editor.change(DOOR, offset..offset, &character.to_string());
        editor.diagnostics(DOOR);
        for method in ["completion", "signatureHelp", "hover", "definition", "documentHighlight", "documentSymbol"] {
            editor
                .request(&format!("textDocument/{method}"), editor.cursor(DOOR, offset + character.len_utf8()))
                .unwrap();
        }
    }
    editor.expect(DOOR, &[]);
    editor.expect(GATE, &[]);
}

/// Each has errors whose notes point into the other, and that must move as it is edited.
const FILES: [(&str, &str); 3] = [
    (
        "Core/Object.uc",
        "class Object; struct Vector { var float X, Y, Z; };\nnative static final operator(20) int +(int A, int B);",
    ),
    (
        "Game/One.uc",
        "class One extends Object;\n`define Twice(n) `n + `n\nenum EWay { WAY_In };\nfunction int First(int A)\n{\n\tlocal int B;\n\
        \tB = `Twice(A);\n\tif (true) { B = Later(LIMIT); }\n\treturn B + Slots[0];\n}\nconst LIMIT = 3;\nvar int Slots[LIMIT];\n\
        struct Pair { var int A; };\nprivate function int Later(int C) { return Two(self).Wrong() + 1; }\n\
        state Idle { function int First(int A) { goto Done; return A; } Begin: Later(); }\n// Neither is used.\n\
        `if(false) var int Unused; `endif\ndefaultproperties\n{\nSlot=1\nBegin Object Class=Two Name=Part\nEnd Object\n}\n",
    ),
    (
        "Game/Two.uc",
        "class Two extends One;\nvar int Slots;\nfunction Wrong(Pair P) { P.A = Later(1) + First() + Unused; }\nfunction First();\n\
        state Idle { Later: goto 'Begin'; }\ndefaultproperties\n{\nBegin Object Name=Part\nSlots=x\nEnd Object\n}\n",
    ),
];

const KEYS: [&str; 22] = [
    "",
    " ",
    "\n",
    "B",
    ";",
    "{",
    "}",
    "(",
    ")",
    "\"",
    "/*",
    "*/",
    "//",
    "\u{E9}",
    "`",
    "WAY_MAX",
    "const K = 1;",
    "Later(",
    "local Pair Q;",
    "`undefine(Twice)",
    "function ",
    "operator(9) int Over(int A, int B);",
];

fn sources(texts: &[String]) -> Vec<Source> {
    let source = |((path, _), text): (&(&str, _), &String)| Source::new(&path[..4], &path[5..], text);
    FILES.iter().zip(texts).map(source).collect()
}

fn in_full(diagnostics: &[Diagnostic]) -> Vec<String> {
    let notes = |it: &Diagnostic| Vec::from_iter(it.notes().map(|(place, _)| (place.start(), place.end())));
    diagnostics.iter().map(|it| format!("{it} {:?} {:?}", it.location().map(|place| place.end()), notes(it))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

    #[test]
    fn after_any_edits_it_says_what_the_compiler_says(edits in prop::collection::vec((1..3usize, 0.0..1.0, 0..3usize, 0..KEYS.len(), any::<bool>()), 1..12)) {
        let mut options = Options::default();
        options.goal = Goal::Check;
        let paths = FILES.map(|(path, _)| path.to_owned());
        let mut texts = FILES.map(|(_, text)| text.to_owned());
        let mut analysis = Analysis::new(sources(&texts), None, options.clone()).unwrap();
        for (file, fraction, removed, key, is_undone) in edits {
            let old = texts[file].clone();
            let start = old.floor_char_boundary((old.len() as f64 * fraction) as usize);
            let new = [&old[..start], KEYS[key], &old[old.ceil_char_boundary(start + removed)..]].concat();
            for text in [new].into_iter().chain(is_undone.then_some(old)) {
                analysis.edit([(paths[file].as_str(), text.as_str())]);
                texts[file] = text;
                prop_assert_eq!(in_full(&analysis.diagnostics(&paths)), in_full(&compile(sources(&texts), &options).diagnostics));
                let fresh = Analysis::new(sources(&texts), None, options.clone()).unwrap();
                for offset in (start % 128..texts[file].len()).step_by(128) {
                    let cursor = Cursor { path: &paths[file], offset };
                    let [one, other] = [&analysis, &fresh].map(Analysis::program).map(|it| {
                        format!("{:?}", (it.definition(cursor), it.hover(cursor), it.completions(cursor), it.signature(cursor)))
                    });
                    prop_assert_eq!(one, other);
                }
            }
        }
    }
}

#[test]
fn only_an_edit_of_a_declaration_has_the_other_classes_checked_again() {
    let (path, text) = FILES[1];
    for (old, new, rechecks_all) in [
        ("return B", "return\n1 + B", false),
        ("class One", "// A note.\nclass One", false),
        ("= 3;", "= 3; // A note.", false),
        ("Slot=1", "Slots(0)=1", false),
        ("Later(); }", "Later(2); }", false),
        ("int Unused", "float Unused", false),
        ("= 3", "= 4", true),
        ("= 3;\n", "= 3;\n#exec A\n", true),
        ("Later(); }", "Later(); End: }", true),
        ("Name=Part", "Name=Piece", true),
    ] {
        let mut analysis =
            Analysis::new(sources(&FILES.map(|(_, text)| text.to_owned())), None, Options::default()).unwrap();
        while analysis.advance() {}
        let mut texts = FILES.map(|(_, text)| text.to_owned());
        texts[1] = text.replacen(old, new, 1);
        analysis.edit([(path, texts[1].as_str())]);
        assert_ne!(texts[1], text);
        assert_eq!(analysis.advance(), rechecks_all, "{new}");
        let found = analysis.diagnostics(&FILES.map(|(path, _)| path.to_owned()));
        assert_eq!(in_full(&found), in_full(&compile(sources(&texts), &Options::default()).diagnostics), "{new}");
    }
}
