//! An instruction as it lies in finished code.
#![expect(unsafe_code, reason = "an instruction has no room for another field, but it has a byte of padding")]

use super::{Inst, Shared};
use std::ops::Deref;

/// An instruction, and in the byte after its opcode the number of the *chain* that it starts, or zero. The interpreter
/// runs a chain of instructions with one dispatch, and nothing else needs to know of it.
///
/// Every instruction that runs lies in one of these. No operand has that byte, since each first operand is wider.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) union Step {
    instruction: Inst,
    head: [u8; 2],
}

impl Step {
    pub const fn new(instruction: Inst) -> Step {
        let mut step = Step { instruction };
        step.set_chain(0);
        step
    }

    /// It is for the interpreter to say which instructions make a chain.
    pub const fn set_chain(&mut self, chain: u8) {
        // SAFETY: the byte is padding to the instruction.
        unsafe { (&raw mut self.head).cast::<u8>().add(1).write(chain) }
    }

    /// From here, `element` reaches all of the steps.
    #[inline(always)]
    pub fn first_of(steps: &[Step]) -> Shared<Inst> {
        Shared::from_bits(Shared::first_of(steps).bits())
    }

    /// The opcode, plus 256 times the chain.
    ///
    /// # Safety
    ///
    /// The instruction lies in a step that lives.
    #[cfg(usc_threaded)]
    #[inline(always)]
    pub unsafe fn handler_of(instruction: Shared<Inst>) -> usize {
        // SAFETY: the caller's promise, and `new` has set both bytes.
        u16::from_le_bytes(unsafe { Shared::<Step>::from_bits(instruction.bits()).get().head }).into()
    }
}

impl Deref for Step {
    type Target = Inst;

    #[inline(always)]
    fn deref(&self) -> &Inst {
        // SAFETY: each step is made from an instruction.
        unsafe { &self.instruction }
    }
}

impl std::fmt::Debug for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (**self).fmt(f)
    }
}
