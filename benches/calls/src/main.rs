//! Times a script-to-native call and a host-to-script call, each with two numbers, in usc and in mlua.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use usc_compiler::{Role, Source, compile};
use usc_runtime::{Engine, Options, Program, Vm};

const CALLS: i32 = 2_000_000;
const ROUNDS: usize = 9;

const SCRIPT: &str = "class Bench extends Object;
native static final function int NativeAdd(int A, int B);
function int Add(int A, int B) { return A + B; }
function int Loop(int Count) { local int I, Sum; for (I = 0; I < Count; I++) Sum = NativeAdd(Sum, 1); return Sum; }";

const LUA: &str = "local native_add = ...
return function(a, b) return a + b end,
    function(count) local sum = 0; for _ = 1, count do sum = native_add(sum, 1) end; return sum end";

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let mut registry = usc_stdlib::registry();
    registry.function("Bench.NativeAdd", |a: i32, b: i32| a + b);
    let library = usc_stdlib::SOURCES.iter().filter(|source| source.dialects.contains(&"ue3"));
    let library = library.map(|source| Source::new(source.package, source.path, source.text).with_role(Role::BuiltIn));
    let compilation = compile(library.chain([Source::new("Bench", "Bench.uc", SCRIPT)]).collect(), &Default::default());
    let program = Program::load(compilation.package.ok_or("the script does not compile")?, &registry)?;
    let (add, run) =
        (program.function::<(i32, i32), i32>("Bench.Add")?, program.function::<(i32,), i32>("Bench.Loop")?);

    let lua = mlua::Lua::new();
    let native_add = lua.create_function(|_, (a, b): (i32, i32)| Ok(a + b))?;
    let (lua_add, lua_run): (mlua::Function, mlua::Function) = lua.load(LUA).call(native_add)?;

    println!("nanoseconds a call, the least of {ROUNDS} interleaved rounds of {CALLS}");
    for engine in [Engine::Interpreter, Engine::Jit] {
        let mut vm = Vm::new(&program, Options::default().engine(engine))?;
        let bench =
            vm.enter(|context| context.defaults(context.find_class("Bench")).and_then(|it| context.keep(it)))?;
        println!("{engine:?}");
        compare("script to native", || Ok(run.call(&mut vm, bench, (CALLS,))?), || Ok(lua_run.call(CALLS)?))?;
        compare(
            "host to script",
            || Ok((0..CALLS).try_fold(0, |sum, _| add.call(&mut vm, bench, black_box((sum, 1))))?),
            || Ok((0..CALLS).try_fold(0, |sum, _| lua_add.call(black_box((sum, 1))))?),
        )?;
    }
    Ok(())
}

fn compare(what: &str, mut usc: impl FnMut() -> Outcome<i32>, mut mlua: impl FnMut() -> Outcome<i32>) -> Outcome<()> {
    let (mut own, mut peer) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        own = own.min(time(&mut usc)?);
        peer = peer.min(time(&mut mlua)?);
    }
    println!("{what:<18} usc {own:5.1}   mlua {peer:5.1}   ratio {:.2}", own / peer);
    Ok(())
}

/// Each call adds one, so a wrong sum is a failure and never a time.
fn time(calls: &mut impl FnMut() -> Outcome<i32>) -> Outcome<f64> {
    let start = Instant::now();
    let sum = calls()?;
    let nanoseconds = start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS);
    if sum == CALLS { Ok(nanoseconds) } else { Err(format!("the sum is {sum}, not {CALLS}").into()) }
}
