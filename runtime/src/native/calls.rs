//! Native code for calls and returns. A call opens the same frame as in the interpreter, and is a real call as well.

use super::flow::words_of;
use super::registers::Moved;
use super::translator::Translator;
use super::{WORDS_FOR_A_CALL, is_returned_directly};
use crate::code::{Dispatch, ENTRY, Entry, Inst, LINK, Link, OMITTED, PointerKind, RETURN_ADDRESS, Reg, THIS};
use crate::heap::offsets::OBJECT_DISPATCH;
use crate::schema::FRAME_HEADER_WORDS;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F32, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use std::mem::offset_of;

impl Translator<'_> {
    /// One check at the start covers all of a function's calls. Near any limit, the interpreter makes them instead.
    pub fn check_room_for_calls(&mut self, reached: &[usize]) {
        let (code, linkage) = (self.job.code, self.job.linkage);
        let is_call = |&at: &usize| {
            matches!(
                code.instructions[at],
                Inst::Call(..) | Inst::CallVirtual(..) | Inst::CallGlobal(..) | Inst::CallDelegate(..)
            )
        };
        if !reached.iter().any(is_call) {
            return;
        }
        self.slow_if_null(self.budget);
        let (here, lowest) = (self.b.ins().get_stack_pointer(I64), self.field(I64, linkage.host_stack_limit));
        let is_too_deep = self.b.ins().icmp(IntCC::UnsignedLessThan, here, lowest);
        self.slow_if(is_too_deep);
        if code.frame_words > WORDS_FOR_A_CALL {
            let (end, limit) = (self.address_of(code.frame_words), self.field(I64, linkage.stack_limit));
            let promised = self.b.ins().imul_imm_u(self.budget, i64::from(4 * WORDS_FOR_A_CALL));
            let needed = self.b.ins().iadd(end, promised);
            let is_too_large = self.b.ins().icmp(IntCC::UnsignedGreaterThan, needed, limit);
            self.slow_if(is_too_large);
        }
        self.finish_slow_path();
        self.effects = Default::default();
    }

    /// `None` for an instruction of another kind.
    pub fn call_or_return(&mut self, instruction: Inst) -> Option<()> {
        match instruction {
            Inst::Call(object, link, entry) => self.call(object, link, |this, _| this.constant(entry.bits())),
            Inst::CallVirtual(object, link, slot) | Inst::CallGlobal(object, link, slot) => {
                let is_global = matches!(instruction, Inst::CallGlobal(..));
                let table =
                    if is_global { offset_of!(Dispatch, first_global_slot) } else { offset_of!(Dispatch, first_slot) };
                self.call(object, link, |this, object| {
                    let slot = this.int_constant(slot as i32);
                    this.slot(object, table, slot)
                });
            }
            Inst::CallDelegate(delegate, link) => {
                self.call(delegate, link, |this, object| this.delegate_entry(object, delegate))
            }
            Inst::CheckObject(object, ..) => _ = self.receiver(object),
            Inst::Return0 => self.leave(0),
            Inst::Return1(result) | Inst::Return2(result) | Inst::Return(result, _) => self.leave(result),
            _ => return None,
        }
        Some(())
    }

    fn receiver(&mut self, object: Reg) -> Value {
        let object = self.pointer(object);
        if self.site().pointer != PointerKind::Sure {
            self.slow_if_null(object);
        }
        object
    }

    fn slot(&mut self, object: Value, table: usize, slot: Value) -> Value {
        let dispatch = self.load(I64, object, OBJECT_DISPATCH);
        let slots = self.load(I64, dispatch, table);
        let address = self.indexed(slots, slot, 8);
        self.load(I64, address, 0)
    }

    fn delegate_entry(&mut self, object: Value, delegate: Reg) -> Value {
        let (entries, function) = (self.constant(self.job.image.entries().bits()), self.int(delegate + 2));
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

    fn call(&mut self, object: Reg, link: Link, find_entry: impl FnOnce(&mut Self, Value) -> Value) {
        let (site, window) = (self.site(), u32::from(link.window));
        let this = self.receiver(object);
        let entry = find_entry(self, this);
        for registers in [0..window, words_of(link.window + OMITTED, 1), window + FRAME_HEADER_WORDS..site.top.into()] {
            self.keep_live(registers);
        }
        self.effects.calls = true;

        let return_address = self.constant(self.job.code.instruction(self.at as u32 + 1).bits());
        let link_bits = self.int_constant((u32::from(link.result) | window << 16).cast_signed());
        for (field, value) in [(RETURN_ADDRESS, return_address), (ENTRY, entry), (LINK, link_bits), (THIS, this)] {
            self.store_register(window + u32::from(field), value);
        }
        let (native, callee) = (self.load(I64, entry, offset_of!(Entry, native)), self.address_of(window));
        let arguments = [self.machine, callee, self.b.ins().iadd_imm_s(self.budget, -1)];
        let outcome = self.call_address(native, &arguments, Some(I64)).expect("a call has an outcome");
        self.return_if_exited(outcome);

        let words = site.ty.map_or(0, |ty| self.job.schema.layouts.words(ty));
        let (wanted, of_result) = (self.after().views, self.wanted_views(words_of(link.result, words)));
        self.reload([0, 1, 2].map(|view| if words > 0 { wanted[view] - of_result[view] } else { wanted[view] }));
        let result = match site.ty {
            None => return,
            Some(_) if words == 1 => Moved::Parts(vec![self.b.ins().ireduce(I32, outcome)]),
            Some(ty) if is_returned_directly(self.job.schema, ty) => Moved::Parts(vec![outcome]),
            ty => self.load_registers(window + FRAME_HEADER_WORDS, ty),
        };
        self.write_value(link.result, result);
    }

    fn leave(&mut self, result: Reg) {
        let ty = self.site().ty;
        let bits = match ty.map(|ty| (is_returned_directly(self.job.schema, ty), self.read_value(result, Some(ty)))) {
            Some((true, Moved::Parts(parts))) => self.widened(parts[0]),
            value => {
                value.into_iter().for_each(|(_, value)| self.store_registers(FRAME_HEADER_WORDS, value));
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
