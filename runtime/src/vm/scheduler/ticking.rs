//! The actors' turns in a tick.

use super::events::{EventArgument, call_event, send_event};
use super::state_code::run_state_code;
use crate::error::{Cause, Result};
use crate::heap::{ObjectFlags, ObjectRef};
use crate::package::NameId;
use crate::vm::exec::Machine;
use crate::vm::world::World;

/// Gives each actor that has something to do its turn. After an error, those that missed it take it in the next tick.
pub(in crate::vm) fn run_round(machine: &mut Machine) -> Result<()> {
    machine.parts_mut().world.open_round();
    let outcome = take_turns(machine);
    let world = &mut machine.parts_mut().world;
    world.close_round();
    if world.take_due_forgetting() {
        machine.forget_destroyed();
    }
    outcome
}

fn take_turns(machine: &mut Machine) -> Result<()> {
    let seconds = machine.parts().world.tick_length.as_secs_f32();
    loop {
        let (heap, parts) = machine.split();
        let Some(index) = parts.world.start_turn(heap) else { return Ok(()) };
        let outcome = take_turn(machine, index, seconds);
        machine.parts_mut().world.end_turn(index);
        outcome?;
    }
}

fn take_turn(machine: &mut Machine, index: usize, seconds: f32) -> Result<()> {
    machine.probe()?;
    let record = machine.parts().world.record(index);
    if let Some(tick) = record.tick {
        let actor = record.object.get(machine.heap()).store();
        call_event(machine, actor, tick, EventArgument::Seconds(seconds))?;
    }
    run_state_code(machine, index)?;
    fire_timers(machine, index)?;
    if machine.parts().world.record(index).is_watched { count_variables(machine, index) } else { Ok(()) }
}

/// The timer of an older engine, and then `LifeSpan`.
#[inline(never)]
fn count_variables(machine: &mut Machine, index: usize) -> Result<()> {
    let rules = machine.executable().rules();
    if ask_world(machine, index, World::count_timer) {
        send_to_actor(machine, index, rules.timer_event)?;
    }
    if ask_world(machine, index, World::count_life_span) {
        // An actor whose last event fails must still go.
        let outcome = send_to_actor(machine, index, rules.expired_event);
        return outcome.and(send_to_actor(machine, index, rules.destroy));
    }
    let (heap, parts) = machine.split();
    let actor = parts.world.record(index).object.get(heap);
    parts.world.update_watch(actor, index);
    Ok(())
}

/// False if the actor has been destroyed.
fn ask_world(machine: &mut Machine, index: usize, question: fn(&mut World, ObjectRef, usize) -> bool) -> bool {
    let (heap, parts) = machine.split();
    let actor = parts.world.record(index).object.get(heap);
    !actor.is(ObjectFlags::DESTROYED) && question(&mut parts.world, actor, index)
}

fn send_to_actor(machine: &mut Machine, index: usize, event: NameId) -> Result<()> {
    let actor = machine.parts().world.record(index).object.get(machine.heap()).store();
    send_event(machine, actor, event, EventArgument::None)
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
