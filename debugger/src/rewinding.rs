//! Going back. A search replays one stretch of the past after another, newest first, and notes the last moment in it
//! that would do. Another replay then stops at that moment.

use crate::Outcome;
use crate::control::{Goal, Stop};
use crate::session::Session;
use serde_json::Value;
use usc_runtime::debug::{Call, Ending, Event, Halt, Moment, PointKind};

/// Looking at each point is many times slower than passing it. So the search for a line first looks at only so many, and
/// then in each stretch at this many times as many as so far.
const FIRST_POINTS: u64 = 10_000;
const GROWTH: u64 = 30;

pub struct Search {
    /// Where the user is.
    origin: Moment,
    /// Where the last step began, if the search is to take that back.
    shortcut: Option<Moment>,
    /// The stretch that is being replayed, or that was last.
    from: u64,
    until: Moment,
    /// The points of all its stretches.
    looked_at: u64,
    phase: Phase,
    sought: Sought,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    /// A replica is on its way to the stretch.
    Approaching,
    Scanning,
}

enum Sought {
    Hit(Option<(Moment, Stop)>),
    /// The line before, in the innermost call that has had one. Failing that, the last line of any call.
    Line {
        levels: Vec<Level>,
        of_any_call: Option<Moment>,
    },
}

/// One of the calls that are open at the origin.
struct Level {
    call: Call,
    last_line: Option<Moment>,
    /// The clock at which it began, once a replay has shown that.
    entered_at: Option<u64>,
}

impl Search {
    pub fn is_under_way(&self) -> bool {
        self.phase != Phase::Idle
    }

    /// The goal for a user who does not want to wait.
    pub fn given_up(&self) -> Goal {
        Goal::Reach(self.origin, Stop::new("pause"))
    }

    pub fn next_alarm(&self, clock: u64, watches_data: bool) -> u64 {
        match self.sought {
            _ if clock < self.from => self.from,
            Sought::Hit(_) if !watches_data => self.until.clock,
            _ => 0,
        }
    }

    fn end_at(&mut self, moment: Moment) {
        if moment >= self.until {
            self.phase = Phase::Idle;
        }
    }

    /// The goal, if it is this very moment and nothing later could replace it. That saves the second replay.
    pub fn result_at(&self, moment: Moment) -> Option<Goal> {
        let is_last_point = moment.clock + u64::from(self.until.problems == 0) == self.until.clock;
        let is_final = is_last_point && matches!(self.sought, Sought::Line { .. });
        is_final.then(|| self.result(false))?.filter(|goal| matches!(goal, Goal::Reach(found, _) if *found == moment))
    }

    /// If the line that is sought lies before a long wait: the clock at which that began.
    fn start_of_wait(&mut self, halt: &Halt) -> Option<u64> {
        let Sought::Line { levels, .. } = &mut self.sought else { return None };
        halt.last_start(self.from).filter(|&tick| tick == self.from)?;
        let actor = levels.iter().find(|level| level.entered_at.is_none())?.call.actor?;
        let start = halt.last_turn(actor, self.from)?;
        if halt.last_snapshot(start).is_none() {
            for level in levels.iter_mut().filter(|level| level.call.actor == Some(actor)) {
                level.entered_at.get_or_insert(self.from);
            }
        }
        halt.is_recorded(start).then_some(start)
    }

    /// `is_last` says that no older stretch is left.
    fn result(&self, is_last: bool) -> Option<Goal> {
        let (levels, of_any_call) = match &self.sought {
            Sought::Hit(found) => return found.clone().map(|(moment, stop)| Goal::Reach(moment, stop)),
            Sought::Line { levels, of_any_call } => (levels, *of_any_call),
        };
        let undecided = levels.iter().find(|level| level.last_line.is_some() || level.entered_at.is_none());
        let moment = match undecided {
            Some(level) => level.last_line.or(of_any_call.filter(|_| is_last)),
            None => of_any_call,
        };
        moment.map(|moment| Goal::Reach(moment, Stop::new("step")))
    }
}

