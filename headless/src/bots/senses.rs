//! Seeing and hearing.

use super::of_controllers;
use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use usc_runtime::{Class, Latent, Object, Registry, Vector};

/// The seconds between two looks around.
const SIGHT_INTERVAL: f32 = 0.2;
/// How far UE1's pawns hear a noise of loudness 1. The later engines have that in `HearingThreshold`.
const UE1_HEARING: f32 = 2000.0;

pub(super) fn register(registry: &mut Registry) {
    for path in of_controllers("LineOfSightTo(..)") {
        native!(registry, &path, |engine, this, other: Object| Ok(engine.has_line_of_sight(this, other)));
    }
    for path in of_controllers("CanSee") {
        native!(registry, &path, |engine, this, other: Object| Ok(engine.sees(this, other)));
    }
    native!(registry, "Actor.PlayerCanSeeMe(..)", |engine, this| {
        let controllers = engine.controllers();
        Ok(controllers
            .into_iter()
            .any(|it| engine.is_a(it, engine.schema.classes.player) && engine.has_line_of_sight(it, this)))
    });
    native!(registry, "Actor.MakeNoise(..)", |engine, this, loudness: f32| engine.make_noise(this, loudness));
    native!(registry, "AIController.WaitToSeeEnemy", |engine, this| {
        let enemy = engine.get(this, ENEMY);
        let is_over = engine.waiting().is_some() && (enemy.is_none() || engine.has_line_of_sight(this, enemy));
        Ok(if is_over { Latent::done(()) } else { Latent::after(SIGHT_INTERVAL, []) })
    });
    for path in [of_controllers("PickTarget(..)"), of_controllers("PickAnyTarget(..)")].concat() {
        native!(registry, &path, |engine,
                                  this,
                                  aim: &mut f32,
                                  distance: &mut f32,
                                  direction: Vector,
                                  start: Vector| {
            Ok(engine.pick_target(this, engine.schema.classes.pawn, (start, direction), aim, distance))
        });
    }
    native!(registry, "Controller.PickTarget(..)", |engine,
                                                    this,
                                                    class: Class,
                                                    aim: &mut f32,
                                                    distance: &mut f32,
                                                    direction: Vector,
                                                    start: Vector| {
        Ok(engine.pick_target(this, class, (start, direction), aim, distance))
    });
}

impl Engine<'_, '_> {
    fn has_line_of_sight(&mut self, controller: Object, other: Object) -> bool {
        let viewer = self.pawn_of(controller).or(controller);
        let (eyes, target) = (self.eyes(viewer), self.get(other, LOCATION));
        !other.is_none() && self.is_clear(eyes, target)
    }

    /// A line of sight, within the pawn's range and angle of view.
    fn sees(&mut self, controller: Object, other: Object) -> bool {
        let pawn = self.pawn_of(controller);
        let offset = self.get(other, LOCATION) - self.get(pawn, LOCATION);
        let range = self.get(pawn, SIGHT_RADIUS) * (f32::from(self.get_or(other, VISIBILITY, 128)) / 128.0).min(1.0);
        offset.size() <= range
            && self.get(pawn, ROTATION).direction().dot(offset.normal()) >= self.get(pawn, PERIPHERAL_VISION)
            && self.has_line_of_sight(controller, other)
    }

    pub(super) fn look_around(&mut self, controller: Object, seconds: f32) -> Result<()> {
        let left = self.get(controller, SIGHT_COUNTER) - seconds;
        self.set(controller, SIGHT_COUNTER, if left < 0.0 { SIGHT_INTERVAL } else { left })?;
        if left >= 0.0 {
            return Ok(());
        }
        self.watch_enemy(controller)?;
        for other in self.controllers() {
            let pawn = self.pawn_of(other);
            if self.is_same(other, controller) || !self.is_a_target(pawn) || !self.sees(controller, pawn) {
                continue;
            }
            let event = if self.get(other, IS_PLAYER) { "SeePlayer" } else { "SeeMonster" };
            self.send(controller, event, (pawn,))?;
        }
        Ok(())
    }

    fn watch_enemy(&mut self, controller: Object) -> Result<()> {
        let enemy = self.get(controller, ENEMY);
        if enemy.is_none() {
            return Ok(());
        } else if !self.has_line_of_sight(controller, enemy) {
            return self.send(controller, "EnemyNotVisible", ());
        }
        let pawn = self.pawn_of(controller);
        let (there, here, now) =
            (self.get(enemy, LOCATION), self.get(pawn, LOCATION), self.get(self.level, TIME_SECONDS));
        self.set(controller, LAST_SEEN_POS, there)?;
        self.set(controller, LAST_SEEING_POS, here)?;
        self.set(controller, LAST_SEEN_TIME, now)
    }

    fn is_a_target(&mut self, pawn: Object) -> bool {
        !self.is_gone(pawn) && self.get(pawn, HEALTH) > 0 && !self.get(pawn, HIDDEN)
    }

    /// A noise counts only if a pawn is behind it.
    fn make_noise(&mut self, source: Object, loudness: f32) -> Result<()> {
        let instigator = self.get(source, INSTIGATOR);
        if instigator.is_none() {
            return Ok(());
        }
        let place = self.get(source, LOCATION);
        for controller in self.controllers() {
            if self.is_a(controller, self.schema.classes.player) {
                continue;
            }
            let pawn = self.pawn_of(controller);
            let range = loudness * if self.is_ue1() { UE1_HEARING } else { self.get(pawn, HEARING_THRESHOLD) };
            if !self.is_same(pawn, instigator) && (self.get(pawn, LOCATION) - place).size() < range {
                self.send(controller, "HearNoise", (loudness, source))?;
            }
        }
        Ok(())
    }

    /// The pawn that is nearest to the line of fire, if it is nearer than `best_aim`, which is a cosine.
    fn pick_target(
        &mut self,
        controller: Object,
        class: Class,
        (start, direction): (Vector, Vector),
        best_aim: &mut f32,
        best_distance: &mut f32,
    ) -> Object {
        let mut best = Object::NONE;
        for other in self.controllers() {
            let pawn = self.pawn_of(other);
            if self.is_same(other, controller) || !self.is_a(pawn, class) || !self.is_a_target(pawn) {
                continue;
            }
            let offset = self.get(pawn, LOCATION) - start;
            let aim = direction.dot(offset.normal());
            if aim > *best_aim && self.has_line_of_sight(controller, pawn) {
                (best, *best_aim, *best_distance) = (pawn, aim, offset.size());
            }
        }
        best
    }
}
