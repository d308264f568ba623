//! What runs the world's code: ticks, events, timers, state changes and state code.
#![forbid(unsafe_code)]

mod budgets;
mod events;
mod state_code;
mod states;
mod ticking;

pub(super) use budgets::Budgets;
pub use states::StateChange;
pub(super) use states::{goto_state, pop_state, push_state};
pub(super) use ticking::run_round;
