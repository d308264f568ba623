//! A checked body: trees of opcodes with every name resolved and every conversion written out.

use crate::source::Span;
use crate::syntax::Constant;
use std::borrow::Cow;
use std::ops::Range;
use usc_format::bytecode::{Op, Target};
use usc_format::package::{FunctionId, Local, StateId, StructId};

/// What a body belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Function(FunctionId),
    StateCode(StateId),
    ClassDefaults,
    StructDefaults(StructId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(u32);

#[derive(Clone, Debug)]
pub enum Operation<'a> {
    Op(Op),
    Constant(Cow<'a, Constant>),
}

#[derive(Debug)]
pub struct Node<'a> {
    pub operation: Operation<'a>,
    /// Of the token that a run-time warning should point at.
    pub span: Span,
    pub height: u32,
    inputs: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Run(NodeId),
    Place(Target),
}

/// A name that the code uses, and the offset at which it is spelt so.
pub type Spelling<'a> = (u32, &'a str);

/// A node may be the input of several others, and is then emitted for each.
#[derive(Debug, Default)]
pub struct Routine<'a> {
    nodes: Vec<Node<'a>>,
    inputs: Vec<NodeId>,
    pub steps: Vec<Step>,
    pub labels: u32,
    pub locals: Vec<Local>,
    /// Until the package is put together, a `NameId` other than `None` counts into this list from 1.
    pub names: Vec<Spelling<'a>>,
    pub adapters: Vec<Adapter>,
}

/// A function that the emitter adds: it has the parameters of `signature`, and passes them on to `function`.
#[derive(Clone, Copy, Debug)]
pub struct Adapter {
    /// What the code calls it until the package is put together. These count down from the highest number.
    pub id: FunctionId,
    pub function: FunctionId,
    pub signature: FunctionId,
}

impl<'a> Routine<'a> {
    pub fn add(&mut self, operation: Operation<'a>, inputs: impl IntoIterator<Item = NodeId>, span: Span) -> NodeId {
        let start = self.inputs.len();
        self.inputs.extend(inputs);
        let height = 1 + self.inputs[start..].iter().map(|&input| self[input].height).max().unwrap_or(0);
        self.nodes.push(Node { operation, span, height, inputs: start as u32..self.inputs.len() as u32 });
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn nodes(&self) -> &[Node<'a>] {
        &self.nodes
    }

    pub fn inputs(&self, node: NodeId) -> &[NodeId] {
        let range = &self[node].inputs;
        &self.inputs[range.start as usize..range.end as usize]
    }

    pub fn op(&self, node: NodeId) -> Option<Op> {
        match self[node].operation {
            Operation::Op(op) => Some(op),
            Operation::Constant(_) => None,
        }
    }

    pub fn adapter(&mut self, function: FunctionId, signature: FunctionId) -> FunctionId {
        let id = FunctionId(u32::MAX - self.adapters.len() as u32);
        self.adapters.push(Adapter { id, function, signature });
        id
    }

    pub fn new_label(&mut self) -> Target {
        self.labels += 1;
        Target(self.labels - 1)
    }
}

impl<'a> std::ops::Index<NodeId> for Routine<'a> {
    type Output = Node<'a>;

    fn index(&self, node: NodeId) -> &Node<'a> {
        &self.nodes[node.0 as usize]
    }
}
