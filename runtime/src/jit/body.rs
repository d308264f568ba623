//! What one piece of machine code is made from: a function's instructions, with small callees in place of their calls.
//!
//! An inlined callee keeps its frame, so its registers only move up by where that starts. Machine code leaves out the
//! frame's header until something can see it. So the interpreter can go on at any instruction, and depth, fuel and
//! stacks are as without inlining.

use super::early_returns::early_returns;
use super::{Job, MAX_INLINED_DEPTH, TOLERATED_EXITS};
use crate::code::{Code, Effects, Entry, FEW_WORDS, Inst, Link, Reg, Site};
use crate::package::{FunctionFlags, FunctionId, Parameter};
use std::sync::atomic::Ordering::Relaxed;

const MAX_CALLEE_INSTRUCTIONS: usize = 48;
/// For one call of the function itself, with those inside its callee.
const ROOM_FOR_A_CALL: usize = 100;
const MAX_ADDED_INSTRUCTIONS: usize = 400;
/// Each further copy of a recursive function within itself costs more to compile, and saves less.
const MAX_RECURSION: usize = 2;
/// A set of frames is 64 bits.
const MAX_FRAMES: usize = 64;
/// A virtual call that has more likely callees stays a call.
const MAX_GUARDS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    /// Its registers are those of the outermost frame.
    Run(Inst),
    /// Starts the frame of this number, for this call. A virtual one does so only if it reaches the frame's function,
    /// and else goes to the first target.
    Enter(Inst, usize),
    /// Gives an inlined callee's result to its caller, and goes to the target.
    Leave(Inst),
    /// Drops a frame that has found no early return, and goes to the target, which makes the real call.
    Abandon,
    /// Leaves the instruction, and all that follows, to the interpreter.
    Exit,
}

#[derive(Clone, Debug)]
pub(super) struct Op<'a> {
    pub action: Action,
    /// The instruction as the interpreter has it.
    pub code: &'a Code,
    pub index: u32,
    pub frame: usize,
    /// Where it can go, apart from on.
    pub targets: Vec<usize>,
    /// If it starts an inlined call: the op that the interpreter skips to on `None`, and the result that it zeroes.
    pub on_none: Option<(usize, Reg)>,
    /// Whether an earlier op of the same call has checked its object.
    pub follows_guard: bool,
    /// Whether it has exited so often that its slow path is better stepped.
    pub exits_often: bool,
}

impl<'a> Op<'a> {
    pub fn site(&self) -> &'a Site {
        &self.code.sites[self.index as usize]
    }

    pub fn goes_on(&self) -> bool {
        match self.action {
            Action::Run(instruction) => !instruction.has(Effects::ENDS),
            Action::Enter(..) => true,
            Action::Leave(_) | Action::Abandon | Action::Exit => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub entry: &'a Entry,
    pub code: &'a Code,
    /// Where it starts in the outermost frame, and how many calls lie between.
    pub base: Reg,
    pub depth: u32,
    /// The outermost has none.
    pub call: Option<Call>,
}

#[derive(Clone, Copy)]
pub(super) struct Call {
    /// The caller's frame, and the index there of the instruction.
    pub frame: usize,
    pub index: u32,
    pub link: Link,
}

pub(super) struct Body<'a> {
    pub ops: Vec<Op<'a>>,
    /// The outermost is first.
    pub frames: Vec<Frame<'a>>,
    pub start: usize,
}

