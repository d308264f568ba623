//! Collects a function's instructions, and hands out its registers and labels.
//!
//! Temporaries form a stack. One that holds pointers is listed as a root from `hold`, which follows the instruction
//! that fills it, until its scope ends. In code that can be suspended, all of them are listed in the same way, for saves.

use crate::code::*;
use crate::package::{Base, FunctionId, NameId, Type};
use crate::schema::{FRAME_HEADER_WORDS, Layouts, REFERENCE_WORDS, Traits};
use std::ops::Range;

/// Registers are numbered in 16 bits.
pub(crate) const MAX_FRAME_WORDS: u32 = Reg::MAX as u32;

/// The temporaries that are in use at some point.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    top: u32,
    roots: Option<u32>,
    needs: usize,
}

/// What a statement needs in order to go on after a latent call.
#[derive(Clone)]
enum Need {
    Value(Pending),
    /// Instructions whose results no save holds, and which can safely run again.
    Rerun(Range<u32>),
}

pub(super) struct Builder<'a> {
    layouts: &'a Layouts,
    instructions: Vec<Inst>,
    sites: Vec<Site>,
    roots: Vec<Root>,
    routines: Vec<Routine>,
    label_positions: Vec<u32>,
    last_label_position: Option<usize>,
    scope: Scope,
    frame_words: u32,
    needs: Vec<Need>,
    waits: Vec<(Wait, Vec<Range<u32>>)>,
    inlined_calls: Vec<InlinedCall>,
    inlined: Option<u32>,
    gates: u64,
    /// The bytecode offset that new instructions belong to.
    pub offset: u32,
    /// That of new instructions.
    pub miss: Miss,
}

