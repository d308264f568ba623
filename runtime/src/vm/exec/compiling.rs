//! Decides what becomes machine code, and has it compiled: at once, or on a thread of the VM's own.

use super::executable::Runnable;
use super::tiering::{linkage, stub};
use super::{JitReport, Machine};
use crate::code::{Callee, Code, Entry, Gate, Inst};
use crate::jit::{Job, MAX_INLINED_DEPTH, MachineCode, Refusal, Setting, TOLERATED_EXITS};
use crate::vm::frames::Position;
use crate::vm::options::Engine;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

/// Compiling an instruction takes as long as interpreting it some thousands of times, and a function has a cost of its own.
const HOT_PASSES: u32 = 2000;
const HOT_PASSES_FOR_EACH_INSTRUCTION: u32 = 10;
/// With `Engine::Jit`, the interpreter is in a loop only after an exit, and most such loops soon end.
const PASSES_AFTER_AN_EXIT: u32 = 50;
/// Exits at one instruction after which its function is compiled again.
const EXITS_FOR_A_RETRY: u8 = 100;
/// Each gate and each retry compiles a function anew, and fuel does not count that time. Retries get the first half.
const MAX_COMPILATIONS: u8 = 24;

/// A gate that is due for machine code. It is shut until this is done or dropped.
struct Request {
    program: Runnable,
    function: Callee,
    gate: u32,
    is_eager: bool,
}

/// The gate that is instruction `index`.
fn gate_at(code: &Code, index: u32) -> Option<&Gate> {
    let Inst::Gate { gate } = *code.instructions[index as usize] else { return None };
    let gates = &code.heat.as_ref()?.gates;
    gates.get(gate.index_in(gates))
}

impl Request {
    fn find(&self) -> Option<(&Entry, &Code, &Gate)> {
        let entry = self.program.image.entry(self.function);
        Some((entry, entry.code()?, gate_at(entry.code()?, self.gate)?))
    }

    /// `None` if the code is to stay with the interpreter.
    fn compile(self, report: &mut JitReport) -> Option<MachineCode> {
        let Runnable { executable, image } = &self.program;
        let (entry, code, gate) = self.find()?;
        let outcome = executable.jit.compile(Job {
            setting: Setting { schema: executable.schema(), image, linkage: &linkage() },
            entry,
            code,
            start: self.gate as usize,
            lower: &|callee| self.program.code_of(callee).ok(),
            is_eager: self.is_eager,
        });
        let function = executable.schema().package.function_path(entry.function);
        match &outcome {
            Ok(_) => report.compiled.push(function),
            Err(Refusal::Trifling) => {}
            Err(refusal) => report.refused.push(format!("{function}: {refusal}")),
        }
        let compiled = outcome.ok()?;
        gate.machine_code.store(compiled.0, Release);
        if self.gate == 0 {
            entry.machine_code.store(compiled.0, Release);
        }
        gate.passes.store(Gate::HOT, Relaxed);
        Some(compiled)
    }

    /// Leaves it to the next VM that passes the gate.
    fn withdraw(self) {
        if let Some((.., gate)) = self.find() {
            gate.passes.store(Gate::HOT, Relaxed);
        }
    }
}

/// A thread that compiles for one VM, and ends with it.
pub(super) struct Worker {
    /// These two are only taken when it is dropped.
    requests: Option<Sender<Request>>,
    thread: Option<JoinHandle<()>>,
    shared: Arc<(AtomicBool, Mutex<JitReport>)>,
}

impl Worker {
    /// `None` if the system refuses a thread.
    fn start() -> Option<Worker> {
        let (requests, queue) = channel::<Request>();
        let shared = Arc::<(AtomicBool, Mutex<JitReport>)>::default();
        let own = Arc::clone(&shared);
        let work = move || {
            let (is_ending, report) = &*own;
            for request in queue {
                if is_ending.load(Relaxed) {
                    request.withdraw();
                    continue;
                }
                let mut done = JitReport::default();
                request.compile(&mut done);
                report.lock().expect("nothing panics with the report").add(&done);
            }
        };
        let thread = thread::Builder::new().name("usc jit".into()).spawn(work).ok()?;
        Some(Worker { requests: Some(requests), thread: Some(thread), shared })
    }