impl<'a> Body<'a> {
    pub fn new(job: Job<'a>) -> Body<'a> {
        let outermost = Frame { entry: job.entry, code: job.code, base: 0, depth: 0, call: None };
        let mut builder = Builder { job, ops: Vec::new(), frames: vec![outermost], added: 0 };
        let (starts, _) = builder.add(0, job.start, &Extent::Whole { room: ROOM_FOR_A_CALL });
        Body { ops: builder.ops, frames: builder.frames, start: starts[job.start] }
    }

    pub fn frame_words(&self) -> u32 {
        self.frames.iter().map(|frame| u32::from(frame.base) + frame.code.frame_words).max().unwrap_or(0)
    }

    /// A frame and its callers with their numbers, without the outermost.
    pub fn inlined_frames(&self, innermost: usize) -> impl Iterator<Item = (usize, &Frame<'a>, Call)> {
        let inlined = |number: usize| Some((number, &self.frames[number], self.frames[number].call?));
        std::iter::successors(inlined(innermost), move |(_, _, call)| inlined(call.frame))
    }

    pub fn successors(&self, at: usize) -> impl Iterator<Item = usize> {
        self.ops[at].targets.iter().copied().chain(self.ops[at].goes_on().then_some(at + 1))
    }

    /// Whether it has too little to do to be worth the way in from the interpreter and back.
    pub fn is_trifling(&self) -> bool {
        const LEAST_OPS: usize = 8;
        let loops = (0..self.ops.len()).any(|at| self.successors(at).any(|next| next <= at));
        self.ops.len() < LEAST_OPS && !loops
    }
}

/// Code that waits stays in machine code only up to the instructions that may suspend it for good.
fn is_left_to_interpreter(code: &Code, index: usize) -> bool {
    let wait = code.waits.as_ref().and_then(|waits| waits.resuming_at(index as u32 + 1));
    wait.is_some_and(|wait| wait.call.is_some()) || matches!(*code.instructions[index], Inst::GotoLabel { .. })
}

pub(super) fn exits_often(code: &Code, index: usize) -> bool {
    code.heat.as_ref().is_some_and(|heat| heat.exits[index].load(Relaxed) >= TOLERATED_EXITS)
}

/// How much of a function becomes ops.
enum Extent {
    /// Each of its calls has this room for its own callees.
    Whole { room: usize },
    /// The instructions that have `true` here.
    EarlyReturns(Vec<bool>),
}

impl Extent {
    fn has(&self, index: usize) -> bool {
        match self {
            Extent::Whole { .. } => true,
            Extent::EarlyReturns(instructions) => instructions.get(index) == Some(&true),
        }
    }
}

/// In rising order, with those at which machine code stops following the function.
fn reachable(code: &Code, start: usize, extent: &Extent) -> Vec<usize> {
    let mut is_reached = vec![false; code.instructions.len()];
    let mut pending = vec![start];
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut is_reached[at], true) && extent.has(at) && !is_left_to_interpreter(code, at) {
            pending.extend(code.instructions[at].successors(at));
        }
    }
    (0..is_reached.len()).filter(|&at| is_reached[at]).collect()
}

struct Builder<'a> {
    job: Job<'a>,
    ops: Vec<Op<'a>>,
    frames: Vec<Frame<'a>>,
    added: usize,
}

impl<'a> Builder<'a> {
    /// Adds the ops of a frame. Gives the first op of each instruction, and those that leave or abandon the frame, which
    /// still lack their targets.
    fn add(&mut self, frame: usize, start: usize, extent: &Extent) -> (Vec<usize>, Vec<usize>) {
        let Frame { code, base, .. } = self.frames[frame];
        let mut starts = vec![usize::MAX; code.instructions.len()];
        let (mut jumps, mut leaves) = (Vec::new(), Vec::new());
        for index in reachable(code, start, extent) {
            starts[index] = self.ops.len();
            let instruction = code.instructions[index].moved_up(base);
            // A step could warn, and so could the real call after it.
            let exits_often = matches!(extent, Extent::Whole { .. }) && exits_often(code, index);
            let op = |action| Op {
                action,
                code,
                index: index as u32,
                frame,
                targets: Vec::new(),
                on_none: None,
                follows_guard: false,
                exits_often,
            };
            if !extent.has(index) {
                leaves.push(self.ops.len());
                self.ops.push(op(Action::Abandon));
            } else if is_left_to_interpreter(code, index) {
                self.ops.push(op(Action::Exit));
            } else if let Extent::Whole { room } = *extent
                && instruction.has(Effects::CALLS)
            {
                self.add_call(op(Action::Run(instruction)), instruction, room);
            } else if frame > 0 && instruction.is_return() {
                leaves.push(self.ops.len());
                self.ops.push(op(Action::Leave(instruction)));
            } else {
                jumps.push((self.ops.len(), instruction.targets(index)));
                self.ops.push(op(Action::Run(instruction)));
            }
        }
        for (at, targets) in jumps {
            let op = &mut self.ops[at];
            op.targets = targets.map(|target| starts[target]).collect();
            if let Action::Run(Inst::CheckObject { result, .. }) = op.action {
                op.on_none = op.targets.pop().map(|target| (target, result));
            }
        }
        (starts, leaves)
    }

