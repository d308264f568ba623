//! When each actor's state code has run lines. With that, a search for the line before a long wait skips the wait.

use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A wait over fewer ticks and other entries of the journal is soon searched, and is not worth noting.
const LONG_WAIT: usize = 8;

#[derive(Default)]
pub(super) struct Turns {
    /// By the id of the actor.
    latest: FxHashMap<u32, Turn>,
    /// In the order of their ends.
    waits: VecDeque<Wait>,
}

#[derive(Clone, Copy)]
struct Turn {
    /// That of its last point.
    clock: u64,
    /// How many entries the journal had.
    entries: usize,
}

/// The actor has come to no point between these clocks.
struct Wait {
    actor: u32,
    /// 0 before its first turn.
    start: u64,
    end: u64,
}

impl Turns {
    pub fn bytes(&self) -> usize {
        self.latest.len() * size_of::<(u32, Turn)>() + self.waits.len() * size_of::<Wait>()
    }

    /// For a turn whose points had these clocks.
    pub fn add(&mut self, actor: u32, (first, last): (u64, u64), entries: usize) {
        let before = self.latest.insert(actor, Turn { clock: last, entries });
        if before.is_none_or(|turn| entries - turn.entries >= LONG_WAIT) {
            self.waits.push_back(Wait { actor, start: before.map_or(0, |turn| turn.clock), end: first });
        }
    }

    pub fn forget_before(&mut self, clock: u64) {
        self.latest.retain(|_, turn| turn.clock >= clock);
        self.waits.drain(..self.waits.partition_point(|wait| wait.end < clock));
    }

    /// The clock of the actor's last point before a tick, or 0 for none. `None` means that it was not long before.
    pub fn last_before(&self, actor: u32, tick: u64) -> Option<u64> {
        let mut later = self.waits.range(self.waits.partition_point(|wait| wait.end < tick)..);
        let start = match later.find(|wait| wait.actor == actor) {
            Some(wait) => wait.start,
            None => self.latest.get(&actor).map_or(0, |turn| turn.clock),
        };
        (start < tick).then_some(start)
    }
}
