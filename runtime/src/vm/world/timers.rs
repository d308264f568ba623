//! Timers. An actor has one for each pair of a function's name and the object to call it on.

use super::{Time, World, duration, seconds};
use crate::error::{Cause, Result};
use crate::heap::{ObjectFlags, ObjectPtr};
use crate::package::NameId;
use crate::vm::Machine;

/// A looping timer fires once for each period that has passed, so the period bounds the work of a tick.
const MIN_PERIOD: Time = 10_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Timer {
    pub target: ObjectPtr,
    pub function: NameId,
    pub rate: f32,
    pub loops: bool,
    /// When it fires or, while it is paused, how long is left.
    pub time: Time,
    pub is_paused: bool,
}

impl Timer {
    pub fn due(&self) -> Option<Time> {
        (!self.is_paused).then_some(self.time)
    }

    fn period(&self) -> Time {
        duration(self.rate).max(MIN_PERIOD)
    }

    fn is(&self, target: ObjectPtr, function: NameId) -> bool {
        (self.target, self.function) == (target, function)
    }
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

impl World {
    /// Only an actor that is in the world has timers.
    fn change_timers(&mut self, actor: ObjectPtr, change: impl FnOnce(&mut Vec<Timer>, Time)) {
        if let Some(index) = actor.record().filter(|&index| self.record(index).serial.is_some()) {
            let now = self.now;
            change(&mut self.record(index).timers, now);
            self.book(index);
        }
    }

    /// A rate that is not positive clears the timer.
    pub fn set_timer(&mut self, actor: ObjectPtr, target: ObjectPtr, function: NameId, rate: f32, loops: bool) {
        self.change_timers(actor, |timers, now| {
            timers.retain(|timer| !timer.is(target, function));
            let timer = Timer { target, function, rate, loops, time: now, is_paused: false };
            timers.extend((rate > 0.0).then(|| Timer { time: now.saturating_add(timer.period()), ..timer }));
        });
    }

    pub fn clear_timers(&mut self, actor: ObjectPtr, target: ObjectPtr) {
        self.change_timers(actor, |timers, _| timers.retain(|timer| timer.target != target));
    }

    pub fn pause_timer(&mut self, actor: ObjectPtr, target: ObjectPtr, function: NameId, paused: bool) {
        self.change_timers(actor, |timers, now| {
            for timer in timers.iter_mut().filter(|timer| timer.is(target, function) && timer.is_paused != paused) {
                timer.time = if paused { timer.time.saturating_sub(now) } else { timer.time.saturating_add(now) };
                timer.is_paused = paused;
            }
        });
    }

    pub fn timer_status(&self, actor: ObjectPtr, target: ObjectPtr, function: NameId) -> Option<TimerStatus> {
        let timer = self.existing(actor)?.timers.iter().find(|timer| timer.is(target, function))?;
        let left = timer.due().map_or(timer.time, |due| due.saturating_sub(self.now));
        Some(TimerStatus { rate: timer.rate, elapsed: seconds(timer.period().saturating_sub(left)) })
    }

    /// The earliest timer that is due. It is rewound or removed before it is called, so that the call can set it again.
    fn take_due_timer(&mut self, index: usize) -> Option<Timer> {
        let now = self.now;
        let timers = &mut self.record(index).timers;
        let (_, at) =
            timers.iter().enumerate().filter_map(|(at, it)| Some((it.due().filter(|&due| due <= now)?, at))).min()?;
        let timer = timers[at];
        match timer.time.checked_add(timer.period()).filter(|_| timer.loops) {
            Some(next) => timers[at].time = next,
            None => drop(timers.remove(at)),
        }
        Some(timer)
    }
}

impl Machine {
    pub(super) fn fire_timers(&mut self, index: usize) -> Result<()> {
        while let Some(Timer { target, function, .. }) = self.world.take_due_timer(index) {
            let is_known = target.dispatch().function(function).is_some();
            if is_known && !target.is(ObjectFlags::DESTROYED) {
                self.send_event(target, function, None)?;
                continue;
            }
            self.world.record(index).timers.retain(|timer| !timer.is(target, function));
            if !is_known {
                let (object, function) = (self.object_name(target), self.name_text(function));
                self.warn(Cause::Other, format!("A timer was cleared, because {object} has no function '{function}'"))?;
            }
        }
        Ok(())
    }
}
