//! The part of usc that ships in a game: it loads, verifies and runs packages.
#![allow(dead_code, unused_imports)]

#[doc(hidden)]
pub mod bytecode;
mod constant;
mod error;
mod names;
#[doc(hidden)]
pub mod package;
mod scalar;
mod schema;
mod verify;
mod wire;

pub use constant::{ConstantKind, ConstantTable, RegisterError, Value};
pub use error::{Cause, LoadError, ScriptError, StackFrame};
pub use package::Package;
pub use scalar::{Component, Scalar, ScalarType};
pub use wire::FormatError;

/// Checks a package as loading it would.
pub fn verify(package: &Package) -> Result<(), LoadError> {
    let schema = schema::Schema::new(package.clone())?;
    package.function_ids().try_for_each(|id| verify::verify_function(&schema, id).map(drop))
}
