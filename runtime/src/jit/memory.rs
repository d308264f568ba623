//! Machine code for variables, elements and `out` arguments.

use super::flow::{View, words_of};
use super::loops::ArrayField;
use super::registers::{Displaced, MAX_PARTS, Moved};
use super::translator::Translator;
use crate::code::{
    DynamicElement, FEW_WORDS, FixedElement, Indirect, MemoryInst, MoveInst, PointerKind, Reg, TextInst,
};
use crate::heap::offsets::*;
use crate::package::Type;
use crate::schema::REFERENCE_WORDS;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};

impl Translator<'_> {
    pub fn move_in_frame(&mut self, instruction: MoveInst) {
        use MoveInst::*;
        match instruction {
            Move1 { to, from }
            | Move2 { to, from }
            | Move3 { to, from }
            | Move4 { to, from }
            | Move { to, from, .. } => {
                let value = self.read_value(from, self.site().ty);
                self.write_value(to, value);
            }
            Set1 { to, bits } => self.write_constant(to, &[bits]),
            Set2 { to, bits } => self.write_constant(to, &bits),
            Set3 { to, bits } => self.write_constant(to, &bits),
            SetText { to, length, buffer } => {
                self.write_constant(to, &[buffer as u32, (buffer >> 32) as u32, 0, length])
            }
            Zero { to, words } => self.write_zeros(to, words.into()),
            ZeroFew { to } => self.write_zeros(
                to,
                (u32::from(self.base()) + self.op().code.frame_words - u32::from(to)).min(FEW_WORDS.into()),
            ),
            FrameAddress { to, local } => self.write_address(to, (self.frame, 4 * u32::from(local)), false),
            ReferToLocal { to, local } => self.write_address(to, (self.frame, 4 * u32::from(local)), true),
        }
    }

    pub fn access(&mut self, instruction: MemoryInst) {
        use MemoryInst::*;
        match instruction {
            Load1 { to, from }
            | Load2 { to, from }
            | Load3 { to, from }
            | Load4 { to, from }
            | Load { to, from, .. } => {
                let from = self.behind(from.pointer, from.offset);
                self.fetch(to, from);
            }
            Store1 { from, to } | Store3 { from, to } | Store { from, to, .. } => {
                let to = self.behind(to.pointer, to.offset);
                self.put(to, from);
            }
            StoreObject { from, to } | StoreTraced { from, to, .. } => {
                let is_marking = self.field(I8, self.setting.linkage.heap + HEAP_BIRTH_MARK);
                self.slow_if(is_marking);
                let to = self.behind(to.pointer, to.offset);
                self.put(to, from);
            }
            GetElement1 { to, from }
            | GetElement2 { to, from }
            | GetElement3 { to, from }
            | GetElement4 { to, from }
            | GetElement { to, from, .. } => {
                let from = self.part(from, ARRAY_LENGTH);
                self.fetch(to, from);
            }
            SetElement1 { from, to }
            | SetElement3 { from, to }
            | SetElement4 { from, to }
            | SetElement { from, to, .. } => {
                let to = self.part(to, ARRAY_WRITABLE);
                self.put(to, from);
            }
            GetFixed { to, from } => {
                let from = self.fixed_word(from);
                self.fetch(to, from);
            }
            SetFixed { from, to } => {
                let to = self.fixed_word(to);
                self.put(to, from);
            }
            Append { item, array, words } => self.append(array, item, words),
            SetLength { length, array } => self.shorten(array, length),
            Lend { to, array } => self.lend(to, array),
            Reclaim { loan, array } => self.reclaim(loan, array),
            ElementAddress { to, pointer, index, offset, stride } => {
                let element = self.element_behind(Indirect { pointer, offset }, index, stride, ARRAY_LENGTH);
                self.write_address(to, element, false);
            }
            WritableElementAddress { to, pointer, index, offset, stride } => {
                let element = self.element_behind(Indirect { pointer, offset }, index, stride, ARRAY_WRITABLE);
                self.write_address(to, element, false);
            }
            FixedAddress { to, pointer, index, length, stride } => {
                let element = self.fixed(pointer, index, length, stride);
                self.write(to, &[element]);
            }
            FindEntry1 { to, key, lookup, map } => self.find_small(to, (key, View::Int), lookup, map),
            FindEntry2 { to, key, lookup, map } => self.find_small(to, (key, View::Pointer), lookup, map),
            FindEntry { to, key, lookup, map } => self.find_entry(to, key, lookup, map),
            NextEntry { to, cursor, map } => self.next_entry(to, cursor, map),
            RemoveKey { to, key, map } => self.remove_key(to, key, map),
            ReferTo { to, target } => {
                let target = self.behind(target.pointer, target.offset);
                self.write_address(to, target, true);
            }
            ReferToSteadyElement { reference, index, stride, offset, .. } => {
                let array = self.pointer(reference);
                self.keep_live(words_of(reference, REFERENCE_WORDS));
                self.slow_if_null(array);
                let (element, bytes) = self.element((array, 0), index, stride.into(), ARRAY_WRITABLE);
                self.write_address(reference, (element, bytes + 4 * offset), true);
            }
        }
    }

    pub fn text(&mut self, instruction: TextInst) {
        match instruction {
            TextInst::Join { .. } | TextInst::Slice { .. } | TextInst::Text { .. } => self.step(),
            TextInst::CodeAt { to, text, index } => self.code_at(to, text, index),
        }
    }

    fn fetch(&mut self, to: Reg, from: Displaced) {
        let value = self.load_value(from, self.site().ty);
        self.write_value(to, value);
    }

    fn put(&mut self, to: Displaced, from: Reg) {
        let ty = self.site().ty;
        self.usage.changes_arrays |= ty.is_none_or(|ty| !self.setting.schema.layouts.parts(ty).0.arrays.is_empty());
        let value = self.read_value(from, ty);
        self.store_value(to, value);
    }

    fn write_address(&mut self, to: Reg, (address, bytes): Displaced, is_reference: bool) {
        let address = self.b.ins().iadd_imm_u(address, i64::from(bytes));
        let no_path = self.int_constant(0);
        self.write(to, &[address, no_path, no_path][..if is_reference { 3 } else { 1 }]);
    }

    pub fn behind(&mut self, pointer: Reg, offset: u32) -> Displaced {
        let address = self.pointer(pointer);
        let kind = self.site().pointer;
        if kind == PointerKind::Reference {
            self.keep_live(words_of(pointer, REFERENCE_WORDS));
        }
        if kind != PointerKind::Sure {
            self.slow_if_null(address);
        }
        (address, 4 * offset)
    }

    fn element_behind(
        &mut self,
        Indirect { pointer, offset }: Indirect,
        index: Reg,
        stride: u32,
        bound: usize,
    ) -> Displaced {
        let field = |field, ty| ArrayField { pointer, array: 4 * offset, field, ty };
        // An address can lead into an array, and is good for one use only.
        if self.site().pointer != PointerKind::Address
            && let [Some(bound), Some(buffer)] =
                [field(bound, I32), field(ARRAY_BUFFER, I64)].map(|it| self.hoisted_field(it))
        {
            let index = self.index_below(index, bound);
            return (self.indexed(buffer, index, 4 * u64::from(stride)), BUFFER_ELEMENTS as u32);
        }
        let array = self.behind(pointer, offset);
        self.element(array, index, stride, bound)
    }

    fn element(&mut self, (array, bytes): Displaced, index: Reg, stride: u32, bound: usize) -> Displaced {
        let bound = self.load(I32, array, bytes as usize + bound);
        let index = self.index_below(index, bound);
        let buffer = self.load(I64, array, bytes as usize + ARRAY_BUFFER);
        (self.indexed(buffer, index, 4 * u64::from(stride)), BUFFER_ELEMENTS as u32)
    }

    /// A negative index is a huge unsigned one, so one comparison checks both ends.
    fn index_below(&mut self, index: Reg, bound: Value) -> Value {
        let index = self.int(index);
        let is_outside = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, bound);
        self.slow_if(is_outside);
        index
    }

    fn part(&mut self, at: DynamicElement, bound: usize) -> Displaced {
        let array = Indirect { pointer: at.pointer, offset: at.offset.into() };
        let (element, bytes) = self.element_behind(array, at.index, at.stride.into(), bound);
        (element, bytes + 4 * u32::from(at.member))
    }

    fn fixed(&mut self, pointer: Reg, index: Reg, length: u32, stride: u32) -> Value {
        let (array, _) = self.behind(pointer, 0);
        let index = self.int(index);
        self.slow_if_compares(IntCC::UnsignedGreaterThanOrEqual, index, length.into());
        self.indexed(array, index, 4 * u64::from(stride))
    }

    fn fixed_word(&mut self, at: FixedElement) -> Displaced {
        (self.fixed(at.pointer, at.index, at.length.into(), 1), 4 * at.offset)
    }

    /// The copy and the original both stop being writable. An empty array looks unshared, so its copy gets no buffer.
    pub fn load_shared(&mut self, to: Reg, pointer: Reg, offset: u32, ty: Type) {
        let (layout, count) = self.setting.schema.layouts.parts(ty);
        if count > 1 || layout.words > MAX_PARTS {
            return self.step();
        }
        self.steps_when_slow = true;
        let (address, bytes) = self.behind(pointer, offset);
        let Moved::Parts(mut parts) = self.load_value((address, bytes), Some(ty)) else { unreachable!("it is small") };
        for &array in &layout.arrays {
            let ends = parts.iter().scan(0, |end, &part| {
                *end += self.view_of(part).words();
                Some(*end)
            });
            let at = ends.take_while(|&end| end <= array).count();
            self.set_flags_if(parts[at + 1], parts[at], 0);
            let none = self.constant(0);
            let zero = self.int_constant(0);
            (parts[at], parts[at + 2]) = (self.b.ins().select(parts[at + 1], parts[at], none), zero);
            self.store(address, (bytes + 4 * array) as usize + ARRAY_WRITABLE, zero);
        }
        self.write(to, &parts);
    }

    fn set_flags_if(&mut self, condition: Value, buffer: Value, flags: u8) {
        self.only_if(condition, |this| {
            let flags = this.b.ins().iconst(I8, i64::from(flags));
            this.store(buffer, CELL_FLAGS, flags);
        });
    }

    /// The buffer, the length and the writable length, for an instruction that changes them.
    fn load_array(&mut self, (array, bytes): Displaced) -> [Value; 3] {
        self.usage.changes_arrays = true;
        [(I64, ARRAY_BUFFER), (I32, ARRAY_LENGTH), (I32, ARRAY_WRITABLE)]
            .map(|(ty, field)| self.load(ty, array, bytes as usize + field))
    }

    fn lend(&mut self, to: Reg, at: Indirect) {
        let (array, bytes) = self.behind(at.pointer, at.offset);
        let [buffer, length, writable] = self.load_array((array, bytes));
        self.set_flags_if(writable, buffer, BUFFER_LENT);
        let (none, zero) = (self.constant(0), self.int_constant(0));
        self.store(array, bytes as usize + ARRAY_WRITABLE, zero);
        let [copy, loan] = [length, writable].map(|count| self.b.ins().select(count, buffer, none));
        self.write(to, &[copy, length, zero, loan]);
    }

    fn reclaim(&mut self, loan: Reg, at: Indirect) {
        let loan = self.pointer(loan);
        let (array, bytes) = self.behind(at.pointer, at.offset);
        let [buffer, length, _] = self.load_array((array, bytes));
        let is_same = self.b.ins().icmp(IntCC::Equal, buffer, loan);
        let none = self.constant(0);
        let own = self.b.ins().select(is_same, loan, none);
        self.only_if(own, |this| {
            let is_lent = this.load(I8, own, CELL_FLAGS);
            this.only_if(is_lent, |this| this.store(array, bytes as usize + ARRAY_WRITABLE, length));
        });
    }

    fn append(&mut self, at: Indirect, item: Reg, words: u16) {
        self.steps_when_slow = true;
        let (array, bytes) = self.behind(at.pointer, at.offset);
        let [buffer, length, writable] = self.load_array((array, bytes));
        let is_shared = self.b.ins().icmp(IntCC::NotEqual, length, writable);
        self.slow_if(is_shared);
        self.slow_if_null(buffer);
        let capacity = self.load(I32, buffer, BUFFER_CAPACITY);
        let is_full = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, length, capacity);
        self.slow_if(is_full);
        let longer = self.b.ins().iadd_imm_u(length, 1);
        self.set_length((array, bytes), longer);
        let element = self.indexed(buffer, length, 4 * u64::from(words));
        self.put((element, BUFFER_ELEMENTS as u32), item);
    }

    fn shorten(&mut self, at: Indirect, length: Reg) {
        self.steps_when_slow = true;
        let (array, bytes) = self.behind(at.pointer, at.offset);
        let length = self.int(length);
        let last = self.b.ins().iadd_imm_s(length, -1);
        let writable = self.load(I32, array, bytes as usize + ARRAY_WRITABLE);
        let is_outside = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, last, writable);
        self.slow_if(is_outside);
        self.set_length((array, bytes), length);
    }

    fn set_length(&mut self, (array, bytes): Displaced, length: Value) {
        self.store(array, bytes as usize + ARRAY_LENGTH, length);
        self.store(array, bytes as usize + ARRAY_WRITABLE, length);
    }

    fn code_at(&mut self, to: Reg, text: Reg, index: Reg) {
        let buffer = self.pointer(text);
        let start = self.int(text + 2);
        let length = self.int(text + 3);
        let index = self.int(index);
        let [inside, narrow, wide, done] = [(); 4].map(|()| self.b.create_block());
        let code = self.b.append_block_param(done, I32);
        let is_inside = self.b.ins().icmp(IntCC::UnsignedLessThan, index, length);
        let zero = self.int_constant(0);
        self.b.ins().brif(is_inside, inside, &[], done, &[zero.into()]);
        self.enter(inside);
        let position = self.b.ins().iadd(start, index);
        let kind = self.load(I8, buffer, CELL_KIND);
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
