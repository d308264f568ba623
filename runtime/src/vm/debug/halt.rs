//! A VM that has halted: its clock, its alarms, its calls and its journal.

use super::journal::Journal;
use super::keys::ObjectKey;
use super::{CodePlace, Event, Moment};
use crate::code::{Points, flag_of};
use crate::package::FunctionId;
use crate::verify::verify_function;
use crate::vm::exec::{Loose, Machine, OpenCall};
use crate::vm::host::Program;

/// What an [`Observer`](super::Observer) has of a VM.
pub struct Halt<'a> {
    pub(super) machine: Machine<'a>,
    /// The values of the watches that have run in this halt.
    pub(super) results: Vec<Loose>,
    /// At a warning or an error, the VM is in the middle of an instruction.
    pub(super) is_between_lines: bool,
}

/// A call that is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// What is running.
    pub function: FunctionId,
    /// How far that has come, in its bytecode.
    pub offset: u32,
    /// It is greater for a deeper call, and stays the same while the call lasts, also over a wait and in a replay.
    pub depth: u32,
    /// The id of the actor whose state code the call is part of. Only such a call can wait.
    pub actor: Option<u32>,
}

impl Call {
    pub(super) fn new(machine: &Machine, OpenCall { function, offset, depth }: OpenCall) -> Call {
        let world = &machine.parts().world;
        let actor = world.running.record.map(|index| world.record(index).serial.unwrap_or_default());
        Call { function, offset, depth, actor }
    }

    /// Whether the two have one place on one stack.
    pub fn is_at_level_of(&self, other: &Call) -> bool {
        (self.depth, self.actor) == (other.depth, other.actor)
    }
}

/// The offsets of the points before a function's lines, in the order of its code.
pub fn points_of(program: &Program, function: FunctionId) -> Vec<u32> {
    let schema = program.0.schema();
    let statements = verify_function(schema, function).unwrap_or_default();
    Points::new(&schema.package[function], &statements).of_lines().collect()
}

impl<'a> Halt<'a> {
    pub(super) fn new(machine: Machine<'a>, event: &Event) -> Halt<'a> {
        let is_between_lines = !matches!(event, Event::Warning(_) | Event::Error(_));
        Halt { machine, results: Vec::new(), is_between_lines }
    }

    /// The program that the VM runs.
    pub fn program(&self) -> Program {
        Program::of(self.machine.parts()).expect("a VM with an observer has a game")
    }

    /// Where in its run the VM is.
    #[inline]
    pub fn moment(&self) -> Moment {
        self.machine.parts().debugging.moment()
    }

    /// The simulated seconds.
    pub fn time(&self) -> f64 {
        self.machine.parts().world.seconds()
    }

    /// Whether this VM shows the past of another.
    #[inline]
    pub fn is_replica(&self) -> bool {
        self.machine.parts().debugging.tracer().replay.is_some()
    }

    /// Halts at the first point from this clock on. Once it has rung, it rings at every point until it is set again.
    #[inline]
    pub fn set_alarm(&mut self, clock: u64) {
        self.machine.parts_mut().debugging.set_alarm(clock);
    }

    /// Halts at these points, in place of any earlier ones.
    pub fn set_breakpoints(&mut self, points: impl Iterator<Item = CodePlace>) {
        let flags = &mut self.machine.parts_mut().debugging.flags;
        flags.clear();
        for flag in points.map(|(function, offset)| usize::from(flag_of(function, offset))) {
            flags.resize(flags.len().max(flag + 1), false);
            flags[flag] = true;
        }
    }

    /// Makes the running code fail, and all that comes after it.
    pub fn abandon(&mut self) {
        self.machine.parts_mut().debugging.tracer_mut().is_abandoned = true;
    }

    /// Innermost first.
    pub fn calls(&self) -> Vec<Call> {
        self.machine.open_calls().map(|call| Call::new(&self.machine, call)).collect()
    }

    /// The object that a call runs on.
    pub fn object_of(&mut self, call: &Call) -> Option<ObjectKey> {
        let object = self.machine.object_of_call(call.depth)?.store();
        let (heap, parts) = self.machine.split();
        Some(ObjectKey::remembered(parts, object.get(heap)))
    }

    /// Whether the actor with this id has state code that has yet to end.
    pub fn has_unfinished_code(&self, actor: u32) -> bool {
        let world = &self.machine.parts().world;
        world.actor(self.machine.heap(), actor).is_some_and(|actor| world.has_unfinished_code(actor))
    }

    /// Starts a new journal that takes at most so many bytes, or with `None` keeps none.
    pub fn record(&mut self, budget: Option<usize>) {
        self.machine.parts_mut().debugging.tracer_mut().journal = budget.map(Journal::new);
    }

    fn journal(&self) -> Option<&Journal> {
        let tracer = self.machine.parts().debugging.tracer();
        tracer.journal.as_ref().or(tracer.replay.as_ref().map(|replay| &*replay.journal))
    }

    /// The clock of the last snapshot that was taken by this one.
    pub fn last_snapshot(&self, clock: u64) -> Option<u64> {
        let journal = self.journal()?;
        Some(journal.snapshots[journal.last_snapshot(clock)?].clock)
    }

    /// The clock of the first snapshot after this one.
    pub fn next_snapshot(&self, clock: u64) -> Option<u64> {
        let journal = self.journal()?;
        journal.snapshots.get(journal.last_snapshot(clock).map_or(0, |last| last + 1)).map(|next| next.clock)
    }

    /// The simulated seconds at the oldest snapshot.
    pub fn oldest_time(&self) -> Option<f64> {
        Some(self.journal()?.snapshots.front()?.time)
    }

    /// Whether a replay can come to this clock.
    pub fn is_recorded(&self, clock: u64) -> bool {
        self.journal().is_some_and(|journal| journal.reaches(clock))
    }

    /// The clock of the last recorded tick or call of the host that had started by this one.
    pub fn last_start(&self, clock: u64) -> Option<u64> {
        self.journal()?.last_start(clock)
    }

    /// The clock of the last point of an actor's state code before the tick that starts at this clock, or 0 if there is
    /// none. `None` means that it was not long before.
    pub fn last_turn(&self, actor: u32, tick: u64) -> Option<u64> {
        self.journal()?.turns.last_before(actor, tick)
    }

    /// Why what is running now is not recorded, if that is known.
    pub fn gap(&self) -> Option<&str> {
        self.journal()?.gap.as_deref()
    }

    /// The memory that the journal takes.
    pub fn journal_bytes(&self) -> usize {
        self.journal().map_or(0, Journal::bytes)
    }
}
