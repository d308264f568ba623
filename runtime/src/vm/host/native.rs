//! Plain Rust functions as natives. Their script signature comes from their Rust one.

use super::{Context, ScriptValue, Slot};
use crate::code::{OMITTED, Reg};
use crate::error::{Result, ScriptError};
use crate::heap::Address;
use crate::package::{Function, ParameterFlags};
use crate::schema::{FRAME_HEADER_WORDS, Schema};
use crate::shape::{Pattern, Plan};
use crate::vm::Machine;
use crate::vm::stack::Frame;
use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// How a Rust function takes a parameter.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Value,
    Optional,
    Out,
}

/// An argument, unless it is left out. No other crate can name this, so none can keep a borrowed string.
#[doc(hidden)]
pub struct Given<'a>(Option<Slot<'a>>);

/// A type that a native can take. For a [`ScriptValue`] `T`:
///
/// | Rust | Script |
/// |---|---|
/// | `T`, or `&str` | a parameter, which may be `const out`; zero if it is left out |
/// | `Option<T>` | an `optional` parameter, `None` if it is left out |
/// | `&mut T` | an `out` parameter |
pub trait NativeParameter<Marker> {
    #[doc(hidden)]
    const FORM: (Pattern, Mode);
    #[doc(hidden)]
    type Held;
    #[doc(hidden)]
    type Lent<'a>;

    #[doc(hidden)]
    fn take(argument: Given) -> Self::Held;

    #[doc(hidden)]
    fn lend(held: &mut Self::Held) -> Self::Lent<'_>;

    #[doc(hidden)]
    fn put_back(_held: &Self::Held, _slot: Slot) -> Result<()> {
        Ok(())
    }
}

impl<T: ScriptValue> NativeParameter<[(); 0]> for T {
    const FORM: (Pattern, Mode) = (T::PATTERN, Mode::Value);
    type Held = T;
    type Lent<'a> = T;

    fn take(Given(slot): Given) -> T {
        slot.map(T::read).unwrap_or_default()
    }

    fn lend(held: &mut T) -> T {
        std::mem::take(held)
    }
}

impl<T: ScriptValue> NativeParameter<[(); 1]> for Option<T> {
    const FORM: (Pattern, Mode) = (T::PATTERN, Mode::Optional);
    type Held = Option<T>;
    type Lent<'a> = Option<T>;

    fn take(Given(slot): Given) -> Option<T> {
        slot.map(T::read)
    }

    fn lend(held: &mut Option<T>) -> Option<T> {
        held.take()
    }
}

impl<T: ScriptValue + 'static> NativeParameter<[(); 2]> for &mut T {
    const FORM: (Pattern, Mode) = (T::PATTERN, Mode::Out);
    type Held = T;
    type Lent<'a> = &'a mut T;

    fn take(Given(slot): Given) -> T {
        slot.map(T::read).unwrap_or_default()
    }

    fn lend(held: &mut T) -> &mut T {
        held
    }

    fn put_back(held: &T, slot: Slot) -> Result<()> {
        held.write(slot)
    }
}

