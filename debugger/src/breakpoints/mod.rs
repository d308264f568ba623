//! Breakpoints on lines, functions, problems and data: the requests that set them, and whether one is hit.

mod code;
mod data;
mod trigger;

use crate::Outcome;
use crate::control::Stop;
use crate::session::Session;
use code::CodeBreakpoint;
use data::DataBreakpoints;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use trigger::{Trigger, Wishes};
use usc_format::package::Type;
use usc_runtime::debug::{Call, CodePlace, Event, Halt, Moment};
use usc_runtime::{Cause, ScriptError};

/// The kinds of problem that can stop a run: a name, a label, and whether an editor starts with it on.
const FILTERS: [(&str, &str, bool); 3] =
    [("accessedNone", "Accessed None", false), ("warning", "Other warnings", false), ("error", "Errors", true)];

#[derive(Default)]
pub struct Breakpoints {
    of_code: Vec<CodeBreakpoint>,
    /// Indexes into that list.
    by_point: FxHashMap<CodePlace, Vec<usize>>,
    pub of_data: DataBreakpoints,
    filters: Vec<&'static str>,
    last_id: i64,
}

impl Breakpoints {
    pub fn points(&self) -> impl Iterator<Item = CodePlace> {
        self.by_point.keys().copied()
    }

    pub fn forget_after(&mut self, moment: Moment) {
        for trigger in self.of_code.iter_mut().map(|it| &mut it.trigger).chain(self.of_data.triggers()) {
            trigger.forget_after(moment);
        }
    }

    fn new_trigger(&mut self, wishes: Wishes, now: Moment) -> Trigger {
        self.last_id += 1;
        Trigger::new(self.last_id, wishes, now)
    }
}

pub fn exception_filters() -> Value {
    FILTERS.iter().map(|(name, label, is_on)| json!({ "filter": name, "label": label, "default": is_on })).collect()
}

/// The name of its filter.
pub fn kind_of(problem: &ScriptError, is_error: bool) -> &'static str {
    FILTERS[if is_error { 2 } else { usize::from(problem.cause() != Cause::AccessedNone) }].0
}

impl Session {
    pub fn set_exception_breakpoints(&mut self, arguments: &Value) -> Outcome {
        let options = arguments["filterOptions"].as_array().into_iter().flatten().map(|it| &it["filterId"]);
        let asked = arguments["filters"].as_array().into_iter().flatten().chain(options);
        let known = Vec::from_iter(asked.map(|name| FILTERS.iter().map(|it| it.0).find(|own| name == own)));
        self.breakpoints.filters = known.iter().copied().flatten().collect();
        let answer = |it: &Option<_>| json!({ "verified": it.is_some(), "message": it.is_none().then_some("There is no such filter.") });
        Ok(json!({ "breakpoints": Value::from_iter(known.iter().map(answer)) }))
    }

    /// The stop that a breakpoint asks for at this event, if one does. A change of data has its own place, for going back.
    pub fn hit(&mut self, halt: &mut Halt, event: &Event) -> Option<Stop> {
        let changed = self.changed_data(halt, event);
        let other = match *event {
            Event::Point(point) => self.hit_in_code(halt, point),
            Event::Warning(problem) | Event::Error(problem) => {
                let kind = kind_of(problem, matches!(event, Event::Error(_)));
                self.breakpoints.filters.contains(&kind).then(|| Stop::new("exception").saying(problem.message()))
            }
            Event::Idle | Event::Replaced => None,
        };
        match (changed, other) {
            (Some(mut changed), Some(other)) if other.reason != "exception" => {
                changed.breakpoints.extend(other.breakpoints);
                changed.is_also_here = true;
                Some(changed)
            }
            (changed, other) => other.or(changed),
        }
    }

    /// Evaluates the condition, counts the hit and logs the message. Says whether the run must stop.
    fn fire(&mut self, halt: &mut Halt, call: Option<&Call>, find: impl Fn(&mut Breakpoints) -> &mut Trigger) -> bool {
        let moment = halt.moment();
        let trigger = find(&mut self.breakpoints);
        let (is_new, logs) = (trigger.is_new(moment), trigger.wishes.log_message.is_some());
        let is_searching = self.goal.is_search();
        if logs && (!is_new || is_searching) {
            return false;
        }
        if let Some(condition) = trigger.wishes.condition.clone() {
            match self.look_at(halt, call, &condition, Some(Type::BOOL)) {
                Ok(Some(value)) if halt.is_true(&value) => {}
                Ok(_) => return false,
                Err(cause) => {
                    if !is_searching {
                        self.client.say(&format!("The condition `{condition}` has failed: {cause}"));
                    }
                    return true;
                }
            }
        }
        let trigger = find(&mut self.breakpoints);
        if is_searching && is_new {
            return trigger.wishes.hit_condition.is_none();
        } else if !trigger.count(moment) {
            return false;
        } else if logs {
            let parts = trigger.wishes.message_parts();
            self.log(halt, call, parts);
        }
        !logs
    }

    fn log(&mut self, halt: &mut Halt, call: Option<&Call>, parts: Vec<(String, bool)>) {
        let mut line = String::new();
        for (text, is_expression) in parts {
            line += &match is_expression.then(|| self.look_at(halt, call, &text, None)) {
                None => text,
                Some(Ok(value)) => value.and_then(|value| halt.plain_text(&value)).unwrap_or_default(),
                Some(Err(cause)) => format!("<{cause}>"),
            };
        }
        self.client.say(&line);
    }
}
