//! What the server and one client tell each other in a step.

use super::client::{Birth, Client, Update};
use super::layouts::{Layout, Layouts};
use super::movement::Movement;
use super::values::Value;
use crate::Result;
use crate::engine::{Engine, Id};
use crate::schema::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;
use usc_runtime::{Object, Vector};

/// A client keeps an actor for so many seconds after it was last relevant.
const RELEVANT_TIMEOUT: f64 = 5.0;

/// What the server knows of one actor on one client.
pub(super) struct Channel {
    layout: Arc<Layout>,
    /// The variables as the client has them, and as they were at the last step. Actors have the server's numbers.
    known: Vec<Value>,
    seen: Vec<Value>,
    /// Those of the last update. `None` before the first.
    roles: Option<[u8; 2]>,
    relevant_at: f64,
    /// The server has let go of the copy, and says no more of it.
    is_closed: bool,
}

/// The client's changed variables, which only UE1 sends, and then its calls. Only those of its own actors count.
pub(super) fn hear_from(server: &mut Engine, client: &mut Client, layouts: &mut Layouts) -> Result<()> {
    let player = server.find_actor(client.player);
    let owned = |server: &mut Engine, id: Id| {
        let actor = server.find_actor(id);
        let owner = server.owning_player(actor);
        (!owner.is_none() && server.is_same(owner, player)).then_some(actor)
    };
    for (&id, channel) in client.channels.iter_mut().filter(|(_, channel)| !channel.is_closed) {
        let Some(actor) = server.is_ue1().then(|| owned(server, id)).flatten() else { continue };
        let layout = layouts.of(server, server.class_of(actor)?);
        let changes = client.machine.enter(|engine, copies| {
            let copy = copies.find(engine, id);
            if copy.is_none() {
                return Ok(Vec::new());
            }
            let now = layout.read(engine, copy)?.into_iter().map(|value| value.renumbered(&|id| copies.original(id)));
            layout.changes(engine, copy, &Vec::from_iter(now), &mut channel.known)
        })?;
        for index in changes {
            let value = channel.known[index].make(server)?;
            layout.variables[index].field.set(server, actor, &value)?;
        }
    }
    let copies = &client.machine.copies;
    for call in client.outbox.take() {
        if copies.original(call.actor).and_then(|id| owned(server, id)).is_some() {
            call.deliver(server, &|id| copies.original(id))?;
        }
    }
    Ok(())
}

/// New actors, then calls, then changed variables, and then the actors that are gone.
pub(super) fn update(server: &mut Engine, client: &mut Client, layouts: &mut Layouts) -> Result<()> {
    let player = server.find_actor(client.player);
    let calls = client.inbox.take();
    open_channels(server, client, layouts, &calls.iter().map(|call| call.actor).collect())?;

    let now = server.time();
    let is_kept = |server: &mut Engine, id: Id, channel: &Channel| {
        !server.find_actor(id).is_none() && (channel.is_closed || now - channel.relevant_at <= RELEVANT_TIMEOUT)
    };
    let ended = Vec::from_iter(client.channels.extract_if(.., |&id, channel| !is_kept(server, id, channel)));
    let present = FxHashSet::from_iter(client.channels.keys().copied());
    let copies = &client.machine.copies;
    let reaches = |id: Id| (present.contains(&id) || copies.of(id).is_some()).then_some(id);
    let mut updates = Vec::new();
    for (&id, channel) in client.channels.iter_mut().filter(|(_, channel)| !channel.is_closed) {
        updates.extend(channel.next_update(server, (id, player), copies.of(id).is_some(), &reaches)?);
    }

    let (own_player, movement) = (client.player, Movement::of(server, player)?);
    client.machine.enter(|engine, copies| {
        let (mut first, later): (Vec<_>, Vec<_>) = updates.into_iter().partition(|update| update.is_first);
        first.sort_by_key(|update| update.original != own_player);
        let mut rest = Vec::new();
        // One actor starts before the next exists. Games count on that, when two actors each look for the other.
        for mut update in first {
            engine.spawn_copy(copies, &update, update.original == own_player)?;
            rest.extend(update.split_off_unborn(copies));
            engine.apply(copies, &update)?;
        }
        rest.iter().try_for_each(|update| engine.apply(copies, update))?;
        calls.into_iter().try_for_each(|call| call.deliver(engine, &|id| copies.of(id)))?;
        later.iter().try_for_each(|update| engine.apply(copies, update))?;
        movement.adopt(engine, copies)?;
        for (id, channel) in ended {
            let copy = copies.find(engine, id);
            copies.remove(id);
            if !channel.is_closed {
                engine.destroy_copy(copy)?;
            }
        }
        Ok(())
    })
}

/// For each actor that is relevant, or on which a call is made.
fn open_channels(
    server: &mut Engine,
    client: &mut Client,
    layouts: &mut Layouts,
    called: &FxHashSet<Id>,
) -> Result<()> {
    let (player, now) = (server.find_actor(client.player), server.time());
    for actor in server.actors_of(server.schema.classes.actor) {
        let Some(id) = server.id(actor) else { continue };
        let is_replicated =
            server.get_named::<u8>(actor, "RemoteRole") != 0 && !server.is_a(actor, server.schema.classes.test);
        if !is_replicated || !(called.contains(&id) || server.is_relevant(actor, player)) {
            continue;
        }
        if let Some(channel) = client.channels.get_mut(&id) {
            channel.relevant_at = now;
        } else if !server.get_named::<bool>(actor, "bTearOff") {
            let class = server.class_of(actor)?;
            let (layout, defaults) = (layouts.of(server, class), server.defaults(class)?);
            // So a variable that has its default is not sent, even if the client's default is another.
            let known = layout.read(server, defaults)?;
            let channel = Channel { layout, known, seen: Vec::new(), roles: None, relevant_at: now, is_closed: false };
            client.channels.insert(id, channel);
        }
    }
    Ok(())
}

