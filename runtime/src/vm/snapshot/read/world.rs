//! Reads objects' states, code and timers into the world.

use super::frames::FrameReader;
use super::input::{Outcome, damaged, failed};
use super::renames;
use super::values::ValueReader;
use crate::error::load_error;
use crate::heap::{Heap, ObjectFlags, ObjectRef};
use crate::package::{FunctionId, NameId};
use crate::vm::frames::Draft;
use crate::vm::parts::NameTable;
use crate::vm::snapshot::progress_tag;
use crate::vm::world::{Activity, Counts, Progress, Time, Timer, TimerList, World};

/// A looping timer catches up on every period that it missed, so a forged time would hold up the next tick for good.
const MAX_OVERDUE: Time = 1_000_000_000;

/// The frames that an activity is yet to get.
pub(super) struct PendingFrames<'p> {
    pub record: usize,
    pub activity: u64,
    pub draft: Draft<'p>,
}

pub(super) struct WorldReader<'a, 'p> {
    /// Of the save's format.
    pub version: u32,
    pub world: &'a mut World,
    pub names: &'a NameTable,
    pub frames: FrameReader<'p>,
    pub pending: Vec<PendingFrames<'p>>,
}

impl WorldReader<'_, '_> {
    /// With no object, it passes over the record. Gives whether any of its code was waiting.
    pub fn record(&mut self, values: &mut ValueReader, object: Option<ObjectRef>) -> Outcome<bool> {
        if !values.input.get::<bool>()? {
            return Ok(false);
        }
        let serial: Option<u32> = values.input.get()?;
        let is_tick_enabled = values.input.get()?;
        let disabled_events = (0..values.input.get::<u32>()?).map(|_| values.name()).collect::<Outcome<_>>()?;
        let mut timers = TimerList::default();
        for _ in 0..values.input.get::<u32>()? {
            if let Some(timer) = self.timer(values)? {
                timers.replace(timer);
            }
        }
        let mut counts = Counts::default();
        if self.version >= 2 && values.input.get::<bool>()? {
            counts.life_span = f64::from_bits(values.input.get()?);
            counts.timer = f64::from_bits(values.input.get()?);
        }
        let is_driven = self.version >= 2 && values.input.get::<bool>()?;
        let owner =
            Owner { object, is_actor: serial.is_some(), had_record: object.and_then(ObjectRef::record).is_some() };
        let mut was_waiting = false;
        let mut paused = Vec::new();
        for _ in 0..values.input.get::<u32>()? {
            paused.extend(self.activity(values, owner, 0, &mut was_waiting)?);
        }
        let current = self.activity(values, owner, self.world.now, &mut was_waiting)?;
        let Some((object, current)) = object.zip(current) else { return Ok(was_waiting) };

        let is_possible = |serial| (1..=self.world.last_serial).contains(&serial) && !object.is(ObjectFlags::DESTROYED);
        if owner.had_record || !serial.is_none_or(is_possible) {
            return Err(damaged("an actor has an impossible place in the world"));
        }
        object.set_state(current.state);
        let index = self.world.index_of(object);
        let record = self.world.record_mut(index);
        record.is_tick_enabled = is_tick_enabled;
        record.disabled_events = disabled_events;
        record.current = current;
        record.paused = paused;
        record.counts = counts;
        if let Some(serial) = serial {
            record.timers = timers;
            record.is_driven = is_driven;
            if !self.world.place_actor(object, serial) {
                return Err(damaged("two actors have one place in the world"));
            }
        } else {
            self.world.update_events(object, index);
        }
        Ok(was_waiting)
    }

    /// Works out what follows from the actors' variables, once all have their places.
    pub fn finish(&mut self, heap: &Heap) {
        for actor in Vec::from_iter(self.world.actors(heap)) {
            self.world.note_owner(actor);
            self.world.move_timer_to_fields(actor);
            if self.version == 1 {
                self.world.move_timer_to_life_span(actor);
            }
        }
    }

    /// `None` if its object is gone.
    fn timer(&self, values: &mut ValueReader) -> Outcome<Option<Timer>> {
        let target = values.object()?;
        let function = values.name()?;
        let rate = f32::from_bits(values.input.get()?);
        let loops = values.input.get()?;
        let time: Time = values.input.get()?;
        let is_paused = values.input.get()?;
        let time = if is_paused { time } else { time.max(self.world.now.saturating_sub(MAX_OVERDUE)) };
        let Some(target) = target else { return Ok(None) };
        let function = self.function_now(target, function);
        Ok(Some(Timer { target: target.store(), function, rate, loops, time, is_paused }))
    }

