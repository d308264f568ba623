//! Writes suspended calls. Each is its place, its object, and the values that the rest of its function can read.

use super::declarations::number;
use super::output::Output;
use super::values::ValueWriter;
use crate::error::Result;
use crate::package::{FunctionFlags, FunctionId};
use crate::save::{Resume, SavedFrame};
use crate::vm::frames::{FrameValue, WaitingCall};
use crate::vm::host::Loaded;
use crate::vm::snapshot::frame_values::{nameless_values, restart_offset, stop_of, variables};
use rustc_hash::FxHashMap;

/// What the calls that go on at one place have in common.
struct FrameForm {
    values: Vec<FrameValue>,
    /// The other bits of a frame's mask may be left from an earlier call.
    optional_parameters: u32,
}

pub(super) struct FrameWriter<'p> {
    program: &'p Loaded,
    /// In the order of the save's table of frames.
    forms: Vec<FrameForm>,
    numbers: FxHashMap<(FunctionId, u32, bool), usize>,
}

impl<'p> FrameWriter<'p> {
    pub fn new(program: &'p Loaded) -> FrameWriter<'p> {
        FrameWriter { program, forms: Vec::new(), numbers: FxHashMap::default() }
    }

    /// Takes the calls innermost first. Writes which they are, outermost first, and then the values of each.
    pub fn calls<'h>(
        &mut self,
        values: &mut ValueWriter<'h>,
        calls: impl Iterator<Item = WaitingCall<'h>>,
    ) -> Result<()> {
        let calls = Vec::from_iter(calls.map(|call| (call, self.number_of(&mut values.out, call))));
        values.out.put(calls.len() as u32);
        for &(call, number) in calls.iter().rev() {
            values.out.put(number as u32);
            values.out.object(Some(call.this()));
            values.out.put(call.omitted() & self.forms[number].optional_parameters);
        }
        for &(call, number) in calls.iter().rev() {
            for &value in &self.forms[number].values {
                values.value(call.value(value))?;
            }
        }
        Ok(())
    }

    fn number_of(&mut self, out: &mut Output, call: WaitingCall) -> usize {
        *self.numbers.entry(call.key()).or_insert_with(|| {
            self.forms.push(describe(self.program, out, call));
            self.forms.len() - 1
        })
    }
}

/// Adds the call's place to the save's table of frames.
fn describe(program: &Loaded, out: &mut Output, call: WaitingCall) -> FrameForm {
    let package = &program.schema().package;
    let id = call.code().function();
    let function = &package[id];
    let offset = call.wait().map_or_else(|| restart_offset(program, call.code(), call.label()), |wait| wait.offset);
    let mut values = variables(program, call.code(), offset);
    let resume = match call.wait() {
        Some(wait) => {
            values.extend(nameless_values(program, call.code(), wait));
            if function.is(FunctionFlags::NATIVE) {
                Resume::InNative
            } else {
                Resume::At(Box::new(program.outline(id).describe(package, stop_of(wait))))
            }
        }
        None => Resume::Restart(call.label().map(|name| package[name].to_owned())),
    };
    let optional = function.parameters.iter().enumerate().filter(|(_, parameter)| parameter.is_optional());
    let form = FrameForm {
        values: values.iter().map(|named| named.value).collect(),
        optional_parameters: optional.map(|(index, _)| 1 << index).sum(),
    };
    out.tables.frames.push(SavedFrame {
        function: number(&mut out.declarations.functions, id),
        resume,
        parameters: function.parameters.iter().map(|it| package[it.name].to_owned()).collect(),
        variables: values.into_iter().map(|named| out.declarations.variable(named.name, named.ty)).collect(),
    });
    form
}
