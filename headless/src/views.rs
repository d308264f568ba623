//! What a player looks at. UE3's weapons aim by the player's camera, so that is kept up to date.

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use usc_derive::ScriptValue;
use usc_runtime::{Object, Registry, Rotator, Vector};

#[derive(Default, ScriptValue)]
struct PointOfView {
    location: Vector,
    rotation: Rotator,
    #[script(name = "FOV")]
    angle: f32,
}

#[derive(Default, ScriptValue)]
struct CameraTarget {
    target: Object,
    controller: Object,
    #[script(name = "POV")]
    view: PointOfView,
    #[script(name = "AspectRatio")]
    aspect: f32,
    #[script(name = "PRI")]
    info: Object,
}

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "PlayerController.SetViewTarget(..)", |engine, this, target: Object| engine
        .set_view_target(this, target));
    native!(registry, "PlayerController.GetViewTarget", |engine, this| Ok(engine.view_target(this)));
    native!(registry, "Camera.SetViewTarget(..)", |engine, this, target: Object| {
        let player = engine.get_named(this, "PCOwner");
        engine.set_view_target(player, target)
    });
    native!(registry, "Camera.CheckViewTarget", |engine, this, view: &mut CameraTarget| {
        let player = engine.get_named(this, "PCOwner");
        view.target = engine.view_target(player);
        view.controller = engine.get(view.target, CONTROLLER);
        view.info = engine.get(view.controller, CONTROLLER_INFO);
        Ok(())
    });
    native!(registry, "MatchTest.UpdateCamera", |engine, _, player: Object| engine.update_view(player, 0.0));
}

impl Engine<'_, '_> {
    fn view_target(&mut self, player: Object) -> Object {
        let (target, pawn) = (self.get(player, VIEW_TARGET), self.get(player, PAWN));
        if self.is_gone(target) { pawn.or(player) } else { target }
    }

    /// A controller stands for its pawn, and `None` for the player.
    fn set_view_target(&mut self, player: Object, target: Object) -> Result<()> {
        let is_controller = self.is_a(target, self.schema.classes.controller);
        let controller = if is_controller { target } else { self.get(target, CONTROLLER) };
        let (old, target) = (self.get(player, VIEW_TARGET), self.get(target, PAWN).or(target).or(player));
        self.set(player, VIEW_TARGET, target)?;
        if self.generation() == Generation::Ue2 {
            return self.set_named(player, "RealViewTarget", controller);
        }
        let info = self.get(controller, CONTROLLER_INFO);
        self.set_named(player, "RealViewTarget", info)?;
        if !self.is_same(old, target) {
            self.send(old, "EndViewTarget", (player,))?;
            self.send(target, "BecomeViewTarget", (player,))?;
        }
        Ok(())
    }

    pub fn update_view(&mut self, player: Object, seconds: f32) -> Result<()> {
        let target = self.view_target(player);
        self.set(player, VIEW_TARGET, target)?;
        // `UpdateCamera` would leave it to the client, where a game has the two functions.
        let camera = self.get(player, PLAYER_CAMERA);
        let has_both = !camera.is_none() && self.has_function(self.class_of(camera)?, "DoUpdateCamera");
        self.send(camera, if has_both { "DoUpdateCamera" } else { "UpdateCamera" }, (seconds,))
    }
}
