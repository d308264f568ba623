//! Errors as C sees them, and the guard that turns each failure and panic into one.

use crate::Result;
use crate::pointers::{Texts, text};
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use usc_runtime::{Cause, ScriptError};

/// What kind of problem an error is: one of `USC_CAUSE_*`. Later versions may add more.
pub type UscCause = u32;
/// Anything else, such as a native's own error, a refused package or a wrong argument.
pub const USC_CAUSE_OTHER: UscCause = 0;
/// A read, write or call through `None`.
pub const USC_CAUSE_ACCESSED_NONE: UscCause = 1;
/// An index or range outside an array.
pub const USC_CAUSE_OUT_OF_BOUNDS: UscCause = 2;
/// A division or remainder by zero.
pub const USC_CAUSE_DIVIDE_BY_ZERO: UscCause = 3;
/// A false `assert`.
pub const USC_CAUSE_ASSERTION_FAILED: UscCause = 4;
/// A call of a native that nobody registered.
pub const USC_CAUSE_UNBOUND_NATIVE: UscCause = 5;
/// More nested calls than the limit.
pub const USC_CAUSE_TOO_DEEP: UscCause = 6;
/// More steps than the limit.
pub const USC_CAUSE_OUT_OF_FUEL: UscCause = 7;
/// More heap than the limit, or than the system has.
pub const USC_CAUSE_OUT_OF_MEMORY: UscCause = 8;

/// One call on the script stack. Only usc makes one.
#[repr(C)]
pub struct UscFrame {
    /// `Class.Function`, `Class.State.Function`, or `Class.State` for state code.
    pub function: *const c_char,
    /// NULL for a native.
    pub file: *const c_char,
    /// From 1, or 0 for a native.
    pub line: u32,
}

/// An error or a warning. Only usc makes one, and what it points to lives as long as it does.
#[repr(C)]
pub struct UscError {
    /// What happened.
    pub message: *const c_char,
    /// The message, then a line for each call.
    pub report: *const c_char,
    /// The script calls that were running, innermost first.
    pub frames: *const *const UscFrame,
    pub frame_count: usize,
    pub cause: UscCause,
    /// The name of the object whose code was running, or NULL.
    pub object_name: *const c_char,
    /// 1, or for a warning that stands for its repeats, how often it has come in all.
    pub count: u64,
    /// For the error of a tick: the later errors of that tick. Do not free them.
    pub others: *const *const UscError,
    pub other_count: usize,
    /// For `usc_find_actor`: the actor whose turn it was, or else the first that the host's call reached. 0 if none.
    pub actor_id: u32,
}

/// What a `UscError` is the start of.
#[repr(C)]
struct OwnedError {
    view: UscError,
    error: ScriptError,
    frames: Vec<UscFrame>,
    pointers: Vec<*const UscFrame>,
    texts: Texts,
    others: Vec<*const UscError>,
}

impl Drop for OwnedError {
    fn drop(&mut self) {
        for &other in &self.others {
            unsafe { usc_error_free(other.cast_mut()) };
        }
    }
}

pub(crate) fn give(error: ScriptError) -> *mut UscError {
    let mut texts = Texts::default();
    let frames = Vec::from_iter(error.stack().iter().map(|frame| {
        let (file, line) = frame.source.as_ref().map_or((ptr::null(), 0), |(file, line)| (texts.lend(file), *line));
        UscFrame { function: texts.lend(&frame.function), file, line }
    }));
    let cause = match error.cause() {
        Cause::AccessedNone => USC_CAUSE_ACCESSED_NONE,
        Cause::OutOfBounds => USC_CAUSE_OUT_OF_BOUNDS,
        Cause::DivideByZero => USC_CAUSE_DIVIDE_BY_ZERO,
        Cause::AssertionFailed => USC_CAUSE_ASSERTION_FAILED,
        Cause::UnboundNative => USC_CAUSE_UNBOUND_NATIVE,
        Cause::TooDeep => USC_CAUSE_TOO_DEEP,
        Cause::OutOfFuel => USC_CAUSE_OUT_OF_FUEL,
        Cause::OutOfMemory => USC_CAUSE_OUT_OF_MEMORY,
        _ => USC_CAUSE_OTHER,
    };
    let (message, report) = (texts.lend(error.message()), texts.lend(error.to_string()));
    let pointers = Vec::from_iter(frames.iter().map(ptr::from_ref));
    let others = Vec::from_iter(error.others().iter().map(|other| give(other.clone()).cast_const()));
    let view = UscError {
        message,
        report,
        frames: pointers.as_ptr(),
        frame_count: frames.len(),
        cause,
        object_name: error.object().map_or(ptr::null(), |name| texts.lend(name)),
        count: error.count(),
        others: others.as_ptr(),
        other_count: others.len(),
        actor_id: error.actor_id().unwrap_or_default(),
    };
    Box::into_raw(Box::new(OwnedError { view, error, frames, pointers, texts, others })).cast()
}

/// The reverse of `give`. Null is success.
pub(crate) unsafe fn take(error: *mut UscError) -> Result<()> {
    if error.is_null() { Ok(()) } else { Err(unsafe { Box::from_raw(error.cast::<OwnedError>()) }.error.clone()) }
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> *mut UscError {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        Err(ScriptError::new(format!("usc has a bug: {}", text.unwrap_or("it panicked"))))
    });
    outcome.map_or_else(give, |()| ptr::null_mut())
}

/// Any other kind of error, as the one kind that C sees.
pub(crate) fn plain(error: impl ToString) -> ScriptError {
    ScriptError::new(error.to_string())
}

/// Makes an error for a callback to return. The VM adds the script stack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_error_new(message: *const c_char) -> *mut UscError {
    guard(|| Err(ScriptError::new(unsafe { text(message, "message") }?)))
}

/// Frees an error. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_error_free(error: *mut UscError) {
    drop(unsafe { take(error) });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let error = unsafe { take(guard(|| panic!("boom"))) }.unwrap_err();
        assert_eq!(error.message(), "usc has a bug: boom");
    }
}
