//! The values of a waiting call that a save holds, under the names by which another build finds them.

use crate::code::Wait;
use crate::package::{FunctionFlags, NameId, Type};
use crate::save::Stop;
use crate::vm::frames::{FrameValue, WaitingCode};
use crate::vm::host::Loaded;
use rustc_hash::FxHashMap;

pub(super) struct NamedValue {
    /// That of a value which the script has no name for starts with `#`.
    pub name: String,
    pub value: FrameValue,
    pub ty: Type,
}

pub(super) fn stop_of(wait: &Wait) -> Stop {
    Stop { offset: wait.offset, is_call: wait.call.is_some() }
}

/// The parameters that are not `out`, and the locals that have a name. The caller makes `out` arguments again.
///
/// Locals of different blocks can share a name and differ in type. The one that is in scope at `offset` was used last.
pub(super) fn variables(program: &Loaded, code: WaitingCode, offset: u32) -> Vec<NamedValue> {
    let package = &program.schema().package;
    let function = &package[code.function()];
    let mut values = Vec::new();
    let mut places = FxHashMap::default();
    for index in 0..code.waits().variables.len() {
        if function.parameters.get(index).is_none_or(|parameter| !parameter.is_out())
            && let Some((name, ty)) = function.variable(index)
            && name != NameId::NONE
        {
            let value = NamedValue { name: package[name].to_owned(), value: FrameValue::Variable(index as u32), ty };
            let (place, rival) = places.entry(name).or_insert((values.len(), index));
            let last_use = |variable| program.outline(code.function()).last_use(variable, offset);
            if *rival == index {
                values.push(value);
            } else if !function.is(FunctionFlags::NATIVE) && last_use(index) > last_use(*rival) {
                (values[*place], *rival) = (value, index);
            }
        }
    }
    values
}

/// Where code goes on that restarts at the label, or at its start.
pub(super) fn restart_offset(program: &Loaded, code: WaitingCode, label: Option<NameId>) -> u32 {
    label.and_then(|label| program.outline(code.function()).offset_of_label(label)).unwrap_or(0)
}

/// What a call needs at this wait beside its `variables`.
pub(super) fn nameless_values(program: &Loaded, code: WaitingCode, wait: &Wait) -> Vec<NamedValue> {
    let package = &program.schema().package;
    let function = &package[code.function()];
    let outline = (!function.is(FunctionFlags::NATIVE)).then(|| program.outline(code.function()));
    let mut values = Vec::new();
    for index in 0..code.waits().variables.len() {
        if let Some(fingerprint) = outline.and_then(|outline| outline.hidden_local(index, stop_of(wait)))
            && let Some((_, ty)) = function.variable(index)
        {
            let name = format!("#local {:08x}", fingerprint.0);
            values.push(NamedValue { name, value: FrameValue::Variable(index as u32), ty });
        }
    }
    for (index, pending) in (0..).zip(&wait.pending) {
        let name = match outline {
            Some(outline) => format!("#pending {:08x}", outline.expression(package, pending.offset).0),
            None => "#result".to_owned(),
        };
        values.push(NamedValue { name, value: FrameValue::Pending(index), ty: pending.ty });
    }
    values
}
