//! Writes a checked body as bytes.

use crate::routine::{Adapter, Operation, Purpose, Routine, Step};
use crate::source::{Source, Span, typed_place};
use crate::unit::Unit;
use std::borrow::Cow;
use std::sync::Arc;
use usc_format::Scalar;
use usc_format::bytecode::Assembler;
use usc_format::package::{Body, FileId};

/// A body whose names and files are not yet numbered as in the package. A `FileId` indexes the sources.
pub struct Assembled<'a> {
    pub purpose: Purpose,
    pub body: Body,
    /// The routine's names, then those of its literals, each with the offset at which it is spelt so.
    pub names: Vec<(u32, Cow<'a, str>)>,
    /// Of the constant kinds that it uses.
    pub opcodes: Vec<u8>,
    pub adapters: Vec<Adapter>,
}

pub fn assemble<'a>(purpose: Purpose, routine: Routine<'a>, unit: &Unit, sources: &[Arc<Source>]) -> Assembled<'a> {
    let mut assembler = Assembler::default();
    // Both number their labels from zero.
    for _ in 0..routine.labels {
        assembler.new_label();
    }
    let mut names: Vec<_> = routine.names.iter().map(|&(offset, name)| (offset, Cow::Borrowed(name))).collect();
    let (mut opcodes, mut waiting) = (Vec::new(), Vec::new());
    for &step in &routine.steps {
        match step {
            Step::Place(label) => assembler.place(label),
            Step::Run(node) => waiting.push(node),
        }
        while let Some(id) = waiting.pop() {
            let node = &routine[id];
            let place = typed_place(sources, unit.text.place(Span { end: node.span.start, ..node.span }));
            assembler.line(FileId(place.file as u32), sources[place.file].line(place.span.start));
            match &node.operation {
                Operation::Op(op) => assembler.op(*op),
                Operation::Constant(constant) => {
                    assembler.constant(constant.opcode, &constant.payload);
                    if !opcodes.contains(&constant.opcode) {
                        opcodes.push(constant.opcode);
                    }
                    names.extend(constant.payload.iter().filter_map(|part| match part {
                        Scalar::Name(name) => Some((node.span.start, Cow::Owned(name.clone()))),
                        _ => None,
                    }));
                }
            }
            waiting.extend(routine.inputs(id).iter().rev());
        }
    }
    Assembled { purpose, body: assembler.finish(routine.locals), names, opcodes, adapters: routine.adapters }
}
