//! Any bytes, as sources in any dialect, give diagnostics that can be shown, or a package that verifies and runs safely.

use super::game;
use usc_compiler::Dialect;

/// The last byte picks the dialect. Gives whether the game compiled and played with no error.
pub fn check(bytes: &[u8]) -> bool {
    let dialect = match bytes.last() {
        Some(b'1') => Dialect::Ue1,
        Some(b'2') => Dialect::Ue2,
        _ => Dialect::Ue3,
    };
    let vm = game::load(game::build(bytes, dialect)).and_then(|program| game::vm(&program));
    vm.is_some_and(|mut vm| game::start(&mut vm) && game::play(&mut vm))
}
