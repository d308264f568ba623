//! The script stack. It never moves, so an `out` argument can point straight at a local.

use super::game_limits::{GAME_CALLS, GAME_JUMPS};
use super::host_stack;
use crate::code::{Dispatch, FEW_WORDS, Reg, Root, Shared, Site};
use crate::error::{Cause, Result, ScriptError, StackFrame};
use crate::heap::{Address, Heap, ObjectFlags, ObjectPtr, ObjectRef, Words};
use crate::lower::MAX_FRAME_WORDS;
use crate::package::{FunctionFlags, FunctionId, PackageTables, Type};
use crate::vm::frames::{Frame, Position, STACK_WORDS};
use std::sync::Mutex;

/// Room above the last frame's start for that frame, and for a call that a native makes from it.
const SPARE_WORDS: u32 = 2 * (MAX_FRAME_WORDS + FEW_WORDS as u32);

/// Natives that call scripts nest on the host's own stack. The engine allows 250 calls of any kind.
const MAX_NESTED_RUNS: usize = 250;

/// The memory of dropped stacks, for the next VMs. An allocator would clear it, which takes longer than a small test.
static SPARE_STACKS: Mutex<Vec<Words>> = Mutex::new(Vec::new());
const MAX_SPARE_STACKS: usize = 8;

/// Only the part of its memory that is used takes real memory.
#[derive(Debug)]
pub(super) struct Stack {
    /// No frame starts above this.
    pub limit: Address,
    /// On a game's own classes, these two first count down to where the game would stop.
    pub calls_left: u32,
    pub jumps_left: u64,
    /// What `jumps_left` starts at in each call from the host.
    pub max_jumps: u64,
    pub has_passed_game_calls: bool,
    /// Where the innermost script code is. The interpreter stores it before anything that may look at it.
    pub position: Option<Position>,
    /// The positions of the script code that waits for a native.
    outer: Vec<Position>,
    /// How many runs of the interpreter are nested.
    runs: usize,
    /// Values outside any frame that the collector must see.
    pub pinned: Vec<(Address, Type)>,
    /// The singular functions that are running.
    pub singular: Vec<Frame>,
    /// The table of the state whose code is running. Its actor may have gone on to another since.
    pub running_state: Option<Shared<Dispatch>>,
    /// The end of the frames that a load is completing, or null.
    pub draft_end: Address,
    pub max_calls: u32,
    pub host_stack_start: usize,
    /// The bytes beyond that start that are known to be there.
    host_stack_room: usize,
    bottom: Address,
    /// It is only taken when the stack is dropped.
    memory: Option<Words>,
}

impl Drop for Stack {
    fn drop(&mut self) {
        if let Ok(mut spare) = SPARE_STACKS.lock()
            && spare.len() < MAX_SPARE_STACKS
        {
            spare.extend(self.memory.take());
        }
    }
}

/// How a stack was before a run.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub calls_left: u32,
    singular: usize,
    had_position: bool,
}

impl Stack {
    pub fn new(max_calls: u32, has_game_limits: bool) -> Result<Stack> {
        let spare = SPARE_STACKS.lock().ok().and_then(|mut spare| spare.pop());
        let memory = spare.or_else(|| Words::new((STACK_WORDS + SPARE_WORDS).into()));
        let memory = memory.ok_or_else(|| ScriptError::of(Cause::OutOfMemory, "out of memory for the script stack"))?;
        Ok(Stack {
            limit: memory.start().add(STACK_WORDS),
            calls_left: if has_game_limits { max_calls.min(GAME_CALLS) } else { max_calls },
            jumps_left: GAME_JUMPS,
            max_jumps: GAME_JUMPS,
            has_passed_game_calls: false,
            position: None,
            outer: Vec::new(),
            runs: 0,
            pinned: Vec::new(),
            singular: Vec::new(),
            running_state: None,
            draft_end: Address::NULL,
            max_calls,
            host_stack_start: 0,
            host_stack_room: 0,
            bottom: memory.start(),
            memory: Some(memory),
        })
    }

