//! Actors' ids, and the code that they run between ticks.

use crate::error::{UscError, guard};
use crate::pointers::{output, text};
use crate::value::UscObject;
use crate::vm::{UscVm, enter, fetch};
use std::ffi::c_char;
use usc_runtime::dynamic::{Dynamic, object_from_bits};

/// Gives the number of an actor, or 0 for any other object and for one that is destroyed. It is never used again, and
/// stays through saves and reloads, so it can tie the actor to something of the game's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_actor_id(vm: Option<&UscVm>, actor: UscObject, id: *mut u32) -> *mut UscError {
    guard(|| {
        let found = enter(vm, |context| context.actor_id(object_from_bits(actor)))?;
        unsafe { output(id, "id")?.write(found.unwrap_or_default()) };
        Ok(())
    })
}

/// Gives the actor with this id, or `None` once it is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_find_actor(vm: Option<&UscVm>, id: u32, actor: *mut UscObject) -> *mut UscError {
    guard(|| {
        let out = output(actor, "actor")?;
        unsafe { out.write(fetch(vm, |context| Ok(Dynamic::Object(context.find_actor(id))))?.object) };
        Ok(())
    })
}

/// Runs a function that has no parameters and no result in place of the actor's state code, from its next turn. That is
/// how a host calls a `latent` function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_start(vm: Option<&UscVm>, actor: UscObject, function: *const c_char) -> *mut UscError {
    guard(|| {
        let function = unsafe { text(function, "function") }?;
        enter(vm, |context| context.start(object_from_bits(actor), function))
    })
}

/// Tells whether the actor's state code, or a function that was started, has yet to end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_has_unfinished_code(
    vm: Option<&UscVm>,
    actor: UscObject,
    answer: *mut bool,
) -> *mut UscError {
    guard(|| {
        let found = enter(vm, |context| context.has_unfinished_code(object_from_bits(actor)))?;
        unsafe { output(answer, "answer")?.write(found) };
        Ok(())
    })
}
