//! Lets an editor attach to a game's VM.

use crate::Outcome;
use crate::control::Goal;
use crate::launch::{Configuration, Console, analyse};
use crate::session::{Owner, Session};
use crate::sources::Target;
use crate::stepping::Step;
use serde_json::{Value, json};
use std::io;
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use usc_driver::{Disk, Driver};
use usc_runtime::debug::{self, Event, Halt, Observer};
use usc_runtime::{Message, Options, Program, Registry, ScriptError, Vm};

/// Asking the system whether an editor is knocking takes about as long as a thousand lines of script.
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(20);
const POINTS_BETWEEN_LOOKS: u64 = 100_000;

/// A port of the loopback address, at which an editor can attach to one VM.
///
/// The VM is always interpreted. It answers the editor whenever it ticks or runs a script, on the game's own thread,
/// and that call does not return while the editor has it stopped.
///
/// ```no_run
/// # fn start(program: &usc_runtime::Program, registry: &usc_runtime::Registry) -> Result<(), Box<dyn std::error::Error>> {
/// let debugger = usc_debugger::Debugger::listen(4711, registry)?;
/// let mut vm = debugger.vm(program, usc_runtime::Options::default())?;
/// vm.tick(std::time::Duration::from_millis(16))?;
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Debugger {
    listener: TcpListener,
    port: u16,
    registry: Registry,
    waits: bool,
}

impl Debugger {
    /// Listens on 127.0.0.1, at this port or for 0 at any that is free. Expressions can use the registry's constant kinds.
    ///
    /// Any program on this machine can connect, and can then call any of the scripts' functions. So leave it out of the
    /// builds that players get.
    pub fn listen(port: u16, registry: &Registry) -> io::Result<Debugger> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Debugger { port: listener.local_addr()?.port(), listener, registry: registry.clone(), waits: false })
    }

    /// The port that it listens at.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Makes [`vm`](Self::vm) wait until an editor has attached and set its breakpoints.
    pub fn wait_for_editor(self) -> Debugger {
        Debugger { waits: true, ..self }
    }

    /// As [`Vm::new`]. The port closes when the VM is dropped.
    pub fn vm(self, program: &Program, options: Options) -> Result<Vm, ScriptError> {
        let console = Arc::new(Mutex::new(None::<Console>));
        let shared = Arc::clone(&console);
        let echo = move |message: Message| {
            if let Some(console) = &*shared.lock().unwrap_or_else(PoisonError::into_inner) {
                console.show(message);
            }
        };
        let mut vm = Vm::new(program, options.debugged().echo(echo))?;
        debug::attach(&mut vm, Box::new(Port { debugger: self, editor: None, console, last_look: None }), None)?;
        Ok(vm)
    }
}

/// The VM's observer, which has one editor after another.
struct Port {
    debugger: Debugger,
    editor: Option<Editor>,
    /// Where the VM's messages go, beside the game's own sink.
    console: Arc<Mutex<Option<Console>>>,
    last_look: Option<Instant>,
}

struct Editor {
    /// Absent only while it is halted.
    session: Option<Box<Session>>,
    stream: TcpStream,
    /// The arguments of its `attach`.
    arguments: Value,
}

impl Drop for Editor {
    /// That also ends the thread that reads.
    fn drop(&mut self) {
        if let Some(session) = self.session.as_ref().filter(|it| !it.has_left && it.is_greeted()) {
            session.client.outbox.event("terminated", Value::Null);
        }
        _ = self.stream.shutdown(Shutdown::Both);
    }
}

impl Port {
    /// One that comes while there is another is turned away.
    fn accept(&mut self) -> io::Result<()> {
        self.debugger.listener.set_nonblocking(!self.debugger.waits || self.editor.is_some())?;
        let (stream, _) = self.debugger.listener.accept()?;
        if self.editor.is_none() {
            stream.set_nonblocking(false)?;
            stream.set_nodelay(true)?;
            let session = Session::new(Owner::Game, stream.try_clone()?, stream.try_clone()?);
            self.editor = Some(Editor { session: Some(session), stream, arguments: Value::Null });
        }
        Ok(())
    }

