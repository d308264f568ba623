//! Decides what becomes machine code, and passes frames between that and the interpreter.

use super::Machine;
use super::inspect::JitReport;
use super::options::{Engine, Setup};
use super::stack::{Frame, Position, Stack};
use super::statics::{ClassData, Statics};
use crate::code::*;
use crate::error::{Result, ScriptError};
use crate::heap::{Address, ObjectPtr};
use crate::jit::{EXITED, Job, Linkage, MachineCode, TOLERATED_EXITS, WORDS_FOR_A_CALL, is_returned_directly};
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
/// A call from machine code counts for more, since interpreting it makes all of its compiled callers exit.
const PASSES_OF_A_CALL_FROM_MACHINE_CODE: u32 = 32;
/// In place of a gate's count, once compiling has failed.
const NEVER: u32 = u32::MAX;

/// Exits at one instruction after which its function is compiled again.
const EXITS_FOR_A_RETRY: u8 = 100;
/// Each gate and each retry compiles a function anew, and fuel does not count that time. Retries get the first half.
const MAX_COMPILATIONS: u8 = 24;

/// Calls in machine code nest on the host's stack. Deeper ones go through the interpreter, which starts afresh.
const MAX_BUDGET: u32 = 1024;
const HOST_STACK_BYTES: usize = 96 << 10;

pub(super) struct JitState {
    exit: Position,
    exit_budget: u64,
    /// The calls that are left beyond the budget.
    reserve: u32,
    host_stack_limit: usize,
    sample_flag: Shared<AtomicBool>,
    failure: Option<Failure>,
    pub report: JitReport,
}

enum Failure {
    Error(ScriptError),
    /// A panic cannot unwind through machine code, so it is carried past it.
    Panic(Box<dyn Any + Send>),
}

impl JitState {
    pub fn new(setup: &Setup) -> JitState {
        let exit = Position { next: Shared::from_bits(0), frame: Frame(Address::NULL) };
        let sample_flag = setup.sample_flag.as_deref().map_or(Shared::from_bits(0), Shared::new);
        JitState {
            exit,
            exit_budget: 0,
            reserve: 0,
            host_stack_limit: 0,
            sample_flag,
            failure: None,
            report: JitReport::default(),
        }
    }
}

