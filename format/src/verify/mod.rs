//! The verifier: it turns a function's bytes into typed trees, or refuses them.
//!
//! After this, every input has the type that its opcode needs, every jump lands on a statement, and only state code
//! and latent functions can suspend. Locals start at zero, so no flow analysis is needed.

mod conversion;
mod typing;

pub use conversion::{Conversion, Triple};

use crate::bytecode::{Instruction, MAX_NESTING, Op, Operation, instructions};
use crate::error::{LoadError, invalid_package};
use crate::package::{Function, FunctionId, KindUse, MAX_PARAMETERS, Type};
use crate::schema::Schema;
use typing::Typing;

/// An opcode with its inputs.
#[derive(Debug)]
pub struct Node {
    /// Where its opcode is in the code.
    pub offset: u32,
    /// The opcode and its operands.
    pub operation: Operation,
    /// In the order in which they are evaluated.
    pub inputs: Vec<Node>,
    /// `None` for a statement, an omitted argument, and a call with no result.
    pub ty: Option<Type>,
    /// Whether evaluating it can change a local of this function.
    pub writes_locals: bool,
}

impl Node {
    /// The opcode, unless this is a literal.
    pub fn op(&self) -> Option<Op> {
        match self.operation {
            Operation::Op(op) => Some(op),
            Operation::Constant { .. } | Operation::Composed { .. } => None,
        }
    }

    /// Whether this is an argument that was left out.
    pub fn is_omitted(&self) -> bool {
        self.op() == Some(Op::Omitted)
    }

    /// The type of an input that the verifier accepted as a value.
    pub fn value_type(&self) -> Type {
        self.ty.expect("the verifier gives every value a type")
    }

    /// Whether the test holds for this node or any below it.
    pub fn any(&self, test: &mut impl FnMut(&Node) -> bool) -> bool {
        test(self) || self.inputs.iter().any(|input| input.any(test))
    }
}

/// The statements of a function.
pub fn verify_function(schema: &Schema, id: FunctionId) -> Result<Vec<Node>, LoadError> {
    verify_loose(schema, &schema.package[id], &schema.package.kinds)
        .map_err(|problem| invalid_package(format!("in {}, {problem}", schema.package.function_path(id))))
}

/// As [`verify_function`], for one that need not be in the package. Its literals are of these kinds.
pub fn verify_loose(schema: &Schema, function: &Function, kinds: &[KindUse]) -> Result<Vec<Node>, String> {
    let body = &function.body;
    let typing = Typing::new(schema, function, kinds);
    let mut statements = Vec::new();
    // The opcodes that still wait for inputs. A list takes the place of recursion on untrusted input.
    let mut open: Vec<(Node, usize)> = Vec::new();
    for instruction in instructions(body, kinds) {
        let Instruction { offset, operation } = instruction.map_err(|error| error.to_string())?;
        if open.len() >= MAX_NESTING {
            return Err(format!("at offset {offset}: opcodes nest more than {MAX_NESTING} deep"));
        }
        let wanted = operation.inputs();
        // The count is not yet to be trusted.
        let inputs = Vec::with_capacity(wanted.min(MAX_PARAMETERS));
        open.push((Node { offset, operation, inputs, ty: None, writes_locals: false }, wanted));
        while let Some((mut node, _)) = open.pop_if(|(node, wanted)| node.inputs.len() == *wanted) {
            typing.annotate(&mut node).map_err(|problem| format!("at offset {}: {problem}", node.offset))?;
            match open.last_mut() {
                Some((parent, _)) => parent.inputs.push(node),
                None => statements.push(node),
            }
        }
    }
    if !open.is_empty() {
        return Err("the code ends inside a statement".to_owned());
    }
    for statement in &statements {
        let lands = |target| {
            target as usize == body.code.len() || statements.binary_search_by_key(&target, |it| it.offset).is_ok()
        };
        if statement.is_omitted() || jump_target(statement).is_some_and(|target| !lands(target)) {
            return Err(format!("at offset {}: this is no statement, or it jumps to none", statement.offset));
        }
    }
    Ok(statements)
}

/// The offset that a statement may jump to.
pub fn jump_target(statement: &Node) -> Option<u32> {
    Some(statement.op()?.target()?.0)
}
