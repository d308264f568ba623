//! Decides when a collection starts and ends, and gives it everything that a VM holds.

use super::Machine;
use super::stack::Position;
use crate::error::Result;
use crate::heap::Tracer;
use crate::schema::Schema;
use std::time::{Duration, Instant};

/// About twenty microseconds of marking, between two looks at the clock.
const POINTERS_IN_A_STEP: usize = 2048;
/// Few enough for scripts to change the heap at every stage of a collection.
const POINTERS_UNDER_STRESS: usize = 8;

impl Machine {
    /// Called at the start of an operation that allocates, while its operands are still in their registers.
    #[inline(always)]
    pub(super) fn collect_if_due(&mut self) -> Result<()> {
        if self.heap.wants_collection() { self.collect() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn collect(&mut self) -> Result<()> {
        if self.heap.is_marking() {
            let may_wait = self.setup.stresses_collector && !self.heap.tracer.step(POINTERS_UNDER_STRESS);
            // Scripts have outrun the steps. What died meanwhile is kept, so only a whole collection can say "too much".
            if may_wait && self.heap.has_room_to_wait() || self.end_collection().is_ok() {
                return Ok(());
            }
        } else if self.setup.collector_budget.is_some() && self.heap.has_room_to_wait() {
            self.start_collection();
            return Ok(());
        }
        self.start_collection();
        self.end_collection()
    }

    /// Goes on with a collection that is under way.
    pub(super) fn collect_for(&mut self, time: Duration) {
        let start = Instant::now();
        while self.heap.is_marking() {
            if self.heap.tracer.step(POINTERS_IN_A_STEP) {
                // Past the limit, the next allocation starts a whole collection.
                let _ = self.end_collection();
            } else if start.elapsed() >= time {
                break;
            }
        }
    }

    fn start_collection(&mut self) {
        self.heap.start_collection();
        let (schema, tracer) = (self.schema, &mut self.heap.tracer);
        for position in self.stack.positions().chain(self.world.suspended_positions()) {
            trace_frame(&schema, position, tracer);
        }
        for &(value, ty) in &self.stack.pinned {
            tracer.values(value, schema.layouts.parts(ty));
        }
        self.statics.trace(&schema, tracer);
        self.handles.objects().chain(self.world.objects()).for_each(|object| tracer.object(object));
    }

    fn end_collection(&mut self) -> Result<()> {
        let tracer = &mut self.heap.tracer;
        tracer.follow();
        self.world.forget_unless(|object| tracer.reached(object));
        let unreached: Vec<_> = self.host.attached.extract_if(|&object, _| !tracer.reached(object)).collect();
        let outcome = self.heap.end_collection(self.world.bytes() + self.settings.stored_bytes());
        // The host's destructors run once the heap is in order again, in case one panics.
        drop(unreached);
        outcome
    }
}

fn trace_frame(schema: &Schema, Position { next, frame }: Position, tracer: &mut Tracer) {
    tracer.object(frame.this());
    let entry = frame.entry();
    let code = entry.code().expect("code that has run is lowered");
    for root in code.roots_at(code.site_before(next)) {
        tracer.values(frame.at(root.register), schema.layouts.parts(root.ty));
    }
}
