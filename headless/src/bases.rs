//! Actors that stand on others or are attached to them, and so move with them.

use crate::Result;
use crate::engine::{Engine, Id};
use crate::schema::*;
use crate::space::{UP, ZERO};
use usc_runtime::{Class, Name, Object, Registry, Rotator, Vector};

/// How far below itself an actor looks for a base.
const BASE_REACH: f32 = 8.0;

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "Actor.SetBase(..)", |engine, this, base: Object| engine.set_base(this, base));
    native!(registry, "Actor.FindBase", |engine, this| engine.find_base(this));
    native!(registry, "Actor.IsBasedOn", |engine, this, base: Object| Ok(engine.is_based_on(this, base)));
    native!(registry, "Actor.IsJoinedTo", |engine, this, other: Object| {
        Ok(engine.is_based_on(this, other) || engine.is_based_on(other, this))
    });
    native!(registry, "Actor.GetBaseMost", |engine, this| Ok(engine.bases(this).pop()));
    native!(registry, "Actor.SetHardAttach", |engine, this, is_hard: Option<bool>| {
        is_hard.map_or(Ok(()), |is_hard| engine.set_named(this, "bHardAttach", is_hard))
    });
    native!(registry, "Actor.BasedActors", |engine, this, cursor: &mut i32, class: Class, found: &mut Object| {
        let riders = engine.riders(this);
        Ok(engine.step_through(riders, cursor, class, found))
    });
    // There are no skeletons, so every bone is at its actor's center.
    native!(registry, "Actor.AttachToBone", |engine, this, rider: Object, bone: Name| {
        let offset = engine.get(rider, RELATIVE_LOCATION);
        engine.set_named(rider, "AttachmentBone", bone)?;
        engine.set_base(rider, this)?;
        engine.set_offset(rider, offset).map(|_| !rider.is_none())
    });
    native!(registry, "Actor.DetachFromBone", |engine, this, rider: Object| {
        let base = engine.get(rider, BASE);
        if engine.is_same(base, this) { engine.set_base(rider, Object::NONE).map(|()| true) } else { Ok(false) }
    });
    native!(registry, "Actor.SetRelativeLocation", |engine, this, offset: Vector| engine.set_offset(this, offset));
    native!(registry, "Actor.SetRelativeRotation", |engine, this, offset: Rotator| {
        let base = engine.get(this, BASE);
        let rotation = added(engine.get(base, ROTATION), offset);
        engine.set(this, RELATIVE_ROTATION, offset)?;
        engine.turn(this, rotation).map(|()| true)
    });
}

fn added(one: Rotator, other: Rotator) -> Rotator {
    Rotator {
        pitch: one.pitch.wrapping_add(other.pitch),
        yaw: one.yaw.wrapping_add(other.yaw),
        roll: one.roll.wrapping_add(other.roll),
    }
}

fn turned(vector: Vector, yaw: i32) -> Vector {
    let (sin, cos) = Rotator::sin_cos(yaw);
    Vector::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos, vector.z)
}

impl Engine<'_, '_> {
    pub fn riders(&mut self, base: Object) -> Vec<Object> {
        let ids = self.body(base).map(|body| body.riders.clone()).unwrap_or_default();
        ids.into_iter().map(|id| self.find_actor(id)).filter(|rider| !rider.is_none()).collect()
    }

    /// The actor, its base, and so on.
    fn bases(&mut self, actor: Object) -> Vec<Object> {
        self.chain(actor, BASE)
    }

    /// Whether the actor is the base, or is on it at any remove.
    pub fn is_based_on(&mut self, actor: Object, base: Object) -> bool {
        self.leads_to(actor, BASE, base)
    }

    pub fn set_base(&mut self, actor: Object, base: Object) -> Result<()> {
        let old = self.get(actor, BASE);
        let Some(id) = self.id(actor) else { return Ok(()) };
        if self.is_same(old, base) || self.is_based_on(base, actor) {
            return Ok(());
        }
        if !old.is_none() && !self.is_level(old) {
            self.forget_rider(actor, id)?;
            self.set_named(actor, "AttachmentBone", Name::NONE)?;
            self.send(old, "Detach", (actor,))?;
        }
        self.set(actor, BASE, base)?;
        if !self.is_level(base)
            && let Some(body) = self.body(base)
        {
            body.riders.push(id);
            self.show_riders(base)?;
            let offset = self.get(actor, LOCATION) - self.get(base, LOCATION);
            let yaw = self.get(base, ROTATION).yaw;
            self.set(actor, RELATIVE_LOCATION, turned(offset, yaw.wrapping_neg()))?;
            self.send(base, "Attach", (actor,))?;
        }
        self.send(actor, "BaseChange", ())
    }

    /// Takes an actor off its base's list.
    pub fn forget_rider(&mut self, actor: Object, id: Id) -> Result<()> {
        let base = self.get(actor, BASE);
        let Some(body) = self.body(base) else { return Ok(()) };
        body.riders.retain(|&other| other != id);
        self.show_riders(base)
    }

    fn show_riders(&mut self, base: Object) -> Result<()> {
        let riders = self.riders(base);
        self.set(base, STANDING_COUNT, riders.len().try_into().unwrap_or(u8::MAX))?;
        self.set(base, ATTACHED, riders)
    }

    pub fn drop_riders(&mut self, base: Object) -> Result<()> {
        self.riders(base).into_iter().try_for_each(|rider| self.set_base(rider, Object::NONE))
    }

    pub fn leave_bases(&mut self, actor: Object) -> Result<()> {
        self.set_base(actor, Object::NONE)?;
        self.drop_riders(actor)
    }

    /// Bases an actor that has none on whatever is just below it.
    pub fn find_base(&mut self, actor: Object) -> Result<()> {
        match self.look_ahead(actor, UP * -BASE_REACH).0 {
            Some(hit) if self.get(actor, BASE).is_none() => self.set_base(actor, hit.actor),
            _ => Ok(()),
        }
    }

    fn set_offset(&mut self, actor: Object, offset: Vector) -> Result<bool> {
        let base = self.get(actor, BASE);
        self.set(actor, RELATIVE_LOCATION, offset)?;
        if base.is_none() || self.is_level(base) {
            return Ok(true);
        }
        let location = self.get(base, LOCATION) + turned(offset, self.get(base, ROTATION).yaw);
        self.teleport(actor, location)
    }

    /// Sets the rotation. Riders go round with the yaw.
    pub fn turn(&mut self, actor: Object, rotation: Rotator) -> Result<()> {
        let yaw = rotation.yaw.wrapping_sub(self.get(actor, ROTATION).yaw);
        self.set(actor, ROTATION, rotation)?;
        if yaw == 0 {
            return Ok(());
        }
        for rider in self.riders(actor) {
            let offset = self.get(rider, LOCATION) - self.get(actor, LOCATION);
            if offset != ZERO {
                self.move_by(rider, turned(offset, yaw) - offset)?;
            }
            let rotation = added(self.get(rider, ROTATION), Rotator { yaw, ..Rotator::default() });
            self.turn(rider, rotation)?;
        }
        Ok(())
    }
}
