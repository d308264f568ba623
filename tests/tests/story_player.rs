//! The player, as a game drives it.

use std::time::Duration;
use usc_runtime::{Fit, Options, Package, Program, Vm};
use usc_stdlib::story::{Entry, Player, Prompt, Staging};
use usc_tests::Folder;

fn program(members: &str, sheet: &str) -> Program {
    let class = format!("class Tale extends Actor;\n#exec STORY IMPORT FILE=Tale.csv\n{members}");
    let folder = Folder::with(&[("Game/Tale.uc", &class), ("Game/Tale.csv", sheet)]);
    folder.output("build @/Game -o @/game.usp");
    Program::load(Package::from_bytes(&folder.read("game.usp")).unwrap(), &usc_stdlib::registry()).unwrap()
}

struct Game(Player, Vm);

impl Game {
    fn new(player: Player, members: &str, sheet: &str) -> Game {
        let mut game = Game(player, Vm::new(&program(members, sheet), Options::default()).unwrap());
        game.0.start(&mut game.1, "Tale").unwrap();
        game
    }

    /// What is shown after a tick of this length.
    fn after(&mut self, milliseconds: u64) -> String {
        self.0.tick(&mut self.1, Duration::from_millis(milliseconds)).unwrap();
        match self.0.prompt() {
            Some(Prompt::Line(line)) => line.to_string(),
            Some(Prompt::Menu(choices)) => Vec::from_iter(choices.iter().map(|it| it.text.as_str())).join("/"),
            _ => String::new(),
        }
    }

    fn next(&mut self) -> String {
        self.0.advance(&mut self.1).unwrap();
        self.after(10)
    }
}

#[test]
fn a_timer_withdraws_a_menu() {
    let sheet =
        "Label,Text,Choice,Do,Goto\n,,,\"SetTimer(2, false, 'TooLate')\"\n,,Jump,,End\nLate,Too late.,,Sleep(1)";
    let mut game = Game::new(Player::default(), "function TooLate() { GotoState('Tale', 'Late'); }", sheet);
    assert_eq!(
        [10, 0, 1000, 1500, 10, 1000].map(|time| game.after(time)),
        ["Jump", "Jump", "Jump", "Jump", "", "Too late."]
    );
    assert!(game.0.choose(&mut game.1, 0).is_err() && !game.0.has_ended(&mut game.1).unwrap());
    assert_eq!(game.next(), "");
    assert!(game.0.has_ended(&mut game.1).unwrap());
}

#[test]
fn actors_take_turns_and_the_story_lasts_until_both_are_done() {
    let sheet = "Text,If,Do\n,Owner == None,\"Spawn(Class, self)\"\n{Name} one\n{Name} two";
    let mut game = Game::new(Player::default(), "event PostBeginPlay() { InitialState = 'Tale'; }", sheet);
    let mut lines = Vec::new();
    while !game.0.has_ended(&mut game.1).unwrap() {
        lines.extend(Some(game.after(10)).filter(|line| !line.is_empty() && game.0.advance(&mut game.1).is_ok()));
    }
    assert_eq!(lines, ["Tale_0 one", "Tale_0 two", "Tale_1 one", "Tale_1 two"]);
}

#[test]
fn undo_goes_back_as_far_as_its_limit_even_after_a_reload() {
    let mut game = Game::new(Player::default().with_undo_steps(2), "", "Text\nfirst\nthe secnod line\nthird\nfourth");
    assert_eq!(
        [game.after(10), game.next(), game.next(), game.next()],
        ["first", "the secnod line", "third", "fourth"]
    );
    let patched = program("", "Text\nfirst\nthe second line\nthird\nfourth!");
    assert_eq!(game.0.reload(&mut game.1, &patched).unwrap().fit(), Fit::Relocated);
    assert_eq!(game.after(10), "fourth!");
    for line in ["third", "the second line"] {
        game.0.undo(&mut game.1).unwrap().unwrap();
        assert_eq!(game.after(10), line);
    }
    assert!(game.0.undo(&mut game.1).unwrap().is_none());
    assert!(matches!(game.0.history(), [Entry::Line(line)] if line.text == "first"));
}

