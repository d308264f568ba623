//! Decides when a collection starts and ends, and gives it everything that a VM holds.

use super::core::Core;
use crate::error::Result;
use std::time::{Duration, Instant};

/// About twenty microseconds of marking, between two looks at the clock.
const POINTERS_IN_A_STEP: usize = 2048;
const TIME_OF_A_STEP: Duration = Duration::from_micros(20);
/// In a browser, asking the standard library for the time is a panic.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
/// Few enough for scripts to change the heap at every stage of a collection.
const POINTERS_UNDER_STRESS: usize = 8;

impl Core {
    /// Called at the start of an operation that allocates, while its operands are still in their registers.
    #[inline(always)]
    pub(super) fn collect_if_due(&mut self) -> Result<()> {
        if self.heap.budget().wants_collection() { self.collect() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn collect(&mut self) -> Result<()> {
        if self.stack.holds_a_draft() || self.parts.debugging.is_halted {
            return Ok(());
        }
        if self.parts.names.made.is_sweep_due(self.heap.budget()) {
            return self.collect_names();
        }
        if self.heap.is_marking() {
            let may_wait = self.setup.stresses_collector && !self.heap.mark_some(POINTERS_UNDER_STRESS);
            // Scripts have outrun the steps. What died meanwhile is kept, so only a whole collection can say "too much".
            if may_wait && self.heap.budget().has_room_to_wait() || self.end_collection().is_ok() {
                return Ok(());
            }
        } else if self.setup.collector_budget.is_some() && self.heap.budget().has_room_to_wait() {
            self.start_collection();
            return Ok(());
        }
        self.start_collection();
        self.end_collection()
    }

    /// Goes on with a collection that is under way.
    pub(super) fn collect_for(&mut self, time: Duration) {
        let start = HAS_CLOCK.then(Instant::now);
        let mut steps = 0;
        while self.heap.is_marking() {
            steps += 1;
            if self.heap.mark_some(POINTERS_IN_A_STEP) {
                // Past the limit, the next allocation starts a whole collection.
                let _ = self.end_collection();
            } else if start.map_or(TIME_OF_A_STEP * steps, |start| start.elapsed()) >= time {
                break;
            }
        }
    }

    /// A whole collection, which also makes the references to destroyed actors `None`.
    pub(super) fn forget_destroyed(&mut self) {
        self.start_whole_collection();
        self.heap.mark_all_but_destroyed();
        // Past the limit, the next allocation starts another.
        let _ = self.end_collection();
    }

    /// A whole collection, which also forgets the made names that nothing has.
    fn collect_names(&mut self) -> Result<()> {
        self.start_whole_collection();
        let mut seen = self.parts.names.made.start_sweep();
        self.heap.mark_all_seeing(|word| seen.see(word));
        for word in self.stack.words().chain(self.parts.world.possible_names()) {
            seen.see(word);
        }
        self.parts.names.made.end_sweep(&seen);
        self.end_collection()
    }

    fn start_whole_collection(&mut self) {
        if self.heap.is_marking() {
            // The next one says whether the heap is over its limit.
            let _ = self.end_collection();
        }
        self.start_collection();
    }

    /// The stack comes first, since it alone has no stamps to show that a panic kept it from being traced.
    fn start_collection(&mut self) {
        self.heap.start_collection();
        // SAFETY: the stack runs on this heap.
        unsafe { self.stack.trace(&self.heap) };
        self.parts.trace(&self.heap);
    }

    fn end_collection(&mut self) -> Result<()> {
        self.heap.mark_all();
        let unreached = self.parts.forget_unreached(&self.heap);
        let outcome = self.heap.end_collection(self.parts.bytes());
        // The host's destructors run once the heap is in order again, in case one panics.
        drop(unreached);
        outcome
    }
}
