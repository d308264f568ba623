//! Errors and warnings.

mod codes;
mod name_error;
mod problem;
mod report;
mod wording;

pub use codes::{Code, Severity};
pub use name_error::NameError;
pub(crate) use problem::{Among, Problem};
pub use report::{Diagnostic, Location};
pub use wording::did_you_mean;
pub(crate) use wording::{FIRST_DECLARED, already_declared, count_of};
