//! Runs a replica: it loads a snapshot, and then does what the journal says in place of the host.

use super::journal::{Action, End, Entry, Journal, Snapshot};
use super::keys::{ObjectKey, Portable};
use super::tracer::{Debugging, Tracer, abandoned, take_observer};
use super::{Halt, Observer, recording};
use crate::code::Callee;
use crate::error::{Result, ScriptError};
use crate::vm::exec::{Machine, NativeCall};
use crate::vm::host::{Context, Vm};
use crate::vm::parts::{Object, Term};
use crate::vm::snapshot::{load_replica, write_for_replica};
use crate::vm::values::store_term;
use std::sync::Arc;

/// A replica takes a snapshot before the tick that it is wanted for, unless it has come this few points and ticks.
const SHORT_REPLAY: u64 = 20_000;

/// Why a replica has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Its observer had seen enough.
    Abandoned,
    /// The journal breaks off.
    Gap {
        /// The last that it reaches.
        clock: u64,
        /// If lines ran after that: why they are not recorded.
        reason: Option<String>,
    },
    /// It has gone another way than the run did, for this reason.
    Astray(String),
}

pub(super) struct Replay {
    pub journal: Arc<Journal>,
    /// The number of the next entry.
    next: usize,
    /// The last clock that the journal is good for.
    pub end: u64,
    gap: Option<String>,
    ending: Option<Ending>,
}

impl Replay {
    pub fn is_over_at(&mut self, clock: u64) -> bool {
        if clock > self.end && self.ending.is_none() {
            self.ending = Some(self.at_gap());
        }
        clock > self.end
    }

    fn at_gap(&self) -> Ending {
        Ending::Gap { clock: self.end, reason: self.gap.clone() }
    }
}

impl Halt<'_> {
    /// Runs a replica under this observer, until it [abandons](Self::abandon) that or the journal breaks off.
    ///
    /// It starts at the last snapshot by the clock `from`, and halts at its first point.
    pub fn replay<O: Observer>(&mut self, from: u64, observer: Box<O>) -> (Box<O>, Ending) {
        let tracer = self.machine.parts_mut().debugging.tracer_mut();
        let Some(journal) = tracer.journal.take_if(|it| it.last_snapshot(from).is_some()).map(Arc::new) else {
            return (observer, Ending::Gap { clock: from, reason: None });
        };
        let (observer, ending, snapshot) = run_replica(&self.machine, &journal, from, observer);
        let mut journal = Arc::into_inner(journal).expect("the replica is gone");
        if let Some(snapshot) = snapshot.filter(|it| it.save.len() + journal.bytes() <= journal.budget) {
            journal.add_snapshot(snapshot);
        }
        self.machine.parts_mut().debugging.tracer_mut().journal = Some(journal);
        (observer, ending)
    }
}

/// Also gives a snapshot from which the next replay of about that time is shorter.
fn run_replica<O: Observer>(
    original: &Machine,
    journal: &Arc<Journal>,
    from: u64,
    observer: Box<O>,
) -> (Box<O>, Ending, Option<Snapshot>) {
    let first = journal.last_snapshot(from).expect("there is one");
    let start = &journal.snapshots[first];
    let mut vm = match load_replica(original, &start.save) {
        Ok(vm) => vm,
        Err(error) => return (observer, Ending::Astray(error.to_string()), None),
    };
    let end = journal.snapshots.range(first..).find_map(|snapshot| snapshot.end.clone());
    let End { clock: end, reason: gap } = end.unwrap_or(End { clock: u64::MAX, reason: None });
    let replay = Replay { journal: Arc::clone(journal), next: start.entry, end, gap, ending: None };
    let tracer = Tracer { observer: Some(observer), replay: Some(replay), ..Tracer::default() };
    vm.instance.parts_mut().debugging = Debugging::with(tracer, start.clock - 1);

    let wanted = journal.last_start(from).filter(|&clock| clock > start.clock + SHORT_REPLAY && clock <= end);
    let mut snapshot = None;
    while let Ok(number) = next_entry(&mut vm.instance.machine(), journal) {
        let entry = journal.entry(number).expect("it was just found");
        if entry.fuel.is_some() && Some(entry.clock) == wanted {
            let time = vm.instance.parts().world.seconds();
            let save = write_for_replica(vm.instance.heap(), vm.instance.parts()).ok();
            snapshot = save.map(|save| Snapshot { clock: entry.clock, entry: number, time, save, end: None });
        }
        follow_host(&mut vm, entry);
    }
    let replay = vm.instance.parts_mut().debugging.tracer_mut().replay.take();
    let ending = replay.and_then(|replay| replay.ending).unwrap_or(Ending::Abandoned);
    (take_observer(&mut vm).expect("a replica keeps its observer"), ending, snapshot)
}

/// Ends the replay, and gives the error with which its code unwinds.
fn end(debugging: &mut Debugging, ending: impl FnOnce(&Replay) -> Ending) -> ScriptError {
    debugging.set_alarm(0);
    let tracer = debugging.tracer_mut();
    if let Some(replay) = tracer.replay.as_mut().filter(|_| !tracer.is_abandoned) {
        replay.ending = Some(ending(replay));
    }
    tracer.is_abandoned = true;
    abandoned()
}

fn astray(machine: &mut Machine, reason: &str) -> ScriptError {
    end(&mut machine.parts_mut().debugging, |_| Ending::Astray(reason.to_owned()))
}

