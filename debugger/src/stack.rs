//! A stop, and the calls that are open there.

use crate::Outcome;
use crate::breakpoints::kind_of;
use crate::client::THREAD;
use crate::control::{Goal, Stop};
use crate::launch::Console;
use crate::session::Session;
use crate::variables::Node;
use serde_json::{Value, json};
use usc_format::package::FunctionFlags;
use usc_runtime::debug::{Call, Event, Halt, PointKind};

/// What lasts until the program goes on. The ids of frames and of nodes count from 1 in these lists.
pub struct Stopped {
    /// Innermost first.
    pub calls: Vec<Call>,
    /// Whether the innermost has yet to run a line.
    pub is_at_entry: bool,
    pub nodes: Vec<Node>,
    /// The goal that a story's menu has interrupted.
    pub interrupted: Option<Goal>,
    /// The answer to `exceptionInfo`.
    problem: Option<Value>,
}

impl Session {
    pub fn announce(&mut self, halt: &mut Halt, event: &Event, stop: Stop) {
        let mut calls = halt.calls();
        // A failed assertion is in the library, but the user wants to see their own line.
        if !matches!(event, Event::Point(_)) {
            calls.drain(..calls.iter().position(|call| self.is_own(call.function)).unwrap_or(0));
        }
        let problem = match *event {
            Event::Warning(problem) | Event::Error(problem) => Some(json!({
                "exceptionId": kind_of(problem, matches!(event, Event::Error(_))),
                "description": problem.message(),
                "breakMode": "always",
                "details": { "message": problem.message(), "stackTrace": problem.to_string() },
            })),
            _ => None,
        };
        if let Some(target) = self.target.as_ref().filter(|_| problem.is_some() && !halt.is_replica()) {
            Console { client: self.client.clone(), paths: target.paths() }.show_at_stop(event);
        }
        let is_at_entry =
            matches!(event, Event::Point(it) if matches!(it.kind, PointKind::FirstLine | PointKind::Entry));
        let interrupted = Some(std::mem::replace(&mut self.goal, Goal::Run)).filter(|it| matches!(it, Goal::Step(_)));
        self.stopped = Some(Stopped { calls, is_at_entry, nodes: Vec::new(), interrupted, problem });
        if let Some(change) = stop.text.as_ref().filter(|_| stop.reason == "data breakpoint") {
            self.client.say(change);
        }
        let body = json!({
            "reason": stop.reason,
            "threadId": THREAD,
            "allThreadsStopped": true,
            "description": stop.text,
            "text": stop.text,
            "hitBreakpointIds": Some(stop.breakpoints).filter(|ids| !ids.is_empty()),
        });
        self.client.outbox.event("stopped", body);
    }

    pub fn stopped(&mut self) -> Outcome<&mut Stopped> {
        self.stopped.as_mut().ok_or_else(|| "notStopped".to_owned())
    }

    /// The call of a frame, or with no id the innermost. There is none while no script runs.
    pub fn call_of(&mut self, frame: &Value) -> Outcome<Option<Call>> {
        let calls = &self.stopped()?.calls;
        match frame.as_u64().map(|id| id as usize) {
            None if frame.is_null() => Ok(calls.first().copied()),
            Some(1) if calls.is_empty() => Ok(None),
            id => id
                .and_then(|id| calls.get(id.checked_sub(1)?).copied())
                .map(Some)
                .ok_or("there is no such frame".to_owned()),
        }
    }

    pub fn stack_trace(&mut self, _: &mut Halt, arguments: &Value) -> Outcome {
        let (Some(Stopped { calls, .. }), Some(target)) = (&self.stopped, &self.target) else {
            return Err("notStopped".to_owned());
        };
        let frame = |index: usize| {
            // An editor shows variables only for a frame.
            let Some(call) = calls.get(index) else {
                return json!({ "id": 1, "name": "No script is running", "line": 0, "column": 0, "presentationHint": "subtle" });
            };
            let is_native = target.package()[call.function].is(FunctionFlags::NATIVE);
            let line = target.line_at((call.function, call.offset)).filter(|_| !is_native);
            json!({
                "id": index + 1,
                "name": target.package().function_path(call.function),
                "source": line.map(|line| target.source(&self.client, line.file)),
                "line": line.map_or(0, |line| self.client.line(line.number)),
                "column": line.map_or(0, |_| self.client.column(1)),
                "presentationHint": (!target.is_own(call.function)).then_some("subtle"),
            })
        };
        let total = calls.len().max(1);
        let wanted = crate::variables::page(&arguments["startFrame"], &arguments["levels"]);
        let frames = Value::from_iter((wanted.start..wanted.end.min(total)).map(frame));
        Ok(json!({ "stackFrames": frames, "totalFrames": total }))
    }

    pub fn exception_info(&mut self, _: &mut Halt, _: &Value) -> Outcome {
        self.stopped()?.problem.clone().ok_or_else(|| "the program has not stopped at a warning or an error".to_owned())
    }
}
