//! Calls from Rust into scripts.

use super::{Context, Object, Program, ScriptValue, Slot, Vm};
use crate::code::Callee;
use crate::error::{Result, ScriptError};
use crate::package::{FunctionFlags, FunctionId, PackageTables, Parameter};
use crate::schema::Schema;
use crate::shape::{CallPlan, Pattern};
use crate::vm::exec::PreparedCall;
use crate::vm::parts::CallForm;
use crate::vm::parts::lookup::find_class;
use std::marker::PhantomData;
use std::sync::Arc;

/// The arguments of a call from Rust: a tuple of up to six [`ScriptValue`]s.
pub trait Arguments: WriteArguments {}

impl<T: WriteArguments> Arguments for T {}

/// No other crate can name this trait or `ReadResult`, so the public ones are sealed.
pub trait WriteArguments {
    const PATTERNS: &'static [Pattern];

    fn write(&self, index: usize, slot: Slot) -> Result<()>;
}

macro_rules! arguments {
    ($(($($T:ident $index:tt),*))*) => {$(
        impl<$($T: ScriptValue),*> WriteArguments for ($($T,)*) {
            const PATTERNS: &[Pattern] = &[$($T::PATTERN),*];

            #[allow(unused_variables)]
            #[inline(always)]
            fn write(&self, index: usize, slot: Slot) -> Result<()> {
                $(if index == $index {
                    return self.$index.write(slot);
                })*
                Ok(())
            }
        }
    )*};
}

arguments!(() (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));

/// The result of a call from Rust: a [`ScriptValue`], or `()` to ignore any.
pub trait Returned: ReadResult + Default {}

impl<T: ReadResult + Default> Returned for T {}

pub trait ReadResult {
    const PATTERN: Option<Pattern>;

    fn receive(slot: Slot) -> Self;
}

impl ReadResult for () {
    const PATTERN: Option<Pattern> = None;

    fn receive(_: Slot) {}
}

impl<T: ScriptValue> ReadResult for T {
    const PATTERN: Option<Pattern> = Some(T::PATTERN);

    #[inline(always)]
    fn receive(slot: Slot) -> T {
        T::read(slot)
    }
}

/// An event takes as many of the arguments as it declares. Other functions may lack only optional ones.
pub(super) fn plan_call(
    schema: &Schema,
    id: FunctionId,
    arguments: &[Pattern],
    result: Option<Pattern>,
    is_event: bool,
) -> Result<CallPlan> {
    let package = &schema.package;
    let function = &package[id];
    let refuse = |problem: String| ScriptError::new(format!("{} {problem}", package.function_path(id)));
    if function.is(FunctionFlags::LATENT) {
        return Err(refuse("is latent, so only state code can call it".to_owned()));
    }
    let rest = function.parameters.get(arguments.len()..);
    if !is_event && !rest.is_some_and(|rest| rest.iter().all(Parameter::is_optional)) {
        let declared = function.parameters.len();
        return Err(refuse(format!("has {declared} parameters, and the host gives {}", arguments.len())));
    }
    let plan = |pattern: &Pattern, ty, what: &str| {
        let mismatch = || refuse(format!("has {} for {what}, and the host has {pattern}", package.type_name(ty)));
        pattern.plan(schema, ty).ok_or_else(mismatch)
    };
    let result = match (result, function.result) {
        (Some(pattern), Some(ty)) => plan(&pattern, ty, "its result").map(Some),
        (Some(_), None) => Err(refuse("has no result".to_owned())),
        (None, _) => Ok(None),
    };
    let arguments =
        arguments.iter().zip(&function.parameters).map(|(pattern, it)| plan(pattern, it.ty, &package[it.name]));
    Ok(CallPlan { arguments: arguments.collect::<Result<_>>()?, result: result? })
}

#[inline(always)]
pub(super) fn run<A: Arguments, R: Returned>(mut call: PreparedCall, plan: &CallPlan, arguments: &A) -> Result<R> {
    // With a constant count the loop is unrolled.
    for index in 0..A::PATTERNS.len() {
        let Some(plan) = plan.arguments.get(index) else { break };
        let (value, parts) = call.argument(index);
        arguments.write(index, Slot::writing(value, parts, plan))?;
    }
    let (result, parts) = call.run()?;
    Ok(result
        .zip(plan.result.as_ref())
        .map_or_else(R::default, |(value, plan)| R::receive(Slot::reading(value, parts, plan))))
}

