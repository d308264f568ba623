//! The C API of usc. `include/usc.h` is generated from this crate, so its doc comments speak to C programmers.
//!
//! The invariant behind every `unsafe` block: the caller keeps the rules at the top of the header. So a pointer that is
//! not null is valid for its type and length until the call returns, and a callback returns normally.

#![expect(unsafe_code, reason = "C passes raw pointers, which are valid by the rules in the header")]

mod actors;
mod assets;
mod attachments;
mod callback;
#[cfg(feature = "cli")]
mod command_line;
#[cfg(feature = "compiler")]
mod compiling;
mod constants;
#[cfg(feature = "attach")]
mod debugging;
mod declaration;
mod error;
mod growing;
mod natives;
mod objects;
mod options;
mod pointers;
mod program;
mod reflection;
mod registry;
mod saves;
mod stories;
mod value;
mod vm;

type Result<T, E = usc_runtime::ScriptError> = std::result::Result<T, E>;
