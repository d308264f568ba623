//! All of a VM that changes while code runs, and the warnings that running code gives.

use super::Machine;
use super::dispatch::Stop;
use super::executable::Runnable;
use super::network::Network;
use super::stack::Stack;
use crate::code::Shared;
use crate::error::{Cause, Origin, Result, ScriptError, StackFrame};
use crate::heap::{Budget, Heap, ObjectRef};
use crate::vm::debug::report_warning;
use crate::vm::options::{Message, Setup};
use crate::vm::parts::Parts;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// Machine code gets a pointer to this.
pub(super) struct Core {
    pub stack: Stack,
    pub heap: Heap,
    /// Handlers and machine code are passed only the core. While they run, they find the program here.
    pub program: Shared<Runnable>,
    pub stop: Stop,
    pub fuel: u64,
    /// With less fuel than this, state code pauses.
    pub pause_below: u64,
    #[cfg(feature = "jit")]
    pub jit: super::tiering::JitState,
    pub setup: Setup,
    pub parts: Parts,
    pub network: Network,
    /// Only a core that may have a debugger has this, since a warning must then be able to run a watch.
    debugged_program: Option<Arc<Runnable>>,
}

impl Core {
    pub fn new(program: &Runnable, setup: Setup) -> Result<Core> {
        let executable = &program.executable;
        Ok(Core {
            stack: Stack::new(setup.call_depth, executable.schema().package.conventions.has_own_core)?,
            heap: Heap::new(Arc::clone(&program.image), Budget::new(setup.memory, setup.stresses_collector)),
            program: Shared::default(),
            stop: Stop::Returned,
            fuel: setup.fuel.unwrap_or(u64::MAX),
            pause_below: 0,
            #[cfg(feature = "jit")]
            jit: super::tiering::JitState::new(&setup),
            parts: Parts::new(executable.schema(), executable.names(), executable.rules(), &setup),
            setup,
            network: Network::default(),
            debugged_program: program
                .image
                .flavor
                .debugged
                .then(|| Arc::new(Runnable::new(executable, program.image.flavor))),
        })
    }

    pub fn stack_trace(&self) -> Vec<StackFrame> {
        self.stack.describe(&self.heap.schema().package)
    }

    #[cold]
    pub fn with_stack(&self, error: ScriptError) -> ScriptError {
        error.with_origin(|| self.origin())
    }

    fn origin(&self) -> Origin {
        let Parts { names, world, .. } = &self.parts;
        // SAFETY: the stack runs on this heap.
        let object = unsafe { self.stack.running_object(&self.heap) };
        // SAFETY: its frames are live.
        let objects = self.stack.positions().map(|at| unsafe { ObjectRef::new(&self.heap, at.frame.this()) });
        let outermost_actor = || objects.filter_map(|object| world.record_of(object)?.serial).last();
        Origin {
            stack: self.stack_trace(),
            object: object.map(|object| names.of_object(object).into_owned()),
            actor: world.serial_in_turn().or_else(outermost_actor),
        }
    }

    #[cold]
    pub fn warn(&mut self, cause: Cause, message: impl Into<String>) -> Result<()> {
        let warning = self.with_stack(ScriptError::of(cause, message));
        let warning = match self.debugged_program.clone() {
            Some(program) => report_warning(Machine { program: &program, core: self }, warning)?,
            None => Some(warning),
        };
        warning.map_or(Ok(()), |warning| self.parts.output.warn(warning))
    }

    #[cold]
    pub fn accessed_none(&mut self) -> Result<()> {
        let message = format!("Accessed None{}", self.parts.names.quoted(self.stack.site().object_name));
        self.warn(Cause::AccessedNone, message)
    }

    #[cold]
    pub fn divided_by_zero(&mut self) -> Result<()> {
        self.warn(Cause::DivideByZero, "Divide by zero")
    }

    #[inline(always)]
    pub fn is_sample_due(&self) -> bool {
        self.setup.sample_flag.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Sends a sample, if the profiler asks for one.
    #[inline(always)]
    pub fn probe(&mut self) -> Result<()> {
        match &self.setup.sample_flag {
            Some(flag) if flag.load(Relaxed) => {
                flag.store(false, Relaxed);
                self.send_sample()
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn send_sample(&mut self) -> Result<()> {
        let stack = self.stack_trace();
        (self.parts.output.sink)(Message::Sample(&stack))
    }
}
