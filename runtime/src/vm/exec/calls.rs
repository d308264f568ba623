//! Calls from Rust into scripts.

use super::Machine;
use super::core::Core;
use super::stack::Checkpoint;
use crate::code::{CallLayout, Callee, Entry, OMITTED, Reg};
use crate::error::{Result, ScriptError};
use crate::heap::{Address, Heap, ObjectPtr, ObjectRef, StoredObject, ValueMut, ValueRef, View};
use crate::lower::MAX_FRAME_WORDS;
use crate::package::FunctionId;
use crate::schema::Schema;
use crate::vm::frames::{Frame, Position};
use crate::vm::parts::Parts;

/// Up to this many words, a call's room is zeroed with a few stores. The stack has that much to spare above any frame.
const SMALL_CALL_WORDS: usize = 16;

/// How a run of the interpreter ended.
#[derive(Clone, Copy, Debug)]
pub(super) enum Outcome {
    Returned,
    /// With the position to resume at, and the number of calls that are open.
    Suspended(Position, u32),
}

/// Puts the stack back as it was, also when the host's code panics. That panic may be caught, and the VM used again.
struct Run<'a> {
    core: &'a mut Core,
    checkpoint: Checkpoint,
}

impl Drop for Run<'_> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the checkpoint is that of the innermost run, since those within it have ended in the same way.
        unsafe { self.core.stack.leave(&self.core.heap, self.checkpoint) }
    }
}

impl<'a> Machine<'a> {
    /// Runs from a position that is `calls` deep. Whatever happens, the stack is as it was afterwards.
    ///
    /// # Safety
    ///
    /// The frames are live, are this machine's, and lie above all others. The position is one that they can go on at.
    #[inline(always)]
    pub(super) unsafe fn run(&mut self, start: Position, calls: u32) -> Result<Outcome> {
        // SAFETY: the caller's promise.
        unsafe { self.run_with(calls, |machine| machine.interpret(start)) }
    }

    /// As `run`, for a call from Rust.
    ///
    /// # Safety
    ///
    /// The frame is open above all others, for a function of this machine that has this layout.
    #[inline(always)]
    #[cfg_attr(not(feature = "jit"), expect(unused_variables))]
    unsafe fn run_call(&mut self, frame: Frame, entry: &Entry, layout: &CallLayout) -> Result<Outcome> {
        // SAFETY: the caller's promise.
        unsafe {
            self.run_with(
                1,
                #[inline(always)]
                |machine| {
                    #[cfg(feature = "jit")]
                    if let Some(compiled) = super::tiering::machine_code_of(entry) {
                        return machine.call_machine_code(compiled, frame, layout);
                    }
                    machine.interpret(Position { next: entry.first(), frame })
                },
            )
        }
    }

    /// `engine` gives the position at which the code has suspended, if it has.
    ///
    /// # Safety
    ///
    /// As for `run`, of the frames that `engine` runs.
    #[inline(always)]
    unsafe fn run_with(
        &mut self,
        calls: u32,
        engine: impl FnOnce(Machine) -> Result<Option<Position>>,
    ) -> Result<Outcome> {
        if self.core.stack.calls_left < calls {
            self.core.allow_deeper_calls(calls)?;
        }
        let checkpoint = self.core.stack.enter(calls)?;
        let run = Run { core: self.core, checkpoint };
        match engine(Machine { program: self.program, core: run.core }) {
            Ok(None) => Ok(Outcome::Returned),
            Ok(Some(position)) if run.core.stack.has_passed_game_calls => {
                // SAFETY: the frames are still live. They are counted, since the limit may have risen in this run.
                Ok(Outcome::Suspended(position, unsafe { position.with_callers() }.count() as u32))
            }
            Ok(Some(position)) => Ok(Outcome::Suspended(position, checkpoint.calls_left - run.core.stack.calls_left)),
            Err(error) => Err(Machine { program: self.program, core: run.core }.failed(error)),
        }
    }

