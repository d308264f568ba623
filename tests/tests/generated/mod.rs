//! Seeded programs do just the same in every way of running them.
//!
//! `USC_SEEDS=1000..5000` picks other seeds. A program that fails is written to `target/tmp/generated`.

mod running;

use rayon::prelude::*;
use running::Way::{self, Collecting, Counting, Plain, Reloaded};
use running::{Event, Limit, Run};
use std::ops::Range;
use std::path::Path;
use std::{env, fs};
use usc_generator::{Dialect, Program, WRONG, generate};
use usc_runtime::Cause;
use usc_runtime::Engine::{self, Auto, Interpreter, Jit};

/// Enough to meet every kind of fault. CI runs more.
const SEEDS: Range<u64> = 0..32;
/// For the usc dialect, whose programs are larger.
const FEWER_SEEDS: Range<u64> = 8..16;

fn seeds(dialect: Dialect) -> Range<u64> {
    let Ok(range) = env::var("USC_SEEDS") else { return if dialect == Dialect::Usc { FEWER_SEEDS } else { SEEDS } };
    let (start, end) = range.split_once("..").expect("USC_SEEDS is like 1000..5000");
    let (start, end): (u64, u64) = (start.parse().unwrap(), end.parse().unwrap());
    start..if dialect == Dialect::Usc { start + (end - start).div_ceil(4) } else { end }
}

/// Gives the causes of the warnings and errors that the program met.
fn check(seed: u64, generated: &Program, dialect: usc_compiler::Dialect) -> Result<Vec<Cause>, String> {
    let program = running::compile(&generated.files, dialect)?;
    let mut causes = Vec::new();
    let mut compare = |limit, ways: &[(Engine, Way)]| {
        let expected = Run::of(&program, (Interpreter, Plain), limit);
        causes.extend(expected.events.iter().filter_map(Event::cause));
        // In a short program nothing gets hot.
        for &way in ways.iter().chain(&[(Jit, Plain)]).chain(generated.is_long.then_some(&(Auto, Plain))) {
            let difference = expected.difference(&Run::of(&program, way, limit));
            difference.map_or(Ok(()), |it| Err(format!("{way:?} with the limit {limit:?} differs {it}")))?;
        }
        Ok::<_, String>(expected)
    };

    let mut ways = vec![(Interpreter, Counting)];
    ways.extend((!generated.is_long).then_some((Jit, Reloaded)));
    // Collecting takes longer than all the other ways together.
    let collector = if seed.is_multiple_of(2) { Interpreter } else { Jit };
    ways.extend((!generated.is_long && seed.is_multiple_of(3)).then_some((collector, Collecting)));
    let unlimited = compare(Limit::None, &ways)?;
    if unlimited.events.len() < 100 {
        return Err(format!("the program did next to nothing: {:?}", unlimited.events));
    }
    let is_complaint = |event: &&Event| matches!(event, Event::Log(text) if text.starts_with(WRONG));
    if let Some(complaint) = unlimited.events.iter().find(is_complaint) {
        return Err(format!("the program logs {complaint:?}"));
    }
    let steps = running::AMPLE_FUEL - compare(Limit::Fuel(running::AMPLE_FUEL), &[])?.fuel_left.unwrap();
    let mut random = fastrand::Rng::with_seed(seed);
    compare(Limit::Fuel(random.u64(..steps)), &[])?;
    compare(Limit::Depth(random.u32(2..9)), &[(Interpreter, Counting)])?;
    if generated.is_long {
        compare(Limit::Memory(random.u64(20_000..200_000)), &[(Interpreter, Counting)])?;
    }
    causes.sort_by_key(|cause| *cause as u8);
    causes.dedup();
    Ok(causes)
}

#[test]
fn every_way_of_running_gives_the_same() {
    check_seeds(Dialect::Ue3, usc_compiler::Dialect::Ue3);
}

#[test]
fn every_way_of_running_the_usc_dialect_gives_the_same() {
    check_seeds(Dialect::Usc, usc_compiler::Dialect::Usc);
}

fn check_seeds(written: Dialect, compiled: usc_compiler::Dialect) {
    let outcomes = seeds(written).into_par_iter().map(|seed| {
        let generated = generate(seed, written);
        let outcome = std::panic::catch_unwind(|| check(seed, &generated, compiled));
        outcome.unwrap_or_else(|_| Err("it panics".to_owned())).map_err(|problem| {
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("generated/{written:?}Seed{seed}"));
            fs::create_dir_all(&folder).unwrap();
            for (name, text) in &generated.files {
                fs::write(folder.join(name), text).unwrap();
            }
            format!("{}: {problem}", folder.display())
        })
    });
    let outcomes: Vec<_> = outcomes.collect();
    let failures: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n\n"));

    use Cause::*;
    for cause in [AccessedNone, OutOfBounds, DivideByZero, AssertionFailed, TooDeep, OutOfFuel, OutOfMemory] {
        let is_met = outcomes.iter().flatten().any(|causes| causes.contains(&cause));
        assert!(is_met || seeds(written).count() < SEEDS.count(), "no program meets {cause:?}");
    }
}
