//! Variables that a host looks up once, for reads and writes that are made often.

use super::{Class, Context, Object, ScriptValue, Slot};
use crate::error::{Result, ScriptError};
use crate::package::{ClassId, FieldId};
use crate::schema::Schema;
use crate::shape::Plan;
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
        Some(Variable { schema: Arc::downgrade(schema), class, field, plan, ty: PhantomData })
    }

    /// Whether the object is of the class in which this was found. `None` is not.
    #[inline]
    pub fn is_in(&self, context: &Context, object: Object) -> bool {
        let schema = context.machine.schema();
        std::ptr::eq(schema, self.schema.as_ptr())
            && matches!(context.object(object), Ok(Some(it)) if schema.hierarchy.descends(it.class(), self.class))
    }

    /// As [`Context::get`].
    #[inline]
    pub fn get(&self, context: &mut Context, object: Object) -> Result<T> {
        self.check(context, object)?;
        let (object, parts) = context.require_with_parts(object)?;
        let value = object.variable(self.field).read_only();
        check_expansion(value)?;
        Ok(T::read(Slot::reading(value, parts, &self.plan)))
    }

    /// As [`Context::set`].
    #[inline]
    pub fn set(&self, context: &mut Context, object: Object, value: T) -> Result<()> {
        self.check(context, object)?;
        let (variable, parts) = context.variable(object, self.field)?;
        value.write(Slot::writing(variable, parts, &self.plan))
    }

    #[inline]
    fn check(&self, context: &Context, object: Object) -> Result<()> {
        if self.is_in(context, object) { Ok(()) } else { Err(not_in(context, object)) }
    }
}

#[cold]
fn not_in(context: &Context, object: Object) -> ScriptError {
    let message = "the host used a variable on an object of another class, or in a VM of another program";
    context.require(object).err().unwrap_or_else(|| ScriptError::new(message))
}
