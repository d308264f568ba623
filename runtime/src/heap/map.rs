//! Maps. Their words are those of a dynamic array, so they are copied and shared in the same way.
//!
//! A buffer has a table of buckets, and then the entries in order of insertion. Each bucket starts a chain of entries,
//! which name one another by their offsets in the buffer. Removing an entry leaves a hole, and the holes go when the
//! entries next move to another buffer.

use super::cell::{Kind, checked};
use super::{Address, Heap, Plain, plain, share_arrays};
use crate::code::Shared;
use crate::error::{Cause, Result, ScriptError};
use crate::schema::{ENTRY_KEY, KeyLayout, Layout};

/// The number of entries and holes. The collector scans that many.
pub(super) const USED: u32 = 1;
pub(super) const LAYOUT: u32 = 2;
/// One less than the number of buckets, which is twice the capacity.
pub(super) const MASK: u32 = 4;
/// The offset of the entries.
pub(super) const ENTRIES: u32 = 5;
/// Only holes come before this entry, so a map that serves as a queue finds its oldest at once.
pub(super) const FIRST: u32 = 6;
pub(super) const BUCKETS: u32 = 8;

/// The first word of an entry is the next in its chain, zero for none, or this. A hole's other words are zero.
pub(super) const HOLE: u32 = u32::MAX;
const HASH: u32 = 1;

const MIN_CAPACITY: u64 = 4;
/// A buffer of up to this capacity is kept, however few entries are left.
const KEPT_CAPACITY: u32 = 64;

/// The words of a map. One that is empty may have no buffer.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Map {
    buffer: Address,
    pub length: u32,
    writable: u32,
}
plain!(Map = 4);

/// Where a loop over a map is: how many entries it has had, and the position after the last of those.
///
/// A load closes the holes, and the count is then the position. Zero is the start.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Cursor {
    count: u32,
    position: u32,
}
plain!(Cursor = 2);

impl Map {
    #[inline(always)]
    pub fn is_shared(self) -> bool {
        self.writable != self.length
    }

    /// # Safety
    ///
    /// The map has a live buffer.
    #[inline(always)]
    unsafe fn word(self, offset: u32) -> u32 {
        // SAFETY: the caller's promise.
        unsafe { checked(self.buffer, Kind::Map).add(offset).get() }
    }

    /// # Safety
    ///
    /// As for `word`.
    #[inline(always)]
    unsafe fn capacity(self) -> u32 {
        // SAFETY: the caller's promise.
        unsafe { self.word(MASK).div_ceil(2) }
    }

    /// # Safety
    ///
    /// As for `word`, and the heap outlives `'h`.
    #[inline(always)]
    unsafe fn layouts<'h>(self) -> (&'h Layout, &'h KeyLayout) {
        // SAFETY: the heap keeps the layout alive.
        let layout = unsafe { self.buffer.add(LAYOUT).get::<Shared<Layout>>().get() };
        (layout, layout.key.as_ref().expect("a map's buffer has the layout of an entry"))
    }

    /// # Safety
    ///
    /// As for `word`.
    #[inline(always)]
    unsafe fn entry(self, position: u32, stride: u32) -> Address {
        // SAFETY: the caller's promise.
        self.buffer.add(unsafe { self.word(ENTRIES) }).index(position, stride)
    }

    /// The entry that passes the test, and the word that leads to it.
    ///
    /// # Safety
    ///
    /// As for `word`.
    #[inline(always)]
    unsafe fn search(self, hash: u32, is_it: impl Fn(Address) -> bool) -> Option<(Address, Address)> {
        // SAFETY: the mask keeps to the buckets, and each link is zero or the offset of an entry.
        unsafe {
            let mut link = self.buffer.add(BUCKETS).add(hash & self.word(MASK));
            loop {
                let offset = link.get::<u32>();
                if offset == 0 {
                    return None;
                }
                let entry = self.buffer.add(offset);
                if is_it(entry) {
                    return Some((entry, link));
                }
                link = entry;
            }
        }
    }

    /// Takes the next position, and puts it in its chain. The caller fills in its key and value.
    ///
    /// # Safety
    ///
    /// The buffer is the map's own, and has room.
    #[inline(always)]
    unsafe fn link_new(self, hash: u32, stride: u32) -> Address {
        // SAFETY: the caller's promise.
        unsafe {
            let used = self.word(USED);
            let entry = self.entry(used, stride);
            let bucket = self.buffer.add(BUCKETS).add(hash & self.word(MASK));
            entry.set([bucket.get::<u32>(), hash]);
            bucket.set(entry.words_since(self.buffer));
            self.buffer.add(USED).set(used + 1);
            entry
        }
    }

    /// The entry after the cursor, and the cursor after that. Any cursor is safe.
    ///
    /// # Safety
    ///
    /// The map is valid.
    #[inline]
    pub unsafe fn next(self, cursor: Cursor) -> Option<(Address, Cursor)> {
        if self.length == 0 {
            return None;
        }
        // SAFETY: a map with entries has a buffer, and only its used positions are read.
        unsafe {
            let used = self.word(USED);
            let stride = self.layouts().0.words;
            let start = if used == self.length { cursor.count } else { cursor.position.max(self.word(FIRST)) };
            let position = (start..used).find(|&position| self.entry(position, stride).get::<u32>() != HOLE)?;
            let after = Cursor { count: cursor.count.wrapping_add(1), position: position + 1 };
            Some((self.entry(position, stride), after))
        }
    }
}

