//! Packages are untrusted: any bytes give a clear refusal, or a program that runs safely.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::time::Duration;
use usc_format::bytecode::{Assembler, Count, Op, Target, Variable};
use usc_format::package::*;
use usc_runtime::{Object, Options, Program, Registry, Scalar, Vm};
use usc_tests::{Folder, usc};

const HEADER_BYTES: usize = 16;

fn built(path: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("built.usp");
    assert_eq!(usc(["build", path, "-o", file.to_str().unwrap()]).status, 0);
    std::fs::read(file).unwrap()
}

#[test]
fn a_package_reads_back_as_the_same_bytes() {
    let bytes = built("dumps/Objects.uc");
    assert!(Package::from_bytes(&bytes).unwrap().to_bytes() == bytes);
}

#[test]
fn damage_and_newer_versions_are_refused() {
    let bytes = built("dumps/Literals.uc");
    let refusal = |bytes: &[u8]| Package::from_bytes(bytes).unwrap_err().to_string();
    for length in 4..bytes.len() {
        assert!(refusal(&bytes[..length]).starts_with("the package is damaged"));
    }
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 8], &bytes[at + 1..]].concat();
    assert_eq!(refusal(&changed(1)), "this is not a usc package");
    assert_eq!(refusal(&changed(4)), "the package has format version 10, and this build reads versions 1 to 2");
    assert_eq!(refusal(&changed(999)), "the package is damaged: its checksum does not match");
}

#[test]
fn a_frame_that_is_too_large_fails_the_build() {
    let source = "class Big extends Object; function F() { local Vector V[30000]; V[0].X = V[1].Y; }";
    let outcome = Folder::with(&[("Mod/Big.uc", source)]).usc("build @ -o @/big.usp");
    assert!(outcome.status == 1 && outcome.err.contains("Big.F needs more than 256 KiB"), "{outcome:?}");
}

#[test]
fn a_long_function_fails_the_build_only_if_its_frame_is_too_large() {
    let build = |last: &str| {
        let steps = "if (N > 0) N += 3; ".repeat(5000);
        let source = format!(
            "class Big extends Object; struct Huge {{ var int A[15000]; }}; var Huge H;
            function Huge Pick(Huge A, Huge B) {{ return A; }}
            function F(int N) {{ while (N < 9) {{ {steps} }} {last} }}"
        );
        Folder::with(&[("Mod/Big.uc", &source)]).usc("build @ -o @/big.usp")
    };
    for last in ["", "Pick(H, H);"] {
        let outcome = build(last);
        assert_eq!(outcome.status, 0, "{outcome:?}");
    }
    let outcome = build("Pick(H, Pick(H, Pick(H, H)));");
    assert!(outcome.status == 1 && outcome.err.contains("Big.F needs more than 256 KiB"), "{outcome:?}");
}

/// Why `function int Probe(int N, out Object O)` is refused with this code.
fn refusal_of(write: impl FnOnce(&mut Assembler, &PackageTables)) -> String {
    let source = "class Demo extends Actor; var Pawn Leader; function int Probe(int N, out Object O) { return 0; }";
    let folder = Folder::with(&[("Mod/Demo.uc", source), ("Mod/Pawn.uc", "class Pawn extends Actor; var int Health;")]);
    folder.output("build @ -o @/mod.usp");
    let mut package = PackageTables::from_package(Package::from_bytes(&folder.read("mod.usp")).unwrap());
    let mut code = Assembler::default();
    let probe = function_named(&package, "Probe");
    write(&mut code, &package);
    package.functions[probe.index()].body = code.finish(Vec::new());
    Program::load(package.into_package(), &usc_stdlib::registry()).unwrap_err().to_string()
}

fn function_named(package: &PackageTables, name: &str) -> FunctionId {
    FunctionId(package.functions.iter().position(|function| &package[function.name] == name).unwrap() as u32)
}

fn field_named(package: &PackageTables, name: &str) -> FieldId {
    FieldId(package.fields.iter().position(|field| &package[field.name] == name).unwrap() as u32)
}

