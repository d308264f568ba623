//! The frames of state code that waits.
//!
//! State code always runs at the bottom of the stack, so the addresses in its frames are good again once they are
//! copied back.

use super::{Frame, Position, WaitingCall};
use crate::code::{Inst, Shared};
use crate::heap::{Address, Heap, Stamp, prefetch};

/// Copying a few chunks of a known size is quicker than a call of `memcpy`, and the words can be read again sooner.
type Chunk = [u32; CHUNK_WORDS as usize];
const CHUNK_WORDS: u32 = 8;

/// # Safety
///
/// As for `Address::copy_from`, with the words rounded up to whole chunks. The ranges do not overlap.
#[inline(always)]
unsafe fn copy_chunks(to: Address, from: Address, words: u32) {
    for at in (0..words).step_by(CHUNK_WORDS as usize) {
        // SAFETY: the caller's promise.
        unsafe { to.add(at).set(from.add(at).get::<Chunk>()) }
    }
}

/// A copy of the bottom of the stack. Its owner calls [`trace`](Self::trace) in each collection, or else it goes stale
/// as a `StoredObject` does. The default is stale, and is only a buffer to store frames in.
#[derive(Debug, Default)]
pub(in crate::vm) struct Suspension {
    /// A whole number of chunks, of which the frames take the first `length` words.
    words: Vec<u32>,
    length: u32,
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
        &self.words[..self.length as usize]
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
        unsafe { copy_chunks(bottom, Address::for_reading(&self.words), self.length) };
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
        let words = unsafe { frame.end() }.words_since(self.bottom);
        let missing_words = (words.next_multiple_of(CHUNK_WORDS) as usize).saturating_sub(suspension.words.len());
        if missing_words > 0 {
            suspension.words.reserve_exact(missing_words);
            suspension.words.resize(suspension.words.len() + missing_words, 0);
        }
        // SAFETY: the buffer has their size in whole chunks, and the stack has words to spare above any frame.
        unsafe { copy_chunks(Address::of(&mut suspension.words), self.bottom, words) };
        suspension.length = words;
        suspension.next = next;
        suspension.frame_offset = frame.0.words_since(self.bottom);
        suspension.calls = self.calls;
        suspension.stamp = self.heap.stamp();
        4 * missing_words as u64
    }
}
