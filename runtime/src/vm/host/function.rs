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
use std::ops::Range;

/// A tuple writes every argument, which the VM relies on, so no other type may be one.
#[doc(hidden)]
pub trait Sealed {}

/// The arguments of a call from Rust: a tuple of up to six [`ScriptValue`]s.
pub trait Arguments: Sealed {
    #[doc(hidden)]
    const PATTERNS: &[Pattern];

    #[doc(hidden)]
    fn write(&self, index: usize, slot: Slot) -> Result<()>;
}

macro_rules! arguments {
    ($(($($T:ident $index:tt),*))*) => {$(
        impl<$($T: ScriptValue),*> Sealed for ($($T,)*) {}

        impl<$($T: ScriptValue),*> Arguments for ($($T,)*) {
            const PATTERNS: &[Pattern] = &[$($T::PATTERN),*];

            #[allow(unused_variables)]
            #[inline(always)]
            fn write(&self, index: usize, slot: Slot) -> Result<()> {
                $(if index == $index {
                    return slot.initialize(&self.$index);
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
        let Some((target, entry)) = self.find_event(object, event)? else { return Ok(()) };
        let plan = CallPlan::new(&self.machine.schema, entry.function, A::PATTERNS, None, true)?;
        plan.run(self.machine, target, entry, &arguments)
    }

    /// As `find_function`, unless the object has disabled the event.
    pub(super) fn find_event(&self, object: Object, name: &str) -> Result<Option<(ObjectPtr, Shared<Entry>)>> {
        let (world, package) = (&self.machine.world, &self.machine.schema.package);
        let found = self.find_function(object, name)?;
        Ok(found.filter(|(target, entry)| world.is_event_enabled(*target, package[entry.function].name)))
    }
}

/// A script function whose types are already checked, for calls that are made often. It is good for every VM of its
/// program. Calls are virtual: they reach the override for the object's class and state.
#[derive(Debug)]
pub struct Function<A, R> {
    program: Program,
    id: FunctionId,
    plan: CallPlan,
    direct: Option<Direct>,
    types: PhantomData<fn(A) -> R>,
}

/// All that a call needs, where every parameter is given, none is `out`, and the function is not an interface's.
#[derive(Debug)]
struct Direct {
    /// The classes that have the function, by their order in the hierarchy.
    family: Range<u32>,
    slot: Option<u32>,
    /// The room for the result.
    window: Reg,
    arguments: [Reg; MAX_ARGUMENTS],
}

const MAX_ARGUMENTS: usize = 6;

/// A direct call skips the check that its frame fits, so it is for small frames.
const MAX_DIRECT_WORDS: u32 = 256;

impl Program {
    /// Finds `Class.Function`, and checks that it takes `A` and gives `R`.
    pub fn function<A: Arguments, R: Returned>(&self, path: &str) -> Result<Function<A, R>> {
        let (loaded, schema) = (&self.0, &self.0.schema);
        let found = path.rsplit_once('.').and_then(|(class, name)| {
            loaded
                .image(Default::default())
                .stateless(schema, loaded.find_class(class)?)
                .function(loaded.names.find(name)?)
        });
        let id = found.ok_or_else(|| ScriptError::new(format!("there is no function {path}")))?.function;
        let plan = CallPlan::new(schema, id, A::PATTERNS, R::PATTERN, false)?;

        Ok(Function {
            program: self.clone(),
            id,
            plan,
            direct: Direct::new(schema, id, A::PATTERNS.len()),
            types: PhantomData,
        })
    }
}

impl Direct {
    fn new(schema: &Schema, id: FunctionId, given: usize) -> Option<Direct> {
        let function = &schema.package[id];
        let window = function.result.map_or(0, |ty| schema.layouts.words(ty));
        let (mut arguments, mut end) = ([0; MAX_ARGUMENTS], FRAME_HEADER_WORDS);
        for (register, parameter) in arguments.iter_mut().zip(&function.parameters) {
            *register = end as Reg;
            end = end.saturating_add(schema.layouts.parameter_words(parameter));
        }
        let is_plain =
            function.parameters.len() == given && !function.parameters.iter().any(package::Parameter::is_out);
        let fits =
            is_plain && end.saturating_add(window) <= MAX_DIRECT_WORDS && !schema.package.is_interface(function.class);
        fits.then(|| Direct {
            family: schema.hierarchy.family(function.class),
            slot: schema.selectors.slot(id),
            window: window as Reg,
            arguments,
        })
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
        let this = machine.handles.require(object)?;
        let (dispatch, is_own) = (this.dispatch(), Shared::new(&self.program.0.schema) == machine.schema);
        let Some(direct) = self.direct.as_ref().filter(|direct| is_own && direct.family.contains(&dispatch.order))
        else {
            return self.call_slowly(machine, this, &arguments);
        };
        let entry = direct.slot.map_or_else(|| machine.image.entry(self.id), |slot| dispatch.slot(slot));
        let frame = machine.next_frame(direct.window)?;
        for index in 0..A::PATTERNS.len() {
            arguments.write(
                index,
                Slot { machine, address: frame.at(direct.arguments[index]), plan: &self.plan.arguments[index] },
            )?;
        }
        frame.set(OMITTED, 0u32);
        machine.run_frame(frame, direct.window, entry, this).map(|result| self.plan.receive(machine, result))
    }

    #[inline(never)]
    fn call_slowly(&self, machine: &mut Machine, this: ObjectPtr, arguments: &A) -> Result<R> {
        let schema = &self.program.0.schema;
        if Shared::new(schema) != machine.schema || !schema.is_a(this.class(), schema.package[self.id].class) {
            let path = schema.package.function_path(self.id);
            return Err(ScriptError::new(format!(
                "{path} was called on an object of another class, or in a VM of another program"
            )));
        }
        self.plan.run(machine, this, machine.override_in(&this.dispatch(), self.id), arguments)
    }
}
