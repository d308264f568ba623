//! A host's side: constant kinds and natives of its own, and driving a VM.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use usc_compiler::{Role, Source, compile};
use usc_runtime::*;

fn package_of(registry: &Registry, members: &str) -> Result<Package, String> {
    let library = usc_stdlib::SOURCES.iter().filter(|it| it.dialects.contains(&"ue3"));
    let library = library.map(|it| Source::new(it.package, it.path, it.text).with_role(Role::BuiltIn));
    let source = Source::new("Game", "Demo.uc", &format!("class Demo extends Object; {members}"));
    let mut options = usc_compiler::Options::default();
    options.constants = registry.constants().clone();
    let compilation = compile(library.chain([source]).collect(), &options);
    compilation.package.ok_or_else(|| compilation.diagnostics[0].to_string())
}

pub fn start(registry: &Registry, members: &str, options: Options) -> (Vm, Object) {
    let program = Program::load(package_of(registry, members).unwrap(), registry).unwrap();
    let mut vm = Vm::new(&program, options).unwrap();
    let demo = vm.enter(|context| {
        let demo = context.new_object(context.find_class("Demo"), Object::NONE, Object::NONE)?;
        context.keep(demo)
    });
    (vm, demo.unwrap())
}

pub fn result_of((vm, demo): &mut (Vm, Object), function: &str) -> Result<String, ScriptError> {
    vm.enter(|context| context.call(*demo, function, ()))
}

fn hex_kind() -> ConstantKind {
    let channels = [("R", ScalarType::Byte), ("G", ScalarType::Byte), ("B", ScalarType::Byte)];
    ConstantKind::new("hex", 0xC0, "Color", &[("Digits", ScalarType::String)]).with_parse_step(
        &channels,
        |components| {
            let [Scalar::String(text)] = components else { unreachable!() };
            let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
            let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).ok_or("expected \"#rrggbb\"")?;
            Ok(value.to_be_bytes()[1..].iter().copied().map(Scalar::Byte).collect())
        },
    )
}

fn registry_with(kind: ConstantKind) -> Registry {
    let mut registry = usc_stdlib::registry();
    registry.constants_mut().register(kind).unwrap();
    registry
}

const ORANGE: &str = "function string Show() { local Color C; C = hex(\"#ff8000\"); return C.R @ C.G @ C.B @ C.A; }";

#[test]
fn a_parse_step_makes_the_payload_or_refuses() {
    let registry = registry_with(hex_kind());
    assert!(
        package_of(&registry, ORANGE).unwrap().to_bytes().windows(4).any(|bytes| bytes == [0xC0, 0xFF, 0x80, 0x00])
    );
    assert_eq!(result_of(&mut start(&registry, ORANGE, Options::default()), "Show").unwrap(), "255 128 0 0");
    assert!(package_of(&registry, &ORANGE.replace("8000", "80")).unwrap_err().contains("expected \"#rrggbb\""));
}

#[test]
fn a_host_without_the_kind_refuses_the_package_by_name() {
    let package = package_of(&registry_with(hex_kind()), ORANGE).unwrap();
    let refusal = |registry| Program::load(package.clone(), &registry).unwrap_err().to_string();
    assert_eq!(
        refusal(usc_stdlib::registry()),
        "the package uses the constant kind `hex`, which this host does not have"
    );
    assert_eq!(
        refusal(registry_with(ConstantKind::new("hex", 0xC0, "Color", &[("R", ScalarType::Byte)]))),
        "the package's constant kind `hex` has the layout (byte R, byte G, byte B), but this host's has (byte R)"
    );
}

