//! The points of a function, at which a debugger can stop: one wherever control comes to another line.
//!
//! The bytecode does not say which statements a programmer wrote, so this tells them from the order of their lines.

use crate::bytecode::Op;
use crate::package::{Function, FunctionId, FunctionKind, Line};
use crate::verify::{Node, jump_target};
use rustc_hash::FxHashSet;

/// Where in its function a point stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub enum PointKind {
    /// Before the first line, once in each call.
    FirstLine,
    /// At the start of a call whose first line is also jumped to, and so has a point of its own.
    Entry,
    /// Before any other line.
    Line,
    /// After the statement with which a call ends.
    Exit,
}

/// The index of a point's flag in a VM's table of breakpoints. Points may share one.
pub(crate) fn flag_of(function: FunctionId, offset: u32) -> u16 {
    (function.0.wrapping_mul(40_503).wrapping_add(offset)) as u16
}

/// Each point is an offset in the bytecode that is on its line.
#[derive(Debug, Default)]
pub(crate) struct Points {
    /// By the index of the statement.
    before: Vec<Option<u32>>,
    after: Vec<Option<u32>>,
    /// The statement that a call comes to first.
    pub first: Option<usize>,
}

impl Points {
    pub fn new(function: &Function, statements: &[Node]) -> Points {
        // Defaults run when their class is first used, which is at another time in a replay.
        if function.kind == FunctionKind::Defaults {
            return Points::default();
        }
        let flow = Flow::new(function, statements);
        let count = statements.len();
        let mut points = Points { before: vec![None; count], after: vec![None; count], first: None };
        let mut mark = |index: usize| points.before[index] = flow.places[index].map(|(_, offset)| offset);
        if function.kind != FunctionKind::StateCode {
            points.first = flow.next_written(flow.start);
            points.first.map(&mut mark);
        }
        for (index, statement) in statements.iter().enumerate() {
            if let Some(Op::Label(_)) = statement.op() {
                flow.next_written(index).map(&mut mark);
            }
            let Some((line, offset)) = flow.places[index] else { continue };
            for next in flow.successors(index).filter_map(|next| flow.next_written(next)) {
                if flow.places[next].is_some_and(|(other, _)| other != line) {
                    mark(next);
                }
            }
            points.after[index] = flow.needs_exit(index).then_some(offset);
        }
        // A loop that stays on one line must still be stoppable.
        for (index, statement) in statements.iter().enumerate() {
            if let Some(top) = flow.target_of(index).filter(|&top| top <= index)
                && points.before[top..=index].iter().all(Option::is_none)
            {
                points.before[index] = Some(statement.offset);
            }
        }
        points
    }

    pub fn before(&self, statement: usize) -> Option<u32> {
        *self.before.get(statement)?
    }

    pub fn after(&self, statement: usize) -> Option<u32> {
        *self.after.get(statement)?
    }

    /// Those before lines, in the order of the code.
    pub fn of_lines(&self) -> impl Iterator<Item = u32> {
        self.before.iter().flatten().copied()
    }
}

struct Flow<'a> {
    statements: &'a [Node],
    /// The first line of each statement, and an offset on it. One that the compiler has added has none.
    places: Vec<Option<(Line, u32)>>,
    /// The first statement after those that give arguments their defaults.
    start: usize,
}

impl<'a> Flow<'a> {
    fn new(function: &Function, statements: &'a [Node]) -> Flow<'a> {
        let places = statements.iter().map(|statement| first_place(function, statement)).collect();
        let mut flow = Flow { statements, places, start: 0 };
        flow.put_cases_on_their_switch();
        let mut seen = FxHashSet::default();
        for (index, statement) in statements.iter().enumerate() {
            let is_new_line = flow.places[index].is_some_and(|(line, _)| seen.insert((line.file, line.number)));
            match statement.op() {
                // The jump that ends a branch or a loop has the line of its condition.
                Some(Op::Jump(_)) if !is_new_line => flow.places[index] = None,
                Some(Op::Label(_)) => flow.places[index] = None,
                Some(Op::JumpIfGiven(..)) => {
                    let past_note = flow.target_of(index + 1).filter(|_| flow.is_jump(index + 1));
                    flow.start = flow.target_of(index).max(past_note).unwrap_or_default();
                }
                _ => {}
            }
        }
        flow.places[..flow.start].fill(None);
        flow
    }

    /// A `switch` tests all its cases first, and then has a jump with its own line.
    fn put_cases_on_their_switch(&mut self) {
        let is_case = |it: &Node| matches!(it.op(), Some(Op::JumpIfNot(_))) && it.inputs[0].op() == Some(Op::NotEqual);
        let mut switch = None;
        for (index, statement) in self.statements.iter().enumerate().rev() {
            let is_below = |(line, _): &(Line, u32)| self.places[index].is_some_and(|it| it.0.number > line.number);
            if self.is_jump(index) {
                switch = self.places[index];
            } else if is_case(statement) && switch.as_ref().is_some_and(is_below) {
                self.places[index] = switch;
            } else {
                switch = None;
            }
        }
    }

    fn is_jump(&self, index: usize) -> bool {
        matches!(self.statements.get(index).and_then(Node::op), Some(Op::Jump(_)))
    }

    fn target_of(&self, index: usize) -> Option<usize> {
        let offset = jump_target(self.statements.get(index)?)?;
        Some(self.statements.partition_point(|statement| statement.offset < offset))
    }

    fn successors(&self, index: usize) -> impl Iterator<Item = usize> {
        use Op::*;
        let ends = matches!(self.statements[index].op(), Some(Jump(_) | Return | ReturnValue | Stop | GotoLabel));
        self.target_of(index).into_iter().chain((!ends).then_some(index + 1))
    }

    /// The first statement with a line that control comes to from this one on.
    fn next_written(&self, mut index: usize) -> Option<usize> {
        // The jumps may go round in a circle.
        for _ in 0..self.statements.len() {
            if self.places.get(index)?.is_some() {
                return Some(index);
            }
            index = self.target_of(index).unwrap_or(index + 1);
        }
        None
    }

    /// Whether the statement can end the call after it has changed or called something.
    fn needs_exit(&self, index: usize) -> bool {
        use Op::*;
        let statement = &self.statements[index];
        match statement.op() {
            Some(ReturnValue) => true,
            Some(Return | Stop | GotoLabel | Jump(_) | JumpIfNot(_) | Assert | Fail(_)) => false,
            _ => self.next_written(index + 1).is_none(),
        }
    }
}

/// An operator or a call can stand on a later line than its first operand. The line has no offset, so that it compares.
fn first_place(function: &Function, statement: &Node) -> Option<(Line, u32)> {
    let mut first = (function.body.line_at(statement.offset)?, statement.offset);
    for node in std::iter::successors(statement.inputs.first(), |node| node.inputs.first()) {
        let line = function.body.line_at(node.offset);
        if let Some(line) = line.filter(|line| line.file == first.0.file && line.number < first.0.number) {
            first = (line, node.offset);
        }
    }
    Some((Line { offset: 0, ..first.0 }, first.1))
}
