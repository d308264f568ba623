//! The commands that run scripts.

mod junit;
mod options;
mod run;
mod session;
mod test;

pub use options::{RunOptions, TestOptions};
pub use run::run;
pub use test::test;
