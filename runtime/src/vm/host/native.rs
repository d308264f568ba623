//! Plain Rust functions as natives. Their script signature comes from their Rust one.

use super::call::{Call, Given, Mode, Signature};
use super::{Context, Latent, ScriptValue, Slot};
use crate::error::Result;
use crate::shape::Pattern;
use std::borrow::Cow;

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

    #[inline]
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

    #[inline]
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

    #[inline]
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

    #[inline]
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

/// A type that a native can return: `()`, a [`ScriptValue`], a [`Latent`] of either, or a `Result` of any of these with
/// a [`ScriptError`](crate::ScriptError).
pub trait NativeResult {
    #[doc(hidden)]
    const PATTERN: Option<Pattern>;
    #[doc(hidden)]
    const IS_LATENT: bool = false;

    #[doc(hidden)]
    fn deliver(self, call: &mut Call) -> Result<()>;
}

impl NativeResult for () {
    const PATTERN: Option<Pattern> = None;

    fn deliver(self, _: &mut Call) -> Result<()> {
        Ok(())
    }
}

impl<T: ScriptValue> NativeResult for T {
    const PATTERN: Option<Pattern> = Some(T::PATTERN);

    #[inline]
    fn deliver(self, call: &mut Call) -> Result<()> {
        call.result().map_or(Ok(()), |slot| slot.initialize(&self))
    }
}

impl<T: NativeResult> NativeResult for Result<T> {
    const PATTERN: Option<Pattern> = T::PATTERN;
    const IS_LATENT: bool = T::IS_LATENT;

    fn deliver(self, call: &mut Call) -> Result<()> {
        self?.deliver(call)
    }
}

impl<T: NativeResult> NativeResult for Latent<T> {
    const PATTERN: Option<Pattern> = T::PATTERN;
    const IS_LATENT: bool = true;

    fn deliver(self, call: &mut Call) -> Result<()> {
        call.machine.world.waiting = None;
        match self.0 {
            Ok(result) => result.deliver(call),
            Err((seconds, state)) => {
                // The suspended frame holds the result, so the collector must find a valid one.
                call.result().inspect(|slot| slot.plan.clear(slot.address));
                call.machine.sleep(seconds)?;
                call.machine.world.waiting = Some(state);
                Ok(())
            }
        }
    }
}

/// A function or closure of up to eight [`NativeParameter`]s, after an optional `&mut Context`, with a [`NativeResult`].
pub trait NativeFunction<Marker>: Send + Sync + 'static {
    #[doc(hidden)]
    const SIGNATURE: Signature;

    #[doc(hidden)]
    fn run(&self, call: &mut Call) -> Result<()>;
}

/// As [`NativeFunction`], with the `&mut` value behind the object first.
pub trait NativeMethod<Marker>: Send + Sync + 'static {
    #[doc(hidden)]
    const SIGNATURE: Signature;

    #[doc(hidden)]
    fn run(&self, call: &mut Call) -> Result<()>;
}

macro_rules! native_functions {
    ($($A:ident $M:ident $held:ident $index:tt),*) => {
        native_functions!(@impl NativeFunction, (), false, [] call [], $($A $M $held $index),*);
        native_functions!(@impl NativeFunction, Context<'static>, true, [] call [first: Context = &mut call.context()], $($A $M $held $index),*);
        native_functions!(@impl NativeMethod, T, true, [T] call [first: T = call.machine.attached(call.frame.this())?], $($A $M $held $index),*);
    };
    (
        @impl $trait:ident, $marker:ty, $uses_object:literal, [$($T:ident)?] $call:ident [$($first:ident: $First:ty = $get_first:expr)?],
        $($A:ident $M:ident $held:ident $index:tt),*
    ) => {
        impl<F, R, $($T: 'static,)? $($A, $M),*> $trait<($marker, R, $($A, $M,)*)> for F
        where
            F: Fn($(&mut $First,)? $($A),*) -> R + Fn($(&mut $First,)? $($A::Lent<'_>),*) -> R + Send + Sync + 'static,
            R: NativeResult,
            $($A: NativeParameter<$M>,)*
        {
            const SIGNATURE: Signature =
                Signature { parameters: &[$($A::FORM),*], result: R::PATTERN, is_latent: R::IS_LATENT, uses_object: $uses_object, has_context: $uses_object };

            #[allow(clippy::too_many_arguments)]
            #[inline]
            fn run(&self, $call: &mut Call) -> Result<()> {
                // Of the two `Fn` bounds, this picks the one with the lent types.
                fn apply<R, $($T,)? $($A),*>(function: impl Fn($(&mut $First,)? $($A),*) -> R, $($first: &mut $First,)? $($held: $A),*) -> R {
                    function($($first,)? $($held),*)
                }
                $(let mut $held = $A::take(Given($call.argument($index, $A::FORM.1)?));)*
                let result = apply(self, $($get_first,)? $($A::lend(&mut $held)),*);
                $(if $A::FORM.1 == Mode::Out && let Some(slot) = $call.argument($index, Mode::Out)? {
                    $A::put_back(&$held, slot)?;
                })*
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
