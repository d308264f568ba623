//! Arithmetic that gives the same bits as Unreal Tournament 469d. Each formula was fitted to that engine's output.

mod geometry;
mod numbers;

pub use geometry::{axes, inverse_axes, normal, rotation, rotation_of_axes};
#[cfg(feature = "jit")]
pub(crate) use numbers::INT_LIMIT;
pub use numbers::truncate;
pub(crate) use numbers::{read_float, read_int};
