//! What the compiler and the runtime of usc share: the package format, the constant table, the verifier and the linker.
//!
//! **This crate is for usc's own crates, and any release may change it.** A game depends on `usc-runtime`, which
//! exports the types at the root of this crate. Only under those paths are they a stable interface.
//!
//! Whatever is a method of such a type is thus promised to games. What only usc needs is a function or another type in
//! the same module: a [`Package`] is opaque, and [`package::PackageTables`] is what it holds.
//!
//! Nothing here runs a script or knows a VM.

#![forbid(unsafe_code)]

pub mod asset;
pub mod bytecode;
pub mod constant;
pub mod container;
pub mod dump;
pub mod error;
mod link;
pub mod names;
pub mod package;
pub mod scalar;
pub mod schema;
pub mod span;
pub mod style;
pub mod value_text;
pub mod verify;
pub mod wire;

pub use asset::{Asset, AssetBuilder, Assets, Node};
pub use constant::{ConstantKind, ConstantTable, Evaluator, RegisterError, Value};
pub use error::{FormatError, LoadError};
pub use package::Package;
pub use scalar::{Component, Scalar, ScalarType};
