//! A native with its Rust types erased, and how it is matched with a declaration.

use crate::code::is_writable;
use crate::error::Result;
use crate::package::{Function, FunctionFlags};
use crate::schema::Schema;
use crate::shape::{CallPlan, Nested, Pattern};
use crate::vm::exec::{BoundNative, NativeBody, NativeCall};
use std::sync::Arc;

/// How a Rust function takes a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// It is zero if it is left out.
    Value,
    /// The function can tell whether it is left out.
    Optional,
    /// The function may change it.
    Out,
}

/// What a native takes and gives.
#[derive(Clone, Debug)]
pub struct Signature {
    pub(super) parameters: Nested<[(Pattern, Mode)]>,
    pub(super) result: Option<Pattern>,
    pub(super) is_latent: bool,
    pub(super) uses_object: bool,
    pub(super) has_context: bool,
}

/// A registered function with its types erased.
#[derive(Clone)]
pub(super) struct Native {
    pub signature: Signature,
    body: Arc<NativeBody>,
}

impl Native {
    pub fn new(signature: Signature, body: impl Fn(&mut NativeCall) -> Result<()> + Send + Sync + 'static) -> Native {
        Native { signature, body: Arc::new(body) }
    }

    /// Older engines declare some of a library's natives without their last optional parameters, or without their result.
    /// One that is open ignores any further parameters, and gives zero for a result that it lacks.
    pub fn bind(&self, schema: &Schema, function: &Function, is_library: bool, is_open: bool) -> Option<BoundNative> {
        let Signature { ref parameters, ref result, is_latent, has_context, .. } = self.signature;
        let count = if is_open { function.parameters.len().min(parameters.len()) } else { function.parameters.len() };
        let (taken, undeclared) = parameters.split_at_checked(count)?;
        let wanted_result = function.result.filter(|_| !is_open || result.is_some());
        let is_whole = undeclared.is_empty() && result.is_some() == wanted_result.is_some();
        let is_enough = is_whole || is_library && undeclared.iter().all(|&(_, mode)| mode == Mode::Optional);
        if !is_enough || is_latent && !function.is(FunctionFlags::LATENT) {
            return None;
        }
        let mut arguments = Vec::new();
        for ((pattern, mode), declared) in taken.iter().zip(&function.parameters) {
            if is_writable(declared) != (*mode == Mode::Out) {
                return None;
            }
            arguments.push(pattern.plan(schema, declared.ty)?);
        }
        let result = match wanted_result {
            Some(ty) => Some(result.as_ref()?.plan(schema, ty)?),
            None => None,
        };
        Some(BoundNative {
            body: Arc::clone(&self.body),
            plan: CallPlan { arguments, result },
            has_context,
            keeps_names: true,
        })
    }
}
