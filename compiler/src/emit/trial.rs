//! A package that exists only to try the handlers of some literals.

use super::bodies::{Assembled, Emitter};
use crate::model::{Literal, Model};
use crate::source::Source;
use crate::typed::{Body, BodyOwner, Content};
use std::sync::Arc;
use usc_format::bytecode::Op;
use usc_format::package::ClassId;

fn written(
    model: &Model,
    (class, owner): (ClassId, BodyOwner),
    sources: &[Arc<Source>],
    write: impl FnOnce(&mut Emitter),
) -> Assembled {
    let body = Body {
        expressions: Default::default(),
        locals: Vec::new(),
        holders_of_constants: Vec::new(),
        content: Content::StateCode(Vec::new()),
    };
    let mut emitter = Emitter::new(model, class, owner, &body, sources);
    write(&mut emitter);
    emitter.finish()
}

/// Takes the place of a body, and fails with the message.
pub fn failing(model: &Model, body: (ClassId, BodyOwner), message: &str, sources: &[Arc<Source>]) -> Assembled {
    written(model, body, sources, |emitter| {
        let message = emitter.name(message, 0);
        emitter.assembler.op(Op::Fail(message));
    })
}

/// One statement for each literal. `class` is any that has a source.
pub fn listing<'l>(
    model: &Model,
    class: ClassId,
    literals: impl Iterator<Item = &'l Literal>,
    sources: &[Arc<Source>],
) -> Assembled {
    written(model, (class, BodyOwner::Class), sources, |emitter| {
        for literal in literals {
            emitter.literal(literal, 0);
        }
    })
}
