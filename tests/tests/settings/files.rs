//! Which files count, and in which order.

use super::{demo, folder, run};
use usc_tests::Folder;

const RULES: &str = "class Rules extends Object config(Game); var config int Seats, Laps; var localized string Title;";
const SHOW_RULES: &str = "`log(class'Rules'.default.Seats @ class'Rules'.default.Laps @ class'Rules'.default.Title);";

#[test]
fn a_mod_lies_over_its_dependencies_wherever_they_are() {
    for (dependency, game) in [("Game", "Game"), (".", ""), ("Vendor/Game", "Vendor/Game")] {
        let at = |path: &str| format!("{game}/{path}").trim_start_matches('/').to_owned();
        let files = [
            (at("Arena/Classes/Rules.uc"), RULES.to_owned()),
            (at("Config/PlayersGame.ini"), "[Arena.Rules]\nSeats=32\nLaps=3".to_owned()),
            (at("Old/ZGame.ini"), "[Arena.Rules]\nSeats=1".to_owned()),
            (at("Arena.int"), "[Rules]\nTitle=Free for all".to_owned()),
            ("Demo/DefaultGame.ini".to_owned(), "[Arena.Rules]\nLaps=5".to_owned()),
            (
                "Demo/usc.toml".to_owned(),
                format!("dependencies = ['../{dependency}']\nexclude = ['../{dependency}/Old']"),
            ),
        ];
        let files = Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text.as_str())));
        assert_eq!(folder(demo("", SHOW_RULES), &files).output("run @/Demo"), "32 5 Free for all\n", "{dependency}");
    }
}

/// A game with its own `Core`, whose `Main` gives the setting and the length of the text.
fn game(sources: &str, settings: &[(&str, &str)]) -> Folder {
    let object = "class Object;
        native static final function int Len(coerce string S);
        native static final operator(20) int + (int A, int B);";
    let rules = "class Rules extends Commandlet config(Game); var config int Seats; var localized string Title;
        event int Main(string Params) { return Seats + Len(Title); }";
    let folder = Folder::with(settings);
    folder.write(&format!("{sources}/Core/Classes/Object.uc"), object.as_bytes());
    let commandlet = b"class Commandlet extends Object; event int Main(string Params);";
    folder.write(&format!("{sources}/Core/Classes/Commandlet.uc"), commandlet);
    folder.write("Mod/Arena/Classes/Rules.uc", rules.as_bytes());
    folder.write("Mod/usc.toml", format!("dependencies = ['../{sources}/Core']").as_bytes());
    folder
}

#[test]
fn a_game_keeps_its_settings_apart_from_its_scripts() {
    let (seats, title) = ("[Arena.Rules]\nSeats=30", "[Rules]\nTitle=Duel");
    let newer = [("UDK/UDKGame/Config/DefaultGame.ini", seats), ("UDK/Engine/Localization/INT/Arena.int", title)];
    assert_eq!(game("UDK/Development/Src", &newer).usc("run @/Mod").status, 34);
    let older = [("UT/system/Game.ini", seats), ("UT/system/Arena.int", title)];
    assert_eq!(game("UT", &older).usc("run @/Mod --dialect ue2").status, 34);
}

#[test]
fn a_file_lies_over_its_bases_and_other_platforms_do_not_count() {
    let folder = folder(
        demo("var config string Platform; var config array<int> Laps;", "`log(Platform @ GetPropertyText(\"Laps\"));"),
        &[
            ("Engine/Config/Root.ini", "[Demo.Demo]\nLaps=1"),
            ("Demo/Config/DefaultA.ini", "[Configuration]\nBasedOn=..\\engine\\config\\root.ini\n[Demo.Demo]\n.Laps=2"),
            (
                "Demo/Config/DefaultGameStock.ini",
                "[Configuration]\nBasedOn=..\\Demo\\Config\\DefaultA.ini\n[Demo.Demo]\nPlatform=Any\n.Laps=3",
            ),
            (
                "Demo/Config/DefaultGame.ini",
                "[Configuration]\nBasedOn=..\\Demo\\Config\\DefaultGameStock.ini\n[Demo.Demo]\nPlatform=PC\n.Laps=4",
            ),
            ("Demo/Config/Extras/MoreGame.ini", "[Demo.Demo]\n.Laps=5"),
            (
                "Demo/Config/Mobile/MobileGame.ini",
                "[Configuration]\nBasedOn=..\\%GAME%Game\\Config\\DefaultGame.ini\n[Demo.Demo]\nPlatform=Phone",
            ),
        ],
    );
    assert_eq!(folder.output("run @/Demo"), "PC (1,2,3,4,5)\n");
    assert_eq!(folder.output("run @/Demo --settings @/Demo/Config/Mobile"), "Phone (1,2,3,4,5)\n");
}

#[test]
fn a_base_that_is_missing_or_circular_is_a_warning() {
    let script = || demo("var config int Laps;", "`log(Laps);");
    let file = |base: &str| format!("[Configuration]\nBasedOn={base}\n[Demo.Demo]\nLaps=3");
    let missing = folder(script(), &[("DefaultGame.ini", &file("Gone.ini"))]);
    let warning = "DefaultGame.ini:2: cannot find `Gone.ini`, so its settings are missing";
    assert_eq!(run(&missing, "@"), ("3\n".to_owned(), vec![warning.to_owned()]));

    let circular =
        folder(script(), &[("DefaultGame.ini", &file("Other.ini")), ("Other.ini", &file("DefaultGame.ini"))]);
    let (output, warnings) = run(&circular, "@");
    assert_eq!((output.as_str(), warnings.len()), ("3\n", 1));
    assert!(warnings[0].ends_with("Other.ini:2: `DefaultGame.ini` is itself based on this file"), "{warnings:?}");
}

#[test]
fn inherit_names_the_parents_file_but_not_in_ue1() {
    let folder = folder(
        demo("var config int Laps;", "return class'Heir'.default.Laps;"),
        &[
            ("Demo/Classes/Heir.uc", "class Heir extends Demo abstract config(Inherit);"),
            ("Game.ini", "[Demo.Heir]\nLaps=3"),
            ("Inherit.ini", "[Demo.Heir]\nLaps=4"),
        ],
    );
    assert_eq!(folder.usc("run @ --commandlet Demo").status, 3);
    assert_eq!(folder.usc("run @ --commandlet Demo --dialect ue1").status, 4);
}

#[test]
fn ue1_names_each_line_that_its_engine_passes_over() {
    let settings = "[Demo.Demo]\nA=1\nA = 2\n+A=3\nB(1)=4\nB=5\nC[0]=6\n[Other]\n[Demo.Demo] \nA=7\n";
    let script = demo("var config int A, B[2]; var config array<int> C;", "Log(A @ B[0] @ B[1] @ C.Length);");
    let (output, mut warnings) = run(&folder(script, &[("Game.ini", settings)]), "@ --dialect ue1");
    warnings.sort();
    assert_eq!(output, "1 0 0 0\n");
    assert_eq!(
        warnings,
        [
            "Game.ini:10: the engine ignores this line, since the title on line 9 has spaces or text beside its name",
            "Game.ini:3: the engine ignores this line, since it takes spaces for part of the key",
            "Game.ini:4: the engine ignores this line, since UE1 has no `+`, `-`, `.` or `!` before a key",
            "Game.ini:5: the engine ignores this line, since it needs an index as a plain number in square brackets",
            "Game.ini:6: in `B`, the engine ignores a line with no index, since this is a static array",
            "Game.ini:7: in `C`, the engine ignores a line with an index, since this is no static array",
        ]
    );
}
