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
var map<name, Purse> Loans;
function string Count()
{
    for (local int Step = 0; Step < 2; Step++)
        Mine.Earn(Step);
    for (local int Step = 5; Step > 0; Step--)
    {
        local Purse Spare = Purse.With(Step);
        Vault = [Spare];
    }
    foreach Loans(local name Debtor, local Purse Debt)
        Mine.Earn(Len(Debtor) * Debt.Coins);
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
        ("* |Debt", "local Purse «Debt»)"),
        ("Debtor, local |Purse", "struct «Purse»"),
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
fn completion_knows_maps() {
    let folder = bank();
    let mut editor = start(&folder, &[BANK]);
    let (in_class, in_loop, in_defaults) =
        ("var array<Purse> Vault;", "Mine.Earn(Len(Debtor) * Debt.Coins);", "Vault=[Purse{Coins=Slots * 2}]");
    for (old, marked, expected) in [
        (in_class, "var ma|", "map"),
        (in_class, "var map<int6|", "int64"),
        (in_class, "var map<name, Purs|", "Purse"),
        (in_loop, "Loans.|", "Contains Length Remove"),
        (in_loop, "Loans['Odo'].|", "Coins Earn"),
        (in_loop, "Loans[Debto|", "Debtor"),
        (in_loop, "Debt.|", "Coins Earn"),
        (in_loop, "foreach Loans(local Purs|", "Purse"),
        (in_defaults, "Loa|", "Loans"),
        (in_defaults, "Loans[Odo]=(|", "Coins"),
        (in_defaults, "Loans[Odo].|", "Coins"),
        (in_defaults, "Loans=(Odo=(|", "Coins"),
        (in_defaults, "Loans=((Odo, (Coins=1)), (Ida, (|", "Coins"),
    ] {
        let answer = ask_while_typing(&mut editor, "completion", (BANK, old), marked);
        let found = Vec::from_iter(list(&answer["items"]).iter().map(|item| item["label"].as_str().unwrap())).join(" ");
        assert!(found.starts_with(expected), "{marked}: {found}");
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
        ("name |Debtor", "Debtor", 0),
    ] {
        let folder = bank();
        let mut editor = start(&folder, &[BANK]);
        let change = rename(&mut editor, BANK, marked, "Fresh").unwrap();
        apply(&editor, &change);
        assert_eq!(String::from_utf8(folder.read(BANK)).unwrap().matches(old).count(), namesakes, "{marked}");
        folder.output("check @ --deny warnings");
    }
}
