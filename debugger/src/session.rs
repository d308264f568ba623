//! One editor's session, from `initialize` to `disconnect`.

use crate::breakpoints::Breakpoints;
use crate::client::Client;
use crate::control::{Goal, Pace};
use crate::expressions::{Edit, WatchKey};
use crate::sources::Target;
use crate::stack::Stopped;
use crate::wire::{Inbox, Outbox, Request, listen};
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};
use usc_runtime::debug::{Moment, Watch};

/// The memory for going back, unless the editor asks for another amount.
pub const HISTORY_BYTES: usize = 256 << 20;

/// Breakpoints can be verified at once if they come after the program. But an editor may wait to be asked for them
/// before it says which program, so it is asked after this long in any case.
const WAIT_FOR_PROGRAM: Duration = Duration::from_millis(200);

/// Who runs the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Debugger,
    Game,
}

/// How far the first requests have come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Greeting {
    Awaited,
    /// The event `initialized` is due at this time.
    Answered(Instant),
    Done,
}

/// A story's menu, which waits for the user.
pub struct Menu {
    pub choices: usize,
    /// From 0.
    pub picked: Option<usize>,
}

pub struct Session {
    pub client: Client,
    pub owner: Owner,
    inbox: Inbox,
    greeting: Greeting,
    pub is_configured: bool,
    pub has_left: bool,
    /// A `launch` or an `attach` that has yet to be answered.
    pub start: Option<Request>,
    pub target: Option<Target>,
    /// The editor only wants the program to run.
    pub is_plain_run: bool,
    pub history_bytes: usize,
    pub pace: Pace,

    pub breakpoints: Breakpoints,
    /// Whether the VM that halted last has the points of the breakpoints.
    pub has_sent_points: bool,
    pub watches: FxHashMap<WatchKey, crate::Outcome<Arc<Watch>>>,
    /// In the order of their moments.
    pub edits: Vec<Edit>,
    /// Where the user has changed the past. The program must run again up to there.
    pub fork: Option<Moment>,
    /// Set while it does.
    pub is_muted: Arc<AtomicBool>,
    pub menu: Option<Menu>,

    pub goal: Goal,
    /// That of the last halt, in the VM or in a replica.
    pub moment: Moment,
    /// That of the last halt of the VM itself.
    pub present: Moment,
    /// Where each of the last steps began, for taking them back.
    pub trail: Vec<Moment>,
    pub stopped: Option<Stopped>,
}

impl Session {
    pub fn new(owner: Owner, input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> Box<Session> {
        Box::new(Session {
            client: Client::new(Outbox::new(output), &Value::Null),
            owner,
            inbox: listen(input),
            greeting: Greeting::Awaited,
            is_configured: false,
            has_left: false,
            start: None,
            target: None,
            is_plain_run: false,
            history_bytes: HISTORY_BYTES,
            pace: Pace::default(),
            breakpoints: Breakpoints::default(),
            has_sent_points: false,
            watches: FxHashMap::default(),
            edits: Vec::new(),
            fork: None,
            is_muted: Arc::default(),
            menu: None,
            goal: Goal::Run,
            moment: Moment::default(),
            present: Moment::default(),
            trail: Vec::new(),
            stopped: None,
        })
    }

    pub fn is_greeted(&self) -> bool {
        self.greeting != Greeting::Awaited
    }

    /// Takes the arguments of `initialize`.
    pub fn greet(&mut self, arguments: &Value) {
        self.client = Client::new(self.client.outbox.clone(), arguments);
        self.greeting = Greeting::Answered(Instant::now() + WAIT_FOR_PROGRAM);
    }

    /// Answers the `launch` or the `attach`, and asks for the breakpoints.
    pub fn begin(&mut self, request: &Request, target: Target) {
        self.target = Some(target);
        self.client.outbox.respond(request, Ok(Value::Null));
        self.place_all_breakpoints();
        self.ask_for_breakpoints();
    }

    fn ask_for_breakpoints(&mut self) {
        if std::mem::replace(&mut self.greeting, Greeting::Done) != Greeting::Done {
            self.client.outbox.event("initialized", Value::Null);
        }
    }

    /// `None` if the editor has left, or unless `waits` if it has sent nothing.
    pub fn next_request(&mut self, waits: bool) -> Option<Request> {
        while !self.has_left {
            let due = if let Greeting::Answered(due) = self.greeting { Some(due) } else { None };
            let received = match (waits, due) {
                (true, None) => self.inbox.recv().map_err(|_| TryRecvError::Disconnected),
                (true, Some(due)) => self.inbox.recv_timeout(due.saturating_duration_since(Instant::now())).map_err(
                    |cause| match cause {
                        RecvTimeoutError::Timeout => TryRecvError::Empty,
                        RecvTimeoutError::Disconnected => TryRecvError::Disconnected,
                    },
                ),
                (false, _) => self.inbox.try_recv(),
            };
            match received {
                Ok(Ok(request)) => return Some(request),
                // Before its answer to `initialize`, an adapter may send nothing.
                Ok(Err(cause)) if self.is_greeted() => {
                    self.client.say(&format!("A message was ignored, since {cause}."))
                }
                Ok(Err(_)) => {}
                Err(TryRecvError::Disconnected) => self.leave(),
                Err(TryRecvError::Empty) if due.is_some_and(|due| due <= Instant::now()) => self.ask_for_breakpoints(),
                Err(TryRecvError::Empty) if !waits => break,
                Err(TryRecvError::Empty) => {}
            }
        }
        None
    }

    pub fn leave(&mut self) {
        (self.has_left, self.goal, self.stopped) = (true, Goal::End, None);
    }
}

/// A number of bytes, or text such as `64M`.
pub fn read_size(name: &str, size: &Value) -> crate::Outcome<Option<u64>> {
    let bytes = match size {
        Value::Null => return Ok(None),
        Value::String(text) => usc_driver::parse_size(text),
        number => number.as_u64().ok_or_else(|| "expected a number of bytes, or text such as \"64M\"".to_owned()),
    };
    bytes.map(Some).map_err(|cause| format!("`{name}`: {cause}"))
}
