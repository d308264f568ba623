//! Marks what is reachable. Marking keeps a work list, so no structure is too deep for it.
//!
//! A collection can go in steps while scripts run. It then keeps all that was reachable when it started, and all that
//! is new. For that, a write barrier marks the target of a pointer in a cell before anything overwrites or moves it.

use super::allocator::FIRST_EPOCH;
use super::blocks::count_as_marked;
use super::cell::{Header, Home, Kind};
use super::{Address, Heap, ObjectFlags, ObjectPtr, array, map, object, prefetch};
use crate::code::{Dispatch, Shared};
use crate::error::Result;
use crate::package::{Base, StructId};
use crate::schema::{ENTRY_KEY, Layout};
use std::sync::atomic::{AtomicU64, Ordering};

/// An array is scanned in pieces of about this many pointers, so a huge one does not make a step long.
const POINTERS_AT_ONCE: usize = 256;

/// Names one heap from the start of one collection to the start of the next. The default is that of no heap.
///
/// Whatever holds pointers where the collector does not look keeps the stamp that it was last traced under. If that is
/// the heap's own, the targets are alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp(u64);

impl Stamp {
    pub(super) fn new() -> Stamp {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Stamp(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What the collector has still to look at. All of these cells are alive.
#[derive(Debug)]
pub(super) struct Tracer {
    epoch: u8,
    /// What objects point to. A header is read only when its turn comes, which is mostly the order in memory.
    unmarked: Vec<Address>,
    unscanned: Vec<Address>,
    /// Arrays and maps, each with the first element that is still to be scanned.
    begun: Vec<(Address, u32)>,
}

impl Tracer {
    pub fn new() -> Tracer {
        Tracer { epoch: FIRST_EPOCH, unmarked: Vec::new(), unscanned: Vec::new(), begun: Vec::new() }
    }

    /// # Safety
    ///
    /// `cell` is null or alive.
    #[inline(always)]
    unsafe fn mark(&mut self, cell: Address) {
        // SAFETY: the caller's promise.
        if !cell.is_null() && unsafe { self.set_mark(cell) } {
            self.unscanned.push(cell);
        }
    }

    /// Gives whether the cell is now to be scanned.
    ///
    /// # Safety
    ///
    /// `cell` is alive.
    #[inline(always)]
    unsafe fn set_mark(&mut self, cell: Address) -> bool {
        // SAFETY: the caller's promise. A program's cells, which other threads read, are not written to.
        unsafe {
            let header = cell.get::<Header>();
            debug_assert_ne!(header.kind, Kind::Free, "a freed cell is still in use");
            if header.mark == self.epoch || header.home == Home::Program {
                return false;
            }
            cell.set(Header { mark: self.epoch, ..header });
            if header.home == Home::Block {
                count_as_marked(cell, self.epoch, 1);
            }
            matches!(header.kind, Kind::Object | Kind::Array | Kind::Map)
        }
    }

    /// # Safety
    ///
    /// `start` holds `count` valid values of the layout.
    #[inline(always)]
    unsafe fn mark_values(&mut self, start: Address, (layout, count): (&Layout, u32)) {
        if layout.pointers.is_empty() {
            return;
        }
        for value in (0..count).map(|index| start.index(index, layout.words)) {
            // Last first, so that the first is scanned next. That is mostly the order in memory.
            for &offset in layout.pointers.iter().rev() {
                // SAFETY: the layout has a pointer there.
                unsafe { self.mark(value.add(offset).get()) };
            }
        }
    }

    /// Follows about this many pointers, and gives whether that was all.
    fn step(&mut self, mut pointers: usize) -> bool {
        while pointers > 0 {
            // SAFETY: the lists hold live objects and buffers of arrays and maps.
            let followed = unsafe {
                let cell = match self.unmarked.pop() {
                    Some(cell) if !self.set_mark(cell) => {
                        pointers -= 1;
                        continue;
                    }
                    cell => cell.or_else(|| self.unscanned.pop()),
                };
                match cell {
                    Some(cell) if cell.get::<Header>().kind != Kind::Object => self.scan_array(cell, 0),
                    Some(cell) => self.scan_object(cell),
                    None if let Some((buffer, first)) = self.begun.pop() => self.scan_array(buffer, first),
                    None => return true,
                }
            };
            pointers = pointers.saturating_sub(1 + followed);
        }
        false
    }

    /// # Safety
    ///
    /// `cell` is a live object.
    #[inline(always)]
    unsafe fn scan_object(&mut self, cell: Address) -> usize {
        // SAFETY: the caller's promise. The heap keeps the dispatch and the layout alive.
        unsafe {
            let layout = cell.add(object::DISPATCH).get::<Shared<Dispatch>>().get().layout.get();
            self.mark(cell.add(object::OUTER).get());
            // Last first, so that the first is looked at next.
            for &offset in layout.pointers.iter().rev() {
                if let Some(target) = cell.add(offset).get::<Address>().non_null() {
                    prefetch(target.bits() as usize, 1);
                    self.unmarked.push(target);
                }
            }
            layout.pointers.len()
        }
    }

    /// # Safety
    ///
    /// `buffer` is a live buffer of an array or a map, and `first` is at most the number of its values.
    unsafe fn scan_array(&mut self, buffer: Address, first: u32) -> usize {
        // SAFETY: the caller's promise. The heap keeps the layout alive.
        unsafe {
            let (start, layout, capacity) = values_in(buffer);
            let Some(at_once) = POINTERS_AT_ONCE.checked_div(layout.pointers.len()) else { return 0 };
            let count = (capacity - first).min(at_once.max(1) as u32);
            if first + count < capacity {
                self.begun.push((buffer, first + count));
            }
            self.mark_values(start.index(first, layout.words), (layout, count));
            count as usize * layout.pointers.len()
        }
    }
}

/// Where a buffer's elements or entries start, their layout, and how many are valid.
///
/// # Safety
///
/// `buffer` is a live buffer of an array or a map, whose heap outlives `'h`.
#[inline(always)]
unsafe fn values_in<'h>(buffer: Address) -> (Address, &'h Layout, u32) {
    // SAFETY: the caller's promise. The heap keeps the layout alive.
    unsafe {
        let (start, layout, count) = match buffer.get::<Header>().kind {
            Kind::Map => (buffer.add(map::ENTRIES).get(), map::LAYOUT, map::USED),
            _ => (array::ELEMENTS, array::LAYOUT, array::CAPACITY),
        };
        (buffer.add(start), buffer.add(layout).get::<Shared<Layout>>().get(), buffer.add(count).get())
    }
}

/// The key of a map's entry stays, since its place in the map depends on it.
///
/// # Safety
///
/// `start` holds `count` valid values of the layout, and no view of them exists.
unsafe fn clear_destroyed(start: Address, (layout, count): (&Layout, u32)) {
    let key_end = layout.key.as_ref().map_or(0, |key| ENTRY_KEY + key.words);
    for &offset in layout.pointers.iter().filter(|&&offset| offset >= key_end) {
        for variable in (0..count).map(|index| start.index(index, layout.words).add(offset)) {
            // SAFETY: the layout has a pointer there. Only objects have flags, and any reference to one may be null.
            unsafe {
                let target = variable.get::<Address>();
                if !target.is_null() && target.get::<Header>().flags & ObjectFlags::DESTROYED.bits() != 0 {
                    variable.set(Address::NULL);
                }
            }
        }
    }
}

impl Heap {
    /// Whether a collection is under way.
    #[inline(always)]
    pub fn is_marking(&self) -> bool {
        self.allocator.birth_mark != 0
    }

    #[inline(always)]
    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    /// Whether what has this stamp is still alive, but has yet to be traced by the collection that is under way.
    pub fn awaits_tracing(&self, stamp: Stamp) -> bool {
        self.is_marking() && stamp == self.previous_stamp
    }

    /// Marks the heap's own roots. The others come next.
    pub fn start_collection(&mut self) {
        assert!(!self.is_marking(), "a collection is under way");
        self.previous_stamp = std::mem::replace(&mut self.stamp, Stamp::new());
        self.tracer.get_mut().epoch = self.allocator.start_collection();
        for class in &self.classes {
            for object in [&class.object, &class.defaults, &class.template].into_iter().filter_map(|it| it.get()) {
                // SAFETY: it was a root of every collection since it was made.
                unsafe { self.mark_object(object) };
            }
        }
        for (id, template) in (0..).zip(&self.templates) {
            if let Some(template) = template {
                let layout = self.schema.layouts.of(Base::Struct(StructId(id)));
                // SAFETY: a template is a valid value of its struct.
                unsafe { self.mark_values(template.start(), (layout, 1)) };
            }
        }
        for (words, ty) in self.literals.borrow().values() {
            // SAFETY: it is a valid value of its type.
            unsafe { self.mark_values(words.start(), self.schema.layouts.parts(*ty)) };
        }
    }

    /// # Safety
    ///
    /// A collection is under way, and the object is alive.
    #[inline]
    pub unsafe fn mark_object(&self, object: ObjectPtr) {
        // SAFETY: the caller's promise.
        unsafe { self.tracer.borrow_mut().mark(object.cell()) }
    }

    /// Marks what the values point to.
    ///
    /// # Safety
    ///
    /// A collection is under way, and `start` holds that many valid values of the layout.
    pub unsafe fn mark_values(&self, start: Address, values: (&Layout, u32)) {
        // SAFETY: the caller's promise.
        unsafe { self.tracer.borrow_mut().mark_values(start, values) }
    }

    /// # Safety
    ///
    /// The object is alive.
    pub(super) unsafe fn is_marked(&self, object: ObjectPtr) -> bool {
        // SAFETY: the caller's promise.
        unsafe { object.cell().get::<Header>() }.mark == self.allocator.birth_mark
    }

    /// Follows about this many pointers, and gives whether that was all.
    pub fn mark_some(&mut self, pointers: usize) -> bool {
        self.tracer.get_mut().step(pointers)
    }

    /// Marks everything that the roots so far lead to.
    pub fn mark_all(&mut self) {
        self.mark_some(usize::MAX);
    }

    /// As `mark_all`, but each reference to a destroyed actor that lies in an object or an array becomes `None`.
    ///
    /// Nothing may have been scanned since the collection started.
    pub fn mark_all_but_destroyed(&mut self) {
        // SAFETY: the values are valid, and no view exists while the heap is borrowed like this.
        self.mark_all_visiting(|start, values| unsafe { clear_destroyed(start, values) });
    }

    /// As `mark_all`, but it also gives `see` each word of the objects, arrays, maps and constants that are alive.
    ///
    /// Nothing may have been scanned since the collection started.
    pub fn mark_all_seeing(&mut self, mut see: impl FnMut(u32)) {
        let mut see_all = |start: Address, words: u64| {
            for at in 0..words {
                // SAFETY: the words are live, and all memory for values starts as zeros.
                see(unsafe { start.add(at).get() });
            }
        };
        for words in self.templates.iter().flatten().chain(self.literals.get_mut().values().map(|(words, _)| words)) {
            see_all(words.start(), words.bytes() / 4);
        }
        self.mark_all_visiting(|start, (layout, count)| see_all(start, u64::from(layout.words) * u64::from(count)));
    }

    /// `visit` gets the values in each cell before they are followed. It leaves them valid.
    fn mark_all_visiting(&mut self, mut visit: impl FnMut(Address, (&Layout, u32))) {
        let tracer = self.tracer.get_mut();
        while let Some(cell) = tracer.unscanned.pop() {
            // SAFETY: the list holds live objects and buffers of arrays, and the heap keeps their layouts alive.
            unsafe {
                let (start, layout, count) = if cell.get::<Header>().kind != Kind::Object {
                    values_in(cell)
                } else {
                    tracer.mark(cell.add(object::OUTER).get());
                    (cell, cell.add(object::DISPATCH).get::<Shared<Dispatch>>().get().layout.get(), 1)
                };
                visit(start, (layout, count));
                tracer.mark_values(start, (layout, count));
            }
        }
    }

    /// Frees all that the roots did not lead to. It fails if the rest, with the memory that the VM holds outside the
    /// heap, is over the limit.
    ///
    /// Views cannot outlast this, and stored references notice it. Raw pointers that were not marked now dangle.
    pub fn end_collection(&mut self, outside_bytes: u64) -> Result<()> {
        assert!(self.is_marking(), "no collection is under way");
        self.mark_all();
        let surviving_bytes = self.allocator.end_collection();
        self.budget().settle(surviving_bytes + outside_bytes)
    }

    /// For values that may lie in a cell, and are about to be overwritten or moved.
    ///
    /// # Safety
    ///
    /// `start` holds that many valid values of the layout.
    #[inline(always)]
    pub unsafe fn write_barrier(&self, start: Address, values: (&Layout, u32)) {
        if self.is_marking() {
            // SAFETY: the caller's promise.
            unsafe { self.mark_values(start, values) };
        }
    }

    /// As `write_barrier`, for one object, delegate, string or array, each of which starts with its pointer.
    ///
    /// # Safety
    ///
    /// `variable` holds a valid one of those.
    #[inline(always)]
    pub(super) unsafe fn write_barrier_for_pointer(&self, variable: Address) {
        if self.is_marking() {
            // SAFETY: the caller's promise.
            unsafe { self.tracer.borrow_mut().mark(variable.get()) };
        }
    }
}
