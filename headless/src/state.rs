//! What the engine keeps beside the scripts' variables. It is attached to the level, and saved with it.

use crate::Result;
use crate::animation::Animation;
use crate::bytes::{Reader, Writer};
use crate::engine::Id;
use crate::net::{Map, Network};
use crate::space::Grid;
use rustc_hash::FxHashMap;
use usc_runtime::{Registry, ScriptError};

pub(crate) fn register(registry: &mut Registry) {
    registry.backing(State::default).saved("Headless level", State::to_bytes, State::from_bytes);
}

#[derive(Default)]
pub(crate) struct State {
    /// Whether the level has been built. Until then there is no floor.
    pub has_map: bool,
    /// The options of the game.
    pub options: String,
    /// How many players have tried to join.
    pub logins: u32,
    /// The actors of the map that wait for the game to start.
    pub unstarted: Vec<Id>,
    pub map: Map,
    pub bodies: FxHashMap<Id, Body>,
    /// The last actor that the engine has seen. It is 0 after a load, so the grid is filled again.
    pub last_enrolled: Id,
    pub grid: Grid,
    /// From the first `Connect` on.
    pub network: Option<Network>,
}

#[derive(Default)]
pub(crate) struct Body {
    /// A touch that ends leaves a gap, so that an iterator keeps its place.
    pub touching: Vec<Option<Id>>,
    /// The actors that have this one as their base.
    pub riders: Vec<Id>,
    /// By channel. UE1 has its one animation in variables.
    pub animations: Vec<Animation>,
}

impl State {
    fn to_bytes(&self) -> Result<Vec<u8>> {
        if self.network.is_some() {
            return Err(ScriptError::new("a server that has clients cannot be saved"));
        }
        let mut out = Writer::default();
        out.word(self.has_map.into());
        out.text(&self.options);
        out.word(self.logins);
        out.list(&self.unstarted, |out, &id| out.word(id));
        out.list(&self.map.ids, |out, &id| out.word(id));
        let mut bodies = Vec::from_iter(&self.bodies);
        bodies.sort_by_key(|&(&id, _)| id);
        out.list(&bodies, |out, &(&id, body)| {
            out.word(id);
            out.list(&body.touching, |out, id| out.word(id.unwrap_or(0)));
            out.list(&body.riders, |out, &id| out.word(id));
            out.list(&body.animations, |out, animation| {
                out.text(&animation.sequence);
                for number in [animation.frame, animation.last, animation.rate, animation.tween_rate] {
                    out.word(number.to_bits());
                }
                out.word(animation.loops.into());
            });
        });
        Ok(out.0)
    }

    fn from_bytes(bytes: &[u8]) -> Result<State> {
        let input = &mut Reader(bytes);
        let animation = |input: &mut Reader| {
            Ok(Animation {
                sequence: input.text()?,
                frame: f32::from_bits(input.word()?),
                last: f32::from_bits(input.word()?),
                rate: f32::from_bits(input.word()?),
                tween_rate: f32::from_bits(input.word()?),
                loops: input.word()? != 0,
            })
        };
        let body = |input: &mut Reader| {
            let id = input.word()?;
            let touching = input.list(&|input| Ok(Some(input.word()?).filter(|&id| id != 0)))?;
            Ok((id, Body { touching, riders: input.list(&|input| input.word())?, animations: input.list(&animation)? }))
        };
        Ok(State {
            has_map: input.word()? != 0,
            options: input.text()?,
            logins: input.word()?,
            unstarted: input.list(&|input| input.word())?,
            map: Map::of(input.list(&|input| input.word())?),
            bodies: input.list(&body)?.into_iter().collect(),
            ..State::default()
        })
    }
}
