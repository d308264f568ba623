//! An editor attaches to a game, whose natives a replay must not run again.

use super::*;
use crate::game::{TICK, program_of};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::thread::JoinHandle;
use usc_debugger::Debugger;
use usc_runtime::{Context, Latent, Name, Object, Options, Program, Registry, Scalar, ScriptError, StateChange, Vm};

const HERO: &str = "class Hero extends Actor;
var int Total, Wind, Blessings;
var Hero Twin;
native static final function int Roll(out string Words);
native final function Bless();
native final function Clone();
native final latent function WaitTwice();
function Thank(int Times)
{
    Total += 1000 * Times; //thank
}
function Greet(string Who)
{
    Total += Len(Who); //greet
    `log(\"Hello,\" @ Who); //hello
}
auto state Playing
{
    local string Said;
Begin:
    Total += Roll(Said); //roll
    Bless(); //bless
    WaitTwice(); //wait
    Total += Roll(Said); //again
    Sleep(0); //last
    Clone(); //clone
    Total = 0; //after
    Total = 1; //later
    Sleep(0);
    Total = 2; //end
}
state Sulking
{
    event EndState(name Next) { Wind++; }
}
state Dancing
{
    event BeginState(name Last)
    {
        Wind += 10; //dance
        Wind += 100; //danced
    }
}";

/// Its natives count their calls, and so would give other results if they ran again.
fn registry(calls: &Arc<AtomicI32>) -> Registry {
    let mut registry = usc_stdlib::registry();
    let (rolls, blessings) = (calls.clone(), calls.clone());
    registry.function("Hero.Roll(Words)", move |words: &mut String| {
        let number = rolls.fetch_add(1, SeqCst) + 1;
        *words = format!("roll {number}");
        number
    });
    registry.function("Hero.Bless", move |context: &mut Context| {
        let this = context.this();
        context.set(this, "Blessings", blessings.fetch_add(1, SeqCst) + 1)?;
        context.call::<(), _>(this, "Thank", (2,))
    });
    registry.function("Hero.Clone", |context: &mut Context| {
        let (this, twin) =
            (context.this(), context.new_object(context.find_class("Hero"), Object::NONE, Object::NONE)?);
        context.set(this, "Twin", twin)
    });
    registry.function("Hero.WaitTwice", |context: &mut Context| match context.waiting() {
        Some(_) => Latent::done(()),
        None => Latent::after(0.03, [Scalar::Int(1)]),
    });
    registry
}

struct Game {
    port: u16,
    calls: Arc<AtomicI32>,
    is_over: Arc<AtomicBool>,
    thread: JoinHandle<Result<(), ScriptError>>,
}

impl Game {
    /// It spawns a hero, and then has `frame` run with that and the frame's number before each tick.
    fn start(waits: bool, frame: impl Fn(&mut Vm, Object, i32) -> Result<(), ScriptError> + Send + 'static) -> Game {
        let (calls, is_over) = (Arc::new(AtomicI32::new(0)), Arc::new(AtomicBool::new(false)));
        let (registry, must_end) = (registry(&calls), is_over.clone());
        let debugger = Debugger::listen(0, &registry).unwrap();
        let port = debugger.port();
        let thread = std::thread::spawn(move || {
            let debugger = if waits { debugger.wait_for_editor() } else { debugger };
            let mut vm = debugger.vm(&build(&registry, HERO), Options::default())?;
            let hero = vm.enter(|context| {
                usc_stdlib::spawn(context, context.find_class("Hero")).and_then(|it| context.keep(it))
            })?;
            for number in (0..).take_while(|_| !must_end.load(SeqCst)) {
                frame(&mut vm, hero, number)?;
                vm.tick(TICK)?;
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            Ok(())
        });
        Game { port, calls, is_over, thread }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    fn attach(&self) -> Debugging {
        let stream = self.connect();
        let mut debugging =
            Debugging::with(DebugClient::over(stream.try_clone().unwrap(), stream), &[("Hero.uc", HERO)]);
        let paths = json!([debugging.folder.path()]);
        debugging.begin("attach", json!({ "paths": paths }));
        debugging
    }

    fn end(self) {
        self.is_over.store(true, SeqCst);
        self.thread.join().unwrap().unwrap();
    }
}

fn build(registry: &Registry, hero: &str) -> Program {
    program_of(registry, &[("Game.Hero", hero)])
}

#[test]
fn a_replay_gives_what_the_natives_and_the_host_gave() {
    let game = Game::start(true, |vm, hero, number| vm.enter(|context| context.set(hero, "Wind", 10 + number)));
    let mut it = game.attach();
    it.run_to("configurationDone", "last");
    let state = "Total @ Wind @ Blessings @ Said";
    assert_eq!(it.watch(state), "\"2004 12 2 roll 3\"");
    assert_eq!(it.walk("stepBack stepBack"), "again wait");
    assert_eq!(it.watch(state), "\"2001 10 2 roll 1\"");
    it.run_to("reverseContinue", "thank");
    assert_eq!(it.stack(), ["thank", "Hero.Bless", "bless"]);
    assert!(it.set("self", "Total", "1").unwrap_err().contains("past"));
    assert!(it.evaluate("watch", "Roll(Said)").is_err());
    it.run_to("continue", "last");
    assert_eq!((it.watch(state), game.calls.load(SeqCst)), ("\"2004 12 2 roll 3\"".to_owned(), 3));
    it.request("disconnect", json!({}));
    game.end();
}

#[test]
fn it_says_which_lines_it_cannot_replay() {
    let game = Game::start(true, |_, _, _| Ok(()));
    let mut it = game.attach();
    it.run_to("configurationDone", "later");
    assert!(it.value("World/History").contains("the game's native Hero.Clone has changed more than variables"));
    assert_eq!(it.walk("stepBack next"), "clone later");
    assert!(it.output("console").contains("The last lines are not recorded, since the game's native Hero.Clone"));
    it.run_to("continue", "end");
    it.run_to("reverseContinue", "again");
    it.run_to("continue", "end");
    assert_eq!(it.watch("Twin"), "Hero_1");
    it.request("continue", json!({ "threadId": 1 }));
    game.end();
    it.event("terminated");
}

#[test]
fn a_replay_is_in_the_state_that_the_host_has_chosen() {
    let game = Game::start(true, |vm, hero, number| {
        vm.enter(|context| {
            let state = context.name(["Sulking", "Dancing"][number.min(1) as usize]);
            context.goto_state(hero, state, Name::NONE, StateChange::default())
        })
    });
    let mut it = game.attach();
    it.run_to("configurationDone", "danced");
    assert_eq!((it.walk("stepBack"), it.watch("GetStateName() @ Wind")), ("dance".into(), "\"Dancing 1\"".into()));
    it.request("disconnect", json!({}));
    game.end();
}

#[test]
fn editors_come_and_go_while_the_game_runs_and_calls() {
    let game =
        Game::start(false, |vm, hero, number| vm.enter(|context| context.call(hero, "Greet", (number.to_string(),))));
    let mut browser = game.connect();
    browser.write_all(b"POST / HTTP/1.1\r\nContent-Length: 32\r\n\r\n{\"seq\":1,\"command\":\"initialize\"}").unwrap();
    assert_eq!(browser.read(&mut [0]).unwrap_or(0), 0);
    for _ in 0..2 {
        let mut it = game.attach();
        it.run_to("configurationDone", "hello");
        let number = it.watch("int(Who)");
        it.run_to("continue", "greet");
        it.run_to("continue", "hello");
        it.run_to("reverseContinue", "hello");
        assert_eq!(
            (it.watch("int(Who)"), it.output("stdout").lines().last()),
            (number.clone(), Some(&*format!("Hello, {number}")))
        );
        it.request("disconnect", json!({}));
    }
    game.end();
}

#[test]
fn breakpoints_follow_a_hot_reload() {
    let patched = HERO.replace("var Hero Twin;", "var Hero Twin; function Added() {}").replace("Len(Who)", "7");
    let game = Game::start(true, move |vm, hero, number| {
        if number == 1 {
            vm.reload(&build(&registry(&Arc::default()), &patched)).unwrap();
        }
        vm.enter(|context| context.call(hero, "Greet", ("Ann".to_owned(),)))
    });
    let mut it = game.attach();
    it.break_at(&[("hello", json!({}))]);
    assert_eq!((it.walk("configurationDone"), it.watch("Total")), ("hello".to_owned(), "3".to_owned()));
    it.request("continue", json!({ "threadId": 1 }));
    assert_eq!(it.event("breakpoint")["breakpoint"]["verified"], true);
    it.event("stopped");
    assert_eq!(
        (it.watch("Total"), it.walk("stepBack"), it.watch("Total")),
        ("2011".to_owned(), "greet".to_owned(), "2004".to_owned())
    );
    it.request("disconnect", json!({}));
    game.end();
}
