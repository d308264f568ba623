//! Actors, states and timers, as a `Context` shows them.

use super::{Class, Context, Name, Object};
use crate::error::{Result, ScriptError};
use crate::heap::{ObjectFlags, ObjectRef};
use crate::package::FunctionFlags;
use crate::vm::parts::Parts;
use crate::vm::scheduler::{self, StateChange};
use crate::vm::world::TimerStatus;
use std::time::Duration;

impl Context<'_> {
    pub(super) fn is_in_latent_native(&self) -> bool {
        self.machine.running_function().is_some_and(|id| self.machine.schema().package[id].is(FunctionFlags::LATENT))
    }

    /// The simulated seconds since the VM was made.
    pub fn time(&self) -> f64 {
        self.machine.parts().world.seconds()
    }

    /// The seconds that the host has ticked. It differs from [`time`](Self::time) by a level's `TimeDilation`.
    pub fn real_time(&self) -> f64 {
        self.machine.parts().world.real_seconds()
    }

    /// In a `latent` native: suspends the caller until the first later tick at which this time has passed.
    /// In UE1 that is the nearest tick.
    pub fn sleep(&mut self, seconds: f32) -> Result<()> {
        if !self.is_in_latent_native() {
            return Err(ScriptError::new("only a native that is declared latent can sleep"));
        }
        self.machine.parts_mut().world.sleep(seconds);
        Ok(())
    }

    /// Ends the wait of the actor's state code, which goes on in its next turn. A [`Latent`](crate::Latent) is called again.
    pub fn wake(&mut self, actor: Object) -> Result<()> {
        let (actor, parts) = self.require_with_parts(actor)?;
        parts.world.wake(actor);
        Ok(())
    }

    /// Puts an object in the world, where it stays alive, ticks, and runs state code and timers. False if it has been there.
    pub fn add_actor(&mut self, object: Object) -> Result<bool> {
        let (object, parts) = self.require_with_parts(object)?;
        Ok(parts.world.add_actor(object))
    }

    /// Takes an actor out of the world for good. False if it was not there.
    pub fn remove_actor(&mut self, actor: Object) -> Result<bool> {
        let (actor, parts) = self.require_with_parts(actor)?;
        Ok(parts.world.remove_actor(actor))
    }

    /// Whether the object has been taken out of the world.
    #[inline]
    pub fn is_removed(&self, object: Object) -> Result<bool> {
        Ok(self.require(object)?.is(ObjectFlags::DESTROYED))
    }

    /// The next actor in the order of spawning, or `None` at the end. The cursor starts at zero.
    pub fn next_actor(&mut self, cursor: &mut i32) -> Object {
        let (heap, parts) = self.machine.split();
        advance(cursor, parts.world.actor_after(heap, cursor.cast_unsigned()), parts)
    }

    /// As [`next_actor`](Self::next_actor), among those that are of a class or have an interface. Others cost no time.
    pub fn next_actor_of(&mut self, class: Class, cursor: &mut i32) -> Object {
        let (heap, parts) = self.machine.split();
        let next = class.0.and_then(|class| parts.world.actor_of_class_after(heap, class, cursor.cast_unsigned()));
        advance(cursor, next, parts)
    }

    /// The number of an actor that is in the world. It is never 0 or used again, and stays through saves and reloads, so
    /// it can tie the actor to something of the host's.
    #[inline]
    pub fn actor_id(&self, actor: Object) -> Result<Option<u32>> {
        Ok(self.object(actor)?.and_then(|actor| self.machine.parts().world.record_of(actor)?.serial))
    }

    /// The actor with this [id](Self::actor_id), or `None` once it is destroyed.
    pub fn find_actor(&mut self, id: u32) -> Object {
        let (heap, parts) = self.machine.split();
        let actor = parts.world.actor(heap, id);
        parts.handles.hold(actor)
    }

    /// Runs a function that has no parameters and no result in place of the actor's state code, from its next turn.
    /// That is how a host calls a `latent` function.
    pub fn start(&mut self, actor: Object, function: &str) -> Result<()> {
        let callee = self.require_function(actor, function)?;
        let declared = &self.machine.schema().package[callee.function];
        if !declared.parameters.is_empty() || declared.result.is_some() {
            return Err(ScriptError::new(format!("{function} cannot be started, since it has parameters or a result")));
        }
        let (actor, parts) = self.require_with_parts(actor)?;
        parts.world.start_function(actor, callee);
        Ok(())
    }

    /// Whether the actor's state code, or a function that was started, has yet to end.
    pub fn has_unfinished_code(&self, actor: Object) -> Result<bool> {
        Ok(self.machine.parts().world.has_unfinished_code(self.require(actor)?))
    }

    /// Whether the world calls this actor's `Tick`.
    pub fn set_tick_enabled(&mut self, actor: Object, enabled: bool) -> Result<()> {
        let (actor, parts) = self.require_with_parts(actor)?;
        parts.world.set_tick_enabled(actor, enabled);
        Ok(())
    }

    /// Whether the actor has a turn in every tick, which ends in the [hook](crate::Registry::after_turn). That does not
    /// keep the world busy.
    pub fn set_driven(&mut self, actor: Object, is_driven: bool) -> Result<()> {
        let (actor, parts) = self.require_with_parts(actor)?;
        parts.world.set_driven(actor, is_driven);
        Ok(())
    }

    /// Whether the world and [`notify`](Self::notify) call this event, until the next `GotoState`.
    pub fn set_event_enabled(&mut self, object: Object, event: Name, enabled: bool) -> Result<()> {
        let (object, parts) = self.require_with_parts(object)?;
        parts.world.set_event_enabled(object, event.0, enabled);
        Ok(())
    }

    /// Changes state, calling `EndState` and `BeginState`. The label `None` is `Begin`, and the state `Auto` is the
    /// auto state, if there is one. An unknown state is a warning, and changes nothing or, in UE1, leads to no state.
    pub fn goto_state(&mut self, object: Object, state: Name, label: Name, how: StateChange) -> Result<()> {
        self.note_change();
        scheduler::goto_state(&mut self.machine, object, state.0, label.0, how)
    }

    /// Pauses the current state and enters another, calling `PausedState` and `PushedState`.
    pub fn push_state(&mut self, object: Object, state: Name, label: Name) -> Result<()> {
        self.note_change();
        scheduler::push_state(&mut self.machine, object, state.0, label.0, false)
    }

    /// As [`push_state`](Self::push_state), even if the state is on the stack. A story calls a label so.
    #[doc(hidden)]
    pub fn push_state_again(&mut self, object: Object, state: Name, label: Name) -> Result<()> {
        self.note_change();
        scheduler::push_state(&mut self.machine, object, state.0, label.0, true)
    }

    /// Goes back to the state that was paused last, calling `PoppedState` and `ContinuedState`.
    pub fn pop_state(&mut self, object: Object) -> Result<()> {
        self.note_change();
        scheduler::pop_state(&mut self.machine, object)
    }

    /// The current state, then the paused ones from the last pushed. No state is `None`.
    pub fn state_stack(&self, object: Object) -> Result<impl Iterator<Item = Name>> {
        Ok(self.machine.parts().world.state_stack(self.require(object)?).map(Name))
    }

    /// Whether the object's class has `state`, and that is `ancestor` or extends it.
    pub fn is_child_state(&self, object: Object, state: Name, ancestor: Name) -> Result<bool> {
        Ok(self.require(object)?.dispatch_in(state.0).is_some_and(|dispatch| dispatch.states.contains(&ancestor.0)))
    }

    /// Starts or restarts the actor's timer that calls `function` on `target`. A rate that is not positive clears it.
    pub fn set_timer(&mut self, actor: Object, target: Object, function: Name, rate: f32, loops: bool) -> Result<()> {
        let (actor, parts) = self.require_with_parts(actor)?;
        let target = parts.handles.require(actor.heap(), target)?;
        parts.world.set_timer(actor, target, function.0, rate, loops);
        Ok(())
    }

    /// Clears all of the actor's timers that call on `target`.
    pub fn clear_timers(&mut self, actor: Object, target: Object) -> Result<()> {
        let (actor, parts) = self.require_with_parts(actor)?;
        let target = parts.handles.require(actor.heap(), target)?;
        parts.world.clear_timers(actor, target);
        Ok(())
    }

    /// Stops or continues a timer's count. A paused timer does not keep the world busy.
    pub fn pause_timer(&mut self, actor: Object, target: Object, function: Name, paused: bool) -> Result<()> {
        let (actor, parts) = self.require_with_parts(actor)?;
        let target = parts.handles.require(actor.heap(), target)?;
        parts.world.pause_timer(actor, target, function.0, paused);
        Ok(())
    }

    /// How a timer stands, if it is set.
    pub fn timer(&self, actor: Object, target: Object, function: Name) -> Result<Option<TimerStatus>> {
        Ok(self.machine.parts().world.timer(self.require(actor)?, self.require(target)?, function.0))
    }
}

