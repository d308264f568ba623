//! Runs generated UE1 programs on usc and on a real engine, and compares what they log.

use clap::Parser;
use std::error::Error;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use usc_generator::{Dialect, generate};

/// The engine names a package after its folder, and objects print with that name.
const PACKAGE: &str = "Generated";
/// Logged before each program of a batch.
const MARK: &str = "seed ";

#[derive(Parser)]
#[command(about = "Compares usc with a real engine on generated UE1 programs")]
struct Args {
    /// The usc to test
    #[arg(long, default_value = "usc")]
    usc: PathBuf,
    /// Passed to `usc run`
    #[arg(long, default_value = "auto")]
    engine: String,
    /// The programs to try
    #[arg(long, default_value = "0..100", value_parser = parse_range)]
    seeds: Range<u64>,
    /// How many programs go in one package, to save starting the engine for each
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    batch: u16,
    /// Where the programs that differ are written, with both logs
    #[arg(long, default_value = "target/differential")]
    keep: PathBuf,
    /// A command that compiles the package folder given after it, runs its commandlet `Demo`, and prints the log
    #[arg(last = true, required = true)]
    runner: Vec<String>,
}

fn parse_range(text: &str) -> Result<Range<u64>, String> {
    let parse = |(start, end): (&str, &str)| Some(start.parse().ok()?..end.parse().ok()?);
    let range = text.split_once("..").and_then(parse).filter(|range| !range.is_empty());
    range.ok_or_else(|| "expected a range such as 0..2000".to_owned())
}

/// What one side did with a package.
struct Run {
    has_ended: bool,
    log: String,
    complaints: String,
}

impl Run {
    fn of(command: &mut Command) -> Result<Run, String> {
        let output = command.output().map_err(|error| format!("cannot start {:?}: {error}", command.get_program()))?;
        let [log, complaints] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Ok(Run { has_ended: output.status.success(), log, complaints })
    }

    /// The lines of one program. A program that logged nothing did not run.
    fn lines_of(&self, seed: u64) -> Option<Vec<&str>> {
        let mark = format!("{MARK}{seed}");
        let after = self.log.lines().skip_while(|line| *line != mark).skip(1);
        Some(Vec::from_iter(after.take_while(|line| !line.starts_with(MARK)))).filter(|lines| !lines.is_empty())
    }
}

/// Gives each program's classes names of their own. The `x` keeps an object's number apart from the seed.
fn write_package(folder: &Path, seeds: &[u64]) -> std::io::Result<()> {
    let classes = folder.join("Classes");
    fs::create_dir_all(&classes)?;
    let mut calls = String::new();
    for &seed in seeds {
        let files = generate(seed, Dialect::Ue1).files;
        // The engine looks for the enum of a cast in the whole package.
        let names = Vec::from_iter(files.iter().map(|(name, _)| name.trim_end_matches(".uc")).chain(["EMood"]));
        let rename =
            |text: &str| names.iter().fold(text.to_owned(), |text, name| text.replace(name, &format!("{name}{seed}x")));
        for (name, text) in &files {
            fs::write(classes.join(rename(name)), rename(text))?;
        }
        calls += &format!("\tLog(\"{MARK}{seed}\");\n\tclass'Demo{seed}x'.static.Run();\n");
    }
    let demo = format!("class Demo extends Commandlet;\n\nevent int Main(string Parms)\n{{\n{calls}\treturn 0;\n}}\n");
    fs::write(classes.join("Demo.uc"), demo)
}

/// Gives how many of the programs agree.
fn compare(args: &Args, seeds: &[u64]) -> Result<usize, Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    let package = scratch.path().join(PACKAGE);
    write_package(&package, seeds)?;
    let theirs = Run::of(Command::new(&args.runner[0]).args(&args.runner[1..]).arg(&package))?;
    let flags = ["--dialect", "ue1", "--allow", "warnings", "--message-format", "short", "--engine", &args.engine];
    let ours = Run::of(Command::new(&args.usc).arg("run").arg(&package).args(flags))?;
    let have_ended = theirs.has_ended && ours.has_ended;
    if !have_ended && seeds.len() > 1 {
        let (first, second) = seeds.split_at(seeds.len() / 2);
        return Ok(compare(args, first)? + compare(args, second)?);
    }
    let mut agreed = 0;
    for &seed in seeds {
        let (expected, found) = (theirs.lines_of(seed), ours.lines_of(seed));
        if have_ended && expected.is_some() && expected == found {
            agreed += 1;
            continue;
        }
        let kept = args.keep.join(seed.to_string());
        write_package(&kept.join(PACKAGE), &[seed])?;
        for (name, run, lines) in [("engine", &theirs, &expected), ("usc", &ours, &found)] {
            let complaints = if run.has_ended { "" } else { &run.complaints };
            fs::write(
                kept.join(format!("{name}.txt")),
                lines.as_deref().unwrap_or_default().join("\n") + "\n" + complaints,
            )?;
        }
        let cause = match (theirs.has_ended, ours.has_ended) {
            (false, _) => "the engine failed",
            (_, false) => "usc failed",
            _ => "the logs differ",
        };
        println!("{}: {cause}", kept.display());
    }
    Ok(agreed)
}

fn main() -> ExitCode {
    let args = Args::parse();
    let seeds = Vec::from_iter(args.seeds.clone());
    match seeds.chunks(args.batch.into()).map(|batch| compare(&args, batch)).sum::<Result<usize, _>>() {
        Ok(agreed) => {
            println!("{agreed} of {} programs agree", seeds.len());
            if agreed == seeds.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
