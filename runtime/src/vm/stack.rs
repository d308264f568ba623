//! The script stack: its frames, calls into it from Rust, and traces.
//!
//! The stack never moves, so an `out` argument can point straight at a local.

use super::Machine;
use crate::code::*;
use crate::error::{Cause, Result, ScriptError, StackFrame};
use crate::heap::{Address, ObjectFlags, ObjectPtr, Plain, Words};
use crate::lower::MAX_FRAME_WORDS;
use crate::package::{FunctionFlags, FunctionId, Parameter, Type};
use crate::schema::FRAME_HEADER_WORDS;

/// 16 MiB, which is 10,000 calls of 400 words each. Only the part that is used takes real memory.
const STACK_WORDS: u32 = 4 << 20;
/// Room above the last frame's start for that frame, and for a call that a native makes from it.
const SPARE_WORDS: u32 = 2 * (MAX_FRAME_WORDS + FEW_WORDS as u32);

/// Natives that call scripts nest on the host's own stack. The engine allows 250 calls of any kind.
const MAX_NESTED_ENTRIES: usize = 250;
/// Unoptimized builds have much larger host frames, and a thread may have as little as 1 MiB.
const MAX_HOST_STACK_BYTES: usize = 640 << 10;

static EXIT: Inst = Inst::Exit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame(pub Address);

impl Frame {
    #[inline(always)]
    pub fn at(self, register: Reg) -> Address {
        self.0.add(register)
    }

    #[inline(always)]
    pub fn get<T: Plain>(self, register: Reg) -> T {
        self.at(register).get()
    }

    #[inline(always)]
    pub fn set<T: Plain>(self, register: Reg, value: T) {
        self.at(register).set(value);
    }

    #[inline(always)]
    pub fn open(self, return_address: Shared<Inst>, entry: Shared<Entry>, link: Link, this: ObjectPtr) {
        self.set(RETURN_ADDRESS, return_address);
        self.set(ENTRY, entry);
        self.set(LINK, link);
        self.set(THIS, this);
    }

    #[inline]
    pub fn entry(self) -> Shared<Entry> {
        self.get(ENTRY)
    }

    #[inline]
    pub fn this(self) -> ObjectPtr {
        self.get(THIS)
    }

    /// Where the next frame can start.
    #[inline]
    pub fn end(self) -> Address {
        self.0.add(self.entry().code().map_or(FRAME_HEADER_WORDS, |code| code.frame_words))
    }
}

/// A frame and its next instruction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub next: Shared<Inst>,
    pub frame: Frame,
}

impl Position {
    /// This position and those of its callers, up to the call from Rust. The frames may be a copy.
    pub fn with_callers(self) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(self), |&Position { frame, .. }| {
            let next = frame.get::<Shared<Inst>>(RETURN_ADDRESS);
            (next != Shared::new(&EXIT))
                .then(|| Position { next, frame: Frame(frame.0.sub(frame.get::<Link>(LINK).window)) })
        })
    }
}

/// How a run of the interpreter ended.
#[derive(Clone, Copy, Debug)]
pub(super) enum Outcome {
    Returned,
    /// With the position to resume at, and the number of calls that are open.
    Suspended(Position, u32),
}

#[derive(Debug)]
pub(super) struct Stack {
    /// No frame starts above this.
    pub limit: Address,
    pub calls_left: u32,
    /// Where the innermost script code is. The interpreter stores it before anything that may look at it.
    pub position: Option<Position>,
    /// The positions of the script code that waits for a native.
    outer: Vec<Option<Position>>,
    /// Values outside any frame that the collector must see.
    pub pinned: Vec<(Address, Type)>,
    /// The singular functions that are running.
    pub singular: Vec<Frame>,
    max_calls: u32,
    pub host_stack_start: usize,
    memory: Words,
}

