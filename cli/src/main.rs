//! The `usc` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(usc_cli::main(std::env::args_os(), &usc_cli::Streams::standard()))
}
