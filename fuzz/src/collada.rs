//! Any bytes, as a COLLADA file, give errors that can be shown or a scene that survives a package and can be posed.

use super::assets;
use usc_compiler::import::MemoryFiles;

/// Gives whether the scene has vertices.
pub fn check(bytes: &[u8]) -> bool {
    assets::import(MemoryFiles::default().with("P", "a", bytes), "dae").is_some_and(|it| assets::explore(&it) > 0)
}
