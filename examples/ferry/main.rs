//! A story in two languages, with a native. `cargo run --example ferry -- play examples/ferry/Ferry --lang fr`

use usc_runtime::{Context, Name, Registry};

fn registry() -> Registry {
    let mut registry = usc_stdlib::registry();
    registry.function("Ferry.PlaySound(Sound)", |context: &mut Context, sound: &str| {
        context.log(&format!("♪ {sound}"), Name::NONE)
    });
    registry
}

fn main() -> std::process::ExitCode {
    usc_cli::main(&registry())
}

#[cfg(test)]
mod tests;