    /// Gives an error its stack, unless it has come from a deeper run. A debugger can still see the frames.
    #[cold]
    #[inline(never)]
    fn failed(self, error: ScriptError) -> ScriptError {
        let is_new = error.stack().is_empty();
        let error = self.core.with_stack(error);
        if is_new {
            crate::vm::debug::report_error(self, &error);
        }
        error
    }

    /// Starts a call of one of the object's functions. It fails for one that is latent.
    #[inline(always)]
    pub fn prepare_call(&mut self, this: StoredObject, callee: Callee) -> Result<PreparedCall<'_>> {
        let this = this.get(&self.core.heap);
        let entry = self.program.image.entry(callee);
        let layout = self.program.image.call_layout(entry);
        assert!(self.has_function(this, entry.function, layout), "the object has no such function");
        // SAFETY: that is checked.
        unsafe { self.open_call(this.pointer(), entry, layout) }
    }

    /// As `prepare_call`, for the override of a function in the object's class and state. `None` if it has none.
    #[inline(always)]
    pub fn prepare_virtual_call(&mut self, this: StoredObject, id: FunctionId) -> Option<Result<PreparedCall<'_>>> {
        let this = this.get(&self.core.heap);
        let declared = self.program.image.entry(id);
        let layout = self.program.image.call_layout(declared);
        if !self.has_function(this, id, layout) {
            return None;
        }
        // SAFETY: the object's class has the function, and so has an override of it, with the same signature.
        Some(unsafe { self.open_call(this.pointer(), this.dispatch().override_of(declared).get(), layout) })
    }

    /// The layout is the function's.
    #[inline(always)]
    pub(super) fn has_function(&self, object: ObjectRef, function: FunctionId, layout: &CallLayout) -> bool {
        layout.family.contains(&object.dispatch().order) || implements(object, function)
    }

    /// # Safety
    ///
    /// The entry is of this machine's image, and the object is alive and is one that its code can run on. The layout
    /// is that of a function with its signature.
    #[inline(always)]
    pub(super) unsafe fn open_call(
        &mut self,
        this: ObjectPtr,
        entry: &'a Entry,
        layout: &'a CallLayout,
    ) -> Result<PreparedCall<'_>> {
        if layout.may_suspend {
            return Err(not_callable(self.schema(), entry.function));
        }
        if layout.words > MAX_FRAME_WORDS {
            return Err(self.core.stack.overflow());
        }
        let frame = self.core.stack.next_frame(layout.window as Reg)?;
        let start = frame.0.sub(layout.window);
        // SAFETY: the stack has room for a whole frame above its limit, and no other frame reaches this far.
        unsafe {
            if layout.words as usize <= SMALL_CALL_WORDS {
                start.set([0u32; SMALL_CALL_WORDS]);
            } else {
                start.zero(layout.words);
            }
            frame.open_outermost(layout.window as Reg, entry, this);
        }
        Ok(PreparedCall { machine: self.reborrow(), entry, layout, start, omitted: layout.all_arguments })
    }
}

#[cold]
fn implements(object: ObjectRef, function: FunctionId) -> bool {
    let schema = object.heap().schema();
    schema.is_a(object.class(), schema.package[function].class)
}

#[cold]
fn not_callable(schema: &Schema, function: FunctionId) -> ScriptError {
    ScriptError::new(format!("{} is latent, so only state code can call it", schema.package.function_path(function)))
}

/// A call whose arguments can be given. Those that are not count as left out, and are zero.
pub(in crate::vm) struct PreparedCall<'a> {
    machine: Machine<'a>,
    entry: &'a Entry,
    layout: &'a CallLayout,
    /// Where the result goes. The values of the `out` arguments follow, and then the frame.
    start: Address,
    omitted: u32,
}

impl<'a> PreparedCall<'a> {
    /// Counts the argument as given, and says where its value is.
    #[inline(always)]
    pub(super) fn give(&mut self, index: usize) -> Address {
        let offset = self.layout.parameters[index].value_offset;
        self.omitted &= !(1 << index);
        self.start.add(offset)
    }

