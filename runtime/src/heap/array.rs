//! Dynamic arrays. They are values, and a copy shares its buffer until either side writes.
//!
//! A writer checks its index against `writable`, which is the length for an array that has its buffer to itself and
//! zero otherwise. So the bounds check is also the sharing check, and no buffer needs a count of its users.

use super::allocator::rounded;
use super::cell::{Kind, checked};
use super::{Address, Heap, Plain};
use crate::code::Shared;
use crate::error::{Cause, Result, ScriptError};
use crate::schema::Layout;

pub(super) const CAPACITY: u32 = 1;
const LAYOUT: u32 = 2;
/// The collector scans a buffer to its capacity, so unused elements that could hold pointers are kept valid.
pub(super) const ELEMENTS: u32 = 4;

/// Scripts index with ints.
const MAX_LENGTH: u32 = i32::MAX as u32;
/// An array that is emptied keeps a buffer of up to this size for its next use.
const KEPT_WORDS: u64 = 16 << 10;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Array {
    pub(super) buffer: Address,
    pub length: u32,
    pub writable: u32,
}

impl Plain for Array {}

impl Array {
    #[inline(always)]
    pub fn element(self, index: u32, stride: u32) -> Address {
        debug_assert!(index <= self.capacity());
        self.buffer.add(u64::from(ELEMENTS) + u64::from(index) * u64::from(stride))
    }

    #[inline(always)]
    fn capacity(self) -> u32 {
        self.buffer.non_null().map_or(0, |buffer| checked(buffer, Kind::Array).add(CAPACITY).get())
    }

    #[inline(always)]
    fn is_shared(self) -> bool {
        self.writable != self.length
    }

    #[inline(always)]
    fn with_length(self, length: u32) -> Array {
        Array { length, writable: length, ..self }
    }

    /// The array as each of its copies must hold it. An empty one looks unshared, so it keeps no buffer.
    pub fn shared(self) -> Array {
        if self.length == 0 { Array::default() } else { Array { writable: 0, ..self } }
    }

    /// Makes room for one more element of the array in `slot`, if that needs no new buffer.
    #[inline(always)]
    pub fn push_in_place(slot: Address, stride: u32) -> Option<Address> {
        let array = slot.get::<Array>();
        (!array.is_shared() && array.length < array.capacity()).then(|| {
            slot.set(array.with_length(array.length + 1));
            array.element(array.length, stride)
        })
    }
}

pub(super) fn contents(buffer: Address) -> (Address, Shared<Layout>, u32) {
    (buffer.add(ELEMENTS), buffer.add(LAYOUT).get(), buffer.add(CAPACITY).get())
}

/// Completes a word-for-word copy of values from `original` to `copy`, by marking their arrays as shared.
#[inline(always)]
pub(crate) fn share_arrays(copy: Address, original: Address, (layout, count): (&Layout, u32)) {
    if layout.arrays.is_empty() {
        return;
    }
    for start in (0..u64::from(count)).map(|index| index * u64::from(layout.words)) {
        for offset in layout.arrays.iter().map(|&offset| start + u64::from(offset)) {
            let array = original.add(offset).get::<Array>();
            // An empty array looks unshared, so only the original may keep the buffer.
            if array.length == 0 {
                copy.add(offset).set(Array::default());
            } else {
                copy.add(offset).set(Array { writable: 0, ..array });
                original.add(offset).set(Array { writable: 0, ..array });
            }
        }
    }
}

/// In all of these, `slot` holds an array whose elements have `layout`.
impl Heap {
    /// Gives the array a buffer of its own, with room for `length` elements.
    pub fn reserve(&mut self, slot: Address, layout: &Layout, length: u64) -> Result<Array> {
        let array = slot.get::<Array>();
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

        let buffer = self.allocate(words, Kind::Array)?;
        buffer.add(CAPACITY).set(capacity as u32);
        buffer.add(LAYOUT).set(Shared::new(layout));
        let own = Array { buffer, ..array }.with_length(array.length);
        own.element(0, 0).copy_from(array.element(0, 0), old_length * stride);
        if !layout.pointers.is_empty() {
            own.element(own.length, layout.words).zero((capacity - old_length) * stride);
        }
        if array.is_shared() {
            share_arrays(own.element(0, 0), array.element(0, 0), (layout, array.length));
        }
        self.release_pointer(slot);
        slot.set(own);
        Ok(own)
    }

    /// Inserts elements at an index up to the length, as copies of `template` or else zero.
    pub fn insert(
        &mut self,
        slot: Address,
        layout: &Layout,
        (index, count): (u32, u32),
        template: Option<Address>,
    ) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let array = self.reserve(slot, layout, u64::from(slot.get::<Array>().length) + u64::from(count))?;
        let stride = layout.words;
        let moved = u64::from(array.length - index) * u64::from(stride);
        self.release(array.element(index, stride), (layout, array.length - index));
        array.element(index + count, stride).copy_from(array.element(index, stride), moved);
        match template {
            Some(template) => {
                (index..index + count).for_each(|at| array.element(at, stride).copy_from(template, stride))
            }
            None => array.element(index, stride).zero(u64::from(count) * u64::from(stride)),
        }
        slot.set(array.with_length(array.length + count));
        Ok(())
    }

    /// Removes a range that lies within the array.
    pub fn remove(&mut self, slot: Address, layout: &Layout, (index, count): (u32, u32)) -> Result<()> {
        let length = slot.get::<Array>().length;
        if count > 0 && index + count < length {
            let array = self.reserve(slot, layout, length.into())?;
            self.release(array.element(index, layout.words), (layout, length - index));
            let moved = u64::from(length - index - count) * u64::from(layout.words);
            array.element(index, layout.words).copy_from(array.element(index + count, layout.words), moved);
        }
        self.truncate(slot, layout, length - count);
        Ok(())
    }

    /// Shortens the array to a length that is at most its own.
    pub fn truncate(&mut self, slot: Address, layout: &Layout, length: u32) {
        let array = slot.get::<Array>();
        let is_large = u64::from(array.capacity()) * u64::from(layout.words) > KEPT_WORDS;
        if length == 0 && (array.is_shared() || is_large) {
            self.release_pointer(slot);
            slot.set(Array::default());
        } else if array.is_shared() {
            slot.set(Array { length, ..array });
        } else {
            if !layout.pointers.is_empty() {
                self.release(array.element(length, layout.words), (layout, array.length - length));
                array.element(length, layout.words).zero(u64::from(array.length - length) * u64::from(layout.words));
            }
            slot.set(array.with_length(length));
        }
    }
}
