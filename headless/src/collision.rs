//! Moving actors: what blocks them, and what they touch. The order of the events is Unreal Tournament's.

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use crate::space::{Contact, Cylinder, UP, ZERO};
use usc_runtime::{Object, Registry, Rotator, Vector};

/// A move that an actor blocks ends this far before it.
const GAP: f32 = 2.0;

/// What has stopped a move or a trace. The floor is the level.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub actor: Object,
    pub time: f32,
    pub normal: Vector,
}

impl Hit {
    pub fn new(actor: Object, Contact { time, normal }: Contact) -> Hit {
        Hit { actor, time, normal }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "Actor.SetLocation", |engine, this, location: Vector| engine.teleport(this, location));
    native!(registry, "Actor.SetRotation", |engine, this, rotation: Rotator| {
        if engine.is_fixed(this) { Ok(false) } else { engine.turn(this, rotation).map(|()| true) }
    });
    native!(registry, "Actor.Move", |engine, this, delta: Vector| {
        Ok(!engine.is_fixed(this) && engine.move_by(this, delta)?.is_none_or(|hit| hit.time > 0.0))
    });
    native!(registry, "Actor.MoveSmooth", |engine, this, delta: Vector| {
        Ok(!engine.is_fixed(this) && engine.slide(this, delta)?.is_none_or(|hit| hit.time > 0.0))
    });
    native!(registry, "Actor.SetCollision", |engine,
                                             this,
                                             collides: Option<bool>,
                                             blocks: Option<bool>,
                                             third: Option<bool>| {
        engine.set_collision(this, collides, blocks, third)
    });
    native!(registry, "Actor.SetCollisionSize", |engine, this, radius: f32, height: f32| {
        let cylinder = engine.cylinder_of(this);
        engine.set(this, COLLISION_RADIUS, radius)?;
        engine.set(this, COLLISION_HEIGHT, height)?;
        engine.set(cylinder, CYLINDER_RADIUS, radius)?;
        engine.set(cylinder, CYLINDER_HEIGHT, height)?;
        engine.update_shape(this);
        Ok(true)
    });
    native!(registry, "Actor.GetBoundingCylinder(..)", |engine, this, radius: &mut f32, height: &mut f32| {
        let shape = engine.shape(this);
        (*radius, *height) = (shape.radius, shape.height);
        Ok(())
    });
    native!(registry, "Actor.IsOverlapping", |engine, this, other: Object| Ok(engine.overlap(this, other)));
    native!(registry, "Actor.IsBlockedBy", |engine, this, other: Object| Ok(engine.is_blocked_by(this, other)));
    for path in ["Actor.ContainsPoint", "Volume.EncompassesPoint"] {
        native!(registry, path, |engine, this, point: Vector| Ok(engine
            .shape(this)
            .overlaps(Cylinder::of_extent(point, ZERO))));
    }
    native!(registry, "Volume.Encompasses", |engine, this, other: Object| {
        let (volume, point) = (engine.get(other, PHYSICS_VOLUME), engine.get(other, LOCATION));
        Ok(engine.is_same(this, volume) || engine.shape(this).overlaps(Cylinder::of_extent(point, ZERO)))
    });
    native!(registry, "Actor.FindSpot", |engine, _, extent: Vector, spot: &mut Vector| {
        if engine.state().has_map {
            spot.z = spot.z.max(extent.z);
        }
        Ok(true)
    });
}

impl Engine<'_, '_> {
    pub fn shape(&mut self, actor: Object) -> Cylinder {
        let center = self.get(actor, LOCATION);
        if self.generation() == Generation::Ue3 {
            let cylinder = self.cylinder_of(actor);
            Cylinder {
                center,
                radius: self.get(cylinder, CYLINDER_RADIUS),
                height: self.get(cylinder, CYLINDER_HEIGHT),
            }
        } else {
            Cylinder { center, radius: self.get(actor, COLLISION_RADIUS), height: self.get(actor, COLLISION_HEIGHT) }
        }
    }

    /// Follows a change of the actor's size, or of whether others can run into it.
    pub fn update_shape(&mut self, actor: Object) {
        let Some(id) = self.id(actor) else { return };
        // A volume's shape is a brush, and there are none.
        let mut collides = self.get(actor, COLLIDE_ACTORS) && !self.is_a(actor, self.schema.classes.volume);
        if collides && self.generation() == Generation::Ue3 {
            let (cylinder, main) = (self.cylinder_of(actor), self.get(actor, COLLISION_COMPONENT));
            // The cylinder stands in for a mesh that collides.
            collides = !cylinder.is_none() && (self.get(cylinder, CYLINDER_COLLIDES) || !self.is_same(cylinder, main));
        }
        let shape = collides.then(|| self.shape(actor));
        self.state().grid.put(id, shape);
    }

