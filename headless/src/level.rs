//! Building the level, starting a game in it, and what scripts ask about the server.

use crate::Result;
use crate::engine::Engine;
use crate::schema::*;
use crate::space::{UP, ZERO};
use usc_runtime::{Class, Name, Object, Registry, Rotator, ScriptError, Variable, Vector};
use usc_stdlib::steps::{self, Spawning};

const MAP_NAME: &str = "Flat";
pub(crate) const SERVER_ADDRESS: &str = "192.0.2.1:7777";
/// As many as a game has players, on a ring around the origin.
const PLAYER_STARTS: i32 = 32;
const RING_RADIUS: f32 = 1024.0;
/// `NM_DedicatedServer`.
const DEDICATED_SERVER: u8 = 1;
/// The events with which a map's actors start, in order. Each goes to all of them before the next.
const START_EVENTS: [&str; 5] = ["PreBeginPlay", "BeginPlay", "PostBeginPlay", "PostNetBeginPlay", "SetInitialState"];

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "MatchTest.Place", |engine, _, class: Class, location: Vector, rotation: Rotator| {
        if engine.state().has_map {
            return Err(ScriptError::new("Place is for the map, so it comes before StartGame. Use Spawn afterwards."));
        }
        engine.place(class, location, rotation)
    });
    native!(registry, "MatchTest.StartGame", |engine, this, class: Class, options: &str| engine
        .start_game(this, class, options));
    native!(registry, "Object.DynamicLoadObject", |engine, _, path: &str, class: Class, may_fail: Option<bool>| {
        engine.load(path, class, may_fail)
    });
    for path in
        ["Actor.GetURLMap(..)", "WorldInfo.GetMapName(..)", "StatLog.GetMapFileName", "GameStats.GetMapFileName"]
    {
        registry.function(path, || MAP_NAME.to_owned());
    }
    // The next map whose name starts so. There is no other.
    registry.function("Actor.GetMapName(..)", String::new);
    for class in ["LevelInfo", "WorldInfo"] {
        native!(registry, &format!("{class}.GetLocalURL"), |engine, _| Ok(format!(
            "{MAP_NAME}{}",
            engine.state().options
        )));
        registry.function(&format!("{class}.GetAddressURL"), || SERVER_ADDRESS.to_owned());
    }
    for path in ["GameInfo.GetNetworkNumber", "PlayerController.GetServerNetworkAddress"] {
        registry.function(path, || SERVER_ADDRESS.to_owned());
    }
    for path in ["Actor.GetUrlOption", "PlayerPawn.GetDefaultURL", "PlayerController.GetDefaultURL"] {
        native!(registry, path, |engine, _, key: &str| Ok(option(&engine.state().options, key).to_owned()));
    }
    for path in ["Actor.UpdateURL(..)", "PlayerPawn.UpdateURL(..)", "PlayerController.UpdateURL(..)"] {
        native!(registry, path, |engine, _, key: &str, value: &str| {
            let options = &mut engine.state().options;
            let others = options.split('?').filter(|pair| !pair.is_empty() && !has_key(pair, key));
            *options = others.map(|pair| format!("?{pair}")).chain([format!("?{key}={value}")]).collect();
            Ok(())
        });
    }
    for path in ["Engine.GetCurrentWorldInfo", "SequenceObject.GetWorldInfo"] {
        native!(registry, path, |engine, _| Ok(engine.level));
    }
    native!(registry, "WorldInfo.GetMapInfo", |engine, this| Ok(engine.get_named::<Object>(this, "MyMapInfo")));
    native!(registry, "WorldInfo.SetMapInfo", |engine, this, info: Object| engine.set_named(this, "MyMapInfo", info));
    for path in ["Engine.IsGame", "Actor.IsInPersistentLevel(..)"] {
        registry.function(path, || true);
    }
    registry.function("GameInfo.ParseKillMessage", |killer: &str, victim: &str, text: &str| {
        text.replace("%k", killer).replace("%o", victim)
    });
    registry.function("GameInfo.ParseKillMessage", |killer: &str, victim: &str, weapon: &str, text: &str| {
        text.replace("%k", killer).replace("%o", victim).replace("%w", weapon)
    });
}

