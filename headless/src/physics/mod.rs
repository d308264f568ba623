//! How actors move by themselves: walking, falling, flying and turning.

mod movers;
mod rigid;

use crate::Result;
use crate::collision::Hit;
use crate::engine::Engine;
use crate::schema::*;
use crate::space::{UP, ZERO, at_most, flat};
use usc_runtime::{Object, Registry, Rotator, Vector};

/// A surface whose normal points up at least this much can be stood on.
const LEAST_FLOOR_NORMAL: f32 = 0.7;
/// A walking pawn follows a floor that is this far below it.
const STEP_HEIGHT: f32 = 25.0;
/// A braking pawn stops at this speed.
const LEAST_SPEED: f32 = 10.0;
/// A longer tick is taken in parts of at most these seconds.
const LONGEST_STEP: f32 = 0.1;
const MAX_STEPS: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Physics {
    None,
    Walking,
    Falling,
    Swimming,
    Flying,
    Rotating,
    Projectile,
    Trailer,
    MovingBrush,
    Rigid,
    /// Ladders, paths and the like. Such an actor stays where it is.
    Other,
}

impl Physics {
    pub fn named(name: &str) -> Physics {
        match name.to_ascii_lowercase().as_str() {
            "phys_none" => Physics::None,
            "phys_walking" => Physics::Walking,
            "phys_falling" => Physics::Falling,
            "phys_swimming" => Physics::Swimming,
            "phys_flying" => Physics::Flying,
            "phys_rotating" => Physics::Rotating,
            "phys_projectile" => Physics::Projectile,
            "phys_trailer" => Physics::Trailer,
            "phys_movingbrush" => Physics::MovingBrush,
            "phys_karma" | "phys_rigidbody" => Physics::Rigid,
            _ => Physics::Other,
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    movers::register(registry);
    rigid::register(registry);
    native!(registry, "Actor.SetPhysics", |engine, this, mode: u8| engine.set_physics(this, mode, Object::NONE));
    native!(registry, "Actor.AutonomousPhysics", |engine, this, seconds: f32| engine.perform_physics(this, seconds));
    for path in ["Actor.GetGravityZ(..)", "WorldInfo.GetGravityZ", "PhysicsVolume.GetGravityZ(..)"] {
        native!(registry, path, |engine, this| Ok(engine.gravity(this).z));
    }
    native!(registry, "Actor.GetTerminalVelocity(..)", |engine, this| Ok(engine.terminal_speed(this)));
    native!(registry, "LevelInfo.GetPhysicsVolume(..)", |engine, _| Ok(engine.get(engine.level, PHYSICS_VOLUME)));
    registry
        .function("Actor.FixedTurn", |current: i32, desired: i32, step: i32| turned_towards(current, desired, step));
}

/// The signed way from one angle to another, the short way round.
pub(crate) fn angle_between(from: i32, to: i32) -> i32 {
    i32::from(to.wrapping_sub(from) as i16)
}

pub(crate) fn turned_towards(current: i32, desired: i32, step: i32) -> i32 {
    let step = step.saturating_abs();
    current.wrapping_add(angle_between(current, desired).clamp(-step, step)).rem_euclid(Rotator::TURN)
}

impl Engine<'_, '_> {
    pub fn physics(&mut self, actor: Object) -> Physics {
        let mode = self.get(actor, PHYSICS);
        self.schema.physics.get(usize::from(mode)).copied().unwrap_or(Physics::Other)
    }

    fn change_physics(&mut self, actor: Object, physics: Physics, floor: Object) -> Result<()> {
        let mode = self.schema.physics.iter().position(|&it| it == physics).unwrap_or(0);
        self.set_physics(actor, mode as u8, floor)
    }

    fn set_physics(&mut self, actor: Object, mode: u8, floor: Object) -> Result<()> {
        if self.get(actor, PHYSICS) == mode {
            return Ok(());
        }
        self.set(actor, PHYSICS, mode)?;
        self.update_driven(actor)?;
        let physics = self.physics(actor);
        match physics {
            Physics::None | Physics::Walking | Physics::Rotating if floor.is_none() => self.find_base(actor)?,
            Physics::MovingBrush | Physics::Other => {}
            _ => self.set_base(actor, floor)?,
        }
        if matches!(physics, Physics::None | Physics::Rotating) {
            self.set(actor, VELOCITY, ZERO)?;
            self.set(actor, ACCELERATION, ZERO)?;
        }
        Ok(())
    }

    pub fn gravity(&mut self, actor: Object) -> Vector {
        let level = self.level;
        match self.generation() {
            Generation::Ue1 => self.get(level, ZONE_GRAVITY),
            Generation::Ue2 => self.of_volume(actor, GRAVITY),
            Generation::Ue3 => {
                let strengths = [WORLD_GRAVITY_Z, GLOBAL_GRAVITY_Z, DEFAULT_GRAVITY_Z].map(|it| self.get(level, it));
                UP * strengths.into_iter().find(|&strength| strength != 0.0).unwrap_or(0.0)
            }
        }
    }

    /// The acceleration of a fall. It is half of that for what bounces, and twice in UE3, whose games halve their gravity.
    pub fn pull_on(&mut self, actor: Object) -> Vector {
        let factor = if self.generation() == Generation::Ue3 { 2.0 } else { 1.0 };
        self.gravity(actor) * if self.get(actor, BOUNCE) { 0.5 * factor } else { factor }
    }

    fn of_volume<T: usc_runtime::ScriptValue>(&mut self, actor: Object, variable: Var<T>) -> T {
        let volume = self.get(actor, PHYSICS_VOLUME);
        self.get(volume, variable)
    }

    /// A number that UE1's zone has, and the later engines' volume.
    fn of_place(&mut self, actor: Object, in_zone: Var<f32>, in_volume: Var<f32>) -> f32 {
        if self.is_ue1() { self.get(self.level, in_zone) } else { self.of_volume(actor, in_volume) }
    }

    fn terminal_speed(&mut self, actor: Object) -> f32 {
        self.of_place(actor, ZONE_TERMINAL_VELOCITY, TERMINAL_VELOCITY)
    }

    pub fn perform_physics(&mut self, actor: Object, seconds: f32) -> Result<()> {
        match self.physics(actor) {
            Physics::None | Physics::Other => return Ok(()),
            Physics::MovingBrush => return self.move_between_keys(actor, seconds),
            Physics::Rigid => return self.move_body(actor, seconds),
            Physics::Rotating => {}
            Physics::Projectile => self.fly_as_projectile(actor, seconds)?,
            Physics::Trailer => self.trail(actor)?,
            _ => self.move_in_steps(actor, seconds)?,
        }
        if !self.is_a(actor, self.schema.classes.pawn) && !self.is_gone(actor) {
            self.spin(actor, seconds)?;
        }
        let toucher = self.get(actor, PENDING_TOUCH);
        if !toucher.is_none() {
            self.send(toucher, "PostTouch", (actor,))?;
            let next = self.get(toucher, PENDING_TOUCH);
            self.set(actor, PENDING_TOUCH, next)?;
            self.set(toucher, PENDING_TOUCH, Object::NONE)?;
        }
        Ok(())
    }

    /// What is left of the tick when the mode changes is lost.
    fn move_in_steps(&mut self, actor: Object, seconds: f32) -> Result<()> {
        let steps = (seconds / LONGEST_STEP).ceil().clamp(1.0, MAX_STEPS);
        let (physics, is_pawn) = (self.physics(actor), self.is_a(actor, self.schema.classes.pawn));
        for _ in 0..steps as u32 {
            match physics {
                _ if self.is_gone(actor) || self.physics(actor) != physics => break,
                Physics::Falling => self.fall(actor, seconds / steps)?,
                Physics::Walking if is_pawn => self.walk(actor, seconds / steps)?,
                Physics::Flying if is_pawn => self.float(actor, AIR_SPEED, seconds / steps)?,
                Physics::Swimming if is_pawn => self.float(actor, WATER_SPEED, seconds / steps)?,
                _ => break,
            }
        }
        Ok(())
    }

    /// The velocity that a pawn's acceleration gives it against friction, which also brakes it.
    fn steer(
        &mut self,
        pawn: Object,
        velocity: Vector,
        acceleration: Vector,
        top_speed: f32,
        friction: f32,
        seconds: f32,
    ) -> Vector {
        if acceleration == ZERO {
            let slower = velocity * (1.0 - 2.0 * friction * seconds).max(0.0);
            return if slower.size() < LEAST_SPEED { ZERO } else { slower };
        }
        let acceleration = at_most(acceleration, self.get(pawn, ACCEL_RATE));
        let sideways = velocity - acceleration.normal() * velocity.size();
        let is_human = self.is_human(pawn);
        let mut share = if is_human { 1.0 } else { self.get_or(pawn, DESIRED_SPEED, 1.0) };
        if self.get(pawn, IS_WALKING) {
            share *= self.get_or(pawn, WALKING_PCT, if is_human { 0.3 } else { 1.0 });
        }
        at_most(velocity - sideways * (friction * seconds).min(1.0) + acceleration * seconds, top_speed * share)
    }

    fn walk(&mut self, pawn: Object, seconds: f32) -> Result<()> {
        let (velocity, acceleration) = (flat(self.get(pawn, VELOCITY)), flat(self.get(pawn, ACCELERATION)));
        let (speed, friction) =
            (self.get(pawn, GROUND_SPEED), self.of_place(pawn, ZONE_GROUND_FRICTION, GROUND_FRICTION));
        let velocity = self.steer(pawn, velocity, acceleration, speed, friction, seconds);
        self.set(pawn, VELOCITY, velocity)?;
        if velocity == ZERO {
            self.end_touches(pawn, true)?;
        } else {
            self.push_along(pawn, velocity, seconds)?;
        }
        let is_walking = self.physics(pawn) == Physics::Walking && !self.is_gone(pawn);
        if is_walking && self.state().has_map { self.keep_footing(pawn) } else { Ok(()) }
    }

    fn keep_footing(&mut self, pawn: Object) -> Result<()> {
        let shape = self.shape(pawn);
        if shape.center.z <= shape.height {
            if shape.center.z < shape.height {
                self.lift_onto_floor(pawn)?;
            }
            return self.set_base(pawn, self.level);
        }
        if let Some(hit) = self.look_ahead(pawn, UP * -STEP_HEIGHT).0 {
            if self.is_level(hit.actor) {
                self.move_by(pawn, UP * -STEP_HEIGHT)?;
            }
            return self.set_base(pawn, hit.actor);
        }
        self.send(pawn, "Falling", ())?;
        if self.physics(pawn) == Physics::Walking {
            self.change_physics(pawn, Physics::Falling, Object::NONE)
        } else {
            Ok(())
        }
    }

    fn float(&mut self, pawn: Object, speed: Var<f32>, seconds: f32) -> Result<()> {
        let (velocity, acceleration) = (self.get(pawn, VELOCITY), self.get(pawn, ACCELERATION));
        let (speed, friction) = (self.get(pawn, speed), self.of_place(pawn, ZONE_FLUID_FRICTION, FLUID_FRICTION));
        let velocity = self.steer(pawn, velocity, acceleration, speed, friction, seconds);
        self.set(pawn, VELOCITY, velocity)?;
        self.push_along(pawn, velocity, seconds)
    }

    /// Moves a pawn, which loses the part of its speed that runs into something.
    fn push_along(&mut self, pawn: Object, velocity: Vector, seconds: f32) -> Result<()> {
        let Some(hit) = self.slide(pawn, velocity * seconds)? else { return Ok(()) };
        if self.get(pawn, VELOCITY) == velocity {
            self.set(pawn, VELOCITY, velocity - hit.normal * velocity.dot(hit.normal))?;
        }
        if self.get(hit.actor, WORLD_GEOMETRY) && !self.is_level(hit.actor) { self.hit_wall(pawn, hit) } else { Ok(()) }
    }

    fn fall(&mut self, actor: Object, seconds: f32) -> Result<()> {
        let before = self.get(actor, VELOCITY);
        let mut acceleration = self.get(actor, ACCELERATION);
        let is_pawn = self.is_a(actor, self.schema.classes.pawn);
        if is_pawn {
            acceleration = at_most(flat(acceleration), self.get(actor, ACCEL_RATE) * self.get(actor, AIR_CONTROL));
        }
        let mut after = before + (acceleration + self.pull_on(actor)) * seconds;
        if is_pawn {
            // Steering in the air makes a pawn no faster than it runs.
            after = at_most(flat(after), flat(before).size().max(self.get(actor, GROUND_SPEED))) + UP * after.z;
        }
        let limit = self.terminal_speed(actor);
        let after = if limit > 0.0 { at_most(after, limit) } else { after };
        self.set(actor, VELOCITY, after)?;
        let controller = self.get(actor, CONTROLLER);
        if after.z <= 0.0 && self.get(controller, NOTIFY_APEX) {
            self.set(controller, NOTIFY_APEX, false)?;
            self.send(controller, "NotifyJumpApex", ())?;
        }
        let delta = (before + after) * (0.5 * seconds);
        match self.move_by(actor, delta)? {
            _ if self.is_gone(actor) || self.physics(actor) != Physics::Falling => Ok(()),
            None => self.mind_depth(actor),
            Some(hit) if self.get(actor, BOUNCE) => self.hit_wall(actor, hit),
            Some(hit) if hit.normal.z >= LEAST_FLOOR_NORMAL => self.land(actor, hit),
            Some(hit) => {
                if !self.is_a(hit.actor, self.schema.classes.pawn) {
                    self.hit_wall(actor, hit)?;
                }
                let velocity = self.get(actor, VELOCITY);
                self.set(actor, VELOCITY, velocity - hit.normal * velocity.dot(hit.normal).min(0.0))?;
                self.move_by(actor, (delta - hit.normal * delta.dot(hit.normal)) * (1.0 - hit.time)).map(drop)
            }
        }
    }

    /// What does not collide with the floor falls through it, and out of the world.
    fn mind_depth(&mut self, actor: Object) -> Result<()> {
        let is_out = self.get(actor, LOCATION).z < self.get(self.level, KILL_Z).min(0.0) && self.state().has_map;
        if is_out { self.send(actor, "FellOutOfWorld", ()) } else { Ok(()) }
    }

    fn land(&mut self, actor: Object, hit: Hit) -> Result<()> {
        let controller = self.get(actor, CONTROLLER);
        self.set(actor, FLOOR, hit.normal)?;
        if !self.agrees(controller, "NotifyLanded", (hit.normal, hit.actor))? {
            self.send(actor, "Landed", (hit.normal, hit.actor))?;
        }
        if self.physics(actor) == Physics::Falling && !self.is_gone(actor) {
            let walks = self.is_a(actor, self.schema.classes.pawn) && (self.is_ue1() || self.get(actor, HEALTH) > 0);
            self.change_physics(actor, if walks { Physics::Walking } else { Physics::None }, hit.actor)?;
        }
        if self.get(controller, NOTIFY_POST_LANDED) { self.send(controller, "NotifyPostLanded", ()) } else { Ok(()) }
    }

    fn hit_wall(&mut self, actor: Object, hit: Hit) -> Result<()> {
        let controller = self.get(actor, CONTROLLER);
        if self.agrees(controller, "NotifyHitWall", (hit.normal, hit.actor))? {
            return Ok(());
        }
        self.send(actor, "HitWall", (hit.normal, hit.actor))
    }

    fn fly_as_projectile(&mut self, actor: Object, seconds: f32) -> Result<()> {
        let mut velocity = self.get(actor, VELOCITY) + self.get(actor, ACCELERATION) * seconds;
        let limit = self.get(actor, MAX_SPEED);
        if limit > 0.0 {
            velocity = at_most(velocity, limit);
        }
        self.set(actor, VELOCITY, velocity)?;
        if self.get(actor, ROTATION_FOLLOWS_VELOCITY) && velocity != ZERO {
            self.turn(actor, velocity.rotation())?;
        }
        let Some(hit) = self.move_by(actor, velocity * seconds)? else { return Ok(()) };
        self.hit_wall(actor, hit)?;
        let is_unchanged = self.physics(actor) == Physics::Projectile && self.get(actor, VELOCITY) == velocity;
        if is_unchanged && !self.get(actor, BOUNCE) { self.set(actor, VELOCITY, velocity * hit.time) } else { Ok(()) }
    }

    fn trail(&mut self, actor: Object) -> Result<()> {
        let owner = self.get(actor, OWNER);
        if owner.is_none() {
            return Ok(());
        }
        let offset = if self.get(actor, TRAILER_PRE_PIVOT) { self.get(actor, PRE_PIVOT) } else { ZERO };
        let (location, rotation) = (self.get(owner, LOCATION) + offset, self.get(owner, ROTATION));
        self.put(actor, location)?;
        if self.get(actor, TRAILER_SAME_ROTATION) { self.turn(actor, rotation) } else { Ok(()) }
    }

    /// Turns an actor that is no pawn by its `RotationRate`.
    fn spin(&mut self, actor: Object, seconds: f32) -> Result<()> {
        let has_goal = self.get(actor, ROTATE_TO_DESIRED);
        // UE3 has neither flag.
        let is_rotating = self.generation() == Generation::Ue3 && self.physics(actor) == Physics::Rotating;
        if !has_goal && !is_rotating && !self.get(actor, FIXED_ROTATION_DIR) {
            return Ok(());
        }
        let angles = |it: Rotator| [it.pitch, it.yaw, it.roll];
        let [now, goal, rates] = [ROTATION, DESIRED_ROTATION, ROTATION_RATE].map(|it| angles(self.get(actor, it)));
        let is_at_goal = |angles: [i32; 3]| has_goal && (0..3).all(|axis| angle_between(angles[axis], goal[axis]) == 0);
        if is_at_goal(now) {
            return Ok(());
        }
        let next @ [pitch, yaw, roll] = std::array::from_fn(|axis| match (rates[axis] as f32 * seconds) as i32 {
            step if has_goal => turned_towards(now[axis], goal[axis], step),
            step => now[axis].wrapping_add(step).rem_euclid(Rotator::TURN),
        });
        self.turn(actor, Rotator { pitch, yaw, roll })?;
        if is_at_goal(next) && !self.is_ue1() { self.send(actor, "EndedRotation", ()) } else { Ok(()) }
    }
}
