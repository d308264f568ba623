//! What each engine compiles, and that its machine code runs. Scripts give the same results either way, so no other
//! test would notice a JIT that quietly does nothing.

use std::hint::black_box;
use std::time::Duration;
use usc_runtime::inspect::{JitReport, jit_report};
use usc_runtime::{Cause, Engine, Message, Object, Options, Package, Program, Vector, Vm};
use usc_tests::Folder;

/// Each function is too large or too recursive to be inlined.
const MEMBERS: &str = "
    function int Fib(int N) { return N < 2 ? N : Fib(N - 1) + Fib(N - 2); }
    function int Sum(int N) { local int I, Total; for (I = 1; I <= N; I++) Total += I; return Total; }
    function int Ratio(int N) { return 100 / N; }";

struct Game {
    vm: Vm,
    demo: Object,
}

impl Game {
    fn new(members: &str, engine: Engine) -> Game {
        Game::with(
            &[("Game/Demo.uc", &format!("class Demo extends Object; {members}"))],
            Options::default().engine(engine),
        )
    }

    fn with(files: &[(&str, &str)], options: Options) -> Game {
        let folder = Folder::with(files);
        folder.output("build @/Game -o @/game.usp");
        let package = Package::from_bytes(&folder.read("game.usp")).unwrap();
        let mut registry = usc_stdlib::registry();
        registry.function("Demo.HostStackUsed", || -> i32 {
            let marker = 0u8;
            -(std::ptr::from_ref(black_box(&marker)).addr() as i32)
        });
        let mut vm = Vm::new(&Program::load(package, &registry).unwrap(), options).unwrap();
        let demo = vm.enter(|context| {
            let demo = context.new_object(context.find_class("Demo"), Object::NONE, Object::NONE)?;
            context.keep(demo)
        });
        Game { vm, demo: demo.unwrap() }
    }

    fn call(&mut self, function: &str, argument: i32) -> i32 {
        self.vm.enter(|context| context.call(self.demo, function, (argument,))).unwrap()
    }

    /// The report must list just these compilations, and no refusal.
    #[track_caller]
    fn expect(&self, compiled: &[&str], entered: u64, exits: u64) {
        let compiled = compiled.iter().map(|&function| function.to_owned()).collect();
        assert_eq!(jit_report(&self.vm), JitReport { compiled, refused: Vec::new(), entered, exits });
    }
}

#[test]
fn the_interpreter_makes_no_machine_code() {
    let mut game = Game::new(MEMBERS, Engine::Interpreter);
    assert_eq!(game.call("Fib", 20), 6765);
    assert_eq!(game.call("Sum", 10_000), 50_005_000);
    game.expect(&[], 0, 0);
}

#[test]
fn jit_compiles_at_the_first_call_and_stays_in_machine_code() {
    let mut game = Game::new(MEMBERS, Engine::Jit);
    assert_eq!(game.call("Sum", 3), 6);
    game.expect(&["Demo.Sum"], 1, 0);
    assert_eq!(game.call("Fib", 20), 6765);
    game.expect(&["Demo.Sum", "Demo.Fib"], 2, 0);
    assert_eq!(game.call("Sum", 4), 10);
    game.expect(&["Demo.Sum", "Demo.Fib"], 3, 0);
}

#[test]
fn auto_compiles_a_loop_once_it_is_hot() {
    let mut game = Game::new(MEMBERS, Engine::Auto);
    assert_eq!(game.call("Sum", 100), 5050);
    assert_eq!(game.call("Fib", 5), 5);
    game.expect(&[], 0, 0);
    assert_eq!(game.call("Sum", 10_000), 50_005_000);
    game.expect(&["Demo.Sum"], 1, 0);
}

#[test]
fn auto_compiles_a_function_that_is_called_often() {
    let mut game = Game::new(MEMBERS, Engine::Auto);
    assert_eq!(game.call("Fib", 20), 6765);
    let warm = jit_report(&game.vm).entered;
    assert_eq!(game.call("Fib", 20), 6765);
    game.expect(&["Demo.Fib"], warm + 1, 0);
}

#[test]
fn a_fault_exits_to_the_interpreter() {
    let mut game = Game::new(MEMBERS, Engine::Jit);
    assert_eq!(game.call("Ratio", 5), 20);
    game.expect(&["Demo.Ratio"], 1, 0);
    assert_eq!(game.call("Ratio", 0), 0);
    game.expect(&["Demo.Ratio"], 2, 1);
}

