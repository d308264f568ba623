//! The turns that UE1 gives after all others: to actors whose owners came later, and to those spawned meanwhile.
//!
//! It goes through them last first. Those that still have to wait make up the next pass.

use super::calendar::Visit;

/// Actors that each spawn another in their first turn would hold up the tick for good. Any more start in the next.
const MAX_NEWBORNS: u32 = 100_000;

#[derive(Debug, Default)]
pub(super) struct Latecomers {
    pass: Vec<Visit>,
    next_pass: Vec<Visit>,
    /// How many more new actors get a turn in this tick.
    room: u32,
    /// Whether no actor has taken its turn since the pass began.
    is_fruitless: bool,
    /// A whole pass was fruitless, so the owners form a ring.
    pub is_stuck: bool,
}

impl Latecomers {
    pub fn open(&mut self) {
        (self.room, self.is_fruitless, self.is_stuck) = (MAX_NEWBORNS, false, false);
    }

    /// Gives those that missed their turn.
    pub fn close(&mut self) -> Vec<Visit> {
        self.room = 0;
        self.pass.drain(..).chain(self.next_pass.drain(..)).collect()
    }

    /// False if the actor gets no turn in this tick, or there is no tick.
    pub fn admit_newborn(&mut self, visit: Visit) -> bool {
        let Some(room) = self.room.checked_sub(1) else { return false };
        self.room = room;
        self.postpone(visit);
        true
    }

    /// Lists a newborn after those that it has spawned meanwhile.
    pub fn move_to_end(&mut self, serial: u32) {
        let newer = self.next_pass.iter().rev().take_while(|visit| visit.serial > serial).count();
        let start = self.next_pass.len().saturating_sub(newer + 1);
        if self.next_pass.get(start).is_some_and(|visit| visit.serial == serial) {
            self.next_pass[start..].rotate_left(1);
        }
    }

    pub fn postpone(&mut self, visit: Visit) {
        self.next_pass.push(visit);
    }

    #[inline]
    pub fn note_turn(&mut self) {
        self.is_fruitless = false;
    }

    /// An actor can be listed twice, and may have had its turn.
    pub fn next_visit(&mut self) -> Option<Visit> {
        if self.pass.is_empty() {
            std::mem::swap(&mut self.pass, &mut self.next_pass);
            self.is_stuck = std::mem::replace(&mut self.is_fruitless, true);
        }
        self.pass.pop()
    }
}
