//! Plain Rust functions as natives. Their script signature comes from their Rust one.

use super::signature::{Mode, Signature};
use super::{Context, Latent, ScriptValue, Slot};
use crate::error::Result;
use crate::shape::{Nested, Pattern};
use crate::vm::exec::NativeCall;
use std::borrow::Cow;

/// A type that a native can take. For a [`ScriptValue`] `T`:
///
/// | Rust | Script |
/// |---|---|
/// | `T`, or `&str` | a parameter, which may be `const out`; zero if it is left out |
/// | `Option<T>` | an `optional` parameter, `None` if it is left out |
/// | `&mut T` | an `out` parameter |
pub trait NativeParameter<Marker>: TakeArgument<Marker> {}

impl<Marker, T: TakeArgument<Marker>> NativeParameter<Marker> for T {}

/// No other crate can name this trait, or the others here that do the work of a public one. So they are sealed.
pub trait TakeArgument<Marker> {
    const FORM: (Pattern, Mode);
    /// What is kept of the argument during the call, and what the native gets of that.
    type Held<'call>;
    type Lent<'a>;

    fn take<'call>(call: &mut NativeCall<'call>, index: usize) -> Result<Self::Held<'call>>;

    fn lend<'a>(held: &'a mut Self::Held<'_>) -> Self::Lent<'a>;

    fn put_back(_held: &Self::Held<'_>, _call: &mut NativeCall, _index: usize) -> Result<()> {
        Ok(())
    }
}

impl<T: ScriptValue> TakeArgument<[(); 0]> for T {
    const FORM: (Pattern, Mode) = (T::PATTERN, Mode::Value);
    type Held<'call> = T;
    type Lent<'a> = T;

    #[inline(always)]
    fn take<'call>(call: &mut NativeCall<'call>, index: usize) -> Result<T> {
        Ok(Slot::of_argument(call, index, (const { &T::PATTERN }, Mode::Value))?.map(T::read).unwrap_or_default())
    }

    fn lend<'a>(held: &'a mut Self::Held<'_>) -> Self::Lent<'a> {
        std::mem::take(held)
    }
}

impl<T: ScriptValue> TakeArgument<[(); 1]> for Option<T> {
    const FORM: (Pattern, Mode) = (T::PATTERN, Mode::Optional);
    type Held<'call> = Option<T>;
    type Lent<'a> = Option<T>;

    #[inline(always)]
    fn take<'call>(call: &mut NativeCall<'call>, index: usize) -> Result<Option<T>> {
        Ok(Slot::of_argument(call, index, (const { &T::PATTERN }, Mode::Optional))?.map(T::read))
    }

    fn lend<'a>(held: &'a mut Self::Held<'_>) -> Self::Lent<'a> {
        held.take()
    }
}

impl<T: ScriptValue + 'static> TakeArgument<[(); 2]> for &mut T {
    const FORM: (Pattern, Mode) = (T::PATTERN, Mode::Out);
    type Held<'call> = T;
    type Lent<'a> = &'a mut T;

    #[inline(always)]
    fn take<'call>(call: &mut NativeCall<'call>, index: usize) -> Result<T> {
        Ok(Slot::of_argument(call, index, (const { &T::PATTERN }, Mode::Out))?.map(T::read).unwrap_or_default())
    }

    fn lend<'a>(held: &'a mut Self::Held<'_>) -> &'a mut T {
        held
    }

    #[inline]
    fn put_back(held: &T, call: &mut NativeCall, index: usize) -> Result<()> {
        Slot::of_argument(call, index, (const { &T::PATTERN }, Mode::Out))?.map_or(Ok(()), |slot| held.write(slot))
    }
}

impl TakeArgument<[(); 3]> for &str {
    const FORM: (Pattern, Mode) = (Pattern::String, Mode::Value);
    type Held<'call> = Cow<'call, str>;
    type Lent<'a> = &'a str;

    #[inline]
    fn take<'call>(call: &mut NativeCall<'call>, index: usize) -> Result<Cow<'call, str>> {
        call.lend_text(index)
    }

    fn lend<'a>(held: &'a mut Self::Held<'_>) -> &'a str {
        held
    }
}

/// A type that a native can return: `()`, a [`ScriptValue`], a [`Latent`] of either, or a `Result` of any of these with
/// a [`ScriptError`](crate::ScriptError).
pub trait NativeResult: DeliverResult {}

impl<T: DeliverResult> NativeResult for T {}

pub trait DeliverResult {
    const PATTERN: Option<Pattern>;
    const IS_LATENT: bool = false;

