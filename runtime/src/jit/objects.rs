//! Machine code that makes objects, casts them, and finds defaults and delegates.

use super::translator::Translator;
use crate::code::{Dispatch, ObjectInst, Reg, Shared};
use crate::heap::ObjectFlags;
use crate::heap::offsets::*;
use crate::package::ClassId;
use crate::schema::OBJECT_HEADER_WORDS;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use std::mem::offset_of;

/// A larger object is left to a helper, whose cost is then small beside that of the copy.
const MAX_COPIED_WORDS: u32 = 48;

impl Translator<'_> {
    pub fn object(&mut self, instruction: ObjectInst) {
        use ObjectInst::*;
        match instruction {
            New { to, class } => self.new_object(to, class),
            ClassObject { to, class } => {
                let id = self.int_constant(class.0 as i32);
                self.static_object(to, id, CLASS_OBJECT);
            }
            Defaults { to, class } => {
                let id = self.int_constant(class.0 as i32);
                self.static_object(to, id, CLASS_DEFAULTS);
            }
            DefaultsOf { to, class } => {
                let class = self.pointer(class);
                self.slow_if_null(class);
                let id = self.load(I32, class, OBJECT_IDENTITY + 4);
                self.static_object(to, id, CLASS_DEFAULTS);
            }
            OwnDefaults { to, object } => {
                let object = self.pointer(object);
                let class = self.of_dispatch(object, offset_of!(Dispatch, class));
                self.static_object(to, class, CLASS_DEFAULTS);
            }
            UnlessDestroyed { to, object } => {
                let object = self.pointer(object);
                let alive = self.unless_null(object, &[object], |this| {
                    let flags = this.load(I8, object, CELL_FLAGS);
                    let is_destroyed = this.b.ins().band_imm_u(flags, i64::from(ObjectFlags::DESTROYED.bits()));
                    let none = this.constant(0);
                    vec![this.b.ins().select(is_destroyed, none, object)]
                });
                self.write(to, &alive);
            }
            Cast { to, object, first, count } => {
                let object = self.pointer(object);
                let cast = self.unless_null(object, &[object], |this| {
                    let order = this.of_dispatch(object, offset_of!(Dispatch, order));
                    let rank = this.b.ins().iadd_imm_s(order, -i64::from(first));
                    let fits = this.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, rank, i64::from(count));
                    let none = this.constant(0);
                    vec![this.b.ins().select(fits, object, none)]
                });
                self.write(to, &cast);
            }
            BindDelegate { to, object, offset, fallback } => {
                let object = self.pointer(object);
                let fallback = self.int_constant(fallback.0 as i32);
                let bytes = 4 * offset as usize;
                let delegate = self.unless_null(object, &[object, fallback], |this| {
                    let target = this.load(I64, object, bytes);
                    let function = this.load(I32, object, bytes + 8);
                    vec![this.b.ins().select(target, target, object), this.b.ins().select(target, function, fallback)]
                });
                self.write(to, &delegate);
            }
        }
    }

    fn of_dispatch(&mut self, object: Value, field: usize) -> Value {
        let dispatch = self.load(I64, object, OBJECT_DISPATCH);
        self.load(I32, dispatch, field)
    }

    fn unless_null(
        &mut self,
        pointer: Value,
        when_null: &[Value],
        otherwise: impl FnOnce(&mut Self) -> Vec<Value>,
    ) -> Vec<Value> {
        let [present, done] = [(); 2].map(|()| self.b.create_block());
        let types = Vec::from_iter(when_null.iter().map(|&value| self.b.func.dfg.value_type(value)));
        let results = types.into_iter().map(|ty| self.b.append_block_param(done, ty)).collect();
        let arguments = |values: &[Value]| Vec::from_iter(values.iter().map(|&value| value.into()));
        self.b.ins().brif(pointer, present, &[], done, &arguments(when_null));
        self.enter(present);
        let values = otherwise(self);
        self.b.ins().jump(done, &arguments(&values));
        self.enter(done);
        results
    }

    fn class_data(&mut self, class: Value) -> Value {
        let classes = self.field(I64, self.setting.linkage.heap + HEAP_CLASSES);
        self.indexed(classes, class, CLASS_SIZE as u64)
    }

    /// A step makes it, at its first use in each VM.
    fn static_object(&mut self, to: Reg, class: Value, field: usize) {
        self.steps_when_slow = true;
        let data = self.class_data(class);
        let object = self.load(I64, data, field);
        self.slow_if_null(object);
        self.write(to, &[object]);
    }

    fn new_object(&mut self, to: Reg, class: ClassId) {
        let linkage = self.setting.linkage;
        let dispatch = self.setting.image.stateless(class);
        let layout = self.setting.schema.class_layout(class);
        let is_plain = layout.arrays.is_empty() && layout.words <= MAX_COPIED_WORDS;
        let Some(run) = run_for(layout.words).filter(|_| is_plain) else { return self.step() };
        self.steps_when_slow = true;
        let class = self.int_constant(class.0 as i32);
        let data = self.class_data(class);
        let template = self.load(I64, data, CLASS_TEMPLATE);
        self.slow_if_null(template);
        let [used, due, cell, end] =
            [HEAP_USED, HEAP_NEXT_COLLECTION, run.cursor, run.end].map(|field| self.field(I64, linkage.heap + field));
        for (value, limit) in [(used, due), (cell, end)] {
            let is_reached = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, value, limit);
            self.slow_if(is_reached);
        }

        let cursor = self.b.ins().iadd_imm_u(cell, run.cell_bytes as i64);
        let number = self.load(I32, data, CLASS_NEXT_NUMBER);
        self.set_field(linkage.heap + run.cursor, cursor);
        let next_number = self.b.ins().iadd_imm_u(number, 1);
        self.store(data, CLASS_NEXT_NUMBER, next_number);
        let mark = self.field(I8, linkage.heap + HEAP_BIRTH_MARK);
        let mark = self.b.ins().uextend(I32, mark);
        let header = self.b.ins().bor_imm_u(mark, i64::from(OBJECT_HEADER));
        let zero = self.int_constant(0);
        let dispatch_address = self.constant(Shared::new(dispatch).bits());
        let none = self.constant(0);
        let identity = [(OBJECT_IDENTITY, zero), (OBJECT_IDENTITY + 4, number)];
        let fields = [(0, header), (OBJECT_RECORD, zero), (OBJECT_DISPATCH, dispatch_address), (OBJECT_OUTER, none)];
        for (field, value) in fields.into_iter().chain(identity) {
            self.store(cell, field, value);
        }
        // Cells have an even number of words.
        for bytes in (OBJECT_HEADER_WORDS..layout.words).step_by(2).map(|word| 4 * word as usize) {
            let pair = self.load(I64, template, bytes);
            self.store(cell, bytes, pair);
        }
        self.write(to, &[cell]);
    }
}
