//! Where a `ScriptValue` is read from or written to.

use super::ScriptValue;
use super::signature::Mode;
use crate::error::{Result, ScriptError};
use crate::heap::{Either, Members, ObjectRef, ValueMut, ValueRef, View};
use crate::shape::{Pattern, Plan};
use crate::vm::exec::NativeCall;
use crate::vm::parts::Parts;
use crate::vm::values::check_expansion;

/// A value in a VM, matched with a Rust type.
///
/// Each access is checked, so a wrong `ScriptValue` panics and breaks nothing.
#[doc(hidden)]
pub struct Slot<'a> {
    view: View<'a, Either>,
    pub(super) plan: &'a Plan,
    pub(super) parts: &'a mut Parts,
}

impl<'a> Slot<'a> {
    #[inline(always)]
    pub(super) fn reading(value: ValueRef<'a>, parts: &'a mut Parts, plan: &'a Plan) -> Slot<'a> {
        Slot { view: value.into(), plan, parts }
    }

    #[inline(always)]
    pub(super) fn writing(value: ValueMut<'a>, parts: &'a mut Parts, plan: &'a Plan) -> Slot<'a> {
        Slot { view: value.into(), plan, parts }
    }

    /// `None` for an argument that is left out or not declared, or for an `out` argument that refers to nothing.
    #[inline(always)]
    pub(super) fn of_argument(
        call: &'a mut NativeCall,
        index: usize,
        (pattern, mode): (&Pattern, Mode),
    ) -> Result<Option<Slot<'a>>> {
        let Some(plan) = call.plan().arguments.get(index) else { return Ok(None) };
        let slot = match mode {
            Mode::Optional if call.is_omitted(index) => None,
            Mode::Optional | Mode::Value => {
                call.argument(index)?.map(|(value, parts)| Slot::reading(value, parts, plan))
            }
            Mode::Out => call.out_argument(index)?.map(|(value, parts)| Slot::writing(value, parts, plan)),
        };
        // The Rust value of one of these is a copy, which can be larger than the script's.
        if let (
            Some(slot),
            Pattern::Array(_) | Pattern::Fixed(..) | Pattern::Named(_) | Pattern::Map(_) | Pattern::Struct(..),
        ) = (&slot, pattern)
        {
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
        self.view.read_only()
    }

    #[inline(always)]
    pub(super) fn value_mut(&self) -> ValueMut<'a> {
        self.view.writable().unwrap_or_else(|| mismatch())
    }

    /// A struct's members.
    #[inline(always)]
    pub fn members(self) -> MemberSlots<'a> {
        let Plan::Struct(plans) = self.plan else { mismatch() };
        MemberSlots { members: self.view.members(), plans, parts: self.parts }
    }

    /// Where a struct of three has the members of the pattern, unless that is in their order.
    #[inline(always)]
    fn shuffle(&self) -> Option<[usize; 3]> {
        let Plan::Struct(members) = self.plan else { mismatch() };
        let [(first, _), (second, _), (third, _)] = members[..] else { mismatch() };
        (first != 0 || second != 1).then_some([first, second, third])
    }

    /// The bits of a struct of three ints or floats, in the order of the pattern.
    #[inline(always)]
    pub(super) fn triple(self) -> [u32; 3] {
        let bits = self.value().triple();
        self.shuffle().map_or(bits, |positions| positions.map(|at| bits[at]))
    }

    #[inline(always)]
    pub(super) fn set_triple(self, mut bits: [u32; 3]) {
        for (at, word) in self.shuffle().into_iter().flatten().zip(bits) {
            bits[at] = word;
        }
        self.value_mut().set_triple(bits);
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

    /// The plan of the elements of an array.
    pub(super) fn element_plan(&self) -> &'a Plan {
        let (Plan::Array(plan) | Plan::Fixed(plan)) = self.plan else { mismatch() };
        plan
    }

    /// Writes all the elements of a static array.
    pub(super) fn fill(self, items: &[impl ScriptValue]) -> Result<()> {
        let plan = self.element_plan();
        let elements = self.value_mut().elements_mut()?;
        if items.len() != elements.len() as usize {
            let (given, needed) = (items.len(), elements.len());
            return Err(ScriptError::new(format!("the host gave {given} elements, and the static array has {needed}")));
        }
        items.iter().zip(elements.iter()).try_for_each(|(item, it)| item.write(Slot::writing(it, self.parts, plan)))
    }

    /// A new last element of a dynamic array.
    pub(super) fn push(&mut self) -> Result<Slot<'_>> {
        let Plan::Array(plan) = self.plan else { return Err(ScriptError::new("a static array cannot grow")) };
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

/// The members of a struct that is in a slot.
pub struct MemberSlots<'a> {
    members: Members<'a, Either>,
    plans: &'a [(usize, Plan)],
    parts: &'a mut Parts,
}

impl MemberSlots<'_> {
    /// By its position in the pattern.
    #[inline(always)]
    pub fn at(&mut self, index: usize) -> Slot<'_> {
        let (position, plan) = &self.plans[index];
        Slot { view: self.members.at(*position), plan, parts: self.parts }
    }
}

#[cold]
pub(super) fn mismatch() -> ! {
    panic!("a `ScriptValue` does not keep to its own pattern")
}