    fn target(&self, halt: &Halt, arguments: &Value) -> Outcome<Target> {
        let configuration = Configuration(arguments);
        let mut driver = Driver::new(Arc::new(Disk), &self.debugger.registry);
        configuration.apply_to(&mut driver.overrides)?;
        let paths = configuration.paths("paths")?;
        let analysis = (!paths.is_empty()).then(|| analyse(&driver, &paths)).transpose()?;
        Ok(Target::new(halt.program(), analysis, &driver))
    }

    /// Takes an editor through its first requests, and says whether it is ready.
    fn prepare(&mut self, halt: &mut Halt, session: &mut Session, arguments: &mut Value) -> bool {
        loop {
            if self.debugger.waits {
                session.serve_until(|it| it.start.is_some() || it.is_configured && it.target.is_some());
            } else {
                session.poll();
            }
            let Some(request) = session.start.take() else { break };
            let configuration = Configuration(&request.arguments);
            let read = || {
                Ok((
                    self.target(halt, configuration.0)?,
                    configuration.history_bytes()?,
                    configuration.is_on("stopOnEntry")?,
                ))
            };
            match read() {
                Ok((target, history_bytes, stops)) => {
                    let console = Console { client: session.client.clone(), paths: target.paths() };
                    *self.console.lock().unwrap_or_else(PoisonError::into_inner) = Some(console);
                    session.history_bytes = history_bytes;
                    session.goal = if stops { Goal::Step(Step::to_first_line("entry")) } else { Goal::Run };
                    session.begin(&request, target);
                    halt.record(Some(history_bytes).filter(|&bytes| bytes > 0));
                    *arguments = request.arguments;
                }
                Err(message) => session.client.outbox.respond(&request, Err(message)),
            }
        }
        session.is_configured && session.target.is_some() && !session.has_left
    }

    /// After a hot reload, all that the session knows of the program is out of date.
    fn follow_reload(&self, halt: &Halt, session: &mut Session, arguments: &Value) {
        if session.target.as_ref().is_none_or(|it| std::ptr::eq(it.package(), halt.program().package())) {
            return;
        }
        let target = self.target(halt, arguments).or_else(|_| self.target(halt, &Value::Null));
        session.target = target.ok();
        session.watches.clear();
        for id in session.breakpoints.of_data.clear() {
            let body = json!({ "reason": "removed", "breakpoint": { "id": id, "verified": false } });
            session.client.outbox.event("breakpoint", body);
        }
        session.place_all_breakpoints();
    }

    fn attend(&mut self, halt: &mut Halt, event: &Event, mut editor: Editor) {
        let Some(mut session) = editor.session.take() else { return };
        if let Event::Replaced = event {
            self.follow_reload(halt, &mut session, &editor.arguments);
        }
        let was_ready = session.is_configured && session.target.is_some();
        if was_ready || self.prepare(halt, &mut session, &mut editor.arguments) {
            self.debugger.waits = false;
            session = session.halted(halt, event);
        }
        if session.has_left {
            *self.console.lock().unwrap_or_else(PoisonError::into_inner) = None;
            halt.record(None);
            halt.set_breakpoints(std::iter::empty());
        } else {
            editor.session = Some(session);
            self.editor = Some(editor);
        }
    }
}

impl Observer for Port {
    fn observe(mut self: Box<Self>, halt: &mut Halt, event: Event) -> Box<dyn Observer> {
        halt.set_alarm(halt.moment().clock + POINTS_BETWEEN_LOOKS);
        loop {
            if self.debugger.waits || self.last_look.is_none_or(|last| last.elapsed() >= TIME_BETWEEN_LOOKS) {
                self.last_look = Some(Instant::now());
                // If the system has no room for a connection, the game goes on without one.
                self.debugger.waits &= self.accept().is_ok();
            }
            if let Some(editor) = self.editor.take() {
                self.attend(halt, &event, editor);
            }
            if !self.debugger.waits {
                return self;
            }
        }
    }

    fn offer_snapshot(&mut self, is_needed: bool, take: &mut dyn FnMut()) {
        if let Some(session) = self.editor.as_mut().and_then(|editor| editor.session.as_mut()) {
            session.offer_snapshot(is_needed, take);
        }
    }
}
