//! Marks what is reachable. Marking keeps a work list, so no structure is too deep for it.
//!
//! A collection can go in steps while scripts run. It then keeps all that was reachable when it started, and all that
//! is new. For that, a pointer in a cell is released, which marks its target, before anything overwrites or moves it.

use super::allocator::{Tracer, marked_count};
use super::cell::{Header, Home, Kind};
use super::{Address, Heap, ObjectPtr, array};
use crate::schema::Layout;

/// An array is scanned in pieces of about this many pointers, so a huge one does not make a step long.
const POINTERS_AT_ONCE: usize = 256;

impl Tracer {
    #[inline(always)]
    fn mark(&mut self, cell: Address) {
        if cell.is_null() {
            return;
        }
        let header = cell.get::<Header>();
        debug_assert_ne!(header.kind, Kind::Free, "a freed cell is still in use");
        if header.mark == self.epoch || header.home == Home::Program {
            return;
        }
        cell.set(Header { mark: self.epoch, ..header });
        if header.home == Home::Block {
            let count = marked_count(cell, self.epoch);
            count.set(count.get::<u32>() + 1);
        }
        if matches!(header.kind, Kind::Object | Kind::Array) {
            self.unscanned.push(cell);
        }
    }

    pub fn object(&mut self, object: impl Into<Option<ObjectPtr>>) {
        self.mark(object.into().map_or(Address::NULL, ObjectPtr::address));
    }

    /// Marks what `count` values of this layout point to.
    #[inline(always)]
    pub fn values(&mut self, start: Address, (layout, count): (&Layout, u32)) {
        if !layout.pointers.is_empty() {
            for value in (0..count).map(|index| start.add(u64::from(index) * u64::from(layout.words))) {
                // Last first, so that the first is scanned next. That is mostly the order in memory.
                layout.pointers.iter().rev().for_each(|&offset| self.mark(value.add(offset).get()));
            }
        }
    }

    /// Marks everything that the roots so far lead to.
    pub fn follow(&mut self) {
        self.step(usize::MAX);
    }

    /// Follows about this many pointers, and gives whether that was all.
    pub fn step(&mut self, mut pointers: usize) -> bool {
        while pointers > 0 {
            let followed = match self.unscanned.pop() {
                Some(cell) if cell.get::<Header>().kind == Kind::Array => self.scan_array(cell, 0),
                Some(cell) => ObjectPtr::at(cell).map_or(0, |object| self.scan_object(object)),
                None if let Some((buffer, first)) = self.begun.pop() => self.scan_array(buffer, first),
                None => return true,
            };
            pointers = pointers.saturating_sub(1 + followed);
        }
        false
    }

    #[inline(always)]
    fn scan_object(&mut self, object: ObjectPtr) -> usize {
        let layout = object.dispatch().layout;
        self.object(object.outer());
        self.values(object.address(), (&layout, 1));
        layout.pointers.len()
    }

    fn scan_array(&mut self, buffer: Address, first: u32) -> usize {
        let (start, layout, capacity) = array::contents(buffer);
        let Some(at_once) = POINTERS_AT_ONCE.checked_div(layout.pointers.len()) else { return 0 };
        let count = (capacity - first).min(at_once.max(1) as u32);
        self.begun.extend((first + count < capacity).then_some((buffer, first + count)));
        self.values(start.add(u64::from(first) * u64::from(layout.words)), (&layout, count));
        count as usize * layout.pointers.len()
    }

    /// Meaningful after `follow`.
    pub fn reached(&self, object: ObjectPtr) -> bool {
        object.address().get::<Header>().mark == self.epoch
    }
}

impl Heap {
    /// The write barrier, for values that may lie in a cell and are about to be overwritten or moved.
    #[inline(always)]
    pub fn release(&mut self, start: Address, values: (&Layout, u32)) {
        if self.is_marking() {
            self.tracer.values(start, values);
        }
    }

    /// As `release`, for one object, string or array, each of which starts with its pointer.
    #[inline(always)]
    pub fn release_pointer(&mut self, at: Address) {
        if self.is_marking() {
            self.tracer.mark(at.get());
        }
    }
}
