//! Makes machine code, owns its memory, and calls it.
//!
//! **Invariant.** Machine code does what the interpreter would do with the same instructions, and leaves the frames and
//! the heap as that would wherever it stops. Debug builds run Cranelift's verifier on each function.
#![expect(unsafe_code, reason = "running generated code is unsafe by nature")]

use super::body::Body;
use super::translator::translate;
use super::{Job, Setting};
use crate::heap::{Address, Heap};
use cranelift_codegen::Context;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;
use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

/// Cranelift's time grows faster than a function's size, and this many instructions take about a tenth of a second.
const MAX_INSTRUCTIONS: usize = 6000;

const SETTINGS: [(&str, &str); 5] = [
    ("opt_level", "speed"),
    ("enable_verifier", "false"),
    ("unwind_info", "false"),
    // Windows grows a stack one guard page at a time, so a large frame has to touch each of its pages.
    ("enable_probestack", "true"),
    ("probestack_strategy", "inline"),
];

/// The address of a function that a `Compiler` made, or of a VM's stub with the same signature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct MachineCode(pub u64);

impl MachineCode {
    /// # Safety
    ///
    /// The code's compiler lives. `vm` is laid out as the job's linkage said and runs the job's image, and the frame is
    /// its innermost and has reached the gate that the code was made for. The stack has room for `budget` more calls.
    #[inline(always)]
    pub unsafe fn call<Vm>(self, vm: &mut Vm, frame: Address, budget: u64) -> u64 {
        let address = std::ptr::with_exposed_provenance::<()>(self.0 as usize);
        // SAFETY: the caller's promise, and every such function has this signature.
        unsafe {
            let function: unsafe extern "C" fn(&mut Vm, Address, u64) -> u64 = std::mem::transmute(address);
            function(vm, frame, budget)
        }
    }
}

/// For machine code to call.
///
/// # Safety
///
/// As for `Address::copy_from`.
pub(super) unsafe extern "C" fn copy_words(to: Address, from: Address, words: u64) {
    // SAFETY: the caller's promise.
    unsafe { to.copy_from(from, words) }
}

/// For machine code to call.
///
/// # Safety
///
/// As for `Address::zero`.
pub(super) unsafe extern "C" fn zero_words(to: Address, words: u64) {
    // SAFETY: the caller's promise.
    unsafe { to.zero(words) }
}

/// For machine code to call. It gives null for `None`.
///
/// # Safety
///
/// As for `Heap::find_entry`, where `variable` holds the map.
pub(super) unsafe extern "C" fn find_entry(heap: &Heap, variable: Address, key: Address) -> Address {
    // SAFETY: the caller's promise.
    unsafe { heap.find_entry(variable.get(), key) }.unwrap_or_default()
}

/// For machine code to call. It gives null for `None`.
///
/// # Safety
///
/// As for `Heap::entry_in_place`.
pub(super) unsafe extern "C" fn entry_in_place(heap: &Heap, variable: Address, key: Address) -> Address {
    // SAFETY: the caller's promise.
    unsafe { heap.entry_in_place(variable, key) }.unwrap_or_default()
}

/// For machine code to call. It gives a negative number for `None`.
///
/// # Safety
///
/// As for `Heap::remove_in_place`.
pub(super) unsafe extern "C" fn remove_in_place(heap: &Heap, variable: Address, key: Address) -> i32 {
    // SAFETY: the caller's promise.
    unsafe { heap.remove_in_place(variable, key) }.map_or(-1, i32::from)
}

/// Why a function stays with the interpreter.
#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    /// Cranelift lacks the processor, or its pointers or bytes are not as the layouts assume.
    UnsupportedProcessor,
    TooLarge,
    /// It waits again too soon.
    Trifling,
    /// The system allows no generated code.
    NoExecutableMemory,
    /// With the back end's own message.
    Failed(String),
}

impl Refusal {
    fn failed(cause: impl fmt::Display) -> Refusal {
        Refusal::Failed(cause.to_string())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::UnsupportedProcessor => f.write_str("the processor is not supported"),
            Refusal::TooLarge => write!(f, "it has more than {MAX_INSTRUCTIONS} instructions"),
            Refusal::Trifling => f.write_str("it has little to do before it waits"),
            Refusal::NoExecutableMemory => f.write_str("the system refuses executable memory"),
            Refusal::Failed(cause) => write!(f, "the back end failed: {cause}"),
        }
    }
}

/// A program's machine code. Cranelift is set up when it is first needed.
#[derive(Default)]
pub(crate) struct Compiler(OnceLock<Result<Mutex<Backend>, Refusal>>);

struct Backend {
    module: JITModule,
    context: Context,
    builder: FunctionBuilderContext,
    /// Once that is known, compiling more would be wasted.
    lacks_executable_memory: bool,
}

impl Backend {
    fn new() -> Result<Backend, Refusal> {
        if !cfg!(all(target_pointer_width = "64", target_endian = "little")) {
            return Err(Refusal::UnsupportedProcessor);
        }
        let processor = cranelift_native::builder().map_err(|_| Refusal::UnsupportedProcessor)?;
        let mut flags = settings::builder();
        for (name, value) in SETTINGS {
            flags.set(name, value).map_err(Refusal::failed)?;
        }
        let isa = processor.finish(settings::Flags::new(flags)).map_err(Refusal::failed)?;
        let module = JITModule::new(JITBuilder::with_isa(isa, cranelift_module::default_libcall_names()));
        Ok(Backend {
            context: module.make_context(),
            module,
            builder: FunctionBuilderContext::new(),
            lacks_executable_memory: false,
        })
    }

    fn compile(&mut self, setting: Setting, body: &Body) -> Result<MachineCode, Refusal> {
        let Backend { module, context, builder, lacks_executable_memory } = self;
        if *lacks_executable_memory {
            return Err(Refusal::NoExecutableMemory);
        }
        module.clear_context(context);
        translate(setting, body, module.target_config(), &mut context.func, builder);
        // Cranelift's own setting would verify again after each of its passes, which slows every test.
        debug_assert_eq!(context.verify(module.isa()), Ok(()), "in {}", context.func);
        let id = module.declare_anonymous_function(&context.func.signature).map_err(Refusal::failed)?;
        let defined = module.define_function(id, context);
        debug_assert!(defined.is_ok(), "{defined:?} in {}", context.func);
        defined.map_err(Refusal::failed)?;
        if module.finalize_definitions().is_err() {
            *lacks_executable_memory = true;
            return Err(Refusal::NoExecutableMemory);
        }
        Ok(MachineCode(module.get_finalized_function(id).expose_provenance() as u64))
    }
}

impl Compiler {
    pub fn compile(&self, job: Job) -> Result<MachineCode, Refusal> {
        if job.code.instructions.len() > MAX_INSTRUCTIONS {
            return Err(Refusal::TooLarge);
        }
        let body = Body::new(job);
        if job.code.waits.is_some() && !job.is_eager && body.is_trifling() {
            return Err(Refusal::Trifling);
        }
        let backend = self.0.get_or_init(|| Backend::new().map(Mutex::new)).as_ref().map_err(Refusal::clone)?;
        backend.lock().map_err(Refusal::failed)?.compile(job.setting, &body)
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        if let Some(Ok(backend)) = self.0.take() {
            // SAFETY: a program is dropped after the last of its VMs, so none of its code is running or will run.
            unsafe { backend.into_inner().unwrap_or_else(PoisonError::into_inner).module.free_memory() }
        }
    }
}
