//! The rules of the protocol itself: bad messages, the order of messages, and what an editor says that it can take.

use super::*;
use std::io::Write;
use std::process::Stdio;

const INITIALIZE: &str = r#"{"jsonrpc":"2.0","id":"start","method":"initialize","params":{"capabilities":{}}}"#;

fn framed(body: impl AsRef<[u8]>) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat()
}

/// All that the server says to this input, and its exit status.
fn converse(input: &[Vec<u8>]) -> (Vec<Value>, Option<i32>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_game-usc"));
    let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    server.stdin.take().unwrap().write_all(&input.concat()).unwrap();
    let output = server.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let bodies = text.split("Content-Length: ").skip(1).map(|part| part.split_once("\r\n\r\n").unwrap().1);
    (bodies.map(|body| body.parse().unwrap()).collect(), output.status.code())
}

#[test]
fn each_bad_message_gets_its_error_and_the_server_goes_on() {
    let steps = [
        (framed("{"), "null -32700"),
        (framed(r#"{"jsonrpc":"2.0","id":1,"method":"shutdown"}"#), "1 -32002"),
        (framed(r#"{"jsonrpc":"2.0","method":"textDocument/didOpen"}"#), ""),
        (framed(r#"{"jsonrpc":"2.0","id":2,"method":"initialize"}"#), "2 -32602"),
        (framed(INITIALIZE), "\"start\" null"),
        (framed(INITIALIZE), "\"start\" -32600"),
        (framed(b"{\"id\":3,\"method\":\"\xFF\"}"), "null -32700"),
        (framed("[".repeat(1000)), "null -32700"),
        (b"Content-Length: many\r\n\r\n{}".to_vec(), "null -32700"),
        (framed("[]"), "null -32600"),
        (framed(r#"{"jsonrpc":"2.0","id":4}"#), "4 -32600"),
        (framed(r#"{"jsonrpc":"2.0","method":5}"#), "null -32600"),
        (framed(r#"{"jsonrpc":"2.0","id":{},"method":"shutdown"}"#), "null -32600"),
        (framed(r#"{"jsonrpc":"1.0","id":6,"method":"shutdown"}"#), "6 -32600"),
        (framed(r#"{"jsonrpc":"2.0","id":null,"error":{"code":1,"message":"no"}}"#), ""),
        (framed(r#"{"jsonrpc":"2.0","method":"$/cancelRequest","params":{"id":6}}"#), ""),
        (framed(r#"{"jsonrpc":"2.0","id":9007199254740991,"method":"$/other"}"#), "9007199254740991 -32601"),
        (framed(r#"{"jsonrpc":"2.0","id":7,"method":"textDocument/hover","params":[1]}"#), "7 -32602"),
        (framed(r#"{"jsonrpc":"2.0","id":8,"method":"shutdown"}"#), "8 null"),
        (framed(r#"{"jsonrpc":"2.0","id":9,"method":"workspace/symbol"}"#), "9 -32600"),
        (framed(r#"{"jsonrpc":"2.0","method":"exit"}"#), ""),
    ];
    let (answers, status) = converse(&steps.clone().map(|(bytes, _)| bytes));
    let found = Vec::from_iter(answers.iter().map(|it| format!("{} {}", it["id"], it["error"]["code"])));
    assert_eq!(found, Vec::from_iter(steps.iter().map(|step| step.1).filter(|answer| !answer.is_empty())));
    assert_eq!(status, Some(0));
    assert_eq!(converse(&[framed(r#"{"jsonrpc":"2.0","method":"exit"}"#)]), (Vec::new(), Some(1)));
}

#[test]
fn a_uri_may_have_raw_brackets_and_the_servers_own_have_none() {
    let (door, gate) = ("[Clan] Mods/Keep/Door.uc", "[Clan] Mods/Keep/Gate.uc");
    let folder = Folder::with(&[(door, "class Door extends Object;"), (gate, "class Gate extends Door;")]);
    let mut editor = start(&folder, &[gate]);
    for uri in [editor.uri(gate), editor.uri(gate).replace("%20", " "), editor.uri(gate).replace('[', "%5b")] {
        let mut place = editor.at(gate, "|Door");
        place["textDocument"]["uri"] = uri.into();
        let found = editor.request("textDocument/definition", place).unwrap();
        assert!(found["uri"].as_str().unwrap().ends_with("/%5BClan%5D%20Mods/Keep/Door.uc"), "{found}");
    }
    assert!(editor.uri(gate).contains("[Clan]"));
}

fn fixes(editor: &mut Editor, only: Value) -> Value {
    let context = json!({ "diagnostics": [], "only": only });
    let range = editor.diagnostics(DOOR)[0]["range"].clone();
    let request = json!({ "textDocument": { "uri": editor.uri(DOOR) }, "range": range, "context": context });
    editor.request("textDocument/codeAction", request).unwrap()
}

#[test]
fn a_quick_fix_is_given_only_if_it_is_asked_for_and_in_a_form_that_the_editor_takes() {
    let folder = keep();
    let misspelt = String::from_utf8(folder.read(DOOR)).unwrap().replace("Tries++", "Treis++");
    folder.write(DOOR, misspelt.as_bytes());
    let mut editor = start(&folder, &[DOOR]);
    for (only, count) in
        [(json!(["quickfix"]), 1), (json!(["source", ""]), 1), (json!(["refactor", "quickfix.all"]), 0)]
    {
        assert_eq!(list(&fixes(&mut editor, only)).len(), count);
    }
    let action = fixes(&mut editor, Value::Null)[0].clone();
    assert_eq!(action["isPreferred"], Value::Null);

    let commands = |capabilities: Value| {
        let mut editor = start_with(&folder, &[], json!({ "rootUri": "@", "capabilities": capabilities }));
        editor.open(DOOR, &misspelt);
        fixes(&mut editor, Value::Null)
    };
    assert_eq!(commands(json!({})), json!([]));
    let command = json!({ "title": action["title"], "command": "usc.applyEdit", "arguments": [action["edit"]] });
    assert_eq!(commands(json!({ "workspace": { "applyEdit": true } })), json!([command]));
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "workspace/executeCommand", "params": command });
    let (answers, _) = converse(&[framed(INITIALIZE), framed(request.to_string())]);
    assert_eq!(
        (&answers[1]["method"], &answers[1]["params"]["edit"]),
        (&json!("workspace/applyEdit"), &action["edit"])
    );
}

#[test]
fn an_editor_that_states_no_ability_gets_the_first_forms_of_the_protocol() {
    let folder = keep();
    let text = String::from_utf8(folder.read(DOOR)).unwrap().replace("int Tries;", "int Tries, Idle, Tries;");
    folder.write(DOOR, text.as_bytes());
    let has = |editor: &mut Editor, key: &str| editor.diagnostics(DOOR).iter().any(|it| it.get(key).is_some());
    let mut able = start(&folder, &[DOOR]);
    assert!(has(&mut able, "relatedInformation"));

    let mut editor = start_with(&folder, &[], json!({ "rootUri": "@" }));
    editor.open(DOOR, &text);
    assert!(!has(&mut editor, "relatedInformation"));
    assert!(
        editor.diagnostics(DOOR).iter().any(|it| it["message"].as_str().unwrap().ends_with(":29: first declared here"))
    );
    for (editor, has_tags) in [(&mut able, true), (&mut editor, false)] {
        editor.replace(DOOR, "Idle, Tries", "Idle");
        assert_eq!(has(editor, "tags"), has_tags);
    }
    let hover = ask(&mut editor, "hover", DOOR, "|Spares;");
    assert_eq!(hover["contents"], json!({ "kind": "plaintext", "value": "var array<Panel> Spares\n\nIn `Door`." }));
    let help = ask(&mut editor, "signatureHelp", DOOR, "OnOpen(|self");
    assert_eq!(help["signatures"][0]["parameters"], json!([{ "label": "Door Which" }]));
    let lists = [
        ask(&mut editor, "documentSymbol", DOOR, "|class"),
        ask(&mut editor, "completion", DOOR, "== LOCK|_")["items"].clone(),
        editor.request("workspace/symbol", json!({ "query": "lock" })).unwrap(),
    ];
    for kinds in lists.iter().map(|items| list(items).iter().map(|item| item["kind"].as_u64().unwrap())) {
        assert!(kinds.max().is_some_and(|highest| highest <= 18));
    }
    let (answers, _) = converse(&[framed(INITIALIZE)]);
    assert_eq!(answers[0]["result"]["capabilities"]["renameProvider"], true);
}
