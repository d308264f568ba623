//! Runs one workload on every runner, and keeps the least CPU time of each.

use crate::runner::Runner;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

pub struct Row {
    pub workload: String,
    /// One for each runner, unless the workload has no twin for it.
    pub milliseconds: Vec<Option<f64>>,
}

impl Row {
    /// The runners take turns, so that a slow spell of the machine falls on them all.
    pub fn measure(workload: &Path, runners: &[Runner], runs: u32) -> Outcome<Row> {
        let expected = fs::read(workload.join("expected.txt"))?;
        let scratch = tempfile::tempdir()?;
        let commands = runners.iter().map(|runner| runner.prepare(workload, scratch.path()));
        let mut commands = commands.collect::<Result<Vec<_>, _>>()?;
        let mut row = Row { workload: name_of(workload), milliseconds: vec![None; runners.len()] };
        for _ in 0..runs {
            for ((runner, command), least) in runners.iter().zip(&mut commands).zip(&mut row.milliseconds) {
                let Some(command) = command else { continue };
                let time = time(command, &expected);
                let time = time.map_err(|error| format!("{} on {}: {error}", row.workload, runner.name))?;
                *least = Some(least.map_or(time, |least| least.min(time)));
            }
        }
        Ok(row)
    }

    /// With each runner's own start-up taken off.
    pub fn without(&self, start_up: &Row) -> Row {
        let pairs = self.milliseconds.iter().zip(&start_up.milliseconds);
        let milliseconds = pairs.map(|(&time, &start_up)| Some(time? - start_up?).filter(|&rest| rest > 0.0)).collect();
        Row { workload: self.workload.clone(), milliseconds }
    }
}

pub fn name_of(folder: &Path) -> String {
    folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into_owned()
}

fn time(command: &mut Command, expected: &[u8]) -> Outcome<f64> {
    let before = milliseconds_of_children()?;
    let output = command.output()?;
    let taken = milliseconds_of_children()? - before;
    if !output.status.success() || !output.stderr.is_empty() {
        return Err(format!("{}, with:\n{}", output.status, String::from_utf8_lossy(&output.stderr)).into());
    } else if output.stdout != expected {
        return Err(format!("the output is wrong:\n{}", String::from_utf8_lossy(&output.stdout)).into());
    }
    Ok(taken)
}

/// User and system time, on all threads, of the child processes that have ended.
fn milliseconds_of_children() -> nix::Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1000.0)
}