    fn add_call(&mut self, mut call: Op<'a>, instruction: Inst, room: usize) {
        let caller = self.frames[call.frame];
        let (callees, link) = self.likely_callees(call.code, call.index as usize);
        let is_direct = matches!(instruction, Inst::Call { .. });
        let room = room / callees.len().max(1);
        let (mut enters, mut leaves) = (Vec::new(), Vec::new());
        for entry in callees {
            let Some((code, base, extent)) = self.inlinable(entry, caller, (link, call.site().top), room) else {
                continue;
            };
            let enter = self.ops.len();
            let frame = self.frames.len();
            let made_by = Call { frame: call.frame, index: call.index, link };
            self.frames.push(Frame { entry, code, base, depth: caller.depth + 1, call: Some(made_by) });
            self.ops.push(Op { action: Action::Enter(instruction, frame), ..call.clone() });
            self.added += (0..code.instructions.len()).filter(|&index| extent.has(index)).count();
            leaves.extend(self.add(frame, 0, &extent).1);
            if !is_direct {
                self.ops[enter].targets = vec![self.ops.len()];
            }
            enters.push(enter);
            call.follows_guard = true;
        }
        let real_call = self.ops.len();
        let is_abandoning = |op: &Op| matches!(op.action, Action::Abandon);
        if !(is_direct && call.follows_guard) || leaves.iter().any(|&at| is_abandoning(&self.ops[at])) {
            self.ops.push(call);
        }
        let end = self.ops.len();
        for at in leaves {
            self.ops[at].targets = vec![if is_abandoning(&self.ops[at]) { real_call } else { end }];
        }
        for at in enters {
            self.ops[at].on_none = Some((end, caller.base + link.result));
        }
    }

    /// A function that is not lowered has never been called.
    fn likely_callees(&self, code: &Code, index: usize) -> (Vec<&'a Entry>, Link) {
        let image = self.job.setting.image;
        let (functions, link): (Vec<FunctionId>, _) = match (*code.instructions[index], code.sites[index].callee) {
            (Inst::Call { link, .. }, Some(callee)) => (vec![callee], link),
            (Inst::CallVirtual { link, .. }, Some(declared)) => (image.overrides(declared).collect(), link),
            _ => return (Vec::new(), Link { result: 0, window: 0 }),
        };
        let is_eager = self.job.is_eager && functions.len() <= MAX_GUARDS;
        let entries = functions.into_iter().map(|function| image.entry(function));
        let likely = Vec::from_iter(entries.filter(|entry| is_eager || entry.code().is_some()));
        (if likely.len() <= MAX_GUARDS { likely } else { Vec::new() }, link)
    }

    /// Among this frame and its callers.
    fn open_frames_of(&self, entry: &Entry, innermost: Frame<'a>) -> usize {
        let frames = std::iter::successors(Some(innermost), |frame| Some(self.frames[frame.call?.frame]));
        frames.filter(|frame| std::ptr::eq(frame.entry, entry)).count()
    }

    /// The callee's code, where its frame would start, and how much of it to inline. The arguments end at `top`.
    fn inlinable(
        &self,
        entry: &'a Entry,
        caller: Frame<'a>,
        (link, top): (Link, Reg),
        room: usize,
    ) -> Option<(&'a Code, Reg, Extent)> {
        let function = &self.job.setting.schema.package[entry.function];
        let is_native = function.is(FunctionFlags::NATIVE);
        let code = (self.job.lower)(entry)?;
        // An `out` argument can lead to a register of the caller, whose copy would then be stale. After a step all are
        // made afresh, so a native does no harm.
        let may_alias = function.parameters.iter().any(Parameter::is_out)
            && !(is_native && code.instructions.iter().any(|it| matches!(**it, Inst::Native { .. })));
        let base = caller.base.checked_add(link.window)?;
        let fits = Reg::try_from(u32::from(base) + code.frame_words + u32::from(FEW_WORDS)).is_ok();
        let has_room = self.frames.len() < MAX_FRAMES && (is_native || caller.depth < MAX_INLINED_DEPTH);
        if may_alias || !fits || !has_room || function.may_suspend() {
            return None;
        }
        let length = code.instructions.len();
        let left = MAX_ADDED_INSTRUCTIONS.saturating_sub(self.added);
        let is_small = length <= MAX_CALLEE_INSTRUCTIONS.min(left) && (is_native || length <= room);
        let extent = if is_small && self.open_frames_of(entry, caller) < MAX_RECURSION {
            let calls = code.instructions.iter().filter(|it| it.has(Effects::CALLS)).count();
            Extent::Whole { room: room.saturating_sub(length) / calls.max(1) }
        } else {
            Extent::EarlyReturns(early_returns(code, top - link.window).filter(|_| left > 0)?)
        };
        Some((code, base, extent))
    }
}
