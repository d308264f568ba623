//! Strings. A string is a range of a buffer, so taking a part of one copies nothing.
//!
//! A buffer holds one byte for each character if all are ASCII, and otherwise one word, so indexing takes constant
//! time. Characters that are written never change. A string that ends where its buffer's contents end can grow in
//! place, which makes building one in a loop take linear time.

use super::allocator::rounded;
use super::cell::{Header, Home, Kind};
use super::{Address, Heap, Plain, Words};
use crate::error::{Cause, Result, ScriptError};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::LazyLock;

const CAPACITY: u32 = 1;
const USED: u32 = 2;
pub(super) const CHARACTERS: u32 = 3;

/// Scripts index with ints.
const MAX_LENGTH: u64 = i32::MAX as u64;
/// A part of a larger buffer than this is copied if it is small, or it would keep all of the buffer alive.
const PINNABLE_CAPACITY: u32 = 4096;

/// The characters of a string, as code points. Scripts can make ones that Unicode does not have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Chars<'a> {
    Ascii(&'a [u8]),
    Wide(&'a [u32]),
}

impl<'a> Chars<'a> {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Chars::Ascii(bytes) => bytes.len(),
            Chars::Wide(codes) => codes.len(),
        }
    }

    pub fn codes(self) -> impl Iterator<Item = u32> + Clone {
        (0..self.len()).map(move |at| match self {
            Chars::Ascii(bytes) => bytes[at].into(),
            Chars::Wide(codes) => codes[at],
        })
    }

    pub fn compare(self, other: Chars) -> Ordering {
        match (self, other) {
            (Chars::Ascii(left), Chars::Ascii(right)) => left.cmp(right),
            _ => self.codes().cmp(other.codes()),
        }
    }

    pub fn equals_in_any_case(self, other: Chars) -> bool {
        let lower = |code| char::from_u32(code).and_then(|it| it.to_lowercase().next()).map_or(code, u32::from);
        match (self, other) {
            (Chars::Ascii(left), Chars::Ascii(right)) => left.eq_ignore_ascii_case(right),
            _ => self.len() == other.len() && self.codes().map(lower).eq(other.codes().map(lower)),
        }
    }

    pub fn find(self, needle: Chars) -> Option<usize> {
        match (self, needle) {
            (Chars::Ascii(text), Chars::Ascii(&[byte])) => memchr::memchr(byte, text),
            (Chars::Ascii(text), Chars::Ascii(needle)) => memchr::memmem::find(text, needle),
            _ => (0..=self.len().checked_sub(needle.len())?)
                .find(|&at| self.part(at, needle.len()).compare(needle) == Ordering::Equal),
        }
    }

    fn part(self, start: usize, length: usize) -> Chars<'a> {
        match self {
            Chars::Ascii(bytes) => Chars::Ascii(&bytes[start..][..length]),
            Chars::Wide(codes) => Chars::Wide(&codes[start..][..length]),
        }
    }

    /// A code point that Unicode does not have becomes U+FFFD.
    pub fn to_str(self) -> Cow<'a, str> {
        match self {
            Chars::Ascii(bytes) => String::from_utf8_lossy(bytes),
            Chars::Wide(codes) => codes.iter().map(|&code| char::from_u32(code).unwrap_or('\u{FFFD}')).collect(),
        }
    }

    fn with_str<T>(text: &str, then: impl FnOnce(Chars) -> T) -> T {
        if text.is_ascii() {
            then(Chars::Ascii(text.as_bytes()))
        } else {
            then(Chars::Wide(&text.chars().map(u32::from).collect::<Vec<_>>()))
        }
    }

    fn is_wide(self) -> bool {
        matches!(self, Chars::Wide(_))
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Text {
    buffer: Address,
    start: u32,
    pub length: u32,
}

impl Plain for Text {}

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

    /// The characters last until the next collection, and past it if the string is reachable.
    #[inline(always)]
    pub fn chars<'a>(self) -> Chars<'a> {
        if self.length == 0 {
            return Chars::Ascii(&[]);
        }
        debug_assert!(self.start + self.length <= self.buffer.add(USED).get());
        let characters = self.buffer.add(CHARACTERS);
        if self.is_wide() {
            Chars::Wide(characters.slice(self.start, self.length))
        } else {
            Chars::Ascii(characters.slice(self.start, self.length))
        }
    }

    #[inline(always)]
    fn is_wide(self) -> bool {
        let kind = self.buffer.get::<Header>().kind;
        debug_assert!(matches!(kind, Kind::AsciiText | Kind::WideText));
        kind == Kind::WideText
    }

    /// Zero outside the string.
    #[inline(always)]
    pub fn code_at(self, index: u32) -> u32 {
        match self.chars() {
            Chars::Ascii(bytes) => bytes.get(index as usize).map_or(0, |&byte| byte.into()),
            Chars::Wide(codes) => codes.get(index as usize).copied().unwrap_or(0),
        }
    }

    #[inline]
    fn capacity(self) -> u32 {
        self.buffer.add(CAPACITY).get()
    }

    #[inline]
    fn ends_its_buffer(self) -> bool {
        self.length > 0 && self.start + self.length == self.buffer.add(USED).get()
    }

    /// The string ends its buffer, and the buffer has the room and the width.
    #[inline(always)]
    fn extended(self, tail: Chars) -> Text {
        let (characters, end, count) = (self.buffer.add(CHARACTERS), self.start + self.length, tail.len() as u32);
        debug_assert!(end + count <= self.capacity());
        match (tail, self.is_wide()) {
            (Chars::Ascii(&[byte]), false) => characters.slice_mut(end, 1)[0] = byte,
            (Chars::Ascii(bytes), false) => characters.slice_mut(end, count).copy_from_slice(bytes),
            _ => characters.slice_mut(end, count).iter_mut().zip(tail.codes()).for_each(|(to, code)| *to = code),
        }
        self.buffer.add(USED).set(end + count);
        Text { length: self.length + count, ..self }
    }

    #[inline]
    fn empty_in(buffer: Address, capacity: u32) -> Text {
        buffer.add(CAPACITY).set([capacity, 0]);
        Text { buffer, start: 0, length: 0 }
    }
}

