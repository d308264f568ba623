//! Statements and the jumps between them.

use super::Lowering;
use super::inlining::Inlining;
use super::references::way_to;
use super::switches::Case;
use crate::bytecode::{Op, Target, Variable};
use crate::code::{Inst, Jump, OMITTED, PointKind, Points, Reg, Routine};
use crate::package::{FunctionKind, NameId, Type};
use crate::verify::{Node, jump_target};

/// A function's statements, with a label for each and one for the end.
struct Flow<'a> {
    statements: &'a [Node],
    labels: Vec<Jump>,
    is_target: Vec<bool>,
    /// At the start of a loop, the least number of jumps and tests in one round. Elsewhere zero.
    loop_jumps: Vec<u32>,
    /// State code stops before the next statement when a call has changed the state.
    follows_call: Vec<bool>,
    /// Where code that can wait stops when its fuel is spent. No path comes round again without passing one.
    may_pause: Vec<bool>,
    points: Points,
}

impl Flow<'_> {
    fn index_of(&self, target: Target) -> usize {
        self.statements.partition_point(|statement| statement.offset < target.0)
    }

    fn has_reachable_end(&self) -> bool {
        let last = self.statements.last().and_then(Node::op);
        self.is_target[self.statements.len()] || !matches!(last, Some(Op::Return | Op::ReturnValue))
    }

    fn op_at(&self, index: usize) -> Option<Op> {
        self.statements.get(index).and_then(Node::op)
    }

    /// Whether the statement ends a loop whose test is at `target`.
    fn returns_to_test(&self, index: usize, target: usize) -> bool {
        let leaves_here = matches!(self.op_at(target), Some(Op::JumpIfNot(exit)) if self.index_of(exit) == index + 1);
        leaves_here && target < index && matches!(self.op_at(index), Some(Op::Jump(_)))
    }
}

fn opcode_count(node: &Node) -> u32 {
    1 + node.inputs.iter().map(opcode_count).sum::<u32>()
}

