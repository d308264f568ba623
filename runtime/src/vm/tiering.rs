//! Decides what becomes native code, and passes frames between that and the interpreter.

use super::Machine;
use super::options::{Engine, Setup};
use super::stack::{Frame, Position, Stack};
use super::statics::{ClassData, Statics};
use crate::code::{Code, Entry, Gate, Inst, LINK, Link, RETURN_ADDRESS, Shared};
use crate::error::{Result, ScriptError};
use crate::heap::Address;
use crate::native::{EXITED, Job, Linkage, NativeCode, TOLERATED_EXITS, WORDS_FOR_A_CALL, is_returned_directly};
use crate::schema::FRAME_HEADER_WORDS;
use std::any::Any;
use std::mem::offset_of;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// Compiling an instruction takes as long as interpreting it some thousands of times, and a function has a cost of its own.
const HOT_PASSES: u32 = 2000;
const HOT_PASSES_FOR_EACH_INSTRUCTION: u32 = 10;
/// With `Engine::Jit`, the interpreter is in a loop only after an exit, and most such loops soon end.
const PASSES_AFTER_AN_EXIT: u32 = 50;
/// A call from native code counts for more, since interpreting it makes all of its native callers exit.
const PASSES_OF_A_NATIVE_CALL: u32 = 32;
/// In place of a gate's count, once compiling has failed.
const NEVER: u32 = u32::MAX;

/// Exits at one instruction after which its function is compiled again.
const EXITS_FOR_A_RETRY: u8 = 100;
/// Each gate and each retry compiles a function anew, and fuel does not count that time. Retries get the first half.
const MAX_COMPILATIONS: u8 = 24;

/// Native calls nest on the host's stack. Deeper ones go through the interpreter, which starts afresh.
const MAX_BUDGET: u32 = 1024;
const HOST_STACK_BYTES: usize = 96 << 10;

pub(super) struct NativeState {
    exit: Position,
    exit_budget: u64,
    /// The calls that are left beyond the budget.
    reserve: u32,
    host_stack_limit: usize,
    sample_flag: Shared<AtomicBool>,
    failure: Option<Failure>,
}

enum Failure {
    Error(ScriptError),
    /// A panic cannot unwind through native code, so it is carried past it.
    Panic(Box<dyn Any + Send>),
}

impl NativeState {
    pub fn new(setup: &Setup) -> NativeState {
        let exit = Position { next: Shared::from_bits(0), frame: Frame(Address::NULL) };
        let sample_flag = setup.sample_flag.as_deref().map_or(Shared::from_bits(0), Shared::new);
        NativeState { exit, exit_budget: 0, reserve: 0, host_stack_limit: 0, sample_flag, failure: None }
    }
}

fn linkage() -> Linkage {
    let (native, stack) = (offset_of!(Machine, native), offset_of!(Machine, stack));
    Linkage {
        heap: offset_of!(Machine, heap),
        fuel: offset_of!(Machine, fuel),
        stack_limit: stack + offset_of!(Stack, limit),
        host_stack_limit: native + offset_of!(NativeState, host_stack_limit),
        exit_next: native + offset_of!(NativeState, exit.next),
        exit_frame: native + offset_of!(NativeState, exit.frame),
        exit_budget: native + offset_of!(NativeState, exit_budget),
        sample_flag: native + offset_of!(NativeState, sample_flag),
        classes: offset_of!(Machine, statics) + offset_of!(Statics, first_class),
        class_size: size_of::<ClassData>(),
        class_object: offset_of!(ClassData, object),
        class_defaults: offset_of!(ClassData, defaults),
        class_template: offset_of!(ClassData, template),
        class_next_number: offset_of!(ClassData, next_number),
        step: step as *const () as u64,
    }
}

pub(super) fn stub() -> u64 {
    call_without_native_code as *const () as u64
}

extern "C" fn call_without_native_code(machine: &mut Machine, frame: Address, budget: u64) -> u64 {
    let entry = Frame(frame).entry();
    let mut native = None;
    let outcome = machine.guarded(|machine| {
        // A function that cannot be lowered fails again in the interpreter, with the right stack.
        native = machine.code_of(entry).ok().and_then(|code| machine.warm(&entry, &code, 0, PASSES_OF_A_NATIVE_CALL));
        Ok(())
    });
    match native.filter(|_| outcome != EXITED) {
        Some(native) => native.call(machine, frame, budget),
        None => {
            (machine.native.exit, machine.native.exit_budget) =
                (Position { next: entry.first(), frame: Frame(frame) }, budget);
            EXITED
        }
    }
}

/// Runs the instruction before `next`.
extern "C" fn step(machine: &mut Machine, frame: Address, budget: u64, next: Shared<Inst>) -> u64 {
    let frame = Frame(frame);
    machine.stack.position = Some(Position { next, frame });
    machine.stack.calls_left = machine.native.reserve + budget as u32;
    machine.guarded(|machine| machine.run_outside(frame, &next.offset_bytes(-(size_of::<Inst>() as i32))))
}

