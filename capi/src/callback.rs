//! How usc calls a native or a constant kind's step, and how that answers.

use crate::Result;
use crate::error::{UscError, guard, plain, take};
use crate::pointers::{HostPointer, required};
use crate::value::{UscObject, UscValue, read_all, scalars};
use crate::vm::UscVm;
use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::Arc;
use usc_runtime::Scalar;
use usc_runtime::dynamic::{Dynamic, Mode};

/// Where usc collects a callback's answer.
#[derive(Default)]
pub struct UscReply {
    /// Those of a native's parameters.
    modes: Option<Arc<[Mode]>>,
    answer: RefCell<Answer>,
}

#[derive(Default)]
pub(crate) struct Answer {
    pub result: Dynamic,
    /// The new values of `out` arguments, by position.
    pub outs: Vec<(usize, Dynamic)>,
    /// The seconds to wait, and the state to keep meanwhile.
    pub wait: Option<(f32, Vec<Scalar>)>,
}

/// One call of a callback. Only usc makes one. It lasts until the callback returns, as does all that it points to.
#[repr(C)]
#[derive(Default)]
pub struct UscCall<'a, 'vm> {
    /// They have the declared types, but for an `optional` one that is left out, which is `USC_VOID`.
    pub arguments: *const UscValue,
    pub count: usize,
    /// The `game` of the VM's options. It is NULL under `usc_main`, and where no VM runs.
    pub game: *mut c_void,
    /// In a native, or in a handler that may take or give an object: its access to the VM.
    pub vm: *const UscVm<'a, 'vm>,
    /// In a native: the object that it was called on.
    pub self_object: UscObject,
    /// In a latent native: the state that it gave to `usc_wait`, or NULL in its first call.
    pub waiting: *const UscValue,
    pub waiting_count: usize,
    /// Private to usc.
    pub reply: Option<&'a UscReply>,
}

/// A native, or a step of a constant kind. It returns NULL, or an error that usc then owns.
pub type UscCallback = Option<unsafe extern "C" fn(user: *mut c_void, call: *const UscCall) -> *mut UscError>;

/// A function of the host, with its `user`.
#[derive(Clone, Copy)]
pub(crate) struct Callback {
    function: unsafe extern "C" fn(*mut c_void, *const UscCall) -> *mut UscError,
    user: HostPointer,
}

impl Callback {
    /// The function must stay callable with `user` for as long as this lives.
    pub unsafe fn new(function: UscCallback, user: *mut c_void) -> Option<Callback> {
        Some(Callback { function: function?, user: HostPointer::new(user) })
    }

    pub fn run(self, call: &UscCall) -> Result<Answer> {
        unsafe { take((self.function)(self.user.get(), call)) }?;
        Ok(reply(Some(call))?.answer.take())
    }
}

impl UscReply {
    pub(crate) fn for_native(modes: Arc<[Mode]>) -> UscReply {
        UscReply { modes: Some(modes), ..UscReply::default() }
    }

    pub(crate) fn into_result(self) -> Dynamic {
        self.answer.into_inner().result
    }
}

fn reply<'a>(call: Option<&UscCall<'a, '_>>) -> Result<&'a UscReply> {
    required(required(call, "call")?.reply, "reply")
}

/// Sets the callback's result. Without it, a native's result is zero. The type is checked when the callback returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_return(call: Option<&UscCall>, value: UscValue) -> *mut UscError {
    guard(|| {
        reply(call)?.answer.borrow_mut().result = unsafe { value.read() }?;
        Ok(())
    })
}

/// Sets the `out` argument at `index`, for when the native returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_set_out(call: Option<&UscCall>, index: usize, value: UscValue) -> *mut UscError {
    guard(|| {
        let reply = reply(call)?;
        if reply.modes.as_deref().unwrap_or_default().get(index) != Some(&Mode::Out) {
            return Err(plain(format!("argument {index} is not `out`")));
        }
        reply.answer.borrow_mut().outs.push((index, unsafe { value.read() }?));
        Ok(())
    })
}

/// In a latent native: makes the script wait. The native is called again, with the same arguments, in the first later
/// tick at which `seconds` have passed. `state` holds no objects, arrays or structs, and is dropped if the actor leaves
/// its state meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_wait(
    call: Option<&UscCall>,
    seconds: f32,
    state: *const UscValue,
    count: usize,
) -> *mut UscError {
    guard(|| {
        reply(call)?.answer.borrow_mut().wait = Some((seconds, scalars(unsafe { read_all(state, count, "state") }?)?));
        Ok(())
    })
}
