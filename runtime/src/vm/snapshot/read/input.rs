//! The bytes of a save, and the errors that reading it can end in.

use crate::error::{LoadError, ScriptError, format_error, load_error};
use crate::wire::{Wire, get_bytes, get_fixed};

pub(super) type Outcome<T> = Result<T, LoadError>;

pub(super) fn damaged(cause: &str) -> LoadError {
    format_error(cause).into()
}

/// The VM ran into a limit, or defaults failed.
pub(in crate::vm::snapshot) fn failed(error: ScriptError) -> LoadError {
    load_error(error.message())
}

/// The item of a table that the save refers to.
pub(super) fn listed<T>(table: &[T], index: u32) -> Outcome<&T> {
    table.get(index as usize).ok_or_else(|| damaged("it refers to something that it does not have"))
}

/// The index of the object with this number. Zero is `None`.
pub(super) fn object_index(number: u32) -> Option<u32> {
    number.checked_sub(1)
}

/// All that follows the tables, and what is left of that.
pub(super) struct Input<'a> {
    body: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Input<'a> {
    pub fn new(body: &'a [u8]) -> Input<'a> {
        Input { body, rest: body }
    }

    #[inline]
    pub fn get<T: Wire>(&mut self) -> Outcome<T> {
        Ok(T::get(&mut self.rest)?)
    }

    #[inline]
    pub fn word(&mut self) -> Outcome<u32> {
        Ok(get_fixed(&mut self.rest)?)
    }

    pub fn bytes(&mut self) -> Outcome<&'a [u8]> {
        Ok(get_bytes(&mut self.rest)?)
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    pub fn position(&self) -> usize {
        self.body.len() - self.rest.len()
    }

    /// The position is one that it has been at.
    pub fn go_to(&mut self, position: usize) {
        self.rest = &self.body[position..];
    }
}
