//! What can be launched, and that it runs as it does without the debugger.

use super::*;
use usc_runtime::debug::{self, Event, Halt, Observer};
use usc_runtime::{Options, Vm};

const TESTS: &str = "class SumTest extends TestCase;
function TestSum()
{
    local int Sum;
    Sum = 1 + 1; //sum
    AssertEqual(Sum, 3); //assert
}
function TestSumAgain()
{
    AssertTrue(true);
}
exec function int Add(int A, int B)
{
    return A + B; //add
}";

#[test]
fn a_test_stops_at_its_own_line_when_it_fails() {
    let arguments = json!({ "type": "usc", "request": "launch", "test": "SumTest.TestSum" });
    let mut it = Debugging::launch(&[("SumTest.uc", TESTS)], arguments);
    it.request("setExceptionBreakpoints", json!({ "filters": ["error"] }));
    assert_eq!((it.walk("configurationDone"), it.watch("Sum")), ("assert".to_owned(), "2".to_owned()));
    assert_eq!(it.walk("stepBack stepBack"), "assert sum");
    assert_eq!(it.walk("continue"), "assert");
    assert_eq!((it.finish("continue"), it.output("stdout")), (1, "FAIL SumTest.TestSum\n".to_owned()));

    let mut it =
        Debugging::launch(&[("SumTest.uc", TESTS)], json!({ "test": "again", "noDebug": true, "stopOnEntry": true }));
    assert_eq!((it.finish("configurationDone"), it.output("stdout")), (0, "pass SumTest.TestSumAgain\n".to_owned()));
}

#[test]
fn an_exec_call_can_stop_on_entry() {
    let mut it = Debugging::launch(&[("SumTest.uc", TESTS)], json!({ "exec": "Add 2 5", "stopOnEntry": true }));
    assert_eq!((it.go("configurationDone")["reason"].clone(), it.here()), (json!("entry"), "add".to_owned()));
    assert_eq!((it.finish("continue"), it.output("console")), (0, "Add returned 7\n".to_owned()));
}

#[test]
fn a_launch_that_does_not_say_what_to_run_is_told_the_keys() {
    let refusal = |files: &[(&str, &str)]| {
        let mut it = Debugging::with(adapter(), files);
        it.request("initialize", json!({}));
        let paths = json!([it.folder.path()]);
        it.try_request("launch", json!({ "paths": paths })).unwrap_err()
    };
    let message = refusal(&[("SumTest.uc", TESTS)]);
    assert!(message.ends_with("`test` a test, such as `SumTest.TestSum`, or the key `exec` a call"), "{message}");
    let message = refusal(&[("A.uc", "class A extends Commandlet;"), ("B.uc", "class B extends Commandlet;")]);
    assert!(message.ends_with("pick one with the key `commandlet`: Game.A, Game.B"), "{message}");
    let teller = |name| format!("class {name} extends Actor;\n#exec STORY IMPORT FILE=Inn.csv");
    let message = refusal(&[("A.uc", &teller("A")), ("B.uc", &teller("B")), ("Inn.csv", INN)]);
    assert!(message.ends_with("pick one with the key `story`: Game.A, Game.B"), "{message}");
}

const INN: &str = "Label,Speaker,Text,Choice,Goto
,Ann,Hello.,,
,,,Stay,Stay
,,,Leave,Leave
Stay,Ann,Good.,,Close
Leave,Ann,Bye.,,
Close,,The end.,,";

#[test]
fn a_story_stops_at_its_rows_and_asks_at_its_menus() {
    let mut it = Debugging::launch(&[("Inn.csv", INN)], json!({ "paths": ["Game/Inn.csv"] }));
    let source = json!({ "path": it.folder.path().join("Game/Inn.csv") });
    it.request("setBreakpoints", json!({ "source": source, "breakpoints": [{ "line": 6 }] }));
    assert_eq!(it.go("configurationDone")["description"], "The story waits for a choice");
    assert_eq!(it.evaluate("repl", "3").unwrap_err(), "pick a choice, from 1 to 2");
    it.evaluate("repl", "2").unwrap();
    it.event("continued");
    it.event("stopped");
    assert_eq!(it.here(), "Leave,Ann,Bye.,,");
    assert_eq!(it.walk("next reverseContinue"), "Close,,The end.,, Leave,Ann,Bye.,,");
    it.finish("continue");
    let transcript = "Ann: Hello.\n  1. Stay\n  2. Leave\n  > Leave\nAnn: Bye.\nAnn: The end.\n";
    assert_eq!(it.output("stdout"), transcript);

    let mut it = Debugging::launch(&[("Inn.csv", INN)], json!({ "paths": ["Game/Inn.csv"], "choices": [2] }));
    assert_eq!((it.finish("configurationDone"), it.output("stdout")), (0, transcript.to_owned()));
}

#[test]
fn a_built_game_and_its_mod_have_breakpoints_and_watches() {
    let hat = "class Hatter extends Guard;\nvar int Hats;\nexec function Wear()\n{\nHats = 2;\nHurt(Hats); //wear\n}";
    let mut it = Debugging::with(adapter(), &[CAMP[1], ("../Hats/Hatter.uc", hat)]);
    it.files[1].0 = "Hats/Hatter.uc".to_owned();
    it.folder.output("build @/Game -o @/game.usp");
    let arguments = json!({ "cwd": it.folder.path(), "paths": ["game.usp", "Hats"], "exec": "Wear", "ticks": 1 });
    it.begin("launch", arguments);
    it.run_to("configurationDone", "note");
    assert_eq!(
        (it.stack(), it.watch("Health + Amount")),
        (vec!["note".to_owned(), "wear".to_owned()], "100".to_owned())
    );
    assert_eq!(it.watch("Hatter(self).Hats"), "2");
}

#[test]
fn a_run_goes_on_from_a_save() {
    let mut it = Debugging::with(adapter(), &CAMP);
    it.folder.output("run @/Game --ticks 20 --save @/camp.sav");
    let arguments = json!({ "cwd": it.folder.path(), "paths": ["Game"], "load": "camp.sav" });
    it.begin("launch", arguments);
    it.run_to("configurationDone", "report");
    it.run_to("reverseContinue", "ache");
}

struct Bystander;

impl Observer for Bystander {
    fn observe(self: Box<Self>, _: &mut Halt, _: Event) -> Box<dyn Observer> {
        self
    }

    fn offer_snapshot(&mut self, _: bool, take: &mut dyn FnMut()) {
        take();
    }
}

#[test]
fn debugging_changes_no_fuel_and_no_save() {
    let program =
        crate::game::program_of(&usc_stdlib::registry(), &[("Game.Demo", CAMP[0].1), ("Game.Guard", CAMP[1].1)]);
    let states = |is_debugged: bool| {
        let options = Options::default().fuel(1 << 30).actor_fuel(40);
        let mut vm = Vm::new(&program, if is_debugged { options.debugged() } else { options }).unwrap();
        if is_debugged {
            debug::attach(&mut vm, Box::new(Bystander), Some(1 << 20)).unwrap();
        }
        for _ in 0..2 {
            vm.enter(|context| usc_stdlib::spawn(context, context.find_class("Guard"))).unwrap();
        }
        Vec::from_iter((0..60).map(|_| (vm.tick(crate::game::TICK).is_ok(), vm.fuel(), vm.save().unwrap())))
    };
    assert!(states(true) == states(false));
}
