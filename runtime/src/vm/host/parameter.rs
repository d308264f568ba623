//! The Rust types that a native can take.
//!
//! Each native has its own copy of the code that takes its arguments, except in WebAssembly, which is downloaded.

use super::signature::Mode;
use super::{ScriptAs, ScriptValue, Slot};
use crate::error::Result;
use crate::shape::Pattern;
use crate::vm::exec::NativeCall;
use std::borrow::Cow;

/// A type that a native can take. For a `T` that is a [`ScriptValue`] or [passes as one](ScriptAs):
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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

impl<T: ScriptAs<S>, S: ScriptValue> TakeArgument<(S, [(); 0])> for T {
    const FORM: (Pattern, Mode) = (S::PATTERN, Mode::Value);
    type Held<'call> = S;
    type Lent<'a> = T;

    fn take<'call>(call: &mut NativeCall<'call>, index: usize) -> Result<S> {
        <S as TakeArgument<[(); 0]>>::take(call, index)
    }

    fn lend<'a>(held: &'a mut Self::Held<'_>) -> Self::Lent<'a> {
        T::from_script(std::mem::take(held))
    }
}

impl<T: ScriptAs<S>, S: ScriptValue> TakeArgument<(S, [(); 1])> for Option<T> {
    const FORM: (Pattern, Mode) = (S::PATTERN, Mode::Optional);
    type Held<'call> = Option<S>;
    type Lent<'a> = Option<T>;

    fn take<'call>(call: &mut NativeCall<'call>, index: usize) -> Result<Option<S>> {
        <Option<S> as TakeArgument<[(); 1]>>::take(call, index)
    }

    fn lend<'a>(held: &'a mut Self::Held<'_>) -> Self::Lent<'a> {
        held.take().map(T::from_script)
    }
}

impl<T: ScriptAs<S> + 'static, S: ScriptValue + 'static> TakeArgument<(S, [(); 2])> for &mut T {
    const FORM: (Pattern, Mode) = (S::PATTERN, Mode::Out);
    type Held<'call> = T;
    type Lent<'a> = &'a mut T;

    fn take<'call>(call: &mut NativeCall<'call>, index: usize) -> Result<T> {
        <&mut S as TakeArgument<[(); 2]>>::take(call, index).map(T::from_script)
    }

    fn lend<'a>(held: &'a mut Self::Held<'_>) -> &'a mut T {
        held
    }

    fn put_back(held: &T, call: &mut NativeCall, index: usize) -> Result<()> {
        <&mut S as TakeArgument<[(); 2]>>::put_back(&held.to_script(), call, index)
    }
}
