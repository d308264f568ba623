//! Writes well-typed UnrealScript programs from seeds. Each one ends, and logs a checksum of all that it computed.

mod body;
mod checksums;
mod expressions;
mod forms;
mod program;
mod statements;
mod types;
mod ue1;
mod ue3;
mod usc;

pub use program::{Program, generate};
pub use usc::WRONG;

/// The language that a program is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// What Unreal Tournament compiles, less what it leaves to the processor or gets wrong in memory. The class `Demo`
    /// has a static function `Run`.
    Ue1,
    /// All that usc has of UE3. The class `Demo` is a commandlet.
    Ue3,
    /// That, with all that the usc dialect adds. Such a program also tests itself, and logs `WRONG` if a test fails.
    Usc,
}
