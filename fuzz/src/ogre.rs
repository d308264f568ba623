//! Any bytes, as Ogre scripts, give errors that can be shown or assets that survive a package.

use super::assets;
use usc_compiler::import::MemoryFiles;

/// A `~` starts the next file. The first is imported, and can import the others as `b` and `c`. Gives whether it did.
pub fn check(bytes: &[u8]) -> bool {
    let parts = ["a", "b", "c"].into_iter().zip(bytes.splitn(3, |&byte| byte == b'~'));
    let files = parts.fold(MemoryFiles::default(), |all, (name, text)| all.with("P", name, text));
    assets::import(files, "material").map(|package| assets::explore(&package)).is_some()
}
