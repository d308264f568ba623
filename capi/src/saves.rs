//! Saving, loading and hot reload.

use crate::Result;
use crate::error::{UscError, guard, plain};
use crate::growing::{HostStruct, growing};
use crate::pointers::{UscBytes, output, required, usc_bytes_free};
use crate::program::UscProgram;
use crate::value::{Loans, UscObject};
use crate::vm::{Owned, UscVm, settle};
use std::ffi::c_char;
use usc_runtime::dynamic::object_to_bits;
use usc_runtime::{Fit, Restored};

/// How well the code that was waiting fits the build that it is now in: one of `USC_FIT_*`. Later versions may add more.
pub type UscFit = u32;
/// It goes on in functions that have not changed.
pub const USC_FIT_EXACT: UscFit = 0;
/// It goes on at the same place, in a function that has changed.
pub const USC_FIT_RELOCATED: UscFit = 1;
/// Its place is gone, so it starts again from the label above, or from the start of its function.
pub const USC_FIT_RESTARTED: UscFit = 2;

/// What a load has to say. What it points to is lent, but the handles in `kept` last until `usc_release`.
#[repr(C)]
pub struct UscRestored {
    /// Set it to `sizeof(UscRestored)` before the call.
    pub size: usize,
    pub fit: UscFit,
    /// A sentence for each place that moved, and for each thing that was lost.
    pub remarks: *const *const c_char,
    pub remark_count: usize,
    /// The objects that were kept, in the order of their `usc_keep`. One whose class is gone is `None`.
    pub kept: *const UscObject,
    pub kept_count: usize,
    /// What was given to `usc_save`.
    pub note: UscBytes,
    /// Whether any remark is of something that is lost, and not only of code that moved.
    pub has_losses: bool,
}
growing!(UscRestored, first ends with note: UscBytes);

impl UscRestored {
    fn lend(restored: &Restored, loans: &mut Loans) -> UscRestored {
        let fit = match restored.fit() {
            Fit::Exact => USC_FIT_EXACT,
            Fit::Relocated => USC_FIT_RELOCATED,
            _ => USC_FIT_RESTARTED,
        };
        let remarks = restored.remarks().iter().map(|remark| loans.texts.lend(remark)).collect();
        UscRestored {
            size: size_of::<UscRestored>(),
            fit,
            remarks: loans.lend_list(remarks),
            remark_count: restored.remarks().len(),
            kept: loans.lend_list(restored.kept().iter().copied().map(object_to_bits).collect()),
            kept_count: restored.kept().len(),
            note: UscBytes { data: loans.texts.lend(restored.note()).cast(), length: restored.note().len() },
            has_losses: restored.has_losses(),
        }
    }
}

/// Runs something that replaces the VM's state. `restored` may be null.
pub(crate) unsafe fn restore(
    vm: Option<&UscVm>,
    restored: *mut UscRestored,
    replace: impl FnOnce(&mut Owned) -> Result<Restored>,
) -> *mut UscError {
    guard(|| {
        let out = unsafe { HostStruct::at(restored) }?;
        let outcome = settle(vm, |owned, loans| Ok(UscRestored::lend(&replace(owned)?, loans)))?;
        if let Some(out) = out {
            out.write(&outcome);
        }
        Ok(())
    })
}

/// Ends all loans, and gives the whole running state as bytes, which you free with `usc_save_free`. `note` is NULL, or
/// bytes of your own that a load gives back. A VM that plays stories keeps its history there. Not for natives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_save(vm: Option<&UscVm>, note: Option<&UscBytes>, save: *mut UscBytes) -> *mut UscError {
    guard(|| {
        let out = output(save, "save")?;
        let bytes = settle(vm, |Owned { vm, player, .. }, _| match (player, note) {
            (Some(_), Some(_)) => Err(plain("a VM that plays stories takes no note")),
            (Some(player), None) => player.save(vm),
            (None, note) => vm.save_with(note.map_or(Ok(&[][..]), |note| unsafe { note.read() })?),
        })?;
        unsafe { out.write(UscBytes::give(bytes)) };
        Ok(())
    })
}

/// Frees what `usc_save` gave, which must be unchanged. A NULL `data` is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_save_free(save: UscBytes) {
    unsafe { usc_bytes_free(save) }
}

/// Ends all loans, and replaces the running state with a save from this build or another one. Every handle runs out,
/// and `restored`, which may be NULL, has new ones. A save that is refused changes nothing. Not for natives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_load(vm: Option<&UscVm>, save: UscBytes, restored: *mut UscRestored) -> *mut UscError {
    unsafe {
        restore(vm, restored, |Owned { vm, player, .. }| match player {
            Some(player) => player.load(vm, save.read()?).map_err(plain),
            None => vm.load(save.read()?).map_err(plain),
        })
    }
}

/// Ends all loans, and goes on in another build. Kept handles and attached pointers stay good, and need no hooks.
/// `restored` may be NULL. A build that is refused changes nothing. Not for natives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_reload(
    vm: Option<&UscVm>,
    program: Option<&UscProgram>,
    restored: *mut UscRestored,
) -> *mut UscError {
    let reload = |Owned { vm, player, .. }: &mut Owned| {
        let program = &required(program, "program")?.loaded;
        match player {
            Some(player) => player.reload(vm, program).map_err(plain),
            None => vm.reload(program).map_err(plain),
        }
    };
    unsafe { restore(vm, restored, reload) }
}