#[test]
fn a_handler_runs_once_at_load_and_must_give_the_type() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = calls.clone();
    let stars = ConstantKind::new("stars", 0xC1, "string", &[("Count", ScalarType::Byte)]);
    let registry = registry_with(stars.clone().with_handler(move |payload| {
        counter.fetch_add(1, Relaxed);
        let [Scalar::Byte(count)] = payload else { unreachable!() };
        Value::Scalar(Scalar::String("*".repeat((*count).into())))
    }));
    let members = "function string Show() { return stars(2) @ stars(2); }";
    let mut running = start(&registry, members, Options::default());
    assert_eq!([(); 2].map(|()| result_of(&mut running, "Show").unwrap()), ["** **", "** **"]);
    assert_eq!(calls.load(Relaxed), 1);

    let wrong = registry_with(stars.with_handler(|_| Value::Scalar(Scalar::Int(1))));
    assert!(
        Program::load(package_of(&wrong, members).unwrap(), &wrong).unwrap_err().to_string().contains("is no string")
    );
}

#[test]
fn a_taken_keyword_or_opcode_names_both_owners_and_a_free_opcode() {
    let refusal = |keyword, opcode| {
        let kind = ConstantKind::new(keyword, opcode, "int", &[("Value", ScalarType::Int)]);
        registry_with(hex_kind()).constants_mut().register(kind).unwrap_err().to_string()
    };
    assert_eq!(
        refusal("dice", 0x2B),
        "cannot add the constant kind `dice`: opcode 0x2B belongs to `vec2D`; opcode 0xC1 is free"
    );
    assert!(refusal("dice", 0x05).contains("belongs to the instruction `Let`"));
    assert!(refusal("dice", 0xBF).contains("belongs to the instruction set"));
    assert!(refusal("VECT", 0xC1).contains("the keyword belongs to `vect`, opcode 0x23"));
    assert!(refusal("2d", 0xC1).contains("must be an identifier"));
}

