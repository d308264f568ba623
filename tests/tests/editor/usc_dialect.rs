use super::completion::ask_while_typing;
use super::renaming::{apply, rename};
use super::*;

const BANK: &str = "Game/Classes/Bank.uc";

const TEXT: &str = r#"class Bank extends Object;
const Slots = 2;
enum ERank { RANK_Iron = Slots };
struct Purse
{
    var int Coins;
    static function Purse With(int Amount) { return Purse{Coins=Amount}; }
    function Earn(int Amount) { Coins += Amount; }
};
var Purse Mine;
var array<Purse> Vault;
function string Count()
{
    for (local int Step = 0; Step < 2; Step++)
        Mine.Earn(Step);
    for (local int Step = 5; Step > 0; Step--)
    {
        local Purse Spare = Purse.With(Step);
        Vault = [Spare];
    }
    return f"{Mine.Coins:5}";
}
defaultproperties
{
    Vault=[Purse{Coins=Slots * 2}]
}
"#;

fn bank() -> Folder {
    Folder::with(&[("usc.toml", "dialect = \"usc\""), (BANK, TEXT)])
}

#[test]
fn a_name_leads_to_the_definition_that_is_in_scope() {
    let folder = bank();
    let mut editor = start(&folder, &[BANK]);
    for (marked, expected) in [
        ("Earn(|Step", "for (local int «Step» = 0;"),
        ("With(|Step", "for (local int «Step» = 5;"),
        ("Mine.|Earn", "function «Earn»(int Amount)"),
        ("Purse.|With", "static function Purse «With»"),
        ("{Mine.|Coins", "var int «Coins»;"),
        ("Purse{|Coins=Amount", "var int «Coins»;"),
        ("[|Purse{", "struct «Purse»"),
        ("Coins=|Slots", "const «Slots»"),
        ("Iron = |Slots", "const «Slots»"),
    ] {
        let found = definition(&mut editor, BANK, marked);
        assert!(found.contains(expected), "{marked}: {found}");
    }
}

#[test]
fn completion_knows_scopes_struct_functions_and_literals() {
    let folder = bank();
    let mut editor = start(&folder, &[BANK]);
    let (in_loop, after_loop, in_defaults) =
        ("Vault = [Spare];", "return f\"{Mine.Coins:5}\";", "Vault=[Purse{Coins=Slots * 2}]");
    for (old, marked, name, is_offered) in [
        (in_loop, "Spa|", "Spare", true),
        (after_loop, "Spa|", "Spare", false),
        (after_loop, "Ste|", "Step", false),
        (in_loop, "Spare.|", "Earn", true),
        (in_loop, "Purse.|", "With", true),
        (in_loop, "Mine = Purse{Co|", "Coins", true),
        (after_loop, "return f\"{Mine.Co|}\";", "Coins", true),
        (in_defaults, "Vault=[Purse{Coins=1}, Purse{Co|", "Coins", true),
    ] {
        let answer = ask_while_typing(&mut editor, "completion", (BANK, old), marked);
        assert_eq!(list(&answer["items"]).iter().any(|item| item["label"] == name), is_offered, "{marked}");
    }
}

#[test]
fn a_renaming_reaches_literals_strings_and_defaults() {
    for (marked, old, namesakes) in [
        ("int |Coins", "Coins", 0),
        ("struct |Purse", "Purse", 0),
        ("const |Slots", "Slots", 0),
        ("function |Earn", "Earn", 0),
        ("Earn(|Step", "Step", 4),
    ] {
        let folder = bank();
        let mut editor = start(&folder, &[BANK]);
        let change = rename(&mut editor, BANK, marked, "Fresh").unwrap();
        apply(&editor, &change);
        assert_eq!(String::from_utf8(folder.read(BANK)).unwrap().matches(old).count(), namesakes, "{marked}");
        folder.output("check @ --deny warnings");
    }
}
