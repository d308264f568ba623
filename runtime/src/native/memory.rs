//! Native code for variables, elements and `out` arguments.

use super::flow::words_of;
use super::registers::{MAX_PARTS, Moved};
use super::translator::Translator;
use crate::code::{Access, ElementAccess, FixedAccess, Inst, PointerKind, Reg};
use crate::heap::offsets::*;
use crate::package::Type;
use crate::schema::REFERENCE_WORDS;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};

/// An address, and so many bytes past it.
type Place = (Value, u32);

impl Translator<'_> {
    /// `None` for an instruction of another kind.
    pub fn access(&mut self, instruction: Inst) -> Option<()> {
        use Inst::*;
        match instruction {
            Load1(at) | Load2(at) | Load3(at) | Load4(at) | Load(at) => {
                let place = self.behind(at.pointer, at.offset);
                self.fetch(at.value, place);
            }
            Store1(at) | Store3(at) | Store(at) | StoreObject(at) | StoreTraced(at) => {
                if matches!(instruction, StoreObject(_) | StoreTraced(_)) {
                    let is_marking = self.field(I8, self.job.linkage.heap + HEAP_BIRTH_MARK);
                    self.slow_if(is_marking);
                }
                let place = self.behind(at.pointer, at.offset);
                self.put(place, at.value);
            }
            GetElement1(at) | GetElement2(at) | GetElement3(at) | GetElement4(at) | GetElement(at) => {
                let place = self.part(at, ARRAY_LENGTH);
                self.fetch(at.value, place);
            }
            SetElement1(at) | SetElement3(at) | SetElement4(at) | SetElement(at) => {
                let place = self.part(at, ARRAY_WRITABLE);
                self.put(place, at.value);
            }
            GetFixed(at) => {
                let place = self.fixed_word(at);
                self.fetch(at.value, place);
            }
            SetFixed(at) => {
                let place = self.fixed_word(at);
                self.put(place, at.value);
            }
            Append(at) => self.append(at),
            FrameAddress(to, local) => self.write_address(to, (self.frame, 4 * u32::from(local)), false),
            ReferToLocal(to, local) => self.write_address(to, (self.frame, 4 * u32::from(local)), true),
            ReferTo(to, pointer, offset) => {
                let place = self.behind(pointer, offset);
                self.write_address(to, place, true);
            }
            ElementAddress(to, pointer, index, offset, stride)
            | WritableElementAddress(to, pointer, index, offset, stride) => {
                let bound = if matches!(instruction, ElementAddress(..)) { ARRAY_LENGTH } else { ARRAY_WRITABLE };
                let array = self.behind(pointer, offset);
                let place = self.element(array, index, stride, bound);
                self.write_address(to, place, false);
            }
            FixedAddress(to, pointer, index, length, stride) => {
                let element = self.fixed(pointer, index, length, stride);
                self.write(to, &[element]);
            }
            ReferToSteadyElement(reference, _, index, stride, offset) => {
                let array = self.pointer(reference);
                self.keep_live(words_of(reference, REFERENCE_WORDS));
                self.slow_if_null(array);
                let (element, bytes) = self.element((array, 0), index, stride.into(), ARRAY_WRITABLE);
                self.write_address(reference, (element, bytes + 4 * offset), true);
            }
            Routine(routine) if let crate::code::Routine::LoadShared { to, pointer, offset, ty } = *routine => {
                self.load_shared(to, pointer, offset, ty);
            }
            Routine(_) => self.step(),
            CodeAt(to, text, index) => self.code_at(to, text, index),
            _ => return None,
        }
        Some(())
    }

    fn fetch(&mut self, to: Reg, place: Place) {
        let value = self.load_value(place, self.site().ty);
        self.write_value(to, value);
    }

    fn put(&mut self, place: Place, from: Reg) {
        let value = self.read_value(from, self.site().ty);
        self.store_value(place, value);
    }

    fn write_address(&mut self, to: Reg, (address, bytes): Place, is_reference: bool) {
        let (address, no_path) = (self.b.ins().iadd_imm_u(address, i64::from(bytes)), self.int_constant(0));
        self.write(to, &[address, no_path, no_path][..if is_reference { 3 } else { 1 }]);
    }

    fn behind(&mut self, pointer: Reg, offset: u32) -> Place {
        let (address, kind) = (self.pointer(pointer), self.site().pointer);
        if kind == PointerKind::Reference {
            self.keep_live(words_of(pointer, REFERENCE_WORDS));
        }
        if kind != PointerKind::Sure {
            self.slow_if_null(address);
        }
        (address, 4 * offset)
    }

    /// A negative index is a huge unsigned one, so one comparison checks both ends.
    fn element(&mut self, (array, bytes): Place, index: Reg, stride: u32, bound: usize) -> Place {
        let (index, bound) = (self.int(index), self.load(I32, array, bytes as usize + bound));
        let is_outside = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, bound);
        self.slow_if(is_outside);
        let buffer = self.load(I64, array, bytes as usize + ARRAY_BUFFER);
        (self.indexed(buffer, index, 4 * u64::from(stride)), BUFFER_ELEMENTS as u32)
    }

    fn part(&mut self, at: ElementAccess, bound: usize) -> Place {
        let array = self.behind(at.pointer, at.offset.into());
        let (element, bytes) = self.element(array, at.index, at.stride.into(), bound);
        (element, bytes + 4 * u32::from(at.member))
    }

    fn fixed(&mut self, pointer: Reg, index: Reg, length: u32, stride: u32) -> Value {
        let ((array, _), index) = (self.behind(pointer, 0), self.int(index));
        self.slow_if_compares(IntCC::UnsignedGreaterThanOrEqual, index, length.into());
        self.indexed(array, index, 4 * u64::from(stride))
    }

    fn fixed_word(&mut self, at: FixedAccess) -> Place {
        (self.fixed(at.pointer, at.index, at.length.into(), 1), 4 * at.offset)
    }

    /// The copy and the original both stop being writable. An empty array looks unshared, so its copy gets no buffer.
    fn load_shared(&mut self, to: Reg, pointer: Reg, offset: u32, ty: Type) {
        let (layout, count) = self.job.schema.layouts.parts(ty);
        if count > 1 || layout.words > MAX_PARTS {
            return self.step();
        }
        self.steps_when_slow = true;
        let (address, bytes) = self.behind(pointer, offset);
        let Moved::Parts(mut parts) = self.load_value((address, bytes), Some(ty)) else { unreachable!("it is small") };
        for &array in &layout.arrays {
            let at = array as usize - layout.pointers.iter().filter(|&&pointer| pointer < array).count();
            let (none, zero) = (self.constant(0), self.int_constant(0));
            (parts[at], parts[at + 2]) = (self.b.ins().select(parts[at + 1], parts[at], none), zero);
            self.store(address, (bytes + 4 * array) as usize + ARRAY_WRITABLE, zero);
        }
        self.write(to, &parts);
    }

    fn append(&mut self, at: Access) {
        self.steps_when_slow = true;
        let (array, bytes) = self.behind(at.pointer, at.offset);
        let [buffer, length, writable] = [(I64, ARRAY_BUFFER), (I32, ARRAY_LENGTH), (I32, ARRAY_WRITABLE)]
            .map(|(ty, field)| self.load(ty, array, bytes as usize + field));
        let is_shared = self.b.ins().icmp(IntCC::NotEqual, length, writable);
        self.slow_if(is_shared);
        self.slow_if_null(buffer);
        let capacity = self.load(I32, buffer, BUFFER_CAPACITY);
        let is_full = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, length, capacity);
        self.slow_if(is_full);
        let longer = self.b.ins().iadd_imm_u(length, 1);
        [ARRAY_LENGTH, ARRAY_WRITABLE].into_iter().for_each(|field| self.store(array, bytes as usize + field, longer));
        let element = self.indexed(buffer, length, 4 * u64::from(at.words));
        self.put((element, BUFFER_ELEMENTS as u32), at.value);
    }

    fn code_at(&mut self, to: Reg, text: Reg, index: Reg) {
        let (buffer, start, length, index) =
            (self.pointer(text), self.int(text + 2), self.int(text + 3), self.int(index));
        let [inside, narrow, wide, done] = [(); 4].map(|()| self.b.create_block());
        let code = self.b.append_block_param(done, I32);
        let (is_inside, zero) = (self.b.ins().icmp(IntCC::UnsignedLessThan, index, length), self.int_constant(0));
        self.b.ins().brif(is_inside, inside, &[], done, &[zero.into()]);
        self.enter(inside);
        let (position, kind) = (self.b.ins().iadd(start, index), self.load(I8, buffer, CELL_KIND));
        let is_wide = self.b.ins().icmp_imm_u(IntCC::Equal, kind, i64::from(WIDE_TEXT));
        self.b.ins().brif(is_wide, wide, &[], narrow, &[]);
        for (block, ty) in [(narrow, I8), (wide, I32)] {
            self.enter(block);
            let character = self.indexed(buffer, position, ty.bytes().into());
            let found = self.load(ty, character, TEXT_CHARACTERS);
            let found = if ty == I32 { found } else { self.b.ins().uextend(I32, found) };
            self.b.ins().jump(done, &[found.into()]);
        }
        self.enter(done);
        self.write(to, &[code]);
    }
}
