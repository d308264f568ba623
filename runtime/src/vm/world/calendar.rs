//! Which actors to visit when. An actor costs one booking while it waits, and nothing for each tick that passes.

use super::time::Time;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

/// Times are grouped by about a sixtieth of a second, so that booking is a push and the map stays small.
const PAGE_SHIFT: u32 = 24;

/// The pages of about the next second are found without a search.
const NEAR_PAGES: usize = 64;

type Page = Vec<(Time, Visit)>;

/// Ordered as actors take their turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Visit {
    pub serial: u32,
    pub record: u32,
}

#[derive(Debug, Default)]
pub(super) struct Calendar {
    /// From the page `first_near` on, which also has whatever is earlier.
    near: VecDeque<Page>,
    first_near: Time,
    /// Those that were further off when they were booked.
    far: BTreeMap<Time, Page>,
    /// How many the pages hold.
    bookings: usize,
    spare_page: Page,
    /// For sorting a round.
    by_serial: Vec<u32>,
    /// This tick's visits, last first.
    round: Vec<Visit>,
    /// Visits that were booked during this tick and can still be part of it.
    late: BinaryHeap<Reverse<Visit>>,
    /// The time of the tick that is under way, if any.
    open: Option<Time>,
    /// The serials whose turn in that is still to come are above the first, up to the second.
    visited_serial: u32,
    last_serial: u32,
}

impl Calendar {
    #[inline(always)]
    pub fn book(&mut self, time: Time, visit: Visit) {
        if self.is_to_come(visit.serial) && Some(time) <= self.open {
            return self.join_round(visit);
        }
        self.bookings += 1;
        match self.near.get_mut(self.pages_ahead(time)) {
            Some(page) => page.push((time, visit)),
            None => self.book_on_new_page(time, visit),
        }
    }

    /// At most `NEAR_PAGES`.
    #[inline]
    fn pages_ahead(&self, time: Time) -> usize {
        (time >> PAGE_SHIFT).saturating_sub(self.first_near).min(NEAR_PAGES as Time) as usize
    }

    #[inline(never)]
    fn book_on_new_page(&mut self, time: Time, visit: Visit) {
        let page = match self.pages_ahead(time) {
            ahead @ ..NEAR_PAGES => {
                self.near.resize_with(ahead, Page::new);
                self.near.push_back(std::mem::take(&mut self.spare_page));
                &mut self.near[ahead]
            }
            _ => self.far.entry(time >> PAGE_SHIFT).or_default(),
        };
        page.push((time, visit));
    }

    #[inline]
    pub fn bookings(&self) -> usize {
        self.bookings
    }

    /// Drops the bookings that are not needed, and those that repeat another.
    pub fn retain(&mut self, is_needed: impl Fn(Time, Visit) -> bool) {
        self.bookings = 0;
        for page in self.near.iter_mut().chain(self.far.values_mut()) {
            page.retain(|&(time, visit)| is_needed(time, visit));
            page.sort_unstable_by_key(|&(time, visit)| (visit, time));
            page.dedup();
            page.shrink_to(2 * page.len());
            self.bookings += page.len();
        }
        self.far.retain(|_, page| !page.is_empty());
    }

    /// Whether a tick is under way, and has not come to this actor yet.
    #[inline(always)]
    pub fn is_to_come(&self, serial: u32) -> bool {
        self.visited_serial < serial && serial <= self.last_serial
    }

    /// Adds a visit to this tick, unless it is too late for that.
    #[inline(never)]
    pub fn join_round(&mut self, visit: Visit) {
        if self.is_to_come(visit.serial) {
            self.late.push(Reverse(visit));
        }
    }

    /// Lets the actors up to this serial take part in the tick. False if it has no more visits.
    pub fn extend_round(&mut self, last_serial: u32) -> bool {
        if self.open.is_some() {
            self.last_serial = last_serial;
        }
        self.open.is_some()
    }

