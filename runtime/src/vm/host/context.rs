//! A native's or a host's access to a VM: objects, their variables and their functions.

use super::{Class, Name, Object, ScriptValue, Slot};
use crate::error::{Cause, Result, ScriptError, StackFrame};
use crate::heap::{Address, ObjectPtr};
use crate::package::{FunctionId, Type};
use crate::vm::Machine;

/// Access to a VM. A native gets one by taking `&mut Context` first, and a host from [`Vm::enter`](crate::Vm::enter).
///
/// Variables and functions are found by name, in any case. Giving `None` where an object is needed is an error.
pub struct Context<'a> {
    pub(super) machine: &'a mut Machine,
    pub(super) this: Option<ObjectPtr>,
}

impl Machine {
    #[inline]
    pub(in crate::vm) fn with_context<T>(
        &mut self,
        this: Option<ObjectPtr>,
        visit: impl FnOnce(&mut Context) -> T,
    ) -> T {
        let held = self.handles.count();
        let result = visit(&mut Context { machine: self, this });
        self.handles.release_from(held);
        result
    }

    pub(in crate::vm) fn not_callable(&self, function: FunctionId) -> ScriptError {
        ScriptError::new(format!(
            "{} is latent, so only state code can call it",
            self.schema.package.function_path(function)
        ))
    }
}

impl Context<'_> {
    /// The object that the native was called on. For a static function that may be its class's defaults.
    pub fn this(&mut self) -> Object {
        self.machine.handles.hold(self.this)
    }

    /// Gives a handle that keeps the object alive, and can be used in later calls, until [`Vm::release`](crate::Vm::release).
    pub fn keep(&mut self, object: Object) -> Result<Object> {
        Ok(self.machine.handles.get(object)?.map_or(Object::NONE, |object| self.machine.handles.keep(object)))
    }

    /// Whether the two are one object, or both `None`.
    pub fn same(&self, one: Object, other: Object) -> Result<bool> {
        Ok(self.machine.handles.get(one)? == self.machine.handles.get(other)?)
    }

    /// Makes an object, as `new(outer) class (template)` does. An abstract class gives a warning and `None`.
    pub fn new_object(&mut self, class: Class, outer: Object, template: Object) -> Result<Object> {
        let (outer, template) = (self.machine.handles.get(outer)?, self.machine.handles.get(template)?);
        self.machine.collect_if_due()?;
        let object = class.0.map(|class| self.machine.new_checked(class, outer, None, template)).transpose()?;
        Ok(self.machine.handles.hold(object.flatten()))
    }

    /// The object that holds a class's defaults, on which its static functions can be called.
    pub fn defaults(&mut self, class: Class) -> Result<Object> {
        let defaults = class.0.map(|class| self.machine.defaults_of(class)).transpose()?;
        Ok(self.machine.handles.hold(defaults))
    }

    pub(super) fn find_variable(&self, object: Object, name: &str) -> Result<Option<(Address, Type)>> {
        let (object, schema) = (self.machine.handles.require(object)?, &self.machine.schema);
        let field = self.machine.find_variable(object.class(), name);
        Ok(field.map(|field| (object.address().add(schema.layouts.offset(field)), schema.package[field].ty)))
    }

    /// Whether the object has a variable of this name that `T` fits.
    pub fn has_variable<T: ScriptValue>(&self, object: Object, name: &str) -> Result<bool> {
        Ok(self.find_variable(object, name)?.is_some_and(|(_, ty)| T::PATTERN.plan(&self.machine.schema, ty).is_some()))
    }

    fn with_variable<T: ScriptValue, R>(
        &mut self,
        object: Object,
        name: &str,
        visit: impl FnOnce(Slot) -> R,
    ) -> Result<R> {
        let (address, ty) = self.find_variable(object, name)?.ok_or_else(|| self.missing(object, "variable", name))?;
        let schema = self.machine.schema;
        let mismatch = || {
            ScriptError::new(format!(
                "{name} has the type {}, and the host uses {}",
                schema.package.type_name(ty),
                T::PATTERN
            ))
        };
        let plan = &T::PATTERN.plan(&schema, ty).ok_or_else(mismatch)?;
        Ok(visit(Slot { machine: self.machine, address, plan }))
    }

    /// Reads a variable.
    pub fn get<T: ScriptValue>(&mut self, object: Object, name: &str) -> Result<T> {
        self.find_variable(object, name)?.map_or(Ok(()), |(value, ty)| self.machine.check_expansion(value, ty))?;
        self.with_variable::<T, _>(object, name, T::read)
    }

    /// Writes a variable, even a `const` or `private` one.
    pub fn set<T: ScriptValue>(&mut self, object: Object, name: &str, value: T) -> Result<()> {
        self.with_variable::<T, _>(object, name, |slot| value.write(slot))?
    }

    /// Adds an element to a dynamic array variable, without reading the others.
    pub fn push<T: ScriptValue>(&mut self, object: Object, name: &str, item: T) -> Result<()> {
        self.with_variable::<Vec<T>, _>(object, name, |slot| slot.push(&item))?
    }

    pub(super) fn missing(&self, object: Object, what: &str, name: &str) -> ScriptError {
        match self.class_of(object) {
            Ok(class) => ScriptError::new(format!("{} has no {what} {name}", self.text(self.class_name(class)))),
            Err(stale) => stale,
        }
    }

    /// Writes a line to the log.
    pub fn log(&mut self, text: &str, tag: Name) -> Result<()> {
        self.machine.log(text, tag.0)
    }

    /// Reports a warning with the script stack. It fails if the host's sink refuses the warning.
    pub fn warn(&mut self, message: &str) -> Result<()> {
        self.machine.warn(Cause::Other, message)
    }

    /// Reports a division by zero, as the VM's own operators do.
    #[doc(hidden)]
    pub fn warn_divide_by_zero(&mut self) -> Result<()> {
        self.machine.divided_by_zero()
    }

    /// The calls that are running, innermost first. In a native, the first is the native itself.
    pub fn stack(&self) -> Vec<StackFrame> {
        self.machine.stack_trace()
    }

    /// Fails if a value of this size is more than the VM's memory limit. Call it before building a large result.
    pub fn check_size(&self, bytes: usize) -> Result<()> {
        self.machine.heap.check_size(bytes as u64)
    }

    /// The next 32 bits from the VM's seeded generator.
    pub fn random(&mut self) -> u32 {
        self.machine.random()
    }
}

impl std::fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}
