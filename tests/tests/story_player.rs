//! The player, as a game drives it.

use std::time::Duration;
use usc_runtime::{Fit, Options, Package, Program, Vm};
use usc_stdlib::story::{Entry, Player, Prompt};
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
