//! A host's side of saves: hooks, handles, hot reload, and saves from strangers.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::time::Duration;
use usc_runtime::*;
use usc_tests::Folder;

const TICK: Duration = Duration::from_millis(20);
const HEADER_BYTES: usize = 16;

const HERO: &str = "var int Health;
    native function int Count(int Amount);
    native final latent function int WaitTicks(int Ticks);
    auto state Going { Begin: Health = 1 + WaitTicks(3); }";

struct Counter(i32);

fn registry() -> Registry {
    let mut registry = usc_stdlib::registry();
    registry.backing(|| Counter(0)).method("Hero.Count", |counter: &mut Counter, amount: i32| {
        counter.0 += amount;
        counter.0
    });
    registry.function("Hero.WaitTicks", |context: &mut Context, ticks: i32| {
        let waited = if let Some([Scalar::Int(waited)]) = context.waiting() { *waited } else { 0 };
        if waited < ticks { Latent::next_tick([Scalar::Int(waited + 1)]) } else { Latent::done(10 * waited) }
    });
    registry
}

fn with_hook() -> Registry {
    let mut registry = registry();
    let load = |bytes: &[u8]| bytes.try_into().map(i32::from_le_bytes).map_err(|_| ScriptError::new("bad length"));
    registry.saved("Counter", |it: &Counter| Ok(it.0.to_le_bytes().to_vec()), move |bytes| load(bytes).map(Counter));
    registry
}

fn built(folder: &Folder, path: &str, registry: &Registry) -> Program {
    let outcome = folder.usc_with(registry.into(), &format!("build {path} -o @/game.usp --allow warnings"));
    assert_eq!(outcome.err, "");
    Program::load(Package::from_bytes(&folder.read("game.usp")).unwrap(), registry).unwrap()
}

fn program(registry: &Registry, members: &str) -> Program {
    built(&Folder::with(&[("Game/Hero.uc", &format!("class Hero extends Actor; {members}"))]), "@/Game", registry)
}

fn spawn(vm: &mut Vm) -> Object {
    vm.enter(|context| usc_stdlib::spawn(context, context.find_class("Hero")).and_then(|it| context.keep(it))).unwrap()
}

fn count(vm: &mut Vm, hero: Object, amount: i32) -> Result<i32, ScriptError> {
    vm.enter(|context| context.call(hero, "Count", (amount,)))
}

/// How many ticks it takes, and the hero's health then.
fn finish(vm: &mut Vm, hero: Object) -> (usize, i32) {
    let ticks = std::iter::from_fn(|| (!vm.is_idle()).then(|| vm.tick(TICK).unwrap())).count();
    (ticks, vm.enter(|context| context.get(hero, "Health")).unwrap())
}

#[test]
fn host_values_kept_objects_and_a_waiting_native_come_back_in_another_vm() {
    let program = program(&with_hook(), HERO);
    let mut vm = Vm::new(&program, Options::default().state(Counter(7))).unwrap();
    let [dropped, first] = [(); 2].map(|()| spawn(&mut vm));
    vm.release(dropped).unwrap();
    let second = spawn(&mut vm);
    assert_eq!((count(&mut vm, first, 1), count(&mut vm, second, 2)), (Ok(1), Ok(2)));
    for _ in 0..2 {
        vm.tick(TICK).unwrap();
    }
    let save = vm.save_with(b"chapter 1").unwrap();

    let mut other = Vm::new(&program, Options::default()).unwrap();
    let stale = spawn(&mut other);
    let restored = other.load(&save).unwrap();
    assert_eq!((restored.fit(), restored.remarks(), restored.note()), (Fit::Exact, &[][..], &b"chapter 1"[..]));
    assert_eq!(other.save_with(b"chapter 1").unwrap(), save);
    assert_eq!(Vec::from_iter(restored.kept().iter().map(|&hero| count(&mut other, hero, 10).unwrap())), [11, 12]);
    assert_eq!(other.enter(|context| Ok(context.state::<Counter>()?.0)), Ok(7));
    assert!(count(&mut other, stale, 0).is_err());
    assert_eq!(finish(&mut other, restored.kept()[0]), (2, 31));
}

