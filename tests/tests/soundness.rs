//! A host that does its worst in safe Rust breaks no memory.

use crate::game::{TICK, program_of};
use crate::hosting::{result_of, start};
use std::panic::{AssertUnwindSafe, catch_unwind};
use usc_runtime::*;

/// The panic passes through a run of the interpreter, and is caught in the native that started that run.
#[test]
fn a_vm_goes_on_after_its_sink_panics_in_a_nested_call() {
    let mut registry = usc_stdlib::registry();
    registry.function("Demo.Nest", |context: &mut Context| {
        let this = context.this();
        context.call::<(), _>(this, "Inner", (String::new(),))
    });
    let members = "native function Nest();
        singular function Inner(out string Text) { local Demo Nobody; Text = \"a\" $ Rand(1); Nobody.Nest(); }
        function string Outer() { Nest(); return \"\"; }
        function string Later() { local int I; local string S; for (I = 0; I < 9; I++) S = S $ I; return S; }";
    for engine in [Engine::Interpreter, Engine::Jit] {
        let options = Options::default().engine(engine).stress_collector().sink(|_| panic!("no warnings"));
        let mut running = start(&registry, members, options);
        // The second time shows that `Inner` no longer counts as running.
        for _ in 0..2 {
            let error = result_of(&mut running, "Outer").unwrap_err();
            assert_eq!(error.message(), "a native panicked: no warnings");
            assert_eq!(Vec::from_iter(error.stack().iter().map(|it| &it.function)), ["Demo.Nest", "Demo.Outer"]);
        }
        assert_eq!(running.0.enter(|context| Ok(context.stack())).unwrap(), []);
        assert_eq!(result_of(&mut running, "Later").unwrap(), "012345678");
    }
}

#[test]
fn an_actor_gets_its_next_turn_after_the_sink_panics_in_one() {
    let bell = "class Bell extends Actor; var int Rings; var Bell Nobody;
        event PostBeginPlay() { SetTimer(0.02, true); }
        event Timer() { if (++Rings == 1) Nobody.Rings = 0; }";
    let program = program_of(&usc_stdlib::registry(), &[("Game.Bell", bell)]);
    let mut vm = Vm::new(&program, Options::default().sink(|_| panic!("no warnings"))).unwrap();
    let bell = vm.enter(|it| usc_stdlib::spawn(it, it.find_class("Bell")).and_then(|bell| it.keep(bell))).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| vm.tick(TICK))).is_err());
    vm.tick(TICK).unwrap();
    assert_eq!(vm.enter(|context| context.get::<i32>(bell, "Rings")).unwrap(), 2);
}

#[test]
fn a_timer_that_is_set_before_the_sink_panics_keeps_the_world_busy() {
    let bell = "class Bell extends Actor; var int Rings; var Bell Nobody;
        event Tick(float Seconds) { SetTimer(1); Nobody.Rings = 0; }";
    let program = program_of(&usc_stdlib::registry(), &[("Game.Bell", bell)]);
    let mut vm = Vm::new(&program, Options::default().sink(|_| panic!("no warnings"))).unwrap();
    vm.enter(|it| usc_stdlib::spawn(it, it.find_class("Bell"))).unwrap();
    assert!(vm.is_idle());
    assert!(catch_unwind(AssertUnwindSafe(|| vm.tick(TICK))).is_err());
    assert!(!vm.is_idle());
}

/// The elements of an array that is read may lie in a buffer that other arrays share.
#[test]
fn a_value_that_is_being_read_cannot_be_written() {
    #[derive(Default)]
    struct Meddler;

    impl ScriptValue for Meddler {
        const PATTERN: Pattern = i32::PATTERN;

        fn read(slot: Slot) -> Meddler {
            7.write(slot).unwrap();
            Meddler
        }

        fn write(&self, _: Slot) -> Result<(), ScriptError> {
            Ok(())
        }
    }

    let mut registry = usc_stdlib::registry();
    registry.function("Demo.Look", |_: Vec<Meddler>| ());
    let members = "var array<int> Numbers; native function Look(array<int> Copy);
        function string Show() { Numbers[0] = 1; Look(Numbers); return \"\"; }";
    let mut running = start(&registry, members, Options::default());
    let error = result_of(&mut running, "Show").unwrap_err();
    assert_eq!(error.message(), "a native panicked: a `ScriptValue` does not keep to its own pattern");
    let (vm, demo) = &mut running;
    assert_eq!(vm.enter(|context| context.get::<Vec<i32>>(*demo, "Numbers")).unwrap(), [1]);
}

#[test]
fn a_lent_string_outlasts_the_variable_that_it_came_from() {
    let mut registry = usc_stdlib::registry();
    registry.function("Demo.Hold", |context: &mut Context, by_value: &str, by_reference: &str| {
        let this = context.this();
        context.call::<(), _>(this, "Churn", ())?;
        Ok(format!("{by_value} {by_reference}"))
    });
    let members = "var string One, Other; native function string Hold(string A, const out string B);
        function Churn() { local int I; for (I = 0; I < 999; I++) { One = \"x\" $ I; Other = \"y\" $ I; } }
        function string Show() { One = \"a\" $ Rand(1); Other = \"b\" $ Rand(1); return Hold(One, Other); }";
    let mut running = start(&registry, members, Options::default().stress_collector());
    assert_eq!(result_of(&mut running, "Show").unwrap(), "a0 b0");
}