fn has_key(pair: &str, key: &str) -> bool {
    pair.split('=').next().is_some_and(|own| own.eq_ignore_ascii_case(key))
}

fn option<'a>(options: &'a str, key: &str) -> &'a str {
    options.split('?').find(|pair| has_key(pair, key)).and_then(|pair| Some(pair.split_once('=')?.1)).unwrap_or("")
}

/// Options as a game gets them, each after a `?`.
pub(crate) fn as_options(text: &str) -> String {
    if text.is_empty() || text.starts_with('?') { text.to_owned() } else { format!("?{text}") }
}

impl Engine<'_, '_> {
    /// Adds an actor to the map. It gets its events when the game starts.
    pub fn place(&mut self, class: Class, location: Vector, rotation: Rotator) -> Result<Object> {
        let spawning = Spawning { class, location: Some(location), rotation: Some(rotation), ..Spawning::default() };
        let actor = self.create(Object::NONE, &spawning, true)?;
        let Some(id) = self.id(actor) else {
            let name = self.text(self.class_name(class));
            return Err(ScriptError::new(format!("no actor of the class {name} can be made")));
        };
        let height = self.shape(actor).height;
        self.put(actor, Vector { z: location.z.max(height), ..location })?;
        self.state().unstarted.push(id);
        Ok(actor)
    }

    /// Makes the stand-in level a real one, with a floor and no game.
    pub fn build_level(&mut self, net_mode: u8) -> Result<()> {
        let level = self.level;
        self.state().has_map = true;
        // A game has natives of its own, which its scripts call whatever a test does.
        self.tolerate_unbound_natives();
        self.set(level, GAME, Object::NONE)?;
        self.set(level, NET_MODE, net_mode)?;
        let version = match self.generation() {
            Generation::Ue1 => "469",
            Generation::Ue2 => "3369",
            Generation::Ue3 => "12791",
        };
        for (variable, text) in [("EngineVersion", version), ("MinNetVersion", version), ("ComputerName", "usc")] {
            self.set_named(level, variable, text.to_owned())?;
        }
        // Saturday, the first of January 2000, so that runs are alike.
        for (variable, number) in [("Year", 2000), ("Month", 1), ("Day", 1), ("DayOfWeek", 6)] {
            self.set_named::<i32>(level, variable, number)?;
        }
        self.add_actor(level)?;
        let id = self.id(level);
        self.state().unstarted.splice(..0, id);
        let class = self.find_class("Engine.DefaultPhysicsVolume");
        if !class.is_none() {
            let volume = self.place(class, ZERO, Rotator::default())?;
            self.set(level, PHYSICS_VOLUME, volume)?;
            self.set_named(level, "FirstPhysicsVolume", volume)?;
        }
        let gravity = self.gravity(level).z;
        self.set(level, WORLD_GRAVITY_Z, gravity)?;
        self.actors_of(self.schema.classes.actor).into_iter().try_for_each(|actor| self.join_zone(actor))
    }

    pub fn is_dedicated(&mut self) -> bool {
        self.get(self.level, NET_MODE) == DEDICATED_SERVER
    }

    /// UE3's own class has no team, and a game that wants one has a subclass with a `TeamNumber`.
    fn player_start_class(&self) -> Class {
        let plain = self.schema.classes.player_start;
        let has_team = |class| Variable::<u8>::find(self, class, "TeamNumber").is_some();
        if has_team(plain) {
            return plain;
        }
        let kinds = self.classes().filter(|&it| self.is_child_of(it, plain) && !self.is_abstract(it) && has_team(it));
        let kinds = Vec::from_iter(kinds);
        // The first that no other extends, since a game's base classes come in layers.
        let is_leaf = |&class: &Class| !kinds.iter().any(|&other| self.parent_of(other) == class);
        kinds.iter().copied().find(is_leaf).unwrap_or(plain)
    }

