//! Asking what lies along a line, or around a point.

use crate::collision::Hit;
use crate::engine::Engine;
use crate::schema::*;
use crate::space::{Cylinder, ZERO};
use usc_runtime::{Class, Object, Registry, Vector};

/// A trace's `HitLocation` lies this far outside what it hit, so that one which starts there is free.
const SKIN: f32 = 0.3;

#[derive(Clone, Copy)]
struct Line {
    shape: Cylinder,
    delta: Vector,
}

impl Line {
    fn new(start: Vector, end: Vector, extent: Option<Vector>) -> Line {
        Line { shape: Cylinder::of_extent(start, extent.unwrap_or_default()), delta: end - start }
    }

    /// Gives the actor, and fills in where and how it was hit.
    fn report(self, hit: Option<Hit>, location: &mut Vector, normal: &mut Vector) -> Object {
        let Some(hit) = hit else {
            (*location, *normal) = (ZERO, ZERO);
            return Object::NONE;
        };
        *location = self.shape.center + self.delta * (hit.time - SKIN / self.delta.size()).max(0.0);
        *normal = hit.normal;
        hit.actor
    }
}

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "Actor.Trace(..)", |engine,
                                          this,
                                          location: &mut Vector,
                                          normal: &mut Vector,
                                          end: Vector,
                                          start: Option<Vector>,
                                          hits_actors: Option<bool>,
                                          extent: Option<Vector>| {
        let line = engine.line_from(this, start, end, extent);
        let hits_actors = hits_actors.unwrap_or_else(|| engine.get(this, COLLIDE_ACTORS));
        let hit = engine.hits(line).into_iter().find(|hit| {
            engine.is_world(hit.actor)
                || hits_actors && engine.stops_shots(hit.actor) && !engine.leads_to(this, OWNER, hit.actor)
        });
        Ok(line.report(hit, location, normal))
    });
    native!(registry, "Actor.FastTrace(..)", |engine, this, end: Vector, start: Option<Vector>| {
        let start = start.unwrap_or_else(|| engine.get(this, LOCATION));
        Ok(engine.is_clear(start, end))
    });
    // Unlike the others, it is true if it hits nothing.
    native!(registry, "Actor.TraceThisActor", |engine,
                                               this,
                                               location: &mut Vector,
                                               normal: &mut Vector,
                                               end: Vector,
                                               start: Vector,
                                               extent: Option<Vector>| {
        Ok(engine.trace_one(this, Line::new(start, end, extent), location, normal).is_none())
    });
    native!(
        registry,
        "Actor.TraceComponent(..)",
        |engine,
         this,
         location: &mut Vector,
         normal: &mut Vector,
         component: Object,
         end: Vector,
         start: Option<Vector>,
         extent: Option<Vector>| {
            let (line, owner) = (engine.line_from(this, start, end, extent), engine.get(component, COMPONENT_OWNER));
            Ok(!owner.is_none() && !engine.trace_one(owner, line, location, normal).is_none())
        }
    );
    native!(
        registry,
        "Actor.TraceActors(..)",
        |engine,
         this,
         cursor: &mut i32,
         class: Class,
         found: &mut Object,
         location: &mut Vector,
         normal: &mut Vector,
         end: Vector,
         start: Option<Vector>,
         extent: Option<Vector>| {
            let line = engine.line_from(this, start, end, extent);
            let hit = engine.next_hit(line, cursor, class);
            *found = line.report(hit, location, normal);
            Ok(hit.is_some())
        }
    );
    native!(
        registry,
        "Actor.CollidingActors(..)",
        |engine, this, cursor: &mut i32, class: Class, found: &mut Object, radius: f32, center: Option<Vector>| {
            let center = center.unwrap_or_else(|| engine.get(this, LOCATION));
            let near = engine.colliding_near(center, radius, *cursor);
            Ok(engine.step_through(near, cursor, class, found))
        }
    );
    native!(
        registry,
        "Actor.VisibleCollidingActors(..)",
        |engine,
         this,
         cursor: &mut i32,
         class: Class,
         found: &mut Object,
         radius: Option<f32>,
         center: Option<Vector>,
         skips_hidden: Option<bool>| {
            let center = center.unwrap_or_else(|| engine.get(this, LOCATION));
            let radius = radius.filter(|&radius| radius != 0.0 || !engine.is_ue1()).unwrap_or(1000.0);
            let mut near = engine.colliding_near(center, radius, *cursor);
            near.retain(|&actor| {
                let location = engine.get(actor, LOCATION);
                !(skips_hidden == Some(true) && engine.get(actor, HIDDEN)) && engine.is_clear(center, location)
            });
            Ok(engine.step_through(near, cursor, class, found))
        }
    );
}

