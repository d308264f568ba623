//! What the session does whenever a VM halts: it decides whether to stop, and when to halt next.

use crate::rewinding::Search;
use crate::session::{Owner, Session};
use crate::stepping::Step;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use usc_runtime::debug::{Event, Halt, Moment, Observer, PointKind};

/// The editor's requests are read after at most so many points, which is well under a millisecond.
const POINTS_BETWEEN_POLLS: u64 = 16_384;

/// A pause waits through so many halts for a line of the user's own, and then stops wherever the VM is.
pub const PAUSE_PATIENCE: u32 = 200;

/// The program runs this many times as long as a snapshot takes before it gets the next.
const RUN_PER_SNAPSHOT: u32 = 3;
const LEAST_TIME_BETWEEN_SNAPSHOTS: Duration = Duration::from_micros(500);
/// The snapshots without which a game could not be replayed may take half of its time, or this much in one burst.
const MOST_CREDIT: Duration = Duration::from_millis(250);

/// Why the program stops.
#[derive(Clone, Debug)]
pub struct Stop {
    /// One of the protocol's words.
    pub reason: &'static str,
    pub text: Option<String>,
    /// The ids of those that were hit.
    pub breakpoints: Vec<i64>,
    /// For a change of data: the start of the line that made it.
    pub cause: Option<Moment>,
    /// Whether the line that shows the change has a breakpoint of its own.
    pub is_also_here: bool,
}

impl Stop {
    pub fn new(reason: &'static str) -> Stop {
        Stop { reason, text: None, breakpoints: Vec::new(), cause: None, is_also_here: false }
    }

    pub fn saying(self, text: &str) -> Stop {
        Stop { text: Some(text.to_owned()), ..self }
    }
}

/// What the user has asked for last.
pub enum Goal {
    Run,
    Pause {
        patience: u32,
    },
    Step(Step),
    /// Looks for an earlier moment to go to.
    Search(Box<Search>),
    /// Stops at this moment, and for nothing on the way.
    Reach(Moment, Stop),
    /// Stops at the first line that can still be replayed, or else at this moment.
    Oldest(Moment, Stop),
    /// The program must start again and come to this moment unseen, since the user has changed something there.
    Rerun {
        until: Moment,
        then: Box<Goal>,
        has_started: bool,
    },
    End,
}

impl Goal {
    pub fn is_search(&self) -> bool {
        matches!(self, Goal::Search(_))
    }

    /// Whether a VM that is at this moment cannot get there by running on.
    pub fn leads_back(&self, now: Moment) -> bool {
        match self {
            Goal::Search(search) => !search.is_under_way(),
            Goal::Reach(moment, _) => *moment < now,
            Goal::Rerun { has_started, .. } => !has_started,
            Goal::End => true,
            Goal::Run | Goal::Pause { .. } | Goal::Step(_) | Goal::Oldest(..) => false,
        }
    }
}

/// Decides when there is time for a snapshot.
pub struct Pace {
    last_end: Instant,
    last_cost: Duration,
    credit: Duration,
}

impl Default for Pace {
    fn default() -> Pace {
        Pace { last_end: Instant::now(), last_cost: Duration::ZERO, credit: MOST_CREDIT }
    }
}

impl Observer for Session {
    fn observe(self: Box<Self>, halt: &mut Halt, event: Event) -> Box<dyn Observer> {
        self.halted(halt, &event)
    }

    fn offer_snapshot(&mut self, is_needed: bool, take: &mut dyn FnMut()) {
        let Pace { last_end, last_cost, credit } = self.pace;
        let start = Instant::now();
        let credit = (credit + (start - last_end) / 2).min(MOST_CREDIT);
        let is_due = match is_needed {
            true => self.owner == Owner::Debugger || credit >= last_cost.min(MOST_CREDIT),
            false => start - last_end >= LEAST_TIME_BETWEEN_SNAPSHOTS.max(RUN_PER_SNAPSHOT * last_cost),
        };
        if is_due {
            take();
            let last_cost = start.elapsed();
            self.pace = Pace { last_end: start + last_cost, last_cost, credit: credit.saturating_sub(last_cost) };
        }
    }
}

impl Session {
    pub fn halted(mut self: Box<Self>, halt: &mut Halt, event: &Event) -> Box<Self> {
        let last = std::mem::replace(&mut self.moment, halt.moment());
        let is_poll_due = matches!(event, Event::Idle)
            || self.owner == Owner::Game && !halt.is_replica()
            || last.clock / POINTS_BETWEEN_POLLS != self.moment.clock / POINTS_BETWEEN_POLLS;
        if let Event::Replaced = event {
            self.has_sent_points = false;
            self.trail.clear();
        }
        if is_poll_due {
            self.poll();
        }
        if halt.is_replica() {
            self.halted_in_past(halt, event);
        } else {
            self = self.halted_in_present(halt, event);
        }
        if !std::mem::replace(&mut self.has_sent_points, true) {
            halt.set_breakpoints(self.breakpoints.points().filter(|_| !self.is_plain_run));
        }
        halt.set_alarm(self.next_alarm(halt.is_replica()));
        self
    }