    /// Each faces the middle. The first half of the ring is the first team's.
    fn place_player_starts(&mut self) -> Result<()> {
        let class = self.player_start_class();
        for number in 0..PLAYER_STARTS {
            let outwards =
                Rotator { yaw: Rotator::TURN / 4 + number * (Rotator::TURN / PLAYER_STARTS), ..Rotator::default() };
            let inwards = Rotator { yaw: (outwards.yaw + Rotator::TURN / 2) % Rotator::TURN, ..outwards };
            let start = self.place(class, outwards.direction() * RING_RADIUS + UP, inwards)?;
            let team = 2 * number / PLAYER_STARTS;
            self.set_named(start, "TeamNumber", team as u8)?;
            self.set_named(start, "TeamIndex", team)?;
        }
        Ok(())
    }

    fn start_game(&mut self, test: Object, class: Class, options: &str) -> Result<Object> {
        if self.state().has_map {
            return Err(ScriptError::new("a test can start only one game"));
        }
        let (level, classes, options) = (self.level, &self.schema.classes, as_options(options));
        self.state().options = options.clone();
        self.record_map()?;
        self.build_level(DEDICATED_SERVER)?;
        if self.actors_of(classes.player_start).is_empty() {
            self.place_player_starts()?;
        }
        for point in self.actors_of(classes.navigation_point) {
            self.join_navigation_points(point)?;
        }
        let game = self.place(class, ZERO, Rotator::default())?;
        self.set(level, GAME, game)?;
        self.set_named(level, "bStartup", true)?;
        let refusal: String = self.call(test, "CallInitGame", (game, options.clone()))?;
        if !refusal.is_empty() {
            return Err(ScriptError::new(format!("the game refuses to start: {refusal}")));
        }
        // A game plays on without a mutator that it cannot load, and the test would then pass for nothing.
        let mut mutators = option(&options, "Mutator").split(',').filter(|name| !name.is_empty());
        if let Some(name) = mutators.find(|name| self.find_class(name).is_none()) {
            return Err(ScriptError::new(format!("the options name the mutator {name}, and there is no such class")));
        }
        self.start_map()?;
        self.set_named(level, "bStartup", false).map(|()| game)
    }

    /// Gives the map's actors their first events.
    pub fn start_map(&mut self) -> Result<()> {
        let ids = std::mem::take(&mut self.state().unstarted);
        let actors = Vec::from_iter(ids.into_iter().map(|id| self.find_actor(id)));
        for &actor in &actors {
            // A test may have changed their variables.
            self.update_shape(actor);
        }
        for event in START_EVENTS {
            let is_for_clients = self.is_ue1() && event == "PostNetBeginPlay";
            if !is_for_clients && self.has_function(self.schema.classes.actor, event) {
                actors.iter().try_for_each(|&actor| self.send(actor, event, ()))?;
            }
        }
        for actor in actors {
            if !self.is_gone(actor) {
                self.settle(actor)?;
                self.update_driven(actor)?;
            }
        }
        Ok(())
    }

    /// In a match, any asset is there, and is blank. A script that says that the load may fail is only looking.
    fn load(&mut self, path: &str, class: Class, may_fail: Option<bool>) -> Result<Object> {
        let is_asset = self.state().has_map
            && may_fail != Some(true)
            && path.split_once('.').is_some_and(|(package, name)| !package.is_empty() && !name.is_empty())
            && self.package_name(class) != self.name("Core")
            && self.class_name(class) != Name::NONE
            && !self.is_child_of(class, self.schema.classes.actor);
        if is_asset && steps::find_object(self, path, class)?.is_none() {
            return self.blank_asset(class, path);
        }
        steps::load_object(self, path, class, may_fail)
    }
}
