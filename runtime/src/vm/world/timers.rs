//! Timers. An actor has one for each pair of a function's name and the object to call it on.

use super::time::{Time, duration, seconds};
use crate::heap::{Heap, ObjectId, ObjectRef, StoredObject};
use crate::package::NameId;

/// A looping timer fires once for each period that has passed, so the period bounds the work of a tick.
const MIN_PERIOD: Time = 10_000;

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

    pub fn calls(&self, target: ObjectId, function: NameId) -> bool {
        self.target.id() == target && self.function == function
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

/// What the earliest timer that is due calls. It is rewound or removed first, so that the call can set it again.
pub(super) fn take_due<'h>(timers: &mut Vec<Timer>, heap: &'h Heap, now: Time) -> Option<(ObjectRef<'h>, NameId)> {
    let due = timers.iter().enumerate().filter_map(|(at, timer)| Some((timer.due().filter(|&due| due <= now)?, at)));
    let (_, at) = due.min()?;
    let timer = &mut timers[at];
    let call = (timer.target.get(heap), timer.function);
    if timer.loops
        && let Some(next) = timer.time.checked_add(period(timer.rate))
    {
        timer.time = next;
    } else {
        timers.remove(at);
    }
    Some(call)
}
