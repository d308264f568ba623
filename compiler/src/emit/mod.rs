//! Makes a `.usp` package from the typed tree. Nothing here can fail, and no arithmetic is folded.

mod adapters;
mod annotations;
mod bodies;
mod constants;
mod defaults;
mod expressions;
mod extensions;
mod interface;
mod loops;
mod names;
mod replication;
mod statements;
mod tables;
pub mod trial;
mod watch;

pub use bodies::{Assembled, Unfinished, assemble};
pub use interface::interface;
pub use replication::conditions;
pub use tables::{kinds, package, package_with};
pub use watch::watch;
