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
//!
//! A package goes straight to the runtime:
//!
//! ```
//! use usc_compiler::{Source, compile};
//! use usc_runtime::{Context, Object, Options, Program, Registry, Vm};
//!
//! let mut registry = Registry::new();
//! registry.function("Object.Shout(Text)", |context: &mut Context, text: &str| {
//!     context.state::<Vec<String>>().map(|heard| heard.push(text.to_uppercase()))
//! });
//! let text = "class Object; var string Word; function int Speak() { Shout(Word); return 7; }".to_owned();
//! let source = Source::new("Core", "Object.uc", &(text + &registry.declarations("Object")));
//! let package = compile(vec![source], &Default::default()).package.ok_or("it has errors")?;
//!
//! let program = Program::load(package, &registry)?;
//! let speak = program.function::<(), i32>("Object.Speak")?;
//! Vm::new(&program, Options::default().state(Vec::<String>::new()))?.enter(|context| {
//!     let object = context.new_object(context.find_class("Object"), Object::NONE, Object::NONE)?;
//!     context.set(object, "Word", "hello".to_owned())?;
//!     assert_eq!(speak.call_in(context, object, ())?, 7);
//!     assert_eq!(context.state::<Vec<String>>()?, &["HELLO"]);
//!     Ok(())
//! })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(clippy::unwrap_used)]

mod check;
mod declare;
mod diagnostic;
mod dialect;
#[doc(hidden)]
pub mod editor;
mod emit;
#[doc(hidden)]
pub mod formatter;
pub mod import;
mod lexer;
mod limits;
#[cfg(feature = "listings")]
#[doc(hidden)]
pub mod listing;
mod model;
mod parser;
mod pipeline;
mod preprocess;
mod source;
mod syntax;
mod typed;
mod unit;
#[cfg(feature = "unreal")]
#[doc(hidden)]
pub mod unreal;

#[doc(hidden)]
pub use diagnostic::did_you_mean;
pub use diagnostic::{Code, Diagnostic, Location, NameError, Severity};
pub use dialect::Dialect;
pub use pipeline::{Compilation, Goal, Options, Progress, compile, compile_mod, inspect};
#[doc(hidden)]
pub use source::scan::find_in_any_case;
pub use source::{Role, Source, decode_text};
