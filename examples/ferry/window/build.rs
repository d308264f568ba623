//! Compiles the story with the game, against its natives.

#[path = "../natives.rs"]
mod natives;

fn main() {
    usc_cli::build_script(&natives::registry(), "../Ferry");
}
