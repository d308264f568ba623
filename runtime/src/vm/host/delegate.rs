//! A script's function with its object, which the host can keep and call.

use super::function::{not_for_this_object, plan_call, run};
use super::{Arguments, Context, Object, Returned, ScriptValue, Slot};
use crate::error::{Result, ScriptError};
use crate::heap::{DelegateRef, ObjectRef};
use crate::package::FunctionId;
use crate::shape::Pattern;
use crate::vm::parts::NameTable;

/// A script's `delegate<>` value: a function with its object, or `None`.
///
/// It lasts as long as the handle of [its object](Self::object). One that is [kept](Self::keep) outlasts a hot reload.
///
/// ```
/// use usc_runtime::{Context, Delegate};
///
/// usc_runtime::Registry::new().function("Wave.Announce(delegate<OnWave> Callback)", |context: &mut Context, callback: Delegate| {
///     callback.call::<(), _>(context, (3,))
/// });
/// ```
#[derive(Clone, Debug, Default)]
pub struct Delegate {
    object: Object,
    function: String,
    /// What the name meant where the delegate was read. A subclass can have another function of that name.
    found: Option<FunctionId>,
}

impl Delegate {
    /// The object's function of this name. That is how a host makes a delegate again after a load.
    pub fn new(object: Object, function: &str) -> Delegate {
        Delegate { object, function: function.to_owned(), found: None }
    }

    /// Whether there is nothing to call.
    pub fn is_none(&self) -> bool {
        self.object.is_none()
    }

    /// The object that it is called on.
    pub fn object(&self) -> Object {
        self.object
    }

    /// The function's name.
    pub fn function(&self) -> &str {
        &self.function
    }

    /// Gives one that can be called later, until [its object](Self::object) is [released](Context::release).
    pub fn keep(&self, context: &mut Context) -> Result<Delegate> {
        Ok(Delegate { object: context.keep(self.object)?, ..self.clone() })
    }

    /// Calls it, as [`Context::call`] does.
    pub fn call<R: Returned, A: Arguments>(&self, context: &mut Context, arguments: A) -> Result<R> {
        let this = context.object(self.object)?.ok_or_else(|| ScriptError::new("the delegate is None"))?;
        let id = self.resolve(this, &context.machine.parts().names)?;
        let schema = context.machine.schema();
        let plan = plan_call(schema, id, A::PATTERNS, R::PATTERN, false)?;
        let this = this.store();
        let call = context.machine.prepare_virtual_call(this, id);
        run(call.ok_or_else(|| not_for_this_object(&schema.package, id))??, &plan, &arguments)
    }

    fn resolve(&self, object: ObjectRef, names: &NameTable) -> Result<FunctionId> {
        let schema = object.heap().schema();
        let package = &schema.package;
        let still_fits = |id: &FunctionId| {
            let function = package.functions.get(id.index());
            function.is_some_and(|it| package[it.name] == self.function && schema.is_a(object.class(), it.class))
        };
        let by_name = || Some(object.dispatch().function(names.find(&self.function)?)?.function);
        self.found.filter(still_fits).or_else(by_name).ok_or_else(|| {
            ScriptError::new(format!("{} has no function {}", &package[package[object.class()].name], self.function))
        })
    }
}

impl ScriptValue for Delegate {
    const PATTERN: Pattern = Pattern::Delegate;

    fn read(slot: Slot) -> Delegate {
        let Some(DelegateRef { object, function }) = slot.value().delegate() else { return Delegate::default() };
        let package = &object.heap().schema().package;
        let name = package[package[function].name].to_owned();
        Delegate { object: slot.parts.handles.hold(Some(object)), function: name, found: Some(function) }
    }

    fn write(&self, slot: Slot) -> Result<()> {
        let variable = slot.value_mut();
        let Some(object) = slot.parts.handles.get(variable.heap(), self.object)? else {
            variable.clear();
            return Ok(());
        };
        let function = self.resolve(object, &slot.parts.names)?;
        variable.set_delegate(DelegateRef { object, function }).map_err(|_| {
            let package = &variable.heap().schema().package;
            let (given, wanted) = (package.function_path(function), package.type_name(variable.ty()));
            ScriptError::new(format!("the host gave {given}, which is no {wanted}"))
        })
    }
}
