//! One frame, and the chain of its callers.

use crate::code::{Code, ENTRY, Entry, Inst, LINK, Link, RETURN_ADDRESS, Reg, Shared, Step, THIS};
use crate::heap::{Address, Heap, ObjectPtr, Plain};
use crate::schema::FRAME_HEADER_WORDS;

/// No frame starts further up the stack than this. It is 16 MiB, or 10,000 calls of 400 words each.
pub(in crate::vm) const STACK_WORDS: u32 = 4 << 20;

static EXIT: [Step; 1] = [Step::new(Inst::Exit)];

/// Where a frame starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::vm) struct Frame(pub Address);

impl Frame {
    #[inline(always)]
    pub fn at(self, register: Reg) -> Address {
        self.0.add(register)
    }

    /// # Safety
    ///
    /// As for `Address::get`.
    #[inline(always)]
    pub unsafe fn get<T: Plain>(self, register: Reg) -> T {
        // SAFETY: the caller's promise.
        unsafe { self.at(register).get() }
    }

    /// # Safety
    ///
    /// As for `Address::set`.
    #[inline(always)]
    pub unsafe fn set<T: Plain>(self, register: Reg, value: T) {
        // SAFETY: the caller's promise.
        unsafe { self.at(register).set(value) }
    }

    /// Sets the header, apart from the mask of the arguments that are left out.
    ///
    /// # Safety
    ///
    /// There is room for the header, and nothing else uses it.
    #[inline(always)]
    pub unsafe fn open(self, return_address: Shared<Inst>, entry: Shared<Entry>, link: Link, this: ObjectPtr) {
        // SAFETY: the caller's promise.
        unsafe {
            self.set(RETURN_ADDRESS, return_address);
            self.set(ENTRY, entry);
            self.set(LINK, link);
            self.set(THIS, this);
        }
    }

    /// As `open`, for a frame that returns to Rust, with its result `window` words below it.
    ///
    /// # Safety
    ///
    /// As for `open`.
    #[inline]
    pub unsafe fn open_outermost(self, window: Reg, entry: &Entry, this: ObjectPtr) {
        // SAFETY: the caller's promise.
        unsafe { self.open(Step::first_of(&EXIT), Shared::new(entry), Link { result: 0, window }, this) }
    }

    /// # Safety
    ///
    /// The header is set, and the frame's program lives for `'p`.
    #[inline]
    pub unsafe fn entry<'p>(self) -> &'p Entry {
        // SAFETY: the caller's promise.
        unsafe { self.get::<Shared<Entry>>(ENTRY).get() }
    }

    /// # Safety
    ///
    /// As for `entry`.
    #[inline]
    pub unsafe fn code<'p>(self) -> &'p Code {
        // SAFETY: the caller's promise.
        unsafe { self.entry() }.code().expect("code that has run is lowered")
    }

    /// # Safety
    ///
    /// The header is set.
    #[inline]
    pub unsafe fn this(self) -> ObjectPtr {
        // SAFETY: the caller's promise.
        unsafe { self.get(THIS) }
    }

    /// Where the next frame can start.
    ///
    /// # Safety
    ///
    /// The frame is live.
    #[inline]
    pub unsafe fn end(self) -> Address {
        // SAFETY: the caller's promise.
        self.0.add(unsafe { self.entry() }.code().map_or(FRAME_HEADER_WORDS, |code| code.frame_words))
    }
}

/// A frame and its next instruction.
#[derive(Clone, Copy, Debug)]
pub(in crate::vm) struct Position {
    pub next: Shared<Inst>,
    pub frame: Frame,
}

impl Position {
    /// This position and those of its callers, up to the call from Rust. The frames may be a copy.
    ///
    /// # Safety
    ///
    /// All of those frames are live for as long as the iterator is used.
    pub unsafe fn with_callers(self) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(self), |&Position { frame, .. }| {
            // SAFETY: the caller's promise.
            let (next, link) = unsafe { (frame.get::<Shared<Inst>>(RETURN_ADDRESS), frame.get::<Link>(LINK)) };
            (next != Step::first_of(&EXIT)).then(|| Position { next, frame: Frame(frame.0.sub(link.window)) })
        })
    }

    /// Marks what the frame holds.
    ///
    /// # Safety
    ///
    /// The frame is live and runs on this heap, in which a collection is under way.
    pub unsafe fn trace(self, heap: &Heap) {
        // SAFETY: the caller's promise, and the site lists the registers that hold pointers.
        unsafe {
            heap.mark_object(self.frame.this());
            let code = self.frame.code();
            for root in code.roots_at(code.site_before(self.next)) {
                heap.mark_values(self.frame.at(root.register), heap.schema().layouts.parts(root.ty));
            }
        }
    }
}
