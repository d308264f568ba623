//! Reads the code of one function.

use super::Op;
use crate::package::{Body, KindUse};
use crate::scalar::Scalar;
use crate::wire::{FormatError, Wire};

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub offset: u32,
    pub operation: Operation,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Op(Op),
    /// A literal. `kind` indexes the package's constant kinds.
    Constant {
        kind: usize,
        payload: Vec<Scalar>,
    },
}

impl Operation {
    pub fn inputs(&self) -> usize {
        match self {
            Operation::Op(op) => op.inputs(),
            Operation::Constant { .. } => 0,
        }
    }
}

/// The instructions of a body, in the order of their bytes.
pub fn decode(body: &Body, kinds: &[KindUse]) -> Result<Vec<Instruction>, FormatError> {
    let mut input = body.code.as_slice();
    let mut instructions = Vec::new();
    while !input.is_empty() {
        let offset = (body.code.len() - input.len()) as u32;
        let operation = read_operation(&mut input, body, kinds)
            .map_err(|cause| FormatError::new(format!("at offset {offset}: {cause}")))?;
        instructions.push(Instruction { offset, operation });
    }
    Ok(instructions)
}

fn read_operation(input: &mut &[u8], body: &Body, kinds: &[KindUse]) -> Result<Operation, FormatError> {
    let byte = u8::get(input)?;
    if let Some(op) = Op::read(byte, input, &body.references)? {
        return Ok(Operation::Op(op));
    }
    let kind = kinds.iter().position(|kind| kind.opcode == byte);
    let kind = kind.ok_or_else(|| FormatError::new(format!("0x{byte:02X} is not a known opcode")))?;
    let payload = kinds[kind].layout.iter().map(|part| Scalar::deserialize(part.ty(), input));
    Ok(Operation::Constant { kind, payload: payload.collect::<Result<_, _>>()? })
}
