//! The actors that a test has put in the map. A client loads the same map, so it has them with their variables.

use super::client::Copies;
use super::values::Value;
use crate::Result;
use crate::engine::{Engine, Id};
use crate::schema::*;
use std::sync::Arc;
use usc_runtime::reflect::Declaration;
use usc_runtime::{Class, Object, Rotator, Vector, dynamic};

#[derive(Default)]
pub(crate) struct Map {
    /// Those with `bStatic` or `bNoDelete`. A client drops the others, and gets copies from the server.
    pub ids: Vec<Id>,
    /// As they were before the game started. A save lacks this, so after a load they are taken as they then are.
    actors: Option<Arc<[Placed]>>,
}

pub(super) struct Placed {
    original: Id,
    class: Class,
    location: Vector,
    rotation: Rotator,
    /// Those that differ from the class's defaults.
    variables: Vec<(String, Value)>,
}

impl Map {
    pub fn of(ids: Vec<Id>) -> Map {
        Map { ids, actors: None }
    }
}

/// On the server.
impl Engine<'_, '_> {
    /// Takes note of what the test has placed, before any of it gets an event.
    pub fn record_map(&mut self) -> Result<()> {
        let mut ids = self.state().unstarted.clone();
        ids.retain(|&id| {
            let actor = self.find_actor(id);
            self.get(actor, STATIC) || self.get_named(actor, "bNoDelete")
        });
        self.state().map = Map::of(ids);
        self.map().map(drop)
    }

    pub(super) fn map(&mut self) -> Result<Arc<[Placed]>> {
        if let Some(actors) = &self.state().map.actors {
            return Ok(Arc::clone(actors));
        }
        let ids = self.state().map.ids.clone();
        let actors = ids.into_iter().filter_map(|id| self.describe(id).transpose()).collect::<Result<_>>()?;
        Ok(Arc::clone(self.state().map.actors.insert(actors)))
    }

    fn describe(&mut self, original: Id) -> Result<Option<Placed>> {
        let actor = self.find_actor(original);
        if actor.is_none() {
            return Ok(None);
        }
        let class = self.class_of(actor)?;
        let defaults = self.defaults(class)?;
        let mut variables = Vec::new();
        for variable in self.declaration(class).into_iter().flat_map(Declaration::variables) {
            if variable.owner().is_some_and(|owner| owner.name().eq_ignore_ascii_case("Object")) {
                continue;
            }
            // A variable of a type that no host can read is native, and no mapper sets it.
            let mut read = |object| Value::read_variable(self, object, variable.name()).ok();
            let (own, usual) = (read(actor), read(defaults));
            variables
                .extend(own.filter(|own| Some(own) != usual.as_ref()).map(|own| (variable.name().to_owned(), own)));
        }
        let (location, rotation) = (self.get(actor, LOCATION), self.get(actor, ROTATION));
        Ok(Some(Placed { original, class, location, rotation, variables }))
    }
}

/// On a client.
impl Engine<'_, '_> {
    pub(super) fn place_copies(&mut self, map: &[Placed], copies: &mut Copies) -> Result<()> {
        let place = |placed: &Placed| self.place(placed.class, placed.location, placed.rotation);
        let actors = map.iter().map(place).collect::<Result<Vec<Object>>>()?;
        for (placed, &actor) in map.iter().zip(&actors) {
            copies.insert(placed.original, self.id(actor).unwrap_or_default());
        }
        for (placed, actor) in map.iter().zip(actors) {
            for (name, value) in &placed.variables {
                let value = value.clone().renumbered(&|id| copies.of(id)).make(self)?;
                dynamic::set(self, actor, name, &value)?;
            }
            self.join_zone(actor)?;
        }
        Ok(())
    }
}
