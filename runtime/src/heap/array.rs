//! Dynamic arrays. They are values, and a copy shares its buffer until either side writes.
//!
//! A writer checks its index against `writable`, which is the length for an array that has its buffer to itself and
//! zero otherwise. So the bounds check is also the sharing check, and no buffer needs a count of its users.
//!
//! The copy for an argument is mostly dead once its call returns. So that one is a *loan*: it flags the buffer, any other
//! copy clears the flag, and if the flag has lasted the array is writable again.

use super::allocator::rounded;
use super::cell::{Header, Kind, checked};
use super::{Address, Heap, plain};
use crate::code::Shared;
use crate::error::{Cause, Result, ScriptError};
use crate::schema::Layout;

pub(super) const CAPACITY: u32 = 1;
pub(super) const LAYOUT: u32 = 2;
/// The collector scans a buffer to its capacity, so unused elements that could hold pointers are kept valid.
pub(super) const ELEMENTS: u32 = 4;

/// The flag of a buffer that has only been lent. No object has this one.
pub(super) const LENT: u8 = 0x80;

/// Scripts index with ints.
const MAX_LENGTH: u32 = i32::MAX as u32;
/// An array that is emptied keeps a buffer of up to this size for its next use.
const KEPT_WORDS: u64 = 16 << 10;

/// The words of a dynamic array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct Array {
    pub(super) buffer: Address,
    pub length: u32,
    pub writable: u32,
}

/// What `Lend` gives.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Loan {
    copy: Array,
    buffer: Address,
}

plain!(Array = 4, Loan = 6);

impl Array {
    #[inline(always)]
    pub fn first(self) -> Address {
        self.buffer.add(ELEMENTS)
    }

    #[inline(always)]
    pub fn element(self, index: u32, stride: u32) -> Address {
        self.first().index(index, stride)
    }

    /// The element, if it can be read, or written if `writes`, with no more ado.
    ///
    /// # Safety
    ///
    /// The array is valid.
    #[inline(always)]
    pub unsafe fn ready_element(self, index: u32, stride: u32, writes: bool) -> Option<Address> {
        // SAFETY: the caller's promise.
        debug_assert!(self.length <= unsafe { self.capacity() });
        let bound = if writes { self.writable } else { self.length };
        (index < bound).then(|| self.element(index, stride))
    }

    /// # Safety
    ///
    /// The array is valid.
    #[inline(always)]
    unsafe fn capacity(self) -> u32 {
        // SAFETY: the caller's promise.
        self.buffer.non_null().map_or(0, |buffer| unsafe { checked(buffer, Kind::Array).add(CAPACITY).get() })
    }

    #[inline(always)]
    pub(super) fn is_shared(self) -> bool {
        self.writable != self.length
    }

    #[inline(always)]
    fn with_length(self, length: u32) -> Array {
        Array { length, writable: length, ..self }
    }

    /// The array as each of its copies must hold it. An empty one looks unshared, so it keeps no buffer.
    #[inline(always)]
    fn read_only(self) -> Array {
        if self.length == 0 { Array::default() } else { Array { writable: 0, ..self } }
    }

    /// As `read_only`, for a copy that may last.
    ///
    /// # Safety
    ///
    /// The array is valid.
    #[inline(always)]
    pub(super) unsafe fn shared(self) -> Array {
        if self.length > 0 {
            // SAFETY: the caller's promise.
            unsafe { self.set_flags(0) };
        }
        self.read_only()
    }

    /// # Safety
    ///
    /// The array is valid, and has a buffer.
    #[inline(always)]
    unsafe fn set_flags(self, flags: u8) {
        // SAFETY: the caller's promise.
        unsafe { self.buffer.set(Header { flags, ..self.buffer.get() }) }
    }

    /// Gives a copy for a call, and the buffer if the array had that to itself.
    ///
    /// # Safety
    ///
    /// `variable` holds a valid array or map.
    #[inline(always)]
    pub unsafe fn lend(variable: Address) -> Loan {
        // SAFETY: the caller's promise.
        unsafe {
            let array = variable.get::<Array>();
            if array.writable == 0 {
                return Loan { copy: array.read_only(), buffer: Address::NULL };
            }
            array.set_flags(LENT);
            variable.set(array.read_only());
            Loan { copy: array.read_only(), buffer: array.buffer }
        }
    }

