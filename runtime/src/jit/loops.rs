//! Reads an array's buffer and bounds once before a loop, where nothing in the loop can change them.
//!
//! For `None` it reads those of an empty array. Every access then fails its bounds check, so it needs no other.

use super::body::Body;
use super::flow::{Copies, Usage, View, words_of};
use super::translator::Translator;
use crate::code::{Reg, Shared, THIS};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use std::collections::BTreeMap;
use std::ops::Range;

/// More would only push other values out of the processor's registers.
const MAX_HOISTS_IN_A_LOOP: usize = 6;

static EMPTY_ARRAY: [u64; 2] = [0; 2];

/// A field of the array that lies so many bytes behind the pointer in a register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ArrayField {
    pub pointer: Reg,
    pub array: u32,
    pub field: usize,
    pub ty: Type,
}

pub(super) struct Hoist {
    ops: Range<usize>,
    load: ArrayField,
}

/// The loops that are entered only from the op before them, outer ones first.
fn loops(body: &Body) -> impl Iterator<Item = Range<usize>> {
    let jumps = Vec::from_iter((0..).zip(&body.ops).flat_map(|(at, op)| op.targets.iter().map(move |&to| (at, to))));
    let ends = BTreeMap::from_iter(jumps.iter().filter(|(at, to)| to <= at).map(|&(at, to)| (to, at + 1)));
    let is_closed = move |ops: &Range<usize>| jumps.iter().all(|(at, to)| ops.contains(at) || !ops.contains(to));
    ends.into_iter().map(|(start, end)| start..end).filter(is_closed)
}

pub(super) fn find_hoists(body: &Body, copies: &Copies, usages: &[Usage]) -> Vec<Hoist> {
    let mut hoists = Vec::<Hoist>::new();
    // A register with no copy can be part of a local array.
    let may_change_arrays =
        |usage: &Usage| usage.calls || usage.changes_arrays || usage.writes.clone().any(|it| copies.of(it).is_none());
    for ops in loops(body).filter(|ops| !usages[ops.clone()].iter().any(may_change_arrays)) {
        let inside = &usages[ops.clone()];
        for &load in inside.iter().flat_map(|usage| &usage.array_fields) {
            let pointer = words_of(load.pointer, 2);
            let is_written = inside.iter().any(|it| it.writes.start < pointer.end && pointer.start < it.writes.end);
            let held = Vec::from_iter(hoists.iter().filter(|it| it.ops.start <= ops.start && ops.end <= it.ops.end));
            let has_room = held.len() < MAX_HOISTS_IN_A_LOOP && held.iter().all(|it| it.load != load);
            if has_room && !is_written && copies.view(load.pointer.into(), View::Pointer).is_some() {
                hoists.push(Hoist { ops: ops.clone(), load });
            }
        }
    }
    hoists
}

impl Translator<'_> {
    /// For the loops that code enters as it comes to this op: from the op before, or else from the interpreter.
    pub fn hoist(&mut self, at: usize, is_from_interpreter: bool) {
        let Some(plan) = self.plan else { return };
        for (index, Hoist { ops, load }) in plan.hoists.iter().enumerate() {
            if ops.start == at || is_from_interpreter && ops.contains(&at) {
                let array = self.array_or_empty(*load, at);
                let value = self.load(load.ty, array, load.field);
                let variable = *self.hoisted[index].get_or_insert_with(|| self.b.declare_var(load.ty));
                self.b.def_var(variable, value);
            }
        }
    }

    fn array_or_empty(&mut self, ArrayField { pointer, array, .. }: ArrayField, at: usize) -> Value {
        let empty = self.constant(Shared::new(&EMPTY_ARRAY).bits());
        let is_wanted =
            |&copy: &u8| self.plan.is_some_and(|it| it.before[at].views[View::Pointer as usize].contains(copy));
        let (base, is_sure) = if let Some(local) = self.local_behind(pointer) {
            (self.address_of(local), true)
        } else if let Some(copy) = self.copies.of(pointer.into()).filter(is_wanted) {
            let variable = self.variable(copy, View::Pointer);
            (self.b.use_var(variable), pointer == THIS)
        } else {
            return empty;
        };
        let array = self.b.ins().iadd_imm_u(base, i64::from(array));
        if is_sure { array } else { self.b.ins().select(base, array, empty) }
    }

    /// The field's value, if it was read before the loop. The first time through, this only notes the wish.
    pub fn hoisted_field(&mut self, load: ArrayField) -> Option<Value> {
        self.usage.array_fields.push(load);
        let index = self.plan?.hoists.iter().position(|it| it.load == load && it.ops.contains(&self.at))?;
        Some(self.b.use_var(self.hoisted[index]?))
    }
}