    pub fn report(&self) -> JitReport {
        self.shared.1.lock().expect("nothing panics with the report").clone()
    }
}

/// A host may unload the library next, so the thread must be gone.
impl Drop for Worker {
    fn drop(&mut self) {
        self.shared.0.store(true, Relaxed);
        self.requests = None;
        // If it has panicked, its gates stay with the interpreter.
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Machine<'_> {
    /// Counts passes through the gate that is instruction `index`, and gives its machine code if it is hot.
    pub(super) fn warm(&mut self, entry: &Entry, code: &Code, index: u32, passes: u32) -> Option<MachineCode> {
        let gate = gate_at(code, index)?;
        let needed = match self.core.setup.engine {
            Engine::Jit if index == 0 || code.waits.is_some() => 0,
            Engine::Jit => PASSES_AFTER_AN_EXIT,
            Engine::Auto | Engine::Interpreter => {
                HOT_PASSES + HOT_PASSES_FOR_EACH_INSTRUCTION * code.instructions.len() as u32
            }
        };
        match gate.passes.load(Relaxed) {
            Gate::NEVER => return None,
            // A count that another thread overwrites only makes the gate hot a little later.
            so_far if so_far < needed => {
                gate.passes.store(so_far + passes, Relaxed);
                return None;
            }
            _ => {}
        }
        gate.passes.store(Gate::NEVER, Relaxed);
        self.request(entry, code, index)
    }

    #[cold]
    fn request(&mut self, entry: &Entry, code: &Code, gate: u32) -> Option<MachineCode> {
        let count = |so_far: u8| (so_far < MAX_COMPILATIONS).then_some(so_far + 1);
        code.heat.as_ref()?.compilations.try_update(Relaxed, Relaxed, count).ok()?;
        let is_eager = self.core.setup.engine == Engine::Jit;
        let request = Request { program: self.program.clone(), function: entry.callee(), gate, is_eager };
        let jit = &mut self.core.jit;
        if self.core.setup.compiles_in_background && jit.worker.is_none() {
            jit.worker = Worker::start();
        }
        match &jit.worker {
            Some(worker) => worker.requests.as_ref()?.send(request).ok().and(None),
            None => request.compile(&mut jit.report),
        }
    }
}

/// An access that keeps exiting is no fault but a habit, such as growing an array by writing past its end.
///
/// # Safety
///
/// The position's frame and its callers are live.
#[inline(never)]
pub(super) unsafe fn count_exit(exit: Position) {
    // SAFETY: the caller's promise.
    let (code, positions) = unsafe { (exit.frame.code(), exit.with_callers()) };
    let Some(exits) = code.heat.as_ref().map(|heat| &heat.exits[code.index_of(exit.next) as usize]) else { return };
    let count = exits.load(Relaxed) + 1;
    // Another caller may have inlined it too, so the count goes round again.
    exits.store(if count < EXITS_FOR_A_RETRY { count } else { TOLERATED_EXITS }, Relaxed);
    if count < EXITS_FOR_A_RETRY {
        return;
    }
    // SAFETY: the caller's promise.
    for entry in positions.take(1 + MAX_INLINED_DEPTH as usize).map(|position| unsafe { position.frame.entry() }) {
        let heat = entry.code().and_then(|code| code.heat.as_ref());
        if let Some(heat) = heat.filter(|heat| heat.compilations.load(Relaxed) < MAX_COMPILATIONS / 2) {
            for gate in &heat.gates {
                gate.machine_code.store(0, Relaxed);
            }
            entry.machine_code.store(stub(), Relaxed);
        }
    }
}

const _: () = assert!(TOLERATED_EXITS <= EXITS_FOR_A_RETRY);