impl Machine {
    #[inline(always)]
    fn guarded(&mut self, work: impl FnOnce(&mut Machine) -> Result<()>) -> u64 {
        self.native.failure = Some(match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(Ok(())) => return 0,
            Ok(Err(error)) => Failure::Error(error),
            Err(panic) => Failure::Panic(panic),
        });
        EXITED
    }

    /// Gives where the interpreter goes on: right here, in the caller, or wherever native code has exited.
    #[inline(never)]
    pub(super) fn pass_gate(&mut self, gate: &Gate, here: Position) -> Result<Position> {
        let native = match gate.native.load(Acquire) {
            0 => {
                let entry = here.frame.entry();
                let code = entry.code().expect("running code is lowered");
                self.warm(&entry, code, code.index_of(here.next) - 1, 1)
            }
            address => Some(NativeCode(address)),
        };
        native.map_or(Ok(here), |native| self.run_native(native, here.frame))
    }

    /// Counts passes through the gate that is instruction `index`, and gives its native code if it is hot.
    fn warm(&self, entry: &Entry, code: &Code, index: u32, passes: u32) -> Option<NativeCode> {
        let Inst::Gate(gate) = code.instructions[index as usize] else { return None };
        let needed = match self.setup.engine {
            Engine::Jit if index == 0 => 0,
            Engine::Jit => PASSES_AFTER_AN_EXIT,
            _ => HOT_PASSES + HOT_PASSES_FOR_EACH_INSTRUCTION * code.instructions.len() as u32,
        };
        match gate.passes.load(Relaxed) {
            NEVER => return None,
            // A count that another thread overwrites only makes the gate hot a little later.
            so_far if so_far < needed => {
                gate.passes.store(so_far + passes, Relaxed);
                return None;
            }
            _ => {}
        }
        let job = Job { schema: &self.schema, image: &self.image, code, start: index as usize, linkage: &linkage() };
        let count = |so_far: u8| (so_far < MAX_COMPILATIONS).then_some(so_far + 1);
        let is_allowed = code.heat.as_ref()?.compilations.try_update(Relaxed, Relaxed, count).is_ok();
        let native = is_allowed.then(|| self.program.native.compile(job)).flatten();
        match native {
            Some(NativeCode(address)) => {
                gate.native.store(address, Release);
                if index == 0 {
                    entry.native.store(address, Release);
                }
            }
            None => gate.passes.store(NEVER, Relaxed),
        }
        native
    }

    #[inline(always)]
    fn run_native(&mut self, native: NativeCode, frame: Frame) -> Result<Position> {
        let calls_left = self.stack.calls_left;
        let budget = calls_left.min(MAX_BUDGET).min(self.stack.limit.words_since(frame.0) / WORDS_FOR_A_CALL);
        let outer_reserve = std::mem::replace(&mut self.native.reserve, calls_left - budget);
        self.native.host_stack_limit = self.stack.host_stack_start.saturating_sub(HOST_STACK_BYTES);
        let outcome = native.call(self, frame.0, budget.into());
        self.native.reserve = outer_reserve;
        if outcome == EXITED {
            self.stack.calls_left = calls_left - budget + self.native.exit_budget as u32;
            return self.after_exit();
        }
        self.stack.calls_left = calls_left + 1;
        let link = frame.get::<Link>(LINK);
        let (next, caller) = (frame.get(RETURN_ADDRESS), Frame(frame.0.sub(link.window)));
        if let Some(ty) = self.schema.package[frame.entry().function].result {
            match (is_returned_directly(&self.schema, ty), self.schema.layouts.words(ty)) {
                (true, 1) => caller.set(link.result, outcome as u32),
                (true, _) => caller.set(link.result, Address::from_bits(outcome)),
                (false, words) => caller.at(link.result).copy_from(frame.0.add(FRAME_HEADER_WORDS), words),
            }
        }
        Ok(Position { next, frame: caller })
    }

    /// An access that keeps exiting is no fault but a habit, such as growing an array by writing past its end.
    #[inline(never)]
    fn after_exit(&mut self) -> Result<Position> {
        match self.native.failure.take() {
            Some(Failure::Error(error)) => return Err(error),
            Some(Failure::Panic(panic)) => resume_unwind(panic),
            None => {}
        }
        let (exit, entry) = (self.native.exit, self.native.exit.frame.entry());
        if exit.next.accesses_memory()
            && let Some((code, heat)) = entry.code().and_then(|code| Some((code, code.heat.as_ref()?)))
        {
            let exits = &heat.exits[code.index_of(exit.next) as usize];
            let count = exits.load(Relaxed).saturating_add(1);
            exits.store(count, Relaxed);
            if count == EXITS_FOR_A_RETRY && heat.compilations.load(Relaxed) < MAX_COMPILATIONS / 2 {
                heat.gates.iter().for_each(|gate| gate.native.store(0, Relaxed));
                entry.native.store(stub(), Relaxed);
            }
        }
        Ok(exit)
    }
}

const _: () = assert!(TOLERATED_EXITS <= EXITS_FOR_A_RETRY);