    fn halted_in_past(&mut self, halt: &mut Halt, event: &Event) {
        if self.goal.is_search() {
            self.search_at(halt, event);
            if let Goal::Search(search) = &self.goal
                && let Some(goal) = search.result_at(self.moment)
            {
                self.goal = goal;
                self.attend(halt, event, false);
            }
        } else if self.moment >= self.present {
            // The VM itself is there, and takes over.
            return halt.abandon();
        } else {
            self.attend(halt, event, true);
        }
        if self.goal.leads_back(self.moment) {
            halt.abandon();
        }
    }

    fn halted_in_present(mut self: Box<Self>, halt: &mut Halt, event: &Event) -> Box<Self> {
        self.present = self.moment;
        match std::mem::replace(&mut self.goal, Goal::Run) {
            Goal::Rerun { until, then, has_started: true } if self.moment >= until => {
                self.repeat_edits(halt);
                self.is_muted.store(false, Relaxed);
                self.breakpoints.of_data.start_afresh(halt, event);
                self.goal = *then;
            }
            rerun @ Goal::Rerun { .. } => {
                self.repeat_edits(halt);
                self.goal = rerun;
            }
            goal => {
                self.goal = goal;
                self.attend(halt, event, false);
            }
        }
        while self.goal.leads_back(self.present) {
            if matches!(self.goal, Goal::Rerun { .. } | Goal::End) {
                if self.owner == Owner::Debugger {
                    halt.abandon();
                }
                break;
            }
            self = self.travel(halt);
            (self.moment, self.has_sent_points) = (self.present, false);
            self.attend(halt, event, false);
        }
        self
    }

    /// Stops if the goal or a breakpoint says so, and then answers the editor until that goes on.
    fn attend(&mut self, halt: &mut Halt, event: &Event, repeats_edits: bool) {
        let stop = self.reason_to_stop(halt, event);
        if repeats_edits && self.repeat_edits(halt) {
            self.breakpoints.of_data.start_afresh(halt, event);
        }
        let Some(stop) = stop else { return };
        self.announce(halt, event, stop);
        while self.stopped.is_some()
            && let Some(request) = self.next_request(true)
        {
            self.answer(request, Some(halt));
        }
        self.breakpoints.of_data.start_afresh(halt, event);
        if let Some(until) = self.fork.take().filter(|_| !matches!(self.goal, Goal::End)) {
            let then = Box::new(std::mem::replace(&mut self.goal, Goal::Run));
            self.goal = Goal::Rerun { until, then, has_started: false };
        }
    }

    fn reason_to_stop(&mut self, halt: &mut Halt, event: &Event) -> Option<Stop> {
        let is_own_line = matches!(event, Event::Point(point)
            if matches!(point.kind, PointKind::FirstLine | PointKind::Line) && self.is_own(point.call.function));
        let waits_for_choice = !halt.is_replica() && self.menu.as_ref().is_some_and(|menu| menu.picked.is_none());
        match &self.goal {
            Goal::Reach(moment, stop) => return (self.moment >= *moment).then(|| stop.clone()),
            Goal::Oldest(moment, stop) => return (self.moment >= *moment || is_own_line).then(|| stop.clone()),
            Goal::Search(_) | Goal::Rerun { .. } | Goal::End => return None,
            _ if waits_for_choice => return Some(Stop::new("pause").saying("The story waits for a choice")),
            _ if self.is_plain_run => return None,
            Goal::Run | Goal::Pause { .. } | Goal::Step(_) => {}
        }
        let hit = self.hit(halt, event);
        let own = match &mut self.goal {
            Goal::Pause { patience } => {
                *patience = patience.saturating_sub(1);
                (is_own_line || *patience == 0).then(|| Stop::new("pause"))
            }
            Goal::Step(step) => self.target.as_ref().and_then(|target| step.stop_at(target, halt, event)),
            _ => None,
        };
        hit.or(own)
    }

    pub fn is_own(&self, function: usc_format::package::FunctionId) -> bool {
        self.target.as_ref().is_some_and(|target| target.is_own(function))
    }

    fn next_alarm(&self, is_replica: bool) -> u64 {
        let clock = self.moment.clock;
        let watches_data = !self.breakpoints.of_data.is_empty();
        let for_goal = match &self.goal {
            Goal::Run if !watches_data => u64::MAX,
            Goal::Reach(moment, _) | Goal::Rerun { until: moment, .. } => moment.clock,
            Goal::Search(search) => search.next_alarm(clock, watches_data),
            Goal::End => u64::MAX,
            Goal::Run | Goal::Pause { .. } | Goal::Step(_) | Goal::Oldest(..) => 0,
        };
        let for_edit = self.edits.iter().map(|edit| edit.moment.clock).find(|&edited| edited > clock);
        let for_poll = (clock / POINTS_BETWEEN_POLLS + 1) * POINTS_BETWEEN_POLLS;
        for_edit.into_iter().chain(is_replica.then_some(self.present.clock)).fold(for_goal.min(for_poll), u64::min)
    }
}
