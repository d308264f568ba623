//! Runs scripts: the stack, the interpreter, and the calls between scripts and Rust.
//!
//! [`Machine`] is its safe interface. A `Core` is all that changes while code runs, and a `Runnable` is the program,
//! which is passed beside it.
//!
//! **Invariant.** The stack's frames are live, and run the core's own program on its own heap. An instruction *is
//! running* while its frame is the innermost, and the stack's position is just past it. The verifier and the lowering
//! then guarantee that its registers lie in the frame and hold valid values of the types that it expects, and that
//! its site lists every one that must outlast a collection. Debug builds check the cells that those lead to, and the
//! tests also collect at every chance.
#![expect(unsafe_code, reason = "tags and bounds checks on every register would undo the point of static types")]

mod access;
mod arrays;
mod calls;
#[cfg(usc_threaded)]
mod chains;
mod collection;
#[cfg(feature = "jit")]
mod compiling;
mod constants;
mod core;
mod defaults;
mod dispatch;
mod executable;
mod game_limits;
mod handlers;
mod host_stack;
mod inspection;
mod interpreter;
mod jit_report;
mod kinds;
mod machine;
mod maps;
mod memo;
mod natives;
mod network;
mod objects;
mod operands;
mod routines;
mod stack;
mod state_code;
mod strings;
#[cfg(feature = "jit")]
mod tiering;
mod workshop;

pub(super) use calls::{FinishedCall, PreparedCall};
pub(super) use constants::term_of_literal;
pub(super) use executable::{Binder, Executable, Lowerer};
pub(super) use inspection::{Given, Loose, OpenCall, WatchCode};
pub use jit_report::JitReport;
pub use kinds::KindCall;
pub(super) use kinds::KindFunction;
pub(super) use machine::{Instance, Machine};
pub use natives::NativeCall;
pub(super) use natives::{BoundNative, NativeBody};
pub(super) use state_code::{Start, Stopped};
pub(super) use workshop::Workshop;