#[test]
fn a_function_that_is_refused_is_interpreted_and_not_tried_again() {
    let members = format!("function int Long(int N) {{ {} return N; }}", "N += 2; ".repeat(6000));
    let mut game = Game::new(&members, Engine::Jit);
    assert_eq!(game.call("Long", 1), 12_001);
    assert_eq!(game.call("Long", 2), 12_002);
    let refused = vec!["Demo.Long: it has more than 6000 instructions".to_owned()];
    assert_eq!(jit_report(&game.vm), JitReport { refused, ..JitReport::default() });
}

/// The first call compiles, by way of the interpreter. The later ones go straight to the machine code.
#[test]
fn the_host_gets_each_kind_of_result_and_each_fault_from_machine_code() {
    let members = "
        var int Total;
        function Add(int N) { Total += N; }
        function int Step(out int N) { return ++N + Total; }
        function Object Me(bool bIs) { return bIs ? self : None; }
        function string Twice(string S) { return S $ S; }
        function Vector Up(float Z) { return vect(0,0,1) * Z; }
        function int Ratio(int N) { return 100 / N + 1; }
        function Check(int N) { assert(N > 0); }";
    let Game { mut vm, demo } = Game::new(members, Engine::Jit);
    for round in 1..=3 {
        vm.enter(|context| {
            context.call::<(), _>(demo, "Add", (10,))?;
            assert_eq!(context.call::<i32, _>(demo, "Step", (round,))?, 11 * round + 1);
            let me = context.call(demo, "Me", (true,))?;
            assert!(context.same(me, demo)?);
            assert!(context.call::<Object, _>(demo, "Me", (false,))?.is_none());
            assert_eq!(context.call::<String, _>(demo, "Twice", (round.to_string(),))?, format!("{round}{round}"));
            assert_eq!(context.call::<Vector, _>(demo, "Up", (round as f32,))?.z, round as f32);
            assert_eq!(context.call::<i32, _>(demo, "Ratio", (0,))?, 1);
            assert_eq!(context.call::<(), _>(demo, "Check", (0,)).unwrap_err().cause(), Cause::AssertionFailed);
            Ok(())
        })
        .unwrap();
    }
    assert_eq!(jit_report(&vm).entered, 3 * 8);
}

const SHAPES: [(&str, &str); 4] = [
    ("Game/Shape.uc", "class Shape extends Object; function int Area(int N) { return 1; }"),
    ("Game/Square.uc", "class Square extends Shape; function int Area(int N) { return N * N; }"),
    ("Game/Hole.uc", "class Hole extends Shape; function int Area(int N) { return 100 / (N - 5000); }"),
    (
        "Game/Demo.uc",
        "class Demo extends Object;
        function int Add(Shape S, int N) { local int I, Total; for (I = 0; I < N; I++) Total += S.Area(I % 7); return Total; }
        function int Squares(int N) { return Add(new class'Square', N); }
        function int Plain(int N) { return Add(new class'Shape', N); }
        function int Ask(Shape S, int N) { return S.Area(N) + 1; }
        function int Holes(int N) { return Ask(new class'Hole', N); }",
    ),
];

#[test]
fn a_virtual_call_is_inlined_behind_a_guard_that_other_classes_pass_by() {
    let mut game = Game::with(&SHAPES, Options::default());
    assert_eq!(game.call("Squares", 70_000), 10_000 * 91);
    assert!(jit_report(&game.vm).compiled.contains(&"Demo.Add".to_owned()));
    assert_eq!(game.call("Plain", 70_000), 70_000);
    assert_eq!(game.call("Squares", 7), 91);
}

#[test]
fn a_fault_in_an_inlined_callee_has_the_whole_stack() {
    let (sender, warnings) = std::sync::mpsc::channel();
    let options = Options::default().engine(Engine::Jit).sink(move |message| {
        if let Message::Warning(warning) = message {
            sender.send(warning.to_string()).unwrap();
        }
        Ok(())
    });
    let mut game = Game::with(&SHAPES, options);
    assert_eq!(game.call("Holes", 5010), 11);
    game.expect(&["Demo.Holes"], 1, 0);
    assert_eq!(game.call("Holes", 5000), 1);
    let warning = warnings.try_recv().unwrap();
    let places = ["Hole.Area", "Demo.Ask", "Demo.Holes"].map(|function| warning.find(function).expect(&warning));
    assert!(places.is_sorted(), "{warning}");
}