/// A string argument. It may borrow from the heap, so it never leaves the call.
#[doc(hidden)]
#[derive(Debug)]
pub struct HeldText(Cow<'static, str>);

impl NativeParameter<[(); 3]> for &str {
    const FORM: (Pattern, Mode) = (Pattern::String, Mode::Value);
    type Held = HeldText;
    type Lent<'a> = &'a str;

    fn take(Given(slot): Given) -> HeldText {
        HeldText(slot.map_or(Cow::Borrowed(""), |slot| {
            let text = slot.text().chars().to_str();
            // Only an argument in the native's own frame is sure to stay reachable while the native calls scripts.
            let frame = slot.machine.frame();
            if (frame.0..frame.end()).contains(&slot.address) { text } else { text.into_owned().into() }
        }))
    }

    fn lend(held: &mut HeldText) -> &str {
        &held.0
    }
}

/// A type that a native can return: `()`, a [`ScriptValue`], or a `Result` of either with a [`ScriptError`].
pub trait NativeResult {
    #[doc(hidden)]
    const PATTERN: Option<Pattern>;

    #[doc(hidden)]
    fn deliver(self, slot: Option<Slot>) -> Result<()>;
}

impl NativeResult for () {
    const PATTERN: Option<Pattern> = None;

    fn deliver(self, _: Option<Slot>) -> Result<()> {
        Ok(())
    }
}

impl<T: ScriptValue> NativeResult for T {
    const PATTERN: Option<Pattern> = Some(T::PATTERN);

    fn deliver(self, slot: Option<Slot>) -> Result<()> {
        slot.map_or(Ok(()), |slot| self.write(slot))
    }
}

impl<T: NativeResult> NativeResult for Result<T> {
    const PATTERN: Option<Pattern> = T::PATTERN;

    fn deliver(self, slot: Option<Slot>) -> Result<()> {
        self?.deliver(slot)
    }
}

/// A function or closure of up to eight [`NativeParameter`]s, after an optional `&mut Context`, with a [`NativeResult`].
pub trait NativeFunction<Marker>: Send + Sync + 'static {
    #[doc(hidden)]
    const PARAMETERS: &[(Pattern, Mode)];
    #[doc(hidden)]
    const RESULT: Option<Pattern>;

    #[doc(hidden)]
    fn run(&self, call: &mut Call) -> Result<()>;
}

macro_rules! native_functions {
    ($($A:ident $M:ident $held:ident $index:tt),*) => {
        native_functions!(@impl (), [] [] context, $($A $M $held $index),*);
        native_functions!(@impl Context<'static>, [&mut Context,] [context,] context, $($A $M $held $index),*);
    };
    (@impl $marker:ty, [$($first_type:tt)*] [$($first:tt)*] $context:ident, $($A:ident $M:ident $held:ident $index:tt),*) => {
        impl<F, R, $($A, $M),*> NativeFunction<($marker, R, $($A, $M,)*)> for F
        where
            F: Fn($($first_type)* $($A),*) -> R + Fn($($first_type)* $($A::Lent<'_>),*) -> R + Send + Sync + 'static,
            R: NativeResult,
            $($A: NativeParameter<$M>,)*
        {
            const PARAMETERS: &[(Pattern, Mode)] = &[$($A::FORM),*];
            const RESULT: Option<Pattern> = R::PATTERN;

            #[allow(unused_variables, clippy::too_many_arguments)]
            fn run(&self, call: &mut Call) -> Result<()> {
                // Of the two `Fn` bounds, this picks the one with the lent types.
                fn apply<R, $($A),*>(function: impl Fn($($first_type)* $($A),*) -> R, $context: &mut Context, $($held: $A),*) -> R {
                    function($($first)* $($held),*)
                }
                $(let mut $held = $A::take(Given(call.argument($index, $A::FORM.1)?));)*
                let result = apply(self, &mut call.context(), $($A::lend(&mut $held)),*);
                $(if $A::FORM.1 == Mode::Out && let Some(slot) = call.argument($index, Mode::Out)? {
                    $A::put_back(&$held, slot)?;
                })*
                result.deliver(call.result())
            }
        }
    };
}

native_functions!();
native_functions!(A0 M0 a0 0);
native_functions!(A0 M0 a0 0, A1 M1 a1 1);
native_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2);
native_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2, A3 M3 a3 3);
native_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2, A3 M3 a3 3, A4 M4 a4 4);
native_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2, A3 M3 a3 3, A4 M4 a4 4, A5 M5 a5 5);
native_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2, A3 M3 a3 3, A4 M4 a4 4, A5 M5 a5 5, A6 M6 a6 6);
native_functions!(A0 M0 a0 0, A1 M1 a1 1, A2 M2 a2 2, A3 M3 a3 3, A4 M4 a4 4, A5 M5 a5 5, A6 M6 a6 6, A7 M7 a7 7);

type Body = dyn Fn(&mut Call) -> Result<()> + Send + Sync;

/// A registered function with its types erased.
#[derive(Clone)]
pub(super) struct Native {
    parameters: &'static [(Pattern, Mode)],
    result: Option<Pattern>,
    body: Arc<Body>,
}

