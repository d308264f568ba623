//! The stable bytecode: its opcodes, and how they are written and read.
//!
//! This module is shared with `usc-compiler` and is not a stable interface. The encoding is.

mod assembler;
mod decoder;
mod opcodes;
mod operand;

pub use assembler::Assembler;
pub use decoder::{Instruction, Operation, decode};
pub(crate) use decoder::{decode_tree, tree_length};
pub use opcodes::{MAX_NESTING, Op};
pub use operand::{Count, Operand, Target, Variable};
