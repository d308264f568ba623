//! The stable bytecode: its opcodes, and how they are written and read.

mod assembler;
mod decoder;
mod opcodes;
mod operand;

pub use assembler::Assembler;
pub use decoder::{Instruction, Operation, decode};
pub use decoder::{decode_tree, instructions, tree_length};
pub use opcodes::{MAX_NESTING, Op};
pub use operand::{Count, Items, Operand, Target, Variable};
