//! Machine code for calls and returns. A call opens the same frame as in the interpreter, and is a real call as well.

use super::flow::words_of;
use super::registers::Moved;
use super::translator::Translator;
use super::{WORDS_FOR_A_CALL, is_returned_directly};
use crate::code::{CallInst, Dispatch, Entry, Link, OMITTED, PointerKind, Reg, Shared, THIS};
use crate::heap::offsets::OBJECT_DISPATCH;
use crate::schema::FRAME_HEADER_WORDS;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F32, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use std::mem::offset_of;

impl Translator<'_> {
    /// One check at the start covers all of a function's calls. Near any limit, the interpreter makes them instead.
    pub fn check_room_for_calls(&mut self) {
        let (linkage, frame_words) = (self.setting.linkage, self.body.frame_words());
        let depth = self.deepest_call();
        if depth == 0 {
            return;
        }
        self.slow_if_compares(IntCC::UnsignedLessThan, self.budget, depth.into());
        let here = self.b.ins().get_stack_pointer(I64);
        let lowest = self.field(I64, linkage.host_stack_limit);
        let is_too_deep = self.b.ins().icmp(IntCC::UnsignedLessThan, here, lowest);
        self.slow_if(is_too_deep);
        if frame_words > WORDS_FOR_A_CALL {
            let end = self.address_of(frame_words);
            let limit = self.field(I64, linkage.stack_limit);
            let promised = self.b.ins().imul_imm_u(self.budget, i64::from(4 * WORDS_FOR_A_CALL));
            let needed = self.b.ins().iadd(end, promised);
            let is_too_large = self.b.ins().icmp(IntCC::UnsignedGreaterThan, needed, limit);
            self.slow_if(is_too_large);
        }
        self.finish_slow_path();
        self.usage = Default::default();
    }

    pub fn call_or_return(&mut self, instruction: CallInst) {
        use CallInst::*;
        match instruction {
            Call { object, link, entry } => self.call(object, link, |this, _| this.constant(entry.bits())),
            CallVirtual { object, link, slot } => self.call_slot(object, link, offset_of!(Dispatch, first_slot), slot),
            CallGlobal { object, link, slot } => {
                self.call_slot(object, link, offset_of!(Dispatch, first_global_slot), slot);
            }
            CallDelegate { delegate, link } => {
                self.call(delegate, link, |this, object| this.delegate_entry(object, delegate));
            }
            CheckObject { object, .. } => _ = self.receiver(object),
            Return0 => self.leave(0),
            Return1 { result } | Return2 { result } | Return { result, .. } => self.leave(result),
        }
    }

    fn call_slot(&mut self, object: Reg, link: Link, table: usize, slot: u32) {
        self.call(object, link, |this, object| {
            let slot = this.int_constant(slot as i32);
            this.slot(object, table, slot)
        });
    }

    pub fn receiver(&mut self, object: Reg) -> Value {
        let object = self.pointer(object);
        if self.site().pointer != PointerKind::Sure && !self.op().follows_guard {
            self.slow_if_null(object);
        }
        object
    }

    pub fn slot(&mut self, object: Value, table: usize, slot: Value) -> Value {
        let dispatch = self.load(I64, object, OBJECT_DISPATCH);
        let slots = self.load(I64, dispatch, table);
        let address = self.indexed(slots, slot, 8);
        self.load(I64, address, 0)
    }

    fn delegate_entry(&mut self, object: Value, delegate: Reg) -> Value {
        let entries = self.constant(Shared::first_of(self.setting.image.entries()).bits());
        let function = self.int(delegate + 2);
        let declared = self.indexed(entries, function, size_of::<[Entry; 2]>() as u64);
        let slot = self.load(I32, declared, offset_of!(Entry, slot));
        let [overridden, done] = [(); 2].map(|()| self.b.create_block());
        let entry = self.b.append_block_param(done, I64);
        let is_direct = self.b.ins().icmp_imm_u(IntCC::Equal, slot, i64::from(Entry::NO_SLOT));
        self.b.ins().brif(is_direct, done, &[declared.into()], overridden, &[]);
        self.enter(overridden);
        let found = self.slot(object, offset_of!(Dispatch, first_slot), slot);
        self.b.ins().jump(done, &[found.into()]);
        self.enter(done);
        entry
    }

    /// Those of the current call, whose frame starts at `window`.
    pub fn keep_arguments_live(&mut self, window: Reg) {
        self.keep_live(words_of(window + OMITTED, 1));
        self.keep_live(u32::from(window) + FRAME_HEADER_WORDS..self.top());
    }

    fn call(&mut self, object: Reg, link: Link, find_entry: impl FnOnce(&mut Self, Value) -> Value) {
        let site = self.site();
        let window = u32::from(link.window);
        let this = self.receiver(object);
        let entry = find_entry(self, this);
        self.keep_live(0..window);
        self.keep_arguments_live(link.window);
        self.usage.calls = true;

        self.write_missing_headers();
        let (op, base) = (self.op(), self.base());
        let own_link = Link { result: link.result - base, window: link.window - base };
        self.write_header(link.window, entry, (op.code, op.index), own_link);
        self.store_register(window + u32::from(THIS), this);
        let machine_code = self.load(I64, entry, offset_of!(Entry, machine_code));
        let callee = self.address_of(window);
        let depth = self.body.frames[op.frame].depth + 1;
        let arguments = [self.machine, callee, self.b.ins().iadd_imm_s(self.budget, -i64::from(depth))];
        let outcome = self.call_address(machine_code, &arguments, Some(I64)).expect("a call has an outcome");
        self.return_if_exited(outcome);

        let words = site.ty.map_or(0, |ty| self.setting.schema.layouts.words(ty));
        let wanted = self.after().views;
        let of_result = self.wanted_views(words_of(link.result, words));
        self.reload(std::array::from_fn(|view| if words > 0 { wanted[view] - of_result[view] } else { wanted[view] }));
        let result = match site.ty {
            None => return,
            Some(_) if words == 1 => Moved::Parts(vec![self.b.ins().ireduce(I32, outcome)]),
            Some(ty) if is_returned_directly(self.setting.schema, ty) => Moved::Parts(vec![outcome]),
            ty => self.load_registers(window + FRAME_HEADER_WORDS, ty),
        };
        self.write_value(link.result, result);
    }

    fn leave(&mut self, result: Reg) {
        let ty = self.site().ty;
        let bits = match ty.map(|ty| (is_returned_directly(self.setting.schema, ty), self.read_value(result, Some(ty))))
        {
            Some((true, Moved::Parts(parts))) => self.widened(parts[0]),
            value => {
                if let Some((_, value)) = value {
                    self.store_registers(FRAME_HEADER_WORDS, value);
                }
                self.constant(0)
            }
        };
        self.b.ins().return_(&[bits]);
    }

    fn widened(&mut self, value: Value) -> Value {
        match self.b.func.dfg.value_type(value) {
            I64 => value,
            F32 => {
                let bits = self.b.ins().bitcast(I32, MemFlagsData::new(), value);
                self.widened(bits)
            }
            _ => self.b.ins().uextend(I64, value),
        }
    }
}
