//! Views of the entries of maps, and the changes that a map allows.

use super::value::{Read, ValueMut, ValueRef, View, Write, wrong_type};
use crate::error::Result;
use crate::heap::cell::Kind;
use crate::heap::{Address, Cursor, Heap, Map};
use crate::package::{MapType, Type};
use crate::schema::ENTRY_KEY;

/// The keys and values of a map, in order of insertion.
#[derive(Clone)]
pub(crate) struct Entries<'h, Access> {
    whole: View<'h, Access>,
    map: Map,
    cursor: Cursor,
}

impl<'h, Access: Copy> Iterator for Entries<'h, Access> {
    type Item = (ValueRef<'h>, View<'h, Access>);

    fn next(&mut self) -> Option<Self::Item> {
        // SAFETY: the map was valid when the view was made, and nothing has been freed since.
        let (entry, cursor) = unsafe { self.map.next(self.cursor) }?;
        self.cursor = cursor;
        let key = View { address: entry.add(ENTRY_KEY), ty: self.whole.map_type().key(), ..self.whole.read_only() };
        Some((key, self.whole.value_in(entry)))
    }
}

impl<'h, Access: Copy> View<'h, Access> {
    fn map_type(self) -> MapType {
        self.ty.map().unwrap_or_else(|| wrong_type("a map"))
    }

    fn map(self) -> Map {
        self.map_type();
        // SAFETY: the type is checked.
        unsafe { self.address.get() }
    }

    /// The entry is one of this map's.
    fn value_in(self, entry: Address) -> View<'h, Access> {
        let map = self.map_type();
        View { address: entry.add(self.heap.schema.layouts.value_offset(map)), ty: map.value(), ..self }
    }

    fn expect_key(self, key: ValueRef) -> Address {
        self.heap.expect_same(key.heap);
        if key.ty == self.map_type().key() { key.address } else { wrong_type("a key") }
    }

    pub fn entries(self) -> Entries<'h, Read> {
        Entries { whole: self.read_only(), map: self.map(), cursor: Cursor::default() }
    }

    /// The value for a key, if the map has one.
    pub fn value_for(self, key: ValueRef) -> Option<ValueRef<'h>> {
        // SAFETY: the types and the heap are checked.
        let entry = unsafe { self.heap.find_entry(self.map(), self.expect_key(key)) }?;
        Some(self.read_only().value_in(entry))
    }
}

impl<'h> ValueMut<'h> {
    /// As `entries`. The map first gets a buffer of its own.
    pub fn entries_mut(self) -> Result<Entries<'h, Write>> {
        if self.map().is_shared() {
            // SAFETY: the type is checked.
            unsafe { self.heap.rebuild(self.address, self.heap.schema.layouts.entry(self.map_type())) }?;
        }
        Ok(Entries { whole: self, map: self.map(), cursor: Cursor::default() })
    }

    /// Room in which to build a key for `entry`, which copies it. So one serves for any number of entries.
    pub fn new_key(self) -> Result<ValueMut<'h>> {
        self.heap.new_value(self.map_type().key())
    }

    /// The value for a key, which is added unless the map has it. A new value has its struct's defaults.
    pub fn entry(self, key: ValueRef) -> Result<ValueMut<'h>> {
        let layout = self.heap.schema.layouts.entry(self.map_type());
        // SAFETY: the types and the heap are checked.
        Ok(self.value_in(unsafe { self.heap.writable_entry(self.address, layout, self.expect_key(key)) }?))
    }
}

impl Heap {
    /// A value of this heap, as a copy that lasts as long as this borrow wherever the original lies.
    pub fn copy_of(&self, value: ValueRef) -> Result<ValueRef<'_>> {
        self.expect_same(value.heap);
        let copy = self.new_value(value.ty)?;
        // SAFETY: the two have one type. The copy is only read, so its arrays need not be marked as shared.
        unsafe { copy.address.copy_from(value.address, self.schema.layouts.words(value.ty)) };
        Ok(copy.read_only())
    }

    /// A zero that is no variable's, and lasts as long as this borrow.
    fn new_value(&self, ty: Type) -> Result<ValueMut<'_>> {
        let words = self.schema.layouts.words(ty);
        let value = self.allocator.allocate(1 + u64::from(words), Kind::Scratch)?.add(1u32);
        // SAFETY: the cell has that room after its header, and zero is valid.
        unsafe {
            value.zero(words);
            Ok(View::new(self, value, ty))
        }
    }
}
