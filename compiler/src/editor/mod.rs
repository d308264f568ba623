//! What an editor asks of the compiler. It has no parser or name resolution of its own.
//!
//! Files go by the paths that diagnostics show, and positions are offsets of bytes in the text as it was typed.

mod analysis;
mod answers;
mod candidates;
mod change;
mod completion;
mod counterparts;
mod debugging;
mod defaults;
mod descriptions;
mod formatting;
mod hierarchy;
mod hover;
mod mentions;
mod program;
mod references;
mod rename;
mod signature;
mod site;
mod snapshot;
mod symbols;
mod test_cases;

pub use crate::source::LineIndex;
pub use analysis::Analysis;
pub use answers::*;
pub use debugging::{CompiledWatch, SourceFile, WatchScope};
pub use program::Program;
pub use rename::{Renaming, rename};
