//! Frames that a load builds from nothing. A save is untrusted, so all that they rely on is checked here.

use super::{Frame, FrameValue, Position, STACK_WORDS, WaitingCode};
use crate::code::{Inst, Link, OMITTED, Shared, Wait};
use crate::heap::{Address, Heap, ObjectRef, Stamp, ValueMut};
use crate::package::{FunctionId, NameId};

/// Where a call goes on.
#[derive(Clone, Copy, Debug)]
pub(in crate::vm) enum ResumeAt {
    /// By its index in the function's list.
    Wait(usize),
    Label(NameId),
    Start,
}

#[derive(Clone, Copy)]
pub(in crate::vm) struct DraftCall<'p, 'h> {
    pub code: WaitingCode<'p>,
    pub this: ObjectRef<'h>,
    /// A bit for each argument that was left out.
    pub omitted: u32,
    pub resume_at: ResumeAt,
}

impl<'p> DraftCall<'p, '_> {
    pub fn wait(self) -> Option<&'p Wait> {
        wait_at(self.code, self.resume_at)
    }

    fn next(self) -> Shared<Inst> {
        let code = self.code.code;
        code.instruction(match self.resume_at {
            ResumeAt::Wait(index) => self.code.waits().list[index].next,
            ResumeAt::Label(name) => code.label(name).inside,
            ResumeAt::Start => self.code.waits().start,
        })
    }
}

fn wait_at(code: WaitingCode<'_>, resume_at: ResumeAt) -> Option<&Wait> {
    match resume_at {
        ResumeAt::Wait(index) => Some(&code.waits().list[index]),
        ResumeAt::Label(_) | ResumeAt::Start => None,
    }
}

/// Frames whose variables can be filled in, and that still lack their constants, addresses and `out` arguments.
/// Nothing traces them, so they go stale with the next collection.
pub(in crate::vm) struct Draft<'p> {
    words: Vec<u32>,
    /// Outermost first, each with its offset.
    calls: Vec<(u32, WaitingCode<'p>, ResumeAt)>,
    next: Shared<Inst>,
    stamp: Stamp,
}

impl<'p> Draft<'p> {
    /// The calls come outermost first, and each [can answer](WaitingCode::can_answer) the one that its caller waits in.
    /// Their variables start as in a new call. `None` if they do not fit on a stack.
    pub fn new<'h>(heap: &Heap, calls: impl Iterator<Item = DraftCall<'p, 'h>>) -> Option<Draft<'p>> {
        let mut draft = Draft { words: Vec::new(), calls: Vec::new(), next: Shared::default(), stamp: heap.stamp() };
        let mut offset = 0;
        let mut latent_call: Option<(FunctionId, Link)> = None;
        for (depth, call) in calls.enumerate() {
            let WaitingCode { entry, code, .. } = call.code;
            assert!(heap.runs(entry), "the code is of another VM");
            assert!(depth == 0 || latent_call.is_some(), "the caller is not in a call");
            let declared = latent_call.map(|(declared, _)| declared);
            assert!(call.code.can_answer(declared, call.this), "the caller cannot have made this call");
            let link = latent_call.map(|(_, link)| link);
            offset += link.map_or(0, |link| u32::from(link.window));
            if offset > STACK_WORDS {
                return None;
            }
            // A frame starts where its caller's live registers end.
            draft.words.resize(offset as usize, 0);
            draft.words.resize((offset + code.frame_words) as usize, 0);
            let frame = Frame(Address::of(&mut draft.words).add(offset));
            let this = call.this.pointer_in(heap);
            // SAFETY: the buffer ends with this frame.
            unsafe {
                match link {
                    Some(link) => frame.open(draft.next, Shared::new(entry), link, this),
                    None => frame.open_outermost(0, entry, this),
                }
                frame.set(OMITTED, call.omitted);
            }
            draft.calls.push((offset, call.code, call.resume_at));
            for local in heap.schema().package[entry.function].parameters.len()..call.code.waits().variables.len() {
                draft.value(heap, depth, FrameValue::Variable(local as u32)).apply_struct_defaults();
            }
            draft.next = call.next();
            latent_call = call.wait().and_then(|wait| wait.call);
        }
        assert!(!draft.calls.is_empty() && latent_call.is_none(), "the innermost call is missing");
        Some(draft)
    }

    /// The memory that the frames take.
    pub fn bytes(&self) -> u64 {
        4 * self.words.len() as u64
    }

    fn expect_fresh(&self, heap: &Heap) {
        assert!(self.stamp == heap.stamp(), "a draft is stale, or of another VM");
    }

    /// A value of the call at this depth.
    pub fn value<'a>(&'a mut self, heap: &'a Heap, depth: usize, which: FrameValue) -> ValueMut<'a> {
        self.expect_fresh(heap);
        let (offset, code, resume_at) = self.calls[depth];
        let frame = Frame(Address::of(&mut self.words).add(offset));
        // SAFETY: the frame has its header, and each of its values is zero or was stored through a view.
        unsafe { code.value(heap, frame, wait_at(code, resume_at), which) }
    }

    /// Copies the frames to the stack, and gives the position in the innermost and how many there are.
    ///
    /// # Safety
    ///
    /// `bottom` is that of the stack which runs on this heap, and the stack is empty.
    pub unsafe fn put_on_stack(&self, heap: &Heap, bottom: Address) -> (Position, u32) {
        self.expect_fresh(heap);
        // SAFETY: the last frame starts within the limit, above which a stack has room for one more.
        unsafe { bottom.copy_from(Address::for_reading(&self.words), self.words.len() as u32) };
        let &(offset, ..) = self.calls.last().expect("a draft has a call");
        (Position { next: self.next, frame: Frame(bottom.add(offset)) }, self.calls.len() as u32)
    }

    /// The pieces of code that complete the frames once they are on the stack, in the order to run them in.
    pub fn stubs(&self, bottom: Address) -> impl Iterator<Item = Position> {
        self.calls.iter().flat_map(move |&(offset, code, resume_at)| {
            let starts = [code.waits().rebuild, wait_at(code, resume_at).and_then(|wait| wait.rebuild)];
            let frame = Frame(bottom.add(offset));
            starts.into_iter().flatten().map(move |start| Position { next: code.code.instruction(start), frame })
        })
    }
}
