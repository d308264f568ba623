//! An error in the code of a dependency is only a warning. That code fails if it ever runs.

use super::Unit;
use crate::diagnostic::{Code, Problem, Severity};
use crate::source::{Role, Span};
use crate::syntax::{Ident, Member};

/// A function or a state's code that has an error.
#[derive(Clone, Debug)]
pub struct Excuse {
    /// Of the function's or the state's name.
    pub owner: Span,
    /// Where the error is.
    pub at: Span,
    /// What the code says when it runs.
    pub message: String,
}

impl Unit {
    /// Replaces the errors of one function or state by a warning with the first of them, if this is a dependency.
    pub fn excuse(&self, owner: Ident, is_state: bool, problems: &mut Vec<Problem>) -> Option<Excuse> {
        if self.source.role != Role::Dependency {
            return None;
        }
        let first = problems.extract_if(.., |problem| is_error(problem)).min_by_key(|problem| problem.place)?;
        let name = self.spelling(owner.span);
        let offset = first.place.and_then(|place| self.text.offset_of(place.file, place.span.start));
        let excuse = Excuse {
            owner: owner.span,
            at: offset.map_or(owner.span, |start| Span { start, end: start }),
            message: format!("`{name}` did not compile: {}", first.message),
        };
        let what = if is_state { "the code of the state" } else { "a call of" };
        let message = format!("{what} `{name}` will fail: {}", first.message);
        problems.push(Problem { code: Code::BrokenDependency, message, ..first });
        Some(excuse)
    }

    /// The same for the errors that were found on the way to the tree.
    pub(super) fn excuse_syntax(&mut self) {
        // With a hole, no body of the class can be trusted.
        if self.source.role != Role::Dependency || self.has_holes || !self.problems.iter().any(is_error) {
            return;
        }
        let mut bodies = Vec::new();
        find_bodies(&self.tree.members, &mut bodies);
        for (owner, is_state, span) in bodies {
            let body = self.text.place(span);
            let lies_inside = |problem: &mut Problem| {
                problem
                    .place
                    .is_some_and(|it| it.file == body.file && body.span.range().contains(&it.span.range().start))
            };
            let mut own = Vec::from_iter(self.problems.extract_if(.., lies_inside));
            let excuse = self.excuse(owner, is_state, &mut own);
            self.excuses.extend(excuse);
            self.problems.append(&mut own);
        }
    }
}

fn is_error(problem: &Problem) -> bool {
    problem.code.severity() == Severity::Error
}

/// The name of each, whether it is a state, and its code. A state's functions come before it.
fn find_bodies(members: &[Member], bodies: &mut Vec<(Ident, bool, Span)>) {
    for member in members {
        match member {
            Member::Function(function) if function.body.is_some() => {
                bodies.push((function.name, false, function.body_span));
            }
            Member::State(state) => {
                find_bodies(&state.members, bodies);
                if let (Some(first), Some(last)) = (state.code.first(), state.code.last()) {
                    bodies.push((state.name, true, first.span.to(last.span)));
                }
            }
            _ => {}
        }
    }
}
