//! The frames of state code that waits.
//!
//! State code always runs at the bottom of the stack, so the addresses in its frames are good again once they are
//! copied back.

use super::{Frame, Position, WaitingCall};
use crate::code::{Inst, Shared};
use crate::heap::{Address, Heap, Stamp, prefetch};

/// A copy of any other length ends in two overlapping stores, and a load that spans them has to wait for both.
const COPIED_TOGETHER: u32 = 8;

/// A copy of the bottom of the stack. Its owner calls [`trace`](Self::trace) in each collection, or else it goes stale
/// as a `StoredObject` does. The default is stale, and is only a buffer to store frames in.
#[derive(Debug, Default)]
pub(in crate::vm) struct Suspension {
    words: Vec<u32>,
    /// The position in the innermost frame.
    next: Shared<Inst>,
    frame_offset: u32,
    calls: u32,
    stamp: Stamp,
}

impl Suspension {
    /// The memory that it takes outside the heap.
    pub fn bytes(&self) -> usize {
        4 * self.words.capacity()
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// As much as state code with one latent call has.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(self.words.as_ptr().addr(), 192);
    }

    #[inline]
    fn expect_fresh(&self, heap: &Heap) {
        assert!(self.stamp == heap.stamp(), "suspended frames are stale, or of another VM");
    }

    fn innermost_from(&self, bottom: Address) -> Position {
        Position { next: self.next, frame: Frame(bottom.add(self.frame_offset)) }
    }

    /// Keeps what the frames hold alive through the collection that has started.
    pub fn trace(&mut self, heap: &Heap) {
        if !heap.awaits_tracing(self.stamp) {
            return self.expect_fresh(heap);
        }
        // SAFETY: the stamp says that the frames run on this heap, and that nothing of theirs has been freed.
        unsafe {
            for position in self.innermost_from(Address::for_reading(&self.words)).with_callers() {
                position.trace(heap);
            }
        }
        self.stamp = heap.stamp();
    }

    /// Innermost first.
    pub fn calls<'h>(&'h self, heap: &'h Heap) -> impl Iterator<Item = WaitingCall<'h>> {
        self.expect_fresh(heap);
        let innermost = self.innermost_from(Address::for_reading(&self.words));
        // SAFETY: by the stamp the frames are live, and they stay so while both they and the heap are borrowed.
        unsafe { innermost.with_callers().enumerate().map(|(depth, at)| WaitingCall::new(heap, at, depth == 0)) }
    }

    /// Copies the frames back, and gives where to go on and how many calls are open.
    ///
    /// # Safety
    ///
    /// `bottom` is that of the stack which runs on this heap, and the stack is empty.
    #[inline]
    pub unsafe fn restore(&self, heap: &Heap, bottom: Address) -> (Position, u32) {
        self.expect_fresh(heap);
        // SAFETY: the frames came from this stack, so they fit.
        unsafe { bottom.copy_from(Address::for_reading(&self.words), self.words.len() as u32) };
        (self.innermost_from(bottom), self.calls)
    }
}

/// The frames of state code that has just suspended, which are still on the stack.
#[derive(Clone, Copy)]
pub(in crate::vm) struct OpenCalls<'h> {
    heap: &'h Heap,
    bottom: Address,
    innermost: Position,
    calls: u32,
}

impl<'h> OpenCalls<'h> {
    /// # Safety
    ///
    /// For all of `'h`, the stack that starts at `bottom` holds these live frames, which run on this heap and can be
    /// resumed at `innermost`.
    #[inline]
    pub unsafe fn new(heap: &'h Heap, bottom: Address, innermost: Position, calls: u32) -> OpenCalls<'h> {
        OpenCalls { heap, bottom, innermost, calls }
    }

    /// Replaces what the suspension held, and uses its buffer again. Gives the bytes by which that was too small.
    #[inline]
    pub fn store_in(self, suspension: &mut Suspension) -> u64 {
        let Position { next, frame } = self.innermost;
        // SAFETY: the frames are live.
        let words = unsafe { frame.end() }.words_since(self.bottom).next_multiple_of(COPIED_TOGETHER);
        let missing_words = (words as usize).saturating_sub(suspension.words.capacity());
        suspension.words.resize(words as usize, 0);
        // SAFETY: the buffer has their size, and the stack has a few words to spare above any frame.
        unsafe { Address::of(&mut suspension.words).copy_from(self.bottom, words) };
        suspension.next = next;
        suspension.frame_offset = frame.0.words_since(self.bottom);
        suspension.calls = self.calls;
        suspension.stamp = self.heap.stamp();
        4 * missing_words as u64
    }
}
