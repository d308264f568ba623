//! Writes strings. Many can be parts of one buffer, and would then make a save far larger than the heap.

use super::declarations::Numbered;
use crate::heap::{BufferId, Chars, TextId, TextRef};
use crate::save::{SHARED_TEXT_LENGTH, text_tag};
use crate::wire::{Wire, put_bytes};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// The first this many characters of long strings are written in place, so a small save does not depend on which
/// strings happen to share a buffer.
const IN_PLACE: u64 = 64 << 10;

#[derive(Default)]
pub(super) struct TextWriter<'h> {
    long: Numbered<TextId>,
    written_in_place: u64,
    /// For each, where the first of its parts starts, and all of it that the parts cover.
    buffers: IndexMap<BufferId, (u32, TextRef<'h>), FxBuildHasher>,
}

impl<'h> TextWriter<'h> {
    pub fn text(&mut self, text: TextRef<'h>, out: &mut Vec<u8>) {
        if text.len() < SHARED_TEXT_LENGTH {
            return characters(text, out);
        }
        if let (earlier, false) = self.long.insert_full(text.id()) {
            out.push(text_tag::AGAIN);
            return (earlier as u32).put(out);
        }
        self.written_in_place += u64::from(text.len());
        if self.written_in_place <= IN_PLACE {
            return characters(text, out);
        }
        let entry = self.buffers.entry(text.buffer());
        let number = entry.index() as u32;
        let (anchor, covered) = entry.or_insert((text.start(), text));
        *covered = covered.hull(text);
        out.push(text_tag::PART);
        for value in [number, text.start().wrapping_sub(*anchor), text.len()] {
            value.put(out);
        }
    }

    /// The table of buffers: for each, the position of its anchor and its characters.
    pub fn buffers(&self) -> Vec<u8> {
        let mut out = Vec::new();
        for &(anchor, covered) in self.buffers.values() {
            (anchor - covered.start()).put(&mut out);
            characters(covered, &mut out);
        }
        out
    }
}

fn characters(text: TextRef, out: &mut Vec<u8>) {
    match text.chars() {
        Chars::Ascii(bytes) => {
            out.push(text_tag::ASCII);
            put_bytes(bytes, out);
        }
        Chars::Wide(codes) => {
            out.push(text_tag::WIDE);
            text.len().put(out);
            for code in codes {
                code.put(out);
            }
        }
    }
}
