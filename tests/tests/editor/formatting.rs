use super::*;

const FILE: &str = "Mod/Door.uc";
const UNTIDY: &str =
    "class Door extends Object;\r\nfunction A(){\r\nB( \"é𝄞\" ,1) ;\r\n}\r\n\r\n\r\nfunction  B(string S,int N);";

/// The text after the edits, unless there is no answer.
fn format(editor: &mut Editor, method: &str, range: Value) -> Option<String> {
    let options = json!({ "tabSize": 8, "insertSpaces": false });
    let request = json!({ "textDocument": { "uri": editor.uri(FILE) }, "options": options, "range": range });
    let edits = editor.request(&format!("textDocument/{method}"), request).unwrap();
    let old = editor.text(FILE);
    let mut text = old.clone();
    for edit in edits.as_array()?.iter().rev() {
        text.replace_range(editor.bytes(&old, &edit["range"]), edit["newText"].as_str().unwrap());
    }
    Some(text)
}

#[test]
fn a_file_or_some_lines_are_formatted_as_by_the_command() {
    let folder = Folder::with(&[(FILE, UNTIDY), ("usc.toml", "[format]\nindent = 2")]);
    let mut editor = start(&folder, &[FILE]);
    let third_line = json!({ "start": { "line": 2, "character": 0 }, "end": { "line": 3, "character": 0 } });
    let expected = UNTIDY.replace("B( \"é𝄞\" ,1) ;", "  B(\"é𝄞\", 1);");
    assert_eq!(format(&mut editor, "rangeFormatting", third_line), Some(expected));

    let whole = format(&mut editor, "formatting", Value::Null).unwrap();
    folder.usc("fmt @");
    assert_eq!(whole.as_bytes(), folder.read(FILE));
    assert_ne!(whole, UNTIDY);

    editor.replace(FILE, ") ;", ") +;");
    assert_eq!(format(&mut editor, "formatting", Value::Null), None);
    assert_eq!(editor.message(), "Door.uc is not formatted, since it has syntax errors.");
}
