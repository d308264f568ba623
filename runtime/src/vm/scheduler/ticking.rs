//! The actors' turns in a tick.

use super::budgets::{Bill, Budgets, Payer};
use super::events::{EventArgument, call_event, send_common, send_event};
use super::state_code::run_state_code;
use crate::error::{Cause, Origin, Result, ScriptError, StackFrame};
use crate::heap::{ObjectFlags, ObjectRef};
use crate::package::NameId;
use crate::vm::exec::Machine;
use crate::vm::world::{Progress, World};

/// Calls the host for the driven actor that has this record.
pub(in crate::vm) type Driver<'a> = &'a dyn Fn(&mut Machine, usize) -> Result<()>;

/// Gives each actor that has something to do its turn. The error is the first, and holds the others.
pub(in crate::vm) fn run_round(machine: &mut Machine, budgets: &mut Budgets, driver: Driver) -> Result<()> {
    machine.parts_mut().world.open_round();
    let mut round = Round { failure: None, stops_at_error: machine.setup().stops_at_first_error, driver };
    if machine.setup().counts_fuel() {
        round.take_metered_turns(machine, budgets);
    } else if machine.executable().rules().roles.is_some() {
        round.take_turns::<true>(machine);
    } else {
        round.take_turns::<false>(machine);
    }
    let world = &mut machine.parts_mut().world;
    world.close_round();
    if world.take_due_forgetting() {
        // A list that still had destroyed actors would be left with `None` for them.
        if let Err(error) = machine.parts().world.update_all_children(machine.heap()) {
            round.fail(error);
        }
        machine.forget_destroyed();
    }
    round.failure.map_or(Ok(()), Err)
}

/// The parts of a turn, in order. One that fails does not keep the next from running.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Tick,
    StateCode,
    Timers,
    Counters,
    Host,
}

impl Part {
    const ALL: [Part; 5] = [Part::Tick, Part::StateCode, Part::Timers, Part::Counters, Part::Host];

    #[inline(always)]
    fn run(self, machine: &mut Machine, index: usize, driver: Driver) -> Result<()> {
        match self {
            Part::Tick => call_tick(machine, index),
            Part::StateCode => run_state_code(machine, index),
            Part::Timers => fire_timers(machine, index),
            Part::Counters if machine.parts().world.record(index).is_watched => count_variables(machine, index),
            Part::Host if machine.parts().world.record(index).is_driven => driver(machine, index),
            Part::Counters | Part::Host => Ok(()),
        }
    }
}

struct Round<'a> {
    driver: Driver<'a>,
    failure: Option<ScriptError>,
    stops_at_error: bool,
}

impl Round<'_> {
    #[cold]
    fn fail(&mut self, error: ScriptError) {
        match &mut self.failure {
            Some(first) => first.add_other(error),
            None => self.failure = Some(error),
        }
    }

    #[inline]
    fn is_stopped(&self) -> bool {
        self.stops_at_error && self.failure.is_some()
    }

    #[inline(always)]
    fn start_turn(&self, machine: &mut Machine) -> Option<usize> {
        let (heap, parts) = machine.split();
        if self.is_stopped() { None } else { parts.world.start_turn(heap) }
    }

    fn take_turns<const HAS_ROLES: bool>(&mut self, machine: &mut Machine) {
        while let Some(index) = self.start_turn(machine) {
            let goes_on = self.take_part::<HAS_ROLES>(machine, index, Part::Tick)
                && self.take_part::<HAS_ROLES>(machine, index, Part::StateCode);
            if goes_on && !machine.parts().world.record(index).only_runs_code() {
                _ = self.take_part::<HAS_ROLES>(machine, index, Part::Timers)
                    && self.take_part::<HAS_ROLES>(machine, index, Part::Counters)
                    && self.take_part::<HAS_ROLES>(machine, index, Part::Host);
            }
            machine.parts_mut().world.end_turn(index);
        }
    }

    /// False if the round is to stop.
    #[inline(always)]
    fn take_part<const HAS_ROLES: bool>(&mut self, machine: &mut Machine, index: usize, part: Part) -> bool {
        if (!HAS_ROLES || role_allows(machine, index, part))
            && let Err(error) = part.run(machine, index, self.driver)
        {
            self.fail(error.with_origin(|| origin_in_turn(machine, index)));
            return !self.is_stopped();
        }
        true
    }

    fn take_metered_turns(&mut self, machine: &mut Machine, budgets: &mut Budgets) {
        budgets.open_tick(machine);
        let mut last = Vec::new();
        while let Some(index) = self.start_turn(machine) {
            let payer = budgets.payer(machine, index);
            if budgets.goes_last(payer) {
                last.push(payer);
            } else {
                self.take_metered_turn(machine, budgets, payer, index);
            }
            machine.parts_mut().world.end_turn(index);
        }
        for payer in last {
            if let Some(index) = machine.parts_mut().world.start_late_turn(payer.serial) {
                self.take_metered_turn(machine, budgets, payer, index);
                machine.parts_mut().world.end_turn(index);
            }
        }
    }

    fn take_metered_turn(&mut self, machine: &mut Machine, budgets: &mut Budgets, payer: Payer, index: usize) {
        if !budgets.can_pay(payer) {
            if budgets.is_vm_empty() && self.failure.is_none() {
                self.fail(ScriptError::out_of_fuel());
            }
            return;
        }
        for part in Part::ALL {
            if self.is_stopped() {
                return;
            } else if !role_allows(machine, index, part) {
                continue;
            }
            let (outcome, bill) =
                budgets.meter(machine, payer, part == Part::StateCode, |it| part.run(it, index, self.driver));
            let has_run_out = outcome.as_ref().is_err_and(|error| error.cause() == Cause::OutOfFuel);
            let settled = if has_run_out { Ok(()) } else { report(machine, index, bill) };
            for error in [outcome, settled].into_iter().filter_map(Result::err) {
                self.fail(error.with_origin(|| origin_in_turn(machine, index)));
            }
        }
    }
}

