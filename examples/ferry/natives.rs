//! The command that the sheets declare and the game supplies.

use usc_runtime::{Context, Name, Registry};

pub fn registry() -> Registry {
    let mut registry = usc_stdlib::registry();
    registry.function("Ferry.PlaySound(Sound)", |context: &mut Context, sound: &str| {
        context.log(&format!("♪ {sound}"), Name::NONE)
    });
    registry
}
