//! Which actors touch each other.

use crate::Result;
use crate::engine::{Engine, Id};
use crate::schema::*;
use usc_runtime::{Class, Object, Registry, Vector};

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "Actor.TouchingActors", |engine, this, cursor: &mut i32, class: Class, found: &mut Object| {
        while let Some(slot) = engine.body(this).and_then(|body| body.touching.get(*cursor as usize).copied()) {
            *cursor += 1;
            *found = engine.find_actor(slot.unwrap_or(0));
            if engine.is_a(*found, class) {
                return Ok(true);
            }
        }
        *found = Object::NONE;
        Ok(false)
    });
}

impl Engine<'_, '_> {
    /// The actor that has moved hears of it first.
    pub fn begin_touch(&mut self, actor: Object, other: Object, location: Vector, normal: Vector) -> Result<()> {
        // An earlier event of the same move may have turned collision off.
        if !self.get(actor, COLLIDE_ACTORS) || !self.get(other, COLLIDE_ACTORS) {
            return Ok(());
        }
        for (one, other, normal) in [(actor, other, normal), (other, actor, -normal)] {
            let (Some(id), Some(body)) = (self.id(other), self.body(one)) else { break };
            if body.touching.contains(&Some(id)) {
                continue;
            }
            match body.touching.iter_mut().find(|slot| slot.is_none()) {
                Some(slot) => *slot = Some(id),
                None => body.touching.push(Some(id)),
            }
            self.show_touching(one)?;
            let component = self.get(other, COLLISION_COMPONENT);
            self.send(one, "Touch", (other, component, location, normal))?;
            if !self.is_touching(one, id) {
                break;
            }
        }
        Ok(())
    }

    fn is_touching(&mut self, actor: Object, other: Id) -> bool {
        self.body(actor).is_some_and(|body| body.touching.contains(&Some(other)))
    }

    fn touched(&mut self, actor: Object) -> Vec<Object> {
        let slots = self.body(actor).map(|body| body.touching.clone()).unwrap_or_default();
        slots.into_iter().map(|slot| self.find_actor(slot.unwrap_or(0))).collect()
    }

    /// Ends all of an actor's touches, or only those with actors that it no longer overlaps.
    pub fn end_touches(&mut self, actor: Object, keeps_overlapping: bool) -> Result<()> {
        for other in self.touched(actor) {
            if other.is_none() || keeps_overlapping && self.overlap(actor, other) {
                continue;
            }
            for (one, other) in [(actor, other), (other, actor)] {
                if self.forget_touch(one, other)? {
                    self.send(one, "UnTouch", (other,))?;
                }
            }
        }
        Ok(())
    }

    /// An actor that is being destroyed does not hear of the end of its touches.
    pub fn leave_touches(&mut self, actor: Object) -> Result<()> {
        for other in self.touched(actor) {
            self.forget_touch(actor, other)?;
            if self.forget_touch(other, actor)? {
                self.send(other, "UnTouch", (actor,))?;
            }
        }
        Ok(())
    }

    /// False if the actor did not touch the other.
    fn forget_touch(&mut self, actor: Object, other: Object) -> Result<bool> {
        let (Some(id), Some(body)) = (self.id(other), self.body(actor)) else { return Ok(false) };
        let Some(slot) = body.touching.iter_mut().find(|slot| **slot == Some(id)) else { return Ok(false) };
        *slot = None;
        while body.touching.pop_if(|slot| slot.is_none()).is_some() {}
        self.show_touching(actor).map(|()| true)
    }

    /// Writes the variable `Touching`, which in UE1 has room for the first four.
    fn show_touching(&mut self, actor: Object) -> Result<()> {
        let mut touched = self.touched(actor);
        if self.is_ue1() {
            return self.set(
                actor,
                TOUCHING_SLOTS,
                std::array::from_fn(|at| touched.get(at).copied().unwrap_or_default()),
            );
        }
        touched.retain(|other| !other.is_none());
        self.set(actor, TOUCHING, touched)
    }
}
