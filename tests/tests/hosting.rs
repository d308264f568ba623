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

fn start(registry: &Registry, members: &str, options: Options) -> (Vm, Object) {
    let program = Program::load(package_of(registry, members).unwrap(), registry).unwrap();
    let mut vm = Vm::new(&program, options).unwrap();
    let demo = vm.enter(|context| {
        let demo = context.new_object(context.find_class("Demo"), Object::NONE, Object::NONE)?;
        context.keep(demo)
    });
    (vm, demo.unwrap())
}

fn result_of((vm, demo): &mut (Vm, Object), function: &str) -> Result<String, ScriptError> {
    vm.enter(|context| context.call(*demo, function, ()))
}

/// The example in `docs/constant-kinds.md`.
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
    #[derive(Default)]
    struct Span {
        low: i32,
        label: String,
    }
    script_struct!(Span { low: i32 = "Low", label: String = "Label" });
    let mut registry = usc_stdlib::registry();
    registry.function("Demo.Widen", |span: &mut Span, by: Option<i32>| {
        span.low -= by.unwrap_or(1);
        vec![span.label.clone(), span.label.to_uppercase()]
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
    threads.into_iter().for_each(|thread| thread.join().unwrap().unwrap());
    lines.lock().unwrap().sort();
    assert_eq!(*lines.lock().unwrap(), ["count 1", "count 2", "count 3"]);
}
