//! The app's VM, and the ways into it.

use crate::Result;
use crate::actors::{Ties, follow_actors, forget_actors};
use bevy_ecs::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};
use usc_runtime::{Context, Restored, ScriptError, Vm};

/// It is empty until the scripts have loaded, and while the VM has the world. The lock only makes it `Sync`.
#[derive(Resource, Default)]
pub(crate) struct VmSlot(Mutex<Option<Vm>>);

pub(crate) fn slot(world: &mut World) -> Option<&mut Option<Vm>> {
    Some(world.get_resource_mut::<VmSlot>()?.into_inner().0.get_mut().unwrap_or_else(PoisonError::into_inner))
}

/// Gives the VM, whose natives can reach the world meanwhile. Use it to save, to set fuel, or to call a `Function`.
///
/// It fails until the scripts have [started](crate::ScriptEvent::Started), and within a native.
pub fn with_vm<T>(world: &mut World, run: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
    let vm = slot(world).and_then(Option::take);
    let mut vm = vm.ok_or_else(|| ScriptError::new("the scripts have not started, or are running"))?;
    let outcome = catch_unwind(AssertUnwindSafe(|| vm.lend(world, run)));
    if let Some(slot) = slot(world) {
        *slot = Some(vm);
    }
    outcome.unwrap_or_else(|panic| resume_unwind(panic))
}

/// As [`with_vm`], for what natives can do: calling functions, and reading and writing variables.
pub fn enter<T>(world: &mut World, visit: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
    with_vm(world, |vm| vm.enter(visit))
}

/// Loads a save of the VM. The entities of the old actors are despawned, and each actor of the save gets a new one.
///
/// After an error nothing has changed.
pub fn load(world: &mut World, save: &[u8]) -> Result<Restored> {
    let refusal = |error: usc_runtime::LoadError| ScriptError::new(error.to_string());
    // An event after the load can ask for its entity, so the old ties must be gone by then.
    let old = std::mem::take(&mut *world.get_resource_or_init::<Ties>());
    let restored = with_vm(world, |vm| vm.load(save).map_err(refusal));
    match restored {
        Ok(_) => forget_actors(world, old),
        Err(_) => world.insert_resource(old),
    }
    let restored = restored?;
    enter(world, follow_actors)?;
    Ok(restored)
}
