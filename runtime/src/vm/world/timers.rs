//! Timers. An actor has one for each pair of a function's name and the object to call it on.
//!
//! They are in its record, except for the one that an older engine keeps in the actor's variables: see `counters`.

use super::World;
use super::record::TIMER_BYTES;
use super::time::{Time, duration, seconds};
use super::timer_list::{FEW, TimerList};
use crate::heap::{Heap, ObjectRef, StoredObject};
use crate::package::NameId;

/// A looping timer fires once for each period that has passed, so the period bounds the work of a tick.
pub(super) const MIN_PERIOD: Time = 10_000;

#[derive(Debug)]
pub(in crate::vm) struct Timer {
    pub target: StoredObject,
    pub function: NameId,
    pub rate: f32,
    pub loops: bool,
    /// When it fires or, while it is paused, how long is left.
    pub time: Time,
    pub is_paused: bool,
}

/// How a timer stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimerStatus {
    /// The seconds that it was set to.
    pub rate: f32,
    /// The seconds since it was set or last fired, without pauses.
    pub elapsed: f32,
}

fn period(rate: f32) -> Time {
    duration(rate).max(MIN_PERIOD)
}

impl Timer {
    pub fn start(target: ObjectRef, function: NameId, rate: f32, loops: bool, now: Time) -> Timer {
        let time = now.saturating_add(period(rate));
        Timer { target: target.store(), function, rate, loops, time, is_paused: false }
    }

    pub(super) fn due(&self) -> Option<Time> {
        (!self.is_paused).then_some(self.time)
    }

    /// Starts its next period, if it has one.
    fn rewind(&mut self) -> bool {
        let next = self.time.checked_add(period(self.rate)).filter(|_| self.loops);
        self.time = next.unwrap_or(self.time);
        next.is_some()
    }

    pub fn set_paused(&mut self, paused: bool, now: Time) {
        if self.is_paused != paused {
            self.time = if paused { self.time.saturating_sub(now) } else { self.time.saturating_add(now) };
            self.is_paused = paused;
        }
    }

    pub fn status(&self, now: Time) -> TimerStatus {
        let left = self.due().map_or(self.time, |due| due.saturating_sub(now));
        TimerStatus { rate: self.rate, elapsed: seconds(period(self.rate).saturating_sub(left)) as f32 }
    }
}

impl World {
    /// Starts or restarts a timer. A rate that is not positive clears it.
    pub fn set_timer(&mut self, actor: ObjectRef, target: ObjectRef, function: NameId, rate: f32, loops: bool) {
        let fields = self.timer_fields(actor, target, function);
        if let Some(fields) = fields {
            self.set_timer_fields(actor, fields, TimerStatus { rate, elapsed: 0.0 }, loops);
        }
        self.change_timers(actor, |timers, now| {
            if rate > 0.0 && fields.is_none() {
                timers.replace(Timer::start(target, function, rate, loops, now));
            } else {
                timers.remove_call(target.id(), function);
            }
        });
    }

    pub fn clear_timers(&mut self, actor: ObjectRef, target: ObjectRef) {
        self.set_timer(actor, target, self.rules.timer_event, 0.0, false);
        self.change_timers(actor, |timers, _| timers.remove_target(target.id()));
    }

    /// Variables cannot say that their timer is paused, so meanwhile that is in the list.
    pub fn pause_timer(&mut self, actor: ObjectRef, target: ObjectRef, function: NameId, paused: bool) {
        let fields = self.timer_fields(actor, target, function).filter(|_| paused);
        if let Some(timer) = fields.and_then(|fields| self.timer_in(actor, fields)) {
            self.set_timer(actor, target, function, 0.0, false);
            self.change_timers(actor, |timers, _| timers.replace(timer));
        }
        self.change_timers(actor, |timers, now| {
            if let Some((at, _)) = timers.find(target.id(), function) {
                timers.change(at, |timer| timer.set_paused(paused, now));
            }
        });
        self.move_timer_to_fields(actor);
    }

    pub fn timer(&self, actor: ObjectRef, target: ObjectRef, function: NameId) -> Option<TimerStatus> {
        let record = self.record_of(actor).filter(|record| record.serial.is_some())?;
        match record.timers.find(target.id(), function) {
            Some((_, timer)) => Some(timer.status(self.now)),
            None => Some(self.timer_in(actor, self.timer_fields(actor, target, function)?)?.status(self.now)),
        }
    }

    /// `change` also gets the time. Only an actor that is in the world has timers, so for others it is not called.
    fn change_timers<T>(&mut self, actor: ObjectRef, change: impl FnOnce(&mut TimerList, Time) -> T) -> Option<T> {
        let now = self.now;
        let index = actor.record().filter(|&index| self.record(index).serial.is_some())?;
        let timers = &mut self.record_mut(index).timers;
        let count = timers.len();
        let result = change(timers, now);
        // The first few are small beside the actor, and are counted at the next collection.
        if timers.len() > count.max(FEW) {
            actor.heap().budget().charge(TIMER_BYTES as u64);
        }
        self.book(index);
        Some(result)
    }

    /// Takes from the list the timer that calls the actor's own function, unless that is paused.
    pub(super) fn take_running_timer(&mut self, actor: ObjectRef, function: NameId) -> Option<Timer> {
        self.change_timers(actor, |timers, _| {
            let (at, _) = timers.find(actor.id(), function).filter(|(_, timer)| !timer.is_paused)?;
            Some(timers.remove(at))
        })?
    }

    /// What the record's earliest timer that is due calls. It is rewound or removed first, so that the call can set it
    /// again.
    #[inline]
    pub fn take_due_timer<'h>(&mut self, heap: &'h Heap, index: usize) -> Option<(ObjectRef<'h>, NameId)> {
        let now = self.now;
        let timers = &mut self.record_mut(index).timers;
        let (_, at) = timers.earliest().filter(|&(due, _)| due <= now)?;
        let (call, goes_on) = timers.change(at, |timer| ((timer.target.get(heap), timer.function), timer.rewind()));
        if !goes_on {
            timers.remove(at);
        }
        Some(call)
    }
}
