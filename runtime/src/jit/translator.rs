//! Turns instructions into Cranelift's, and lays out their blocks and their ways out.
//!
//! It goes through a function twice. The first time only notes what each instruction reads and writes, so that the plan
//! for the second cannot disagree with the code.

use super::body::{Action, Body, Op};
use super::flow::{Copies, MAX_COPIES, Plan, Usage, View};
use super::{EXITED, Setting};
use crate::code::{ControlInst, Effects, Family, Inst, InterpretedInst, Operand, Routine, Site};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{
    AbiParam, AliasRegion, AliasRegionData, AtomicRmwOp, Block, Function, InstBuilder, MemFlagsData, Signature, Type,
    Value,
};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};

/// Words are aligned to four bytes only, and nothing that machine code touches is unmapped.
pub(super) const PLAIN: MemFlagsData = MemFlagsData::new().with_notrap();

pub(super) struct Translator<'a> {
    pub b: FunctionBuilder<'a>,
    pub setting: Setting<'a>,
    pub body: &'a Body<'a>,
    pub copies: &'a Copies,
    /// `None` the first time.
    pub plan: Option<&'a Plan>,
    pub frame_region: AliasRegion,
    pub machine: Value,
    pub frame: Value,
    pub budget: Value,
    /// The current op, and what it has done so far.
    pub at: usize,
    pub usage: Usage,
    /// Whether its slow path is a step. Otherwise it is an exit.
    pub steps_when_slow: bool,
    /// One for each of the plan's hoists.
    pub hoisted: Vec<Option<Variable>>,
    slow: Option<Block>,
    variables: [[Option<Variable>; MAX_COPIES]; View::ALL.len()],
    targets: Vec<Option<Block>>,
    /// For each frame that has an exit. It takes the instruction to go on at.
    exits: Vec<Option<Block>>,
    /// Returns, once something else has said where to go on.
    exited: Block,
}

/// Offsets within a value, a frame or the machine are far below 2 GiB.
pub(super) fn offset(bytes: impl TryInto<i32>) -> i32 {
    bytes.try_into().ok().expect("an offset fits in 31 bits")
}

pub(super) fn translate(
    setting: Setting,
    body: &Body,
    target: TargetFrontendConfig,
    function: &mut Function,
    context: &mut FunctionBuilderContext,
) {
    let copies = Copies::new(setting.schema, body);
    let mut pass = |plan: Option<&Plan>| {
        function.clear();
        function.signature = Signature::new(target.default_call_conv);
        function.signature.params.extend([AbiParam::new(I64); 3]);
        function.signature.returns.push(AbiParam::new(I64));
        let mut translator = Translator::new(FunctionBuilder::new(function, context), setting, body, &copies, plan);
        let usages = translator.function();
        translator.b.seal_all_blocks();
        translator.b.finalize(target);
        usages
    };
    let usages = pass(None);
    pass(Some(&Plan::new(setting.schema, body, &copies, &usages)));
}

/// Whether the machine code of an instruction writes only where its row says, and has a slow path only if that allows one.
fn agrees_with_table(instruction: Inst, usage: &Usage) -> bool {
    let is_written = |(_, operand): (&str, Operand)| {
        if let Operand::Out(register) | Operand::InOut(register) = operand {
            u32::from(register) == usage.writes.start
        } else {
            // These two name their results themselves.
            matches!(operand, Operand::Link(_) | Operand::Routine(_))
        }
    };
    let may_be_slow =
        instruction.has(Effects::FAULTS | Effects::SUSPENDS) || matches!(instruction.family(), Family::Memory(_));
    (usage.writes.is_empty() || instruction.operands().into_iter().any(is_written)) && (may_be_slow || !usage.may_exit)
}

