//! The `usc` command.

use std::process::ExitCode;

/// Compiling makes and frees millions of small nodes, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ExitCode::from(usc_cli::main(std::env::args_os(), &usc_cli::Streams::standard()))
}
