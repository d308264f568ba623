//! The debugger of usc. It speaks the Debug Adapter Protocol, and can step backwards.
//!
//! [`serve`] is `usc dap`, which runs a program itself. With the feature `attach`, a game has a `Debugger` make its
//! VM, and an editor can then attach to that.
#![deny(clippy::unwrap_used)]

#[cfg(feature = "attach")]
mod attach;
mod breakpoints;
mod client;
mod control;
mod expressions;
mod launch;
mod requests;
mod rewinding;
mod session;
mod sources;
mod stack;
mod stepping;
mod variables;
mod wire;

#[cfg(feature = "attach")]
pub use attach::Debugger;
pub use launch::serve;
#[doc(hidden)]
pub use wire::read_body;

/// A request fails with a message for the user.
type Outcome<T = serde_json::Value> = Result<T, String>;
