//! References to objects that outlast a borrow of the heap.

use super::{ObjectId, ObjectRef};
use crate::heap::{Heap, ObjectPtr, Stamp};

/// A reference that Rust data can keep while scripts run.
///
/// Its owner calls [`trace`](Self::trace) or [`survives`](Self::survives) in each collection. One that a collection has
/// passed by is stale, whether its object was freed or not, and using it panics. So a forgotten root breaks no memory,
/// and shows in every test that collects.
#[derive(Debug)]
pub(crate) struct StoredObject {
    pointer: ObjectPtr,
    stamp: Stamp,
}

impl ObjectRef<'_> {
    #[inline(always)]
    pub fn store(self) -> StoredObject {
        StoredObject { pointer: self.pointer(), stamp: self.heap().stamp() }
    }
}

impl StoredObject {
    #[inline]
    pub fn id(&self) -> ObjectId {
        ObjectId(self.pointer)
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        self.pointer.prefetch();
    }

    #[inline(always)]
    pub fn get<'h>(&self, heap: &'h Heap) -> ObjectRef<'h> {
        if self.stamp != heap.stamp() {
            self.mark(heap);
        }
        // SAFETY: the stamp says that the object is of this heap, and it is marked or reachable.
        unsafe { ObjectRef::new(heap, self.pointer) }
    }

    /// Keeps the object alive through the collection that has started.
    #[inline]
    pub fn trace(&mut self, heap: &Heap) {
        *self = self.get(heap).store();
    }

    /// For a weak reference, once marking is complete: whether something else keeps the object alive.
    pub fn survives(&mut self, heap: &Heap) -> bool {
        if self.stamp != heap.stamp() {
            self.expect_untraced(heap);
            // SAFETY: nothing has been freed since the object was last known to be alive.
            if !unsafe { heap.is_marked(self.pointer) } {
                return false;
            }
            self.stamp = heap.stamp();
        }
        true
    }

    #[inline(never)]
    fn mark(&self, heap: &Heap) {
        self.expect_untraced(heap);
        // SAFETY: a collection is under way, and nothing has been freed since the object was last known to be alive.
        unsafe { heap.mark_object(self.pointer) };
    }

    fn expect_untraced(&self, heap: &Heap) {
        assert!(heap.awaits_tracing(self.stamp), "a stored object is stale, or of another VM");
    }
}
