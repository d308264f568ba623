//! Marks what is reachable. Marking keeps a work list, so no structure is too deep for it.

use super::allocator::BLOCK_BYTES;
use super::cell::{Header, Home, Kind};
use super::{Address, Heap, ObjectPtr, array};
use crate::error::Result;
use crate::schema::Layout;

pub(crate) struct Tracer {
    epoch: u8,
    unscanned: Vec<Address>,
}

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
            let block = Address::from_bits(cell.bits() & !(BLOCK_BYTES - 1));
            block.set(block.get::<u32>() + 1);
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
                layout.pointers.iter().for_each(|&offset| self.mark(value.add(offset).get()));
            }
        }
    }

    /// Marks everything that the roots so far lead to.
    pub fn follow(&mut self) {
        while let Some(cell) = self.unscanned.pop() {
            if cell.get::<Header>().kind == Kind::Array {
                let (start, layout, capacity) = array::contents(cell);
                self.values(start, (&layout, capacity));
            } else if let Some(object) = ObjectPtr::at(cell) {
                self.object(object.outer());
                self.values(cell, (&object.dispatch().layout, 1));
            }
        }
    }

    /// Meaningful after `follow`.
    pub fn reached(&self, object: ObjectPtr) -> bool {
        object.address().get::<Header>().mark == self.epoch
    }
}

impl Heap {
    pub fn start_collection(&mut self) -> Tracer {
        self.begin_collection();
        Tracer { epoch: self.epoch, unscanned: Vec::new() }
    }

    /// Frees all that the tracer's roots do not lead to. It fails if the rest, with the memory that the VM holds
    /// outside the heap, is over the limit.
    pub fn end_collection(&mut self, mut tracer: Tracer, outside_bytes: u64) -> Result<()> {
        tracer.follow();
        self.finish_collection(outside_bytes)
    }

    /// Overwrites a value that holds pointers and that may lie in a cell. A collector that works in steps puts its
    /// write barrier here, and in the array code that drops elements.
    #[inline(always)]
    pub fn overwrite(&mut self, place: Address, value: Address, words: u32) {
        place.copy_from(value, words);
    }
}
