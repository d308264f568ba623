//! Times saving and loading the sleeping actors of the `actors` workload, beside its ticks.

use std::error::Error;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use usc_compiler::{Role, Source, compile};
use usc_runtime::{Message, Object, Options, Program, Vm};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SIZES: [u32; 2] = [10_000, 100_000];
const ROUNDS: usize = 7;
const TICK: Duration = Duration::from_nanos(16_666_667);
/// After these the actors are spread over all their states, and none has finished.
const TICKS_BEFORE: u32 = 60;
const TICKS_TIMED: u32 = 20;

const MAIN: &str = include_str!("../../workloads/classic/actors/Classes/ActorsBench.uc");
const SENTRY: &str = include_str!("../../workloads/classic/actors/Classes/Sentry.uc");
const TALLY: &str = include_str!("../../workloads/classic/actors/Classes/Tally.uc");
const SIZE_IN_MAIN: &str = "NumSentries = 10000;";

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    println!("Milliseconds, the least of {ROUNDS} rounds.\n");
    println!("| Actors | Bytes | {TICKS_TIMED} ticks | Save | Load | Save / ticks | Load / ticks |");
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    for actors in SIZES {
        let (bytes, [ticks, save, load]) = measure(&program(actors)?)?;
        println!(
            "| {actors} | {bytes} | {ticks:.1} | {save:.1} | {load:.1} | {:.2} | {:.2} |",
            save / ticks,
            load / ticks
        );
    }
    Ok(())
}

fn program(actors: u32) -> Outcome<Program> {
    let (before, after) = MAIN.split_once(SIZE_IN_MAIN).ok_or("the workload's size is not where it was")?;
    let main = format!("{before}NumSentries = {actors};{after}");
    let own = [("ActorsBench.uc", main.as_str()), ("Sentry.uc", SENTRY), ("Tally.uc", TALLY)];
    let library = usc_stdlib::SOURCES.iter().filter(|source| source.dialects.contains(&"ue3"));
    let library = library.map(|source| Source::new(source.package, source.path, source.text).with_role(Role::BuiltIn));
    let sources = library.chain(own.map(|(path, text)| Source::new("Bench", path, text))).collect();
    let package = compile(sources, &Default::default()).package.ok_or("the workload does not compile")?;
    Ok(Program::load(package, &usc_stdlib::registry())?)
}

/// The size of a save, and the times of the ticks, a save and a load.
fn measure(program: &Program) -> Outcome<(usize, [f64; 3])> {
    let expected = World::start(program)?.finish()?;
    let mut world = World::start(program)?;
    let mut bytes = Vec::new();
    let mut least = [f64::INFINITY; 3];
    // Each round goes back to the save, so all rounds do the same ticks.
    for _ in 0..ROUNDS {
        let [ticks, save, load] = &mut least;
        bytes = time(save, || world.vm.save())?;
        time(ticks, || world.tick(TICKS_TIMED))?;
        time(load, || world.vm.load(&bytes))?;
    }
    let found = world.finish()?;
    if found != expected || expected.is_empty() {
        return Err(format!("the loaded world ends with {found:?}, and one never saved with {expected:?}").into());
    }
    Ok((bytes.len(), least))
}

fn time<T>(least: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *least = least.min(start.elapsed().as_secs_f64() * 1000.0);
    result
}

struct World {
    vm: Vm,
    log: mpsc::Receiver<String>,
}

impl World {
    fn start(program: &Program) -> Outcome<World> {
        let (lines, log) = mpsc::channel();
        let options = Options::default().sink(move |message| {
            if let Message::Log { text, .. } = message {
                _ = lines.send(text.to_owned());
            }
            Ok(())
        });
        let mut world = World { vm: Vm::new(program, options)?, log };
        world.vm.enter(|context| {
            let main = context.new_object(context.find_class("ActorsBench"), Object::NONE, Object::NONE)?;
            context.call::<i32, _>(main, "Main", (String::new(),))
        })?;
        world.tick(TICKS_BEFORE)?;
        Ok(world)
    }

    fn tick(&mut self, count: u32) -> Outcome<()> {
        Ok((0..count).try_for_each(|_| self.vm.tick(TICK))?)
    }

    /// Runs to the end, and gives the log.
    fn finish(mut self) -> Outcome<Vec<String>> {
        while !self.vm.is_idle() {
            self.vm.tick(TICK)?;
        }
        Ok(self.log.try_iter().collect())
    }
}
