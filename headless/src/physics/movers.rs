//! The doors and lifts of UE1 and UE2, which go from key to key. They have no brush, so they block by their cylinder.

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use usc_runtime::{Latent, Object, Registry, Vector};

pub(super) fn register(registry: &mut Registry) {
    native!(registry, "Actor.FinishInterpolation", |engine, this| {
        let is_over = engine.waiting().is_some() && !engine.get_named::<bool>(this, "bInterpolating");
        Ok(if is_over { Latent::done(()) } else { Latent::next_tick([]) })
    });
}

impl Engine<'_, '_> {
    pub(super) fn move_between_keys(&mut self, mover: Object, seconds: f32) -> Result<()> {
        if !self.get_named::<bool>(mover, "bInterpolating") {
            return Ok(());
        }
        let share =
            (self.get_named::<f32>(mover, "PhysAlpha") + self.get_named::<f32>(mover, "PhysRate") * seconds).min(1.0);
        self.set_named(mover, "PhysAlpha", share)?;
        let key = usize::from(self.get_named::<u8>(mover, "KeyNum"));
        let offset = self.get_named::<Vec<Vector>>(mover, "KeyPos").get(key).copied().unwrap_or_default();
        let (from, to) =
            (self.get_named::<Vector>(mover, "OldPos"), self.get_named::<Vector>(mover, "BasePos") + offset);
        let location = from + (to - from) * share;
        let delta = location - self.get(mover, LOCATION);
        self.put(mover, location)?;
        for rider in self.riders(mover) {
            self.move_by(rider, delta)?;
        }
        if share < 1.0 {
            return Ok(());
        }
        self.set_named(mover, "bInterpolating", false)?;
        self.send(mover, if self.is_ue1() { "InterpolateEnd" } else { "KeyFrameReached" }, ())
    }
}
