//! Where a `ScriptValue` is read from or written to.

use super::signature::Mode;
use crate::error::{Result, ScriptError};
use crate::heap::{ObjectRef, ValueMut, ValueRef};
use crate::shape::Plan;
use crate::vm::exec::NativeCall;
use crate::vm::parts::Parts;
use crate::vm::values::check_expansion;

#[derive(Clone, Copy)]
enum Access<'a> {
    Read(ValueRef<'a>),
    Write(ValueMut<'a>),
}

/// A value in a VM, matched with a Rust type.
///
/// Each access is checked, so a wrong `ScriptValue` panics and breaks nothing.
#[doc(hidden)]
pub struct Slot<'a> {
    access: Access<'a>,
    pub(super) plan: &'a Plan,
    pub(super) parts: &'a mut Parts,
}

impl<'a> Slot<'a> {
    #[inline(always)]
    pub(super) fn reading(value: ValueRef<'a>, parts: &'a mut Parts, plan: &'a Plan) -> Slot<'a> {
        Slot { access: Access::Read(value), plan, parts }
    }

    #[inline(always)]
    pub(super) fn writing(value: ValueMut<'a>, parts: &'a mut Parts, plan: &'a Plan) -> Slot<'a> {
        Slot { access: Access::Write(value), plan, parts }
    }

    /// `None` for an argument that is left out or not declared, or for an `out` argument that refers to nothing.
    #[inline(always)]
    pub(super) fn of_argument(call: &'a mut NativeCall, index: usize, mode: Mode) -> Result<Option<Slot<'a>>> {
        let Some(plan) = call.plan().arguments.get(index) else { return Ok(None) };
        let slot = match mode {
            Mode::Optional if call.is_omitted(index) => None,
            Mode::Optional | Mode::Value => {
                call.argument(index)?.map(|(value, parts)| Slot::reading(value, parts, plan))
            }
            Mode::Out => call.out_argument(index)?.map(|(value, parts)| Slot::writing(value, parts, plan)),
        };
        // The Rust value of one of these is a copy, which can be larger than the script's.
        if let (Some(slot), Plan::Array(_) | Plan::Struct(_)) = (&slot, plan) {
            check_expansion(slot.value())?;
        }
        Ok(slot)
    }

    /// `None` if the declaration has no result.
    #[inline(always)]
    pub(super) fn of_result(call: &'a mut NativeCall) -> Option<Slot<'a>> {
        let plan = call.plan().result.as_ref()?;
        call.result().map(|(value, parts)| Slot::writing(value, parts, plan))
    }

    #[inline(always)]
    pub(super) fn value(&self) -> ValueRef<'a> {
        match self.access {
            Access::Read(value) => value,
            Access::Write(value) => value.read_only(),
        }
    }

    #[inline(always)]
    pub(super) fn value_mut(&self) -> ValueMut<'a> {
        match self.access {
            Access::Read(_) => mismatch(),
            Access::Write(value) => value,
        }
    }

    /// A struct's member, by its position in the pattern.
    #[inline(always)]
    pub fn member(&mut self, index: usize) -> Slot<'_> {
        let Plan::Struct(members) = self.plan else { mismatch() };
        let (position, plan) = &members[index];
        let access = match self.access {
            Access::Read(value) => Access::Read(value.members().at(*position)),
            Access::Write(value) => Access::Write(value.members().at(*position)),
        };
        Slot { access, plan, parts: self.parts }
    }

    /// An enum's value, by its position in the pattern.
    pub fn variant(self) -> Option<usize> {
        let Plan::Enum(numbers) = self.plan else { mismatch() };
        let number = self.value().byte();
        numbers.iter().position(|&known| known == number)
    }

    /// The reverse of `variant`.
    pub fn set_variant(self, index: usize) {
        let Plan::Enum(numbers) = self.plan else { mismatch() };
        self.value_mut().set_byte(numbers[index]);
    }

    /// The plan of the elements of a dynamic array.
    pub(super) fn element_plan(&self) -> &'a Plan {
        let Plan::Array(plan) = self.plan else { mismatch() };
        plan
    }

    /// A new last element of a dynamic array.
    pub(super) fn push(&mut self) -> Result<Slot<'_>> {
        let plan = self.element_plan();
        Ok(Slot::writing(self.value_mut().push()?, self.parts, plan))
    }

    pub(super) fn set_object(self, object: Option<ObjectRef>) -> Result<()> {
        let variable = self.value_mut();
        if let (Err(_), Some(stranger)) = (variable.set_object(object), object) {
            let name = self.parts.names.of_object(stranger);
            let wanted = variable.heap().schema().package.type_name(variable.ty());
            return Err(ScriptError::new(format!("the host gave {name}, which is no {wanted}")));
        }
        Ok(())
    }
}

#[cold]
fn mismatch() -> ! {
    panic!("a `ScriptValue` does not keep to its own pattern")
}