impl Lowering<'_> {
    /// Lowers a body, and returns its state labels.
    pub(super) fn statements(&mut self, statements: &[Node]) -> Vec<(NameId, Jump)> {
        let flow = self.analyze(statements);
        let mut state_labels = Vec::new();
        let mut index = 0;
        while let Some(statement) = statements.get(index) {
            self.code.offset = statement.offset;
            self.entry_point(&flow.points, index, flow.is_target[index]);
            if flow.is_target[index] {
                self.code.bind(flow.labels[index]);
            }
            if flow.loop_jumps[index] == 0 && matches!(statement.op(), Some(Op::Label(_))) {
                self.gate();
            }
            if flow.loop_jumps[index] > 0 {
                self.gate();
                self.probe();
                if self.package.conventions.has_own_core {
                    self.code.emit(Inst::CountJumps { jumps: flow.loop_jumps[index] });
                }
            }
            if flow.follows_call[index] {
                self.code.emit(Inst::SuspendIfInterrupted);
                self.code.wait(None);
            }
            // Any VM can load a save, so each has a wait here, though only one that counts fuel ever pauses.
            if flow.may_pause[index] && (self.inputs.image.flavor.metered || !flow.follows_call[index]) {
                self.code.emit(Inst::SuspendIfSpent);
                self.code.wait(None);
            }
            self.line_point(&flow.points, index, flow.is_target[index]);
            if self.is_metered() {
                self.code.emit(Inst::Fuel { steps: opcode_count(statement) });
            }
            self.count_run(statement);
            if let Some(Op::Label(name)) = statement.op() {
                state_labels.push((name, flow.labels[index]));
            }
            let scope = self.code.scope();
            let exit = flow.points.after(index).filter(|_| statement.op() != Some(Op::ReturnValue));
            index += self.statement(&flow, index);
            self.code.restore(scope);
            self.point(exit, PointKind::Exit);
        }
        self.code.bind(flow.labels[statements.len()]);
        if flow.has_reachable_end() {
            self.finish(None, true);
        }
        state_labels
    }

    fn analyze<'a>(&mut self, statements: &'a [Node]) -> Flow<'a> {
        let count = statements.len() + 1;
        let labels = (0..count).map(|_| self.code.label()).collect();
        let mut flow = Flow {
            statements,
            labels,
            is_target: vec![false; count],
            loop_jumps: vec![0; count],
            follows_call: vec![false; count],
            may_pause: vec![false; count],
            points: self.points(statements),
        };
        let can_wait = self.may_suspend && self.inlining.is_none();
        for (index, statement) in statements.iter().enumerate() {
            let target = jump_target(statement).map(|offset| flow.index_of(Target(offset)));
            if let Some(Op::Label(_)) = statement.op() {
                flow.is_target[index] = true;
                flow.may_pause[index] = can_wait;
            }
            if let Some(target) = target {
                flow.is_target[target] = true;
                if target <= index {
                    // An inverted loop jumps to the statement after its test.
                    let start = target + usize::from(self.repeats_test(&flow, index, target));
                    flow.is_target[start] = true;
                    flow.may_pause[target] = can_wait;
                    flow.loop_jumps[start] = 1 + u32::from(flow.returns_to_test(index, target));
                }
            }
            if can_wait && statement.any(&mut |node| self.runs_script(node)) {
                for next in [index + 1].into_iter().chain(target) {
                    flow.follows_call[next] = self.function.kind == FunctionKind::StateCode;
                    flow.may_pause[next] = true;
                }
            }
        }
        flow
    }

    /// Whether something has to see each statement start.
    fn is_observed(&self) -> bool {
        self.counters.is_some()
    }

    /// Code that charges or counts each statement keeps them all apart.
    fn may_merge(&self) -> bool {
        !self.inputs.image.flavor.metered && !self.is_observed()
    }

    /// The tests of a `switch` from this statement on, with their subject, if there are enough to be worth a search.
    fn cases<'n>(&self, flow: &Flow<'n>, first: usize) -> Option<(&'n Node, Vec<Case>)> {
        let (subject, _) = self.case_test(&flow.statements[first]).filter(|_| !self.is_observed())?;
        let mut cases = Vec::new();
        let mut steps = 0u32;
        for (index, statement) in flow.statements.iter().enumerate().skip(first) {
            let is_entered = flow.is_target[index] || flow.may_pause[index] || flow.follows_call[index];
            let Some((own, value)) = self.case_test(statement) else { break };
            if own.op() != subject.op() || is_entered && index > first {
                break;
            }
            if index > first && self.is_metered() {
                steps += opcode_count(statement);
            }
            cases.push(Case { value, jump: flow.labels[flow.index_of(Target(jump_target(statement)?))], steps });
        }
        (cases.len() >= Case::LEAST).then_some((subject, cases))
    }

    /// Defaults always end, and when they run depends on which class is used first.
    fn is_metered(&self) -> bool {
        self.inputs.image.flavor.metered && self.function.kind != FunctionKind::Defaults
    }

    /// Returns how many statements it lowered.
    fn statement(&mut self, flow: &Flow, index: usize) -> usize {
        let statement = &flow.statements[index];
        let inputs = &statement.inputs;
        match statement.op() {
            Some(Op::ReturnValue) if let Some(exit) = flow.points.after(index) => self.return_through(exit, &inputs[0]),
            Some(Op::Return | Op::ReturnValue | Op::Stop) => {
                self.finish(inputs.first(), index + 1 == flow.statements.len() && !flow.has_reachable_end());
            }
            Some(Op::Jump(target)) => self.jump(flow, index, flow.index_of(target)),
            Some(Op::JumpIfNot(_)) if let Some((subject, cases)) = self.cases(flow, index) => {
                self.switch(subject, &cases);
                return cases.len();
            }
            Some(Op::JumpIfNot(target)) => {
                let target = flow.index_of(target);
                let next = index + 1;
                let skips_one =
                    self.may_merge() && target == next + 1 && !flow.is_target[next] && !flow.may_pause[next];
                if let Some(Op::Jump(taken)) =
                    flow.op_at(next).filter(|_| skips_one && flow.points.before(next).is_none())
                {
                    self.branch(&inputs[0], true, flow.labels[flow.index_of(taken)]);
                    return 2;
                }
                self.branch(&inputs[0], false, flow.labels[target]);
            }
            Some(Op::JumpIfGiven(parameter, target)) if let Some(Inlining { omitted, .. }) = self.inlining => {
                if omitted >> parameter.0 & 1 == 0 {
                    self.code.emit(Inst::Jump { jump: flow.labels[flow.index_of(target)] });
                }
            }
            Some(Op::JumpIfGiven(parameter, target)) => {
                let bit = self.code.reserve(1);
                self.code.emit(Inst::AndK { to: bit, a: OMITTED, k: 1 << parameter.0 });
                self.code.emit(Inst::JumpIfEqualK { a: bit, k: 0, jump: flow.labels[flow.index_of(target)] });
            }
            Some(Op::Let) if self.appends(&inputs[0], &inputs[1]) => self.append(&inputs[0], &inputs[1]),
            Some(Op::Let) => self.assign(&inputs[0], &inputs[1]),
            Some(Op::Label(_)) => {}
            Some(Op::GotoLabel) => {
                let name = self.value(&inputs[0]);
                self.code.emit(Inst::GotoLabel { name });
                self.return_zero();
            }
            Some(Op::Fail(message)) => _ = self.code.routine(Routine::Fail { message }),
            Some(Op::Assert) => {
                let holds = self.code.label();
                self.branch(&inputs[0], true, holds);
                self.code.routine(Routine::FailAssertion);
                self.code.bind(holds);
            }
            _ => self.evaluate(statement, None),
        }
        1
    }

    /// Returns a value, or else zero.
    pub(super) fn finish(&mut self, value: Option<&Node>, is_last: bool) {
        match (self.inlining, value) {
            (Some(Inlining { result, done, .. }), _) => {
                match value {
                    Some(value) => self.evaluate(value, Some(result)),
                    None => self.code.zero(result, self.function.result.map_or(0, |ty| self.words(ty))),
                }
                if !is_last {
                    self.code.emit(Inst::Jump { jump: done });
                }
            }
            (None, Some(value)) => {
                let result = self.result(value);
                self.leave(result);
            }
            (None, None) => self.return_zero(),
        }
    }

    pub(super) fn result(&mut self, value: &Node) -> Reg {
        // A local is about to die, so even its arrays move without being shared. A parameter's may be on loan.
        let is_local = |it: Variable| it.0 as usize >= self.function.parameters.len();
        let moves = matches!(way_to(value).1.op(), Some(Op::Local(variable)) if is_local(variable));
        if moves { self.value(value) } else { self.owned(value) }
    }

    /// A jump back to a loop's test repeats the test, so that a round takes one jump and not two.
    fn repeats_test(&self, flow: &Flow, index: usize, target: usize) -> bool {
        flow.returns_to_test(index, target) && self.may_merge()
    }

    fn jump(&mut self, flow: &Flow, index: usize, mut target: usize) {
        if self.repeats_test(flow, index, target) {
            self.point(flow.points.before(target), PointKind::Line);
            self.branch(&flow.statements[target].inputs[0], true, flow.labels[target + 1]);
            target = index + 1;
        }
        if target != index + 1 {
            self.code.emit(Inst::Jump { jump: flow.labels[target] });
        }
    }

    fn assign(&mut self, target: &Node, value: &Node) {
        // The engine sets a bool apart from the call, since it is one bit of a word.
        if value.ty != Some(Type::BOOL)
            && let Some(copies) = self.out_copies(value, Some(target))
        {
            return self.assign_with_copies(target, value, copies);
        }
        let place = self.place(target, value.writes_locals);
        if self.may_empty_itself(target, value) {
            return self.assign_as_ue1(&place, value);
        }
        if let Some(register) = place.register() {
            return self.evaluate(value, Some(register));
        }
        let register = self.owned(value);
        self.code.offset = target.offset;
        self.store_in(&place, register);
    }
}
