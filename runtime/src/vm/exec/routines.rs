//! The operations that run outside the dispatch loop.

use super::Machine;
use super::core::Core;
use super::objects::object_in;
use crate::code::{Reg, Routine, Watched};
use crate::error::{Cause, Result, ScriptError};
use crate::heap::{Address, Delegate, ObjectFlags, ObjectRef, Text, ValueMut, View, copy_values};
use crate::package::{FunctionFlags, FunctionId};
use crate::vm::frames::Frame;
use crate::vm::values::{check_expansion, equal, styled};
use usc_format::style::Style;

impl Machine<'_> {
    /// # Safety
    ///
    /// The routine is running in the frame.
    #[inline(never)]
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) unsafe fn routine(mut self, frame: Frame, routine: &Routine) -> Result<()> {
        // SAFETY: the module's invariant.
        unsafe {
            let layouts = &self.schema().layouts;
            let core = &mut *self.core;
            match *routine {
                Routine::MoveShared { to, from, ty } => copy_values(frame.at(to), frame.at(from), layouts.parts(ty)),
                Routine::LoadShared { to, pointer, offset, ty } => match core.behind(frame, pointer, offset)? {
                    Some(from) => copy_values(frame.at(to), from, layouts.parts(ty)),
                    None => frame.at(to).zero(layouts.words(ty)),
                },
                Routine::Literal { to, index } => self.make_literal(frame.at(to), index)?,
                Routine::Initialize { to, ty } => ValueMut::new(&core.heap, frame.at(to), ty).apply_struct_defaults(),
                Routine::Convert { to, from, conversion } => core.convert(conversion, frame.at(to), frame.at(from))?,
                Routine::Format { to, from, ty, style } => {
                    core.collect_if_due()?;
                    let value = View::new(&core.heap, frame.at(from), ty);
                    check_expansion(value)?;
                    let style = frame.get::<Text>(style).chars(&core.heap);
                    let text = styled(&core.parts.names, value, Style::parse(&style.to_str()).unwrap_or_default());
                    frame.set(to, core.heap.new_str(&text)?.words());
                }
                Routine::ScaleInt { value, factor, divides } => {
                    let int = f64::from(frame.get::<i32>(value));
                    let factor = f64::from(frame.get::<f32>(factor));
                    if divides && factor == 0.0 {
                        core.divided_by_zero()?;
                    }
                    frame.set(value, if divides { int / factor } else { int * factor } as i32);
                }
                Routine::Equal { to, left, right, ty } => {
                    let [left, right] = [left, right].map(|register| View::new(&core.heap, frame.at(register), ty));
                    check_expansion(left)?;
                    frame.set(to, u32::from(equal(left, right)));
                }
                Routine::Array { to, pointer, offset, op } => {
                    frame.set(to, core.array_routine(frame, pointer, offset, op)?)
                }
                Routine::EmptyIfSame { target, source, ty } => {
                    if let Some(value) = frame.indirect(&target).filter(|&it| frame.indirect(&source) == Some(it)) {
                        core.empty_arrays(value, ty)?;
                    }
                }
                Routine::Sort { array, comparer, element } => {
                    self.sort(frame.at(array), frame.get(comparer), element)?
                }
                Routine::ReferToElement { reference, path, index, offset } => {
                    frame.set(
                        reference,
                        core.refer_to_element(frame.get(reference), frame.at(path), frame.get(index), offset),
                    );
                }
                Routine::ReferToEntry { reference, path, key, offset } => {
                    frame.set(
                        reference,
                        core.refer_to_entry(frame.get(reference), frame.at(path), frame.at(key), offset),
                    );
                }
                Routine::ReferToFixed { reference, index, length, stride, offset } => {
                    frame.set(
                        reference,
                        core.refer_to_fixed(frame.get(reference), frame.get(index), length, stride, offset)?,
                    );
                }
                Routine::Object { to, op } => self.object_routine(frame, to, op)?,
                Routine::MakeDelegate { to, object, function } => {
                    frame.set(to, self.make_delegate(frame, object, function)?)
                }
                Routine::EnterSingular { to } => {
                    let this = ObjectRef::new(&core.heap, frame.this());
                    let is_free = if core.heap.schema().package.conventions.has_singular_per_function() {
                        let call = |frame: Frame| (ObjectRef::new(&core.heap, frame.this()), frame.entry().function);
                        !core.stack.singular.iter().any(|&running| call(running) == call(frame))
                    } else {
                        !this.is(ObjectFlags::IN_SINGULAR)
                    };
                    if is_free {
                        this.set_flag(ObjectFlags::IN_SINGULAR, true);
                        core.stack.singular.push(frame);
                    }
                    frame.set(to, u32::from(is_free));
                }
                // A latent function has already left, if it was suspended.
                Routine::LeaveSingular if core.stack.singular.last() == Some(&frame) => {
                    core.stack.leave_singular(&core.heap)
                }
                Routine::LeaveSingular => {}
                Routine::IsMasked { to, probe } => {
                    let this = ObjectRef::new(&core.heap, frame.this());
                    frame.set(to, u32::from(core.parts.world.is_masked(this, probe)));
                }
                Routine::IsSkipped { to, object, function } => {
                    let is_skipped =
                        object_in(&core.heap, frame, object).is_some_and(|it| core.parts.world.is_proxy(it));
                    if is_skipped {
                        core.note_skipped(function)?;
                    }
                    frame.set(to, u32::from(is_skipped));
                }
                Routine::IsSent { to, result } => frame.set(to, u32::from(self.offer_to_router(frame, result)?)),
                Routine::Watch { actor, variable, writes } => {
                    if let Some(actor) = object_in(&core.heap, frame, actor) {
                        core.parts.world.note_use(actor, variable, writes)?;
                        if writes && variable == Watched::Children {
                            core.parts.world.keep_children_current(actor);
                        }
                    }
                }
                Routine::FailAssertion => return Err(ScriptError::of(Cause::AssertionFailed, "assertion failed")),
                Routine::Fail { message } => {
                    return Err(ScriptError::of(Cause::Other, &core.heap.schema().package[message]));
                }
                Routine::Unbound => core.call_unbound(frame.entry().function)?,
            }
            Ok(())
        }
    }

    /// # Safety
    ///
    /// The register holds `None`, or a valid object that has the function.
    unsafe fn make_delegate(&mut self, frame: Frame, object: Reg, function: FunctionId) -> Result<Delegate> {
        // SAFETY: the caller's promise.
        let Some(mut object) = (unsafe { object_in(self.heap(), frame, object) }) else {
            self.core.accessed_none()?;
            return Ok(Delegate::default());
        };
        // A static function is the same whichever instance names it, and must not keep that instance alive.
        if self.schema().package[function].is(FunctionFlags::STATIC) {
            object = self.defaults_of(object.class())?;
        }
        Ok(Delegate { object: Some(object.pointer()), function })
    }

    /// # Safety
    ///
    /// `to` is the room for the literal's value.
    unsafe fn make_literal(&mut self, to: Address, index: u32) -> Result<()> {
        self.collect_if_due()?;
        let value = self.literal_value(index)?;
        let value = value.get();
        // SAFETY: the caller's promise, and zero is a valid value.
        unsafe {
            to.zero(value.heap().schema().layouts.words(value.ty()));
            ValueMut::new(value.heap(), to, value.ty()).assign(value);
        }
        Ok(())
    }
}

impl Core {
    fn call_unbound(&mut self, native: FunctionId) -> Result<()> {
        let path = self.heap.schema().package.function_path(native);
        if self.setup.ignored_natives.contains(&path.to_ascii_lowercase()) {
            return Ok(());
        }
        let message = format!("the native function {path} has no implementation here");
        if !self.setup.tolerates_unbound {
            return Err(ScriptError::of(Cause::UnboundNative, message));
        }
        self.warn(Cause::UnboundNative, message)
    }

    /// # Safety
    ///
    /// A call is running, and this is the register of its result.
    #[cold]
    pub(super) unsafe fn call_on_none(&mut self, result: Reg) -> Result<()> {
        self.accessed_none()?;
        let words = self.stack.site().ty.map_or(0, |ty| self.heap.schema().layouts.words(ty));
        // SAFETY: the site has the type of the result.
        unsafe { self.stack.here().frame.at(result).zero(words) };
        Ok(())
    }
}
