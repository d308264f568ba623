//! Plays `Brawl.Play`, and gives its speed and its memory minute by minute.

use crate::{ALLOCATOR, Outcome};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use usc_driver::{Session, TICK};
use usc_runtime::Options;

const TICKS_A_MINUTE: u32 = 3600;

fn cpu_seconds() -> nix::Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_SELF)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

pub fn run(session: &Session) -> Outcome<()> {
    let before = ALLOCATOR.current_usage();
    let start = cpu_seconds()?;
    let mut vm = session.vm(Options::default().sink(|_| Ok(())))?;
    let test = vm.enter(|context| {
        let test = usc_stdlib::spawn(context, context.find_class("Brawl"))?;
        context.start(test, "Play")?;
        context.keep(test)
    })?;
    let minutes = std::env::var("MINUTES").map_or(Ok(10), |text| text.parse::<u32>())?;
    let mut peaks = Vec::new();
    for _ in 0..minutes {
        ALLOCATOR.reset_peak_usage();
        for _ in 0..TICKS_A_MINUTE {
            vm.tick(TICK)?;
        }
        peaks.push(format!("{:.1}", ALLOCATOR.peak_usage().saturating_sub(before) as f64 / 1e6));
    }
    let seconds = cpu_seconds()? - start;
    let deaths: i32 = vm.enter(|context| context.get(test, "Deaths"))?;
    if deaths < minutes.cast_signed() {
        return Err("hardly anyone has died, so this was no match".into());
    }
    println!("{minutes} minutes in {seconds:.2} s of CPU: {:.0} times real time", f64::from(60 * minutes) / seconds);
    println!("{deaths} deaths");
    println!("the most MB in each minute: {}", peaks.join(" "));
    Ok(())
}
