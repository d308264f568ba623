//! The usc dialect's locals, enums and struct functions, in mods and across patches.

use usc_tests::{Folder, Outcome};

const SHOP: &str = "class Shop extends Object;
const Mask = (1 << 4) - 1;
enum ERank { RANK_Iron = 1, RANK_Gold = Mask };
struct Purse
{
    var int Coins;
    var ERank Rank;
    static function Purse With(int Amount) { return Purse{Coins=Amount}; }
    function Earn(int Amount) { Coins += Amount; }
    structdefaultproperties { Rank=RANK_Iron }
};";

const MOD: &str = r#"class Demo extends Commandlet dependson(Shop);
struct Wallet extends Purse { function Earn(int Amount) { Super.Earn(Amount * 2); } };
var array<Purse> Vault;
event int Main(string Params)
{
    local Purse Mine = Purse.With(1);
    local Wallet Big;
    Mine.Earn(2);
    Big.Earn(2);
    `log(f"{Mine.Coins} {Big.Coins} {Mine.Rank} {Vault[0].Rank} {int(Vault[0].Rank)}");
    return 0;
}
defaultproperties { Vault=[Purse{Rank=RANK_Gold}] }"#;

#[test]
fn a_mod_calls_the_struct_functions_of_a_patched_game() {
    let folder = Folder::with(&[("Game/Classes/Shop.uc", SHOP), ("Mod/Classes/Demo.uc", MOD)]);
    folder.output("build --dialect usc @/Game -o @/game.usp");
    folder.output("build @/Mod --against @/game.usp -o @/mod.usp");
    assert_eq!(folder.output("run @/game.usp @/mod.usp"), "3 4 RANK_Iron RANK_Gold 15\n");

    let patched =
        SHOP.replace("Coins += Amount", "Coins += Amount * 10").replace("Gold = Mask", "Tin, RANK_Gold = 200");
    folder.write("Game/Classes/Shop.uc", patched.as_bytes());
    folder.output("build --dialect usc @/Game -o @/game.usp");
    assert_eq!(folder.output("run @/game.usp @/mod.usp"), "21 40 RANK_Iron RANK_Gold 200\n");
}

/// Saves one build's `Hero` after half a second, and goes on with another's.
fn patched(old: &str, new: &str) -> Outcome {
    let demo = "class Demo extends Commandlet; event int Main(string Params) { Spawn(class'Hero'); return 0; }";
    let folder = Folder::with(&[("old/Game/Demo.uc", demo), ("new/Game/Demo.uc", demo)]);
    for (version, hero) in [("old", old), ("new", new)] {
        folder.write(&format!("{version}/Game/Hero.uc"), format!("class Hero extends Actor;\n{hero}").as_bytes());
    }
    folder.output("run --dialect usc @/old/Game --ticks 30 --save @/a.sav --allow warnings");
    folder.usc("run --dialect usc @/new/Game --load @/a.sav --allow warnings")
}

#[test]
fn an_enum_value_keeps_its_name_when_a_patch_gives_it_another_number() {
    let hero = |values: &str| {
        format!(
            "enum ERank {{ {values} }}; var ERank Rank;
            auto state Going {{ Begin: Rank = Gold; Sleep(1); `log(Rank @ int(Rank)); }}"
        )
    };
    assert_eq!(patched(&hero("Iron = 1, Gold = 10"), &hero("Gold = 3, Iron = 10")).out, "Gold 3\n");
}

#[test]
fn locals_of_one_name_in_different_blocks_keep_their_own_values() {
    let hero = |before: &str| {
        format!(
            r#"latent function Go()
            {{
                {before}
                {{ local string Item = "text"; `log(Item); }}
                {{ local int Item = 1; `log(Item); }}
                for (local int Item = 7; Item < 9; Item++) {{ Sleep(1); `log(Item); }}
            }}
            auto state Going {{ Begin: Go(); }}"#
        )
    };
    for before in ["", "{ local int Other = 3; `log(Other); }", "{ local int Item = 3; `log(Item); }"] {
        let outcome = patched(&hero(""), &hero(before));
        assert_eq!(outcome.out, "7\n8\n", "{before}: {}", outcome.err);
    }
}

#[test]
fn the_older_engines_name_a_literal_that_they_lack_and_nothing_else() {
    let source = "class Demo extends Object;\nstruct Purse { var int Coins; };\nvar array<int> List;\nvar Purse Mine;
        function int Wide() { return 5L; }\ndefaultproperties\n{\nList=[1,2]\nMine=Purse{Coins=1}\n}\n";
    let folder = Folder::with(&[("Mod/Demo.uc", source)]);
    for dialect in ["ue1", "ue2"] {
        let report = folder.usc(&format!("check @/Mod --dialect {dialect} --message-format short")).err;
        let lacks = report.lines().map(|line| line.split_once(" has no ").and_then(|(_, rest)| rest.split(';').next()));
        let expected = ["`int64` or `double`", "array literals", "struct literals"].map(Some);
        assert_eq!(Vec::from_iter(lacks), expected, "{report}");
    }
}
