//! How the dispatch loop reads and writes its operands.

use crate::code::{DynamicElement, FixedElement, Indirect, Lookup, Reg};
use crate::heap::{Address, Array, Cursor, Heap, Map, Plain};
use crate::vm::frames::Frame;

impl Frame {
    /// # Safety
    ///
    /// `from` holds an `A`, and `to` has room for an `R`.
    #[inline(always)]
    pub(super) unsafe fn map<A: Plain, R: Plain>(self, to: Reg, from: Reg, op: impl FnOnce(A) -> R) {
        // SAFETY: the caller's promise.
        unsafe {
            self.set(to, op(self.get(from)));
        }
    }

    /// # Safety
    ///
    /// `a` and `b` hold an `A` and a `B`, and `to` has room for an `R`.
    #[inline(always)]
    pub(super) unsafe fn zip<A: Plain, B: Plain, R: Plain>(self, to: Reg, a: Reg, b: Reg, op: impl FnOnce(A, B) -> R) {
        // SAFETY: the caller's promise.
        unsafe {
            self.set(to, op(self.get(a), self.get(b)));
        }
    }

    /// # Safety
    ///
    /// The register is in the frame.
    #[inline(always)]
    pub(super) unsafe fn int(self, register: Reg) -> i32 {
        // SAFETY: the caller's promise.
        unsafe { self.get(register) }
    }

    /// # Safety
    ///
    /// The register is in the frame.
    #[inline(always)]
    pub(super) unsafe fn float(self, register: Reg) -> f32 {
        // SAFETY: the caller's promise.
        unsafe { self.get(register) }
    }

    /// # Safety
    ///
    /// The register and the next are in the frame.
    #[inline(always)]
    pub(super) unsafe fn int64(self, register: Reg) -> i64 {
        // SAFETY: the caller's promise.
        unsafe { self.get(register) }
    }

    /// # Safety
    ///
    /// The register and the next are in the frame.
    #[inline(always)]
    pub(super) unsafe fn double(self, register: Reg) -> f64 {
        // SAFETY: the caller's promise.
        unsafe { self.get(register) }
    }

    /// # Safety
    ///
    /// The register holds an int.
    #[inline(always)]
    pub(super) unsafe fn count(self, register: Reg) -> i32 {
        // SAFETY: the caller's promise.
        unsafe {
            let next = self.int(register).wrapping_add(1);
            self.set(register, next);
            next
        }
    }

    /// # Safety
    ///
    /// The register holds a pointer.
    #[inline(always)]
    pub(super) unsafe fn behind(self, pointer: Reg, offset: impl Into<u64>) -> Option<Address> {
        // SAFETY: the caller's promise.
        unsafe { Some(self.get::<Address>(pointer).non_null()?.add(offset)) }
    }

    /// A negative index is a huge unsigned one, so one comparison checks both ends.
    ///
    /// # Safety
    ///
    /// `array` holds a valid array, and the register is in the frame.
    #[inline(always)]
    pub(super) unsafe fn element(
        self,
        array: Option<Address>,
        index: Reg,
        stride: u32,
        writes: bool,
    ) -> Option<Address> {
        // SAFETY: the caller's promise.
        unsafe { array?.get::<Array>().ready_element(self.get(index), stride, writes) }
    }

    /// # Safety
    ///
    /// As for `behind`.
    #[inline(always)]
    pub(super) unsafe fn indirect(self, at: &Indirect) -> Option<Address> {
        // SAFETY: the caller's promise.
        unsafe { self.behind(at.pointer, at.offset) }
    }

    /// # Safety
    ///
    /// The pointer is null or leads to a valid array, and the index is in the frame.
    #[inline(always)]
    pub(super) unsafe fn part(self, at: &DynamicElement, writes: bool) -> Option<Address> {
        // SAFETY: the caller's promise.
        unsafe {
            let array = self.behind(at.pointer, at.offset);
            Some(self.element(array, at.index, at.stride.into(), writes)?.add(at.member))
        }
    }

    /// # Safety
    ///
    /// As for `fixed`.
    #[inline(always)]
    pub(super) unsafe fn fixed_word(self, at: &FixedElement) -> Option<Address> {
        // SAFETY: the caller's promise.
        unsafe { Some(self.fixed(at.pointer, at.index, at.length.into(), 1)?.add(at.offset)) }
    }

    /// # Safety
    ///
    /// The registers hold a pointer and an int.
    #[inline(always)]
    pub(super) unsafe fn fixed(self, pointer: Reg, index: Reg, length: u32, stride: u32) -> Option<Address> {
        // SAFETY: the caller's promise.
        unsafe {
            let index = Some(self.get::<u32>(index)).filter(|&index| index < length)?;
            self.behind(pointer, u64::from(index) * u64::from(stride))
        }
    }

    /// The entry for a key, or null for a test that fails. With `None`, the look-up needs its slow path.
    ///
    /// # Safety
    ///
    /// The pointer is null or leads to a valid map, the register holds a key for it, and `find` searches for that.
    #[inline(always)]
    pub(super) unsafe fn entry_for(
        self,
        heap: &Heap,
        (map, key, lookup): (&Indirect, Reg, Lookup),
        find: impl FnOnce(Map) -> Option<Address>,
    ) -> Option<Address> {
        // SAFETY: the caller's promise.
        unsafe {
            let variable = self.indirect(map)?;
            let map = variable.get::<Map>();
            match (find(map), lookup) {
                (Some(_), Lookup::Write) if map.is_shared() => None,
                (None, Lookup::Write) => heap.entry_in_place(variable, self.at(key)),
                (None, Lookup::Test) => Some(Address::NULL),
                (found, _) => found,
            }
        }
    }

    /// # Safety
    ///
    /// `to` has room for an address and a cursor.
    #[inline(always)]
    pub(super) unsafe fn set_next(self, to: Reg, next: Option<(Address, Cursor)>) {
        let (entry, cursor) = next.unwrap_or_default();
        // SAFETY: the caller's promise.
        unsafe {
            self.set(to, entry);
            self.at(to).add(2u32).set(cursor);
        }
    }
}