#[test]
fn a_struct_binds_by_its_members_names() {
    #[derive(Default, usc_derive::ScriptValue)]
    struct Span {
        low: i32,
        #[script(name = "Label")]
        text: String,
    }
    let mut registry = usc_stdlib::registry();
    registry.function("Demo.Widen", |span: &mut Span, by: Option<i32>| {
        span.low -= by.unwrap_or(1);
        vec![span.text.clone(), span.text.to_uppercase()]
    });
    let members = "struct S { var string Label; var int Low; }; var array<S> All;
        native function array<string> Widen(out S Span, optional int By);
        function string Show() { All[1].Label = \"a\"; Widen(All[1]); return Widen(All[1], 5)[1] @ All[1].Low; }";
    assert_eq!(
        result_of(&mut start(&registry, members, Options::default().stress_collector()), "Show").unwrap(),
        "A -6"
    );
}

#[test]
fn a_vm_works_on_after_each_kind_of_error() {
    let mut registry = usc_stdlib::registry();
    registry.function("Demo.Explode", || -> i32 { panic!("boom") });
    registry.function("Demo.Stranger", |context: &mut Context| context.this());
    let members = "native function int Explode(); native function Actor Stranger(); var array<int> Hoard;
        function string Panics() { return string(Explode()); }
        function string Mistypes() { return string(Stranger()); }
        function string Recurses() { return Recurses(); }
        function string Hoards() { Hoard.Length = 1 << 24; return \"\"; }
        singular function string Asserts() { Assert(false); return \"\"; }
        singular function string Works() { return \"fine\"; }";
    let mut running = start(&registry, members, Options::default().memory(1 << 20).call_depth(50));
    for (function, cause, message) in [
        ("Panics", Cause::Other, "a native panicked: boom"),
        ("Mistypes", Cause::Other, "the host gave Demo_0, which is no Actor"),
        ("Recurses", Cause::TooDeep, "runaway recursion: more than 50 nested calls"),
        ("Hoards", Cause::OutOfMemory, "out of memory: the heap is limited to 1048576 bytes"),
        ("Asserts", Cause::AssertionFailed, "assertion failed"),
    ] {
        let error = result_of(&mut running, function).unwrap_err();
        assert_eq!((error.cause(), error.message()), (cause, message));
        assert_eq!(result_of(&mut running, "Works").unwrap(), "fine");
    }
}

#[test]
fn an_object_cannot_be_used_after_it_is_let_go() {
    let (mut vm, demo) = start(&usc_stdlib::registry(), "var Demo Next; var int Count;", Options::default());
    let loose =
        vm.enter(|context| context.set(demo, "Next", demo).and_then(|()| context.get::<Object>(demo, "Next"))).unwrap();
    vm.release(demo).unwrap();
    for stale in [loose, demo] {
        let error = vm.enter(|context| context.get::<i32>(stale, "Count")).unwrap_err();
        assert_eq!(error.message(), "the host used an object that it no longer holds");
    }
}

#[test]
fn vms_on_several_threads_share_one_program() {
    let registry = usc_stdlib::registry();
    let members = "var int Count; static function Add(int N) { default.Count += N; `log(\"count \" $ default.Count); }";
    let program = Program::load(package_of(&registry, members).unwrap(), &registry).unwrap();
    let lines = Arc::new(Mutex::new(Vec::new()));
    let threads = [1, 2, 3].map(|amount| {
        let lines = lines.clone();
        let sink = move |message: Message| {
            let Message::Log { text, .. } = message else { panic!("{message:?}") };
            lines.lock().unwrap().push(text.to_owned());
            Ok(())
        };
        let mut vm = Vm::new(&program, Options::default().sink(sink)).unwrap();
        std::thread::spawn(move || {
            vm.enter(|context| {
                context.defaults(context.find_class("Demo")).and_then(|it| context.notify(it, "Add", (amount,)))
            })
        })
    });
    drop(program);
    for thread in threads {
        thread.join().unwrap().unwrap();
    }
    lines.lock().unwrap().sort();
    assert_eq!(*lines.lock().unwrap(), ["count 1", "count 2", "count 3"]);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, usc_derive::ScriptValue)]
enum Mood {
    #[default]
    Calm,
    Wild,
}

#[test]
fn loading_lists_every_mismatch_with_both_signatures() {
    let mut registry = usc_stdlib::registry();
    registry
        .function("Demo.Heal(Amount)", |amount: f32| amount)
        .function("Demo.Swap(To, From)", |_: i32, _: i32| ())
        .function("Demo.Feel", |_: Mood| ())
        .function("Demo.Wait", || Latent::done(()))
        .function("Demo.Fine", |_: &mut Vec<Name>| ());
    let members = "enum EMood { MOOD_Calm, MOOD_Wild, MOOD_Sad };
        native static final function float Heal(int Amount); native function Swap(int From, int To); native function Feel(EMood M);
        native function Wait(); native function Fine(out array<name> Names); native function Gone(optional out Actor A);";
    let package = package_of(&registry, members).unwrap();
    assert_eq!(
        Program::load(package.clone(), &registry).unwrap_err().to_string(),
        "the scripts' natives do not match the host's:
  Demo.Heal
      declared: native static final function float Heal(int Amount);
    registered: native static final function float Heal(float Amount);
  Demo.Swap
      declared: native function Swap(int From, int To);
    registered: native static final function Swap(int To, int From);
  Demo.Feel
      declared: native function Feel(EMood M);
    registered: native static final function Feel(Mood A);
  Demo.Wait
      declared: native function Wait();
    registered: native final latent function Wait();
  Demo.Gone
      declared: native function Gone(optional out Actor A);
    registered: nothing"
    );
    let tolerant = Program::load(package, registry.tolerate_unregistered()).unwrap_err().to_string();
    assert!(tolerant.contains("Demo.Heal") && !tolerant.contains("Demo.Gone"), "{tolerant}");
}

#[test]
fn every_native_of_the_standard_library_is_registered() {
    // Hosts of the first release could compile an older library under the default dialect.
    let own = ["ue1", "ue2", "ue3", "unreal227", "usc"].map(|dialect| (dialect, dialect));
    for (library, dialect) in own.into_iter().chain([("ue1", "ue3"), ("ue2", "ue3")]) {
        let library = usc_stdlib::SOURCES.iter().filter(|it| it.dialects.contains(&library));
        let sources = library.map(|it| Source::new(it.package, it.path, it.text).with_role(Role::BuiltIn)).collect();
        let mut options = usc_compiler::Options::default();
        options.dialect = dialect.parse().unwrap();
        let package = compile(sources, &options).package.unwrap();
        Program::load(package, &usc_stdlib::registry()).unwrap();
    }
}

#[test]
fn the_written_declarations_bind_and_run() {
    #[derive(Default, usc_derive::ScriptValue)]
    struct Purse {
        gold_coins: i32,
        moods: Vec<Mood>,
    }
    let mut registry = usc_stdlib::registry();
    registry
        .declare::<Mood>("Demo")
        .declare::<Purse>("Demo")
        .state(|| 100)
        .operator("Demo.+", 20, |purse: Purse, coins: i32| Purse {
            gold_coins: purse.gold_coins + coins,
            moods: vec![Mood::Wild],
        })
        .function("Demo.!", |purse: Purse| purse.gold_coins == 0)
        .function("Demo.Tax(Demo Payer)", |context: &mut Context, payer: Object| {
            let owed: i32 = context.call(payer, "Owed", ())?;
            context.state::<i32>().map(|treasury| *treasury + owed)
        })
        .iterator("Demo.Upto(Last, N)", |cursor: &mut i32, last: i32, n: &mut i32| {
            *cursor += 1;
            *n = *cursor;
            *n <= last
        });
    let members = registry.declarations("demo")
        + "function int Owed() { return 5; }
        function string Show() { local Purse P; local int N; foreach Upto(3, N) P = P + N; return P.GoldCoins @ P.Moods[0] @ !P @ Tax(self); }";
    assert_eq!(result_of(&mut start(&registry, &members, Options::default()), "Show").unwrap(), "6 Wild False 105");
}

#[test]
fn an_enum_binds_by_its_values_names() {
    let mut registry = usc_stdlib::registry();
    registry.function("Demo.Other", |mood: Mood| if mood == Mood::Wild { Mood::Calm } else { Mood::Wild });
    let members = "enum EMood { MOOD_Wild, MOOD_Calm }; native function EMood Other(EMood M);
        function string Show() { return Other(MOOD_Wild) @ Other(MOOD_Calm); }";
    assert_eq!(result_of(&mut start(&registry, members, Options::default()), "Show").unwrap(), "MOOD_Calm MOOD_Wild");
}

#[test]
fn each_object_has_its_own_backing_which_is_dropped_with_it() {
    struct Tally(i32, #[expect(dead_code, reason = "it counts the live tallies")] Arc<()>);
    let live = Arc::new(());
    let token = live.clone();
    let mut registry = usc_stdlib::registry();
    registry.backing(move || Tally(0, token.clone())).method("Demo.Add", |tally: &mut Tally, amount: i32| {
        tally.0 += amount;
        tally.0
    });
    let members = "native function int Add(int Amount);
        function string Show() { local Demo Other; Other = new class'Demo'; Other.Add(7); Add(1); return Add(2) @ Other.Add(0); }
        function string Idle() { return string(Rand(1)); }";
    let mut running = start(&registry, members, Options::default().stress_collector());
    let before = Arc::strong_count(&live);
    assert_eq!(result_of(&mut running, "Show").unwrap(), "3 7");
    result_of(&mut running, "Idle").unwrap();
    assert_eq!(Arc::strong_count(&live), before + 1);
}

#[test]
fn a_host_handler_runs_at_each_evaluation() {
    let ticket = ConstantKind::new("ticket", 0xC0, "string", &[("Prefix", ScalarType::String)]).with_host_handler(
        |left: &mut u8, payload| {
            *left = left.checked_sub(1).ok_or("sold out")?;
            Ok(Scalar::String(format!("{}{left}", payload[0])).into())
        },
    );
    let members = "function string Show() { return ticket(\"a\") @ ticket(\"a\"); }";
    let mut running = start(&registry_with(ticket), members, Options::default().state(3u8).stress_collector());
    assert_eq!(result_of(&mut running, "Show").unwrap(), "\"a\"2 \"a\"1");
    assert_eq!(result_of(&mut running, "Show").unwrap_err().message(), "ticket: sold out");
}

#[test]
fn a_latent_native_is_called_again_with_its_state() {
    let mut registry = usc_stdlib::registry();
    registry.function("Demo.Count", |context: &mut Context, word: &str, calls: &mut i32| {
        *calls += 1;
        match context.waiting() {
            None => Latent::after(1.0, [Scalar::Int(2)]),
            Some([Scalar::Int(left @ 1..)]) => Latent::next_tick([Scalar::Int(left - 1)]),
            Some(_) => Latent::done(format!("{word} at {}", context.time())),
        }
    });
    let members = "var string Said; var int Calls; native latent function string Count(string Word, out int Times);
        latent function Go() { Said = Count(\"a\" $ 1, Calls) $ \", \" $ Count(\"b\", Calls); }";
    let (mut vm, demo) = start(&registry, members, Options::default().stress_collector());
    vm.enter(|context| context.add_actor(demo).and_then(|_| context.start(demo, "Go"))).unwrap();
    while !vm.is_idle() {
        vm.tick(std::time::Duration::from_millis(250)).unwrap();
    }
    let found =
        vm.enter(|context| Ok((context.get::<String>(demo, "Said")?, context.get::<i32>(demo, "Calls")?))).unwrap();
    assert_eq!(found, ("a1 at 1.75, b at 3.25".to_owned(), 8));
}

#[test]
fn a_function_handle_is_checked_once_and_calls_virtually() {
    let registry = usc_stdlib::registry();
    let members = "function array<string> Twice(array<string> All, float N) { All.AddItem(string(N)); return All; }
        function Sulk(optional out int Unused) { GotoState('Sulking'); }
        state Sulking { ignores Twice; }";
    let program = Program::load(package_of(&registry, members).unwrap(), &registry).unwrap();
    let twice = program.function::<(Vec<String>, f32), Vec<String>>("Game.Demo.Twice").unwrap();
    let sulk = program.function::<(), ()>("Demo.Sulk").unwrap();
    let mistyped = program.function::<(Vec<String>, i32), ()>("Demo.Twice").unwrap_err();
    assert_eq!(mistyped.message(), "Demo.Twice has float for N, and the host has int");

    let mut vm = Vm::new(&program, Options::default().stress_collector()).unwrap();
    let [demo, other] = ["Demo", "WorldInfo"].map(|class| {
        vm.enter(|context| context.defaults(context.find_class(class)).and_then(|object| context.keep(object))).unwrap()
    });
    assert_eq!(twice.call(&mut vm, demo, (vec!["a".to_owned()], 1.0)).unwrap(), ["a", "1.0000"]);
    sulk.call(&mut vm, demo, ()).unwrap();
    assert!(twice.call(&mut vm, demo, (Vec::new(), 1.0)).unwrap().is_empty());
    assert!(sulk.call(&mut vm, other, ()).is_err());
    let (mut stranger, own) = start(&registry, members, Options::default());
    assert!(sulk.call(&mut stranger, own, ()).is_err());
}

#[test]
fn fuel_can_be_given_again() {
    let members = "function string Spin() { while (true) {} } function string Works() { return \"fine\"; }";
    let mut running = start(&usc_stdlib::registry(), members, Options::default().fuel(1000));
    assert_eq!(result_of(&mut running, "Spin").unwrap_err().cause(), Cause::OutOfFuel);
    running.0.set_fuel(5).unwrap();
    assert_eq!((result_of(&mut running, "Works").unwrap().as_str(), running.0.fuel()), ("fine", Some(3)));
    assert!(start(&usc_stdlib::registry(), members, Options::default()).0.set_fuel(5).is_err());
}
