//! A pointer into a loaded program, for the places where a lifetime cannot go: registers, cells and lowered code.
#![expect(unsafe_code, reason = "a counted or indexed reference would cost time on every call and field access")]

use std::marker::PhantomData;

/// Like a raw pointer, it is harmless until it is followed. It is 64 bits on every platform, and the default is null.
///
/// A program never moves, changes or frees what it has made. So one of these is good for as long as its program lives.
#[repr(transparent)]
pub(crate) struct Shared<T>(u64, PhantomData<fn() -> T>);

impl<T: Sync> Shared<T> {
    #[inline]
    pub fn new(target: &T) -> Shared<T> {
        Shared(std::ptr::from_ref(target).expose_provenance() as u64, PhantomData)
    }

    /// From here, `element` reaches all of the slice.
    #[inline]
    pub fn first_of(targets: &[T]) -> Shared<T> {
        Shared(targets.as_ptr().expose_provenance() as u64, PhantomData)
    }

    /// # Safety
    ///
    /// It points to a `T` that lives, and is not borrowed uniquely, for all of `'p`.
    #[inline(always)]
    pub unsafe fn get<'p>(self) -> &'p T {
        debug_assert!(self.0 != 0 && (self.0 as usize).is_multiple_of(align_of::<T>()));
        // SAFETY: the caller's promise.
        unsafe { &*std::ptr::with_exposed_provenance(self.0 as usize) }
    }

    /// Where it points in a list. The result is out of range if it points elsewhere.
    #[inline]
    pub fn index_in(self, list: &[T]) -> usize {
        (self.0.wrapping_sub(Shared::first_of(list).0) / size_of::<T>() as u64) as usize
    }
}

impl<T> Shared<T> {
    #[inline(always)]
    pub fn element(self, index: u32) -> Shared<T> {
        Shared(self.0.wrapping_add(u64::from(index) * size_of::<T>() as u64), PhantomData)
    }

    /// The element before it.
    #[inline(always)]
    pub fn previous(self) -> Shared<T> {
        Shared(self.0.wrapping_sub(size_of::<T>() as u64), PhantomData)
    }

    #[inline]
    pub fn offset_bytes(self, bytes: i32) -> Shared<T> {
        Shared(self.0.wrapping_add_signed(bytes.into()), PhantomData)
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub fn from_bits(bits: u64) -> Shared<T> {
        Shared(bits, PhantomData)
    }
}

impl<T> Default for Shared<T> {
    fn default() -> Shared<T> {
        Shared::from_bits(0)
    }
}

impl<T> Clone for Shared<T> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Shared<T> {}

impl<T> PartialEq for Shared<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> std::fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Shared({:#x})", self.0)
    }
}
