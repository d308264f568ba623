//! Machine code for the frames of inlined callees: entering and leaving one, and giving it a header once that can be seen.

use super::body::{Action, Call, Op};
use super::flow::words_of;
use super::translator::Translator;
use crate::code::{Code, Dispatch, ENTRY, Effects, Inst, LINK, Link, RETURN_ADDRESS, Reg, Shared, Site, THIS};
use crate::schema::POINTER_WORDS;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use std::mem::offset_of;

impl Translator<'_> {
    /// Where the current op's frame starts.
    pub fn base(&self) -> Reg {
        self.body.frames[self.op().frame].base
    }

    /// The address of a frame, and the budget of its code.
    pub fn frame_and_budget(&mut self, frame: usize) -> [Value; 2] {
        let frame = self.body.frames[frame];
        [self.address_of(frame.base), self.b.ins().iadd_imm_s(self.budget, -i64::from(frame.depth))]
    }

    pub fn enter_frame(&mut self, call: Inst, frame: usize) {
        let callee = self.body.frames[frame];
        let (Inst::Call { object, .. } | Inst::CallVirtual { object, .. }) = call else {
            unreachable!("{call:?} is never inlined")
        };
        let this = self.receiver(object);
        if self.has_slow_path() {
            self.keep_arguments_live(callee.base);
        }
        if let Inst::CallVirtual { slot, .. } = call {
            let slot = self.int_constant(slot.cast_signed());
            let found = self.slot(this, offset_of!(Dispatch, first_slot), slot);
            let expected = self.constant(Shared::new(callee.entry).bits());
            let is_other = self.b.ins().icmp(IntCC::NotEqual, found, expected);
            let otherwise = self.jump_target();
            self.branch_to(otherwise, is_other, true);
        }
        self.write(callee.base + THIS, &[this]);
    }

    pub fn leave_frame(&mut self, instruction: Inst) {
        let call = self.body.frames[self.op().frame].call.expect("the frame is inlined");
        if let Inst::Return1 { result } | Inst::Return2 { result } | Inst::Return { result, .. } = instruction {
            let value = self.read_value(result, self.site().ty);
            self.write_value(self.body.frames[call.frame].base + call.link.result, value);
        }
        self.jump();
    }

    /// After an exit among the early returns, the interpreter runs the rest of the callee, and may read anything.
    pub fn abandon_frame(&mut self) {
        self.keep_live(0..self.top());
        self.jump();
    }

    /// Sets all of a header but the object, for the frame at `base`. The call is instruction `index` of the code.
    pub fn write_header(&mut self, base: Reg, entry: Value, (code, index): (&Code, u32), link: Link) {
        let return_address = self.constant(code.instruction(index + 1).bits());
        let link = self.int_constant((u32::from(link.result) | u32::from(link.window) << 16).cast_signed());
        for (field, value) in [(RETURN_ADDRESS, return_address), (ENTRY, entry), (LINK, link)] {
            self.store_register(u32::from(base + field), value);
        }
    }

    /// For an inlined frame and its callers, apart from those that have a bit in `present`.
    pub fn write_headers(&mut self, innermost: usize, present: u64) {
        let body = self.body;
        for (_, frame, Call { frame: caller, index, link }) in
            body.inlined_frames(innermost).filter(|(number, ..)| present >> number & 1 == 0)
        {
            let entry = self.constant(Shared::new(frame.entry).bits());
            self.write_header(frame.base, entry, (body.frames[caller].code, index), link);
        }
    }

    /// For a call out of the current op.
    pub fn write_missing_headers(&mut self) {
        if let Some(plan) = self.plan {
            self.write_headers(self.op().frame, plan.headers[self.at]);
        }
    }

    /// What a collection at the current op would trace, in all of its frames.
    pub fn keep_roots_live(&mut self) {
        let (body, op) = (self.body, self.op());
        self.keep_roots_of(op.code, op.site(), self.base());
        for (_, frame, call) in body.inlined_frames(op.frame) {
            self.keep_live(words_of(frame.base + THIS, POINTER_WORDS));
            let caller = body.frames[call.frame];
            self.keep_roots_of(caller.code, &caller.code.sites[call.index as usize], caller.base);
        }
    }

    fn keep_roots_of(&mut self, code: &Code, site: &Site, base: Reg) {
        for root in code.roots_at(site) {
            self.keep_live(words_of(base + root.register, self.setting.schema.layouts.words(root.ty)));
        }
    }

    /// How many calls it can be deep in, counting a real one from the innermost frame.
    pub fn deepest_call(&self) -> u32 {
        let depth = |op: &Op| {
            let is_call = match op.action {
                Action::Run(instruction) => instruction.has(Effects::CALLS),
                Action::Enter(..) => true,
                Action::Leave(_) | Action::Abandon | Action::Exit => false,
            };
            self.body.frames[op.frame].depth + u32::from(is_call)
        };
        self.body.ops.iter().map(depth).max().unwrap_or(0)
    }
}
