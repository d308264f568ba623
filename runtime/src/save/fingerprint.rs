//! Summaries of bytecode that do not depend on how a build numbered things. They are part of the save format.

use crate::bytecode::{Instruction, Op, Operand, Operation};
use crate::error::FormatError;
use crate::package::{Function, PackageTables, Reference};
use crate::scalar::{Scalar, put_payload};
use crate::wire::{Wire, get_fixed, put_fixed};

/// Enough hashes to tell a reworded line from another one.
const SKETCH_SIZE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(pub u32);

impl Wire for Fingerprint {
    fn put(&self, out: &mut Vec<u8>) {
        put_fixed(self.0, out);
    }

    fn get(input: &mut &[u8]) -> Result<Self, FormatError> {
        get_fixed(input).map(Fingerprint)
    }
}

impl Fingerprint {
    pub fn of_bytes(bytes: &[u8]) -> Fingerprint {
        Fingerprint(crc32fast::hash(bytes))
    }

    /// It ignores where jumps lead, whether a call is virtual, and arguments that are left out.
    pub fn of_tree(package: &PackageTables, function: &Function, tree: &[Instruction]) -> Fingerprint {
        let mut bytes = Vec::with_capacity(16 * tree.len());
        for Instruction { operation, .. } in tree {
            match *operation {
                Operation::Constant { kind, ref payload } => {
                    put_name(&package.kinds[kind].keyword, &mut bytes);
                    put_payload(payload, &mut bytes);
                }
                Operation::Composed { kind, count } => {
                    put_name(&package.kinds[kind].keyword, &mut bytes);
                    bytes.extend(count.to_le_bytes());
                }
                Operation::Op(op) => put_op(package, function, op, &mut bytes),
            }
        }
        Fingerprint::of_bytes(&bytes)
    }
}

fn put_name(name: &str, bytes: &mut Vec<u8>) {
    bytes.extend(name.bytes().map(|byte| byte.to_ascii_lowercase()).chain([0]));
}

fn put_op(package: &PackageTables, function: &Function, op: Op, bytes: &mut Vec<u8>) {
    let op = match op {
        Op::Omitted => return,
        Op::CallVirtual(callee, count) => Op::Call(callee, count),
        Op::CallVirtualOn(callee, count) => Op::CallOn(callee, count),
        Op::EnumValue(id, value) if let Some(name) = package.enum_value_name(id, value) => {
            return put_name(&package[name], bytes);
        }
        _ => op,
    };
    bytes.push(op.byte());
    op.for_each_operand(|operand| {
        let name = match operand {
            Operand::Count(_) | Operand::Items(_) | Operand::Target(_) => return,
            Operand::Byte(byte) => return bytes.push(byte),
            Operand::Variable(variable) => function.variable(variable.0 as usize).map(|it| it.0).unwrap_or_default(),
            Operand::Reference(Reference::Type(ty)) => return put_name(&package.type_name(ty), bytes),
            Operand::Reference(Reference::Name(name)) => name,
            Operand::Reference(Reference::Class(id)) => package[id].name,
            Operand::Reference(Reference::Enum(id)) => package[id].name,
            Operand::Reference(Reference::Field(id)) => package[id].name,
            Operand::Reference(Reference::Function(id)) => package[id].name,
        };
        put_name(&package[name], bytes);
    });
}

/// The least hashes of every three neighbouring characters in a statement's strings, in rising order.
pub(super) fn sketch(tree: &[Instruction]) -> Vec<Fingerprint> {
    let payloads = tree.iter().filter_map(|instruction| match &instruction.operation {
        Operation::Constant { payload, .. } => Some(payload),
        Operation::Op(_) | Operation::Composed { .. } => None,
    });
    let mut hashes = Vec::new();
    for scalar in payloads.flatten() {
        if let Scalar::String(text) = scalar {
            let codes = Vec::from_iter(text.chars().map(|character| u32::from(character).to_le_bytes()));
            hashes.extend(codes.windows(3).map(|three| Fingerprint::of_bytes(three.as_flattened())));
        }
    }
    hashes.sort_unstable();
    hashes.dedup();
    hashes.truncate(SKETCH_SIZE);
    hashes
}

/// Roughly what percentage of two statements' wording they share.
pub(super) fn likeness(one: &[Fingerprint], other: &[Fingerprint]) -> i32 {
    let mut union = [one, other].concat();
    union.sort_unstable();
    union.dedup();
    union.truncate(SKETCH_SIZE);
    let shared = union.iter().filter(|hash| one.contains(hash) && other.contains(hash)).count();
    (100 * shared / union.len().max(1)) as i32
}