/// The number of the entry to follow now.
fn next_entry(machine: &mut Machine, journal: &Journal) -> Result<usize> {
    let parts = machine.parts_mut();
    let clock = parts.debugging.clock();
    let tracer = parts.debugging.tracer_mut();
    let replay = tracer.replay.as_mut().expect("this is a replica");
    let number = replay.next;
    replay.next += 1;
    let Some(entry) = journal.entry(number).filter(|entry| entry.clock <= replay.end && !tracer.is_abandoned) else {
        return Err(end(&mut parts.debugging, Replay::at_gap));
    };
    if entry.clock != clock + u64::from(entry.fuel.is_some()) {
        return Err(astray(machine, "it has run other lines"));
    }
    parts.random.state = entry.random_state;
    Ok(number)
}

/// A script's error was the host's to deal with, and the journal has what it did then.
fn follow_host(vm: &mut Vm, entry: &Entry) {
    if let Some(fuel) = entry.fuel {
        vm.instance.set_fuel(fuel);
    }
    match &entry.action {
        Action::Tick(elapsed, budgets) => {
            if let Some(budgets) = budgets {
                vm.budgets = (**budgets).clone();
            }
            _ = recording::tick(vm, *elapsed);
        }
        Action::Visit => _ = recording::visit(vm),
        action => {
            let mut machine = vm.instance.machine();
            if entry.fuel.is_some() {
                machine.parts_mut().debugging.advance();
            }
            let held = machine.parts().handles.count();
            follow(&mut machine, action);
            machine.parts_mut().handles.release_from(held);
        }
    }
    vm.instance.parts_mut().debugging.tracer_mut().is_in_host = false;
}

/// For an action that a native can take too.
fn follow(machine: &mut Machine, action: &Action) {
    let outcome = match action {
        Action::Call { callee, this, arguments } => call(machine, *callee, this, arguments),
        Action::Write { object, field, value } => object.hold(machine).and_then(|object| {
            let term = value.term(machine)?;
            let mut context = Context::of(machine.reborrow());
            let (variable, parts) = context.variable(object, *field)?;
            store_term(parts, variable, &term)
        }),
        Action::Keep(object) => object.hold(machine).and_then(|object| keep(machine, object)),
        Action::Tick(..) | Action::Visit | Action::Return(_) => Err(ScriptError::new("it has called other natives")),
    };
    if let Err(error) = outcome {
        astray(machine, error.message());
    }
}

fn keep(machine: &mut Machine, object: Object) -> Result<()> {
    Context::of(machine.reborrow()).keep(object).map(drop)
}

fn call(machine: &mut Machine, callee: Callee, this: &ObjectKey, arguments: &[Option<Portable>]) -> Result<()> {
    let this = this.hold(machine)?;
    let terms = arguments.iter().map(|it| it.as_ref().map(|value| value.term(machine)).transpose());
    let terms = terms.collect::<Result<Vec<_>>>()?;
    let this = machine.parts().handles.require(machine.heap(), this)?.store();
    let mut call = machine.prepare_call(this, callee)?;
    for (index, term) in terms.iter().enumerate() {
        if let Some(term) = term {
            let (value, parts) = call.argument(index);
            store_term(parts, value, term)?;
        }
    }
    // The host may pass on what it got.
    if let Ok((Some(result), parts)) = call.run() {
        let mut objects = Vec::new();
        super::keys::add_objects(result, &mut objects);
        for object in objects.into_iter().filter(|object| object.record().is_none()) {
            parts.handles.keep(Some(object));
        }
    }
    Ok(())
}

/// What a native gave, with its objects held.
pub(super) struct Results {
    pub result: Option<Term>,
    out_arguments: Vec<(usize, Term)>,
}

/// Does what one of the game's natives or hooks did, up to its return.
pub(super) fn follow_native(machine: &mut Machine) -> Result<Results> {
    let replay = machine.parts().debugging.tracer().replay.as_ref();
    let journal = Arc::clone(&replay.expect("this is a replica").journal);
    loop {
        let entry = journal.entry(next_entry(machine, &journal)?).expect("it was just found");
        let Action::Return(outcome) = &entry.action else {
            follow(machine, &entry.action);
            continue;
        };
        let outcome = outcome.as_ref().as_ref().map_err(ScriptError::clone)?;
        let running = &mut machine.parts_mut().world.running;
        (running.wake_time, running.waiting) = outcome.wait.clone();
        let mut term = |value: &Portable| value.term(machine).map_err(|error| astray(machine, error.message()));
        let out_arguments = outcome.out_arguments.iter().map(|(index, value)| Ok((*index, term(value)?)));
        let out_arguments = out_arguments.collect::<Result<_>>()?;
        return Ok(Results { result: outcome.result.as_ref().map(term).transpose()?, out_arguments });
    }
}

/// Takes the place of one of the game's natives.
pub(super) fn give_results(call: &mut NativeCall) -> Result<()> {
    let Results { result, out_arguments } = follow_native(&mut call.machine())?;
    let mut store = || {
        for (index, term) in &out_arguments {
            if call.out_parameters().any(|own| own == *index)
                && let Some((value, parts)) = call.out_argument(*index)?
            {
                store_term(parts, value, term)?;
            }
        }
        result.as_ref().zip(call.result()).map_or(Ok(()), |(term, (value, parts))| store_term(parts, value, term))
    };
    store().map_err(|error| astray(&mut call.machine(), error.message()))
}
