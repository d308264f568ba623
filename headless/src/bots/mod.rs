//! What a bot or a monster needs: moving, seeing and hearing, and ways across the floor.

mod mesh;
mod moves;
mod paths;
mod senses;

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use usc_runtime::{Object, Registry};

pub(crate) fn register(registry: &mut Registry) {
    mesh::register(registry);
    moves::register(registry);
    paths::register(registry);
    senses::register(registry);
}

/// The paths of a native that UE1's `Pawn` has, and the later engines' `Controller`.
fn of_controllers(function: &str) -> [String; 2] {
    ["Pawn", "Controller"].map(|class| format!("{class}.{function}"))
}

impl Engine<'_, '_> {
    /// The turn of a controller that is no player's.
    pub fn think(&mut self, controller: Object, seconds: f32) -> Result<()> {
        let timer = self.get(controller, MOVE_TIMER);
        self.set(controller, MOVE_TIMER, timer - seconds)?;
        let pawn = self.pawn_of(controller);
        if self.is_gone(pawn) {
            return Ok(());
        }
        self.count_down(controller, WARNING_DELAY, "DelayedWarning", seconds)?;
        self.face_focus(controller, pawn, seconds)?;
        self.look_around(controller, seconds)
    }
}
