//! Why the work stops.

use crate::files::shown_path;
use std::fmt::{self, Display};
use std::path::Path;
use usc_runtime::{LoadError, ScriptError};

/// Why the work stops.
#[derive(Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The input has errors, which were given apart from this, as diagnostics are.
    Reported,
    /// Something is wrong with a file.
    Input(String),
    /// The request is wrong, or could mean several things.
    Usage(String),
    /// A running script failed.
    Script(ScriptError),
}

impl Failure {
    /// Something is wrong with this file.
    pub fn in_file(path: &Path, cause: impl Display) -> Failure {
        Failure::Input(format!("{}: {cause}", shown_path(path)))
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Reported => f.write_str("the input has errors"),
            Failure::Input(message) | Failure::Usage(message) => f.write_str(message),
            Failure::Script(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}

impl From<LoadError> for Failure {
    fn from(cause: LoadError) -> Failure {
        Failure::Input(cause.to_string())
    }
}

impl From<ScriptError> for Failure {
    fn from(error: ScriptError) -> Failure {
        Failure::Script(error)
    }
}