    /// # Safety
    ///
    /// `variable` holds a valid array or map. `buffer` is that of a loan whose copy is dead, and was never moved.
    #[inline(always)]
    pub unsafe fn reclaim(variable: Address, buffer: Address) {
        // SAFETY: the caller's promise. The buffer is read only once the variable is seen to have it.
        unsafe {
            let array = variable.get::<Array>();
            if !buffer.is_null() && array.buffer == buffer && buffer.get::<Header>().flags == LENT {
                variable.set(array.with_length(array.length));
            }
        }
    }

    /// Makes room for one more element, if that needs no new buffer.
    ///
    /// # Safety
    ///
    /// `variable` holds a valid array whose elements have `stride` words, and the caller fills the new one.
    #[inline(always)]
    pub unsafe fn push_in_place(variable: Address, stride: u32) -> Option<Address> {
        // SAFETY: the caller's promise.
        unsafe {
            let array = variable.get::<Array>();
            if array.is_shared() || array.length >= array.capacity() {
                return None;
            }
            variable.set(array.with_length(array.length + 1));
            Some(array.element(array.length, stride))
        }
    }

    /// Drops the elements from `length` on, unless the array is shared, is not that long, or would be empty.
    ///
    /// # Safety
    ///
    /// `variable` holds a valid array whose elements hold no pointers.
    #[inline(always)]
    pub unsafe fn shorten_in_place(variable: Address, length: u32) -> Option<()> {
        // SAFETY: the caller's promise.
        unsafe {
            let array = variable.get::<Array>();
            (length.wrapping_sub(1) < array.writable).then(|| variable.set(array.with_length(length)))
        }
    }
}

/// Copies values as an assignment does: both sides then share their arrays. It has no write barrier.
///
/// # Safety
///
/// `original` holds `count` valid values of the layout, and `copy` is a place for values of their type.
#[inline(always)]
pub(crate) unsafe fn copy_values(copy: Address, original: Address, (layout, count): (&Layout, u32)) {
    // SAFETY: the caller's promise.
    unsafe {
        copy.copy_from(original, u64::from(layout.words) * u64::from(count));
        share_arrays(copy, original, (layout, count));
    }
}

/// Completes a word-for-word copy of values from `original` to `copy`, by marking their arrays as shared.
///
/// # Safety
///
/// Both hold the same `count` values of the layout.
#[inline(always)]
pub(crate) unsafe fn share_arrays(copy: Address, original: Address, (layout, count): (&Layout, u32)) {
    if layout.arrays.is_empty() {
        return;
    }
    for start in (0..u64::from(count)).map(|index| index * u64::from(layout.words)) {
        for offset in layout.arrays.iter().map(|&offset| start + u64::from(offset)) {
            // SAFETY: the layout has an array there.
            unsafe {
                let array = original.add(offset).get::<Array>().shared();
                copy.add(offset).set(array);
                // An empty array looks unshared, so only the original may keep the buffer.
                if array.length > 0 {
                    original.add(offset).set(array);
                }
            }
        }
    }
}

impl Heap {
    /// Gives the array a buffer of its own, with room for `length` elements.
    ///
    /// # Safety
    ///
    /// `variable` may be written, and holds a valid array. `layout` is that of its elements, from this heap's schema.
    pub unsafe fn reserve(&self, variable: Address, layout: &Layout, length: u64) -> Result<Array> {
        // SAFETY: the caller's promise. The new buffer is complete before the variable points to it.
        unsafe {
            let array = variable.get::<Array>();
            if !array.is_shared() && length <= array.capacity().into() {
                return Ok(array);
            }
            if length > MAX_LENGTH.into() {
                return Err(ScriptError::of(Cause::OutOfMemory, format!("an array cannot have {length} elements")));
            }
            let old_length = u64::from(array.length);
            let wanted = if length > old_length { length.max(old_length * 2) } else { old_length };
            let stride = u64::from(layout.words);
            let words = rounded(u64::from(ELEMENTS) + wanted * stride);
            let capacity = ((words - u64::from(ELEMENTS)) / stride).min(MAX_LENGTH.into());

            let buffer = self.allocator.allocate(words, Kind::Array)?;
            buffer.add(CAPACITY).set(capacity as u32);
            buffer.add(LAYOUT).set(Shared::new(layout));
            let own = Array { buffer, ..array }.with_length(array.length);
            own.first().copy_from(array.first(), old_length * stride);
            if !layout.pointers.is_empty() {
                own.element(own.length, layout.words).zero((capacity - old_length) * stride);
            }
            if array.is_shared() {
                share_arrays(own.first(), array.first(), (layout, array.length));
            }
            self.write_barrier_for_pointer(variable);
            variable.set(own);
            Ok(own)
        }
    }

