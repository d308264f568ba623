//! The latent moves, all of which go in a straight line, and turning.

use super::of_controllers;
use crate::Result;
use crate::engine::Engine;
use crate::physics::{Physics, angle_between, turned_towards};
use crate::schema::*;
use crate::space::{ZERO, flat};
use usc_runtime::{Latent, Object, Registry, Rotator, Scalar, Vector};

/// A move to a point ends this near it.
const ARRIVAL: f32 = 16.0;
/// A turn ends this near its goal, in rotator units.
const FACING: i32 = 2000;
/// The seconds after which `WaitForLanding` calls `LongFall`.
const LONG_FALL: f32 = 4.0;
/// What `InLatentExecution` calls `MoveToward`.
const MOVE_TOWARD: i32 = 503;
const MOVE_TO: i32 = 501;

/// A point, or an actor wherever it goes.
#[derive(Clone, Copy)]
enum Goal {
    Point(Vector),
    Actor(Object),
}

impl Goal {
    fn or_actor(self, actor: Object) -> Goal {
        if actor.is_none() { self } else { Goal::Actor(actor) }
    }
}

pub(super) fn register(registry: &mut Registry) {
    use Goal::{Actor, Point};
    native!(registry, "Pawn.MoveTo", |engine, this, to: Vector, speed: Option<f32>| engine.go(
        this,
        Point(to),
        Point(to),
        speed
    ));
    native!(registry, "Pawn.MoveToward", |engine, this, to: Object, speed: Option<f32>| engine.go(
        this,
        Actor(to),
        Actor(to),
        speed
    ));
    native!(registry, "Pawn.StrafeTo(..)", |engine, this, to: Vector, focus: Vector| engine.go(
        this,
        Point(to),
        Point(focus),
        None
    ));
    native!(registry, "Pawn.StrafeFacing(..)", |engine, this, to: Vector, focus: Object| {
        engine.go(this, Point(to), Point(to).or_actor(focus), None)
    });
    for path in ["Controller.MoveTo(..)", "Controller.MoveToDirectNonPathPos(..)"] {
        native!(registry, path, |engine, this, to: Vector, focus: Object| engine.go(
            this,
            Point(to),
            Point(to).or_actor(focus),
            None
        ));
    }
    native!(registry, "Controller.MoveToward(..)", |engine, this, to: Object, focus: Object| {
        engine.go(this, Actor(to), Actor(focus.or(to)), None)
    });
    native!(registry, "Pawn.TurnTo", |engine, this, focus: Vector| engine.finish_turning(this, Some(Point(focus))));
    native!(registry, "Pawn.TurnToward", |engine, this, focus: Object| engine.finish_turning(this, Some(Actor(focus))));
    native!(registry, "Controller.FinishRotation", |engine, this| engine.finish_turning(this, None));
    for path in of_controllers("WaitForLanding(..)") {
        native!(registry, &path, |engine, this| engine.wait_for_landing(this));
    }
    for path in of_controllers("StopWaiting") {
        native!(registry, &path, |engine, this| engine.wake(this));
    }
    native!(registry, "Controller.StopLatentExecution", |engine, this| {
        engine.set(this, MOVE_TIMER, -1.0)?;
        engine.wake(this)
    });
    native!(registry, "Controller.InLatentExecution", |engine, this, action: i32| {
        let current = if engine.get(this, MOVE_TARGET).is_none() { MOVE_TO } else { MOVE_TOWARD };
        Ok(action == current && engine.get(this, MOVE_TIMER) > 0.0 && engine.has_unfinished_code(this)?)
    });
    native!(registry, "Pawn.ReachedDestination", |engine, this, goal: Object| Ok(
        !goal.is_none() && engine.has_reached(this, Actor(goal))
    ));
    native!(registry, "Pawn.ReachedPoint(..)", |engine, this, goal: Vector| Ok(engine.has_reached(this, Point(goal))));
    native!(registry, "Pawn.SetDesiredRotation(..)", |engine, this, rotation: Rotator| {
        engine.set(this, PAWN_TURNING, rotation).map(|()| true)
    });
    native!(registry, "Pawn.ReachedDesiredRotation", |engine, this| Ok(engine.has_turned(this)));
    register_positions(registry);
}

/// UE3 keeps a point relative to a base that may move. No floor moves here.
fn register_positions(registry: &mut Registry) {
    for (name, variable) in [
        ("FocalPoint", FOCAL_POSITION),
        ("DestinationPosition", DESTINATION_POSITION),
        ("AdjustLocation", ADJUST_POSITION),
    ] {
        native!(registry, &format!("Controller.Set{name}(..)"), |engine, this, point: Vector| engine.set(
            this,
            variable,
            BasedPosition::at(point)
        ));
        native!(registry, &format!("Controller.Get{name}"), |engine, this| Ok(engine.get(this, variable).position));
    }
    for path in ["Actor.Vect2BP(..)", "Actor.SetBasedPosition(..)"] {
        registry.function(path, |based: &mut BasedPosition, point: Vector| *based = BasedPosition::at(point));
    }
    for path in ["Actor.BP2Vect", "Actor.GetBasedPosition"] {
        registry.function(path, |based: BasedPosition| based.position);
    }
}

impl Engine<'_, '_> {
    fn point_of(&mut self, goal: Goal) -> Vector {
        match goal {
            Goal::Point(point) => point,
            Goal::Actor(actor) => self.get(actor, LOCATION),
        }
    }

