//! The `usc` command as a library, so that tests and other programs can run it in their own process.

mod args;
mod failure;
mod files;
mod init;
mod load;
mod progress;
mod project;
mod report;
mod running;
mod streams;

pub use streams::{Stream, Streams};

use args::{Command, CommandLine, GlobalOptions};
use clap::Parser;
use failure::Failure;
use load::Program;
use report::Reporter;
use std::ffi::OsString;
use std::io::Write;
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
    execute(line.command, &line.global, &streams.out, &reporter).unwrap_or_else(|failure| {
        reporter.failure(&failure);
        failure.exit_status()
    })
}

fn execute(command: Command, flags: &GlobalOptions, out: &Stream, reporter: &Reporter) -> Result<u8, Failure> {
    match command {
        Command::Run { input, options } => {
            return running::run(load::load(&input.paths, flags, reporter)?, &input.paths, &options, out, reporter);
        }
        Command::Test { input, options } => {
            return running::test(load::load(&input.paths, flags, reporter)?, &input.paths, &options, out);
        }
        Command::Check { input, syntax_only } => {
            let goal = if syntax_only { Goal::Syntax } else { Goal::Check };
            load::load_for(goal, &input.paths, flags, reporter)?.map(Program::bind_all).transpose()?;
        }
        Command::Build { input, output } => {
            let program = load::load(&input.paths, flags, reporter)?.bind_all()?;
            files::write_atomically(&output, &program.package().to_bytes())?;
        }
        Command::Dump { input, all } => {
            let program = load::load(&input.paths, flags, reporter)?;
            let listing = usc_runtime::dump(program.package.clone(), |package| all || program.is_own(package))?;
            out.clone()
                .write_all(listing.as_bytes())
                .map_err(|cause| Failure::Input(format!("cannot write the dump: {}", cause.kind())))?;
        }
        Command::Init { folder } => init::init(&folder, flags.dialect, &reporter.stream)?,
    }
    Ok(0)
}