    /// Starts a tick with the visits that are due and those in `always`. Actors after `last_serial` wait for the next.
    pub fn open_round(&mut self, now: Time, last_serial: u32, always: impl Iterator<Item = Visit>) {
        self.round.extend(always);
        let before = self.round.len();
        let last_page = now >> PAGE_SHIFT;
        let mut take_due = |page: &mut Page| {
            // Each is written to both lists and counted in one, since a branch here could not be predicted.
            let (mut due, mut kept) = (self.round.len(), 0);
            self.round.resize(due + page.len(), Visit { serial: 0, record: 0 });
            for at in 0..page.len() {
                let (time, visit) = page[at];
                (self.round[due], page[kept]) = (visit, (time, visit));
                due += usize::from(time <= now);
                kept += usize::from(time > now);
            }
            self.round.truncate(due);
            page.truncate(kept);
            page.is_empty()
        };
        while self.near.front_mut().is_some_and(&mut take_due) && self.first_near < last_page {
            self.spare_page = self.near.pop_front().unwrap_or_default();
            self.first_near += 1;
        }
        if self.near.is_empty() {
            self.first_near = last_page;
        }
        while let Some(mut page) = self.far.first_entry().filter(|page| *page.key() <= last_page)
            && take_due(page.get_mut())
        {
            page.remove();
        }
        self.bookings -= self.round.len() - before;
        self.sort_round();
        (self.open, self.visited_serial, self.last_serial) = (Some(now), 0, last_serial);
    }

    /// Puts it last first, with each actor once.
    fn sort_round(&mut self) {
        let widen = |(least, greatest): (u32, u32), it: &Visit| (least.min(it.serial), greatest.max(it.serial));
        let (least, greatest) = self.round.iter().fold((u32::MAX, 0), widen);
        let Some(span) = greatest.checked_sub(least).map(|span| span as usize + 1) else { return };
        if span > 8 * self.round.len() {
            // The visits are a few sorted runs, one from each earlier tick, which the stable sort merges quickly.
            self.round.sort_by_key(|visit| visit.serial);
            self.round.dedup();
            return self.round.reverse();
        }
        self.by_serial.clear();
        self.by_serial.resize(span, 0);
        for visit in &self.round {
            self.by_serial[(visit.serial - least) as usize] = visit.record + 1;
        }
        // Each is written, and only then counted or not, since a branch here could not be predicted.
        self.round.push(Visit { serial: 0, record: 0 });
        let mut count = 0;
        for (offset, &record) in self.by_serial.iter().enumerate().rev() {
            self.round[count] = Visit { serial: least + offset as u32, record: record.wrapping_sub(1) };
            count += usize::from(record != 0);
        }
        self.round.truncate(count);
    }

    /// The record of an actor whose turn is about this many after the next.
    #[inline(always)]
    pub fn record_ahead(&self, turns: usize) -> Option<usize> {
        Some(self.round.get(self.round.len().wrapping_sub(turns + 1))?.record as usize)
    }

    /// The next actor's turn. Each has at most one in a tick.
    #[inline(always)]
    pub fn next_visit(&mut self) -> Option<Visit> {
        self.open?;
        loop {
            let is_late_first = self.late.peek().is_some_and(|late| self.round.last().is_none_or(|due| late.0 < *due));
            let Some(visit) = (if is_late_first { self.take_late_visit() } else { self.round.pop() }) else {
                self.close_round();
                return None;
            };
            if self.is_to_come(visit.serial) {
                self.visited_serial = visit.serial;
                return Some(visit);
            }
        }
    }

    #[inline(never)]
    fn take_late_visit(&mut self) -> Option<Visit> {
        self.late.pop().map(|late| late.0)
    }

    /// Ends a tick early. The visits that are left become part of the next.
    pub fn close_round(&mut self) {
        (self.open, self.last_serial) = (None, 0);
    }
}
