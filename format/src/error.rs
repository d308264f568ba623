//! Why a file is refused.

use crate::container;
use std::fmt;

/// Bytes that are not a well-formed package or save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError(String);

/// A [`FormatError`] with this message.
pub fn format_error(message: impl Into<String>) -> FormatError {
    FormatError(message.into())
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for FormatError {}

/// Why a package or a save was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

/// A [`LoadError`] with this message.
pub fn load_error(message: impl Into<String>) -> LoadError {
    LoadError(message.into())
}

/// The error for a package that breaks a rule of the format.
pub fn invalid_package(problem: impl fmt::Display) -> LoadError {
    LoadError(format!("the package is not valid: {problem}"))
}

/// Reports the error as damage to a save.
impl From<FormatError> for LoadError {
    fn from(cause: FormatError) -> LoadError {
        LoadError(container::SAVE.damaged(cause).to_string())
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for LoadError {}
