//! The rules of the world that hold on a game's own classes, in each generation, and those that a host can see.

use std::time::Duration;
use usc_runtime::{Object, Options, Package, Program, Vm};
use usc_tests::Folder;

const OBJECT: &str = "class Object native;
native static final operator(24) bool == (Object A, Object B);
native static final operator(24) bool < (int A, int B);
native static final postoperator int ++ (out int A);
native static final operator(40) string @ (coerce string A, coerce string B);
native static final function Log(coerce string Text, optional name Tag);
native final function GotoState(optional name State, optional name Label);
native final function Disable(name Probe);
event Created();";

const COMMANDLET: &str = "class Commandlet extends Object native;
native final function Actor Spawn(class<Actor> Kind, optional Actor Owner, optional name Tag);
event int Main(string Params);";

const ACTOR: &str = "class Actor extends Object native;
var const bool bDeleteMe;
var bool bPendingDelete, bTimerLoop;
var float TimerRate, TimerCounter;
native final function Actor Spawn(class<Actor> Kind, optional Actor Owner, optional name Tag);
native final function bool Destroy();
native final latent function Sleep(float Seconds);
native final function SetTimer(float Rate, bool bLoop);
event Timer();
event Destroyed();
event SetInitialState() { GotoState('Auto'); }";

const START: &str = "class Start extends Commandlet; event int Main(string Params) { Spawn(class'Hero'); return 0; }";

/// The log of a `Hero` on the small game above. It must not depend on the engine, the collector or saves.
fn log_on_own_core(dialect: &str, hero: &str, other: &str) -> String {
    let folder = Folder::with(&[
        ("Core/Classes/Object.uc", OBJECT),
        ("Core/Classes/Commandlet.uc", COMMANDLET),
        ("Engine/Classes/Actor.uc", ACTOR),
        ("Game/Classes/Start.uc", START),
        ("Game/Classes/Hero.uc", &format!("class Hero extends Actor;\n{hero}")),
        ("Game/Classes/Other.uc", &format!("class Other extends {other}")),
    ]);
    let run = |flags| folder.output(&format!("run @ --dialect {dialect} --allow warnings {flags}"));
    let log = run("--engine interp");
    assert_eq!(run("--engine jit --stress-collector --in-steps"), log);
    assert_eq!(run("--stress-saves"), log);
    log.lines().collect::<Vec<_>>().join(", ")
}

const KEEPER: &str = "struct Pair { var int N; var Object Held; };
    var Actor Plain; var Pair InStruct; var array<Actor> InArray; var int I;
    function Lose() {
        local Actor Lost;
        Lost = Spawn(class'Actor');
        Plain = Lost; InStruct.Held = Lost; InArray.Length = 1; InArray[0] = Lost; default.Plain = Lost;
        Lost.Destroy();
        Log(Lost == None);
    }
    function Show() { Log((Plain == None) @ (InStruct.Held == None) @ (InArray[0] == None) @ (default.Plain == None)); }";

/// The count is the one that was measured on Unreal Tournament.
#[test]
fn ue1_forgets_destroyed_actors_at_the_end_of_the_tick_that_has_the_128th() {
    let code = "auto state Going { Begin: Lose(); for (I = 1; I < 127; I++) Spawn(class'Actor').Destroy();
        Sleep(0); Spawn(class'Actor').Destroy(); Show(); Sleep(0); Show(); }";
    let log = log_on_own_core("ue1", &format!("{KEEPER} {code}"), "Object;");
    assert_eq!(log, "False, False False False False, True True True True");
}

#[test]
fn ue2_forgets_a_destroyed_actor_at_once() {
    let log = log_on_own_core("ue2", &format!("{KEEPER} auto state Going {{ Begin: Lose(); Show(); }}"), "Object;");
    assert_eq!(log, "True, True True True True");
}

#[test]
fn ue3_forgets_destroyed_actors_every_half_minute() {
    let code = "auto state Going { Begin: Lose(); Sleep(29); Show(); Sleep(2); Show(); }";
    let log = log_on_own_core("ue3", &format!("{KEEPER} {code}"), "Object;");
    assert_eq!(log, "False, False False False False, True True True True");
}

