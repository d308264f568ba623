//! Spawning and destroying, with what collision and the level's lists add to them.

use crate::Result;
use crate::engine::Engine;
use crate::physics::Physics;
use crate::schema::*;
use usc_runtime::{Class, Context, Name, Object, Registry, Rotator, Vector};
use usc_stdlib::steps::{self, Ending, Spawning};

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "Actor.Spawn", |engine,
                                      this,
                                      class: Class,
                                      owner: Object,
                                      tag: Name,
                                      location: Option<Vector>,
                                      rotation: Option<Rotator>,
                                      template: Option<Object>,
                                      never_fails: Option<bool>| {
        let spawning = Spawning { class, owner, tag, location, rotation, template: template.unwrap_or_default() };
        engine.spawn(this, &spawning, never_fails == Some(true))
    });
    registry.function("Actor.Destroy", destroy);
    registry.function("Actor.Error", |context: &mut Context, message: &str| {
        context.warn(message).and_then(|()| destroy(context))
    });
}

fn destroy(context: &mut Context) -> Result<bool> {
    let this = context.this();
    let id = context.actor_id(this)?;
    // The events may give the actor a new base, or a new touch, so it leaves last of all too.
    let outcome = steps::destroy_with(context, &|context, ending| {
        let mut engine = Engine::new(context)?;
        match ending {
            Ending::BeforeDestroyed => engine.leave_bases(this),
            Ending::AfterDestroyed => engine.leave_touches(this),
            _ => Ok(()),
        }
    });
    if let Some(id) = id
        && context.is_removed(this)?
    {
        let mut engine = Engine::new(context)?;
        engine.forget_rider(this, id)?;
        engine.leave_lists(this)?;
        let state = engine.state();
        state.grid.put(id, None);
        state.bodies.remove(&id);
    }
    outcome
}

impl Engine<'_, '_> {
    /// Takes note of the actors that the engine has not seen, whoever made them.
    pub fn enrol_newcomers(&mut self) -> Result<()> {
        let mut cursor = self.state().last_enrolled.cast_signed();
        if cursor == 0 && self.state().has_map {
            // A save does not hold this.
            self.tolerate_unbound_natives();
        }
        loop {
            let actor = self.next_actor(&mut cursor);
            if actor.is_none() {
                return Ok(());
            }
            let state = self.state();
            state.last_enrolled = cursor.cast_unsigned();
            state.bodies.entry(cursor.cast_unsigned()).or_default();
            self.join_zone(actor)?;
            self.update_shape(actor);
            self.update_driven(actor)?;
        }
    }

    /// There is one zone, and one physics volume.
    pub fn join_zone(&mut self, actor: Object) -> Result<()> {
        let level = self.level;
        for region in [REGION, FOOT_REGION, HEAD_REGION] {
            self.set(actor, region, Region { zone: level, leaf: 0, number: 1 })?;
        }
        let volume = self.get(level, PHYSICS_VOLUME);
        self.set(actor, PHYSICS_VOLUME, volume)?;
        self.set(actor, HEAD_VOLUME, volume)
    }

    /// Puts an actor in the world, with no event.
    pub fn create(&mut self, spawner: Object, spawning: &Spawning, is_of_map: bool) -> Result<Object> {
        let actor = steps::create(self, spawner, spawning, is_of_map)?;
        if actor.is_none() {
            return Ok(actor);
        }
        if !spawning.template.is_none() {
            self.set(actor, BASE, Object::NONE)?;
            self.set(actor, TOUCHING, Vec::new())?;
            self.set(actor, ATTACHED, Vec::new())?;
        }
        self.attach_components(actor)?;
        self.enrol_newcomers()?;
        if self.get(actor, COLLIDE_WORLD) || self.get(actor, COLLIDE_WHEN_PLACING) {
            self.lift_onto_floor(actor)?;
        }
        if self.generation() == Generation::Ue3 && self.is_a(actor, self.schema.classes.controller) {
            self.join_controllers(actor)?;
        } else if self.generation() == Generation::Ue3 && self.is_a(actor, self.schema.classes.pawn) {
            self.join_pawns(actor)?;
        }
        Ok(actor)
    }

    pub fn spawn(&mut self, spawner: Object, spawning: &Spawning, never_fails: bool) -> Result<Object> {
        let classes = &self.schema.classes;
        // A test stands in for the map.
        let (is_of_map, has_map) = (self.is_a(spawner, classes.test), self.state().has_map);
        // The game may ask a player's client for a HUD, and here that part is played on the server.
        if self.generation() == Generation::Ue3
            && self.is_dedicated()
            && !is_of_map
            && self.is_child_of(spawning.class, classes.hud)
        {
            return Ok(Object::NONE);
        }
        let actor = self.create(spawner, spawning, is_of_map)?;
        let Some(id) = self.id(actor) else { return Ok(Object::NONE) };
        if is_of_map && has_map {
            self.join_navigation_points(actor)?;
        }
        steps::set_owner(self, actor, spawning.owner)?;
        if is_of_map && !has_map && (self.get(actor, STATIC) || self.get_named(actor, "bNoDelete")) {
            // Only a map can have such an actor, so it starts with the map.
            self.state().unstarted.push(id);
            return Ok(actor);
        }
        if !steps::begin_play(self, actor)? {
            return Ok(Object::NONE);
        }
        let location = self.get(actor, LOCATION);
        // The later engines' rule is inferred, so it holds only in a match.
        if (self.is_ue1() || has_map) && !never_fails && !self.encroach(actor, location)? {
            return self.send(actor, "Destroy", ()).map(|()| Object::NONE);
        }
        // An engine waits for a move. A test that puts a pickup at a player's feet means it to be taken.
        if is_of_map {
            self.touch_overlapping(actor)?;
        }
        self.settle(actor)?;
        self.arm(actor)?;
        if self.is_gone(actor) {
            return Ok(Object::NONE);
        }
        steps::finish_spawning(self, actor, spawning.tag)?;
        self.announce(actor)
    }

    /// Gives a base to a new actor that rests on something.
    pub fn settle(&mut self, actor: Object) -> Result<()> {
        let classes = &self.schema.classes;
        if !matches!(self.physics(actor), Physics::None | Physics::Rotating) || !self.get(actor, COLLIDE_WORLD) {
            return Ok(());
        }
        let rests = match self.generation() {
            Generation::Ue1 => {
                [classes.decoration, classes.inventory, classes.pawn].iter().any(|&it| self.is_a(actor, it))
            }
            _ => self.get_named(actor, "bShouldBaseAtStartup"),
        };
        if rests { self.find_base(actor) } else { Ok(()) }
    }

    /// Each of UE1's `SpawnNotify`s may put another actor in the new one's place.
    fn announce(&mut self, mut actor: Object) -> Result<Object> {
        let mut listener = self.get(self.level, SPAWN_NOTIFY);
        while !listener.is_none() && !actor.is_none() {
            let class: Class = self.get_named(listener, "ActorClass");
            if self.is_a(actor, class) {
                actor = self.ask(listener, "SpawnNotification", (actor,))?;
            }
            listener = self.get_named(listener, "Next");
        }
        Ok(actor)
    }
}
