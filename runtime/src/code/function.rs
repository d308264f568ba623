//! A lowered function, and the entry through which it is called.

use super::{CallLayout, Heat, Inst, Labels, Reg, Routine, Shared, Step, Waits};
use crate::package::{Base, FunctionId, NameId, Type};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

static LOWER: [Step; 1] = [Step::new(Inst::Lower)];

/// Names an entry, in any image of its program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Callee {
    pub function: FunctionId,
    pub muted: bool,
}

impl From<FunctionId> for Callee {
    #[inline]
    fn from(function: FunctionId) -> Callee {
        Callee { function, muted: false }
    }
}

/// A function as callers know it, before and after it is lowered.
#[derive(Debug)]
pub(crate) struct Entry {
    first: AtomicU64,
    /// What machine code calls: the function's own machine code, or a stub.
    #[cfg_attr(not(feature = "jit"), expect(dead_code))]
    pub machine_code: AtomicU64,
    pub function: FunctionId,
    pub slot: u32,
    /// A muted entry has the function's signature and only returns zero, as `ignores` needs.
    pub muted: bool,
    code: OnceLock<Box<Code>>,
    pub(super) call_layout: OnceLock<Box<CallLayout>>,
}

impl Entry {
    /// For a function that nothing overrides.
    pub const NO_SLOT: u32 = u32::MAX;

    pub fn new(function: FunctionId, slot: Option<u32>, muted: bool, stub: u64) -> Entry {
        let first = AtomicU64::new(Step::first_of(&LOWER).bits());
        let slot = slot.unwrap_or(Entry::NO_SLOT);
        Entry {
            first,
            machine_code: AtomicU64::new(stub),
            function,
            slot,
            muted,
            code: OnceLock::new(),
            call_layout: OnceLock::new(),
        }
    }

    pub fn callee(&self) -> Callee {
        Callee { function: self.function, muted: self.muted }
    }

    /// Calls never ask whether a function is lowered: until it is, this instruction lowers it.
    #[inline(always)]
    pub fn first(&self) -> Shared<Inst> {
        Shared::from_bits(self.first.load(Ordering::Acquire))
    }

    #[inline]
    pub fn code(&self) -> Option<&Code> {
        self.code.get().map(Box::as_ref)
    }

    /// Keeps the code that is already there, if another thread came first.
    pub fn install(&self, code: Code) -> &Code {
        let code = self.code.get_or_init(|| Box::new(code));
        self.first.store(code.instruction(0).bits(), Ordering::Release);
        code
    }
}

#[derive(Debug)]
pub(crate) struct Code {
    pub instructions: Vec<Step>,
    /// One for each instruction.
    pub sites: Vec<Site>,
    pub roots: Vec<Root>,
    /// The targets of the `Routine` instructions.
    pub routines: Vec<Routine>,
    pub labels: Labels<Label>,
    pub frame_words: u32,
    /// The register of each parameter and local. Only code for a debugger has these.
    pub variables: Vec<Reg>,
    /// Only state code and latent functions have these.
    pub waits: Option<Box<Waits>>,
    pub inlined: Vec<InlinedCall>,
    /// Only code that can become machine code has this.
    pub heat: Option<Box<Heat>>,
}

impl Code {
    #[inline]
    pub fn instruction(&self, index: u32) -> Shared<Inst> {
        Step::first_of(&self.instructions[index as usize..])
    }

    #[inline]
    pub fn index_of(&self, instruction: Shared<Inst>) -> u32 {
        Shared::from_bits(instruction.bits()).index_in(&self.instructions) as u32
    }

    /// One that a dispatch table or a save has found in this function.
    #[inline]
    pub fn label(&self, name: NameId) -> Label {
        self.labels.get(name).expect("the function has the label")
    }

    /// The target of one of its `Routine` instructions.
    pub fn routine(&self, routine: Shared<Routine>) -> &Routine {
        &self.routines[routine.index_in(&self.routines)]
    }

    /// The site of the instruction before `next`, which is the one that is running. A restarted frame may have none.
    #[inline]
    pub fn site_before(&self, next: Shared<Inst>) -> &Site {
        &self.sites[self.index_of(next).saturating_sub(1) as usize]
    }

    /// The registers that hold pointers when the site's instruction starts.
    pub fn roots_at(&self, site: &Site) -> impl Iterator<Item = &Root> {
        let root = |index: Option<u32>| index.map(|index| &self.roots[index as usize]);
        std::iter::successors(root(site.roots), move |current| root(current.next))
    }
}

/// A call that was replaced with its function's body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InlinedCall {
    pub function: FunctionId,
    /// The register of the object that it runs on.
    pub this: Reg,
    /// Where it is, as in a `Site`.
    pub offset: u32,
    pub inlined: Option<u32>,
}

/// A label of state code, as instruction indexes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    /// Sets up a new frame, and then jumps to `inside`.
    pub from_outside: u32,
    pub inside: u32,
}

/// A live value in a frame. Sites share the tails of their lists.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub register: Reg,
    pub ty: Type,
    pub next: Option<u32>,
}

/// What it means when an instruction's pointer is null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PointerKind {
    /// Accessed None.
    Object,
    /// An `out` parameter that leads through a dynamic array, whose path has to be followed.
    Reference,
    /// An earlier step failed and has already warned.
    Address,
    /// It never is: it is the running object, or points into the frame.
    Sure,
}

/// What an access does about an index past the end of its array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    /// A write lengthens a dynamic array, and anything else warns.
    Grows,
    Warns,
    /// An earlier access to the same place has warned, of `None` too.
    Quiet,
}

/// All that slow paths, warnings and the collector need to know about an instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    /// The offset in the package's bytecode, of the inlined function if there is one.
    pub offset: u32,
    pub inlined: Option<u32>,
    /// The registers from here on are not in use.
    pub top: Reg,
    pub roots: Option<u32>,
    pub pointer: PointerKind,
    /// Whether the access leads to a write, so that arrays on the way grow and stop sharing.
    pub writes: bool,
    pub miss: Miss,
    /// The variable that holds the object or the array, for warnings.
    pub object_name: NameId,
    pub array_name: NameId,
    /// The type of the array's elements, or that of the map.
    pub element: Base,
    /// The type of what is moved, pointed to or returned. A reference has none.
    pub ty: Option<Type>,
    /// The function that a call declares.
    pub callee: Option<FunctionId>,
}
