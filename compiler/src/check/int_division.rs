//! Warns of a division of whole numbers whose result is then used as a float, in the usc dialect.

use super::checker::{Checker, Value};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::limits::with_stack;
use crate::model::Ty;
use crate::syntax::sym;
use crate::typed::{ExprId, ExprKind};
use usc_format::package::{Base, Type};

impl Checker<'_> {
    /// For a value that becomes `wanted` with no cast.
    pub(super) fn warn_of_int_division(&mut self, value: Value, wanted: Type) {
        if !matches!(wanted.single(), Some(Base::Float | Base::Double)) || !self.unit.dialect.has(Feature::NoTraps) {
            return;
        }
        if let Some(division) = self.division_in(value.id) {
            let ty = self.model.describe(wanted);
            let message = format!("this divides whole numbers, and its result is then used as a `{ty}`");
            let help = format!("to keep the fraction, cast one operand to `{ty}`; to drop it, cast the whole result");
            self.problems
                .push(self.unit.problem(Code::IntDivision, self.expressions[division].span, message).help(help));
        }
    }

    /// Looks through the sums and products that it is part of, as in `Done / Total * 100`.
    fn division_in(&self, id: ExprId) -> Option<ExprId> {
        let expr = Some(&self.expressions[id]).filter(|expr| is_whole(expr.ty))?;
        let in_either = |one, other| with_stack(|| self.division_in(one).or_else(|| self.division_in(other)));
        match expr.kind {
            ExprKind::Binary { operator, left, right } => match self.model[operator].name.symbol {
                sym::DIVIDE => (!self.divides_evenly(left, right)).then_some(id),
                sym::PLUS | sym::MINUS | sym::TIMES => in_either(left, right),
                _ => None,
            },
            ExprKind::Conditional { when_true, when_false, .. } => in_either(when_true, when_false),
            ExprKind::Unary { operator, operand } if self.model[operator].name.symbol == sym::MINUS => {
                with_stack(|| self.division_in(operand))
            }
            _ => None,
        }
    }

    fn divides_evenly(&self, dividend: ExprId, divisor: ExprId) -> bool {
        let int = |id: ExprId| match &self.expressions[id].kind {
            ExprKind::Literal(literal) => self.model.int_of(literal),
            _ => None,
        };
        int(dividend).zip(int(divisor)).is_some_and(|(dividend, divisor)| dividend.checked_rem(divisor) == Some(0))
    }
}

fn is_whole(ty: Ty) -> bool {
    matches!(ty.single(), Some(Base::Int | Base::Int64))
}
