//! Says what ten times as much of one thing costs. `cargo run --release -p usc-bench-scaling`

mod shapes;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use shapes::{SHAPES, Shape};
use std::error::Error;
use std::fs;
use std::process::Command;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const RUNS: usize = 5;
const COMMANDS: [&[&str]; 3] = [&["check", "Game"], &["build", "Game", "-o", "game.usp"], &["run", "Game"]];

type Outcome<T> = Result<T, Box<dyn Error>>;

/// User and system time, on all threads, of the child processes that have ended.
fn milliseconds_of_children() -> nix::Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1000.0)
}

/// The least CPU time of each command. A run must count to the program's size, or there must be so many errors.
fn measure(shape: &Shape, size: usize) -> Outcome<Vec<f64>> {
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("Game"))?;
    for (class, text) in (shape.classes)(size) {
        fs::write(folder.path().join(format!("Game/{class}.uc")), text)?;
    }
    let time = |words: &[&str]| -> Outcome<f64> {
        let before = milliseconds_of_children()?;
        let output = Command::new(std::env::current_exe()?).args(words).current_dir(folder.path()).output()?;
        let (out, err) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
        let is_right = match shape.has_errors {
            true => err.ends_with(&format!("\n{size} errors, 0 warnings\n")),
            false => output.status.success() && err.is_empty() && (words[0] != "run" || out == format!("{size}\n")),
        };
        if !is_right {
            return Err(format!("{}: `{}` went wrong: {out:.200}{err:.2000}", shape.name, words[0]).into());
        }
        Ok(milliseconds_of_children()? - before)
    };
    COMMANDS.iter().map(|words| (0..RUNS).try_fold(f64::INFINITY, |least, _| Ok(least.min(time(words)?)))).collect()
}

fn main() -> Outcome<std::process::ExitCode> {
    // With arguments, this is the `usc` that is measured.
    if std::env::args_os().len() > 1 {
        return Ok(usc_cli::main(&usc_stdlib::registry()));
    }
    println!("| Ten times the | From | check | build | run |\n|---|---|---|---|---|");
    for shape in SHAPES {
        let small = measure(shape, shape.size)?;
        let large = measure(shape, 10 * shape.size)?;
        let cell = |(small, large): (&f64, &f64)| format!("{:.1} ({small:.0} to {large:.0} ms)", large / small);
        println!(
            "| {} | {} | {} |",
            shape.name,
            shape.size,
            Vec::from_iter(small.iter().zip(&large).map(cell)).join(" | ")
        );
    }
    Ok(std::process::ExitCode::SUCCESS)
}
