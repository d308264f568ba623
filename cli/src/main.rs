//! The `usc` command.

use std::process::ExitCode;

/// Compiling makes and frees millions of small nodes, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let mut registry = usc_stdlib::registry();
    usc_cli::main(usc_cli::Toolchain::for_any_game(&mut registry))
}
