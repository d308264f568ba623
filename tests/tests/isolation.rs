//! One script cannot hurt another: errors in a tick, fuel, and repeated warnings.

use crate::game::{Game, TICK, program_of};
use std::sync::LazyLock;
use usc_runtime::*;

const WORKER: &str = "class Worker extends Actor;
    var int Ticks, Rounds, Rings;
    event PostBeginPlay() { SetTimer(0.02, true); }
    event Tick(float Delta) { Ticks++; }
    event Timer() { Rings++; }
    function Work() { local int I; for (I = 0; I < 5; I++) {} Rounds++; }
    auto state Working { Begin: Work(); Sleep(0); goto 'Begin'; }";

const COUNTER: &str = "class Counter extends Actor;
    var array<int> Items;
    var int Sum, Result, Item, Inner;
    latent function int Total(out int Running)
    {
        local int I, Each;
        foreach Items(Each)
            for (I = 0; I < 20; I++)
                switch (Each % 2) { case 0: Running += Twice(Each); break; default: Running += Each; }
        return Running;
    }
    function int Twice(int Value) { return Value + Value; }
    auto state Counting
    {
    Begin:
        while (Items.Length < 10) Items.AddItem(Items.Length);
        foreach Items(Item) for (Inner = 0; Inner < 10; Inner++) Sum++;
        Result = Twice(7) + Total(Sum);
    }";
/// 14, 100 from the first loops, and 20 times the odd items and twice the even ones.
const COUNTED: i32 = 14 + 100 + 20 * (25 + 2 * 20);

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let scripts = [
        ("Game.Worker", WORKER),
        ("Game.Counter", COUNTER),
        ("Game.Clumsy", "class Clumsy extends Worker; event Tick(float Delta) { Assert(false); }"),
        ("Game.Deaf", "class Deaf extends Worker; event Timer() { Assert(Rings < 0); }"),
        (
            "Game.Lamp",
            "class Lamp extends Actor; var Lamp Next, Other; var int Glow;
            final function Dim() { Next.Glow = 0; }
            event Tick(float Delta) { if (Other != None) Other.Dim(); }",
        ),
        ("Mod.Hog", "class Hog extends Actor; event Tick(float Delta) { while (true) {} }"),
        ("Mod.Spinner", "class Spinner extends Actor; var int Spins; auto state On { Begin: while (true) Spins++; }"),
        (
            "Mod.Stuck",
            "class Stuck extends Actor; function Spin() { while (true) {} } auto state On { Begin: Spin(); }",
        ),
        ("Mod.Helper", "class Helper extends Worker;"),
    ];
    program_of(&usc_stdlib::registry(), &scripts)
});

fn on_both_engines(options: impl Fn() -> Options, test: impl Fn(Game)) {
    for engine in [Engine::Interpreter, Engine::Jit] {
        test(Game::new(&PROGRAM, options().engine(engine)));
    }
}

fn progress(game: &mut Game, worker: Object) -> [i32; 3] {
    ["Ticks", "Rounds", "Rings"].map(|variable| game.get(worker, variable))
}

fn is_owed_to(game: &mut Game, error: &ScriptError, actor: Object) -> bool {
    game.vm.enter(|context| context.actor_id(actor)).unwrap() == Some(error.actor_id().unwrap())
}

#[test]
fn an_error_ends_only_its_own_event() {
    on_both_engines(Options::default, |mut game| {
        let [clumsy, deaf, twin, worker] = ["Clumsy", "Deaf", "Deaf", "Worker"].map(|class| game.spawn(class));
        for _ in 0..5 {
            let error = game.vm.tick(TICK).unwrap_err();
            assert_eq!(error.object(), Some("Clumsy_0"));
            assert!(is_owed_to(&mut game, &error, clumsy));
            let [second, third] = error.others() else { panic!("{error}") };
            assert!(is_owed_to(&mut game, second, deaf) && is_owed_to(&mut game, third, twin));
            assert!(
                error
                    .to_string()
                    .ends_with(&format!("in the same tick: Game/Deaf.uc:1: {} (2 times)", second.message()))
            );
        }
        assert_eq!(progress(&mut game, worker), [5, 5, 5]);
        assert_eq!(progress(&mut game, clumsy), [0, 5, 5]);
    });
}