#[test]
fn the_verifier_refuses_what_could_break_memory() {
    let (number, object) = (Op::Local(Variable(0)), Op::Local(Variable(1)));
    let refuses = |problem: &str, ops: &dyn Fn(&PackageTables) -> Vec<Op>| {
        let refusal = refusal_of(|code, package| ops(package).into_iter().for_each(|op| code.op(op)));
        assert!(refusal.contains("in Demo.Probe") && refusal.contains(problem), "{refusal}");
    };
    refuses("found int, needed Object", &|_| vec![Op::Let, object, number]);
    refuses("found int, needed Object", &|package| {
        vec![Op::Convert(package.functions[function_named(package, "Probe").index()].parameters[1].ty), number]
    });
    refuses("there is no such local", &|_| vec![Op::Local(Variable(2))]);
    refuses("does not have this variable", &|package| vec![Op::FieldOf(field_named(package, "Health")), object]);
    refuses("does not have this variable", &|package| vec![Op::Field(field_named(package, "Health"))]);
    refuses("this is no array", &|_| vec![Op::Element, number, number]);
    refuses("an input has no value", &|_| vec![Op::ReturnValue, Op::Return]);
    refuses("ends inside a statement", &|_| vec![Op::Let, number]);
    refuses("nest more than 400 deep", &|_| vec![Op::OuterOf; 100_000]);
    refuses("this is not state code", &|_| vec![Op::Stop]);
    refuses("number of arguments", &|package| vec![Op::Call(function_named(package, "Probe"), Count(1)), number]);
    refuses("an out argument has another type", &|package| {
        vec![Op::Call(function_named(package, "Probe"), Count(2)), number, Op::Field(field_named(package, "Leader"))]
    });
    refuses("a latent call is in an ordinary function", &|package| {
        vec![Op::Call(function_named(package, "Sleep"), Count(1)), Op::Zero(Type::FLOAT)]
    });
    let into_a_tree = refusal_of(|code, _| {
        let inside: Target = code.new_label();
        code.op(Op::Jump(inside));
        code.op(Op::ReturnValue);
        code.place(inside);
        code.constant(0x1D, &[Scalar::Int(1)]);
    });
    assert!(into_a_tree.contains("jumps to none"), "{into_a_tree}");
}

#[test]
fn defaults_and_state_code_cannot_be_native_latent_or_singular() {
    let original = PackageTables::from_package(Package::from_bytes(&built("scripts/world/timers_and_owners")).unwrap());
    for kind in [FunctionKind::Defaults, FunctionKind::StateCode] {
        for flag in [FunctionFlags::NATIVE, FunctionFlags::LATENT, FunctionFlags::SINGULAR] {
            let mut package = original.clone();
            package.functions.iter_mut().find(|function| function.kind == kind).unwrap().flags |= flag;
            let refusal = Program::load(package.into_package(), &usc_stdlib::registry()).unwrap_err().to_string();
            assert!(refusal.ends_with("a function of the wrong kind"), "{refusal}");
        }
    }
}

/// Debug builds check each use of a cell, so running is the test. It gives whether the package loaded.
fn load_and_run(package: Package, registry: &Registry, commandlet: &str) -> bool {
    let Ok(program) = Program::load(package, registry) else { return false };
    if let Ok(mut vm) = Vm::new(&program, Options::default().fuel(20_000).memory(4 << 20)) {
        let _ = vm.enter(|context| {
            let object = context.new_object(context.find_class(commandlet), Object::NONE, Object::NONE)?;
            context.call::<i32, _>(object, "Main", (String::new(),))
        });
        for _ in 0..10 {
            _ = vm.tick(Duration::from_millis(100));
        }
    }
    true
}

/// Changes go to the tables and to the program's own code, past the checksum, so that they reach the verifier.
#[test]
fn changed_packages_are_refused_or_run_safely() {
    let registry = usc_stdlib::registry();
    let cases = std::env::var("PROPTEST_CASES").map_or(150, |cases| cases.parse().unwrap());
    for (path, commandlet) in [
        ("scripts/arrays/CopiesAreIndependent.uc", "CopiesAreIndependent"),
        ("scripts/functions/OutSurvivesResize.uc", "OutSurvivesResize"),
        ("scripts/objects/subobjects", "Demo"),
        ("scripts/world/latent_functions", "Demo"),
        ("scripts/world/state_edges", "Demo"),
    ] {
        let original = PackageTables::from_package(Package::from_bytes(&built(path)).unwrap());
        let has_code: Vec<_> =
            (0..original.functions.len()).filter(|&at| !original.functions[at].body.code.is_empty()).collect();
        let loaded = std::cell::Cell::new(0);
        let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let outcome =
            TestRunner::new(config).run(&any::<(bool, Index, Index, Index)>(), |(in_code, function, to, from)| {
                let mut package = original.clone();
                if in_code {
                    let code = &mut package.functions[*function.get(&has_code)].body.code;
                    *to.get_mut(code) = *from.get(code);
                } else {
                    let mut bytes = package.to_bytes();
                    *to.get_mut(&mut bytes[HEADER_BYTES..]) = *from.get(&bytes);
                    let checksum = crc32fast::hash(&bytes[HEADER_BYTES..]);
                    bytes[HEADER_BYTES - 4..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
                    let Ok(changed) = Package::from_bytes(&bytes) else { return Ok(()) };
                    package = PackageTables::from_package(changed);
                }
                loaded.set(loaded.get() + u32::from(load_and_run(package.into_package(), &registry, commandlet)));
                Ok(())
            });
        outcome.unwrap();
        assert!((cases / 10..cases).contains(&loaded.get()), "{path}: {} loaded", loaded.get());
    }
}
