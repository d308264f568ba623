//! Reads strings, which can repeat an earlier one, or be a part of a buffer in the save's table.

use super::input::{Input, Outcome, damaged, failed, listed};
use crate::heap::{Chars, Heap, TextRef};
use crate::save::{SHARED_TEXT_LENGTH, text_tag};

pub(super) struct TextReader<'h> {
    heap: &'h Heap,
    /// Each with the position of its anchor.
    buffers: Vec<(u32, TextRef<'h>)>,
    long: Vec<TextRef<'h>>,
    /// Where the last of those ends in the input.
    long_end: usize,
}

impl<'h> TextReader<'h> {
    pub fn new(heap: &'h Heap, mut table: Input) -> Outcome<TextReader<'h>> {
        let mut buffers = Vec::new();
        while table.bytes_left() > 0 {
            buffers.push((table.get()?, characters(heap, table.get()?, &mut table)?));
        }
        Ok(TextReader { heap, buffers, long: Vec::new(), long_end: 0 })
    }

    pub fn text(&mut self, input: &mut Input) -> Outcome<TextRef<'h>> {
        let position = input.position();
        let text = match input.get()? {
            text_tag::AGAIN => return listed(&self.long, input.get()?).copied(),
            text_tag::PART => {
                let &(anchor, buffer) = listed(&self.buffers, input.get()?)?;
                let part = buffer.shared_part(anchor.wrapping_add(input.get()?), input.get()?);
                part.ok_or_else(|| damaged("a string lies outside its buffer"))?
            }
            tag => characters(self.heap, tag, input)?,
        };
        // A string in an array that is read once more already has its number.
        if text.len() >= SHARED_TEXT_LENGTH && position >= self.long_end {
            self.long.push(text);
            self.long_end = input.position();
        }
        Ok(text)
    }
}

fn characters<'h>(heap: &'h Heap, tag: u8, input: &mut Input) -> Outcome<TextRef<'h>> {
    let codes: Vec<u32>;
    let chars = match tag {
        text_tag::ASCII
            if let bytes = input.bytes()?
                && bytes.is_ascii() =>
        {
            Chars::Ascii(bytes)
        }
        text_tag::WIDE => {
            codes = input.get()?;
            Chars::Wide(&codes)
        }
        _ => return Err(damaged("a string has an unknown form")),
    };
    heap.new_text(chars).map_err(failed)
}
