//! The commands that run scripts.

mod junit;
mod options;
mod play;
mod profile;
mod run;
pub mod saves;
mod session;
mod test;

pub use options::{PlayOptions, RunOptions, TestOptions, VmOptions};
pub use play::play;
pub use run::run;
pub use test::test;
