//! The actors' turns in a tick.

use super::events::{EventArgument, call_event, send_event};
use super::state_code::run_state_code;
use crate::error::{Cause, Result};
use crate::heap::ObjectFlags;
use crate::vm::exec::Machine;

/// Gives each actor that has something to do its turn. After an error, those that missed it take it in the next tick.
pub(in crate::vm) fn run_round(machine: &mut Machine, seconds: f32) -> Result<()> {
    machine.parts_mut().world.open_round();
    while let Some(index) = machine.parts_mut().world.start_turn() {
        let outcome = take_turn(machine, index, seconds);
        let world = &mut machine.parts_mut().world;
        world.end_turn(index);
        if outcome.is_err() {
            world.close_round();
            return outcome;
        }
    }
    Ok(())
}

fn take_turn(machine: &mut Machine, index: usize, seconds: f32) -> Result<()> {
    machine.probe()?;
    let record = machine.parts().world.record(index);
    if let Some(tick) = record.tick {
        let actor = record.object.get(machine.heap()).store();
        call_event(machine, actor, tick, EventArgument::Seconds(seconds))?;
    }
    run_state_code(machine, index)?;
    fire_timers(machine, index)
}

fn fire_timers(machine: &mut Machine, index: usize) -> Result<()> {
    while !machine.parts().world.record(index).timers.is_empty() {
        let (heap, parts) = machine.split();
        let Some((target, function)) = parts.world.take_due_timer(heap, index) else { break };
        let is_known = target.dispatch().function(function).is_some();
        if is_known && !target.is(ObjectFlags::DESTROYED) {
            let target = target.store();
            send_event(machine, target, function, EventArgument::None)?;
            continue;
        }
        parts.world.record_mut(index).timers.retain(|timer| !timer.calls(target.id(), function));
        if !is_known {
            let object = parts.names.of_object(target);
            let function = parts.names.text(function);
            let message = format!("A timer was cleared, because {object} has no function '{function}'");
            machine.warn(Cause::Other, message)?;
        }
    }
    Ok(())
}
