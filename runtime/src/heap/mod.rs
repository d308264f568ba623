//! A VM's memory: the words that values are made of, the cells that hold them, and the collector.
//!
//! Cells never move. Allocation never collects: the VM does that between operations, when it knows all of its roots.

mod address;
mod allocator;
mod array;
mod cell;
mod collector;
mod object;
#[cfg(feature = "jit")]
pub(crate) mod offsets;
mod text;

pub(crate) use address::{Address, Plain, Words};
pub(crate) use allocator::{Heap, Tracer};
pub(crate) use array::{Array, share_arrays};
pub(crate) use object::{Delegate, Identity, ObjectFlags, ObjectPtr};
pub(crate) use text::{Chars, StaticText, Text};
