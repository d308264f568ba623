//! A client's VM, and its copies of the server's actors.

use super::calls::{self, Mailbox};
use super::channels::Channel;
use super::layouts::{Layout, Replicated};
use super::map::Placed;
use super::values::Value;
use crate::Result;
use crate::engine::{Engine, Id};
use crate::schema::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use usc_runtime::dynamic::Dynamic;
use usc_runtime::network::{new_peer, titled};
use usc_runtime::{Class, Name, Object, Rotator, Vector, Vm};
use usc_stdlib::steps::{self, Spawning};

/// `NM_Client`.
const NET_MODE: u8 = 3;
/// Those that a copy gets before any of its variables has arrived, if `Actor` declares them.
const FIRST_EVENTS: [&str; 5] = ["Spawned", "PreBeginPlay", "BeginPlay", "PostBeginPlay", "SetInitialState"];

pub(super) struct Client {
    /// The player, by the server's number.
    pub player: Id,
    /// The server's calls for this client, and its own for the server.
    pub inbox: Mailbox,
    pub outbox: Mailbox,
    /// By the server's number for each actor.
    pub channels: BTreeMap<Id, Channel>,
    /// The fire buttons, as the test last held them on the server.
    buttons: [u8; 2],
    pub machine: Machine,
}

pub(super) struct Machine {
    title: String,
    vm: Vm,
    pub copies: Copies,
    /// Its own object of the test's class.
    pub test: Id,
}

/// An actor's numbers on the server and on the client.
#[derive(Default)]
pub(super) struct Copies {
    of_original: FxHashMap<Id, Id>,
    originals: FxHashMap<Id, Id>,
}

impl Copies {
    pub fn of(&self, original: Id) -> Option<Id> {
        self.of_original.get(&original).copied()
    }

    pub fn original(&self, copy: Id) -> Option<Id> {
        self.originals.get(&copy).copied()
    }

    pub fn find(&self, client: &mut Engine, original: Id) -> Object {
        self.of(original).map(|id| client.find_actor(id)).unwrap_or_default()
    }

    pub fn insert(&mut self, original: Id, copy: Id) {
        self.of_original.insert(original, copy);
        self.originals.insert(copy, original);
    }

    pub fn remove(&mut self, original: Id) {
        if let Some(copy) = self.of_original.remove(&original) {
            self.originals.remove(&copy);
        }
    }
}

/// What a client needs to spawn a copy.
pub(super) struct Birth {
    pub class: Class,
    pub location: Vector,
    pub rotation: Option<Rotator>,
}

/// What one step says of one actor.
pub(super) struct Update {
    pub original: Id,
    /// In its first update, unless the client's map has the actor.
    pub birth: Option<Birth>,
    pub is_first: bool,
    /// `Role` and `RemoteRole`, as the client is to have them.
    pub roles: [u8; 2],
    pub layout: Arc<Layout>,
    /// Each with its index in the layout.
    pub values: Vec<(usize, Value)>,
    pub is_torn_off: bool,
}

impl Update {
    /// Takes out the values with an actor that the client does not have yet, as an update of their own.
    pub fn split_off_unborn(&mut self, copies: &Copies) -> Option<Update> {
        let is_unborn = |id| copies.of(id).is_none();
        let values = Vec::from_iter(self.values.extract_if(.., |(_, value)| value.has_actor(&is_unborn)));
        let (layout, is_torn_off) = (self.layout.clone(), !values.is_empty() && std::mem::take(&mut self.is_torn_off));
        (!values.is_empty()).then_some(Update { birth: None, is_first: false, layout, values, is_torn_off, ..*self })
    }
}

impl Client {
    /// The player has this number in the world, and this number of connection.
    pub fn new(
        server: &mut Engine,
        test: Object,
        name: &str,
        (player, number): (Id, i32),
        inbox: Mailbox,
    ) -> Result<Client> {
        let title = format!("{name}'s client");
        let vm = new_peer(server, &title, number.cast_unsigned().into())?;
        let mut machine = Machine { title, vm, copies: Copies::default(), test: 0 };
        let (class, outbox) = (server.class_of(test)?, Mailbox::default());
        let map = server.map()?;
        let mut original_of = |class| server.actors_of(class).first().and_then(|&actor| server.id(actor));
        machine.test = machine.enter(|client, copies| {
            calls::route_from_client(client, outbox.clone());
            client.load_map(class, &map, copies, &mut original_of)
        })?;
        Ok(Client { player, inbox, outbox, channels: BTreeMap::new(), buttons: [0; 2], machine })
    }

    /// In UE2 it is the client that turns a button into shots, so the server's stand for its keyboard.
    fn pass_buttons_on(&mut self, server: &mut Engine) -> Result<()> {
        let (id, player) = (self.player, server.find_actor(self.player));
        let buttons = [FIRE, ALT_FIRE].map(|button| server.get(player, button));
        if server.generation() != Generation::Ue2 || buttons == self.buttons || self.machine.copies.of(id).is_none() {
            return Ok(());
        }
        self.buttons = buttons;
        self.machine.enter(|client, copies| {
            let player = copies.find(client, id);
            [FIRE, ALT_FIRE].into_iter().zip(buttons).try_for_each(|(button, value)| client.set(player, button, value))
        })
    }

    pub fn tick(&mut self, server: &mut Engine, elapsed: Duration) -> Result<()> {
        self.pass_buttons_on(server)?;
        self.machine.vm.tick(elapsed).map_err(|error| titled(error, &self.machine.title))
    }
}

