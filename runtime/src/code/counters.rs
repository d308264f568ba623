//! The counters of a program whose coverage is measured: where they stand, and what they say of its lines.
//!
//! They belong to the program, so they add up the runs of all its VMs.

use crate::bytecode::Op;
use crate::package::{Function, FunctionId, Line, NameId, Type};
use crate::verify::Node;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug, Default)]
#[repr(transparent)]
pub(crate) struct Counter(AtomicU64);

impl Counter {
    #[inline]
    pub fn add_one(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// The counters of one function, by offsets in its bytecode.
#[derive(Debug, Default)]
pub(crate) struct Counters {
    pub calls: Counter,
    regions: FxHashMap<u32, Region>,
    conditions: BTreeMap<u32, Condition>,
}

/// Code that runs as one: a statement, an arm of `?:`, or the right side of `&&` or `||`, less the regions inside it.
#[derive(Debug, Default)]
struct Region {
    runs: Counter,
    lines: Vec<Line>,
}

#[derive(Debug)]
struct Condition {
    /// How often it was false, and true.
    outcomes: [Counter; 2],
    /// The test of a `case` is true when the case does not match.
    is_case: bool,
}

/// What ran of one function.
#[derive(Debug)]
pub struct FunctionCounts {
    /// Which one.
    pub function: FunctionId,
    /// For state code: how often it was started at a label.
    pub calls: u64,
    /// The runs of each piece of code, once for each line that it has a part on. One line can have several.
    pub lines: Vec<(Line, u64)>,
    /// How often each condition held, and how often not, in the order of the code.
    pub conditions: Vec<(Line, [u64; 2])>,
}

impl Counters {
    /// `is_not` tells the operator `!`, whose operand is the condition.
    pub fn new(function: &Function, statements: &[Node], is_not: &dyn Fn(FunctionId) -> bool) -> Counters {
        let mut planner = Planner { function, is_not, counters: Counters::default(), is_asserted: false };
        let mut rest = statements;
        while let [statement, after @ ..] = rest {
            rest = after;
            planner.is_asserted = statement.op() == Some(Op::Assert);
            match (statement.op(), after.first().and_then(Node::op)) {
                (Some(Op::Label(_)), _) => {}
                // This notes whether an argument was given. It runs at the start, and has the line that asks.
                (Some(Op::JumpIfGiven(..)), Some(Op::Jump(_))) => rest = after.get(2..).unwrap_or_default(),
                _ => planner.region(statement, false),
            }
        }
        planner.counters
    }

    pub fn region(&self, node: &Node) -> Option<&Counter> {
        self.regions.get(&node.offset).map(|region| &region.runs)
    }

    /// The counters for false and for true, if the node is a condition.
    pub fn outcomes(&self, node: &Node) -> Option<&[Counter; 2]> {
        self.conditions.get(&node.offset).map(|condition| &condition.outcomes)
    }

    pub fn read(&self, id: FunctionId, function: &Function) -> FunctionCounts {
        let lines = self.regions.values().flat_map(|region| region.lines.iter().map(|&line| (line, region.runs.get())));
        let conditions = self.conditions.iter().filter_map(|(&offset, condition)| {
            let [no, yes] = condition.outcomes.each_ref().map(Counter::get);
            Some((function.body.line_at(offset)?, if condition.is_case { [no, yes] } else { [yes, no] }))
        });
        FunctionCounts {
            function: id,
            calls: self.calls.get(),
            lines: lines.collect(),
            conditions: conditions.collect(),
        }
    }
}

struct Planner<'a> {
    function: &'a Function,
    is_not: &'a dyn Fn(FunctionId) -> bool,
    counters: Counters,
    /// An assertion has no branches, since no test that passes could take them all.
    is_asserted: bool,
}

impl Planner<'_> {
    fn region(&mut self, node: &Node, is_tested: bool) {
        let mut region = Region::default();
        self.visit(node, is_tested, &mut region.lines);
        region.lines.dedup();
        self.counters.regions.insert(node.offset, region);
    }

    fn visit(&mut self, node: &Node, is_tested: bool, lines: &mut Vec<Line>) {
        // The mark of such an operator often shares a line with an operand that is skipped.
        if !matches!(node.op(), Some(Op::And | Op::Or | Op::Conditional(_))) {
            lines.extend(self.function.body.line_at(node.offset));
        }
        match (node.op(), &node.inputs[..]) {
            (Some(Op::JumpIfNot(_)), [condition]) => self.visit(condition, true, lines),
            (Some(Op::Call(function, _)), [operand]) if (self.is_not)(function) => {
                self.visit(operand, is_tested, lines)
            }
            (Some(Op::And | Op::Or), [left, right]) => {
                self.visit(left, true, lines);
                self.region(right, true);
            }
            (Some(Op::Conditional(_)), [condition, when_true, when_false]) => {
                self.note_condition(node, is_tested);
                self.visit(condition, true, lines);
                self.region(when_true, false);
                self.region(when_false, false);
            }
            (_, inputs) => {
                self.note_condition(node, is_tested);
                for input in inputs {
                    self.visit(input, false, lines);
                }
            }
        }
    }

    fn note_condition(&mut self, node: &Node, is_tested: bool) {
        if is_tested && !self.is_asserted && is_choice(node) {
            let is_case = node.op() == Some(Op::NotEqual) && self.is_subject(&node.inputs[0]);
            self.counters.conditions.insert(node.offset, Condition { outcomes: Default::default(), is_case });
        }
    }

    /// A `switch` has its subject in a local with no name, unless that is a literal.
    fn is_subject(&self, node: &Node) -> bool {
        match node.op() {
            Some(Op::Local(local)) => self.function.variable(local.0 as usize).is_some_and(|it| it.0 == NameId::NONE),
            op => op.is_none(),
        }
    }
}

/// Whether a programmer wrote the condition, and it can go both ways.
fn is_choice(node: &Node) -> bool {
    match node.op() {
        None => false,
        // The test of whether the locals of a state have their values.
        Some(Op::Equal) => node.inputs[0].ty != Some(Type::BOOL),
        // The test of the object through which a constant is read.
        Some(Op::Convert(_)) => node.inputs[0].op() != Some(Op::ClassOf),
        Some(_) => true,
    }
}
