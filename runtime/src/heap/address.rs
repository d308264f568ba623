//! Raw access to words. Every read and write of a register or a cell goes through here.
//!
//! Invariant: an `Address` is used only while its memory is live, within that memory's bounds, and as the type that
//! was last stored there. The verifier proves the types, the lowering keeps registers inside their frame and lists
//! them as roots, and the array and string code checks indexes. Nothing outside this crate ever holds an `Address`.
//! Debug builds check each cell's kind on use and poison dead cells; the tests also collect at every chance.
#![expect(unsafe_code, reason = "tags and bounds checks on every register would undo the point of static types")]

use crate::code::{Link, Shared};
use std::alloc::{self, Layout};
use std::ptr;

/// Values that are valid for any bits that the VM stores as that type, and that have no padding.
pub(crate) trait Plain: Copy {}

impl Plain for u32 {}
impl Plain for i32 {}
impl Plain for f32 {}
impl Plain for Link {}
impl Plain for crate::geometry::Vector {}
impl Plain for crate::geometry::Rotator {}
impl Plain for Address {}
impl Plain for crate::package::NameId {}
impl<T> Plain for Shared<T> {}
impl<T: Plain, const N: usize> Plain for [T; N] {}

/// The position of a word, or null. It is 64 bits on every platform, so layouts are the same everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct Address(u64);

impl Address {
    pub const NULL: Address = Address(0);

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub fn from_bits(bits: u64) -> Address {
        Address(bits)
    }

    /// The start of a buffer, for as long as the buffer stays where it is.
    #[inline]
    pub fn of(words: &mut [u32]) -> Address {
        Address(words.as_mut_ptr().expose_provenance() as u64)
    }

    /// As `of`, for a buffer that is only read through it.
    pub fn for_reading(words: &[u32]) -> Address {
        Address(words.as_ptr().expose_provenance() as u64)
    }

    #[inline(always)]
    fn pointer<T>(self) -> *mut T {
        debug_assert!(self.0 >= 4096, "a null address was used");
        ptr::with_exposed_provenance_mut(self.0 as usize)
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn non_null(self) -> Option<Address> {
        (!self.is_null()).then_some(self)
    }

    #[inline(always)]
    pub fn add(self, words: impl Into<u64>) -> Address {
        Address(self.0.wrapping_add(words.into().wrapping_mul(4)))
    }

    #[inline(always)]
    pub fn sub(self, words: impl Into<u64>) -> Address {
        Address(self.0.wrapping_sub(words.into().wrapping_mul(4)))
    }

    #[inline]
    pub fn words_since(self, earlier: Address) -> u32 {
        ((self.0 - earlier.0) / 4) as u32
    }

    #[inline(always)]
    pub fn get<T: Plain>(self) -> T {
        // SAFETY: the module's invariant. Values are aligned to words only, so pointers may be unaligned.
        unsafe { self.pointer::<T>().read_unaligned() }
    }

    #[inline(always)]
    pub fn set<T: Plain>(self, value: T) {
        // SAFETY: as for `get`.
        unsafe { self.pointer::<T>().write_unaligned(value) }
    }

    /// The two ranges may overlap.
    #[inline(always)]
    pub fn copy_from(self, source: Address, words: impl Into<u64>) {
        match words.into() {
            0 => {}
            1 => self.set(source.get::<u32>()),
            2 => self.set(source.get::<[u32; 2]>()),
            // SAFETY: the module's invariant, for both ranges.
            words => unsafe { ptr::copy(source.pointer::<u32>(), self.pointer(), words as usize) },
        }
    }

    #[inline]
    pub fn zero(self, words: impl Into<u64>) {
        if let words @ 1.. = words.into() {
            // SAFETY: the module's invariant.
            unsafe { self.pointer::<u32>().write_bytes(0, words as usize) }
        }
    }

    /// The caller must not let the slice outlive the cell, nor write to that part of the cell meanwhile.
    #[inline]
    pub(super) fn slice<'a, T>(self, start: u32, length: u32) -> &'a [T] {
        // SAFETY: the module's invariant. `T` is `u8` or `u32`, so a word is aligned for it.
        unsafe { std::slice::from_raw_parts(self.pointer::<T>().add(start as usize), length as usize) }
    }

    /// As `slice`, for a part of a cell that nothing else refers to.
    #[inline]
    pub(super) fn slice_mut<'a, T>(self, start: u32, length: u32) -> &'a mut [T] {
        // SAFETY: as for `slice`.
        unsafe { std::slice::from_raw_parts_mut(self.pointer::<T>().add(start as usize), length as usize) }
    }
}

/// Zeroed memory that stays where it is until this is dropped.
#[derive(Debug)]
pub(crate) struct Words {
    start: Address,
    layout: Layout,
}

impl Words {
    /// `None` if the system refuses. Large sizes cost nothing until they are touched.
    pub fn new(words: u64) -> Option<Words> {
        Words::aligned(words, align_of::<u64>())
    }

    pub(super) fn aligned(words: u64, alignment: usize) -> Option<Words> {
        let bytes = usize::try_from(words.max(1).checked_mul(4)?).ok()?;
        let layout = Layout::from_size_align(bytes, alignment).ok()?;
        // SAFETY: the size is not zero.
        let start = Address(unsafe { alloc::alloc_zeroed(layout) }.expose_provenance() as u64);
        start.non_null().map(|start| Words { start, layout })
    }

    #[inline]
    pub fn start(&self) -> Address {
        self.start
    }

    pub fn bytes(&self) -> u64 {
        self.layout.size() as u64
    }
}

impl Drop for Words {
    fn drop(&mut self) {
        // SAFETY: this is the pointer and the layout that `aligned` allocated.
        unsafe { alloc::dealloc(self.start.pointer(), self.layout) }
    }
}
