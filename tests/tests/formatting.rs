//! `usc fmt`: its style, from the cases in `formatting/`, and what it must never do to a file.

use crate::snapshot;
use proptest::prelude::*;
use proptest::sample::select;
use std::borrow::Cow;
use std::fs;
use usc_compiler::formatter::{Outcome, Style, format_files};
use usc_compiler::{Dialect, Options, Source};
use usc_generator::generate;
use usc_tests::Folder;

const UNTIDY: &str = "class Door extends Object;\nfunction Open(){\nreturn ;}\n";
const TIDY: &str = "class Door extends Object;\nfunction Open()\n{\n\treturn;\n}\n";

fn text_of(folder: &Folder, file: &str) -> String {
    String::from_utf8(folder.read(file)).unwrap()
}

/// The bytecode without its lines.
fn bytecode(folder: &Folder, flags: &str) -> Vec<String> {
    let dump = folder.output(&format!("dump @ --allow warnings{flags}"));
    dump.lines().map(|line| line.rsplit_once(" line ").map_or(line, |it| it.0).trim_end().to_owned()).collect()
}

/// Formats the folder, which must change it, but not its bytecode, and only once.
fn format_safely(folder: &Folder, flags: &str) {
    let before = bytecode(folder, flags);
    let outcome = folder.usc(&format!("fmt @{flags}"));
    assert!(outcome.status == 0 && outcome.err.starts_with("note: formatted "), "{outcome:?}");
    assert_eq!(folder.output(&format!("fmt @ --check{flags}")), "");
    assert!(bytecode(folder, flags) == before);
}

#[test]
fn style() {
    snapshot::each_case("formatting", |case| {
        let folder = Folder::with(&[]);
        let mut class = String::new();
        for file in if case.is_dir() { snapshot::cases(case.to_str().unwrap()) } else { vec![case.to_owned()] } {
            let name = format!("Mod/{}", file.file_name().unwrap().display());
            folder.write(
                name.strip_prefix("Mod/").filter(|it| *it == "usc.toml").unwrap_or(&name),
                &fs::read(&file).unwrap(),
            );
            class = if name.ends_with(".uc") { name } else { class };
        }
        format_safely(&folder, "");
        text_of(&folder, &class)
    });
}

#[test]
fn generated_programs_keep_their_bytecode() {
    for (dialect, flag) in [(usc_generator::Dialect::Ue3, "ue3"), (usc_generator::Dialect::Usc, "usc")] {
        let folder = Folder::with(&[]);
        for (name, text) in generate(1, dialect).files {
            folder.write(&format!("Mod/{name}"), text.replace('\t', " ").as_bytes());
        }
        format_safely(&folder, &format!(" --dialect {flag}"));
    }
}

#[test]
fn check_lists_the_files_and_writes_nothing() {
    let folder = Folder::with(&[("Mod/Door.uc", UNTIDY), ("Mod/Gate.uc", &TIDY.replace("Door", "Gate"))]);
    let outcome = folder.usc("fmt @ --check");
    assert_eq!((outcome.status, outcome.err.as_str()), (1, "note: `usc fmt` would change 1 of 2 files\n"));
    assert!(outcome.out.ends_with("Door.uc\n") && outcome.out.lines().count() == 1, "{outcome:?}");
    assert_eq!(text_of(&folder, "Mod/Door.uc"), UNTIDY);
}

#[test]
fn a_file_with_a_syntax_error_is_left_alone_and_the_others_are_formatted() {
    let broken = "class Gate extends Object;\nfunction Open(){\nreturn 1 +;}\n";
    let unknown = "class Wall extends Missing;\nfunction Open(){ `Elsewhere(1); }\n";
    let folder = Folder::with(&[("Mod/Door.uc", UNTIDY), ("Mod/Gate.uc", broken), ("Mod/Wall.uc", unknown)]);
    let outcome = folder.usc("fmt @ --message-format short");
    assert_eq!(
        (outcome.status, outcome.err.as_str()),
        (
            1,
            "@/Mod/Gate.uc:3:11: error[syntax]: expected an expression, found `;`
error: @/Mod/Gate.uc is left as it is, since it has syntax errors
note: formatted 2 of 3 files
"
        )
    );
    assert_eq!([text_of(&folder, "Mod/Door.uc"), text_of(&folder, "Mod/Gate.uc")], [TIDY, broken]);
}