    #[inline]
    pub fn bottom(&self) -> Address {
        self.bottom
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.position.is_none() && self.runs == 0
    }

    /// No position leads to a draft's frames, so nothing may be collected while it does.
    pub fn holds_a_draft(&self) -> bool {
        !self.draft_end.is_null()
    }

    /// Innermost first.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let innermost_of_runs = self.position.iter().chain(self.outer.iter().rev());
        // SAFETY: the frames are live, and stay so while the stack is borrowed.
        innermost_of_runs.flat_map(|position| unsafe { position.with_callers() })
    }

    /// All words of the open frames, in use or not.
    pub fn words(&self) -> impl Iterator<Item = u32> {
        // SAFETY: the frames are live, and the stack's memory started as zeros.
        unsafe {
            let end = self.positions().map(|position| position.frame.end()).max().unwrap_or(self.bottom());
            (0..end.words_since(self.bottom())).map(|at| self.bottom().add(at).get())
        }
    }

    /// The position just past the instruction that is running.
    #[inline]
    pub fn here(&self) -> Position {
        self.position.expect("script code is running")
    }

    /// The site of the instruction that is running.
    #[inline]
    pub fn site(&self) -> &Site {
        let Position { next, frame } = self.here();
        // SAFETY: the frame is live, and its program outlives the stack.
        unsafe { frame.code() }.site_before(next)
    }

    /// A frame for a call from Rust, with `window` free words below it.
    #[inline]
    pub fn next_frame(&self, window: Reg) -> Result<Frame> {
        let free = match self.position {
            // SAFETY: the frame is live.
            Some(position) => unsafe { position.frame.end() }.max(self.draft_end),
            None => self.bottom(),
        };
        let start = free.add(window);
        if start > self.limit { Err(self.overflow()) } else { Ok(Frame(start)) }
    }

    /// Starts a run of the interpreter that is `calls` deep, which are left. Unless this fails, `leave` must follow.
    #[inline]
    pub fn enter(&mut self, calls: u32) -> Result<Checkpoint> {
        self.check_nesting()?;
        let had_position = self.position.is_some();
        let checkpoint = Checkpoint { calls_left: self.calls_left, singular: self.singular.len(), had_position };
        self.calls_left -= calls;
        self.runs += 1;
        if let Some(position) = self.position.take() {
            self.outer.push(position);
        }
        Ok(checkpoint)
    }

    /// Drops the frames of the innermost run, however it ended.
    ///
    /// # Safety
    ///
    /// The stack runs on this heap, and the checkpoint is that run's.
    #[inline]
    pub unsafe fn leave(&mut self, heap: &Heap, checkpoint: Checkpoint) {
        while self.singular.len() > checkpoint.singular {
            // SAFETY: the caller's promise.
            unsafe { self.leave_singular(heap) };
        }
        self.position = if checkpoint.had_position { self.outer.pop() } else { None };
        self.runs -= 1;
        self.calls_left = checkpoint.calls_left;
    }

    /// # Safety
    ///
    /// The stack runs on this heap.
    pub unsafe fn leave_singular(&mut self, heap: &Heap) {
        if let Some(frame) = self.singular.pop() {
            // SAFETY: a frame is in the list only while it is live.
            unsafe { ObjectRef::new(heap, frame.this()) }.set_flag(ObjectFlags::IN_SINGULAR, false);
        }
    }

    #[inline]
    fn check_nesting(&mut self) -> Result<()> {
        let marker = 0u8;
        let here = std::ptr::from_ref(&marker).addr();
        if self.runs == 0 {
            self.host_stack_start = here;
            self.host_stack_room = host_stack::ASSUMED_ROOM;
            self.jumps_left = self.max_jumps;
        } else if self.runs > MAX_NESTED_RUNS || here.abs_diff(self.host_stack_start) > self.host_stack_room {
            return self.check_deep_nesting(here);
        }
        Ok(())
    }

    #[cold]
    fn check_deep_nesting(&mut self, here: usize) -> Result<()> {
        self.host_stack_room = host_stack::room_below(self.host_stack_start);
        if self.runs <= MAX_NESTED_RUNS && here.abs_diff(self.host_stack_start) <= self.host_stack_room {
            return Ok(());
        }
        Err(ScriptError::of(Cause::TooDeep, format!("runaway recursion: {} nested calls from natives", self.runs)))
    }

    #[cold]
    pub fn overflow(&self) -> ScriptError {
        let message = match self.calls_left {
            0 => format!("runaway recursion: more than {} nested calls", self.max_calls),
            _ => format!("runaway recursion: the calls' locals need more than {} MiB", STACK_WORDS >> 18),
        };
        ScriptError::of(Cause::TooDeep, message)
    }

    /// # Safety
    ///
    /// The stack runs on this heap, in which a collection is under way.
    pub unsafe fn trace(&self, heap: &Heap) {
        // SAFETY: the frames are live, and the pinned values are valid.
        unsafe {
            for position in self.positions() {
                position.trace(heap);
            }
            for &(value, ty) in &self.pinned {
                heap.mark_values(value, heap.schema().layouts.parts(ty));
            }
        }
    }

    /// The object that the innermost script code runs on. Where only a native is running, it is that native's.
    ///
    /// # Safety
    ///
    /// The stack runs on this heap.
    pub unsafe fn running_object<'h>(&self, heap: &'h Heap) -> Option<ObjectRef<'h>> {
        let schema = heap.schema();
        // SAFETY: the frames are live, and a register that lies in one of a site's roots holds a valid value.
        unsafe {
            let is_script = |at: &Position| !schema.package[at.frame.entry().function].is(FunctionFlags::NATIVE);
            let Position { next, frame } = self.positions().find(is_script).or(self.position)?;
            let of_inlined_call = frame.entry().code().and_then(|code| {
                let site = code.site_before(next);
                let this = code.inlined[site.inlined? as usize].this;
                let holds_it = |root: &Root| {
                    this.checked_sub(root.register).is_some_and(|at| u32::from(at) < schema.layouts.words(root.ty))
                };
                code.roots_at(site).any(holds_it).then(|| frame.get::<Option<ObjectPtr>>(this))?
            });
            Some(ObjectRef::new(heap, of_inlined_call.unwrap_or(frame.this())))
        }
    }

    /// The innermost function that is no native, even if it was inlined.
    pub fn running_script(&self, package: &PackageTables) -> Option<FunctionId> {
        self.positions().find_map(|Position { next, frame }| {
            // SAFETY: the frame is live.
            let entry = unsafe { frame.entry() };
            let code = entry.code().filter(|_| !package[entry.function].is(FunctionFlags::NATIVE))?;
            Some(code.site_before(next).inlined.map_or(entry.function, |call| code.inlined[call as usize].function))
        })
    }

    /// The calls that are open, innermost first, with those that were inlined.
    pub fn describe(&self, package: &PackageTables) -> Vec<StackFrame> {
        let describe = |function, offset| StackFrame::at(package, function, offset);
        let mut trace = Vec::new();
        for Position { next, frame } in self.positions() {
            // SAFETY: the frame is live.
            let entry = unsafe { frame.entry() };
            let Some(code) = entry.code() else {
                trace.push(describe(entry.function, None));
                continue;
            };
            let Site { mut offset, mut inlined, .. } = *code.site_before(next);
            while let Some(call) = inlined.map(|index| code.inlined[index as usize]) {
                trace.push(describe(call.function, Some(offset)));
                (offset, inlined) = (call.offset, call.inlined);
            }
            trace.push(describe(entry.function, Some(offset)));
        }
        trace
    }
}
