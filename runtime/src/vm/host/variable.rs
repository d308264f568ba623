//! Variables that a host looks up once, for reads and writes that are made often.

use super::{Class, Context, Object, ScriptValue, Slot};
use crate::error::{Result, ScriptError};
use crate::heap::ObjectRef;
use crate::package::{ClassId, FieldId};
use crate::schema::Schema;
use crate::shape::{Pattern, Plan};
use crate::vm::parts::Parts;
use crate::vm::parts::lookup::find_variable;
use crate::vm::values::check_expansion;
use std::marker::PhantomData;
use std::sync::{Arc, Weak};

/// A variable whose type is already checked. It is good for every VM of its program, and a subclass's variable of the
/// same name does not hide it.
#[derive(Debug)]
pub struct Variable<T> {
    /// Weak, since the program may [hold](Context::per_program) this.
    schema: Weak<Schema>,
    class: ClassId,
    field: FieldId,
    plan: Plan,
    is_watched: bool,
    ty: PhantomData<fn() -> T>,
}

impl<T: ScriptValue> Variable<T> {
    /// The variable of this name that the class declares or inherits, if it has one that `T` fits.
    pub fn find(context: &Context, class: Class, name: &str) -> Option<Variable<T>> {
        let executable = context.machine.executable();
        let schema = executable.shared_schema();
        let class = class.0.filter(|class| class.index() < schema.package.classes.len())?;
        let field = find_variable(schema, executable.names(), class, name)?;
        let plan = T::PATTERN.plan(schema, schema.package[field].ty)?;
        let is_watched = executable.rules().is_watched(field);
        Some(Variable { schema: Arc::downgrade(schema), class, field, plan, is_watched, ty: PhantomData })
    }

    /// As [`Context::get`]. It gives `None` for an object that is `None`, or is not of the class.
    #[inline]
    pub fn get(&self, context: &mut Context, object: Object) -> Result<Option<T>> {
        let Some((object, parts)) = self.holder(context, object)? else { return Ok(None) };
        let value = object.variable(self.field).read_only();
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
        let Some((object, parts)) = self.holder(context, object)? else { return Ok(false) };
        if self.is_watched {
            parts.world.watch(object);
        }
        value.write(Slot::writing(object.variable(self.field), parts, &self.plan)).map(|()| true)
    }

    #[inline(always)]
    fn holder<'c>(&self, context: &'c mut Context, object: Object) -> Result<Option<(ObjectRef<'c>, &'c mut Parts)>> {
        let schema = context.machine.schema();
        if !std::ptr::eq(schema, self.schema.as_ptr()) {
            return Err(ScriptError::new("the host used a variable in a VM of another program"));
        }
        let (heap, parts) = context.machine.split();
        let object = parts.handles.get(heap, object)?;
        Ok(object.filter(|it| schema.hierarchy.descends(it.class(), self.class)).map(|it| (it, parts)))
    }
}
