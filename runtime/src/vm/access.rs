//! Reads and writes that leave the fast path: `None`, bad indexes, growth, shared buffers and `out` paths.

use super::Machine;
use super::stack::{Frame, Position};
use crate::code::*;
use crate::error::{Cause, Result};
use crate::heap::{Address, Array, Plain};
use crate::package::{NameId, Type};
use crate::schema::Layout;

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

impl Plain for Reference {}

impl Reference {
    fn advanced(self, words: u32) -> Reference {
        match self.address.non_null() {
            Some(address) => Reference { address: address.add(words), ..self },
            None => Reference { offset: self.offset.wrapping_add(words), ..self },
        }
    }
}

/// One step of a reference into a dynamic array. It lives in the frame of the function that made the call.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Path {
    array: Reference,
    index: i32,
    element: Shared<Layout>,
}

impl Plain for Path {}

const _: () = assert!(size_of::<Path>() == PATH_WORDS as usize * 4);

impl Machine {
    /// Runs the current memory instruction with all of its cases.
    #[cold]
    #[inline(never)]
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn access_slowly(&mut self) -> Result<()> {
        use MemoryInst::*;
        let Position { next, frame } = self.stack.position.expect("script code is running");
        let site = self.site();
        if site.writes {
            self.collect_if_due()?;
        }
        let Family::Memory(instruction) = next.offset_bytes(-(size_of::<Inst>() as i32)).family() else {
            unreachable!("only a memory instruction has this slow path")
        };
        match instruction {
            Load1 { to, from }
            | Load2 { to, from }
            | Load3 { to, from }
            | Load4 { to, from }
            | Load { to, from, .. } => {
                let from = self.behind(frame, from.pointer, from.offset)?;
                self.load(frame.at(to), from, site.ty);
            }
            GetElement1 { to, from }
            | GetElement2 { to, from }
            | GetElement3 { to, from }
            | GetElement4 { to, from }
            | GetElement { to, from, .. } => {
                let from = self.part(frame, from)?;
                self.load(frame.at(to), from, site.ty);
            }
            GetFixed { to, from } => {
                let from = self.fixed_word(frame, from)?;
                self.load(frame.at(to), from, site.ty);
            }
            Store1 { from, to }
            | Store3 { from, to }
            | Store { from, to, .. }
            | StoreObject { from, to }
            | StoreTraced { from, to, .. } => {
                let to = self.behind(frame, to.pointer, to.offset)?;
                self.store(to, frame.at(from), site.ty);
            }
            SetElement1 { from, to }
            | SetElement3 { from, to }
            | SetElement4 { from, to }
            | SetElement { from, to, .. } => {
                let to = self.part(frame, to)?;
                self.store(to, frame.at(from), site.ty);
            }
            SetFixed { from, to } => {
                let to = self.fixed_word(frame, to)?;
                self.store(to, frame.at(from), site.ty);
            }
            Append { item, array, .. } => {
                self.array_routine(frame, array.pointer, array.offset, ArrayOp::AddItem { item })?;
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
            ReferTo { to, target } => frame.set(to, self.refer_to(frame, target.pointer, target.offset)?),
            ReferToSteadyElement { reference, path, index, offset, .. } => {
                let element = self.refer_to_element(frame.get(reference), frame.at(path), frame.get(index), offset);
                frame.set(reference, element);
            }
        }
        Ok(())
    }

    /// A read that has found nothing gives zero.
    #[inline]
    fn load(&self, to: Address, from: Option<Address>, ty: Option<Type>) {
        let words = self.schema.layouts.words(ty.expect("the site of a read has its type"));
        match from {
            Some(from) => to.copy_from(from, words),
            None => to.zero(words),
        }
    }

    /// A write that has found nothing is dropped.
    #[inline]
    fn store(&mut self, to: Option<Address>, from: Address, ty: Option<Type>) {
        let Some(to) = to else { return };
        let schema = self.schema;
        let (layout, count) = schema.layouts.parts(ty.expect("the site of a write has its type"));
        self.heap.release(to, (layout, count));
        to.copy_from(from, layout.words * count);
    }

    fn part(&mut self, frame: Frame, at: DynamicElement) -> Result<Option<Address>> {
        let element = self.indexed(frame, at.pointer, at.offset.into(), at.index)?;
        Ok(element.map(|element| element.add(at.member)))
    }

    fn fixed_word(&mut self, frame: Frame, at: FixedElement) -> Result<Option<Address>> {
        let element = self.fixed_element(frame, at.pointer, at.index, at.length.into(), 1)?;
        Ok(element.map(|element| element.add(at.offset)))
    }

    /// The address at `offset` behind the current instruction's pointer. Without one, it has warned.
    #[inline]
    pub(super) fn behind(&mut self, frame: Frame, pointer: Reg, offset: u32) -> Result<Option<Address>> {
        if let Some(address) = frame.get::<Address>(pointer).non_null() {
            return Ok(Some(address.add(offset)));
        }
        let site = self.site();
        match site.pointer {
            PointerKind::Object => self.accessed_none().map(|()| None),
            PointerKind::Reference => self.resolve(frame.get::<Reference>(pointer).advanced(offset), site.writes),
            PointerKind::Address | PointerKind::Sure => Ok(None),
        }
    }

    /// Where a reference leads now. For a write, the arrays on the way grow and stop sharing.
    #[inline]
    pub(super) fn resolve(&mut self, reference: Reference, writes: bool) -> Result<Option<Address>> {
        if reference.path == 0 {
            return Ok(reference.address.non_null());
        }
        let Path { array, index, element } = self.stack.bottom().add(reference.path).get();
        match array.address.non_null().map(Address::get::<Array>) {
            Some(array) if (index as u32) < if writes { array.writable } else { array.length } => {
                Ok(Some(array.element(index as u32, element.words).add(reference.offset)))
            }
            _ => self.follow_path(reference, writes),
        }
    }

    fn follow_path(&mut self, mut reference: Reference, writes: bool) -> Result<Option<Address>> {
        let mut steps = Vec::new();
        while reference.path != 0 {
            let path = self.stack.bottom().add(reference.path).get::<Path>();
            steps.push((path, reference.offset));
            reference = path.array;
        }
        let mut address = reference.address.non_null();
        for (Path { index, element, .. }, offset) in steps.into_iter().rev() {
            let Some(array) = address else { break };
            address = self.element(array, index, &element, writes, NameId::NONE)?.map(|element| element.add(offset));
        }
        Ok(address)
    }

    fn indexed(&mut self, frame: Frame, pointer: Reg, offset: u32, index: Reg) -> Result<Option<Address>> {
        let Some(array) = self.behind(frame, pointer, offset)? else { return Ok(None) };
        let (site, schema) = (self.site(), self.schema);
        self.element(array, frame.get(index), schema.layouts.of(site.element), site.writes, site.array_name)
    }

    pub(super) fn element(
        &mut self,
        array: Address,
        index: i32,
        layout: &Layout,
        writes: bool,
        name: NameId,
    ) -> Result<Option<Address>> {
        let length = array.get::<Array>().length;
        match u32::try_from(index) {
            Ok(index)
                if writes
                    && index == length
                    && layout.template.is_none()
                    && Array::push_in_place(array, layout.words).is_some() =>
            {
                array.get::<Array>().element(index, layout.words).zero(layout.words);
            }
            Ok(index) if writes => {
                self.heap.reserve(array, layout, length.into())?;
                self.insert_defaults(array, layout, length, (index + 1).saturating_sub(length))?;
            }
            Ok(index) if index < length => {}
            _ => return self.out_of_bounds(name, index, length).map(|()| None),
        }
        Ok(Some(array.get::<Array>().element(index as u32, layout.words)))
    }

    fn fixed_element(
        &mut self,
        frame: Frame,
        pointer: Reg,
        index: Reg,
        length: u32,
        stride: u32,
    ) -> Result<Option<Address>> {
        let Some(array) = self.behind(frame, pointer, 0)? else { return Ok(None) };
        Ok(Some(array.add(self.clamped(frame.get(index), length)? * stride)))
    }

    /// A static array's index is clamped, with a warning.
    fn clamped(&mut self, index: i32, length: u32) -> Result<u32> {
        let clamped = (index.max(0) as u32).min(length - 1);
        if clamped as i32 != index {
            self.out_of_bounds(self.site().array_name, index, length)?;
        }
        Ok(clamped)
    }

    #[cold]
    fn out_of_bounds(&mut self, name: NameId, index: i32, length: u32) -> Result<()> {
        let message = format!("Accessed array{} out of bounds: index {index}, length {length}", self.quoted(name));
        self.warn(Cause::OutOfBounds, message)
    }

    /// For a pointer that is null.
    fn refer_to(&mut self, frame: Frame, pointer: Reg, offset: u32) -> Result<Reference> {
        match self.site().pointer {
            PointerKind::Reference => Ok(frame.get::<Reference>(pointer).advanced(offset)),
            PointerKind::Object | PointerKind::Address | PointerKind::Sure => {
                self.accessed_none().map(|()| Reference::default())
            }
        }
    }

    pub(super) fn refer_to_element(&mut self, array: Reference, path: Address, index: i32, offset: u32) -> Reference {
        path.set(Path { array, index, element: Shared::new(self.schema.layouts.of(self.site().element)) });
        Reference { address: Address::NULL, path: path.words_since(self.stack.bottom()), offset }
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
