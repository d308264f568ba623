//! A reference into a loaded program, for the places where a lifetime cannot go: registers, objects and lowered code.
#![expect(unsafe_code, reason = "a counted or indexed reference would cost time on every call and field access")]

use std::marker::PhantomData;
use std::ops::Deref;

/// Invariant: the target belongs to a program, which never moves or frees what it has made, and every holder is
/// either part of that program or part of a VM that keeps the program alive.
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
}

impl<T> Shared<T> {
    #[inline(always)]
    pub fn element(self, index: u32) -> Shared<T> {
        Shared(self.0.wrapping_add(u64::from(index) * size_of::<T>() as u64), PhantomData)
    }

    /// A neighbour in the same slice, or the position just past its end.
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

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        debug_assert!(self.0 != 0 && (self.0 as usize).is_multiple_of(align_of::<T>()));
        // SAFETY: the type's invariant.
        unsafe { &*std::ptr::with_exposed_provenance(self.0 as usize) }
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