fn role_allows(machine: &Machine, index: usize, part: Part) -> bool {
    let world = &machine.parts().world;
    let actor = world.record(index).object.get(machine.heap());
    match part {
        Part::Tick | Part::Timers | Part::Counters => world.has_turns(actor),
        Part::StateCode => world.runs_state_code(actor),
        Part::Host => true,
    }
}

/// Says which shared fuel has run out in this actor's turn.
fn report(machine: &mut Machine, index: usize, bill: Bill) -> Result<()> {
    if let Some(package) = bill.emptied_package {
        let message = format!("The package {} has spent its fuel for this tick", machine.parts().names.text(package));
        let warning = ScriptError::of(Cause::OutOfFuel, message).with_origin(|| origin_in_turn(machine, index));
        machine.parts_mut().output.warn(warning)?;
    }
    if bill.has_overdrawn_vm { Err(ScriptError::out_of_fuel()) } else { Ok(()) }
}

/// For what happens in an actor's turn while none of its code runs. The stack is that of its waiting code.
#[cold]
fn origin_in_turn(machine: &Machine, index: usize) -> Origin {
    let record = machine.parts().world.record(index);
    let mut stack = Vec::new();
    if let Progress::Suspended { .. } = record.current.progress {
        stack.extend(record.current.frames.calls(machine.heap()).map(|call| {
            StackFrame::at(&machine.schema().package, call.code().function(), call.wait().map(|wait| wait.offset))
        }));
    }
    let name = machine.parts().names.of_object(record.object.get(machine.heap()));
    Origin { stack, object: Some(name.into_owned()), actor: record.serial }
}

#[inline(always)]
fn call_tick(machine: &mut Machine, index: usize) -> Result<()> {
    machine.probe()?;
    let world = &machine.parts().world;
    let record = world.record(index);
    let Some(tick) = record.tick else { return Ok(()) };
    let seconds = world.tick_length.as_secs_f32();
    let actor = record.object.get(machine.heap()).store();
    call_event(machine, actor, tick, EventArgument::Seconds(seconds))
}

/// The timer of an older engine, and then `LifeSpan`.
#[inline(never)]
fn count_variables(machine: &mut Machine, index: usize) -> Result<()> {
    let rules = machine.executable().rules();
    let mut outcome = Ok(());
    if ask_world(machine, index, World::count_timer) {
        let actor = machine.parts().world.record(index).object.get(machine.heap()).store();
        outcome = send_common(machine, actor, (rules.timer_event, |it| it.timer), EventArgument::None);
    }
    if ask_world(machine, index, World::count_life_span) {
        // An actor whose last event fails must still go.
        outcome = outcome.and(send_to_actor(machine, index, rules.expired_event));
        return outcome.and(send_to_actor(machine, index, rules.destroy));
    }
    let (heap, parts) = machine.split();
    let actor = parts.world.record(index).object.get(heap);
    parts.world.update_watch(actor, index);
    outcome
}

/// False if the actor has been destroyed.
fn ask_world(machine: &mut Machine, index: usize, question: fn(&mut World, ObjectRef, usize) -> bool) -> bool {
    let (heap, parts) = machine.split();
    let actor = parts.world.record(index).object.get(heap);
    !actor.is(ObjectFlags::DESTROYED) && question(&mut parts.world, actor, index)
}

fn send_to_actor(machine: &mut Machine, index: usize, event: NameId) -> Result<()> {
    let actor = machine.parts().world.record(index).object.get(machine.heap()).store();
    send_event(machine, actor, event, EventArgument::None)
}

/// A timer that fails does not hold up the others. The error is the first.
fn fire_timers(machine: &mut Machine, index: usize) -> Result<()> {
    let mut outcome = Ok(());
    while machine.parts().world.record(index).timers.len() > 0 {
        let (heap, parts) = machine.split();
        let Some((target, function)) = parts.world.take_due_timer(heap, index) else { break };
        let is_known = target.dispatch().function(function).is_some();
        if is_known && !target.is(ObjectFlags::DESTROYED) {
            let target = target.store();
            if let Err(error) = send_event(machine, target, function, EventArgument::None) {
                // With no fuel the others would only fail too, so they stay due.
                if error.cause() == Cause::OutOfFuel || machine.setup().stops_at_first_error {
                    return outcome.and(Err(error));
                }
                outcome = outcome.and(Err(error));
            }
            continue;
        }
        parts.world.record_mut(index).timers.remove_call(target.id(), function);
        if !is_known {
            let object = parts.names.of_object(target);
            let function = parts.names.text(function);
            let message = format!("A timer was cleared, because {object} has no function '{function}'");
            outcome = outcome.and(machine.warn(Cause::Other, message));
        }
    }
    outcome
}
