//! UnrealScript and `usc.toml`.

use super::kinds::KINDS;
use super::page::blocks;
use std::fs;
use usc_tests::{Folder, Outcome};

/// On these pages, an example can use the classes before it, and says what it prints.
const IN_USC_DIALECT: [&str; 3] = ["tour.md", "usc-dialect.md", "usc-types.md"];

/// The plugin's own tests run its examples.
const BEVY: &str = "bevy.md";

/// The examples of these two are a class and a test of it.
const FAKES: &str = "fakes.md";
const NETWORK: &str = "network.md";

/// Its example is a file of `examples/Skirmish`, and its transcript runs that.
const MATCHES: &str = "matches.md";

/// A package with the files that the examples refer to.
fn surroundings() -> Folder {
    let folder =
        Folder::with(&[("Game/Story/Quay.csv", "Text,Goto\nHello,Crossing"), ("Game/Story/Crossing.csv", "Text\nBye")]);
    for (example, file) in
        [("Campfire", "Assets/arm.dae"), ("Campfire", "Assets/campfire.particle"), ("Lantern", "Classes/Lantern.uc")]
    {
        folder.write(&format!("Game/{file}"), &fs::read(format!("../examples/{example}/{file}")).unwrap());
    }
    folder
}

fn class_name(block: &str) -> Option<&str> {
    block.lines().find_map(|line| line.strip_prefix("class "))?.split(' ').next()
}

/// A block is a class, some of its members, or some statements.
fn as_class(block: &str) -> String {
    if class_name(block).is_some() {
        block.to_owned()
    } else if block.contains("function ") {
        format!("class Example extends Actor;\n{block}")
    } else {
        as_class(&format!("var int Picked;\nvar array<string> Options;\nlatent function Speak()\n{{\n{block}}}"))
    }
}

#[test]
fn each_script_compiles_without_a_warning() {
    // This one needs its game's own `usc`, whose tests run it.
    let palette = include_str!("../../../examples/hex/Palette/Palette.uc");
    let has_own_test =
        |page: &str| [KINDS, BEVY, MATCHES, FAKES, NETWORK].contains(&page) || IN_USC_DIALECT.contains(&page);
    for (page, block) in blocks("unrealscript").into_iter().filter(|(page, it)| it != palette && !has_own_test(page)) {
        let folder = surroundings();
        let class = as_class(&block);
        folder.write(&format!("Game/Classes/{}.uc", class_name(&class).unwrap()), class.as_bytes());
        let outcome = folder.usc("check @/Game");
        assert_eq!((outcome.status, outcome.err.as_str()), (0, ""), "{page}");
    }
}

#[test]
fn each_example_of_the_usc_dialect_prints_what_it_says() {
    for page in IN_USC_DIALECT {
        let folder = Folder::with(&[("usc.toml", "dialect = \"usc\"")]);
        let examples = Vec::from_iter(blocks("unrealscript").into_iter().filter(|(own, _)| own == page));
        assert!(!examples.is_empty(), "{page}");
        for (_, block) in examples {
            let printed = block.lines().filter_map(|line| Some(format!("{}\n", line.split_once("// prints: ")?.1)));
            let printed = String::from_iter(printed);
            let class = match block.starts_with("class ") {
                true => block,
                false => format!(
                    "class Example extends Commandlet;\nevent int Main(string Params)\n{{\n{block}return 0;\n}}"
                ),
            };
            let words = Vec::from_iter(class.split([' ', ';']).take(4));
            folder.write(&format!("Game/Classes/{}.uc", words[1]), class.as_bytes());
            let outcome = match words[3] {
                "Commandlet" => folder.usc(&format!("run @ --commandlet {}", words[1])),
                "TestCase" => Outcome { out: String::new(), ..folder.usc("test @") },
                _ => folder.usc("check @"),
            };
            assert_eq!(outcome, Outcome { status: 0, out: printed, err: String::new() }, "{class}");
        }
    }
}

fn mod_on(page: &str) -> Folder {
    let folder = Folder::with(&[]);
    for (_, block) in blocks("unrealscript").into_iter().filter(|(own, _)| own == page) {
        folder.write(&format!("Mod/{}.uc", class_name(&block).unwrap()), block.as_bytes());
    }
    folder
}

#[test]
fn the_test_with_fakes_passes() {
    assert!(mod_on(FAKES).output("test @ --fail-on warnings").ends_with("1 passed, 0 failed\n"));
}

#[test]
fn a_client_catches_the_missing_simulated() {
    let folder = mod_on(NETWORK);
    let command = "test --dialect ue2 --allow warnings ../examples/Skirmish/Engine @/Mod";
    let (_, shown) = blocks("text").into_iter().find(|(page, _)| page == NETWORK).unwrap();
    let outcome = folder.usc(command);
    assert!(outcome.out.starts_with(&shown), "{outcome:?}");

    let lamp = String::from_utf8(folder.read("Mod/Lamp.uc")).unwrap();
    folder.write("Mod/Lamp.uc", lamp.replace("function Refresh", "simulated function Refresh").as_bytes());
    assert!(folder.output(command).ends_with("1 passed, 0 failed\n"));
}

#[test]
fn each_manifest_is_accepted() {
    let of_other_tools = [BEVY, "embedding.md", "editors.md"];
    for (page, block) in blocks("toml").into_iter().filter(|(page, _)| !of_other_tools.contains(&page.as_str())) {
        let folder = Folder::with(&[
            ("MyMod/usc.toml", &block),
            ("MyMod/Code/Door.uc", "class Door extends Object;"),
            ("UDK/Development/Src/Game/Classes/Wall.uc", "class Wall extends Object;"),
            ("UT2004/Game/Classes/Wall.uc", "class Wall extends Object;"),
        ]);
        let outcome = folder.usc("check @/MyMod");
        assert_eq!((outcome.status, outcome.err.as_str()), (0, ""), "{page}");
    }
}

#[test]
fn the_match_is_the_examples() {
    let example = include_str!("../../../examples/Skirmish/LeechTests/LeechTest.uc");
    assert_eq!(
        Vec::from_iter(blocks("unrealscript").into_iter().filter(|it| it.0 == MATCHES).map(|it| it.1)),
        [example]
    );
}
