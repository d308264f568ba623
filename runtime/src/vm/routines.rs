//! The operations that run outside the dispatch loop.

use super::Machine;
use super::stack::Frame;
use crate::code::*;
use crate::error::{Cause, Result, ScriptError};
use crate::heap::{Delegate, ObjectFlags, ObjectPtr, share_arrays};
use crate::package::{FunctionFlags, FunctionId};

impl Machine {
    #[inline(never)]
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn routine(&mut self, frame: Frame, routine: &Routine) -> Result<()> {
        let schema = self.schema;
        let layouts = &schema.layouts;
        match *routine {
            Routine::MoveShared { to, from, ty } => {
                frame.at(to).copy_from(frame.at(from), layouts.words(ty));
                share_arrays(frame.at(to), frame.at(from), layouts.parts(ty));
            }
            Routine::LoadShared { to, pointer, offset, ty } => match self.behind(frame, pointer, offset)? {
                Some(from) => {
                    frame.at(to).copy_from(from, layouts.words(ty));
                    share_arrays(frame.at(to), from, layouts.parts(ty));
                }
                None => frame.at(to).zero(layouts.words(ty)),
            },
            Routine::HostConstant { to, index } => self.host_constant(frame.at(to), index)?,
            Routine::Initialize { to, ty } => self.initialize(frame.at(to), ty),
            Routine::Convert { to, from, conversion } => self.convert(conversion, frame.at(to), frame.at(from))?,
            Routine::ScaleInt { value, factor, divides } => {
                let (int, factor) = (f64::from(frame.get::<i32>(value)), f64::from(frame.get::<f32>(factor)));
                if divides && factor == 0.0 {
                    self.divided_by_zero()?;
                }
                frame.set(value, if divides { int / factor } else { int * factor } as i32);
            }
            Routine::Equal { to, left, right, ty } => {
                self.check_expansion(frame.at(left), ty)?;
                frame.set(to, u32::from(self.equal(frame.at(left), frame.at(right), ty)))
            }
            Routine::Array { to, pointer, offset, op } => {
                frame.set(to, self.array_routine(frame, pointer, offset, op)?)
            }
            Routine::Sort { array, comparer, element } => self.sort(frame.at(array), frame.get(comparer), element)?,
            Routine::ReferToElement { reference, path, index, offset } => {
                frame.set(
                    reference,
                    self.refer_to_element(frame.get(reference), frame.at(path), frame.get(index), offset),
                );
            }
            Routine::ReferToFixed { reference, index, length, stride, offset } => {
                frame.set(
                    reference,
                    self.refer_to_fixed(frame.get(reference), frame.get(index), length, stride, offset)?,
                );
            }
            Routine::Object { to, op } => self.object_routine(frame, to, op)?,
            Routine::MakeDelegate { to, object, function } => {
                frame.set(to, self.make_delegate(frame.get(object), function)?)
            }
            Routine::EnterSingular { to } => {
                let is_free = !frame.this().is(ObjectFlags::IN_SINGULAR);
                if is_free {
                    frame.this().set_flag(ObjectFlags::IN_SINGULAR, true);
                    self.stack.singular.push(frame);
                }
                frame.set(to, u32::from(is_free));
            }
            // A latent function has already left, if it was suspended.
            Routine::LeaveSingular if self.stack.singular.last() == Some(&frame) => self.leave_singular(),
            Routine::LeaveSingular => {}
            Routine::FailAssertion => return Err(ScriptError::of(Cause::AssertionFailed, "assertion failed")),
            Routine::Unbound => {
                let path = schema.package.function_path(frame.entry().function);
                let message = format!("the native function {path} has no implementation here");
                if !self.setup.tolerates_unbound {
                    return Err(ScriptError::of(Cause::UnboundNative, message));
                }
                self.warn(Cause::UnboundNative, message)?;
            }
        }
        Ok(())
    }

    /// A delegate follows its object's state, as a call by name does.
    pub(super) fn resolve_delegate(
        &self,
        Delegate { object, function }: Delegate,
    ) -> Option<(ObjectPtr, Shared<Entry>)> {
        object.map(|object| (object, self.override_in(&object.dispatch(), function)))
    }

    #[inline]
    pub(super) fn override_in(&self, dispatch: &Dispatch, function: FunctionId) -> Shared<Entry> {
        dispatch.override_of(self.image.entry(function))
    }

    fn make_delegate(&mut self, object: Option<ObjectPtr>, function: FunctionId) -> Result<Delegate> {
        let Some(mut object) = object else {
            return self.accessed_none().map(|()| Delegate { object: None, function: FunctionId(0) });
        };
        // A static function is the same whichever instance names it, and must not keep that instance alive.
        if self.schema.package[function].is(FunctionFlags::STATIC) {
            object = self.defaults_of(object.class())?;
        }
        Ok(Delegate { object: Some(object), function })
    }

    #[cold]
    pub(super) fn call_on_none(&mut self, result: Reg) -> Result<()> {
        self.accessed_none()?;
        self.frame().at(result).zero(self.site().ty.map_or(0, |ty| self.schema.layouts.words(ty)));
        Ok(())
    }

    #[cold]
    pub(super) fn out_of_fuel() -> ScriptError {
        ScriptError::of(Cause::OutOfFuel, "out of fuel: the script took more steps than its limit")
    }

    #[inline]
    pub(super) fn code_of(&self, entry: Shared<Entry>) -> Result<Shared<Code>> {
        let code = self.program.code(&self.image, &entry);
        code.map(Shared::new).map_err(|error| ScriptError::new(error.to_string()))
    }
}
