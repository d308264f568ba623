//! Constant kinds from Rust functions and structs. Their components come from the Rust types.

use super::dynamic::Dynamic;
use super::{Context, Registry, ScriptValue, Slot};
use crate::constant::{
    ComponentText, ConstantKind, ConstantTable, Evaluator, Refusal, RegisterError, evaluator, of_components,
    register_error, split_list, with_function,
};
use crate::error::{Result, ScriptError};
use crate::heap::Temporary;
use crate::package::{Package, PackageTables, Type};
use crate::schema::Schema;
use crate::shape::{CallPlan, Pattern};
use crate::vm::exec::{Executable, KindCall, KindFunction, Workshop};
use crate::vm::parts::Term;
use crate::vm::values::{store_term, term_of};
use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

impl Registry {
    /// Adds a constant kind whose handler is a function or a closure. Its parameters are the components, of which a last
    /// `Vec` repeats. Its result is the value, and an `Err` refuses the literal.
    ///
    /// It runs once for each distinct literal, when a package loads. If it takes `&mut Context` first, it runs at each
    /// evaluation instead.
    ///
    /// The path is the keyword. As for a native, it may go on with the components' names, and with narrower types for
    /// objects. A narrower type for the value comes first, as in `Texture icon(class<Item> Of, Size)`.
    ///
    /// ```
    /// let mut registry = usc_runtime::Registry::new();
    /// registry.constant("mean(Values)", 0xC0, |values: Vec<f32>| values.iter().sum::<f32>() / values.len() as f32)?;
    /// registry.constant("octal(Digits)", 0xC1, |digits: &str| i32::from_str_radix(digits, 8))?;
    /// # Ok::<(), usc_runtime::RegisterError>(())
    /// ```
    pub fn constant<Marker, F: ConstantFunction<Marker>>(
        &mut self,
        path: &str,
        opcode: u8,
        function: F,
    ) -> Result<(), RegisterError> {
        let (parameters, result) = F::patterns();
        let kind = kind_of_path(path, opcode, &parameters, &result)?;
        let plan = move |schema: &Schema, types: &[Type], ty| call_plan(schema, (&parameters, &result), (types, ty));
        let body = Box::new(move |call: &mut KindCall| function.run(call));
        let function = KindFunction { plan: Box::new(plan), asks_host: F::ASKS_HOST, body };
        self.constants_mut().register(with_function(kind, Arc::new(function)))
    }

    /// Adds a constant kind for a struct with `#[derive(ScriptValue)]`. Its fields are the components, of which a last
    /// `Vec` repeats. Any runtime loads a package with it.
    ///
    /// ```
    /// usc_runtime::Registry::new().struct_constant::<usc_runtime::Vector>("point", 0xC0)?;
    /// # Ok::<(), usc_runtime::RegisterError>(())
    /// ```
    pub fn struct_constant<T: ScriptValue>(&mut self, keyword: &str, opcode: u8) -> Result<(), RegisterError> {
        let Pattern::Struct(name, members) = T::PATTERN else {
            return Err(register_error(keyword, &format!("`{}` is no struct", T::PATTERN)));
        };
        let members = members.iter().enumerate().map(|(at, (name, ty))| component(name, ty, at + 1 == members.len()));
        self.constants_mut().register(of_components(keyword, opcode, &name, members.collect()).portable())
    }

    /// What a compiler needs to run handlers, with this registry's natives. Without it, a literal that its handler
    /// refuses is only found when the package loads.
    pub fn evaluator(&self) -> Evaluator {
        let mut registry = self.clone();
        registry.tolerate_unregistered();
        evaluator(move |package, table| registry.refusals(package, table).unwrap_or_default())
    }

    fn refusals(&self, package: Package, table: &ConstantTable) -> Option<Vec<Option<Refusal>>> {
        let schema = Schema::new(PackageTables::from_package(package)).ok()?;
        let executable = Executable::new(schema, table, |binder| self.bind(binder)).ok()?;
        Workshop::new(&Arc::new(executable), &self.hooks.backing).ok()?.refusals()
    }
}

