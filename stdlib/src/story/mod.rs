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
//!             _ => {}
//!         }
//!     }
//!     Ok(())
//! }
//! ```

mod history;
mod player;
mod prompt;
mod script;
mod undo;

pub use history::Entry;
pub use player::{Player, RestoreError};
pub use prompt::{Choice, Line, Prompt};
pub use script::FIRST_SHEET;

pub(crate) fn register(registry: &mut usc_runtime::Registry) {
    registry.function("Story.NextTick", |context: &mut usc_runtime::Context| context.sleep(0.0));
}
