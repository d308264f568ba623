//! The `usc` command as a library, so that a game can have its own, with its natives and constant kinds.

mod args;
mod build_script;
mod built;
mod failure;
mod files;
mod init;
mod load;
mod progress;
mod project;
mod report;
mod running;
mod streams;

pub use build_script::build_script;
pub use streams::{Stream, Streams};

use args::{Command, CommandLine};
use clap::Parser;
use failure::Failure;
use load::{Loader, Program};
use report::Reporter;
use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use usc_compiler::Goal;
use usc_runtime::Registry;

/// The whole of a `usc` command, with the natives and constant kinds in `registry`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     let mut registry = usc_stdlib::registry();
///     registry.function("Dice.Twice(N)", |n: i32| 2 * n);
///     usc_cli::main(&registry)
/// }
/// ```
pub fn main(registry: &Registry) -> ExitCode {
    ExitCode::from(run(registry, std::env::args_os(), &Streams::standard()))
}

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn run(registry: &Registry, words: impl IntoIterator<Item = impl Into<OsString> + Clone>, streams: &Streams) -> u8 {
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
    execute(line.command, &Loader { registry, flags: &line.global, reporter: &reporter }, &streams.out).unwrap_or_else(
        |failure| {
            reporter.failure(&failure);
            failure.exit_status()
        },
    )
}

fn execute(command: Command, loader: &Loader, out: &Stream) -> Result<u8, Failure> {
    let Loader { registry, flags, reporter } = *loader;
    match command {
        Command::Run { input, options } => {
            return running::run(loader.load(&input.paths)?, &input.paths, &options, out, reporter);
        }
        Command::Test { input, options } => {
            return running::test(loader.load(&input.paths)?, &input.paths, &options, out);
        }
        Command::Check { input, game, syntax_only } => {
            let goal = if syntax_only { Goal::Syntax } else { Goal::Check };
            loader.load_for(goal, &input.paths, &game.against)?.map(Program::bind_all).transpose()?;
        }
        Command::Build { input, game, output } => {
            files::write_atomically(&output, &loader.build(&input.paths, &game.against)?)?;
        }
        Command::Dump { input, all } => {
            let program = loader.load(&input.paths)?;
            let listing = usc_runtime::dump(program.package.clone(), |package| all || program.is_own(package))?;
            out.clone()
                .write_all(listing.as_bytes())
                .map_err(|cause| Failure::Input(format!("cannot write the dump: {}", cause.kind())))?;
        }
        Command::Natives { class } => {
            let classes = class.as_deref().map_or_else(|| registry.classes(), |class| vec![class]);
            let texts: Vec<_> = classes.iter().map(|&class| (class, registry.declarations(class))).collect();
            if texts.iter().all(|(_, text)| text.is_empty()) {
                return Err(Failure::Input(
                    "this usc has no such natives, beyond those of the standard library".to_owned(),
                ));
            }
            out.print(&Vec::from_iter(texts.iter().map(|(class, text)| format!("// {class}\n{text}"))).join("\n"));
        }
        Command::Init { folder } => init::init(&folder, flags.dialect, &reporter.stream)?,
    }
    Ok(0)
}
