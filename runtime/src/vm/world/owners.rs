//! Who owns whom. The index follows the variable `Owner` only when it is asked, so a game that never asks pays little.
//!
//! It may list an actor that is no longer owned, so whoever asks checks the answers.

use super::World;
use crate::heap::{Heap, ObjectId, ObjectRef};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// A script can write `Owner` by name and make a ring, so a search gives up at a depth that no real chain has.
const MAX_DEPTH: usize = u16::MAX as usize;

#[derive(Debug, Default)]
pub(super) struct Owners {
    /// Each owner, with the record of what it owns. A destroyed actor stays for as long as it owns others.
    links: BTreeSet<(ObjectId, usize)>,
    /// The records whose `Owner` may differ from their links.
    doubted: Vec<usize>,
    /// For the owners that a loop is going through: the serials of all that they own, at any remove.
    listings: FxHashMap<ObjectId, BTreeSet<u32>>,
}

impl Owners {
    fn owned_by(&self, owner: ObjectId) -> impl Iterator<Item = usize> {
        self.links.range((owner, 0)..=(owner, usize::MAX)).map(|&(_, index)| index)
    }

    /// The record is being dropped.
    pub fn forget(&mut self, owner: Option<ObjectId>, index: usize) {
        if let Some(owner) = owner {
            self.links.remove(&(owner, index));
        }
    }

    /// Ends a collection, after which a new object may have an old one's id.
    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        self.doubted.retain(|&index| is_kept(index));
        self.listings.clear();
    }
}

impl World {
    #[inline]
    fn owner_of<'h>(&self, actor: ObjectRef<'h>) -> Option<ObjectRef<'h>> {
        actor.try_known(self.rules.owner.as_ref()?)?.object()
    }

    /// In UE1 an owner takes its turn before what it owns.
    #[inline]
    pub(super) fn follows_an_owner(&self, actor: ObjectRef) -> bool {
        self.rules.follows_ue1 && self.owner_of(actor).is_some()
    }

    /// Whether the owner of a watched actor has yet to take its turn in this tick.
    pub(super) fn waits_for_owner(&self, actor: ObjectRef) -> bool {
        let owner = self.owner_of(actor).filter(|_| self.rules.follows_ue1).and_then(|owner| self.record_of(owner));
        owner.is_some_and(|owner| owner.serial.is_some_and(|it| owner.is_postponed || self.calendar.is_to_come(it)))
    }

    /// Takes note of the actor's `Owner`, which has just been written.
    pub fn note_owner(&mut self, actor: ObjectRef) {
        let owner = self.owner_of(actor).filter(|_| self.rules.follows_ue1).and_then(|owner| self.record_of(owner));
        if owner.is_some_and(|owner| owner.serial.is_some()) {
            self.watch(actor);
        }
    }

    /// The actor's link may have to change.
    pub(super) fn doubt_owner(&mut self, actor: ObjectRef) {
        if let Some(index) = actor.record()
            && !std::mem::replace(&mut self.record_mut(index).is_owner_doubted, true)
        {
            self.owners.doubted.push(index);
        }
    }

    /// As `doubt_owner`, unless the actor has neither an owner nor a link.
    pub(super) fn doubt_any_owner(&mut self, actor: ObjectRef, index: usize) {
        if self.record(index).owner.is_some() || self.owner_of(actor).is_some() {
            self.doubt_owner(actor);
        }
    }

    fn update_links(&mut self, heap: &Heap) {
        while let Some(index) = self.owners.doubted.pop() {
            let record = self.record_mut(index);
            record.is_owner_doubted = false;
            let (actor, is_in_world, old) = (record.object.get(heap), record.serial.is_some(), record.owner);
            let is_needed = is_in_world || self.owners.owned_by(actor.id()).next().is_some();
            let owner = self.owner_of(actor).filter(|_| is_needed);
            if owner.map(ObjectRef::id) == old {
                continue;
            }
            self.owners.forget(old, index);
            self.record_mut(index).owner = owner.map(ObjectRef::id);
            let Some(owner) = owner else { continue };
            self.owners.links.insert((owner.id(), index));
            // It may have been destroyed, and so have lost its own link.
            self.doubt_owner(owner);
            self.add_to_listings(actor, owner);
        }
    }

    fn add_to_listings(&mut self, actor: ObjectRef, owner: ObjectRef) {
        if self.owners.listings.is_empty() {
            return;
        }
        let chain = std::iter::successors(Some(owner), |&it| self.owner_of(it)).take(MAX_DEPTH).map(ObjectRef::id);
        for listed in BTreeSet::from_iter(chain.filter(|it| self.owners.listings.contains_key(it))) {
            let family = self.family(actor);
            self.owners.listings.entry(listed).or_default().extend(family);
        }
    }

    /// The serials of an actor and of all that it owns, as far as they are in the world.
    fn family(&self, head: ObjectRef) -> BTreeSet<u32> {
        let mut serials = BTreeSet::from_iter(self.record_of(head).and_then(|record| record.serial));
        let mut seen = FxHashSet::default();
        let mut pending = vec![head.id()];
        while let Some(owner) = pending.pop() {
            for index in self.owners.owned_by(owner).filter(|&index| seen.insert(index)) {
                let record = self.record(index);
                serials.extend(record.serial);
                pending.push(record.object.id());
            }
        }
        serials
    }

    /// As `actor_after`, among an actor and all that it owns, at any remove.
    pub fn family_member_after<'h>(&mut self, head: ObjectRef<'h>, serial: u32) -> Option<(u32, ObjectRef<'h>)> {
        self.update_links(head.heap());
        let mut listing = self.owners.listings.remove(&head.id()).unwrap_or_else(|| self.family(head));
        loop {
            let next = *listing.range(serial.checked_add(1)?..).next()?;
            if let Some(actor) = self.actor(head.heap(), next) {
                self.owners.listings.insert(head.id(), listing);
                return Some((next, actor));
            }
            listing.remove(&next);
        }
    }

    /// The actors that this one owns itself, in the order of spawning.
    pub fn children<'h>(&mut self, owner: ObjectRef<'h>) -> Vec<ObjectRef<'h>> {
        self.update_links(owner.heap());
        let records = self.owners.owned_by(owner.id()).map(|index| self.record(index));
        let mut records = Vec::from_iter(records.filter(|record| record.serial.is_some()));
        records.sort_unstable_by_key(|record| record.serial);
        records.into_iter().map(|record| record.object.get(owner.heap())).collect()
    }
}
