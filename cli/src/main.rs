//! The `usc` command.

use std::process::ExitCode;

/// Compiling makes and frees millions of small nodes, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Real games declare thousands of natives that only their own engine has.
    usc_cli::main(usc_stdlib::registry().tolerate_unregistered())
}