impl Native {
    pub fn new<Marker, F: NativeFunction<Marker>>(function: F) -> Native {
        Native { parameters: F::PARAMETERS, result: F::RESULT, body: Arc::new(move |call| function.run(call)) }
    }

    /// Older engines declare some natives without their last optional parameters, or without their result.
    pub fn bind(&self, schema: &Schema, function: &Function) -> Option<BoundNative> {
        let (taken, undeclared) = self.parameters.split_at_checked(function.parameters.len())?;
        if undeclared.iter().any(|&(_, mode)| mode != Mode::Optional) {
            return None;
        }
        let mut offset = FRAME_HEADER_WORDS;
        let mut arguments = Vec::new();
        for (&(pattern, mode), declared) in taken.iter().zip(&function.parameters) {
            let writes = declared.is_out() && !declared.flags.contains(ParameterFlags::CONST);
            let plan = pattern.plan(schema, declared.ty).filter(|_| writes == (mode == Mode::Out))?;
            arguments.push(Argument { offset, is_reference: declared.is_out(), plan });
            offset = offset.saturating_add(schema.layouts.parameter_words(declared));
        }
        let result = match function.result {
            Some(ty) => Some((self.result?.plan(schema, ty)?, schema.layouts.words(ty))),
            None => None,
        };
        let has_optional = function.parameters.iter().any(|parameter| parameter.is_optional());
        Some(BoundNative { native: self.clone(), arguments, result, has_optional })
    }
}

struct Argument {
    offset: u32,
    is_reference: bool,
    plan: Plan,
}

/// A native that is matched with one declaration.
pub(in crate::vm) struct BoundNative {
    native: Native,
    arguments: Vec<Argument>,
    result: Option<(Plan, u32)>,
    has_optional: bool,
}

/// One call of a native.
#[doc(hidden)]
pub struct Call<'a> {
    machine: &'a mut Machine,
    bound: &'a BoundNative,
    frame: Frame,
    result: Address,
}

impl Call<'_> {
    #[inline]
    fn context(&mut self) -> Context<'_> {
        Context { machine: self.machine, this: Some(self.frame.this()) }
    }

    /// `None` for an argument that is left out, or for an `out` argument that refers to nothing.
    #[inline]
    fn argument(&mut self, index: usize, mode: Mode) -> Result<Option<Slot<'_>>> {
        let is_omitted = || self.bound.has_optional && self.frame.get::<u32>(OMITTED) >> index & 1 != 0;
        let Some(argument) = self.bound.arguments.get(index).filter(|_| mode != Mode::Optional || !is_omitted()) else {
            return Ok(None);
        };
        let mut address = Some(self.frame.0.add(argument.offset));
        if let Some(reference) = address.filter(|_| argument.is_reference) {
            address = self.machine.resolve(reference.get(), mode == Mode::Out)?;
        }
        Ok(address.map(|address| Slot { machine: self.machine, address, plan: &argument.plan }))
    }

    #[inline]
    fn result(&mut self) -> Option<Slot<'_>> {
        let (plan, words) = self.bound.result.as_ref()?;
        // Writing an array replaces the one that is there, so what is there must be a valid one.
        if !matches!(plan, Plan::Bool | Plan::Byte | Plan::Int | Plan::Float) {
            self.result.zero(*words);
        }
        Some(Slot { machine: self.machine, address: self.result, plan })
    }
}

impl Machine {
    #[inline(never)]
    pub(in crate::vm) fn call_native(&mut self, frame: Frame, index: u32, result: Reg) -> Result<()> {
        self.collect_if_due()?;
        let (program, held) = (self.program, self.handles.count());
        let bound = &program.natives[index as usize];
        let mut call = Call { machine: self, bound, frame, result: frame.at(result) };
        // The VM is consistent whenever a native has control, so a panic there can be an ordinary error.
        let outcome = catch_unwind(AssertUnwindSafe(|| (bound.native.body)(&mut call)));
        self.handles.release_from(held);
        outcome.unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
            Err(ScriptError::new(format!("a native panicked: {}", text.unwrap_or("no message"))))
        })
    }
}
