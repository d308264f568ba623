//! A tick of the world, and the events that the world sends.

use super::calendar::Visit;
use super::{NEVER, Time};
use crate::code::{Entry, Shared};
use crate::error::Result;
use crate::heap::ObjectPtr;
use crate::package::{FunctionFlags, NameId, Type};
use crate::vm::Machine;
use std::time::Duration;

impl Machine {
    /// After an error, the actors that missed their turn take it in the next tick.
    pub(in crate::vm) fn tick(&mut self, elapsed: Duration) -> Result<()> {
        let world = &mut self.world;
        world.now = world.now.saturating_add(Time::try_from(elapsed.as_nanos()).unwrap_or(NEVER));
        let program = self.program;
        let delta = elapsed.as_secs_f32();
        program
            .hooks
            .before_tick
            .iter()
            .try_for_each(|hook| self.with_context(None, |context| hook(context, delta)))?;

        let world = &mut self.world;
        let tickers = world.tickers.iter().map(|(&serial, &record)| Visit { serial, record: record as u32 });
        world.calendar.open_round(world.now, world.last_serial, tickers);
        while let Some(Visit { serial, record }) = self.world.calendar.next_visit() {
            let index = record as usize;
            let Some(actor) = self.world.records[index].as_mut().filter(|it| it.serial == Some(serial)) else {
                continue;
            };
            if actor.booked <= self.world.now {
                actor.booked = NEVER;
            }
            self.world.visited = Some(actor.object);
            let outcome = self.probe().and_then(|()| self.take_turn(index, delta));
            self.world.visited = None;
            self.world.book(index);
            outcome.inspect_err(|_| self.world.calendar.close_round())?;
        }
        Ok(())
    }

    fn take_turn(&mut self, index: usize, delta: f32) -> Result<()> {
        let record = self.world.record(index);
        let actor = record.object;
        if let Some(tick) = record.current.dispatch.tick.filter(|_| record.is_ticking) {
            self.call_event(actor, tick, Some((Type::FLOAT, delta.to_bits())))?;
        }
        self.run_state_code(index)?;
        self.fire_timers(index)
    }

    /// Calls the object's function of this name, if it has one that does anything.
    pub(super) fn send_event(&mut self, object: ObjectPtr, event: NameId, argument: Option<(Type, u32)>) -> Result<()> {
        match object.dispatch().handler(&self.schema.package, event) {
            Some(entry) if self.world.is_event_enabled(object, event) => self.call_event(object, entry, argument),
            _ => Ok(()),
        }
    }

    /// The generations of the language give these events different parameters, so the argument is passed if it fits.
    fn call_event(&mut self, object: ObjectPtr, entry: Shared<Entry>, argument: Option<(Type, u32)>) -> Result<()> {
        if self.schema.package[entry.function].is(FunctionFlags::LATENT) {
            return Err(self.not_callable(entry.function));
        }
        let called = self.call(entry, object, |_, index, ty, value| {
            Ok(argument.filter(|&(given, _)| index == 0 && given == ty).map(|(_, word)| value.set(word)).is_some())
        });
        called.map(drop)
    }
}
