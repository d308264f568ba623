//! Calls from Rust into scripts.

use super::{Context, Object, ScriptValue, Slot};
use crate::code::{Entry, OMITTED, Reg, Shared};
use crate::error::{Result, ScriptError};
use crate::heap::{Address, ObjectPtr};
use crate::package::{self, FunctionFlags, FunctionId};
use crate::schema::{FRAME_HEADER_WORDS, Schema};
use crate::shape::{Pattern, Plan};
use crate::vm::{Machine, Program, Vm};
use std::marker::PhantomData;

/// The arguments of a call from Rust: a tuple of up to six [`ScriptValue`]s.
pub trait Arguments {
    #[doc(hidden)]
    const PATTERNS: &[Pattern];

    #[doc(hidden)]
    fn write(&self, index: usize, slot: Slot) -> Result<()>;
}

macro_rules! arguments {
    ($(($($T:ident $index:tt),*))*) => {$(
        impl<$($T: ScriptValue),*> Arguments for ($($T,)*) {
            const PATTERNS: &[Pattern] = &[$($T::PATTERN),*];

            #[allow(unused_variables)]
            #[inline]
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
pub trait Returned: Default {
    #[doc(hidden)]
    const PATTERN: Option<Pattern>;

    #[doc(hidden)]
    fn receive(slot: Slot) -> Self;
}

impl Returned for () {
    const PATTERN: Option<Pattern> = None;

    fn receive(_: Slot) {}
}

impl<T: ScriptValue> Returned for T {
    const PATTERN: Option<Pattern> = Some(T::PATTERN);

    #[inline]
    fn receive(slot: Slot) -> T {
        T::read(slot)
    }
}

/// A call's Rust types, matched with a script function's.
#[derive(Clone, Debug)]
struct CallPlan {
    arguments: Vec<Plan>,
    result: Option<Plan>,
}

impl CallPlan {
    /// An event takes as many of the arguments as it declares. Other functions may lack only optional ones.
    fn new(
        schema: &Schema,
        id: FunctionId,
        arguments: &[Pattern],
        result: Option<Pattern>,
        is_event: bool,
    ) -> Result<CallPlan> {
        let (package, function) = (&schema.package, &schema.package[id]);
        let refuse = |problem: String| ScriptError::new(format!("{} {problem}", package.function_path(id)));
        if function.is(FunctionFlags::LATENT) {
            return Err(refuse("is latent, so only state code can call it".to_owned()));
        }
        let rest = function.parameters.get(arguments.len()..);
        if !is_event && !rest.is_some_and(|rest| rest.iter().all(package::Parameter::is_optional)) {
            return Err(refuse(format!(
                "has {} parameters, and the host gives {}",
                function.parameters.len(),
                arguments.len()
            )));
        }
        let plan = |pattern: Pattern, ty, what: &str| {
            let mismatch = || refuse(format!("has {} for {what}, and the host has {pattern}", package.type_name(ty)));
            pattern.plan(schema, ty).ok_or_else(mismatch)
        };
        let arguments =
            arguments.iter().zip(&function.parameters).map(|(&pattern, it)| plan(pattern, it.ty, &package[it.name]));
        let result =
            result.map(|it| plan(it, function.result.ok_or_else(|| refuse("has no result".to_owned()))?, "its result"));
        Ok(CallPlan { arguments: arguments.collect::<Result<_>>()?, result: result.transpose()? })
    }

    fn run<A: Arguments, R: Returned>(
        &self,
        machine: &mut Machine,
        this: ObjectPtr,
        entry: Shared<Entry>,
        arguments: &A,
    ) -> Result<R> {
        let result = machine.call(entry, this, |machine, index, _, address| match self.arguments.get(index) {
            Some(plan) => arguments.write(index, Slot { machine, address, plan }).map(|()| true),
            None => Ok(false),
        })?;
        Ok(self.receive(machine, result))
    }

    #[inline]
    fn receive<R: Returned>(&self, machine: &mut Machine, address: Address) -> R {
        self.result.as_ref().map_or_else(R::default, |plan| R::receive(Slot { machine, address, plan }))
    }
}

impl Context<'_> {
    /// The function that a call by this name reaches now.
    pub(super) fn find_function(&self, object: Object, name: &str) -> Result<Option<(ObjectPtr, Shared<Entry>)>> {
        let target = self.machine.handles.require(object)?;
        Ok(self.machine.find_name(name).and_then(|name| target.dispatch().function(name)).map(|entry| (target, entry)))
    }

    /// Calls a function and gives its result. Only `optional` arguments at the end may be left out.
    ///
    /// It looks the function up each time. A [`Function`] does that once.
    pub fn call<R: Returned, A: Arguments>(&mut self, object: Object, function: &str, arguments: A) -> Result<R> {
        let (target, entry) =
            self.find_function(object, function)?.ok_or_else(|| self.missing(object, "function", function))?;
        CallPlan::new(&self.machine.schema, entry.function, A::PATTERNS, R::PATTERN, false)?.run(
            self.machine,
            target,
            entry,
            &arguments,
        )
    }

    /// Calls an event, unless the object has none of that name or has disabled it. It gets as many of the arguments
    /// as it declares, and zero for the rest.
    pub fn notify<A: Arguments>(&mut self, object: Object, event: &str, arguments: A) -> Result<()> {
        match self.find_function(object, event)? {
            Some((target, entry))
                if self.machine.world.is_event_enabled(target, self.machine.schema.package[entry.function].name) =>
            {
                CallPlan::new(&self.machine.schema, entry.function, A::PATTERNS, None, true)?.run(
                    self.machine,
                    target,
                    entry,
                    &arguments,
                )
            }
            _ => Ok(()),
        }
    }
}

/// A script function whose types are already checked, for calls that are made often. It is good for every VM of its
/// program. Calls are virtual: they reach the override for the object's class and state.
#[derive(Debug)]
pub struct Function<A, R> {
    program: Program,
    id: FunctionId,
    plan: CallPlan,
    /// The room for the result and where each argument goes, if all parameters are given and none is `out`. Such a call needs no more set-up.
    direct: Option<(Reg, Vec<Reg>)>,
    types: PhantomData<fn(A) -> R>,
}

/// A direct call skips the check that its frame fits, so it is for small frames.
const MAX_DIRECT_WORDS: u32 = 256;

impl Program {
    /// Finds `Class.Function`, and checks that it takes `A` and gives `R`.
    pub fn function<A: Arguments, R: Returned>(&self, path: &str) -> Result<Function<A, R>> {
        let (loaded, schema) = (&self.0, &self.0.schema);
        let found = path.rsplit_once('.').and_then(|(class, name)| {
            loaded.image(false).stateless(schema, loaded.find_class(class)?).function(loaded.names.find(name)?)
        });
        let id = found.ok_or_else(|| ScriptError::new(format!("there is no function {path}")))?.function;
        let plan = CallPlan::new(schema, id, A::PATTERNS, R::PATTERN, false)?;

        let function = &schema.package[id];
        let window = function.result.map_or(0, |ty| schema.layouts.words(ty));
        let mut end = FRAME_HEADER_WORDS;
        let mut registers = Vec::new();
        for parameter in &function.parameters {
            registers.push(end as Reg);
            end = end.saturating_add(schema.layouts.parameter_words(parameter));
        }
        let is_plain =
            registers.len() == A::PATTERNS.len() && !function.parameters.iter().any(package::Parameter::is_out);
        let direct = (is_plain && end.saturating_add(window) <= MAX_DIRECT_WORDS).then_some((window as Reg, registers));
        Ok(Function { program: self.clone(), id, plan, direct, types: PhantomData })
    }
}

impl<A: Arguments, R: Returned> Function<A, R> {
    /// Calls it from the host. An [`Object`] that it returns is no longer held, so use [`call_in`](Self::call_in) for one.
    #[inline]
    pub fn call(&self, vm: &mut Vm, object: Object, arguments: A) -> Result<R> {
        vm.enter(|context| self.call_in(context, object, arguments))
    }

    /// Calls it from a native, or inside [`Vm::enter`].
    #[inline]
    pub fn call_in(&self, context: &mut Context, object: Object, arguments: A) -> Result<R> {
        let machine = &mut *context.machine;
        let (this, schema) = (machine.handles.require(object)?, &self.program.0.schema);
        if Shared::new(schema) != machine.schema || !schema.is_a(this.class(), schema.package[self.id].class) {
            return Err(self.wrong_object());
        }
        let entry = machine.override_in(&this.dispatch(), self.id);
        let &Some((window, ref registers)) = &self.direct else {
            return self.plan.run(machine, this, entry, &arguments);
        };
        let frame = machine.next_frame(window)?;
        for (index, (&register, plan)) in (0..A::PATTERNS.len()).zip(registers.iter().zip(&self.plan.arguments)) {
            let address = frame.at(register);
            plan.clear(address);
            arguments.write(index, Slot { machine, address, plan })?;
        }
        frame.set(OMITTED, 0u32);
        machine.run_frame(frame, window, entry, this).map(|result| self.plan.receive(machine, result))
    }

    #[cold]
    fn wrong_object(&self) -> ScriptError {
        let path = self.program.0.schema.package.function_path(self.id);
        ScriptError::new(format!("{path} was called on an object of another class, or in a VM of another program"))
    }
}
