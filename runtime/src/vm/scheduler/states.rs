//! Changing state, and the state stack. The events can collect, so the object is given by a handle.

use super::events::{EventArgument, send_common, send_event};
use crate::code::Dispatch;
use crate::error::{Cause, Result};
use crate::heap::ObjectRef;
use crate::package::{ClassId, NameId};
use crate::vm::exec::Machine;
use crate::vm::parts::Object;
use crate::vm::world::{Progress, World};

/// The choices of `GotoState` beside the state and the label.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StateChange {
    /// Calls `EndState` and `BeginState` even if the state stays the same.
    pub force_events: bool,
    /// Leaves the paused states where they are. Otherwise they are dropped, with no events.
    pub keep_stack: bool,
}

#[inline]
fn in_world<'m>(machine: &'m mut Machine, handle: Object) -> Result<(ObjectRef<'m>, &'m mut World)> {
    let (heap, parts) = machine.split();
    Ok((parts.handles.require(heap, handle)?, &mut parts.world))
}

fn send(machine: &mut Machine, handle: Object, event: NameId, argument: EventArgument) -> Result<()> {
    let object = in_world(machine, handle)?.0.store();
    let outcome = send_event(machine, object, event, argument);
    go_on_changing(machine);
    outcome
}

/// After an event, the change of state goes on, and a debugger has to know that it may be the host's.
#[inline(always)]
fn go_on_changing(machine: &mut Machine) {
    machine.parts_mut().debugging.is_changed = true;
}

pub(in crate::vm) fn goto_state(
    machine: &mut Machine,
    handle: Object,
    asked: NameId,
    label: NameId,
    how: StateChange,
) -> Result<()> {
    let events = machine.executable().events();
    let follows_ue1 = machine.executable().rules().follows_ue1;
    let Some((table, start)) = find_destination(machine, handle, asked, label)? else { return Ok(()) };
    let (state, table) = (start.dispatch.state(), (table, start.dispatch));
    let (object, world) = in_world(machine, handle)?;
    let index = world.index_of(object);
    let old = object.dispatch().state();
    let has_events = old != state || how.force_events;

    let record = world.record_mut(index);
    if has_events && old != NameId::NONE && !record.is_ending_state && object.dispatch().handlers.end_state.is_some() {
        let (id, entered) = (record.current.id, record.states_entered);
        record.is_ending_state = true;
        let object = object.store();
        let ended = send_common(machine, object, (events.end_state, |it| it.end_state), EventArgument::State(state));
        go_on_changing(machine);
        let record = machine.parts_mut().world.record_mut(index);
        record.is_ending_state = false;
        // A change of state inside `EndState` wins over this one. In UE1 it has to lead into another state.
        let is_overtaken = if follows_ue1 { record.states_entered != entered } else { record.current.id != id };
        if ended.is_err() || is_overtaken {
            return ended;
        }
    }

    let progress = start.progress(machine)?;
    let (object, world) = in_world(machine, handle)?;
    let record = world.record_mut(index);
    if !how.keep_stack {
        record.paused.clear();
    }
    if !follows_ue1 || asked != old {
        record.disabled_events.clear();
    }
    record.states_entered = record.states_entered.wrapping_add((asked != old && state != NameId::NONE).into());
    let entered = record.states_entered;
    let id = world.restart(object, table, progress);
    if !has_events || state == NameId::NONE {
        return Ok(());
    }
    let object = object.store();
    let begun = send_common(machine, object, (events.begin_state, |it| it.begin_state), EventArgument::State(old));
    go_on_changing(machine);
    begun?;
    if follows_ue1 {
        // There the label is set last, and so wins over one that `BeginState` chose in the same state.
        let (object, world) = in_world(machine, handle)?;
        let record = world.record(index);
        let is_same_stay = record.states_entered == entered && record.current.state == table.0;
        if is_same_stay && record.current.id != id {
            world.restart(object, table, progress);
        }
    }
    Ok(())
}

