//! The snapshots that undo goes back to.

use std::collections::VecDeque;

/// More than anyone steps back, unless the game asks for another number.
const DEFAULT_STEPS: usize = 1000;

/// A large world makes large snapshots. The newest is kept whatever its size.
const MAX_BYTES: usize = 64 << 20;

/// A snapshot from just before each of the last answers, the oldest first.
#[derive(Debug)]
pub(super) struct Steps {
    snapshots: VecDeque<Vec<u8>>,
    bytes: usize,
    pub limit: usize,
}

impl Default for Steps {
    fn default() -> Steps {
        Steps { snapshots: VecDeque::new(), bytes: 0, limit: DEFAULT_STEPS }
    }
}

impl Steps {
    pub fn push(&mut self, snapshot: Vec<u8>) {
        self.bytes += snapshot.len();
        self.snapshots.push_back(snapshot);
        while self.snapshots.len() > self.limit || (self.bytes > MAX_BYTES && self.snapshots.len() > 1) {
            self.bytes -= self.snapshots.pop_front().map_or(0, |oldest| oldest.len());
        }
    }

    pub fn last(&self) -> Option<&[u8]> {
        self.snapshots.back().map(Vec::as_slice)
    }

    pub fn pop(&mut self) {
        self.bytes -= self.snapshots.pop_back().map_or(0, |newest| newest.len());
    }

    pub fn clear(&mut self) {
        self.snapshots.clear();
        self.bytes = 0;
    }
}
