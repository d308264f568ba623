//! Hands each request to what answers it.

use crate::Outcome;
use crate::breakpoints::exception_filters;
use crate::client::THREAD;
use crate::control::{Goal, PAUSE_PATIENCE};
use crate::session::{Owner, Session};
use crate::wire::Request;
use serde_json::{Value, json};
use usc_runtime::debug::Halt;

fn capabilities(owner: Owner) -> Value {
    json!({
        "exceptionBreakpointFilters": exception_filters(),
        "supportsBreakpointLocationsRequest": true,
        "supportsClipboardContext": true,
        "supportsConditionalBreakpoints": true,
        "supportsConfigurationDoneRequest": true,
        "supportsDataBreakpoints": true,
        "supportsDelayedStackTraceLoading": true,
        "supportsEvaluateForHovers": true,
        "supportsExceptionInfoRequest": true,
        "supportsFunctionBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsSetExpression": true,
        "supportsSetVariable": true,
        "supportsStepBack": true,
        "supportsTerminateRequest": owner == Owner::Debugger,
    })
}

impl Session {
    /// Answers the requests that have come, while the program runs.
    pub fn poll(&mut self) {
        while self.start.is_none()
            && let Some(request) = self.next_request(false)
        {
            self.answer(request, None);
        }
    }

    /// Answers requests while no VM runs, until the editor leaves or `is_done`.
    pub fn serve_until(&mut self, is_done: impl Fn(&Session) -> bool) {
        while !is_done(self)
            && let Some(request) = self.next_request(true)
        {
            self.answer(request, None);
        }
    }

    /// There is a halt only while the program is stopped.
    pub fn answer(&mut self, request: Request, halt: Option<&mut Halt>) {
        let Request { command, arguments, .. } = &request;
        let outcome = match (command.as_str(), self.owner) {
            ("initialize", _) if self.is_greeted() => Err("the session has already been initialized".to_owned()),
            ("initialize", owner) => {
                self.greet(arguments);
                Ok(capabilities(owner))
            }
            ("disconnect", _) => {
                self.leave();
                Ok(Value::Null)
            }
            _ if !self.is_greeted() => Err("the first request must be `initialize`".to_owned()),
            ("launch" | "attach", _) if self.target.is_some() => Err("the session has a program already".to_owned()),
            ("launch", Owner::Debugger) | ("attach", Owner::Game) => return self.start = Some(request),
            ("attach", _) => {
                Err("to attach, have the editor connect to the game's port in place of starting `usc dap`".to_owned())
            }
            ("launch", _) => Err("this is a game that is running, so the request must be `attach`".to_owned()),
            ("configurationDone", _) => {
                self.is_configured = true;
                Ok(Value::Null)
            }
            ("terminate", Owner::Debugger) => {
                (self.goal, self.stopped) = (Goal::End, None);
                Ok(Value::Null)
            }
            ("setBreakpoints", _) => self.set_breakpoints(arguments),
            ("setFunctionBreakpoints", _) => self.set_function_breakpoints(arguments),
            ("setExceptionBreakpoints", _) => self.set_exception_breakpoints(arguments),
            ("setDataBreakpoints", _) => self.set_data_breakpoints(arguments),
            ("breakpointLocations", _) => self.breakpoint_locations(arguments),
            ("threads", _) => Ok(json!({ "threads": [{ "id": THREAD, "name": "Scripts" }] })),
            ("source", _) => self.source_text(arguments),
            ("pause", _) => {
                self.pause();
                Ok(Value::Null)
            }
            _ => self.answer_in_stop(command, arguments, halt),
        };
        let has_picked = command == "evaluate" && outcome.is_ok() && self.stopped.is_none();
        self.client.outbox.respond(&request, outcome);
        if has_picked {
            self.client.outbox.event("continued", json!({ "threadId": THREAD, "allThreadsContinued": true }));
        }
    }

    fn answer_in_stop(&mut self, command: &str, arguments: &Value, halt: Option<&mut Halt>) -> Outcome {
        let answer: fn(&mut Session, &mut Halt, &Value) -> Outcome = match command {
            "continue" => Session::run_on,
            "next" => Session::step_over,
            "stepIn" => Session::step_in,
            "stepOut" => Session::step_out,
            "stepBack" => Session::step_back,
            "reverseContinue" => Session::run_back,
            "stackTrace" => Session::stack_trace,
            "exceptionInfo" => Session::exception_info,
            "scopes" => Session::scopes,
            "variables" => Session::variables,
            "dataBreakpointInfo" => Session::data_breakpoint_info,
            "evaluate" => Session::evaluate,
            "setVariable" => Session::set_variable,
            "setExpression" => Session::set_expression,
            _ => return Err(format!("there is no request `{command}`")),
        };
        match halt {
            Some(_) if arguments["threadId"].as_i64().is_some_and(|id| id != THREAD) => {
                Err("there is no such thread".to_owned())
            }
            Some(halt) => answer(self, halt, arguments),
            None => Err("notStopped".to_owned()),
        }
    }

    fn pause(&mut self) {
        match &self.goal {
            _ if self.stopped.is_some() => {}
            Goal::Run | Goal::Step(_) => self.goal = Goal::Pause { patience: PAUSE_PATIENCE },
            Goal::Search(search) => self.goal = search.given_up(),
            _ => {}
        }
    }

    fn source_text(&self, arguments: &Value) -> Outcome {
        let reference = arguments["source"]["sourceReference"].as_u64().or(arguments["sourceReference"].as_u64());
        let text = reference.and_then(|reference| self.target.as_ref()?.text(reference));
        Ok(json!({ "content": text.ok_or("the program was built without the text of this file")? }))
    }
}
