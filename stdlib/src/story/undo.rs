//! The snapshots that undo goes back to.

use std::collections::VecDeque;

/// More than anyone steps back, unless the game asks for another number.
const DEFAULT_STEPS: usize = 1000;

/// A large world makes large snapshots. The newest is kept whatever its size.
const MAX_BYTES: usize = 64 << 20;

/// A snapshot from just before each of the last answers, with the length of the history then. The oldest is first.
#[derive(Debug)]
pub(super) struct Steps {
    snapshots: VecDeque<(Vec<u8>, usize)>,
    bytes: usize,
    pub limit: usize,
}

impl Default for Steps {
    fn default() -> Steps {
        Steps { snapshots: VecDeque::new(), bytes: 0, limit: DEFAULT_STEPS }
    }
}

impl Steps {
    pub fn push(&mut self, snapshot: Vec<u8>, entries: usize) {
        self.bytes += snapshot.len();
        self.snapshots.push_back((snapshot, entries));
        while self.snapshots.len() > self.limit || (self.bytes > MAX_BYTES && self.snapshots.len() > 1) {
            self.bytes -= self.snapshots.pop_front().map_or(0, |(oldest, _)| oldest.len());
        }
    }

    pub fn last(&self) -> Option<&(Vec<u8>, usize)> {
        self.snapshots.back()
    }

    pub fn pop(&mut self) {
        self.bytes -= self.snapshots.pop_back().map_or(0, |(newest, _)| newest.len());
    }

    pub fn clear(&mut self) {
        self.snapshots.clear();
        self.bytes = 0;
    }
}