/// In one line, the text between `<` and `>` would be metadata.
#[test]
fn a_result_with_other_tokens_is_not_written() {
    let class = "class Door extends Object; function F() {\n`if(false)\nA < B = C; else\nif (D > E);\n`endif\n}";
    let folder = Folder::with(&[("Mod/Door.uc", class)]);
    let outcome = folder.usc("fmt @");
    assert!(outcome.status == 1 && outcome.err.contains("more than white space at line 3"), "{outcome:?}");
    assert_eq!(text_of(&folder, "Mod/Door.uc"), class);
}

#[test]
fn a_path_inside_a_project_has_its_settings_and_leaves_the_rest_alone() {
    let old = "class Old extends Object;\nreplication { reliable if(true) A; }\n";
    let folder = Folder::with(&[
        ("usc.toml", "dialect = 'ue2'\ndependencies = ['Game']\nexclude = ['Mod/Attic']\n[format]\nindent = 3"),
        ("Game/Base/Door.uc", UNTIDY),
        ("Mod/Attic/Gate.uc", UNTIDY),
        ("Mod/Door.uc", UNTIDY),
        ("Mod/Old.uc", old),
        ("Mod/Part.uc", "var  int A;"),
        ("Mod/Whole.uc", "class Whole extends Object;\n#include Part.uc\n"),
    ]);
    assert_eq!(folder.usc("fmt @/Mod/Door.uc").err, "note: formatted 1 of 1 file\n");
    assert_eq!(text_of(&folder, "Mod/Door.uc"), TIDY.replace('\t', "   "));
    assert_eq!(folder.usc("fmt @/Mod").err, "note: formatted 1 of 3 files\n");
    assert_eq!(folder.output("fmt @ --check"), "");
    assert_eq!(["Game/Base/Door.uc", "Mod/Attic/Gate.uc"].map(|file| text_of(&folder, file)), [UNTIDY; 2]);
    assert_eq!(folder.usc("fmt @/Mod/Attic/Gate.uc").err, "note: formatted 1 of 1 file\n");

    folder.write("usc.toml", b"[format]\nindent = 0");
    assert!(folder.usc("fmt @").err.contains("usc.toml:2:10: expected \"tab\", or a number of spaces from 1 to 8"));
    assert!(folder.usc("fmt @/Mod/Nothing.uc").err.starts_with("error: cannot find "));
}

#[test]
fn each_project_under_a_folder_has_its_own_settings() {
    let folder = Folder::with(&[
        ("Loose/Door.uc", UNTIDY),
        ("New/usc.toml", "exclude = ['Attic']\n[format]\nindent = 2"),
        ("New/Mod/Door.uc", UNTIDY),
        ("New/Attic/Door.uc", UNTIDY),
    ]);
    assert_eq!(folder.usc("fmt @").err, "note: formatted 2 of 2 files\n");
    let texts = ["Loose", "New/Mod", "New/Attic"].map(|package| text_of(&folder, &format!("{package}/Door.uc")));
    assert_eq!(texts, [TIDY, &TIDY.replace('\t', "  "), UNTIDY]);
}

