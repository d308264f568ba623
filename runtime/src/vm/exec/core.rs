//! All of a VM that changes while code runs, and the warnings that running code gives.

use super::executable::Runnable;
use super::stack::Stack;
use crate::error::{Cause, Result, ScriptError, StackFrame};
use crate::heap::{Budget, Heap};
use crate::vm::options::{Message, Setup};
use crate::vm::parts::Parts;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// Machine code gets a pointer to this.
pub(super) struct Core {
    pub stack: Stack,
    pub heap: Heap,
    pub fuel: u64,
    #[cfg(feature = "jit")]
    pub jit: super::tiering::JitState,
    pub setup: Setup,
    pub parts: Parts,
}

impl Core {
    pub fn new(program: &Runnable, setup: Setup) -> Result<Core> {
        let executable = &program.executable;
        Ok(Core {
            stack: Stack::new(setup.call_depth, executable.schema().package.conventions.has_own_core)?,
            heap: Heap::new(Arc::clone(&program.image), Budget::new(setup.memory, setup.stresses_collector)),
            fuel: setup.fuel.unwrap_or_default(),
            #[cfg(feature = "jit")]
            jit: super::tiering::JitState::new(&setup),
            parts: Parts::new(executable.schema(), executable.names(), executable.rules(), &setup),
            setup,
        })
    }

    pub fn stack_trace(&self) -> Vec<StackFrame> {
        self.stack.describe(&self.heap.schema().package)
    }

    #[cold]
    pub fn with_stack(&self, error: ScriptError) -> ScriptError {
        error.with_stack(|| self.stack_trace())
    }

    #[cold]
    pub fn warn(&mut self, cause: Cause, message: impl Into<String>) -> Result<()> {
        let warning = self.with_stack(ScriptError::of(cause, message));
        (self.parts.sink)(Message::Warning(&warning))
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
        (self.parts.sink)(Message::Sample(&stack))
    }
}
