//! Passes frames between machine code and the interpreter.

use super::compiling::{Worker, count_exit};
use super::core::Core;
use super::executable::Runnable;
use super::{JitReport, Machine};
use crate::code::*;
use crate::error::{Result, ScriptError};
use crate::heap::Address;
use crate::jit::{EXITED, Linkage, MachineCode, WORDS_FOR_A_CALL};
use crate::schema::FRAME_HEADER_WORDS;
use crate::vm::frames::{Frame, Position};
use crate::vm::options::Setup;
use std::any::Any;
use std::mem::offset_of;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Acquire;

/// A call from machine code counts for more, since interpreting it makes all of its compiled callers exit.
const PASSES_OF_A_CALL_FROM_MACHINE_CODE: u32 = 32;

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
    pub worker: Option<Worker>,
}

enum Failure {
    Error(ScriptError),
    /// A panic cannot unwind through machine code, so it is carried past it.
    Panic(Box<dyn Any + Send>),
}

impl JitState {
    pub fn new(setup: &Setup) -> JitState {
        JitState {
            exit: Position { next: Shared::default(), frame: Frame(Address::NULL) },
            exit_budget: 0,
            reserve: 0,
            host_stack_limit: 0,
            sample_flag: setup.sample_flag.as_deref().map(Shared::new).unwrap_or_default(),
            failure: None,
            report: JitReport::default(),
            worker: None,
        }
    }

    pub fn full_report(&self) -> JitReport {
        let mut report = self.report.clone();
        report.add(&self.worker.as_ref().map(Worker::report).unwrap_or_default());
        report
    }

    #[cold]
    fn take_failure(&mut self) -> ScriptError {
        match self.failure.take().expect("machine code has failed") {
            Failure::Error(error) => error,
            Failure::Panic(panic) => resume_unwind(panic),
        }
    }
}

pub(super) fn linkage() -> Linkage {
    let jit = offset_of!(Core, jit);
    Linkage {
        heap: offset_of!(Core, heap),
        fuel: offset_of!(Core, fuel),
        jumps_left: offset_of!(Core, stack.jumps_left),
        stack_limit: offset_of!(Core, stack.limit),
        host_stack_limit: jit + offset_of!(JitState, host_stack_limit),
        exit_next: jit + offset_of!(JitState, exit.next),
        exit_frame: jit + offset_of!(JitState, exit.frame),
        exit_budget: jit + offset_of!(JitState, exit_budget),
        sample_flag: jit + offset_of!(JitState, sample_flag),
        pause_below: offset_of!(Core, pause_below),
        is_interrupted: offset_of!(Core, parts.world.running.is_interrupted),
        step: step_for,
    }
}

pub(super) fn stub() -> u64 {
    call_without_machine_code as *const () as u64
}

/// # Safety
///
/// Machine code that this core runs calls it, as it would the machine code of the frame's function.
unsafe extern "C" fn call_without_machine_code(core: &mut Core, frame: Address, budget: u64) -> u64 {
    // SAFETY: the caller has opened the frame, and `run_machine_code` has borrowed the program for as long as it runs.
    let (entry, program) = unsafe { (Frame(frame).entry(), core.program.get()) };
    let mut compiled = None;
    guarded(program, core, |mut machine| {
        // A function that cannot be lowered fails again in the interpreter, with the right stack.
        if let Ok(code) = program.code_of(entry) {
            compiled = machine.warm(entry, code, 0, PASSES_OF_A_CALL_FROM_MACHINE_CODE);
        }
        Ok(())
    });
    if let Some(compiled) = compiled {
        // SAFETY: it is the code for the start of the frame's function.
        return unsafe { compiled.call(core, frame, budget) };
    }
    core.jit.exit = Position { next: entry.first(), frame: Frame(frame) };
    core.jit.exit_budget = budget;
    EXITED
}

/// The helper that runs the instruction. The common ones have their own, which need not find out what to do.
fn step_for(instruction: &Inst) -> u64 {
    macro_rules! own_helpers {
        ($($name:ident),*) => {$(
            if let Inst::$name { .. } = instruction {
                unsafe extern "C" fn helper(core: &mut Core, frame: Address, budget: u64, next: Shared<Inst>) -> u64 {
                    // SAFETY: as for `any`, and machine code has this one only for such an instruction.
                    unsafe { step(core, frame, budget, next, |it| matches!(it, Inst::$name { .. })) }
                }
                return helper as *const () as u64;
            }
        )*};
    }
    own_helpers!(Join, Slice, Text, Native, Routine);
    unsafe extern "C" fn any(core: &mut Core, frame: Address, budget: u64, next: Shared<Inst>) -> u64 {
        // SAFETY: only machine code calls it, as `step` needs.
        unsafe { step(core, frame, budget, next, |_| true) }
    }
    any as *const () as u64
}

