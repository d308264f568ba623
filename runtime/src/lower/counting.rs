//! The instructions that measure coverage. A function with no counters gets none.

use super::Lowering;
use crate::code::{Counter, Inst, Jump, Shared};
use crate::verify::Node;

impl Lowering<'_> {
    pub(super) fn count_call(&mut self) {
        if let Some(counters) = self.counters {
            self.count(&counters.calls);
        }
    }

    /// Comes before each statement, and each operand that may be skipped.
    pub(super) fn count_run(&mut self, node: &Node) {
        if let Some(counter) = self.counters.and_then(|counters| counters.region(node)) {
            self.count(counter);
        }
    }

    /// Jumps if the condition comes out as `outcome`.
    pub(super) fn branch(&mut self, node: &Node, outcome: bool, jump: Jump) {
        let Some(outcomes) = self.counters.and_then(|counters| counters.outcomes(node)) else {
            return self.test(node, outcome, jump);
        };
        let otherwise = self.code.label();
        self.test(node, !outcome, otherwise);
        self.count(&outcomes[usize::from(outcome)]);
        self.code.emit(Inst::Jump { jump });
        self.code.bind(otherwise);
        self.count(&outcomes[usize::from(!outcome)]);
    }

    fn count(&mut self, counter: &Counter) {
        self.code.emit(Inst::Count { counter: Shared::new(counter) });
    }
}
