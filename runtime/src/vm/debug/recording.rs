//! Writes the journal: the host's ticks and calls, and what the game's natives give and set.
//!
//! The library's natives are not recorded, since a replica can run them again. The game's are never run again. If the
//! host does what no entry can say, such as making an object, the journal breaks off until the next snapshot.

use super::journal::{Action, Entry, Outcome, Snapshot};
use super::keys::{ObjectKey, Portable};
use super::tracer::{Debugging, abandoned, halt};
use super::{Event, Observer, replay};
use crate::error::{Result, ScriptError};
use crate::heap::{Heap, ObjectRef};
use crate::package::{FieldId, FunctionId, FunctionKind};
use crate::vm::exec::{BoundNative, Given, Machine, NativeBody, NativeCall};
use crate::vm::host::Vm;
use crate::vm::parts::{Parts, Term, catch_panic};
use crate::vm::snapshot::write_for_replica;
use std::sync::Arc;
use std::time::Duration;

impl Debugging {
    fn is_recording(&self) -> bool {
        let tracer = self.tracer();
        tracer.replay.is_none() && tracer.journal.as_ref().is_some_and(|journal| journal.is_open())
    }

    fn close_journal(&mut self, reason: Option<String>) {
        let clock = self.clock();
        let tracer = self.tracer_mut();
        if let Some(journal) = tracer.journal.as_mut().filter(|_| tracer.replay.is_none()) {
            journal.close(clock, reason);
        }
    }

    /// Hands control to the game's own code or takes it from that, and says who had it.
    fn set_in_host(&mut self, is_in_host: bool) -> bool {
        self.is_changed = false;
        std::mem::replace(&mut self.tracer_mut().is_in_host, is_in_host)
    }
}

/// A value that cannot be copied ends the recording.
fn record(parts: &mut Parts, fuel: Option<u64>, action: impl FnOnce(&mut Parts) -> Result<Action>) {
    if !parts.debugging.is_recording() {
        return;
    }
    match action(parts) {
        Ok(action) => {
            let entry = Entry { action, clock: parts.debugging.clock(), random_state: parts.random.state, fuel };
            parts.debugging.tracer_mut().journal.as_mut().expect("it is recording").push(entry);
        }
        Err(error) => parts.debugging.close_journal(Some(error.message().to_owned())),
    }
}

/// Records what the host has done since it got control. `native` is the one that is open, if any.
fn catch_up(heap: &Heap, parts: &mut Parts, native: Option<FunctionId>) {
    if std::mem::take(&mut parts.debugging.is_changed) {
        let culprit = match native {
            Some(native) => format!("the game's native {}", heap.schema().package.function_path(native)),
            None => "a hook of the game".to_owned(),
        };
        let is_in_script = parts.debugging.tracer().open_natives > 0;
        let reason = format!("{culprit} has changed more than variables, which a replay cannot do for it");
        parts.debugging.close_journal(is_in_script.then_some(reason));
    }
    for (object, field) in std::mem::take(&mut parts.debugging.tracer_mut().written) {
        let object = object.get(heap);
        record(parts, None, |parts| {
            let value = Portable::of(parts, object.variable(field).read_only())?;
            Ok(Action::Write { object: ObjectKey::of(parts, object), field, value })
        });
    }
}

/// For a variable that the host is about to write.
#[inline]
pub(in crate::vm) fn note_write(parts: &mut Parts, object: ObjectRef, field: FieldId) {
    if let Some(tracer) = &mut parts.debugging.tracer
        && tracer.is_in_host
        && tracer.written.last().is_none_or(|last| (last.0.id(), last.1) != (object.id(), field))
    {
        tracer.written.push((object.store(), field));
    }
}

/// A replica must keep what the host keeps, which may come back as an argument.
#[inline]
pub(in crate::vm) fn note_keep(parts: &mut Parts, object: Option<ObjectRef>) {
    if let Some(object) = object.filter(|_| parts.debugging.is_observed())
        && parts.debugging.tracer().is_in_host
        && !parts.debugging.is_changed
    {
        record(parts, None, |parts| Ok(Action::Keep(ObjectKey::of(parts, object))));
    }
}

/// For an actor's state code that has just had a turn, before which the clock stood at `start`.
#[cold]
pub(in crate::vm) fn note_turn(debugging: &mut Debugging, actor: u32, start: u64) {
    let clock = debugging.clock();
    if clock > start && debugging.is_recording() {
        let journal = debugging.tracer_mut().journal.as_mut().expect("it is recording");
        journal.turns.add(actor, (start + 1, clock), journal.entry_count());
    }
}

/// Starts something that the host does while no script runs. Only here can a snapshot be taken.
fn begin(machine: &mut Machine, action: impl FnOnce(&Heap, &mut Parts) -> Result<Action>) {
    let fuel = machine.fuel();
    let (heap, parts) = machine.split();
    catch_up(heap, parts, None);
    offer_snapshot(heap, parts);
    parts.debugging.advance();
    record(parts, Some(fuel), |parts| action(heap, parts));
}

