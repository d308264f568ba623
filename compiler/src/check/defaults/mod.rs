//! Turns a `defaultproperties` block into assignments. The engine skips what it cannot use, so all faults are warnings.

mod entries;
mod filler;
mod values;

pub use filler::Filler;