#[test]
fn a_large_callee_is_not_called_while_it_returns_early() {
    let members = format!(
        "function int Large(int N) {{ if (N < 10) return 0; {} return N; }}
        function int Caller(int N) {{ return Large(N) + 1; }}",
        "N += 2; ".repeat(100)
    );
    let mut game = Game::new(&members, Engine::Jit);
    assert_eq!(game.call("Caller", 9), 1);
    game.expect(&["Demo.Caller"], 1, 0);
    assert_eq!(game.call("Caller", 10), 211);
    game.expect(&["Demo.Caller", "Demo.Large"], 2, 0);
}

/// So many faults have the caller compiled again.
#[test]
fn a_fault_before_an_early_return_warns_once_in_each_call() {
    let demo = format!(
        "class Demo extends Object; var int Level; var Demo Nobody;
        function int Large(int N) {{ if (Nobody.Level > N) return 0; {} return N; }}
        function int Caller(int N) {{ return Large(N) + 1; }}",
        "N += 2; ".repeat(100)
    );
    let (sender, warnings) = std::sync::mpsc::channel();
    let options = Options::default().engine(Engine::Jit).every_warning().sink(move |message| {
        sender.send(matches!(message, Message::Warning(_))).unwrap();
        Ok(())
    });
    let mut game = Game::with(&[("Game/Demo.uc", &demo)], options);
    for _ in 0..300 {
        assert_eq!(game.call("Caller", 1), 202);
        assert_eq!(Vec::from_iter(warnings.try_iter()), [true]);
    }
    assert!(jit_report(&game.vm).compiled.iter().filter(|&it| it == "Demo.Caller").count() > 1);
}

#[test]
fn state_code_becomes_machine_code() {
    let clock = "class Clock extends Actor; var int Total;
        auto state Counting { Begin: while (true) { Total += Total % 3 + Total % 5 + 1; Sleep(0); } }";
    let demo = "class Demo extends Commandlet; var Clock C;
        function int Start(int N) { C = Spawn(class'Clock'); return 0; }
        function int Total(int N) { return C.Total; }";
    let mut game = Game::with(&[("Game/Clock.uc", clock), ("Game/Demo.uc", demo)], Options::default());
    game.call("Start", 0);
    let mut total = 0;
    for _ in 0..5000 {
        game.vm.tick(Duration::from_millis(10)).unwrap();
        total += total % 3 + total % 5 + 1;
    }
    assert_eq!(game.call("Total", 0), total);
    let report = jit_report(&game.vm);
    assert!(report.compiled.contains(&"Clock.Counting".to_owned()) && report.entered > 2000, "{report:?}");
}

#[test]
fn the_interpreter_goes_on_until_the_background_has_compiled() {
    let demo = format!("class Demo extends Object; {MEMBERS}");
    let mut game =
        Game::with(&[("Game/Demo.uc", &demo)], Options::default().engine(Engine::Jit).compile_in_background());
    assert_eq!(game.call("Ratio", 5), 20);
    assert_eq!(jit_report(&game.vm).entered, 0);
    while jit_report(&game.vm).compiled.is_empty() {
        assert_eq!(game.call("Ratio", 4), 25);
        assert_eq!(jit_report(&game.vm).refused, [""; 0]);
    }
    let entered = jit_report(&game.vm).entered;
    assert_eq!(game.call("Ratio", 2), 50);
    game.expect(&["Demo.Ratio"], entered + 1, 0);
    // It is dropped with work under way.
    assert_eq!(game.call("Fib", 10), 55);
}

/// A handler whose last call is no jump would leave a frame there for each instruction.
#[test]
fn the_hosts_stack_stays_small_in_a_long_function() {
    let statements = "N += Len(S $ N); F = F * 0.5 + Sin(N); V = Normal(V + vect(1,2,3) * F); List[List.Length] = N;
        Count += default.Count + class'Demo'.default.Count + Class.default.Count; Other = new class'Demo';
        Other.Count += N / (Count + 1); List.Length = 1; S = Mid(S $ \"ab\", 1, 2); Names.AddItem(S);";
    let members = format!(
        "var int Count; var array<int> List; var array<string> Names; var Demo Other; var float F; var Vector V;
        native final function int HostStackUsed();
        function int Long(int N) {{ local int Before; local string S;
            Before = HostStackUsed(); {} return HostStackUsed() - Before; }}",
        statements.repeat(200)
    );
    assert!(Game::new(&members, Engine::Interpreter).call("Long", 1) < 16 << 10);
}
