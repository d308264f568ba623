//! UE2's `#include Path`, which pastes a file and is all the preprocessing that the dialect has.

use super::includes::Includes;
use super::mapped::{Mapped, Origin};
use crate::diagnostic::{Code, Problem};
use crate::limits::{MAX_EXPANSION_BYTES, MAX_MACRO_DEPTH, MAX_MACRO_PROBLEMS};
use crate::source::{FileSpan, Source, Span, scan};
use std::ops::Range;
use std::sync::Arc;

/// What a paste costs beyond its text, so that empty files cannot multiply without end.
const COST_OF_A_PASTE: usize = 64;

/// The compiler never sees the blocks after these words, so an `#include` in them is C++ or a stray line.
const OPAQUE_BLOCKS: [&str; 4] = ["cpptext", "cppstruct", "structcpptext", "defaultproperties"];

pub struct Paster<'a, 'i> {
    pub sources: &'a [Arc<Source>],
    pub includes: &'i Includes<'a>,
    pub spent: usize,
    pub problems: Vec<Problem>,
}

pub fn may_be_in(text: &str) -> bool {
    memchr::memchr_iter(b'#', text.as_bytes()).any(|at| directive(&text.as_bytes()[at..]).is_some())
}

impl Paster<'_, '_> {
    /// Appends the file with all that it includes. The error is a limit that is passed.
    pub fn paste(&mut self, file: usize, depth: usize, out: &mut Mapped) -> Result<(), Box<Problem>> {
        let text = &*self.sources[file].text;
        let from = |offset: usize| Origin::Typed { file, offset: offset as u32 };
        let mut copied = 0;
        while let Some((line, path)) = next_directive(text.as_bytes(), copied) {
            out.push(&text[copied..line.start], from(copied));
            copied = line.end;
            let place = FileSpan { file, span: Span::new(line) };
            let path = text[path].trim_matches(['"', ';']);
            match self.includes.find(path, &self.sources[file]) {
                Ok(included) => {
                    self.spent += self.sources[included].text.len() + COST_OF_A_PASTE;
                    self.check_limits(depth, place)?;
                    self.paste(included, depth + 1, out)?;
                    out.push("\n", Origin::Macro { call: place, definition: None });
                }
                Err(places) => {
                    self.problems.push(Includes::not_found(path, &places, place));
                    self.check_limits(depth, place)?;
                }
            }
        }
        out.push(&text[copied..], from(copied));
        Ok(())
    }

    fn check_limits(&self, depth: usize, place: FileSpan) -> Result<(), Box<Problem>> {
        let passed = |message: String| Problem::new(Code::LimitExceeded, place, message);
        Err(Box::new(if depth == MAX_MACRO_DEPTH {
            passed(format!("includes nest more than {MAX_MACRO_DEPTH} deep")).help("does one of them include itself?")
        } else if self.spent > MAX_EXPANSION_BYTES {
            passed(format!("the includes of this file make over {} MiB of text", MAX_EXPANSION_BYTES >> 20))
        } else if self.problems.len() > MAX_MACRO_PROBLEMS {
            passed(format!("over {MAX_MACRO_PROBLEMS} includes of this file are missing"))
        } else {
            return Ok(());
        }))
    }
}

/// The first `#include` from the offset `at` on, without any comment after it, and its path.
fn next_directive(text: &[u8], mut at: usize) -> Option<(Range<usize>, Range<usize>)> {
    loop {
        let rest = &text[at..];
        at += match rest.first()? {
            b'#' if let Some(path) = directive(rest) => {
                return Some((at..at + path.end, at + path.start..at + path.end));
            }
            b'"' => scan::string(rest).unwrap_or(1),
            b'/' => scan::comment(rest).unwrap_or(1),
            _ => scan::word(rest).map_or(1, |word| word + opaque_block(&rest[..word], &rest[word..]).unwrap_or(0)),
        };
    }
}

/// The length of the block that follows a word, if that is one of [`OPAQUE_BLOCKS`].
fn opaque_block(word: &[u8], after: &[u8]) -> Option<usize> {
    OPAQUE_BLOCKS.iter().find(|known| word.eq_ignore_ascii_case(known.as_bytes()))?;
    let mut gap = 0;
    while *after.get(gap)? != b'{' {
        gap += if after[gap] <= b' ' { 1 } else { scan::comment(&after[gap..])? };
    }
    Some(scan::group(&after[gap..], *b"{}").map_or(after.len(), |length| gap + length))
}

/// Where the path is in the `#include` that starts `text`.
fn directive(text: &[u8]) -> Option<Range<usize>> {
    let word = 1 + scan::blanks(&text[1..]);
    let after = word + scan::word(&text[word..])?;
    if !text[word..after].eq_ignore_ascii_case(b"include") {
        return None;
    }
    let start = after + scan::blanks(&text[after..]);
    let is_end = |&at: &usize| matches!(text[at..], [b'\n', ..] | [b'/', b'/' | b'*', ..]);
    let end = (start..text.len()).find(is_end).unwrap_or(text.len());
    Some(start..start + text[start..end].trim_ascii_end().len())
}
