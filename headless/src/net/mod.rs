//! A server's clients. Each is another VM of the same program, and what would be a packet is a value in memory.
//!
//! | Module | Job |
//! |---|---|
//! | `values` | Values on their way between two VMs |
//! | `layouts` | Which variables a class replicates, and what they lose on the way |
//! | `calls` | Remote calls |
//! | `map` | The placed actors, which every machine has |
//! | `client` | A client's VM, and its copies of actors |
//! | `movement` | Keeping a player's own pawn where the server has it |
//! | `channels` | What the server tells one client in a step |
//! | `visits` | Running a test's own code on a client |

mod calls;
mod channels;
mod client;
mod layouts;
mod map;
mod movement;
mod values;
mod visits;

pub(crate) use map::Map;

use crate::Result;
use crate::engine::{Engine, Id};
use crate::schema::*;
use calls::Mailbox;
use client::Client;
use layouts::Layouts;
use rustc_hash::FxHashMap;
use std::time::Duration;
use usc_runtime::{Name, Object, Registry, ScriptError};

pub(crate) fn register(registry: &mut Registry) {
    native!(registry, "MatchTest.Connect", |engine, this, name: &str, options: &str| engine
        .connect(this, name, options));
    native!(registry, "MatchTest.Replicate", |engine, _| engine.replicate());
    native!(registry, "MatchTest.OnClient", |engine, this, who: Object, function: Name| {
        engine.with_client(who, |engine, client| visits::call(engine, client, this, function))
    });
    native!(registry, "MatchTest.IsOnClient", |engine, _, who: Object, actor: Object| {
        engine.with_client(who, |engine, client| visits::has_copy(engine, client, actor))
    });
    native!(registry, "MatchTest.ClientValue", |engine, _, who: Object, actor: Object, variable: Name| {
        engine.with_client(who, |engine, client| visits::text(engine, client, actor, variable))
    });
}

/// What a server keeps of its clients.
pub(crate) struct Network {
    /// `None` while something is being done with them, which may run the server's scripts.
    clients: Option<Clients>,
    /// The calls that wait for each client, by the number of its connection.
    mailboxes: FxHashMap<i32, Mailbox>,
    test: Id,
    /// The real time of the last tick.
    ticked_at: f64,
}

#[derive(Default)]
struct Clients {
    list: Vec<Client>,
    layouts: Layouts,
}

impl Engine<'_, '_> {
    fn network(&mut self) -> Option<&mut Network> {
        self.state().network.as_mut()
    }

    fn with_clients<T>(&mut self, visit: impl FnOnce(&mut Self, &mut Clients) -> Result<T>) -> Result<T> {
        let network =
            self.network().ok_or_else(|| ScriptError::new("there is no client: Connect makes one, on the server"))?;
        let busy = || ScriptError::new("a step of Replicate is under way, so the clients cannot be used yet");
        let mut clients = network.clients.take().ok_or_else(busy)?;
        // A player who has logged out takes their client along.
        clients.list.retain(|client| !self.find_actor(client.player).is_none());
        let outcome = visit(self, &mut clients);
        if let Some(network) = self.network() {
            network.clients = Some(clients);
        }
        outcome
    }

    fn with_client<T>(&mut self, who: Object, visit: impl FnOnce(&mut Self, &mut Client) -> Result<T>) -> Result<T> {
        let (id, path) = (self.id(who), self.path_of(who)?);
        self.with_clients(|engine, clients| {
            let client = clients.list.iter_mut().find(|client| Some(client.player) == id);
            let lacks =
                || ScriptError::new(format!("{path} has no client: only a player who joins by Connect has one"));
            visit(engine, client.ok_or_else(lacks)?)
        })
    }

    fn connect(&mut self, test: Object, name: &str, options: &str) -> Result<Object> {
        if !self.state().has_map {
            return Err(ScriptError::new("Connect needs a game, so call StartGame first"));
        } else if self.get(self.level, GAME).is_none() {
            return Err(ScriptError::new("Connect is for the server, and this is a client"));
        }
        let (test_id, ticked_at) = (self.id(test).unwrap_or_default(), self.real_time());
        let number = self.state().logins.cast_signed() + 1;
        let new =
            || Network { clients: Some(Clients::default()), mailboxes: FxHashMap::default(), test: test_id, ticked_at };
        // The game calls on the client while it logs the player in.
        let mailbox = self.state().network.get_or_insert_with(new).mailboxes.entry(number).or_default().clone();
        calls::route_from_server(self);
        let player = self.login(test, name, options)?;
        let Some(id) = self.id(player) else { return Ok(Object::NONE) };
        let client = Client::new(self, test, name, (id, number), mailbox)?;
        self.with_clients(|_, clients| {
            clients.list.push(client);
            Ok(player)
        })
    }

    fn replicate(&mut self) -> Result<()> {
        self.with_clients(|server, Clients { list, layouts }| {
            for client in list.iter_mut() {
                channels::hear_from(server, client, layouts)?;
            }
            list.iter_mut().try_for_each(|client| channels::update(server, client, layouts))?;
            channels::finish_step(server, list)
        })
    }

    /// At the start of each of the server's ticks.
    pub fn tick_clients(&mut self) -> Result<()> {
        let now = self.real_time();
        let Some(network) = self.network() else { return Ok(()) };
        let (test, before) = (network.test, std::mem::replace(&mut network.ticked_at, now));
        let test = self.find_actor(test);
        if self.get_named(test, "bAutoReplicate") {
            self.replicate()?;
        }
        let elapsed = Duration::from_secs_f64(now - before);
        self.with_clients(|server, clients| clients.list.iter_mut().try_for_each(|client| client.tick(server, elapsed)))
    }

    /// The player whose actor this is, directly or not, or `None`.
    fn owning_player(&mut self, actor: Object) -> Object {
        let owners = self.chain(actor, OWNER);
        owners.into_iter().find(|&owner| self.is_a(owner, self.schema.classes.player)).unwrap_or_default()
    }
}
