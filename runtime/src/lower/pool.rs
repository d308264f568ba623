//! What lowering makes of each of a program's literals.

use crate::bytecode::{Operand, Operation};
use crate::scalar::put_payload;
use crate::verify::Node;
use crate::wire::Wire;
use rustc_hash::FxHashMap;

pub(crate) enum Literal {
    Words(Vec<u32>),
    /// One that only a VM can make, by its index. Making it may run a handler.
    Made {
        index: u32,
        runs_handler: bool,
    },
}

/// Equal for literals that are written alike.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct LiteralKey(Vec<u8>);

impl LiteralKey {
    pub fn of(literal: &Node) -> LiteralKey {
        let mut key = LiteralKey(Vec::new());
        key.add(literal);
        key
    }

    fn add(&mut self, node: &Node) {
        let bytes = &mut self.0;
        match &node.operation {
            Operation::Constant { kind, payload } => {
                bytes.push(0);
                (*kind as u32).put(bytes);
                put_payload(payload, bytes);
            }
            Operation::Composed { kind, count } => {
                bytes.push(1);
                (*kind as u32).put(bytes);
                count.put(bytes);
            }
            Operation::Op(op) => {
                bytes.extend([2, op.byte()]);
                op.for_each_operand(|operand| match operand {
                    Operand::Byte(byte) => bytes.push(byte),
                    Operand::Reference(reference) => reference.put(bytes),
                    _ => unreachable!("the verifier allows no component with such an operand"),
                });
            }
        }
        for input in &node.inputs {
            self.add(input);
        }
    }
}

/// Loading puts every literal here, but those inside another.
#[derive(Default)]
pub(crate) struct Pool(pub FxHashMap<LiteralKey, Literal>);

impl Pool {
    /// `None` for a node that is no literal.
    pub fn literal(&self, node: &Node) -> Option<&Literal> {
        node.op().is_none().then(|| self.0.get(&LiteralKey::of(node)))?
    }

    pub fn runs_handler(&self, node: &Node) -> bool {
        matches!(self.literal(node), Some(Literal::Made { runs_handler: true, .. }))
    }
}
