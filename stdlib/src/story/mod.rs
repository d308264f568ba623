//! Plays stories in a game, which draws the lines and menus itself. It needs no compiler.
//!
//! ```
//! use std::time::Duration;
//! use usc_stdlib::story::{Player, Prompt};
//!
//! fn play(vm: &mut usc_runtime::Vm) -> Result<(), usc_runtime::ScriptError> {
//!     let mut player = Player::default();
//!     player.start(vm, "Harbour")?;
//!     while !player.has_ended(vm)? {
//!         player.tick(vm, Duration::from_millis(16))?;
//!         match player.prompt() {
//!             Some(Prompt::Line(line)) => {
//!                 println!("{line}");
//!                 player.advance(vm)?;
//!             }
//!             Some(Prompt::Menu(choices)) => {
//!                 let last = choices.len() - 1;
//!                 player.choose(vm, last)?;
//!             }
//!             Some(Prompt::Input(_)) => player.type_text(vm, "Ines")?,
//!             _ => {}
//!         }
//!     }
//!     Ok(())
//! }
//! ```

mod bytes;
mod history;
mod memory;
mod natives;
mod player;
mod playtest;
mod prompt;
mod screen;
mod script;
mod staging;
mod undo;
mod variables;

pub use history::Entry;
pub use memory::{Memory, MemoryError};
pub(crate) use natives::register;
pub use player::{Player, RestoreError};
pub use prompt::{Choice, Input, InputKind, Line, Prompt};
pub use script::FIRST_SHEET;
pub use staging::{DASHES, SEPARATOR, Staging};
pub use variables::{PERSISTENT, VARIABLE_LIST, Variable};
