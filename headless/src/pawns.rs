//! What scripts ask about pawns, their controllers and their teams.

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use crate::space::UP;
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};
use usc_runtime::reflect::Declaration;
use usc_runtime::{Class, Object, Registry, Vector};

const NO_TEAM: u8 = 255;

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "Actor.GetTeamNum(..)", |engine, this| engine.team_of(this));
    native!(registry, "GameReplicationInfo.OnSameTeam", |engine, _, one: Object, other: Object| {
        let mut team = |actor| if engine.is_gone(actor) { Ok(NO_TEAM) } else { engine.call(actor, "GetTeamNum", ()) };
        let (one, other) = (team(one)?, team(other)?);
        Ok(one == other && one != NO_TEAM)
    });
    native!(registry, "Pawn.IsHumanControlled", |engine, this, controller: Object| {
        let controller = controller.or(engine.get(this, CONTROLLER));
        Ok(engine.is_a(controller, engine.schema.classes.player))
    });
    native!(registry, "Pawn.IsLocallyControlled(..)", |engine, this| {
        let controller = engine.get(this, CONTROLLER);
        Ok(engine.is_local(controller))
    });
    native!(registry, "Controller.IsLocalController(..)", |engine, this| Ok(engine.is_local(this)));
    native!(registry, "Controller.IsLocalPlayerController(..)", |engine, this| {
        Ok(engine.is_a(this, engine.schema.classes.player) && engine.is_local(this))
    });
    native!(registry, "Pawn.IsPlayerPawn(..)", |engine, this| {
        let controller = engine.get(this, CONTROLLER);
        Ok(engine.get(controller, IS_PLAYER))
    });
    native!(registry, "Actor.IsPlayerOwned", |engine, this| {
        let top = engine.chain(this, OWNER).pop().unwrap_or_default();
        Ok(engine.get(top, IS_PLAYER))
    });
    native!(registry, "Pawn.IsAliveAndWell", |engine, this| {
        Ok(engine.get(this, HEALTH) > 0 && !engine.get(this, HIDDEN) && !engine.is_gone(this))
    });
    native!(registry, "Pawn.GetPawnViewLocation(..)", |engine, this| Ok(engine.eyes(this)));
    native!(registry, "Pawn.GetViewRotation(..)", |engine, this| {
        let controller = engine.get(this, CONTROLLER);
        Ok(engine.get(controller.or(this), ROTATION))
    });
    native!(registry, "Pawn.GetVehicleBase", |engine, this| {
        let base = engine.get(this, BASE);
        Ok(engine.is_a(base, engine.find_class("Engine.Vehicle")).then_some(base))
    });
    native!(registry, "Teleporter.CanTeleport", |engine, this, actor: Object| {
        let is_vehicle = engine.is_a(actor, engine.find_class("Engine.Vehicle"));
        Ok(engine.get_named(actor, "bCanTeleport") && (!is_vehicle || engine.get_named(this, "bCanTeleportVehicles")))
    });
    for path in ["Actor.GetTargetLocation(..)", "Actor.GetDestination(..)", "Weapon.GetPhysicalFireStartLoc(..)"] {
        native!(registry, path, |engine, this| {
            let holder =
                if engine.is_a(this, engine.schema.classes.weapon) { engine.get(this, INSTIGATOR) } else { this };
            Ok(engine.get(holder.or(this), LOCATION))
        });
    }
    for (path, variable) in [("Pawn.SetViewPitch", "ViewPitch"), ("Pawn.SetRemoteViewPitch", "RemoteViewPitch")] {
        native!(registry, path, |engine, this, pitch: i32| engine.set_named(this, variable, (pitch >> 8) as u8));
    }
    // Forwards, backwards, left or right.
    native!(registry, "Pawn.Get4WayDirection", |engine, this| {
        let (velocity, facing) = (engine.get(this, VELOCITY), engine.get(this, ROTATION).direction());
        let (ahead, right) = (velocity.dot(facing), velocity.dot(UP.cross(facing)));
        Ok(if ahead.abs() >= right.abs() { i32::from(ahead < 0.0) } else { 2 + i32::from(right > 0.0) })
    });
    native!(registry, "Projectile.Init(..)", |engine, this, direction: Vector| {
        let speed: f32 = engine.get_named(this, "Speed");
        engine.turn(this, direction.rotation())?;
        engine.set(this, VELOCITY, direction * speed)
    });
}

