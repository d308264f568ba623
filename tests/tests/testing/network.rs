//! Roles and clients, beyond what the tests in `matches/*/Network` and `scripts/world/ue1_roles` show.

use usc_format::package::{FunctionId, PackageTables};
use usc_runtime::inspect::{Flavor, lowered_code};
use usc_runtime::{Package, Program};
use usc_tests::Folder;

const GAME: &str = "--dialect ue2 --allow warnings ../examples/Skirmish/Engine ../examples/Skirmish/Skirmish";

#[test]
fn only_a_program_that_sets_a_role_checks_one() {
    let checks_roles = |members: &str| {
        let class = format!("class Door extends Actor;\nfunction int Plain() {{ return Role; }}\n{members}");
        let folder = Folder::with(&[("Game/Door.uc", &class)]);
        folder.output("build @/Game -o @/game.usp --dialect ue1 --allow warnings");
        let package = Package::from_bytes(&folder.read("game.usp")).unwrap();
        let program = Program::load(package, &usc_stdlib::registry()).unwrap();
        lowered_code(&program, "Door", Flavor::default()).unwrap().contains("IsSkipped")
    };
    assert!(!checks_roles("simulated function Open() { RemoteRole = ROLE_None; Role = ROLE_Authority; }"));
    assert!(!checks_roles("defaultproperties\n{\nRole=ROLE_Authority\n}"));
    assert!(checks_roles("defaultproperties\n{\nRole=ROLE_DumbProxy\n}"));
    assert!(checks_roles("function Open(Actor Other) { Other.Role = RemoteRole; }"));
    assert!(checks_roles("function Set(out ENetRole R); function Open() { Set(Role); }"));
}

#[test]
fn in_ue1_a_proxy_passes_over_a_games_native_that_has_no_number() {
    let object = "class Object native;
        native(231) static final function Log(coerce string Text, optional name Tag);
        native(125) final function int Len(string Text);
        native final function string Caps(string Text);";
    let actor = "class Actor extends Object native;
        enum ENetRole { ROLE_None, ROLE_DumbProxy, ROLE_SimulatedProxy, ROLE_AutonomousProxy, ROLE_Authority };
        var ENetRole Role;
        exec function Go() { Role = ROLE_Authority; Show(); Role = ROLE_SimulatedProxy; Show(); }
        simulated function Show() { Log(Len(\"ab\")); Log(Caps(\"ab\")); }";
    let folder = Folder::with(&[
        ("Core/Object.uc", object),
        ("Engine/Actor.uc", &format!("{actor}\ndefaultproperties\n{{\nRole=ROLE_Authority\n}}")),
    ]);
    assert_eq!(folder.output("run @ --dialect ue1 --allow warnings --exec Go"), "2\nAB\n2\n\n");
}

#[test]
fn in_a_standalone_match_every_function_runs() {
    let test = "class One extends MatchTest;
        function int Plain() { return 1; }
        simulated function TestIt()
        {
            StartGame(class'GameInfo');
            Role = ROLE_SimulatedProxy;
            AssertEqual(0, Plain());
            Level.NetMode = NM_Standalone;
            AssertEqual(1, Plain());
        }";
    assert!(Folder::with(&[("Mod/One.uc", test)]).output(&format!("test {GAME} @/Mod")).starts_with("pass"));
}

#[test]
fn a_built_mod_brings_its_rules_to_a_built_game() {
    let folder = Folder::with(&[]);
    folder.output(&format!("build {GAME} -o @/game.usp"));
    folder.output("build matches/ue2/Network --against @/game.usp --allow warnings -o @/mod.usp");
    assert!(folder.output("test @/game.usp @/mod.usp --filter Conditions").ends_with("1 passed, 0 failed\n"));

    let mut game = PackageTables::from_package(Package::from_bytes(&folder.read("game.usp")).unwrap());
    game.replication[0].condition = FunctionId(0);
    let refusal = Program::load(game.into_package(), &usc_stdlib::registry()).unwrap_err().to_string();
    assert!(refusal.ends_with("replication rule 0: its condition is a function of the wrong kind"), "{refusal}");
}

#[test]
fn a_wrong_use_of_a_client_says_what_to_do() {
    let cases = [
        ("Connect(\"Ana\");", "Connect needs a game, so call StartGame first"),
        ("Replicate();", "there is no client: Connect makes one"),
        ("Join(); OnClient(Login(\"Bo\"), 'Join');", "has no client: only a player who joins by Connect has one"),
        ("OnClient(Join(), 'Nothing');", "Wrong has no function Nothing"),
        ("OnClient(Join(), 'Wait');", "OnClient cannot call Wait, which is latent or has parameters"),
        ("OnClient(Join(), 'Again');", "Ana's client: Connect is for the server"),
        ("ClientValue(Join(), self, 'Tag');", "Ana's client: there is no copy of Wrong_0"),
        ("ClientValue(Join(), Level, 'Tga');", "has no variable Tga"),
        (
            "OnClient(Join(), 'Stumble');",
            "Mod/Wrong.uc:5: error: Ana's client: Accessed None 'Game'\n        at Wrong.Stumble",
        ),
    ];
    let tests = cases.iter().enumerate().map(|(at, (body, _))| format!("function Test{at}() {{ {body} }}\n"));
    let class = "class Wrong extends MatchTest;
        function PlayerController Join() { StartGame(class'GameInfo'); return Connect(\"Ana\"); }
        latent function Wait() { Sleep(1); }
        function Again() { Connect(\"Bo\"); }
        function Stumble() { Level.Game.NumPlayers = 1; }\n";
    let folder = Folder::with(&[("Mod/Wrong.uc", &String::from_iter([class.to_owned()].into_iter().chain(tests)))]);
    let shown = folder.usc(&format!("test {GAME} @/Mod --fail-on accessed-none")).out;
    let failures = Vec::from_iter(shown.split("FAIL ").skip(1));
    assert_eq!(failures.len(), cases.len(), "{shown}");
    for (failure, (_, message)) in failures.into_iter().zip(cases) {
        assert!(failure.contains(message), "{failure}");
    }
}
