//! C functions as natives.

use crate::Result;
use crate::callback::{Answer, Callback, UscCall, UscCallback, UscReply};
use crate::error::{UscError, guard};
use crate::pointers::{HostPointer, required, text};
use crate::registry::UscRegistry;
use crate::value::Loans;
use crate::vm::UscVm;
use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;
use usc_runtime::dynamic::{self, Dynamic, object_to_bits};
use usc_runtime::{Context, Latent};

/// Adds a native to a class. Loading checks the scripts against `declaration`, which is UnrealScript such as:
///
///     static function int Roll(int Sides, optional int Bonus)
///     function Aim(Actor Target, out array<Vector> Path)
///     latent function bool WalkTo(Vector Goal)
///     iterator function Faces(int Sides, out int Face)
///     static operator(20) Loot + (Loot A, int B)
///
/// A struct or an enum that is not from `usc_add_type` is the script's of that name, in the script's order.
/// An iterator is called for each step, and returns whether it has an item. Before the declared arguments it gets an
/// `out int` cursor, which starts at zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_add_native(
    registry: Option<&mut UscRegistry>,
    class_name: *const c_char,
    declaration: *const c_char,
    function: UscCallback,
    user: *mut c_void,
) -> *mut UscError {
    guard(|| {
        let registry = required(registry, "registry")?;
        let callback = required(unsafe { Callback::new(function, user) }, "function")?;
        let (class, declaration) = unsafe { (text(class_name, "class_name")?, text(declaration, "declaration")?) };
        let (path, form) = registry.types.native(class, declaration)?;
        let modes: Arc<[_]> = form.parameters.iter().map(|&(_, mode)| mode).collect();
        dynamic::register(&mut registry.natives, &path, form, move |context, arguments| {
            let Answer { result, outs, wait } =
                run(callback, context, arguments, &UscReply::for_native(modes.clone()))?;
            for (index, value) in outs {
                arguments[index] = value;
            }
            Ok(wait.map_or(Latent::done(result), |(seconds, state)| Latent::after(seconds, state)))
        });
        Ok(())
    })
}

fn run(callback: Callback, context: &mut Context, arguments: &[Dynamic], reply: &UscReply) -> Result<Answer> {
    let mut loans = Loans::default();
    let (waiting, waiting_count) =
        context.waiting().map_or((ptr::null(), 0), |state| (loans.lend_scalars(state), state.len()));
    let game = context.state::<HostPointer>()?.get();
    let self_object = object_to_bits(context.this());
    let vm = UscVm::of_native(context);
    callback.run(&UscCall {
        arguments: loans.lend_all(arguments),
        count: arguments.len(),
        game,
        vm: &raw const vm,
        self_object,
        waiting,
        waiting_count,
        reply: Some(reply),
    })
}