/// Runs the instruction before `next`.
///
/// # Safety
///
/// Machine code that this core runs calls it, with its frame up to date for that instruction, which passes the test.
#[inline(always)]
unsafe fn step(
    core: &mut Core,
    frame: Address,
    budget: u64,
    next: Shared<Inst>,
    is_known: impl Fn(&Inst) -> bool,
) -> u64 {
    let frame = Frame(frame);
    core.stack.position = Some(Position { next, frame });
    core.stack.calls_left = core.jit.reserve + budget as u32;
    // SAFETY: the instruction is now running, and `run_machine_code` has borrowed the program for that long.
    unsafe {
        guarded(
            core.program.get(),
            core,
            #[inline(always)]
            |machine| {
                let instruction = next.previous().get();
                std::hint::assert_unchecked(is_known(instruction));
                machine.step(frame, instruction)
            },
        )
    }
}

/// The machine code for the start of a function, if it has some.
#[inline(always)]
pub(super) fn machine_code_of(entry: &Entry) -> Option<MachineCode> {
    let address = entry.machine_code.load(Acquire);
    (address != stub()).then_some(MachineCode(address))
}

/// # Safety
///
/// Machine code has just returned `bits` from the frame, whose function has this layout. `to` has room for its result.
#[inline(always)]
unsafe fn give_result(bits: u64, frame: Frame, layout: &CallLayout, to: Address) {
    // SAFETY: the caller's promise.
    unsafe {
        match (layout.is_returned_directly, layout.result_words) {
            (true, 1) => to.set(bits as u32),
            (true, _) => to.set(Address::from_bits(bits)),
            (false, 0) => {}
            (false, words) => to.copy_from(frame.0.add(FRAME_HEADER_WORDS), words),
        }
    }
}

/// Gives zero, or else keeps the failure for the interpreter and gives `EXITED`.
#[inline(always)]
fn guarded(program: &Runnable, core: &mut Core, work: impl FnOnce(Machine) -> Result<()>) -> u64 {
    core.jit.failure = Some(match catch_unwind(AssertUnwindSafe(|| work(Machine { program, core }))) {
        Ok(Ok(())) => return 0,
        Ok(Err(error)) => Failure::Error(error),
        Err(panic) => Failure::Panic(panic),
    });
    EXITED
}

