//! Who owns whom, where the world has to know. In UE1 an owner takes its turn before what it owns, and lets go of that
//! when it is destroyed.

use super::World;
use crate::heap::{Heap, ObjectRef};

impl World {
    /// The object is of the class `Actor`.
    pub(super) fn owner_of<'h>(&self, actor: ObjectRef<'h>) -> Option<ObjectRef<'h>> {
        actor.variable(self.rules.owner?).object()
    }

    /// Takes note of the actor's `Owner`, which has just been written.
    pub fn note_owner(&mut self, actor: ObjectRef) {
        let Some(index) = actor.record().filter(|_| self.is_of_actor_class(actor)) else { return };
        let Some(serial) = self.record(index).serial else { return };
        let owner = self.owner_of(actor).and_then(|owner| self.record_of(owner)?.serial);
        if let Some(old) = std::mem::replace(&mut self.record_mut(index).owner, owner) {
            self.children.remove(&(old, serial));
        }
        if let Some(owner) = owner {
            self.children.insert((owner, serial), index);
            self.watch(actor);
        }
    }

    /// The actors that this one owns itself, in the order of spawning.
    pub fn children<'h>(&self, heap: &'h Heap, owner: ObjectRef) -> Vec<ObjectRef<'h>> {
        let Some(serial) = self.record_of(owner).and_then(|record| record.serial) else { return Vec::new() };
        let children = self.children.range((serial, 0)..=(serial, u32::MAX));
        children.map(|(_, &index)| self.record(index).object.get(heap)).collect()
    }

    /// Whether the owner of a watched actor has yet to take its turn in this tick.
    pub(super) fn waits_for_owner(&self, actor: ObjectRef) -> bool {
        let owner = self.owner_of(actor).and_then(|owner| self.record_of(owner));
        owner.is_some_and(|owner| owner.serial.is_some_and(|it| owner.is_postponed || self.calendar.is_to_come(it)))
    }
}