fn offer_snapshot(heap: &Heap, parts: &mut Parts) {
    let clock = parts.debugging.clock() + 1;
    let tracer = parts.debugging.tracer_mut();
    let Some(journal) = tracer.journal.as_ref().filter(|_| tracer.replay.is_none()) else { return };
    let (is_needed, entry) = (!journal.is_open(), journal.entry_count());
    let is_urgent = is_needed || journal.is_snapshot_overdue();
    let Some(mut observer) = tracer.observer.take() else { return };
    let mut save = None;
    observer.offer_snapshot(is_urgent, &mut || save = Some(write_for_replica(heap, parts)));
    let (time, tracer) = (parts.world.seconds(), parts.debugging.tracer_mut());
    tracer.observer = Some(observer);
    let journal = tracer.journal.as_mut().expect("it is still there");
    match save {
        Some(Ok(save)) => journal.add_snapshot(Snapshot { clock, entry, time, save, end: None }),
        Some(Err(error)) if is_needed => journal.close(clock - 1, Some(error.message().to_owned())),
        None if is_needed => journal.close(clock - 1, Some("the game changes the world too often".to_owned())),
        Some(Err(_)) | None => {}
    }
}

/// Does the work of [`Vm::tick`] under an observer.
#[cold]
pub(in crate::vm) fn tick(vm: &mut Vm, elapsed: Duration) -> Result<()> {
    let budgets = vm.instance.setup().counts_fuel().then(|| Box::new(vm.budgets.clone()));
    let mut machine = vm.instance.machine();
    begin(&mut machine, |_, _| Ok(Action::Tick(elapsed, budgets)));
    machine.parts_mut().debugging.set_in_host(false);
    let outcome = halt(&mut machine, Event::Idle).and_then(|()| vm.tick_unobserved(elapsed));
    vm.instance.parts_mut().debugging.set_in_host(true);
    outcome
}

/// Halts a VM that has an observer. It fails if the observer has ended the run.
pub fn visit(vm: &mut Vm) -> Result<()> {
    let mut machine = vm.instance.machine();
    if !machine.parts().debugging.is_on() {
        return Ok(());
    }
    begin(&mut machine, |_, _| Ok(Action::Visit));
    machine.parts_mut().debugging.set_in_host(false);
    let outcome = halt(&mut machine, Event::Idle);
    machine.parts_mut().debugging.set_in_host(true);
    outcome
}

/// What `leave_call` puts back.
pub(in crate::vm) enum BeforeCall {
    Nothing,
    InHost,
    /// Code that runs unseen leaves the clock as it was.
    Observed {
        observer: Box<dyn Observer>,
        countdown: u64,
        is_in_host: bool,
        is_changed: bool,
    },
}

/// For every call from Rust, be it the host's or the VM's own.
#[inline]
pub(in crate::vm) fn enter_call(machine: &mut Machine, call: &Given) -> BeforeCall {
    if machine.schema().package[call.callee.function].kind == FunctionKind::Defaults {
        return hide_calls(machine.parts_mut());
    }
    let debugging = &machine.parts().debugging;
    if !debugging.is_observed() || !debugging.tracer().is_in_host {
        return BeforeCall::Nothing;
    }
    record_call(machine, call);
    BeforeCall::InHost
}

/// Until `leave_call`, code runs unseen.
pub(in crate::vm) fn hide_calls(parts: &mut Parts) -> BeforeCall {
    let debugging = &mut parts.debugging;
    let Some(observer) = debugging.tracer.as_mut().and_then(|tracer| tracer.observer.take()) else {
        return BeforeCall::Nothing;
    };
    let (countdown, is_changed) = (std::mem::replace(&mut debugging.countdown, u64::MAX), debugging.is_changed);
    BeforeCall::Observed { observer, countdown, is_in_host: debugging.set_in_host(false), is_changed }
}

fn record_call(machine: &mut Machine, call: &Given) {
    let action = |heap: &Heap, parts: &mut Parts| {
        let this = ObjectKey::of(parts, call.this(heap).get(heap));
        let arguments = call.arguments(heap).map(|it| it.map(|value| Portable::of(parts, value)).transpose());
        Ok(Action::Call { callee: call.callee, this, arguments: arguments.collect::<Result<_>>()? })
    };
    if machine.parts().debugging.tracer().open_natives == 0 {
        begin(machine, action);
        // A game that never ticks must hear from its editor too.
        machine.parts_mut().debugging.set_alarm(0);
    } else {
        let native = machine.running_function();
        let (heap, parts) = machine.split();
        catch_up(heap, parts, native);
        record(parts, None, |parts| action(heap, parts));
    }
    machine.parts_mut().debugging.set_in_host(false);
}

