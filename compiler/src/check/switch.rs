//! `switch` and its cases.

use super::checker::{Checker, Enclosure, Value};
use crate::diagnostic::Code;
use crate::model::ROOT;
use crate::syntax::{Expr, Statement, StatementKind};
use crate::typed::{self, Case, Switch};
use usc_format::Scalar;
use usc_format::package::{Base, Type};

impl<'a> Checker<'a> {
    pub fn switch(&mut self, subject: &'a Expr, body: &'a [Statement]) -> Switch {
        let mut subject = self.expr(subject);
        if matches!(subject.ty.single(), None | Some(Base::Struct(_))) && !subject.is_unknown() {
            let message = format!("cannot switch on {}", self.quoted(subject.ty));
            subject = self.fail(Code::TypeMismatch, subject.span, message);
        }
        let mut cases: Vec<Case> = Vec::new();
        for statement in body {
            let StatementKind::Case(value) = &statement.kind else { continue };
            if cases.last().is_some_and(|case| case.value.is_none()) {
                self.report(Code::Misplaced, statement.span, "`default` must be the last case of its `switch`");
            }
            cases.push(match value {
                Some(value) => self.case(subject, value),
                None => Case { value: None, widening: None, body: Vec::new() },
            });
        }

        self.check_sequence(body);
        self.enclosures.push(Enclosure::Switch);
        let mut runs = body.split(|statement| matches!(statement.kind, StatementKind::Case(_)));
        let preamble = self.run_of_statements(runs.next().unwrap_or_default());
        for (case, run) in cases.iter_mut().zip(runs) {
            case.body = self.run_of_statements(run);
        }
        self.enclosures.pop();
        Switch { subject: subject.id, preamble, cases }
    }

    fn run_of_statements(&mut self, statements: &'a [Statement]) -> Vec<typed::Statement> {
        statements.iter().filter_map(|statement| self.statement(statement)).collect()
    }

    /// It has no body yet.
    fn case(&mut self, subject: Value, value: &'a Expr) -> Case {
        let value = self.expr(value);
        let wider = self.wider_number(subject, value);
        let compared_as = match wider {
            Some(wider) => wider.into(),
            // Any object can equal any other, whatever their classes.
            None if self.model.class_of(subject.ty).is_some() => Base::Object(ROOT).into(),
            None => subject.ty,
        };
        let value = self.convert(value, compared_as);
        self.check_room_around(value);
        let widening = wider.filter(|&wider| subject.ty != wider.into()).map(|wider| self.conversion(subject, wider));
        Case { value: Some(value.id), widening, body: Vec::new() }
    }

    /// The type in which to compare a `case` that the subject's type cannot hold, as with 300 for a `byte`.
    fn wider_number(&self, subject: Value, case: Value) -> Option<Type> {
        let is_small = matches!(self.scalar_of(case), Some(Scalar::Int(0..=255)));
        let wider = self.model.common_type(subject.ty, case.ty)?;
        (!is_small && [Type::INT, Type::FLOAT].contains(&wider)).then_some(wider)
    }
}
