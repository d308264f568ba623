//! A native with its Rust types erased: how it is matched with a declaration, and called.

use super::{Context, Slot};
use crate::code::{OMITTED, Reg};
use crate::error::{Result, ScriptError};
use crate::heap::Address;
use crate::package::{Function, FunctionFlags, ParameterFlags, Type};
use crate::schema::{FRAME_HEADER_WORDS, Schema};
use crate::shape::{Pattern, Plan};
use crate::vm::Machine;
use crate::vm::stack::Frame;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// How a Rust function takes a parameter.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Value,
    Optional,
    Out,
}

/// An argument, unless it is left out. No other crate can name this, so none can keep a borrowed string.
#[doc(hidden)]
pub struct Given<'a>(pub(super) Option<Slot<'a>>);

/// What a native takes and gives.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub(super) parameters: &'static [(Pattern, Mode)],
    pub(super) result: Option<Pattern>,
    pub(super) is_latent: bool,
    pub(super) uses_object: bool,
    pub(super) has_context: bool,
}

type Body = dyn Fn(&mut Call) -> Result<()> + Send + Sync;

/// A registered function with its types erased.
#[derive(Clone)]
pub(super) struct Native {
    pub signature: Signature,
    body: Arc<Body>,
}

impl Native {
    pub fn new(signature: Signature, body: impl Fn(&mut Call) -> Result<()> + Send + Sync + 'static) -> Native {
        Native { signature, body: Arc::new(body) }
    }

    /// Older engines declare some of a library's natives without their last optional parameters, or without their result.
    pub fn bind(&self, schema: &Schema, function: &Function, is_library: bool) -> Option<BoundNative> {
        let Signature { parameters, result, is_latent, .. } = self.signature;
        let (taken, undeclared) = parameters.split_at_checked(function.parameters.len())?;
        let is_whole = undeclared.is_empty() && result.is_some() == function.result.is_some();
        let is_enough = is_whole || is_library && undeclared.iter().all(|&(_, mode)| mode == Mode::Optional);
        if !is_enough || is_latent && !function.is(FunctionFlags::LATENT) {
            return None;
        }
        let mut offset = FRAME_HEADER_WORDS;
        let mut arguments = Vec::new();
        for (&(pattern, mode), declared) in taken.iter().zip(&function.parameters) {
            let writes = declared.is_out() && !declared.flags.contains(ParameterFlags::CONST);
            let plan = pattern.plan(schema, declared.ty).filter(|_| writes == (mode == Mode::Out))?;
            let expands = matches!(plan, Plan::Array(..) | Plan::Struct(_)).then_some(declared.ty);
            arguments.push(Argument { offset, is_reference: declared.is_out(), plan, expands });
            offset = offset.saturating_add(schema.layouts.parameter_words(declared));
        }
        let result = match function.result {
            Some(ty) => Some(result?.plan(schema, ty)?),
            None => None,
        };
        let has_optional = function.parameters.iter().any(|parameter| parameter.is_optional());
        Some(BoundNative { native: self.clone(), arguments, result, has_optional })
    }
}

struct Argument {
    offset: u32,
    is_reference: bool,
    plan: Plan,
    /// The type, if the Rust value is a copy that can be larger than the script's.
    expands: Option<Type>,
}

/// A native that is matched with one declaration.
pub(in crate::vm) struct BoundNative {
    native: Native,
    arguments: Vec<Argument>,
    result: Option<Plan>,
    has_optional: bool,
}

/// One call of a native.
#[doc(hidden)]
pub struct Call<'a> {
    pub(super) machine: &'a mut Machine,
    bound: &'a BoundNative,
    pub(super) frame: Frame,
    result: Address,
}

impl Call<'_> {
    #[inline]
    pub(super) fn context(&mut self) -> Context<'_> {
        Context { machine: self.machine, this: Some(self.frame.this()) }
    }

    /// `None` for an argument that is left out, or for an `out` argument that refers to nothing.
    #[inline(always)]
    pub(super) fn argument(&mut self, index: usize, mode: Mode) -> Result<Option<Slot<'_>>> {
        let is_omitted = || self.bound.has_optional && self.frame.get::<u32>(OMITTED) >> index & 1 != 0;
        let Some(argument) = self.bound.arguments.get(index).filter(|_| mode != Mode::Optional || !is_omitted()) else {
            return Ok(None);
        };
        let mut address = Some(self.frame.0.add(argument.offset));
        if let Some(reference) = address.filter(|_| argument.is_reference) {
            address = self.machine.resolve(reference.get(), mode == Mode::Out)?;
        }
        if let Some((ty, address)) = argument.expands.zip(address) {
            self.machine.check_expansion(address, ty)?;
        }
        Ok(address.map(|address| Slot { machine: self.machine, address, plan: &argument.plan }))
    }

    #[inline]
    pub(super) fn result(&mut self) -> Option<Slot<'_>> {
        let plan = self.bound.result.as_ref()?;
        Some(Slot { machine: self.machine, address: self.result, plan })
    }
}

impl Machine {
    #[inline(never)]
    pub(in crate::vm) fn call_native(&mut self, frame: Frame, index: u32, result: Reg) -> Result<()> {
        self.collect_if_due()?;
        let (program, held) = (self.program, self.handles.count());
        let bound = &program.bindings.natives[index as usize];
        let mut call = Call { machine: self, bound, frame, result: frame.at(result) };
        let outcome = catch_panic(|| (bound.native.body)(&mut call));
        self.handles.release_from(held);
        outcome
    }
}

/// The VM is consistent whenever the host's code has control, so a panic there can be an ordinary error.
#[inline]
pub(in crate::vm) fn catch_panic<T>(host_code: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(host_code)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        Err(ScriptError::new(format!("a native panicked: {}", text.unwrap_or("no message"))))
    })
}
