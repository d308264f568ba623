//! What each engine compiles, and that its machine code runs. Scripts give the same results either way, so no other
//! test would notice a JIT that quietly does nothing.

use usc_runtime::inspect::{JitReport, jit_report};
use usc_runtime::{Cause, Engine, Object, Options, Package, Program, Vector, Vm};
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
        let folder = Folder::with(&[("Game/Demo.uc", &format!("class Demo extends Object; {members}"))]);
        folder.output("build @/Game -o @/game.usp");
        let package = Package::from_bytes(&folder.read("game.usp")).unwrap();
        let program = Program::load(package, &usc_stdlib::registry()).unwrap();
        let mut vm = Vm::new(&program, Options::default().engine(engine).sink(|_| Ok(()))).unwrap();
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
