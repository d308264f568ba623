//! The part of usc that ships in a game: it loads, verifies and runs packages.

#[doc(hidden)]
pub mod bytecode;
mod constant;
#[doc(hidden)]
pub mod package;
mod wire;

pub use constant::{Component, ConstantKind, ConstantTable, RegisterError, Scalar, ScalarType, Value};
pub use package::Package;
pub use wire::FormatError;