impl Engine<'_, '_> {
    fn line_from(&mut self, actor: Object, start: Option<Vector>, end: Vector, extent: Option<Vector>) -> Line {
        Line::new(start.unwrap_or_else(|| self.get(actor, LOCATION)), end, extent)
    }

    /// All that a line meets up to the floor, and then that.
    fn hits(&mut self, Line { shape, delta }: Line) -> Vec<Hit> {
        let floor = shape.sweep_floor(delta).filter(|_| self.state().has_map);
        let mut hits = Vec::new();
        for (id, contact) in self.state().grid.sweep(shape, delta) {
            let actor = self.find_actor(id);
            if !actor.is_none()
                && floor.is_none_or(|floor| contact.time <= floor.time)
                && self.takes_sweep(actor, shape)
            {
                hits.push(Hit::new(actor, contact));
            }
        }
        hits.extend(floor.map(|contact| Hit::new(self.level, contact)));
        hits
    }

    /// The cursor holds how far along the line the last hit was, since a script may destroy what it was given.
    fn next_hit(&mut self, line: Line, cursor: &mut i32, class: Class) -> Option<Hit> {
        let mut last_key = 0;
        for hit in self.hits(line) {
            // The bits of a float that is not negative grow with it, and hits at one time count on from there.
            let key = (hit.time.abs().to_bits().cast_signed() + 1).max(last_key + 1);
            last_key = key;
            // UE1 gives every actor, whatever the class.
            if key > *cursor && (self.is_ue1() || self.is_a(hit.actor, class)) {
                *cursor = key;
                return Some(hit);
            }
        }
        None
    }

    fn trace_one(&mut self, actor: Object, line: Line, location: &mut Vector, normal: &mut Vector) -> Object {
        let contact = line.shape.sweep(line.delta, self.shape(actor));
        line.report(contact.map(|contact| Hit::new(actor, contact)), location, normal)
    }

    fn is_world(&mut self, actor: Object) -> bool {
        self.is_level(actor) || self.get(actor, WORLD_GEOMETRY) && self.get(actor, BLOCK_ACTORS)
    }

    fn stops_shots(&mut self, actor: Object) -> bool {
        self.get(actor, PROJ_TARGET)
            || self.get(actor, BLOCK_ACTORS) && (!self.is_ue1() || self.get(actor, BLOCK_PLAYERS))
    }

    /// Whether no part of the world lies between two points.
    pub fn is_clear(&mut self, start: Vector, end: Vector) -> bool {
        let line = Line::new(start, end, None);
        if self.is_ue1() {
            // There, no actor is part of the world.
            return line.shape.sweep_floor(line.delta).is_none() || !self.state().has_map;
        }
        !self.hits(line).into_iter().any(|hit| self.is_world(hit.actor))
    }

    /// The colliding actors within a radius that were spawned after the one at the cursor. UE1 measures to their centers.
    fn colliding_near(&mut self, center: Vector, radius: f32, cursor: i32) -> Vec<Object> {
        let mut near = self.overlapping(Cylinder { center, radius, height: radius });
        near.retain(|&actor| {
            let shape = self.shape(actor);
            let reach = if self.is_ue1() { radius } else { radius + shape.radius };
            self.id(actor) > Some(cursor.cast_unsigned()) && (shape.center - center).size() <= reach
        });
        near
    }
}
