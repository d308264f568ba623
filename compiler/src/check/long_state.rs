//! Checks a long state's code, such as a story's, in parts. Its whole typed tree would double the memory of a build.

use super::checker::Checker;
use crate::diagnostic::Problem;
use crate::model::Model;
use crate::source::{Provenance, Role};
use crate::syntax::{Statement, StatementKind};
use crate::typed::{Body, BodyOwner, Content};
use std::slice::Chunks;
use usc_format::package::ClassId;

const STATEMENTS_IN_A_PART: usize = 1024;

/// State code finds its labels by name, so without locals no statement refers to another, and each part is a body.
pub struct LongState<'a> {
    checker: Checker<'a>,
    owner: BodyOwner,
    parts: Chunks<'a, Statement>,
}

impl<'a> LongState<'a> {
    /// `None` for a body that is checked whole. A dependency's is, since an error anywhere in it replaces all of it.
    pub fn new(model: &'a Model, class: ClassId, owner: BodyOwner) -> Option<LongState<'a>> {
        let BodyOwner::State(id) = owner else { return None };
        let code = &model.state_syntax(id)?.code;
        let source = &model.unit(class).source;
        let is_own = source.role == Role::Project && source.provenance == Provenance::Written;
        if code.len() <= STATEMENTS_IN_A_PART || !is_own || code.iter().any(may_declare_locals) {
            return None;
        }
        let mut checker = Checker { state: Some(id), code, ..Checker::new(model, class) };
        checker.check_sequence(code);
        Some(LongState { checker, owner, parts: code.chunks(STATEMENTS_IN_A_PART) })
    }

    pub fn check_next_part(&mut self, problems: &mut Vec<Problem>) -> Option<Body> {
        let statements = self.checker.statements(self.parts.next()?.iter());
        if self.parts.len() == 0 {
            self.checker.report_undeclared_labels();
            self.checker.find_refusals(self.owner);
        }
        Some(self.checker.take_body(self.owner, Content::StateCode(statements), problems))
    }
}

fn may_declare_locals(statement: &Statement) -> bool {
    let mut may = false;
    statement.walk(&mut |inner| {
        may |= matches!(inner.kind, StatementKind::Locals(_) | StatementKind::Broken(_))
            || inner.loop_locals().next().is_some();
    });
    may
}
