//! Starts and resumes state code, which runs at the bottom of an empty stack.

use super::Machine;
use super::calls::Outcome;
use super::core::Core;
use crate::code::{Callee, ENTRY, Inst, Shared};
use crate::error::{Cause, Result, ScriptError};
use crate::heap::{Address, Heap, StoredObject};
use crate::package::NameId;
use crate::vm::frames::{Draft, Frame, OpenCalls, Position, Suspension};
use crate::vm::parts::Parts;

/// Where an actor's code starts.
#[derive(Clone, Copy, Debug)]
pub(in crate::vm) enum Start {
    /// In its current state. If that has no such label, nothing runs.
    Label(NameId),
    /// One of its functions that has no parameters and no result.
    Function(Callee),
}

/// State code that has stopped running.
pub(in crate::vm) struct Stopped<'a> {
    /// Its frames if it has suspended, or `None` if it has ended.
    pub outcome: Result<Option<OpenCalls<'a>>>,
    pub heap: &'a Heap,
    pub parts: &'a mut Parts,
}

impl Machine<'_> {
    #[inline]
    fn bottom_of_empty_stack(&self) -> Address {
        assert!(self.core.stack.is_empty(), "state code cannot run within other code");
        self.core.stack.bottom()
    }

    /// With no `start`, it goes on with the frames that `find` picks.
    #[inline(always)]
    pub fn run_state_code(
        &mut self,
        start: Option<(StoredObject, Start)>,
        find: impl FnOnce(&Parts) -> &Suspension,
    ) -> Stopped<'_> {
        let bottom = self.bottom_of_empty_stack();
        let opened = match start {
            Some((actor, start)) => self.open_state_code(actor, start).map(|it| it.map(|position| (position, 1))),
            // SAFETY: the stack is empty, and `restore` checks that the frames are this machine's and live.
            None => Ok(Some(unsafe { find(&self.core.parts).restore(&self.core.heap, bottom) })),
        };
        let outcome = match opened {
            // SAFETY: the frames are at the bottom of the stack. A new one is open, and its position sets up the rest.
            Ok(Some((position, calls))) => unsafe {
                self.core.stack.running_state = Some(Frame(bottom).this().dispatch());
                self.run(position, calls)
            },
            Ok(None) => Ok(Outcome::Returned),
            Err(error) => Err(error),
        };
        let Core { heap, parts, .. } = &mut *self.core;
        let outcome = outcome.map(|outcome| match outcome {
            Outcome::Returned => None,
            // SAFETY: the frames are as they were left, and stay so while the machine is borrowed.
            Outcome::Suspended(position, calls) => Some(unsafe { OpenCalls::new(heap, bottom, position, calls) }),
        });
        Stopped { outcome, heap, parts }
    }

    /// Opens the frame at the bottom of the stack, which is empty.
    #[inline(never)]
    fn open_state_code(&mut self, actor: StoredObject, start: Start) -> Result<Option<Position>> {
        let frame = Frame(self.bottom_of_empty_stack());
        let actor = actor.get(&self.core.heap);
        let image = &self.program.image;
        let (entry, next) = match start {
            Start::Label(label) => {
                let Some(function) = actor.dispatch().code_with(label) else { return Ok(None) };
                let entry = image.entry(function);
                let code = self.program.code_of(entry)?;
                (entry, code.instruction(code.label(label).from_outside))
            }
            Start::Function(callee) => {
                let entry = image.entry(callee);
                let layout = image.call_layout(entry);
                assert!(
                    self.has_function(actor, entry.function, layout)
                        && layout.parameters.is_empty()
                        && layout.result.is_none()
                );
                (entry, entry.first())
            }
        };
        // SAFETY: the stack is empty.
        unsafe { frame.open_outermost(0, entry, actor.pointer()) };
        Ok(Some(Position { next, frame }))
    }

    /// Gives a draft's frames their constants, addresses and `out` arguments, so that they can be resumed.
    pub fn complete(&mut self, draft: &Draft) -> Result<Suspension> {
        let bottom = self.bottom_of_empty_stack();
        let mut suspension = Suspension::default();
        // SAFETY: the stack is empty, and `put_on_stack` checks that the draft is this machine's. Calls that the stubs
        // make go above it, nothing is collected meanwhile, and once all have run the frames are live.
        unsafe {
            let (innermost, calls) = draft.put_on_stack(&self.core.heap, bottom);
            self.core.stack.draft_end = innermost.frame.end();
            // A caller's stub writes `out` arguments into its callee's frame, so these run with all the frames there.
            let outcome = draft.stubs(bottom).try_for_each(|stub| self.run(stub, 0).map(drop));
            self.core.stack.draft_end = Address::NULL;
            outcome?;
            OpenCalls::new(&self.core.heap, bottom, innermost, calls).store_in(&mut suspension);
        }
        Ok(suspension)
    }

    /// The error for frames that do not fit on the stack.
    pub fn stack_overflow(&self) -> ScriptError {
        self.core.stack.overflow()
    }

    /// The instruction to go on at. A label in another class's part of the state takes over the frame.
    ///
    /// # Safety
    ///
    /// A `goto` is running in the frame.
    #[inline(never)]
    pub(super) unsafe fn goto_label(mut self, frame: Frame, label: NameId) -> Result<Option<Shared<Inst>>> {
        // SAFETY: only state code has a `goto`, so the table is one of its object's class. The program keeps it alive.
        let found = self.core.stack.running_state.and_then(|state| unsafe { state.get() }.code_with(label));
        let Some(function) = found else {
            self.warn_of_missing_label(label)?;
            return Ok(None);
        };
        let entry = self.program.image.entry(function);
        let code = self.program.code_of(entry)?;
        let target = code.label(label);
        // SAFETY: the frame is live, and the code at `from_outside` sets it up for the other function.
        unsafe {
            let index = if std::ptr::eq(entry, frame.entry()) { target.inside } else { target.from_outside };
            frame.set(ENTRY, Shared::new(entry));
            Ok(Some(code.instruction(index)))
        }
    }

    #[cold]
    pub fn warn_of_missing_label(&mut self, label: NameId) -> Result<()> {
        self.warn(Cause::Other, format!("The state has no label '{}'", self.parts().names.text(label)))
    }
}
