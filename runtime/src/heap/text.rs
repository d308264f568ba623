//! Strings. A string is a range of a buffer, so taking a part of one copies nothing.
//!
//! A buffer holds one byte for each character if all are ASCII, and otherwise one word, so indexing takes constant
//! time. Characters that are written never change. A string that ends where its buffer's contents end can grow in
//! place, which makes building one in a loop take linear time.

use super::allocator::rounded;
use super::cell::{Header, Home, Kind};
use super::{Address, Chars, Heap, Words, plain};
use crate::error::{Cause, Result, ScriptError};
use std::slice;
use std::sync::LazyLock;

const CAPACITY: u32 = 1;
const USED: u32 = 2;
pub(super) const CHARACTERS: u32 = 3;

/// Scripts index with ints.
const MAX_LENGTH: u64 = i32::MAX as u64;
/// A part of a larger buffer than this is copied if it is small, or it would keep all of the buffer alive.
const PINNABLE_CAPACITY: u32 = 4096;

/// The words of a string. It is *valid* if it is empty, or lies within what is written of a live buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct Text {
    pub(super) buffer: Address,
    pub(super) start: u32,
    pub length: u32,
}

plain!(Text = 4);

impl Text {
    /// Where a string keeps its length.
    pub const LENGTH_OFFSET: u16 = 3;

    /// All of a program's buffer.
    #[inline(always)]
    pub fn constant(buffer: u64, length: u32) -> Text {
        Text { buffer: Address::from_bits(buffer), start: 0, length }
    }

    pub fn buffer_bits(self) -> u64 {
        self.buffer.bits()
    }

    pub fn from_words(words: [u32; 4]) -> Text {
        // SAFETY: the sizes agree, and any bits are numbers.
        unsafe { std::mem::transmute(words) }
    }

    pub fn to_words(self) -> [u32; 4] {
        // SAFETY: the sizes agree, and there is no padding.
        unsafe { std::mem::transmute(self) }
    }

    /// # Safety
    ///
    /// The string is valid in the heap.
    #[inline(always)]
    pub unsafe fn chars(self, _heap: &Heap) -> Chars<'_> {
        if self.length == 0 {
            return Chars::Ascii(&[]);
        }
        let (start, length) = (self.start as usize, self.length as usize);
        let characters = self.buffer.add(CHARACTERS);
        // SAFETY: these characters never change, and no buffer is freed while the heap is borrowed.
        unsafe {
            debug_assert!(self.start + self.length <= self.buffer.add(USED).get());
            if self.is_wide() {
                Chars::Wide(slice::from_raw_parts(characters.pointer::<u32>().add(start), length))
            } else {
                Chars::Ascii(slice::from_raw_parts(characters.pointer::<u8>().add(start), length))
            }
        }
    }

    /// # Safety
    ///
    /// The string has a live buffer.
    #[inline(always)]
    unsafe fn is_wide(self) -> bool {
        // SAFETY: the caller's promise.
        let kind = unsafe { self.buffer.get::<Header>() }.kind;
        debug_assert!(matches!(kind, Kind::AsciiText | Kind::WideText));
        kind == Kind::WideText
    }

    /// # Safety
    ///
    /// The string has a live buffer.
    #[inline]
    unsafe fn capacity(self) -> u32 {
        // SAFETY: the caller's promise.
        unsafe { self.buffer.add(CAPACITY).get() }
    }

    /// # Safety
    ///
    /// The string ends what is written of a live buffer, and that has the room and the width for `tail`.
    #[inline(always)]
    unsafe fn extended(self, tail: Chars) -> Text {
        let characters = self.buffer.add(CHARACTERS);
        let end = self.start + self.length;
        let count = tail.len() as u32;
        // SAFETY: no string refers to the characters past the end, so `tail` does not overlap them.
        unsafe {
            debug_assert!(end + count <= self.capacity());
            let narrow = || characters.pointer::<u8>().add(end as usize);
            match (tail, self.is_wide()) {
                (Chars::Ascii(&[byte]), false) => narrow().write(byte),
                (Chars::Ascii(bytes), false) => narrow().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()),
                _ => {
                    for (at, code) in (end..).zip(tail.codes()) {
                        characters.add(at).set(code);
                    }
                }
            }
            self.buffer.add(USED).set(end + count);
        }
        Text { length: self.length + count, ..self }
    }

    /// # Safety
    ///
    /// `buffer` is a new cell for characters, with room for that many.
    #[inline]
    unsafe fn empty_in(buffer: Address, capacity: u32) -> Text {
        // SAFETY: the caller's promise.
        unsafe { buffer.add(CAPACITY).set([capacity, 0]) };
        Text { buffer, start: 0, length: 0 }
    }
}

