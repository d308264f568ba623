use super::*;

pub fn rename(editor: &mut Editor, file: &str, marked: &str, name: &str) -> Result<Value, String> {
    let mut parameters = editor.at(file, marked);
    parameters["newName"] = name.into();
    editor.request("textDocument/rename", parameters)
}

/// Makes the edits on disk.
pub fn apply(editor: &Editor, change: &Value) {
    let in_order = list(&change["documentChanges"]).iter().map(|it| (it["textDocument"]["uri"].clone(), &it["edits"]));
    let by_file = change["changes"].as_object().into_iter().flatten().map(|(uri, edits)| (json!(uri), edits));
    for (uri, edits) in in_order.chain(by_file).filter(|(uri, _)| !uri.is_null()) {
        let mut text = editor.text(Editor::path(&uri));
        for edit in list(edits).iter().rev() {
            text.replace_range(editor.bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
        }
        std::fs::write(Editor::path(&uri), text).unwrap();
    }
    for moved in list(&change["documentChanges"]).iter().filter(|it| it["kind"] == "rename") {
        std::fs::rename(Editor::path(&moved["oldUri"]), Editor::path(&moved["newUri"])).unwrap();
    }
}

fn count_of_word(folder: &Folder, word: &str) -> usize {
    let files = folder.path().join("Keep/Classes").read_dir().unwrap();
    let text: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|it| *it == word).count()
}

#[test]
fn a_name_changes_in_every_file_and_its_namesakes_stay() {
    let cases = [
        ("bool |Open", "Open", 0),
        ("function |Shut", "Shut", 1),
        ("class |Door", "Door", 0),
        ("class<|Key>", "Key", 0),
        ("struct |Panel", "Panel", 0),
        ("float |Width", "Width", 0),
        ("(|Lock ==", "Lock", 2),
        ("enum |ELock", "ELock", 0),
        ("== |LOCK_Bolted", "LOCK_Bolted", 0),
        ("< |HINGES", "HINGES", 0),
        ("state |Swinging", "Swinging", 0),
        ("delegate |OnOpen", "OnOpen", 0),
        ("function |Greet", "Greet", 0),
        ("goto |Again", "Again", 0),
        ("@ |Speed", "Speed", 3),
    ];
    for (marked, old, namesakes) in cases {
        let folder = keep();
        let mut editor = start(&folder, &[DOOR]);
        let change = rename(&mut editor, DOOR, marked, "Fresh").unwrap();
        apply(&editor, &change);
        assert_eq!(count_of_word(&folder, old), namesakes, "{marked}");
        folder.output("check @/Keep --message-format short");
    }
}

#[test]
fn a_renaming_that_would_break_the_program_is_refused() {
    let folder = keep();
    let mut editor = start(&folder, &[DOOR, "Keep/Globals.uci"]);
    editor.replace("Keep/Globals.uci", "Name @", "KeyClass @");
    let cases = [
        ("|Tries++", "2nd", "`2nd` cannot be a name"),
        ("|Tries++", "Speed", "would give"),
        ("|Tries++", "Secret", "would mix it up with another `Secret`"),
        ("function |Greet", "Shut", "error[duplicate]"),
        ("|Sleep", "Nap", "which is not part of the project"),
        ("> |KeyClass", "Fits", "Door.uc:35, in the text of a macro"),
        ("`|Say", "Tell", "it may be used in text that is switched off"),
        ("|Creak:", "Squeak", "it is looked up by its name when the game runs"),
        ("|local", "Any", "there is no name here"),
    ];
    for (marked, name, reason) in cases {
        let refusal = rename(&mut editor, DOOR, marked, name).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    let range = ask(&mut editor, "prepareRename", DOOR, "Tr|ies++");
    assert_eq!(editor.excerpt(DOOR, &range), "«Tries»++;");
    assert!(editor.request("textDocument/prepareRename", editor.at(DOOR, "|Sleep")).is_err());
}
