//! What a host offers to scripts, and the declarations that go with it.

use crate::declaration::Types;
use crate::error::{UscError, guard, plain};
use crate::pointers::{Attachment, HostPointer, Texts, optional_text, output, required, text};
use std::ffi::c_char;
use usc_runtime::Registry;
use usc_runtime::dynamic;

/// What a save calls the bytes of an attached pointer.
pub(crate) const SAVE_HOOK_NAME: &str = "attached pointer";

/// The natives, types and constant kinds of a host.
pub struct UscRegistry {
    pub(crate) natives: Registry,
    pub(crate) types: Types,
    declarations: Texts,
}

/// Makes a registry that holds the standard library.
#[unsafe(no_mangle)]
pub extern "C" fn usc_registry_new() -> Box<UscRegistry> {
    let mut natives = usc_stdlib::registry();
    // The command line makes VMs too, and those have no game.
    natives.state(HostPointer::default);
    let refusal = || plain("a pointer is attached to it, and usc_set_save_hooks was not called");
    natives.saved::<Attachment>(SAVE_HOOK_NAME, move |_| Err(refusal()), move |_| Err(refusal()));
    Box::new(UscRegistry { natives, types: Types::default(), declarations: Texts::default() })
}

/// Frees a registry. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn usc_registry_free(registry: Option<Box<UscRegistry>>) {
    drop(registry);
}

/// Adds a type for later natives and constant kinds to use, as `struct Loot { var int Gold; }` or
/// `enum EMood { Calm, Wild }`. It becomes part of the declarations of `class_name`, which is NULL for a type that the
/// scripts declare themselves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_add_type(
    registry: Option<&mut UscRegistry>,
    class_name: *const c_char,
    declaration: *const c_char,
) -> *mut UscError {
    guard(|| {
        let registry = required(registry, "registry")?;
        let class = unsafe { optional_text(class_name, "class_name") }?;
        let pattern = registry.types.add(unsafe { text(declaration, "declaration") }?)?;
        if let Some(class) = class {
            dynamic::declare(&mut registry.natives, class, pattern);
        }
        Ok(())
    })
}

/// Lets a package load although it declares natives that are not registered. Calling one is then the error.
#[unsafe(no_mangle)]
pub extern "C" fn usc_tolerate_unregistered(registry: Option<&mut UscRegistry>) -> *mut UscError {
    guard(|| {
        required(registry, "registry")?.natives.tolerate_unregistered();
        Ok(())
    })
}

/// Gives the UnrealScript that declares a class's types and natives. The registry owns it until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_declarations(
    registry: Option<&mut UscRegistry>,
    class_name: *const c_char,
    source: *mut *const c_char,
) -> *mut UscError {
    guard(|| {
        let registry = required(registry, "registry")?;
        let out = output(source, "source")?;
        let source = registry.natives.declarations(unsafe { text(class_name, "class_name") }?);
        unsafe { out.write(registry.declarations.lend(source)) };
        Ok(())
    })
}
