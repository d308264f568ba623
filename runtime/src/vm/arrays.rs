//! The methods of dynamic arrays.

use super::Machine;
use super::stack::Frame;
use crate::code::{ArrayOp, Reg};
use crate::error::{Cause, Result};
use crate::heap::{Address, Array, Delegate, share_arrays};
use crate::package::{Base, Type};
use crate::schema::Layout;

const NOT_FOUND: i32 = -1;

impl Machine {
    /// Gives the method's result, or zero for an array that cannot be reached.
    pub(super) fn array_routine(&mut self, frame: Frame, pointer: Reg, offset: u32, op: ArrayOp) -> Result<i32> {
        self.collect_if_due()?;
        let Some(slot) = self.behind(frame, pointer, offset)? else { return Ok(0) };
        let (schema, element) = (self.schema, self.site().element);
        let layout = schema.layouts.of(element);
        let array = slot.get::<Array>();
        let (int, length) = (|register| frame.get::<i32>(register), array.length as i32);
        let (index, count, item) = match op {
            ArrayOp::Find { item, member, ty } if is_plain_word(ty) => {
                let matches = |&at: &u32| array.element(at, layout.words).add(member).get::<i32>() == int(item);
                return Ok((0..array.length).find(matches).map_or(NOT_FOUND, |at| at as i32));
            }
            ArrayOp::Find { item, member, ty } => {
                self.check_expansion(frame.at(item), ty)?;
                let matches = |&at: &u32| self.equal(array.element(at, layout.words).add(member), frame.at(item), ty);
                return Ok((0..array.length).find(matches).map_or(NOT_FOUND, |at| at as i32));
            }
            ArrayOp::RemoveItem { item } => return self.remove_item(slot, element, frame.at(item)),
            ArrayOp::Remove { index, count } => {
                return self.remove_range(slot, layout, int(index), int(count)).map(|()| 0);
            }
            ArrayOp::SetLength { length: wanted } => match int(wanted) {
                ..0 => return self.bad_range(format!("a length of {}", int(wanted)), length).map(|()| 0),
                wanted if wanted <= length => {
                    self.heap.truncate(slot, layout, wanted as u32);
                    return Ok(0);
                }
                wanted => (length, wanted - length, None),
            },
            ArrayOp::Add { count } => (length, int(count), None),
            ArrayOp::AddItem { item } => (length, 1, Some(item)),
            ArrayOp::Insert { index, count } => (int(index), int(count), None),
            ArrayOp::InsertItem { index, item } => (int(index), 1, Some(item)),
        };
        if !(0..=length).contains(&index) || count < 0 {
            return self.bad_range(format!("inserting {count} at index {index}"), length).map(|()| NOT_FOUND);
        }
        match item {
            Some(item) => self.heap.insert(slot, layout, (index as u32, 1), Some(frame.at(item)))?,
            None => self.insert_defaults(slot, layout, index as u32, count as u32)?,
        }
        Ok(index)
    }

    /// New elements start as new variables do, with their struct's defaults.
    pub(super) fn insert_defaults(&mut self, slot: Address, layout: &Layout, index: u32, count: u32) -> Result<()> {
        self.heap.insert(slot, layout, (index, count), self.statics.template(layout))
    }

    fn remove_range(&mut self, slot: Address, layout: &Layout, index: i32, count: i32) -> Result<()> {
        let length = slot.get::<Array>().length as i32;
        if index < 0 || count < 0 || count > length - index {
            return self.bad_range(format!("removing {count} at index {index}"), length);
        }
        self.heap.remove(slot, layout, (index as u32, count as u32))
    }

    #[cold]
    fn bad_range(&mut self, action: String, length: i32) -> Result<()> {
        let name = self.quoted(self.site().array_name);
        self.warn(Cause::OutOfBounds, format!("Array{name} of length {length} does not allow {action}"))
    }

    fn remove_item(&mut self, slot: Address, element: Base, item: Address) -> Result<i32> {
        let schema = self.schema;
        let layout = schema.layouts.of(element);
        self.check_expansion(item, Type::of(element))?;
        let array = self.heap.reserve(slot, layout, 0)?;
        self.heap.release(array.element(0, 0), (layout, array.length));
        let mut kept = 0;
        for candidate in (0..array.length).map(|at| array.element(at, layout.words)) {
            if !self.equal(candidate, item, Type::of(element)) {
                array.element(kept, layout.words).copy_from(candidate, layout.words);
                kept += 1;
            }
        }
        self.heap.truncate(slot, layout, kept);
        Ok((array.length - kept) as i32)
    }

    /// Sorts an array that no script can reach. A negative answer means that the first of a pair goes after the second.
    pub(super) fn sort(&mut self, slot: Address, comparer: Delegate, element: Base) -> Result<()> {
        if { comparer.object }.is_none() {
            return self.warn(Cause::AccessedNone, "Accessed None: Sort has no comparer");
        }
        let (schema, array) = (self.schema, slot.get::<Array>());
        let layout = schema.layouts.of(element);
        let order = merge_sort(array.length, |pair| {
            let Some((object, entry)) = self.resolve_delegate(comparer) else { return Ok(false) };
            let answer = self.call(entry, object, |_, at, _, argument| {
                let original = array.element(pair[at], layout.words);
                argument.copy_from(original, layout.words);
                share_arrays(argument, original, (layout, 1));
                Ok(true)
            })?;
            Ok(answer.get::<i32>() < 0)
        })?;
        // The array is shared with the one it was copied from, so this gives it another buffer to put the result in.
        let sorted = self.heap.reserve(slot, layout, 0)?;
        debug_assert!(array.length == 0 || sorted.element(0, 0) != array.element(0, 0));
        for (to, from) in (0..).zip(order) {
            sorted.element(to, layout.words).copy_from(array.element(from, layout.words), layout.words);
        }
        share_arrays(sorted.element(0, 0), sorted.element(0, 0), (layout, sorted.length));
        Ok(())
    }
}

/// Whether two values are equal just when their one word is.
fn is_plain_word(ty: Type) -> bool {
    matches!(ty.single(), Some(Base::Bool | Base::Byte | Base::Enum(_) | Base::Int | Base::Name))
}

/// The indexes in stable sorted order. The standard sort needs a total order that cannot fail, and a script gives neither.
fn merge_sort(length: u32, mut out_of_order: impl FnMut([u32; 2]) -> Result<bool>) -> Result<Vec<u32>> {
    let mut order: Vec<u32> = (0..length).collect();
    let mut merged = Vec::with_capacity(order.len());
    let mut width = 1;
    while width < order.len() {
        for run in order.chunks(2 * width) {
            let (mut left, mut right) = run.split_at(width.min(run.len()));
            while let (Some(&first), Some(&second)) = (left.first(), right.first()) {
                let side = if out_of_order([first, second])? { &mut right } else { &mut left };
                merged.extend(side.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut order, &mut merged);
        merged.clear();
        width *= 2;
    }
    Ok(order)
}
