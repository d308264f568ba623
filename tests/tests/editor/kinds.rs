//! Literals whose components are names, and whose handlers are scripts.

use super::*;

const RULES: &str = "Game/Rules.uc";
const CLOCK: &str = "Game/Clock.uc";

fn project() -> Folder {
    let manifest =
        "[[constant]]\nkeyword = 'hits'\nopcode = 0xC0\ntype = 'Hits'\nfields = ['EElement Of', 'int... Amounts']
        [[constant]]\nkeyword = 'secs'\nopcode = 0xC1\nhandler = 'Clock.Millis'";
    let rules = "class Rules extends Object;
const Heavy = 40;
enum EElement { ELEMENT_Fire };
struct Hits { var EElement Of; var array<int> Amounts; };
var Hits Usual;
function F()
{
Usual = hits(ELEMENT_Fire, 1, Heavy, secs(2));
}
defaultproperties
{
Usual=hits(ELEMENT_Fire,-Heavy)
}";
    let clock = "class Clock extends Object;
/** Counts milliseconds. */
static function int Millis(float Seconds) { assert(Seconds < 10); return Seconds * 1000; }";
    Folder::with(&[("usc.toml", manifest), (RULES, rules), (CLOCK, clock)])
}

#[test]
fn a_refusal_follows_edits_of_the_literal_and_of_its_handler() {
    let folder = project();
    let mut editor = start(&folder, &[RULES, CLOCK]);
    editor.expect(RULES, &[]);
    editor.replace(RULES, "secs(2)", "secs(20)");
    editor.expect(RULES, &["bad_literal: Usual = hits(ELEMENT_Fire, 1, Heavy, «secs(20)»);"]);
    editor.replace(CLOCK, "< 10", "< 100");
    editor.expect(RULES, &[]);
}

#[test]
fn a_name_in_a_literal_is_found_and_renamed() {
    let folder = project();
    let mut editor = start(&folder, &[RULES]);
    for marked in ["1, |Heavy", "-|Heavy"] {
        assert_eq!(definition(&mut editor, RULES, marked), "Rules.uc: const «Heavy» = 40;");
    }
    for marked in ["1, |Heavy", "=hits(|ELEMENT_Fire"] {
        let mut parameters = editor.at(RULES, marked);
        parameters["newName"] = "Other".into();
        let change = editor.request("textDocument/rename", parameters).unwrap();
        assert_eq!(change.to_string().matches("Other").count(), 3, "{change}");
    }
}

#[test]
fn a_keyword_shows_its_components_and_its_handler() {
    let folder = project();
    let mut editor = start(&folder, &[RULES]);
    let hover = ask(&mut editor, "hover", RULES, "|secs(2)").to_string();
    for part in ["int secs(float Seconds)", "Counts milliseconds.", "Handled by `Clock.Millis`."] {
        assert!(hover.contains(part), "{hover}");
    }
    let help = ask(&mut editor, "signatureHelp", RULES, "1, |Heavy");
    assert_eq!(help["signatures"][0]["label"], "Hits hits(EElement Of, int... Amounts)");
    assert_eq!(help["activeParameter"], 1);
    for (marked, word) in [
        ("= hits(ELEM|ENT", "ELEMENT_Fire"),
        ("Heavy, sec|s", "secs"),
        ("=hits(|ELEMENT", "ELEMENT_Fire"),
        ("Usual=|hits", "hits"),
    ] {
        let offered = ask(&mut editor, "completion", RULES, marked).to_string();
        assert!(offered.contains(&format!("\"{word}\"")), "{marked}: {offered}");
    }
}
