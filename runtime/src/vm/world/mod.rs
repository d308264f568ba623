//! The world: objects' states, and the actors with their clock.
//!
//! A tick visits only the actors that have a `Tick` or whose time has come. All of it is plain data.

mod calendar;
mod saving;
mod state_code;
mod states;
mod ticking;
mod timers;

pub use states::StateChange;
pub use timers::TimerStatus;

use super::stack::{Frame, Position};
use crate::code::{Dispatch, Entry, Inst, Shared};
use crate::heap::{Address, ObjectFlags, ObjectPtr};
use crate::package::NameId;
use crate::scalar::Scalar;
use calendar::{Calendar, Visit};
use std::collections::BTreeMap;
use timers::Timer;

/// Nanoseconds of simulated time.
type Time = u64;
const NEVER: Time = Time::MAX;

/// A float is a little off the decimal that a script wrote. Erring short keeps `Sleep(0.3)` at 18 ticks, not 19.
fn duration(seconds: f32) -> Time {
    (f64::from(seconds) * (1.0 - 2.0 * f64::from(f32::EPSILON)) * 1e9) as Time
}

fn seconds(time: Time) -> f32 {
    (time as f64 / 1e9) as f32
}

/// How far a state's code has come.
#[derive(Clone, Copy, Debug)]
enum Progress {
    Stopped,
    AtLabel(NameId),
    /// A latent function with no parameters and no result, which the host has started in place of state code.
    AtFunction(Shared<Entry>),
    Running,
    /// While the state is paused, `wake` is the time that is left.
    Suspended {
        next: Shared<Inst>,
        frame_offset: u32,
        calls: u32,
        wake: Time,
    },
}

/// One stay in one state.
#[derive(Debug)]
struct Activity {
    /// Changes when the state is entered again, so code that is still running can tell that it was dropped.
    id: u64,
    dispatch: Shared<Dispatch>,
    progress: Progress,
    /// The suspended frames. State code always runs at the bottom of the stack, so they are valid when copied back.
    frames: Vec<u32>,
    /// The state of the latent native that it waits in, if that is to be called again.
    waiting: Option<Vec<Scalar>>,
}

/// What the world knows of an object that is an actor or has been in a state.
#[derive(Debug)]
struct Record {
    object: ObjectPtr,
    /// An actor's place in the order of spawning, from 1.
    serial: Option<u32>,
    current: Activity,
    paused: Vec<Activity>,
    timers: Vec<Timer>,
    disabled_events: Vec<NameId>,
    is_tick_enabled: bool,
    is_ending_state: bool,
    is_ticking: bool,
    is_busy: bool,
    /// The time of the visit that is in the calendar.
    booked: Time,
}

#[derive(Debug, Default)]
pub(super) struct World {
    records: Vec<Option<Record>>,
    free_records: Vec<usize>,
    /// Records by serial.
    actors: BTreeMap<u32, usize>,
    tickers: BTreeMap<u32, usize>,
    calendar: Calendar,
    now: Time,
    /// How many actors have something to wait for.
    busy: usize,
    last_serial: u32,
    last_activity: u64,
    /// The actor whose turn it is in the current tick.
    visited: Option<ObjectPtr>,
    /// The state code that is running, by its activity.
    running: Option<(usize, Shared<Dispatch>)>,
    /// Set by a latent native, and taken when the code suspends.
    pub wake_time: Option<Time>,
    /// The `waiting` of the state code that is running.
    pub waiting: Option<Vec<Scalar>>,
    /// Whether the running state code's object has changed state.
    pub is_interrupted: bool,
}

impl World {
    pub fn is_idle(&self) -> bool {
        self.busy == 0
    }

    pub fn seconds(&self) -> f64 {
        self.now as f64 / 1e9
    }

    fn record(&mut self, index: usize) -> &mut Record {
        self.records[index].as_mut().expect("a record lives as long as its object")
    }

    fn existing(&self, object: ObjectPtr) -> Option<&Record> {
        self.records[object.record()?].as_ref()
    }

    fn activity(&mut self, dispatch: Shared<Dispatch>, progress: Progress) -> Activity {
        self.last_activity += 1;
        Activity { id: self.last_activity, dispatch, progress, frames: Vec::new(), waiting: None }
    }

    /// The index of the object's record, which is made if it has none.
    fn index_of(&mut self, object: ObjectPtr) -> usize {
        object.record().unwrap_or_else(|| {
            let index = self.free_records.pop().unwrap_or(self.records.len());
            self.records.resize_with(self.records.len().max(index + 1), || None);
            self.records[index] = Some(Record {
                object,
                serial: None,
                current: self.activity(object.dispatch(), Progress::Stopped),
                paused: Vec::new(),
                timers: Vec::new(),
                disabled_events: Vec::new(),
                is_tick_enabled: true,
                is_ending_state: false,
                is_ticking: false,
                is_busy: false,
                booked: NEVER,
            });
            object.set_record(index);
            index
        })
    }

    /// An object can become an actor once.
    pub fn add_actor(&mut self, object: ObjectPtr, tick: NameId) -> bool {
        let index = self.index_of(object);
        if self.record(index).serial.is_some() || object.is(ObjectFlags::DESTROYED) || self.last_serial == u32::MAX {
            return false;
        }
        self.last_serial += 1;
        self.record(index).serial = Some(self.last_serial);
        self.actors.insert(self.last_serial, index);
        self.update_ticking(index, tick);
        self.book(index);
        true
    }

