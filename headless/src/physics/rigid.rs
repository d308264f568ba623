//! Rigid bodies, as far as a cylinder can be one: it falls, is pushed, and slides to a stop. It never tumbles.

use super::Physics;
use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use crate::space::{UP, ZERO, flat};
use usc_runtime::{Name, Object, Registry, Rotator, Vector};

/// The share of its weight with which the ground brakes a body.
const FRICTION: f32 = 0.7;
/// A body's mass comes from its mesh. This is a pawn's.
const MASS: f32 = 100.0;

pub(super) fn register(registry: &mut Registry) {
    for path in ["Actor.KAddImpulse(..)", "SVehicle.AddImpulse"] {
        native!(registry, path, |engine, this, impulse: Vector| engine.push_body(this, impulse / MASS, true));
    }
    native!(
        registry,
        "PrimitiveComponent.AddImpulse",
        |engine, this, impulse: Vector, _at: Vector, _bone: Name, is_velocity: bool| {
            let owner = engine.get(this, COMPONENT_OWNER);
            engine.push_body(owner, if is_velocity { impulse } else { impulse / MASS }, true)
        }
    );
    native!(registry, "PrimitiveComponent.SetRBLinearVelocity", |engine, this, velocity: Vector, adds: bool| {
        let owner = engine.get(this, COMPONENT_OWNER);
        engine.push_body(owner, velocity, adds)
    });
    native!(registry, "PrimitiveComponent.SetRBPosition(..)", |engine, this, location: Vector| {
        let owner = engine.get(this, COMPONENT_OWNER);
        if engine.physics(owner) == Physics::Rigid { engine.put(owner, location) } else { Ok(()) }
    });
    native!(registry, "PrimitiveComponent.SetRBRotation(..)", |engine, this, rotation: Rotator| {
        let owner = engine.get(this, COMPONENT_OWNER);
        if engine.physics(owner) == Physics::Rigid { engine.turn(owner, rotation) } else { Ok(()) }
    });
    native!(registry, "PrimitiveComponent.SetRBCollidesWithChannel", |engine, this, channel: u8, collides: bool| {
        let channels = engine.find_object("Engine.PrimitiveComponent.ERBCollisionChannel")?;
        let name = engine.enum_values(channels)?.nth(channel.into()).unwrap_or_default();
        let members = format!("({}={collides})", engine.text(name).trim_start_matches("RBCC_"));
        engine.set_variable_text(this, "RBCollideWithChannels", &members).map(drop)
    });
    for path in ["Actor.KIsAwake", "PrimitiveComponent.RigidBodyIsAwake(..)"] {
        native!(registry, path, |engine, this| {
            let actor = engine.get(this, COMPONENT_OWNER).or(this);
            Ok(engine.get(actor, VELOCITY) != ZERO)
        });
    }
}

impl Engine<'_, '_> {
    fn push_body(&mut self, actor: Object, velocity: Vector, adds: bool) -> Result<()> {
        let velocity = if adds { self.get(actor, VELOCITY) + velocity } else { velocity };
        if self.physics(actor) == Physics::Rigid { self.set(actor, VELOCITY, velocity) } else { Ok(()) }
    }

    pub(super) fn move_body(&mut self, actor: Object, seconds: f32) -> Result<()> {
        if !self.state().has_map {
            return Ok(());
        }
        let pull = self.gravity(actor) * seconds;
        let mut velocity = self.get(actor, VELOCITY) + pull;
        // A body meets the floor whatever its `bCollideWorld` is.
        let shape = self.shape(actor);
        if shape.sweep_floor(velocity * seconds).is_some() {
            let speed = (flat(velocity).size() - FRICTION * pull.size()).max(0.0);
            velocity = flat(velocity).normal() * speed;
            self.put(actor, flat(shape.center) + UP * shape.height)?;
        }
        if let Some(hit) = self.slide(actor, velocity * seconds)? {
            velocity = velocity - hit.normal * velocity.dot(hit.normal);
        }
        self.set(actor, VELOCITY, velocity)
    }
}
