//! Where a text's lines start.

use std::ops::Range;

/// The lines of a text, counted from 0. As in an editor, each ends with a line feed, a carriage return or both.
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
    length: u32,
}

impl LineIndex {
    /// Finds the lines.
    pub fn new(text: &str) -> LineIndex {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"));
        let starts = std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect();
        LineIndex { starts, length: text.len() as u32 }
    }

    /// The line that has the byte at this offset. Past the text's end, that is the last.
    pub fn line_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset) - 1
    }

    /// The bytes of a line, with its end. A line past the last is empty, and at the text's end.
    pub fn bytes_of(&self, line: usize) -> Range<usize> {
        let start_of = |line: usize| self.starts.get(line).copied().unwrap_or(self.length) as usize;
        start_of(line)..start_of(line.saturating_add(1))
    }
}
