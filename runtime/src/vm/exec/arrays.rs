//! The methods of dynamic arrays.

use super::Machine;
use super::core::Core;
use crate::code::{ArrayOp, Reg};
use crate::error::{Cause, Result};
use crate::heap::{Address, Array, Delegate, ValueRef, View, copy_values, share_arrays};
use crate::package::{Base, Type};
use crate::vm::frames::Frame;
use crate::vm::values::{check_expansion, equal};

const NOT_FOUND: i32 = -1;

impl Core {
    /// Gives the method's result, or zero for an array that cannot be reached.
    ///
    /// # Safety
    ///
    /// The instruction is running in the frame.
    pub(super) unsafe fn array_routine(&mut self, frame: Frame, pointer: Reg, offset: u32, op: ArrayOp) -> Result<i32> {
        self.collect_if_due()?;
        // SAFETY: the site has the type of the array's elements, the operands are valid, and each range is checked.
        // For a method that writes, so does the access, and the variable is then not in a shared buffer.
        unsafe {
            let Some(variable) = self.behind(frame, pointer, offset)? else { return Ok(0) };
            let heap = &self.heap;
            let element = self.stack.site().element;
            let layout = heap.schema().layouts.of(element);
            let array = variable.get::<Array>();
            let length = array.length as i32;
            let int = |register| frame.get::<i32>(register);
            let clamps = heap.schema().package.conventions.follows_ue1();
            let (index, count, item) = match op {
                ArrayOp::Find { item, member, ty } => {
                    let mut candidates = (0..array.length).map(|at| array.element(at, layout.words).add(member));
                    let found = if is_plain_word(ty) {
                        candidates.position(|candidate| candidate.get::<i32>() == int(item))
                    } else {
                        let item = View::new(heap, frame.at(item), ty);
                        check_expansion(item)?;
                        candidates.position(|candidate| equal(View::new(heap, candidate, ty), item))
                    };
                    return Ok(found.map_or(NOT_FOUND, |at| at as i32));
                }
                ArrayOp::RemoveItem { item } => {
                    return remove_item(variable, View::new(heap, frame.at(item), Type::of(element)));
                }
                ArrayOp::Remove { index, count } => {
                    let (index, count) = (int(index), int(count));
                    let start = index.clamp(0, length);
                    let removed = count.clamp(0, length - start);
                    let fits = (start, removed) == (index, count);
                    if fits || clamps {
                        heap.remove(variable, layout, (start as u32, removed as u32))?;
                    }
                    if !(fits || clamps && count == 0) {
                        self.bad_range(format!("removing {count} at index {index}"), length)?;
                    }
                    return Ok(0);
                }
                ArrayOp::SetLength { length: wanted } => match int(wanted) {
                    wanted @ ..0 => {
                        self.bad_range(format!("a length of {wanted}"), length)?;
                        return Ok(0);
                    }
                    wanted if wanted <= length => {
                        heap.truncate(variable, layout, wanted as u32);
                        return Ok(0);
                    }
                    wanted => (length, wanted - length, None),
                },
                ArrayOp::Add { count } => (length, int(count), None),
                ArrayOp::AddItem { item } => (length, 1, Some(item)),
                ArrayOp::Insert { index, count } => (int(index), int(count), None),
                ArrayOp::InsertItem { index, item } => (int(index), 1, Some(item)),
            };
            let start = index.clamp(0, length);
            let fits = start == index && count >= 0;
            let inserts = fits || clamps && count >= 0;
            match item {
                _ if !inserts => {}
                Some(item) => heap.insert(variable, layout, (start as u32, 1), Some(frame.at(item)))?,
                None => heap.insert_defaults(variable, layout, start as u32, count as u32)?,
            }
            if !(fits || clamps && count == 0) {
                self.bad_range(format!("inserting {count} at index {index}"), length)?;
            }
            Ok(if inserts { start } else { NOT_FOUND })
        }
    }