impl Stack {
    pub fn new(max_calls: u32) -> Result<Stack> {
        let memory = Words::new((STACK_WORDS + SPARE_WORDS).into());
        let memory = memory.ok_or_else(|| ScriptError::of(Cause::OutOfMemory, "out of memory for the script stack"))?;
        Ok(Stack {
            limit: memory.start().add(STACK_WORDS),
            calls_left: max_calls,
            position: None,
            outer: Vec::new(),
            pinned: Vec::new(),
            singular: Vec::new(),
            max_calls,
            host_stack_start: 0,
            memory,
        })
    }

    #[inline]
    pub fn bottom(&self) -> Address {
        self.memory.start()
    }

    /// Innermost first.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.position.iter().chain(self.outer.iter().rev().flatten()).flat_map(|position| position.with_callers())
    }

    #[cold]
    pub fn overflow(&self) -> ScriptError {
        let message = match self.calls_left {
            0 => format!("runaway recursion: more than {} nested calls", self.max_calls),
            _ => format!("runaway recursion: the calls' locals need more than {} MiB", STACK_WORDS >> 18),
        };
        ScriptError::of(Cause::TooDeep, message)
    }

    /// A frame that returns to Rust, with its result `window` words below it.
    #[inline]
    pub fn open_outermost(frame: Frame, window: Reg, entry: Shared<Entry>, this: ObjectPtr) {
        frame.open(Shared::new(&EXIT), entry, Link { result: 0, window }, this);
    }

    #[inline]
    fn check_nesting(&mut self) -> Result<()> {
        let marker = 0u8;
        let here = std::ptr::from_ref(&marker).addr();
        if self.outer.is_empty() {
            self.host_stack_start = here;
        }
        if self.outer.len() > MAX_NESTED_ENTRIES || here.abs_diff(self.host_stack_start) > MAX_HOST_STACK_BYTES {
            return Err(self.nested_too_deep());
        }
        Ok(())
    }

    #[cold]
    fn nested_too_deep(&self) -> ScriptError {
        ScriptError::of(Cause::TooDeep, format!("runaway recursion: {} nested calls from natives", self.outer.len()))
    }
}

impl Machine {
    /// The frame of the instruction that is running.
    #[inline]
    pub(super) fn frame(&self) -> Frame {
        self.stack.position.expect("script code is running").frame
    }

    #[inline]
    pub(super) fn site(&self) -> Shared<Site> {
        let Position { next, frame } = self.stack.position.expect("script code is running");
        Shared::new(frame.entry().code().expect("running code is lowered").site_before(next))
    }

    /// Calls a function that is not latent, and gives the address of its result, which lasts until the next call.
    ///
    /// `fill` gets each parameter's index and its zeroed value, and says whether it gave one.
    pub(super) fn call(
        &mut self,
        entry: Shared<Entry>,
        this: ObjectPtr,
        mut fill: impl FnMut(&mut Machine, usize, Type, Address) -> Result<bool>,
    ) -> Result<Address> {
        let schema = self.schema;
        let (function, layouts) = (&schema.package[entry.function], &schema.layouts);
        debug_assert!(!function.is(FunctionFlags::LATENT));
        let result_words = function.result.map_or(0, |ty| layouts.words(ty));
        let words_of = |parameter: &Parameter| u64::from(layouts.words(parameter.ty));
        let window =
            u64::from(result_words) + function.parameters.iter().filter(|it| it.is_out()).map(words_of).sum::<u64>();
        let arguments: u64 = function.parameters.iter().map(|it| u64::from(layouts.parameter_words(it))).sum();
        if window + arguments + u64::from(FRAME_HEADER_WORDS) > MAX_FRAME_WORDS.into() {
            return Err(self.stack.overflow());
        }
        let frame = self.next_frame(window as Reg)?;

        let pinned = self.stack.pinned.len();
        let (mut spare, mut argument) = (frame.0.sub(window).add(result_words), frame.0.add(FRAME_HEADER_WORDS));
        let mut omitted = 0u32;
        let filled = function.parameters.iter().enumerate().try_for_each(|(index, parameter)| {
            let mut value = argument;
            if parameter.is_out() {
                (value, spare) = (spare, spare.add(words_of(parameter)));
                argument.set([value, Address::NULL]);
                self.stack.pinned.push((value, parameter.ty));
            }
            argument = argument.add(layouts.parameter_words(parameter));
            value.zero(words_of(parameter));
            omitted |= u32::from(!fill(self, index, parameter.ty, value)?) << index;
            Ok(())
        });
        frame.set(OMITTED, omitted);
        let outcome = filled.and_then(|()| self.run_frame(frame, window as Reg, entry, this));
        self.stack.pinned.truncate(pinned);
        outcome
    }

