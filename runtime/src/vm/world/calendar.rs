//! Which actors to visit when. An actor costs one booking while it waits, and nothing for each tick that passes.

use super::time::Time;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// Times are grouped by about a sixtieth of a second, so that booking is a push and the map stays small.
const PAGE_SHIFT: u32 = 24;

/// Ordered as actors take their turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Visit {
    pub serial: u32,
    pub record: u32,
}

#[derive(Debug, Default)]
pub(super) struct Calendar {
    pages: BTreeMap<Time, Vec<(Time, Visit)>>,
    /// How many the pages hold.
    bookings: usize,
    spare_page: Vec<(Time, Visit)>,
    /// This tick's visits, last first.
    round: Vec<Visit>,
    /// Visits that were booked during this tick and can still be part of it.
    late: BinaryHeap<Reverse<Visit>>,
    /// During a tick: its time, and the serials whose turn is still to come.
    open: Option<(Time, std::ops::RangeInclusive<u32>)>,
}

impl Calendar {
    pub fn book(&mut self, time: Time, visit: Visit) {
        if self.open.as_ref().is_some_and(|(now, waiting)| time <= *now && waiting.contains(&visit.serial)) {
            return self.late.push(Reverse(visit));
        }
        self.bookings += 1;
        if let Some(page) = self.pages.get_mut(&(time >> PAGE_SHIFT)) {
            page.push((time, visit));
        } else {
            let mut page = std::mem::take(&mut self.spare_page);
            page.push((time, visit));
            self.pages.insert(time >> PAGE_SHIFT, page);
        }
    }

    #[inline]
    pub fn bookings(&self) -> usize {
        self.bookings
    }

    /// Drops the bookings that are not needed, and those that repeat another.
    pub fn retain(&mut self, is_needed: impl Fn(Time, Visit) -> bool) {
        self.pages.retain(|_, page| {
            page.retain(|&(time, visit)| is_needed(time, visit));
            page.sort_unstable_by_key(|&(time, visit)| (visit, time));
            page.dedup();
            page.shrink_to(2 * page.len());
            !page.is_empty()
        });
        self.bookings = self.pages.values().map(Vec::len).sum();
    }

    /// Whether a tick is under way, and has not come to this actor yet.
    pub fn is_to_come(&self, serial: u32) -> bool {
        self.open.as_ref().is_some_and(|(_, waiting)| waiting.contains(&serial))
    }

    /// Adds a visit to this tick, unless it is too late for that.
    pub fn join_round(&mut self, visit: Visit) {
        if self.is_to_come(visit.serial) {
            self.late.push(Reverse(visit));
        }
    }

    /// Lets the actors up to this serial take part in the tick. False if it has no more visits.
    pub fn extend_round(&mut self, last_serial: u32) -> bool {
        let Some((_, waiting)) = &mut self.open else { return false };
        *waiting = *waiting.start()..=last_serial;
        true
    }

    /// Starts a tick with the visits that are due and those in `always`. Actors after `last_serial` wait for the next.
    pub fn open_round(&mut self, now: Time, last_serial: u32, always: impl Iterator<Item = Visit>) {
        let has_leftovers = !self.round.is_empty();
        self.round.extend(always);
        while let Some(mut page) = self.pages.first_entry().filter(|page| *page.key() <= now >> PAGE_SHIFT) {
            self.bookings -= page.get().len();
            self.round.extend(page.get_mut().extract_if(.., |&mut (time, _)| time <= now).map(|(_, visit)| visit));
            self.bookings += page.get().len();
            if !page.get().is_empty() {
                break;
            }
            self.spare_page = page.remove();
        }
        // The visits are a few sorted runs, one from each earlier tick, which the stable sort merges quickly.
        self.round.sort_by_key(|visit| visit.serial);
        if has_leftovers {
            // Or else the list would grow with each tick that ends early.
            self.round.dedup();
        }
        self.round.reverse();
        self.open = Some((now, 1..=last_serial));
    }

    /// The next actor's turn. Each has at most one in a tick.
    pub fn next_visit(&mut self) -> Option<Visit> {
        let (_, waiting) = self.open.as_mut()?;
        loop {
            let is_late_first = self.late.peek().is_some_and(|late| self.round.last().is_none_or(|due| late.0 < *due));
            let Some(visit) = (if is_late_first { self.late.pop().map(|late| late.0) } else { self.round.pop() })
            else {
                self.open = None;
                return None;
            };
            if waiting.contains(&visit.serial) {
                *waiting = visit.serial.saturating_add(1)..=*waiting.end();
                return Some(visit);
            }
        }
    }

    /// Ends a tick early. The visits that are left become part of the next.
    pub fn close_round(&mut self) {
        self.open = None;
    }
}
