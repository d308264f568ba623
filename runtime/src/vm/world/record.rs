//! What the world knows of one object.

use super::counters::Counts;
use super::time::{NEVER, Time};
use super::timer_list::TimerList;
use crate::code::Callee;
use crate::heap::{ObjectId, StoredObject};
use crate::package::NameId;
use crate::scalar::Scalar;
use crate::vm::frames::Suspension;

/// What each counts for against the memory limit, beside its frames. A limit thus means the same on every platform.
const RECORD_BYTES: usize = 200;
const ACTIVITY_BYTES: usize = 96;
pub(super) const TIMER_BYTES: usize = 32;

/// How far a state's code has come.
#[derive(Clone, Copy, Debug)]
pub(in crate::vm) enum Progress {
    Stopped,
    AtLabel(NameId),
    /// A latent function with no parameters and no result, which the host has started in place of state code.
    AtFunction(Callee),
    Running,
    /// While the state is paused, `wake` is the time that is left.
    Suspended {
        wake: Time,
    },
}

/// One stay in one state.
#[derive(Debug)]
pub(in crate::vm) struct Activity {
    /// Changes when the state is entered again, so code that is still running can tell that it was dropped.
    pub id: u64,
    pub state: NameId,
    pub progress: Progress,
    /// Unless the code is suspended, this is only a buffer for the next time.
    pub frames: Suspension,
    /// The state of the latent native that it waits in, if that is to be called again.
    pub waiting: Option<Vec<Scalar>>,
}

/// An object has one if it is an actor or has been in a state. In UE1, one that has none cannot have states.
#[derive(Debug)]
pub(in crate::vm) struct Record {
    /// Only an actor's record keeps its object alive.
    pub object: StoredObject,
    /// An actor's place in the order of spawning, from 1.
    pub serial: Option<u32>,
    pub current: Activity,
    pub paused: Vec<Activity>,
    pub timers: TimerList,
    pub disabled_events: Vec<NameId>,
    pub is_tick_enabled: bool,
    pub is_ending_state: bool,
    /// Changes whenever the object goes into a state by another name than that of its current one.
    pub states_entered: u32,
    /// The calls of `Destroy` so far. The first one ends with the actor removed.
    pub destroy_calls: u32,
    /// Whether it has a turn in every tick, to count its variables or to wait for its owner.
    pub is_watched: bool,
    /// Whether it has a turn in every tick, at the end of which the host is called.
    pub is_driven: bool,
    pub counts: Counts,
    /// The function to call in each tick, if any.
    pub tick: Option<Callee>,
    /// The owner that it is linked to, and whether that is still to be compared with its variable.
    pub(super) owner: Option<ObjectId>,
    pub(super) is_owner_doubted: bool,
    pub(super) keeps_children_current: bool,
    pub(super) is_ticker: bool,
    /// Whether its turn in this tick is still to come, among the latecomers.
    pub(super) is_postponed: bool,
    pub(super) is_busy: bool,
    /// The time of the visit that is in the calendar.
    pub(super) booked: Time,
}

impl Record {
    pub(super) fn new(object: StoredObject, current: Activity) -> Record {
        Record {
            object,
            serial: None,
            current,
            paused: Vec::new(),
            timers: TimerList::default(),
            disabled_events: Vec::new(),
            is_tick_enabled: true,
            is_ending_state: false,
            states_entered: 0,
            destroy_calls: 0,
            is_watched: false,
            is_driven: false,
            counts: Counts::default(),
            tick: None,
            owner: None,
            is_owner_doubted: false,
            keeps_children_current: false,
            is_ticker: false,
            is_postponed: false,
            is_busy: false,
            booked: NEVER,
        }
    }

    /// Whether it has nothing to do in its turn after its state code.
    #[inline]
    pub fn only_runs_code(&self) -> bool {
        self.timers.len() == 0 && !self.is_watched && !self.is_driven
    }

    /// When its code or one of its timers next has something to do.
    #[inline(always)]
    pub(super) fn next_time(&self, now: Time) -> Option<Time> {
        let of_code = match self.current.progress {
            Progress::Suspended { wake } => Some(wake),
            Progress::AtLabel(_) | Progress::AtFunction(_) => Some(now),
            Progress::Stopped | Progress::Running => None,
        };
        if self.timers.len() == 0 {
            return of_code;
        }
        of_code.into_iter().chain(self.timers.earliest().map(|(due, _)| due)).min()
    }

    /// The activity with this id, if its code is running, and whether it has been paused meanwhile.
    #[inline(always)]
    pub fn running_activity(&mut self, id: u64) -> Option<(&mut Activity, bool)> {
        let is_paused = self.current.id != id;
        let activity = if is_paused { self.paused.iter_mut().find(|it| it.id == id)? } else { &mut self.current };
        matches!(activity.progress, Progress::Running).then_some((activity, is_paused))
    }

    /// The paused ones, and then the current one.
    pub fn activities(&self) -> impl DoubleEndedIterator<Item = &Activity> {
        self.paused.iter().chain([&self.current])
    }

    pub fn activities_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Activity> {
        self.paused.iter_mut().chain([&mut self.current])
    }

    pub(super) fn bytes(&self) -> usize {
        let activities: usize = self.activities().map(|activity| ACTIVITY_BYTES + activity.frames.bytes()).sum();
        RECORD_BYTES + TIMER_BYTES * self.timers.len() + activities
    }
}
