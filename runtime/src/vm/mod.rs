//! The virtual machine: it runs lowered code on a heap, keeps a world of actors, and calls natives.
//!
//! Each module uses only those above it. Only `loans`, `frames` and `exec` have `unsafe`: the others see the heap through its
//! views, and run code through `exec::Machine`.
//!
//! | Module | Job |
//! |---|---|
//! | `options` | What a host decides when it makes a VM. |
//! | `loans` | The host's values that a VM can use for a while. |
//! | `frames` | The layout of a frame, and frames that are suspended. |
//! | `world` | Actors, their states and timers, and the calendar, as plain data. |
//! | `parts` | A VM's other plain data: names, static objects, the host's handles and values. |
//! | `values` | What is done to a value of any type: comparing, printing, parsing, instancing, settings. |
//! | `exec` | The stack, the interpreter, and calls into and out of scripts. |
//! | `scheduler` | Ticks, state changes and state code. |
//! | `host` | The API for hosts and natives. |
//! | `snapshot` | Saving and loading. |
//! | `debug` | Halts, watches and replays for a debugger. It alone is also called from above, by its hooks. |
//! | `inspect` | What usc's own tests see of the engines. |

pub mod debug;
mod exec;
mod frames;
mod host;
pub mod inspect;
mod loans;
mod options;
mod parts;
mod scheduler;
mod snapshot;
mod values;
mod world;

pub use host::*;
pub use options::{Engine, Message, Options};
pub use parts::{Class, Name, Object};
pub use scheduler::StateChange;
pub use snapshot::{Fit, Restored};
pub use world::TimerStatus;
