//! Reads a `defaultproperties` block as values. The engine skips what it cannot use, so all faults are warnings.

mod block;
mod entries;
mod keyword_literals;
mod lines;
mod objects;
mod usc_forms;
mod values;