    fn has_reached(&mut self, pawn: Object, goal: Goal) -> bool {
        let shape = self.shape(pawn);
        let (reach, height) = match goal {
            Goal::Point(_) => (ARRIVAL, shape.height),
            Goal::Actor(actor) => {
                let other = self.shape(actor);
                let is_in_way = self.is_blocked_by(pawn, actor);
                (
                    if is_in_way { shape.radius + other.radius + ARRIVAL } else { shape.radius.max(ARRIVAL) },
                    other.height,
                )
            }
        };
        let offset = self.point_of(goal) - shape.center;
        flat(offset).size() <= reach && offset.z.abs() <= shape.height + height
    }

    fn set_focus(&mut self, controller: Object, focus: Goal) -> Result<()> {
        let point = self.point_of(focus);
        let actor = if let Goal::Actor(actor) = focus { actor } else { Object::NONE };
        self.set(controller, FOCUS, actor)?;
        self.set(controller, FACE_TARGET, actor)?;
        self.aim_at(controller, point)
    }

    fn aim_at(&mut self, controller: Object, point: Vector) -> Result<()> {
        self.set(controller, FOCAL_POINT, point)?;
        self.set(controller, FOCAL_POSITION, BasedPosition::at(point))?;
        let pawn = self.pawn_of(controller);
        let offset = point - self.get(pawn, LOCATION);
        if flat(offset) == ZERO { Ok(()) } else { self.set(pawn, PAWN_TURNING, offset.rotation()) }
    }

    /// One tick of a move. It lasts at least one, and gives up after a third more than the time that it should take.
    fn go(&mut self, controller: Object, goal: Goal, focus: Goal, speed: Option<f32>) -> Result<Latent<()>> {
        let pawn = self.pawn_of(controller);
        let is_first = self.waiting().is_none();
        if self.is_gone(pawn) || matches!(goal, Goal::Actor(actor) if self.is_gone(actor)) {
            return Ok(if is_first { Latent::next_tick([]) } else { Latent::done(()) });
        }
        let point = self.point_of(goal);
        let flies = matches!(self.physics(pawn), Physics::Flying | Physics::Swimming);
        let offset = point - self.get(pawn, LOCATION);
        let offset = if flies { offset } else { flat(offset) };
        if is_first {
            let share = speed.unwrap_or(1.0).min(self.get_or(pawn, MAX_DESIRED_SPEED, 1.0)).max(0.0);
            let speed = share * self.get(pawn, if flies { AIR_SPEED } else { GROUND_SPEED });
            let chases = matches!(goal, Goal::Actor(actor) if self.is_a(actor, self.schema.classes.pawn));
            let timer = if chases || speed == 0.0 { 1.2 } else { 1.0 + 1.3 * offset.size() / speed };
            self.set(pawn, DESIRED_SPEED, share)?;
            self.set(controller, MOVE_TIMER, timer)?;
            self.set(controller, MOVE_TARGET, if let Goal::Actor(actor) = goal { actor } else { Object::NONE })?;
        } else if self.get(controller, MOVE_TIMER) < 0.0 || offset.size() <= ARRIVAL || self.has_reached(pawn, goal) {
            self.set(controller, MOVE_TIMER, -1.0)?;
            self.set(pawn, ACCELERATION, ZERO)?;
            return Ok(Latent::done(()));
        }
        // The later engines' scripts change the focus during a move.
        if is_first || self.is_ue1() {
            self.set_focus(controller, focus)?;
        }
        self.set(controller, DESTINATION, point)?;
        self.set(controller, DESTINATION_POSITION, BasedPosition::at(point))?;
        let acceleration = offset.normal() * self.get(pawn, ACCEL_RATE);
        self.set(pawn, ACCELERATION, acceleration).map(|()| Latent::next_tick([]))
    }

    fn has_turned(&mut self, pawn: Object) -> bool {
        angle_between(self.get(pawn, ROTATION).yaw, self.get(pawn, PAWN_TURNING).yaw).abs() < FACING
    }

    fn finish_turning(&mut self, controller: Object, focus: Option<Goal>) -> Result<Latent<()>> {
        if let Some(focus) = focus {
            self.set_focus(controller, focus)?;
        }
        let pawn = self.pawn_of(controller);
        let is_over = self.has_turned(pawn) || self.get(pawn, ROTATION_RATE).yaw == 0;
        Ok(if is_over && self.waiting().is_some() { Latent::done(()) } else { Latent::next_tick([]) })
    }

    fn wait_for_landing(&mut self, controller: Object) -> Result<Latent<()>> {
        let (pawn, now) = (self.pawn_of(controller), self.time() as f32);
        if self.physics(pawn) != Physics::Falling {
            return Ok(Latent::done(()));
        }
        let mut since = if let Some(&[Scalar::Float(since)]) = self.waiting() { since } else { now };
        if now - since > LONG_FALL {
            since = now;
            self.send(controller, "LongFall", ())?;
        }
        Ok(Latent::next_tick([Scalar::Float(since)]))
    }

    /// Turns a pawn towards its `DesiredRotation`. In the later engines that follows the controller's focus.
    pub(super) fn face_focus(&mut self, controller: Object, pawn: Object, seconds: f32) -> Result<()> {
        if !self.is_ue1() {
            let focus = self.get(controller, FOCUS);
            let point = self.get(controller, FOCAL_POSITION).position;
            let point =
                if focus.is_none() { self.get_or(controller, FOCAL_POINT, point) } else { self.get(focus, LOCATION) };
            if point != ZERO {
                self.aim_at(controller, point)?;
            }
        }
        let (rotation, desired) = (self.get(pawn, ROTATION), self.get(pawn, PAWN_TURNING));
        let yaw =
            turned_towards(rotation.yaw, desired.yaw, (self.get(pawn, ROTATION_RATE).yaw as f32 * seconds) as i32);
        self.turn(pawn, Rotator { yaw, ..rotation })?;
        if self.is_ue1() { Ok(()) } else { self.set(controller, ROTATION, Rotator { yaw, ..desired }) }
    }
}