/// What the standard library needs to give each engine's results.
#[doc(hidden)]
impl Context<'_> {
    /// Whether the program gives the results that were measured on Unreal Tournament.
    pub fn follows_ue1(&self) -> bool {
        self.machine.executable().rules().follows_ue1
    }

    /// Whether the program's `Core` is a game's, and not the built-in one.
    pub fn has_own_core(&self) -> bool {
        self.machine.schema().package.conventions.has_own_core
    }

    /// In UE1, an object that a script made with `new` has none.
    pub fn has_states(&self, object: Object) -> Result<bool> {
        Ok(self.machine.parts().world.has_states(self.require(object)?))
    }

    /// In a hook before a tick: sets how long that is for scripts.
    pub fn set_tick_length(&mut self, length: Duration) {
        self.machine.parts_mut().world.set_tick_length(length);
    }

    /// Counts a call of `Destroy`, and gives its number from 1. `None` if the object is not in the world.
    pub fn count_destroy_call(&mut self, actor: Object) -> Result<Option<u32>> {
        let (actor, parts) = self.require_with_parts(actor)?;
        let record = actor.record().map(|index| parts.world.record_mut(index));
        Ok(record.filter(|record| record.serial.is_some()).map(|record| {
            record.destroy_calls = record.destroy_calls.saturating_add(1);
            record.destroy_calls
        }))
    }

    /// Tells the world that the events of the actor's spawning are over.
    pub fn note_spawned(&mut self, actor: Object) -> Result<()> {
        let (actor, parts) = self.require_with_parts(actor)?;
        parts.world.note_spawned(actor);
        Ok(())
    }

    /// Tells the world that the actor's `Owner` has been written.
    pub fn note_owner(&mut self, actor: Object) -> Result<()> {
        let (actor, parts) = self.require_with_parts(actor)?;
        parts.world.note_owner(actor);
        Ok(())
    }

    /// The actors that this one may own itself, in the order of spawning. It has all that it does own.
    pub fn children(&mut self, owner: Object) -> Result<Vec<Object>> {
        let (owner, parts) = self.require_with_parts(owner)?;
        let children = parts.world.children(owner);
        Ok(children.into_iter().map(|child| parts.handles.hold(Some(child))).collect())
    }

    /// As `next_actor`, but it passes over most that are neither this actor nor owned by it, at any remove.
    pub fn next_of_family(&mut self, head: Object, cursor: &mut i32) -> Result<Object> {
        let (head, parts) = self.require_with_parts(head)?;
        Ok(advance(cursor, parts.world.family_member_after(head, cursor.cast_unsigned()), parts))
    }

    /// Adds an actor to the end of the owner's `Children`, if it has that variable.
    pub fn join_children(&mut self, owner: Object, child: Object) -> Result<()> {
        let (owner, parts) = self.require_with_parts(owner)?;
        parts.world.join_children(owner, parts.handles.require(owner.heap(), child)?)
    }

    /// The reverse of `join_children`.
    pub fn leave_children(&mut self, owner: Object, child: Object) -> Result<()> {
        let (owner, parts) = self.require_with_parts(owner)?;
        parts.world.leave_children(owner, parts.handles.require(owner.heap(), child)?)
    }
}

#[inline]
fn advance(cursor: &mut i32, next: Option<(u32, ObjectRef)>, parts: &mut Parts) -> Object {
    let Some((serial, actor)) = next else { return Object::NONE };
    *cursor = serial.cast_signed();
    parts.handles.hold(Some(actor))
}