impl Machine<'_> {
    /// Runs an instruction, or the slow path of one, that machine code leaves to a helper.
    ///
    /// # Safety
    ///
    /// The instruction is running in the frame.
    #[inline(always)]
    #[deny(clippy::wildcard_enum_match_arm)]
    unsafe fn step(mut self, frame: Frame, instruction: &Inst) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match instruction.family() {
                Family::Memory(_) => self.core.access_slowly()?,
                Family::Text(TextInst::Join { to, a, b }) => self.core.join(frame, to, a, b)?,
                Family::Text(TextInst::Slice { to, text, start, count }) => {
                    self.core.slice(frame, to, text, start, count)?
                }
                Family::Text(TextInst::Text { op, to, a, b }) => self.core.text_op(frame, op, to, a, b)?,
                Family::Object(ObjectInst::New { to, class }) => frame.set(to, self.new_plain(class)?),
                Family::Object(ObjectInst::ClassObject { to, class }) => {
                    frame.set(to, self.class_object(class)?.pointer())
                }
                Family::Object(ObjectInst::Defaults { to, class }) => frame.set(to, self.defaults_of(class)?.pointer()),
                Family::Object(ObjectInst::DefaultsOf { to, class }) => {
                    frame.set(to, self.defaults_of_class(frame, class)?)
                }
                Family::Object(ObjectInst::OwnDefaults { to, object }) => {
                    frame.set(to, self.own_defaults(frame, object)?)
                }
                Family::Control(ControlInst::Native { result, index }) => self.call_native(frame, index, result)?,
                Family::Control(ControlInst::Routine { routine }) => self.routine(frame, routine.get())?,
                Family::Control(ControlInst::Probe) => self.probe()?,
                Family::Move(_)
                | Family::Scalar(_)
                | Family::Wide(_)
                | Family::Vector(_)
                | Family::Branch(_)
                | Family::Call(_)
                | Family::Interpreted(_)
                | Family::Text(TextInst::CodeAt { .. })
                | Family::Object(
                    ObjectInst::BindDelegate { .. } | ObjectInst::Cast { .. } | ObjectInst::UnlessDestroyed { .. },
                )
                | Family::Control(ControlInst::Jump { .. } | ControlInst::Gate { .. } | ControlInst::Count { .. })
                | Family::Control(
                    ControlInst::Fuel { .. } | ControlInst::CountJumps { .. } | ControlInst::Switch { .. },
                ) => {
                    unreachable!("machine code never steps {instruction:?}")
                }
            }
            Ok(())
        }
    }

    /// Leaves the stack's position where the interpreter goes on: right here, in the caller, or wherever machine code
    /// has exited.
    ///
    /// # Safety
    ///
    /// The gate's instruction is running in the frame.
    #[inline(always)]
    pub(super) unsafe fn pass_gate(mut self, gate: &Gate, frame: Frame) -> Result<()> {
        // SAFETY: the frame is live, and the machine code is that of this gate.
        unsafe {
            let compiled = match gate.machine_code.load(Acquire) {
                0 => self.reborrow().count_pass(),
                address => Some(MachineCode(address)),
            };
            let Some(compiled) = compiled else { return Ok(()) };
            self.core.stack.position = Some(match self.run_machine_code(compiled, frame) {
                Some(result) => {
                    self.core.stack.calls_left += 1;
                    let link = frame.get::<Link>(LINK);
                    let caller = Position { next: frame.get(RETURN_ADDRESS), frame: Frame(frame.0.sub(link.window)) };
                    let layout = self.program.image.call_layout(frame.entry());
                    give_result(result, frame, layout, caller.frame.at(link.result));
                    caller
                }
                None => self.after_exit()?,
            });
            Ok(())
        }
    }

    /// Gives the machine code for a gate that has none yet, if it is now hot.
    ///
    /// # Safety
    ///
    /// The gate's instruction is running.
    #[inline(never)]
    unsafe fn count_pass(mut self) -> Option<MachineCode> {
        let Position { next, frame } = self.core.stack.here();
        // SAFETY: the frame is live.
        let (entry, code) = unsafe { (frame.entry(), frame.code()) };
        self.warm(entry, code, code.index_of(next) - 1, 1)
    }

    /// Runs a call from Rust in machine code. The interpreter starts only if that exits.
    ///
    /// # Safety
    ///
    /// As for `interpret`. The frame is that of a call from Rust with this layout, and the code is its function's.
    #[inline(always)]
    pub(super) unsafe fn call_machine_code(
        mut self,
        compiled: MachineCode,
        frame: Frame,
        layout: &CallLayout,
    ) -> Result<Option<Position>> {
        // SAFETY: the caller's promise. Such a call has its result at the start of its window.
        unsafe {
            if let Some(result) = self.run_machine_code(compiled, frame) {
                give_result(result, frame, layout, frame.0.sub(layout.window));
                return Ok(None);
            }
            let exit = self.after_exit()?;
            self.interpret(exit)
        }
    }

    /// Gives what the code has returned, or `None` if it has exited.
    ///
    /// # Safety
    ///
    /// The frame is the innermost, and has reached the gate that the code was made for.
    #[inline(always)]
    unsafe fn run_machine_code(&mut self, compiled: MachineCode, frame: Frame) -> Option<u64> {
        // SAFETY: the caller's promise. The budget leaves room for its calls.
        unsafe {
            let calls_left = self.core.stack.calls_left;
            let budget = calls_left.min(MAX_BUDGET).min(self.core.stack.limit.words_since(frame.0) / WORDS_FOR_A_CALL);
            let outer_reserve = std::mem::replace(&mut self.core.jit.reserve, calls_left - budget);
            self.core.jit.host_stack_limit = self.core.stack.host_stack_start.saturating_sub(HOST_STACK_BYTES);
            self.core.program = Shared::new(self.program);
            self.core.jit.report.entered += 1;
            let outcome = compiled.call(self.core, frame.0, budget.into());
            self.core.jit.reserve = outer_reserve;
            if outcome == EXITED {
                self.core.stack.calls_left = calls_left - budget + self.core.jit.exit_budget as u32;
                return None;
            }
            self.core.stack.calls_left = calls_left;
            Some(outcome)
        }
    }

    /// # Safety
    ///
    /// Machine code has just exited.
    #[inline(always)]
    unsafe fn after_exit(&mut self) -> Result<Position> {
        if self.core.jit.failure.is_some() {
            return Err(self.core.jit.take_failure());
        }
        let exit = self.core.jit.exit;
        self.core.jit.report.exits += 1;
        // SAFETY: the code has left the position in its innermost frame, which is live.
        unsafe {
            if let Family::Memory(_) = exit.next.get().family() {
                count_exit(exit);
            }
        }
        Ok(exit)
    }
}
