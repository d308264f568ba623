//! The parts of a VM that are plain data. Each owns its state, and takes the heap as an argument where it needs it.
#![forbid(unsafe_code)]

mod handles;
mod host_values;
pub(super) mod lookup;
mod made_names;
mod names;
mod output;
mod plans;
mod random;
mod statics;
mod term;

pub(super) use handles::Handles;
pub use handles::{Class, Name, Object, object_from_bits, object_to_bits};
pub(super) use host_values::{Backing, Factory, HostValue, HostValues, SaveHook, catch_panic};
pub(super) use names::NameTable;
pub(super) use output::Output;
pub(super) use plans::{CallForm, Plans};
pub(super) use random::Random;
pub(super) use statics::{Statics, Symbol};
pub(super) use term::{Term, TextLiterals};

use super::debug::Debugging;
use super::options::Setup;
use super::world::World;
use crate::code::WorldRules;
use crate::error::Result;
use crate::heap::{Heap, ObjectRef};
use crate::names::Names;
use crate::schema::Schema;
use crate::settings::Store;
use std::sync::Arc;

/// No change to any of these can break memory safety.
pub(super) struct Parts {
    pub names: NameTable,
    pub statics: Statics,
    pub world: World,
    pub handles: Handles,
    pub host: HostValues,
    pub plans: Plans,
    pub settings: Store,
    pub text_literals: TextLiterals,
    pub random: Random,
    pub output: Output,
    pub debugging: Debugging,
}

impl Parts {
    /// They have no game state yet, and drop their messages.
    pub fn new(schema: &Schema, names: &Arc<Names>, rules: &Arc<WorldRules>, setup: &Setup) -> Parts {
        Parts {
            names: NameTable::after(Arc::clone(names)),
            statics: Statics::new(schema, names),
            world: World::new(Arc::clone(rules)),
            handles: Handles::new(),
            host: HostValues::default(),
            plans: Plans::default(),
            settings: Store::new(&setup.settings, schema.package.conventions),
            text_literals: TextLiterals::default(),
            random: Random { state: setup.seed },
            output: Output::new(!setup.sends_every_warning),
            debugging: Debugging::default(),
        }
    }

    /// The outer of an object that is given none in UE1: the map for an actor, and else the package of those never saved.
    pub fn home_of<'h>(&mut self, heap: &'h Heap, is_actor: bool) -> Result<ObjectRef<'h>> {
        let name = self.names.intern(heap, if is_actor { "Entry" } else { "Transient" });
        self.statics.package_object(heap, name)
    }

    /// Marks the objects that the parts keep alive.
    pub fn trace(&mut self, heap: &Heap) {
        self.world.trace(heap);
        self.statics.trace(heap);
        self.handles.trace(heap);
        self.debugging.trace(heap);
    }

    /// Drops what belongs to the objects that the collection is about to free, but hands over the host's values.
    pub fn forget_unreached(&mut self, heap: &Heap) -> Vec<HostValue> {
        self.world.forget_unreached(heap);
        self.host.take_unreached(heap)
    }

    /// The memory that counts towards the limit and can shrink again.
    pub fn bytes(&self) -> u64 {
        self.world.bytes() + self.names.made.bytes() + self.settings.stored_bytes()
    }
}
