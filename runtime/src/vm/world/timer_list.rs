//! One actor's timers, in the order in which they were set.

use super::time::Time;
use super::timers::Timer;
use crate::heap::{Heap, ObjectId};
use crate::package::NameId;
use std::collections::{BTreeMap, BTreeSet};

/// Up to this many are searched one by one.
pub(super) const FEW: usize = 8;

/// Where a timer is in its list, until that changes. An earlier timer has a lower one.
pub(super) type Position = u64;

#[derive(Debug)]
pub(in crate::vm) enum TimerList {
    Few(Vec<Timer>),
    Many(Box<Indexed>),
}

#[derive(Debug, Default)]
pub(in crate::vm) struct Indexed {
    timers: BTreeMap<Position, Timer>,
    by_call: BTreeMap<(ObjectId, u32), Position>,
    /// Those that are not paused.
    by_time: BTreeSet<(Time, Position)>,
}

impl Indexed {
    fn push(&mut self, timer: Timer) {
        let position = self.timers.last_key_value().map_or(0, |(last, _)| last + 1);
        self.by_call.insert((timer.target.id(), timer.function.0), position);
        self.by_time.extend(timer.due().map(|due| (due, position)));
        self.timers.insert(position, timer);
    }
}

impl Default for TimerList {
    fn default() -> TimerList {
        TimerList::Few(Vec::new())
    }
}

impl TimerList {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            TimerList::Few(timers) => timers.len(),
            TimerList::Many(many) => many.timers.len(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Timer> {
        let (few, many) = match self {
            TimerList::Few(timers) => (&timers[..], None),
            TimerList::Many(many) => (&[][..], Some(many.timers.values())),
        };
        few.iter().chain(many.into_iter().flatten())
    }

    /// Puts it last, in place of any that makes the same call.
    pub fn replace(&mut self, timer: Timer) {
        self.remove_call(timer.target.id(), timer.function);
        match self {
            TimerList::Few(timers) if timers.len() < FEW => timers.push(timer),
            TimerList::Few(timers) => {
                let mut many = Box::<Indexed>::default();
                for timer in timers.drain(..).chain([timer]) {
                    many.push(timer);
                }
                *self = TimerList::Many(many);
            }
            TimerList::Many(many) => many.push(timer),
        }
    }

    #[inline]
    pub(super) fn find(&self, target: ObjectId, function: NameId) -> Option<(Position, &Timer)> {
        match self {
            TimerList::Few(timers) => {
                (0..).zip(timers).find(|(_, it)| it.target.id() == target && it.function == function)
            }
            TimerList::Many(many) => many.by_call.get(&(target, function.0)).map(|at| (*at, &many.timers[at])),
        }
    }

    /// The one that fires first, with its time.
    #[inline(never)]
    pub(super) fn earliest(&self) -> Option<(Time, Position)> {
        match self {
            TimerList::Few(timers) => (0..).zip(timers).filter_map(|(at, timer)| Some((timer.due()?, at))).min(),
            TimerList::Many(many) => many.by_time.first().copied(),
        }
    }

    /// `change` leaves what the timer calls as it is.
    pub(super) fn change<T>(&mut self, at: Position, change: impl FnOnce(&mut Timer) -> T) -> T {
        match self {
            TimerList::Few(timers) => change(&mut timers[at as usize]),
            TimerList::Many(many) => {
                let timer = many.timers.get_mut(&at).expect("the list has it");
                many.by_time.remove(&(timer.time, at));
                let outcome = change(timer);
                many.by_time.extend(timer.due().map(|due| (due, at)));
                outcome
            }
        }
    }

    pub(super) fn remove(&mut self, at: Position) -> Timer {
        match self {
            TimerList::Few(timers) => timers.remove(at as usize),
            TimerList::Many(many) => {
                let timer = many.timers.remove(&at).expect("the list has it");
                many.by_call.remove(&(timer.target.id(), timer.function.0));
                many.by_time.remove(&(timer.time, at));
                timer
            }
        }
    }

    pub fn remove_call(&mut self, target: ObjectId, function: NameId) {
        if let Some((at, _)) = self.find(target, function) {
            self.remove(at);
        }
    }

    pub(super) fn remove_target(&mut self, target: ObjectId) {
        match self {
            TimerList::Few(timers) => timers.retain(|timer| timer.target.id() != target),
            TimerList::Many(many) => {
                for at in Vec::from_iter(many.by_call.range((target, 0)..=(target, u32::MAX)).map(|(_, &at)| at)) {
                    self.remove(at);
                }
            }
        }
    }

    pub(super) fn trace(&mut self, heap: &Heap) {
        let (few, many) = match self {
            TimerList::Few(timers) => (&mut timers[..], None),
            TimerList::Many(many) => (&mut [][..], Some(many.timers.values_mut())),
        };
        for timer in few.iter_mut().chain(many.into_iter().flatten()) {
            timer.target.trace(heap);
        }
    }
}