    /// A frame for a call from Rust, with `window` free words below it.
    #[inline]
    pub(super) fn next_frame(&self, window: Reg) -> Result<Frame> {
        let start = self.stack.position.map_or(self.stack.bottom(), |position| position.frame.end()).add(window);
        if start > self.stack.limit { Err(self.stack.overflow()) } else { Ok(Frame(start)) }
    }

    /// Runs a frame whose arguments are in place, and gives the address of its result.
    #[inline(always)]
    pub(super) fn run_frame(
        &mut self,
        frame: Frame,
        window: Reg,
        entry: Shared<Entry>,
        this: ObjectPtr,
    ) -> Result<Address> {
        Stack::open_outermost(frame, window, entry, this);
        self.run(Position { next: entry.first(), frame }, 1).map(|_| frame.0.sub(window))
    }

    /// Runs from a position that is `calls` deep. Whatever happens, the stack is as it was afterwards.
    #[inline(always)]
    pub(super) fn run(&mut self, start: Position, calls: u32) -> Result<Outcome> {
        self.stack.check_nesting()?;
        let (calls_left, singular) = (self.stack.calls_left, self.stack.singular.len());
        self.stack.calls_left = calls_left.checked_sub(calls).ok_or_else(|| self.stack.overflow())?;
        self.stack.outer.push(self.stack.position.take());

        let outcome = match self.interpret(start) {
            Ok(None) => Ok(Outcome::Returned),
            Ok(Some(position)) => Ok(Outcome::Suspended(position, calls_left - self.stack.calls_left)),
            Err(error) => Err(self.with_stack(error)),
        };

        while self.stack.singular.len() > singular {
            self.leave_singular();
        }
        self.stack.position = self.stack.outer.pop().flatten();
        self.stack.calls_left = calls_left;
        outcome
    }

    #[cold]
    pub(super) fn with_stack(&self, error: ScriptError) -> ScriptError {
        error.with_stack(|| self.stack_trace())
    }

    pub(super) fn leave_singular(&mut self) {
        if let Some(frame) = self.stack.singular.pop() {
            frame.this().set_flag(ObjectFlags::IN_SINGULAR, false);
        }
    }

    pub(super) fn stack_trace(&self) -> Vec<StackFrame> {
        let package = &self.schema.package;
        let describe = |function: FunctionId, offset: Option<u32>| {
            let line = offset.and_then(|offset| package[function].body.line_at(offset));
            let source = line.map(|line| (package[line.file].to_owned(), line.number));
            StackFrame { function: package.function_path(function), source }
        };
        let mut trace = Vec::new();
        for Position { next, frame } in self.stack.positions() {
            let entry = frame.entry();
            let offset = entry.code().map(|code| {
                let Site { mut offset, mut inlined, .. } = *code.site_before(next);
                while let Some(call) = inlined.map(|index| code.inlined[index as usize]) {
                    trace.push(describe(call.function, Some(offset)));
                    (offset, inlined) = (call.offset, call.inlined);
                }
                offset
            });
            trace.push(describe(entry.function, offset));
        }
        trace
    }
}
