//! The commands that run scripts.

mod junit;
mod options;
mod run;
pub mod saves;
mod session;
mod test;

pub use options::{RunOptions, TestOptions, VmOptions};
pub use run::run;
pub use test::test;