impl<'a> Builder<'a> {
    pub fn new(layouts: &'a Layouts, miss: Miss) -> Builder<'a> {
        Builder {
            layouts,
            instructions: Vec::new(),
            sites: Vec::new(),
            roots: Vec::new(),
            routines: Vec::new(),
            label_positions: Vec::new(),
            last_label_position: None,
            scope: Scope { top: FRAME_HEADER_WORDS, roots: None, needs: 0 },
            frame_words: FRAME_HEADER_WORDS,
            needs: Vec::new(),
            waits: Vec::new(),
            inlined_calls: Vec::new(),
            inlined: None,
            gates: 0,
            offset: 0,
            miss,
        }
    }

    /// Past the limit the registers are wrong, and `finish` refuses the function.
    pub fn reserve(&mut self, words: u32) -> Reg {
        let first = self.scope.top as Reg;
        self.scope.top = self.scope.top.saturating_add(words);
        self.frame_words = self.frame_words.max(self.scope.top);
        first
    }

    pub fn temporary(&mut self, ty: Type) -> Reg {
        self.reserve(self.layouts.words(ty))
    }

    pub fn hold(&mut self, register: Reg, ty: Type) -> Reg {
        if self.layouts.has(ty, Traits::POINTERS) {
            self.roots.push(Root { register, ty, next: self.scope.roots });
            self.scope.roots = Some(self.roots.len() as u32 - 1);
        }
        register
    }

    pub fn top(&self) -> u32 {
        self.scope.top
    }

    /// From here, offsets are those of the function that is called at the current one.
    pub fn enter_inlined(&mut self, function: FunctionId, this: Reg) -> InlinedCall {
        let call = InlinedCall { function, this, offset: self.offset, inlined: self.inlined };
        self.inlined_calls.push(call);
        (self.inlined, self.offset) = (Some(self.inlined_calls.len() as u32 - 1), 0);
        call
    }

    pub fn leave_inlined(&mut self, call: InlinedCall) {
        (self.inlined, self.offset) = (call.inlined, call.offset);
    }

    pub fn gate(&mut self) {
        self.emit(Inst::Gate { gate: Shared::from_bits(self.gates) });
        self.gates += 1;
    }

    pub fn scope(&self) -> Scope {
        self.scope
    }

    pub fn restore(&mut self, scope: Scope) {
        self.scope = scope;
        self.needs.truncate(scope.needs);
    }

    pub fn next_index(&self) -> u32 {
        self.instructions.len() as u32
    }

    fn need(&mut self, need: Need) {
        self.needs.push(need);
        self.scope.needs = self.needs.len();
    }

    /// As `hold`, for the value of the expression at `offset`, which a save has to contain.
    pub fn hold_pending(&mut self, register: Reg, ty: Type, offset: u32) -> Reg {
        self.need(Need::Value(Pending { register, ty, offset }));
        self.hold(register, ty)
    }

    /// Loading a save runs these instructions again, if they are in scope at its latent call.
    pub fn rerun(&mut self, instructions: Range<u32>) {
        self.need(Need::Rerun(instructions));
    }

    /// The last instruction may suspend.
    pub fn wait(&mut self, call: Option<(FunctionId, Link)>) {
        debug_assert!(self.instructions.last().is_some_and(|last| last.has(Effects::SUSPENDS | Effects::CALLS)));
        let mut wait = Wait { offset: self.offset, next: self.next_index(), call, pending: Vec::new(), rebuild: None };
        let mut reruns = Vec::new();
        for need in self.needs.iter().cloned() {
            match need {
                Need::Value(pending) => wait.pending.push(pending),
                Need::Rerun(instructions) => reruns.push(instructions),
            }
        }
        self.waits.push((wait, reruns));
    }

    /// Copies instructions to the end of the function, followed by `Exit`, and gives where they start.
    fn stub(&mut self, parts: &[Range<u32>]) -> Option<u32> {
        let start = self.next_index();
        for part in parts {
            self.instructions.extend_from_within(part.start as usize..part.end as usize);
            self.sites.extend_from_within(part.start as usize..part.end as usize);
        }
        (self.next_index() > start).then(|| {
            self.emit(Inst::Exit);
            start
        })
    }

    /// `addresses` are the last instructions before the first statement.
    pub fn finish_waits(&mut self, variables: Vec<Reg>, addresses: Range<u32>) -> Waits {
        let start = addresses.end;
        let rebuild = self.stub(&[addresses]);
        let waits = std::mem::take(&mut self.waits).into_iter();
        let list = waits.map(|(wait, reruns)| Wait { rebuild: self.stub(&reruns), ..wait }).collect();
        Waits { variables, start, rebuild, list }
    }

    /// Returns the site, for the details that this instruction's slow path needs.
    pub fn emit(&mut self, instruction: Inst) -> &mut Site {
        let instruction = self.fuse_count(instruction);
        self.instructions.push(instruction);
        self.sites.push_mut(Site {
            offset: self.offset,
            inlined: self.inlined,
            top: self.scope.top as Reg,
            roots: self.scope.roots,
            pointer: PointerKind::Object,
            writes: false,
            miss: self.miss,
            object_name: NameId::NONE,
            array_name: NameId::NONE,
            element: Base::Int,
            ty: None,
            callee: None,
        })
    }

    /// Joins `I++` with the comparison that follows it, unless something jumps between the two.
    fn fuse_count(&mut self, next: Inst) -> Inst {
        let Some(&Inst::AddK { to: counter, a: from, k: 1 }) = self.instructions.last() else { return next };
        if counter != from || self.last_label_position == Some(self.instructions.len()) {
            return next;
        }
        let Some(fused) = counting(counter, next) else { return next };
        self.instructions.pop();
        self.sites.pop();
        fused
    }

    pub fn routine(&mut self, routine: Routine) -> &mut Site {
        self.routines.push(routine);
        // The list may still move, so `finish` turns the index into a reference.
        self.emit(Inst::Routine { routine: Shared::from_bits(self.routines.len() as u64 - 1) })
    }

    /// With no type, it copies a reference.
    pub fn copy(&mut self, to: Reg, from: Reg, ty: impl Into<Option<Type>>) {
        let ty = ty.into();
        let instruction = match ty.map_or(REFERENCE_WORDS, |ty| self.layouts.words(ty)) {
            _ if to == from => return,
            1 => Inst::Move1 { to, from },
            2 => Inst::Move2 { to, from },
            3 => Inst::Move3 { to, from },
            4 => Inst::Move4 { to, from },
            words => Inst::Move { to, from, words: words as u16 },
        };
        self.emit(instruction).ty = ty;
    }

    pub fn set(&mut self, to: Reg, words: &[u32]) {
        for (at, chunk) in (0..).step_by(3).zip(words.chunks(3)) {
            let to = at_offset(to, at);
            self.emit(match *chunk {
                [a, b, c] => Inst::Set3 { to, bits: [a, b, c] },
                [a, b] => Inst::Set2 { to, bits: [a, b] },
                _ => Inst::Set1 { to, bits: chunk[0] },
            });
        }
    }

    pub fn zero(&mut self, to: Reg, words: u32) {
        match words {
            0..=3 => self.set(to, &[0; 3][..words as usize]),
            4 => _ = self.emit(Inst::SetText { to, length: 0, buffer: 0 }),
            _ => _ = self.emit(Inst::Zero { to, words: words as u16 }),
        }
    }

    pub fn label(&mut self) -> Jump {
        self.label_positions.push(u32::MAX);
        Jump(self.label_positions.len() as i32 - 1)
    }

    /// Puts the label at the next instruction, and returns that instruction's index.
    pub fn bind(&mut self, label: Jump) -> u32 {
        self.last_label_position = Some(self.instructions.len());
        self.label_positions[label.0 as usize] = self.instructions.len() as u32;
        self.instructions.len() as u32
    }

    pub fn position(&self, label: Jump) -> u32 {
        self.label_positions[label.0 as usize]
    }

    /// `None` if the frame or the code is too large.
    pub fn finish(
        mut self,
        labels: Labels<Label>,
        waits: Option<Box<Waits>>,
        addresses: Vec<(Reg, Reg)>,
    ) -> Option<Code> {
        let stride = size_of::<Inst>() as i32;
        i32::try_from(self.instructions.len()).ok()?.checked_mul(stride)?;
        let gates = Vec::from_iter((0..self.gates).map(|_| Gate::default()));
        for (next, instruction) in (1..).zip(&mut self.instructions) {
            if let Inst::Routine { routine } = instruction {
                *routine = Shared::new(&self.routines[routine.bits() as usize]);
            } else if let Inst::Gate { gate } = instruction {
                *gate = Shared::new(&gates[gate.bits() as usize]);
            } else if let Some(jump) = instruction.jump_mut() {
                let target = self.label_positions[jump.0 as usize];
                assert!((target as usize) < self.sites.len(), "a jump leaves its function");
                *jump = Jump((target as i32 - next) * stride);
            }
        }
        let Builder { instructions, sites, roots, routines, frame_words, inlined_calls: inlined, .. } = self;
        let exits = || sites.iter().map(|_| 0.into()).collect();
        let heat =
            (!gates.is_empty()).then(|| Box::new(Heat { gates, exits: exits(), compilations: 0.into(), addresses }));
        let code = Code {
            instructions: instructions.into_iter().map(Step::new).collect(),
            sites,
            roots,
            routines,
            labels,
            frame_words,
            variables: Vec::new(),
            waits,
            inlined,
            heat,
        };
        (frame_words <= MAX_FRAME_WORDS).then_some(code)
    }
}

/// A part of the value in a register. It wraps only in a frame that is refused.
pub(super) fn at_offset(register: Reg, words: u32) -> Reg {
    register.wrapping_add(words as Reg)
}

/// The instruction that adds one to the counter and then does what `comparison` does, if there is one.
fn counting(counter: Reg, comparison: Inst) -> Option<Inst> {
    let (a, fused) = if let Inst::JumpIfLess { a, b, jump } = comparison {
        (a, Inst::CountIfLess { a, b, jump })
    } else if let Inst::JumpIfLessOrEqual { a, b, jump } = comparison {
        (a, Inst::CountIfLessOrEqual { a, b, jump })
    } else if let Inst::JumpIfLessK { a, k, jump } = comparison {
        (a, Inst::CountIfLessK { a, k, jump })
    } else {
        return None;
    };
    (a == counter).then_some(fused)
}
