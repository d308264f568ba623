//! Checks a body for an editor, and then answers questions in its scope.

use super::callees::Resolution;
use super::checker::Checker;
use crate::model::{Definition, Literal, Model, Ty};
use crate::source::Span;
use crate::syntax::{Call, Constant, Expr};
use crate::typed::{BodyOwner, Conversion, ExprKind};
use usc_format::package::{ClassId, FunctionId};

pub struct Probe<'a>(Checker<'a>);

impl<'a> Probe<'a> {
    /// Without a body, the scope is that of the class.
    pub fn new(model: &'a Model, class: ClassId, body: Option<BodyOwner>) -> Probe<'a> {
        let mut checker = Checker { mentions: Some(Vec::new()), ..Checker::new(model, class) };
        if let Some(owner) = body {
            checker.content(owner);
        }
        Probe(checker)
    }

    /// Narrows the scope to the locals that an offset sees.
    pub fn at(mut self, offset: u32) -> Probe<'a> {
        self.0.return_to(offset);
        self
    }

    /// What the names since the last call stand for. Of two meanings for one name, the later holds.
    pub fn take_mentions(&mut self) -> Vec<(Span, Definition)> {
        self.0.mentions.replace(Vec::new()).unwrap_or_default()
    }

    /// With the parameters.
    pub fn locals(&self) -> impl Iterator<Item = Definition> {
        self.0.bindings.values().map(|binding| self.0.definition_of(binding))
    }

    /// The literal at an offset, as a constant of the type that it is used as.
    pub fn constant_at(&self, offset: u32) -> Option<(Span, Constant)> {
        let expressions = &self.0.expressions;
        let table = &self.0.model.table;
        let mut touched = expressions.iter().rev().map(|(_, expr)| expr).filter(|expr| expr.anchor.touches(offset));
        touched.find_map(|expr| match expr.kind {
            ExprKind::Literal(Literal::Constant(ref constant)) => Some((expr.anchor, constant.clone())),
            ExprKind::Convert { value, conversion: Conversion::Exact, .. } => {
                let number = expressions.exactly_as(value, expr.ty.single()?, table)?;
                Some((expr.anchor, Constant::bare(table, number)))
            }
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
