//! Any bytes, as a package with the right checksum, are refused, or run safely and can be saved.

use super::{assets, game};
use std::sync::LazyLock;
use usc_compiler::import::MemoryFiles;
use usc_runtime::{Package, Program};

static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| game::PROGRAM.package().to_bytes());

/// The game, and a scene.
pub fn seeds() -> [Vec<u8>; 2] {
    let files = MemoryFiles::default().with("P", "a", include_bytes!("../seeds/collada/features"));
    [game::contents(&FILE), game::contents(&assets::import(files, "dae").unwrap().to_bytes())]
}

/// Gives whether the package has a scene with vertices, or played with no error.
pub fn check(contents: &[u8]) -> bool {
    let Ok(package) = Package::from_bytes(&game::sealed(&FILE, contents)) else { return false };
    let has_scene = assets::explore(&package) > 0;
    let Ok(program) = Program::load(package, &game::REGISTRY) else { return has_scene };
    let Some(mut vm) = game::vm(&program) else { return false };
    let has_played = game::start(&mut vm) & game::play(&mut vm);
    if let Ok(save) = vm.save() {
        _ = vm.load(&save);
    }
    (game::play(&mut vm) && has_played) || has_scene
}
