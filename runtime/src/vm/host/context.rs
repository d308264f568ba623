//! A native's or a host's access to a VM: objects, their variables and their functions.

use super::{Class, Name, Object, ScriptValue, Slot};
use crate::error::{Cause, Result, ScriptError, StackFrame};
use crate::heap::{Heap, ObjectRef, ValueMut, ValueRef};
use crate::package::FieldId;
use crate::shape::Plan;
use crate::vm::debug::{note_keep, note_write};
use crate::vm::exec::Machine;
use crate::vm::options::Message;
use crate::vm::parts::Parts;
use crate::vm::parts::lookup::find_variable;
use crate::vm::values::{check_expansion, instantiate};
use std::sync::Arc;

/// Access to a VM. A native gets one by taking `&mut Context` first, and a host from [`Vm::enter`](crate::Vm::enter).
///
/// Variables and functions are found by name, in any case. Giving `None` where an object is needed is an error.
pub struct Context<'a> {
    pub(super) machine: Machine<'a>,
}

impl Context<'_> {
    pub(in crate::vm) fn of(machine: Machine) -> Context {
        Context { machine }
    }

    /// For the host, while no script runs. The objects that `visit` gets hold of are released when it returns.
    #[inline(always)]
    pub(super) fn lend<T>(mut machine: Machine, visit: impl FnOnce(&mut Context) -> T) -> T {
        let (held, held_names) = (machine.parts().handles.count(), machine.parts().names.made.held_count());
        let result = visit(&mut Context { machine: machine.reborrow() });
        machine.parts_mut().handles.release_from(held);
        machine.parts_mut().names.made.release_from(held_names, true);
        machine.parts_mut().handles.free_released();
        result
    }

    #[inline]
    pub(super) fn object(&self, handle: Object) -> Result<Option<ObjectRef<'_>>> {
        self.machine.parts().handles.get(self.machine.heap(), handle)
    }

    #[inline]
    pub(super) fn require(&self, handle: Object) -> Result<ObjectRef<'_>> {
        self.machine.parts().handles.require(self.machine.heap(), handle)
    }

    /// As `require`, for changing the world. A debugger cannot replay that.
    #[inline]
    pub(super) fn require_with_parts(&mut self, handle: Object) -> Result<(ObjectRef<'_>, &mut Parts)> {
        self.note_change();
        self.reach(handle)
    }

    /// As `require`, for using the parts in a way that scripts cannot tell.
    #[inline]
    pub(super) fn reach(&mut self, handle: Object) -> Result<(ObjectRef<'_>, &mut Parts)> {
        let (heap, parts) = self.machine.split();
        Ok((parts.handles.require(heap, handle)?, parts))
    }

    #[inline(always)]
    pub(super) fn note_change(&mut self) {
        self.machine.parts_mut().debugging.is_changed = true;
    }

    /// A handle for an object, which may need the parts to be found.
    pub(super) fn hold(
        &mut self,
        find: impl for<'h> FnOnce(&'h Heap, &mut Parts) -> Result<Option<ObjectRef<'h>>>,
    ) -> Result<Object> {
        let (heap, parts) = self.machine.split();
        let object = find(heap, parts)?;
        Ok(parts.handles.hold(object))
    }

    /// The object that the native was called on. For a static function that may be its class's defaults.
    pub fn this(&mut self) -> Object {
        let (this, parts) = self.machine.this();
        parts.handles.hold(this)
    }

    /// Gives a handle that keeps the object alive, and can be used in later calls, until [`release`](Self::release).
    pub fn keep(&mut self, object: Object) -> Result<Object> {
        let (heap, parts) = self.machine.split();
        let object = parts.handles.get(heap, object)?;
        note_keep(parts, object);
        Ok(parts.handles.keep(object))
    }

    /// Lets go of an object from [`keep`](Self::keep). A native's callers may be working with the handle, so it lasts
    /// until the host's call or tick ends.
    pub fn release(&mut self, object: Object) -> Result<()> {
        self.machine.parts_mut().handles.release(object)
    }

    /// Whether the two are one object, or both `None`.
    #[inline]
    pub fn same(&self, one: Object, other: Object) -> Result<bool> {
        Ok(self.object(one)? == self.object(other)?)
    }

    /// Makes an object, as `new(outer) class (template)` does. An abstract class gives a warning and `None`.
    pub fn new_object(&mut self, class: Class, outer: Object, template: Object) -> Result<Object> {
        // A stale handle is an error whatever the class is.
        self.object(outer)?;
        self.object(template)?;
        self.note_change();
        self.machine.collect_if_due()?;
        let Some(class) = class.0 else { return Ok(Object::NONE) };
        if !self.machine.prepare_class(class)? {
            return Ok(Object::NONE);
        }
        let defaults = self.machine.defaults_of(class)?.store();
        let rules = self.machine.executable().rules();
        self.hold(|heap, parts| {
            let mut outer = parts.handles.get(heap, outer)?;
            if rules.follows_ue1 && outer.is_none() {
                outer = Some(parts.home_of(heap, rules.is_actor(heap.schema(), class))?);
            }
            let object = instantiate(defaults.get(heap), outer, None, parts.handles.get(heap, template)?)?;
            if rules.follows_ue1 {
                // With a record it can have states, as the commandlet that the engine makes can.
                parts.world.index_of(object);
            }
            Ok(Some(object))
        })
    }

    /// The object that holds a class's defaults, on which its static functions can be called.
    pub fn defaults(&mut self, class: Class) -> Result<Object> {
        let Some(class) = class.0 else { return Ok(Object::NONE) };
        let defaults = self.machine.defaults_of(class)?.store();
        self.hold(|heap, _| Ok(Some(defaults.get(heap))))
    }

    pub(super) fn find_variable(&self, object: Object, name: &str) -> Result<Option<FieldId>> {
        let class = self.require(object)?.class();
        Ok(find_variable(self.machine.schema(), self.machine.parts().names.declared(), class, name))
    }

    pub(super) fn require_variable(&mut self, object: Object, name: &str) -> Result<(ValueMut<'_>, &mut Parts)> {
        let field = self.find_variable(object, name)?.ok_or_else(|| self.missing(object, "variable", name))?;
        self.variable(object, field)
    }

    pub(super) fn read_variable(&mut self, object: Object, name: &str) -> Result<(ValueRef<'_>, &mut Parts)> {
        let field = self.find_variable(object, name)?.ok_or_else(|| self.missing(object, "variable", name))?;
        let watched = self.machine.executable().rules().watched(field);
        let (object, parts) = self.reach(object)?;
        if let Some(watched) = watched {
            parts.world.note_use(object, watched, false)?;
        }
        Ok((object.variable(field).read_only(), parts))
    }

    /// The variable may be written, so the world hears of it if it is one that it watches, and so does a debugger.
    pub(in crate::vm) fn variable(&mut self, object: Object, field: FieldId) -> Result<(ValueMut<'_>, &mut Parts)> {
        let watched = self.machine.executable().rules().watched(field);
        let (object, parts) = self.reach(object)?;
        if let Some(watched) = watched {
            parts.world.note_use(object, watched, true)?;
        }
        note_write(parts, object, field);
        Ok((object.variable(field), parts))
    }

    /// Whether the object has a variable of this name that `T` fits.
    pub fn has_variable<T: ScriptValue>(&self, object: Object, name: &str) -> Result<bool> {
        let schema = self.machine.schema();
        let fits = |field: FieldId| {
            self.machine.parts().plans.of_value(schema, const { &T::PATTERN }, schema.package[field].ty)
        };
        Ok(self.find_variable(object, name)?.and_then(fits).is_some())
    }

    /// Reads a variable.
    pub fn get<T: ScriptValue>(&mut self, object: Object, name: &str) -> Result<T> {
        let (variable, parts) = self.read_variable(object, name)?;
        check_expansion(variable)?;
        let plan = plan_variable::<T>(variable, parts, name)?;
        Ok(T::read(Slot::reading(variable, parts, &plan)))
    }

    /// Writes a variable, even a `const` or `private` one.
    pub fn set<T: ScriptValue>(&mut self, object: Object, name: &str, value: T) -> Result<()> {
        let (variable, parts) = self.require_variable(object, name)?;
        let plan = plan_variable::<T>(variable.read_only(), parts, name)?;
        value.write(Slot::writing(variable, parts, &plan))
    }

    /// Adds an element to a dynamic array variable, without reading the others.
    pub fn push<T: ScriptValue>(&mut self, object: Object, name: &str, item: T) -> Result<()> {
        let (variable, parts) = self.require_variable(object, name)?;
        let plan = plan_variable::<Vec<T>>(variable.read_only(), parts, name)?;
        item.write(Slot::writing(variable, parts, &plan).push()?)
    }

    pub(super) fn missing(&self, object: Object, what: &str, name: &str) -> ScriptError {
        match self.class_of(object) {
            Ok(class) => ScriptError::new(format!("{} has no {what} {name}", self.text(self.class_name(class)))),
            Err(stale) => stale,
        }
    }

    /// Writes a line to the log.
    pub fn log(&mut self, text: &str, tag: Name) -> Result<()> {
        let tables = &self.machine.schema().package;
        let package = self.machine.running_script().map(|id| &tables[tables[tables[id].class].package]);
        let Parts { names, output, .. } = self.machine.parts_mut();
        (output.sink)(Message::Log { text, tag: (tag != Name::NONE).then(|| names.text(tag.0)), package })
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
        self.machine.heap().budget().check_size(bytes as u64)
    }

    /// From now on, as [`Options::tolerate_unbound_natives`](crate::Options::tolerate_unbound_natives).
    pub fn tolerate_unbound_natives(&mut self) {
        self.machine.tolerate_unbound();
    }

    /// The next 32 bits from the VM's seeded generator.
    pub fn random(&mut self) -> u32 {
        self.machine.parts_mut().random.next()
    }
}

fn plan_variable<T: ScriptValue>(variable: ValueRef, parts: &Parts, name: &str) -> Result<Arc<Plan>> {
    let schema = variable.heap().schema();
    parts.plans.of_value(schema, const { &T::PATTERN }, variable.ty()).ok_or_else(|| {
        let ty = schema.package.type_name(variable.ty());
        ScriptError::new(format!("{name} has the type {ty}, and the host uses {}", T::PATTERN))
    })
}

impl std::fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}
