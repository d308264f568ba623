use super::*;

/// Types `marked` in the place of `old`, and asks at its `|`.
pub fn ask_while_typing(editor: &mut Editor, method: &str, (file, old): (&str, &str), marked: &str) -> Value {
    let start = editor.text(file).find(old).unwrap();
    let typed = marked.replace('|', "");
    editor.change(file, start..start + old.len(), &typed);
    let cursor = editor.cursor(file, start + marked.find('|').unwrap());
    let answer = editor.request(&format!("textDocument/{method}"), cursor).unwrap();
    editor.change(file, start..start + typed.len(), old);
    answer
}

const IN_CODE: (&str, &str) = (GATE, "Other.Open(By);");
const IN_CLASS: (&str, &str) = (GATE, "var Door.Panel Wicket;");
const IN_DEFAULTS: (&str, &str) = (DOOR, "Spare=SpareKey");

#[test]
fn half_written_code_gets_the_names_that_fit() {
    let folder = keep();
    let mut editor = start(&folder, &[DOOR, GATE]);
    // A list that ends in `...` gives only the first names.
    let cases = [
        (IN_CODE, "Wicket.|", "Lock Width"),
        (IN_CODE, "if (VSize(Door(By).Panels[HINGES - 1].W|", "Width"),
        (IN_CODE, "`Say(Spare.Te|);", "Teeth ..."),
        (IN_CODE, "Spares.Rem|", "Remove RemoveItem"),
        (IN_CODE, "Door(By).Secr|", ""),
        (IN_CODE, "class'Door'.static.Cou|", "Count"),
        (IN_CODE, "class<Key>(Outer).default.|", "Teeth ..."),
        (IN_CODE, "KeyClass.|", "const default static ..."),
        (IN_CODE, "Super.Gr|", "Greet ..."),
        (IN_CODE, "Lock = ELock.|", "LOCK_Bolted LOCK_MAX LOCK_None EnumCount"),
        (IN_CODE, "Lock = LOCK_B|", "LOCK_Bolted"),
        (IN_CODE, "|", "By Other Speed Open Wicket ..."),
        (IN_CODE, "Spawn(class'Ga|", "Gate ..."),
        (IN_CODE, "GotoState('|');", "Slamming Swinging"),
        (IN_CODE, "`Sa|", "Say"),
        (IN_CODE, "spa|", "Spare Spares Spawn span ..."),
        (IN_CODE, "// Wicket.|", ""),
        (IN_CODE, "Tag = \"Wicket.|", ""),
        (IN_CODE, "local Pan|", "Panel"),
        (IN_CLASS, "var class<Ke|", "Key ..."),
        (IN_CLASS, "function Gree|", "Greet"),
        (IN_CLASS, "defaultp|", "defaultproperties"),
        (IN_DEFAULTS, "KeyC|", "KeyClass"),
        (IN_DEFAULTS, "Lock=|", "LOCK_Bolted LOCK_MAX LOCK_None"),
        (IN_DEFAULTS, "Panels(1)=(Width=1,|", "Lock Width"),
        (IN_DEFAULTS, "Spares=((Width=1),(Lock=LOCK_N|", "LOCK_None"),
        (IN_DEFAULTS, "KeyClass=class'|", "Key"),
        (IN_DEFAULTS, "Spare=|", "SpareKey"),
        ((DOOR, "Teeth=HINGES"), "Tee|", "Teeth"),
    ];
    let wrong = Vec::from_iter(cases.into_iter().filter_map(|(place, marked, expected)| {
        let answer = ask_while_typing(&mut editor, "completion", place, marked);
        let found = Vec::from_iter(list(&answer["items"]).iter().map(|item| item["label"].as_str().unwrap())).join(" ");
        let fits = expected.strip_suffix(" ...").map_or(found == expected, |start| found.starts_with(start));
        (!fits).then_some((marked, expected, found))
    }));
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(ask_while_typing(&mut editor, "completion", IN_CODE, "|")["isIncomplete"], true);
}

#[test]
fn signature_help_marks_the_argument_that_is_being_written() {
    let folder = keep();
    let mut editor = start(&folder, &[GATE]);
    let cases = [
        ("Super.Open(|", "function bool Open(«Actor By», optional float Speed = 1.5)"),
        ("Super.Open(Spawn(Class, self), (1 + float(|", "function bool Open(Actor By, «optional float Speed = 1.5»)"),
        ("OnOpen(|);", "delegate OnOpen(«Door Which»)"),
        ("Spares.InsertItem(0, |", "int InsertItem(int Index, «Panel Item»)"),
        ("VSize(vect(1, |", "Vector vect(float X, «float Y», float Z)"),
        ("VSize(vect(1, 2, |3));", "Vector vect(float X, float Y, «float Z»)"),
    ];
    for (marked, expected) in cases {
        let answer = ask_while_typing(&mut editor, "signatureHelp", IN_CODE, marked);
        let signature = &answer["signatures"][0];
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let ends = &signature["parameters"][number(&answer["activeParameter"])]["label"];
        let mut label = signature["label"].as_str().unwrap().to_owned();
        label.insert(number(&ends[1]), '»');
        label.insert(number(&ends[0]), '«');
        assert_eq!(label, expected);
    }
    assert_eq!(ask_while_typing(&mut editor, "signatureHelp", IN_CODE, "Shut();|"), Value::Null);
}
