//! Writes suspended calls. Each is its place, its object, and the values that the rest of its function can read.

use super::declarations::number;
use super::writer::{FrameForm, Writer};
use crate::code::{Code, Entry, OMITTED, Reg, Wait};
use crate::error::Result;
use crate::package::{FunctionFlags, FunctionId, NameId, Type};
use crate::save::{Resume, SavedFrame, Stop};
use crate::vm::program::Loaded;
use crate::vm::stack::Position;

/// A value in a frame, under the name by which another build finds it.
pub(super) struct FrameValue {
    pub name: String,
    pub register: Reg,
    pub ty: Type,
}

pub(super) fn stop_of(wait: &Wait) -> Stop {
    Stop { offset: wait.offset, is_call: wait.call.is_some() }
}

/// The parameters that are not `out`, and the locals that have a name. The caller makes `out` arguments again.
pub(super) fn named_values(program: &Loaded, id: FunctionId, code: &Code) -> Vec<FrameValue> {
    let (package, function) = (&program.schema.package, &program.schema.package[id]);
    let registers = code.waits.iter().flat_map(|waits| &waits.variables).enumerate();
    let by_value = registers.filter(|&(index, _)| function.parameters.get(index).is_none_or(|it| !it.is_out()));
    let values = by_value.filter_map(|(index, &register)| {
        let (name, ty) = function.variable(index).filter(|&(name, _)| name != NameId::NONE)?;
        Some(FrameValue { name: package[name].to_owned(), register, ty })
    });
    values.collect()
}

/// What a frame needs at this place beside its named values.
pub(super) fn nameless_values(program: &Loaded, id: FunctionId, code: &Code, wait: &Wait) -> Vec<FrameValue> {
    let (package, function) = (&program.schema.package, &program.schema.package[id]);
    let pending = wait.pending.iter();
    if function.is(FunctionFlags::NATIVE) {
        return pending.map(|it| FrameValue { name: "#result".to_owned(), register: it.register, ty: it.ty }).collect();
    }
    let outline = program.outline(id);
    let registers = code.waits.iter().flat_map(|waits| &waits.variables).enumerate();
    let hidden = registers.filter_map(|(index, &register)| {
        let name = format!("#local {:08x}", outline.hidden_local(index, stop_of(wait))?.0);
        Some(FrameValue { name, register, ty: function.variable(index)?.1 })
    });
    let pending = pending.map(|it| {
        let name = format!("#pending {:08x}", outline.expression(package, it.offset).0);
        FrameValue { name, register: it.register, ty: it.ty }
    });
    hidden.chain(pending).collect()
}

impl Writer<'_> {
    /// Writes which calls are open, outermost first, and then the values of each.
    pub fn frames(&mut self, innermost: Position, calls: u32) -> Result<()> {
        let mut frames = Vec::with_capacity(calls as usize);
        for position in innermost.with_callers() {
            frames.push((position.frame, self.frame_form(position, frames.is_empty())));
        }
        self.put(frames.len() as u32);
        for (frame, form) in frames.iter().rev() {
            self.put(form.number);
            self.object(Some(frame.this()));
            self.put(frame.get::<u32>(OMITTED) & form.optional_parameters);
        }
        frames.into_iter().rev().try_for_each(|(frame, form)| self.values(frame.0, form.parts))
    }

    pub fn function(&mut self, function: FunctionId) {
        let number = number(&mut self.declarations.functions, function);
        self.put(number);
    }

    fn frame_form(&mut self, Position { next, frame }: Position, is_innermost: bool) -> FrameForm {
        self.frames.get(&(next.bits(), is_innermost)).cloned().unwrap_or_else(|| {
            let entry = frame.entry();
            let code = entry.code().expect("code that has run is lowered");
            let form = self.describe_frame(&entry, code, code.index_of(next), is_innermost);
            self.frames.insert((next.bits(), is_innermost), form.clone());
            form
        })
    }

    fn describe_frame(&mut self, entry: &Entry, code: &Code, next: u32, is_innermost: bool) -> FrameForm {
        let (program, id) = (&*self.machine.program, entry.function);
        let (package, function) = (&program.schema.package, &program.schema.package[id]);
        let waits = code.waits.as_ref().expect("only code that can wait is suspended");
        let mut values = named_values(program, id, code);
        let resume = match waits.resuming_at(next).filter(|wait| wait.call.is_none() == is_innermost) {
            Some(wait) => {
                values.extend(nameless_values(program, id, code, wait));
                if function.is(FunctionFlags::NATIVE) {
                    Resume::InNative
                } else {
                    Resume::At(Box::new(program.outline(id).describe(package, stop_of(wait))))
                }
            }
            None => {
                let label = code.labels.iter().filter(|(_, label)| label.inside == next).map(|(&name, _)| name).min();
                Resume::Restart(label.map(|name| package[name].to_owned()))
            }
        };
        let parts = self.declarations.add_parts(values.iter().map(|value| (value.register.into(), value.ty)));
        self.tables.frames.push(SavedFrame {
            function: number(&mut self.declarations.functions, id),
            resume,
            parameters: function.parameters.iter().map(|it| package[it.name].to_owned()).collect(),
            variables: values.into_iter().map(|value| self.declarations.variable(value.name, value.ty)).collect(),
        });
        let optional = function.parameters.iter().enumerate().filter(|(_, parameter)| parameter.is_optional());
        let optional_parameters = optional.map(|(index, _)| 1 << index).sum();
        FrameForm { number: self.tables.frames.len() as u32 - 1, parts, optional_parameters }
    }
}