    /// Inserts elements, as copies of `item` or else zero.
    ///
    /// # Safety
    ///
    /// As for `reserve`. The index is at most the length, and `item` is a valid element outside the array. If it is
    /// copied more than once, or used afterwards, its own arrays are marked as shared.
    pub unsafe fn insert(
        &self,
        variable: Address,
        layout: &Layout,
        (index, count): (u32, u32),
        item: Option<Address>,
    ) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let stride = layout.words;
        // SAFETY: the caller's promise, and `reserve` makes the room.
        unsafe {
            let array = self.reserve(variable, layout, u64::from(variable.get::<Array>().length) + u64::from(count))?;
            let moved = array.length - index;
            let gap = array.element(index, stride);
            self.write_barrier(gap, (layout, moved));
            gap.index(count, stride).copy_from(gap, u64::from(moved) * u64::from(stride));
            if let Some(item) = item {
                for at in 0..count {
                    gap.index(at, stride).copy_from(item, stride);
                }
            } else {
                gap.zero(u64::from(count) * u64::from(stride));
            }
            variable.set(array.with_length(array.length + count));
        }
        Ok(())
    }

    /// Inserts elements that start as new variables do, with their struct's defaults.
    ///
    /// # Safety
    ///
    /// As for `reserve`, and the index is at most the length.
    pub unsafe fn insert_defaults(&self, variable: Address, layout: &Layout, index: u32, count: u32) -> Result<()> {
        // SAFETY: the caller's promise. A template's arrays are marked as shared.
        unsafe { self.insert(variable, layout, (index, count), self.template(layout)) }
    }

    /// An element that can be written. The array grows to hold it, and stops sharing its buffer.
    ///
    /// # Safety
    ///
    /// As for `reserve`, and the index is at most `i32::MAX`.
    pub unsafe fn writable_element(&self, variable: Address, layout: &Layout, index: u32) -> Result<Address> {
        // SAFETY: the caller's promise.
        unsafe {
            let length = variable.get::<Array>().length;
            if index == length
                && layout.template.is_none()
                && let Some(element) = Array::push_in_place(variable, layout.words)
            {
                element.zero(layout.words);
                return Ok(element);
            }
            self.reserve(variable, layout, length.into())?;
            self.insert_defaults(variable, layout, length, (index + 1).saturating_sub(length))?;
            Ok(variable.get::<Array>().element(index, layout.words))
        }
    }

    /// # Safety
    ///
    /// As for `reserve`, and the range lies within the array.
    pub unsafe fn remove(&self, variable: Address, layout: &Layout, (index, count): (u32, u32)) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            let length = variable.get::<Array>().length;
            if count > 0 && index + count < length {
                let gap = self.reserve(variable, layout, length.into())?.element(index, layout.words);
                self.write_barrier(gap, (layout, length - index));
                let moved = u64::from(length - index - count) * u64::from(layout.words);
                gap.copy_from(gap.index(count, layout.words), moved);
            }
            self.truncate(variable, layout, length - count);
        }
        Ok(())
    }

    /// # Safety
    ///
    /// As for `reserve`, and `length` is at most the array's.
    pub unsafe fn truncate(&self, variable: Address, layout: &Layout, length: u32) {
        // SAFETY: the caller's promise.
        unsafe {
            let array = variable.get::<Array>();
            let is_large = u64::from(array.capacity()) * u64::from(layout.words) > KEPT_WORDS;
            if length == 0 && (array.is_shared() || is_large) {
                self.write_barrier_for_pointer(variable);
                variable.set(Array::default());
            } else if array.is_shared() {
                variable.set(Array { length, ..array });
            } else {
                if !layout.pointers.is_empty() {
                    let dropped = array.element(length, layout.words);
                    self.write_barrier(dropped, (layout, array.length - length));
                    dropped.zero(u64::from(array.length - length) * u64::from(layout.words));
                }
                variable.set(array.with_length(length));
            }
        }
    }
}