impl Engine<'_, '_> {
    pub fn pawn_of(&mut self, controller: Object) -> Object {
        if self.is_ue1() { controller } else { self.get(controller, PAWN) }
    }

    pub fn controller_of(&mut self, pawn: Object) -> Object {
        if self.is_ue1() { pawn } else { self.get(pawn, CONTROLLER) }
    }

    pub fn is_human(&mut self, pawn: Object) -> bool {
        let controller = self.controller_of(pawn);
        self.is_a(controller, self.schema.classes.player)
    }

    /// A bot is local to the server, and a player to their own machine.
    fn is_local(&mut self, controller: Object) -> bool {
        let player = self.get(controller, PLAYER);
        !controller.is_none()
            && (!self.is_a(controller, self.schema.classes.player)
                || self.is_a(player, self.schema.classes.local_player))
    }

    pub fn eyes(&mut self, pawn: Object) -> Vector {
        self.get(pawn, LOCATION) + UP * self.get(pawn, BASE_EYE_HEIGHT)
    }

    /// UE3's `GetTeamNum`, for whichever class has overridden it.
    fn team_of(&mut self, actor: Object) -> Result<u8> {
        let classes = &self.schema.classes;
        let controller = self.get(actor, CONTROLLER);
        let source = if self.is_a(actor, classes.projectile) {
            self.get(actor, INSTIGATOR_CONTROLLER).or(self.get(actor, INSTIGATOR))
        } else if self.is_a(actor, classes.player_info) {
            self.get(actor, TEAM)
        } else {
            controller.or(self.get(actor, CONTROLLER_INFO)).or(self.get(actor, PAWN_INFO))
        };
        if !source.is_none() {
            return self.team_of(source);
        } else if self.is_a(actor, classes.team) {
            return Ok(self.get(actor, TEAM_INDEX) as u8);
        }
        match self.team_by_convention(actor)? {
            Some(team) => Ok(team),
            None if self.has_function(self.class_of(actor)?, "ScriptGetTeamNum") => {
                self.ask(actor, "ScriptGetTeamNum", ())
            }
            None => Ok(NO_TEAM),
        }
    }

    /// A game's class that has a native of its own for this keeps its team in a variable: a `TeamInfo`, or a number.
    fn team_by_convention(&mut self, actor: Object) -> Result<Option<u8>> {
        let class = self.class_of(actor)?;
        let mut known = self.per_program(|_| TeamVariables::default()).0.lock().unwrap_or_else(PoisonError::into_inner);
        let names = known.entry(class).or_insert_with(|| team_variables(self.declaration(class))).clone();
        drop(known);
        for name in &names {
            if self.has_variable::<u8>(actor, name)? {
                return Ok(Some(self.get_named(actor, name)));
            }
            let team = self.get_named(actor, name);
            if self.is_a(team, self.schema.classes.team) {
                return self.team_of(team).map(Some);
            }
        }
        Ok(None)
    }
}

/// By class. Listing a class's functions is too slow to do at each call.
#[derive(Default)]
struct TeamVariables(Mutex<FxHashMap<Class, Vec<String>>>);

/// Those with `Team` in their names, of the game's class that declares the `GetTeamNum` of this one.
fn team_variables(class: Option<Declaration>) -> Vec<String> {
    let mut functions = class.into_iter().flat_map(Declaration::functions);
    let owner = functions.find(|it| it.name().eq_ignore_ascii_case("GetTeamNum")).and_then(Declaration::owner);
    let variables = owner.filter(|it| !it.path().starts_with("Engine.")).into_iter().flat_map(Declaration::variables);
    variables.map(|it| it.name().to_ascii_lowercase()).filter(|name| name.contains("team")).collect()
}