#[test]
fn a_story_goes_on_beside_an_actor_that_fails() {
    let folder = usc_tests::Folder::with(&[
        ("Game/Tale.csv", "Text\nHello"),
        ("Game/Tale.uc", "class Tale extends Actor;\n#exec STORY IMPORT FILE=Tale.csv\n"),
        ("Game/Clumsy.uc", "class Clumsy extends Actor; event Tick(float Delta) { Assert(false); }"),
    ]);
    folder.output("build @/Game -o @/game.usp");
    let program = Program::load(Package::from_bytes(&folder.read("game.usp")).unwrap(), &usc_stdlib::registry());
    let mut game = Game::new(&program.unwrap(), Options::default());
    let mut player = usc_stdlib::story::Player::default();
    game.spawn("Clumsy");
    player.start(&mut game.vm, "Tale").unwrap();
    assert_eq!(player.tick(&mut game.vm, TICK).unwrap_err().object(), Some("Clumsy_0"));
    assert!(player.prompt().is_some());
}

#[test]
fn a_tick_can_end_at_its_first_error() {
    let mut game = Game::new(&PROGRAM, Options::default().stop_at_first_error());
    let [_, worker] = ["Clumsy", "Worker"].map(|class| game.spawn(class));
    assert_eq!(game.vm.tick(TICK).unwrap_err().others(), []);
    assert_eq!(progress(&mut game, worker), [0, 0, 0]);
}

#[test]
fn those_who_missed_their_turn_come_first_when_there_is_fuel() {
    for greedy in ["Hog", "Spinner", "Stuck"] {
        on_both_engines(
            || Options::default().fuel(2000),
            |mut game| {
                let [before, culprit, after] = ["Worker", greedy, "Worker"].map(|class| game.spawn(class));
                let error = game.vm.tick(TICK).unwrap_err();
                assert_eq!(
                    (error.cause(), error.location().unwrap().0),
                    (Cause::OutOfFuel, &*format!("Mod/{greedy}.uc"))
                );
                assert!(is_owed_to(&mut game, &error, culprit));
                assert_eq!(game.vm.tick(TICK).unwrap_err().cause(), Cause::OutOfFuel);
                for _ in 0..5 {
                    game.vm.set_fuel(2000).unwrap();
                    _ = game.vm.tick(TICK);
                }
                assert_eq!(progress(&mut game, before), [6, 6, 7]);
                assert_eq!(progress(&mut game, after), [5, 5, 7]);
            },
        );
    }
}

#[test]
fn no_state_code_dies_wherever_shared_fuel_runs_out() {
    for steps in (1..200).step_by(7) {
        let mut game = Game::new(&PROGRAM, Options::default().fuel(10_000).engine(Engine::Interpreter));
        let workers = [(); 4].map(|()| game.spawn("Worker"));
        for _ in 0..40 {
            game.vm.set_fuel(steps).unwrap();
            _ = game.vm.tick(TICK);
        }
        for worker in workers {
            assert!(game.get::<i32>(worker, "Rounds") >= 2, "with {steps} steps");
            assert!(game.vm.enter(|context| context.has_unfinished_code(worker)).unwrap());
        }
    }
}

