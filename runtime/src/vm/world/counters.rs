//! The variables that count in an actor's turn: `LifeSpan`, and the one timer of the older engines.
//!
//! Scripts write them freely. Each write has the actor *watched*, which gives it a turn in every tick until it has
//! nothing left to count.

use super::time::{at_least, duration, seconds};
use super::timers::MIN_PERIOD;
use super::{Timer, TimerStatus, World};
use crate::code::{TimerFields, Watched};
use crate::error::Result;
use crate::heap::{Heap, ObjectRef, ValueMut};
use crate::package::NameId;

/// An actor expires once it has no more seconds left than this, as in Unreal Tournament.
const LAST_MOMENT: f64 = 0.0001;
/// A timer that is late by less than this share of its period was on time.
const PUNCTUAL: f64 = 1e-6;

/// The counts in full. A float that is added to in every tick would soon be off by whole ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::vm) struct Counts {
    pub life_span: f64,
    pub timer: f64,
}

/// The full count, unless a script has written the variable since it was last counted.
fn current(variable: ValueMut, count: f64) -> f64 {
    if count as f32 == variable.float() { count } else { variable.float().into() }
}

fn store(variable: ValueMut, count: &mut f64, value: f64) {
    *count = value;
    variable.set_float(value as f32);
}

impl World {
    /// Takes note that a script or the host is about to use one of the object's variables.
    #[inline(never)]
    pub fn note_use(&mut self, object: ObjectRef, variable: Watched, writes: bool) -> Result<()> {
        match variable {
            Watched::Counter if writes => self.watch(object),
            Watched::Owner if writes => self.doubt_owner(object),
            Watched::Children => self.update_children(object)?,
            Watched::Counter | Watched::Owner => {}
        }
        Ok(())
    }

    /// Gives an actor its next turn, in which it finds out whether it has something to count.
    pub fn watch(&mut self, actor: ObjectRef) {
        if let Some(index) = actor.record()
            && let record = self.record_mut(index)
            && !record.is_watched
            && record.serial.is_some()
            && self.is_of_actor_class(actor)
        {
            self.record_mut(index).is_watched = true;
            self.update_ticker(index);
        }
    }

    /// Watches an actor just if it needs that. The index is that of its record.
    pub fn update_watch(&mut self, actor: ObjectRef, index: usize) {
        let needs_turns = self.is_of_actor_class(actor) && (self.is_counting(actor) || self.follows_an_owner(actor));
        self.record_mut(index).is_watched = needs_turns;
        self.update_ticker(index);
    }

    /// A host can put any object in the world, and only these have the variables.
    pub(super) fn is_of_actor_class(&self, object: ObjectRef) -> bool {
        self.rules.is_actor(object.heap().schema(), object.class())
    }

    fn is_counting(&self, actor: ObjectRef) -> bool {
        self.rules.life_span.as_ref().is_some_and(|field| actor.known(field).float().abs() > 0.0)
            || self.rules.timer.as_ref().is_some_and(|timer| actor.known(&timer.rate).float() > 0.0)
    }

    pub(super) fn is_any_counting(&self, heap: &Heap) -> bool {
        let mut tickers = self.tickers.values().map(|&index| self.record(index));
        tickers.any(|record| record.is_watched && self.is_counting(record.object.get(heap)))
    }

    /// Takes this tick off a watched actor's `LifeSpan`, and gives whether that has run out.
    pub fn count_life_span(&mut self, actor: ObjectRef, index: usize) -> bool {
        let variable = self.rules.life_span.as_ref().map(|field| actor.known(field));
        let Some(variable) = variable.filter(|it| it.float().abs() > 0.0) else { return false };
        let tick = self.tick_length.as_secs_f64();
        let count = &mut self.record_mut(index).counts.life_span;
        let left = current(variable, *count) - tick;
        store(variable, count, left);
        left <= LAST_MOMENT
    }

    /// Adds this tick to a watched actor's `TimerCounter`, and gives whether `Timer` is due. It is at most once.
    pub fn count_timer(&mut self, actor: ObjectRef, index: usize) -> bool {
        let Some(fields) = &self.rules.timer else { return false };
        let rate = actor.known(&fields.rate).float();
        if rate.is_nan() || rate <= 0.0 {
            return false;
        }
        let counter = actor.known(&fields.counter);
        let mut elapsed = current(counter, self.record(index).counts.timer) + self.tick_length.as_secs_f64();
        let period = at_least(rate);
        let is_due = elapsed >= period;
        if is_due {
            // Unreal Tournament rounds, so its counter can go below zero.
            let periods = match self.rules.follows_ue1 {
                true => (elapsed as f32 / rate).round_ties_even().into(),
                false => (elapsed / period).floor(),
            };
            elapsed -= periods * period;
            if elapsed.abs() < period * periods * PUNCTUAL || !elapsed.is_finite() {
                elapsed = 0.0;
            }
            if !actor.known(&fields.loops).bool() {
                actor.known(&fields.rate).set_float(0.0);
            }
        }
        store(counter, &mut self.record_mut(index).counts.timer, elapsed);
        is_due
    }

    /// The variables that are the actor's timer for this call, if it has such.
    pub(super) fn timer_fields(&self, actor: ObjectRef, target: ObjectRef, function: NameId) -> Option<TimerFields> {
        let is_own = function == self.rules.timer_event && target == actor;
        self.rules.timer.filter(|_| is_own && self.is_of_actor_class(actor))
    }

    pub(super) fn set_timer_fields(&mut self, actor: ObjectRef, fields: TimerFields, status: TimerStatus, loops: bool) {
        actor.known(&fields.rate).set_float(status.rate);
        actor.known(&fields.counter).set_float(status.elapsed);
        actor.known(&fields.loops).set_bool(loops);
        self.watch(actor);
    }

    /// As `timer_in`, for any actor.
    pub fn timer_in_variables(&self, actor: ObjectRef) -> Option<Timer> {
        self.timer_in(actor, self.timer_fields(actor, actor, self.rules.timer_event)?)
    }

    /// The timer that the variables hold, if that is running.
    pub(super) fn timer_in(&self, actor: ObjectRef, fields: TimerFields) -> Option<Timer> {
        let rate = actor.known(&fields.rate).float();
        let left = duration(rate - actor.known(&fields.counter).float()).max(MIN_PERIOD);
        (rate > 0.0).then(|| Timer {
            target: actor.store(),
            function: self.rules.timer_event,
            rate,
            loops: actor.known(&fields.loops).bool(),
            time: self.now.saturating_add(left),
            is_paused: false,
        })
    }

    /// Moves a running timer from the actor's list to its variables, if it belongs there.
    pub fn move_timer_to_fields(&mut self, actor: ObjectRef) {
        let event = self.rules.timer_event;
        if let Some(fields) = self.timer_fields(actor, actor, event)
            && let Some(timer) = self.take_running_timer(actor, event)
        {
            self.set_timer_fields(actor, fields, timer.status(self.now), timer.loops);
        }
    }

    /// In a save of format 1, `LifeSpan` is as it started, and a timer that calls `Destroy` has the time that is left.
    pub fn move_timer_to_life_span(&mut self, actor: ObjectRef) {
        let Some(field) = self.rules.life_span.filter(|_| self.is_of_actor_class(actor)) else { return };
        let life_span = actor.known(&field);
        if life_span.float() > 0.0
            && let Some(timer) = self.take_running_timer(actor, self.rules.destroy)
        {
            life_span.set_float(seconds(timer.time.saturating_sub(self.now).max(1)) as f32);
        }
    }
}