    /// The name that the object's function has in this build.
    fn function_now(&self, object: ObjectRef, name: NameId) -> NameId {
        if object.dispatch().function(name).is_some() {
            return name;
        }
        renames::function(object.heap().schema(), object.class(), self.names.text(name)).unwrap_or(name)
    }

    /// `at_once` is the waking time of code that need not wait. `None` if the object is gone.
    fn activity(
        &mut self,
        values: &mut ValueReader,
        Owner { object, is_actor, .. }: Owner,
        at_once: Time,
        was_waiting: &mut bool,
    ) -> Outcome<Option<Activity>> {
        let saved_state = values.name()?;
        let tag = values.input.get::<u8>()?;
        let state = match object {
            Some(object) => self.state(values, object, saved_state, is_actor && tag != progress_tag::STOPPED)?,
            None => NameId::NONE,
        };
        let mut activity = self.world.new_activity(state, Progress::Stopped);
        match tag {
            progress_tag::STOPPED => {}
            progress_tag::AT_LABEL => {
                let label = values.name()?;
                let dispatch = object.and_then(|object| object.dispatch_in(state));
                if is_actor && dispatch.is_some_and(|dispatch| dispatch.code_with(label).is_none()) {
                    let (state, label) = (self.names.text(state), self.names.text(label));
                    return Err(load_error(format!(
                        "the label {label}, where the state {state} was to start, is gone"
                    )));
                }
                activity.progress = Progress::AtLabel(label);
            }
            progress_tag::AT_FUNCTION => {
                let function = values.function()?;
                if let Some(object) = object {
                    activity.progress = Progress::AtFunction(self.started_function(object, function)?.into());
                }
            }
            progress_tag::SUSPENDED if is_actor => {
                *was_waiting = true;
                let wake = values.input.get()?;
                let waiting = values.input.get()?;
                if let Some((resumed, actor)) = self.frames.calls(values, object)?.zip(object) {
                    values.heap.budget().charge(resumed.draft.bytes());
                    values.heap.budget().check_growth().map_err(failed)?;
                    activity.progress = Progress::Suspended { wake: if resumed.is_restarted { at_once } else { wake } };
                    activity.waiting = if resumed.is_restarted { None } else { waiting };
                    let record = self.world.index_of(actor);
                    self.pending.push(PendingFrames { record, activity: activity.id, draft: resumed.draft });
                }
            }
            _ => return Err(damaged("an object's code is in an impossible condition")),
        }
        Ok(object.map(|_| activity))
    }

    /// The saved state, or no state if that is gone and nothing depends on it.
    fn state(&self, values: &mut ValueReader, object: ObjectRef, state: NameId, has_code: bool) -> Outcome<NameId> {
        if object.dispatch_in(state).is_some() {
            return Ok(state);
        }
        if let Some(renamed) = renames::state(object.heap().schema(), object.class(), self.names.text(state)) {
            return Ok(renamed);
        }
        let package = &object.heap().schema().package;
        let path = format!("{}.{}", &package[package[object.class()].name], self.names.text(state));
        if has_code {
            return Err(load_error(format!("the state {path} is gone, and its code was running")));
        }
        values.report.remark(format!("the state {path} is gone, so its objects are in no state"));
        Ok(NameId::NONE)
    }

    fn started_function(&self, object: ObjectRef, function: Option<FunctionId>) -> Outcome<FunctionId> {
        let schema = object.heap().schema();
        let can_start = |&id: &FunctionId| {
            let function = &schema.package[id];
            let is_plain = function.is_callable() && function.parameters.is_empty() && function.result.is_none();
            is_plain && schema.is_a(object.class(), function.class)
        };
        function.filter(can_start).ok_or_else(|| {
            let name = self.names.of_object(object);
            load_error(format!("the function that {name} was to start is gone or has changed"))
        })
    }
}

/// The object whose record is being read.
#[derive(Clone, Copy)]
struct Owner<'h> {
    object: Option<ObjectRef<'h>>,
    is_actor: bool,
    /// Then the save lists it twice.
    had_record: bool,
}
