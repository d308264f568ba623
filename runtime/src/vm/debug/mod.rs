//! What a debugger sees of a VM, and how it goes back in time. `usc-debugger` puts a protocol on top.
//!
//! A VM with an [`Observer`] runs code of its own flavor, which has a *point* before each line. The VM's *clock* counts
//! points, ticks and the host's calls, so a [`Moment`] names one place in a run. At the moments that the observer has
//! asked for, the VM *halts* and calls it.
//!
//! A VM never goes back. It keeps a *journal*: snapshots, and all that its host and the game's natives have given it
//! since. The past is shown in a *replica*, another VM that loads a snapshot and follows the journal.
#![forbid(unsafe_code)]

mod actors;
mod display;
mod halt;
mod journal;
mod keys;
mod places;
mod purity;
mod recording;
mod replay;
mod tracer;
mod turns;
mod watch;

pub use crate::code::PointKind;
pub use actors::{ActorStatus, TimerLine};
pub use halt::{Call, Halt, points_of};
pub use keys::ObjectKey;
pub use places::{Place, Shown, named_variables};
pub use recording::visit;
pub use replay::Ending;
pub use tracer::{attach, observer_of, take_observer};
pub use watch::{Evaluation, Watch};

pub(in crate::vm) use recording::{
    ask_host, enter_call, hide_calls, leave_call, note_keep, note_turn, note_write, recorded_native, tick,
};
pub(in crate::vm) use tracer::{Debugging, reach_point, report_error, report_replaced, report_warning};

use crate::error::ScriptError;
use crate::package::FunctionId;
use std::any::Any;

/// A place in a run. It is the same in a replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// How many points, ticks and calls from the host there have been.
    pub clock: u64,
    /// How many warnings and errors there have been since the clock last moved.
    pub problems: u32,
}

/// A point that a call has come to.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// Where in its function it stands.
    pub kind: PointKind,
    /// The innermost call.
    pub call: Call,
    /// Whether no other script or native is waiting for that call.
    pub is_outermost: bool,
}

/// Why a VM has halted.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The point has a breakpoint, or the alarm is due. Either may be by mistake.
    Point(Point),
    /// The warning is about to be sent.
    Warning(&'a ScriptError),
    /// The error is about to end the calls that are open.
    Error(&'a ScriptError),
    /// No script is running: the VM is new, a tick is about to start, or the host [visits](visit).
    Idle,
    /// The host has loaded a save or another program. The journal starts again.
    Replaced,
}

/// A debugger.
pub trait Observer: Any + Send {
    /// The VM goes on when this returns. It owns the observer, so that it can hand that on to a replica.
    fn observe(self: Box<Self>, halt: &mut Halt, event: Event) -> Box<dyn Observer>;

    /// Calls `take` if there is time for a snapshot now. Unless `is_needed`, the history can do without it.
    fn offer_snapshot(&mut self, is_needed: bool, take: &mut dyn FnMut());
}

/// A function, and an offset in its bytecode.
pub type CodePlace = (FunctionId, u32);