#[test]
fn an_answer_survives_a_change_of_language_but_not_a_patch() {
    let sheet = "Choice,Text,Text:fr\nLeft,left,gauche\nRight,right,droite";
    let mut game = Game::new(Player::default(), "", sheet);
    game.after(10);
    game.0.choose(&mut game.1, 1).unwrap();
    let save = game.0.save(&game.1).unwrap();
    assert!(game.0.set_language(&mut game.1, "fr").unwrap());
    assert_eq!(game.after(10), "droite");

    let mut patched = Game::new(Player::default(), "", &sheet.replace("\nLeft", "\nUp\nLeft"));
    patched.0.load(&mut patched.1, &save).unwrap();
    assert_eq!(patched.after(10), "Up/Left/Right");
}

impl Game {
    /// The cells of the line or of the first choice, and then the stage.
    fn staging(&self) -> String {
        let own = match self.0.prompt() {
            Some(Prompt::Line(line)) => &line.staging,
            Some(Prompt::Menu(choices)) => &choices[0].staging,
            other => panic!("{other:?}"),
        };
        let list = |staging: &Staging| {
            Vec::from_iter(staging.iter().map(|(heading, cell)| format!("{heading}={cell}"))).join(" ")
        };
        format!("{} / {}", list(own), list(self.0.stage()))
    }
}

const STAGED: &str = "Speaker,Text,Choice,Do,Text:fr,Portrait,Voice,Voice:fr,Background,Notes,# mine\n\
    Odo,,,cast,,odo\n,,,,,,,,inn {at} night,secret,secret\nOdo,one,,,un,,v1,v1fr\n,two,,,,odo_sad,v2,,cellar\n\
    ,,Left,,,arrow\n,,,,,,,,-\n,,Right\n-,three";

#[test]
fn staging_comes_with_its_row_and_stays_on_the_stage_through_undo_and_loading() {
    let mut game = Game::new(Player::default(), "", STAGED);
    game.after(10);
    let first = "Voice=v1 Portrait=odo / Background=inn {at} night Voice=v1 Portrait=odo";
    assert_eq!(game.staging(), first);
    game.next();
    assert_eq!(game.next(), "Left/Right");
    let at_menu = "Portrait=arrow / Portrait=odo_sad Voice=v2 Background=cellar";
    assert_eq!(game.staging(), at_menu);
    let save = game.0.save(&game.1).unwrap();
    game.0.choose(&mut game.1, 0).unwrap();
    game.after(10);
    assert_eq!(game.staging(), " / Voice=v2 Portrait=arrow");
    for _ in 0..3 {
        game.0.undo(&mut game.1).unwrap().unwrap();
    }
    assert_eq!(game.staging(), first);
    game.0.set_language(&mut game.1, "fr").unwrap();
    assert_eq!((game.after(10).as_str(), game.0.stage().get("VOICE")), ("Odo: un", Some("v1fr")));

    let mut other = Game::new(Player::default(), "", STAGED);
    other.0.load(&mut other.1, &save).unwrap();
    assert_eq!(other.staging(), at_menu);
    assert!(matches!(&other.0.history()[0], Entry::Line(line) if line.staging.get("Voice") == Some("v1")));
}

#[test]
fn a_game_supplies_the_commands_of_a_lone_sheet() {
    let folder = Folder::with(&[("Tale.csv", "Text,Do\n{Twice(21)},command int Twice(int N)")]);
    folder.output("build @/Tale.csv -o @/tale.usp");
    let package = || Package::from_bytes(&folder.read("tale.usp")).unwrap();
    let mut registry = usc_stdlib::registry();
    assert!(Program::load(package(), &registry).unwrap_err().to_string().contains("Twice"));
    registry.function("Tale.Twice", |number: i32| 2 * number);
    let mut game =
        Game(Player::default(), Vm::new(&Program::load(package(), &registry).unwrap(), Options::default()).unwrap());
    game.0.start(&mut game.1, "Tale").unwrap();
    assert_eq!(game.after(10), "42");

    let streams = usc_cli::Streams::in_memory();
    usc_cli::run(&registry, ["usc".as_ref(), "play".as_ref(), folder.path().join("Tale.csv").as_os_str()], &streams);
    assert_eq!(streams.out.contents(), "42\n");
}
