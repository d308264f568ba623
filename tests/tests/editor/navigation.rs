use super::*;

#[test]
fn each_kind_of_name_leads_to_its_definition() {
    let folder = keep();
    let mut editor = start(&folder, &[DOOR, GATE]);
    let open = "Door.uc: function bool «Open»(Actor By, optional float Speed = 1.5)";
    let cases = [
        (DOOR, "|Tries++", "Door.uc: local int «Tries»;"),
        (DOOR, "Tries|++", "Door.uc: local int «Tries»;"),
        (DOOR, "(|Lock ==", "Door.uc: var ELock «Lock»; // How it is kept shut."),
        (DOOR, "== LOCK_|Bolted", "Door.uc: enum ELock { LOCK_None, «LOCK_Bolted» };"),
        (DOOR, "E|Lock.EnumCount", "Door.uc: enum «ELock» { LOCK_None, LOCK_Bolted };"),
        (DOOR, "< |HINGES", "Hinges.uci: const «HINGES» = 2;"),
        (DOOR, "Panels[|HINGES", "Hinges.uci: const «HINGES» = 2;"),
        (DOOR, "goto |Again", "Door.uc: «Again»:"),
        (DOOR, "`S|ay", "Globals.uci: `define «Say»(text) `log(Name @ `text)"),
        (DOOR, "@ |Secret", "Door.uc: var private int «Secret»;"),
        (DOOR, "include(Hin|ges", "Hinges.uci: «»const HINGES = 2;"),
        (DOOR, "|OnOpen(self", "Door.uc: delegate «OnOpen»(Door Which);"),
        (DOOR, "('|Swinging", "Door.uc: state «Swinging»"),
        (DOOR, ", '|Creak", "Door.uc: «Creak»:"),
        (DOOR, "'|Shut'", "Door.uc: function «Shut»()"),
        (DOOR, "'|Width'", "Door.uc: var float «Width»;"),
        (DOOR, "ignores |Shut", "Door.uc: function «Shut»()"),
        (DOOR, "implements(|Openable", "Openable.uc: interface «Openable»;"),
        (DOOR, "array<|Panel", "Door.uc: struct «Panel»"),
        (DOOR, "Class=|Key", "Key.uc: class «Key» extends Object;"),
        (DOOR, "|Teeth=", "Key.uc: var int «Teeth»;"),
        (DOOR, "Teeth=|HINGES", "Hinges.uci: const «HINGES» = 2;"),
        (DOOR, "Spare=|SpareKey", "Door.uc: Begin Object Class=Key Name=«SpareKey»"),
        (DOOR, "Lock=|LOCK_Bolted", "Door.uc: enum ELock { LOCK_None, «LOCK_Bolted» };"),
        (DOOR, ",|Lock=LOCK_None", "Door.uc: var ELock «Lock»;"),
        (DOOR, "=class'|Key", "Key.uc: class «Key» extends Object;"),
        (DOOR, "=|Greet", "Door.uc: function «Greet»(Door Which) {}"),
        (DOOR, "How it |is", "nothing"),
        (DOOR, "\"opened |by", "nothing"),
        (GATE, "extends |Door", "Door.uc: class «Door» extends Actor implements(Openable);"),
        (GATE, "|Door.Panel", "Door.uc: class «Door» extends Actor implements(Openable);"),
        (GATE, "= |Door(By", "Door.uc: class «Door» extends Actor implements(Openable);"),
        (GATE, "Other.|Open", "Openable.uc: function bool «Open»(Actor By, optional float Speed);"),
        (GATE, "static.|Count", "Door.uc: static function int «Count»() { return HINGES; }"),
        (GATE, "class<|Key>", "Key.uc: class «Key» extends Object;"),
        (GATE, "default.|Teeth", "Key.uc: var int «Teeth»;"),
        (GATE, "Super(Door).|Open", open),
        (GATE, "bool |Open", open),
        (GATE, "isdefined(|LOUD", "Globals.uci: `define «LOUD» 1"),
        (GATE, "extends |Swinging", "Gate.uc: state «Swinging»"),
        (GATE, "goto '|Creak", "Door.uc: «Creak»:"),
    ];
    let found = cases.map(|(file, marked, _)| (file, marked, definition(&mut editor, file, marked)));
    let wrong = Vec::from_iter(found.iter().zip(cases).filter(|((.., found), (.., expected))| found != expected));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_name_in_a_broken_statement_still_leads_somewhere() {
    let folder = keep();
    let mut editor = start(&folder, &[GATE]);
    editor.replace(GATE, "Other.Open(By);", "Other.Open(Door(By).Panels[1].Width, (;");
    assert_eq!(definition(&mut editor, GATE, "].|Width"), "Door.uc: var float «Width»;");
    assert!(definition(&mut editor, GATE, "Other.|Open").starts_with("Openable.uc"));
}

#[test]
fn a_built_in_class_opens_as_a_file_that_has_answers_too() {
    let folder = keep();
    let mut editor = start(&folder, &[DOOR]);
    let actor = Editor::path(&ask(&mut editor, "definition", DOOR, "extends |Actor")["uri"]);
    let file = actor.to_str().unwrap();
    editor.open(file, &editor.text(file));
    assert!(definition(&mut editor, file, "extends |Object").starts_with("Object.uc: class «Object»"));
    editor.expect(file, &[]);
    drop(editor);
    assert!(!actor.exists());
}

#[test]
fn references_take_in_overrides_and_leave_out_namesakes() {
    let folder = keep();
    let mut editor = start(&folder, &[DOOR]);
    let mut references = |marked, with_declarations| {
        let mut parameters = editor.at(DOOR, marked);
        parameters["context"] = json!({ "includeDeclaration": with_declarations });
        let found = editor.request("textDocument/references", parameters).unwrap();
        Vec::from_iter(list(&found).iter().map(|location| show(&editor, location)))
    };
    let shut = [
        "Door.uc: SetTimer(1, false, '«Shut»');",
        "Door.uc: function «Shut»()",
        "Door.uc: ignores «Shut»;",
        "Gate.uc: function «Shut»() { Global.Shut(); }",
        "Gate.uc: function Shut() { Global.«Shut»(); }",
    ];
    assert_eq!(references("function |Shut", true), shut);
    assert_eq!(references("function |Shut", false), [shut[0], shut[2], shut[4]]);
    assert_eq!(references("`|Say", false), ["Door.uc: `«Say»(\"opened by\" @ By @ Speed @ Secret);"]);
    assert_eq!(references("Actor |By", false), ["Door.uc: `Say(\"opened by\" @ «By» @ Speed @ Secret);"]);
    assert_eq!(list(&ask(&mut editor, "documentHighlight", DOOR, "function |Shut")).len(), 3);
}

#[test]
fn hovering_shows_the_declaration_and_its_comment_or_a_literals_bytes() {
    let folder = keep();
    let mut editor = start(&folder, &[DOOR, GATE]);
    let mut hover = |file, marked| {
        let text = ask(&mut editor, "hover", file, marked)["contents"]["value"].as_str().unwrap().to_owned();
        text.replace("```unrealscript\n", "").replace("\n```", "").replace("\n\n", " / ")
    };
    let comment = "Swings the door.  \nGives whether it moved.";
    assert_eq!(
        hover(GATE, "bool |Open"),
        format!("function bool Open(Actor By, optional float Speed) / {comment} / In `Gate`.")
    );
    assert_eq!(hover(DOOR, "(|Lock =="), "var ELock Lock / How it is kept shut. / In `Door`.");
    assert_eq!(hover(GATE, "extends |Door"), "class Door extends Actor / A way between two rooms. / In `Keep`.");
    assert_eq!(hover(DOOR, "@ |Speed"), "float Speed");
    assert_eq!(hover(DOOR, "< |HINGES"), "const HINGES = 2 / In `Door`.");
    assert_eq!(hover(DOOR, "`|Say"), "`define Say(text) `log(Name @ `text) / Says something, with the speaker's name.");
    let vector = "Vector vect(float X, float Y, float Z) / Opcode `0x23`, `VectorConst`. / Bytes `23 00 00 80 3F 00 00 00 40 00 00 40 40`.";
    assert_eq!(hover(DOOR, "ve|ct(1"), vector);
    assert_eq!(hover(DOOR, "Sleep(|1"), "float / Opcode `0x1E`, `FloatConst`. / Bytes `1E 00 00 80 3F`.");
}

#[test]
fn symbols_are_listed_for_a_file_and_searched_for_in_the_workspace() {
    fn outline(symbols: &Value) -> String {
        let describe = |it: &Value| match outline(&it["children"]) {
            children if children.is_empty() => it["name"].as_str().unwrap().to_owned(),
            children => format!("{}({children})", it["name"].as_str().unwrap()),
        };
        Vec::from_iter(list(symbols).iter().map(describe)).join(" ")
    }
    let folder = keep();
    let mut editor = start(&folder, &[]);
    let found = editor.request("workspace/symbol", json!({ "query": "spare" })).unwrap();
    let found = Vec::from_iter(list(&found).iter().map(|symbol| show(&editor, &symbol["location"])));
    assert_eq!(found, ["Door.uc: var instanced Key «Spare»;", "Door.uc: var array<Panel> «Spares»;"]);

    let mut flat = start_with(&folder, &[], json!({ "capabilities": {} }));
    for (editor, expected) in [
        (&mut editor, "Gate(Wicket Open Swinging(Shut) Slamming)"),
        (&mut flat, "Gate Wicket Open Swinging Shut Slamming"),
    ] {
        editor.open(GATE, &editor.text(GATE));
        assert_eq!(outline(&ask(editor, "documentSymbol", GATE, "|class")), expected);
    }
}