    fn deliver(self, call: &mut NativeCall) -> Result<()>;
}

impl DeliverResult for () {
    const PATTERN: Option<Pattern> = None;

    fn deliver(self, _: &mut NativeCall) -> Result<()> {
        Ok(())
    }
}

impl<T: ScriptValue> DeliverResult for T {
    const PATTERN: Option<Pattern> = Some(T::PATTERN);

    #[inline(always)]
    fn deliver(self, call: &mut NativeCall) -> Result<()> {
        Slot::of_result(call).map_or(Ok(()), |slot| self.write(slot))
    }
}

impl<T: DeliverResult> DeliverResult for Result<T> {
    const PATTERN: Option<Pattern> = T::PATTERN;
    const IS_LATENT: bool = T::IS_LATENT;

    #[inline]
    fn deliver(self, call: &mut NativeCall) -> Result<()> {
        self?.deliver(call)
    }
}

impl<T: DeliverResult> DeliverResult for Latent<T> {
    const PATTERN: Option<Pattern> = T::PATTERN;
    const IS_LATENT: bool = true;

    fn deliver(self, call: &mut NativeCall) -> Result<()> {
        let world = &mut call.parts().world;
        match self.0 {
            Ok(result) => {
                world.running.waiting = None;
                result.deliver(call)
            }
            Err((seconds, state)) => {
                world.sleep(seconds);
                world.running.waiting = Some(state);
                Ok(())
            }
        }
    }
}

/// A function or closure of up to eight [`NativeParameter`]s, after an optional `&mut Context`, with a [`NativeResult`].
pub trait NativeFunction<Marker>: RunFunction<Marker> + Send + Sync + 'static {}

impl<Marker, F: RunFunction<Marker> + Send + Sync + 'static> NativeFunction<Marker> for F {}

pub trait RunFunction<Marker> {
    const SIGNATURE: Signature;

    fn run(&self, call: &mut NativeCall) -> Result<()>;
}

/// As [`NativeFunction`], with the `&mut` value behind the object first.
pub trait NativeMethod<Marker>: RunMethod<Marker> + Send + Sync + 'static {}

impl<Marker, F: RunMethod<Marker> + Send + Sync + 'static> NativeMethod<Marker> for F {}

pub trait RunMethod<Marker> {
    const SIGNATURE: Signature;

    fn run(&self, call: &mut NativeCall) -> Result<()>;
}

fn backing_of<'a, T: 'static>(call: &'a mut NativeCall) -> Result<&'a mut T> {
    let (this, parts) = call.this();
    parts.host.backing_of(this)
}

macro_rules! native_functions {
    ($($A:ident $M:ident $held:ident $index:tt),*) => {
        native_functions!(@impl RunFunction, (), false, [] call [], $($A $M $held $index),*);
        native_functions!(@impl RunFunction, Context<'static>, true, [] call [first: Context = &mut Context { machine: call.machine() }], $($A $M $held $index),*);
        native_functions!(@impl RunMethod, T, true, [T] call [first: T = backing_of(call)?], $($A $M $held $index),*);
    };
    (
        @impl $trait:ident, $marker:ty, $uses_object:literal, [$($T:ident)?] $call:ident [$($first:ident: $First:ty = $get_first:expr)?],
        $($A:ident $M:ident $held:ident $index:tt),*
    ) => {
        impl<F, R, $($T: 'static,)? $($A, $M),*> $trait<($marker, R, $($A, $M,)*)> for F
        where
            F: Fn($(&mut $First,)? $($A),*) -> R + Fn($(&mut $First,)? $($A::Lent<'_>),*) -> R,
            R: DeliverResult,
            $($A: TakeArgument<$M>,)*
        {
            const SIGNATURE: Signature =
                Signature { parameters: Nested::Constant(&[$($A::FORM),*]), result: R::PATTERN, is_latent: R::IS_LATENT, uses_object: $uses_object, has_context: $uses_object };

            #[allow(clippy::too_many_arguments)]
            #[inline]
            fn run(&self, $call: &mut NativeCall) -> Result<()> {
                // Of the two `Fn` bounds, this picks the one with the lent types.
                fn apply<R, $($T,)? $($A),*>(function: impl Fn($(&mut $First,)? $($A),*) -> R, $($first: &mut $First,)? $($held: $A),*) -> R {
                    function($($first,)? $($held),*)
                }
                $(let mut $held = $A::take($call, $index)?;)*
                let result = apply(self, $($get_first,)? $($A::lend(&mut $held)),*);
                $($A::put_back(&$held, $call, $index)?;)*
                result.deliver($call)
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
