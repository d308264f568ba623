//! A story in two languages, with a native. `cargo run --example ferry -- play examples/ferry/Ferry --lang fr`

mod natives;

use natives::registry;

fn main() -> std::process::ExitCode {
    usc_cli::main(&registry())
}

#[cfg(test)]
mod tests;
