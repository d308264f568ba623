//! The limits at which a real game stops. On a game's own classes a VM warns of each once, and goes on.

use super::core::Core;
use crate::error::{Cause, Result};

pub(super) const GAME_CALLS: u32 = 250;
/// The engine counts each jump and each test, so a round of a `for` loop is at least two.
pub(super) const GAME_JUMPS: u64 = 10_000_000;

impl Core {
    /// For when the stack has no room for `calls` more. It fails unless only the game's limit was in the way.
    #[cold]
    #[inline(never)]
    pub(super) fn allow_deeper_calls(&mut self, calls: u32) -> Result<()> {
        if self.stack.calls_left >= calls || !self.heap.schema().package.conventions.has_own_core {
            return Err(self.stack.overflow());
        }
        // The end of a run puts the lower limit back, so only the frames tell which one this is.
        let left = self.stack.max_calls.saturating_sub(self.stack.positions().count() as u32);
        if left < calls {
            return Err(self.stack.overflow());
        }
        self.stack.calls_left = left;
        if std::mem::replace(&mut self.stack.has_passed_game_calls, true) {
            return Ok(());
        }
        self.warn(Cause::Other, format!("the game would stop here: more than {GAME_CALLS} nested calls"))
    }

    #[cold]
    #[inline(never)]
    pub(super) fn allow_longer_loops(&mut self) -> Result<()> {
        self.stack.max_jumps = u64::MAX;
        self.stack.jumps_left = u64::MAX;
        let millions = GAME_JUMPS / 1_000_000;
        self.warn(
            Cause::Other,
            format!("the game would stop here: a runaway loop, of more than {millions} million jumps"),
        )
    }
}