    fn set_collision(
        &mut self,
        actor: Object,
        collides: Option<bool>,
        blocks: Option<bool>,
        third: Option<bool>,
    ) -> Result<()> {
        let did_collide = self.get(actor, COLLIDE_ACTORS);
        for (variable, value) in [(COLLIDE_ACTORS, collides), (BLOCK_ACTORS, blocks), (BLOCK_PLAYERS, third)] {
            if let Some(value) = value {
                self.set(actor, variable, value)?;
            }
        }
        if let (Generation::Ue3, Some(ignores)) = (self.generation(), third) {
            self.set_named(actor, "bIgnoreEncroachers", ignores)?;
        }
        self.update_shape(actor);
        match collides {
            // There, touches start and end only with a move.
            _ if self.is_ue1() => Ok(()),
            Some(false) if did_collide => self.end_touches(actor, false),
            Some(true) if !did_collide => self.touch_overlapping(actor),
            _ => Ok(()),
        }
    }

    /// A test's own actors are no part of a map, so the later engines' rule holds only in a match.
    fn is_fixed(&mut self, actor: Object) -> bool {
        (self.get(actor, STATIC) || !self.get_or(actor, MOVABLE, true)) && (self.is_ue1() || self.state().has_map)
    }

    /// Sets the location, with no event.
    pub fn put(&mut self, actor: Object, location: Vector) -> Result<()> {
        if let Some(id) = self.id(actor) {
            self.state().grid.shift(id, location);
        }
        self.set(actor, LOCATION, location)
    }

    /// The nearest place for the actor that is not in the floor.
    fn above_floor(&mut self, actor: Object, location: Vector) -> Vector {
        if self.state().has_map { Vector { z: location.z.max(self.shape(actor).height), ..location } } else { location }
    }

    pub fn lift_onto_floor(&mut self, actor: Object) -> Result<()> {
        let location = self.get(actor, LOCATION);
        let location = self.above_floor(actor, location);
        self.put(actor, location)
    }

    pub fn teleport(&mut self, actor: Object, mut location: Vector) -> Result<bool> {
        if self.is_fixed(actor) {
            return Ok(false);
        }
        if self.get(actor, COLLIDE_WORLD) || self.get(actor, COLLIDE_WHEN_PLACING) {
            location = self.above_floor(actor, location);
        }
        if (self.is_ue1() || self.state().has_map) && !self.encroach(actor, location)? {
            return Ok(false);
        }
        let delta = location - self.get(actor, LOCATION);
        if self.is_ue1() {
            self.drop_riders(actor)?;
        }
        self.set(actor, JUST_TELEPORTED, true)?;
        self.put(actor, location)?;
        for rider in self.riders(actor) {
            let location = self.get(rider, LOCATION) + delta;
            self.teleport(rider, location)?;
        }
        if !self.is_ue1() {
            self.end_touches(actor, true)?;
        }
        self.touch_overlapping(actor).map(|()| true)
    }

    /// Asks whether the actor minds the blockers at a place, and if not, tells them that it comes.
    pub fn encroach(&mut self, actor: Object, center: Vector) -> Result<bool> {
        if !self.get(actor, COLLIDE_ACTORS) {
            return Ok(true);
        }
        let shape = Cylinder { center, ..self.shape(actor) };
        let mut blockers = self.overlapping(shape);
        blockers.retain(|&other| !self.is_same(other, actor) && self.is_blocked_by(actor, other));
        blockers.reverse();
        for &other in &blockers {
            if self.agrees(actor, "EncroachingOn", (other,))? {
                return Ok(false);
            }
        }
        for other in blockers {
            self.send(other, "EncroachedBy", (actor,))?;
        }
        Ok(true)
    }

    pub fn overlapping(&mut self, shape: Cylinder) -> Vec<Object> {
        let ids = self.state().grid.overlapping(shape);
        ids.into_iter().map(|id| self.find_actor(id)).filter(|actor| !actor.is_none()).collect()
    }

    pub fn overlap(&mut self, one: Object, other: Object) -> bool {
        !other.is_none() && self.shape(one).overlaps(self.shape(other))
    }

    pub fn is_blocked_by(&mut self, actor: Object, other: Object) -> bool {
        if self.is_level(other) {
            self.get(actor, COLLIDE_WORLD)
        } else if self.get(other, WORLD_GEOMETRY) {
            self.get(actor, COLLIDE_WORLD) && self.get(other, BLOCK_ACTORS)
        } else {
            self.get(actor, COLLIDE_ACTORS) && self.stops(actor, other) && self.stops(other, actor)
        }
    }