/// The name of the table to go to, or `None` if nothing changes. In UE1, a state that the class lacks leads to no state.
#[inline]
fn find_destination<'a>(
    machine: &mut Machine<'a>,
    handle: Object,
    asked: NameId,
    label: NameId,
) -> Result<Option<(NameId, StartOfState<'a>)>> {
    let events = machine.executable().events();
    let follows_ue1 = machine.executable().rules().follows_ue1;
    let (object, world) = in_world(machine, handle)?;
    if !world.has_states(object) {
        machine.warn(Cause::Other, "GotoState does nothing, since an object from `new` has no states in UE1")?;
        return Ok(None);
    }
    let state = match asked {
        _ if asked == events.auto => object.auto_state(),
        _ if follows_ue1 && asked == object.dispatch().state() => {
            world.record_of(object).map_or(asked, |record| record.current.state)
        }
        _ => asked,
    };
    if state != asked && state == NameId::NONE && !follows_ue1 {
        return Ok(None);
    }
    let class = object.class();
    Ok(match find_start(machine, class, state, label)? {
        Some(start) => Some((state, start)),
        None => machine
            .dispatch_in(class, NameId::NONE)
            .filter(|_| follows_ue1)
            .map(|dispatch| (NameId::NONE, StartOfState { dispatch, label: events.begin, has_label: false })),
    })
}

pub(in crate::vm) fn push_state(
    machine: &mut Machine,
    handle: Object,
    state: NameId,
    label: NameId,
    may_repeat: bool,
) -> Result<()> {
    let events = machine.executable().events();
    let class = in_world(machine, handle)?.0.class();
    let Some(start) = find_start(machine, class, state, label)? else { return Ok(()) };
    let (object, world) = in_world(machine, handle)?;
    if !may_repeat && world.state_stack(object).any(|it| it == state) {
        let message = format!("State '{}' is already on the stack", machine.parts().names.text(state));
        return machine.warn(Cause::Other, message);
    }
    send(machine, handle, events.paused_state, EventArgument::None)?;

    let progress = start.progress(machine)?;
    let (object, world) = in_world(machine, handle)?;
    let index = world.index_of(object);
    let activity = world.new_activity(state, progress);
    let now = world.now;
    let record = world.record_mut(index);
    let mut paused = std::mem::replace(&mut record.current, activity);
    if let Progress::Suspended { wake } = &mut paused.progress {
        *wake = wake.saturating_sub(now);
    }
    record.paused.push(paused);
    world.enter_current_state(object);
    send(machine, handle, events.pushed_state, EventArgument::None)
}

pub(in crate::vm) fn pop_state(machine: &mut Machine, handle: Object) -> Result<()> {
    let events = machine.executable().events();
    let (object, world) = in_world(machine, handle)?;
    let index = world.index_of(object);
    if world.record(index).paused.is_empty() {
        return machine.warn(Cause::Other, "PopState has no paused state to go back to");
    }
    send(machine, handle, events.popped_state, EventArgument::None)?;

    let (object, world) = in_world(machine, handle)?;
    let now = world.now;
    let record = world.record_mut(index);
    // `PoppedState` may have changed the state itself.
    let Some(resumed) = record.paused.pop() else { return Ok(()) };
    record.current = resumed;
    if let Progress::Suspended { wake } = &mut record.current.progress {
        *wake = wake.saturating_add(now);
    }
    world.enter_current_state(object);
    send(machine, handle, events.continued_state, EventArgument::None)
}

/// Where the code of a state is to start.
#[derive(Clone, Copy)]
struct StartOfState<'a> {
    dispatch: &'a Dispatch,
    label: NameId,
    has_label: bool,
}

/// Warns and gives `None` if the class has no such state. The label `None` is `Begin`.
#[inline(always)]
fn find_start<'a>(
    machine: &mut Machine<'a>,
    class: ClassId,
    state: NameId,
    label: NameId,
) -> Result<Option<StartOfState<'a>>> {
    let label = if label == NameId::NONE { machine.executable().events().begin } else { label };
    match machine.dispatch_in(class, state) {
        Some(dispatch) => Ok(Some(StartOfState { dispatch, label, has_label: dispatch.code_with(label).is_some() })),
        None => warn_of_missing_state(machine, class, state).map(|()| None),
    }
}

#[cold]
fn warn_of_missing_state(machine: &mut Machine, class: ClassId, state: NameId) -> Result<()> {
    let parts = machine.parts();
    let class = parts.names.text(machine.schema().package[class].name);
    let message = format!("{class} has no state '{}'", parts.names.text(state));
    machine.warn(Cause::Other, message)
}

impl StartOfState<'_> {
    /// A state need not have a `Begin`, but a label that is asked for by name should be there.
    #[inline]
    fn progress(self, machine: &mut Machine) -> Result<Progress> {
        if self.has_label {
            return Ok(Progress::AtLabel(self.label));
        }
        if self.label != machine.executable().events().begin {
            machine.warn_of_missing_label(self.label)?;
        }
        Ok(Progress::Stopped)
    }
}
