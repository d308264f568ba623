//! Turns verified trees into register instructions.
//!
//! Two rules keep the result correct. An expression writes its destination last, so the destination may be a local
//! that the expression reads. And an address into the heap is never kept across script code: the operands of a place
//! are evaluated first, and its address only when it is used.

mod arithmetic;
mod arrays;
mod builder;
mod calls;
mod composites;
mod conditions;
mod counting;
mod debugging;
mod expressions;
mod inlining;
mod loans;
mod maps;
mod out_copies;
mod places;
mod pool;
mod references;
mod roles;
mod statements;
mod switches;
mod trial;
mod ue1;
mod wide;
mod world;

pub(crate) use builder::MAX_FRAME_WORDS;
pub(crate) use calls::callee_of;
pub(crate) use debugging::lower_watch;
pub(crate) use pool::{Literal, LiteralKey, Pool};
pub(crate) use trial::try_lowering;

use crate::bytecode::{Count, Op, Operation, Variable};
use crate::code::*;
use crate::error::{LoadError, load_error};
use crate::intrinsic::{Form, Intrinsic};
use crate::package::*;
use crate::schema::{FRAME_HEADER_WORDS, POINTER_WORDS, Schema, Traits};
use crate::verify::{Node, verify_function};
use builder::Builder;
use inlining::Inlining;
use places::Place;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// What a `native` declaration stands for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Binding {
    pub intrinsics: Vec<(Intrinsic, Form)>,
    /// The index of a Rust function, for the calls that no intrinsic covers.
    pub native: Option<u32>,
    /// For a native of the game: the index of the one that records it for a debugger.
    pub recorded: Option<u32>,
    /// Whether the function reaches nothing in the VM but its arguments.
    pub keeps_to_itself: bool,
    /// Whether it only waits for as many seconds as its one argument says.
    pub sleeps: bool,
}

/// The parts of a program that lowering reads.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub schema: &'a Schema,
    pub image: &'a Image,
    pub pool: &'a Pool,
    pub bindings: &'a FxHashMap<FunctionId, Binding>,
    pub counters: &'a FxHashMap<FunctionId, Counters>,
}

/// Where a parameter or local is.
#[derive(Clone)]
enum Storage {
    /// A register, and perhaps one that points to it, so that its arrays are reached like those of an object.
    Frame(Reg, Option<Reg>),
    Reference(Reg),
    /// These two are arguments of an inlined call.
    Constant(u32),
    Alias(Place),
}

impl Storage {
    fn at(register: Reg) -> Storage {
        Storage::Frame(register, None)
    }

    fn register(&self) -> Option<Reg> {
        match *self {
            Storage::Frame(register, _) | Storage::Reference(register) => Some(register),
            Storage::Constant(_) | Storage::Alias(_) => None,
        }
    }
}

struct Lowering<'a> {
    inputs: Inputs<'a>,
    schema: &'a Schema,
    package: &'a PackageTables,
    code: Builder<'a>,
    id: FunctionId,
    /// These five are those of an inlined function while that is lowered.
    function: &'a Function,
    counters: Option<&'a Counters>,
    variables: Vec<Storage>,
    this: Reg,
    inlining: Option<Inlining>,
    /// The instructions that end the prologue, by pointing to the locals.
    addresses: Range<u32>,
    is_singular: bool,
    may_suspend: bool,
    has_gates: bool,
}

pub(crate) fn lower(inputs: Inputs, entry: &Entry) -> Result<Code, LoadError> {
    let Inputs { schema, .. } = inputs;
    let function = &schema.package[entry.function];
    let mut lowering = Lowering::new(inputs, entry.function, function);
    lowering.declare_parameters();
    lowering.gate();
    let mut labels = Labels::default();
    if entry.muted {
        lowering.return_if_sent(entry.function);
        lowering.return_zero();
    } else if function.is(FunctionFlags::NATIVE) {
        lowering.native(entry.function);
    } else {
        labels = lowering.script(entry.function, &verify_function(schema, entry.function)?);
    }
    lowering.finish_code(labels).ok_or_else(|| {
        let path = schema.package.function_path(entry.function);
        let limit = (MAX_FRAME_WORDS + 1) / 256;
        load_error(format!("{path} needs more than {limit} KiB for its parameters, locals and temporaries"))
    })
}

