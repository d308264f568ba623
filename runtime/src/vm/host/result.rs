//! The Rust types that a native can return.

use super::{Latent, ScriptAs, ScriptValue, Slot};
use crate::error::Result;
use crate::shape::Pattern;
use crate::vm::exec::NativeCall;

/// A type that a native can return: `()`, a [`ScriptValue`], an `Option` of one, a [`Latent`] of any of these, or a
/// `Result` of any with a [`ScriptError`](crate::ScriptError). For `None` the script gets zero, `None` or an empty value.
///
/// A type that [passes as](ScriptAs) a `ScriptValue` can stand in its place.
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn deliver(self, call: &mut NativeCall) -> Result<()> {
        Slot::of_result(call).map_or(Ok(()), |slot| self.write(slot))
    }
}

impl<T: ScriptValue> DeliverResult for Option<T> {
    const PATTERN: Option<Pattern> = Some(T::PATTERN);

    #[inline(always)]
    fn deliver(self, call: &mut NativeCall) -> Result<()> {
        // A result starts as zero.
        self.map_or(Ok(()), |value| value.deliver(call))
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

/// A result with a [`ScriptAs`] type in it.
pub trait ForeignResult<Marker> {
    type Plain: DeliverResult;

    fn into_plain(self) -> Self::Plain;
}

impl<T: ScriptAs<S>, S: ScriptValue> ForeignResult<(S, [(); 0])> for T {
    type Plain = S;

    fn into_plain(self) -> S {
        self.to_script()
    }
}

impl<T: ScriptAs<S>, S: ScriptValue> ForeignResult<(S, [(); 1])> for Option<T> {
    type Plain = Option<S>;

    fn into_plain(self) -> Option<S> {
        self.as_ref().map(T::to_script)
    }
}

impl<T: ForeignResult<Marker>, Marker> ForeignResult<(Marker, [(); 2])> for Result<T> {
    type Plain = Result<T::Plain>;

    fn into_plain(self) -> Self::Plain {
        self.map(T::into_plain)
    }
}

impl<T: ForeignResult<Marker>, Marker> ForeignResult<(Marker, [(); 3])> for Latent<T> {
    type Plain = Latent<T::Plain>;

    fn into_plain(self) -> Self::Plain {
        Latent(self.0.map(T::into_plain))
    }
}

/// A result of either sort.
#[diagnostic::on_unimplemented(
    message = "a native cannot return `{Self}`",
    label = "the result cannot pass to a script",
    note = "it can return `()` or a `ScriptValue`, also in an `Option`, a `Latent` or a `Result` with a `ScriptError`",
    note = "derive `ScriptValue` for a type of your own, or implement `ScriptAs` for another crate's"
)]
pub trait AnyResult<Marker> {
    type Plain: DeliverResult;

    fn into_plain(self) -> Self::Plain;
}

#[diagnostic::do_not_recommend]
impl<T: DeliverResult> AnyResult<()> for T {
    type Plain = T;

    #[inline(always)]
    fn into_plain(self) -> T {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T: ForeignResult<Marker>, Marker> AnyResult<(Marker,)> for T {
    type Plain = T::Plain;

    fn into_plain(self) -> T::Plain {
        ForeignResult::into_plain(self)
    }
}
