//! Finding the way. On an open floor, the way to anything that a pawn can reach is straight to it.

use super::of_controllers;
use crate::Result;
use crate::engine::Engine;
use crate::physics::Physics;
use crate::schema::*;
use crate::space::{UP, flat};
use usc_runtime::{Class, Object, Registry, Vector};

/// How far above its head a walking pawn can reach, by a jump.
const JUMP_HEIGHT: f32 = 64.0;

pub(super) fn register(registry: &mut Registry) {
    for path in of_controllers("ActorReachable") {
        native!(registry, &path, |engine, this, goal: Object| Ok(engine.can_reach_actor(this, goal)));
    }
    for path in of_controllers("PointReachable") {
        native!(registry, &path, |engine, this, goal: Vector| Ok(engine.can_reach(this, goal)));
    }
    native!(registry, "Controller.CanMakePathTo", |engine, this, goal: Object| Ok(engine.can_reach_actor(this, goal)));
    for path in of_controllers("FindPathToward(..)") {
        native!(registry, &path, |engine, this, goal: Object| engine.route_to(this, goal));
    }
    native!(registry, "Controller.FindPathToIntercept(..)", |engine, this, goal: Object| engine.route_to(this, goal));
    for path in of_controllers("FindPathTo(..)") {
        native!(registry, &path, |engine, this, point: Vector| {
            let goal = engine.nearest_point(point, engine.schema.classes.navigation_point);
            engine.route_to(this, goal)
        });
    }
    native!(registry, "Controller.FindPathTowardNearest(..)", |engine, this, class: Class| {
        let pawn = engine.pawn_of(this);
        let here = engine.get(pawn, LOCATION);
        let goal = engine.nearest_point(here, class);
        engine.route_to(this, goal)
    });
    for path in of_controllers("FindRandomDest(..)") {
        native!(registry, &path, |engine, this| {
            let points = engine.navigation_points();
            let goal = points.get(engine.random() as usize % points.len().max(1)).copied().unwrap_or_default();
            engine.route_to(this, goal)
        });
    }
    for path in of_controllers("FindBestInventoryPath(..)") {
        native!(registry, &path, |engine, this, least_weight: &mut f32| engine.route_to_pickup(this, least_weight));
    }
    native!(registry, "Pawn.GetBestAnchor(..)", |engine, _, _actor: Object, point: Vector| {
        Ok(engine.nearest_point(point, engine.schema.classes.navigation_point))
    });
    native!(registry, "Pawn.SetAnchor", |engine, this, anchor: Object| engine.set_named(this, "Anchor", anchor));
    native!(registry, "Pawn.ValidAnchor", |engine, this| {
        let anchor = engine.get_named(this, "Anchor");
        Ok(engine.overlap(this, anchor))
    });
    register_jumps(registry);
}

fn register_jumps(registry: &mut Registry) {
    for path in of_controllers("EAdjustJump(..)") {
        native!(registry, &path, |engine, this| {
            let (pawn, goal) = (engine.pawn_of(this), engine.get(this, DESTINATION));
            let start = engine.get(pawn, LOCATION);
            Ok(engine.jump(pawn, goal - start).0)
        });
    }
    native!(
        registry,
        "Pawn.SuggestJumpVelocity(..)",
        |engine, this, velocity: &mut Vector, goal: Vector, start: Vector| {
            let arrives;
            (*velocity, arrives) = engine.jump(this, goal - start);
            Ok(arrives)
        }
    );
    native!(
        registry,
        "Actor.SuggestFallVelocity",
        |engine, this, goal: Vector, start: Vector, rise: f32, top_speed: f32| {
            Ok(arc(goal - start, rise, top_speed, engine.pull_on(this).z).0)
        }
    );
    native!(
        registry,
        "Actor.SuggestTossVelocity(..)",
        |engine, this, velocity: &mut Vector, goal: Vector, start: Vector, speed: f32, extra_rise: f32| {
            let toss = toss(goal - start, speed, engine.pull_on(this).z);
            *velocity = toss.unwrap_or((flat(goal - start).normal() + UP).normal() * speed) - UP * extra_rise;
            Ok(toss.is_some())
        }
    );
}