/// As [`Registry::constant`], for types that are known only at run time. `Pattern::Object` stands for any type.
pub fn register_constant(
    registry: &mut Registry,
    kind: ConstantKind,
    (parameters, result): (Vec<Pattern>, Pattern),
    asks_host: bool,
    body: impl Fn(&mut Context, &[Dynamic]) -> Result<Dynamic> + Send + Sync + 'static,
) -> Result<(), RegisterError> {
    let plan = move |schema: &Schema, types: &[Type], ty| call_plan(schema, (&parameters, &result), (types, ty));
    let body = Box::new(move |call: &mut KindCall| {
        let arguments = (0..call.plan.arguments.len()).map(|index| call.argument(index)).collect::<Result<Vec<_>>>()?;
        let value = body(&mut Context { machine: call.machine.reborrow() }, &arguments)?;
        call.result(&value)
    });
    let function = KindFunction { plan: Box::new(plan), asks_host, body };
    registry.constants_mut().register(with_function(kind, Arc::new(function)))
}

fn call_plan(
    schema: &Schema,
    (parameters, result): (&[Pattern], &Pattern),
    (types, ty): (&[Type], Type),
) -> Option<CallPlan> {
    let arguments = parameters.iter().zip(types).map(|(pattern, &ty)| pattern.plan(schema, ty));
    let arguments = arguments.collect::<Option<_>>().filter(|_| types.len() == parameters.len())?;
    Some(CallPlan { arguments, result: Some(result.plan(schema, ty)?) })
}

fn component(name: &str, pattern: &Pattern, is_last: bool) -> ComponentText {
    match pattern {
        Pattern::Array(element) if is_last => {
            ComponentText { ty: element.to_string(), name: name.into(), repeats: true }
        }
        _ => ComponentText { ty: pattern.to_string(), name: name.into(), repeats: false },
    }
}

fn kind_of_path(
    path: &str,
    opcode: u8,
    parameters: &[Pattern],
    result: &Pattern,
) -> Result<ConstantKind, RegisterError> {
    let (head, list) = path.trim().strip_suffix(')').and_then(|path| path.split_once('(')).unwrap_or((path, ""));
    let result = result.to_string();
    let (ty, keyword) = head.trim().rsplit_once(' ').unwrap_or((&result, head.trim()));
    let listed = Vec::from_iter(split_list(list));
    if listed.len() > parameters.len() {
        let problem = format!("it names {} components, and the function has {}", listed.len(), parameters.len());
        return Err(register_error(keyword, &problem));
    }
    let components = parameters.iter().enumerate().map(|(at, pattern)| {
        let letter = char::from(b'A' + at as u8).to_string();
        match listed.get(at).copied().unwrap_or(&letter) {
            typed if typed.contains([' ', '.']) => typed.parse().map_err(|it: String| register_error(keyword, &it)),
            name => Ok(component(name, pattern, at + 1 == parameters.len())),
        }
    });
    Ok(of_components(keyword, opcode, ty.trim(), components.collect::<Result<_, _>>()?))
}

impl KindCall<'_> {
    fn argument<T: ScriptValue>(&mut self, index: usize) -> Result<T> {
        let (heap, parts) = self.machine.split();
        let value = Temporary::new(heap, self.kind.parameters[index].1)?;
        store_term(parts, value.view(), self.arguments.get(index).unwrap_or(&Term::Zero))?;
        Ok(T::read(Slot::reading(value.view().read_only(), parts, &self.plan.arguments[index])))
    }

    fn result(&mut self, result: &impl ScriptValue) -> Result<()> {
        let (heap, parts) = self.machine.split();
        let value = Temporary::new(heap, self.kind.ty)?;
        result.write(Slot::writing(value.view(), parts, self.plan.result.as_ref().expect("a handler has a result")))?;
        self.value = term_of(parts, value.view().read_only())?;
        Ok(())
    }
}

/// A function or closure that can be the handler of a [constant kind](Registry::constant).
///
/// It takes up to eight [`ScriptValue`]s or `&str`s, after an optional `&mut Context`. It returns a `ScriptValue`, or a
/// `Result` of one with any error that can be displayed.
#[diagnostic::on_unimplemented(
    message = "this function cannot be the handler of a constant kind",
    note = "each parameter must be a `ScriptValue` or `&str`, and the result a `ScriptValue` or a `Result` of one"
)]
pub trait ConstantFunction<Marker>: RunConstant<Marker> + Send + Sync + 'static {}

