//! The host's pointers behind objects, and how they are saved.

use crate::Result;
use crate::callback::{UscCall, UscReply};
use crate::error::{UscError, guard, plain, take};
use crate::pointers::{Attachment, HostPointer, UscBytes, UscDestructor, output, required};
use crate::registry::{SAVE_HOOK_NAME, UscRegistry};
use crate::value::UscObject;
use crate::vm::{UscVm, enter};
use std::ffi::c_void;
use std::ptr;
use usc_runtime::Scalar;
use usc_runtime::dynamic::{Dynamic, object_from_bits};

/// Puts a pointer behind an object. `destroy` may be NULL. Otherwise it is called once: when the object is collected,
/// the pointer is replaced or the VM is freed, or at once if this fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_attach(
    vm: Option<&UscVm>,
    object: UscObject,
    pointer: *mut c_void,
    destroy: UscDestructor,
) -> *mut UscError {
    let attachment = Attachment { pointer: HostPointer::new(pointer), destroy };
    guard(|| enter(vm, |context| context.attach(object_from_bits(object), attachment)))
}

/// Gives the pointer behind an object, or NULL if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_attached(
    vm: Option<&UscVm>,
    object: UscObject,
    pointer: *mut *mut c_void,
) -> *mut UscError {
    guard(|| {
        let object = object_from_bits(object);
        let found = enter(vm, |context| {
            // A handle that has run out is an error, and not an object with nothing behind it.
            context.class_of(object)?;
            Ok(context.attached::<Attachment>(object).map(|it| it.pointer).unwrap_or_default())
        })?;
        unsafe { output(pointer, "pointer")?.write(found.get()) };
        Ok(())
    })
}

/// Writes down an attached pointer, with `usc_return(call, usc_bytes(...))`. An error fails the save.
pub type UscSaveHook =
    Option<unsafe extern "C" fn(user: *mut c_void, pointer: *mut c_void, call: *const UscCall) -> *mut UscError>;

/// Makes a pointer anew from its bytes, which are as untrusted as their save. An error refuses the save, and then the
/// pointers that were made for it are destroyed.
pub type UscLoadHook = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        bytes: UscBytes,
        pointer: *mut *mut c_void,
        destroy: *mut UscDestructor,
    ) -> *mut UscError,
>;

/// Says how to save and load all attached pointers. Without this, a VM that has one cannot be saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_set_save_hooks(
    registry: Option<&mut UscRegistry>,
    save: UscSaveHook,
    load: UscLoadHook,
    user: *mut c_void,
) -> *mut UscError {
    guard(|| {
        let registry = required(registry, "registry")?;
        let user = HostPointer::new(user);
        let save = required(save, "save")?;
        let load = required(load, "load")?;
        let write = move |attachment: &Attachment| {
            let reply = UscReply::default();
            let call = UscCall { reply: Some(&reply), ..UscCall::default() };
            unsafe { take(save(user.get(), attachment.pointer.get(), &raw const call)) }?;
            bytes_of(reply.into_result())
        };
        let read = move |bytes: &[u8]| {
            let mut pointer = ptr::null_mut();
            let mut destroy = None;
            let bytes = UscBytes { data: bytes.as_ptr().cast(), length: bytes.len() };
            unsafe { take(load(user.get(), bytes, &raw mut pointer, &raw mut destroy)) }?;
            Ok(Attachment { pointer: HostPointer::new(pointer), destroy })
        };
        registry.natives.saved(SAVE_HOOK_NAME, write, read);
        Ok(())
    })
}

fn bytes_of(result: Dynamic) -> Result<Vec<u8>> {
    match result {
        Dynamic::Scalar(Scalar::Bytes(bytes)) => Ok(bytes),
        other => Err(plain(format!("the save hook gave {}, and must give USC_BYTES", other.describe()))),
    }
}
