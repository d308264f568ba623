//! Plain Rust functions as natives. Their script signature comes from their Rust one.

use super::Context;
use super::parameter::TakeArgument;
use super::result::{AnyResult, DeliverResult};
use super::screening::{Callable, FunctionTypes, MethodTypes};
use super::signature::Signature;
use crate::error::Result;
use crate::shape::Nested;
use crate::vm::exec::NativeCall;

/// A function or closure of up to eight [`NativeParameter`](crate::NativeParameter)s, after an optional `&mut Context`,
/// with a [`NativeResult`](crate::NativeResult).
#[diagnostic::on_unimplemented(message = "this function cannot be a native")]
pub trait NativeFunction<Marker>: Screened<Marker, AsFunction> + Send + Sync + 'static {}

impl<Marker, F: Screened<Marker, AsFunction> + Send + Sync + 'static> NativeFunction<Marker> for F {}

/// As [`NativeFunction`], with the `&mut` value behind the object first.
#[diagnostic::on_unimplemented(message = "this function cannot be a method")]
pub trait NativeMethod<Marker>: Screened<Marker, AsMethod> + Send + Sync + 'static {}

impl<Marker, F: Screened<Marker, AsMethod> + Send + Sync + 'static> NativeMethod<Marker> for F {}

pub struct AsFunction;
pub struct AsMethod;

/// A `Run` whose types are also checked one by one.
pub trait Screened<Marker, Role> {
    const SIGNATURE: Signature;

    fn run(&self, call: &mut NativeCall) -> Result<()>;
}

macro_rules! screened {
    ($($Role:ident: $Types:ident),*) => {$(
        impl<F, Types, Each, Whole> Screened<(Types, Each, Whole), $Role> for F
        where
            F: Callable<Types> + Run<Whole, $Role>,
            Types: $Types<Each>,
        {
            const SIGNATURE: Signature = <F as Run<Whole, $Role>>::SIGNATURE;

            #[inline(always)]
            fn run(&self, call: &mut NativeCall) -> Result<()> {
                Run::run(self, call)
            }
        }
    )*};
}

screened!(AsFunction: FunctionTypes, AsMethod: MethodTypes);

pub trait Run<Marker, Role> {
    const SIGNATURE: Signature;

    fn run(&self, call: &mut NativeCall) -> Result<()>;
}

fn backing_of<'a, T: 'static>(call: &'a mut NativeCall) -> Result<&'a mut T> {
    let (this, parts) = call.this();
    parts.host.backing_of(this)
}

macro_rules! native_functions {
    ($($A:ident $M:ident $held:ident $index:tt),*) => {
        native_functions!(@impl AsFunction, (), false, [] call [], $($A $M $held $index),*);
        native_functions!(@impl AsFunction, Context<'static>, true, [] call [first: Context = &mut Context { machine: call.machine() }], $($A $M $held $index),*);
        native_functions!(@impl AsMethod, T, true, [T] call [first: T = backing_of(call)?], $($A $M $held $index),*);
    };
    (
        @impl $Role:ident, $marker:ty, $uses_object:literal, [$($T:ident)?] $call:ident [$($first:ident: $First:ty = $get_first:expr)?],
        $($A:ident $M:ident $held:ident $index:tt),*
    ) => {
        impl<F, R, RM, $($T: 'static,)? $($A, $M),*> Run<($marker, R, RM, $($A, $M,)*), $Role> for F
        where
            F: Fn($(&mut $First,)? $($A),*) -> R + Fn($(&mut $First,)? $($A::Lent<'_>),*) -> R,
            R: AnyResult<RM>,
            $($A: TakeArgument<$M>,)*
        {
            const SIGNATURE: Signature =
                Signature { parameters: Nested::Constant(&[$($A::FORM),*]), result: R::Plain::PATTERN, is_latent: R::Plain::IS_LATENT, uses_object: $uses_object, has_context: $uses_object };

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
                result.into_plain().deliver($call)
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
