//! What each actor of a halted VM is waiting for.

use super::display::object_text;
use super::keys::ObjectKey;
use super::places::{Root, Shown, named_variables};
use super::{CodePlace, Halt};
use crate::heap::ObjectRef;
use crate::package::NameId;
use crate::vm::parts::Parts;
use crate::vm::world::Progress;
use std::ops::Range;

/// An actor's states, code and timers.
#[derive(Clone, Debug)]
pub struct ActorStatus {
    /// The actor.
    pub key: ObjectKey,
    /// Its name.
    pub name: String,
    /// The current state, if there is one, and then the paused ones.
    pub states: Vec<String>,
    /// Whether its state code is running now.
    pub is_running: bool,
    /// The seconds until its state code goes on, if that has anything left to do.
    pub wakes_in: Option<f64>,
    /// The calls that it waits in, innermost first.
    pub calls: Vec<CodePlace>,
    /// Those that are set.
    pub timers: Vec<TimerLine>,
}

/// One timer.
#[derive(Clone, Debug)]
pub struct TimerLine {
    /// What it calls. That has its object in front, unless it is the actor's own.
    pub function: String,
    /// The seconds that it was set to.
    pub rate: f32,
    /// The seconds until it fires.
    pub left: f32,
    /// Whether it is set again when it fires.
    pub loops: bool,
    /// Whether it is paused.
    pub is_paused: bool,
}

fn status(parts: &mut Parts, actor: ObjectRef) -> Option<ActorStatus> {
    let key = ObjectKey::remembered(parts, actor);
    let (heap, Parts { world, names, .. }) = (actor.heap(), &*parts);
    let record = world.record_of(actor)?;
    let mut calls = Vec::new();
    let wakes_in = match record.current.progress {
        Progress::Stopped | Progress::Running => None,
        Progress::AtLabel(_) | Progress::AtFunction(_) => Some(0.0),
        Progress::Suspended { wake } => {
            let waiting = record.current.frames.calls(heap);
            calls.extend(waiting.map(|call| (call.code().function(), call.wait().map_or(0, |wait| wait.offset))));
            Some(wake.saturating_sub(world.now) as f64 / 1e9)
        }
    };
    let in_variables = world.timer_in_variables(actor);
    let timers = record.timers.iter().chain(&in_variables).map(|timer| {
        let (target, status) = (timer.target.get(heap), timer.status(world.now));
        let owner = if target == actor { String::new() } else { format!("{}.", names.of_object(target)) };
        let (loops, is_paused) = (timer.loops, timer.is_paused);
        let function = owner + names.text(timer.function);
        TimerLine { function, rate: status.rate, left: status.rate - status.elapsed, loops, is_paused }
    });
    let states = world.state_stack(actor).filter(|&state| state != NameId::NONE);
    Some(ActorStatus {
        key,
        name: object_text(parts, actor),
        states: states.map(|state| names.text(state).to_owned()).collect(),
        is_running: matches!(record.current.progress, Progress::Running),
        wakes_in,
        calls,
        timers: timers.collect(),
    })
}

impl Halt<'_> {
    /// How many actors are in the world.
    pub fn actor_count(&self) -> usize {
        self.machine.parts().world.actors(self.machine.heap()).len()
    }

    /// Those in this range of the order of spawning.
    pub fn actors(&mut self, range: Range<usize>) -> Vec<ActorStatus> {
        let (heap, parts) = self.machine.split();
        let actors = Vec::from_iter(parts.world.actors(heap).skip(range.start).take(range.len()));
        actors.into_iter().filter_map(|actor| status(parts, actor)).collect()
    }

    /// The parameters and locals of one of the [calls](ActorStatus::calls) that an actor waits in.
    pub fn waiting_locals(&mut self, actor: &ActorStatus, call: usize) -> Vec<Shown> {
        let package = &self.machine.schema().package;
        let Some(&(function, offset)) = actor.calls.get(call) else { return Vec::new() };
        let mut named = named_variables(package, (function, offset));
        // An `out` argument leads into the stack, where the frames are only while they run.
        named.retain(|&index| package[function].parameters.get(index).is_none_or(|it| !it.is_out()));
        let show = |index| {
            let (name, _) = package[function].variable(index)?;
            self.show(&package[name], &Root::Waiting { actor: actor.key.clone(), call, index }.into())
        };
        named.into_iter().filter_map(show).collect()
    }
}