/// Code that waits has a gate after each latent call. A long one, such as a story, would only be made larger by those.
fn may_become_machine_code(function: &Function) -> bool {
    const MAX_WAITING_BYTES: usize = 8 << 10;
    let is_short_script = !function.is(FunctionFlags::NATIVE) && function.body.code.len() <= MAX_WAITING_BYTES;
    function.kind != FunctionKind::Defaults && (!function.may_suspend() || is_short_script)
}

impl<'a> Lowering<'a> {
    fn new(inputs: Inputs<'a>, id: FunctionId, function: &'a Function) -> Lowering<'a> {
        let Inputs { schema, .. } = inputs;
        let package = &schema.package;
        let may_suspend = function.may_suspend();
        let grows_arrays = package.conventions.grows_arrays() || function.kind == FunctionKind::Defaults;
        Lowering {
            inputs,
            schema,
            package,
            code: Builder::new(&schema.layouts, if grows_arrays { Miss::Grows } else { Miss::Warns }),
            id,
            function,
            counters: inputs.counters.get(&id),
            variables: Vec::new(),
            this: THIS,
            inlining: None,
            addresses: 0..0,
            is_singular: false,
            may_suspend,
            has_gates: inputs.image.flavor.tiered && may_become_machine_code(function),
        }
    }

    /// `None` if the frame or the code is too large.
    fn finish_code(mut self, labels: Labels<Label>) -> Option<Code> {
        let registers = || self.variables.iter().filter_map(Storage::register).collect();
        let waits = self.may_suspend.then(|| Box::new(self.code.finish_waits(registers(), self.addresses.clone())));
        let variables = if self.inputs.image.flavor.debugged { registers() } else { Vec::new() };
        let addresses = self.local_addresses();
        Some(Code { variables, ..self.code.finish(labels, waits, addresses)? })
    }

    fn words(&self, ty: Type) -> u32 {
        self.schema.layouts.words(ty)
    }

    fn has(&self, ty: Type, traits: Traits) -> bool {
        self.schema.layouts.has(ty, traits)
    }

    fn declare_parameters(&mut self) {
        for parameter in &self.function.parameters {
            let register = self.code.reserve(self.schema.layouts.parameter_words(parameter));
            // The caller keeps alive what an `out` argument points into.
            if !parameter.is_out() {
                self.code.hold(register, parameter.ty);
            }
            self.variables.push(if parameter.is_out() { Storage::Reference(register) } else { Storage::at(register) });
        }
    }

    fn declare_locals(&mut self, statements: &[Node]) {
        for local in &self.function.body.locals {
            let register = self.code.temporary(local.ty);
            self.code.hold(register, local.ty);
            self.variables.push(Storage::at(register));
        }
        let mut indexed = vec![false; self.variables.len()];
        for statement in statements {
            places::mark_indexed_locals(statement, &mut indexed);
        }
        for (storage, indexed) in self.variables.iter_mut().zip(indexed) {
            if let Storage::Frame(_, address) = storage {
                *address = indexed.then(|| self.code.reserve(POINTER_WORDS));
            }
        }
    }

    fn local_addresses(&self) -> Vec<(Reg, Reg)> {
        let pair = |storage: &Storage| {
            if let Storage::Frame(local, Some(address)) = *storage { Some((address, local)) } else { None }
        };
        self.variables.iter().filter_map(pair).collect()
    }

    /// Gives the instructions that point to the locals.
    fn prologue(&mut self) -> Range<u32> {
        let locals = &self.function.body.locals;
        let registers =
            Vec::from_iter(self.variables[self.function.parameters.len()..].iter().filter_map(Storage::register));
        if let Some(&first) = registers.first() {
            match locals.iter().fold(0u32, |sum, local| sum.saturating_add(self.words(local.ty))) {
                words if words <= FEW_WORDS.into() => _ = self.code.emit(Inst::ZeroFew { to: first }),
                words => self.code.zero(first, words),
            }
        }
        for (local, register) in locals.iter().zip(registers) {
            self.initialize(register, local.ty);
        }
        let start = self.code.next_index();
        for (index, storage) in self.variables.iter().enumerate() {
            if let Storage::Frame(register, Some(address)) = *storage {
                self.code.emit(Inst::FrameAddress { to: address, local: register }).ty =
                    self.function.variable(index).map(|it| it.1);
            }
        }
        start..self.code.next_index()
    }

    fn initialize(&mut self, to: Reg, ty: Type) {
        if self.has(ty, Traits::DEFAULTS) {
            self.code.routine(Routine::Initialize { to, ty });
        }
    }

    fn gate(&mut self) {
        if self.has_gates {
            self.code.gate();
        }
    }

    /// Probes stand wherever the innermost function changes, and in loops, so a sample's time belongs to that function.
    fn probe(&mut self) {
        if self.inputs.image.flavor.sampled {
            self.code.emit(Inst::Probe);
        }
    }

    fn script(&mut self, id: FunctionId, statements: &[Node]) -> Labels<Label> {
        self.declare_locals(statements);
        self.addresses = self.prologue();
        self.return_if_masked();
        self.return_if_sent(id);
        self.return_if_proxy(id);
        if self.function.is(FunctionFlags::SINGULAR) {
            let scope = self.code.scope();
            let entered = self.code.reserve(1);
            let start = self.code.label();
            self.code.routine(Routine::EnterSingular { to: entered });
            self.code.emit(Inst::JumpIfNotEqualK { a: entered, k: 0, jump: start });
            self.return_zero();
            self.code.restore(scope);
            self.code.bind(start);
            self.is_singular = true;
        }
        self.count_call();
        let mut labels = Vec::new();
        for (name, inside) in self.statements(statements) {
            let outside = self.code.label();
            let from_outside = self.code.bind(outside);
            self.prologue();
            self.count_call();
            self.code.emit(Inst::Jump { jump: inside });
            labels.push((name, Label { from_outside, inside: self.code.position(inside) }));
        }
        labels.into_iter().collect()
    }

    /// A native has a frame like any function, so virtual calls, delegates and stack traces need no special case.
    fn native(&mut self, id: FunctionId) {
        self.return_if_sent(id);
        self.return_if_proxy(id);
        let binding = self.inputs.bindings.get(&id);
        let is_debugged = self.inputs.image.flavor.debugged;
        if binding.is_some_and(|binding| binding.sleeps) {
            self.code.emit(Inst::Sleep { seconds: FRAME_HEADER_WORDS as Reg });
            self.code.wait(None);
            self.return_zero();
        } else if let Some(index) =
            binding.and_then(|binding| binding.recorded.filter(|_| is_debugged).or(binding.native))
        {
            let words = self.function.result.map_or(0, |ty| self.words(ty));
            let result = self.code.reserve(words);
            let again = self.code.label();
            self.code.bind(again);
            self.code.emit(Inst::Native { result, index });
            if let Some(ty) = self.function.result {
                self.code.hold_pending(result, ty, 0);
            }
            if self.function.is(FunctionFlags::LATENT) {
                self.code.emit(Inst::SuspendIfWaiting);
                self.code.wait(None);
                self.code.emit(Inst::RepeatIfWaiting { jump: again });
            }
            self.leave(result);
        } else if let Some(call) =
            Some(self.call_with_own_parameters(id)).filter(|call| self.intrinsic_of(call).is_some())
        {
            let result = self.value(&call);
            self.leave(result);
        } else {
            self.code.routine(Routine::Unbound);
            self.return_zero();
        }
    }

    fn call_with_own_parameters(&self, id: FunctionId) -> Node {
        let node = |op, inputs, ty| Node { offset: 0, operation: Operation::Op(op), inputs, ty, writes_locals: false };
        let parameters = &self.function.parameters;
        let arguments = (0..).zip(parameters).map(|(at, it)| node(Op::Local(Variable(at)), Vec::new(), Some(it.ty)));
        node(Op::Call(id, Count(parameters.len() as u8)), arguments.collect(), self.function.result)
    }

    fn return_zero(&mut self) {
        let scope = self.code.scope();
        let words = self.function.result.map_or(0, |ty| self.words(ty));
        let result = self.code.reserve(words);
        self.code.zero(result, words);
        self.leave(result);
        self.code.restore(scope);
    }

    fn leave(&mut self, result: Reg) {
        if self.is_singular {
            self.code.routine(Routine::LeaveSingular);
        }
        self.probe();
        let instruction = match self.function.result.map_or(0, |ty| self.words(ty)) {
            0 => Inst::Return0,
            1 => Inst::Return1 { result },
            2 => Inst::Return2 { result },
            words => Inst::Return { result, words: words as u16 },
        };
        self.code.emit(instruction).ty = self.function.result;
    }
}
