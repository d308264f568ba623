//! Reads and writes that leave the fast path: `None`, bad indexes, growth, shared buffers and `out` paths.

use super::core::Core;
use crate::code::*;
use crate::error::{Cause, Result};
use crate::heap::{Address, Array, Cursor, Map, plain};
use crate::package::{NameId, Type};
use crate::schema::{Layout, REFERENCE_WORDS};
use crate::vm::frames::{Frame, Position};

/// An `out` argument. It is an address, unless the variable is in a dynamic array, whose buffer can be replaced.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Reference {
    address: Address,
    /// Where on the stack the last step into an array is. With no address and no path, it refers to nothing.
    path: u32,
    /// Within that step's element.
    offset: u32,
}

plain!(Reference = REFERENCE_WORDS);

impl Reference {
    fn advanced(self, words: u32) -> Reference {
        match self.address.non_null() {
            Some(address) => Reference { address: address.add(words), ..self },
            None => Reference { offset: self.offset.wrapping_add(words), ..self },
        }
    }
}

/// One step of a reference into a dynamic array or a map. It lives in the frame of the function that made the call.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Path {
    array: Reference,
    /// Or for a map, where on the stack the key is.
    index: i32,
    element: Shared<Layout>,
}

plain!(Path = PATH_WORDS);

