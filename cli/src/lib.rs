//! The `usc` command as a library, so that tests and other programs can run it in their own process.

mod args;
mod failure;
mod files;
mod init;
#[expect(dead_code, reason = "the commands that run a program read the rest of it")]
mod load;
mod progress;
mod project;
mod report;
mod streams;

pub use streams::{Stream, Streams};

use args::{Command, CommandLine, GlobalOptions};
use clap::Parser;
use failure::Failure;
use load::Program;
use report::Reporter;
use std::ffi::OsString;
use usc_compiler::Goal;

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn main(words: impl IntoIterator<Item = impl Into<OsString> + Clone>, streams: &Streams) -> u8 {
    let line = match CommandLine::try_parse_from(words) {
        Ok(line) => line,
        Err(outcome) => {
            let (stream, status) = if outcome.use_stderr() { (&streams.err, 2) } else { (&streams.out, 0) };
            let text = outcome.render();
            stream.print(&if stream.is_terminal() { text.ansi().to_string() } else { text.to_string() });
            return status;
        }
    };
    let reporter = Reporter { stream: streams.err.clone(), format: line.global.message_format };
    execute(line.command, &line.global, &reporter).unwrap_or_else(|failure| {
        reporter.failure(&failure);
        failure.exit_status()
    })
}

fn execute(command: Command, flags: &GlobalOptions, reporter: &Reporter) -> Result<u8, Failure> {
    match command {
        Command::Check { input, syntax_only } => {
            let goal = if syntax_only { Goal::Syntax } else { Goal::Check };
            load::load_for(goal, &input.paths, flags, reporter)?.as_ref().map_or(Ok(()), verify)?;
        }
        Command::Build { input, output } => {
            let program = load::load(&input.paths, flags, reporter)?;
            verify(&program)?;
            files::write_atomically(&output, &program.package.to_bytes())?;
        }
        Command::Init { folder } => init::init(&folder, flags.dialect, &reporter.stream)?,
    }
    Ok(0)
}

fn verify(program: &Program) -> Result<(), Failure> {
    usc_runtime::verify(&program.package).map_err(|cause| Failure::Input(cause.to_string()))
}
