//! The bytecode of a debugger's expression.

use super::bodies::{Assembled, Emitter};
use crate::model::Model;
use crate::source::Source;
use crate::typed::{Body, BodyOwner, Content};
use std::sync::Arc;
use usc_format::bytecode::Variable;
use usc_format::package::ClassId;

/// `variables` has the number of each of the body's locals in a function that has `count` variables.
pub fn watch(
    model: &Model,
    class: ClassId,
    body: &Body,
    (variables, count): (Vec<Variable>, u32),
    sources: &[Arc<Source>],
) -> Assembled {
    let mut emitter = Emitter::new(model, class, BodyOwner::Class, body, sources);
    (emitter.variables, emitter.parameter_count) = (variables, count);
    emitter.number_asset_paths();
    if let Content::StateCode(statements) = &body.content {
        emitter.statements(statements);
    }
    emitter.finish()
}
