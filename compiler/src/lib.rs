//! The UnrealScript compiler of usc. It takes text and returns values, and touches no file or terminal.
//!
//! ```
//! use usc_compiler::{Options, Source, compile};
//!
//! let root = Source::new("Core", "Object.uc", "class Object;");
//! let door = Source::new("Game", "Door.uc", "class Door extends Object; var Hinge Top;");
//! let compilation = compile(vec![root, door], &Options::default());
//! assert_eq!(compilation.diagnostics[0].to_string(), "Game/Door.uc:1:32: error[unknown_type]: there is no type `Hinge`");
//! ```

#![deny(clippy::unwrap_used)]

mod check;
mod declare;
mod diagnostic;
mod dialect;
mod emit;
mod lexer;
mod limits;
mod model;
mod options;
mod parser;
mod pipeline;
mod preprocess;
mod routine;
mod scan;
mod source;
mod symbol;
mod syntax;
mod unit;

pub use diagnostic::{Code, Diagnostic, Location, Severity};
pub use dialect::Dialect;
pub use options::{Goal, Options, Progress};
pub use pipeline::{Compilation, compile};
pub use source::{Role, Source};