impl<'a> Translator<'a> {
    fn new(
        mut b: FunctionBuilder<'a>,
        setting: Setting<'a>,
        body: &'a Body,
        copies: &'a Copies,
        plan: Option<&'a Plan>,
    ) -> Translator<'a> {
        let [prologue, exited] = [(); 2].map(|()| b.create_block());
        b.append_block_params_for_function_params(prologue);
        b.set_cold_block(exited);
        b.switch_to_block(prologue);
        b.seal_block(prologue);
        let [machine, frame, budget] = [0, 1, 2].map(|index| b.block_params(prologue)[index]);
        Translator {
            frame_region: b.func.dfg.alias_regions.insert(AliasRegionData { user_id: 0, description: "frame".into() }),
            b,
            setting,
            body,
            copies,
            plan,
            machine,
            frame,
            budget,
            // An exit before anything has run must go on past the gate, or it would come straight back.
            at: body.start + 1,
            usage: Usage::default(),
            steps_when_slow: false,
            hoisted: vec![None; plan.map_or(0, |plan| plan.hoists.len())],
            slow: None,
            variables: [[None; MAX_COPIES]; View::ALL.len()],
            targets: vec![None; body.ops.len()],
            exits: vec![None; body.frames.len()],
            exited,
        }
    }

    fn function(&mut self) -> Vec<Usage> {
        let body = self.body;
        let mut is_loop = vec![false; body.ops.len()];
        for (at, op) in body.ops.iter().enumerate() {
            for &target in &op.targets {
                self.target(target);
                is_loop[target] |= target <= at;
            }
            // Nothing else may lead there, and it still needs a block.
            if let Some((target, _)) = op.on_none {
                self.target(target);
            }
        }
        self.check_room_for_calls();
        if let Some(plan) = self.plan {
            self.reload(plan.before[body.start].views);
        }
        self.hoist(body.start, true);
        let start = self.target(body.start);
        self.b.ins().jump(start, &[]);

        let mut usages = vec![Usage::default(); body.ops.len()];
        let mut is_open = false;
        for (at, op) in body.ops.iter().enumerate() {
            if let Some(block) = self.targets[at] {
                if is_open {
                    self.hoist(at, false);
                    self.b.ins().jump(block, &[]);
                }
                self.b.switch_to_block(block);
                if !is_loop[at] {
                    self.b.seal_block(block);
                }
            }
            self.at = at;
            self.slow = None;
            self.steps_when_slow = op.exits_often;
            match op.action {
                Action::Run(instruction) => self.instruction(instruction),
                Action::Enter(call, frame) => self.enter_frame(call, frame),
                Action::Leave(instruction) => self.leave_frame(instruction),
                Action::Abandon => self.abandon_frame(),
                Action::Exit => self.exit_here(),
            }
            self.finish_slow_path();
            if let Action::Run(instruction) = op.action {
                debug_assert!(agrees_with_table(instruction, &self.usage), "{instruction:?}");
            }
            usages[at] = std::mem::take(&mut self.usage);
            is_open = op.goes_on();
        }
        self.finish_exits();
        usages
    }

    fn instruction(&mut self, instruction: Inst) {
        match instruction.family() {
            Family::Move(instruction) => self.move_in_frame(instruction),
            Family::Scalar(instruction) => self.scalar_arithmetic(instruction),
            Family::Wide(instruction) => self.wide_arithmetic(instruction),
            Family::Vector(instruction) => self.vector_arithmetic(instruction),
            Family::Text(instruction) => self.text(instruction),
            Family::Branch(instruction) => self.branch(instruction),
            Family::Memory(instruction) => self.access(instruction),
            Family::Object(instruction) => self.object(instruction),
            Family::Call(instruction) => self.call_or_return(instruction),
            Family::Control(instruction) => self.control(instruction),
            Family::Interpreted(instruction) => self.suspension(instruction),
        }
    }

    /// The interpreter is what suspends, and a save can then read all of the frame.
    fn suspension(&mut self, instruction: InterpretedInst) {
        use InterpretedInst::*;
        let linkage = self.setting.linkage;
        let is_due = match instruction {
            SuspendIfInterrupted => self.field(I8, linkage.is_interrupted),
            SuspendIfSpent if self.setting.image.flavor.metered => {
                let [fuel, least] = [linkage.fuel, linkage.pause_below].map(|field| self.field(I64, field));
                self.b.ins().icmp(IntCC::UnsignedLessThan, fuel, least)
            }
            SuspendIfSpent => return,
            SuspendIfWaiting
            | Sleep { .. }
            | RepeatIfWaiting { .. }
            | GotoLabel { .. }
            | Point { .. }
            | Lower
            | Exit => {
                unreachable!("machine code never comes to {instruction:?}")
            }
        };
        self.keep_live(0..self.top());
        self.slow_if(is_due);
    }

    fn control(&mut self, instruction: ControlInst) {
        match instruction {
            ControlInst::Jump { .. } => self.jump(),
            ControlInst::Switch { a, first, .. } => self.switch(a, first),
            ControlInst::Fuel { steps } => self.count_down(self.setting.linkage.fuel, steps),
            ControlInst::CountJumps { jumps } => self.count_down(self.setting.linkage.jumps_left, jumps),
            ControlInst::Gate { .. } => {}
            ControlInst::Count { counter } => {
                let address = self.constant(counter.bits());
                let one = self.constant(1);
                self.b.ins().atomic_rmw(I64, PLAIN, AtomicRmwOp::Add, address, one);
            }
            ControlInst::Probe => {
                self.steps_when_slow = true;
                let flag = self.field(I64, self.setting.linkage.sample_flag);
                let is_set = self.b.ins().atomic_load(I8, PLAIN, flag);
                self.slow_if(is_set);
            }
            ControlInst::Routine { routine }
                if let Routine::LoadShared { to, pointer, offset, ty } = *self.op().code.routine(routine) =>
            {
                self.load_shared(self.base() + to, self.base() + pointer, offset, ty);
            }
            ControlInst::Native { .. } | ControlInst::Routine { .. } => self.step(),
        }
    }

    /// Takes from a counter of the machine, unless that has too little.
    fn count_down(&mut self, field: usize, amount: u32) {
        let count = self.field(I64, field);
        self.slow_if_compares(IntCC::UnsignedLessThan, count, amount.into());
        let left = self.b.ins().iadd_imm_s(count, -i64::from(amount));
        self.set_field(field, left);
    }

    pub fn op(&self) -> &'a Op<'a> {
        &self.body.ops[self.at]
    }

    pub fn site(&self) -> &'a Site {
        self.op().site()
    }

    /// Where the registers that are in use end.
    pub fn top(&self) -> u32 {
        u32::from(self.base()) + u32::from(self.site().top)
    }

    pub fn variable(&mut self, copy: u8, view: View) -> Variable {
        *self.variables[view as usize][usize::from(copy)].get_or_insert_with(|| self.b.declare_var(view.ty()))
    }

    pub fn constant(&mut self, bits: u64) -> Value {
        self.b.ins().iconst(I64, bits.cast_signed())
    }

    pub fn int_constant(&mut self, value: i32) -> Value {
        self.b.ins().iconst(I32, i64::from(value.cast_unsigned()))
    }

    pub fn load(&mut self, ty: Type, address: Value, bytes: usize) -> Value {
        self.b.ins().load(ty, PLAIN, address, offset(bytes))
    }

    pub fn store(&mut self, address: Value, bytes: usize, value: Value) {
        self.b.ins().store(PLAIN, value, address, offset(bytes));
    }

    /// A field of the machine.
    pub fn field(&mut self, ty: Type, bytes: usize) -> Value {
        self.load(ty, self.machine, bytes)
    }

    pub fn set_field(&mut self, bytes: usize, value: Value) {
        self.store(self.machine, bytes, value);
    }

    /// The address of element `index`, which is an unsigned int.
    pub fn indexed(&mut self, start: Value, index: Value, stride_bytes: u64) -> Value {
        let index = self.b.ins().uextend(I64, index);
        let bytes = self.b.ins().imul_imm_u(index, stride_bytes.cast_signed());
        self.b.ins().iadd(start, bytes)
    }

    pub fn target(&mut self, at: usize) -> Block {
        *self.targets[at].get_or_insert_with(|| self.b.create_block())
    }

    pub fn jump_target(&mut self) -> Block {
        self.target(self.op().targets[0])
    }

    pub fn jump(&mut self) {
        let target = self.jump_target();
        self.b.ins().jump(target, &[]);
    }

    /// Goes on in a block that nothing else will jump to.
    pub fn enter(&mut self, block: Block) {
        self.b.switch_to_block(block);
        self.b.seal_block(block);
    }

    /// Goes to `block` if the condition comes out as `outcome`, and otherwise on.
    pub fn branch_to(&mut self, block: Block, condition: Value, outcome: bool) {
        let otherwise = self.b.create_block();
        let (when_true, when_false) = if outcome { (block, otherwise) } else { (otherwise, block) };
        self.b.ins().brif(condition, when_true, &[], when_false, &[]);
        self.enter(otherwise);
    }

    /// Runs what `then` adds only if the condition is not zero.
    pub fn only_if(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        let done = self.b.create_block();
        self.branch_to(done, condition, false);
        then(self);
        self.b.ins().jump(done, &[]);
        self.enter(done);
    }

    /// Nothing may be changed before this, since the slow path runs all of the instruction.
    pub fn slow_if(&mut self, condition: Value) {
        self.slow_when(condition, true);
    }

    pub fn slow_if_null(&mut self, pointer: Value) {
        self.slow_when(pointer, false);
    }

    pub fn slow_if_compares(&mut self, relation: IntCC, value: Value, constant: i64) {
        let condition = self.b.ins().icmp_imm_s(relation, value, constant);
        self.slow_if(condition);
    }

    fn slow_when(&mut self, condition: Value, outcome: bool) {
        let slow = *self.slow.get_or_insert_with(|| self.b.create_block());
        self.b.set_cold_block(slow);
        self.branch_to(slow, condition, outcome);
    }

    pub fn has_slow_path(&self) -> bool {
        self.slow.is_some()
    }

    pub fn finish_slow_path(&mut self) {
        let Some(slow) = self.slow.take() else { return };
        let onward = self.b.create_block();
        self.b.ins().jump(onward, &[]);
        self.enter(slow);
        if self.steps_when_slow {
            self.usage.changes_arrays = true;
            self.note_exit();
            self.call_step();
            self.b.ins().jump(onward, &[]);
        } else {
            self.exit();
        }
        self.enter(onward);
    }

    /// A slow path can start a collection.
    fn note_exit(&mut self) {
        self.usage.may_exit = true;
        if self.plan.is_none() {
            self.keep_roots_live();
        }
    }

    /// Has the interpreter run the current op.
    fn exit(&mut self) {
        self.note_exit();
        let op = self.op();
        let next = self.constant(op.code.instruction(op.index).bits());
        let exit = *self.exits[op.frame].get_or_insert_with(|| self.b.create_block());
        self.b.ins().jump(exit, &[next.into()]);
    }

    /// As `exit`, where machine code does not know what the interpreter will read.
    fn exit_here(&mut self) {
        self.keep_live(0..self.top());
        self.exit();
    }

    /// Leaves all of the instruction to a helper.
    pub fn step(&mut self) {
        self.keep_live(0..self.top());
        self.usage.calls = true;
        self.call_step();
    }

    fn call_step(&mut self) {
        self.write_missing_headers();
        let op = self.op();
        let next = self.constant(op.code.instruction(op.index + 1).bits());
        let helper = (self.setting.linkage.step)(&op.code.instructions[op.index as usize]);
        let [frame, budget] = self.frame_and_budget(op.frame);
        let outcome = self.call_helper(helper, &[self.machine, frame, budget, next], Some(I64));
        self.return_if_exited(outcome.expect("a step has an outcome"));
        self.reload(self.after().views);
    }

    pub fn return_if_exited(&mut self, outcome: Value) {
        let has_exited = self.b.ins().icmp_imm_s(IntCC::Equal, outcome, EXITED.cast_signed());
        self.branch_to(self.exited, has_exited, true);
    }

    pub fn call_helper(&mut self, address: u64, arguments: &[Value], result: Option<Type>) -> Option<Value> {
        let address = self.constant(address);
        self.call_address(address, arguments, result)
    }

    pub fn call_address(&mut self, address: Value, arguments: &[Value], result: Option<Type>) -> Option<Value> {
        let mut signature = Signature::new(self.b.func.signature.call_conv);
        signature.params.extend(arguments.iter().map(|&argument| AbiParam::new(self.b.func.dfg.value_type(argument))));
        signature.returns.extend(result.map(AbiParam::new));
        let known = self.b.func.dfg.signatures.iter().find(|(_, known)| **known == signature).map(|(id, _)| id);
        let signature = known.unwrap_or_else(|| self.b.import_signature(signature));
        let call = self.b.ins().call_indirect(signature, address, arguments);
        self.b.inst_results(call).first().copied()
    }

    fn finish_exits(&mut self) {
        let linkage = self.setting.linkage;
        for (frame, exit) in std::mem::take(&mut self.exits).into_iter().enumerate() {
            let Some(exit) = exit else { continue };
            self.b.set_cold_block(exit);
            let next = self.b.append_block_param(exit, I64);
            self.b.switch_to_block(exit);
            self.write_headers(frame, 0);
            let [frame, budget] = self.frame_and_budget(frame);
            for (field, value) in
                [(linkage.exit_next, next), (linkage.exit_frame, frame), (linkage.exit_budget, budget)]
            {
                self.set_field(field, value);
            }
            self.b.ins().jump(self.exited, &[]);
        }
        self.b.switch_to_block(self.exited);
        let outcome = self.constant(EXITED);
        self.b.ins().return_(&[outcome]);
    }
}