impl Session {
    pub fn step_back(&mut self, _: &mut Halt, _: &Value) -> Outcome {
        let stopped = self.stopped.as_ref().ok_or("notStopped")?;
        let mut levels =
            Vec::from_iter(stopped.calls.iter().map(|&call| Level { call, last_line: None, entered_at: None }));
        if let Some(innermost) = levels.first_mut().filter(|_| stopped.is_at_entry) {
            innermost.entered_at = Some(self.moment.clock);
        }
        levels.retain(|level| self.is_own(level.call.function));
        let shortcut = self.trail.pop();
        self.search(Sought::Line { levels, of_any_call: None }, shortcut)
    }

    pub fn run_back(&mut self, _: &mut Halt, _: &Value) -> Outcome {
        self.trail.clear();
        self.search(Sought::Hit(None), None)
    }

    fn search(&mut self, sought: Sought, shortcut: Option<Moment>) -> Outcome {
        let origin = self.moment;
        let search = Search {
            origin,
            shortcut,
            from: origin.clock + 1,
            until: origin,
            looked_at: 0,
            phase: Phase::Idle,
            sought,
        };
        self.resume(Goal::Search(Box::new(search)));
        Ok(Value::Null)
    }

    /// For each halt of the replica in which a search runs.
    pub fn search_at(&mut self, halt: &mut Halt, event: &Event) {
        let (moment, is_own) = (self.moment, matches!(event, Event::Point(it) if self.is_own(it.call.function)));
        let Goal::Search(search) = &mut self.goal else { return };
        if moment.clock < search.from {
            self.repeat_edits(halt);
            return;
        } else if std::mem::replace(&mut search.phase, Phase::Scanning) == Phase::Approaching {
            self.breakpoints.of_data.start_afresh(halt, event);
        }
        let hit = matches!(search.sought, Sought::Hit(_)).then(|| self.hit(halt, event)).flatten();
        if self.repeat_edits(halt) {
            self.breakpoints.of_data.start_afresh(halt, event);
        }
        let Goal::Search(search) = &mut self.goal else { return };
        match (&mut search.sought, event) {
            (Sought::Hit(found), _) => {
                let Some(stop) = hit else { return search.end_at(moment) };
                let here =
                    (stop.cause.is_none() || stop.is_also_here).then_some(moment).filter(|&it| it < search.until);
                if let Some(moment) = here.or(stop.cause).filter(|&it| it < search.origin) {
                    *found = Some((moment, stop));
                }
            }
            (Sought::Line { levels, of_any_call }, Event::Point(point)) if moment < search.until => {
                let is_line = is_own && matches!(point.kind, PointKind::FirstLine | PointKind::Line);
                if is_line {
                    *of_any_call = (*of_any_call).max(Some(moment));
                }
                // The calls are in falling order of depth.
                let level = levels.binary_search_by(|level| point.call.depth.cmp(&level.call.depth)).ok();
                let level = level.map(|index| &mut levels[index]).filter(|it| it.call.is_at_level_of(&point.call));
                if let Some(level) = level.filter(|level| level.entered_at.is_none_or(|at| at <= moment.clock)) {
                    if matches!(point.kind, PointKind::FirstLine | PointKind::Entry) {
                        (level.entered_at, level.last_line) = (Some(moment.clock), None);
                    }
                    level.last_line = level.last_line.max(is_line.then_some(moment));
                }
            }
            (Sought::Line { .. }, _) => {}
        }
        search.end_at(moment);
    }

