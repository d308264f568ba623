//! The world: objects' states, and the actors with their clock. All of it is plain data, and it runs no code.
//!
//! A tick visits only the actors that have a `Tick`, that are watched or driven, or whose time has come.
#![forbid(unsafe_code)]

mod calendar;
mod children;
mod clock;
mod counters;
mod latecomers;
mod owners;
mod record;
mod roles;
mod rosters;
mod rounds;
mod time;
mod timer_list;
mod timers;

pub(super) use counters::Counts;
pub(super) use record::{Activity, Progress, Record};
pub(super) use time::Time;
pub(super) use timer_list::TimerList;
pub(super) use timers::Timer;
pub use timers::TimerStatus;

use super::frames::Suspension;
use crate::code::{Callee, Dispatch, WorldRules};
use crate::heap::{Heap, ObjectFlags, ObjectRef};
use crate::package::{ClassId, NameId};
use crate::scalar::Scalar;
use calendar::Calendar;
use children::Leavers;
use latecomers::Latecomers;
use owners::Owners;
use rosters::Roster;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// What the state code that is running and its natives have to tell each other.
#[derive(Debug, Default)]
pub(super) struct Running {
    /// The record of its actor.
    pub record: Option<usize>,
    /// Set by a latent native, and taken when the code suspends.
    pub wake_time: Option<Time>,
    /// The `waiting` of its activity.
    pub waiting: Option<Vec<Scalar>>,
    /// Whether its actor has changed state.
    pub is_interrupted: bool,
}

#[derive(Debug, Default)]
pub(super) struct World {
    records: Vec<Option<Record>>,
    free_records: Vec<usize>,
    /// Records by serial.
    actors: BTreeMap<u32, usize>,
    tickers: BTreeMap<u32, usize>,
    rosters: FxHashMap<ClassId, Roster>,
    owners: Owners,
    /// By the record of the owner whose `Children` still lists them.
    leavers: RefCell<FxHashMap<usize, Leavers>>,
    calendar: Calendar,
    latecomers: Latecomers,
    pub now: Time,
    /// The time that the host has given, which no script can stretch.
    pub real_now: Time,
    tick_start: Time,
    pub tick_length: Duration,
    /// During a round: the latest waking time of the code that goes on in it.
    pub horizon: Time,
    /// How many actors have been destroyed since the references to such last became `None`.
    pub destroyed: u32,
    /// How many actors have something to wait for.
    busy: usize,
    pub last_serial: u32,
    last_activity: u64,
    /// The record of the actor whose turn it is in the current tick.
    visited: Option<usize>,
    rules: Arc<WorldRules>,
    pub running: Running,
}

impl World {
    pub fn new(rules: Arc<WorldRules>) -> World {
        World { rules, ..World::default() }
    }

    #[inline]
    pub fn record(&self, index: usize) -> &Record {
        self.records[index].as_ref().expect("a record lives as long as its object")
    }

    #[inline]
    pub fn record_mut(&mut self, index: usize) -> &mut Record {
        self.records[index].as_mut().expect("a record lives as long as its object")
    }

    #[inline]
    pub fn record_of(&self, object: ObjectRef) -> Option<&Record> {
        self.records[object.record()?].as_ref()
    }

    pub fn new_activity(&mut self, state: NameId, progress: Progress) -> Activity {
        self.last_activity += 1;
        Activity { id: self.last_activity, state, progress, frames: Suspension::default(), waiting: None }
    }

    /// The index of the object's record, which is made if it has none.
    #[inline]
    pub fn index_of(&mut self, object: ObjectRef) -> usize {
        object.record().unwrap_or_else(|| self.add_record(object))
    }

    #[inline(never)]
    fn add_record(&mut self, object: ObjectRef) -> usize {
        let index = self.free_records.pop().unwrap_or(self.records.len());
        if index == self.records.len() {
            self.records.push(None);
        }
        let activity = self.new_activity(object.dispatch().state(), Progress::Stopped);
        self.records[index] = Some(Record::new(object.store(), activity));
        object.set_record(index);
        index
    }

    /// An object can become an actor once.
    pub fn add_actor(&mut self, object: ObjectRef) -> bool {
        let index = self.index_of(object);
        if self.record(index).serial.is_some() || object.is(ObjectFlags::DESTROYED) || self.last_serial == u32::MAX {
            return false;
        }
        self.last_serial += 1;
        self.admit_newborn(self.last_serial, index);
        self.enrol(object, self.last_serial, index);
        self.place_actor(object, self.last_serial)
    }

