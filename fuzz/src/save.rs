//! Any bytes, as a save with the right checksum, are refused and change nothing, or run safely and can be saved again.

use super::game;
use std::sync::LazyLock;

static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut vm = game::vm(&game::PROGRAM).unwrap();
    assert!(game::start(&mut vm) && game::play(&mut vm));
    vm.save().unwrap()
});

pub fn seeds() -> [Vec<u8>; 1] {
    [game::contents(&FILE)]
}

/// Gives whether the save loaded and played with no error.
pub fn check(contents: &[u8]) -> bool {
    let mut vm = game::vm(&game::PROGRAM).unwrap();
    let before = vm.save().unwrap();
    if vm.load(&game::sealed(&FILE, contents)).is_err() {
        assert!(vm.save().unwrap() == before);
        return false;
    }
    let has_played = game::play(&mut vm);
    // Without this, a load could be refused for want of what the ticks have used up.
    vm.set_fuel(game::FUEL).unwrap();
    if let Err(refusal) = vm.load(&vm.save().unwrap()) {
        assert!(refusal.to_string().contains("memory"), "{refusal}");
    }
    has_played
}