#[test]
fn an_actor_is_only_pending_while_its_last_events_run() {
    let hero = "function Show() { Log(bPendingDelete @ bDeleteMe); }
        event Destroyed() { Log(Destroy()); Show(); }
        function End() { Show(); Destroy(); Show(); }
        auto state Going { Begin: End(); }";
    for dialect in ["ue2", "ue3"] {
        assert_eq!(log_on_own_core(dialect, hero, "Object;"), "False False, True, True False, True True");
    }
}

#[test]
fn a_destroy_that_always_calls_itself_ends_in_ue1() {
    let hero = "var int Calls; event Destroyed() { Calls++; Destroy(); }
        function End() { Destroy(); Log(Calls @ bDeleteMe); } auto state Going { Begin: End(); }";
    assert_eq!(log_on_own_core("ue1", hero, "Object;"), "16 True");
}

#[test]
fn a_state_that_always_restarts_lets_the_tick_end_in_ue1() {
    let hero = "var int Rounds; event Timer() { Log(Rounds); GotoState(''); }
        auto state Going { Begin: SetTimer(0.001, false); Rounds++; GotoState('Going'); }";
    assert_eq!(log_on_own_core("ue1", hero, "Object;"), "1000");
}

#[test]
fn ue2_keeps_its_timer_in_variables() {
    let hero = "event Timer() { Log(TimerRate @ TimerCounter); }
        auto state Going { Begin: SetTimer(2, true); Sleep(0.5); Log(TimerRate @ TimerCounter @ bTimerLoop);
        TimerRate = 1; bTimerLoop = false; }";
    assert_eq!(log_on_own_core("ue2", hero, "Object;"), "2.00 0.50 True, 0.00 0.00");
}

#[test]
fn only_ue2_calls_created_and_only_ue3_lets_a_script_call_what_is_disabled() {
    let hero = "var Object Made; event Created() { Log(\"actor\"); } function Trigger() { Log(\"Trigger\"); }
        auto state Going { Begin: Made = new class'Other'; Disable('Trigger'); Trigger(); }";
    let other = "Object; event Created() { Log(\"Created\" @ 1); }";
    for (dialect, log) in [("ue1", ""), ("ue2", "Created 1"), ("ue3", "Trigger")] {
        assert_eq!(log_on_own_core(dialect, hero, other), log, "{dialect}");
    }
}

#[test]
fn a_host_reaches_the_variables_that_count() {
    let folder =
        Folder::with(&[("Game/Bell.uc", "class Bell extends Actor; var int Rings; event Timer() { Rings++; }")]);
    folder.output("build @/Game --dialect ue1 -o @/game.usp");
    let package = Package::from_bytes(&folder.read("game.usp")).unwrap();
    let mut vm = Vm::new(&Program::load(package, &usc_stdlib::registry()).unwrap(), Options::default()).unwrap();
    let (bell, timer): (Object, _) = vm
        .enter(|context| {
            let bell = usc_stdlib::spawn(context, context.find_class("Bell"))?;
            let timer = context.name("Timer");
            context.set_timer(bell, bell, timer, 2.0, false)?;
            Ok((context.keep(bell)?, timer))
        })
        .unwrap();
    let rings_after_a_second = |vm: &mut Vm| {
        vm.tick(Duration::from_secs(1)).unwrap();
        vm.enter(|context| context.get::<i32>(bell, "Rings")).unwrap()
    };

    assert_eq!(rings_after_a_second(&mut vm), 0);
    let status = vm.enter(|context| context.timer(bell, bell, timer)).unwrap().unwrap();
    assert!(status.rate == 2.0 && (status.elapsed - 1.0).abs() < 1e-4, "{status:?}");
    vm.enter(|context| context.pause_timer(bell, bell, timer, true)).unwrap();
    assert!(vm.is_idle());
    assert_eq!(rings_after_a_second(&mut vm), 0);
    vm.enter(|context| context.pause_timer(bell, bell, timer, false)).unwrap();
    assert_eq!(rings_after_a_second(&mut vm), 1);

    assert!(vm.is_idle());
    vm.enter(|context| context.set(bell, "LifeSpan", 0.5f32)).unwrap();
    assert!(!vm.is_idle());
    vm.tick(Duration::from_secs(1)).unwrap();
    assert_eq!(vm.enter(|context| context.is_removed(bell)), Ok(true));
}
