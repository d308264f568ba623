//! Compiles the scripts with the game, against its natives.

#[path = "src/natives.rs"]
mod natives;
#[expect(dead_code, reason = "the natives need only a part of it")]
#[path = "src/room.rs"]
mod room;

fn main() {
    usc_cli::build_script(&natives::registry(), "scripts");
}
