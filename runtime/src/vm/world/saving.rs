//! An object's states, code and timers in a save.

use super::timers::Timer;
use super::{Activity, Progress, Time, World};
use crate::code::{Dispatch, Shared};
use crate::error::{Result, load_error};
use crate::heap::{Address, ObjectFlags, ObjectPtr};
use crate::package::NameId;
use crate::save::Clock;
use crate::vm::snapshot::{Outcome, Reader, Writer, damaged};
use crate::vm::stack::{Frame, Position};

const STOPPED: u8 = 0;
const AT_LABEL: u8 = 1;
const AT_FUNCTION: u8 = 2;
const SUSPENDED: u8 = 3;

/// A looping timer catches up on every period that it missed, so a forged time would hold up the next tick for good.
const MAX_OVERDUE: Time = 1_000_000_000;

impl World {
    pub fn clock(&self) -> Clock {
        Clock { now: self.now, last_serial: self.last_serial }
    }

    pub fn set_clock(&mut self, clock: Clock) {
        (self.now, self.last_serial) = (clock.now, clock.last_serial);
    }

    pub fn actor_count(&self) -> usize {
        self.actors.len()
    }

    /// In the order of spawning.
    pub fn actors(&self) -> impl Iterator<Item = ObjectPtr> {
        self.actors.values().filter_map(|&index| Some(self.records[index].as_ref()?.object))
    }
}

impl Writer<'_> {
    pub(in crate::vm) fn record(&mut self, object: ObjectPtr) -> Result<()> {
        let record = self.machine.world.existing(object);
        self.put(record.is_some());
        let Some(record) = record else { return Ok(()) };
        self.put(record.serial);
        self.put(record.is_tick_enabled);
        self.put(record.disabled_events.len() as u32);
        record.disabled_events.iter().for_each(|&event| self.name(event));
        self.put(record.timers.len() as u32);
        for timer in &record.timers {
            self.object(Some(timer.target));
            self.name(timer.function);
            self.put(timer.rate.to_bits());
            self.put(timer.loops);
            self.put(timer.time);
            self.put(timer.is_paused);
        }
        self.put(record.paused.len() as u32);
        record.paused.iter().chain([&record.current]).try_for_each(|activity| self.activity(activity))
    }

    fn activity(&mut self, activity: &Activity) -> Result<()> {
        self.name(activity.dispatch.state());
        match activity.progress {
            Progress::Stopped | Progress::Running => self.put(STOPPED),
            Progress::AtLabel(label) => {
                self.put(AT_LABEL);
                self.name(label);
            }
            Progress::AtFunction(entry) => {
                self.put(AT_FUNCTION);
                self.function(entry.function);
            }
            Progress::Suspended { next, frame_offset, calls, wake } => {
                self.put(SUSPENDED);
                self.put(wake);
                crate::wire::Wire::put(&activity.waiting, &mut self.out);
                let frame = Frame(Address::for_reading(&activity.frames).add(frame_offset));
                self.frames(Position { next, frame }, calls)?;
            }
        }
        Ok(())
    }
}

