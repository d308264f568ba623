//! Hashing and comparing the keys of maps.
//!
//! The hash is keyed with a random seed, so nobody can choose keys that collide. It decides only how long a look-up
//! takes: a map's order, its size and its growth follow from the order of insertion alone.

use super::{Address, Chars, Heap, Text};
use crate::schema::KeyLayout;
use std::hash::{BuildHasher, RandomState};

const TEXT_WORDS: u32 = 4;

/// The state that a hash starts from, the factor for each part of the key, and the factor that ends it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Seed([u64; 3]);

/// Both halves of the product, so that each bit of the result depends on all of the input.
#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

impl Seed {
    pub fn new() -> Seed {
        let random = RandomState::new();
        Seed([0, 1, 2].map(|part: u8| random.hash_one(part) | 1 << 63 | 1))
    }

    #[inline(always)]
    fn mix(&self, state: u64, bits: u64) -> u64 {
        fold(state ^ bits, self.0[1])
    }

    #[inline(always)]
    fn finish(&self, state: u64) -> u32 {
        fold(state, self.0[2]) as u32
    }

    /// For a key of one or two words. Machine code has the same steps.
    #[inline(always)]
    pub fn hash_of_bits(&self, bits: u64) -> u32 {
        self.finish(self.mix(self.0[0], bits))
    }

    /// Up to 16 bytes are read as two pieces that may overlap, so most keys need no loop.
    #[inline(always)]
    fn mix_bytes(&self, mut state: u64, mut bytes: &[u8]) -> u64 {
        let length = bytes.len() as u64;
        while let Some((chunk, rest)) = bytes.split_first_chunk().filter(|_| bytes.len() > 16) {
            state = self.mix(state, u64::from_le_bytes(*chunk));
            bytes = rest;
        }
        let (first, last) = if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
            (u64::from_le_bytes(first), u64::from_le_bytes(last))
        } else if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
            (u32::from_le_bytes(first).into(), u32::from_le_bytes(last).into())
        } else {
            (bytes.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte)), 0)
        };
        fold(state ^ first, self.0[1] ^ last) ^ length
    }

    /// A part of a wide buffer may be all ASCII, and is then equal to a narrow string.
    #[inline(never)]
    fn mix_codes(&self, state: u64, codes: &[u32]) -> u64 {
        if codes.iter().all(|&code| code < 128) {
            return self.mix_bytes(state, &Vec::from_iter(codes.iter().map(|&code| code as u8)));
        }
        codes.iter().fold(state, |state, &code| self.mix(state, code.into()))
    }
}

impl Heap {
    /// # Safety
    ///
    /// `key` holds a valid key of the layout.
    #[inline(always)]
    pub(super) unsafe fn hash_of(&self, layout: &KeyLayout, key: Address) -> u32 {
        let seed = &self.seed;
        let mut state = seed.0[0];
        let mut texts = &layout.texts[..];
        let mut at = 0;
        // SAFETY: the layout says where the strings are, and nothing past its size is read.
        unsafe {
            while at < layout.words {
                let plain_end = texts.first().copied().unwrap_or(layout.words);
                let part = key.add(at);
                (state, at) = match plain_end - at {
                    0 => {
                        texts = &texts[1..];
                        match part.get::<Text>().chars(self) {
                            Chars::Ascii(bytes) => (seed.mix_bytes(state, bytes), at + TEXT_WORDS),
                            Chars::Wide(codes) => (seed.mix_codes(state, codes), at + TEXT_WORDS),
                        }
                    }
                    1 => (seed.mix(state, part.get::<u32>().into()), at + 1),
                    _ => (seed.mix(state, part.get()), at + 2),
                };
            }
        }
        seed.finish(state)
    }

    /// Strings are equal as with `==`, so their case counts.
    ///
    /// # Safety
    ///
    /// Both hold valid keys of the layout.
    #[inline(always)]
    pub(super) unsafe fn is_same_key(&self, layout: &KeyLayout, one: Address, other: Address) -> bool {
        // SAFETY: as in `hash_of`.
        unsafe {
            let are_same_words =
                |from, to| from == to || (from..to).all(|at: u32| one.add(at).get::<u32>() == other.add(at).get());
            let mut done = 0;
            for &at in &layout.texts {
                let (left, right) = (one.add(at).get::<Text>(), other.add(at).get::<Text>());
                let is_same_text =
                    left == right || left.length == right.length && left.chars(self).compare(right.chars(self)).is_eq();
                if !is_same_text || !are_same_words(done, at) {
                    return false;
                }
                done = at + TEXT_WORDS;
            }
            are_same_words(done, layout.words)
        }
    }
}
