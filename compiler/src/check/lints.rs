//! The warnings that need only the shape of the code.

use crate::limits::with_stack;
use crate::syntax::{Expr, Statement, StatementKind, Symbol, sym};

/// Why an operator and those that made its operands may group otherwise than a reader of C expects.
pub fn precedence_trap(left: Option<Symbol>, operator: Symbol, right: Option<Symbol>) -> Option<&'static str> {
    let is_bitwise = |symbol| matches!(symbol, sym::BIT_AND | sym::BIT_OR | sym::BIT_XOR);
    match (left, operator, right) {
        (Some(left), ..) if left != operator && is_bitwise(left) && is_bitwise(operator) => {
            Some("`&`, `^` and `|` have one precedence, so they group from the left")
        }
        (Some(sym::AND), sym::XOR, _) | (Some(sym::XOR), sym::AND, _) => {
            Some("`&&` and `^^` have one precedence, so they group from the left")
        }
        (_, sym::PERCENT, Some(sym::TIMES | sym::DIVIDE)) => {
            Some("`%` binds looser than `*` and `/`, so all on its right is the divisor")
        }
        (Some(sym::POWER), sym::POWER, _) => Some("`**` groups from the left"),
        (_, sym::NOT_EQUAL, Some(sym::EQUAL)) => Some("`!=` binds looser than `==`"),
        _ => None,
    }
}

/// The first statement that directly follows a jump. A `break` there is a habit, and does no harm.
pub fn first_unreachable(statements: &[Statement]) -> Option<&Statement> {
    use StatementKind::*;
    let mut has_left = false;
    statements.iter().find(|statement| match statement.kind {
        Empty | Const(_) => false,
        Break | Label(_) | Case(_) | Broken(_) | Locals(_) => {
            has_left = matches!(statement.kind, Break);
            false
        }
        _ => std::mem::replace(&mut has_left, matches!(statement.kind, Return(_) | Continue | Goto(_) | Stop)),
    })
}

/// The blocks that belong to no statement. One after a syntax error may have been meant to.
pub fn free_blocks(statements: &[Statement]) -> impl Iterator<Item = &Statement> {
    let earlier = std::iter::once(None).chain(statements.iter().map(|statement| Some(&statement.kind)));
    let is_free = |(statement, earlier): &(&Statement, Option<&StatementKind>)| {
        matches!(statement.kind, StatementKind::Block(_)) && !matches!(earlier, Some(StatementKind::Broken(_)))
    };
    statements.iter().zip(earlier).filter(is_free).map(|(block, _)| block)
}

/// The ways in which a statement can end, other than by leaving the function.
#[derive(Clone, Copy)]
struct Exits {
    falls_through: bool,
    breaks: bool,
}

/// Whether control can pass the last statement. `is_true` knows the conditions that always hold.
pub fn can_run_off_the_end(statements: &[Statement], is_true: &impl Fn(&Expr) -> bool) -> bool {
    exits_of_all(statements, is_true).falls_through
}

fn exits_of_all(statements: &[Statement], is_true: &impl Fn(&Expr) -> bool) -> Exits {
    statements.iter().fold(Exits { falls_through: true, breaks: false }, |so_far, statement| {
        if !so_far.falls_through && !matches!(statement.kind, StatementKind::Label(_) | StatementKind::Case(_)) {
            return so_far;
        }
        let exits = with_stack(|| exits_of(statement, is_true));
        Exits { breaks: so_far.breaks || exits.breaks, ..exits }
    })
}

fn exits_of(statement: &Statement, is_true: &impl Fn(&Expr) -> bool) -> Exits {
    use StatementKind::*;
    let of = |statement| exits_of_all(std::slice::from_ref(statement), is_true);
    let falls_through = match &statement.kind {
        Block(statements) => return exits_of_all(statements, is_true),
        Break => return Exits { falls_through: false, breaks: true },
        If(arms, otherwise) => {
            let branches = arms.iter().map(|(_, body)| body).chain(otherwise.as_deref()).map(of);
            return branches.fold(Exits { falls_through: otherwise.is_none(), breaks: false }, |one, other| Exits {
                falls_through: one.falls_through || other.falls_through,
                breaks: one.breaks || other.breaks,
            });
        }
        Return(_) | Continue | Goto(_) | Stop => false,
        While(condition, body) => !is_true(condition) || of(body).breaks,
        For(parts) => !is_true(&parts.condition) || of(&parts.body).breaks,
        Switch(_, body) => {
            let exits = exits_of_all(body, is_true);
            exits.falls_through || exits.breaks || !body.iter().any(|statement| matches!(statement.kind, Case(None)))
        }
        _ => true,
    };
    Exits { falls_through, breaks: false }
}
