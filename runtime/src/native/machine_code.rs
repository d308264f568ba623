//! Makes machine code, owns its memory, and calls it.
//!
//! Invariant: a `NativeCode` is the address of a function that a `Compiler` made, or of a VM's stub with the same
//! signature, and is called only while that compiler's program lives, with a machine that runs that program and a frame
//! that has reached the gate it was made for. Debug builds run Cranelift's verifier on each function.
#![expect(unsafe_code, reason = "running generated code is unsafe by nature")]

use super::Job;
use super::translator::translate;
use crate::heap::Address;
use cranelift_codegen::Context;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;
use std::sync::{Mutex, OnceLock, PoisonError};

/// Cranelift's time grows faster than a function's size, and this many instructions take about a tenth of a second.
const MAX_INSTRUCTIONS: usize = 6000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct NativeCode(pub u64);

impl NativeCode {
    #[inline(always)]
    pub fn call<Machine>(self, machine: &mut Machine, frame: Address, budget: u64) -> u64 {
        let address = std::ptr::with_exposed_provenance::<()>(self.0 as usize);
        // SAFETY: the module's invariant.
        let function: extern "C" fn(&mut Machine, Address, u64) -> u64 = unsafe { std::mem::transmute(address) };
        function(machine, frame, budget)
    }
}

/// A program's native code. Cranelift is set up when it is first needed.
#[derive(Default)]
pub(crate) struct Compiler(OnceLock<Option<Mutex<Backend>>>);

struct Backend {
    module: JITModule,
    context: Context,
    builder: FunctionBuilderContext,
}

impl Backend {
    /// `None` on a processor that Cranelift lacks, or whose pointers or bytes are not as the layouts assume.
    fn new() -> Option<Backend> {
        let mut flags = settings::builder();
        let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
        for (name, value) in [("opt_level", "speed"), ("enable_verifier", verifies), ("unwind_info", "false")] {
            flags.set(name, value).ok()?;
        }
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        let is_supported = cfg!(all(target_pointer_width = "64", target_endian = "little"));
        let module = JITModule::new(JITBuilder::with_isa(isa, cranelift_module::default_libcall_names()));
        is_supported.then(|| Backend { context: module.make_context(), module, builder: FunctionBuilderContext::new() })
    }

    fn compile(&mut self, job: Job) -> Option<NativeCode> {
        let Backend { module, context, builder } = self;
        module.clear_context(context);
        translate(job, module.target_config(), &mut context.func, builder);
        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = module.define_function(id, context);
        debug_assert!(defined.is_ok(), "{defined:?} in {}", context.func);
        defined.ok().and_then(|()| module.finalize_definitions().ok())?;
        Some(NativeCode(module.get_finalized_function(id).expose_provenance() as u64))
    }
}

impl Compiler {
    /// `None` if the function is too large, or the system allows no generated code.
    pub fn compile(&self, job: Job) -> Option<NativeCode> {
        let backend = self.0.get_or_init(|| Backend::new().map(Mutex::new)).as_ref()?;
        (job.code.instructions.len() <= MAX_INSTRUCTIONS).then(|| backend.lock().ok()?.compile(job))?
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        if let Some(backend) = self.0.take().flatten() {
            // SAFETY: a program is dropped after the last of its VMs, so none of its code is running or will run.
            unsafe { backend.into_inner().unwrap_or_else(PoisonError::into_inner).module.free_memory() }
        }
    }
}