    /// Stops an actor's code and timers. It stays in its state. False if it is no actor, or no longer.
    pub fn remove_actor(&mut self, object: ObjectPtr) -> bool {
        let Some((index, serial)) = object.record().and_then(|it| Some((it, self.record(it).serial.take()?))) else {
            return false;
        };
        object.set_flag(ObjectFlags::DESTROYED, true);
        self.actors.remove(&serial);
        self.tickers.remove(&serial);
        let record = self.record(index);
        record.timers.clear();
        record.is_ticking = false;
        record.paused.iter_mut().chain([&mut record.current]).for_each(|it| it.progress = Progress::Stopped);
        self.changed(index);
        true
    }

    /// The first actor spawned after the one with this serial.
    pub fn actor_after(&self, serial: u32) -> Option<(u32, ObjectPtr)> {
        let (&serial, &index) = self.actors.range(serial.checked_add(1)?..).next()?;
        Some((serial, self.records[index].as_ref()?.object))
    }

    pub fn set_tick_enabled(&mut self, object: ObjectPtr, enabled: bool, tick: NameId) {
        let index = self.index_of(object);
        self.record(index).is_tick_enabled = enabled;
        self.update_ticking(index, tick);
    }

    pub fn set_event_enabled(&mut self, object: ObjectPtr, event: NameId, enabled: bool, tick: NameId) {
        let index = self.index_of(object);
        let disabled = &mut self.record(index).disabled_events;
        disabled.retain(|&other| other != event);
        disabled.extend((!enabled).then_some(event));
        self.update_ticking(index, tick);
    }

    pub fn is_event_enabled(&self, object: ObjectPtr, event: NameId) -> bool {
        self.existing(object).is_none_or(|record| !record.disabled_events.contains(&event))
    }

    fn update_ticking(&mut self, index: usize, tick: NameId) {
        let record = self.record(index);
        let ticks =
            record.current.dispatch.tick.is_some() && record.is_tick_enabled && !record.disabled_events.contains(&tick);
        if let Some(serial) = record.serial.filter(|_| record.is_ticking != ticks) {
            record.is_ticking = ticks;
            if ticks {
                self.tickers.insert(serial, index)
            } else {
                self.tickers.remove(&serial)
            };
        }
    }

    /// The object's state changed, or it was destroyed.
    fn changed(&mut self, index: usize) {
        self.is_interrupted |= self.running.is_some_and(|(running, _)| running == index);
        self.book(index);
    }

    /// Puts an actor's next visit in the calendar. A visit that comes too early does no harm, so none is taken out.
    fn book(&mut self, index: usize) {
        let now = self.now;
        let record = self.records[index].as_mut().expect("a record lives as long as its object");
        let code_time = match record.current.progress {
            Progress::Stopped | Progress::Running => None,
            Progress::AtLabel(_) | Progress::AtFunction(_) => Some(now),
            Progress::Suspended { wake, .. } => Some(wake),
        };
        let time =
            record.timers.iter().filter_map(Timer::due).chain(code_time).min().filter(|_| record.serial.is_some());
        self.busy = self.busy + usize::from(time.is_some()) - usize::from(record.is_busy);
        record.is_busy = time.is_some();
        // The visited actor is booked when its turn ends.
        if let (Some(time), Some(serial)) = (time, record.serial)
            && time < record.booked
            && self.visited != Some(record.object)
        {
            record.booked = time;
            self.calendar.book(time, Visit { serial, record: index as u32 });
        }
    }

    pub fn start_function(&mut self, actor: ObjectPtr, entry: Shared<Entry>) {
        let index = self.index_of(actor);
        self.record(index).current = self.activity(actor.dispatch(), Progress::AtFunction(entry));
        self.changed(index);
    }

    pub fn has_unfinished_code(&self, actor: ObjectPtr) -> bool {
        let activities =
            self.existing(actor).into_iter().flat_map(|record| record.paused.iter().chain([&record.current]));
        activities.into_iter().any(|activity| !matches!(activity.progress, Progress::Stopped))
    }

    /// The objects that the world keeps alive.
    pub fn objects(&self) -> impl Iterator<Item = ObjectPtr> {
        let actors = self.records.iter().flatten().filter(|record| record.serial.is_some());
        actors.flat_map(|actor| actor.timers.iter().map(|timer| timer.target).chain([actor.object])).chain(self.visited)
    }

    pub fn suspended_positions(&mut self) -> impl Iterator<Item = Position> {
        let activities = self.records.iter_mut().flatten().flat_map(|it| it.paused.iter_mut().chain([&mut it.current]));
        let innermost = activities.filter_map(|activity| match activity.progress {
            Progress::Suspended { next, frame_offset, .. } => {
                Some(Position { next, frame: Frame(Address::of(&mut activity.frames).add(frame_offset)) })
            }
            _ => None,
        });
        innermost.flat_map(Position::with_callers)
    }

    pub fn bytes(&self) -> u64 {
        let of_record = |record: &Record| {
            let activities = record.paused.iter().chain([&record.current]);
            let suspended: usize = activities.map(|it| size_of::<Activity>() + 4 * it.frames.capacity()).sum();
            size_of::<Record>() + size_of_val(&record.timers[..]) + suspended
        };
        self.records.iter().flatten().map(of_record).sum::<usize>() as u64
    }

    pub fn forget_unless(&mut self, is_alive: impl Fn(ObjectPtr) -> bool) {
        for (index, record) in self.records.iter_mut().enumerate() {
            if record.take_if(|record| !is_alive(record.object)).is_some() {
                self.free_records.push(index);
            }
        }
    }
}