    /// The value for a parameter, which starts as zero.
    #[inline(always)]
    pub fn argument(&mut self, index: usize) -> (ValueMut<'_>, &mut Parts) {
        let address = self.give(index);
        let Core { heap, parts, .. } = &mut *self.machine.core;
        // SAFETY: the words were zeroed, and nothing can run or collect before the call does.
        (unsafe { View::new(heap, address, self.layout.parameters[index].ty) }, parts)
    }

    /// Gives the result, if the function has one.
    #[inline(always)]
    pub fn run(self) -> Result<(Option<ValueRef<'a>>, &'a mut Parts)> {
        let (finished, parts) = self.finish()?;
        Ok((finished.result(), parts))
    }

    /// As `run`, for a caller that also reads `out` arguments.
    #[inline(always)]
    pub fn finish(mut self) -> Result<(FinishedCall<'a>, &'a mut Parts)> {
        let frame = Frame(self.start.add(self.layout.window));
        // SAFETY: the frame is open, and each argument is zero or was stored through a view.
        unsafe {
            frame.set(OMITTED, self.omitted);
            if self.layout.takes_detour {
                self.machine.reborrow().run_by_detour(frame, self.entry, self.layout)?;
            } else {
                self.machine.run_call(frame, self.entry, self.layout)?;
            }
        }
        let Core { heap, parts, .. } = self.machine.core;
        Ok((FinishedCall { heap, layout: self.layout, start: self.start }, parts))
    }
}

/// What a call has left on the stack. It borrows the heap, so nothing has run or been collected since.
#[derive(Clone, Copy)]
pub(in crate::vm) struct FinishedCall<'a> {
    heap: &'a Heap,
    layout: &'a CallLayout,
    start: Address,
}

impl<'a> FinishedCall<'a> {
    #[inline(always)]
    pub fn result(self) -> Option<ValueRef<'a>> {
        // SAFETY: the function cannot suspend, so once it has returned its result is there.
        self.layout.result.map(|ty| unsafe { View::new(self.heap, self.start, ty) })
    }

    /// `None` unless the function can have changed this argument.
    pub fn out_argument(self, index: usize) -> Option<ValueRef<'a>> {
        let parameter = self.layout.parameters.get(index).filter(|it| it.is_reference && it.is_writable)?;
        // SAFETY: its value lies outside the frame, and was pinned until the call ended.
        Some(unsafe { View::new(self.heap, self.start.add(parameter.value_offset), parameter.ty) })
    }
}

/// The values of `out` arguments are in no frame, so they are pinned for as long as their call lasts.
struct Pins<'a> {
    machine: Machine<'a>,
    pinned_before: usize,
}

impl Drop for Pins<'_> {
    fn drop(&mut self) {
        self.machine.core.stack.pinned.truncate(self.pinned_before);
    }
}

impl Machine<'_> {
    /// # Safety
    ///
    /// As for `run_call`.
    #[inline(never)]
    unsafe fn run_by_detour(self, frame: Frame, entry: &Entry, layout: &CallLayout) -> Result<Outcome> {
        // SAFETY: the caller's promise.
        unsafe {
            match self.program.image.flavor.debugged {
                true => self.run_observed(frame, entry, layout),
                false => self.run_with_references(frame, entry, layout),
            }
        }
    }

    /// # Safety
    ///
    /// As for `run_call`.
    #[inline]
    pub(super) unsafe fn run_with_references(
        self,
        frame: Frame,
        entry: &Entry,
        layout: &CallLayout,
    ) -> Result<Outcome> {
        let window = frame.0.sub(layout.window);
        let mut pins = Pins { pinned_before: self.core.stack.pinned.len(), machine: self };
        for parameter in layout.parameters.iter().filter(|parameter| parameter.is_reference) {
            let value = window.add(parameter.value_offset);
            // SAFETY: the parameter is a reference, which with no path is an address.
            unsafe { frame.0.add(parameter.register).set([value, Address::NULL]) };
            pins.machine.core.stack.pinned.push((value, parameter.ty));
        }
        // SAFETY: the caller's promise.
        unsafe { pins.machine.run_call(frame, entry, layout) }
    }
}