impl Heap {
    /// As `find_entry`, for a key of one or two words.
    ///
    /// # Safety
    ///
    /// The map is valid, and its keys have the size of `Bits`.
    #[inline(always)]
    pub unsafe fn find_small<Bits: Plain + Eq + Into<u64>>(&self, map: Map, key: Bits) -> Option<Address> {
        if map.length == 0 {
            return None;
        }
        // SAFETY: the caller's promise, and a map with entries has a buffer.
        let found =
            unsafe { map.search(self.seed.hash_of_bits(key.into()), |it| it.add(ENTRY_KEY).get::<Bits>() == key) };
        found.map(|(entry, _)| entry)
    }

    /// The key's hash, and its entry with the word that leads to that.
    ///
    /// # Safety
    ///
    /// The map is valid and has a buffer, and `key` holds a valid key for it.
    #[inline(always)]
    unsafe fn look_up(&self, map: Map, key: Address) -> (u32, Option<(Address, Address)>) {
        // SAFETY: the caller's promise.
        unsafe {
            let (_, keys) = map.layouts();
            let hash = self.hash_of(keys, key);
            let found = map.search(
                hash,
                #[inline(always)]
                |it| it.add(HASH).get::<u32>() == hash && self.is_same_key(keys, it.add(ENTRY_KEY), key),
            );
            (hash, found)
        }
    }

    /// # Safety
    ///
    /// The map is valid, and `key` holds a valid key for it.
    #[inline(never)]
    pub unsafe fn find_entry(&self, map: Map, key: Address) -> Option<Address> {
        // SAFETY: the caller's promise, and a map with entries has a buffer.
        (map.length > 0).then(|| unsafe { self.look_up(map, key) }.1).flatten().map(|(entry, _)| entry)
    }

    /// As `writable_entry`, if that needs no new buffer.
    ///
    /// # Safety
    ///
    /// `variable` may be written and holds a valid map, and `key` holds a valid key for it.
    #[inline(never)]
    pub unsafe fn entry_in_place(&self, variable: Address, key: Address) -> Option<Address> {
        // SAFETY: the caller's promise. A new entry is filled in whole, and a template's arrays are marked as shared.
        unsafe {
            let map = variable.get::<Map>();
            if map.is_shared() || map.buffer.is_null() {
                return None;
            }
            let hash = match self.look_up(map, key) {
                (_, Some((entry, _))) => return Some(entry),
                _ if map.word(USED) == map.capacity() => return None,
                (hash, None) => hash,
            };
            let (layout, keys) = map.layouts();
            let entry = map.link_new(hash, layout.words);
            entry.add(ENTRY_KEY).copy_from(key, keys.words);
            let value = entry.add(ENTRY_KEY + keys.words);
            let value_words = layout.words - ENTRY_KEY - keys.words;
            match self.template(layout) {
                Some(template) => value.copy_from(template, value_words),
                None => value.zero(value_words),
            }
            variable.set(Map { length: map.length + 1, writable: map.length + 1, ..map });
            Some(entry)
        }
    }

