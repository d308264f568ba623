//! 10,000 scripted entities, with no window. `cargo run --release -p usc-bevy --example swarm` prints the time of a frame.

use bevy_app::{App, AppExit, TaskPoolPlugin};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use std::time::Instant;
use usc_bevy::{Actor, ScriptEvent, ScriptPlugin};
use usc_runtime::{Context, Registry, ScriptError, Vector};

const CREEPS: usize = 10_000;
const FRAMES: u32 = 600;

#[derive(Component, Default)]
struct Position(Vector);

fn position<'a>(context: &'a mut Context) -> Result<Mut<'a, Position>, ScriptError> {
    let entity = usc_bevy::entity(context)?;
    usc_bevy::world(context)?.get_mut(entity).ok_or_else(|| ScriptError::new("the entity has no Position"))
}

fn registry() -> Registry {
    let mut registry = usc_stdlib::registry();
    registry.function("Creep.Position", |context: &mut Context| Ok(position(context)?.0));
    registry.function("Creep.Advance(Step)", |context: &mut Context, step: Vector| {
        position(context).map(|mut position| position.0 = position.0 + step)
    });
    registry
}

fn add_swarm(app: &mut App) {
    app.add_plugins(ScriptPlugin::new("scripts/usc.toml", registry()));
    app.world_mut().spawn_batch((0..CREEPS).map(|_| (Actor::new("Creep"), Position::default())));
}

/// Runs frames until something happens to the scripts.
fn next_event(app: &mut App) -> ScriptEvent {
    loop {
        app.update();
        if let Some(event) = app.world_mut().resource_mut::<Messages<ScriptEvent>>().drain().next() {
            return event;
        }
    }
}

fn main() -> AppExit {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        AssetPlugin { file_path: "examples/swarm".into(), ..Default::default() },
    ));
    add_swarm(&mut app);
    if let ScriptEvent::Refused(reason) = next_event(&mut app) {
        eprintln!("{reason}");
        return AppExit::error();
    }
    let start = Instant::now();
    for _ in 0..FRAMES {
        app.update();
    }
    let frame = start.elapsed() / FRAMES;
    let walked: f32 = app.world_mut().query::<&Position>().iter(app.world()).map(|position| position.0.x).sum();
    println!("{CREEPS} creeps, {frame:.2?} a frame, {:.1} along the lane on average", walked / CREEPS as f32);
    AppExit::Success
}

#[cfg(test)]
mod tests;