impl Reader<'_> {
    /// With no object, it passes over the record.
    pub(in crate::vm) fn record(&mut self, object: Option<ObjectPtr>) -> Outcome<()> {
        if !self.get::<bool>()? {
            return Ok(());
        }
        let (serial, is_tick_enabled) = (self.get::<Option<u32>>()?, self.get()?);
        let disabled_events = (0..self.get::<u32>()?).map(|_| self.name()).collect::<Outcome<_>>()?;
        let timers = (0..self.get::<u32>()?).filter_map(|_| self.timer().transpose()).collect::<Outcome<_>>()?;
        let paused = (0..self.get::<u32>()?).filter_map(|_| self.activity(object, serial.is_some(), 0).transpose());
        let paused = paused.collect::<Outcome<_>>()?;
        let current = self.activity(object, serial.is_some(), self.machine.world.now)?;
        let Some((object, current)) = object.zip(current) else { return Ok(()) };

        let (world, tick) = (&mut self.machine.world, self.machine.image.events.tick);
        let is_possible = |serial| (1..=world.last_serial).contains(&serial) && !object.is(ObjectFlags::DESTROYED);
        if object.record().is_some() || !serial.is_none_or(is_possible) {
            return Err(damaged("an actor has an impossible place in the world"));
        }
        let index = world.index_of(object);
        if serial.and_then(|serial| world.actors.insert(serial, index)).is_some() {
            return Err(damaged("two actors have one place in the world"));
        }
        object.set_dispatch(current.dispatch);
        let record = world.record(index);
        (record.serial, record.is_tick_enabled, record.disabled_events) = (serial, is_tick_enabled, disabled_events);
        (record.current, record.paused) = (current, paused);
        // The collector sees only an actor's timers.
        record.timers = if serial.is_some() { timers } else { Vec::new() };
        world.update_ticking(index, tick);
        world.book(index);
        Ok(())
    }

    /// `None` if its object is gone.
    fn timer(&mut self) -> Outcome<Option<Timer>> {
        let (target, function, rate) = (self.object()?, self.name()?, f32::from_bits(self.get()?));
        let (loops, time, is_paused) = (self.get()?, self.get::<Time>()?, self.get()?);
        let time = if is_paused { time } else { time.max(self.machine.world.now.saturating_sub(MAX_OVERDUE)) };
        Ok(target.map(|target| Timer { target, function, rate, loops, time, is_paused }))
    }

    /// `at_once` is the waking time of code that need not wait.
    fn activity(&mut self, object: Option<ObjectPtr>, is_actor: bool, at_once: Time) -> Outcome<Option<Activity>> {
        let (state, tag) = (self.name()?, self.get::<u8>()?);
        let dispatch = object.map(|object| self.state(object, state, is_actor && tag != STOPPED)).transpose()?;
        let mut activity = dispatch.map(|dispatch| self.machine.world.activity(dispatch, Progress::Stopped));
        let progress = match tag {
            STOPPED => Progress::Stopped,
            AT_LABEL => match (self.name()?, dispatch) {
                (label, Some(dispatch)) if is_actor && dispatch.code_with(label).is_none() => {
                    let (state, label) = (self.machine.name_text(state), self.machine.name_text(label));
                    return Err(load_error(format!(
                        "the label {label}, where the state {state} was to start, is gone"
                    )));
                }
                (label, _) => Progress::AtLabel(label),
            },
            AT_FUNCTION => self.started_function(object)?,
            SUSPENDED if is_actor => {
                let (wake, waiting) = (self.get()?, self.get()?);
                match self.frames(object)?.zip(activity.as_mut()) {
                    Some((resumed, activity)) => {
                        let (Position { next, frame }, bottom) = (resumed.innermost, self.machine.stack.bottom());
                        let words = frame.end().words_since(bottom);
                        activity.frames = vec![0; words as usize];
                        Address::of(&mut activity.frames).copy_from(bottom, words);
                        self.machine.heap.charge(4 * u64::from(words));
                        self.machine.heap.check_growth().map_err(|error| load_error(error.message()))?;
                        let (wake, waiting) = if resumed.is_restarted { (at_once, None) } else { (wake, waiting) };
                        activity.waiting = waiting;
                        Progress::Suspended {
                            next,
                            frame_offset: frame.0.words_since(bottom),
                            calls: resumed.calls,
                            wake,
                        }
                    }
                    None => Progress::Stopped,
                }
            }
            _ => return Err(damaged("an object's code is in an impossible condition")),
        };
        Ok(activity.map(|activity| Activity { progress, ..activity }))
    }

    fn state(&mut self, object: ObjectPtr, state: NameId, has_code: bool) -> Outcome<Shared<Dispatch>> {
        let (image, schema, class) = (self.machine.image, self.machine.schema, object.class());
        if let Some(dispatch) = image.in_state(&schema, class, state) {
            return Ok(dispatch);
        }
        let path = format!("{}.{}", &schema.package[schema.package[class].name], self.machine.name_text(state));
        if has_code {
            return Err(load_error(format!("the state {path} is gone, and its code was running")));
        }
        self.remark(format!("the state {path} is gone, so its objects are in no state"));
        Ok(image.stateless(&schema, class))
    }

    fn started_function(&mut self, object: Option<ObjectPtr>) -> Outcome<Progress> {
        let (function, schema) = (self.function()?, self.machine.schema);
        let Some(object) = object else { return Ok(Progress::Stopped) };
        let can_start = |&id: &_| {
            let function: &crate::package::Function = &schema.package[id];
            let is_plain = function.is_callable() && function.parameters.is_empty() && function.result.is_none();
            is_plain && schema.is_a(object.class(), function.class)
        };
        let started = function.filter(can_start).map(|id| Progress::AtFunction(self.machine.image.entry(id)));
        let name = self.machine.object_name(object);
        started.ok_or_else(|| load_error(format!("the function that {name} was to start is gone or has changed")))
    }
}