    /// Runs replicas until the goal leads to the present, or past it.
    pub fn travel(mut self: Box<Self>, halt: &mut Halt) -> Box<Self> {
        // Where going forward must go on, once a replica has come to a break in the journal.
        let mut next_stretch = None;
        loop {
            let from = match &mut self.goal {
                Goal::Search(_) => match self.next_search(halt) {
                    Some(from) => from,
                    None => continue,
                },
                Goal::Reach(moment, _) if *moment >= self.present => return self,
                Goal::Reach(moment, _) if halt.is_recorded(moment.clock) => moment.clock,
                Goal::Reach(..) => return self.give_up("That moment is no longer recorded."),
                Goal::Oldest(..) | Goal::Run | Goal::Pause { .. } | Goal::Step(_) => match next_stretch.take() {
                    Some(from) => from,
                    None => return self,
                },
                Goal::Rerun { .. } | Goal::End => return self,
            };
            self.has_sent_points = false;
            let ending;
            (self, ending) = halt.replay(from, self);
            match (ending, &mut self.goal) {
                (Ending::Astray(reason), _) => {
                    halt.record(Some(self.history_bytes));
                    return self
                        .give_up(&format!("A replay has gone astray, since {reason}. The history starts again."));
                }
                (_, Goal::Search(search)) => search.phase = Phase::Idle,
                (Ending::Abandoned, _) => {}
                (Ending::Gap { .. }, Goal::Reach(moment, _)) if *moment < self.present => {
                    return self.give_up("That moment cannot be replayed.");
                }
                (Ending::Gap { clock, reason }, _) => {
                    if let Some(reason) = reason {
                        self.client
                            .say(&format!("Some lines are skipped here. They are not recorded, since {reason}."));
                    }
                    next_stretch = halt.next_snapshot(clock);
                }
            }
        }
    }

    fn give_up(mut self: Box<Self>, why: &str) -> Box<Self> {
        self.client.say(why);
        self.trail.clear();
        self.goal = Goal::Reach(self.present, Stop::new("pause").saying(why));
        self
    }

    /// The start of the next stretch to search. Without one, the search has given way to another goal.
    fn next_search(&mut self, halt: &Halt) -> Option<u64> {
        let Goal::Search(search) = &mut self.goal else { return None };
        if let Some(moment) = search.shortcut.take().filter(|moment| halt.is_recorded(moment.clock)) {
            self.goal = Goal::Reach(moment, Stop::new("step"));
            return None;
        }
        // Most searches end in the tick where they began, so that comes first, and alone.
        let is_first = search.from > search.origin.clock;
        let wait = if is_first { None } else { search.start_of_wait(halt) };
        let from = match wait.or(is_first.then_some(search.origin.clock)) {
            Some(clock) => halt.last_start(clock),
            None => halt.last_snapshot(search.from - 1),
        };
        if let Some(goal) = search.result(from.is_none()) {
            self.goal = goal;
            return None;
        } else if let Some(from) = from {
            if let Some(gap) = halt.gap().filter(|_| is_first && !halt.is_recorded(search.origin.clock)) {
                self.client.say(&format!("The last lines are not recorded, since {gap}."));
            }
            search.until = search.until.min(Moment { clock: wait.map_or(search.from, |it| it + 1), problems: 0 });
            let from = match search.sought {
                Sought::Line { .. } if halt.is_recorded(search.until.clock.saturating_sub(1)) => {
                    let points = FIRST_POINTS.max(GROWTH.saturating_mul(search.looked_at));
                    from.max(search.until.clock.saturating_sub(points))
                }
                _ => from,
            };
            search.looked_at += search.until.clock.saturating_sub(from);
            (search.from, search.phase) = (from, Phase::Approaching);
            return Some(from);
        }
        let origin = search.origin;
        let oldest = halt.next_snapshot(0).filter(|&oldest| oldest < origin.clock);
        let text = match (oldest.and(halt.oldest_time()), halt.gap()) {
            (Some(time), _) => format!("The history goes back no further than this, at {time:.2} s of simulated time."),
            (None, Some(gap)) => format!("There is no history here, since {gap}."),
            (None, None) => "There is no history before this.".to_owned(),
        };
        self.client.say(&text);
        let stop = Stop::new("entry").saying(&text);
        self.goal = if oldest.is_some() { Goal::Oldest(origin, stop) } else { Goal::Reach(origin, stop) };
        oldest
    }
}
