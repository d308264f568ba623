//! The actors of each class that has been asked for, so that a loop over a rare class passes no others.

use super::{Record, World};
use crate::heap::{Heap, ObjectRef};
use crate::package::ClassId;

#[derive(Clone, Copy, Debug)]
struct Entry {
    serial: u32,
    record: u32,
    /// Once its actor is destroyed: how many entries from here on are known to be of such.
    gone: u32,
}

impl Entry {
    #[inline]
    fn actor(self, records: &[Option<Record>]) -> Option<&Record> {
        records[self.record as usize].as_ref().filter(|record| record.serial == Some(self.serial))
    }
}

/// In the order of spawning. Destroying an actor leaves its entry, until the list has doubled.
#[derive(Debug, Default)]
pub(super) struct Roster {
    entries: Vec<Entry>,
    length_after_sweep: usize,
    /// The entry that was given last, from which a loop mostly goes on.
    last_given: usize,
}

impl Roster {
    fn add(&mut self, serial: u32, index: usize, records: &[Option<Record>]) {
        if self.entries.len() > 2 * self.length_after_sweep + 16 {
            self.entries.retain(|entry| entry.actor(records).is_some());
            self.length_after_sweep = self.entries.len();
        }
        self.entries.push(Entry { serial, record: index as u32, gone: 1 });
    }

    fn after<'r>(&mut self, serial: u32, records: &'r [Option<Record>]) -> Option<(u32, &'r Record)> {
        let start = match self.entries.get(self.last_given) {
            Some(last) if last.serial == serial => self.last_given + 1,
            _ => self.entries.partition_point(|entry| entry.serial <= serial),
        };
        let mut at = start;
        let found = loop {
            let Some(&entry) = self.entries.get(at) else { break None };
            match entry.actor(records) {
                Some(record) => break Some((entry.serial, record)),
                None => at += entry.gone as usize,
            }
        };
        if at > start {
            self.entries[start].gone = (at - start) as u32;
        }
        self.last_given = at;
        found
    }
}

impl World {
    /// The actor is the newest.
    pub(super) fn enrol(&mut self, actor: ObjectRef, serial: u32, index: usize) {
        for (&class, roster) in &mut self.rosters {
            if actor.heap().schema().is_a(actor.class(), class) {
                roster.add(serial, index, &self.records);
            }
        }
    }

    /// As `actor_after`, among those that are of a class or have an interface.
    pub fn actor_of_class_after<'h>(
        &mut self,
        heap: &'h Heap,
        class: ClassId,
        serial: u32,
    ) -> Option<(u32, ObjectRef<'h>)> {
        let World { rosters, records, actors, .. } = self;
        let roster = rosters.entry(class).or_insert_with(|| {
            let is_of_class = |it: &Record| heap.schema().is_a(it.object.get(heap).class(), class);
            let members = actors.iter().filter(|&(_, &index)| records[index].as_ref().is_some_and(is_of_class));
            let entries = members.map(|(&serial, &index)| Entry { serial, record: index as u32, gone: 1 }).collect();
            Roster { entries, ..Roster::default() }
        });
        roster.after(serial, records).map(|(serial, record)| (serial, record.object.get(heap)))
    }
}
