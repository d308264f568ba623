//! Why a command stops.

use std::fmt::Display;
use std::path::Path;

#[derive(Debug)]
pub enum Failure {
    /// The input has errors, and they are already shown.
    Reported,
    /// Something is wrong with a file.
    Input(String),
    /// The command was called wrongly.
    Usage(String),
}

impl Failure {
    pub fn in_file(path: &Path, cause: impl Display) -> Failure {
        Failure::Input(format!("{}: {cause}", path.display()))
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Failure::Reported | Failure::Input(_) => 1,
            Failure::Usage(_) => 2,
        }
    }
}

impl From<usc_runtime::LoadError> for Failure {
    fn from(cause: usc_runtime::LoadError) -> Failure {
        Failure::Input(cause.to_string())
    }
}
