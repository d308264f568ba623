//! Imported assets. C walks their trees by calling the functions that scripts do, and gets buffers without a copy.

use crate::error::{UscError, guard, plain};
use crate::pointers::{output, text};
use crate::value::UscObject;
use crate::vm::{UscVm, enter, fetch};
use std::ffi::c_char;
use std::ptr;
use usc_runtime::dynamic::{Dynamic, object_from_bits};

/// The numbers of an asset's buffer. One of the two pointers is NULL. They last until the VM is freed or reloaded.
#[repr(C)]
pub struct UscBuffer {
    pub floats: *const f32,
    pub indices: *const u32,
    pub count: usize,
}

/// Gives the object of an asset or of one of its nodes, by a path such as `Scene'Arm'` or `Scene'Arm'.mesh Sleeve`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_find_asset(
    vm: Option<&UscVm>,
    path: *const c_char,
    node: *mut UscObject,
) -> *mut UscError {
    guard(|| {
        let path = unsafe { text(path, "path") }?;
        let out = output(node, "node")?;
        let found = fetch(vm, |context| match context.asset_object(path)? {
            object if object.is_none() => Err(plain(format!("there is no asset {path}"))),
            object => Ok(Dynamic::Object(object)),
        })?;
        unsafe { out.write(found.object) };
        Ok(())
    })
}

/// Gives the numbers of a node that is a buffer, such as a mesh's `positions`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_buffer(vm: Option<&UscVm>, node: UscObject, buffer: *mut UscBuffer) -> *mut UscError {
    guard(|| {
        let out = output(buffer, "buffer")?;
        let found = enter(vm, |context| {
            let node =
                context.asset_node(object_from_bits(node))?.ok_or_else(|| plain("this is no node of an asset"))?;
            match (node.floats(), node.indices()) {
                (Some(it), _) => Ok(UscBuffer { floats: it.as_ptr(), indices: ptr::null(), count: it.len() }),
                (_, Some(it)) => Ok(UscBuffer { floats: ptr::null(), indices: it.as_ptr(), count: it.len() }),
                _ => Err(plain(format!("{} is no buffer", node.path()))),
            }
        })?;
        unsafe { out.write(found) };
        Ok(())
    })
}
