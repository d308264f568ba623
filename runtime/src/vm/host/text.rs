//! Strings as the VM holds them, for the standard library. A `&str` would cost a pass over all of a string.

use super::{Context, ScriptValue, Slot};
use crate::error::Result;
use crate::heap::{StoredText, check_length};
use crate::shape::Pattern;
use std::ops::Range;

pub use crate::heap::Chars;

/// A script's string. It is good until its native runs a script or makes an object.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text(StoredText);

impl ScriptValue for Text {
    const PATTERN: Pattern = Pattern::String;

    #[inline]
    fn read(slot: Slot) -> Text {
        Text(slot.value().text().store())
    }

    #[inline]
    fn write(&self, slot: Slot) -> Result<()> {
        let variable = slot.value_mut();
        variable.set_text(self.0.get(variable.heap()));
        Ok(())
    }
}

impl Text {
    /// In characters.
    #[inline]
    pub fn length(self) -> usize {
        self.0.len() as usize
    }

    /// Its characters.
    #[inline]
    pub fn chars<'c>(self, context: &'c Context) -> Chars<'c> {
        self.0.get(context.machine.heap()).chars()
    }

    /// Both ends are clamped to the string. It mostly copies nothing.
    #[inline]
    pub fn part(self, context: &Context, range: Range<usize>) -> Result<Text> {
        let [start, end] = [range.start, range.end].map(|position| position.min(self.length()) as i64);
        Ok(Text(self.0.get(context.machine.heap()).part(start..end)?.store()))
    }

    /// A copy of the characters.
    pub fn new(context: &Context, chars: Chars) -> Result<Text> {
        Ok(Text(context.machine.heap().new_text(chars)?.store()))
    }

    /// Fails if the VM cannot have a string of this many characters. Call it before building one.
    pub fn check_length(context: &Context, length: u64, is_wide: bool) -> Result<()> {
        context.machine.heap().budget().check_size(length.saturating_mul(if is_wide { 4 } else { 1 }))?;
        check_length(length)
    }
}
