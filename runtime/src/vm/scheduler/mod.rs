//! What runs the world's code: ticks, events, timers, state changes and state code.
#![forbid(unsafe_code)]

mod events;
mod state_code;
mod states;
mod ticking;

pub use states::StateChange;
pub(super) use states::{goto_state, pop_state, push_state};
pub(super) use ticking::run_round;
