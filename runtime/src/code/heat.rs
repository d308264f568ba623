//! What a function's code remembers of how it has run, to decide what becomes machine code. All VMs count together.
#![cfg_attr(not(feature = "jit"), expect(dead_code, reason = "only the JIT reads these"))]

use super::Reg;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, Ordering::Relaxed};

#[derive(Debug)]
pub(crate) struct Heat {
    /// The first is at the function's start.
    pub gates: Vec<Gate>,
    /// For each instruction, how often machine code has left it to the interpreter.
    pub exits: Vec<AtomicU8>,
    /// How often it has been compiled, from any gate.
    pub compilations: AtomicU8,
    /// The registers that point to a local for as long as the frame lives, and those locals.
    pub addresses: Vec<(Reg, Reg)>,
}

/// A place where the interpreter can hand its frame to machine code: the start of a function or of a loop, a label of
/// state code, or the end of a wait.
#[derive(Debug, Default)]
pub(crate) struct Gate {
    /// Zero until there is some.
    pub machine_code: AtomicU64,
    pub passes: AtomicU32,
}

impl Gate {
    /// In place of its count, while its machine code is being made or once it is to have none.
    pub const NEVER: u32 = u32::MAX;
    /// More passes than any gate needs.
    pub const HOT: u32 = u32::MAX - 1;

    #[inline(always)]
    pub fn is_shut(&self) -> bool {
        self.passes.load(Relaxed) == Gate::NEVER
    }
}
