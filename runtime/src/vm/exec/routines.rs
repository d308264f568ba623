//! The operations that run outside the dispatch loop.

use super::Machine;
use super::core::Core;
use super::objects::object_in;
use crate::code::{Reg, Routine};
use crate::constant_value::{Texts, encode, mismatch};
use crate::error::{Cause, Result, ScriptError};
use crate::heap::{Address, Delegate, Heap, ObjectFlags, ObjectRef, Text, ValueMut, View, copy_values};
use crate::package::{FunctionFlags, FunctionId, NameId};
use crate::vm::frames::Frame;
use crate::vm::parts::{NameTable, catch_panic};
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
                Routine::HostConstant { to, index } => self.host_constant(frame.at(to), index)?,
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
                Routine::Watch { actor } => {
                    if let Some(actor) = object_in(&core.heap, frame, actor) {
                        core.parts.world.watch(actor);
                    }
                }
                Routine::FailAssertion => return Err(ScriptError::of(Cause::AssertionFailed, "assertion failed")),
                Routine::Fail { message } => {
                    return Err(ScriptError::of(Cause::Other, &core.heap.schema().package[message]));
                }
                Routine::Unbound => {
                    let path = core.heap.schema().package.function_path(frame.entry().function);
                    let message = format!("the native function {path} has no implementation here");
                    if !core.setup.tolerates_unbound {
                        return Err(ScriptError::of(Cause::UnboundNative, message));
                    }
                    core.warn(Cause::UnboundNative, message)?;
                }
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

    /// Evaluates a literal whose kind asks the host each time.
    ///
    /// # Safety
    ///
    /// `to` is the room for the literal's value.
    unsafe fn host_constant(&mut self, to: Address, index: u32) -> Result<()> {
        self.collect_if_due()?;
        let schema = self.schema();
        let literal = self.executable().pool.host_literal(index);
        let used = &schema.package.kinds[literal.kind];
        let (heap, parts) = self.split();
        let value = catch_panic(|| {
            (literal.handler)(parts.host.state.as_deref_mut(), &literal.payload)
                .map_err(|cause| ScriptError::new(format!("{}: {cause}", used.keyword)))
        })?;
        let mut words = vec![0; schema.layouts.words(used.ty) as usize];
        encode(schema, &mut (heap, &mut parts.names), &value, used.ty, &mut words)
            .ok_or_else(|| ScriptError::new(mismatch(schema, literal.kind, &value)))?;
        // SAFETY: the words are a value of the literal's type, whose strings are in this heap.
        unsafe { to.copy_from(Address::for_reading(&words), words.len() as u32) };
        Ok(())
    }
}

impl Texts for (&Heap, &mut NameTable) {
    fn text(&mut self, text: &str) -> Option<Text> {
        Some(self.0.new_str(text).ok()?.words())
    }

    fn name(&mut self, text: &str) -> NameId {
        self.1.intern(self.0, text)
    }
}

impl Core {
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
