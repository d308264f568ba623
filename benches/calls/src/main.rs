//! Times a script-to-native call and a host-to-script call, each with two numbers, in usc and in mlua.
//!
//! Each is timed again with state that the host lends: to a native for the whole loop, and to each call of the script.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use usc_compiler::{Role, Source, compile};
use usc_runtime::{Context, Engine, Options, Program, Vm};

const CALLS: i32 = 2_000_000;
const ROUNDS: usize = 9;

const SCRIPT: &str = "class Bench extends Object;
native static final function int NativeAdd(int A, int B);
native static final function int TallyAdd(int A, int B);
function int Add(int A, int B) { return A + B; }
function int Loop(int Count) { local int I, Sum; for (I = 0; I < Count; I++) Sum = NativeAdd(Sum, 1); return Sum; }
function int TallyLoop(int Count) { local int I, Sum; for (I = 0; I < Count; I++) Sum = TallyAdd(Sum, 1); return Sum; }";

const LUA: &str = "return function(a, b) return a + b end,
    function(add, count) local sum = 0; for _ = 1, count do sum = add(sum, 1) end; return sum end";

/// What the host lends.
struct Tally(i32);

impl Tally {
    fn add(&mut self, a: i32, b: i32) -> i32 {
        self.0 += 1;
        a + b
    }
}

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let mut registry = usc_stdlib::registry();
    registry.function("Bench.NativeAdd", |a: i32, b: i32| a + b);
    registry
        .function("Bench.TallyAdd", |context: &mut Context, a: i32, b: i32| Ok(context.state::<Tally>()?.add(a, b)));
    let library = usc_stdlib::SOURCES.iter().filter(|source| source.dialects.contains(&"ue3"));
    let library = library.map(|source| Source::new(source.package, source.path, source.text).with_role(Role::BuiltIn));
    let compilation = compile(library.chain([Source::new("Bench", "Bench.uc", SCRIPT)]).collect(), &Default::default());
    let program = Program::load(compilation.package.ok_or("the script does not compile")?, &registry)?;
    let add = program.function::<(i32, i32), i32>("Bench.Add")?;
    let run = program.function::<(i32,), i32>("Bench.Loop")?;
    let run_tally = program.function::<(i32,), i32>("Bench.TallyLoop")?;

    let lua = mlua::Lua::new();
    let native_add = lua.create_function(|_, (a, b): (i32, i32)| Ok(a + b))?;
    let (lua_add, lua_run): (mlua::Function, mlua::Function) = lua.load(LUA).call(())?;

    println!("nanoseconds a call, the least of {ROUNDS} interleaved rounds of {CALLS}");
    for engine in [Engine::Interpreter, Engine::Jit] {
        let mut vm = Vm::new(&program, Options::default().engine(engine))?;
        let bench =
            vm.enter(|context| context.defaults(context.find_class("Bench")).and_then(|it| context.keep(it)))?;
        println!("{engine:?}");
        compare(
            "script to native",
            || Ok(run.call(&mut vm, bench, (CALLS,))?),
            || Ok(lua_run.call((&native_add, CALLS))?),
        )?;
        compare(
            "  with lent state",
            || tallied(|tally| Ok(vm.lend(tally, |vm| run_tally.call(vm, bench, (CALLS,)))?)),
            || {
                tallied(|tally| {
                    Ok(lua.scope(|scope| {
                        let add = scope.create_function_mut(|_, (a, b): (i32, i32)| Ok(tally.add(a, b)))?;
                        lua_run.call((add, CALLS))
                    })?)
                })
            },
        )?;
        compare(
            "host to script",
            || Ok((0..CALLS).try_fold(0, |sum, _| add.call(&mut vm, bench, black_box((sum, 1))))?),
            || Ok((0..CALLS).try_fold(0, |sum, _| lua_add.call(black_box((sum, 1))))?),
        )?;
        let mut lending = |sum| vm.lend(&mut Tally(0), |vm| add.call(vm, bench, black_box((sum, 1))));
        let lua_lending = |sum| {
            let mut tally = Tally(0);
            lua.scope(|scope| lua_add.call((black_box(sum), 1, scope.create_any_userdata_ref_mut(&mut tally)?)))
        };
        compare(
            "  with lent state",
            || Ok((0..CALLS).try_fold(0, |sum, _| lending(sum))?),
            || Ok((0..CALLS).try_fold(0, |sum, _| lua_lending(sum))?),
        )?;
    }
    Ok(())
}

/// Each call must have reached the tally.
fn tallied(calls: impl FnOnce(&mut Tally) -> Outcome<i32>) -> Outcome<i32> {
    let mut tally = Tally(0);
    Ok(calls(&mut tally)?.min(tally.0))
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
