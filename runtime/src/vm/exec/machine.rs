//! The safe way to own a VM's core, and to work on it.

use super::JitReport;
use super::core::Core;
use super::executable::{Executable, Lowerer, Runnable};
use crate::code::{Dispatch, Flavor};
use crate::error::{Cause, Result, StackFrame};
use crate::heap::{Heap, ObjectRef};
use crate::package::{ClassId, FunctionId, NameId};
use crate::schema::Schema;
use crate::vm::options::{Engine, Setup};
use crate::vm::parts::Parts;
use std::sync::Arc;

/// Owns a core, with the program that it was made for.
pub(in crate::vm) struct Instance {
    core: Box<Core>,
    program: Runnable,
}

impl Instance {
    /// Its structs have no defaults until [`Machine::make_struct_templates`].
    pub fn new(executable: &Arc<Executable>, setup: Setup) -> Result<Instance> {
        let flavor = Flavor {
            metered: setup.counts_fuel(),
            tiered: cfg!(feature = "jit") && setup.engine != Engine::Interpreter && !setup.is_debugged,
            sampled: setup.sample_flag.is_some(),
            debugged: setup.is_debugged,
        };
        let program = Runnable::new(executable, flavor);
        Ok(Instance { core: Box::new(Core::new(&program, setup)?), program })
    }

    #[inline(always)]
    pub fn machine(&mut self) -> Machine<'_> {
        Machine { program: &self.program, core: &mut self.core }
    }

    pub fn heap(&self) -> &Heap {
        &self.core.heap
    }

    pub fn parts(&self) -> &Parts {
        &self.core.parts
    }

    pub fn parts_mut(&mut self) -> &mut Parts {
        &mut self.core.parts
    }

    pub fn setup(&self) -> &Setup {
        &self.core.setup
    }

    /// The steps that are left. They are counted only if the setup has a limit.
    pub fn fuel(&self) -> u64 {
        self.core.fuel
    }

    pub fn set_fuel(&mut self, steps: u64) {
        self.core.fuel = steps;
    }

    pub fn jit_report(&self) -> JitReport {
        cfg_select! {
            feature = "jit" => self.core.jit.full_report(),
            _ => JitReport::default(),
        }
    }
}

/// The use of a VM: its program, and a unique borrow of its state.
///
/// Whatever can run a script or collect takes `&mut self`, so no view of the heap outlasts it.
pub(in crate::vm) struct Machine<'a> {
    pub(super) program: &'a Runnable,
    pub(super) core: &'a mut Core,
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Machine<'_> {
        Machine { program: self.program, core: self.core }
    }

    #[inline(always)]
    pub fn executable(&self) -> &'a Executable {
        &self.program.executable
    }

    #[inline(always)]
    pub fn schema(&self) -> &'a Schema {
        self.executable().schema()
    }

    /// As `ObjectRef::dispatch_in`, but it outlasts a call.
    #[inline]
    pub fn dispatch_in(&self, class: ClassId, state: NameId) -> Option<&'a Dispatch> {
        self.program.image.in_state(class, state)
    }

    pub fn tolerate_unbound(&mut self) {
        self.core.setup.tolerates_unbound = true;
    }

    pub fn lowerer(&self) -> Lowerer<'a> {
        Lowerer(self.program)
    }

    #[inline(always)]
    pub fn heap(&self) -> &Heap {
        &self.core.heap
    }

    #[inline(always)]
    pub fn parts(&self) -> &Parts {
        &self.core.parts
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> &mut Parts {
        &mut self.core.parts
    }

    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.core.setup
    }

    pub fn fuel(&self) -> u64 {
        self.core.fuel
    }

    /// Code fails once it has taken these steps, and state code pauses once fewer than `pause_below` are left.
    pub fn set_fuel(&mut self, steps: u64, pause_below: u64) {
        self.core.fuel = steps;
        self.core.pause_below = pause_below;
    }

    /// For changing the parts while holding views of the heap.
    #[inline(always)]
    pub fn split(&mut self) -> (&Heap, &mut Parts) {
        (&self.core.heap, &mut self.core.parts)
    }

    /// As `split`, with the object of the innermost call, if there is one.
    #[inline]
    pub fn this(&mut self) -> (Option<ObjectRef<'_>>, &mut Parts) {
        let Core { stack, heap, parts, .. } = &mut *self.core;
        // SAFETY: the stack's frames are live.
        (stack.position.map(|position| unsafe { ObjectRef::new(heap, position.frame.this()) }), parts)
    }

    /// The functions that have a frame, innermost first.
    pub fn open_functions(&self) -> impl Iterator<Item = FunctionId> {
        // SAFETY: the stack's frames are live.
        self.core.stack.positions().map(|position| unsafe { position.frame.entry() }.function)
    }

    /// The first of `open_functions`.
    #[inline]
    pub fn running_function(&self) -> Option<FunctionId> {
        // SAFETY: the stack's frames are live.
        self.core.stack.position.map(|position| unsafe { position.frame.entry() }.function)
    }

    /// The innermost function that is no native.
    pub fn running_script(&self) -> Option<FunctionId> {
        self.core.stack.running_script(&self.schema().package)
    }

    pub fn stack_trace(&self) -> Vec<StackFrame> {
        self.core.stack_trace()
    }

    /// Sends a warning with the script stack. It fails if the host's sink refuses that.
    pub fn warn(&mut self, cause: Cause, message: impl Into<String>) -> Result<()> {
        self.core.warn(cause, message)
    }

    pub fn divided_by_zero(&mut self) -> Result<()> {
        self.core.divided_by_zero()
    }

    /// Sends a sample, if the profiler asks for one.
    #[inline]
    pub fn probe(&mut self) -> Result<()> {
        self.core.probe()
    }

    #[inline]
    pub fn collect_if_due(&mut self) -> Result<()> {
        self.core.collect_if_due()
    }

    /// Makes each reference to a destroyed actor `None`, unless it is a local of waiting code or the host's.
    pub fn forget_destroyed(&mut self) {
        self.core.forget_destroyed();
    }

    /// Gives a collection that is under way the time that it has at the end of a tick.
    pub fn collect_within_budget(&mut self) {
        if let Some(time) = self.core.setup.collector_budget {
            self.core.collect_for(time);
        }
    }
}
