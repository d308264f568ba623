//! Warns of a change to the item of a `foreach` over an array, which is a copy.

use super::checker::Checker;
use crate::diagnostic::Code;
use crate::limits::with_stack;
use crate::typed::{ArrayLoop, Dispatch, ExprId, ExprKind, LocalId, Statement, StatementKind};

impl Checker<'_> {
    /// For a loop that has just been checked, so that the body's expressions are the last ones.
    pub(super) fn warn_of_lost_writes(&mut self, parts: &ArrayLoop) {
        let ExprKind::Local(item) = self.expressions[parts.item.place].kind else { return };
        let mut writes = Vec::new();
        if !self.find_writes(&parts.body, item, &mut writes) || writes.is_empty() {
            return;
        }
        // A change has a point if the round goes on to read the item.
        let is_item = |kind: &ExprKind| matches!(kind, ExprKind::Local(local) if *local == item);
        let of_body = self.expressions.iter().rev().take_while(|&(id, _)| id != parts.item.place);
        let reads = of_body.filter(|(_, expr)| is_item(&expr.kind)).map(|(_, expr)| expr.anchor);
        let is_in_a_write = |start| writes.iter().any(|(statement, _)| statement.span.range().contains(&start));
        let last_read = reads.filter(|span| !is_in_a_write(span.range().start)).map(|span| span.start).max();
        let Some(&(_, place)) = writes.iter().find(|(statement, _)| Some(statement.span.start) > last_read) else {
            return;
        };
        let (name, array) = (&self.locals[item.0 as usize].name, self.text(self.expressions[parts.array].span));
        let message = format!("`{name}` is a copy of the element, so this does not change `{array}`");
        let problem = self.unit.problem(Code::ForeachCopy, self.expressions[place].span, message);
        self.problems
            .push(problem.help(format!("name the index, as in `foreach {array}({name}, I)`, and set `{array}[I]`")));
    }

    /// Adds each statement that only changes the item, with the place that it changes. Says whether the loop always
    /// goes on to its next round, which overwrites the item.
    fn find_writes<'s>(&self, body: &'s [Statement], item: LocalId, writes: &mut Vec<(&'s Statement, ExprId)>) -> bool {
        body.iter().all(|statement| {
            let place = match statement.kind {
                StatementKind::Assign { place, .. } | StatementKind::SetLength { array: place, .. } => Some(place),
                StatementKind::Expression(expr) => self.changed_by(expr),
                StatementKind::If { ref arms, ref otherwise } => {
                    let mut bodies = arms.iter().map(|arm| &arm.body).chain(otherwise);
                    return bodies.all(|body| with_stack(|| self.find_writes(body, item, writes)));
                }
                StatementKind::Block(ref inner) => return with_stack(|| self.find_writes(inner, item, writes)),
                StatementKind::Break | StatementKind::Goto(_) | StatementKind::GotoName(_) => return false,
                _ => None,
            };
            writes.extend(place.filter(|&place| self.lies_in(place, item)).map(|place| (statement, place)));
            true
        })
    }

    /// The operand of `+=`, `++` and their like, or what a method is called on.
    fn changed_by(&self, expr: ExprId) -> Option<ExprId> {
        match self.expressions[expr].kind {
            ExprKind::Unary { operator, operand } | ExprKind::Binary { operator, left: operand, .. } => {
                self.model[operator].parameters.first()?.is_written().then_some(operand)
            }
            ExprKind::ArrayCall { array, .. } => Some(array),
            ExprKind::Call(ref call) if call.dispatch == Dispatch::Struct && !self.model[call.function].is_const => {
                call.receiver
            }
            _ => None,
        }
    }

    /// Whether the place is the local or a part of it. A variable of an object that it refers to is neither.
    fn lies_in(&self, mut place: ExprId, local: LocalId) -> bool {
        while let ExprKind::Member { structure: whole, .. } | ExprKind::Element { array: whole, .. } =
            self.expressions[place].kind
        {
            place = whole;
        }
        matches!(self.expressions[place].kind, ExprKind::Local(own) if own == local)
    }
}
