//! Starts a collection from everything that a VM holds.

use super::Machine;
use super::stack::Position;
use crate::error::Result;
use crate::heap::Tracer;
use crate::schema::Schema;

impl Machine {
    /// Called at the start of an operation that allocates, while its operands are still in their registers.
    #[inline(always)]
    pub(super) fn collect_if_due(&mut self) -> Result<()> {
        if self.heap.wants_collection() { self.collect() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn collect(&mut self) -> Result<()> {
        let schema = self.schema;
        let mut tracer = self.heap.start_collection();
        for position in self.stack.positions().chain(self.world.suspended_positions()) {
            trace_frame(&schema, position, &mut tracer);
        }
        for &(value, ty) in &self.stack.pinned {
            tracer.values(value, schema.layouts.parts(ty));
        }
        self.statics.trace(&schema, &mut tracer);
        self.handles.objects().chain(self.world.objects()).for_each(|object| tracer.object(object));
        tracer.follow();
        self.world.forget_unless(|object| tracer.reached(object));
        let unreached: Vec<_> = self.host.attached.extract_if(|&object, _| !tracer.reached(object)).collect();
        let outcome = self.heap.end_collection(tracer, self.world.bytes() + self.settings.stored_bytes());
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
