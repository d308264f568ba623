//! Why a package cannot be read or written.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// A sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Error {
        Error(message.into())
    }

    pub(crate) fn damaged(cause: impl fmt::Display) -> Error {
        Error(format!("the package is damaged: {cause}"))
    }

    pub(crate) fn inside(self, object: impl fmt::Display) -> Error {
        Error(format!("{} (in `{object}`)", self.0))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