impl<Marker, F: RunConstant<Marker> + Send + Sync + 'static> ConstantFunction<Marker> for F {}

/// No other crate can name this trait or those below, so they are sealed.
pub trait RunConstant<Marker> {
    const ASKS_HOST: bool;

    /// Those of the parameters, and that of the value.
    fn patterns() -> (Vec<Pattern>, Pattern);

    fn run(&self, call: &mut KindCall) -> Result<()>;
}

pub trait TakeComponent<Marker> {
    type Held: ScriptValue;
    type Lent<'a>;

    fn lend(held: &mut Self::Held) -> Self::Lent<'_>;
}

impl<T: ScriptValue> TakeComponent<[(); 0]> for T {
    type Held = T;
    type Lent<'a> = T;

    fn lend(held: &mut T) -> T {
        std::mem::take(held)
    }
}

impl TakeComponent<[(); 1]> for &str {
    type Held = String;
    type Lent<'a> = &'a str;

    fn lend(held: &mut String) -> &str {
        held
    }
}

pub trait GiveValue {
    type Value: ScriptValue;

    fn give(self) -> Result<Self::Value>;
}

impl<T: ScriptValue> GiveValue for T {
    type Value = T;

    fn give(self) -> Result<T> {
        Ok(self)
    }
}

impl<T: ScriptValue, E: Display + 'static> GiveValue for Result<T, E> {
    type Value = T;

    fn give(self) -> Result<T> {
        // An error of the VM keeps its cause.
        self.map_err(|error| {
            (&error as &dyn Any).downcast_ref().cloned().unwrap_or_else(|| ScriptError::new(error.to_string()))
        })
    }
}

macro_rules! constant_functions {
    ($($A:ident $M:ident $held:ident $index:tt),*) => {
        constant_functions!(@impl (), false, [], $($A $M $held $index),*);
        constant_functions!(@impl Context<'static>, true, [context: Context], $($A $M $held $index),*);
    };
    (@impl $marker:ty, $asks_host:literal, [$($context:ident: $Context:ident)?], $($A:ident $M:ident $held:ident $index:tt),*) => {
        impl<F, R, $($A, $M),*> RunConstant<($marker, R, $($A, $M,)*)> for F
        where
            F: Fn($(&mut $Context,)? $($A),*) -> R + Fn($(&mut $Context,)? $($A::Lent<'_>),*) -> R,
            R: GiveValue,
            $($A: TakeComponent<$M>,)*
        {
            const ASKS_HOST: bool = $asks_host;

            fn patterns() -> (Vec<Pattern>, Pattern) {
                (vec![$($A::Held::PATTERN),*], R::Value::PATTERN)
            }

            #[allow(clippy::too_many_arguments)]
            fn run(&self, call: &mut KindCall) -> Result<()> {
                // Of the two `Fn` bounds, this picks the one with the lent types.
                fn apply<R, $($A),*>(function: impl Fn($(&mut $Context,)? $($A),*) -> R, $($context: &mut $Context,)? $($held: $A),*) -> R {
                    function($($context,)? $($held),*)
                }
                $(let mut $held = call.argument::<$A::Held>($index)?;)*
                let value = apply(self, $(&mut $Context { machine: call.machine.reborrow() },)? $($A::lend(&mut $held)),*);
                call.result(&value.give()?)
            }
        }
    };
}

constant_functions!();
constant_functions!(A0 M0 a0 0);
constant_functions!(A0 M0 a0 0, A1 M1 a1 1);
constant_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2);
constant_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2, A3 M3 a3 3);
constant_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2, A3 M3 a3 3, A4 M4 a4 4);
constant_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2, A3 M3 a3 3, A4 M4 a4 4, A5 M5 a5 5);
constant_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2, A3 M3 a3 3, A4 M4 a4 4, A5 M5 a5 5, A6 M6 a6 6);
constant_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2, A3 M3 a3 3, A4 M4 a4 4, A5 M5 a5 5, A6 M6 a6 6, A7 M7 a7 7);
