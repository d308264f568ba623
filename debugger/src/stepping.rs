//! Going forward: on to the next breakpoint, or by one step.

use crate::Outcome;
use crate::control::{Goal, Stop};
use crate::session::Session;
use crate::sources::Target;
use serde_json::{Value, json};
use usc_runtime::debug::{Call, Event, Halt, PointKind};

/// More than anyone takes back.
const MAX_TRAIL: usize = 10_000;

/// A step that is under way. It ends at a line of the user's own code.
pub struct Step {
    reason: &'static str,
    /// Where it began. Without that, it ends at the first line that runs.
    start: Option<Call>,
    /// It passes over calls that are this deep, or deeper.
    too_deep: u32,
}

impl Step {
    pub fn to_first_line(reason: &'static str) -> Step {
        Step { reason, start: None, too_deep: u32::MAX }
    }

    pub fn stop_at(&mut self, target: &Target, halt: &Halt, event: &Event) -> Option<Stop> {
        let Event::Point(point) = event else { return None };
        let is_entry = matches!(point.kind, PointKind::FirstLine | PointKind::Entry);
        if let Some(start) = self.start {
            let is_elsewhere = point.call.actor != start.actor;
            if is_elsewhere && start.actor.is_some_and(|actor| halt.has_unfinished_code(actor)) {
                // The code is waiting, and the step goes on with it.
                return None;
            } else if is_elsewhere || is_entry && point.is_outermost {
                *self = Step::to_first_line(self.reason);
            } else if is_entry && self.too_deep != u32::MAX {
                // The call has returned, and its caller is making another on the same line.
                self.too_deep = self.too_deep.min(point.call.depth);
            }
        }
        let is_shown = match point.kind {
            PointKind::FirstLine | PointKind::Line => true,
            PointKind::Entry => false,
            // Or else a step out of the last call in a function would leave that function too.
            PointKind::Exit => self.start.is_some_and(|start| point.call.depth < start.depth),
        };
        (is_shown && point.call.depth < self.too_deep && target.is_own(point.call.function))
            .then(|| Stop::new(self.reason))
    }
}

impl Session {
    pub fn run_on(&mut self, _: &mut Halt, _: &Value) -> Outcome {
        self.trail.clear();
        self.resume(Goal::Run);
        Ok(json!({ "allThreadsContinued": true }))
    }

    pub fn step_in(&mut self, _: &mut Halt, _: &Value) -> Outcome {
        self.step(|_| u32::MAX)
    }

    pub fn step_over(&mut self, _: &mut Halt, _: &Value) -> Outcome {
        self.step(|call| call.depth + 1)
    }

    pub fn step_out(&mut self, _: &mut Halt, _: &Value) -> Outcome {
        self.step(|call| call.depth)
    }

    fn step(&mut self, too_deep: impl Fn(Call) -> u32) -> Outcome {
        let start = self.stopped.as_ref().and_then(|stopped| stopped.calls.first().copied());
        self.trail.drain(..(self.trail.len() + 1).saturating_sub(MAX_TRAIL));
        self.trail.push(self.moment);
        self.resume(Goal::Step(Step { reason: "step", start, too_deep: start.map_or(u32::MAX, too_deep) }));
        Ok(Value::Null)
    }

    pub fn resume(&mut self, goal: Goal) {
        (self.goal, self.stopped) = (goal, None);
    }
}