/// The kind of a buffer for these characters, and how many fit in a word.
fn form(wide: bool) -> (Kind, u64) {
    if wide { (Kind::WideText, 1) } else { (Kind::AsciiText, 4) }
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
            memory.start().set(Header::new(Home::Program, kind));
            Some(StaticText { text: Text::empty_in(memory.start(), length).extended(chars), _memory: memory })
        })
    }
}

/// A string of one ASCII character is a part of this, so making one allocates nothing.
static EVERY_ASCII: LazyLock<Option<StaticText>> =
    LazyLock::new(|| StaticText::new(&String::from_iter((0..128).map(char::from))));

impl Heap {
    pub fn new_text(&mut self, text: &str) -> Result<Text> {
        Chars::with_str(text, |chars| self.append(Text::default(), chars))
    }

    #[inline(always)]
    pub fn join(&mut self, head: Text, tail: Text) -> Result<Text> {
        if head.length == 0 { Ok(tail) } else { self.append(head, tail.chars()) }
    }

    #[inline(always)]
    pub fn append(&mut self, head: Text, tail: Chars) -> Result<Text> {
        if tail.len() == 0 {
            return Ok(head);
        }
        let length = u64::from(head.length) + tail.len() as u64;
        let is_growing = head.ends_its_buffer();
        if is_growing && u64::from(head.start) + length <= head.capacity().into() && (head.is_wide() || !tail.is_wide())
        {
            return Ok(head.extended(tail));
        } else if let (0, Chars::Ascii(&[code])) = (head.length, tail)
            && let Some(every) = &*EVERY_ASCII
        {
            return Ok(Text { start: code.into(), length: 1, ..every.text });
        }
        // Only the buffer comes back, so that the string stays in the processor's registers.
        let buffer = self.joined_buffer(head.chars(), tail, is_growing)?;
        Ok(Text { buffer, start: 0, length: length as u32 })
    }

    #[inline(never)]
    fn joined_buffer(&mut self, head: Chars, tail: Chars, is_growing: bool) -> Result<Address> {
        let length = head.len() as u64 + tail.len() as u64;
        if length > MAX_LENGTH {
            return Err(ScriptError::of(Cause::OutOfMemory, format!("a string cannot have {length} characters")));
        }
        let wanted = if is_growing { length + (head.len() as u64).max(12) } else { length };
        let (kind, per_word) = form(head.is_wide() || tail.is_wide());
        let words = rounded(u64::from(CHARACTERS) + wanted.div_ceil(per_word));
        let capacity = ((words - u64::from(CHARACTERS)) * per_word).min(MAX_LENGTH);
        Ok(Text::empty_in(self.allocate(words, kind)?, capacity as u32).extended(head).extended(tail).buffer)
    }

    /// The characters from `start` up to `end`, with both clamped to the string.
    #[inline(always)]
    pub fn slice(&mut self, text: Text, start: i64, end: i64) -> Result<Text> {
        let [start, end] = [start, end].map(|position| position.clamp(0, text.length.into()) as u32);
        if start >= end {
            return Ok(Text::default());
        }
        let part = Text { start: text.start + start, length: end - start, ..text };
        if part.capacity() > PINNABLE_CAPACITY && part.length < part.capacity() / 16 {
            return self.append(Text::default(), part.chars());
        }
        Ok(part)
    }
}