impl Context<'_> {
    /// The function that a call by this name reaches now.
    fn find_function(&self, object: Object, name: &str) -> Result<Option<Callee>> {
        let dispatch = self.require(object)?.dispatch();
        Ok(self.machine.parts().names.find(name).and_then(|name| dispatch.function(name)))
    }

    pub(super) fn require_function(&self, object: Object, name: &str) -> Result<Callee> {
        self.find_function(object, name)?.ok_or_else(|| self.missing(object, "function", name))
    }

    /// As `find_function`, unless the object has disabled the event.
    pub(super) fn find_event(&self, object: Object, name: &str) -> Result<Option<Callee>> {
        let Some(callee) = self.find_function(object, name)? else { return Ok(None) };
        let event = self.machine.schema().package[callee.function].name;
        Ok(self.machine.parts().world.is_event_enabled(self.require(object)?, event).then_some(callee))
    }

    pub(super) fn prepare_call(&mut self, object: Object, callee: Callee) -> Result<PreparedCall<'_>> {
        let this = self.require(object)?.store();
        self.machine.prepare_call(this, callee)
    }

    fn plan(&mut self, Callee { function, .. }: Callee, form: CallForm) -> Result<Arc<CallPlan>> {
        let schema = self.machine.schema();
        self.machine.parts_mut().plans.of_call(function, form, &|| {
            let result = form.result.clone().filter(|_| !form.is_event || schema.package[function].result.is_some());
            plan_call(schema, function, form.arguments, result, form.is_event)
        })
    }

    /// Calls a function and gives its result. Only `optional` arguments at the end may be left out.
    ///
    /// It looks the function up each time. A [`Function`] does that once.
    pub fn call<R: Returned, A: Arguments>(&mut self, object: Object, function: &str, arguments: A) -> Result<R> {
        let callee = self.require_function(object, function)?;
        let plan =
            self.plan(callee, CallForm { arguments: A::PATTERNS, result: const { &R::PATTERN }, is_event: false })?;
        run(self.prepare_call(object, callee)?, &plan, &arguments)
    }

    /// Calls an event, unless the object has none of that name or has disabled it. It gets as many of the arguments
    /// as it declares, and zero for the rest.
    pub fn notify<A: Arguments>(&mut self, object: Object, event: &str, arguments: A) -> Result<()> {
        self.ask(object, event, arguments)
    }

    /// As [`notify`](Self::notify), for an event with a result. It gives zero if there is no call, or no result.
    pub fn ask<R: Returned, A: Arguments>(&mut self, object: Object, event: &str, arguments: A) -> Result<R> {
        let Some(callee) = self.find_event(object, event)? else { return Ok(R::default()) };
        let plan =
            self.plan(callee, CallForm { arguments: A::PATTERNS, result: const { &R::PATTERN }, is_event: true })?;
        run(self.prepare_call(object, callee)?, &plan, &arguments)
    }
}

/// A script function whose types are already checked, for calls that are made often. It is good for every VM of its
/// program. Calls are virtual: they reach the override for the object's class and state.
#[derive(Debug)]
pub struct Function<A, R> {
    program: Program,
    id: FunctionId,
    plan: CallPlan,
    types: PhantomData<fn(A) -> R>,
}

impl Program {
    /// Finds `Class.Function`, and checks that it takes `A` and gives `R`.
    pub fn function<A: Arguments, R: Returned>(&self, path: &str) -> Result<Function<A, R>> {
        let executable = &self.0.executable;
        let found = path.rsplit_once('.').and_then(|(class, name)| {
            let class = find_class(executable.schema(), executable.names(), class)?;
            executable.function(class, executable.names().find(name)?)
        });
        let id = found.ok_or_else(|| ScriptError::new(format!("there is no function {path}")))?;
        let plan = plan_call(executable.schema(), id, A::PATTERNS, R::PATTERN, false)?;
        Ok(Function { program: self.clone(), id, plan, types: PhantomData })
    }
}

impl<A: Arguments, R: Returned> Function<A, R> {
    /// Calls it from the host. An [`Object`] that it returns is no longer held, so use [`call_in`](Self::call_in) for one.
    #[inline]
    pub fn call(&self, vm: &mut Vm, object: Object, arguments: A) -> Result<R> {
        vm.enter(
            #[inline(always)]
            |context| self.call_in(context, object, arguments),
        )
    }

    /// Calls it from a native, or inside [`Vm::enter`].
    #[inline(always)]
    pub fn call_in(&self, context: &mut Context, object: Object, arguments: A) -> Result<R> {
        let this = context.require(object)?.store();
        if std::ptr::eq(context.machine.executable(), &*self.program.0.executable)
            && let Some(call) = context.machine.prepare_virtual_call(this, self.id)
        {
            return run(call?, &self.plan, &arguments);
        }
        Err(not_for_this_object(self.program.package(), self.id))
    }
}

#[cold]
pub(super) fn not_for_this_object(package: &PackageTables, function: FunctionId) -> ScriptError {
    let path = package.function_path(function);
    ScriptError::new(format!("{path} was called on an object of another class, or in a VM of another program"))
}
