use super::*;

#[test]
fn errors_come_and_go_as_one_types() {
    let folder = keep();
    let mut editor = start(&folder, &[DOOR]);
    editor.expect(DOOR, &[]);
    editor.replace(DOOR, "@ Secret", "@ Secrte");
    editor.expect(DOOR, &["unknown_name: `Say(\"opened by\" @ By @ Speed @ «Secrte»);"]);
    assert_eq!(
        editor.diagnostics(DOOR)[0]["message"],
        "there is no variable or constant `Secrte`\ndid you mean `Secret`?"
    );
    editor.replace(DOOR, "@ Secrte", "@ Secret @ LOCK_MAX");
    editor.expect(DOOR, &[]);
}

#[test]
fn an_edit_to_a_declaration_or_a_macro_reaches_other_files() {
    let folder = keep();
    let globals = "Keep/Globals.uci";
    let mut editor = start(&folder, &[DOOR, globals]);
    editor.replace(DOOR, "int Count()", "int Number()");
    let line = "Wicket.Width = class'Door'.static.«Count»() + class<Key>(Outer).default.Teeth;";
    editor.expect(GATE, &[&format!("unknown_member: {line}")]);
    editor.close(DOOR);
    editor.expect(GATE, &[]);
    editor.replace(globals, "Name @", "Nmae @");
    editor.expect(DOOR, &["unknown_name: «`Say»(\"opened by\" @ By @ Speed @ Secret);"]);
}

#[test]
fn a_misspelt_name_has_a_quick_fix() {
    let folder = keep();
    let mut editor = start(&folder, &[DOOR]);
    let original = editor.text(DOOR);
    for (right, wrong) in [("Tries++", "Treis++"), ("`Say", "`Sya"), ("'Width'", "'Widht'"), ("Teeth=", "Teth=")] {
        editor.replace(DOOR, right, wrong);
        let diagnostics = editor.diagnostics(DOOR);
        let document = json!({ "uri": editor.uri(DOOR) });
        let request =
            json!({ "textDocument": document, "range": diagnostics[0]["range"], "context": { "diagnostics": [] } });
        let actions = editor.request("textDocument/codeAction", request).unwrap();
        let edit = &actions[0]["edit"]["changes"][editor.uri(DOOR)][0];
        editor.change(DOOR, editor.bytes(&editor.text(DOOR), &edit["range"]), edit["newText"].as_str().unwrap());
        assert_eq!(editor.text(DOOR), original);
    }
}

#[test]
fn positions_are_right_in_each_encoding_and_with_any_line_end() {
    let file = "Caf\u{E9} noir/Classes/Menu.uc";
    for (encoding, start, end) in [("utf-8", "", "\n"), ("utf-16", "\u{FEFF}", "\r\n"), ("utf-32", "", "\r\n")] {
        let line = "function string Dish() { return \"\u{E9}\u{6F22}\u{1F600}\" $ Prise; }";
        let text = format!("{start}class Menu extends Object; var int Price;{end}{end}{line}{end}");
        let folder = Folder::with(&[(file, &text)]);
        let mut editor =
            start_with(&folder, &[], json!({ "capabilities": { "general": { "positionEncodings": [encoding] } } }));
        editor.open(file, &text);
        editor.expect(file, &[&format!("unknown_name: {}", line.replace("Prise", "«Prise»"))]);
        editor.replace(file, "Prise", "Price");
        editor.expect(file, &[]);
        assert!(definition(&mut editor, file, "$ |Price").ends_with("var int «Price»;"));
    }
}

#[test]
fn the_editor_and_the_command_count_lines_alike() {
    let text = "class Menu extends Object;\r\r\n\r// A comment.\rvar Dish Soup;\n";
    let folder = Folder::with(&[("Cafe/Menu.uc", text)]);
    let mut editor = start_with(&folder, &[], json!({}));
    editor.open("Cafe/Menu.uc", text);
    assert_eq!(editor.diagnostics("Cafe/Menu.uc")[0]["range"]["start"], json!({ "line": 4, "character": 4 }));
    let reports = folder.usc("check @ --message-format short").err;
    assert!(reports.starts_with("@/Cafe/Menu.uc:5:5: error[unknown_type]"), "{reports}");
}

#[test]
fn a_closed_file_has_its_positions_whatever_its_encoding_on_disk() {
    let folder = keep();
    let text = "class Key extends Object;\r/* \u{E9} */ var int Teeth;\r";
    let utf16 = Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [utf16, text.chars().map(|character| character as u8).collect()] {
        folder.write(KEY, &bytes);
        let found = ask(&mut start(&folder, &[DOOR]), "definition", DOOR, "|Teeth=");
        assert_eq!(found["range"]["start"], json!({ "line": 1, "character": 16 }));
    }
}

#[test]
fn an_imported_file_gets_its_errors_and_is_read_again_when_it_is_saved() {
    let class = "Fire/Classes/Fire.uc";
    let script = "Fire/fire.material";
    let text = "class Fire extends Object;\nfunction Object Look() { return Material'Ember'; }\n";
    let folder = Folder::with(&[(class, text), (script, "material Ember : Missing\n{\n}\n")]);
    let mut editor = start(&folder, &[class]);
    editor.replace(class, "\n", "\n#exec OGRE IMPORT FILE=fire.material\n");
    editor.expect(script, &["unknown_parent: material Ember : «Missing»"]);
    folder.write(script, b"material Ember\n{\n}\n");
    editor.notify("textDocument/didSave", json!({ "textDocument": { "uri": editor.uri(script) } }));
    assert_eq!(definition(&mut editor, class, "'|Ember"), "fire.material: «material Ember»");
    editor.expect(script, &[]);
    editor.replace(class, "Ember", "Embers");
    editor.expect(class, &["unknown_asset: function Object Look() { return Material'«Embers»'; }"]);
}

#[test]
fn an_error_in_a_sheet_names_its_cell() {
    let class = ("Tale/Tale.uc", "class Tale extends Actor;\n");
    let folder = Folder::with(&[class, ("Tale/tale.csv", "Text,Do\nHello,Missing()\n")]);
    let mut editor = start(&folder, &[class.0]);
    editor.expect(class.0, &[]);
    editor.replace(class.0, "\n", "\n#exec STORY IMPORT FILE=tale.csv\n");
    editor.expect("Tale/tale.csv", &["unknown_name: «Hello,Missing()\n»"]);
    editor.open("Tale/tale.csv", &editor.text("Tale/tale.csv"));
    assert!(editor.diagnostics("Tale/tale.csv")[0]["message"].as_str().unwrap().starts_with("in cell B2, there is no"));
}
