//! Implementations, calls, and the lenses above tests.

use super::*;

const OPENABLE: &str = "Keep/Classes/Openable.uc";

#[test]
fn implementations_are_overrides_and_subclasses() {
    let folder = keep();
    let mut editor = start(&folder, &[GATE]);
    for (file, marked, expected) in [
        (GATE, "Other.|Open", "Door.uc Gate.uc"),
        (OPENABLE, "interface |Openable", "Door.uc Gate.uc"),
        (DOOR, "bool |Open", "Gate.uc"),
        (GATE, "bool |Open", ""),
        (GATE, "extends |Door", "Door.uc Gate.uc"),
        (DOOR, "function |Shut", "Gate.uc"),
        (GATE, "function |Shut", ""),
        (DOOR, "state |Swinging", "Gate.uc"),
        (DOOR, "|Tries++", ""),
    ] {
        let found = ask(&mut editor, "implementation", file, marked);
        let files = list(&found).iter().map(|it| show(&editor, it).split(':').next().unwrap().to_owned());
        assert_eq!(Vec::from_iter(files).join(" "), expected, "{marked}");
    }
}

/// Each other item, with the lines of its calls.
fn calls(editor: &mut Editor, direction: &str, item: &Value) -> Vec<String> {
    let found = editor.request(&format!("callHierarchy/{direction}Calls"), json!({ "item": item })).unwrap();
    let describe = |call: &Value| {
        let (other, caller) =
            if direction == "incoming" { (&call["from"], &call["from"]) } else { (&call["to"], item) };
        let places = list(&call["fromRanges"]).iter().map(|range| editor.excerpt(Editor::path(&caller["uri"]), range));
        let [owner, name] = ["detail", "name"].map(|key| other[key].as_str().unwrap());
        format!("{owner}.{name}: {}", Vec::from_iter(places).join(" "))
    };
    list(&found).iter().map(describe).collect()
}

#[test]
fn calls_are_followed_in_both_directions() {
    let folder = keep();
    folder.write("Keep/Classes/Hatch.uc", b"class Hatch extends Door; function Lift() { Open(self); }");
    let mut editor = start(&folder, &[GATE]);
    let mut item = |file, marked| ask(&mut editor, "prepareCallHierarchy", file, marked)[0].clone();
    let [of_door, of_gate, shut, state] =
        [(GATE, "Door).|Open"), (GATE, "bool |Open"), (DOOR, "ignores |Shut"), (DOOR, "state |Swinging")]
            .map(|(file, marked)| item(file, marked));
    assert_eq!(item(GATE, "local Openable |Other"), Value::Null);
    assert_eq!(
        editor.excerpt(DOOR, &shut["range"]),
        "«function Shut()\n{\n\tPanels[0].Width = VSize(vect(1, 2, 3));\n}»"
    );

    // Neither `Super` nor a hatch's call of its own function can reach a gate's.
    assert_eq!(calls(&mut editor, "incoming", &of_gate), ["Gate.Open: Other.«Open»(By);"]);
    assert_eq!(
        calls(&mut editor, "incoming", &of_door),
        [
            "Gate.Open: Other.«Open»(By); return IsInState('Swinging') || Super(Door).«Open»(By, Speed);",
            "Hatch.Lift: class Hatch extends Door; function Lift() { «Open»(self); }",
        ]
    );
    assert_eq!(
        calls(&mut editor, "incoming", &shut),
        ["Door.Open: SetTimer(1, false, '«Shut»');", "Gate.Swinging.Shut: function Shut() { Global.«Shut»(); }"]
    );
    assert_eq!(calls(&mut editor, "outgoing", &state), ["Actor.Sleep: «Sleep»(1);"]);
    let callees = calls(&mut editor, "outgoing", &of_door);
    assert_eq!(
        Vec::from_iter(callees.iter().map(|it| it.split(':').next().unwrap())),
        ["Object.LogInternal", "Door.OnOpen", "Object.GotoState", "Door.Swinging", "Actor.SetTimer", "Door.Shut"]
    );
}

#[test]
fn each_test_has_lenses_whose_arguments_run_just_that() {
    let suite = "class Suite extends TestCase abstract;\nfunction TestShared();";
    let case = "class Case extends Suite;\nfunction TestIt() { `Check; }\nfunction TestWith(int N);\nfunction Help();";
    let folder = Folder::with(&[
        ("Mod/Suite.uc", suite),
        ("Mod/Case.uc", case),
        ("Mod/Plain.uc", "class Plain extends Object; function TestIt();"),
    ]);
    let mut editor =
        start_with(&folder, &["--dialect=usc", "--define=Check=AssertTrue(true)"], json!({ "rootUri": "@" }));
    let mut lenses = |file: &str| {
        editor.open(file, &editor.text(file));
        let found = ask(&mut editor, "codeLens", file, "|class");
        let describe = |lens: &Value| {
            let command = &lens["command"];
            let text = |value: &Value| value.as_str().unwrap().to_owned();
            let launch = &command["arguments"][0];
            let [test, path, dialect, define] =
                [&launch["test"], &launch["paths"][0], &launch["dialect"], &launch["define"][0]].map(text);
            let out =
                folder.output(&format!("test {path} --exact --filter {test} --dialect {dialect} --define {define}"));
            let [title, name] = [&command["title"], &command["command"]].map(text);
            format!("{} {title} {name} {test}: {}", lens["range"]["start"]["line"], out.lines().last().unwrap())
        };
        Vec::from_iter(list(&found).iter().map(describe))
    };
    assert_eq!(
        lenses("Mod/Case.uc"),
        [
            "0 Run all usc.runTest Case: 2 passed, 0 failed",
            "1 Run usc.runTest Case.TestIt: 1 passed, 0 failed",
            "1 Debug usc.debugTest Case.TestIt: 1 passed, 0 failed",
        ]
    );
    assert_eq!(lenses("Mod/Suite.uc")[0], "1 Run in Case usc.runTest Case.TestShared: 1 passed, 0 failed");
    assert_eq!(lenses("Mod/Plain.uc"), [""; 0]);
}
