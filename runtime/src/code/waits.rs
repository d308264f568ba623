//! Where a function can be suspended, and what its frame holds there. Saves are written and read through this.

use super::{Link, Reg};
use crate::package::{FunctionId, Type};

/// All positions are instruction indexes.
#[derive(Debug, Default)]
pub(crate) struct Waits {
    /// The register of each parameter and local.
    pub variables: Vec<Reg>,
    /// The first statement.
    pub start: u32,
    /// Code that makes the frame's addresses of its own locals, and exits.
    pub rebuild: Option<u32>,
    /// In rising order of `next`.
    pub list: Vec<Wait>,
}

#[derive(Debug)]
pub(crate) struct Wait {
    /// The bytecode offset of the call, or of the statement before which state code was interrupted.
    pub offset: u32,
    pub next: u32,
    /// The latent function as the caller declares it. A native and an interrupted statement have none.
    pub call: Option<(FunctionId, Link)>,
    pub pending: Vec<Pending>,
    /// Code that makes the constants and `out` arguments again from the variables and the pending values, and exits.
    pub rebuild: Option<u32>,
}

/// A value that the statement has worked out and has yet to use, such as `F()` in `F() + Walk(2)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pending {
    pub register: Reg,
    pub ty: Type,
    /// The bytecode offset of its expression.
    pub offset: u32,
}

impl Waits {
    pub fn resuming_at(&self, next: u32) -> Option<&Wait> {
        self.list.binary_search_by_key(&next, |wait| wait.next).ok().map(|index| &self.list[index])
    }
}
