//! Calls that run on another machine.

use super::layouts::Loss;
use super::values::Value;
use crate::Result;
use crate::engine::{Engine, Id};
use crate::schema::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use usc_runtime::network::{RemoteCall, Sending, route_calls};
use usc_runtime::{Context, dynamic};

/// Its actors have the numbers of the machine that made it.
pub(super) struct Call {
    pub actor: Id,
    function: String,
    arguments: Vec<Value>,
}

/// The calls that wait for the next step, in order.
#[derive(Clone, Default)]
pub(super) struct Mailbox(Arc<Mutex<Vec<Call>>>);

impl Mailbox {
    fn calls(&self) -> MutexGuard<'_, Vec<Call>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> Vec<Call> {
        std::mem::take(&mut self.calls())
    }

    /// False if the actor is destroyed, and so has no way to any other machine.
    fn post(&self, engine: &Engine, call: RemoteCall) -> Result<bool> {
        let Some(actor) = engine.id(call.actor) else { return Ok(false) };
        let mut arguments = Vec::new();
        for (parameter, argument) in call.function.parameters().zip(call.arguments) {
            Loss::of(parameter.ty()).apply(arguments.push_mut(Value::read(engine, argument)?));
        }
        self.calls().push(Call { actor, function: call.function.name().to_owned(), arguments });
        Ok(true)
    }
}

impl Call {
    /// It is lost if this machine lacks its actor.
    pub fn deliver(self, engine: &mut Engine, number_here: &impl Fn(Id) -> Option<Id>) -> Result<()> {
        let actor = number_here(self.actor).map(|id| engine.find_actor(id)).unwrap_or_default();
        if actor.is_none() {
            return Ok(());
        }
        let arguments = self.arguments.into_iter().map(|argument| argument.renumbered(number_here).make(engine));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        dynamic::notify(engine, actor, &self.function, &arguments)
    }
}

/// A call goes to the client of the player who owns its actor. With no such client, it runs on the server.
pub(super) fn route_from_server(context: &mut Context) {
    route_calls(context, |context, call| {
        let server = &mut Engine::new(context)?;
        let player = server.owning_player(call.actor);
        let connection = server.connection_of(player);
        let number = server.get(connection, NUMBER);
        let Some(mailbox) = server.network().and_then(|it| it.mailboxes.get(&number)).cloned() else {
            return Ok(false);
        };
        let is_sent = match call.sending {
            Sending::ToClient => true,
            Sending::ToServer => false,
            Sending::If(condition) => {
                let before: bool = server.get_named(call.actor, "bNetOwner");
                server.set_named(call.actor, "bNetOwner", true)?;
                let holds = condition.holds(server, call.actor);
                server.set_named(call.actor, "bNetOwner", before).and(holds)?
            }
        };
        if is_sent { mailbox.post(server, call) } else { Ok(false) }
    });
}

/// An actor that the client has spawned itself has authority there, and its calls stay there.
pub(super) fn route_from_client(context: &mut Context, mailbox: Mailbox) {
    route_calls(context, move |context, call| {
        let is_sent = !context.has_authority(call.actor)?
            && match call.sending {
                Sending::ToClient => false,
                Sending::ToServer => true,
                Sending::If(condition) => condition.holds(context, call.actor)?,
            };
        if is_sent { mailbox.post(&Engine::new(context)?, call) } else { Ok(false) }
    });
}
