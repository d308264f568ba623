//! Reads and writes the frame's registers, through their copies where they have any.

use super::flow::{View, Views, Wants, words_of};
use super::machine_code::{copy_words, zero_words};
use super::translator::{PLAIN, Translator, offset};
use crate::code::Reg;
use crate::package::{self, Base, Owner, Shape};
use cranelift_codegen::ir::types::{F32, F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Type, Value};
use std::ops::Range;

/// A larger value is copied in memory, and not part by part.
pub(super) const MAX_PARTS: u32 = 16;

impl View {
    pub fn ty(self) -> Type {
        match self {
            View::Int => I32,
            View::Float => F32,
            View::Pointer => I64,
            View::Double => F64,
        }
    }

    fn of(ty: Type) -> View {
        View::ALL.into_iter().find(|view| view.ty() == ty).expect("a register holds one of these")
    }
}

/// An address, and so many bytes past it.
pub(super) type Displaced = (Value, u32);

/// Something that has been read, and is yet to be written.
pub(super) enum Moved {
    Parts(Vec<Value>),
    /// So many words at this address.
    InMemory(Value, u32),
}

impl Translator<'_> {
    /// Each of the value's parts, unless there are too many. No type stands for a reference.
    fn parts(&self, ty: Option<package::Type>) -> Result<Vec<View>, u32> {
        let (schema, Some(ty)) = (self.setting.schema, ty) else {
            return Ok(vec![View::Pointer, View::Int, View::Int]);
        };
        let words = schema.layouts.words(ty);
        if words > MAX_PARTS {
            return Err(words);
        }
        let mut views = vec![Some(View::Int); words as usize];
        let mut pending = vec![(0, ty)];
        while let Some((at, ty)) = pending.pop() {
            match (ty.shape, ty.base) {
                (Shape::Fixed(count), element) => {
                    let stride = schema.layouts.of(element).words;
                    pending.extend((0..count).map(|index| (at + index * stride, package::Type::of(element))));
                }
                (Shape::Single, Base::Struct(id)) => {
                    let members = schema.all_fields(Owner::Struct(id));
                    pending.extend(members.map(|id| (at + schema.layouts.offset(id), schema.package[id].ty)));
                }
                (Shape::Single, Base::Float) => views[at as usize] = Some(View::Float),
                (Shape::Single, Base::Double) => views[at as usize..][..2].copy_from_slice(&[Some(View::Double), None]),
                _ if schema.layouts.words(ty) > 1 => {
                    views[at as usize..][..2].copy_from_slice(&[Some(View::Pointer), None])
                }
                _ => {}
            }
        }
        Ok(views.into_iter().flatten().collect())
    }

    /// Nothing else reaches a register that has a copy, which lets Cranelift keep what it has read from the heap.
    fn flags_for(&self, register: u32) -> MemFlagsData {
        PLAIN.with_alias_region(self.copies.of(register).map(|_| self.frame_region))
    }

    fn is_split(&self, register: u32, view: View) -> bool {
        self.copies.of(register).is_some() != self.copies.of(register + view.words() - 1).is_some()
    }

    pub fn load_register(&mut self, register: u32, view: View) -> Value {
        if self.is_split(register, view) {
            let [low, high] = [register, register + 1].map(|half| {
                let word = self.load_register(half, View::Int);
                self.b.ins().uextend(I64, word)
            });
            let high = self.b.ins().ishl_imm_u(high, 32);
            let bits = self.b.ins().bor(low, high);
            return self.b.ins().bitcast(view.ty(), MemFlagsData::new(), bits);
        }
        let flags = self.flags_for(register);
        self.b.ins().load(view.ty(), flags, self.frame, offset(4 * register))
    }

    pub fn store_register(&mut self, register: u32, value: Value) {
        if self.is_split(register, self.view_of(value)) {
            let value = self.b.ins().bitcast(I64, MemFlagsData::new(), value);
            let high = self.b.ins().ushr_imm_u(value, 32);
            for (half, bits) in [(register, value), (register + 1, high)] {
                let word = self.b.ins().ireduce(I32, bits);
                self.store_register(half, word);
            }
            return;
        }
        let flags = self.flags_for(register);
        self.b.ins().store(flags, value, self.frame, offset(4 * register));
    }

    pub fn view_of(&self, value: Value) -> View {
        View::of(self.b.func.dfg.value_type(value))
    }

    pub fn address_of(&mut self, register: impl Into<u32>) -> Value {
        self.b.ins().iadd_imm_u(self.frame, 4 * i64::from(register.into()))
    }

    /// The interpreter reads these if it runs the instruction, though machine code does not.
    pub fn keep_live(&mut self, registers: Range<u32>) {
        if self.plan.is_none() {
            self.usage.reads.live |= self.copies.among(registers);
        }
    }

    pub fn keep_stored(&mut self, registers: Range<u32>) {
        if self.plan.is_none() {
            self.usage.reads.stored |= self.copies.among(registers.clone());
            self.keep_live(registers);
        }
    }

    pub fn read(&mut self, register: impl Into<u32>, view: View) -> Value {
        let register = register.into();
        let words = register..register + view.words();
        match (self.copies.view(register, view), self.plan) {
            (Some(copy), Some(plan)) => {
                debug_assert!(plan.before[self.at].views[view as usize].contains(copy));
                let variable = self.variable(copy, view);
                return self.b.use_var(variable);
            }
            (Some(copy), None) => {
                self.usage.reads.views[view as usize].insert(copy);
                self.keep_live(words);
            }
            (None, _) => self.keep_stored(words),
        }
        self.load_register(register, view)
    }

    pub fn int(&mut self, register: impl Into<u32>) -> Value {
        self.read(register, View::Int)
    }

    pub fn float(&mut self, register: impl Into<u32>) -> Value {
        self.read(register, View::Float)
    }

    pub fn int64(&mut self, register: Reg) -> Value {
        self.read(register, View::Pointer)
    }

    pub fn double(&mut self, register: Reg) -> Value {
        self.read(register, View::Double)
    }

    /// The local that the register points to for as long as the frame lives.
    pub fn local_behind(&self, register: Reg) -> Option<Reg> {
        let addresses = &self.body.frames[0].code.heat.as_ref()?.addresses;
        addresses.iter().find(|&&(address, _)| address == register).map(|&(_, local)| local)
    }

    pub fn pointer(&mut self, register: Reg) -> Value {
        if let Some(local) = self.local_behind(register) {
            self.keep_live(words_of(register, 2));
            return self.address_of(local);
        }
        self.read(register, View::Pointer)
    }

    pub fn after(&self) -> Wants {
        self.plan.map_or_else(Wants::default, |plan| plan.after[self.at])
    }

    /// Makes these copies afresh.
    pub fn reload(&mut self, views: Views) {
        for view in View::ALL {
            for copy in views[view as usize].iter() {
                let value = self.load_register(self.copies.registers[usize::from(copy)], view);
                self.set_copy(copy, view, value);
            }
        }
    }

    fn set_copy(&mut self, copy: u8, view: View, value: Value) {
        let variable = self.variable(copy, view);
        self.b.def_var(variable, value);
    }

    /// The copies that are wanted after this instruction and that overlap these registers.
    pub fn wanted_views(&self, registers: Range<u32>) -> Views {
        View::ALL.map(|view| {
            let wanted = self.after().views[view as usize];
            wanted - (wanted - self.copies.among(registers.start.saturating_sub(view.words() - 1)..registers.end))
        })
    }

    /// An instruction writes once, after all of its reads.
    pub fn write(&mut self, first: Reg, values: &[Value]) {
        let words = words_of(first, values.iter().map(|&value| self.view_of(value).words()).sum());
        let mut missing = self.wanted_views(words.clone());
        let mut placed = Vec::with_capacity(values.len());
        let mut register = words.start;
        for &value in values {
            let own = self.view_of(value);
            for view in View::ALL.into_iter().filter(|view| view.words() == own.words()) {
                if let Some(copy) =
                    self.copies.view(register, view).filter(|&copy| missing[view as usize].contains(copy))
                {
                    let value =
                        if view == own { value } else { self.b.ins().bitcast(view.ty(), MemFlagsData::new(), value) };
                    self.set_copy(copy, view, value);
                    missing[view as usize] = missing[view as usize] - self.copies.among(register..register + 1);
                }
            }
            placed.push((register..register + own.words(), value));
            register += own.words();
        }
        for (mut registers, value) in placed {
            let start = registers.start;
            if missing != Views::default() || registers.any(|register| self.is_wanted_in_frame(register)) {
                self.store_register(start, value);
            }
        }
        self.reload(missing);
        self.usage.writes = words;
    }

    fn is_wanted_in_frame(&self, register: u32) -> bool {
        self.copies.of(register).is_none_or(|copy| self.after().stored.contains(copy))
    }

    /// Two words at a time, unless a copy of one is wanted.
    pub fn write_constant(&mut self, first: Reg, mut words: &[u32]) {
        let mut values = Vec::new();
        let mut register = u32::from(first);
        let after = self.after();
        while let Some(&word) = words.first() {
            let wants = |register, view: View| {
                self.copies.of(register).is_some_and(|copy| after.views[view as usize].contains(copy))
            };
            let is_apart = |register| wants(register, View::Int) || wants(register, View::Float);
            let starts_pair = |register| wants(register, View::Pointer) || wants(register, View::Double);
            let pair = || u64::from(word) | u64::from(words[1]) << 32;
            let view = match words.len() {
                2.. if wants(register, View::Pointer) => View::Pointer,
                2.. if wants(register, View::Double) => View::Double,
                2.. if !(is_apart(register) || is_apart(register + 1) || starts_pair(register + 1)) => View::Pointer,
                _ if wants(register, View::Float) => View::Float,
                _ => View::Int,
            };
            values.push(match view {
                View::Int => self.int_constant(word as i32),
                View::Float => self.b.ins().f32const(f32::from_bits(word)),
                View::Pointer => self.constant(pair()),
                View::Double => self.b.ins().f64const(f64::from_bits(pair())),
            });
            (words, register) = (&words[view.words() as usize..], register + view.words());
        }
        self.write(first, &values);
    }

    pub fn write_zeros(&mut self, first: Reg, words: u32) {
        if words <= 4 * MAX_PARTS {
            return self.write_constant(first, &vec![0; words as usize]);
        }
        let arguments = [self.address_of(first), self.constant(words.into())];
        self.call_helper(zero_words as *const () as u64, &arguments, None);
        self.wrote_in_memory(words_of(first, words));
    }

    fn wrote_in_memory(&mut self, registers: Range<u32>) {
        self.reload(self.wanted_views(registers.clone()));
        self.usage.writes = registers;
    }

    fn gather(&mut self, views: Vec<View>, mut part: impl FnMut(&mut Self, u32, View) -> Value) -> Moved {
        let mut at = 0;
        let values = views.into_iter().map(|view| {
            at += view.words();
            part(self, at - view.words(), view)
        });
        Moved::Parts(values.collect())
    }

    pub fn read_value(&mut self, first: Reg, ty: Option<package::Type>) -> Moved {
        match self.parts(ty) {
            Ok(views) => self.gather(views, |this, at, view| this.read(u32::from(first) + at, view)),
            Err(words) => {
                self.keep_stored(words_of(first, words));
                Moved::InMemory(self.address_of(first), words)
            }
        }
    }

    /// Straight from the frame, as for a callee's result.
    pub fn load_registers(&mut self, first: u32, ty: Option<package::Type>) -> Moved {
        match self.parts(ty) {
            Ok(views) => self.gather(views, |this, at, view| this.load_register(first + at, view)),
            Err(words) => Moved::InMemory(self.address_of(first), words),
        }
    }

    pub fn store_registers(&mut self, mut register: u32, value: Moved) {
        let Moved::Parts(values) = value else { return self.store_value((self.frame, 4 * register), value) };
        for value in values {
            self.store_register(register, value);
            register += self.view_of(value).words();
        }
    }

    pub fn load_value(&mut self, (address, bytes): Displaced, ty: Option<package::Type>) -> Moved {
        match self.parts(ty) {
            Ok(views) => self
                .gather(views, |this, at, view| this.b.ins().load(view.ty(), PLAIN, address, offset(bytes + 4 * at))),
            Err(words) => Moved::InMemory(self.b.ins().iadd_imm_u(address, i64::from(bytes)), words),
        }
    }

    pub fn write_value(&mut self, first: Reg, value: Moved) {
        match value {
            Moved::Parts(values) => self.write(first, &values),
            Moved::InMemory(_, words) => {
                self.store_value((self.frame, 4 * u32::from(first)), value);
                self.wrote_in_memory(words_of(first, words));
            }
        }
    }

    pub fn store_value(&mut self, (address, mut bytes): Displaced, value: Moved) {
        match value {
            Moved::Parts(values) => {
                for value in values {
                    self.b.ins().store(PLAIN, value, address, offset(bytes));
                    bytes += 4 * self.view_of(value).words();
                }
            }
            Moved::InMemory(from, words) => {
                let arguments = [self.b.ins().iadd_imm_u(address, i64::from(bytes)), from, self.constant(words.into())];
                self.call_helper(copy_words as *const () as u64, &arguments, None);
            }
        }
    }
}
