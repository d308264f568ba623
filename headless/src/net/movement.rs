//! A real client moves its own pawn, so no rule replicates that. Here the server moves it, and each step tells the client.

use super::client::Copies;
use crate::Result;
use crate::engine::{Engine, Id};
use crate::schema::*;
use usc_runtime::{Name, Object, Rotator, StateChange, Vector};

pub(super) struct Movement {
    player: Option<Id>,
    pawn: Option<Id>,
    location: Vector,
    velocity: Vector,
    /// Of the player, and of the pawn.
    rotations: [Rotator; 2],
    /// In UE1, which also has the view's rotation apart, only a correction tells a client its state.
    first_engine: Option<(String, Rotator)>,
}

impl Movement {
    pub fn of(server: &mut Engine, player: Object) -> Result<Movement> {
        let pawn = server.pawn_of(player);
        let state = state_of(server, player)?;
        Ok(Movement {
            player: server.id(player),
            pawn: server.id(pawn),
            location: server.get(pawn, LOCATION),
            velocity: server.get(pawn, VELOCITY),
            rotations: [player, pawn].map(|actor| server.get(actor, ROTATION)),
            first_engine: server
                .is_ue1()
                .then(|| (server.text(state).to_owned(), server.get_named(player, "ViewRotation"))),
        })
    }

    pub fn adopt(&self, client: &mut Engine, copies: &Copies) -> Result<()> {
        let [player, pawn] = [self.player, self.pawn].map(|id| id.map_or(Object::NONE, |id| copies.find(client, id)));
        if client.is_gone(player) || client.is_gone(pawn) {
            return Ok(());
        }
        client.put(pawn, self.location)?;
        client.set(pawn, VELOCITY, self.velocity)?;
        [player, pawn]
            .into_iter()
            .zip(self.rotations)
            .try_for_each(|(actor, facing)| client.set(actor, ROTATION, facing))?;
        let Some((state, view)) = &self.first_engine else { return Ok(()) };
        client.set_named(player, "ViewRotation", *view)?;
        let state = client.name(state);
        if state_of(client, player)? != state {
            client.goto_state(player, state, Name::NONE, StateChange::default())?;
        }
        Ok(())
    }
}

fn state_of(engine: &Engine, actor: Object) -> Result<Name> {
    Ok(engine.state_stack(actor)?.next().unwrap_or(Name::NONE))
}