    /// Whether the actor's flags stop one of the other's kind. Two actors block each other if both do.
    fn stops(&mut self, actor: Object, other: Object) -> bool {
        let classes = &self.schema.classes;
        let is_player = self.is_ue1() && (self.is_a(other, classes.player) || self.is_a(other, classes.projectile));
        if !self.get(actor, if is_player { BLOCK_PLAYERS } else { BLOCK_ACTORS }) {
            return false;
        }
        let component = self.get(actor, COLLISION_COMPONENT);
        self.get_or(component, CYLINDER_BLOCKS, true)
    }

    /// What would stop a move, and what the actor would pass through until then. It calls no event.
    pub fn look_ahead(&mut self, actor: Object, delta: Vector) -> (Option<Hit>, Vec<Hit>) {
        let (collides, minds_world) = (self.get(actor, COLLIDE_ACTORS), self.get(actor, COLLIDE_WORLD));
        let mut passed = Vec::new();
        if !collides && !minds_world {
            return (None, passed);
        }
        let shape = self.shape(actor);
        let has_floor = minds_world && self.state().has_map;
        let floor = shape.sweep_floor(delta).filter(|_| has_floor).map(|contact| Hit::new(self.level, contact));
        for (id, contact) in self.state().grid.sweep(shape, delta) {
            let other = self.find_actor(id);
            if floor.is_some_and(|floor| floor.time < contact.time) {
                break;
            } else if other.is_none() || self.is_based_on(other, actor) || !self.takes_sweep(other, shape) {
                continue;
            } else if self.is_blocked_by(actor, other) {
                let time = (contact.time - GAP / delta.size()).max(0.0);
                return (Some(Hit { time, ..Hit::new(other, contact) }), passed);
            } else if collides {
                passed.push(Hit::new(other, contact));
            }
        }
        (floor, passed)
    }

    /// In UE2 an actor may let lines through, or boxes.
    pub fn takes_sweep(&mut self, actor: Object, shape: Cylinder) -> bool {
        self.get_or(actor, if shape.radius == 0.0 && shape.height == 0.0 { BLOCKS_LINES } else { BLOCKS_BOXES }, true)
    }

    /// Moves an actor in a line, as far as it can go.
    pub fn move_by(&mut self, actor: Object, delta: Vector) -> Result<Option<Hit>> {
        if delta == ZERO {
            return Ok(None);
        }
        let (hit, passed) = self.look_ahead(actor, delta);
        let start = self.get(actor, LOCATION);
        let moved = delta * hit.map_or(1.0, |hit| hit.time);
        let is_on_floor = hit.is_some_and(|hit| self.is_level(hit.actor));
        let end = if is_on_floor { self.above_floor(actor, Vector { z: 0.0, ..start + moved }) } else { start + moved };
        self.put(actor, end)?;
        for rider in self.riders(actor) {
            self.move_by(rider, end - start)?;
        }
        if let Some(hit) = hit.filter(|_| !is_on_floor) {
            self.bump(hit.actor, actor, -hit.normal)?;
            self.bump(actor, hit.actor, hit.normal)?;
        }
        for other in passed {
            self.begin_touch(actor, other.actor, start + delta * other.time, other.normal)?;
        }
        self.end_touches(actor, true)?;
        Ok(hit)
    }

    /// As `move_by`, and then along whatever is in the way. It gives what was hit first.
    pub fn slide(&mut self, actor: Object, delta: Vector) -> Result<Option<Hit>> {
        let Some(hit) = self.move_by(actor, delta)? else { return Ok(None) };
        let rest = (delta - hit.normal * delta.dot(hit.normal)) * (1.0 - hit.time);
        if !self.is_gone(actor) {
            self.move_by(actor, rest)?;
        }
        Ok(Some(hit))
    }

    fn bump(&mut self, actor: Object, other: Object, normal: Vector) -> Result<()> {
        let controller = self.get(actor, CONTROLLER);
        if self.is_gone(other) || self.agrees(controller, "NotifyBump", (other, normal))? {
            return Ok(());
        }
        let component = self.get(other, COLLISION_COMPONENT);
        self.send(actor, "Bump", (other, component, normal))
    }

    pub fn touch_overlapping(&mut self, actor: Object) -> Result<()> {
        if !self.get(actor, COLLIDE_ACTORS) {
            return Ok(());
        }
        let shape = self.shape(actor);
        for other in self.overlapping(shape) {
            if !self.is_same(other, actor) && !self.is_blocked_by(actor, other) {
                self.begin_touch(actor, other, shape.center, UP)?;
            }
        }
        Ok(())
    }
}
