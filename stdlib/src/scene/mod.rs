//! Poses the nodes and the skins of an imported `Scene`, for hosts as for scripts.
//!
//! A tree that is not as the importer writes it gives `None` or wrong numbers, and never a panic.
//!
//! ```
//! use usc_runtime::Asset;
//! use usc_stdlib::scene::{Moment, referent};
//!
//! /// The first mesh that a scene shows: its triangles, and its vertices after half a second.
//! fn first_mesh(scene: &Asset) -> Option<(&[u32], Vec<[f32; 3]>)> {
//!     let instance = scene.root().find_by_kind("instance")?;
//!     let triangles = referent(instance.child("mesh")?)?.child("part")?.child("triangles")?.indices()?;
//!     Some((triangles, Moment::at(0.5).positions(instance)?))
//! }
//! ```

mod curve;
pub mod math;
mod moment;
pub(crate) mod natives;
mod tree;

pub use moment::Moment;
pub use tree::referent;
