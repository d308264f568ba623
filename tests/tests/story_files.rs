//! Story sheets as spreadsheet programs save them.

use std::io::{Cursor, Write};
use usc_tests::{Folder, Outcome};

fn play(name: &str, bytes: &[u8], flags: &str) -> Outcome {
    let folder = Folder::with(&[]);
    folder.write(name, bytes);
    folder.usc_typing(&format!("play @/{name} --message-format short{flags}"), &"\n".repeat(9))
}

fn transcript(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let outcome = play(name, bytes.as_ref(), "");
    assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
    outcome.out
}

#[test]
fn delimiters_titles_and_line_ends_make_no_difference() {
    let plain = "Speaker,Text\nZoé,\"Well, hello; \"\"you\"\"\"\n,\"two\nlines\"\n";
    let forms = [
        plain.to_owned(),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        format!("\u{FEFF}{}", plain.trim_end()),
        format!("sep=,\n\"A title, with Text\"\nText\n,\n\n{plain},\n\n"),
        " TEXT\u{A0};Notes;speaker\n\"Well, hello; \"\"you\"\"\" ;a, b; Zoé \n;;\n TEXT\u{A0};Notes;speaker\n\"two\nlines\"".to_owned(),
        "\tSpeaker\tText\n\tZoé\t\"Well, hello; \"\"you\"\"\"\n\t\t\"two\nlines\"".to_owned(),
    ];
    let played = "Zoé: Well, hello; \"you\"\nZoé: two\nlines\n";
    for form in forms {
        assert_eq!(transcript("Tale.CSV", &form), played, "{form:?}");
    }
    for (mark, to_bytes) in
        [("\u{FEFF}", u16::to_le_bytes as fn(u16) -> [u8; 2]), ("", u16::to_le_bytes), ("", u16::to_be_bytes)]
    {
        assert_eq!(
            transcript("Tale.tsv", Vec::from_iter(format!("{mark}{plain}").encode_utf16().flat_map(to_bytes))),
            played
        );
    }
}

#[test]
fn one_column_keeps_its_commas_and_unquoted_tabs_keep_their_quotes() {
    assert_eq!(transcript("Tale.csv", "Text\nWell, hello\n"), "Well, hello\n");
    assert_eq!(transcript("Tale.csv", "Text\n\"Well, hello\"\nOh; you\n"), "Well, hello\nOh; you\n");
    assert_eq!(transcript("Tale.tsv", "Text\tId\n\"Hi,\" I said.\ta\n\"Open\n"), "\"Hi,\" I said.\n\"Open\n");
}

#[test]
fn a_legacy_encoding_is_guessed_aloud_or_named() {
    let lines = [
        (encoding_rs::GBK, "港口上笼罩着浓雾，你要找一条船吗？"),
        (encoding_rs::SHIFT_JIS, "港には霧がかかっている。表で待つ。"),
        (encoding_rs::WINDOWS_1252, "Le café est déjà fermé."),
        (encoding_rs::WINDOWS_1251, "Над гаванью лежит густой туман."),
    ];
    for (encoding, line) in lines {
        let text = format!("Text\n{line}\n");
        let name = encoding.name();
        let guessed = play("Tale.csv", &encoding.encode(&text).0, "");
        assert_eq!(guessed.out, format!("{line}\n"));
        assert!(guessed.err.contains(name) && guessed.err.contains("--encoding NAME"), "{}", guessed.err);
        let named = play("Tale.csv", &encoding.encode(&text).0, &format!(" --encoding {name}"));
        assert_eq!((named.out, named.err), (guessed.out, String::new()));
    }
    assert!(play("Tale.csv", b"Text\n\xFF", " --encoding cp936").err.contains("this file is not text in GBK"));
    assert!(play("Tale.csv", b"Text\na", " --encoding klingon").err.contains("`klingon` is no encoding"));
}

