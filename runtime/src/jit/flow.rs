//! Works out, for each instruction, which registers are wanted in the processor afterwards and which in the frame.

use super::body::{Action, Body};
use super::loops::{ArrayField, Hoist, find_hoists};
use crate::code::{Inst, Reg, THIS};
use crate::schema::Schema;
use std::ops::{BitOr, BitOrAssign, Range, Sub};

/// A set of the registers that have copies. In a function with more, the rest are used straight from the frame.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Set([u128; 2]);

pub(super) const MAX_COPIES: usize = 256;

impl Set {
    pub fn insert(&mut self, copy: u8) {
        self.0[usize::from(copy >> 7)] |= 1 << (copy & 127);
    }

    pub fn contains(self, copy: u8) -> bool {
        self.0[usize::from(copy >> 7)] >> (copy & 127) & 1 != 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let (half, bits) = (0..).zip(&mut self.0).find(|(_, bits)| **bits != 0)?;
            let copy = 128 * half + bits.trailing_zeros();
            *bits &= *bits - 1;
            Some(copy as u8)
        })
    }
}

impl BitOr for Set {
    type Output = Set;

    fn bitor(self, other: Set) -> Set {
        Set([0, 1].map(|half| self.0[half] | other.0[half]))
    }
}

impl BitOrAssign for Set {
    fn bitor_assign(&mut self, other: Set) {
        *self = *self | other;
    }
}

impl Sub for Set {
    type Output = Set;

    fn sub(self, other: Set) -> Set {
        Set([0, 1].map(|half| self.0[half] & !other.0[half]))
    }
}

/// Registers have no types, so one can have a copy of each of these kinds. The last two also cover the next register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    Int,
    Float,
    /// Or an int64.
    Pointer,
    Double,
}

/// A set for each kind of copy.
pub(super) type Views = [Set; View::ALL.len()];

impl View {
    pub const ALL: [View; 4] = [View::Int, View::Float, View::Pointer, View::Double];

    pub fn words(self) -> u32 {
        if matches!(self, View::Pointer | View::Double) { 2 } else { 1 }
    }
}

/// Numbers the registers that have copies.
pub(super) struct Copies {
    by_register: Vec<Option<u8>>,
    pub registers: Vec<u32>,
}

impl Copies {
    /// A local that is reached through its address has none. Temporaries are used the most, so they go first.
    pub fn new(schema: &Schema, body: &Body) -> Copies {
        let frame_words = body.frame_words();
        let mut is_addressed = vec![false; frame_words as usize];
        for frame in &body.frames {
            for (instruction, site) in frame.code.instructions.iter().zip(&frame.code.sites) {
                if let Inst::FrameAddress { local, .. } = **instruction {
                    let words = schema.layouts.words(site.ty.expect("an address has a type"));
                    is_addressed[usize::from(frame.base + local)..][..words as usize].fill(true);
                }
            }
        }
        let this = u32::from(THIS)..u32::from(THIS) + 2;
        let others = (this.end..frame_words).rev().filter(|&register| !is_addressed[register as usize]);
        let registers = Vec::from_iter(this.clone().chain(others).take(MAX_COPIES));
        let mut by_register = vec![None; is_addressed.len()];
        for (copy, &register) in (0..=u8::MAX).zip(&registers) {
            by_register[register as usize] = Some(copy);
        }
        Copies { by_register, registers }
    }

    pub fn of(&self, register: u32) -> Option<u8> {
        *self.by_register.get(register as usize)?
    }

    pub fn view(&self, register: u32, view: View) -> Option<u8> {
        self.of(register + view.words() - 1).and(self.of(register))
    }

    pub fn among(&self, registers: Range<u32>) -> Set {
        let mut set = Set::default();
        if registers.len() < self.registers.len() {
            for copy in registers.filter_map(|register| self.of(register)) {
                set.insert(copy);
            }
        } else {
            for (copy, register) in (0..=u8::MAX).zip(&self.registers) {
                if registers.contains(register) {
                    set.insert(copy);
                }
            }
        }
        set
    }
}

/// What is wanted at some point.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Wants {
    pub views: Views,
    /// What the interpreter would read, if it went on from here.
    pub live: Set,
    /// What has to be in the frame.
    pub stored: Set,
}

