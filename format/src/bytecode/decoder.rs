//! Reads the code of one function.

use super::Op;
use super::opcodes::COMPOSED;
use crate::error::{FormatError, format_error};
use crate::package::{Body, KindUse};
use crate::scalar::Scalar;
use crate::wire::Wire;

/// One opcode, at its place in a body.
#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    /// In bytes from the start of the code.
    pub offset: u32,
    /// What the bytes there say.
    pub operation: Operation,
}

/// An opcode of either table, with its operands.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    /// Anything but a literal.
    Op(Op),
    /// A literal.
    Constant {
        /// An index into the package's constant kinds.
        kind: usize,
        /// Its parts, in the order of the kind's layout.
        payload: Vec<Scalar>,
    },
    /// A literal whose components are its inputs, since not all of them are scalars.
    Composed {
        /// An index into the package's constant kinds.
        kind: usize,
        /// How many inputs it has.
        count: u32,
    },
}

impl Operation {
    /// How many trees follow it.
    pub fn inputs(&self) -> usize {
        match self {
            Operation::Op(op) => op.inputs(),
            Operation::Constant { .. } => 0,
            Operation::Composed { count, .. } => *count as usize,
        }
    }
}

/// The instructions of a body, in the order of their bytes.
pub fn decode(body: &Body, kinds: &[KindUse]) -> Result<Vec<Instruction>, FormatError> {
    instructions(body, kinds).collect()
}

/// As [`decode`], one at a time. Nothing of use follows an error.
pub fn instructions(body: &Body, kinds: &[KindUse]) -> impl Iterator<Item = Result<Instruction, FormatError>> {
    let mut input = body.code.as_slice();
    std::iter::from_fn(move || {
        let offset = (body.code.len() - input.len()) as u32;
        let operation = (!input.is_empty()).then(|| read_operation(&mut input, body, kinds))?;
        let operation = operation.map_err(|cause| format_error(format!("at offset {offset}: {cause}")));
        Some(operation.map(|operation| Instruction { offset, operation }))
    })
}

/// The instructions of the one tree that starts at this offset.
pub fn decode_tree(body: &Body, kinds: &[KindUse], offset: u32) -> Result<Vec<Instruction>, FormatError> {
    let mut input = &body.code[offset as usize..];
    let mut tree = Vec::new();
    let mut wanted = 1;
    while wanted > 0 {
        let offset = (body.code.len() - input.len()) as u32;
        let operation = read_operation(&mut input, body, kinds)?;
        wanted = wanted - 1 + operation.inputs();
        tree.push(Instruction { offset, operation });
    }
    Ok(tree)
}

/// How many of these instructions make up the first tree.
pub fn tree_length(instructions: &[Instruction]) -> usize {
    let mut wanted = 1;
    let last = instructions.iter().position(|instruction| {
        wanted = wanted - 1 + instruction.operation.inputs();
        wanted == 0
    });
    last.map_or(instructions.len(), |last| last + 1)
}

fn read_operation(input: &mut &[u8], body: &Body, kinds: &[KindUse]) -> Result<Operation, FormatError> {
    let byte = u8::get(input)?;
    if let Some(op) = Op::read(byte, input, &body.references)? {
        return Ok(Operation::Op(op));
    }
    let opcode = if byte == COMPOSED { u8::get(input)? } else { byte };
    let kind = kinds.iter().position(|kind| kind.opcode == opcode);
    let kind = kind.ok_or_else(|| format_error(format!("0x{opcode:02X} is not a known opcode")))?;
    if byte == COMPOSED {
        // Room is made for the inputs, and each has at least one byte.
        let count = Some(u32::get(input)?).filter(|&count| count as usize <= input.len());
        let count = count.ok_or_else(|| format_error("a literal has more components than the code has bytes"))?;
        return Ok(Operation::Composed { kind, count });
    }
    // Most have one part, and `collect` would make room for four.
    let mut payload = Vec::with_capacity(kinds[kind].layout.len());
    for part in &kinds[kind].layout {
        payload.push(Scalar::deserialize(part.ty(), input)?);
    }
    Ok(Operation::Constant { kind, payload })
}
