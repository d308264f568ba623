//! What the guards' scripts can ask of the game.

use crate::room::{Room, is_in_sight, step};
use usc_runtime::{Context, Latent, Registry, ScriptError, Vector};

pub const TICK_SECONDS: f32 = 1.0 / 60.0;

pub fn registry() -> Registry {
    let mut registry = usc_stdlib::registry();
    registry
        .state(Room::default)
        .function("Guard.ThiefLocation", |context: &mut Context| context.state::<Room>().map(|room| room.thief))
        .function("Guard.CatchThief", |context: &mut Context| context.state::<Room>().map(Room::catch_thief))
        .function("Guard.IsInSight(From, To)", is_in_sight)
        .function("Guard.WalkTo(Goal, Speed)", walk_to);
    registry
}

/// Takes a step in each tick, until the guard is there or a wall stops it.
fn walk_to(context: &mut Context, goal: Vector, speed: f32) -> Result<Latent<()>, ScriptError> {
    let guard = context.this();
    let from: Vector = context.get(guard, "Location")?;
    let to = step(from, goal, speed * TICK_SECONDS);
    context.set(guard, "Location", to)?;
    Ok(if (to - from).size() < 0.1 { Latent::done(()) } else { Latent::next_tick([]) })
}
