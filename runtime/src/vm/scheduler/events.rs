//! The calls that the world makes by itself.

use crate::code::{Callee, Handlers};
use crate::error::Result;
use crate::heap::StoredObject;
use crate::package::{NameId, Type};
use crate::vm::exec::Machine;

/// The generations of the language give the events different parameters, so the argument is passed only if it fits.
#[derive(Clone, Copy)]
pub(super) enum EventArgument {
    None,
    State(NameId),
    Seconds(f32),
}

/// Calls the object's function of this name, if it has one that does anything.
pub(super) fn send_event(
    machine: &mut Machine,
    object: StoredObject,
    event: NameId,
    argument: EventArgument,
) -> Result<()> {
    let target = object.get(machine.heap());
    match target.dispatch().handler(&machine.schema().package, event) {
        Some(handler) if machine.parts().world.is_event_enabled(target, event) => {
            call_event(machine, object, handler, argument)
        }
        _ => Ok(()),
    }
}

/// As `send_event`, for one whose handler the object's table has at hand.
#[inline(always)]
pub(super) fn send_common(
    machine: &mut Machine,
    object: StoredObject,
    (event, handler): (NameId, fn(&Handlers) -> Option<Callee>),
    argument: EventArgument,
) -> Result<()> {
    let target = object.get(machine.heap());
    match handler(&target.dispatch().handlers) {
        Some(handler) if machine.parts().world.is_event_enabled(target, event) => {
            call_event(machine, object, handler, argument)
        }
        _ => Ok(()),
    }
}

pub(super) fn call_event(
    machine: &mut Machine,
    object: StoredObject,
    handler: Callee,
    argument: EventArgument,
) -> Result<()> {
    let first_type = machine.schema().package[handler.function].parameters.first().map(|parameter| parameter.ty);
    let mut call = machine.prepare_call(object, handler)?;
    match (argument, first_type) {
        (EventArgument::State(state), Some(Type::NAME)) => call.argument(0).0.set_name(state),
        (EventArgument::Seconds(seconds), Some(Type::FLOAT)) => call.argument(0).0.set_float(seconds),
        _ => {}
    }
    call.run()?;
    Ok(())
}
