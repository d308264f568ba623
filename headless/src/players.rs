//! Players who join a match, and the part that their clients would play.

use crate::Result;
use crate::engine::Engine;
use crate::level::as_options;
use crate::physics::Physics;
use crate::schema::*;
use crate::space::ZERO;
use usc_runtime::{Name, Object, Registry, ScriptError};

/// `ROLE_AutonomousProxy`, in UE1 and UE2. UE3 has no dumb proxies, so there it is one less.
const AUTONOMOUS_PROXY: u8 = 3;
const NET_SPEED: i32 = 10_000;

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "MatchTest.Login", |engine, this, name: &str, options: &str| engine.login(this, name, options));
    for class in ["PlayerPawn", "PlayerController"] {
        native!(registry, &format!("{class}.GetPlayerNetworkAddress"), |engine, this| Ok(engine
            .number_of(this)
            .map(address)));
    }
    native!(registry, "PlayerController.GetPlayerIDHash", |engine, this| Ok(engine.number_of(this).map(id_hash)));
    native!(registry, "PlayerController.SetNetSpeed", |engine, this, speed: i32| {
        let player = engine.get(this, PLAYER);
        engine.set_named(player, "CurrentNetSpeed", speed)
    });
    for path in ["PlayerController.HasClientLoadedCurrentWorld", "PlayerController.CheckSpeedHack(..)"] {
        registry.function(path, || true);
    }
    native!(registry, "GameInfo.GetNextPlayerID", |engine, this| {
        let id = engine.get_named::<i32>(this, "CurrentID").max(256);
        engine.set_named(this, "CurrentID", id.wrapping_add(1)).map(|()| id)
    });
}

/// From a range that is set aside for examples.
fn address(number: i32) -> String {
    format!("198.51.100.{}:{}", 1 + (number - 1) % 254, 1024 + number)
}

fn id_hash(number: i32) -> String {
    format!("{number:032x}")
}

impl Engine<'_, '_> {
    /// The `MatchConnection` of a player, or `None`.
    pub fn connection_of(&mut self, controller: Object) -> Object {
        let player = self.get(controller, PLAYER);
        if self.is_a(player, self.schema.classes.connection) { player } else { Object::NONE }
    }

    fn number_of(&mut self, controller: Object) -> Option<i32> {
        let connection = self.connection_of(controller);
        (!connection.is_none()).then(|| self.get(connection, NUMBER))
    }

    /// Gives `None` if the game refuses.
    pub fn login(&mut self, test: Object, name: &str, options: &str) -> Result<Object> {
        if !self.state().has_map {
            return Err(ScriptError::new("Login needs a game, so call StartGame first"));
        }
        self.state().logins += 1;
        let number = self.state().logins.cast_signed();
        let options = format!("?Name={name}{}", as_options(options));
        self.set_named(test, "LoginError", String::new())?;
        let player: Object = self.ask(test, "CallLogin", (options, address(number), id_hash(number)))?;
        if player.is_none() {
            let refusal: String = self.get_named(test, "LoginError");
            return self.log(&format!("The game refused {name}: {refusal}"), Name::NONE).map(|()| player);
        }
        let class = self.schema.classes.connection;
        let connection = self.new_object(class, Object::NONE, Object::NONE)?;
        self.set(connection, NUMBER, number)?;
        self.set_named(connection, "CurrentNetSpeed", NET_SPEED)?;
        self.set_named(connection, "Actor", player)?;
        self.set(player, PLAYER, connection)?;
        let role = AUTONOMOUS_PROXY - u8::from(self.generation() == Generation::Ue3);
        self.set_named(player, "RemoteRole", role)?;
        let game = self.get(self.level, GAME);
        match self.generation() {
            Generation::Ue1 => {
                self.send(player, "Possess", ())?;
                self.send(player, "TravelPreAccept", ())?;
                self.send(game, "AcceptInventory", (player,))?;
                self.send(player, "TravelPostAccept", ())?;
            }
            Generation::Ue2 => self.send(player, "InitInputSystem", ())?,
            Generation::Ue3 => {
                self.send(player, "SpawnPlayerCamera", ())?;
                self.send(player, "ReceivedPlayer", ())?;
            }
        }
        self.send(game, "PostLogin", (player,)).map(|()| player)
    }

    /// Owns up to a new pawn, and passes the keys on, as the player's client would.
    pub fn play_clients_part(&mut self, controller: Object, seconds: f32) -> Result<()> {
        let connection = self.connection_of(controller);
        if connection.is_none() {
            return Ok(());
        }
        let (pawn, acknowledged) = (self.pawn_of(controller), self.get(controller, ACKNOWLEDGED_PAWN));
        if !self.is_ue1() && !self.is_same(pawn, acknowledged) {
            let handedness: f32 = self.get_named(controller, "Handedness");
            self.send(controller, "ServerAcknowledgePossession", (pawn, handedness))?;
        }
        self.update_view(controller, seconds)?;
        if !self.get(connection, HAS_INPUT) {
            return Ok(());
        }
        let (heading, jumps) = (self.get(connection, HEADING), self.get(connection, JUMPS));
        self.set(connection, JUMPS, false)?;
        self.set(connection, HAS_INPUT, heading != ZERO)?;
        self.set(controller, PRESSED_JUMP, jumps)?;
        let is_double_jump = jumps && self.physics(pawn) == Physics::Falling;
        self.set(controller, DOUBLE_JUMP, is_double_jump)?;
        let acceleration = heading * self.get(pawn, ACCEL_RATE);
        self.send(controller, "ProcessMove", (seconds, acceleration))?;
        self.set(controller, DOUBLE_JUMP, false)?;
        self.set(controller, PRESSED_JUMP, false)
    }
}
