//! Raw access to words. Every read and write of a register or a cell goes through here.

use crate::code::{Link, Shared};
use crate::geometry::{Rotator, Vector};
use crate::package::NameId;
use std::alloc::{self, Layout};
use std::ptr;

/// A type that can be kept in untagged words.
///
/// # Safety
///
/// It is a whole number of words with no padding, so that storing one leaves no byte undefined.
pub(crate) unsafe trait Plain: Copy {}

/// Implements [`Plain`], and checks that the type is as large as its fields add up to.
macro_rules! plain {
    ($($ty:ty = $words:expr),*) => {$(
        const _: () = assert!(size_of::<$ty>() == 4 * $words as usize);
        // SAFETY: the fields take all of these words, which leaves no room for padding.
        unsafe impl $crate::heap::Plain for $ty {}
    )*};
}
pub(crate) use plain;

plain!(
    u32 = 1,
    i32 = 1,
    f32 = 1,
    i64 = 2,
    u64 = 2,
    f64 = 2,
    NameId = 1,
    Link = 1,
    Vector = 3,
    Rotator = 3,
    Address = 2
);

// SAFETY: it is one `u64`.
unsafe impl<T> Plain for Shared<T> {}
// SAFETY: an array has no gaps between its elements.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// The position of a word, or null. It is 64 bits on every platform, so layouts are the same everywhere.
///
/// Like a raw pointer, it is harmless until it is followed.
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
    pub(super) fn pointer<T>(self) -> *mut T {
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

    /// The value with this index, in a row of values of `stride` words each.
    #[inline(always)]
    pub fn index(self, index: u32, stride: u32) -> Address {
        self.add(u64::from(index) * u64::from(stride))
    }

    #[inline]
    pub fn words_since(self, earlier: Address) -> u32 {
        ((self.0 - earlier.0) / 4) as u32
    }

    /// # Safety
    ///
    /// The words are live, and their bits are a `T`.
    #[inline(always)]
    pub unsafe fn get<T: Plain>(self) -> T {
        // SAFETY: the caller's promise. Values are aligned to words only, so pointers may be unaligned.
        unsafe { self.pointer::<T>().read_unaligned() }
    }

    /// # Safety
    ///
    /// The words are live, and the value is valid for whatever reads them next.
    #[inline(always)]
    pub unsafe fn set<T: Plain>(self, value: T) {
        // SAFETY: as for `get`.
        unsafe { self.pointer::<T>().write_unaligned(value) }
    }

    /// The two ranges may overlap.
    ///
    /// # Safety
    ///
    /// As for `set`, and the source is live too.
    #[inline(always)]
    pub unsafe fn copy_from(self, source: Address, words: impl Into<u64>) {
        // SAFETY: the caller's promise.
        unsafe {
            match words.into() {
                0 => {}
                1 => self.set(source.get::<u32>()),
                2 => self.set(source.get::<[u32; 2]>()),
                words => ptr::copy(source.pointer::<u32>(), self.pointer(), words as usize),
            }
        }
    }

    /// # Safety
    ///
    /// As for `set`.
    #[inline]
    pub unsafe fn zero(self, words: impl Into<u64>) {
        // SAFETY: the caller's promise.
        unsafe {
            match words.into() {
                0 => {}
                1 => self.set(0u32),
                words => self.pointer::<u32>().write_bytes(0, words as usize),
            }
        }
    }
}

/// Asks the processor to start loading these bytes into its cache. Any address will do.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch(address: usize, bytes: usize) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..bytes.div_ceil(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every such processor has the instruction, and it reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(ptr::without_provenance(address.wrapping_add(64 * line))) };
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
