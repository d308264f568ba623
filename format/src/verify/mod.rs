//! The verifier: it turns a function's bytes into typed trees, or refuses them.
//!
//! After this, every input has the type that its opcode needs, every jump lands on a statement, and only state code
//! and latent functions can suspend. Locals start at zero, so no flow analysis is needed.

mod conversion;
mod typing;

pub use conversion::{Conversion, Triple};

use crate::bytecode::{Instruction, MAX_NESTING, Op, Operation, instructions};
use crate::error::{FormatError, LoadError, invalid_package};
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
    verify_statements(schema, id).collect()
}

/// As [`verify_function`], one at a time. The jumps are checked last, so no code may run before all are taken.
pub fn verify_statements(schema: &Schema, id: FunctionId) -> impl Iterator<Item = Result<Node, LoadError>> {
    let refusal = move |problem| invalid_package(format!("in {}, {problem}", schema.package.function_path(id)));
    statements(schema, &schema.package[id], &schema.package.kinds).map(move |statement| statement.map_err(refusal))
}

/// As [`verify_function`], for one that need not be in the package. Its literals are of these kinds.
pub fn verify_loose(schema: &Schema, function: &Function, kinds: &[KindUse]) -> Result<Vec<Node>, String> {
    statements(schema, function, kinds).collect()
}

/// Nothing of use follows an error.
fn statements<'a>(
    schema: &'a Schema,
    function: &'a Function,
    kinds: &'a [KindUse],
) -> impl Iterator<Item = Result<Node, String>> {
    let typing = Typing::new(schema, function, kinds);
    let mut instructions = instructions(&function.body, kinds);
    let (mut open, mut starts, mut jumps) = (Vec::new(), Vec::new(), Vec::new());
    let misplaced = |offset| format!("at offset {offset}: this is no statement, or it jumps to none");
    std::iter::from_fn(move || match next_tree(&mut instructions, &typing, &mut open).transpose() {
        Some(Ok(statement)) if statement.is_omitted() => Some(Err(misplaced(statement.offset))),
        Some(Ok(statement)) => {
            starts.push(statement.offset);
            jumps.extend(jump_target(&statement).map(|target| (statement.offset, target)));
            Some(Ok(statement))
        }
        Some(error) => Some(error),
        None => {
            let lands = |target| target as usize == function.body.code.len() || starts.binary_search(&target).is_ok();
            jumps.drain(..).find(|&(_, target)| !lands(target)).map(|(offset, _)| Err(misplaced(offset)))
        }
    })
}

/// `open` holds the opcodes that still wait for inputs. A list takes the place of recursion on untrusted input.
fn next_tree(
    instructions: &mut impl Iterator<Item = Result<Instruction, FormatError>>,
    typing: &Typing,
    open: &mut Vec<(Node, usize)>,
) -> Result<Option<Node>, String> {
    for instruction in instructions {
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
                None => return Ok(Some(node)),
            }
        }
    }
    if open.is_empty() { Ok(None) } else { Err("the code ends inside a statement".to_owned()) }
}

/// The offset that a statement may jump to.
pub fn jump_target(statement: &Node) -> Option<u32> {
    Some(statement.op()?.target()?.0)
}
