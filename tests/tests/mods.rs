//! A mod is built against a game's package alone, and is linked by name to any version of that game.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use usc_format::package::{ClassFlags, PackageTables};
use usc_runtime::{Object, Options, Package, Program, Vm};
use usc_tests::Folder;

const ITEM: &str = r#"class Item extends Actor implements(Sellable);
const BASE = 10;
enum ERarity { RARITY_Common, RARITY_Rare, RARITY_Epic };
struct Size { var int Width; var int Height; };
var int Unused; // A secret remark.
var int Weight;
var Size Box;
var ERarity Rarity;
var array<int> Bonus;
var Gem Jewel;
delegate string OnSold() { return "unsold"; }
static final operator(20) int + (Size A, int B) { return A.Width + B; }
function int Price(int Count) { const TAX = 2; return Count * BASE + TAX; }
function string Describe() { return "secret code"; }
function Polish();
final function string Maker() { return "smith"; }
function string Label() { return Describe() @ Rarity @ Bonus[Rarity]; }
state Worn { function string Wear() { return "worn"; }
Begin: `log("secret state"); }
defaultproperties
{
    Weight=777
    Begin Object Class=Gem Name=Stone
        Carats=1
    End Object
    Jewel=Stone
}"#;

const HAT: &str = r#"class Hat extends Clothing;
function string Describe() { return "hat of" @ Super.Describe(); }
function Polish() { Weight++; }
state Worn { function string Wear() { return "hat" @ Super.Wear(); } }
function Show()
{
    local Sellable Ware;
    local delegate<OnSold> Sold;
    Ware = self;
    Sold = OnSold;
    `log(Label() @ Maker() @ Ware.Price(`DOZEN) @ TAX @ (Box + 1) @ Jewel.Carats @ Weight @ Sold());
    if (Rarity == RARITY_Epic) `log("epic");
}
defaultproperties
{
    Rarity=RARITY_Epic
    Bonus(RARITY_Epic)=5
    Box=(Width=3)
    Begin Object Name=Stone
        Carats=9
    End Object
}"#;

const SHOWN: &str = "hat of secret code RARITY_Epic 5 smith 122 2 4 9 777 unsold\nepic\n";

fn commandlet(name: &str, code: &str) -> String {
    format!("class {name} extends Commandlet; event int Main(string Params) {{ {code} return 0; }}")
}

/// A folder with `game.usp`, and with `hats.usp` built against it.
fn shop() -> Folder {
    let folder = Folder::with(&[
        ("Game/Globals.uci", "`define DOZEN 12"),
        ("Game/Classes/Item.uc", ITEM),
        ("Game/Classes/Clothing.uc", "class Clothing extends Item;"),
        ("Game/Classes/Gem.uc", "class Gem extends Object; var int Carats;"),
        ("Game/Classes/Sellable.uc", "interface Sellable; function int Price(int Count);"),
        ("Game/Classes/Play.uc", &commandlet("Play", r#"`log("the game");"#)),
        ("Hats/Hat.uc", HAT),
        ("Hats/Demo.uc", &commandlet("Demo", "class'WorldInfo'.static.GetWorldInfo().Spawn(class'Hat').Show();")),
    ]);
    folder.output("build @/Game -o @/game.usp");
    folder.output("build @/Hats --against @/game.usp -o @/hats.usp");
    folder
}

/// Builds the game again, with these texts of `Item` replaced.
fn patch(folder: &Folder, edits: &[(&str, &str)]) {
    let edited = edits.iter().fold(ITEM.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    folder.write("Game/Classes/Item.uc", edited.as_bytes());
    folder.output("build @/Game -o @/game.usp --allow warnings");
}

fn add_mod(folder: &Folder, name: &str, class: &str, text: &str, more: &str) {
    folder.write(&format!("{name}/{class}.uc"), text.as_bytes());
    folder.output(&format!("build @/{name} --against @/game.usp{more} -o @/{name}.usp"));
}

fn refusal(folder: &Folder, command: &str) -> String {
    let outcome = folder.usc(command);
    assert!(outcome.status != 0 && outcome.out.is_empty(), "{outcome:?}");
    outcome.err.trim_start_matches("error: ").trim_end().to_owned()
}

fn package(folder: &Folder, file: &str) -> Package {
    Package::from_bytes(&folder.read(file)).unwrap()
}

fn tables(folder: &Folder, file: &str) -> PackageTables {
    PackageTables::from_package(package(folder, file))
}

#[test]
fn a_mod_runs_as_it_does_from_source() {
    let folder = shop();
    assert_eq!(folder.output("run @/Game @/Hats --commandlet Demo"), SHOWN);
    for paths in ["@/game.usp @/hats.usp", "@/hats.usp @/game.usp", "@/game.usp @/Hats"] {
        assert_eq!(folder.output(&format!("run {paths}")), SHOWN);
        folder.output(&format!("check {paths}"));
    }
    let dump = folder.output("dump @/game.usp @/hats.usp");
    assert!(dump.contains("class Hats.Hat extends Game.Clothing") && !dump.contains("class Game."), "{dump}");
    folder.write("Hats/Bad.uc", b"class Bad extends Item; function F() { Wieght = 1; }");
    assert!(refusal(&folder, "check @/Hats --against @/game.usp").contains("did you mean `Weight`"));
}

#[test]
fn neither_an_interface_nor_a_mod_holds_the_games_code() {
    let folder = shop();
    let interface = format!("{:?}", tables(&folder, "game.usp").interfaces);
    assert!(interface.contains("var int Unused;") && !interface.contains("secret") && !interface.contains("777"));
    let hats = tables(&folder, "hats.usp");
    let mut imports = hats.functions.iter().filter(|it| hats[it.class].flags.contains(ClassFlags::IMPORTED));
    assert!(imports.clone().count() > 5 && imports.all(|function| function.body.code.is_empty()));
    assert!(!hats.names.iter().any(|name| ["Unused", "Height", "RARITY_Rare", "Play"].contains(&name.as_str())));
}

#[test]
fn a_mod_outlives_a_patch_that_keeps_what_it_uses() {
    let folder = shop();
    folder.write("Game/Classes/Ware.uc", b"class Ware extends Actor; var string Note; var int Weight;");
    let clothing = r#"class Clothing extends Item;
        function string Describe() { return "cloth"; }
        function string Maker() { return "tailor"; }"#;
    folder.write("Game/Classes/Clothing.uc", clothing.as_bytes());
    patch(
        &folder,
        &[
            ("extends Actor", "extends Ware"),
            ("var int Unused;", ""),
            ("var int Weight;", "var float Added;"),
            ("RARITY_Common, RARITY_Rare, RARITY_Epic", "RARITY_Junk, RARITY_Epic, RARITY_Common"),
            ("var int Width; var int Height;", "var string Unit; var int Width;"),
            ("final function string Maker", "function string Maker"),
            ("function string Label", "final function string Label"),
            ("Count * BASE", "Count * 100"),
            ("777", "8"),
        ],
    );
    let shown = "hat of cloth RARITY_Epic 5 tailor 1202 2 4 9 8 unsold\nepic\n";
    assert_eq!(folder.output("run @/game.usp @/hats.usp"), shown);
    assert_eq!(folder.output("run @/Game @/Hats --commandlet Demo"), shown);
}

#[test]
fn a_call_that_skips_an_override_still_does_after_linking() {
    let folder = shop();
    let clothing = r#"class Clothing extends Item; function string Describe() { return "cloth"; }"#;
    folder.write("Game/Classes/Clothing.uc", clothing.as_bytes());
    patch(&folder, &[]);
    folder.write("Hats/Hat.uc", HAT.replace("Super.Describe", "Super(Item).Describe").as_bytes());
    assert_eq!(folder.output("run @/game.usp @/Hats"), SHOWN);
}

#[test]
fn all_that_a_patch_broke_is_listed_at_once() {
    let folder = shop();
    folder.write("Game/Classes/Gem.uc", b"class Jade extends Object; var int Carats;");
    patch(
        &folder,
        &[
            (" implements(Sellable)", ""),
            ("Gem", "Jade"),
            ("RARITY_Epic", "RARITY_Mythic"),
            ("Weight", "Mass"),
            ("var int Width", "var byte Width"),
            ("Size A, int B", "Size A, float B"),
            ("function Polish();", ""),
            ("function string Describe", "final function string Describe"),
            ("string Maker()", "string Maker(out int Year)"),
            ("state Worn", "state Used"),
        ],
    );
    let expected = "the mod Hats cannot be loaded:
  the class Game.Gem is gone
  Item no longer implements Sellable
  the value RARITY_Epic of the enum Item.ERarity is gone
  the state Item.Worn is gone
  the function Item.Polish is gone
  the function Item.Worn.Wear is gone
  the operator `static int +(Size, int)` of Item is gone
  the function Item.Maker was `string Maker()`, and is now `string Maker(out int)`
  the member Item.Size.Width was `int`, and is now `byte`
  the variable Item.Weight is gone
  the variable Item.Jewel was `Gem`, and is now `Jade`
  the function Item.Describe is now final or private, so Hat.Describe cannot override it";
    assert_eq!(refusal(&folder, "run @/game.usp @/hats.usp"), expected);
}

#[test]
fn a_mod_builds_on_a_mod() {
    let folder = shop();
    let demo = commandlet("Parade", "`log(class'Hat'.default.Rarity @ `DOZEN);");
    add_mod(&folder, "Capes", "Parade", &demo, " --against @/hats.usp");
    assert_eq!(folder.output("run @/Capes.usp @/hats.usp @/game.usp --commandlet Parade"), "RARITY_Epic 12\n");
    let expected = "the mod Capes cannot be loaded:\n  it needs the package Hats, which is not loaded";
    assert_eq!(refusal(&folder, "run @/game.usp @/Capes.usp"), expected);
}

#[test]
fn a_manifest_can_depend_on_a_built_game() {
    let folder = shop();
    folder.write("Hats/usc.toml", b"dependencies = [\"../game.usp\"]");
    for paths in ["@/Hats", "@/Hats @/game.usp"] {
        assert_eq!(folder.output(&format!("run {paths}")), SHOWN);
    }
    for flags in ["", " --against @/game.usp"] {
        folder.output(&format!("build @/Hats -o @/again.usp{flags}"));
        assert_eq!(folder.read("again.usp"), folder.read("hats.usp"));
    }
    assert_eq!(folder.usc("fmt @/Hats").status, 0);
}

#[test]
fn a_game_starts_if_its_mods_have_no_commandlet() {
    let folder = shop();
    add_mod(&folder, "Boots", "Boot", "class Boot extends Clothing;", "");
    assert_eq!(folder.output("run @/game.usp @/Boots.usp"), "the game\n");
}

#[test]
fn mods_share_the_test_library_that_their_game_lacks() {
    let folder = shop();
    for name in ["One", "Two"] {
        let text =
            format!("class {name}Test extends TestCase; function TestIt() {{ assert(class'Item'.const.BASE == 10); }}");
        add_mod(&folder, name, &format!("{name}Test"), &text, "");
    }
    let report = folder.output("test @/game.usp @/One.usp @/Two.usp");
    assert!(report.contains("2 passed"), "{report}");
}

#[test]
fn constant_kinds_come_from_the_game_and_may_share_an_opcode() {
    let kind = |keyword: &str, ty: &str| {
        format!("[[constant]]\nkeyword = '{keyword}'\nopcode = 0xC0\ntype = '{ty}'\nfields = ['{ty} Value']")
    };
    let folder = Folder::with(&[
        ("Game/usc.toml", &kind("gold", "int")),
        ("Game/Bank.uc", "class Bank extends Object; static function int Fee() { return gold(3); }"),
        ("Mod/usc.toml", &kind("motto", "string")),
        ("Mod/Demo.uc", &commandlet("Demo", r#"`log(motto("pay") @ gold(4) @ class'Bank'.static.Fee());"#)),
    ]);
    folder.output("build @/Game -o @/game.usp");
    assert_eq!(folder.output("run @/game.usp @/Mod"), "pay 4 3\n");
}

#[test]
fn a_mod_has_its_games_dialect() {
    let folder = Folder::with(&[
        ("Game/Base.uc", "class Base expands Object;"),
        ("Mod/Demo.uc", &commandlet("Demo", "Log(1.5);").replace("extends", "expands")),
        ("Newer/Base.uc", "class Base extends Object;"),
    ]);
    folder.output("build @/Game --dialect ue1 -o @/game.usp");
    folder.output("build @/Mod --against @/game.usp -o @/mod.usp");
    assert_eq!(folder.output("run @/game.usp @/mod.usp"), "1.500000\n");
    let wrong_flag = refusal(&folder, "check @/Mod --against @/game.usp --dialect ue3");
    assert_eq!(wrong_flag, "the game is UE1, so a mod of it cannot be UE3");
    folder.output("build @/Newer -o @/game.usp");
    assert!(refusal(&folder, "run @/game.usp @/mod.usp").ends_with("built for another dialect than the game"));
}

#[test]
fn a_mods_struct_does_not_take_the_place_of_the_games_twin() {
    let folder = shop();
    let text = commandlet("Demo", "local Size S; S = class'Item'.default.Box; `log(S.Width);");
    let text = text.replace("event", "struct Size { var int Width; var int Height; }; event");
    add_mod(&folder, "Twins", "Demo", &text, "");
    assert_eq!(folder.output("run @/game.usp @/Twins.usp"), "0\n");
}

#[test]
fn a_mod_needs_its_game_and_replaces_nothing() {
    let folder = shop();
    assert_eq!(refusal(&folder, "run @/hats.usp"), "@/hats.usp: this is a mod, so its game's .usp must be given too");
    let alone = Program::load(package(&folder, "hats.usp"), &usc_stdlib::registry()).unwrap_err().to_string();
    assert!(alone.starts_with("Hats is a mod") && alone.ends_with("the packages Core, Engine, Game"), "{alone}");
    assert!(refusal(&folder, "run @/game.usp @/game.usp").contains("are both whole programs"));
    assert!(refusal(&folder, "run @/game.usp @/hats.usp @/hats.usp").ends_with("already has a package Hats"));
    assert!(refusal(&folder, "check @/Game --against @/game.usp").contains("already has a package `Game`"));

    let mut impostor = tables(&folder, "hats.usp");
    let item = impostor.classes.iter().position(|class| &impostor[class.name] == "Item").unwrap();
    impostor.classes[item].flags.remove(ClassFlags::IMPORTED);
    let refusal = Package::link(package(&folder, "game.usp"), [impostor.into_package()]).unwrap_err().to_string();
    assert!(refusal.contains("already has a package Game"), "{refusal}");
}

/// Debug builds check each use of a cell, so running is the test.
#[test]
fn changed_mods_are_refused_or_run_safely() {
    const HEADER_BYTES: usize = 16;
    let folder = shop();
    let registry = usc_stdlib::registry();
    let game = package(&folder, "game.usp");
    let mut hats = tables(&folder, "hats.usp");
    hats.interfaces.clear();
    let original = hats.to_bytes();
    let cases = std::env::var("PROPTEST_CASES").map_or(600, |cases| cases.parse().unwrap());
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let loaded = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config).run(&any::<(Index, Index)>(), |(to, from)| {
        let mut bytes = original.clone();
        *to.get_mut(&mut bytes[HEADER_BYTES..]) = *from.get(&original);
        let checksum = crc32fast::hash(&bytes[HEADER_BYTES..]);
        bytes[HEADER_BYTES - 4..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
        let Ok(changed) = Package::from_bytes(&bytes) else { return Ok(()) };
        let Ok(linked) = Package::link(game.clone(), [changed]) else { return Ok(()) };
        let (before, after) = (PackageTables::of(&game), PackageTables::of(&linked));
        prop_assert!(after.classes.starts_with(&before.classes) && after.functions.starts_with(&before.functions));
        let Ok(program) = Program::load(linked, &registry) else { return Ok(()) };
        loaded.set(loaded.get() + 1);
        if let Ok(mut vm) = Vm::new(&program, Options::default().fuel(20_000).memory(4 << 20)) {
            let _ = vm.enter(|context| {
                let demo = context.new_object(context.find_class("Demo"), Object::NONE, Object::NONE)?;
                context.call::<i32, _>(demo, "Main", (String::new(),))
            });
        }
        Ok(())
    });
    outcome.unwrap();
    assert!((cases / 20..cases).contains(&loaded.get()), "{} loaded", loaded.get());
}