    /// The key's entry in a buffer of the map's own. A new one's value starts as a new variable does.
    ///
    /// # Safety
    ///
    /// As for `entry_in_place`. `layout` is that of the map's entries, from this heap's schema.
    pub unsafe fn writable_entry(&self, variable: Address, layout: &Layout, key: Address) -> Result<Address> {
        // SAFETY: the caller's promise.
        unsafe {
            if let Some(entry) = self.entry_in_place(variable, key) {
                return Ok(entry);
            }
            self.rebuild(variable, layout)?;
            Ok(self.entry_in_place(variable, key).expect("a new buffer has room"))
        }
    }

    /// Moves the entries to a buffer of the map's own, which has no holes and room for at least half as many again.
    ///
    /// # Safety
    ///
    /// As for `writable_entry`.
    pub(super) unsafe fn rebuild(&self, variable: Address, layout: &Layout) -> Result<Map> {
        // SAFETY: the caller's promise. The new buffer is complete before the variable points to it.
        unsafe {
            let old = variable.get::<Map>();
            let length = u64::from(old.length);
            let capacity = (length + length / 2 + 1).next_power_of_two().max(MIN_CAPACITY);
            let entries = u64::from(BUCKETS) + 2 * capacity;
            let words = entries + capacity * u64::from(layout.words);
            if words >= HOLE.into() {
                return Err(ScriptError::of(Cause::OutOfMemory, format!("a map cannot grow past {length} entries")));
            }
            let buffer = self.allocator.allocate(words, Kind::Map)?;
            buffer.add(USED).zero(entries - u64::from(USED));
            buffer.add(LAYOUT).set(Shared::new(layout));
            buffer.add(MASK).set((2 * capacity - 1) as u32);
            buffer.add(ENTRIES).set(entries as u32);
            let own = Map { buffer, length: old.length, writable: old.length };
            let positions = if length == 0 { 0..0 } else { old.word(FIRST)..old.word(USED) };
            for original in positions.map(|at| old.entry(at, layout.words)).filter(|it| it.get::<u32>() != HOLE) {
                let copy = own.link_new(original.add(HASH).get(), layout.words);
                copy.add(ENTRY_KEY).copy_from(original.add(ENTRY_KEY), layout.words - ENTRY_KEY);
                if old.is_shared() {
                    share_arrays(copy, original, (layout, 1));
                }
            }
            self.write_barrier_for_pointer(variable);
            variable.set(own);
            Ok(own)
        }
    }

    /// As `remove_entry`, if that needs no new buffer. A map that has lost most of its entries needs a smaller one.
    ///
    /// # Safety
    ///
    /// As for `entry_in_place`.
    #[inline(never)]
    pub unsafe fn remove_in_place(&self, variable: Address, key: Address) -> Option<bool> {
        // SAFETY: the caller's promise. The entry leaves its chain before it becomes a hole.
        unsafe {
            let map = variable.get::<Map>();
            let Some((entry, link)) = (map.length > 0).then(|| self.look_up(map, key).1).flatten() else {
                return Some(false);
            };
            if map.is_shared() || map.capacity() > KEPT_CAPACITY && map.length < map.capacity() / 8 {
                return None;
            }
            let (layout, _) = map.layouts();
            link.set(entry.get::<u32>());
            self.write_barrier(entry, (layout, 1));
            entry.zero(layout.words);
            entry.set(HOLE);
            let mut first = map.word(FIRST);
            while first < map.word(USED) && map.entry(first, layout.words).get::<u32>() == HOLE {
                first += 1;
            }
            map.buffer.add(FIRST).set(first);
            variable.set(Map { length: map.length - 1, writable: map.length - 1, ..map });
            Some(true)
        }
    }

    /// Gives whether the map had the key.
    ///
    /// # Safety
    ///
    /// As for `entry_in_place`.
    pub unsafe fn remove_entry(&self, variable: Address, key: Address) -> Result<bool> {
        // SAFETY: the caller's promise. A map that has the key has a buffer.
        unsafe {
            if let Some(had_it) = self.remove_in_place(variable, key) {
                return Ok(had_it);
            }
            self.rebuild(variable, variable.get::<Map>().layouts().0)?;
            Ok(self.remove_in_place(variable, key).expect("a new buffer is the map's own, and a third full"))
        }
    }
}
