//! A VM's clock and its observer, and the calls through which running code halts.

use super::halt::{Call, Halt};
use super::journal::Journal;
use super::keys::Found;
use super::replay::Replay;
use super::{Event, Moment, Observer, Point, PointKind};
use crate::error::{Result, ScriptError};
use crate::heap::{Heap, StoredObject};
use crate::package::FieldId;
use crate::vm::exec::Machine;
use crate::vm::host::Vm;
use std::any::Any;

/// Every VM has one, which stays as it starts unless the VM has an observer.
pub(in crate::vm) struct Debugging {
    /// The points that are left until the alarm.
    pub countdown: u64,
    /// Whether any point with this flag has a breakpoint.
    pub flags: Vec<bool>,
    /// Nothing is collected meanwhile, since the VM may be in the middle of an instruction.
    pub is_halted: bool,
    /// Whether the world may have been changed in a way that the journal has no entry for.
    pub is_changed: bool,
    pub(super) tracer: Option<Box<Tracer>>,
}

#[derive(Default)]
pub(super) struct Tracer {
    /// Absent while it is being called, and while defaults run. The clock then stands still.
    pub observer: Option<Box<dyn Observer>>,
    /// What the clock will be when the countdown ends.
    pub alarm: u64,
    pub last_problem: Moment,
    /// Whether the innermost code is the game's own, and not a script or the library.
    pub is_in_host: bool,
    /// How many natives and hooks of the game are open.
    pub open_natives: u32,
    /// The variables that the host has been given to write, and whose values the journal still lacks.
    pub written: Vec<(StoredObject, FieldId)>,
    pub journal: Option<Journal>,
    /// Present in a replica.
    pub replay: Option<Replay>,
    /// From here on, all code fails.
    pub is_abandoned: bool,
    /// The last warning that came while the VM was halted.
    pub held_warning: Option<ScriptError>,
    pub found: Found,
    /// A caller may count on a local to keep these alive, and the debugger has set that local.
    pub retained: Vec<StoredObject>,
}

impl Default for Debugging {
    fn default() -> Debugging {
        Debugging { countdown: u64::MAX, flags: Vec::new(), is_halted: false, is_changed: false, tracer: None }
    }
}

impl Debugging {
    pub(super) fn with(tracer: Tracer, clock: u64) -> Debugging {
        Debugging {
            countdown: 1,
            tracer: Some(Box::new(Tracer { alarm: clock + 1, ..tracer })),
            ..Debugging::default()
        }
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.tracer.is_some()
    }

    /// Whether the VM must halt at a point that it has yet to count.
    #[inline(always)]
    pub fn halts_at(&self, flag: u16) -> bool {
        self.countdown == 1 || self.flags.get(usize::from(flag)) == Some(&true)
    }

    #[inline(always)]
    pub fn count_point(&mut self) {
        self.countdown = self.countdown.wrapping_sub(1);
    }

    pub fn trace(&mut self, heap: &Heap) {
        let Some(tracer) = &mut self.tracer else { return };
        for object in tracer.retained.iter_mut().chain(tracer.written.iter_mut().map(|(object, _)| object)) {
            object.trace(heap);
        }
    }

    pub(super) fn tracer(&self) -> &Tracer {
        self.tracer.as_deref().expect("the VM has an observer")
    }

    pub(super) fn tracer_mut(&mut self) -> &mut Tracer {
        self.tracer.as_deref_mut().expect("the VM has an observer")
    }

    pub fn clock(&self) -> u64 {
        self.tracer().alarm - self.countdown
    }

    pub(super) fn moment(&self) -> Moment {
        self.tracer().last_problem.max(Moment { clock: self.clock(), problems: 0 })
    }

    /// An alarm that is not in the future rings at the next point.
    pub(super) fn set_alarm(&mut self, alarm: u64) {
        let clock = self.clock();
        let end = self.tracer().replay.as_ref().map_or(u64::MAX, |replay| replay.end.saturating_add(1));
        let alarm = alarm.min(end).max(clock + 1);
        (self.tracer_mut().alarm, self.countdown) = (alarm, alarm - clock);
    }

    /// Counts a tick or a call. If the alarm is due, it waits for the next point.
    pub(super) fn advance(&mut self) {
        if self.countdown > 1 {
            self.countdown -= 1;
        } else {
            self.tracer_mut().alarm += 1;
        }
    }

    /// Whether there is an observer that is not busy.
    pub(super) fn is_observed(&self) -> bool {
        self.tracer.as_ref().is_some_and(|tracer| tracer.observer.is_some())
    }
}

pub(super) fn abandoned() -> ScriptError {
    ScriptError::new("the debugger has ended this run")
}

