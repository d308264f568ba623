//! Raw pointers from C as Rust values. Each function needs a pointer that is null or valid.

use crate::Result;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::NonNull;
use usc_runtime::ScriptError;

/// The pointer, or an error that names the parameter.
pub(crate) fn required<T>(pointer: Option<T>, what: &str) -> Result<T> {
    pointer.ok_or_else(|| ScriptError::new(format!("`{what}` is NULL")))
}

pub(crate) fn utf8<'a>(bytes: &'a [u8], what: &str) -> Result<&'a str> {
    str::from_utf8(bytes).map_err(|_| ScriptError::new(format!("`{what}` is not UTF-8")))
}

pub(crate) unsafe fn optional_text<'a>(pointer: *const c_char, what: &str) -> Result<Option<&'a str>> {
    (!pointer.is_null()).then(|| utf8(unsafe { CStr::from_ptr(pointer) }.to_bytes(), what)).transpose()
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Result<&'a str> {
    required(unsafe { optional_text(pointer, what) }?, what)
}

pub(crate) unsafe fn list<'a, T>(pointer: *const T, length: usize, what: &str) -> Result<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    Ok(unsafe { std::slice::from_raw_parts(output(pointer.cast_mut(), what)?.as_ptr(), length) })
}

/// An output stays raw, since it may be uninitialised or overlap an input.
pub(crate) fn output<T>(pointer: *mut T, what: &str) -> Result<NonNull<T>> {
    required(NonNull::new(pointer), what)
}

/// Some bytes, such as those of a file.
#[repr(C)]
pub struct UscBytes {
    pub data: *const c_void,
    pub length: usize,
}

/// Frees the bytes that a function says it gives for this, which must be unchanged. A NULL `data` is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_bytes_free(bytes: UscBytes) {
    if !bytes.data.is_null() {
        let all = std::ptr::slice_from_raw_parts_mut(bytes.data.cast::<u8>().cast_mut(), bytes.length + 1);
        drop(unsafe { Box::from_raw(all) });
    }
}

impl UscBytes {
    /// For `usc_bytes_free`. A zero follows them, in case they are text.
    pub(crate) fn give(mut bytes: Vec<u8>) -> UscBytes {
        let length = bytes.len();
        bytes.reserve_exact(1);
        bytes.push(0);
        UscBytes { data: Box::into_raw(bytes.into_boxed_slice()).cast(), length }
    }

    pub(crate) unsafe fn read(&self) -> Result<&[u8]> {
        unsafe { list(self.data.cast(), self.length, "data") }
    }
}

/// Owns the bytes that C gets pointers to. They stay where they are when this moves.
#[derive(Default)]
pub(crate) struct Texts(Vec<Vec<u8>>);

impl Texts {
    /// A copy with a zero after it.
    pub fn lend(&mut self, bytes: impl AsRef<[u8]>) -> *const c_char {
        self.0.push_mut([bytes.as_ref(), &[0]].concat()).as_ptr().cast()
    }
}

/// A pointer that only the host looks through.
#[derive(Clone, Copy, Default)]
pub(crate) struct HostPointer(*mut c_void);

// SAFETY: it is only handed back to the host, which the header tells on which threads that happens.
unsafe impl Send for HostPointer {}
// SAFETY: as for `Send`.
unsafe impl Sync for HostPointer {}

impl HostPointer {
    pub fn new(pointer: *mut c_void) -> HostPointer {
        HostPointer(pointer)
    }

    pub fn get(self) -> *mut c_void {
        self.0
    }
}

/// Destroys a pointer that was attached to an object. It must not use the VM.
pub type UscDestructor = Option<unsafe extern "C" fn(pointer: *mut c_void)>;

/// A pointer behind an object.
pub(crate) struct Attachment {
    pub pointer: HostPointer,
    pub destroy: UscDestructor,
}

impl Drop for Attachment {
    fn drop(&mut self) {
        if let Some(destroy) = self.destroy {
            unsafe { destroy(self.pointer.get()) };
        }
    }
}
