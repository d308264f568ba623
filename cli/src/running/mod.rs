//! The commands that run scripts.

mod check_saves;
mod junit;
mod outcome;
mod play;
mod profile;
mod run;
mod saves;
mod test;

pub use check_saves::check_saves;
pub use play::play;
pub use run::run;
pub use test::test;
