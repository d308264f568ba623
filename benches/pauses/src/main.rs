//! Times each tick of a world that keeps a million objects and replaces some in every tick.

use std::error::Error;
use std::time::{Duration, Instant};
use usc_compiler::{Role, Source, compile};
use usc_runtime::{Options, Program, Vm};

const TICKS: usize = 4000;
const OBJECTS: i32 = 1_000_000;

const LINK: &str = "class Link extends Object; var Link Next; var int Value;";

/// Each tick replaces one of the thousand chains, so every object is old by the time it dies.
const KEEPER: &str = "class Keeper extends Actor;
var array<Link> Chains;
var int Turn;
function Link NewChain() {
    local Link First, Added; local int I;
    for (I = 0; I < 1000; I++) { Added = new class'Link'; Added.Next = First; Added.Value = 1; First = Added; }
    return First;
}
event PostBeginPlay() { while (Chains.Length < 1000) Chains.AddItem(NewChain()); }
event Tick(float Seconds) { Chains[Turn++ * 7 % 1000] = NewChain(); }
function int Count() {
    local Link Each; local int Total;
    foreach Chains(Each) while (Each != None) { Total += Each.Value; Each = Each.Next; }
    return Total;
}";

fn main() -> Result<(), Box<dyn Error>> {
    let library = usc_stdlib::SOURCES.iter().filter(|source| source.dialects.contains(&"ue3"));
    let library = library.map(|source| Source::new(source.package, source.path, source.text).with_role(Role::BuiltIn));
    let own = [Source::new("Bench", "Link.uc", LINK), Source::new("Bench", "Keeper.uc", KEEPER)];
    let package = compile(library.chain(own).collect(), &Default::default()).package;
    let program = Program::load(package.ok_or("the script does not compile")?, &usc_stdlib::registry())?;

    println!("milliseconds for each of {TICKS} ticks, with {OBJECTS} live objects");
    for budget in [None, Some(Duration::from_millis(1)), Some(Duration::from_micros(250))] {
        let options = budget.into_iter().fold(Options::default(), Options::collector_budget);
        let mut vm = Vm::new(&program, options)?;
        let keeper = vm.enter(|context| {
            usc_stdlib::spawn(context, context.find_class("Keeper")).and_then(|keeper| context.keep(keeper))
        })?;
        let mut times = Vec::new();
        for _ in 0..TICKS {
            let start = Instant::now();
            vm.tick(Duration::from_millis(16))?;
            times.push(1e3 * start.elapsed().as_secs_f64());
        }
        if vm.enter(|context| context.call::<i32, _>(keeper, "Count", ()))? != OBJECTS {
            return Err("objects were lost".into());
        }
        times.sort_by(f64::total_cmp);
        let budget = budget.map_or("none".to_owned(), |budget| format!("{budget:?}"));
        println!("budget {budget:<6} median {:.3}   longest {:.3}", times[TICKS / 2], times[TICKS - 1]);
    }
    Ok(())
}
