//! The statements of a program's stories.

use std::collections::HashSet;
use std::ops::Range;
use usc_format::Scalar;
use usc_format::bytecode::{Instruction, Op, Operation, decode, tree_length};
use usc_format::package::{Function, FunctionId, FunctionKind, PackageTables};
use usc_stdlib::story::FIRST_SHEET;

/// The package of the class `Story`.
pub const LIBRARY: &str = "Storytelling";

/// The state code of every class that has sheets, one state after another.
pub struct StoryCode<'p> {
    pub package: &'p PackageTables,
    instructions: Vec<Instruction>,
    statements: Vec<(FunctionId, Range<usize>)>,
}

/// An opcode, and all its inputs after it.
#[derive(Clone, Copy)]
pub struct Tree<'c>(pub &'c [Instruction]);

impl<'p> StoryCode<'p> {
    pub fn of(package: &'p PackageTables) -> StoryCode<'p> {
        let tellers = package.functions.iter().filter(|it| package[it.name].eq_ignore_ascii_case(FIRST_SHEET));
        let tellers = HashSet::<_>::from_iter(tellers.map(|function| function.class));
        let is_story =
            |&id: &FunctionId| package[id].kind == FunctionKind::StateCode && tellers.contains(&package[id].class);
        let mut code = StoryCode { package, instructions: Vec::new(), statements: Vec::new() };
        for id in package.function_ids().filter(is_story) {
            let mut start = code.instructions.len();
            code.instructions.extend(instructions_of(package, &package[id]));
            while start < code.instructions.len() {
                let end = start + tree_length(&code.instructions[start..]);
                code.statements.push((id, start..end));
                start = end;
            }
        }
        code
    }

    pub fn statements(&self) -> impl ExactSizeIterator<Item = (FunctionId, Tree<'_>)> {
        self.statements.iter().map(|(id, range)| (*id, Tree(&self.instructions[range.clone()])))
    }

    /// The next one in the same state.
    pub fn statement_after(&self, index: usize) -> Option<usize> {
        self.statements.get(index + 1).filter(|(function, _)| *function == self.statements[index].0).map(|_| index + 1)
    }

    pub fn state_name(&self, function: FunctionId) -> &'p str {
        let package = self.package;
        package[function].state.map_or("", |state| &package[package[state].name])
    }

    /// As [`Player::places`](usc_stdlib::story::Player::places) gives it.
    pub fn place(&self, function: FunctionId, tree: Tree<'_>) -> String {
        let line = self.package[function].body.line_at(tree.0[0].offset);
        line.map_or_else(String::new, |line| format!("{}:{}", &self.package[line.file], line.number))
    }

    /// The name of the function of `Story` that the tree calls.
    pub fn library_call(&self, tree: Tree<'_>) -> Option<&'p str> {
        let package = self.package;
        let function = &package[tree.callee()?];
        (&package[package[function.class].package] == LIBRARY).then(|| &package[function.name])
    }
}

/// A program has been verified, so its code decodes.
pub fn instructions_of(package: &PackageTables, function: &Function) -> Vec<Instruction> {
    decode(&function.body, &package.kinds).unwrap_or_default()
}

impl<'c> Tree<'c> {
    /// The one that starts these instructions.
    pub fn first_of(instructions: &'c [Instruction]) -> Tree<'c> {
        Tree(&instructions[..tree_length(instructions)])
    }

    pub fn op(self) -> Option<Op> {
        match self.0.first()?.operation {
            Operation::Op(op) => Some(op),
            _ => None,
        }
    }

    pub fn callee(self) -> Option<FunctionId> {
        match self.op()? {
            Op::Call(id, _) | Op::CallOn(id, _) | Op::CallVirtual(id, _) | Op::CallVirtualOn(id, _) => Some(id),
            _ => None,
        }
    }

    pub fn inputs(self) -> impl Iterator<Item = Tree<'c>> {
        let mut rest = self.0.get(1..).unwrap_or_default();
        std::iter::from_fn(move || rest.split_off(..tree_length(rest)).filter(|it| !it.is_empty()).map(Tree))
    }

    /// Those of a call, without the object that it is made on.
    pub fn arguments(self) -> impl Iterator<Item = Tree<'c>> {
        self.inputs().skip(usize::from(matches!(self.op(), Some(Op::CallOn(..) | Op::CallVirtualOn(..)))))
    }

    /// Itself, and every call inside it.
    pub fn calls(self) -> impl Iterator<Item = Tree<'c>> {
        let starts = (0..self.0.len()).map(move |at| &self.0[at..]);
        starts.filter(|rest| Tree(rest).callee().is_some()).map(Tree::first_of)
    }

    pub fn constant(self) -> Option<&'c Scalar> {
        match &self.0.first()?.operation {
            Operation::Constant { payload, .. } if let [scalar] = &payload[..] => Some(scalar),
            _ => None,
        }
    }

    /// What a constant string or name spells.
    pub fn text(self) -> Option<&'c str> {
        match self.constant()? {
            Scalar::String(text) | Scalar::Name(text) => Some(text),
            _ => None,
        }
    }
}