impl Machine {
    pub fn enter<T>(&mut self, visit: impl FnOnce(&mut Engine, &mut Copies) -> Result<T>) -> Result<T> {
        let outcome = self.vm.enter(|context| visit(&mut Engine::new(context)?, &mut self.copies));
        outcome.map_err(|error| titled(error, &self.title))
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // These are only the counts of warnings that the sink has accepted.
        _ = self.vm.flush_warnings();
    }
}

/// On a client.
impl Engine<'_, '_> {
    /// Gives an object of the test's class. `original_of` finds the server's actor for one that every level has.
    fn load_map(
        &mut self,
        test_class: Class,
        map: &[Placed],
        copies: &mut Copies,
        original_of: &mut dyn FnMut(Class) -> Option<Id>,
    ) -> Result<Id> {
        self.build_level(NET_MODE)?;
        for actor in self.actors_of(self.schema.classes.actor) {
            if let Some((original, copy)) = original_of(self.class_of(actor)?).zip(self.id(actor)) {
                copies.insert(original, copy);
            }
        }
        self.place_copies(map, copies)?;
        let actors = self.actors_of(self.schema.classes.actor);
        let test = self.create(Object::NONE, &Spawning { class: test_class, ..Spawning::default() }, true)?;
        for actor in actors {
            // An actor of the map that the server never speaks of is the client's own.
            if self.get_named::<u8>(actor, "RemoteRole") != 0 {
                self.send(test, "SwapRoles", (actor,))?;
            }
        }
        self.start_map()?;
        Ok(self.id(test).unwrap_or_default())
    }

    pub(super) fn spawn_copy(&mut self, copies: &mut Copies, update: &Update, is_own_player: bool) -> Result<()> {
        let Some(Birth { class, location, rotation }) = update.birth else { return Ok(()) };
        let spawning = Spawning { class, location: Some(location), rotation, ..Spawning::default() };
        let actor = self.create(Object::NONE, &spawning, true)?;
        let Some(id) = self.id(actor) else { return Ok(()) };
        copies.insert(update.original, id);
        self.set_roles(actor, update.roles)?;
        for event in FIRST_EVENTS {
            if self.has_function(self.schema.classes.actor, event) {
                self.send(actor, event, ())?;
            }
        }
        if self.is_gone(actor) {
            return Ok(());
        } else if is_own_player {
            self.seat(actor)?;
        }
        steps::finish_spawning(self, actor, Name::NONE)
    }

    /// Makes a player the one at this machine's screen.
    fn seat(&mut self, player: Object) -> Result<()> {
        let classes = ["Engine.LocalPlayer", "Engine.Viewport"].map(|path| self.find_class(path));
        let class = classes.into_iter().find(|class| !class.is_none()).unwrap_or_default();
        let screen = self.new_object(class, Object::NONE, Object::NONE)?;
        self.set_named(screen, "Actor", player)?;
        self.set(player, PLAYER, screen)
    }

    fn set_roles(&mut self, actor: Object, [role, remote_role]: [u8; 2]) -> Result<()> {
        self.set_named(actor, "Role", role)?;
        self.set_named(actor, "RemoteRole", remote_role)
    }

    pub(super) fn apply(&mut self, copies: &Copies, update: &Update) -> Result<()> {
        self.receive(copies, update)?;
        self.announce_update(copies, update)
    }

    /// Stores an update's values, with no event but those of moving the actor.
    fn receive(&mut self, copies: &Copies, update: &Update) -> Result<()> {
        let actor = copies.find(self, update.original);
        if actor.is_none() {
            return Ok(());
        }
        self.set_roles(actor, update.roles)?;
        for (index, value) in &update.values {
            let value = value.clone().renumbered(&|id| copies.of(id)).make(self)?;
            self.store_received(actor, &update.layout.variables[*index], &value)?;
        }
        if update.values.is_empty() || self.is_gone(actor) {
            return Ok(());
        }
        self.update_shape(actor);
        self.update_driven(actor)
    }

    fn store_received(&mut self, actor: Object, variable: &Replicated, value: &Dynamic) -> Result<()> {
        let is_of_actor =
            variable.field.declaration(self).owner().is_some_and(|class| class.name().eq_ignore_ascii_case("Actor"));
        match *value {
            Dynamic::Object(base) if is_of_actor && variable.name == "Base" => self.set_base(actor, base),
            Dynamic::Object(owner) if is_of_actor && variable.name == "Owner" => steps::set_owner(self, actor, owner),
            _ => variable.field.set(self, actor, value),
        }
    }

    /// The events that follow [`receive`](Self::receive).
    fn announce_update(&mut self, copies: &Copies, update: &Update) -> Result<()> {
        let actor = copies.find(self, update.original);
        for variable in update.values.iter().map(|(index, _)| &update.layout.variables[*index]) {
            if variable.field.notifies(self) {
                let name = self.name(&variable.name);
                self.send(actor, "ReplicatedEvent", (name,))?;
            }
        }
        if !update.values.is_empty() && self.get_named(actor, "bNetNotify") {
            self.send(actor, "PostNetReceive", ())?;
        }
        if update.birth.is_some() && self.has_function(self.schema.classes.actor, "PostNetBeginPlay") {
            self.send(actor, "PostNetBeginPlay", ())?;
        }
        if update.is_torn_off {
            self.set_roles(actor, [update.roles[1], 0])?;
            self.send(actor, "TornOff", ())?;
        }
        Ok(())
    }

    /// As the server asks, whatever the copy's role.
    pub(super) fn destroy_copy(&mut self, actor: Object) -> Result<()> {
        self.set_named(actor, "bNetTemporary", true)?;
        self.send(actor, "Destroy", ())
    }
}
