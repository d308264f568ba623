//! What a host can learn of a program's declarations.

use crate::game::{Game, package_of};
use usc_runtime::reflect::{Declaration, Kind, Type};
use usc_runtime::{Options, Package, Program};
use usc_tests::Folder;

const BUILDING: &str = "class Building extends Actor abstract;
var() int Health; // Hit points
function Sell(optional bool bQuietly);
state Rising {}";

const TOWER: &str = r#"/**
 * Shoots at creeps.
 */
class Tower extends Building placeable hidecategories(Movement, Sound);

/** What it fires. */
enum EShot
{
    /** Cheap. */
    Stone<DisplayName="A stone | rock">,
    Flame = 4,
};

struct Upgrade
{
    var() int Cost; // In gold
};

/** In metres. */
var(Combat, Balance) config float Range<ClampMin=0|Slider>;
/** Set by the level. */ var() editconst EShot Shot;
var array<Upgrade> Upgrades; // Not for players to read
var map<name, array<int> > Kills;
var private class<Building> Needs[2];

/** Gives the gold back. */
simulated function Sell(optional bool bQuietly);
static final function int Price(int Level, out Upgrade Next) { return Level; }
delegate OnKill(Actor Victim);

/** Has a target. */
auto state() Firing
{
    /** Never. */
    function Sell(optional bool bQuietly);
}"#;

fn program() -> Program {
    let bytes = package_of(&[("Game.Building", BUILDING), ("Game.Tower", TOWER)]).to_bytes();
    Program::load(Package::from_bytes(&bytes).unwrap(), &usc_stdlib::registry()).unwrap()
}

/// A line for each of the game's own, with all that is known of it.
fn listing<'p>(declarations: impl Iterator<Item = Declaration<'p>>) -> Vec<String> {
    let line = |it: Declaration| {
        let mut words = it.modifiers();
        words.extend(it.categories().map(|category| format!("({category})")));
        words.extend(it.ty().map(|ty| ty.to_string()));
        words.push(it.path());
        words.extend(it.number().map(|number| format!("= {number}")));
        words.extend(it.metadata().map(|(key, value)| format!("<{key}={value}>")));
        words.extend(it.doc().lines().map(|line| format!("// {line}")));
        words.join(" ")
    };
    declarations.filter(|it| it.path().starts_with("Game.")).map(line).collect()
}

#[test]
fn a_package_has_all_that_a_property_panel_needs() {
    let program = program();
    let find = |path| program.declaration(path).unwrap();
    let tower = find("tower");
    assert_eq!(
        listing(program.classes()),
        [
            "abstract Game.Building",
            "hidecategories placeable Game.Tower <hidecategories=Movement,Sound> // Shoots at creeps."
        ]
    );
    assert_eq!(
        listing(tower.variables()),
        [
            "(Building) int Game.Building.Health // Hit points",
            "config (Combat) (Balance) float Game.Tower.Range <ClampMin=0> <Slider=> // In metres.",
            "editconst (Tower) EShot Game.Tower.Shot // Set by the level.",
            "array<Upgrade> Game.Tower.Upgrades",
            "map<name, array<int>> Game.Tower.Kills",
            "private class<Building>[2] Game.Tower.Needs",
            "delegate<OnKill> Game.Tower.OnKill",
        ]
    );
    assert_eq!(
        listing(tower.functions()),
        [
            "simulated Game.Tower.Sell // Gives the gold back.",
            "final static int Game.Tower.Price",
            "delegate Game.Tower.OnKill"
        ]
    );
    assert_eq!(
        listing(find("Tower.Price").parameters()),
        ["int Game.Tower.Price.Level", "out Upgrade Game.Tower.Price.Next"]
    );
    assert_eq!(listing(tower.states()), ["Game.Building.Rising", "auto (Tower) Game.Tower.Firing // Has a target."]);
    assert_eq!(listing(find("Game.Tower.Firing").functions()), ["Game.Tower.Firing.Sell // Never."]);
    assert_eq!(listing(tower.types()), ["Game.Tower.Upgrade", "Game.Tower.EShot // What it fires."]);
    assert_eq!(listing(find("Tower.Upgrade").variables()), ["(Upgrade) int Game.Tower.Upgrade.Cost // In gold"]);
    assert_eq!(
        listing(find("Tower.EShot").values()),
        ["Game.Tower.EShot.Stone = 0 <DisplayName=A stone | rock> // Cheap.", "Game.Tower.EShot.Flame = 4"]
    );
    assert_eq!(find("Tower.Upgrades").ty(), Some(Type::Array(Box::new(Type::Struct(find("Tower.Upgrade"))))));
    assert_eq!((tower.parent(), find("Tower.Health").owner()), (Some(find("Building")), Some(find("Building"))));
    assert_eq!((find("Tower.Range").kind(), find("Tower.Range").metadata_for("clampmin")), (Kind::Variable, Some("0")));
    assert_eq!(["", "Game", "Tower.", "Tower.Range.X", "Core.Tower"].map(|path| program.declaration(path)), [None; 5]);
}

#[test]
fn an_object_leads_to_its_declaration() {
    let mut game = Game::new(&program(), Options::default());
    let tower = game.spawn("Tower");
    let shown = game.vm.enter(|context| {
        let class = context.declaration(context.class_of(tower)?).unwrap();
        let mut shown = Vec::new();
        for variable in class.variables().filter(|it| it.categories().any(|category| category == "Tower")) {
            context.set_variable_text(tower, variable.name(), "Flame")?;
            shown.extend(context.variable_text(tower, variable.name())?);
        }
        Ok(shown)
    });
    assert_eq!(shown.unwrap(), ["Flame"]);
}

#[test]
fn a_mod_brings_its_own_comments_in_any_dialect() {
    let folder = Folder::with(&[
        ("Game/Wall.uc", "class Wall extends Actor;\nvar() int Height \"How high\";"),
        ("Mod/Gate.uc", "class Gate extends Wall;\r\n// Höhe\r\nvar(Door) bool bOpen;\r\n"),
    ]);
    folder.output("build --dialect ue2 @/Game -o @/game.usp");
    folder.output("build @/Mod --against @/game.usp -o @/mod.usp");
    let [game, gate] = ["game.usp", "mod.usp"].map(|file| Package::from_bytes(&folder.read(file)).unwrap());
    let program = Program::load(Package::link(game, [gate]).unwrap(), &usc_stdlib::registry()).unwrap();
    assert_eq!(
        ["Gate.Height", "Gate.bOpen"].map(|path| program.declaration(path).unwrap().doc()),
        ["How high", "Höhe"]
    );
}
