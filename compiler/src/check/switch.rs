//! `switch` and its cases.

use super::checker::{Checker, Enclosure, Value};
use super::wanted::Wanted;
use crate::diagnostic::Code;
use crate::dialect::{Feature, Refusal};
use crate::model::{Literal, ROOT, Ty};
use crate::source::Span;
use crate::syntax::{Expr, Statement, StatementKind};
use crate::typed::{Case, ExprId, ExprKind, Switch};
use rustc_hash::FxHashMap;
use usc_format::Scalar;
use usc_format::package::{Base, ClassId, Type};

/// The value of a literal case, as the subject is compared with it.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Number(u64),
    /// In lower case.
    Text(String),
    Object(Option<ClassId>),
    /// A literal with a keyword, as it is listed.
    Keyword(String),
}

impl<'a> Checker<'a> {
    pub fn switch(&mut self, subject: &'a Expr, body: &'a [Statement], end: u32) -> Switch {
        let is_lax = self.unit.dialect.has(Feature::Laxity);
        let mut subject = self.expr(subject);
        if matches!(subject.ty.single(), Some(Base::Struct(_))) && !is_lax {
            self.warn_of_switch_on_struct(subject.span);
        }
        if matches!(subject.ty.single(), None | Some(Base::Map(_))) && !subject.is_unknown() {
            let message = format!("cannot switch on {}", self.quoted(subject.ty));
            if let Some(brace) = self.text(Span { start: subject.span.end, end }).find('{') {
                self.engine_stops_at(subject.span.end + brace as u32, subject.span);
            }
            subject = self.fail(Code::TypeMismatch, subject.span, message);
        }
        let mut cases: Vec<Case> = Vec::new();
        let mut seen = FxHashMap::default();
        for statement in body {
            let StatementKind::Case(value) = &statement.kind else { continue };
            if cases.last().is_some_and(|case| case.value.is_none()) {
                let code = if is_lax && value.is_none() { Code::DuplicateCase } else { Code::Misplaced };
                self.report(code, statement.span, "`default` must be the last case of its `switch`");
            }
            let value = value.as_ref().map(|value| self.case(subject, value, &mut seen));
            cases.push(Case { value, body: Vec::new() });
        }

        self.check_sequence(body);
        self.enclosures.push(Enclosure::Switch);
        let mut runs = body.split(|statement| matches!(statement.kind, StatementKind::Case(_)));
        // Each case has its own locals, so that no jump passes the start of one.
        let mut run = |statements: &'a [Statement]| {
            let next = statements
                .last()
                .and_then(|last| body.get(body.partition_point(|it| it.span.start <= last.span.start)));
            self.scope_of(statements, next.map_or(end, |next| next.span.start))
        };
        let preamble = run(runs.next().unwrap_or_default());
        for (case, statements) in cases.iter_mut().zip(runs) {
            case.body = run(statements);
        }
        self.enclosures.pop();
        Switch { subject: subject.id, preamble, cases }
    }

    fn warn_of_switch_on_struct(&mut self, subject: Span) {
        let dialect = self.unit.dialect;
        if self.unit.is_lenient && dialect.is_of_an_engine() {
            self.report(Code::EngineRefuses, subject, format!("the {dialect} compiler refuses a `switch` on a struct"));
        }
    }

    /// A case takes the subject's type, so 300 is 44 for a `byte`. `seen` has the earlier literals.
    fn case(&mut self, subject: Value, value: &'a Expr, seen: &mut FxHashMap<Key, Span>) -> ExprId {
        let written = self.expr_for(value, Wanted::of(subject.ty));
        let mut compared_as = subject.ty;
        // Any object can equal any other, whatever their classes.
        if self.model.class_of(subject.ty).is_some() {
            compared_as = Base::Object(ROOT).into();
            if subject.ty.known().is_some_and(|ty| self.model.cost(written.ty, ty).is_none()) && !written.is_unknown() {
                self.engine_refuses(Refusal::CaseOfWiderClass, written.span);
            }
        }
        if self.unit.dialect.has(Feature::NoTraps) && self.loses_something(written, compared_as) {
            let message = format!("the subject is {}, which cannot hold this", self.quoted(subject.ty));
            return self.fail(Code::TypeMismatch, written.span, message).id;
        }
        let value = self.convert(written, compared_as);
        self.check_room_around(value);
        if written.ty == Type::FLOAT.into()
            && !matches!(value.ty.single(), Some(Base::Float | Base::Double))
            && !value.is_unknown()
        {
            let message =
                format!("this is converted to {}, as the subject is, and loses any fraction", self.quoted(value.ty));
            self.trap(written.span, message, "switch on a `float`, or use `if`");
        }
        if let Some(earlier) = self.key_of(written, value).and_then(|key| seen.insert(key, written.span)) {
            let problem = self.unit.problem(Code::DuplicateCase, written.span, "an earlier case has the same value");
            self.problems.push(problem.note(self.unit.text.place(earlier), "the earlier case"));
        }
        value.id
    }

    fn loses_something(&self, case: Value, subject: Ty) -> bool {
        match (case.ty.single(), subject.single(), self.scalar_of(case)) {
            (Some(Base::Float), Some(Base::Byte | Base::Enum(_) | Base::Int), _) => true,
            (_, Some(Base::Byte | Base::Enum(_)), Some(&Scalar::Int(int))) => u8::try_from(int).is_err(),
            _ => false,
        }
    }

    fn key_of(&self, written: Value, converted: Value) -> Option<Key> {
        let ExprKind::Literal(literal) = self.kind(written) else { return None };
        let number = match (literal, self.scalar_of(written)) {
            (Literal::None, _) => return Some(Key::Object(None)),
            (&Literal::Class(class), _) => return Some(Key::Object(Some(class))),
            (Literal::Constant(_) | Literal::Composed(..), None) => return Some(Key::Keyword(format!("{literal:?}"))),
            (_, Some(Scalar::String(text) | Scalar::Name(text))) => return Some(Key::Text(text.to_ascii_lowercase())),
            (_, Some(&Scalar::Int64(int))) => return Some(Key::Number(int.cast_unsigned())),
            (_, Some(&Scalar::Double(double))) => double,
            (&Literal::EnumValue(_, byte), _) | (_, Some(&Scalar::Byte(byte))) => f64::from(byte),
            (_, Some(&Scalar::Bool(truth))) => f64::from(truth),
            (_, Some(&Scalar::Int(int))) => f64::from(int),
            (_, Some(&Scalar::Float(float))) => f64::from(float),
            _ => return None,
        };
        Some(Key::Number(match converted.ty.single()? {
            Base::Float | Base::Double => number.to_bits(),
            Base::Int | Base::Int64 => number as i32 as u64,
            _ => u64::from(number as i32 as u8),
        }))
    }
}