#[test]
fn rows_are_counted_as_a_spreadsheet_shows_them() {
    for end in ["\n", "\r\n", "\r"] {
        let sheet = "\nTitle\n\nNotes,Text\n,\"a\n\nb\"\n\n\n\"雨\n\",\"c\n{Lost}\"\n".replace('\n', end);
        let outcome = play("Tale.csv", sheet.as_bytes(), "");
        assert!(outcome.err.starts_with("@/Tale.csv:8:2: error[unknown_name]"), "{}", outcome.err);
    }
}

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name.as_str(), zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each sheet is a name, and rows whose cells lie between bars. Its first cell is B2.
type Sheets<'a> = &'a [(&'a str, &'a [&'a str])];

fn xlsx(sheets: Sheets) -> Vec<u8> {
    let cell = |place: String, text: &str| match text {
        "TRUE" => format!(r#"<c r="{place}" t="b"><v>1</v></c>"#),
        "#NAME?" => format!(r#"<c r="{place}" t="e"><f>-Hello</f><v>#NAME?</v></c>"#),
        "2024-01-02" => format!(r#"<c r="{place}" s="1"><v>45293</v></c>"#),
        _ if text.parse::<f64>().is_ok() => format!(r#"<c r="{place}"><v>{text}</v></c>"#),
        _ => format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |(number, row): (u32, &&str)| {
        let cells = ('B'..).zip(row.split('|')).map(|(column, text)| cell(format!("{column}{number}"), text));
        format!(r#"<row r="{number}">{}</row>"#, String::from_iter(cells))
    };
    let stray = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut parts, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    for (id, (name, rows)) in (1..).zip(sheets) {
        let rows = String::from_iter((2..).zip(*rows).map(row));
        parts.push((
            format!("xl/worksheets/{id}.xml"),
            format!("<worksheet><sheetData>{rows}{stray}</sheetData></worksheet>"),
        ));
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &format!(r#"<Relationship Id="r{id}" Type="{kinds}/worksheet" Target="worksheets/{id}.xml"/>"#);
    }
    let root = format!(r#"<Relationship Id="r" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/>"#);
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    parts.extend([
        ("_rels/.rels".to_owned(), format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml".to_owned(), format!(r#"<workbook xmlns:r="{kinds}"><sheets>{listed}</sheets></workbook>"#)),
        ("xl/_rels/workbook.xml.rels".to_owned(), format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml".to_owned(), styles.to_owned()),
    ]);
    zipped(&parts)
}

fn ods(sheets: Sheets) -> Vec<u8> {
    let cell = |text: &str| {
        let value = match text {
            "TRUE" => r#""boolean" office:boolean-value="true""#.to_owned(),
            "#NAME?" => r#""string" calcext:value-type="error""#.to_owned(),
            "2024-01-02" => format!(r#""date" office:date-value="{text}""#),
            _ if text.parse::<f64>().is_ok() => format!(r#""float" office:value="{text}""#),
            _ => r#""string""#.to_owned(),
        };
        format!("<table:table-cell office:value-type={value}><text:p>{text}</text:p></table:table-cell>")
    };
    let row = |row: &&str| {
        format!("<table:table-row><table:table-cell/>{}</table:table-row>", String::from_iter(row.split('|').map(cell)))
    };
    let empty = |count| {
        format!(r#"<table:table-row table:number-rows-repeated="{count}"><table:table-cell/></table:table-row>"#)
    };
    let tables = String::from_iter(sheets.iter().map(|(name, rows)| {
        let rows = empty(1) + &String::from_iter(rows.iter().map(row)) + &empty(1_000_000);
        format!(r#"<table:table table:name="{name}">{rows}</table:table>"#)
    }));
    ods_of(&tables)
}

fn ods_of(tables: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype".to_owned(), "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
        ("META-INF/manifest.xml".to_owned(), "<manifest:manifest/>".to_owned()),
        ("content.xml".to_owned(), format!("<office:document-content>{tables}</office:document-content>")),
    ])
}

fn workbooks(sheets: Sheets) -> [(&'static str, Vec<u8>); 2] {
    [("Book.xlsx", xlsx(sheets)), ("Book.ods", ods(sheets))]
}

#[test]
fn a_workbook_has_several_sheets_and_typed_cells() {
    let sheets: Sheets = &[
        ("Cast", &["Speaker|Age", "Ann|30"]),
        ("Act 1", &["A title", "Text|If|Goto", "42|TRUE|act 2.7"]),
        ("Act 2", &["Label|Text", "|skipped", "7|1.5"]),
    ];
    for (name, bytes) in workbooks(sheets) {
        assert_eq!(transcript(name, bytes), "42\n1.5\n");
    }
}

#[test]
fn a_mistake_in_a_workbook_names_its_sheet_row_and_column() {
    let sheets: Sheets = &[("One", &["Text", "fine"]), ("Two", &["Id|Text", "a|{Gold}", "b|#NAME?", "c|2024-01-02"])];
    for (name, bytes) in workbooks(sheets) {
        let errors = play(name, &bytes, "").err;
        let starts = [
            "3:3: error[unknown_name]: in the sheet `Two`, there is no variable",
            "4:3: error[bad_import]: in the sheet `Two`, the spreadsheet took this for a formula",
            "5:3: warning[doubtful_import]: in the sheet `Two`, the spreadsheet took this for a date",
        ];
        assert_eq!(errors.lines().count(), starts.len(), "{errors}");
        assert!(
            errors.lines().zip(starts).all(|(line, start)| line.starts_with(&format!("@/{name}:{start}"))),
            "{errors}"
        );
    }
}

#[test]
fn a_translation_that_is_not_merged_as_its_original_is_reported() {
    let cell = |text: &str| match text {
        "" => "<table:covered-table-cell/>".to_owned(),
        _ => {
            let rows = if text.starts_with("both") { 2 } else { 1 };
            let kind = format!(r#"office:value-type="string" table:number-rows-spanned="{rows}""#);
            format!("<table:table-cell {kind}><text:p>{text}</text:p></table:table-cell>")
        }
    };
    let rows = [["Text", "Text:fr"], ["both halves", "un"], ["", "deux"], ["one", "both lines"], ["two", ""]];
    let rows = rows.map(|row| format!("<table:table-row>{}</table:table-row>", row.map(cell).concat())).concat();
    let errors = play("Book.ods", &ods_of(&format!(r#"<table:table table:name="A">{rows}</table:table>"#)), "").err;
    let [lost, repeated] = Vec::from_iter(errors.lines())[..] else { panic!("{errors}") };
    assert!(lost.starts_with("@/Book.ods:3:2: warning") && lost.contains("so it is never shown"), "{lost}");
    assert!(repeated.starts_with("@/Book.ods:4:2: warning") && repeated.contains("shown for each"), "{repeated}");
}

#[test]
fn a_file_that_is_no_story_gets_one_clear_error() {
    let whole = xlsx(&[("One", &["Text", "fine"])]);
    let files: [(&str, &[u8], &str); 7] = [
        ("Tale.csv", b"Text\na\0b", "its line 2 has a NUL"),
        ("Tale.csv", b"", "no column headed `Text`"),
        ("Tale.csv", b"Name,Age\nAnn,30", "no column headed `Text`"),
        ("Tale.csv", b"\x89PNG\0\0\0\0\xFF", "is not text"),
        ("Tale.xlsx", b"\xD0\xCF\x11\xE0", "has a password"),
        ("Tale.xlsx", &whole[..whole.len() / 2], "is not an .xlsx or .ods workbook"),
        ("Tale.ods", &zipped(&[("a".to_owned(), String::new())]), "is not an .xlsx or .ods workbook"),
    ];
    for (name, bytes, cause) in files {
        assert_refused(name, bytes, cause);
    }
}

fn assert_refused(name: &str, bytes: &[u8], cause: &str) {
    let outcome = play(name, bytes, "");
    assert!(outcome.status == 1 && outcome.err.lines().count() == 1 && outcome.err.contains(cause), "{outcome:?}");
}

#[test]
fn repeats_in_ods_cannot_multiply_without_bound() {
    let cell = |text: &str, copies: u64| {
        let value = if text.is_empty() { "" } else { r#"office:value-type="string""# };
        format!(
            r#"<table:table-cell table:number-columns-repeated="{copies}" {value}><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let row = |cells: String, copies: u64| {
        format!(r#"<table:table-row table:number-rows-repeated="{copies}">{cells}</table:table-row>"#)
    };
    let table =
        |rows: String| format!(r#"<table:table table:name="A">{}{rows}</table:table>"#, row(cell("Text", 1), 1));
    let formatted = row(cell("hi", 1) + &cell("", 16_383), 2) + &row(cell("", 16_384), 1_048_573);
    assert_eq!(transcript("Tale.ods", ods_of(&table(formatted))), "hi\nhi\n");

    let far = table(row(cell("", 1), 1_000_000) + &row(cell("far", 1) + &cell("", 90) + &cell("a", 1), 1));
    assert_eq!(transcript("Tale.ods", ods_of(&far)), "far\n");

    let cells = "8000000 cells at most";
    let bytes = "256 MiB at most";
    let files = [
        (table(row(cell("a", 90), 1_000_000)), cells),
        (table(row(cell("a", u64::MAX), 1)), "at most 16384 columns"),
        (table(row(cell("a", 1), u64::MAX)), "at most 1048576 rows"),
        (table(row(cell("a", 1), 250_000)), "250000 rows that are not empty"),
        (table(row(cell(&"a".repeat(100_000), 1), 100_000)), bytes),
        (table(row(cell(r#"a<text:s text:c="32000"/>a"#, 1), 100_000)), bytes),
    ];
    for (tables, cause) in files.iter() {
        assert_refused("Tale.ods", &ods_of(tables), cause);
    }
}

#[test]
fn one_part_of_a_workbook_cannot_be_read_as_many_sheets() {
    let book = format!("<workbook>{}</workbook>", r#"<sheet name="A" r:id="r1"/>"#.repeat(2));
    assert_refused("Tale.xlsx", &zipped(&[("xl/workbook.xml".to_owned(), book)]), "two of its sheets have the same id");
}

#[test]
fn a_csv_file_has_limits_on_its_rows_and_delimiters() {
    assert_refused("Tale.csv", format!("Text{}a", "\n".repeat(1 << 20)).as_bytes(), "at most 1048576 rows");
    assert_refused("Tale.csv", format!("Text\n{}", ",".repeat(32_000_001)).as_bytes(), "32000000 commas");
}
