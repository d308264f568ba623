//! Calls from scripts into natives.

use super::Machine;
use super::core::Core;
use crate::code::{CallLayout, OMITTED, ParameterLayout, Reg};
use crate::error::Result;
use crate::heap::{Address, ObjectRef, ValueMut, ValueRef, View};
use crate::shape::CallPlan;
use crate::vm::frames::Frame;
use crate::vm::parts::{Parts, catch_panic};
use std::borrow::Cow;
use std::sync::Arc;

pub(in crate::vm) type NativeBody = dyn Fn(&mut NativeCall) -> Result<()> + Send + Sync;

/// A native that is matched with one declaration.
pub(in crate::vm) struct BoundNative {
    pub body: Arc<NativeBody>,
    /// The body's own notes on how its Rust types match the declared ones.
    pub plan: CallPlan,
    /// Whether it may run scripts. If not, its callers may pass it addresses within arrays.
    pub has_context: bool,
    /// Whether it may keep a name that it gets beyond its call.
    pub keeps_names: bool,
}

/// One call of a native. The arguments are in its frame, where they stay alive until it returns.
pub struct NativeCall<'a> {
    machine: Machine<'a>,
    native: &'a BoundNative,
    layout: &'a CallLayout,
    frame: Frame,
    result: Address,
    /// The result is no root, so it is good only until the next chance of a collection.
    has_result: bool,
}

impl<'a> NativeCall<'a> {
    /// # Safety
    ///
    /// The frame is running and has this layout, with room for its result in that register.
    pub(super) unsafe fn new(
        machine: Machine<'a>,
        (native, layout): (&'a BoundNative, &'a CallLayout),
        frame: Frame,
        result: Reg,
    ) -> NativeCall<'a> {
        NativeCall { machine, native, layout, frame, result: frame.at(result), has_result: false }
    }

    #[inline]
    pub(in crate::vm) fn plan(&self) -> &'a CallPlan {
        &self.native.plan
    }

    /// Only a native that was bound as having a context may ask for this.
    #[inline]
    pub(in crate::vm) fn machine(&mut self) -> Machine<'_> {
        assert!(self.native.has_context, "the native has no context");
        self.has_result = false;
        self.machine.reborrow()
    }

    #[inline]
    pub(in crate::vm) fn parts(&mut self) -> &mut Parts {
        self.machine.parts_mut()
    }

    #[inline]
    pub(in crate::vm) fn this(&mut self) -> (ObjectRef<'_>, &mut Parts) {
        let (heap, parts) = self.machine.split();
        // SAFETY: the frame is live.
        (unsafe { ObjectRef::new(heap, self.frame.this()) }, parts)
    }

    /// Whether the caller left the argument out.
    #[inline]
    pub(in crate::vm) fn is_omitted(&self, index: usize) -> bool {
        // SAFETY: the frame is live. Callers set the mask only for a function that has an optional parameter.
        self.layout.has_optional && unsafe { self.frame.get::<u32>(OMITTED) } >> index & 1 != 0
    }

    /// Where an argument's value is now.
    #[inline(always)]
    fn find(&mut self, parameter: &ParameterLayout, writes: bool) -> Result<Option<Address>> {
        let register = self.frame.0.add(parameter.register);
        if !parameter.is_reference {
            return Ok(Some(register));
        }
        // SAFETY: the register holds a reference that the caller made.
        unsafe { self.machine.core.resolve(register.get(), writes) }
    }

    /// `None` for a reference that leads to nothing.
    #[inline(always)]
    pub(in crate::vm) fn argument(&mut self, index: usize) -> Result<Option<(ValueRef<'_>, &mut Parts)>> {
        let parameter = &self.layout.parameters[index];
        let Some(address) = self.find(parameter, false)? else { return Ok(None) };
        let (heap, parts) = self.machine.split();
        // SAFETY: the caller gave a value of the declared type.
        Ok(Some((unsafe { View::new(heap, address, parameter.ty) }, parts)))
    }

    /// As `argument`, for a parameter that is `out` and not `const`. Arrays on the way to it grow and stop sharing.
    #[inline(always)]
    pub(in crate::vm) fn out_argument(&mut self, index: usize) -> Result<Option<(ValueMut<'_>, &mut Parts)>> {
        let parameter = &self.layout.parameters[index];
        assert!(parameter.is_writable, "the parameter is not `out`");
        let Some(address) = self.find(parameter, true)? else { return Ok(None) };
        let (heap, parts) = self.machine.split();
        // SAFETY: the caller gave a variable that takes any value of the declared type.
        Ok(Some((unsafe { View::new(heap, address, parameter.ty) }, parts)))
    }

    /// The indexes of those that `out_argument` is for.
    pub(in crate::vm) fn out_parameters(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.layout.parameters.iter().enumerate().filter(|(_, it)| it.is_writable).map(|(index, _)| index)
    }

    /// The result, if the native has given one.
    pub(in crate::vm) fn given_result(&mut self) -> Option<(ValueRef<'_>, &mut Parts)> {
        let ty = self.layout.result.filter(|_| self.has_result)?;
        let (heap, parts) = self.machine.split();
        // SAFETY: it was stored through a view, and nothing has had the chance to collect since.
        Some((unsafe { View::new(heap, self.result, ty) }, parts))
    }

    /// A string argument, in a form that lasts while the native runs scripts.
    #[inline]
    pub(in crate::vm) fn lend_text(&mut self, index: usize) -> Result<Cow<'a, str>> {
        let is_in_frame = !self.layout.parameters[index].is_reference;
        let Some((value, _)) = self.argument(index)? else { return Ok(Cow::Borrowed("")) };
        Ok(match value.text().chars().to_str() {
            // SAFETY: nothing changes an argument in the native's own frame, which keeps the string alive until the
            // native returns, and `'a` ends there. A string's characters never change.
            Cow::Borrowed(text) if is_in_frame => Cow::Borrowed(unsafe { &*std::ptr::from_ref(text) }),
            text => Cow::Owned(text.into_owned()),
        })
    }

    /// The result, which starts as zero. `None` if the declaration has none.
    #[inline(always)]
    pub(in crate::vm) fn result(&mut self) -> Option<(ValueMut<'_>, &mut Parts)> {
        let ty = self.layout.result?;
        self.has_result = true;
        let Core { heap, parts, .. } = &mut *self.machine.core;
        // SAFETY: the registers are reserved for the result, and zero is a valid one.
        unsafe {
            self.result.zero(self.layout.result_words);
            Some((View::new(heap, self.result, ty), parts))
        }
    }
}

impl Machine<'_> {
    /// # Safety
    ///
    /// The instruction that calls this native is running in the frame, which is the native's own.
    #[inline(never)]
    pub(super) unsafe fn call_native(self, frame: Frame, index: u32, result: Reg) -> Result<()> {
        let Machine { program, core } = self;
        core.collect_if_due()?;
        let (held, held_names) = (core.parts.handles.count(), core.parts.names.made.held_count());
        let (native, layout) = &program.executable.bindings.natives[index as usize];
        let machine = Machine { program, core };
        let mut call = NativeCall { machine, native, layout, frame, result: frame.at(result), has_result: false };
        let outcome = catch_panic(|| (native.body)(&mut call));
        if !call.has_result && layout.result_words > 0 {
            // The caller, or the frame if it is suspended, must find a valid one.
            call.result();
        }
        core.parts.handles.release_from(held);
        core.parts.names.made.release_from(held_names, native.keeps_names);
        outcome
    }
}
