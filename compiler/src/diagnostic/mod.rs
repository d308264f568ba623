//! Errors and warnings.

mod codes;
mod problem;
mod report;
mod wording;

pub use codes::{Code, Severity};
pub(crate) use problem::{Among, Problem};
pub use report::{Diagnostic, Location};
pub(crate) use wording::{count_of, did_you_mean};
