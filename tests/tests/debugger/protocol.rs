//! The order of the first messages, the editor's conventions, and messages that are wrong.

use super::*;

fn counting() -> String {
    commandlet("local int I;\nI = 1; //first\n\n`log(I); //second\nreturn 3;", "")
}

#[test]
fn breakpoints_can_come_before_the_program() {
    let mut it = Debugging::with(adapter(), &[("Demo.uc", &counting())]);
    assert_eq!(it.request("initialize", json!({}))["supportsStepBack"], true);
    it.event("initialized");
    let pending = it.break_at(&[("second", json!({}))]).remove(0);
    assert_eq!((&pending["verified"], &pending["reason"]), (&json!(false), &json!("pending")));
    it.request("configurationDone", json!({}));
    let paths = json!([it.folder.path()]);
    it.request("launch", json!({ "paths": paths }));
    let placed = it.event("breakpoint")["breakpoint"].clone();
    assert_eq!(
        (&placed["id"], &placed["verified"], it.name_of(&placed)),
        (&pending["id"], &json!(true), "second".into())
    );
    assert_eq!(it.event("stopped")["hitBreakpointIds"], json!([pending["id"]]));
    assert_eq!(it.request("threads", Value::Null)["threads"][0]["id"], 1);
    assert_eq!((it.finish("continue"), it.output("stdout")), (3, "1\n".to_owned()));
    it.request("disconnect", json!({}));
    assert_eq!(it.client.hang_up(), Some(0));
}

#[test]
fn lines_can_count_from_zero_and_paths_can_be_uris() {
    let mut it = Debugging::with(adapter(), &[("[Été] 1/Demo.uc", &counting())]);
    it.request("initialize", json!({ "linesStartAt1": false, "columnsStartAt1": false, "pathFormat": "uri" }));
    let file = it.folder.path().join(&it.files[0].0);
    let uri = url::Url::from_file_path(&file).unwrap().to_string();
    it.request("launch", json!({ "paths": [uri] }));
    it.event("initialized");
    let line = it.find("first").1 - 1;
    let set = it.request("setBreakpoints", json!({ "source": { "path": uri }, "breakpoints": [{ "line": line }] }));
    assert_eq!(set["breakpoints"][0]["line"], line);
    it.go("configurationDone");
    let frame = it.frames().remove(0);
    assert_eq!((&frame["line"], &frame["column"], &frame["source"]["path"]), (&json!(line), &json!(0), &json!(uri)));
}

#[test]
fn a_wrong_message_gets_an_answer_and_the_session_goes_on() {
    let mut it = Debugging::with(adapter(), &[("Demo.uc", &counting())]);
    assert_eq!(it.try_request("threads", json!({})).unwrap_err(), "the first request must be `initialize`");
    it.request("initialize", Value::Null);
    for bytes in
        [&b"Content-Length: 5\r\n\r\n{oops"[..], b"Content-Length: 2\r\n\r\n[]", b"Content-Length: x\r\n\r\n{}"]
    {
        it.write(bytes);
    }
    it.write(b"Content-Length: 2\r\n\r\n\xFF\xFE");
    assert!(it.try_request("initialize", json!({})).is_err());
    assert_eq!(it.output("console").matches("A message was ignored").count(), 4);
    assert_eq!(it.try_request("dance", json!({})).unwrap_err(), "there is no request `dance`");
    assert_eq!(it.try_request("stackTrace", json!({ "threadId": 1 })).unwrap_err(), "notStopped");
    assert!(it.try_request("launch", json!({})).unwrap_err().contains("`paths`"));
    assert!(it.try_request("launch", json!({ "paths": 7 })).unwrap_err().starts_with("`paths`"));
    assert!(it.try_request("launch", json!({ "paths": ["/no/such"] })).unwrap_err().contains("/no/such"));
    assert!(it.try_request("attach", json!({})).is_err());
    let paths = json!([it.folder.path()]);
    it.request("launch", json!({ "paths": paths }));
    it.event("initialized");
    it.run_to("configurationDone", "second");
    for (command, arguments) in [
        ("scopes", json!({ "frameId": 99 })),
        ("variables", json!({ "variablesReference": -1 })),
        ("next", json!({ "threadId": 2 })),
        ("setBreakpoints", json!({ "source": 1 })),
        ("setVariable", json!([])),
        ("evaluate", json!({})),
        ("source", json!({ "sourceReference": 100_000 })),
        ("exceptionInfo", json!({ "threadId": 1 })),
    ] {
        assert!(it.try_request(command, arguments).is_err(), "{command}");
    }
    assert_eq!(it.finish("continue"), 3);
}

#[test]
fn a_compile_error_fails_the_launch_and_links_to_its_line() {
    let mut it = Debugging::with(adapter(), &[("Demo.uc", &commandlet("return Missing; //wrong", ""))]);
    it.request("initialize", json!({}));
    let paths = json!([it.folder.path()]);
    let message = it.try_request("launch", json!({ "paths": paths })).unwrap_err();
    assert!(message.contains("Demo.uc:4:8: error[unknown_name]"), "{message}");
    assert_eq!(it.name_of(&it.output_events()[0]), "wrong");
}

#[test]
fn an_endless_loop_can_be_paused_and_ended() {
    for ending in ["terminate", "disconnect", ""] {
        let script = commandlet("local int I;\nwhile (true) I++; //loop", "");
        let mut it = Debugging::launch(&[("Demo.uc", &script)], json!({}));
        it.request("configurationDone", json!({}));
        assert_eq!((it.go("pause")["reason"].clone(), it.here()), (json!("pause"), "loop".to_owned()));
        it.request("continue", json!({ "threadId": 1 }));
        if !ending.is_empty() {
            it.request(ending, json!({}));
        }
        if ending == "terminate" {
            it.event("terminated");
        }
        assert_eq!(it.client.hang_up(), Some(0));
    }
}

#[test]
fn a_world_in_which_nothing_runs_can_be_paused() {
    let sleeper = "class Sleeper extends Actor;\nauto state Asleep {\nBegin:\nSleep(1000000); //sleep\n}";
    let mut it = Debugging::stopped_at(
        &[("Sleeper.uc", sleeper), ("Demo.uc", &commandlet("Spawn(class'Sleeper');", ""))],
        json!({}),
        "sleep",
    );
    it.request("continue", json!({ "threadId": 1 }));
    it.go("pause");
    assert_eq!((it.here(), it.rows("Locals")), ("No script is running".to_owned(), vec![]));
    assert!(it.value("World/Actors/Sleeper_0").ends_with(" s at Sleeper.uc:4"));
    assert_eq!(it.watch("class'Sleeper'.default.LifeSpan + 2"), "2.0");
    assert_eq!(it.walk("stepBack"), "sleep");
}

#[test]
fn a_native_that_prints_does_not_break_the_stream() {
    let script = commandlet("class'Dice'.static.Announce(\"Content-Length: 1\");\nreturn 0;", "");
    let dice = "class Dice extends Object; native static final function Announce(string Words);";
    let mut command = Command::new(env!("CARGO_BIN_EXE_game-usc"));
    let quiet = DebugClient::start(command.arg("dap").stderr(std::process::Stdio::null()));
    let mut it = Debugging::with(quiet, &[("Demo.uc", &script), ("Dice.uc", dice)]);
    let paths = json!([it.folder.path()]);
    it.begin("launch", json!({ "paths": paths }));
    assert_eq!(it.finish("configurationDone"), 0);
}
