//! Counts a VM's memory against its limit, and says when the next collection is due.
#![forbid(unsafe_code)]

use crate::error::{Cause, Result, ScriptError};
use std::cell::Cell;

/// The least that is allocated between collections. It is small enough for the young cells to stay in cache.
const MIN_GROWTH: u64 = 1 << 20;

#[derive(Debug)]
pub(crate) struct Budget {
    /// The bytes that survived the last collection, and those allocated since.
    pub(super) used: Cell<u64>,
    pub(super) next_collection: Cell<u64>,
    pub(super) limit: u64,
    /// Collects at every chance, to expose a missing root.
    is_stressed: bool,
}

impl Budget {
    pub fn new(limit: Option<u64>, is_stressed: bool) -> Budget {
        let budget =
            Budget { used: Cell::new(0), next_collection: Cell::new(0), limit: limit.unwrap_or(u64::MAX), is_stressed };
        budget.schedule_collection();
        budget
    }

    #[inline(always)]
    pub fn wants_collection(&self) -> bool {
        self.used.get() >= self.next_collection.get()
    }

    /// Whether the heap can go on growing while a collection takes its time.
    pub fn has_room_to_wait(&self) -> bool {
        self.used.get() < self.limit / 2
    }

    pub fn used(&self) -> u64 {
        self.used.get()
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    #[inline]
    pub fn is_limited(&self) -> bool {
        self.limit != u64::MAX
    }

    /// Fails if one value of this size is more than the whole heap may be.
    pub fn check_size(&self, bytes: u64) -> Result<()> {
        if bytes > self.limit { Err(self.over_limit()) } else { Ok(()) }
    }

    /// Fails if the heap is over its limit, garbage included.
    pub fn check_growth(&self) -> Result<()> {
        self.check_size(self.used.get())
    }

    /// Garbage counts until it is collected, so one operation may go up to twice the limit. The next collection decides.
    pub(super) fn check_room(&self, bytes: u64) -> Result<()> {
        if bytes > self.limit || self.used.get().saturating_add(bytes) > self.limit.saturating_mul(2) {
            return Err(self.over_limit());
        }
        Ok(())
    }

    /// Counts memory until the next collection, which is told how much of it is left.
    #[inline]
    pub fn charge(&self, bytes: u64) {
        self.used.update(|used| used + bytes);
    }

    /// Starts counting afresh, from what a collection has left.
    pub(super) fn settle(&self, surviving_bytes: u64) -> Result<()> {
        self.used.set(surviving_bytes);
        self.schedule_collection();
        self.check_growth()
    }

    /// Until `schedule_collection`. It is for a load, whose objects are no roots until it ends.
    pub fn postpone_collection(&self) {
        self.next_collection.set(u64::MAX);
    }

    pub fn schedule_collection(&self) {
        let used = self.used.get();
        // Near the limit, a little growth is still allowed, or each allocation would cost a collection.
        let near_limit = self.limit.max(used + self.limit / 16);
        self.next_collection.set(if self.is_stressed { 0 } else { near_limit.min(used + used.max(MIN_GROWTH)) });
    }

    fn over_limit(&self) -> ScriptError {
        ScriptError::of(Cause::OutOfMemory, format!("out of memory: the heap is limited to {} bytes", self.limit))
    }
}
