//! Where machine code finds things in cells and in the heap. All are in bytes.

use super::allocator::{MAX_SMALL_WORDS, SizeClass, rounded, size_class};
use super::cell::{Header, Home, Kind};
use super::classes::ClassData;
use super::{Array, Heap, array, map, object, text};
use std::mem::offset_of;

pub const OBJECT_RECORD: usize = 4 * object::RECORD as usize;
pub const OBJECT_DISPATCH: usize = 4 * object::DISPATCH as usize;
pub const OBJECT_OUTER: usize = 4 * object::OUTER as usize;
pub const OBJECT_IDENTITY: usize = 4 * object::IDENTITY as usize;
/// The first word of a small object, apart from its mark.
pub const OBJECT_HEADER: u32 =
    (Home::Block as u32) << (8 * offset_of!(Header, home)) | (Kind::Object as u32) << (8 * offset_of!(Header, kind));

pub const ARRAY_BUFFER: usize = offset_of!(Array, buffer);
pub const ARRAY_LENGTH: usize = offset_of!(Array, length);
pub const ARRAY_WRITABLE: usize = offset_of!(Array, writable);
pub const BUFFER_CAPACITY: usize = 4 * array::CAPACITY as usize;
/// The only flag that a buffer has.
pub const BUFFER_LENT: u8 = array::LENT;
pub const BUFFER_ELEMENTS: usize = 4 * array::ELEMENTS as usize;

pub const MAP_USED: usize = 4 * map::USED as usize;
pub const MAP_MASK: usize = 4 * map::MASK as usize;
pub const MAP_ENTRIES: usize = 4 * map::ENTRIES as usize;
pub const MAP_FIRST: usize = 4 * map::FIRST as usize;
pub const MAP_BUCKETS: usize = 4 * map::BUCKETS as usize;
/// The first word of an entry that was removed.
pub const MAP_HOLE: u32 = map::HOLE;

pub const CELL_KIND: usize = offset_of!(Header, kind);
pub const CELL_FLAGS: usize = offset_of!(Header, flags);
pub const WIDE_TEXT: u8 = Kind::WideText as u8;
pub const TEXT_CHARACTERS: usize = 4 * text::CHARACTERS as usize;

/// Three numbers of 64 bits.
pub const HEAP_SEED: usize = offset_of!(Heap, seed);
pub const HEAP_USED: usize = offset_of!(Heap, allocator.budget.used);
pub const HEAP_NEXT_COLLECTION: usize = offset_of!(Heap, allocator.budget.next_collection);
/// One byte, which is zero unless a collection is under way.
pub const HEAP_BIRTH_MARK: usize = offset_of!(Heap, allocator.birth_mark);
/// A pointer to a list, whose items are described below. It has one for each class.
pub const HEAP_CLASSES: usize = offset_of!(Heap, first_class);

pub const CLASS_SIZE: usize = size_of::<ClassData>();
pub const CLASS_OBJECT: usize = offset_of!(ClassData, object);
pub const CLASS_DEFAULTS: usize = offset_of!(ClassData, defaults);
pub const CLASS_TEMPLATE: usize = offset_of!(ClassData, template);
pub const CLASS_NEXT_NUMBER: usize = offset_of!(ClassData, next_number);

/// The free run from which cells of one size come.
pub struct Run {
    pub cursor: usize,
    pub end: usize,
    pub cell_bytes: u64,
}

pub fn run_for(words: u32) -> Option<Run> {
    let words = Some(words.into()).filter(|&words| words <= MAX_SMALL_WORDS)?;
    let class = offset_of!(Heap, allocator.classes) + size_class(words) * size_of::<SizeClass>();
    let (cursor, end) = (class + offset_of!(SizeClass, cursor), class + offset_of!(SizeClass, end));
    Some(Run { cursor, end, cell_bytes: 4 * rounded(words) })
}
