//! The header that every frame starts with, as registers.

use super::Reg;

/// The caller's next instruction.
pub(crate) const RETURN_ADDRESS: Reg = 0;
/// The [`Entry`](super::Entry) of the function that runs in the frame.
pub(crate) const ENTRY: Reg = 2;
/// The [`Link`] to the caller's frame.
pub(crate) const LINK: Reg = 4;
/// One bit for each argument that was left out. Callers set it only if the callee may read it.
pub(crate) const OMITTED: Reg = 5;
/// The running object.
pub(crate) const THIS: Reg = 6;

/// What a return needs to know, as registers of the caller.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(crate) struct Link {
    pub result: Reg,
    /// Where the callee's frame starts.
    pub window: Reg,
}
