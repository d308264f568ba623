//! Checks a body for an editor, and then answers questions in its scope.

use super::callees::Resolution;
use super::checker::{Checker, Slot};
use crate::model::{Definition, Model, Ty};
use crate::routine::{Operation, Purpose};
use crate::source::Span;
use crate::syntax::{Call, Constant, Expr};
use usc_format::package::{ClassId, FunctionId};

pub struct Probe<'a>(Checker<'a>);

impl<'a> Probe<'a> {
    /// Without a body, the scope is that of the class.
    pub fn new(model: &'a Model<'a>, class: ClassId, body: Option<Purpose>) -> Probe<'a> {
        let mut checker = Checker { mentions: Some(Vec::new()), ..Checker::new(model, class) };
        body.into_iter().for_each(|purpose| checker.any_body(purpose));
        Probe(checker)
    }

    /// What the names since the last call stand for. Of two meanings for one name, the later holds.
    pub fn take_mentions(&mut self) -> Vec<(Span, Definition)> {
        self.0.mentions.replace(Vec::new()).unwrap_or_default()
    }

    /// With the parameters.
    pub fn locals(&self) -> impl Iterator<Item = Definition> {
        self.0.slots.values().map(Slot::definition)
    }

    /// The literal at an offset, in the form that is emitted.
    pub fn constant_at(&self, offset: u32) -> Option<(Span, &Constant)> {
        self.0.routine.nodes().iter().rev().find_map(|node| match &node.operation {
            Operation::Constant(constant) if node.span.touches(offset) => Some((node.span, &**constant)),
            _ => None,
        })
    }

    /// The type whose members can follow the expression and a dot.
    pub fn type_of(&mut self, expr: &'a Expr) -> Ty {
        self.0.holder(expr).ty
    }

    pub fn callee(&mut self, call: &'a Call) -> Option<FunctionId> {
        match self.0.resolve(call, call.name.span) {
            Resolution::Callee(callee, _) => Some(callee.function),
            Resolution::Done(_) => None,
        }
    }
}
