//! Natives that make their caller wait.

use crate::scalar::Scalar;

/// What a `latent` native gives: its result, or how long to wait before it is called again.
///
/// Each call gets the same arguments, and finds the last call's state in [`Context::waiting`](crate::Context::waiting).
/// That state is plain data, and is simply dropped if the actor leaves its state meanwhile.
///
/// ```
/// use usc_runtime::{Context, Latent, Registry, Scalar};
///
/// Registry::new().function("Actor.WaitTicks(Count)", |context: &mut Context, count: i32| {
///     let waited = if let Some([Scalar::Int(waited)]) = context.waiting() { *waited } else { 0 };
///     if waited < count { Latent::next_tick([Scalar::Int(waited + 1)]) } else { Latent::done(()) }
/// });
/// ```
#[derive(Debug)]
pub struct Latent<T>(pub(super) Result<T, (f32, Vec<Scalar>)>);

impl<T> Latent<T> {
    /// The caller goes on, with this result.
    pub fn done(result: T) -> Latent<T> {
        Latent(Ok(result))
    }

    /// The native is called again in the next tick.
    pub fn next_tick(state: impl Into<Vec<Scalar>>) -> Latent<T> {
        Latent::after(0.0, state)
    }

    /// The native is called again in the first later tick at which this time has passed. Until then it costs nothing.
    pub fn after(seconds: f32, state: impl Into<Vec<Scalar>>) -> Latent<T> {
        Latent(Err((seconds, state.into())))
    }
}
