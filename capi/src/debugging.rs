//! Lets an editor attach to a VM.

use crate::error::{UscError, guard, plain};
use crate::options::UscOptions;
use crate::pointers::required;
use crate::program::UscProgram;
use crate::registry::UscRegistry;
use crate::vm::{UscVm, make_vm};
use usc_debugger::Debugger;

/// As `usc_vm_new`, for a VM to which an editor can attach until it is freed. It listens on 127.0.0.1, at `*port` or for
/// 0 at any port that is free, which it puts there. With `waits`, it returns once an editor has set its breakpoints.
/// Any program on this machine can connect and call the scripts, so leave it out of the builds that players get.
/// Only a library that is built with the `attach` feature has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_vm_new_debugged(
    registry: Option<&UscRegistry>,
    program: Option<&UscProgram>,
    options: *const UscOptions,
    port: Option<&mut u16>,
    waits: bool,
    vm: *mut *mut UscVm,
) -> *mut UscError {
    guard(|| {
        let (registry, port) = (required(registry, "registry")?, required(port, "port")?);
        let make = |program: &_, options| {
            let debugger = Debugger::listen(*port, &registry.natives)
                .map_err(|cause| plain(format!("cannot listen at port {port}: {cause}")))?;
            let chosen = debugger.port();
            let vm = if waits { debugger.wait_for_editor() } else { debugger }.vm(program, options)?;
            *port = chosen;
            Ok(vm)
        };
        unsafe { make_vm(program, options, vm, make) }
    })
}
