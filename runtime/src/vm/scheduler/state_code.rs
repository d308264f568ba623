//! Runs an actor's state code in its turn, and stores how far that came.

use crate::error::Result;
use crate::heap::Heap;
use crate::vm::exec::{Machine, Start, Stopped};
use crate::vm::frames::OpenCalls;
use crate::vm::world::{Progress, World};

/// Code that changes state goes on in the new one at once, this many times. So two states that hand over to each other
/// without a pause cannot hold up the tick.
const STATES_PER_TURN: usize = 5;
/// UE1 does not count a jump within one state, and crashes if those never end. Here they go on in the next tick.
const RESTARTS_PER_TURN: usize = 1000;

#[inline(always)]
pub(super) fn run_state_code(machine: &mut Machine, index: usize) -> Result<()> {
    let mut states = 0;
    for _ in 0..RESTARTS_PER_TURN {
        let (heap, parts) = machine.split();
        let horizon = parts.world.horizon;
        let record = parts.world.record_mut(index);
        let start = match record.current.progress {
            _ if record.serial.is_none() => break,
            Progress::Suspended { wake } if wake <= horizon => None,
            Progress::AtLabel(label) => Some((record.object.get(heap).store(), Start::Label(label))),
            Progress::AtFunction(function) => Some((record.object.get(heap).store(), Start::Function(function))),
            Progress::Suspended { .. } | Progress::Stopped | Progress::Running => break,
        };
        record.current.progress = Progress::Running;
        let activity = record.current.id;
        let state = record.current.state;
        if record.current.waiting.is_some() {
            parts.world.running.waiting = record.current.waiting.take();
        }
        parts.world.running.record = Some(index);
        let turn = parts.debugging.is_on().then(|| (parts.world.record(index).serial, parts.debugging.clock()));

        let Stopped { outcome, heap, parts } =
            machine.run_state_code(start, |parts| &parts.world.record(index).current.frames);

        if let Some((Some(actor), start)) = turn {
            crate::vm::debug::note_turn(&mut parts.debugging, actor, start);
        }
        let running = &mut parts.world.running;
        running.record = None;
        let goes_on = std::mem::take(&mut running.is_interrupted) && running.wake_time.is_none();
        put_back(&mut parts.world, heap, (index, activity), outcome.as_ref().ok().copied().flatten());
        outcome?;
        if !goes_on {
            break;
        }
        let has_left = parts.world.record(index).current.state != state;
        states += usize::from(has_left || !machine.executable().rules().follows_ue1);
        if states == STATES_PER_TURN {
            break;
        }
    }
    Ok(())
}

/// Stores an activity's frames, unless its state was left or restarted meanwhile. With none, its code has stopped.
#[inline(always)]
fn put_back(world: &mut World, heap: &Heap, (index, id): (usize, u64), frames: Option<OpenCalls>) {
    let now = world.now;
    let wake = world.running.wake_time.take().unwrap_or(now);
    // Few natives leave a state, so other turns do not move one.
    if world.running.waiting.is_some() {
        let waiting = world.running.waiting.take().filter(|_| frames.is_some());
        if let Some((activity, _)) = world.record_mut(index).running_activity(id) {
            activity.waiting = waiting;
        }
    }
    let Some((activity, is_paused)) = world.record_mut(index).running_activity(id) else { return };
    let Some(frames) = frames else {
        activity.progress = Progress::Stopped;
        return;
    };
    heap.budget().charge(frames.store_in(&mut activity.frames));
    activity.progress = Progress::Suspended { wake: if is_paused { wake - now } else { wake } };
}
