//! `usc lsp`, driven over the real protocol. Most tests use a copy of the project in `editor/Keep`.

mod completion;
mod diagnostics;
mod formatting;
mod hierarchy;
mod kinds;
mod navigation;
mod projects;
mod protocol;
mod renaming;
mod typing;
mod usc_dialect;

use serde_json::{Value, json};
use std::process::Command;
use usc_tests::{Editor, Folder};

const DOOR: &str = "Keep/Classes/Door.uc";
const GATE: &str = "Keep/Classes/Gate.uc";
const KEY: &str = "Keep/Classes/Key.uc";

fn keep() -> Folder {
    let folder = Folder::with(&[]);
    for entry in walkdir::WalkDir::new("editor/Keep").into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let inside = entry.path().strip_prefix("editor").unwrap();
        folder.write(inside.to_str().unwrap(), &std::fs::read(entry.path()).unwrap());
    }
    folder
}

fn start_with(folder: &Folder, flags: &[&str], parameters: Value) -> Editor {
    Editor::start(Command::new(env!("CARGO_BIN_EXE_game-usc")).arg("lsp").args(flags), folder.path(), parameters)
}

/// An editor on the folder, with these files open.
pub fn start(folder: &Folder, files: &[&str]) -> Editor {
    let capabilities = json!({
        "workspace": {
            "workspaceEdit": { "resourceOperations": ["rename"] },
            "didChangeWatchedFiles": { "dynamicRegistration": true },
        },
        "textDocument": {
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": { "valueSet": [] } },
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "signatureHelp": { "signatureInformation": { "parameterInformation": { "labelOffsetSupport": true } } },
            "publishDiagnostics": { "relatedInformation": true, "tagSupport": { "valueSet": [1] } },
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix"] } } },
        },
    });
    let mut editor = start_with(folder, &[], json!({ "rootUri": "@", "capabilities": capabilities }));
    for file in files.iter() {
        editor.open(file, &editor.text(file));
    }
    editor
}

fn ask(editor: &mut Editor, method: &str, file: &str, marked: &str) -> Value {
    editor.request(&format!("textDocument/{method}"), editor.at(file, marked)).unwrap()
}

/// The file's name and an excerpt.
fn show(editor: &Editor, location: &Value) -> String {
    let path = Editor::path(&location["uri"]);
    format!("{}: {}", path.file_name().unwrap().display(), editor.excerpt(&path, &location["range"]))
}

fn definition(editor: &mut Editor, file: &str, marked: &str) -> String {
    let location = ask(editor, "definition", file, marked);
    if location.is_null() { "nothing".to_owned() } else { show(editor, &location) }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

#[test]
fn it_refuses_what_it_cannot_answer_and_ends_as_the_protocol_says() {
    let folder = keep();
    let mut editor = start(&folder, &[DOOR]);
    assert_eq!(
        editor.request("textDocument/moniker", json!({})).unwrap_err(),
        "usc does not answer `textDocument/moniker`"
    );
    assert_eq!(editor.request("textDocument/hover", json!({})).unwrap_err(), "missing field `textDocument`");
    editor.notify("textDocument/didChange", json!({ "textDocument": 7 }));
    for (uri, line) in [(editor.uri(DOOR), 9999), (editor.uri("Nowhere.uc"), 0), ("untitled:One".to_owned(), 0)] {
        let place = json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": 9999 } });
        assert_eq!(editor.request("textDocument/hover", place), Ok(Value::Null));
    }
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(editor.request("shutdown", Value::Null).unwrap_err(), "the server has shut down");
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(start(&folder, &[]).exit(), Some(1));
}
