//! Values that lie in no object, array or frame.

use super::{ValueMut, ValueRef, View};
use crate::error::{Cause, Result, ScriptError};
use crate::heap::{Heap, Words};
use crate::package::Type;

/// A value on its way somewhere. It borrows the heap, since no collection would find it.
pub(crate) struct Temporary<'h> {
    heap: &'h Heap,
    words: Words,
    ty: Type,
}

impl<'h> Temporary<'h> {
    /// It starts as zero.
    pub fn new(heap: &'h Heap, ty: Type) -> Result<Temporary<'h>> {
        let size = heap.schema.layouts.words(ty).into();
        heap.budget().check_size(4 * size)?;
        let words = Words::new(size).ok_or_else(|| ScriptError::of(Cause::OutOfMemory, "out of memory"))?;
        Ok(Temporary { heap, words, ty })
    }

    pub fn view(&self) -> ValueMut<'_> {
        // SAFETY: the words start as zero, change only through views, and nothing collects while the heap is borrowed.
        unsafe { View::new(self.heap, self.words.start(), self.ty) }
    }

    /// Makes it the value of the literal with this index, unless that has one. It then lasts as long as the heap.
    pub fn keep_as_literal(self, index: u32) {
        self.heap.literals.borrow_mut().entry(index).or_insert((self.words, self.ty));
    }
}

impl Heap {
    /// What [`Temporary::keep_as_literal`] has kept.
    pub fn literal(&self, index: u32) -> Option<ValueRef<'_>> {
        // SAFETY: the words are a root, and are neither moved nor dropped before the heap.
        self.literals.borrow().get(&index).map(|(words, ty)| unsafe { View::new(self, words.start(), *ty) })
    }
}
