//! Views of the elements of arrays, and the changes that a dynamic array allows.

use super::value::{Read, ValueMut, ValueRef, View, Write, wrong_type};
use crate::error::Result;
use crate::heap::{Address, Array, Heap};
use crate::package::{Base, Shape, Type};
use crate::schema::Layout;

/// Values of one type that lie side by side.
#[derive(Clone, Copy)]
pub(crate) struct Elements<'h, Access> {
    heap: &'h Heap,
    start: Address,
    base: Base,
    stride: u32,
    count: u32,
    access: Access,
}

impl<'h, Access: Copy> Elements<'h, Access> {
    #[inline]
    pub fn len(self) -> u32 {
        self.count
    }

    #[inline]
    pub fn get(self, index: u32) -> Option<View<'h, Access>> {
        let address = self.start.index(index, self.stride);
        (index < self.count).then_some(View { heap: self.heap, address, ty: Type::of(self.base), access: self.access })
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = View<'h, Access>> {
        (0..self.count).filter_map(move |index| self.get(index))
    }

    /// Whether the two start with the very same element, as copies of an array do until one is written to.
    pub fn starts_as(self, other: Elements<Access>) -> bool {
        self.start == other.start
    }
}

/// Equal for two dynamic arrays or maps of one type that have the same part of one buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ArrayId(Array, Type);

/// A dynamic array or a map that any number of variables can be given, with no copy.
#[derive(Clone, Copy)]
pub(crate) struct SharedArray<'h> {
    heap: &'h Heap,
    id: ArrayId,
}

impl<'h, Access: Copy> View<'h, Access> {
    #[inline]
    fn array(self) -> Array {
        if self.ty.shape != Shape::Dynamic {
            wrong_type("a dynamic array");
        }
        // SAFETY: the type is checked.
        unsafe { self.address.get() }
    }

    /// The words of a dynamic array or a map, which are shared in one way.
    #[inline]
    fn container(self) -> Array {
        if !self.ty.is_container() {
            wrong_type("a dynamic array or a map");
        }
        // SAFETY: the type is checked.
        unsafe { self.address.get() }
    }

    /// Of a dynamic array or a map.
    #[inline]
    pub fn length(self) -> u32 {
        self.container().length
    }

    #[inline]
    fn element_layout(self) -> &'h Layout {
        self.heap.schema.layouts.of(self.ty.base)
    }

    /// # Safety
    ///
    /// With `Write`, so is this view, and a dynamic array has its buffer to itself.
    #[inline]
    unsafe fn elements_for<Wanted>(self, access: Wanted) -> Elements<'h, Wanted> {
        let (start, count) = match self.ty.shape {
            Shape::Single => (self.address, 1),
            Shape::Fixed(count) => (self.address, count),
            Shape::Dynamic => (self.array().first(), self.array().length),
        };
        let stride = self.element_layout().words;
        Elements { heap: self.heap, start, base: self.ty.base, stride, count, access }
    }

    /// The elements of an array of either shape. Any other value is its own one element.
    #[inline]
    pub fn elements(self) -> Elements<'h, Read> {
        // SAFETY: they are only read.
        unsafe { self.elements_for(Read) }
    }

    /// For a dynamic array or a map that may share its buffer with others.
    pub fn shared_id(self) -> Option<ArrayId> {
        let array = self.container();
        array.is_shared().then_some(ArrayId(array, self.ty))
    }
}

impl<'h> ValueMut<'h> {
    /// As `elements`. A dynamic array first gets a buffer of its own.
    #[inline(always)]
    pub fn elements_mut(self) -> Result<Elements<'h, Write>> {
        // SAFETY: the type is checked, and `reserve` ends the sharing.
        unsafe {
            if self.ty.shape == Shape::Dynamic {
                self.heap.reserve(self.address, self.element_layout(), 0)?;
            }
            Ok(self.elements_for(Write))
        }
    }

    /// An element of a dynamic array, which grows to hold it. New elements have their struct's defaults.
    pub fn grow_to_element(self, index: u32) -> Result<ValueMut<'h>> {
        self.array();
        assert!(i32::try_from(index).is_ok(), "scripts index with ints");
        // SAFETY: the type and the index are checked.
        unsafe {
            let element = self.heap.writable_element(self.address, self.element_layout(), index)?;
            Ok(View::new(self.heap, element, Type::of(self.ty.base)))
        }
    }

    /// Adds an element that is zero to a dynamic array.
    pub fn push(self) -> Result<ValueMut<'h>> {
        let length = self.array().length;
        let layout = self.element_layout();
        // SAFETY: the type is checked, and after `insert` the array has that element in a buffer of its own.
        unsafe {
            self.heap.insert(self.address, layout, (length, 1), None)?;
            Ok(View::new(self.heap, self.array().element(length, layout.words), Type::of(self.ty.base)))
        }
    }

    /// Adds elements that have their struct's defaults to a dynamic array.
    pub fn extend(self, count: u32) -> Result<()> {
        let length = self.array().length;
        // SAFETY: the type is checked.
        unsafe { self.heap.insert_defaults(self.address, self.element_layout(), length, count) }
    }

    /// Removes from a dynamic array the elements that fail a test, which also gets their indexes.
    pub fn retain(self, mut keeps: impl FnMut(u32, ValueRef) -> bool) -> Result<()> {
        self.array();
        let elements = self.elements_mut()?;
        let mut kept = 0;
        for (index, element) in (0..).zip(elements.iter()) {
            if keeps(index, element.read_only()) {
                if let Some(gap) = elements.get(kept).filter(|_| kept < index) {
                    gap.assign(element.read_only());
                }
                kept += 1;
            }
        }
        // SAFETY: the type is checked, and the array is no shorter than that.
        unsafe { self.heap.truncate(self.address, self.element_layout(), kept.min(self.array().length)) };
        Ok(())
    }

    /// Empties a dynamic array. Unlike `clear`, it may keep the buffer for the next elements.
    pub fn remove_all(self) {
        self.array();
        // SAFETY: the type is checked.
        unsafe { self.heap.truncate(self.address, self.element_layout(), 0) }
    }

    /// Marks a dynamic array or a map as shared. That lasts as long as the borrow of `heap`, which is this view's.
    pub fn share(self, heap: &Heap) -> SharedArray<'_> {
        self.heap.expect_same(heap);
        // SAFETY: the view's value is valid.
        let shared = SharedArray { heap, id: ArrayId(unsafe { self.container().shared() }, self.ty) };
        self.set_array(shared);
        shared
    }

    pub fn set_array(self, SharedArray { heap, id: ArrayId(array, ty) }: SharedArray) {
        assert_eq!(self.ty, ty);
        self.heap.expect_same(heap);
        // SAFETY: the type and the heap are checked, and the array is marked as shared.
        unsafe { self.replace_pointer(array) }
    }
}
