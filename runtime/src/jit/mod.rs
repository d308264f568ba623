//! The JIT: from a function's instructions to machine code, through Cranelift.
//!
//! Machine code works on the interpreter's own frames, and keeps copies of their registers in the processor's. Wherever
//! it can stop, the frame is up to date. So it has no code for faults or errors: it *exits*, as do the compiled callers
//! beneath it, and the interpreter goes on at that very instruction. Natives, strings and the like are *stepped*: a
//! helper runs that one instruction, and machine code goes on. Code that can wait exits at each latent call.
#![deny(clippy::wildcard_enum_match_arm)]

mod arithmetic;
mod body;
mod branches;
mod calls;
mod early_returns;
mod flow;
mod frames;
mod loops;
mod machine_code;
mod maps;
mod memory;
mod objects;
mod registers;
mod translator;
mod wide;

pub(crate) use machine_code::{Compiler, MachineCode, Refusal};

use crate::code::{Code, Entry, Image, Inst};
use crate::package::Type;
use crate::schema::{POINTER_WORDS, Schema, Traits};

/// What machine code gives in place of a result when it exits. No result and no pointer has these bits.
pub(crate) const EXITED: u64 = u64::MAX;

/// Machine code counts calls down from a budget, which also promises this much of the script stack for each.
pub(crate) const WORDS_FOR_A_CALL: u32 = 256;

/// How many calls deep script functions are inlined in machine code.
pub(crate) const MAX_INLINED_DEPTH: u32 = 4;

/// Exits at one instruction after which it is stepped instead.
pub(crate) const TOLERATED_EXITS: u8 = 4;

/// How machine code reaches the VM that runs it. The fields are offsets in bytes, and the helpers are addresses.
#[derive(Clone, Copy)]
pub(crate) struct Linkage {
    pub heap: usize,
    pub fuel: usize,
    pub jumps_left: usize,
    pub stack_limit: usize,
    pub host_stack_limit: usize,
    pub exit_next: usize,
    pub exit_frame: usize,
    pub exit_budget: usize,
    pub sample_flag: usize,
    pub pause_below: usize,
    pub is_interrupted: usize,
    /// Gives the helper for an instruction. That takes the VM, the frame, the budget and the next instruction.
    pub step: fn(&Inst) -> u64,
}

/// What is the same for all machine code of an image.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub schema: &'a Schema,
    pub image: &'a Image,
    pub linkage: &'a Linkage,
}

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub setting: Setting<'a>,
    pub entry: &'a Entry,
    pub code: &'a Code,
    /// A gate. Loops jump back to it, so starting after it would cost each pass a second jump.
    pub start: usize,
    /// Gives a callee's code, unless it cannot be lowered.
    pub lower: &'a dyn Fn(&'a Entry) -> Option<&'a Code>,
    /// Whether to compile all that can be, and to inline callees that have not run yet. Otherwise the code has run often,
    /// so those are rare.
    pub is_eager: bool,
}

/// Any other result is left in the callee's frame, after the header.
pub(crate) fn is_returned_directly(schema: &Schema, ty: Type) -> bool {
    let words = schema.layouts.words(ty);
    words == 1 || words == POINTER_WORDS && schema.layouts.has(ty, Traits::POINTERS)
}