/// The kind of a buffer for these characters, and how many fit in a word.
fn form(wide: bool) -> (Kind, u64) {
    if wide { (Kind::WideText, 1) } else { (Kind::AsciiText, 4) }
}

pub(crate) fn check_length(length: u64) -> Result<()> {
    if length > MAX_LENGTH {
        return Err(ScriptError::of(Cause::OutOfMemory, format!("a string cannot have {length} characters")));
    }
    Ok(())
}

/// The buffer of a string constant. It is always full, so no VM appends to it.
#[derive(Debug)]
pub(crate) struct StaticText {
    _memory: Words,
    pub text: Text,
}

impl StaticText {
    pub fn new(text: &str) -> Option<StaticText> {
        Chars::with_str(text, |chars| {
            let length = i32::try_from(chars.len()).ok()? as u32;
            let (kind, per_word) = form(chars.is_wide());
            let memory = Words::new(u64::from(CHARACTERS) + u64::from(length).div_ceil(per_word))?;
            // SAFETY: the memory is new, and was measured for these characters.
            let text = unsafe {
                memory.start().set(Header::new(Home::Program, kind));
                Text::empty_in(memory.start(), length).extended(chars)
            };
            Some(StaticText { text, _memory: memory })
        })
    }
}

/// A string of one ASCII character is a part of this, so making one allocates nothing.
static EVERY_ASCII: LazyLock<Option<StaticText>> =
    LazyLock::new(|| StaticText::new(&String::from_iter((0..128).map(char::from))));

impl Heap {
    /// # Safety
    ///
    /// Both strings are valid.
    #[inline(always)]
    pub unsafe fn join(&self, head: Text, tail: Text) -> Result<Text> {
        // SAFETY: the caller's promise.
        unsafe { if head.length == 0 { Ok(tail) } else { self.append(head, tail.chars(self)) } }
    }

    /// # Safety
    ///
    /// `head` is valid.
    #[inline(always)]
    pub unsafe fn append(&self, head: Text, tail: Chars) -> Result<Text> {
        if tail.len() == 0 {
            return Ok(head);
        }
        let length = u64::from(head.length) + tail.len() as u64;
        // SAFETY: a string that is not empty has a buffer, and all that `extended` needs is checked first.
        unsafe {
            let is_growing = head.length > 0 && head.start + head.length == head.buffer.add(USED).get();
            if is_growing
                && u64::from(head.start) + length <= head.capacity().into()
                && (head.is_wide() || !tail.is_wide())
            {
                return Ok(head.extended(tail));
            }
            if let (0, Chars::Ascii(&[code @ 0..128])) = (head.length, tail)
                && let Some(every) = &*EVERY_ASCII
            {
                return Ok(Text { start: code.into(), length: 1, ..every.text });
            }
            // Only the buffer comes back, so that the string stays in the processor's registers.
            let buffer = self.joined_buffer(head.chars(self), tail, is_growing)?;
            Ok(Text { buffer, start: 0, length: length as u32 })
        }
    }

    #[inline(never)]
    fn joined_buffer(&self, head: Chars, tail: Chars, is_growing: bool) -> Result<Address> {
        let length = head.len() as u64 + tail.len() as u64;
        check_length(length)?;
        let wanted = if is_growing { length + (head.len() as u64).max(12) } else { length };
        let (kind, per_word) = form(head.is_wide() || tail.is_wide());
        let words = rounded(u64::from(CHARACTERS) + wanted.div_ceil(per_word));
        let capacity = ((words - u64::from(CHARACTERS)) * per_word).min(MAX_LENGTH);
        let buffer = self.allocator.allocate(words, kind)?;
        // SAFETY: the cell is new, and was measured for both parts.
        Ok(unsafe { Text::empty_in(buffer, capacity as u32).extended(head).extended(tail) }.buffer)
    }

    /// The characters from `start` up to `end`, with both clamped to the string.
    ///
    /// # Safety
    ///
    /// The string is valid.
    #[inline(always)]
    pub unsafe fn slice(&self, text: Text, start: i64, end: i64) -> Result<Text> {
        let [start, end] = [start, end].map(|position| position.clamp(0, text.length.into()) as u32);
        if start >= end {
            return Ok(Text::default());
        }
        let part = Text { start: text.start + start, length: end - start, ..text };
        // SAFETY: a part of a valid string is valid, and this one is not empty.
        unsafe {
            if part.capacity() > PINNABLE_CAPACITY && part.length < part.capacity() / 16 {
                return self.append(Text::default(), part.chars(self));
            }
        }
        Ok(part)
    }
}