#[test]
fn a_host_value_with_no_hook_fails_the_save_by_name_but_survives_a_reload() {
    let mut vm = Vm::new(&program(&registry(), HERO), Options::default().state(Counter(7))).unwrap();
    let hero = spawn(&mut vm);
    vm.tick(TICK).unwrap();
    assert!(vm.save().is_ok());
    count(&mut vm, hero, 5).unwrap();
    assert_eq!(vm.save().unwrap_err().message(), "Hero_0 cannot be saved: the host's value behind it has no save hook");

    let unfit = program(&registry(), &HERO.replace("Going", "Gone"));
    assert_eq!(vm.reload(&unfit).unwrap_err().to_string(), "the state Hero.Going is gone, and its code was running");
    let restored = vm.reload(&program(&registry(), &HERO.replace("1 +", "2 +"))).unwrap();
    assert_eq!((restored.fit(), count(&mut vm, hero, 1)), (Fit::Relocated, Ok(6)));
    assert_eq!(vm.enter(|context| Ok(context.state::<Counter>()?.0)), Ok(7));
    assert_eq!(finish(&mut vm, hero), (3, 32));
}

#[test]
fn a_refused_save_leaves_the_game_as_it_was() {
    let mut saving = Vm::new(&program(&with_hook(), HERO), Options::default()).unwrap();
    let hero = spawn(&mut saving);
    count(&mut saving, hero, 1).unwrap();
    let save = saving.save().unwrap();

    let mut vm = Vm::new(&program(&registry(), HERO), Options::default().state(Counter(7))).unwrap();
    let hero = spawn(&mut vm);
    vm.tick(TICK).unwrap();
    let before = vm.save().unwrap();
    let mut refusal = |bytes: &[u8]| vm.load(bytes).unwrap_err().to_string();
    assert_eq!(refusal(&save), "the host's Counter in Hero cannot be loaded: this host has no hook for it");
    let changed =
        |at: usize| Vec::from_iter(before.iter().enumerate().map(|(index, &byte)| byte ^ u8::from(index == at)));
    assert_eq!(refusal(&changed(4)), "the save has format version 3, and this build reads versions 1 to 2");
    assert_eq!(refusal(&changed(40)), "the save is damaged: its checksum does not match");
    for length in 0..before.len() {
        refusal(&before[..length]);
        refusal(&resealed(&before[..length.max(HEADER_BYTES)]));
    }
    assert_eq!(vm.save().unwrap(), before);
    assert_eq!(vm.enter(|context| Ok(context.state::<Counter>()?.0)), Ok(7));
    assert_eq!(finish(&mut vm, hero), (3, 31));
}

#[test]
fn a_load_keeps_to_the_memory_limit() {
    let program = program(&registry(), "var array<int> Big; event PostBeginPlay() { Big.Length = 1000000; }");
    let mut vm = Vm::new(&program, Options::default()).unwrap();
    spawn(&mut vm);
    let refusal = Vm::new(&program, Options::default().memory(1 << 20)).unwrap().load(&vm.save().unwrap());
    assert!(refusal.unwrap_err().to_string().starts_with("out of memory"));
}

fn resealed(save: &[u8]) -> Vec<u8> {
    let contents = &save[HEADER_BYTES..];
    [&save[..8], &(contents.len() as u32).to_le_bytes(), &crc32fast::hash(contents).to_le_bytes(), contents].concat()
}

/// The changes go past the checksum, so that they reach the reader, and what loads then runs and is saved again.
#[test]
fn changed_saves_are_refused_or_run_safely() {
    let cases = std::env::var("PROPTEST_CASES").map_or(600, |cases| cases.parse().unwrap());
    for path in ["waiting_statements", "state_edges", "timers_and_owners"] {
        let program = built(&Folder::with(&[]), &format!("scripts/world/{path}"), &usc_stdlib::registry());
        let limited = || Vm::new(&program, Options::default().fuel(20_000).memory(1 << 20).stress_collector()).unwrap();
        let mut vm = limited();
        let main = vm.enter(|context| {
            let demo = context.new_object(context.find_class("Demo"), Object::NONE, Object::NONE)?;
            context.call(demo, "Main", (String::new(),))
        });
        assert_eq!(main, Ok(0));
        let saves = Vec::from_iter((0..16).map(|_| vm.tick(TICK).and_then(|()| vm.save()).unwrap()));
        let loaded = std::cell::Cell::new(0);
        let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let outcome =
            TestRunner::new(config).run(&any::<(Index, Index, Index, bool)>(), |(save, to, from, is_late)| {
                let mut bytes = save.get(&saves).clone();
                let start = if is_late { bytes.len() * 4 / 5 } else { HEADER_BYTES };
                *to.get_mut(&mut bytes[start..]) = *from.get(&bytes[start..]);
                let mut vm = limited();
                if vm.load(&resealed(&bytes)).is_ok() {
                    loaded.set(loaded.get() + 1);
                    for _ in 0..8 {
                        _ = vm.tick(TICK);
                    }
                    prop_assert!(vm.save().is_ok());
                }
                Ok(())
            });
        outcome.unwrap();
        assert!((cases / 10..cases).contains(&loaded.get()), "{path}: {} loaded", loaded.get());
    }
}