impl Core {
    /// Runs the current memory instruction with all of its cases.
    ///
    /// # Safety
    ///
    /// A memory instruction is running.
    #[cold]
    #[inline(never)]
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) unsafe fn access_slowly(&mut self) -> Result<()> {
        use MemoryInst::*;
        // SAFETY: the module's invariant. The site has the type of what is moved.
        unsafe {
            let Position { next, frame } = self.stack.here();
            let Site { writes, ty, .. } = *self.stack.site();
            if writes {
                self.collect_if_due()?;
            }
            let Family::Memory(instruction) = next.previous().get().family() else {
                unreachable!("only a memory instruction has this slow path")
            };
            match instruction {
                Load1 { to, from }
                | Load2 { to, from }
                | Load3 { to, from }
                | Load4 { to, from }
                | Load { to, from, .. } => {
                    let from = self.behind(frame, from.pointer, from.offset)?;
                    self.load(frame.at(to), from, ty);
                }
                GetElement1 { to, from }
                | GetElement2 { to, from }
                | GetElement3 { to, from }
                | GetElement4 { to, from }
                | GetElement { to, from, .. } => {
                    let from = self.part(frame, from)?;
                    self.load(frame.at(to), from, ty);
                }
                GetFixed { to, from } => {
                    let from = self.fixed_word(frame, from)?;
                    self.load(frame.at(to), from, ty);
                }
                Store1 { from, to }
                | Store3 { from, to }
                | Store { from, to, .. }
                | StoreObject { from, to }
                | StoreTraced { from, to, .. } => {
                    let to = self.behind(frame, to.pointer, to.offset)?;
                    self.store(to, frame.at(from), ty);
                }
                SetElement1 { from, to }
                | SetElement3 { from, to }
                | SetElement4 { from, to }
                | SetElement { from, to, .. } => {
                    let to = self.part(frame, to)?;
                    self.store(to, frame.at(from), ty);
                }
                SetFixed { from, to } => {
                    let to = self.fixed_word(frame, to)?;
                    self.store(to, frame.at(from), ty);
                }
                Append { item, array, .. } => {
                    self.array_routine(frame, array.pointer, array.offset, ArrayOp::AddItem { item })?;
                }
                SetLength { length, array } => {
                    self.array_routine(frame, array.pointer, array.offset, ArrayOp::SetLength { length })?;
                }
                Lend { to, array } => {
                    let variable = self.behind(frame, array.pointer, array.offset)?;
                    frame.set(to, variable.map(|it| Array::lend(it)).unwrap_or_default());
                }
                Reclaim { loan, array } => {
                    if let Some(variable) = self.behind(frame, array.pointer, array.offset)? {
                        Array::reclaim(variable, frame.get(loan));
                    }
                }
                ElementAddress { to, pointer, index, offset, .. }
                | WritableElementAddress { to, pointer, index, offset, .. } => {
                    let element = self.indexed(frame, pointer, offset, index)?;
                    frame.set(to, element.unwrap_or_default());
                }
                FixedAddress { to, pointer, index, length, stride } => {
                    let element = self.fixed_element(frame, pointer, index, length, stride)?;
                    frame.set(to, element.unwrap_or_default());
                }
                FindEntry1 { to, key, lookup, map }
                | FindEntry2 { to, key, lookup, map }
                | FindEntry { to, key, lookup, map } => {
                    let entry = self.keyed(frame, map, key, lookup)?;
                    frame.set(to, entry.unwrap_or_default());
                }
                NextEntry { to, cursor, map } => {
                    let variable = self.behind(frame, map.pointer, map.offset)?;
                    frame.set_next(to, variable.and_then(|it| it.get::<Map>().next(frame.get::<Cursor>(cursor))));
                }
                RemoveKey { to, key, map } => {
                    let variable = self.behind(frame, map.pointer, map.offset)?;
                    let had_it = variable.map(|it| self.heap.remove_entry(it, frame.at(key))).transpose()?;
                    frame.set(to, u32::from(had_it == Some(true)));
                }
                ReferTo { to, target } => frame.set(to, self.refer_to(frame, target.pointer, target.offset)?),
                ReferToSteadyElement { reference, path, index, offset, .. } => {
                    let element = self.refer_to_element(frame.get(reference), frame.at(path), frame.get(index), offset);
                    frame.set(reference, element);
                }
            }
            Ok(())
        }
    }

    /// A read that has found nothing gives zero.
    ///
    /// # Safety
    ///
    /// Both are places for a value of the type, and `from` holds a valid one.
    #[inline]
    unsafe fn load(&self, to: Address, from: Option<Address>, ty: Option<Type>) {
        // SAFETY: the caller's promise.
        unsafe {
            let words = self.heap.schema().layouts.words(ty.expect("the site of a read has its type"));
            match from {
                Some(from) => to.copy_from(from, words),
                None => to.zero(words),
            }
        }
    }

    /// A write that has found nothing is dropped.
    ///
    /// # Safety
    ///
    /// Both hold valid values of the type, and `to` may be written.
    #[inline]
    unsafe fn store(&self, to: Option<Address>, from: Address, ty: Option<Type>) {
        // SAFETY: the caller's promise.
        unsafe {
            let Some(to) = to else { return };
            let (layout, count) = self.heap.schema().layouts.parts(ty.expect("the site of a write has its type"));
            self.heap.write_barrier(to, (layout, count));
            to.copy_from(from, layout.words * count);
        }
    }

    /// # Safety
    ///
    /// The operands are those of the instruction that is running in the frame.
    unsafe fn part(&mut self, frame: Frame, at: DynamicElement) -> Result<Option<Address>> {
        // SAFETY: the caller's promise.
        unsafe {
            let element = self.indexed(frame, at.pointer, at.offset.into(), at.index)?;
            Ok(element.map(|element| element.add(at.member)))
        }
    }

    /// # Safety
    ///
    /// The operands are those of the instruction that is running in the frame.
    unsafe fn fixed_word(&mut self, frame: Frame, at: FixedElement) -> Result<Option<Address>> {
        // SAFETY: the caller's promise.
        unsafe {
            let element = self.fixed_element(frame, at.pointer, at.index, at.length.into(), 1)?;
            Ok(element.map(|element| element.add(at.offset)))
        }
    }

    /// The address at `offset` behind the current instruction's pointer. Without one, it has warned.
    ///
    /// # Safety
    ///
    /// The operands are those of the instruction that is running in the frame.
    #[inline]
    pub(super) unsafe fn behind(&mut self, frame: Frame, pointer: Reg, offset: u32) -> Result<Option<Address>> {
        // SAFETY: the caller's promise.
        unsafe {
            if let Some(address) = frame.get::<Address>(pointer).non_null() {
                return Ok(Some(address.add(offset)));
            }
            let Site { pointer: kind, writes, miss, .. } = *self.stack.site();
            match kind {
                PointerKind::Object if miss == Miss::Quiet => Ok(None),
                PointerKind::Object => self.accessed_none().map(|()| None),
                PointerKind::Reference => self.resolve(frame.get::<Reference>(pointer).advanced(offset), writes),
                PointerKind::Address | PointerKind::Sure => Ok(None),
            }
        }
    }

    /// Where a reference leads now. For a write, the arrays on the way grow and stop sharing.
    ///
    /// # Safety
    ///
    /// A frame that is live made the reference. With `writes`, it was made for writing.
    #[inline]
    pub(super) unsafe fn resolve(&mut self, reference: Reference, writes: bool) -> Result<Option<Address>> {
        // SAFETY: the steps of its path are in that frame, which also keeps the path's root alive.
        unsafe {
            if reference.path == 0 {
                return Ok(reference.address.non_null());
            }
            self.follow_one_step(reference, writes)
                .map_or_else(|| self.follow_path(reference, writes), |it| Ok(Some(it)))
        }
    }

    /// `None` unless the path leads into one array, whose element is there and needs no copying.
    ///
    /// # Safety
    ///
    /// As for `resolve`, and the reference has a path.
    #[inline(always)]
    unsafe fn follow_one_step(&self, reference: Reference, writes: bool) -> Option<Address> {
        // SAFETY: as in `resolve`.
        unsafe {
            let Path { array, index, element } = self.stack.bottom().add(reference.path).get();
            let array = array.address.non_null().filter(|_| element.get().key.is_none())?.get::<Array>();
            Some(array.ready_element(index as u32, element.get().words, writes)?.add(reference.offset))
        }
    }

    /// Runs a memory instruction that has left its fast path, if it is a common use of an `out` argument in an array.
    /// `None` if it has done nothing.
    ///
    /// # Safety
    ///
    /// `current` is such an instruction of the frame, which is live.
    #[cfg(usc_threaded)]
    #[inline(always)]
    pub(super) unsafe fn access_by_path(&self, frame: Frame, current: Shared<Inst>) -> Option<()> {
        // SAFETY: the module's invariant. These instructions leave their fast path only for a null pointer.
        unsafe {
            let site = frame.code().site_before(current.element(1));
            let reference = |at: Indirect| {
                let reference = (site.pointer == PointerKind::Reference).then(|| frame.get::<Reference>(at.pointer))?;
                (reference.path != 0).then(|| reference.advanced(at.offset))
            };
            let address = |at| self.follow_one_step(reference(at)?, site.writes);
            match *current.get() {
                Inst::Load1 { to, from } => frame.set(to, address(from)?.get::<u32>()),
                Inst::Load2 { to, from } => frame.set(to, address(from)?.get::<[u32; 2]>()),
                Inst::Load3 { to, from } => frame.set(to, address(from)?.get::<[u32; 3]>()),
                Inst::Store1 { from, to } => address(to)?.set(frame.get::<u32>(from)),
                Inst::Store3 { from, to } => address(to)?.set(frame.get::<[u32; 3]>(from)),
                Inst::ReferTo { to, target } => frame.set(to, reference(target)?),
                _ => return None,
            }
            Some(())
        }
    }

    /// # Safety
    ///
    /// As for `resolve`.
    unsafe fn follow_path(&mut self, mut reference: Reference, writes: bool) -> Result<Option<Address>> {
        // SAFETY: as in `resolve`.
        unsafe {
            let mut steps = Vec::new();
            while reference.path != 0 {
                let path = self.stack.bottom().add(reference.path).get::<Path>();
                steps.push((path, reference.offset));
                reference = path.array;
            }
            let mut address = reference.address.non_null();
            for (Path { index, element, .. }, offset) in steps.into_iter().rev() {
                let Some(array) = address else { break };
                let found = if element.get().key.is_some() {
                    let key = self.stack.bottom().add(index as u32);
                    self.entry(
                        array,
                        element.get(),
                        key,
                        if writes { Lookup::Write } else { Lookup::Read },
                        NameId::NONE,
                    )?
                } else {
                    self.element(array, index, element, writes, NameId::NONE)?
                };
                address = found.map(|found| found.add(offset));
            }
            Ok(address)
        }
    }

    /// # Safety
    ///
    /// The operands are those of the instruction that is running in the frame.
    unsafe fn indexed(&mut self, frame: Frame, pointer: Reg, offset: u32, index: Reg) -> Result<Option<Address>> {
        // SAFETY: the caller's promise.
        unsafe {
            let Some(array) = self.behind(frame, pointer, offset)? else { return Ok(None) };
            let Site { writes, array_name, .. } = *self.stack.site();
            self.element(array, frame.get(index), self.element_layout(), writes, array_name)
        }
    }

    /// # Safety
    ///
    /// `variable` holds a valid array, whose elements have the layout. With `writes`, it may be written.
    unsafe fn element(
        &mut self,
        variable: Address,
        index: i32,
        layout: Shared<Layout>,
        writes: bool,
        name: NameId,
    ) -> Result<Option<Address>> {
        // SAFETY: the caller's promise, and the index is checked.
        unsafe {
            let array = variable.get::<Array>();
            match u32::try_from(index) {
                Ok(index) if writes && (index < array.length || self.stack.site().miss == Miss::Grows) => {
                    self.heap.writable_element(variable, layout.get(), index).map(Some)
                }
                Ok(index) if index < array.length => Ok(Some(array.element(index, layout.get().words))),
                Ok(_) if writes => {
                    let hint = ". UE1 does not grow an array, so set its Length first";
                    self.out_of_bounds(name, index, array.length, hint).map(|()| None)
                }
                _ => self.out_of_bounds(name, index, array.length, "").map(|()| None),
            }
        }
    }

    /// # Safety
    ///
    /// The operands are those of the instruction that is running in the frame.
    unsafe fn fixed_element(
        &mut self,
        frame: Frame,
        pointer: Reg,
        index: Reg,
        length: u32,
        stride: u32,
    ) -> Result<Option<Address>> {
        // SAFETY: the caller's promise.
        unsafe {
            let Some(array) = self.behind(frame, pointer, 0)? else { return Ok(None) };
            Ok(Some(array.add(self.clamped(frame.get(index), length)? * stride)))
        }
    }

    /// That of the elements of the running instruction's array.
    fn element_layout(&self) -> Shared<Layout> {
        Shared::new(self.heap.schema().layouts.of(self.stack.site().element))
    }

    /// A static array's index is clamped, with a warning.
    fn clamped(&mut self, index: i32, length: u32) -> Result<u32> {
        let clamped = (index.max(0) as u32).min(length - 1);
        if clamped as i32 != index {
            self.out_of_bounds(self.stack.site().array_name, index, length, "")?;
        }
        Ok(clamped)
    }

    #[cold]
    fn out_of_bounds(&mut self, name: NameId, index: i32, length: u32, hint: &str) -> Result<()> {
        if self.stack.site().miss == Miss::Quiet {
            return Ok(());
        }
        let name = self.parts.names.quoted(name);
        self.warn(
            Cause::OutOfBounds,
            format!("Accessed array{name} out of bounds: index {index}, length {length}{hint}"),
        )
    }

    /// For a pointer that is null.
    ///
    /// # Safety
    ///
    /// The operands are those of the instruction that is running in the frame.
    unsafe fn refer_to(&mut self, frame: Frame, pointer: Reg, offset: u32) -> Result<Reference> {
        // SAFETY: the caller's promise.
        unsafe {
            match self.stack.site().pointer {
                PointerKind::Reference => Ok(frame.get::<Reference>(pointer).advanced(offset)),
                PointerKind::Object | PointerKind::Address | PointerKind::Sure => {
                    self.accessed_none().map(|()| Reference::default())
                }
            }
        }
    }

    /// # Safety
    ///
    /// `path` is the room that the running instruction has for the step.
    pub(super) unsafe fn refer_to_element(
        &mut self,
        array: Reference,
        path: Address,
        index: i32,
        offset: u32,
    ) -> Reference {
        // SAFETY: the caller's promise.
        unsafe {
            path.set(Path { array, index, element: self.element_layout() });
            Reference { address: Address::NULL, path: path.words_since(self.stack.bottom()), offset }
        }
    }

    /// # Safety
    ///
    /// As for `refer_to_element`, and `key` is the instruction's register for the key, which outlasts the reference.
    pub(super) unsafe fn refer_to_entry(
        &mut self,
        map: Reference,
        path: Address,
        key: Address,
        offset: u32,
    ) -> Reference {
        let bottom = self.stack.bottom();
        let step =
            Path { array: map, index: key.words_since(bottom) as i32, element: Shared::new(self.entry_layout()) };
        // SAFETY: the caller's promise.
        unsafe { path.set(step) };
        Reference { address: Address::NULL, path: path.words_since(bottom), offset }
    }

    pub(super) fn refer_to_fixed(
        &mut self,
        array: Reference,
        index: i32,
        length: u32,
        stride: u32,
        offset: u32,
    ) -> Result<Reference> {
        Ok(array.advanced(self.clamped(index, length)? * stride + offset))
    }
}