    /// What assigning a value to itself does in UE1, which empties the target before it reads the source.
    ///
    /// # Safety
    ///
    /// `value` may be written, and holds a valid value of the type.
    #[cold]
    pub(super) unsafe fn empty_arrays(&mut self, value: Address, ty: Type) -> Result<()> {
        let (layout, count) = self.heap.schema().layouts.parts(ty);
        let mut has_lost = false;
        // SAFETY: the caller's promise, and the layout has an array at each of these offsets.
        unsafe {
            self.heap.write_barrier(value, (layout, count));
            for start in (0..count).map(|index| value.add(index * layout.words)) {
                for array in layout.arrays.iter().map(|&offset| start.add(offset)) {
                    has_lost |= array.get::<Array>().length > 0;
                    array.set(Array::default());
                }
            }
        }
        if has_lost {
            self.warn(Cause::Other, "UE1 empties a dynamic array that is assigned to itself")
        } else {
            Ok(())
        }
    }

    #[cold]
    fn bad_range(&mut self, action: String, length: i32) -> Result<()> {
        let name = self.parts.names.quoted(self.stack.site().array_name);
        self.warn(Cause::OutOfBounds, format!("Array{name} of length {length} does not allow {action}"))
    }
}

/// Gives how many elements were equal to the item.
///
/// # Safety
///
/// `variable` may be written, and holds a valid array of the item's type and heap. The item is not in it.
unsafe fn remove_item(variable: Address, item: ValueRef) -> Result<i32> {
    let heap = item.heap();
    let layout = heap.schema().layouts.of(item.ty().base);
    check_expansion(item)?;
    // SAFETY: the caller's promise. Elements only move down within a buffer that is the array's own.
    unsafe {
        let array = heap.reserve(variable, layout, 0)?;
        heap.write_barrier(array.first(), (layout, array.length));
        let mut kept = 0;
        for candidate in (0..array.length).map(|at| array.element(at, layout.words)) {
            if !equal(View::new(heap, candidate, item.ty()), item) {
                array.element(kept, layout.words).copy_from(candidate, layout.words);
                kept += 1;
            }
        }
        heap.truncate(variable, layout, kept);
        Ok((array.length - kept) as i32)
    }
}

impl Machine<'_> {
    /// A negative answer means that the first of a pair goes after the second.
    ///
    /// # Safety
    ///
    /// The routine is running, with these operands. They are roots, and no script can reach the variable.
    pub(super) unsafe fn sort(&mut self, variable: Address, comparer: Delegate, element: Base) -> Result<()> {
        let Delegate { object: Some(object), function } = comparer else {
            return self.warn(Cause::AccessedNone, "Accessed None: Sort has no comparer");
        };
        let layout = self.schema().layouts.of(element);
        let declared = self.program.image.entry(function);
        let call_layout = self.program.image.call_layout(declared);
        // SAFETY: the caller's promise. The verifier has checked that the comparer takes two elements and gives an int.
        unsafe {
            let array = variable.get::<Array>();
            let order = merge_sort(array.length, |pair| {
                // A delegate follows its object's state, as a call by name does.
                let mut call =
                    self.open_call(object, object.dispatch().get().override_of(declared).get(), call_layout)?;
                for (parameter, index) in pair.into_iter().enumerate() {
                    copy_values(call.give(parameter), array.element(index, layout.words), (layout, 1));
                }
                let (answer, _) = call.run()?;
                Ok(answer.is_some_and(|answer| answer.int() < 0))
            })?;
            // The array is shared with the one it was copied from, so this gives it another buffer for the result.
            let sorted = self.heap().reserve(variable, layout, 0)?;
            debug_assert!(array.length == 0 || sorted.first() != array.first());
            for (to, from) in (0..).zip(order) {
                sorted.element(to, layout.words).copy_from(array.element(from, layout.words), layout.words);
            }
            share_arrays(sorted.first(), sorted.first(), (layout, sorted.length));
        }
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