/// The velocity that rises at this speed and comes down at the offset, or as near as the top speed along the floor gets.
fn arc(offset: Vector, rise: f32, top_speed: f32, gravity: f32) -> (Vector, bool) {
    let seconds = (rise + (rise * rise + 2.0 * gravity * offset.z).sqrt()) / -gravity;
    let speed = flat(offset).size() / seconds;
    let arrives = (0.0..=top_speed).contains(&speed);
    (flat(offset).normal() * if arrives { speed } else { top_speed } + UP * rise, arrives)
}

/// The lower of the two throws at this speed that end at the offset.
fn toss(offset: Vector, speed: f32, gravity: f32) -> Option<Vector> {
    let (distance, square) = (flat(offset).size(), speed * speed);
    let root = (square * square + gravity * (2.0 * offset.z * square - gravity * distance * distance)).sqrt();
    let direction =
        if gravity == 0.0 || distance == 0.0 { offset } else { flat(offset) + UP * ((square - root) / -gravity) };
    (!root.is_nan()).then(|| direction.normal() * speed)
}

impl Engine<'_, '_> {
    fn jump(&mut self, pawn: Object, offset: Vector) -> (Vector, bool) {
        arc(offset, self.get_named(pawn, "JumpZ"), self.get(pawn, GROUND_SPEED), self.pull_on(pawn).z)
    }

    fn can_reach(&mut self, controller: Object, point: Vector) -> bool {
        let pawn = self.pawn_of(controller);
        let shape = self.shape(pawn);
        let is_low = point.z <= shape.center.z + shape.height + JUMP_HEIGHT;
        !pawn.is_none() && (is_low || self.physics(pawn) == Physics::Flying) && self.is_clear(shape.center, point)
    }

    fn can_reach_actor(&mut self, controller: Object, goal: Object) -> bool {
        let center = self.get(goal, LOCATION);
        !self.is_gone(goal) && self.can_reach(controller, center)
    }

    fn nearest_point(&mut self, place: Vector, class: Class) -> Object {
        let mut points = self.navigation_points();
        points.retain(|&point| self.is_a(point, class));
        let distances = points.into_iter().map(|point| (point, (self.get(point, LOCATION) - place).size()));
        distances.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default().0
    }

    /// A route of one step, or `None`.
    fn route_to(&mut self, controller: Object, goal: Object) -> Result<Object> {
        let goal = if self.can_reach_actor(controller, goal) { goal } else { Object::NONE };
        let pawn = self.pawn_of(controller);
        let distance = (self.get(goal, LOCATION) - self.get(pawn, LOCATION)).size();
        self.set_named(controller, "RouteGoal", goal)?;
        self.set_named(controller, "RouteDist", distance)?;
        // Only UE2's cache takes any actor.
        let fits = self.generation() == Generation::Ue2 || self.is_a(goal, self.schema.classes.navigation_point);
        let mut route = Vec::from_iter(Some(goal).filter(|_| fits));
        if self.generation() != Generation::Ue3 {
            route.resize(self.get_named::<Vec<Object>>(controller, "RouteCache").len(), Object::NONE);
        }
        self.set_named(controller, "RouteCache", route).map(|()| goal)
    }

    /// The pickup that the bot wants most for its distance.
    fn route_to_pickup(&mut self, controller: Object, least_weight: &mut f32) -> Result<Object> {
        let pawn = self.pawn_of(controller);
        let (here, mut best) = (self.get(pawn, LOCATION), Object::NONE);
        let classes = &self.schema.classes;
        for pickup in self.actors_of(if self.is_ue1() { classes.inventory } else { classes.pickup }) {
            let is_there = !self.get(pickup, HIDDEN) && self.get(pickup, COLLIDE_ACTORS);
            if !is_there || !self.can_reach_actor(controller, pickup) || self.overlap(pawn, pickup) {
                continue;
            }
            let desire: f32 = match self.generation() {
                Generation::Ue1 => self.ask(pickup, "BotDesireability", (pawn,))?,
                Generation::Ue2 => self.ask(controller, "Desireability", (pickup,))?,
                Generation::Ue3 => {
                    let item: Class = self.get_named(pickup, "InventoryType");
                    self.ask(controller, "RatePickup", (pickup, item))?
                }
            };
            let weight = desire / (self.get(pickup, LOCATION) - here).size();
            if weight > *least_weight {
                (best, *least_weight) = (pickup, weight);
            }
        }
        self.route_to(controller, best)
    }
}