impl Channel {
    /// `None` if there is nothing to say. `reaches` keeps the numbers of the actors that the client has.
    fn next_update(
        &mut self,
        server: &mut Engine,
        (original, player): (Id, Object),
        has_copy: bool,
        reaches: &impl Fn(Id) -> Option<Id>,
    ) -> Result<Option<Update>> {
        let actor = server.find_actor(original);
        let owner = server.owning_player(actor);
        let is_owner = server.is_same(owner, player);
        let is_first = self.roles.is_none();
        let remote_role: u8 = server.get_named(actor, "RemoteRole");
        let (simulated, autonomous) = server.proxy_roles();
        let role = if remote_role == autonomous && !is_owner { simulated } else { remote_role };

        // The conditions read these.
        let is_simulated_pawn = role == simulated && server.is_a(actor, server.schema.classes.pawn);
        let flags = [("bNetInitial", is_first), ("bNetOwner", is_owner), ("bSimulatedPawn", is_simulated_pawn)];
        flags.iter().try_for_each(|&(name, value)| server.set_named(actor, name, value))?;
        server.set_named(actor, "RemoteRole", role)?;
        let values = self.changed_values(server, actor, reaches);
        server.set_named(actor, "RemoteRole", remote_role)?;
        flags.iter().try_for_each(|&(name, _)| server.set_named(actor, name, false))?;
        let values = values?;

        let roles = [role, server.get_named(actor, "Role")];
        let is_torn_off = server.get_named(actor, "bTearOff");
        self.is_closed = is_torn_off || server.get_named(actor, "bNetTemporary");
        if self.roles.replace(roles) == Some(roles) && values.is_empty() && !is_torn_off {
            return Ok(None);
        }
        let birth = if has_copy || !is_first { None } else { Some(server.birth_of(actor)?) };
        Ok(Some(Update { original, birth, is_first, roles, layout: self.layout.clone(), values, is_torn_off }))
    }

    fn changed_values(
        &mut self,
        server: &mut Engine,
        actor: Object,
        reaches: &impl Fn(Id) -> Option<Id>,
    ) -> Result<Vec<(usize, Value)>> {
        let now = Vec::from_iter(self.layout.read(server, actor)?.into_iter().map(|value| value.renumbered(reaches)));
        let was_dirty = server.get_named(actor, "bNetDirty");
        let is_dirty = was_dirty || now != self.seen || server.get_named(actor, "bForceNetUpdate");
        server.set_named(actor, "bNetDirty", is_dirty)?;
        let changes = self.layout.changes(server, actor, &now, &mut self.known);
        server.set_named(actor, "bNetDirty", was_dirty)?;
        self.seen = now;
        Ok(changes?.into_iter().map(|index| (index, self.known[index].clone())).collect())
    }
}

/// Once every client has had its update, nothing is left that a script has asked to be sent.
pub(super) fn finish_step(server: &mut Engine, clients: &[Client]) -> Result<()> {
    for &id in clients.iter().flat_map(|client| client.channels.keys()) {
        let actor = server.find_actor(id);
        server.set_named(actor, "bNetDirty", false)?;
        server.set_named(actor, "bForceNetUpdate", false)?;
    }
    Ok(())
}

/// On the server.
impl Engine<'_, '_> {
    /// `ROLE_SimulatedProxy` and `ROLE_AutonomousProxy`. UE3 has no dumb proxy before them.
    fn proxy_roles(&self) -> (u8, u8) {
        if self.generation() == Generation::Ue3 { (1, 2) } else { (2, 3) }
    }

    /// There are no walls and no distances, so a player sees whatever is not hidden.
    fn is_relevant(&mut self, actor: Object, player: Object) -> bool {
        let (owning, instigator) = (self.owning_player(actor), self.get_named(actor, "Instigator"));
        let pawn = self.pawn_of(player);
        let mut is = |name| self.get_named::<bool>(actor, name);
        let is_always = is("bAlwaysRelevant") || is("bStatic") || is("bNoDelete");
        let is_private = is("bOnlyRelevantToOwner");
        let is_unseen = (is("bHidden") || is("bOnlyOwnerSee")) && !is("bBlockActors");
        if self.is_same(owning, player) || self.is_level(actor) {
            return true;
        } else if is_private {
            return false;
        }
        let owner = self.get(actor, OWNER);
        let held = self.get(owner, WEAPON);
        is_always
            || !is_unseen
            || !self.get_named::<Object>(actor, "AmbientSound").is_none()
            || !pawn.is_none() && self.is_same(instigator, pawn)
            || self.is_same(held, actor)
    }

    fn birth_of(&mut self, actor: Object) -> Result<Birth> {
        let Vector { x, y, z } = self.get(actor, LOCATION);
        let rotation = self.get_named::<bool>(actor, "bNetInitialRotation").then(|| self.get(actor, ROTATION));
        Ok(Birth {
            class: self.class_of(actor)?,
            location: Vector { x: x.round(), y: y.round(), z: z.round() },
            rotation,
        })
    }
}