impl BitOrAssign for Wants {
    fn bitor_assign(&mut self, other: Wants) {
        self.views = std::array::from_fn(|view| self.views[view] | other.views[view]);
        self.live |= other.live;
        self.stored |= other.stored;
    }
}

/// What the machine code of one instruction does with the registers. It reads, then perhaps exits or calls, and then writes.
#[derive(Clone, Default)]
pub(super) struct Usage {
    pub reads: Wants,
    pub may_exit: bool,
    /// Other code runs, and may change the frame. So copies are made afresh afterwards, and none is kept across it.
    pub calls: bool,
    pub writes: Range<u32>,
    pub array_fields: Vec<ArrayField>,
    /// Whether it may give an array another buffer or other bounds, and still go on in machine code.
    pub changes_arrays: bool,
}

pub(super) struct Plan {
    pub before: Vec<Wants>,
    pub after: Vec<Wants>,
    /// For each op, a bit for each inlined frame that surely has its header by then.
    pub headers: Vec<u64>,
    pub hoists: Vec<Hoist>,
}

impl Plan {
    pub fn new(schema: &Schema, body: &Body, copies: &Copies, usages: &[Usage]) -> Plan {
        let nothing = vec![Wants::default(); usages.len()];
        let hoists = find_hoists(body, copies, usages);
        let mut plan = Plan { before: nothing.clone(), after: nothing, headers: headers(body, usages), hoists };
        let mut has_changed = true;
        let written = Vec::from_iter(usages.iter().map(|usage| copies.among(usage.writes.clone())));
        while std::mem::take(&mut has_changed) {
            for at in (0..usages.len()).rev() {
                for next in body.successors(at) {
                    plan.after[at] |= plan.before[next];
                }
                let mut before = wanted_before(copies, &usages[at], written[at], plan.after[at]);
                let op = &body.ops[at];
                // Its jump comes before its write.
                if let (Action::Enter(..), &[target]) = (op.action, &op.targets[..]) {
                    before |= plan.before[target];
                }
                if let Some((target, result)) = op.on_none.filter(|_| usages[at].may_exit) {
                    let words = op.site().ty.map_or(0, |ty| schema.layouts.words(ty));
                    before.live |= plan.before[target].live - copies.among(words_of(result, words));
                    before.stored |= before.live;
                }
                has_changed |= std::mem::replace(&mut plan.before[at], before) != before;
            }
        }
        plan
    }
}

fn headers(body: &Body, usages: &[Usage]) -> Vec<u64> {
    let mut before = vec![u64::MAX; usages.len()];
    before[body.start] = 0;
    let mut has_changed = body.frames.len() > 1;
    while std::mem::take(&mut has_changed) {
        for (at, op) in body.ops.iter().enumerate() {
            let open: u64 = body.inlined_frames(op.frame).map(|(number, ..)| 1 << number).sum();
            let after = if usages[at].calls { open } else { before[at] & open };
            for next in body.successors(at) {
                has_changed |= before[next] & !after != 0;
                before[next] &= after;
            }
        }
    }
    before
}

fn wanted_before(copies: &Copies, usage: &Usage, written: Set, after: Wants) -> Wants {
    let Range { start, end } = usage.writes;
    let mut wants = Wants {
        views: after.views.map(|set| set - written),
        live: after.live - written,
        stored: after.stored - written,
    };
    // A copy of two words of which one is written is read from the frame again, so the other must be there.
    for view in [View::Pointer as usize, View::Double as usize] {
        for (first, other_half) in [(start.wrapping_sub(1), start.wrapping_sub(1)), (end.wrapping_sub(1), end)] {
            if start < end && copies.of(first).is_some_and(|copy| after.views[view].contains(copy)) {
                wants.views[view] = wants.views[view] - copies.among(first..first + 1);
                wants.stored |= copies.among(other_half..other_half + 1);
            }
        }
    }
    if usage.calls {
        wants.views = Default::default();
    }
    wants |= usage.reads;
    if usage.may_exit || usage.calls {
        wants.stored |= wants.live;
    }
    wants
}

pub(super) fn words_of(register: Reg, words: u32) -> Range<u32> {
    register.into()..u32::from(register) + words
}
