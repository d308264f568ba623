//! Frames: their header, and copies of them that wait while other code runs.
//!
//! **Invariant.** A frame is *live* while its memory lasts, its header is set, and each register that the site of its
//! current instruction lists holds a valid value. Suspended frames keep a stamp, and every use of them checks it.
#![expect(unsafe_code, reason = "frames are untagged words, which the interpreter and machine code share")]

mod draft;
mod frame;
mod suspension;
mod waiting;

pub(super) use draft::{Draft, DraftCall, ResumeAt};
pub(super) use frame::{Frame, Position, STACK_WORDS};
pub(super) use suspension::{OpenCalls, Suspension};
pub(super) use waiting::{FrameValue, WaitingCall, WaitingCode};
