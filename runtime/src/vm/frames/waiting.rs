//! Views of code that can wait, and of a call that is waiting, for saves.

use super::{Frame, Position};
use crate::code::{Code, Entry, OMITTED, Wait, Waits};
use crate::heap::{Heap, ObjectRef, ValueRef, View};
use crate::package::{FunctionId, NameId};

/// The lowered code of state code or of a latent function.
#[derive(Clone, Copy)]
pub(in crate::vm) struct WaitingCode<'p> {
    pub(super) entry: &'p Entry,
    pub(super) code: &'p Code,
    waits: &'p Waits,
}

/// Names a value that a waiting call holds.
#[derive(Clone, Copy, Debug)]
pub(in crate::vm) enum FrameValue {
    /// A local or a parameter that is not `out`, by its index in the function.
    Variable(u32),
    /// By its index in the list of the wait.
    Pending(u32),
}

impl<'p> WaitingCode<'p> {
    /// The function is lowered, and can wait.
    pub fn of(entry: &'p Entry) -> WaitingCode<'p> {
        let code = entry.code().expect("the function is lowered");
        WaitingCode { entry, code, waits: code.waits.as_deref().expect("the function can wait") }
    }

    pub fn function(self) -> FunctionId {
        self.entry.function
    }

    pub fn waits(self) -> &'p Waits {
        self.waits
    }

    pub fn has_label(self, label: NameId) -> bool {
        self.code.labels.get(label).is_some()
    }

    /// Whether a call of `declared` on the object can have reached this code. With none, whether it can be outermost.
    pub fn can_answer(self, declared: Option<FunctionId>, this: ObjectRef) -> bool {
        let schema = this.heap().schema();
        let function = &schema.package[self.function()];
        let has_signature = match declared {
            Some(declared) => schema.selectors.of(declared) == schema.selectors.of(self.function()),
            None => function.parameters.is_empty() && function.result.is_none(),
        };
        has_signature && schema.is_a(this.class(), function.class)
    }

    /// # Safety
    ///
    /// For all of `'h`, `frame` is a live frame of this code that runs on this heap, and is at `wait` if there is one.
    pub(super) unsafe fn value<'h, Access: Copy + Default>(
        self,
        heap: &'h Heap,
        frame: Frame,
        wait: Option<&Wait>,
        which: FrameValue,
    ) -> View<'h, Access> {
        let (register, ty) = match which {
            FrameValue::Variable(index) => {
                let function = &heap.schema().package[self.function()];
                let index = index as usize;
                assert!(function.parameters.get(index).is_none_or(|it| !it.is_out()), "the variable is a reference");
                (self.waits.variables[index], function.variable(index).expect("it has a register").1)
            }
            FrameValue::Pending(index) => {
                let pending = wait.expect("the call is at a wait").pending[index as usize];
                (pending.register, pending.ty)
            }
        };
        // SAFETY: variables are roots throughout their function, and so are a wait's pending values at that wait.
        unsafe { View::new(heap, frame.at(register), ty) }
    }
}

/// One of the frames of a suspension.
#[derive(Clone, Copy)]
pub(in crate::vm) struct WaitingCall<'h> {
    heap: &'h Heap,
    frame: Frame,
    code: WaitingCode<'h>,
    /// The index of the instruction that it goes on at.
    next: u32,
    wait: Option<&'h Wait>,
}

impl<'h> WaitingCall<'h> {
    /// # Safety
    ///
    /// For all of `'h`, the frame is live and runs on this heap.
    pub(super) unsafe fn new(heap: &'h Heap, Position { next, frame }: Position, is_innermost: bool) -> Self {
        // SAFETY: the caller's promise, and the heap keeps the code alive.
        let code = WaitingCode::of(unsafe { frame.entry() });
        let next = code.code.index_of(next);
        // A restarted frame's label may come right after a call that it has not made.
        let wait = code.waits.resuming_at(next).filter(|wait| wait.call.is_none() == is_innermost);
        WaitingCall { heap, frame, code, next, wait }
    }

    pub fn code(self) -> WaitingCode<'h> {
        self.code
    }

    /// Equal for calls that go on at the same place in the same way.
    pub fn key(self) -> (FunctionId, u32, bool) {
        (self.code.function(), self.next, self.wait.is_some())
    }

    /// `None` for a call that a load has restarted, and that has not run since.
    pub fn wait(self) -> Option<&'h Wait> {
        self.wait
    }

    /// The label that it goes on at, if any.
    pub fn label(self) -> Option<NameId> {
        self.code.code.labels.iter().filter(|(_, label)| label.inside == self.next).map(|(name, _)| name).min()
    }

    pub fn this(self) -> ObjectRef<'h> {
        // SAFETY: the frame is live.
        unsafe { ObjectRef::new(self.heap, self.frame.this()) }
    }

    /// A bit for each argument that was left out. Those of parameters that are not optional mean nothing.
    pub fn omitted(self) -> u32 {
        // SAFETY: it is part of the header.
        unsafe { self.frame.get(OMITTED) }
    }

    pub fn value(self, which: FrameValue) -> ValueRef<'h> {
        // SAFETY: the frame is live, and at that wait.
        unsafe { self.code.value(self.heap, self.frame, self.wait, which) }
    }
}
