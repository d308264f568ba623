//! The natives of timers.

use crate::Result;
use usc_runtime::{Context, Name, Object, Registry, TimerStatus};

pub(crate) fn register(registry: &mut Registry) {
    let query = |answer: fn(TimerStatus) -> f32| {
        move |context: &mut Context, function: Option<Name>, target: Option<Object>| {
            Ok(status(context, function, target)?.map_or(-1.0, answer))
        }
    };
    registry
        .function("Actor.SetTimer", set_timer)
        .function("Actor.ClearTimer", |context: &mut Context, function: Option<Name>, target: Option<Object>| {
            set_timer(context, 0.0, false, function, target)
        })
        .function("Actor.ClearAllTimers", |context: &mut Context, target: Option<Object>| {
            let (actor, target, _) = identify(context, None, target);
            context.clear_timers(actor, target)
        })
        .function(
            "Actor.PauseTimer",
            |context: &mut Context, paused: bool, function: Option<Name>, target: Option<Object>| {
                let (actor, target, function) = identify(context, function, target);
                context.pause_timer(actor, target, function, paused)
            },
        )
        .function("Actor.IsTimerActive", |context: &mut Context, function: Option<Name>, target: Option<Object>| {
            Ok(status(context, function, target)?.is_some())
        })
        .function("Actor.GetTimerCount", query(|timer| timer.elapsed))
        .function("Actor.GetTimerRate", query(|timer| timer.rate))
        .function("Actor.GetRemainingTimeForTimer", query(|timer| timer.rate - timer.elapsed));
}

/// The actor, the object to call on, and the function.
fn identify(context: &mut Context, function: Option<Name>, target: Option<Object>) -> (Object, Object, Name) {
    let actor = context.this();
    (actor, target.unwrap_or_default().or(actor), function.unwrap_or_else(|| context.name("Timer")))
}

fn set_timer(
    context: &mut Context,
    rate: f32,
    loops: bool,
    function: Option<Name>,
    target: Option<Object>,
) -> Result<()> {
    let (actor, target, function) = identify(context, function, target);
    context.set_timer(actor, target, function, rate, loops)
}

fn status(context: &mut Context, function: Option<Name>, target: Option<Object>) -> Result<Option<TimerStatus>> {
    let (actor, target, function) = identify(context, function, target);
    context.timer(actor, target, function)
}