fn linkage() -> Linkage {
    let jit = offset_of!(Machine, jit);
    Linkage {
        heap: offset_of!(Machine, heap),
        fuel: offset_of!(Machine, fuel),
        stack_limit: offset_of!(Machine, stack) + offset_of!(Stack, limit),
        host_stack_limit: jit + offset_of!(JitState, host_stack_limit),
        exit_next: jit + offset_of!(JitState, exit.next),
        exit_frame: jit + offset_of!(JitState, exit.frame),
        exit_budget: jit + offset_of!(JitState, exit_budget),
        sample_flag: jit + offset_of!(JitState, sample_flag),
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
    call_without_machine_code as *const () as u64
}

extern "C" fn call_without_machine_code(machine: &mut Machine, frame: Address, budget: u64) -> u64 {
    let entry = Frame(frame).entry();
    let mut compiled = None;
    let outcome = machine.guarded(|machine| {
        // A function that cannot be lowered fails again in the interpreter, with the right stack.
        compiled = machine
            .code_of(entry)
            .ok()
            .and_then(|code| machine.warm(&entry, &code, 0, PASSES_OF_A_CALL_FROM_MACHINE_CODE));
        Ok(())
    });
    match compiled.filter(|_| outcome != EXITED) {
        Some(compiled) => compiled.call(machine, frame, budget),
        None => {
            machine.jit.exit = Position { next: entry.first(), frame: Frame(frame) };
            machine.jit.exit_budget = budget;
            EXITED
        }
    }
}

/// Runs the instruction before `next`.
extern "C" fn step(machine: &mut Machine, frame: Address, budget: u64, next: Shared<Inst>) -> u64 {
    let frame = Frame(frame);
    machine.stack.position = Some(Position { next, frame });
    machine.stack.calls_left = machine.jit.reserve + budget as u32;
    machine.guarded(|machine| machine.step(frame, &next.offset_bytes(-(size_of::<Inst>() as i32))))
}

impl Machine {
    /// Runs an instruction, or the slow path of one, that machine code leaves to a helper.
    #[inline(always)]
    #[deny(clippy::wildcard_enum_match_arm)]
    fn step(&mut self, frame: Frame, instruction: &Inst) -> Result<()> {
        match instruction.family() {
            Family::Memory(_) => self.access_slowly()?,
            Family::Text(TextInst::Join { to, a, b }) => self.join(frame, to, a, b)?,
            Family::Text(TextInst::Slice { to, text, start, count }) => self.slice(frame, to, text, start, count)?,
            Family::Text(TextInst::Text { op, to, a, b }) => self.text_op(frame, op, to, a, b)?,
            Family::Object(ObjectInst::New { to, class }) => frame.set(to, self.new_plain(class)?),
            Family::Object(ObjectInst::ClassObject { to, class }) => frame.set(to, self.class_object(class)?),
            Family::Object(ObjectInst::Defaults { to, class }) => frame.set(to, self.defaults_of(class)?),
            Family::Object(ObjectInst::DefaultsOf { to, class }) => {
                frame.set(to, self.defaults_of_class(frame.get(class))?)
            }
            Family::Object(ObjectInst::OwnDefaults { to, object }) => {
                frame.set(to, self.defaults_of(frame.get::<ObjectPtr>(object).class())?)
            }
            Family::Control(ControlInst::Native { result, index }) => self.call_native(frame, index, result)?,
            Family::Control(ControlInst::Routine { routine }) => self.routine(frame, &routine)?,
            Family::Control(ControlInst::Probe) => self.probe()?,
            Family::Move(_)
            | Family::Scalar(_)
            | Family::Vector(_)
            | Family::Branch(_)
            | Family::Call(_)
            | Family::Interpreted(_)
            | Family::Text(TextInst::CodeAt { .. })
            | Family::Object(ObjectInst::BindDelegate { .. } | ObjectInst::Cast { .. })
            | Family::Control(ControlInst::Jump { .. } | ControlInst::Fuel { .. } | ControlInst::Gate { .. }) => {
                unreachable!("machine code never steps {instruction:?}")
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn guarded(&mut self, work: impl FnOnce(&mut Machine) -> Result<()>) -> u64 {
        self.jit.failure = Some(match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(Ok(())) => return 0,
            Ok(Err(error)) => Failure::Error(error),
            Err(panic) => Failure::Panic(panic),
        });
        EXITED
    }

    /// Gives where the interpreter goes on: right here, in the caller, or wherever machine code has exited.
    #[inline(never)]
    pub(super) fn pass_gate(&mut self, gate: &Gate, here: Position) -> Result<Position> {
        let compiled = match gate.machine_code.load(Acquire) {
            0 => {
                let entry = here.frame.entry();
                let code = entry.code().expect("running code is lowered");
                self.warm(&entry, code, code.index_of(here.next) - 1, 1)
            }
            address => Some(MachineCode(address)),
        };
        compiled.map_or(Ok(here), |compiled| self.run_machine_code(compiled, here.frame))
    }

    /// Counts passes through the gate that is instruction `index`, and gives its machine code if it is hot.
    fn warm(&mut self, entry: &Entry, code: &Code, index: u32, passes: u32) -> Option<MachineCode> {
        let Inst::Gate { gate } = code.instructions[index as usize] else { return None };
        let needed = match self.setup.engine {
            Engine::Jit if index == 0 => 0,
            Engine::Jit => PASSES_AFTER_AN_EXIT,
            Engine::Auto | Engine::Interpreter => {
                HOT_PASSES + HOT_PASSES_FOR_EACH_INSTRUCTION * code.instructions.len() as u32
            }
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
        let compiled = self.compile(entry, code, index);
        match compiled {
            Some(MachineCode(address)) => {
                gate.machine_code.store(address, Release);
                if index == 0 {
                    entry.machine_code.store(address, Release);
                }
            }
            None => gate.passes.store(NEVER, Relaxed),
        }
        compiled
    }

    /// `None` if the code is to stay with the interpreter.
    #[cold]
    fn compile(&mut self, entry: &Entry, code: &Code, start: u32) -> Option<MachineCode> {
        let count = |so_far: u8| (so_far < MAX_COMPILATIONS).then_some(so_far + 1);
        code.heat.as_ref()?.compilations.try_update(Relaxed, Relaxed, count).ok()?;
        let job = Job { schema: &self.schema, image: &self.image, code, start: start as usize, linkage: &linkage() };
        let outcome = self.program.jit.compile(job);
        let function = self.schema.package.function_path(entry.function);
        match &outcome {
            Ok(_) => self.jit.report.compiled.push(function),
            Err(refusal) => self.jit.report.refused.push(format!("{function}: {refusal}")),
        }
        outcome.ok()
    }

    #[inline(always)]
    fn run_machine_code(&mut self, compiled: MachineCode, frame: Frame) -> Result<Position> {
        let calls_left = self.stack.calls_left;
        let budget = calls_left.min(MAX_BUDGET).min(self.stack.limit.words_since(frame.0) / WORDS_FOR_A_CALL);
        let outer_reserve = std::mem::replace(&mut self.jit.reserve, calls_left - budget);
        self.jit.host_stack_limit = self.stack.host_stack_start.saturating_sub(HOST_STACK_BYTES);
        self.jit.report.entered += 1;
        let outcome = compiled.call(self, frame.0, budget.into());
        self.jit.reserve = outer_reserve;
        if outcome == EXITED {
            self.stack.calls_left = calls_left - budget + self.jit.exit_budget as u32;
            return self.after_exit();
        }
        self.stack.calls_left = calls_left + 1;
        let link = frame.get::<Link>(LINK);
        let next = frame.get(RETURN_ADDRESS);
        let caller = Frame(frame.0.sub(link.window));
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
        match self.jit.failure.take() {
            Some(Failure::Error(error)) => return Err(error),
            Some(Failure::Panic(panic)) => resume_unwind(panic),
            None => {}
        }
        let exit = self.jit.exit;
        self.jit.report.exits += 1;
        let entry = exit.frame.entry();
        if let Family::Memory(_) = exit.next.family()
            && let Some((code, heat)) = entry.code().and_then(|code| Some((code, code.heat.as_ref()?)))
        {
            let exits = &heat.exits[code.index_of(exit.next) as usize];
            let count = exits.load(Relaxed).saturating_add(1);
            exits.store(count, Relaxed);
            if count == EXITS_FOR_A_RETRY && heat.compilations.load(Relaxed) < MAX_COMPILATIONS / 2 {
                for gate in &heat.gates {
                    gate.machine_code.store(0, Relaxed);
                }
                entry.machine_code.store(stub(), Relaxed);
            }
        }
        Ok(exit)
    }
}

const _: () = assert!(TOLERATED_EXITS <= EXITS_FOR_A_RETRY);
