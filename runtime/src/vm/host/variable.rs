//! Variables that a host looks up once, for reads and writes that are made often.

use super::{Class, Context, Object, ScriptValue, Slot};
use crate::code::{KnownField, Watched};
use crate::error::{Result, ScriptError};
use crate::heap::ValueMut;
use crate::shape::{Pattern, Plan};
use crate::vm::debug::note_write;
use crate::vm::parts::Parts;
use crate::vm::parts::lookup::find_variable;
use crate::vm::values::check_expansion;
use std::marker::PhantomData;

/// A variable whose type is already checked. It is good for every VM of its program, and a subclass's variable of the
/// same name does not hide it.
#[derive(Debug)]
pub struct Variable<T> {
    field: KnownField,
    plan: Plan,
    watched: Option<Watched>,
    ty: PhantomData<fn() -> T>,
}

impl<T: ScriptValue> Variable<T> {
    /// The variable of this name that the class declares or inherits, if it has one that `T` fits.
    pub fn find(context: &Context, class: Class, name: &str) -> Option<Variable<T>> {
        let executable = context.machine.executable();
        let schema = executable.schema();
        let class = class.0.filter(|class| class.index() < schema.package.classes.len())?;
        let field = find_variable(schema, executable.names(), class, name)?;
        let plan = T::PATTERN.plan(schema, schema.package[field].ty)?;
        let watched = executable.rules().watched(field);
        Some(Variable { field: KnownField::new(schema, class, field), plan, watched, ty: PhantomData })
    }

    /// As [`Context::get`]. It gives `None` for an object that is `None`, or is not of the class.
    #[inline]
    pub fn get(&self, context: &mut Context, object: Object) -> Result<Option<T>> {
        let Some((value, parts)) = self.reach(context, object, false)? else { return Ok(None) };
        let value = value.read_only();
        // As for a native's argument, only these can be larger as a copy.
        if matches!(
            const { &T::PATTERN },
            Pattern::Array(_) | Pattern::Fixed(..) | Pattern::Map(_) | Pattern::Struct(..)
        ) {
            check_expansion(value)?;
        }
        Ok(Some(T::read(Slot::reading(value, parts, &self.plan))))
    }

    /// As [`Context::set`]. It gives false, and does nothing, for an object that is `None` or is not of the class.
    #[inline]
    pub fn set(&self, context: &mut Context, object: Object, value: T) -> Result<bool> {
        let Some((variable, parts)) = self.reach(context, object, true)? else { return Ok(false) };
        value.write(Slot::writing(variable, parts, &self.plan)).map(|()| true)
    }

    #[inline(always)]
    fn reach<'c>(
        &self,
        context: &'c mut Context,
        object: Object,
        writes: bool,
    ) -> Result<Option<(ValueMut<'c>, &'c mut Parts)>> {
        let (heap, parts) = context.machine.split();
        if !self.field.is_of(heap.schema()) {
            return Err(of_another_program());
        }
        let Some(object) = parts.handles.get(heap, object)? else { return Ok(None) };
        let Some(variable) = object.try_known(&self.field) else { return Ok(None) };
        // Only an array can be `Children`, so other reads need no test.
        if (writes || matches!(const { &T::PATTERN }, Pattern::Array(_)))
            && let Some(watched) = self.watched
        {
            parts.world.note_use(object, watched, writes)?;
        }
        if writes {
            note_write(parts, object, self.field.id());
        }
        Ok(Some((variable, parts)))
    }
}

#[cold]
fn of_another_program() -> ScriptError {
    ScriptError::new("the host used a variable in a VM of another program")
}