#[test]
fn each_actor_can_have_its_own_fuel() {
    on_both_engines(
        || Options::default().actor_fuel(500),
        |mut game| {
            let [hog, spinner, worker] = ["Hog", "Spinner", "Worker"].map(|class| game.spawn(class));
            let mut spins = 0;
            for _ in 0..5 {
                let error = game.vm.tick(TICK).unwrap_err();
                assert!(error.cause() == Cause::OutOfFuel && error.others().is_empty());
                assert!(is_owed_to(&mut game, &error, hog));
                let before = std::mem::replace(&mut spins, game.get::<i32>(spinner, "Spins"));
                assert!((50..250).contains(&(spins - before)), "{before} to {spins}");
            }
            assert_eq!(progress(&mut game, worker), [5, 5, 5]);
            assert_eq!(game.vm.fuel(), None);
        },
    );
}

#[test]
fn a_package_spends_only_its_own_fuel() {
    let mut game = Game::new(&PROGRAM, Options::default().package_fuel("mod", 1000).package_fuel("Mud", 1));
    assert_eq!(game.warnings()[0].message(), "There is fuel for the package Mud, which the program does not have");
    let [_, helper, worker] = ["Spinner", "Helper", "Worker"].map(|class| game.spawn(class));
    for _ in 0..4 {
        game.vm.tick(TICK).unwrap();
    }
    assert_eq!(progress(&mut game, worker), [4, 4, 4]);
    assert_eq!(progress(&mut game, helper), [3, 3, 4]);
    let warning = &game.warnings()[0];
    assert_eq!(warning.message(), "The package Mod has spent its fuel for this tick");
    assert_eq!((warning.object(), warning.location()), (Some("Spinner_0"), Some(("Mod/Spinner.uc", 1))));
}

#[test]
fn paused_code_goes_on_after_a_save_in_any_vm() {
    let finish = |game: &mut Game, counter| {
        while !game.vm.is_idle() {
            game.vm.tick(TICK).unwrap();
        }
        game.get::<i32>(counter, "Result")
    };
    let mut game = Game::new(&PROGRAM, Options::default().actor_fuel(53).stress_collector());
    let mut unmetered = Game::new(&PROGRAM, Options::default());
    let mut counter = game.spawn("Counter");
    let mut ticks = 0;
    while !game.vm.is_idle() {
        game.vm.tick(TICK).unwrap();
        ticks += 1;
        let save = game.vm.save().unwrap();
        counter = game.vm.load(&save).unwrap().kept()[0];
        let restored = unmetered.vm.load(&save).unwrap();
        assert_eq!((restored.fit(), finish(&mut unmetered, restored.kept()[0])), (Fit::Exact, COUNTED), "tick {ticks}");
    }
    assert!(ticks > 50);
    assert_eq!(finish(&mut game, counter), COUNTED);
}

fn dimming(options: Options) -> (Game, Object) {
    let mut game = Game::new(&PROGRAM, options);
    let [lamp, other] = [(); 2].map(|()| game.spawn("Lamp"));
    game.vm.enter(|context| context.set(lamp, "Other", other)).unwrap();
    (game, lamp)
}

#[test]
fn a_warning_names_its_object_even_in_an_inlined_call() {
    for engine in [Engine::Interpreter, Engine::Jit] {
        let (mut game, lamp) = dimming(Options::default().engine(engine));
        game.vm.tick(TICK).unwrap();
        let warning = &game.warnings()[0];
        assert_eq!(warning.object(), Some("Lamp_1"));
        assert!(is_owed_to(&mut game, warning, lamp));
    }
}

#[test]
fn repeated_warnings_are_merged() {
    let counts = |options| {
        let (mut game, _) = dimming(options);
        (0..123).try_for_each(|_| game.vm.tick(TICK)).unwrap();
        game.vm.flush_warnings().unwrap();
        Vec::from_iter(game.warnings().iter().map(ScriptError::count))
    };
    assert_eq!(counts(Options::default()), [1, 1, 1, 1, 1, 10, 100, 123]);
    assert_eq!(counts(Options::default().every_warning()), [1; 123]);

    let mut vm = Vm::new(&PROGRAM, Options::default().sink(|_| Err(ScriptError::new("refused")))).unwrap();
    assert!((0..20).all(|_| vm.enter(|context| context.warn("again")).is_err()));
}