#[test]
fn the_encoding_and_the_line_ends_stay() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(unit));
    // `~` stands for bytes that mean nothing in the encoding, or that only its own code page can read.
    let with = |text: &str, odd: &[u8]| text.as_bytes().split(|&byte| byte == b'~').collect::<Vec<_>>().join(odd);
    type Encoder<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let encodings: [Encoder; 7] = [
        &|text| with(text, "é𝄞".as_bytes()),
        &|text| with(&format!("\u{FEFF}{text}"), b"\xE9"),
        &|text| with(text, b"\x81\x8D\xA0\xE9"),
        &|text| with(text, b"\x95\x5C\x8E\xA6"),
        &|text| utf16(&format!("\u{FEFF}{}", text.replace('~', "\u{2020}\u{0A20}𝄞")), u16::to_le_bytes),
        &|text| utf16(&format!("\u{FEFF}{text}"), |unit| if unit == 0x7E { [0xD8, 0] } else { unit.to_be_bytes() }),
        &|text| utf16(text, u16::to_le_bytes),
    ];
    let folder = Folder::with(&[]);
    for (index, encode) in encodings.iter().enumerate() {
        for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let file = |text: &str| encode(&format!("{text}// ~ ~\n").replace('\n', line_end));
            folder.write("Mod/Door.uc", &file(UNTIDY));
            assert_eq!(folder.usc("fmt @").status, 0);
            assert_eq!(folder.read("Mod/Door.uc"), file(TIDY), "encoding {index} with {line_end:?}");
        }
    }
    folder.write("Mod/Door.uc", b"class Door extends Object;\r\n\nvar  int A;\n\x1A");
    folder.usc("fmt @");
    assert_eq!(folder.read("Mod/Door.uc"), b"class Door extends Object;\r\n\nvar int A;\n\x1A");
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_whole_and_keeps_its_permissions_and_its_link() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let folder = Folder::with(&[("Store/Door.txt", UNTIDY), ("Mod/Gate.uc", &TIDY.replace("Door", "Gate"))]);
    let [file, link, tidy] = ["Store/Door.txt", "Mod/Door.uc", "Mod/Gate.uc"].map(|path| folder.path().join(path));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    let inodes = || [&file, &tidy].map(|path| fs::metadata(path).unwrap().ino());
    let before = inodes();
    assert_eq!(folder.usc("fmt @").status, 0);
    assert_eq!((text_of(&folder, "Store/Door.txt"), link.is_symlink()), (TIDY.to_owned(), true));
    assert_eq!(fs::metadata(&file).unwrap().mode() & 0o777, 0o640);
    assert_eq!((inodes()[0] == before[0], inodes()[1] == before[1]), (false, true));
}

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "A", "1", "1e", "'N'", "\"s\"", "if", "else", "for", "do", "until", "switch", "case", "return", "var", "struct",
    "enum", "state", "function", "class", "foreach", "(", ")", "[", "]", "{", "}", "<", ">", ";", ",", ":", "?", ".", "=",
    "-", "+", "*", "/", "!", "&&", "`M", "`M(a )", "`if(1) A `endif", "/* c */", "/* c\n d */", "// c\n", "#exec a  b\n",
    "`define D 1\n", "defaultproperties\n{\nA=1\n}\n",
];
const GAPS: &[&str] = &["", "", " ", " ", "\t  ", "\n", "\n\t\t\t\t", "\n\n\n "];

fn formatted(text: &str) -> Option<String> {
    let mut options = Options::default();
    options.dialect = Dialect::Ue3;
    let typed = |path: &str| (path == "Mod/Any.uc").then_some(Cow::Borrowed(text));
    match format_files(vec![Source::new("Mod", "Any.uc", text)], &options, Style::default(), typed).remove(0).1 {
        Outcome::Unchanged => Some(text.to_owned()),
        Outcome::Changed(new) => Some(new),
        Outcome::Refused(..) => None,
    }
}

proptest! {
    /// The parser never sees such code, so it can be anything.
    #[test]
    fn any_code_that_a_condition_leaves_out_is_stable_after_one_pass(
        parts in prop::collection::vec((select(GAPS), select(TOKENS)), 0..24),
    ) {
        let code = String::from_iter(parts.into_iter().flat_map(<[&str; 2]>::from));
        let text = format!("class Any extends Object;\nfunction F()\n{{\n`if(false)\n{code}\n`endif\n}}\n");
        let once = formatted(&text);
        prop_assume!(once.is_some());
        let once = once.unwrap();
        prop_assert_eq!(once.replace(char::is_whitespace, ""), text.replace(char::is_whitespace, ""));
        prop_assert_eq!(formatted(&once), Some(once));
    }
}