    /// Makes an object the actor with this serial. False if there was one already.
    pub fn place_actor(&mut self, object: ObjectRef, serial: u32) -> bool {
        let index = self.index_of(object);
        if self.actors.insert(serial, index).is_some() {
            return false;
        }
        self.record_mut(index).serial = Some(serial);
        self.update_events(object, index);
        self.update_watch(object, index);
        self.doubt_any_owner(object, index);
        self.book(index);
        true
    }

    /// Stops an actor's code and timers. It stays in its state. False if it is no actor, or no longer.
    pub fn remove_actor(&mut self, object: ObjectRef) -> bool {
        let Some(index) = object.record() else { return false };
        let record = self.record_mut(index);
        let Some(serial) = record.serial.take() else { return false };
        object.set_flag(ObjectFlags::DESTROYED, true);
        record.timers = TimerList::default();
        record.tick = None;
        record.is_watched = false;
        record.is_driven = false;
        for activity in record.activities_mut() {
            activity.progress = Progress::Stopped;
        }
        self.actors.remove(&serial);
        self.tickers.remove(&serial);
        self.doubt_any_owner(object, index);
        self.destroyed = self.destroyed.saturating_add(1);
        self.changed(index);
        true
    }

    /// In the order of spawning.
    pub fn actors<'h>(&self, heap: &'h Heap) -> impl ExactSizeIterator<Item = ObjectRef<'h>> {
        self.actors.values().map(|&index| self.record(index).object.get(heap))
    }

    pub fn actor<'h>(&self, heap: &'h Heap, serial: u32) -> Option<ObjectRef<'h>> {
        self.actors.get(&serial).map(|&index| self.record(index).object.get(heap))
    }

    /// The first actor spawned after the one with this serial.
    pub fn actor_after<'h>(&self, heap: &'h Heap, serial: u32) -> Option<(u32, ObjectRef<'h>)> {
        let (&serial, &index) = self.actors.range(serial.checked_add(1)?..).next()?;
        Some((serial, self.record(index).object.get(heap)))
    }

    pub fn set_tick_enabled(&mut self, object: ObjectRef, enabled: bool) {
        let index = self.index_of(object);
        self.record_mut(index).is_tick_enabled = enabled;
        self.update_events(object, index);
    }

    pub fn set_driven(&mut self, object: ObjectRef, is_driven: bool) {
        let Some(index) = object.record() else { return };
        let record = self.record_mut(index);
        record.is_driven = is_driven && record.serial.is_some();
        self.update_ticker(index);
    }

    /// In UE1, an object that a script made with `new` has no states, and can disable nothing.
    #[inline]
    pub fn has_states(&self, object: ObjectRef) -> bool {
        !self.rules.follows_ue1 || object.record().is_some()
    }

    pub fn set_event_enabled(&mut self, object: ObjectRef, event: NameId, enabled: bool) {
        if !self.has_states(object) {
            return;
        }
        let index = self.index_of(object);
        let disabled = &mut self.record_mut(index).disabled_events;
        disabled.retain(|&other| other != event);
        if !enabled {
            disabled.push(event);
        }
        self.update_events(object, index);
    }

    /// Whether the world and the host call the event. In UE1, a destroyed actor gets none.
    #[inline]
    pub fn is_event_enabled(&self, object: ObjectRef, event: NameId) -> bool {
        !(self.is_disabled(object, event) || self.rules.follows_ue1 && object.is(ObjectFlags::DESTROYED))
    }

    /// Whether a probe function does nothing, whoever calls it.
    pub fn is_masked(&self, object: ObjectRef, probe: NameId) -> bool {
        self.is_disabled(object, probe) || object.dispatch().ignored_probes.contains(&probe)
    }

    #[inline]
    fn is_disabled(&self, object: ObjectRef, event: NameId) -> bool {
        self.record_of(object).is_some_and(|record| record.disabled_events.contains(&event))
    }

    /// Follows a change of the object's state, or of what it has disabled. The index is that of its record.
    #[inline]
    pub fn update_events(&mut self, object: ObjectRef, index: usize) {
        let event = self.rules.tick_event;
        let dispatch = object.dispatch();
        let record = self.record_mut(index);
        let masks_probes = !record.disabled_events.is_empty() || !dispatch.ignored_probes.is_empty();
        object.set_flag(ObjectFlags::MASKS_PROBES, masks_probes);
        let is_enabled = record.serial.is_some() && record.is_tick_enabled && !record.disabled_events.contains(&event);
        record.tick = dispatch.handlers.tick.filter(|_| is_enabled);
        self.update_ticker(index);
    }

    /// Puts the object in the state of its record's current activity, which has just been replaced.
    pub fn enter_current_state(&mut self, object: ObjectRef) {
        let index = self.index_of(object);
        object.set_state(self.record(index).current.state);
        self.update_events(object, index);
        self.changed(index);
    }

    /// Starts the object's current activity anew, in the state that has this name and this table. Gives its id.
    #[inline]
    pub fn restart(&mut self, object: ObjectRef, (state, dispatch): (NameId, &Dispatch), progress: Progress) -> u64 {
        let index = self.index_of(object);
        self.last_activity += 1;
        let id = self.last_activity;
        let activity = &mut self.record_mut(index).current;
        (activity.id, activity.state, activity.progress, activity.waiting) = (id, state, progress, None);
        object.set_dispatch(dispatch);
        self.update_events(object, index);
        self.changed(index);
        id
    }

    /// The current state, then the paused ones from the last pushed.
    pub fn state_stack(&self, object: ObjectRef) -> impl Iterator<Item = NameId> + use<'_> {
        let paused = self.record_of(object).map_or(&[][..], |record| &record.paused);
        [object.dispatch().state()].into_iter().chain(paused.iter().rev().map(|activity| activity.state))
    }

    /// The object's state changed, or it was destroyed.
    #[inline]
    fn changed(&mut self, index: usize) {
        self.running.is_interrupted |= self.running.record == Some(index);
        self.book(index);
    }

    pub fn start_function(&mut self, actor: ObjectRef, function: Callee) {
        let index = self.index_of(actor);
        self.record_mut(index).current = self.new_activity(actor.dispatch().state(), Progress::AtFunction(function));
        self.changed(index);
    }

    pub fn wake(&mut self, actor: ObjectRef) {
        let now = self.now;
        if let Some(index) = actor.record()
            && let Progress::Suspended { wake } = &mut self.record_mut(index).current.progress
        {
            *wake = now.min(*wake);
            self.book(index);
        }
    }

    pub fn has_unfinished_code(&self, actor: ObjectRef) -> bool {
        let is_unfinished = |activity: &Activity| !matches!(activity.progress, Progress::Stopped);
        self.record_of(actor).is_some_and(|record| record.activities().any(is_unfinished))
    }

    pub fn trace(&mut self, heap: &Heap) {
        for (index, record) in self.records.iter_mut().enumerate() {
            let Some(record) = record else { continue };
            if record.serial.is_some() || self.visited == Some(index) {
                record.object.trace(heap);
            }
            record.timers.trace(heap);
            for activity in record.activities_mut() {
                if let Progress::Suspended { .. } = activity.progress {
                    activity.frames.trace(heap);
                }
            }
        }
    }

    /// Drops the records of the objects that the collection is about to free.
    pub fn forget_unreached(&mut self, heap: &Heap) {
        for (index, record) in self.records.iter_mut().enumerate() {
            if let Some(record) = record.take_if(|record| !record.object.survives(heap)) {
                self.owners.forget(record.owner, index);
                self.free_records.push(index);
            }
        }
        self.owners.retain(|index| self.records[index].is_some());
        self.leavers.get_mut().retain(|&index, _| self.records[index].is_some());
    }

    /// The numbers of all names that it has and that may have been made at run time, among other words.
    pub fn possible_names(&self) -> impl Iterator<Item = u32> {
        self.records.iter().flatten().flat_map(|record| {
            let names = record.timers.iter().map(|timer| timer.function).chain(record.disabled_events.iter().copied());
            names.map(|name| name.0).chain(record.activities().flat_map(|it| it.frames.words()).copied())
        })
    }

    pub fn bytes(&self) -> u64 {
        self.records.iter().flatten().map(Record::bytes).sum::<usize>() as u64
    }
}
