//! Actors, states and timers, as a `Context` shows them.

use super::{Context, Name, Object, StateChange, TimerStatus};
use crate::error::{Result, ScriptError};
use crate::heap::{ObjectFlags, ObjectPtr};

impl Context<'_> {
    fn object(&self, object: Object) -> Result<ObjectPtr> {
        self.machine.handles.require(object)
    }

    /// The simulated seconds since the VM was made.
    pub fn time(&self) -> f64 {
        self.machine.world.seconds()
    }

    /// In a `latent` native: suspends the caller until the first later tick at which this time has passed.
    pub fn sleep(&mut self, seconds: f32) -> Result<()> {
        self.machine.sleep(seconds)
    }

    /// Puts an object in the world, where it stays alive, ticks, and runs state code and timers. False if it has been there.
    pub fn add_actor(&mut self, object: Object) -> Result<bool> {
        Ok(self.machine.world.add_actor(self.object(object)?, self.machine.image.events.tick))
    }

    /// Takes an actor out of the world for good. False if it was not there.
    pub fn remove_actor(&mut self, actor: Object) -> Result<bool> {
        Ok(self.machine.world.remove_actor(self.object(actor)?))
    }

    /// Whether the object has been taken out of the world.
    pub fn is_removed(&self, object: Object) -> Result<bool> {
        Ok(self.object(object)?.is(ObjectFlags::DESTROYED))
    }

    /// The next actor in the order of spawning, or `None` at the end. The cursor starts at zero.
    pub fn next_actor(&mut self, cursor: &mut i32) -> Object {
        let found = self.machine.world.actor_after(cursor.cast_unsigned());
        *cursor = found.map_or(*cursor, |(serial, _)| serial.cast_signed());
        self.machine.handles.hold(found.map(|(_, actor)| actor))
    }

    /// Runs a function that has no parameters and no result in place of the actor's state code, from its next turn.
    /// That is how a host calls a `latent` function.
    pub fn start(&mut self, actor: Object, function: &str) -> Result<()> {
        let target = self.object(actor)?;
        let entry = self.machine.find_name(function).and_then(|name| target.dispatch().function(name));
        let entry = entry.ok_or_else(|| self.missing(actor, "function", function))?;
        let declared = &self.machine.schema.package[entry.function];
        if !declared.parameters.is_empty() || declared.result.is_some() {
            return Err(ScriptError::new(format!("{function} cannot be started, since it has parameters or a result")));
        }
        self.machine.world.start_function(target, entry);
        Ok(())
    }

    /// Whether the actor's state code, or a function that was started, has yet to end.
    pub fn has_unfinished_code(&self, actor: Object) -> Result<bool> {
        Ok(self.machine.world.has_unfinished_code(self.object(actor)?))
    }

    /// Whether the world calls this actor's `Tick`.
    pub fn set_tick_enabled(&mut self, actor: Object, enabled: bool) -> Result<()> {
        self.machine.world.set_tick_enabled(self.object(actor)?, enabled, self.machine.image.events.tick);
        Ok(())
    }

    /// Whether the world and [`notify`](Self::notify) call this event, until the next `GotoState`.
    pub fn set_event_enabled(&mut self, object: Object, event: Name, enabled: bool) -> Result<()> {
        self.machine.world.set_event_enabled(self.object(object)?, event.0, enabled, self.machine.image.events.tick);
        Ok(())
    }

    /// Changes state, calling `EndState` and `BeginState`. The label `None` is `Begin`, and the state `Auto` is the
    /// auto state, if there is one. An unknown state is a warning and changes nothing.
    pub fn goto_state(&mut self, object: Object, state: Name, label: Name, how: StateChange) -> Result<()> {
        self.machine.goto_state(self.object(object)?, state.0, label.0, how)
    }

    /// Pauses the current state and enters another, calling `PausedState` and `PushedState`.
    pub fn push_state(&mut self, object: Object, state: Name, label: Name) -> Result<()> {
        self.machine.push_state(self.object(object)?, state.0, label.0)
    }

    /// Goes back to the state that was paused last, calling `PoppedState` and `ContinuedState`.
    pub fn pop_state(&mut self, object: Object) -> Result<()> {
        self.machine.pop_state(self.object(object)?)
    }

    /// The current state, then the paused ones from the last pushed. No state is `None`.
    pub fn state_stack(&self, object: Object) -> Result<impl Iterator<Item = Name>> {
        Ok(self.machine.state_stack(self.object(object)?).map(|dispatch| Name(dispatch.state())))
    }

    /// Whether the object's class has `state`, and that is `ancestor` or extends it.
    pub fn is_child_state(&self, object: Object, state: Name, ancestor: Name) -> Result<bool> {
        let dispatch = self.machine.image.in_state(&self.machine.schema, self.object(object)?.class(), state.0);
        Ok(dispatch.is_some_and(|dispatch| dispatch.states.contains(&ancestor.0)))
    }

    /// Starts or restarts the actor's timer that calls `function` on `target`. A rate that is not positive clears it.
    pub fn set_timer(&mut self, actor: Object, target: Object, function: Name, rate: f32, loops: bool) -> Result<()> {
        self.machine.world.set_timer(self.object(actor)?, self.object(target)?, function.0, rate, loops);
        Ok(())
    }

    /// Clears all of the actor's timers that call on `target`.
    pub fn clear_timers(&mut self, actor: Object, target: Object) -> Result<()> {
        self.machine.world.clear_timers(self.object(actor)?, self.object(target)?);
        Ok(())
    }

    /// Stops or continues a timer's count. A paused timer does not keep the world busy.
    pub fn pause_timer(&mut self, actor: Object, target: Object, function: Name, paused: bool) -> Result<()> {
        self.machine.world.pause_timer(self.object(actor)?, self.object(target)?, function.0, paused);
        Ok(())
    }

    /// How a timer stands, if it is set.
    pub fn timer(&self, actor: Object, target: Object, function: Name) -> Result<Option<TimerStatus>> {
        Ok(self.machine.world.timer_status(self.object(actor)?, self.object(target)?, function.0))
    }
}
