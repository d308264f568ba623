//! Has Rust's compiler name the parameter that keeps a function from being a native.
//!
//! Given several implementations that all fail, the compiler blames only the whole function. Here the number of
//! parameters alone picks one, so it goes on to say which of that one's bounds does not hold.

use super::Context;
use super::parameter::TakeArgument;
use super::result::AnyResult;

#[diagnostic::on_unimplemented(
    message = "parameter {POSITION} of this native has the type `{Self}`, which cannot pass from a script",
    label = "parameter {POSITION} cannot be bound",
    note = "a native takes a `ScriptValue`, an `Option` or a `&mut` of one, or a `&str`, after an optional `&mut Context`",
    note = "derive `ScriptValue` for a type of your own, or implement `ScriptAs` for another crate's",
    note = "state that is lent to the VM comes from `Context::state`"
)]
pub trait Parameter<Marker, const POSITION: usize> {}

#[diagnostic::do_not_recommend]
impl<T: TakeArgument<Marker>, Marker, const POSITION: usize> Parameter<(Marker,), POSITION> for T {}

#[diagnostic::do_not_recommend]
impl Parameter<(), 1> for &mut Context<'_> {}

/// `Types` is the result, and then the parameters.
#[diagnostic::on_unimplemented(message = "a native must be a `Fn` of at most eight parameters after its context")]
pub trait Callable<Types> {}

/// Each of those types can pass.
pub trait FunctionTypes<Markers> {}

/// As `FunctionTypes`, where the first parameter is the value behind the object.
pub trait MethodTypes<Markers> {}

macro_rules! screen {
    () => {
        screen!(@callable);
    };
    ($First:ident $FirstM:ident $first:literal $(, $A:ident $M:ident $position:literal)*) => {
        screen!(@callable $First $FirstM $first $($A $M $position)*);
        screen!(@types MethodTypes [$First] $($A $M $position)*);
    };
    (@callable $($A:ident $M:ident $position:literal)*) => {
        #[diagnostic::do_not_recommend]
        impl<F: Fn($($A),*) -> R, R, $($A),*> Callable<(R, $($A,)*)> for F {}

        screen!(@types FunctionTypes [] $($A $M $position)*);
    };
    (@types $Trait:ident [$($First:ident)?] $($A:ident $M:ident $position:literal)*) => {
        impl<R: AnyResult<RM>, RM, $($First,)? $($A: Parameter<$M, $position>, $M),*> $Trait<(RM, $($M,)*)>
            for (R, $($First,)? $($A,)*)
        {
        }
    };
}

screen!();
screen!(A1 M1 1);
screen!(A1 M1 1, A2 M2 2);
screen!(A1 M1 1, A2 M2 2, A3 M3 3);
screen!(A1 M1 1, A2 M2 2, A3 M3 3, A4 M4 4);
screen!(A1 M1 1, A2 M2 2, A3 M3 3, A4 M4 4, A5 M5 5);
screen!(A1 M1 1, A2 M2 2, A3 M3 3, A4 M4 4, A5 M5 5, A6 M6 6);
screen!(A1 M1 1, A2 M2 2, A3 M3 3, A4 M4 4, A5 M5 5, A6 M6 6, A7 M7 7);
screen!(A1 M1 1, A2 M2 2, A3 M3 3, A4 M4 4, A5 M5 5, A6 M6 6, A7 M7 7, A8 M8 8);
screen!(A1 M1 1, A2 M2 2, A3 M3 3, A4 M4 4, A5 M5 5, A6 M6 6, A7 M7 7, A8 M8 8, A9 M9 9);
