//! The commands that run scripts.

mod check_saves;
mod coverage;
mod graph;
mod junit;
mod outcome;
mod own_packages;
mod play;
mod profile;
mod run;
mod saves;
mod test;
mod transcript;
mod watchdog;

pub use check_saves::check_saves;
pub use graph::graph;
pub use play::play;
pub use run::run;
pub use test::test;