/// Gives a VM its observer, and a journal of at most so many bytes. The VM halts at once.
///
/// It must have been made with [`Options::debugged`](crate::Options::debugged).
pub fn attach(vm: &mut Vm, observer: Box<dyn Observer>, budget: Option<usize>) -> Result<()> {
    assert!(vm.instance.setup().is_debugged, "the VM's code has no points");
    let tracer =
        Tracer { observer: Some(observer), journal: budget.map(Journal::new), is_in_host: true, ..Tracer::default() };
    vm.instance.parts_mut().debugging = Debugging::with(tracer, 0);
    halt(&mut vm.instance.machine(), Event::Idle)
}

/// The VM's observer, if that is an `O`.
pub fn observer_of<O: Observer>(vm: &mut Vm) -> Option<&mut O> {
    let observer: &mut dyn Any = vm.instance.parts_mut().debugging.tracer.as_mut()?.observer.as_deref_mut()?;
    observer.downcast_mut()
}

/// Ends the debugging of a VM.
pub fn take_observer<O: Observer>(vm: &mut Vm) -> Option<Box<O>> {
    let observer: Box<dyn Any> = std::mem::take(&mut vm.instance.parts_mut().debugging).tracer?.observer?;
    observer.downcast().ok()
}

/// Calls the observer.
pub(super) fn halt(machine: &mut Machine, event: Event) -> Result<()> {
    let debugging = &mut machine.parts_mut().debugging;
    let clock = debugging.clock();
    if debugging.countdown == 0 {
        debugging.set_alarm(0);
    }
    let tracer = debugging.tracer_mut();
    tracer.is_abandoned |= tracer.replay.as_mut().is_some_and(|replay| replay.is_over_at(clock));
    if !tracer.is_abandoned
        && let Some(observer) = tracer.observer.take()
    {
        debugging.is_halted = true;
        let observer = observer.observe(&mut Halt::new(machine.reborrow(), &event), event);
        let debugging = &mut machine.parts_mut().debugging;
        debugging.is_halted = false;
        debugging.tracer_mut().observer = Some(observer);
    }
    let debugging = &mut machine.parts_mut().debugging;
    if debugging.tracer().is_abandoned {
        debugging.set_alarm(0);
        return Err(abandoned());
    }
    Ok(())
}

#[cold]
#[inline(never)]
pub(in crate::vm) fn reach_point(mut machine: Machine, kind: PointKind) -> Result<()> {
    let debugging = &mut machine.parts_mut().debugging;
    if !debugging.is_observed() {
        // While a watch runs, the countdown is its allowance.
        if debugging.countdown == 0 {
            debugging.countdown = 1;
            return Err(ScriptError::new("the expression has not ended after ten million lines"));
        }
        return Ok(());
    }
    let mut calls = machine.open_calls();
    let call = Call::new(&machine, calls.next().expect("a point is in a call"));
    let point = Point { kind, call, is_outermost: calls.next().is_none() };
    drop(calls);
    halt(&mut machine, Event::Point(point))
}

/// Gives the warning back, unless it is one of a watch.
pub(in crate::vm) fn report_warning(mut machine: Machine, warning: ScriptError) -> Result<Option<ScriptError>> {
    let debugging = &mut machine.parts_mut().debugging;
    if debugging.is_halted {
        debugging.tracer_mut().held_warning = Some(warning);
        return Ok(None);
    }
    report_problem(&mut machine, Event::Warning(&warning))?;
    Ok(Some(warning))
}

/// For an error that has just begun, while its frames are still there.
pub(in crate::vm) fn report_error(mut machine: Machine, error: &ScriptError) {
    // The run is failing anyway.
    _ = report_problem(&mut machine, Event::Error(error));
}

fn report_problem(machine: &mut Machine, event: Event) -> Result<()> {
    let debugging = &mut machine.parts_mut().debugging;
    if !debugging.is_observed() {
        return Ok(());
    }
    let now = debugging.moment();
    debugging.tracer_mut().last_problem = Moment { problems: now.problems.saturating_add(1), ..now };
    halt(machine, event)
}

/// Moves the observer to the VM that takes the place of its own.
pub(in crate::vm) fn report_replaced(old: &mut Vm, new: &mut Vm) {
    let old = &mut old.instance.parts_mut().debugging;
    let Some(tracer) = &mut old.tracer else { return };
    let journal = tracer.journal.as_ref().map(|journal| Journal::new(journal.budget));
    let tracer = Tracer { observer: tracer.observer.take(), journal, is_in_host: true, ..Tracer::default() };
    new.instance.parts_mut().debugging = Debugging::with(tracer, old.clock() + 1);
    // The load stands, whatever the observer says.
    _ = halt(&mut new.instance.machine(), Event::Replaced);
}