#[inline]
pub(in crate::vm) fn leave_call(parts: &mut Parts, before: BeforeCall) {
    let debugging = &mut parts.debugging;
    match before {
        BeforeCall::Nothing => {}
        BeforeCall::InHost => _ = debugging.set_in_host(true),
        BeforeCall::Observed { observer, countdown, is_in_host, is_changed } => {
            debugging.set_in_host(is_in_host);
            (debugging.countdown, debugging.is_changed) = (countdown, is_changed);
            debugging.tracer_mut().observer = Some(observer);
        }
    }
}

/// What becomes of a call of the game's own code.
enum Treatment {
    Run,
    Record,
    Replay,
}

fn treatment(debugging: &mut Debugging) -> Result<Treatment> {
    let Some(tracer) = &debugging.tracer else { return Ok(Treatment::Run) };
    Ok(match (debugging.is_halted, tracer.replay.is_some()) {
        (true, true) => return Err(ScriptError::new("the game's own natives cannot run in the past")),
        (true, false) => {
            debugging.close_journal(Some("the debug console has called a native of the game".to_owned()));
            Treatment::Run
        }
        _ if tracer.is_abandoned => return Err(abandoned()),
        // The host's own literals and defaults are part of what it does.
        _ if tracer.observer.is_none() || tracer.is_in_host => Treatment::Run,
        (false, true) => Treatment::Replay,
        (false, false) => Treatment::Record,
    })
}

fn open_native(debugging: &mut Debugging) {
    debugging.tracer_mut().open_natives += 1;
    debugging.set_in_host(true);
}

fn close_native(heap: &Heap, parts: &mut Parts, native: Option<FunctionId>) {
    catch_up(heap, parts, native);
    parts.debugging.tracer_mut().open_natives -= 1;
    parts.debugging.set_in_host(false);
}

fn record_return(parts: &mut Parts, error: Option<&ScriptError>, outcome: impl FnOnce(&mut Parts) -> Result<Outcome>) {
    record(parts, None, |parts| {
        Ok(Action::Return(Box::new(match error {
            Some(error) => Err(error.clone()),
            None => Ok(outcome(parts)?),
        })))
    });
}

fn wait_of(parts: &Parts) -> (Option<u64>, Option<Vec<crate::scalar::Scalar>>) {
    (parts.world.running.wake_time, parts.world.running.waiting.clone())
}

/// Runs one of the game's hooks, or the handler of a literal that asks the host. A replica gives what that gave.
#[inline]
pub(in crate::vm) fn ask_host(machine: &mut Machine, run: impl FnOnce(&mut Machine) -> Result<Term>) -> Result<Term> {
    match treatment(&mut machine.parts_mut().debugging)? {
        Treatment::Run => run(machine),
        Treatment::Replay => Ok(replay::follow_native(machine)?.result.unwrap_or(Term::Zero)),
        Treatment::Record => {
            open_native(&mut machine.parts_mut().debugging);
            let outcome = catch_panic(|| run(machine));
            let (heap, parts) = machine.split();
            close_native(heap, parts, None);
            record_return(parts, outcome.as_ref().err(), |parts| {
                let result = Portable::of_term(heap, parts, outcome.clone()?)?;
                Ok(Outcome { result: Some(result), out_arguments: Vec::new(), wait: wait_of(parts) })
            });
            outcome
        }
    }
}

/// What code in the debugger's flavor calls in place of one of the game's natives.
pub(in crate::vm) fn recorded_native(function: FunctionId, native: &BoundNative) -> BoundNative {
    let body = Arc::clone(&native.body);
    let body = move |call: &mut NativeCall| match treatment(&mut call.parts().debugging)? {
        Treatment::Run => body(call),
        Treatment::Replay => replay::give_results(call),
        Treatment::Record => record_native(call, function, &*body),
    };
    BoundNative { body: Arc::new(body), plan: native.plan.clone(), has_context: true, keeps_names: true }
}

fn record_native(call: &mut NativeCall, function: FunctionId, body: &NativeBody) -> Result<()> {
    open_native(&mut call.parts().debugging);
    let outcome = catch_panic(|| body(call));
    let (this, parts) = call.this();
    close_native(this.heap(), parts, Some(function));
    if !parts.debugging.is_recording() {
        return outcome;
    }
    let mut copy = || {
        let mut out_arguments = Vec::new();
        for index in call.out_parameters() {
            // An argument that leads nowhere has warned already.
            call.parts().debugging.is_halted = true;
            let argument = call.argument(index).ok().flatten().map(|(value, parts)| Portable::of(parts, value));
            call.parts().debugging.is_halted = false;
            if let Some(value) = argument {
                out_arguments.push((index, value?));
            }
        }
        let result = call.given_result().map(|(value, parts)| Portable::of(parts, value)).transpose()?;
        Ok(Outcome { result, out_arguments, wait: wait_of(call.parts()) })
    };
    let copy = copy();
    record_return(call.parts(), outcome.as_ref().err(), |_| copy);
    outcome
}
