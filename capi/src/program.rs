//! Loading packages.

use crate::Result;
use crate::error::{UscError, guard, plain};
use crate::pointers::{UscBytes, list, output, required};
use crate::registry::UscRegistry;
use usc_runtime::{Package, Program};

/// A verified game and its mods, bound to a registry's natives and constant kinds.
pub struct UscProgram {
    pub(crate) loaded: Program,
}

/// Links, verifies and binds `.usp` files: the game's first, then those of its mods in any order. The error lists every
/// mod and every native that does not fit. The registry may be freed before the program.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_program_load(
    registry: Option<&UscRegistry>,
    packages: *const UscBytes,
    count: usize,
    program: *mut *mut UscProgram,
) -> *mut UscError {
    guard(|| {
        let registry = required(registry, "registry")?;
        let out = output(program, "program")?;
        let linked = unsafe { link(list(packages, count, "packages")?) }?;
        let loaded = Program::load(linked, &registry.natives).map_err(plain)?;
        unsafe { out.write(Box::into_raw(Box::new(UscProgram { loaded }))) };
        Ok(())
    })
}

unsafe fn link(files: &[UscBytes]) -> Result<Package> {
    let mut packages = files.iter().enumerate().map(|(index, file)| {
        Package::from_bytes(unsafe { file.read() }?).map_err(|error| plain(format!("package {index}: {error}")))
    });
    let game = packages.next().ok_or_else(|| plain("there is no package to load"))??;
    Package::link(game, packages.collect::<Result<Vec<_>>>()?).map_err(plain)
}

/// Frees a program. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn usc_program_free(program: Option<Box<UscProgram>>) {
    drop(program);
}
